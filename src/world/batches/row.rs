//! One mix as the numbers that its recipe's steps read.

use std::ops::RangeInclusive;

use smallvec::SmallVec;

use super::recipe::{CurveStep, Passes, Recipe, ShapeStep};
use crate::ease::{Curve, Ease, Easing};
use crate::program::Repeat;
use crate::time::{Rate, Time};
use crate::value::{Kind, Raw};
use crate::world::ids::{ClockId, MixId, PropertyId};
use crate::world::query::view::View;
use crate::world::records::clock::{Clocks, Pace};
use crate::world::records::motion::swing::Swing;
use crate::world::records::motion::{
    CHORDS, Leg, Motion, Part, Path, Shape, Stretch, Timing, Way, great_circle,
};
use crate::world::records::property::LONGEST_SPAN;

/// Within these, no reading of a clock overflows or comes to the end of time unnoticed.
const TIMES: RangeInclusive<Time> = Time::ZERO..=Time(Time::MAX.0 / 2);
const SPEEDS: RangeInclusive<i64> = 0..=Rate::NORMAL.0 << 10;

/// Longer keyframes and paths are not worth a copy.
const MOST_SEGMENTS: usize = 128;
/// The chords in a segment of a path. More take longer to compare, and fewer are left sooner.
pub(super) const SEGMENT_CHORDS: usize = 16;

pub(super) struct Row {
    pub recipe: Recipe,
    pub original: Original,
    pub tag: u32,
    /// The own clocks, outermost first.
    pub paces: SmallVec<[(ClockId, Pace); 2]>,
    pub start: Time,
    /// The length of a pass, of a period and of all of them, in flicks.
    pub times: [f64; 3],
    pub curve: [f32; 4],
    /// Which segment is in `shape`, and the shares of the whole way between which that holds.
    pub segment: u16,
    pub range: [f32; 2],
    pub stored: Raw,
    /// What all components share, and then as much for each of them.
    pub shape: SmallVec<[f32; 36]>,
}

/// What a row is a copy of.
#[derive(Clone, Copy)]
pub(super) struct Original {
    pub property: PropertyId,
    pub mix: MixId,
}

impl Row {
    /// `None` unless the mix is watched and has numbers. Leaves in `segments` the range of each of
    /// the row's segments, with its shape and, for a leg, its curve.
    pub fn of(view: View<'_>, mix: MixId, segments: &mut Vec<f32>) -> Option<Self> {
        segments.clear();
        let properties = &view.world.properties;
        let (property, kind) =
            properties.watched_mixes[mix.index()].filter(|it| it.1 != Kind::Text)?;
        let mut row = Self {
            recipe: Recipe::unbatched(kind),
            original: Original { property, mix },
            tag: properties[property].tag,
            paces: SmallVec::new(),
            start: Time::ZERO,
            times: [1.0; 3],
            curve: [0.0; 4],
            segment: 0,
            range: [0.0; 2],
            stored: properties[property].value,
            shape: SmallVec::new(),
        };
        if let [only] = &properties.mixes[mix][..] {
            row.take_motion(only, &view.world.clocks, segments);
        }
        Some(row)
    }

    /// Leaves the row unbatched if a step would be missing. The pattern names every field, so that a
    /// new one does not compile until it has a step or is said to need none.
    fn take_motion(&mut self, motion: &Motion, clocks: &Clocks, segments: &mut Vec<f32>) {
        let Motion { clock, part, channels, timing, ref easing, round, ref shape, shift, chain: _ } =
            *motion;
        let Timing { start, length, repeat, count, gap, is_held: _ } = timing;
        let (kind, is_offset) = (self.recipe.kind, part != Part::Owner);
        let paces = || clocks.lineage(clock).map(|id| (id, clocks[id].pace()));
        let is_usual = |(_, Pace { base, anchor, speed })| {
            TIMES.contains(&base) && TIMES.contains(&anchor) && SPEEDS.contains(&speed.0)
        };
        let is_exact = length > Time::ZERO
            && timing.period().max(timing.span()) <= LONGEST_SPAN
            && TIMES.contains(&start)
            && paces().all(is_usual);
        if round
            || shift != [0.0; 4]
            || shape.reads_world()
            || !is_exact
            || (is_offset && kind == Kind::Quat)
        {
            return;
        }
        let span = if count.is_some() { timing.span().0 as f64 } else { f64::INFINITY };
        (self.paces, self.start) = (paces().collect(), start);
        self.paces.reverse();
        self.times = [length.0 as f64, timing.period().0 as f64, span];
        self.recipe = Recipe {
            is_realtime: clocks.is_realtime(clock),
            own_clocks: self.paces.len() as u8,
            passes: match (repeat, count, gap) {
                (Repeat::Once, Some(1), _) => Passes::One,
                (Repeat::Loop, None, Time::ZERO) => Passes::EndlessLoop,
                (Repeat::PingPong, None, Time::ZERO) => Passes::EndlessPingPong,
                _ => Passes::Any { is_pingpong: repeat == Repeat::PingPong },
            },
            channels,
            is_offset,
            ..self.recipe
        };
        let Easing { ease, then } = easing;
        if then.is_none() {
            self.take_curve(ease);
        }
        self.recipe.shape = self.take_shape(shape, segments);
    }

