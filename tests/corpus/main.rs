//! Holds today's binary to what earlier ones printed and saved. `README.md` describes the files.

mod case;
mod compare;
mod corrections;
mod frozen;

use std::collections::BTreeSet;
use std::fs;
use std::path::Path;
use std::process::ExitCode;

use libtest_mimic::{Arguments, Failed, Trial};

use crate::case::Case;
use crate::corrections::CORRECTIONS;
use crate::frozen::RECORDINGS;

fn main() -> ExitCode {
    let (mut trials, mut names) = (Vec::new(), BTreeSet::new());
    for recording in &RECORDINGS {
        let named = |name: &str| format!("{}/{name}", recording.commit);
        trials.push(Trial::test(named("frozen"), || recording.verify()));
        for line in fs::read_to_string(recording.folder().join("cases.jsonl")).unwrap().lines() {
            let case: Case = serde_json::from_str(line).unwrap();
            // Corrections go by the name alone.
            assert!(names.insert(case.name.clone()), "two cases are called `{}`", case.name);
            trials.push(Trial::test(named(&case.name), move || verify(&case, &recording.folder())));
        }
    }
    for correction in CORRECTIONS {
        let is_known = names.contains(correction.case);
        assert!(is_known, "a correction names `{}`, which is no case", correction.case);
    }
    libtest_mimic::run(&Arguments::from_args(), trials).exit_code()
}

fn verify(case: &Case, folder: &Path) -> Result<(), Failed> {
    let replays = case.replay(folder)?;
    let first_difference = |ignored: &[&str]| {
        replays.iter().find_map(|replay| {
            let difference = compare::difference(&replay.recorded, &replay.printed, ignored)?;
            Some(format!("`{}`\n{difference}", replay.command))
        })
    };

    let corrections = || CORRECTIONS.iter().filter(|correction| correction.case == case.name);
    let corrected: Vec<_> =
        corrections().flat_map(|correction| correction.parts).copied().collect();
    if let Some(difference) = first_difference(&corrected) {
        return Err(difference.into());
    }
    for correction in corrections() {
        if correction.parts.is_empty() {
            return Err(format!("the correction \"{}\" names no part", correction.rule).into());
        }
        for part in correction.parts {
            let others: Vec<_> = corrected.iter().copied().filter(|other| other != part).collect();
            if first_difference(&others).is_none() {
                let rule = correction.rule;
                return Err(format!("`{part}` is as recorded, so \"{rule}\" is stale").into());
            }
        }
    }
    Ok(())
}
