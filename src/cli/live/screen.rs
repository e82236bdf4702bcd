//! One frame of a run as lines of text: the stage, a gauge for each row, and the latest events.

use animscript::studio::chart::{Chart, Content, Row};
use animscript::studio::recording::Recording;
use animscript::studio::scene::{Item, Scene, Shape};
use animscript::studio::text::{clipped, rounded};
use unicode_width::UnicodeWidthStr;

use crate::cli::dots::Dots;
use crate::cli::terminal::{FAINT, MOTION, STATE, STRONG, padded};

const MAX_COLUMNS: usize = 100;
const MAX_STAGE_ROWS: usize = 20;
const MIN_STAGE_ROWS: usize = 6;
const EVENT_ROWS: usize = 2;
const VALUE_COLUMNS: usize = 24;

pub struct Screen<'a> {
    scene: Scene<'a>,
    chart: Chart,
    columns: usize,
    stage_rows: usize,
    gauge_rows: usize,
    event_rows: usize,
    label_columns: usize,
}

impl<'a> Screen<'a> {
    /// Every frame fits without wrapping or scrolling, which would spoil drawing in place.
    pub fn new(recording: &'a Recording, columns: usize, rows: usize) -> Self {
        let (chart, columns) =
            (Chart::new(recording), columns.saturating_sub(1).clamp(1, MAX_COLUMNS));
        let free = rows.saturating_sub(2);
        let event_rows = chart.marks.len().min(EVENT_ROWS).min(free / 4);
        let free = free - event_rows;
        let stage_rows = (free - chart.rows.len().min(free / 2)).min(MAX_STAGE_ROWS);
        let scene = Scene::of_bodies(recording, columns as f64 / (2 * stage_rows.max(1)) as f64);
        let stage_rows =
            if scene.is_empty() || stage_rows < MIN_STAGE_ROWS { 0 } else { stage_rows };
        let gauge_rows = chart.rows.len().min(free - stage_rows);
        let labels = chart.rows[..gauge_rows].iter().map(|row| row.label.width());
        let label_columns = labels.fold("time".len(), usize::max).min(columns / 3);
        Self { scene, chart, columns, stage_rows, gauge_rows, event_rows, label_columns }
    }

    /// There are as many for every frame.
    pub fn lines(&self, frame: usize) -> Vec<String> {
        let times = &self.chart.times;
        let (time, span) = (times[frame], [times[0], times[times.len() - 1]]);
        let mut lines = self.stage(&self.scene.bodies(frame));
        lines.extend(self.chart.rows[..self.gauge_rows].iter().map(|row| self.row(row, frame)));
        if let Some(last) = lines.last_mut().filter(|_| self.gauge_rows < self.chart.rows.len()) {
            let more = format!("… and {} more", self.chart.rows.len() - self.gauge_rows + 1);
            *last = format!("{FAINT}{}{FAINT:#}", clipped(&more, self.columns));
        }
        lines.push(self.gauge("time", time, span, &format!("{time:.2} s")));

        let past = &self.chart.marks[..self.chart.marks.partition_point(|it| it.time <= time)];
        let latest = past[past.len().saturating_sub(self.event_rows)..].iter();
        let latest =
            latest.map(|mark| clipped(&format!("{:.3} s  {}", mark.time, mark.text), self.columns));
        lines.extend(latest.chain(std::iter::repeat(String::new())).take(self.event_rows));
        lines
    }

