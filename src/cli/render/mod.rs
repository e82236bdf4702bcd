//! `animscript render`.

// Each module imports only from those listed before it.
mod crop;
mod font;
mod gif;
mod paths;
mod png;
mod texture;

mod painter;

use std::path::PathBuf;

use animscript::Time;
use animscript::studio::art::Art;
use animscript::studio::notation::parse_time;
use animscript::studio::recording::Recording;
use animscript::studio::scene::{Scene, View};
use animscript::studio::simulation::{Plan, Sampling};
use animscript::studio::text::rounded;
use animscript::studio::{Recorder, RunSize};
use clap::Args;
use indicatif::{ProgressBar, ProgressFinish, ProgressStyle};

use super::failure::{Failure, Outcome};
use super::files::DiskLoader;
use super::scenario::{ScenarioFlags, parse_fps};
use super::theme_flag::ThemeFlag;
use super::{art_files, effects, files};
use gif::Gif;
use painter::Painter;

const USUAL_SIZE: [u16; 2] = [640, 360];
const SIDES: std::ops::RangeInclusive<u16> = 16..=4096;
/// Viewers slow down a GIF whose frames are shorter than two hundredths of a second.
const MAX_FPS: f64 = 50.0;
const MAX_FRAMES: usize = 30_000;
const MAX_VALUES: usize = 10_000_000;
/// How closely a run is looked at to fit the view to it.
const FPS_TO_FIT: f64 = 200.0;
const FRAMES_TO_FIT: usize = 2_000;
/// How long a script that ends shows its last pose before the GIF starts over, in seconds.
const REST: f64 = 0.6;

#[derive(Args)]
pub struct Render {
    #[command(flatten)]
    scenario: ScenarioFlags,
    /// The file to write: a .gif of the run, or a .png of one moment
    #[arg(short, long, value_name = "FILE")]
    output: PathBuf,
    /// The moment that a .png shows [default: the end]
    #[arg(long, value_name = "T", value_parser = parse_time, allow_hyphen_values = true)]
    at: Option<Time>,
    /// Where a .gif begins; --until says where it ends
    #[arg(long, value_name = "T", value_parser = parse_time, allow_hyphen_values = true)]
    from: Option<Time>,
    /// The size in pixels [default: that of the script's stage, or 640x360]
    #[arg(long, value_name = "WxH", value_parser = parse_size)]
    size: Option<[u16; 2]>,
    /// The side from which skeletons are seen, in degrees: 0,0 is the front [default: 55,12]
    #[arg(long, value_name = "TURN[,TILT]", value_parser = parse_view, allow_hyphen_values = true)]
    view: Option<View>,
    /// Frames a second, up to 50
    #[arg(long, value_name = "N", default_value_t = MAX_FPS, value_parser = parse_fps, allow_hyphen_values = true)]
    fps: f64,
    /// The colours of the stage
    #[arg(long, value_enum, default_value_t = ThemeFlag::Light)]
    theme: ThemeFlag,
}

impl Render {
    pub fn execute(self) -> Outcome {
        files::check_extension(&self.output, &["gif", "png"])?;
        let is_still = files::extension(&self.output) == "png";
        self.check_flags(is_still).map_err(|fault| Failure::Call(fault.to_owned()))?;
        let script = self.scenario.script(Some(&self.output))?;
        let moments = Vec::from_iter(self.scenario.until.or(self.at));
        let plan = self.scenario.plan(script.as_ref(), &moments)?;
        let (run, art) = (RunSize::of(&plan)?, art_files::load_and_report(script.as_ref()));
        let bytes = if is_still {
            self.still(&plan, &run, &art)?
        } else {
            self.animation(&plan, &run, &art)?
        };
        files::write_atomically(&self.output, &bytes)
    }

