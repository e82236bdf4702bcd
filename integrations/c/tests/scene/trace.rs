//! Plays `scene.anim` through the Rust API, and prints the bits of all that a game would see.
//! `tests/c/trace.c` and `csharp/Tests/Trace.cs` must print the same.

use std::error::Error;
use std::fmt::Write;
use std::fs;

use animscript::{
    Actor, Color, Compiler, Ending, Event, EventKind, LoadedFile, Playback, PropertyType, Quat,
    Runtime, Value,
};

const FRAMES: u32 = 120;
const EVENT_LIMIT: usize = 30;
const EVERY_KIND: &str = "Emit Print Clip Finished Stopped Failed Diagnostic Dropped \
    Number: Vec2: Vec3: Vec4: Rgb: Rgba: Quat: Bool: Text: List: Range: Actor:";

type Outcome<T = ()> = Result<T, Box<dyn Error>>;

fn main() -> Outcome {
    let compiler = Compiler::new()
        .loader(|_: &str, path: &str| Ok(LoadedFile::new(path, fs::read(path)?)))
        .function("echo", |value: Value| value);
    let script = compiler.compile("scene.anim", &fs::read_to_string("scene.anim")?)?;

    let mut runtime = new_runtime(7);
    let hero = runtime.add_actor();
    watch::<f32>(&mut runtime, hero, "rotation", 0)?;
    watch::<[f32; 2]>(&mut runtime, hero, "position", 1)?;
    watch::<[f32; 3]>(&mut runtime, hero, "scale", 2)?;
    watch::<[f32; 4]>(&mut runtime, hero, "bounds", 3)?;
    watch::<Color>(&mut runtime, hero, "color", 4)?;
    watch::<Quat>(&mut runtime, hero, "turn", 5)?;
    watch::<bool>(&mut runtime, hero, "visible", 6)?;
    watch::<String>(&mut runtime, hero, "label", 7)?;
    let show =
        runtime.start_with(&script.anim("show")?, hero, &[80.7f32.into(), "héros".into()])?;
    let listen = runtime.start(&script.anim("listen")?, hero)?;
    runtime.start(&script.anim("fail")?, hero)?;

    let mut trace = String::new();
    for frame in 0..FRAMES {
        match frame {
            10 => runtime.signal(hero, "poke", &[0.7f32.into()])?,
            20 => runtime.set_speed(show, 1.25)?,
            30 => {
                let save = runtime.save();
                runtime = new_runtime(0);
                runtime.load_with(&save, &compiler)?;
            }
            40 => runtime.stop(listen)?,
            _ => {}
        }
        runtime.tick(1.0 / (30 + frame % 7 * 11) as f32)?;
        write_frame(&mut trace, &mut runtime, hero)?;
    }
    for kind in EVERY_KIND.split(' ') {
        assert!(trace.contains(&format!(" {kind}")), "the scene shows no {kind}");
    }
    print!("{trace}");
    Ok(())
}

fn new_runtime(seed: u64) -> Runtime {
    let mut runtime = Runtime::with_seed(seed);
    let mut limits = runtime.limits().clone();
    limits.events = EVENT_LIMIT;
    runtime.set_limits(limits);
    runtime
}

fn watch<T: PropertyType>(runtime: &mut Runtime, actor: Actor, name: &str, tag: usize) -> Outcome {
    let property = runtime.property::<T>(actor, name)?;
    Ok(runtime.watch(property, tag)?)
}

fn write_frame(trace: &mut String, runtime: &mut Runtime, hero: Actor) -> Outcome {
    writeln!(trace, "frame {} {:x}", runtime.now().flicks(), runtime.checksum())?;
    *trace += &changes(runtime, |number: f32| [number]);
    *trace += &changes(runtime, |row: [f32; 2]| row);
    *trace += &changes(runtime, |row: [f32; 3]| row);
    *trace += &changes(runtime, |row: [f32; 4]| row);
    *trace += &changes(runtime, |Color { r, g, b, a }| [r, g, b, a]);
    *trace += &changes(runtime, |Quat { x, y, z, w }| [x, y, z, w]);
    *trace += &changes(runtime, |truth: bool| [truth.into()]);
    for change in runtime.changed::<String>() {
        writeln!(trace, "change {} {}", change.tag(), change.value())?;
    }
    for clip in runtime.clips(hero)? {
        let (time, length) = (clip.time.flicks(), clip.length.flicks());
        let (frame, weight) = (clip.frame.map_or(-1, i64::from), clip.weight.to_bits());
        writeln!(trace, "clip {} {} {time} {length} {frame} {weight:x}", clip.name, clip.track)?;
    }
    trace.extend(runtime.drain_events().map(|it| event(&it)));
    Ok(())
}

fn changes<T: PropertyType + Clone, const N: usize>(
    runtime: &mut Runtime,
    floats: impl Fn(T) -> [f32; N],
) -> String {
    let lines = runtime.changed::<T>().map(|change| {
        let bits = floats(change.value()).map(|float| format!("{:x}", float.to_bits()));
        format!("change {} {}\n", change.tag(), bits.join(" "))
    });
    lines.collect()
}

fn event(event: &Event) -> String {
    let what = match &event.kind {
        EventKind::Emit { name, args, .. } => format!("Emit {name}{}", values(args)),
        EventKind::Print { text, .. } => format!("Print {text}"),
        EventKind::Clip { name, track, .. } => format!("Clip {name} {track}"),
        EventKind::Ended { reason: Ending::Finished, .. } => "Finished".into(),
        EventKind::Ended { reason: Ending::Stopped, .. } => "Stopped".into(),
        EventKind::Ended { reason: Ending::Failed, .. } => "Failed".into(),
        EventKind::Diagnostic(it) => format!("Diagnostic {it} {} {:?}", it.code(), it.span()),
        EventKind::Dropped { count, .. } => format!("Dropped {count}"),
        other => unimplemented!("C has yet to learn of {other:?}"),
    };
    let (actor, playback) = (event.actor.to_bits(), event.playback.map_or(0, Playback::to_bits));
    format!("event {} {actor:x} {playback:x} {what}\n", event.time.flicks())
}

fn values(values: &[Value]) -> String {
    values.iter().map(|it| format!(" {}", value(it))).collect()
}

fn value(value: &Value) -> String {
    let (kind, numbers) = match value {
        Value::Number(number) => ("Number", &[*number][..]),
        Value::Vec2(numbers) => ("Vec2", &numbers[..]),
        Value::Vec3(numbers) => ("Vec3", &numbers[..]),
        Value::Vec4(numbers) => ("Vec4", &numbers[..]),
        Value::Rgb(numbers) => ("Rgb", &numbers[..]),
        Value::Rgba(numbers) => ("Rgba", &numbers[..]),
        Value::Quat(numbers) => ("Quat", &numbers[..]),
        Value::Range(start, end) => ("Range", &[*start, *end][..]),
        Value::Bool(truth) => return format!("Bool:{}", u8::from(*truth)),
        Value::Text(text) => return format!("Text:{text}"),
        Value::Actor(actor) => return format!("Actor:{:x}", actor.to_bits()),
        Value::List(items) => return format!("List:[{} ]", values(items)),
        other => unimplemented!("C has yet to learn of {other:?}"),
    };
    let bits =
        (0..4).map(|index| format!(":{:x}", numbers.get(index).map_or(0, |it| it.to_bits())));
    format!("{kind}{}", bits.collect::<String>())
}
