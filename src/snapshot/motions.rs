//! Motions and curves to the schema and back.

use std::sync::Arc;

use super::data::{finite, length};
use super::error::{Loaded, damaged};
use super::schema::{self, EaseArguments};
use crate::ease::{Curve, Ease, Easing, Keyframe, Tuned};
use crate::program::Repeat;
use crate::random::Random;
use crate::store::Id;
use crate::value::Channels;
use crate::value::color::ColorSpace;
use crate::world::{
    Circle, Clocks, Facing, Formula, Keys, Leg, Motion, Oscillator, Path, Pointer, Shape, Stretch,
    Timing, Typing, Way,
};

/// What stands in the schema for a shape that an addition replaces.
const REPLACED: schema::Shape = schema::Shape::Line { from: [0.0; 4], to: [0.0; 4] };

pub(super) fn encode_curve(curve: &Curve) -> (schema::Curve, Option<EaseArguments>) {
    let key =
        |&Keyframe { time, value, slopes }: &Keyframe| schema::Keyframe { time, value, slopes };
    let named = |ease: &Ease| schema::Curve::Named(ease.name().into());
    match curve {
        Curve::Named(ease) => (named(ease), None),
        Curve::Tuned(Tuned { ease, arguments }) => (named(ease), Some(*arguments)),
        Curve::Bezier(points) => (schema::Curve::Bezier(*points), None),
        Curve::Steps(count, jump) => (schema::Curve::Steps(*count, (*jump).into()), None),
        Curve::Keys(keys) => (schema::Curve::Keys(keys.iter().map(key).collect()), None),
    }
}

pub(super) fn decode_curve(
    curve: &schema::Curve,
    arguments: Option<EaseArguments>,
) -> Loaded<Curve> {
    let key = |&schema::Keyframe { time, value, slopes }: &_| Keyframe { time, value, slopes };
    let curve = match curve {
        schema::Curve::Named(name) => {
            let ease = Ease::ALL.iter().find(|ease| ease.name() == name);
            let ease = *ease.ok_or_else(|| damaged("an ease is unknown"))?;
            arguments
                .map_or(Curve::Named(ease), |arguments| Curve::Tuned(Tuned { ease, arguments }))
        }
        schema::Curve::Bezier(points) => Curve::Bezier(*points),
        schema::Curve::Steps(count, jump) => Curve::Steps(*count, (*jump).into()),
        schema::Curve::Keys(keys) => Curve::Keys(keys.iter().map(key).collect()),
    };
    curve.checked().map_err(|problem| damaged(&problem.message))
}

pub(super) fn encode_motion(motion: &Motion, timing: Timing) -> schema::Motion {
    // The caller saves the chain, whose clock the motion is on, and chooses the phase of the timing.
    let Motion {
        chain: _,
        clock: _,
        timing: _,
        part,
        channels,
        ref easing,
        round,
        ref shape,
        shift,
    } = *motion;
    // Whether a motion is still held shows in its start.
    let Timing { start, length, repeat, count, gap, is_held: _ } = timing;
    let Easing { ease, then } = easing;
    let ((ease, first), (curve, second)) =
        (encode_curve(ease), then.as_ref().map(encode_curve).unzip());
    let ease_arguments = [first, second.flatten()];
    let mut added = schema::MotionAdditions { gap: gap.0, ease_arguments, ..Default::default() };
    schema::Motion {
        part: part.into(),
        channels: channels.0,
        start: start.0,
        length: length.0,
        repeat: repeat.into(),
        count,
        ease,
        curve,
        round,
        shift,
        shape: encode_shape(shape, &mut added),
        added,
    }
}

fn encode_shape(shape: &Shape, added: &mut schema::MotionAdditions) -> schema::Shape {
    match *shape {
        Shape::Way(ref way) => encode_way(way, added),
        Shape::Facing(ref facing) => {
            let Pointer { is_quaternion, start, extra } = facing.pointer;
            added.pointer = Some(schema::Pointer { is_quaternion, start, extra });
            encode_way(&facing.way, added)
        }
        Shape::Typing(ref typing) => {
            added.way =
                Some(schema::Way::Typing { whole: typing.whole.clone(), kept: typing.kept as u32 });
            REPLACED
        }
        Shape::Spring { from, velocity, to, oscillator, largest_swing } => {
            let Oscillator { stiffness, damping } = oscillator;
            added.largest_swing = largest_swing;
            schema::Shape::Spring { from, velocity, to, stiffness, damping }
        }
        Shape::Shake { size, rate, noise } => schema::Shape::Shake { size, rate, noise: noise.0 },
        Shape::Punch { size, rate } => schema::Shape::Punch { size, rate },
        // The rest of these two follows from where their chain is.
        Shape::Formula(Formula { target, origin, scope: _, command: _ }) => {
            schema::Shape::Formula { target, origin }
        }
        Shape::Timeline { history, timeline: _ } => schema::Shape::Timeline { history },
    }
}

fn encode_way(way: &Way, added: &mut schema::MotionAdditions) -> schema::Shape {
    let leg = |Leg { end, ease, stretch }: &Leg| schema::Leg {
        end: *end,
        ease: encode_curve(ease),
        shape: encode_stretch(stretch),
    };
    added.way = Some(match *way {
        Way::Direct(ref stretch) => return encode_stretch(stretch),
        Way::Path(ref path) => return schema::Shape::Path(path.points().to_vec()),
        Way::Keys(ref keys) => schema::Way::Keys(keys.legs().iter().map(leg).collect()),
        Way::Circle(Circle { from, center, degrees }) => {
            schema::Way::Circle { from, center, degrees }
        }
    });
    REPLACED
}

