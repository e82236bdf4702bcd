//! Plain data to the schema and back: the parts that refer to nothing else in the world.

use std::sync::Arc;

use super::declarers::encode_declarer;
use super::error::{Loaded, damaged, ensure};
use super::schema;
use crate::clip::{Clip, Mark, SpriteFrame};
use crate::diagnostic::SourceFile;
use crate::ease::{Curve, Ease, Easing, Jump, Keyframe};
use crate::event::Ending;
use crate::handle::Actor;
use crate::program::{Import, Imported, Repeat, Sources};
use crate::random::Random;
use crate::store::Id;
use crate::time::Time;
use crate::value::color::ColorSpace;
use crate::value::{Channels, Kind, List, Raw, Value};
use crate::world::{
    Clocks, Formula, Motion, Oscillator, Part, Path, Rest, Role, Shape, Signal, Timing,
};

/// Conversions both ways between enums that have the same variants.
macro_rules! alike {
    ($($name:ident { $($variant:ident)* })*) => {$(
        impl From<$name> for schema::$name {
            fn from(value: $name) -> Self {
                match value { $($name::$variant => Self::$variant,)* }
            }
        }

        impl From<schema::$name> for $name {
            fn from(value: schema::$name) -> Self {
                match value { $(schema::$name::$variant => Self::$variant,)* }
            }
        }
    )*};
}

alike! {
    Kind { Number Vec2 Vec3 Vec4 Color Quat Bool Text }
    Part { Owner Additive Passing }
    Repeat { Once Loop PingPong }
    Jump { Start End Both None }
    Rest { Start Between End }
    Role { Root Call Member Inline Branch Handler Fork At Listener }
    Ending { Finished Stopped Failed }
}

pub(super) fn length(flicks: i64) -> Loaded<Time> {
    ensure(flicks >= 0, "a time is negative").map(|()| Time(flicks))
}

pub(super) fn finite(raw: Raw) -> Loaded<Raw> {
    ensure(raw.iter().all(|number| number.is_finite()), "a value is not finite").map(|()| raw)
}

pub(super) fn encode_values<'a>(values: impl IntoIterator<Item = &'a Value>) -> schema::Values {
    fn push(atoms: &mut schema::Values, value: &Value) {
        use schema::Atom;
        atoms.push(match *value {
            Value::Number(number) => Atom::Number(number),
            Value::Vec2(numbers) => Atom::Vec2(numbers),
            Value::Vec3(numbers) => Atom::Vec3(numbers),
            Value::Vec4(numbers) => Atom::Vec4(numbers),
            Value::Rgb(numbers) => Atom::Rgb(numbers),
            Value::Rgba(numbers) => Atom::Rgba(numbers),
            Value::Quat(numbers) => Atom::Quat(numbers),
            Value::Bool(truth) => Atom::Bool(truth),
            Value::Text(ref text) => Atom::Text(text.to_string()),
            Value::List(ref items) => Atom::List(items.len() as u32),
            Value::Range(start, end) => Atom::Range(start, end),
            Value::Actor(actor) => Atom::Actor(actor.to_bits()),
        });
        if let Value::List(items) = value {
            items.iter().for_each(|item| push(atoms, item));
        }
    }
    let mut atoms = Vec::new();
    values.into_iter().for_each(|value| push(&mut atoms, value));
    atoms
}

pub(super) fn decode_values(atoms: &[schema::Atom]) -> Loaded<List> {
    fn next(atoms: &mut std::slice::Iter<'_, schema::Atom>, depth: u32) -> Loaded<Value> {
        use schema::Atom;
        Ok(match *atoms.next().ok_or_else(|| damaged("a list lacks items"))? {
            Atom::Number(number) => Value::Number(number),
            Atom::Vec2(numbers) => Value::Vec2(numbers),
            Atom::Vec3(numbers) => Value::Vec3(numbers),
            Atom::Vec4(numbers) => Value::Vec4(numbers),
            Atom::Rgb(numbers) => Value::Rgb(numbers),
            Atom::Rgba(numbers) => Value::Rgba(numbers),
            Atom::Quat(numbers) => Value::Quat(numbers),
            Atom::Bool(truth) => Value::Bool(truth),
            Atom::Text(ref text) => text.as_str().into(),
            Atom::List(_) if depth > List::MAX_DEPTH => {
                return Err(damaged("lists are nested too deep"));
            }
            Atom::List(count) => {
                Value::List((0..count).map(|_| next(atoms, depth + 1)).collect::<Loaded<_>>()?)
            }
            Atom::Range(start, end) => Value::Range(start, end),
            Atom::Actor(bits) => Actor::from_bits(bits).into(),
        })
    }
    let mut atoms = atoms.iter();
    let values: List = std::iter::from_fn(|| (atoms.len() > 0).then(|| next(&mut atoms, 0)))
        .collect::<Loaded<_>>()?;
    ensure(values.iter().all(|value| value.check_finite().is_ok()), "a value is not finite")
        .map(|()| values)
}

