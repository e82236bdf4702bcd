//! A base clip on its way: its marks and its wraps.

use crate::diagnostic::Fallible;
use crate::interpreter::Interpreter;
use crate::time::Time;
use crate::world::{Action, Holder, TrackId, Watcher};

impl Interpreter<'_> {
    pub fn base_time_is_up(&mut self, id: TrackId) {
        if let Err(problem) = self.pass_stop(id) {
            self.fail_base(id, problem);
        }
        self.world.schedule_base(id);
    }

    /// Has the rules checked if that is due, and passes the next mark or wrap if that is.
    fn pass_stop(&mut self, id: TrackId) -> Fallible {
        let stop = self.world.tracks[id].next_stop();
        let track = &mut self.world.tracks[id];
        let Some(base) = track.base.as_mut().filter(|_| track.holder == Holder::Base) else {
            return Ok(());
        };
        let now = self.world.clocks.now(base.clock);
        let clip = track.layers.last().and_then(|layer| layer.clip.clone());
        let reached =
            stop.filter(|&(_, time)| time <= now).zip(clip).map(|((position, _), clip)| {
                base.passed = position;
                (Time(position.0.rem_euclid(clip.length.0)), clip)
            });
        let picks_again = base.variants.is_some() && matches!(reached, Some((Time::ZERO, _)));
        if picks_again {
            base.choice = None;
        }
        base.due = Time::NEVER;
        if picks_again || base.poll <= now {
            base.poll = Time::NEVER;
            self.world.agenda.unsettle(&mut self.world.tracks, id);
        }
        let Some((time, clip)) = reached else { return Ok(()) };
        self.charge_track(Watcher::Base(id), 1 + clip.windows.len())?;
        if time == Time::ZERO {
            self.wrap(id, picks_again)?;
        } else {
            self.pass_base_marks(id, time)?;
        }
        self.update_windows(id);
        Ok(())
    }

    /// One pass ends before the next begins. A newly picked clip passes its own start.
    fn wrap(&mut self, id: TrackId, picks_again: bool) -> Fallible {
        let edge = |this: &Self, is_end: bool| {
            let layer = this.world.tracks[id].layers.last().filter(|it| it.is_backward() != is_end);
            layer.and_then(|layer| layer.clip.as_ref()).map_or(Time::ZERO, |clip| clip.length)
        };
        self.pass_base_marks(id, edge(self, true))?;
        if !picks_again {
            self.choose_leader(id);
            self.pass_base_marks(id, edge(self, false))?;
        }
        Ok(())
    }

    pub(super) fn pass_base_marks(&mut self, id: TrackId, time: Time) -> Fallible {
        let track = &self.world.tracks[id];
        let (actor, layer) =
            (track.actor, track.layers.last().filter(|it| !it.is_unseen()).cloned());
        for (index, mark) in layer.iter().flat_map(|layer| layer.marks_at(time)).enumerate() {
            // The stop has paid for one.
            self.charge_track(Watcher::Base(id), index.min(1))?;
            Action::of_mark(actor, mark).into_iter().for_each(|action| self.act(None, action));
        }
        Ok(())
    }
}
