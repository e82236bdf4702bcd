//! Moving the playhead of a timeline.

use smallvec::SmallVec;

use super::costs::SIZE_PER_STEP;
use super::{Interpreter, Order};
use crate::diagnostic::Fallible;
use crate::event::Ending;
use crate::program::{Call, Steering};
use crate::time::Time;
use crate::value::Value;
use crate::world::{
    Budget, ChainId, Column, Flags, Motion, PlaybackId, Rest, Shape, Source, State, Sweep, Task,
    Timeline, TimelineId, Timing, actors_in,
};

impl Interpreter<'_> {
    pub(super) fn steer_from_script(
        &mut self,
        id: ChainId,
        steering: Steering,
        call: &Call,
    ) -> Fallible {
        let scope = self.world.scope_of(id);
        // A reload that changed the anim has started this playback again, so the name is still there.
        let script = self.library.newest(scope.script);
        let renamed =
            self.library[script].program.find_anim(self.program_of(id).anim_name(call.anim));
        let (script, anim) = renamed.map_or((scope.script, call.anim), |anim| (script, anim));
        let mut moving = SmallVec::<[TimelineId; 4]>::new();
        for actor in actors_in(&self.actors(id, &call.prefix)?) {
            let arguments = self.arguments(id, call)?;
            if self.world.actors.get(actor.0).is_some() {
                let order = Order {
                    script,
                    anim,
                    own: scope.own,
                    actor,
                    arguments: &arguments,
                    by: Some(id),
                };
                moving.extend(self.steer(&order, steering)?);
                if let Some(timeline) = self.find_timeline(&order) {
                    self.charge(id, self.steps_to_steer(timeline))?;
                }
            }
        }
        moving.retain(|&mut timeline| self.world.timelines[timeline].sweep.is_some());
        if moving.is_empty() {
            self.finish(id);
            return Ok(());
        }
        self.world.suspend(id, State::Awaiting, Time::NEVER);
        moving.into_iter().for_each(|timeline| self.world.awaiters.insert(timeline, id));
        if self.world.is_skipping(id) {
            self.skip_awaited_timelines(id);
        }
        Ok(())
    }

    /// Every move takes all of a timeline's properties and tracks, and lets go of them again.
    fn steps_to_steer(&self, id: TimelineId) -> usize {
        let (layout, playhead) = (&self.world.timelines[id].layout, self.view().playhead(id));
        let work = |column: &Column| {
            let property = self.world.properties.stored.resolve(column.property);
            let mixed = property.map_or(0, |property| self.world.properties.mix(property).len());
            SIZE_PER_STEP + column.work_at(playhead) + mixed
        };
        let work: usize = layout.columns.iter().map(work).sum();
        (work + layout.pulses.len()) / SIZE_PER_STEP + layout.reels.len()
    }

    fn find_timeline(&self, order: &Order<'_>) -> Option<TimelineId> {
        self.view().timeline(order.actor, &self.library[order.script].program, order.anim)
    }

    /// Returns the timeline if it is moving now.
    pub fn steer(&mut self, order: &Order<'_>, steering: Steering) -> Fallible<Option<TimelineId>> {
        let existing = self.find_timeline(order);
        let stance = existing.map(|id| &self.world.timelines[id]);
        let resting_at = stance.map_or(Some(Rest::Start), |timeline| {
            timeline.sweep.is_none().then_some(timeline.rest)
        });
        let reversed = match (steering, resting_at) {
            (Steering::Reset, _) => return self.reset(order).map(|()| None),
            (Steering::Forward, _) | (Steering::Toggle, Some(Rest::Start)) => false,
            (Steering::Reverse, _) | (Steering::Toggle, Some(Rest::End)) => true,
            (Steering::Toggle, _) => stance.is_some_and(|timeline| !timeline.reversed),
        };
        let id = match (existing, resting_at, reversed) {
            (_, Some(Rest::Start), true) => return Ok(None),
            (None, ..) | (_, Some(Rest::Start), false) => self.lay_out(order)?,
            (Some(id), Some(Rest::End), false) => {
                self.take_channels(id);
                return Ok(None);
            }
            (Some(id), ..) => id,
        };
        match self.world.timelines[id].sweep {
            None => self.set_off(id, order.by, reversed)?,
            Some(_) if self.world.timelines[id].reversed != reversed => {
                self.place_playhead(id, self.view().playhead(id));
                self.world.timelines[id].reversed = reversed;
                self.cancel_awaiters(id);
            }
            Some(_) => {}
        }
        self.take_channels(id);
        if resting_at == Some(Rest::Start) {
            self.queue_cues(id, Time::ZERO);
        }
        self.schedule_sweep(id);
        Ok(Some(id))
    }

    fn reset(&mut self, order: &Order<'_>) -> Fallible {
        let existing = self.find_timeline(order);
        existing.into_iter().for_each(|id| self.halt(id));
        let parameters = &self.library[order.script].program.anim(order.anim).parameters;
        if existing.is_some() || parameters.iter().all(|parameter| parameter.default.is_some()) {
            self.seek(order, |_| Time::ZERO)?;
        }
        Ok(())
    }

    /// Stops a timeline where it is.
    pub fn halt(&mut self, id: TimelineId) {
        if let Some(sweep) = self.world.timelines[id].sweep {
            self.stop(self.world.chains[sweep.chain].playback, Ending::Stopped);
        }
    }

    /// Moves the playhead, in silence, to what `position` makes of the timeline's length. A timeline
    /// that is moving goes on from there.
    pub fn seek(&mut self, order: &Order<'_>, position: impl FnOnce(Time) -> Time) -> Fallible {
        let id = self.find_timeline(order).map_or_else(|| self.lay_out(order), Ok)?;
        let length = self.world.timelines[id].layout.length;
        self.place_playhead(id, position(length).clamp(Time::ZERO, length.min(Time::MAX)));
        self.take_channels(id);
        self.schedule_sweep(id);
        Ok(())
    }

    fn place_playhead(&mut self, id: TimelineId, position: Time) {
        let now = self.world.timelines[id].sweep.map(|sweep| self.world.now_for(sweep.chain));
        let timeline = &mut self.world.timelines[id];
        timeline.position = position;
        timeline.rest = match position {
            Time::ZERO => Rest::Start,
            _ if position == timeline.layout.length => Rest::End,
            _ => Rest::Between,
        };
        if let Some((sweep, now)) = timeline.sweep.as_mut().zip(now) {
            (sweep.since, sweep.goal) = (now, sweep.goal.max(position));
        }
    }

    /// Starts the playback that moves a resting timeline.
    fn set_off(&mut self, id: TimelineId, by: Option<ChainId>, reversed: bool) -> Fallible {
        let Timeline { actor, own, script, anim, .. } = self.world.timelines[id];
        let program = &self.library[script].program;
        let mover = by.map(|chain| self.world.chains[chain].playback);
        mover.map_or(Ok(()), |mover| self.make_room(mover, 1))?;
        let realtime =
            program.anim(anim).realtime || mover.is_some_and(|mover| self.world.is_realtime(mover));
        let budget = mover.map_or(Budget::default(), |mover| {
            self.world.accounts.share(&mut self.world.playbacks[mover].budget)
        });
        let own = if self.world.actors.get(own.0).is_some() { own } else { actor };
        let playback = self.world.add_playback(script, own, realtime, budget);
        self.begin_sweep(id, playback, by, reversed);
        Ok(())
    }

    fn begin_sweep(
        &mut self,
        id: TimelineId,
        playback: PlaybackId,
        by: Option<ChainId>,
        reversed: bool,
    ) {
        let Timeline { actor, script, anim, ref layout, .. } = self.world.timelines[id];
        let layout = layout.clone();
        let chain = self.world.add_root(playback, &self.library[script].program, anim, actor);
        if !layout.parameters.is_empty() {
            self.open_frame(chain, layout.parameters.iter().cloned());
        }
        self.take_slot(chain, anim, by.unwrap_or(chain));
        self.world.suspend(chain, State::Sweeping(id), Time::NEVER);
        let sweep = Sweep { chain, since: self.world.now_for(chain), goal: layout.length };
        (self.world.timelines[id].sweep, self.world.timelines[id].reversed) =
            (Some(sweep), reversed);
        self.world.notify(Source::Actor(actor.0.id()));
    }

    /// Has a moving timeline go back to its start and set off again with a new layout. Its playback
    /// stays, and so do those who wait for it.
    pub(super) fn sweep_afresh(&mut self, id: TimelineId, order: &Order<'_>) {
        let Some(Sweep { chain, .. }) = self.world.timelines[id].sweep else { return };
        let playback = self.world.chains[chain].playback;
        self.end_sweep(chain, id);
        self.world.chains[chain].state = State::Begun;
        self.cancel(chain);
        self.place_playhead(id, Time::ZERO);
        self.take_channels(id);
        self.world.playbacks[playback].script = order.script;
        if let Err(problem) = self.lay_out(order) {
            let program = &self.library[order.script].program;
            self.report(
                Some(playback),
                order.actor,
                order.script,
                problem.at(program[program.anim(order.anim).command].span),
            );
            self.cancel_awaiters(id);
            return self.retire(playback, Ending::Failed);
        }
        self.begin_sweep(id, playback, None, false);
        self.take_channels(id);
        self.queue_cues(id, Time::ZERO);
        self.schedule_sweep(id);
    }

    /// Takes over all that the timeline moves. One that rests writes its values and keeps nothing.
    fn take_channels(&mut self, id: TimelineId) {
        let Timeline { ref layout, sweep, position, .. } = self.world.timelines[id];
        let layout = layout.clone();
        for (index, column) in layout.columns.iter().enumerate() {
            let Some(property) = self.world.properties.stored.resolve(column.property) else {
                continue;
            };
            self.take_over(property, column.channels, false);
            if let Some(Sweep { chain, since, .. }) = sweep {
                let shape = Shape::Timeline { timeline: id, column: index as u32 };
                let motion = Motion::new(
                    chain,
                    self.world.clock_of(chain),
                    column.channels,
                    Timing::once(since, Time::ZERO),
                    shape,
                );
                self.world.properties.add_motion(property, motion);
                self.touch(property, column.channels);
            } else {
                self.store(
                    property,
                    column.channels,
                    column.sample(self.world.properties[property].kind, position),
                );
                if let Some(text) = column.key_at(position).and_then(|key| key.text.clone()) {
                    self.world.properties.store_text(property, &Value::Text(text));
                }
            }
        }
        for (index, reel) in layout.reels.iter().enumerate() {
            let Some(actor) = self.world.actors.resolve(reel.actor.0) else { continue };
            let track = self.world.track_or_add(actor, reel.track);
            self.dispossess(track);
            self.world.tracks[track].reel = Some((id, index as u32));
        }
    }

    /// Has tracks forget a timeline's layout, which is about to go.
    pub(super) fn leave_tracks(&mut self, id: TimelineId) {
        for reel in &self.world.timelines[id].layout.reels {
            if let Some(track) =
                self.world.actors.get(reel.actor.0).and_then(|actor| actor.track(reel.track))
            {
                self.world.tracks[track].reel.take_if(|(timeline, _)| *timeline == id);
            }
        }
    }

    /// Queues what happens at `position`, and returns how much that is.
    fn queue_cues(&mut self, id: TimelineId, position: Time) -> usize {
        let (timeline, tasks) = (&self.world.timelines[id], &mut self.world.agenda.tasks);
        let (Some(sweep), before) = (timeline.sweep, tasks.len()) else { return 0 };
        let playback = self.world.chains[sweep.chain].playback;
        tasks.extend(
            timeline.layout.deeds_at(position).map(|deed| Task::Do(playback, deed.clone())),
        );
        tasks.len() - before
    }

    fn schedule_sweep(&mut self, id: TimelineId) {
        let (timeline, playhead) = (&self.world.timelines[id], self.view().playhead(id));
        let Some(Sweep { chain, since, goal }) = timeline.sweep else { return };
        let due = match timeline.layout.next_cue(playhead).min(goal) {
            _ if timeline.reversed => since.after(timeline.position),
            Time::NEVER => Time::NEVER,
            stop => since.after(stop - timeline.position),
        };
        self.world.chains[chain].flags.set(Flags::REVERSED, timeline.reversed);
        self.world.set_due(chain, due);
    }

    pub(super) fn advance_sweep(&mut self, chain: ChainId, id: TimelineId) -> Fallible {
        let (playhead, timeline) = (self.view().playhead(id), &self.world.timelines[id]);
        let (reversed, goal) =
            (timeline.reversed, timeline.sweep.map_or(playhead, |sweep| sweep.goal));
        // What is due where it set off was passed then, or never will be.
        let cues = if !reversed && playhead > timeline.position {
            self.queue_cues(id, playhead)
        } else {
            0
        };
        self.charge(
            chain,
            1 + cues + self.world.timelines[id].layout.pulses.len() / SIZE_PER_STEP,
        )?;
        if playhead != if reversed { Time::ZERO } else { goal } {
            self.schedule_sweep(id);
            return Ok(());
        }
        self.end_sweep(chain, id);
        self.world.timelines[id].rest = if reversed { Rest::Start } else { Rest::End };
        self.finish(chain);
        // The anim's own `on finish` comes before those who waited for it go on.
        self.wake(chain);
        while let Some(waiter) = self.world.awaiters.pop_member(id) {
            if self.world.awaiters.topics(waiter).next().is_none() {
                self.finish(waiter);
                self.wake(waiter);
            }
        }
        Ok(())
    }

    fn end_sweep(&mut self, chain: ChainId, id: TimelineId) {
        for column in &self.world.timelines[id].layout.clone().columns {
            self.freeze_motions(chain, column.property.id());
        }
        self.place_playhead(id, self.view().playhead(id));
        self.world.timelines[id].sweep = None;
        self.world.notify(Source::Actor(self.world.timelines[id].actor.0.id()));
    }

    pub(super) fn interrupt_sweep(&mut self, chain: ChainId, id: TimelineId) {
        self.end_sweep(chain, id);
        self.cancel_awaiters(id);
    }

    fn cancel_awaiters(&mut self, id: TimelineId) {
        while let Some(waiter) = self.world.awaiters.pop_member(id) {
            self.abandon(waiter);
            self.wake(waiter);
        }
    }

    pub(super) fn skip_awaited_timelines(&mut self, id: ChainId) {
        let sweeps = self
            .world
            .awaiters
            .topics(id)
            .filter_map(|timeline| self.world.timelines[timeline].sweep);
        let playbacks: Vec<_> =
            sweeps.map(|sweep| self.world.chains[sweep.chain].playback).collect();
        playbacks.into_iter().for_each(|playback| self.skip(playback));
        if self.world.awaiters.topics(id).any(|timeline| {
            self.world.timelines[timeline].layout.length == Time::NEVER
                && !self.world.timelines[timeline].reversed
        }) {
            self.world.chains[id].flags.set(Flags::CUT_SHORT, true);
        }
    }

    pub(super) fn skip_sweep(&mut self, id: TimelineId) {
        let playhead = self.view().playhead(id);
        self.place_playhead(id, playhead);
        let timeline = &mut self.world.timelines[id];
        timeline
            .sweep
            .iter_mut()
            .for_each(|sweep| sweep.goal = timeline.layout.skip_goal(playhead));
        self.schedule_sweep(id);
    }
}
