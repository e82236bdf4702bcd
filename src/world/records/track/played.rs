//! How far the clips of a track have played since that was last noted, and with what weight.
//!
//! The interpreter notes this before it changes a track. In between, playheads go evenly and only
//! the newest layer fades, so the mean weights have closed forms and ticks cannot show in their sum.

use std::sync::Arc;

use super::Track;
use super::layer::{Layer, Progress};
use crate::clip::Clip;
use crate::played::{PlayedClip, start_in_clip};
use crate::time::Time;
use crate::world::records::clock::Clocks;
use crate::world::records::motion::Timing;

/// The opacity of the newest layer since the last note.
#[derive(Clone, Copy)]
struct Fade {
    from: f64,
    to: f64,
    /// The share of that time after which it stayed at `to`.
    until: f64,
}

impl Fade {
    fn of(layer: &Layer, [before, age]: [Time; 2]) -> Self {
        let [from, to] = [before, age].map(|age| f64::from(layer.opacity_at_age(age)));
        let until = (layer.fade - before).0 as f64 / (age - before).0.max(1) as f64;
        Self { from, to, until: until.clamp(0.0, 1.0) }
    }

    /// The mean over a playhead's distance. `early` is the mean share of that distance which it had
    /// covered while the fade went on.
    fn mean(self, early: f64) -> f64 {
        self.to - (self.to - self.from) * early
    }
}

/// How a playhead has moved between two notes. Its positions count on past each `pass`.
#[derive(Clone, Copy)]
struct Travel {
    positions: [Time; 2],
    pass: Time,
    /// See [`Fade::mean`].
    early: f64,
}

impl Travel {
    fn even(positions: [Time; 2], pass: Time, fade: Fade) -> Self {
        Self { positions, pass, early: fade.until / 2.0 }
    }

    /// That of a `play`, whose playhead stands in its gaps and after its end.
    fn of_play(layer: &Layer, timing: Timing, times: [Time; 2], fade: Fade) -> Self {
        let (pass, period) = (timing.length, timing.period().max(Time(1)));
        let end = layer.end_of(timing) - timing.start;
        let position = |time: Time| {
            let time = time.clamp(Time::ZERO, end.max(Time::ZERO));
            pass.times(time.0 as u64 / period.0 as u64) + Time(time.0 % period.0).min(pass)
        };
        let [from, to] = times.map(position);

        // Counting from the pass that it was in keeps the floats small.
        let whole = times[0].min(end).0.max(0) / period.0;
        let [start, last, end] =
            [times[0], times[1], end].map(|it| (it - Time(whole * period.0)).0);
        let [start, last, end, length, period] =
            [start, last, end, pass.0, period.0].map(|flicks| flicks as f64);
        let area = |time: f64| {
            let (passes, rest) = (libm::floor(time / period), libm::fmod(time, period));
            let (ramp, earlier) = (rest.min(length), passes * (passes - 1.0) / 2.0);
            length * (earlier * period + passes * (period - length / 2.0 + rest))
                + ramp * (rest - ramp / 2.0)
        };
        let (base, faded) = (pass.times(whole as u64), start + (last - start) * fade.until);
        let covered = area(faded.min(end)) - area(start.min(end))
            + (faded - end.max(start)).max(0.0) * (to - base).0 as f64;
        let mean = covered / (faded - start).max(1.0) - (from - base).0 as f64;
        let early = (mean / (to - from).0.max(1) as f64).clamp(0.0, 1.0);

        let turn = |position| if layer.is_backward() { Time::ZERO - position } else { position };
        Self { positions: [from, to].map(turn), pass, early }
    }

    /// Where it starts in a clip of `length`, and how far it goes.
    fn in_clip(self, length: Time) -> Option<(Time, Time)> {
        let [from, to] = self.positions.map(|position| position.scaled(length, self.pass));
        (from != to).then(|| (start_in_clip(from, to - from, length), to - from))
    }
}

impl Layer {
    /// `fading` is what its clock reads, and `playing` what that of its playhead does.
    fn progress_at(&self, fading: Time, playing: Time) -> Progress {
        let (time, even) = (self.playhead_time(playing), self.even_time(playing));
        Progress {
            age: self.own_time(fading) - self.since,
            playhead: self.timing().map_or(self.position(time), |timing| time - timing.start),
            free: self.extras().map_or(Time::ZERO, |extras| extras.members.free.apply(even)),
        }
    }

