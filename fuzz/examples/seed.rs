//! Writes each target's first inputs to `corpus`, and its words to `dictionaries`.

use std::collections::BTreeSet;
use std::path::Path;
use std::{fs, io};

use animscript_fuzz::harness::targets::{ASSETS, CALLS, FORMAT, SAVE, SCRIPT};

fn main() -> io::Result<()> {
    let here = Path::new(env!("CARGO_MANIFEST_DIR"));
    let repository = here.join("..");
    // The reference has every word of the language between backticks.
    let reference = fs::read_to_string(repository.join("docs/language.md"))?;
    let language: Vec<_> = reference.split('`').skip(1).step_by(2).map(Vec::from).collect();
    let floats = [f32::NAN, f32::INFINITY, f32::MAX].map(|it| it.to_le_bytes().to_vec());
    let doubles = [f64::NAN, f64::INFINITY, f64::MAX].map(|it| it.to_le_bytes().to_vec());
    let (sheets, calls) = ((ASSETS.seeds)(&repository), (CALLS.seeds)(&repository));
    let json = sheets.iter().flat_map(|file| file.split_inclusive(|byte| b",{[".contains(byte)));

    fs::create_dir_all(here.join("dictionaries"))?;
    for (name, target, words) in [
        ("script", SCRIPT, language.clone()),
        ("format", FORMAT, language),
        ("assets", ASSETS, json.map(Vec::from).collect()),
        ("save", SAVE, [floats, doubles].concat()),
        ("calls", CALLS, calls.iter().map(|calls| calls[1..13].to_vec()).collect()),
    ] {
        let corpus = here.join("corpus").join(name);
        fs::create_dir_all(&corpus)?;
        for (index, seed) in (target.seeds)(&repository).iter().enumerate() {
            fs::write(corpus.join(format!("seed-{index}")), seed)?;
        }
        fs::write(here.join("dictionaries").join(name), dictionary(&words))?;
    }
    Ok(())
}

/// In libFuzzer's form, which has no room for long words.
fn dictionary(words: &[Vec<u8>]) -> String {
    let words: BTreeSet<_> = words.iter().filter(|word| (1..=48).contains(&word.len())).collect();
    let escaped =
        |word: &[u8]| word.iter().map(|byte| format!("\\x{byte:02x}")).collect::<String>();
    words.into_iter().map(|word| format!("\"{}\"\n", escaped(word))).collect()
}
