//! Running a script beside another that must not suffer.

use std::sync::mpsc::{self, RecvTimeoutError};
use std::time::Duration;
use std::{panic, thread};

use animscript::{
    Compiler, Diagnostic, Ending, Error, EventKind, Limits, LoadedFile, Runtime, Script,
};

pub fn limits(change: impl FnOnce(&mut Limits)) -> Limits {
    let mut limits = Limits::default();
    change(&mut limits);
    limits
}

/// `count` pieces, with each one's number in place of `#`.
pub fn numbered(piece: &str, count: usize) -> String {
    (0..count).map(|number| piece.replace('#', &number.to_string())).collect()
}

pub fn nested(opener: &str, inside: &str, closer: &str, depth: usize) -> String {
    format!("{}{inside}{}", opener.repeat(depth), closer.repeat(depth))
}

/// Runs `test` on a stack of 1 MB, and gives up on it if it hangs.
pub fn on_a_small_stack<T: Send + 'static>(test: impl FnOnce() -> T + Send + 'static) -> T {
    let (running, watchdog) = mpsc::channel::<()>();
    let name = thread::current().name().unwrap_or_default().to_owned();
    let thread = thread::Builder::new().name(name).stack_size(1 << 20).spawn(move || {
        let _until_it_ends = running;
        test()
    });
    assert_ne!(watchdog.recv_timeout(Duration::from_secs(300)), Err(RecvTimeoutError::Timeout));
    thread.unwrap().join().unwrap_or_else(|cause| panic::resume_unwind(cause))
}

/// All that a user is told.
pub fn words(diagnostic: &Diagnostic) -> String {
    format!("{}: {diagnostic:?}", diagnostic.code())
}

/// A compiler whose loader makes up each file from its path.
pub fn compiler(
    limits: &Limits,
    file: impl Fn(&str) -> String + Send + Sync + 'static,
) -> Compiler {
    let loader = move |_: &str, path: &str| Ok(LoadedFile::new(path, file(path)));
    Compiler::new().limits(limits.clone()).loader(loader)
}

pub fn compile(compiler: &Compiler, source: &str) -> Result<Script, String> {
    compiler.compile("test.anim", source).map_err(|error| {
        let errors = error.diagnostics().iter().filter(|diagnostic| diagnostic.is_error());
        errors.map(words).next().unwrap()
    })
}

/// The first error from compiling `source`, starting it and running it for up to two minutes.
/// Among those of one tick, a limit comes first.
pub fn first_error(source: &str, limits: &Limits) -> Option<String> {
    let script = match compile(&Compiler::new().limits(limits.clone()), source) {
        Ok(script) => script,
        Err(error) => return Some(error),
    };
    let mut runtime = Runtime::new();
    runtime.set_limits(limits.clone());
    let [bystander, actor] = [(); 2].map(|()| runtime.add_actor());
    let patient = Script::compile("bystander.anim", "wait for over").unwrap();
    let waiting = runtime.start(&patient.main().unwrap(), bystander).unwrap();

    let mut error = match runtime.start(&script.main().unwrap(), actor) {
        Ok(_) => None,
        Err(Error::Script(diagnostic)) => Some(words(&diagnostic)),
        Err(other) => panic!("{other}"),
    };
    while error.is_none() && runtime.now().as_secs() < 120.0 {
        runtime.tick(0.5).unwrap();
        let errors = runtime.drain_events().filter_map(|event| match event.kind {
            EventKind::Diagnostic(diagnostic) if diagnostic.is_error() => Some(diagnostic),
            _ => None,
        });
        error = errors.min_by_key(|error| error.code() != "limit").as_ref().map(words);
    }

    runtime.signal(bystander, "over", &[]).unwrap();
    runtime.tick(0.0).unwrap();
    assert!(runtime.drain_events().any(|event| event.playback == Some(waiting)
        && matches!(event.kind, EventKind::Ended { reason: Ending::Finished, .. })));
    error
}

/// `source` is given a count. It must run with `most`, and with one more be refused in `words`.
#[track_caller]
pub fn assert_limit(limits: Limits, most: usize, words: &str, source: impl Fn(usize) -> String) {
    let sources = [most, most + 1].map(source);
    let [under, over] = on_a_small_stack(move || sources.map(|it| first_error(&it, &limits)));
    assert_eq!(under, None);
    assert!(over.as_ref().is_some_and(|error| error.contains(words)), "{over:?}");
}