fn encode_stretch(stretch: &Stretch) -> schema::Shape {
    match *stretch {
        Stretch::Line { from, to } => schema::Shape::Line { from, to },
        Stretch::Turn { from, turn, to } => schema::Shape::Turn { from, turn, to },
        Stretch::Color { from, to, space, encoded } => {
            let with_alpha = encoded.map(|end| end[3]) != [1.0; 2];
            schema::Shape::Color { from, to, oklab: space == ColorSpace::Oklab, with_alpha }
        }
    }
}

/// A motion that belongs to no chain yet. `live` is its shape, if that is one that reads the world.
pub(super) fn decode_motion(motion: &schema::Motion, live: Option<Shape>) -> Loaded<Motion> {
    let schema::MotionAdditions {
        gap,
        ease_arguments: [first, second],
        ref way,
        ref pointer,
        largest_swing,
    } = motion.added;
    let shape = match way {
        Some(way) => decode_added_way(way)?,
        None => decode_shape(&motion.shape, largest_swing, live)?,
    };
    let shape = match (shape, pointer) {
        (Shape::Way(way), &Some(schema::Pointer { is_quaternion, start, extra })) => {
            let pointer = Pointer { is_quaternion, start: finite(start)?, extra: finite(extra)? };
            Shape::Facing(Arc::new(Facing::new(way, pointer)))
        }
        (shape, _) => shape,
    };
    let (once, repeat) =
        (Timing::once(length(motion.start)?, length(motion.length)?), motion.repeat.into());
    let timing = match repeat {
        Repeat::Once => once,
        _ => Timing { repeat, count: motion.count, gap: length(gap)?, ..once },
    };
    Ok(Motion {
        part: motion.part.into(),
        easing: Easing {
            ease: decode_curve(&motion.ease, first)?,
            then: motion.curve.as_ref().map(|curve| decode_curve(curve, second)).transpose()?,
        },
        round: motion.round,
        shift: motion.shift,
        chain: Id::NONE,
        clock: Clocks::GAME,
        channels: Channels(motion.channels) & Channels::ALL,
        timing,
        shape,
    })
}

fn decode_shape(
    shape: &schema::Shape,
    largest_swing: Option<f32>,
    live: Option<Shape>,
) -> Loaded<Shape> {
    Ok(match *shape {
        schema::Shape::Line { .. } | schema::Shape::Turn { .. } | schema::Shape::Color { .. } => {
            Shape::Way(Way::Direct(decode_stretch(shape)?))
        }
        schema::Shape::Path(ref points) => {
            let (first, rest) =
                points.split_first().ok_or_else(|| damaged("a path has no points"))?;
            points.iter().try_for_each(|&point| finite(point).map(drop))?;
            Shape::Way(Way::Path(Arc::new(Path::through(*first, rest.iter().copied()))))
        }
        schema::Shape::Spring { from, velocity, to, stiffness, damping } => Shape::Spring {
            from,
            velocity,
            to,
            oscillator: Oscillator { stiffness, damping },
            largest_swing,
        },
        schema::Shape::Shake { size, rate, noise } => {
            Shape::Shake { size, rate, noise: Random(noise) }
        }
        schema::Shape::Punch { size, rate } => Shape::Punch { size, rate },
        schema::Shape::Formula { .. } | schema::Shape::Timeline { .. } => {
            live.ok_or_else(|| damaged("a motion does not fit its statement"))?
        }
    })
}

fn decode_added_way(way: &schema::Way) -> Loaded<Shape> {
    let leg = |schema::Leg { end, ease: (ease, arguments), shape }: &_| {
        Ok(Leg {
            end: *end,
            ease: decode_curve(ease, *arguments)?,
            stretch: decode_stretch(shape)?,
        })
    };
    Ok(match *way {
        schema::Way::Keys(ref legs) => {
            let keys = Keys::new(legs.iter().map(leg).collect::<Loaded<_>>()?);
            Shape::Way(Way::Keys(Arc::new(keys.ok_or_else(|| damaged("keys are out of order"))?)))
        }
        schema::Way::Circle { from, center: center @ [x, y], degrees } => {
            finite([x, y, degrees, 0.0])?;
            Shape::Way(Way::Circle(Circle { from: finite(from)?, center, degrees }))
        }
        schema::Way::Typing { ref whole, kept } => {
            Shape::Typing(Arc::new(Typing::new(whole.clone(), kept as usize)))
        }
    })
}

fn decode_stretch(shape: &schema::Shape) -> Loaded<Stretch> {
    Ok(match *shape {
        schema::Shape::Line { from, to } => Stretch::Line { from: finite(from)?, to: finite(to)? },
        schema::Shape::Turn { from, turn, to } => Stretch::Turn { from, turn, to },
        schema::Shape::Color { from, to, oklab, with_alpha } => Stretch::color(
            from,
            to,
            if oklab { ColorSpace::Oklab } else { ColorSpace::Srgb },
            with_alpha,
        ),
        _ => return Err(damaged("a leg between keys is not direct")),
    })
}
