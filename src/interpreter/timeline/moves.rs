//! A move of the playhead, from setting off to arriving.

use super::request::TimelineRequest;
use crate::diagnostic::Fallible;
use crate::event::Ending;
use crate::interpreter::Interpreter;
use crate::limits::SIZE_PER_STEP;
use crate::time::Time;
use crate::world::{
    Budget, ChainId, Flags, PlaybackId, PlayheadMove, Rest, Source, State, Task, Timeline,
    TimelineId,
};

impl Interpreter<'_> {
    /// Starts the playback that moves a resting timeline.
    pub fn set_off(&mut self, id: TimelineId, by: Option<ChainId>, reversed: bool) -> Fallible {
        let Timeline { actor, own, script, anim, .. } = self.world.timelines[id];
        let program = &self.library[script].program;
        let mover = by.map(|chain| self.world.chains[chain].playback);
        mover.map_or(Ok(()), |mover| self.make_room(mover, 1))?;
        // A layout may be older than the last reload, but its clock is not.
        let newest = &self.library[self.library.newest(script)].program;
        let renewed = newest.find_anim(program.anim_name(anim)).map(|anim| newest.anim(anim));
        let realtime = renewed.unwrap_or(program.anim(anim)).realtime
            || mover.is_some_and(|mover| self.world.is_realtime(mover));
        let budget = mover.map_or(Budget::default(), |mover| {
            self.world.accounts.share(&mut self.world.playbacks[mover].budget)
        });
        let own = if self.world.actors.get(own.0).is_some() { own } else { actor };
        let playback = self.world.add_playback(script, own, realtime, budget);
        self.begin_move(id, playback, by, reversed);
        Ok(())
    }

    fn begin_move(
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
        self.world.suspend(chain, State::MovingPlayhead(id), Time::NEVER);
        let moving = PlayheadMove { chain, since: self.world.now_for(chain), goal: layout.length };
        (self.world.timelines[id].moving, self.world.timelines[id].reversed) =
            (Some(moving), reversed);
        self.world.notify(Source::Actor(actor.0.id()));
    }

    /// Has a moving timeline go back to its start and set off again with a new layout. Its playback
    /// stays, and so do those who wait for it.
    pub fn restart_move(&mut self, id: TimelineId, request: &TimelineRequest<'_>) {
        let Some(PlayheadMove { chain, .. }) = self.world.timelines[id].moving else { return };
        let playback = self.world.chains[chain].playback;
        self.end_move(chain, id);
        self.world.chains[chain].state = State::Begun;
        self.cancel(chain);
        self.place_playhead(id, Time::ZERO);
        self.take_channels(id);
        self.world.playbacks[playback].script = request.script;
        if let Err(problem) = self.lay_out(request) {
            let program = &self.library[request.script].program;
            self.report(
                Some(playback),
                request.actor,
                request.script,
                problem.at(program[program.anim(request.anim).command].span),
            );
            self.cancel_awaiters(id);
            return self.retire(playback, Ending::Failed);
        }
        self.begin_move(id, playback, None, false);
        self.take_channels(id);
        self.queue_actions(id, Time::ZERO);
        self.schedule_move(id);
    }

    /// Queues what happens at `position`, and returns how much that is.
    pub fn queue_actions(&mut self, id: TimelineId, position: Time) -> usize {
        let (timeline, tasks) = (&self.world.timelines[id], &mut self.world.agenda.tasks);
        let (Some(moving), before) = (timeline.moving, tasks.len()) else { return 0 };
        let playback = self.world.chains[moving.chain].playback;
        tasks.extend(
            timeline.layout.actions_at(position).map(|action| Task::Do(playback, action.clone())),
        );
        tasks.len() - before
    }

    pub fn schedule_move(&mut self, id: TimelineId) {
        let (timeline, playhead) = (&self.world.timelines[id], self.view().playhead(id));
        let Some(PlayheadMove { chain, since, goal }) = timeline.moving else { return };
        let due = match timeline.layout.next_action_time(playhead).min(goal) {
            _ if timeline.reversed => since.after(timeline.position),
            _ if timeline.is_before_actions => since,
            Time::NEVER => Time::NEVER,
            stop => since.after(stop - timeline.position),
        };
        self.world.chains[chain].flags.set(Flags::REVERSED, timeline.reversed);
        self.world.set_due(chain, due);
    }

    pub fn advance_move(&mut self, chain: ChainId, id: TimelineId) -> Fallible {
        let (playhead, timeline) = (self.view().playhead(id), &self.world.timelines[id]);
        let (reversed, goal) =
            (timeline.reversed, timeline.moving.map_or(playhead, |moving| moving.goal));
        // Unless a seek put the playhead there, what is due where it set off was passed then.
        let has_moved = playhead > timeline.position;
        let has_reached = !reversed
            && (std::mem::take(&mut self.world.timelines[id].is_before_actions) || has_moved);
        let actions = if has_reached { self.queue_actions(id, playhead) } else { 0 };
        self.charge(
            chain,
            1 + actions + self.world.timelines[id].layout.repeated_actions.len() / SIZE_PER_STEP,
        )?;
        if playhead != if reversed { Time::ZERO } else { goal } {
            self.schedule_move(id);
            return Ok(());
        }
        self.end_move(chain, id);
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

    fn end_move(&mut self, chain: ChainId, id: TimelineId) {
        for history in &self.world.timelines[id].layout.clone().property_histories {
            self.freeze_motions(chain, history.property.id());
        }
        self.place_playhead(id, self.view().playhead(id));
        self.world.timelines[id].moving = None;
        self.world.notify(Source::Actor(self.world.timelines[id].actor.0.id()));
    }

    pub fn interrupt_move(&mut self, chain: ChainId, id: TimelineId) {
        self.end_move(chain, id);
        self.cancel_awaiters(id);
    }

    pub fn cancel_awaiters(&mut self, id: TimelineId) {
        while let Some(waiter) = self.world.awaiters.pop_member(id) {
            self.abandon(waiter);
            self.wake(waiter);
        }
    }

    pub fn skip_awaited_timelines(&mut self, id: ChainId) {
        let moves = self
            .world
            .awaiters
            .topics(id)
            .filter_map(|timeline| self.world.timelines[timeline].moving);
        let playbacks: Vec<_> =
            moves.map(|moving| self.world.chains[moving.chain].playback).collect();
        playbacks.into_iter().for_each(|playback| self.skip(playback));
        if self.world.awaiters.topics(id).any(|timeline| {
            self.world.timelines[timeline].layout.length == Time::NEVER
                && !self.world.timelines[timeline].reversed
        }) {
            self.world.chains[id].flags.set(Flags::CUT_SHORT, true);
        }
    }

    pub fn skip_move(&mut self, id: TimelineId) {
        let playhead = self.view().playhead(id);
        self.place_playhead(id, playhead);
        let timeline = &mut self.world.timelines[id];
        timeline
            .moving
            .iter_mut()
            .for_each(|moving| moving.goal = timeline.layout.skip_goal(playhead));
        self.schedule_move(id);
    }
}
