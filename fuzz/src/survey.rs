//! Going on after a panic, so that one run finds many faults without starting again for each.

use std::path::PathBuf;
use std::sync::{LazyLock, Mutex};
use std::{env, fs, panic};

use crate::harness::Target;

/// Several faults can trip one assertion, so each place keeps this many inputs.
const INPUTS_PER_PLACE: u32 = 6;

/// The place and the message of the latest panic.
static PANIC: Mutex<Option<(String, String)>> = Mutex::new(None);

static FOLDER: LazyLock<Option<PathBuf>> = LazyLock::new(|| {
    let folder = PathBuf::from(env::var_os("FINDINGS")?);
    fs::create_dir_all(&folder).expect("FINDINGS must name a folder");
    // This takes the place of libFuzzer's hook, which aborts.
    panic::set_hook(Box::new(|panic| {
        let place = panic.location().map(|at| format!("{}-{}", at.file(), at.line()));
        let place = place.unwrap_or_default().replace(|it: char| !it.is_alphanumeric(), "-");
        *PANIC.lock().unwrap() = Some((place.trim_matches('-').to_owned(), panic.to_string()));
    }));
    Some(folder)
});

/// Runs the target's check. If `FINDINGS` names a folder, an input that panics is kept there.
pub fn check(target: &Target, input: &[u8]) {
    let Some(folder) = &*FOLDER else {
        (target.check)(input);
        return;
    };
    if panic::catch_unwind(|| (target.check)(input)).is_ok() {
        return;
    }
    let (place, message) = PANIC.lock().unwrap().take().expect("the hook has noted the panic");
    let path = folder.join(format!("{place}-{}", crc32fast::hash(input) % INPUTS_PER_PLACE));
    if !fs::metadata(&path).is_ok_and(|kept| kept.len() <= input.len() as u64) {
        let written = fs::write(&path, input).and(fs::write(path.with_extension("txt"), message));
        written.expect("FINDINGS must be writable");
    }
}