pub(super) fn decode_value(atoms: &[schema::Atom]) -> Loaded<Value> {
    decode_values(atoms)?.first().cloned().ok_or_else(|| damaged("a value is missing"))
}

pub(super) fn encode_signal(Signal { actor, name, arguments }: &Signal) -> schema::Signal {
    schema::Signal {
        actor: actor.to_bits(),
        name: name.to_string(),
        arguments: encode_values(arguments.iter()),
    }
}

pub(super) fn decode_signal(
    schema::Signal { actor, name, arguments }: &schema::Signal,
) -> Loaded<Signal> {
    Ok(Signal {
        actor: Actor::from_bits(*actor),
        name: name.as_str().into(),
        arguments: decode_values(arguments)?,
    })
}

pub(super) fn encode_clip(clip: &Clip) -> schema::Clip {
    // A declaration is compiled again, and on an actor `gives_length` means nothing.
    let Clip { name, length, from_game, marks, frames, declarer: _, gives_length: _ } = clip;
    let declarers = clip.declarers().map(|declarer| declarer.as_ref().map(encode_declarer));
    schema::Clip {
        name: name.to_string(),
        length: length.0,
        from_game: *from_game,
        marks: marks
            .iter()
            .map(|Mark { name, time, declarer: _ }| (name.to_string(), time.0))
            .collect(),
        frames: frames.iter().map(|SpriteFrame { index, end }| (*index, end.0)).collect(),
        added: schema::ClipAdditions { declarers: declarers.collect() },
    }
}

pub(super) fn decode_clip(clip: &schema::Clip) -> Loaded<Clip> {
    let mark = |(name, time): &(String, i64)| {
        Ok(Mark { name: name.as_str().into(), time: length(*time)?, declarer: None })
    };
    let frame = |&(index, end)| Ok(SpriteFrame { index, end: length(end)? });
    Ok(Clip {
        name: clip.name.as_str().into(),
        length: length(clip.length)?,
        from_game: clip.from_game,
        marks: clip.marks.iter().map(mark).collect::<Loaded<_>>()?,
        frames: clip.frames.iter().map(frame).collect::<Loaded<_>>()?,
        gives_length: true,
        declarer: None,
    })
}

pub(super) fn encode_script(sources: &Sources, successor: Option<u32>) -> schema::Script {
    let import = |import: &Import| schema::Import {
        from: import.from,
        path: import.path.clone(),
        content: match &import.content {
            Imported::File(index) => schema::Imported::File(*index),
            Imported::Clips(clips) => {
                schema::Imported::Clips(clips.iter().map(|clip| encode_clip(clip)).collect())
            }
        },
    };
    let files =
        sources.files.iter().map(|file| (file.name.to_string(), file.text.to_string())).collect();
    schema::Script { files, imports: sources.imports.iter().map(import).collect(), successor }
}

pub(super) fn decode_script(script: &schema::Script) -> Loaded<Sources> {
    let import = |import: &schema::Import| {
        let content = match &import.content {
            schema::Imported::File(index) => Imported::File(*index),
            schema::Imported::Clips(clips) => Imported::Clips(
                clips.iter().map(|clip| decode_clip(clip).map(Arc::new)).collect::<Loaded<_>>()?,
            ),
        };
        Ok(Import { from: import.from, path: import.path.clone(), content })
    };
    let files = script
        .files
        .iter()
        .map(|(name, text)| SourceFile::new(name, text.as_str().into()))
        .collect();
    Ok(Sources { files, imports: script.imports.iter().map(import).collect::<Loaded<_>>()? })
}

