//! `animscript eases`.

use std::io::Write;

use animscript::studio::text::clipped;
use animscript::tools::ease_names;
use animscript::{EventKind, Runtime, Script, Time};
use clap::Args;

use super::dots::Dots;
use super::failure::{Failure, Outcome};
use super::terminal::{self, MOTION, STRONG, padded};

/// The eases that are not just a name.
const OTHERS: [&str; 6] = [
    "EaseIn steeper",
    "EaseOut steeper",
    "EaseInOut steeper",
    "bezier(0.2, 0, 0, 1)",
    "steps(4)",
    "keys((0,0),(.5,1),(1,0))",
];
const ACROSS: usize = 3;
const COLUMNS: usize = 24;
const ROWS: usize = 5;
const SAMPLES: i64 = 240;

#[derive(Args)]
pub struct Eases {
    /// Show only these, written as in a script: BackOut, or "bezier(0.2, 0, 0, 1)"
    eases: Vec<String>,
}

impl Eases {
    pub fn execute(self) -> Outcome {
        let chosen: Vec<_> = self.eases.iter().map(String::as_str).collect();
        let shelves = match &chosen[..] {
            [] => all_by_family(),
            chosen => chosen.chunks(ACROSS).map(<[_]>::to_vec).collect(),
        };
        let mut text = Vec::new();
        for shelf in shelves {
            let names: Vec<_> =
                shelf.iter().map(|ease| padded(&clipped(ease, COLUMNS), COLUMNS, " ")).collect();
            text.push(format!("{STRONG}{}{STRONG:#}", names.join("   ").trim_end()));
            let shapes = shelf.iter().map(|ease| draw(ease)).collect::<Outcome<Vec<_>>>()?;
            for row in 0..ROWS {
                let parts: Vec<_> = shapes.iter().map(|shape| shape[row].as_str()).collect();
                text.push(format!("{MOTION}{}{MOTION:#}", parts.join("   ").trim_end()));
            }
            text.push(String::new());
        }
        Ok(write!(terminal::stdout(), "{}", text.join("\n"))?)
    }
}

/// `In`, `Out` and `InOut` side by side.
fn all_by_family() -> Vec<Vec<&'static str>> {
    let family = |name: &'static str| name.trim_end_matches("Out").trim_end_matches("In");
    let names: Vec<_> = ease_names().collect();
    let families = names.chunk_by(|one, other| family(one) == family(other));
    families.chain(OTHERS.chunks(ACROSS)).map(<[_]>::to_vec).collect()
}

fn draw(ease: &str) -> Outcome<Vec<String>> {
    let (dots, _) = Dots::of_ease(&sample(ease)?, COLUMNS, ROWS);
    Ok(dots.rows().collect())
}

/// What a tween from 0 to 1 does with this ease.
fn sample(ease: &str) -> Outcome<Vec<f64>> {
    let refusal = |diagnostic: &animscript::Diagnostic| {
        let help = diagnostic.help().map(|help| format!("; {help}")).unwrap_or_default();
        Failure::Call(format!("`{ease}`: {}{help}", diagnostic.message()))
    };
    let script = Script::compile("<ease>", &format!("tween x from 0 to 1 ease {ease}"))
        .map_err(|error| refusal(&error.diagnostics()[0]))?;
    let mut runtime = Runtime::new();
    let actor = runtime.add_actor();
    runtime.start(&script.main().map_err(|it| refusal(&it))?, actor)?;
    let sample = |index| {
        runtime.tick(Time::from_flicks(Time::SECOND.flicks() * index / SAMPLES) - runtime.now())?;
        for event in runtime.drain_events() {
            if let EventKind::Diagnostic(diagnostic) = event.kind {
                return Err(refusal(&diagnostic));
            }
        }
        Ok(runtime.value(actor, "x")?.as_number().unwrap_or_default())
    };
    (0..=SAMPLES).map(sample).collect()
}
