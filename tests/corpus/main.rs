//! Holds today's binary to what release 260a2e0 printed and saved. `README.md` describes the files.

mod case;
mod compare;
mod corrections;
mod frozen;

use std::fs;
use std::path::Path;
use std::process::ExitCode;

use libtest_mimic::{Arguments, Failed, Trial};

use crate::case::Case;
use crate::corrections::CORRECTIONS;

const FOLDER: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/tests/corpus/260a2e0");

fn main() -> ExitCode {
    let list = fs::read_to_string(Path::new(FOLDER).join("cases.jsonl")).unwrap();
    let cases: Vec<Case> = list.lines().map(|line| serde_json::from_str(line).unwrap()).collect();
    for correction in CORRECTIONS {
        let is_known = cases.iter().any(|case| case.name == correction.case);
        assert!(is_known, "a correction names `{}`, which is no case", correction.case);
    }
    let mut trials = vec![Trial::test("frozen", || frozen::verify(Path::new(FOLDER)))];
    for case in cases {
        trials.push(Trial::test(case.name.clone(), move || verify(&case)));
    }
    libtest_mimic::run(&Arguments::from_args(), trials).exit_code()
}

fn verify(case: &Case) -> Result<(), Failed> {
    let replays = case.replay(Path::new(FOLDER))?;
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
