//! What a new version of a script does to what is running.

use super::Interpreter;
use crate::event::Ending;
use crate::handle::Actor;
use crate::interpreter::timeline::request::TimelineRequest;
use crate::program::{AnimChange, AnimId, BaseRule, Op};
use crate::store::Id;
use crate::time::Time;
use crate::world::{
    AnimChanges, Base, PlaybackId, ScriptId, State, Timeline, TimelineId, TrackId, Watcher,
};

impl Interpreter<'_> {
    /// `actors` are those on which an earlier version is at work.
    pub fn reload(&mut self, actors: &[Id<Actor>], new: ScriptId, changes: &AnimChanges) {
        let change = |script, anim: AnimId| Some(changes.get(&script)?[anim.0 as usize]);
        let mut restarts = Vec::new();
        for id in self.world.playbacks_of(actors) {
            let root = self.world.playbacks.at(id).and_then(|playback| playback.root);
            let Some(root) = root
                .filter(|&root| !matches!(self.world.chains[root].state, State::MovingPlayhead(_)))
            else {
                continue;
            };
            let (script, at) = (self.world.playbacks[id].script, self.world.chains[root].at);
            match change(script, self.library[script].program.anim_of(at)) {
                Some(AnimChange::Changed(anim)) => {
                    restarts.push((self.world.playbacks[id].began, id, anim))
                }
                Some(AnimChange::Gone) => self.stop(id, Ending::Stopped),
                _ => {}
            }
        }
        // The newest writer took a channel last time, and must do so again.
        restarts.sort_unstable_by_key(|&(began, id, _)| (began, id));
        restarts.into_iter().for_each(|(_, id, anim)| self.restart(id, new, anim));

        for id in self.world.timelines_of(actors) {
            match change(self.world.timelines[id].script, self.world.timelines[id].anim) {
                Some(AnimChange::Changed(anim)) => self.restart_timeline(id, new, anim),
                Some(AnimChange::Gone) => self.remove_timeline(id),
                _ => {}
            }
        }
        for id in self.world.tracks_of(actors) {
            let Some(Base { scope, command, .. }) = self.world.tracks[id].base else { continue };
            if let Some(AnimChange::Changed(anim)) =
                change(scope.script, self.library[scope.script].program.anim_of(command))
            {
                self.renew_base(id, new, anim);
            }
        }
    }

    fn restart(&mut self, id: PlaybackId, script: ScriptId, anim: AnimId) {
        let Some(old_root) = self.world.playbacks[id].root else { return };
        let (program, actor) = (&self.library[script].program, self.world.chains[old_root].actor);
        self.cancel(old_root);
        self.set_realtime(id, program.anim(anim).realtime);
        let playback = &mut self.world.playbacks[id];
        (playback.script, playback.began) = (script, self.world.clocks.now(playback.clock));
        let root = self.world.add_root(id, program, anim, actor);
        self.wake(root);
    }

    /// One that rests, or is on its way back, keeps its layout until it next sets off from the start.
    fn restart_timeline(&mut self, id: TimelineId, script: ScriptId, anim: AnimId) {
        let timeline = &self.world.timelines[id];
        let Timeline { own, actor, reversed, moving: Some(moving), .. } = *timeline else { return };
        let arguments = timeline.arguments.clone();
        if let Some(realtime) = self.new_realtime((timeline.script, timeline.anim), (script, anim))
        {
            self.set_realtime(self.world.chains[moving.chain].playback, realtime);
        }
        if !reversed {
            self.restart_move(
                id,
                &TimelineRequest { script, anim, own, actor, arguments: &arguments, by: None },
            );
        }
    }

    /// Whether the new version of an anim is `realtime`, if that has changed. Where it has not, a
    /// timeline or a base may have its clock from the anim that set it going.
    fn new_realtime(&self, old: (ScriptId, AnimId), new: (ScriptId, AnimId)) -> Option<bool> {
        let [old, new] =
            [old, new].map(|(script, anim)| self.library[script].program.anim(anim).realtime);
        (old != new).then_some(new)
    }

    /// Base rules outlive their playback, so nothing would start them again. They follow the
    /// `base` statement in the same position, unless that reads locals.
    fn renew_base(&mut self, id: TrackId, script: ScriptId, anim: AnimId) {
        let Some(Base { scope, command, .. }) = self.world.tracks[id].base else { return };
        let (old, new) = (&self.library[scope.script].program, &self.library[script].program);
        let position = old.base_statements(old.anim_of(command)).position(|other| other == command);
        let Some(renewed) = position.and_then(|position| new.base_statements(anim).nth(position))
        else {
            return;
        };
        let realtime = self.new_realtime((scope.script, old.anim_of(command)), (script, anim));
        let clock = realtime.map(|it| self.world.home_clock(self.world.tracks[id].actor, it));
        if let Op::Base { rules, .. } = &new[renewed].op
            && !rules.iter().any(BaseRule::reads_locals)
            && let Some(base) = &mut self.world.tracks[id].base
        {
            self.world.frames.release(base.scope.frame.take());
            (base.scope.script, base.command) = (script, renewed);
            if let Some(clock) = clock {
                (base.clock, base.choice, base.poll, base.due) =
                    (clock, None, Time::NEVER, Time::NEVER);
            }
            if let Some(live) = &mut self.world.tracks[id].live
                && (live.scope.script, live.command) == (scope.script, command)
            {
                self.world.frames.release(live.scope.frame.take());
                (live.scope.script, live.command) = (script, renewed);
            }
            self.world.watchers.forget(Watcher::Base(id));
            self.world.agenda.unsettle(&mut self.world.tracks, id);
        }
    }
}
