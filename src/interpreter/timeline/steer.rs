//! `forward`, `reverse`, `toggle`, `reset` and `seek`.

use smallvec::SmallVec;

use super::request::TimelineRequest;
use super::wish::Wish;
use crate::diagnostic::Fallible;
use crate::event::Ending;
use crate::interpreter::Interpreter;
use crate::interpreter::spot::Spot;
use crate::limits::SIZE_PER_STEP;
use crate::program::{Call, Route, Steering};
use crate::time::Time;
use crate::world::{ChainId, PropertyHistory, Rest, State, TimelineId, actors_in};

impl Interpreter<'_> {
    pub fn steer_from_script(
        &mut self,
        id: ChainId,
        steering: Steering,
        call: &Call,
        route: &Route,
    ) -> Fallible {
        let scope = self.world.scope_of(id);
        // A reload that changed the anim has started this playback again, so the name is still there.
        let script = self.library.newest(scope.script);
        let renamed =
            self.library[script].program.find_anim(self.program_of(id).anim_name(call.anim));
        let (script, anim) = renamed.map_or((scope.script, call.anim), |anim| (script, anim));
        let mut moving = SmallVec::<[TimelineId; 4]>::new();
        for actor in actors_in(&self.actors(id, &call.prefix)?) {
            let (arguments, wish) = (self.arguments(id, call)?, self.wish(id, route)?);
            if self.world.actors.get(actor.0).is_some() {
                let request = TimelineRequest {
                    script,
                    anim,
                    own: scope.own,
                    actor,
                    arguments: &arguments,
                    by: Some(id),
                };
                moving.extend(self.steer(&request, steering, &wish)?);
                if let Some(timeline) = self.find_timeline(&request) {
                    self.charge(id, self.steps_to_steer(timeline))?;
                }
            }
        }
        moving.retain(|&mut timeline| self.world.timelines[timeline].moving.is_some());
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
        let work = |history: &PropertyHistory| {
            let property = self.world.properties.stored.resolve(history.property);
            let mixed = property.map_or(0, |property| self.world.properties.mix(property).len());
            SIZE_PER_STEP + history.work_at(playhead) + mixed
        };
        let work: usize = layout.property_histories.iter().map(work).sum();
        (work + layout.repeated_actions.len()) / SIZE_PER_STEP + layout.track_histories.len()
    }

    fn find_timeline(&self, request: &TimelineRequest<'_>) -> Option<TimelineId> {
        self.view().timeline(request.actor, &self.library[request.script].program, request.anim)
    }

    /// Returns the timeline if it is moving now.
    pub fn steer(
        &mut self,
        request: &TimelineRequest<'_>,
        steering: Steering,
        wish: &Wish,
    ) -> Fallible<Option<TimelineId>> {
        let existing = self.find_timeline(request);
        let stance = existing.map(|id| &self.world.timelines[id]);
        let resting_at = stance.map_or(Some(Rest::Start), |timeline| {
            timeline.moving.is_none().then_some(timeline.rest)
        });
        let reversed = match (steering, resting_at) {
            (Steering::Reset, _) => return self.reset(request).map(|()| None),
            (Steering::Seek, _) => {
                return wish
                    .spot
                    .iter()
                    .try_for_each(|spot| self.seek(request, spot))
                    .map(|()| None);
            }
            (Steering::Forward, _) | (Steering::Toggle, Some(Rest::Start)) => false,
            (Steering::Reverse, _) | (Steering::Toggle, Some(Rest::End)) => true,
            (Steering::Toggle, _) => stance.is_some_and(|timeline| !timeline.reversed),
        };
        let id = match (existing, resting_at, reversed) {
            (_, Some(Rest::Start), true) => return Ok(None),
            (None, ..) | (_, Some(Rest::Start), false) => self.lay_out(request)?,
            (Some(id), Some(Rest::End), false) => {
                self.take_channels(id);
                return Ok(None);
            }
            (Some(id), ..) => id,
        };
        let (timeline, playhead) = (&self.world.timelines[id], self.view().playhead(id));
        let course = wish.course(&timeline.layout, playhead, reversed)?;
        let is_under_way = timeline.reversed == reversed
            && match (&timeline.course, &course) {
                (Some(old), Some(new)) => old.is_the_same_as(new),
                (old, new) => old.is_none() && new.is_none(),
            };
        match timeline.moving {
            None => {
                self.set_off(id, request.by, reversed)?;
                self.world.timelines[id].course = course;
            }
            Some(_) if is_under_way => {}
            Some(moving) => {
                self.pass_actions_on_course(request.by.unwrap_or(moving.chain), id)?;
                self.place_playhead(id, playhead);
                let timeline = &mut self.world.timelines[id];
                (timeline.reversed, timeline.course) = (reversed, course);
                self.cancel_awaiters(id);
            }
        }
        self.take_channels(id);
        if resting_at == Some(Rest::Start) {
            self.queue_actions(id, Time::ZERO);
        }
        self.schedule_move(id);
        Ok(Some(id))
    }

    fn reset(&mut self, request: &TimelineRequest<'_>) -> Fallible {
        let existing = self.find_timeline(request);
        existing.into_iter().for_each(|id| self.halt(id));
        let parameters = &self.library[request.script].program.anim(request.anim).parameters;
        if existing.is_some() || parameters.iter().all(|parameter| parameter.default.is_some()) {
            self.seek(request, &Spot::Time(Time::ZERO))?;
        }
        Ok(())
    }

    /// Stops a timeline where it is.
    pub fn halt(&mut self, id: TimelineId) {
        if let Some(moving) = self.world.timelines[id].moving {
            self.stop(self.world.chains[moving.chain].playback, Ending::Stopped);
        }
    }

    /// Moves the playhead, in silence. A timeline that is moving goes on from there.
    pub fn seek(&mut self, request: &TimelineRequest<'_>, spot: &Spot) -> Fallible {
        let id = self.find_timeline(request).map_or_else(|| self.lay_out(request), Ok)?;
        self.place_playhead(id, spot.on(&self.world.timelines[id].layout)?);
        let timeline = &mut self.world.timelines[id];
        // From rest at its start, a timeline sets off with a new layout.
        let is_under_way = timeline.rest == Rest::Between
            || (timeline.rest == Rest::Start && timeline.moving.is_some());
        timeline.is_before_actions =
            is_under_way && timeline.layout.actions_at(timeline.position).next().is_some();
        self.take_channels(id);
        self.schedule_move(id);
        Ok(())
    }
}
