//! A line of `cases.jsonl`, and running its commands again.

use std::fs;
use std::path::Path;
use std::process::Command;

use libtest_mimic::Failed;
use serde::Deserialize;
use serde_json::Value;

#[derive(Deserialize)]
pub struct Case {
    pub name: String,
    /// How `NAME.anim` was run. A case whose saves a game wrote has no such file.
    script: Option<Run>,
    saves: Vec<Save>,
}

#[derive(Deserialize)]
struct Save {
    /// In seconds, as spelled in the names of its files.
    time: String,
    resume: Run,
}

#[derive(Deserialize)]
struct Run {
    flags: Vec<String>,
    status: i32,
}

/// What a command printed when it was recorded, and what it prints today.
pub struct Replay {
    pub command: String,
    pub recorded: Vec<Value>,
    pub printed: Vec<Value>,
}

impl Case {
    /// Runs the script, and resumes from each recorded save and from today's of the same time.
    pub fn replay(&self, folder: &Path) -> Result<Vec<Replay>, Failed> {
        let scratch = tempfile::tempdir()?;
        let stem = |save: &Save| format!("{}.{}", self.name, save.time);
        let todays = |save: &Save| scratch.path().join(format!("today-at-{}.save", save.time));

        let mut replays = Vec::new();
        if let Some(run) = &self.script {
            let mut arguments = vec![format!("{}.anim", self.name)];
            for save in &self.saves {
                arguments.push(format!("--save={}:{}", save.time, todays(save).display()));
            }
            replays.push(run.replay(folder, &arguments, &self.name)?);
        }
        for save in &self.saves {
            let recorded = folder.join(format!("{}.save", stem(save)));
            for file in [recorded].into_iter().chain(self.script.is_some().then(|| todays(save))) {
                let arguments = [format!("--resume={}", file.display())];
                replays.push(save.resume.replay(folder, &arguments, &stem(save))?);
            }
        }
        Ok(replays)
    }
}

impl Run {
    /// Fails unless the exit status is as recorded. `STEM.jsonl` holds the recorded output.
    fn replay(&self, folder: &Path, arguments: &[String], stem: &str) -> Result<Replay, Failed> {
        let arguments = [&["run".into(), "--format=jsonl".into()], arguments, &self.flags].concat();
        let command = format!("animscript {}", arguments.join(" "));
        let output = Command::new(env!("CARGO_BIN_EXE_animscript"))
            .args(arguments)
            .current_dir(folder)
            .output()?;
        if output.status.code() != Some(self.status) {
            let (recorded, found) = (self.status, output.status);
            let stderr = String::from_utf8_lossy(&output.stderr);
            return Err(
                format!("`{command}`\nexited with {recorded}, now {found}\n{stderr}").into()
            );
        }
        let recorded = records(&fs::read(folder.join(format!("{stem}.jsonl")))?)?;
        Ok(Replay { command, recorded, printed: records(&output.stdout)? })
    }
}

fn records(lines: &[u8]) -> serde_json::Result<Vec<Value>> {
    serde_json::Deserializer::from_slice(lines).into_iter().collect()
}