fn encode_curve(curve: &Curve) -> schema::Curve {
    let key =
        |&Keyframe { time, value, slopes }: &Keyframe| schema::Keyframe { time, value, slopes };
    match curve {
        Curve::Named(ease) => schema::Curve::Named(ease.name().to_owned()),
        Curve::Bezier(points) => schema::Curve::Bezier(*points),
        Curve::Steps(count, jump) => schema::Curve::Steps(*count, (*jump).into()),
        Curve::Keys(keys) => schema::Curve::Keys(keys.iter().map(key).collect()),
    }
}

fn decode_curve(curve: &schema::Curve) -> Loaded<Curve> {
    let key = |&schema::Keyframe { time, value, slopes }: &schema::Keyframe| Keyframe {
        time,
        value,
        slopes,
    };
    let curve = match curve {
        schema::Curve::Named(name) => Curve::Named(
            *Ease::ALL
                .iter()
                .find(|ease| ease.name() == name)
                .ok_or_else(|| damaged("an ease is unknown"))?,
        ),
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
    let (Timing { start, length, repeat, count }, Easing { ease, then }) = (timing, easing);
    let shape = match *shape {
        Shape::Line { from, to } => schema::Shape::Line { from, to },
        Shape::Turn { from, turn, to } => schema::Shape::Turn { from, turn, to },
        Shape::Color { from, to, space, encoded } => {
            let with_alpha = encoded.map(|end| end[3]) != [1.0; 2];
            schema::Shape::Color { from, to, oklab: space == ColorSpace::Oklab, with_alpha }
        }
        Shape::Path(ref path) => schema::Shape::Path(path.points().to_vec()),
        Shape::Spring { from, velocity, to, oscillator: Oscillator { stiffness, damping } } => {
            schema::Shape::Spring { from, velocity, to, stiffness, damping }
        }
        Shape::Shake { size, rate, noise } => schema::Shape::Shake { size, rate, noise: noise.0 },
        Shape::Punch { size, rate } => schema::Shape::Punch { size, rate },
        // The rest of these two follows from where their chain is.
        Shape::Formula(Formula { target, origin, scope: _, command: _ }) => {
            schema::Shape::Formula { target, origin }
        }
        Shape::Timeline { history, timeline: _ } => schema::Shape::Timeline { history },
    };
    schema::Motion {
        part: part.into(),
        channels: channels.0,
        start: start.0,
        length: length.0,
        repeat: repeat.into(),
        count,
        ease: encode_curve(ease),
        curve: then.as_ref().map(encode_curve),
        round,
        shift,
        shape,
    }
}

/// A motion that belongs to no chain yet. `live` is its shape, if that is one that reads the world.
pub(super) fn decode_motion(motion: &schema::Motion, live: Option<Shape>) -> Loaded<Motion> {
    let shape = match motion.shape {
        schema::Shape::Line { from, to } => Shape::Line { from: finite(from)?, to: finite(to)? },
        schema::Shape::Turn { from, turn, to } => Shape::Turn { from, turn, to },
        schema::Shape::Color { from, to, oklab, with_alpha } => Shape::color(
            from,
            to,
            if oklab { ColorSpace::Oklab } else { ColorSpace::Srgb },
            with_alpha,
        ),
        schema::Shape::Path(ref points) => {
            let (first, rest) =
                points.split_first().ok_or_else(|| damaged("a path has no points"))?;
            points.iter().try_for_each(|&point| finite(point).map(drop))?;
            Shape::Path(Arc::new(Path::through(*first, rest.iter().copied())))
        }
        schema::Shape::Spring { from, velocity, to, stiffness, damping } => {
            Shape::Spring { from, velocity, to, oscillator: Oscillator { stiffness, damping } }
        }
        schema::Shape::Shake { size, rate, noise } => {
            Shape::Shake { size, rate, noise: Random(noise) }
        }
        schema::Shape::Punch { size, rate } => Shape::Punch { size, rate },
        schema::Shape::Formula { .. } | schema::Shape::Timeline { .. } => {
            live.ok_or_else(|| damaged("a motion does not fit its statement"))?
        }
    };
    let (start, repeat) = (length(motion.start)?, motion.repeat.into());
    let count = if repeat == Repeat::Once { Some(1) } else { motion.count };
    let timing = Timing { start, length: length(motion.length)?, repeat, count };
    Ok(Motion {
        part: motion.part.into(),
        easing: Easing {
            ease: decode_curve(&motion.ease)?,
            then: motion.curve.as_ref().map(decode_curve).transpose()?,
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