    fn progress(&self, clocks: &Clocks) -> Progress {
        self.progress_at(clocks.now(self.clock), clocks.now(self.playhead_clock()))
    }
}

impl Track {
    /// Counts from now, which leaves out any jump that the playheads have made.
    pub fn note_afresh(&mut self, clocks: &Clocks) {
        self.layers.iter_mut().for_each(|layer| layer.noted = layer.progress(clocks));
    }

    /// Tells what its own layers have played since the last note, with their weights times `scale`.
    pub fn note_played(&mut self, clocks: &Clocks, scale: f32, tell: &mut impl FnMut(PlayedClip)) {
        let progress = |layer: &Layer| [layer.noted, layer.progress(clocks)];
        tell_played(self.number, &self.layers, progress, scale, tell);
        self.note_afresh(clocks);
    }
}

/// Tells what the layers of a timeline's track have played while its playhead went `from` and `to`.
/// `keys` has the layers after each instant that changed them.
pub(crate) fn tell_laid_out(
    track: u32,
    keys: &[(Time, Vec<Layer>)],
    [from, to]: [Time; 2],
    tell: &mut impl FnMut(PlayedClip),
) {
    let (low, high) = (from.min(to), from.max(to));
    let first = keys.partition_point(|key| key.0 <= low).saturating_sub(1);
    let count = keys[first..].partition_point(|key| key.0 < high);
    for step in 0..count {
        let index = first + if from < to { step } else { count - 1 - step };
        let (start, layers) = &keys[index];
        let times = [low.max(*start), keys.get(index + 1).map_or(high, |next| next.0.min(high))];
        let progress = |layer: &Layer| times.map(|time| layer.progress_at(time, time));
        let mut tell =
            |played: PlayedClip| tell(if from < to { played } else { played.reversed() });
        tell_played(track, layers, progress, 1.0, &mut tell);
    }
}

fn tell_played(
    track: u32,
    layers: &[Layer],
    progress: impl Fn(&Layer) -> [Progress; 2],
    scale: f32,
    tell: &mut impl FnMut(PlayedClip),
) {
    let Some(newest) = layers.last() else { return };
    let (fade, mut uncovered) = (Fade::of(newest, progress(newest).map(|it| it.age)), 1.0);
    for (depth, layer) in layers.iter().rev().enumerate() {
        // The layers below the newest share what it leaves, in fixed proportions.
        let covered = if depth == 0 { 1.0 } else { uncovered * layer.peak };
        uncovered -= if depth == 0 { 0.0 } else { covered };
        let (Some(clip), extras) = (&layer.clip, layer.extras()) else { continue };
        let mut tell = |clip: &Arc<Clip>, travel: Travel, weight: f32| {
            let opacity = fade.mean(travel.early) as f32;
            let share = covered * if depth == 0 { opacity } else { 1.0 - opacity };
            let weight = scale * share * weight * extras.map_or(1.0, |it| it.weight);
            if let Some((start, distance)) = travel.in_clip(clip.length).filter(|_| weight > 0.0) {
                tell(PlayedClip {
                    track,
                    name: clip.name.clone(),
                    start,
                    distance,
                    length: clip.length,
                    weight,
                    mask: extras.and_then(|extras| extras.mask.clone()),
                    additive: extras.is_some_and(|extras| extras.is_additive),
                });
            }
        };
        let progress = progress(layer);
        let playheads = progress.map(|it| it.playhead);
        let travel = match layer.timing() {
            Some(timing) => Travel::of_play(layer, timing, playheads, fade),
            None => Travel::even(playheads, clip.length, fade),
        };
        let members = extras.map_or(&[][..], |extras| &extras.members.all);
        if members.is_empty() {
            tell(clip, travel, 1.0);
        }
        for member in members {
            let free = Travel::even(progress.map(|it| it.free), member.clip.length, fade);
            tell(&member.clip, if member.is_free { free } else { travel }, member.weight);
        }
    }
}
