//! Runs commands, and drains the instants of a tick in exact order.
//!
//! Two rules keep the order fixed. Nothing runs a chain but the loop in `instant`: everything else
//! puts chains on the agenda. And a hook never ends or starts a chain, but makes a request that is
//! served when the hook has returned.

mod budget;
mod clip;
mod expression;
mod flow;
mod holdings;
mod instant;
mod motion;
mod reload;
mod removal;
mod reset;
mod shortcut;
mod spot;
mod step;
mod timeline;

use std::any::Any;
use std::sync::Arc;

pub(crate) use motion::destination::Destination;
pub(crate) use spot::Spot;
pub(crate) use timeline::request::TimelineRequest;
pub(crate) use timeline::wish::Wish;

use motion::plan::Plan;
use timeline::recorder::Recorder;

use crate::diagnostic::Problem;
use crate::event::EventKind;
use crate::handle::Actor;
use crate::limits::Limits;
use crate::outbox::Outbox;
use crate::program::{Command, Program};
use crate::store::Spares;
use crate::world::{
    ChainId, ChainKey, Library, LoadedScript, Path, PlaybackId, ScriptId, Source, SpareExtras,
    Timer, TrackKey, View, World,
};

pub(crate) struct Interpreter<'a> {
    pub world: &'a mut World,
    pub library: &'a Library,
    pub limits: &'a Limits,
    pub outbox: &'a mut Outbox,
    pub buffers: &'a mut Buffers,
    /// What the game lends to its functions during this tick.
    pub game: Option<&'a mut dyn Any>,
    /// While a timeline is laid out, this takes the place of the game.
    pub recorder: Option<Box<Recorder<'a>>>,
}

/// Memory that is kept from tick to tick. Nothing in it is state.
#[derive(Default)]
pub(crate) struct Buffers {
    due: Vec<Timer>,
    listeners: Vec<ChainKey>,
    shadowed: Vec<ChainId>,
    sources: Vec<Source>,
    changed_tracks: Vec<TrackKey>,
    plans: Vec<Plan>,
    paths: Spares<Arc<Path>>,
    extras: SpareExtras,
}

impl<'a> Interpreter<'a> {
    #[inline]
    pub fn view(&self) -> View<'_> {
        View { world: self.world, library: self.library }
    }

    #[inline]
    fn script_of(&self, chain: ChainId) -> &'a LoadedScript {
        &self.library[self.world.playbacks[self.world.chains[chain].playback].script]
    }

    #[inline]
    fn program_of(&self, chain: ChainId) -> &'a Program {
        &self.script_of(chain).program
    }

    #[inline]
    fn command_of(&self, chain: ChainId) -> &'a Command {
        &self.program_of(chain)[self.world.chains[chain].at]
    }

    fn announce(&mut self, playback: Option<PlaybackId>, actor: Actor, kind: EventKind) {
        if self.recorder.is_none() {
            self.outbox.push(self.limits.events, self.world.stamp(playback, actor), kind);
        }
    }

    #[cold]
    fn report(
        &mut self,
        playback: Option<PlaybackId>,
        actor: Actor,
        script: ScriptId,
        problem: Problem,
    ) {
        match &mut self.recorder {
            Some(recorder) => recorder.problems.push(problem),
            None => {
                let diagnostic = self.library[script].program.sources.diagnostic(problem);
                self.announce(playback, actor, EventKind::Diagnostic(diagnostic));
            }
        }
    }
}
