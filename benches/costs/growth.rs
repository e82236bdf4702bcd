//! Whether ten times as much costs ten times as much, in the compiler, the runtime and the command line.

use std::fs;
use std::hint::black_box;
use std::path::Path;
use std::process::{Command, Stdio};

use animscript::{EventKind, Runtime, Script};

use crate::common::{median, race};

const SMALL: usize = 1_000;

/// A script with so many of something.
type Source = fn(usize) -> String;

fn lines(count: usize, line: impl Fn(usize) -> String) -> String {
    (0..count).map(|index| line(index) + "\n").collect()
}

const SOURCES: [(&str, Source); 12] = [
    ("statements", |n| lines(n, |i| format!("let v{i} = {i}; tween x to v{i} over 0.001"))),
    ("properties", |n| lines(n, |i| format!("fork tween p{i:06}q{} to 1", i * 7919))),
    ("anims", |n| lines(n, |i| format!("anim a{i} {{ wait 0.001 }}; run a{i}"))),
    ("actors", |n| {
        format!("actor crowd[{n}]; for one in crowd stagger 0.5 / {n} {{ tween one.x to 1 }}")
    }),
    ("takeovers", |n| format!("for i in 0..{n} stagger 0.5 / {n} {{ tween x to i }}")),
    ("listeners", |n| {
        format!("at 1 signal go; for i in 0..{n} stagger 0 {{ wait for go; set x = i }}")
    }),
    ("hooks", |n| lines(n, |i| format!("wait 0.001 on finish {{ set(\"x\", {i}) }}"))),
    ("timeline keys", |n| {
        format!(
            "anim long {{ loop {n} {{ tween x by 1 over 0.001; emit key }} }}; forward long; reverse long"
        )
    }),
    ("declared actors", |n| lines(n, |i| format!("actor d{i}; fork tween d{i}.x to 1"))),
    ("marks", |n| {
        let marks = lines(n, |i| format!("mark m{i} at {i} / {n}"));
        format!("clip c 1 {{ {marks} }}; play c")
    }),
    ("timelines", |n| lines(n, |i| format!("anim t{i} {{ tween p{i} to 1 }}; fork forward t{i}"))),
    ("tests", |n| lines(n, |i| format!("test \"{i}\" {{ expect x == 0 }}")) + "wait 1"),
];

/// `OUT` is a folder.
const COMMANDS: [&[&str]; 8] = [
    &["run"],
    &["check"],
    &["test"],
    &["timeline"],
    &["fmt"],
    &["plot", "-o", "OUT/a.svg"],
    &["render", "--at", "0.5", "-o", "OUT/a.png"],
    &["preview", "-o", "OUT/a.html"],
];

pub fn measure() {
    let names = COMMANDS.map(|command| format!("{:>9}", command[0])).concat();
    println!("{:16}{:>16}{:>16}{names}", "10 times the", "compile", "tick");
    for (name, source) in SOURCES {
        let sources = [SMALL, 10 * SMALL].map(source);
        let scripts = sources.each_ref().map(|source| compile(source));
        let compiling = both(&|size| drop(compile(&sources[size])));
        print!("{name:16}{compiling:>16}{:>16}", both(&|size| run(&scripts[size])));
        let folder = tempfile::tempdir().unwrap();
        let files = [0, 1].map(|size| folder.path().join(format!("{size}.anim")));
        files.iter().zip(&sources).for_each(|(file, source)| fs::write(file, source).unwrap());
        for arguments in COMMANDS {
            print!("{:8.1}×", time_ratio(&|size| command(arguments, &files[size]), 1));
        }
        println!();
    }
    measure_scripts();
}

/// Each script runs on an actor of its own.
fn measure_scripts() {
    let versions = |count| {
        let version = |index, goal| {
            let source =
                format!("anim idle {{ wait forever }}; anim go {{ tween p{index} to {goal} }}");
            Script::compile(&format!("{index}.anim"), &source).unwrap()
        };
        Vec::from_iter((0..count).map(|index| [1, 2].map(|goal| version(index, goal))))
    };
    let scripts = [SMALL / 10, SMALL].map(versions);
    let started = |size: usize| {
        let mut runtime = Runtime::new();
        for [script, _] in &scripts[size] {
            let actor = runtime.add_actor();
            runtime.start(&script.anim("idle").unwrap(), actor).unwrap();
        }
        runtime.tick(0.0).unwrap();
        runtime
    };
    let runtimes = [0, 1].map(started);
    let saves = runtimes.each_ref().map(Runtime::save);
    let reload_each = |size: usize| {
        let mut runtime = Runtime::new();
        runtime.restore(&runtimes[size].snapshot());
        scripts[size].iter().for_each(|[_, edited]| runtime.reload(edited).unwrap());
    };
    let works: [(_, &dyn Fn(usize)); _] = [
        ("start each", &|size| drop(started(size))),
        ("snapshot", &|size| drop(runtimes[size].snapshot())),
        ("checksum", &|size| _ = black_box(runtimes[size].checksum())),
        ("save", &|size| drop(runtimes[size].save())),
        ("load", &|size| Runtime::new().load(&saves[size]).unwrap()),
        ("reload each", &reload_each),
    ];
    println!("10 times the scripts");
    works.into_iter().for_each(|(name, work)| println!("  {name:14}{:>16}", both(work)));
}

fn command(arguments: &[&str], file: &Path) {
    let folder = file.parent().unwrap().to_string_lossy();
    let mut command = Command::new(env!("CARGO_BIN_EXE_animscript"));
    command.args(arguments.iter().map(|argument| argument.replace("OUT", &folder))).arg(file);
    let status = command.stdout(Stdio::null()).stderr(Stdio::null()).status().unwrap();
    assert!(status.success(), "{command:?}");
}

fn both(work: &dyn Fn(usize)) -> String {
    format!("{:4.1}× {:4.1}× mem", time_ratio(work, 5), memory_ratio(work))
}

fn compile(source: &str) -> Script {
    Script::compile("bench.anim", source).unwrap()
}

fn run(script: &Script) {
    let mut runtime = Runtime::new();
    let actor = runtime.add_actor();
    runtime.start(&script.main().unwrap(), actor).unwrap();
    runtime.tick(1e3).unwrap();
    assert!(
        runtime.is_idle()
            && !runtime.drain_events().any(|event| matches!(event.kind, EventKind::Diagnostic(_)))
    );
}

fn time_ratio(work: &dyn Fn(usize), rounds: usize) -> f64 {
    let times = race(&mut [&mut || work(0), &mut || work(1)], rounds, 1);
    median(times[0].iter().zip(&times[1]).map(|(small, large)| large / small))
}

fn memory_ratio(work: &dyn Fn(usize)) -> f64 {
    let [small, large] =
        [0, 1].map(|size| allocation_counter::measure(|| work(size)).bytes_max as f64);
    large / small
}
