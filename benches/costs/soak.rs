//! A simulated day of a busy scene, in which memory must stay flat.

use std::collections::VecDeque;
use std::time::Instant;

use animscript::{Actor, EventKind, Runtime, Script};

use crate::common::scramble;

const CHARACTERS: usize = 50;
const TICKS_PER_SECOND: usize = 10;

struct Day {
    runtime: Runtime,
    script: Script,
    /// The oldest first.
    characters: VecDeque<Actor>,
    seconds: usize,
    events: usize,
}

/// The scene as it is after so many edits. Each changes one anim, which so starts again, and gives a
/// signal a name that it has never had. The other anims go on.
fn script(edits: usize) -> Script {
    let source = [include_str!("scene.anim"), include_str!("soak.anim")].concat();
    let source = source.replace("pinged", &format!("ping{edits}"));
    Script::compile("soak.anim", &source.replace("1000", &edits.to_string())).unwrap()
}

impl Day {
    /// One character comes and the oldest goes, and others are hit, slowed down and skipped.
    fn second(&mut self) {
        self.seconds += 1;
        let Self { runtime, characters, .. } = self;
        let newcomer = runtime.add_actor();
        let position = runtime.property::<[f32; 2]>(newcomer, "position").unwrap();
        runtime.watch(position, self.seconds).unwrap();
        for anim in ["character", "badge"] {
            runtime.start(&self.script.anim(anim).unwrap(), newcomer).unwrap();
        }
        runtime.set_value(newcomer, &format!("born{}", self.seconds), true).unwrap();
        characters.push_back(newcomer);
        if characters.len() > CHARACTERS {
            runtime.remove_actor(characters.pop_front().unwrap()).unwrap();
        }
        for tick in 0..TICKS_PER_SECOND {
            let roll = scramble(self.seconds * TICKS_PER_SECOND + tick);
            let character = characters[roll / 16 % characters.len()];
            let oldest = runtime.playbacks(character).unwrap().next();
            match (roll % 16, oldest) {
                (0, Some(playback)) => runtime.set_speed(playback, 0.5).unwrap(),
                (1, _) => {
                    let flash = runtime.start(&self.script.anim("flash").unwrap(), character);
                    runtime.skip(flash.unwrap()).unwrap();
                }
                (2..8, _) => runtime.signal(character, "click", &[]).unwrap(),
                _ => runtime.signal(character, "hit", &[]).unwrap(),
            }
            runtime.tick(1.0 / TICKS_PER_SECOND as f64).unwrap();
            std::hint::black_box(runtime.changed::<[f32; 2]>().count());
            for event in runtime.drain_events() {
                assert!(!matches!(event.kind, EventKind::Diagnostic(_)), "{event:?}");
                self.events += 1;
            }
        }
    }

    /// The save goes into another runtime: loading it into this one would hide what has leaked.
    fn minute(&mut self) {
        (0..60).for_each(|_| self.second());
        self.script = script(self.seconds / 60);
        self.runtime.reload(&self.script).unwrap();
        // Those of the first hour stay all day, each in an anim that no edit changes.
        if self.seconds <= 3_600 {
            let veteran = self.runtime.add_actor();
            self.runtime.start(&self.script.anim("character").unwrap(), veteran).unwrap();
        }
        let mut loaded = Runtime::new();
        loaded.load(&self.runtime.save()).unwrap();
        assert_eq!(loaded.checksum(), self.runtime.checksum());
    }
}

pub fn measure() {
    let (runtime, characters) = (Runtime::new(), VecDeque::new());
    let mut day = Day { runtime, script: script(0), characters, seconds: 0, events: 0 };
    let (started, mut held) = (Instant::now(), 0);
    let hours = [(); 24].map(|()| {
        held += allocation_counter::measure(|| (0..60).for_each(|_| day.minute())).bytes_current;
        held
    });
    println!("kB held after each hour: {:?}", hours.map(|bytes| bytes / 1000));
    println!("{} actors and {} events in {:.0?}", day.seconds, day.events, started.elapsed());
    let [morning, evening] = [&hours[..12], &hours[12..]].map(|half| half.iter().max().unwrap());
    assert!(*evening <= morning + morning / 20, "memory has grown by more than 5% since noon");
}
