//! Trying one of the game's calls on copies, where a refusal must leave no trace.

use super::copies::Copies;
use super::request::TimelineRequest;
use crate::diagnostic::Fallible;
use crate::interpreter::{Buffers, Interpreter};
use crate::outbox::Outbox;

impl Interpreter<'_> {
    /// Fails if `give` would, once the request's actor has been given what its script declares.
    pub fn dry_run<R>(
        &self,
        request: &TimelineRequest<'_>,
        give: impl Fn(&mut Interpreter<'_>, &TimelineRequest<'_>) -> Fallible<R>,
    ) -> Fallible {
        let (real, script) = (&*self.world, &self.library[request.script]);
        let mut copies = Copies::of(self.view(), self.limits).with_all_properties();
        let mut scratch = copies.scratch_world();
        let actor = copies.copy(&mut scratch, request.actor);
        let arguments = &copies.copy_arguments(&mut scratch, request.arguments);
        for (&name, _) in real.actors[request.actor.0.id()].cast() {
            copies.bring(&mut scratch, actor, name);
        }
        scratch.equip_all(actor, request.script, script);
        let mut on_copies = Interpreter {
            world: &mut scratch,
            library: self.library,
            limits: self.limits,
            outbox: &mut Outbox::default(),
            buffers: &mut Buffers::default(),
            game: None,
            recorder: None,
        };
        let outcome =
            give(&mut on_copies, &TimelineRequest { own: actor, actor, arguments, ..*request });
        on_copies.outbox.resume_panic();
        outcome.map(drop)
    }
}