    fn check_flags(&self, is_still: bool) -> Result<(), &'static str> {
        match is_still {
            true if self.from.is_some() => Err("--from is for a .gif; a .png takes --at"),
            false if self.at.is_some() => {
                Err("--at is for a .png; a .gif takes --from and --until")
            }
            false if self.fps > MAX_FPS => Err("--fps: a GIF can show at most 50 frames a second"),
            _ => Ok(()),
        }
    }

    fn still(&self, plan: &Plan, run: &RunSize, art: &(Art, DiskLoader)) -> Outcome<Vec<u8>> {
        let moment = within(run, "--at", self.at.unwrap_or(run.stop))?;
        let recording = record(plan, run, &[moment])?;
        let (scene, mut painter) = self.set_up(&recording, art)?;
        png::encode(&painter.paint(&scene.frame(recording.frame_at(moment))))
    }

    fn animation(&self, plan: &Plan, run: &RunSize, art: &(Art, DiskLoader)) -> Outcome<Vec<u8>> {
        let from = within(run, "--from", self.from.unwrap_or(run.start))?;
        let shown = RunSize { start: from, ..*run };
        if shown.affordable_fps(self.fps, MAX_FRAMES, MAX_VALUES) < self.fps {
            return Err(Failure::Call(format!(
                "{} s at {} frames a second is too much for a GIF; lower --until or --fps",
                rounded(shown.seconds()),
                self.fps
            )));
        }
        let rests = self.scenario.until.is_none() && !run.is_unfinished;
        let mut times: Vec<_> = steps(&shown, self.fps).collect();
        times.extend((rests || times.is_empty()).then_some(run.stop));

        let recording = record(plan, run, &times)?;
        let (scene, mut painter) = self.set_up(&recording, art)?;
        let mut gif = Gif::new(self.size(&art.0))?;
        let progress = progress_bar(times.len());
        for time in progress.wrap_iter(times.into_iter()) {
            gif.add(
                painter.paint(&scene.frame(recording.frame_at(time))),
                (time - from).as_secs(),
            )?;
        }
        gif.finish(shown.seconds() + if rests { REST } else { 0.0 })
    }

    fn set_up<'a>(
        &self,
        recording: &'a Recording,
        (art, loader): &(Art, DiskLoader),
    ) -> Outcome<(Scene<'a>, Painter)> {
        let size @ [width, height] = self.size(art);
        let scene = Scene::new(recording, art, f64::from(width) / f64::from(height));
        // The run has named its images by now.
        self.scenario.protect_inputs(Some(&self.output), &loader.watchlist)?;
        art_files::report(&scene.warnings);
        let view = self.view.unwrap_or(View::USUAL);
        let painter = Painter::new(&scene, &art.sheets, size, self.theme.into(), view)?;
        Ok((scene, painter))
    }

    /// A declared stage that is too large for a picture shrinks to fit.
    fn size(&self, art: &Art) -> [u16; 2] {
        let declared = art.stage.map(|stage| {
            let zoom = (f64::from(*SIDES.end()) / stage.size[0].max(stage.size[1])).min(1.0);
            stage.size.map(|side| ((side * zoom).round() as u16).max(*SIDES.start()))
        });
        self.size.or(declared).unwrap_or(USUAL_SIZE)
    }
}

fn within(run: &RunSize, flag: &str, time: Time) -> Outcome<Time> {
    let RunSize { start, stop, .. } = *run;
    if (start..=stop).contains(&time) {
        return Ok(time);
    }
    Err(Failure::Call(format!(
        "{flag} {time} is outside the run, which is from {start} to {stop} s"
    )))
}

/// Records at `times`, and all along for the view and the trails, so that any two pictures of a
/// run are framed alike.
fn record(plan: &Plan, run: &RunSize, times: &[Time]) -> Outcome<Recording> {
    let all_along = steps(run, run.affordable_fps(FPS_TO_FIT, FRAMES_TO_FIT, MAX_VALUES));
    let times = all_along.chain(times.iter().copied()).chain([run.stop]);
    effects::record(plan, &Sampling::at(times.collect()), Recorder::default())
}

/// From the start up to the stop, which is left out.
fn steps(&RunSize { start, stop, .. }: &RunSize, fps: f64) -> impl Iterator<Item = Time> {
    let steps = (0..).map_while(move |step: u32| Time::from_secs(f64::from(step) / fps));
    steps.take_while(move |&step| step < stop - start).map(move |step| start + step)
}

/// The bar shows only on a terminal.
fn progress_bar(frames: usize) -> ProgressBar {
    let style =
        ProgressStyle::with_template("rendering {wide_bar:.cyan} {pos}/{len} frames, {eta}");
    ProgressBar::new(frames as u64)
        .with_style(style.unwrap_or_else(|_| ProgressStyle::default_bar()))
        .with_finish(ProgressFinish::AndClear)
}

fn parse_view(text: &str) -> Result<View, String> {
    let degrees =
        |text: &str, most: f32| text.trim().parse().ok().filter(|it: &f32| it.abs() <= most);
    let (turn, tilt) = match text.split_once(',') {
        Some((turn, tilt)) => (turn, degrees(tilt, 90.0)),
        None => (text, Some(View::USUAL.tilt)),
    };
    let view = degrees(turn, 360.0).zip(tilt).map(|(turn, tilt)| View { turn, tilt });
    view.ok_or_else(|| {
        "expected a turn of -360 to 360, and any tilt of -90 to 90, as in 90,10".to_owned()
    })
}

fn parse_size(text: &str) -> Result<[u16; 2], String> {
    let side = |text: &str| text.trim().parse().ok().filter(|side| SIDES.contains(side));
    let size = text.split_once(['x', 'X']).and_then(|(w, h)| Some([side(w)?, side(h)?]));
    size.ok_or_else(|| {
        format!(
            "expected a size such as 640x360, with sides of {} to {}",
            SIDES.start(),
            SIDES.end()
        )
    })
}
