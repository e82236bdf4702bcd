//! `animscript run --live`.

mod pace;
mod screen;
mod ticker;

use std::io::{self, IsTerminal, Write};

use animscript::studio::simulation::{Plan, Sampling, simulate};
use animscript::studio::{Recorder, RunSize};
use terminal_size::{Height, Width, terminal_size};

use super::effects::{perform, record_despite_errors};
use super::failure::Outcome;
use super::terminal;
use super::waits::Waits;
use pace::Pace;
use screen::Screen;
use ticker::Ticker;

const MAX_FPS: f64 = 120.0;
const MAX_FRAMES: usize = 100_000;
const MAX_VALUES: usize = 5_000_000;
const LINES_A_SECOND: f64 = 4.0;

/// A terminal gets a picture that moves, and anything else a line at a time.
pub fn play(plan: &Plan, fps: f64) -> Outcome {
    let is_dumb = std::env::var_os("TERM").is_some_and(|name| name == "dumb");
    if !io::stdout().is_terminal() || is_dumb {
        let mut ticker = Waits::after(Ticker::new(Pace::starting_at(plan.start())));
        return perform(plan, &Sampling::Ticks(fps.min(LINES_A_SECOND)), &mut ticker);
    }
    let fps = RunSize::of(plan)?.affordable_fps(fps.min(MAX_FPS), MAX_FRAMES, MAX_VALUES);
    let (recording, outcome) =
        record_despite_errors(plan, &Sampling::Ticks(fps), Recorder::default());
    let (Width(columns), Height(rows)) = terminal_size().unwrap_or((Width(80), Height(24)));
    let screen = Screen::new(&recording, columns.into(), rows.into());

    // Drawing in place changes no mode, so there is nothing to put right after Ctrl-C.
    let (pace, mut height) = (Pace::starting_at(plan.start()), 0);
    let mut index = 0;
    while let Some(frame) = recording.frames.get(index) {
        pace.wait_for(frame.time);
        let lines = screen.lines(index);
        repaint(&lines, height)?;
        height = lines.len();
        // A slow terminal misses frames, and keeps time.
        index = recording.frame_at(pace.now()).max(index + 1);
    }
    simulate(plan, &Sampling::Ends, &mut Waits::after(()))?;
    outcome
}

/// Writes `lines` over the last `old_height` ones.
fn repaint(lines: &[String], old_height: usize) -> io::Result<()> {
    let mut text = if old_height > 0 { format!("\x1b[{old_height}A") } else { String::new() };
    for line in lines {
        text.extend([&terminal::styled_for_stdout(line), "\x1b[K\n"]);
    }
    // `NO_COLOR` must not strip the moves of the cursor.
    anstream::AutoStream::always(io::stdout()).write_all(text.as_bytes())
}
