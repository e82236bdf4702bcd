//! Statements that move several properties, play clips or have something to do between passes.

use crate::diagnostic::{Fallible, Problem};
use crate::interpreter::Interpreter;
use crate::program::{Command, Moment};
use crate::time::Time;
use crate::world::{AnimationId, ChainId, Drive, Motion, Part, PropertyId, State, Timing};

/// A drive that is not in use keeps its room for no more properties or tracks than this.
const LARGEST_KEPT: usize = 1024;

impl Interpreter<'_> {
    /// Has a chain wait in a drive that holds nothing yet and ends at once.
    pub fn open_drive(&mut self, id: ChainId) -> AnimationId {
        let (drive, now) = (self.world.drives.acquire(), self.world.now_for(id));
        let record = &mut self.world.drives[drive];
        (record.held, record.start, record.period, record.end) = (0, now, Time::ZERO, now);
        self.world.suspend(id, State::Driving(drive), Time::NEVER);
        drive
    }

    /// Adds a motion to a drive. Without a property, which is gone, only its timing counts.
    pub fn add_to_drive(
        &mut self,
        drive: AnimationId,
        property: Option<PropertyId>,
        motion: Motion,
    ) -> Fallible {
        self.world.drives[drive].lengthen(motion.timing);
        let Some(property) = property else { return Ok(()) };
        if motion.part != Part::Owner {
            self.check_room_for_offset(property)?;
        }
        self.reserve(self.world.chains[motion.chain].playback, motion.bytes())?;
        self.world.drives[drive].properties.push(property);
        self.world.drives[drive].held += 1;
        // One statement can name a channel twice.
        if motion.part == Part::Owner {
            self.take_over(property, motion.channels, false);
        }
        self.touch(property, motion.channels);
        self.world.properties.add_motion(property, motion);
        Ok(())
    }

    fn check_room_for_offset(&self, property: PropertyId) -> Fallible {
        let (mix, limit) = (self.world.properties.mix(property), self.limits.offsets);
        if mix.len() < limit
            || mix.iter().filter(|motion| motion.part != Part::Owner).count() < limit
        {
            return Ok(());
        }
        let message = format!("this puts more than {limit} offsets on one property at once");
        Err(Problem::limit(message, "offsets").label("shakes, punches and additive tweens add up"))
    }

    /// Sets a filled drive going. Its `on loop` hooks follow the slowest of its parts.
    pub fn start_drive(&mut self, id: ChainId, command: &Command, drive: AnimationId) -> Fallible {
        let Drive { start, period, end, .. } = self.world.drives[drive];
        let loop_hooks =
            || command.hooks.iter().enumerate().filter(|(_, hook)| hook.moment == Moment::Loop);
        if loop_hooks().next().is_none() {
            self.world.drives[drive].period = Time::ZERO;
        }
        for (index, hook) in loop_hooks().filter(|_| end == Time::NEVER && period > Time::ZERO) {
            let is_recorded = self.recorder.is_some();
            let deed =
                is_recorded.then(|| self.hook_deed(id, Some(index as u32), &hook.code)).flatten();
            if let Some((recorder, deed)) = self.recorder.as_mut().zip(deed) {
                recorder.pulse(id, start, period, deed);
            }
        }
        self.advance_drive(id, drive)
    }

    /// Does what is due now, and waits for what comes next.
    pub fn advance_drive(&mut self, id: ChainId, drive: AnimationId) -> Fallible {
        let Drive { start, period, end, .. } = self.world.drives[drive];
        let now = self.world.now_for(id);
        for index in 0..self.world.drives[drive].tracks.len() {
            self.advance_play(id, self.world.drives[drive].tracks[index])?;
        }
        if now >= end {
            for index in 0..self.world.drives[drive].properties.len() {
                self.complete_motions(id, self.world.drives[drive].properties[index])?;
            }
            self.close_drive(id, drive);
            self.finish(id);
            return Ok(());
        }
        self.charge(id, 1 + self.world.drives[drive].tracks.len() / 16)?;
        if (start + period).next_beat(period, now - Time(1)) == now && now > start {
            self.queue_hooks(id, self.command_of(id), Moment::Loop);
        }
        self.schedule_drive(id, drive);
        Ok(())
    }

    pub fn schedule_drive(&mut self, id: ChainId, drive: AnimationId) {
        let (now, record) = (self.world.now_for(id), &self.world.drives[drive]);
        // A layout must come to an end, so it keeps the passes of an endless tween as pulses.
        let pulses = self.recorder.is_some() && record.end == Time::NEVER;
        let next_pass =
            if pulses { Time::NEVER } else { record.start.next_beat(record.period, now) };
        let layers =
            record.tracks.iter().filter_map(|&track| self.world.layer_played_by(id, track));
        let cues = layers.flat_map(|layer| {
            let marks = layer.marks_from(now + Time(1)).map(|(_, time)| time);
            marks.chain(layer.timing().as_ref().map(Timing::end))
        });
        self.world.set_due(id, cues.fold(record.end.min(next_pass), Time::min));
    }

    /// Lets go of all that a cancelled statement still has.
    pub fn drop_drive(&mut self, id: ChainId, drive: AnimationId) {
        for index in 0..self.world.drives[drive].properties.len() {
            self.freeze_motions(id, self.world.drives[drive].properties[index]);
        }
        self.close_drive(id, drive);
    }

    fn close_drive(&mut self, id: ChainId, drive: AnimationId) {
        for index in 0..self.world.drives[drive].tracks.len() {
            self.interrupt_play(id, self.world.drives[drive].tracks[index]);
        }
        let record = &mut self.world.drives[drive];
        if record.properties.capacity().max(record.tracks.capacity()) > LARGEST_KEPT {
            *record = Drive::default();
        }
        self.world.release_drive(drive);
    }
}