    /// Outlines, with their texts written across them.
    fn stage(&self, items: &[Item]) -> Vec<String> {
        let dots_a_unit = (self.columns * 2) as f64 / self.scene.size[0];
        let mut dots = Dots::new(self.columns, self.stage_rows);
        let mut texts = Vec::new();
        for item in items.iter().filter(|item| item.opacity > 0.25) {
            let place = |point| item.transform.apply(point).map(|it| it * dots_a_unit);
            match &item.shape {
                Shape::Box { size, filled: true, .. } => {
                    let [x, y] = size.map(|side| f64::from(side) / 2.0);
                    dots.line(&[[-x, -y], [x, -y], [x, y], [-x, y], [-x, -y]].map(place));
                }
                Shape::Text { text, .. } => texts.push((place([0.0, 0.0]), text)),
                _ => {}
            }
        }
        let mut rows: Vec<_> = dots.rows().collect();
        for ([x, y], text) in texts {
            let left = ((x / 2.0 - text.width() as f64 / 2.0).round() as usize).min(self.columns);
            // Counting columns by characters holds only while the row has no wide ones.
            if let Some(row) =
                rows.get_mut((y / 4.0) as usize).filter(|row| row.width() == row.chars().count())
            {
                let text = clipped(text, self.columns - left);
                let after = row.chars().skip(left + text.width());
                *row = row.chars().take(left).chain(text.chars()).chain(after).collect();
            }
        }
        rows.iter().map(|row| format!("{MOTION}{}{MOTION:#}", row.trim_end())).collect()
    }

    fn row(&self, row: &Row, frame: usize) -> String {
        let (time, is_last) = (self.chart.times[frame], frame + 1 == self.chart.times.len());
        match &row.content {
            Content::Curve { values, range, .. } => {
                let value = values[frame].map_or(range[0], f64::from);
                self.gauge(&row.label, value, *range, &rounded(value))
            }
            Content::Words { spans } | Content::Colours { spans } => {
                let begun = &spans[..spans.partition_point(|span| span.start <= time)];
                let current =
                    begun.last().filter(|span| time < span.end || is_last && time == span.end);
                let room = self.columns.saturating_sub(self.label_columns + 2);
                let word = clipped(current.map_or("", |span| &span.value), room);
                format!("{}{STATE}{word}{STATE:#}", self.label(&row.label))
            }
        }
    }

    fn gauge(&self, label: &str, value: f64, [low, high]: [f64; 2], caption: &str) -> String {
        let room = self.columns.saturating_sub(self.label_columns + 2);
        let length = room - (room / 3).min(VALUE_COLUMNS);
        let full = (((value - low) / (high - low) * length as f64).round() as usize).min(length);
        let (done, rest) = ("━".repeat(full), "─".repeat(length - full));
        let caption = clipped(&format!(" {caption}"), room - length);
        format!("{}{MOTION}{done}{MOTION:#}{FAINT}{rest}{FAINT:#}{caption}", self.label(label))
    }

    fn label(&self, label: &str) -> String {
        let label = padded(&clipped(label, self.label_columns), self.label_columns + 2, " ");
        format!("{STRONG}{label}{STRONG:#}")
    }
}

#[cfg(test)]
mod tests {
    use animscript::Script;
    use animscript::studio::Recorder;
    use animscript::studio::scenario::Scenario;
    use animscript::studio::simulation::Sampling;
    use anstream::adapter::strip_str;
    use unicode_width::UnicodeWidthStr;

    use super::Screen;

    #[test]
    fn every_frame_fits_the_terminal_and_text_stays_text() {
        let source = r#"prop text = "你好\u{1b}[2J"; actor dots[30]
            emit said(text); tween position to (90, 0), dots.position to (0, 90)"#;
        let script = Script::compile("a.anim", source).unwrap();
        let plan = Scenario::default().plan(Some(&script)).unwrap();
        let recording = Recorder::default().record(&plan, &Sampling::Ticks(4.0)).unwrap();
        for (columns, rows) in [(80, 24), (200, 60), (20, 8), (6, 2)] {
            let screen = Screen::new(&recording, columns, rows);
            for frame in 0..recording.frames.len() {
                let lines = screen.lines(frame);
                assert!(lines.len() < rows && lines.len() == screen.lines(0).len());
                assert!(lines.iter().all(|line| strip_str(line).to_string().width() < columns));
                assert!(columns < 80 || lines.concat().contains(r#"said("你好\u{1b}[2J")"#));
            }
        }
    }
}
