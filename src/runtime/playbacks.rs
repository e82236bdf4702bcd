//! Starting and controlling playbacks.

use super::arguments::checked_speed;
use super::{Error, Runtime};
use crate::event::Ending;
use crate::handle::{Actor, Playback};
use crate::program::{AnimId, AnimSpec};
use crate::script::Anim;
use crate::value::Value;
use crate::world::{Budget, ChainId, Clocks, PlaybackId, ScriptId};

impl Runtime {
    /// Starts an anim on an actor. The actor gets the script's properties, clips and cast at once,
    /// and the first statements run at the start of the next tick.
    #[inline]
    pub fn start(&mut self, anim: &Anim, actor: Actor) -> Result<Playback, Error> {
        let (program, spec) = (anim.program(), anim.spec());
        // The last two count when the anim starts to run.
        if let AnimSpec { command, parameters, realtime: false, slot: _, is_asked_about: _ } = spec
            && parameters.is_empty()
            && let Some(id) = self.world.actors.resolve(actor.0)
            && let Some(script) = self.prepared(id, program)
        {
            self.reaches.forget();
            return Ok(self.world.start_playback(script, actor, (*command, None), false));
        }
        self.start_with(anim, actor, &[])
    }

    /// Like [`start`](Self::start), with the anim's first arguments in order.
    #[inline(never)]
    pub fn start_with(
        &mut self,
        anim: &Anim,
        actor: Actor,
        args: &[Value],
    ) -> Result<Playback, Error> {
        if !args.is_empty() || !anim.program().anim(anim.id()).parameters.is_empty() {
            self.admit_values(actor, args)?;
            anim.program().check_arguments(anim.id(), args).map_err(Error::of_call)?;
        }
        let script = self.prepare(actor, anim.program())?;
        let (playback, root) = self.add_playback(script, anim.id(), actor, args);
        self.world.agenda.ready.push_back(self.world.chains.key(root));
        Ok(playback)
    }

    #[inline(always)]
    pub(super) fn add_playback(
        &mut self,
        script: ScriptId,
        anim: AnimId,
        actor: Actor,
        args: &[Value],
    ) -> (Playback, ChainId) {
        let program = &self.library[script].program;
        let id =
            self.world.add_playback(script, actor, program.anim(anim).realtime, Budget::default());
        self.world.keep_arguments(id, args);
        (self.world.playback_handle(id), self.world.add_root(id, program, anim, actor))
    }

    /// Ends a playback. Its tweens leave their values where they are, and its `on cancel` hooks run.
    pub fn stop(&mut self, playback: Playback) -> Result<(), Error> {
        let id = self.playback_id(playback)?;
        self.interpreter(None).stop(id, Ending::Stopped);
        Ok(())
    }

    /// Whether the playback has yet to end. A paused one is running.
    pub fn is_running(&self, playback: Playback) -> bool {
        self.world.running(playback).is_some()
    }

    /// The playbacks that were started on an actor and have yet to end, oldest first.
    pub fn playbacks(&self, actor: Actor) -> Result<impl Iterator<Item = Playback>, Error> {
        let ids = self.world.actors[self.actor_id(actor)?].playbacks.iter(&self.world.playbacks);
        Ok(ids
            .map(|id| self.world.playback_handle(id))
            .filter(|&playback| self.is_running(playback)))
    }

    /// Whether every playback has ended and run its last hooks and [closures](Self::on_end). Base
    /// clips may still be looping.
    pub fn is_idle(&self) -> bool {
        self.world.playbacks.is_empty() && self.waiters.is_empty()
    }

    /// Holds a playback where it is. It misses the signals that are sent meanwhile.
    pub fn pause(&mut self, playback: Playback) -> Result<(), Error> {
        let id = self.playback_id(playback)?;
        self.interpreter(None).pause(id);
        Ok(())
    }

    /// Lets a paused playback go on.
    pub fn resume(&mut self, playback: Playback) -> Result<(), Error> {
        let id = self.playback_id(playback)?;
        self.interpreter(None).unpause(id);
        Ok(())
    }

    /// Whether the playback is paused.
    pub fn is_paused(&self, playback: Playback) -> Result<bool, Error> {
        Ok(self.world.clocks[self.world.playbacks[self.playback_id(playback)?].clock].paused)
    }

    /// Has a playback go `speed` times as fast as the game's time, or as real time if it is `realtime`.
    pub fn set_speed(&mut self, playback: Playback, speed: f64) -> Result<(), Error> {
        let (id, speed) = (self.playback_id(playback)?, checked_speed(speed)?);
        self.interpreter(None).set_speed(id, speed);
        Ok(())
    }

    /// The speed that the playback was given, which is 1 at first.
    pub fn speed(&self, playback: Playback) -> Result<f64, Error> {
        let clock = self.world.playbacks[self.playback_id(playback)?].clock;
        Ok(if Clocks::is_shared(clock) { 1.0 } else { self.world.clocks[clock].speed.speed() })
    }

    /// Runs a playback to its end at the start of the next tick. Its events and hooks all happen,
    /// in order; its open waits pass, and what is endless ends after its current pass.
    pub fn skip(&mut self, playback: Playback) -> Result<(), Error> {
        let id = self.playback_id(playback)?;
        self.interpreter(None).skip(id);
        Ok(())
    }

    pub(super) fn playback_id(&self, playback: Playback) -> Result<PlaybackId, Error> {
        self.world.running(playback).ok_or(Error::StalePlayback)
    }
}