    fn take_curve(&mut self, curve: &Curve) {
        self.recipe.curve = match *curve {
            Curve::Named(ease) => {
                self.curve[0] = f32::from(ease as u8);
                CurveStep::Named(ease)
            }
            Curve::Tuned(tuned) => {
                self.curve[..3].copy_from_slice(&tuned.constants());
                CurveStep::Tuned(tuned.ease)
            }
            Curve::Bezier(points) => {
                self.curve = points;
                CurveStep::Bezier
            }
            Curve::Steps(..) | Curve::Keys(_) => CurveStep::Other,
        };
    }

    fn take_shape(&mut self, shape: &Shape, segments: &mut Vec<f32>) -> ShapeStep {
        match *shape {
            Shape::Way(Way::Direct(ref stretch)) => self.take_stretch(stretch),
            Shape::Way(Way::Keys(ref keys))
                if self.recipe.curve == CurveStep::Named(Ease::Linear)
                    && keys.legs().len() <= MOST_SEGMENTS =>
            {
                self.take_legs(keys.legs(), segments).unwrap_or_else(|| {
                    self.recipe.curve = CurveStep::Named(Ease::Linear);
                    self.shape.clear();
                    segments.clear();
                    ShapeStep::Other
                })
            }
            Shape::Way(Way::Path(ref path))
                if (1..=MOST_SEGMENTS * SEGMENT_CHORDS).contains(&path.chords()) =>
            {
                self.take_path(path, segments)
            }
            Shape::Spring { from, velocity, to, oscillator, largest_swing: _ }
                if self.recipe.kind != Kind::Quat
                    && let Some(swing) = Swing::of(oscillator, from, velocity, to) =>
            {
                self.take(&swing.rates, |i| swing.components[i]);
                ShapeStep::Spring { creeps: swing.creeps }
            }
            Shape::Shake { size, rate, noise } => {
                // The halves of the seed are only ever copied, so they keep their bits.
                let [low, high] = [noise.0 as u32, (noise.0 >> 32) as u32].map(f32::from_bits);
                self.take(&[rate, low, high], |i| [size[i]]);
                ShapeStep::Shake
            }
            Shape::Punch { size, rate } => {
                self.take(&[rate], |i| [size[i]]);
                ShapeStep::Punch
            }
            _ => ShapeStep::Other,
        }
    }

    fn take_stretch(&mut self, stretch: &Stretch) -> ShapeStep {
        match *stretch {
            Stretch::Line { from, to } => {
                self.take(&[], |i| [from[i], to[i]]);
                ShapeStep::Line
            }
            Stretch::Turn { from, turn, to } if self.recipe.kind == Kind::Quat => {
                let (side, turns) = great_circle(from, turn);
                self.take(&[turns], |i| [from[i], side[i], to[i]]);
                ShapeStep::GreatCircle
            }
            Stretch::Turn { from, turn, to } => {
                self.take(&[], |i| [from[i], turn[i], to[i]]);
                ShapeStep::Turn
            }
            Stretch::Color { from, to, space, encoded } => {
                self.take([from, to, encoded[0], encoded[1]].as_flattened(), |_| []);
                ShapeStep::Color(space)
            }
        }
    }

    /// `None` if the legs have no steps in common.
    fn take_legs(&mut self, legs: &[Leg], segments: &mut Vec<f32>) -> Option<ShapeStep> {
        let (mut common, mut start) = (None, 0.0);
        for &Leg { ref ease, ref stretch, end } in legs {
            self.shape.clear();
            self.take_curve(ease);
            let (curve, shape) = (self.recipe.curve, self.take_stretch(stretch));
            common = match (common.unwrap_or((curve, shape)), curve) {
                (_, CurveStep::Other) => return None,
                (steps, _) if steps == (curve, shape) => Some(steps),
                ((CurveStep::Named(_) | CurveStep::AnyNamed, same), CurveStep::Named(_))
                    if same == shape =>
                {
                    Some((CurveStep::AnyNamed, shape))
                }
                _ => return None,
            };
            segments.extend([std::mem::replace(&mut start, end), end]);
            segments.extend(self.shape.iter().chain(&self.curve));
        }
        let (curve, shape) = common?;
        self.recipe = Recipe { curve, is_leg: true, segments: legs.len() as u16, ..self.recipe };
        Some(shape)
    }

    fn take_path(&mut self, path: &Path, segments: &mut Vec<f32>) -> ShapeStep {
        for first in (0..path.chords()).step_by(SEGMENT_CHORDS) {
            let cubics = path.cubics(first / CHORDS);
            self.shape.clear();
            self.shape.push((first % CHORDS) as f32);
            self.shape
                .extend((first + 1..first + SEGMENT_CHORDS).map(|chord| path.start_of(chord)));
            self.take(&[], |i| cubics[i]);
            segments.extend([first, first + SEGMENT_CHORDS].map(|chord| path.start_of(chord)));
            segments.extend_from_slice(&self.shape);
        }
        self.recipe.segments = (path.chords() / SEGMENT_CHORDS) as u16;
        ShapeStep::Path
    }

    fn take<const EACH: usize>(&mut self, shared: &[f32], own: impl Fn(usize) -> [f32; EACH]) {
        self.shape.extend_from_slice(shared);
        (0..self.recipe.kind.width()).for_each(|i| self.shape.extend_from_slice(&own(i)));
    }
}
