//! The runtime, as a game uses it.

mod actor_clocks;
mod blends;
mod clip_parts;
mod clips;
mod clocks;
mod declarations;
mod ends;
mod fades;
mod flow;
mod forgetting;
mod from_code;
mod handles;
mod inspect;
mod memory;
mod motion;
mod panics;
mod played;
mod priorities;
mod reload;
mod removal;
mod saves;
mod stopping;
mod windows;

use animscript::{Actor, Event, EventKind, Playback, Runtime, Script, Time};

/// A script that has been started on an actor.
struct Scene {
    runtime: Runtime,
    script: Script,
    actor: Actor,
    playback: Playback,
}

fn compile(source: &str) -> Script {
    Script::compile("test.anim", source).unwrap()
}

impl Scene {
    fn new(source: &str) -> Self {
        Self::in_runtime(Runtime::new(), source)
    }

    fn in_runtime(mut runtime: Runtime, source: &str) -> Self {
        let (script, actor) = (compile(source), runtime.add_actor());
        let playback = runtime.start(&script.main().unwrap(), actor).unwrap();
        Self { runtime, script, actor, playback }
    }

    /// Ticks on to a time, in one tick.
    fn at(&mut self, seconds: f64) -> &mut Self {
        self.runtime.tick(Time::from_secs(seconds).unwrap() - self.runtime.now()).unwrap();
        self
    }

    fn number(&self, name: &str) -> f64 {
        self.runtime.value(self.actor, name).unwrap().as_number().unwrap()
    }

    /// Goes on from a save of this moment, in another runtime.
    fn through_a_save(&mut self) -> &mut Self {
        let save = self.runtime.save();
        self.runtime = Runtime::new();
        self.runtime.load(&save).unwrap();
        assert!(self.runtime.save() == save);
        self
    }

    /// The first of the actors that the script declares.
    fn other(&self) -> Actor {
        self.runtime.cast(self.actor).unwrap().next().unwrap().actor
    }

    /// Each clip's name, time and weight.
    fn clips(&self) -> String {
        let clips = self.runtime.clips(self.actor).unwrap();
        clips
            .map(|clip| format!("{} {} ×{}", clip.name, clip.time, clip.weight))
            .collect::<Vec<_>>()
            .join(", ")
    }

    /// The same, to three places.
    fn rounded_clips(&self) -> String {
        let clips = self.runtime.clips(self.actor).unwrap();
        let clips =
            clips.map(|it| format!("{} {:.3} ×{:.3}", it.name, it.time.as_secs(), it.weight));
        clips.collect::<Vec<_>>().join(", ")
    }

    fn set(&mut self, name: &str, value: impl Into<animscript::Value>) -> &mut Self {
        self.runtime.set_value(self.actor, name, value).unwrap();
        self
    }

    fn signal(&mut self, name: &str) -> &mut Self {
        self.runtime.signal(self.actor, name, &[]).unwrap();
        self
    }

    /// The events since the last call.
    fn log(&mut self) -> String {
        self.runtime.drain_events().map(describe).collect::<Vec<_>>().join(", ")
    }
}

fn describe(Event { time, kind, .. }: Event) -> String {
    match kind {
        EventKind::Emit { name, args, .. } if args.is_empty() => format!("{time} {name}"),
        EventKind::Emit { name, args, .. } => {
            format!("{time} {name}{}", animscript::Value::List(args))
        }
        EventKind::Print { text, .. } => format!("{time} {text}"),
        EventKind::Clip { name, .. } => format!("{time} play {name}"),
        EventKind::Window { name, open, .. } => {
            format!("{time} {}{name}", if open { "+" } else { "-" })
        }
        EventKind::Ended { reason, .. } => format!("{time} {reason:?}"),
        EventKind::Diagnostic(diagnostic) => {
            format!("{time} {} at line {}", diagnostic.code(), diagnostic.line())
        }
        other => format!("{time} {other:?}"),
    }
}
