//! What every hostile script is held to.
//!
//! To be quick, the limits and the scripts are a fiftieth of their real size. With `FULL_SIZE=1`
//! they are not, and `--nocapture` shows the time and the memory that each takes.

use std::time::Instant;

use animscript::Limits;

use crate::trial::{first_error, on_a_small_stack};

/// A size, scaled down with the limits.
pub fn scaled(size: usize) -> usize {
    if std::env::var_os("FULL_SIZE").is_some() { size } else { size / 50 }
}

/// The same for what one hook may do, which is less to begin with.
pub fn scaled_for_rhai(size: usize) -> usize {
    scaled(5 * size).min(size)
}

pub fn limits() -> Limits {
    crate::trial::limits(|limits| {
        limits.steps_per_second = scaled(limits.steps_per_second as usize) as u32;
        limits.chains = scaled(limits.chains as usize) as u32;
        limits.rhai_operations = scaled_for_rhai(limits.rhai_operations as usize) as u64;
        limits.memory = scaled(limits.memory);
        limits.actors = scaled(limits.actors);
    })
}

/// Runs `attack` on a stack of 1 MB, and checks its peak of memory.
pub fn withstand<T: Send + 'static>(attack: impl FnOnce() -> T + Send + 'static) -> T {
    on_a_small_stack(|| {
        let (mut outcome, began) = (None, Instant::now());
        let peak = allocation_counter::measure(|| outcome = Some(attack())).bytes_max >> 20;
        let name = std::thread::current().name().unwrap_or_default().to_owned();
        println!("{name}: {:.1?}, {peak} MiB", began.elapsed());
        assert!(peak as usize <= 100 + scaled(1_400), "it took {peak} MiB");
        outcome.unwrap()
    })
}

/// In `source`, `MANY` stands for a large group or count, and `OFTEN` for as many passes as the
/// budget would allow if each were cheap.
#[track_caller]
pub fn assert_refused(source: &str, words: &str) {
    let [many, often] = [90_000, 40_000].map(|count| scaled(count).to_string());
    let source = source.replace("MANY", &many).replace("OFTEN", &often);
    let error = withstand(move || first_error(&source, &limits()));
    assert!(error.as_ref().is_some_and(|error| error.contains(words)), "{error:?}");
}

/// A test for each `name: source => words of the refusal`.
macro_rules! refused {
    ($($name:ident: $source:expr => $words:expr;)*) => {$(
        #[test]
        fn $name() {
            crate::siege::assert_refused(&$source, $words);
        }
    )*};
}

pub(crate) use refused;
