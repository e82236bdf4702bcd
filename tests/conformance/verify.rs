//! Running the binary on one case.

use std::fs;
use std::path::Path;
use std::process::{Command, Stdio};
use std::time::{Duration, Instant};

use serde_json::Value;

use crate::case::{Case, Message};
use crate::compare::{check_records, check_sample, has_words};

const TICK_RATES: [&str; 3] = ["60", "7", "0.3"];
const TIMEOUT: Duration = Duration::from_secs(60);

/// Fails with every fault that it finds, one a line.
pub fn verify(path: &Path) -> Result<(), String> {
    let case = Case::parse(&fs::read_to_string(path).map_err(|error| error.to_string())?)?;
    let mut faults = Vec::new();
    if !case.errors.is_empty() {
        faults.extend(verify_errors(path, &case)?);
    }
    if !case.warnings.is_empty() {
        faults.extend(verify_warnings(path, &case)?);
    }
    if case.is_about_a_run() {
        faults.extend(verify_run(path, &case)?);
    }
    if faults.is_empty() { Ok(()) } else { Err(faults.join("\n")) }
}

fn verify_errors(path: &Path, case: &Case) -> Result<Vec<String>, String> {
    call("run", path, &case.arguments, 1)?;
    let (diagnostics, _) = call("check", path, &[], 1)?;
    let missing = case.errors.iter().filter(|(message, columns)| {
        !diagnostics.iter().any(|found| {
            says(found, "error", message)
                && found["column"].as_u64().is_some_and(|column| columns.contains(&column))
        })
    });
    Ok(missing.map(|error| format!("expected {error:?}, found {diagnostics:?}")).collect())
}

fn verify_warnings(path: &Path, case: &Case) -> Result<Vec<String>, String> {
    let (diagnostics, _) = call("check", path, &[], 0)?;
    let missing = (case.warnings.iter())
        .filter(|message| !diagnostics.iter().any(|found| says(found, "warning", message)));
    Ok(missing.map(|warning| format!("expected {warning:?}, found {diagnostics:?}")).collect())
}

fn says(diagnostic: &Value, severity: &str, message: &Message) -> bool {
    let text = ["message", "help"].map(|key| diagnostic[key].as_str().unwrap_or_default());
    diagnostic["severity"] == severity
        && diagnostic["line"] == message.line
        && has_words(&text.join(" "), &message.words)
}

fn verify_run(path: &Path, case: &Case) -> Result<Vec<String>, String> {
    let times: Vec<_> = case.sample_times().iter().map(f64::to_string).collect();
    let run = |rate: &str| {
        let flags = [format!("--at={}", times.join(",")), format!("--fps={rate}")];
        call("run", path, &[&case.arguments[..], &flags].concat(), case.status.unwrap_or(0))
    };
    let (records, stderr) = run(TICK_RATES[0])?;

    let mut checks = vec![check_records(&case.events, &records, &["emit", "print"])];
    for (expected, name) in [(&case.clips, "clip"), (&case.ends, "end")] {
        checks.extend((!expected.is_empty()).then(|| check_records(expected, &records, &[name])));
    }
    checks.extend(case.samples.iter().map(|check| check_sample(check, &records)));
    let mut faults: Vec<_> = checks.into_iter().filter_map(Result::err).collect();

    let times: Option<Vec<_>> = records.iter().map(|record| record["t"].as_f64()).collect();
    if !times.is_some_and(|times| times.is_sorted()) {
        faults.push("the records are not in order of time".to_owned());
    }
    for message in &case.stderr {
        let place = format!("{}:{}:", path.file_name().unwrap().display(), message.line);
        if !stderr.contains(&place) || !has_words(&stderr, &message.words) {
            faults.push(format!("expected {message:?} on standard error, found:\n{stderr}"));
        }
    }
    for rate in &TICK_RATES[1..] {
        if run(rate)?.0 != records {
            faults.push(format!(
                "the records at --fps {rate} differ from those at {}",
                TICK_RATES[0]
            ));
        }
    }
    Ok(faults)
}

/// The JSON lines and the standard error of a command that must exit with `status`.
fn call(
    command: &str,
    path: &Path,
    flags: &[String],
    status: i32,
) -> Result<(Vec<Value>, String), String> {
    // Files, unlike pipes, need no reader while the clock is being watched.
    let [stdout, stderr] = [(); 2].map(|()| tempfile::NamedTempFile::new().unwrap());
    let mut child = Command::new(env!("CARGO_BIN_EXE_animscript"))
        .args([command, "--format=jsonl"])
        .arg(path)
        .args(flags)
        .stdin(Stdio::null())
        .stdout(stdout.reopen().unwrap())
        .stderr(stderr.reopen().unwrap())
        .spawn()
        .unwrap();
    let started = Instant::now();
    let exit = loop {
        if let Some(exit) = child.try_wait().unwrap() {
            break exit;
        }
        if started.elapsed() > TIMEOUT {
            child.kill().unwrap();
        }
        std::thread::sleep(Duration::from_millis(2));
    };
    let [stdout, stderr] = [stdout, stderr].map(|file| fs::read_to_string(file).unwrap());
    if exit.code() != Some(status) {
        return Err(format!("expected `{command}` to exit with {status}, found {exit}:\n{stderr}"));
    }
    let lines = stdout.lines().map(|line| line.parse().map_err(|error| format!("{error}: {line}")));
    Ok((lines.collect::<Result<_, _>>()?, stderr))
}
