//! The public face of the interpreter.

mod actors;
mod animation;
mod arguments;
mod changes;
mod clip_request;
mod clip_scripts;
mod clips;
mod ended;
mod error;
mod forgetting;
mod idle;
mod inspect;
#[cfg(any(feature = "glam", feature = "mint"))]
mod math_types;
mod mirror;
mod playbacks;
mod played;
mod properties;
mod property_type;
mod reaches;
mod reload;
mod spending;
mod state;
mod statements;
mod stopping;
#[cfg(feature = "studio")]
mod studio;
mod test_run;
mod tick;
mod timeline;
mod waiters;

use std::any::Any;
use std::fmt;
use std::sync::Arc;

pub use actors::CastMember;
pub use animation::{Animation, Ease, Spring, Tween};
pub use changes::{Change, Changes};
pub use clip_request::ClipRequest;
pub use clips::ShownClip;
pub use ended::Ended;
pub use error::Error;
pub use idle::IdleActors;
pub use properties::{Property, TypedText};
pub use property_type::{Color, PropertyType, Quat};
pub use spending::ScriptSteps;
pub use state::Snapshot;
pub use statements::RunningStatement;
pub use test_run::TestRun;
pub use tick::TickLength;
pub use timeline::Timeline;

use crate::event::Event;
use crate::handle::Actor;
use crate::interpreter::{Buffers, Interpreter};
use crate::limits::Limits;
use crate::outbox::Outbox;
use crate::program::Program;
use crate::random::Random;
use crate::store::Id;
use crate::world::{Batches, Library, ScriptId, View, World};

/// Actors, and the animations that run on them.
///
/// Only [`tick`](Self::tick) runs scripts. What other calls set off, such as the first statements
/// of an anim or the hooks of what was stopped, happens at the start of the next tick, stamped with
/// the time of the call. A call that returns an error has changed nothing.
///
/// ```
/// use animscript::{Runtime, Script};
///
/// let script = Script::compile("fade.anim", "tween alpha to 0 over 2")?;
/// let mut runtime = Runtime::new();
/// let ghost = runtime.add_actor();
/// let alpha = runtime.property::<f32>(ghost, "alpha")?;
/// runtime.start(&script.main()?, ghost)?;
///
/// runtime.tick(0.5)?;
/// assert_eq!(runtime.get(alpha)?, 0.75);
/// # Ok::<(), animscript::Error>(())
/// ```
#[derive(Default)]
pub struct Runtime {
    world: World,
    library: Library,
    limits: Limits,
    outbox: Outbox,
    buffers: Buffers,
    batches: Batches,
    template: animation::Template,
    shapes: animation::ShapeScripts,
    waiters: waiters::Waiters,
    reaches: reaches::Reaches,
}

impl Runtime {
    /// An empty runtime whose random numbers come from the seed 0.
    pub fn new() -> Self {
        Self::default()
    }

    /// An empty runtime. The same seed and the same calls give the same handles, values and events.
    pub fn with_seed(seed: u64) -> Self {
        let mut runtime = Self::default();
        runtime.world.random = Random(seed);
        runtime
    }

    /// What scripts may use.
    pub fn limits(&self) -> &Limits {
        &self.limits
    }

    /// Changes what scripts may use. Snapshots and saves leave the limits alone.
    pub fn set_limits(&mut self, limits: Limits) {
        self.world.formula_work = limits.formula_work();
        self.limits = limits;
    }

    /// Takes the events that have happened, oldest first.
    #[inline]
    pub fn drain_events(&mut self) -> impl ExactSizeIterator<Item = Event> {
        self.outbox.drain()
    }

    /// Whether the runtime holds nothing: no actor, and nothing that one has left behind.
    pub fn is_empty(&self) -> bool {
        self.world.records() == 0
    }

    #[inline]
    fn view(&self) -> View<'_> {
        View { world: &self.world, library: &self.library }
    }

    #[cfg(test)]
    pub(crate) fn world_for_tests(&mut self) -> (&mut World, &Library) {
        (&mut self.world, &self.library)
    }

    #[inline]
    fn interpreter<'a>(&'a mut self, game: Option<&'a mut dyn Any>) -> Interpreter<'a> {
        self.reaches.forget();
        let Self { world, library, limits, outbox, buffers, .. } = self;
        Interpreter { world, library, limits, outbox, buffers, game, recorder: None }
    }

    #[inline]
    fn actor_id(&self, actor: Actor) -> Result<Id<Actor>, Error> {
        let Some(id) = self.world.actors.resolve(actor.0) else { return Err(Error::StaleActor) };
        Ok(id)
    }

    #[inline]
    fn script_id(&mut self, program: &Arc<Program>) -> ScriptId {
        self.reaches.forget();
        self.world.script_id(&mut self.library, program)
    }

    /// Gives a live actor what a script declares, unless it has it already.
    #[inline(always)]
    fn prepare(&mut self, actor: Actor, program: &Arc<Program>) -> Result<ScriptId, Error> {
        self.reaches.forget();
        match self.prepared(self.actor_id(actor)?, program) {
            Some(script) => Ok(script),
            None => self.prepare_anew(actor, program),
        }
    }

    /// The script, if preparing the actor for it again would change nothing.
    #[inline(always)]
    fn prepared(&self, actor: Id<Actor>, program: &Arc<Program>) -> Option<ScriptId> {
        let last = self.world.actors[actor].prepared_for;
        let is_last = self.library.holds(last, program);
        (is_last && (program.cast.is_empty() || self.world.is_cast_equipped(actor, last)))
            .then_some(last)
    }

    fn prepare_anew(&mut self, actor: Actor, program: &Arc<Program>) -> Result<ScriptId, Error> {
        let script = self.script_id(program);
        if self.world.lacks_nothing_of(actor.0.id(), &self.library[script]) {
            self.world.actors[actor.0.id()].prepared_for = script;
        } else {
            self.check_preparation(&[actor], script)?;
            self.world.equip_all(actor, script, &self.library[script]);
        }
        Ok(script)
    }

    fn check_preparation(&self, actors: &[Actor], id: ScriptId) -> Result<(), Error> {
        let script = &self.library[id];
        let checked = self.world.check_preparation(actors, (id, script), &self.limits);
        Ok(checked.map_err(|problem| script.program.sources.diagnostic(problem))?)
    }
}

impl fmt::Debug for Runtime {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Runtime")
            .field("now", &self.now().as_secs())
            .field("actors", &self.world.actors.len())
            .field("playbacks", &self.world.playbacks.len())
            .finish_non_exhaustive()
    }
}
