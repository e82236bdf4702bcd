//! A `play` on its way: its marks, the passes of its blend, and its end.

use crate::diagnostic::Fallible;
use crate::interpreter::Interpreter;
use crate::program::{After, Op};
use crate::time::Time;
use crate::world::{Action, ChainId, Flags, Holder, Layer, TrackId};

impl Interpreter<'_> {
    /// Passes the marks that are due on a track, and ends its clip if it is over.
    pub fn advance_play(&mut self, id: ChainId, track: TrackId) -> Fallible {
        let Some(layer) = self.world.layer_played_by(id, track) else { return Ok(()) };
        let now = layer.playhead_time(self.world.now_for(id));
        match layer.extras().map(|extras| (extras.passed, layer.since)) {
            Some((passed, since)) => self.pass_stops(id, track, passed, since, now)?,
            None => {
                self.charge(id, steps_to_pass(layer))?;
                self.pass_marks(id, track, now, false)?;
                self.pass_marks(id, track, now, true)?;
            }
        }
        if self.world.layer_played_by(id, track).is_some_and(|layer| layer.end() <= now) {
            self.end_play(id, track);
        }
        Ok(())
    }

    /// A retimed playhead can go past a stop, or past several, within one flick of its clock.
    fn pass_stops(
        &mut self,
        id: ChainId,
        track: TrackId,
        mut passed: Time,
        since: Time,
        now: Time,
    ) -> Fallible {
        while let Some(layer) = self.world.layer_played_by(id, track) {
            let stop = if passed < since { since } else { layer.next_stop_of_play(passed) };
            let (is_reached, begins_pass) =
                (passed < stop && stop <= now, layer.next_pass(passed) == stop);
            self.charge(id, 1 + steps_to_pass(layer))?;
            passed = if is_reached { stop } else { passed.max(now) };
            if let Some(layer) = self.world.layer_played_by_mut(id, track) {
                layer.extras_mut(&mut self.buffers.extras).passed = passed;
            }
            if !is_reached {
                break;
            }
            // Where one pass meets the next, the marks at the end of the old one come first.
            self.pass_marks(id, track, stop, false)?;
            if begins_pass {
                self.choose_leader(track);
            }
            self.pass_marks(id, track, stop, true)?;
            self.update_windows(track);
        }
        Ok(())
    }

    /// Passes those of the marks at `time` that open a later pass, or else the others.
    fn pass_marks(
        &mut self,
        id: ChainId,
        track: TrackId,
        time: Time,
        that_open_pass: bool,
    ) -> Fallible {
        // `pass_at_once` has passed those of a clip that takes no time.
        let has_marks = |layer: &&Layer| {
            layer.marks().next().is_some() && !layer.takes_no_time() && !layer.is_unseen()
        };
        let Some(layer) = self.world.layer_played_by(id, track).filter(has_marks).cloned() else {
            return Ok(());
        };
        let (playback, actor) = (self.world.chains[id].playback, self.world.tracks[track].actor);
        for mark in layer.marks_passed_at(time) {
            if (time > layer.since && layer.is_at_start(mark)) == that_open_pass {
                self.charge(id, 1)?;
                Action::of_mark(actor, mark)
                    .into_iter()
                    .for_each(|it| self.act(Some(playback), it));
            }
        }
        Ok(())
    }

    fn end_play(&mut self, id: ChainId, track: TrackId) {
        let op = &self.command_of(id).op;
        let holder = match if let Op::Play(play) = op { play.after } else { After::GiveBack } {
            After::GiveBack => return self.let_go(track, id),
            After::Hold => Holder::Held { fade: self.part_from_play(track, id) },
            After::HoldForNext => {
                self.world.holds.insert(track, id);
                self.world.chains[id].flags.set(Flags::LINKED, true);
                Holder::Kept { chain: id, fade: self.part_from_play(track, id) }
            }
        };
        self.world.tracks[track].holder = holder;
        self.world.agenda.unsettle(&mut self.world.tracks, track);
    }
}

/// What it costs to look through a clip's windows.
pub(super) fn steps_to_pass(layer: &Layer) -> usize {
    layer.clip.as_ref().map_or(0, |clip| clip.windows.len())
}
