//! Trying one of the game's calls on copies, where a refusal must leave no trace.

use super::copies::Copies;
use super::request::Order;
use crate::diagnostic::Fallible;
use crate::interpreter::{Buffers, Interpreter};
use crate::outbox::Outbox;
use crate::world::World;

impl Interpreter<'_> {
    /// Fails if `give` would, once the order's actor has been given what its script declares.
    pub fn rehearse<R>(
        &self,
        order: &Order<'_>,
        give: impl Fn(&mut Interpreter<'_>, &Order<'_>) -> Fallible<R>,
    ) -> Fallible {
        let (real, script) = (&*self.world, &self.library[order.script]);
        let (random, started) = (real.random, real.started);
        let mut stage = World { names: real.names.clone(), random, started, ..World::default() };
        let mut copies = Copies::of(self.view(), self.limits);
        let actor = copies.copy(&mut stage, order.actor);
        let arguments = &copies.copy_arguments(&mut stage, order.arguments);
        for (&name, _) in real.actors[order.actor.0.id()].cast() {
            copies.bring(&mut stage, actor, name);
        }
        stage.equip_all(actor, order.script, script);
        let mut understudy = Interpreter {
            world: &mut stage,
            library: self.library,
            limits: self.limits,
            outbox: &mut Outbox::default(),
            buffers: &mut Buffers::default(),
            game: None,
            recorder: None,
        };
        give(&mut understudy, &Order { own: actor, actor, arguments, ..*order }).map(drop)
    }
}
