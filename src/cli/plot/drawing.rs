//! The layout of a plot: rows from the top down, above one time axis.

use animscript::studio::chart::{Chart, Content, Row, Span, scale};
use animscript::studio::text::{clipped, counted, rounded};
use animscript::studio::theme::{Ink, Theme};
use unicode_width::UnicodeWidthStr;

use super::svg::{FONT_SIZE, Svg};

const WIDTH: f64 = 960.0;
const MARGIN: f64 = 24.0;
const GAP: f64 = 10.0;
const LANE_HEIGHT: f64 = 26.0;
const MARK_HEIGHT: f64 = 18.0;
const MARK_LINES: usize = 3;
/// About how wide a column of text is.
const COLUMN: f64 = FONT_SIZE * 0.6;
const MAX_LABEL_COLUMNS: usize = 28;
const VALUE_AXIS_WIDTH: f64 = 58.0;
const MAX_STEADY_LINES: usize = 4;
const FIGURES_AT_RIGHT: &str = r#"text-anchor="end" font-size="10.5""#;

struct Drawing<'a> {
    svg: Svg,
    chart: &'a Chart,
    /// The left and right of the time axis, and the times there.
    edges: [f64; 2],
    span: [f64; 2],
    /// Where the next row goes.
    top: f64,
}

pub fn draw(chart: &Chart, title: &str, theme: Theme) -> String {
    let labels = chart.rows.iter().map(|row| row.label.width());
    let columns = labels.fold("events".len(), usize::max).min(MAX_LABEL_COLUMNS);
    let mut drawing = Drawing {
        svg: Svg::new(theme),
        chart,
        edges: [MARGIN + columns as f64 * COLUMN + VALUE_AXIS_WIDTH, WIDTH - MARGIN],
        span: [chart.times.first(), chart.times.last()].map(|time| time.copied().unwrap_or(0.0)),
        top: MARGIN + 32.0,
    };
    let heading = r#"font-size="16" font-weight="600""#;
    drawing.svg.text(&clipped(title, 90), [MARGIN, MARGIN + 6.0], Ink::TEXT, heading);
    drawing.marks();
    let curves = chart.rows.iter().filter(|row| matches!(row.content, Content::Curve { .. }));
    let curve_height = (440.0 / curves.count() as f64).clamp(48.0, 240.0).round();
    chart.rows.iter().for_each(|row| drawing.row(row, curve_height));
    drawing.time_axis();
    drawing.footnotes();
    drawing.svg.finish(title, [WIDTH, drawing.top + MARGIN - GAP])
}

impl Drawing<'_> {
    fn x(&self, time: f64) -> f64 {
        let ([left, right], [start, end]) = (self.edges, self.span);
        left + (right - left) * (time - start) / (end - start).max(f64::MIN_POSITIVE)
    }

    /// Draws a row's label and ground, and gives its top and bottom.
    fn open_row(&mut self, label: &str, height: f64) -> [f64; 2] {
        let rows @ [top, bottom] = [self.top, self.top + height];
        let label = clipped(label, MAX_LABEL_COLUMNS);
        self.svg.text(&label, [MARGIN, top.midpoint(bottom)], Ink::TEXT, "");
        self.svg.rect(self.edges, rows, &format!(r#"rx="4" {}"#, self.svg.fill(Ink::GROUND, 1.0)));
        for tick in &self.chart.ticks {
            let x = self.x(tick.value);
            self.svg.path(&[[x, top], [x, bottom]], &self.svg.stroke(Ink::LINE, 0.75));
        }
        self.top = bottom + GAP;
        rows
    }

    fn row(&mut self, row: &Row, curve_height: f64) {
        match &row.content {
            Content::Words { spans } => self.words(row, spans),
            Content::Colours { spans } => {
                let rows = self.open_row(&row.label, LANE_HEIGHT);
                for Span { start, end, value } in spans {
                    let paint = format!(r#"fill="{value}" shape-rendering="crispEdges""#);
                    self.svg.rect([self.x(*start), self.x(*end)], rows, &paint);
                }
                self.svg.rect(self.edges, rows, &self.svg.stroke(Ink::LINE, 1.0));
            }
            Content::Curve { values, range, .. } => self.curve(row, values, *range, curve_height),
        }
    }

    fn words(&mut self, row: &Row, spans: &[Span<String>]) {
        let rows @ [top, bottom] = self.open_row(&row.label, LANE_HEIGHT);
        for Span { start, end, value } in spans {
            let [left, right] = [self.x(*start) + 0.5, self.x(*end) - 0.5];
            let strength = if value == "false" { 0.08 } else { 0.3 };
            let paint = format!(r#"rx="4" {}"#, self.svg.fill(row.ink, strength));
            self.svg.rect([left, right], rows, &paint);
            self.svg.explain(value);
            let columns = ((right - left - 8.0) / COLUMN) as usize;
            if columns >= value.width().min(3) {
                let place = [left + 6.0, top.midpoint(bottom)];
                self.svg.text(&clipped(value, columns), place, Ink::TEXT, "");
            }
        }
    }

    fn curve(&mut self, row: &Row, values: &[Option<f32>], [low, high]: [f64; 2], height: f64) {
        const INSET: f64 = 7.0;
        let [top, bottom] = self.open_row(&row.label, height);
        let y = |value: f64| {
            let share = if low < high { (value - low) / (high - low) } else { 0.5 };
            bottom - INSET - share * (bottom - top - 2.0 * INSET)
        };
        // The extremes say the most. Round values fill in where there is room for them.
        let between = scale::ticks([low, high], (height / 36.0) as u32);
        let is_clear =
            |&value: &f64| [low, high].iter().all(|&end| (y(end) - y(value)).abs() > 15.0);
        for value in between.iter().map(|tick| tick.value).filter(is_clear).chain([low, high]) {
            self.svg.path(&self.edges.map(|x| [x, y(value)]), &self.svg.stroke(Ink::LINE, 0.75));
            let place = [self.edges[0] - 8.0, y(value)];
            self.svg.text(
                &scale::rounded_within(value, [low, high]),
                place,
                Ink::MUTED,
                FIGURES_AT_RIGHT,
            );
        }
        let samples = self.chart.times.iter().zip(values);
        let points: Vec<_> =
            samples.filter_map(|(&time, &value)| Some([self.x(time), y(value?.into())])).collect();
        let points = simplified(&points);
        if let (Some(&[left, _]), Some(&[right, _])) = (points.first(), points.last()) {
            let floor = y(0_f64.clamp(low, high));
            let area = [&points[..], &[[right, floor], [left, floor]]].concat();
            self.svg.path(&area, &self.svg.fill(row.ink, 0.1));
        }
        self.svg.path(&points, &self.svg.stroke(row.ink, 2.0));
    }

    /// Each label goes on the first line with room for it. One that has none keeps its tooltip.
    fn marks(&mut self) {
        let mut ends = [f64::MIN; MARK_LINES];
        let mut placed = Vec::new();
        for mark in &self.chart.marks {
            let (x, text) = (self.x(mark.time), clipped(&mark.text, 40));
            let width = text.width() as f64 * COLUMN + 12.0;
            let is_flipped = x + width > self.edges[1];
            let left = if is_flipped { x - width } else { x };
            let line = ends.iter().position(|&end| end < left - 4.0);
            if let Some(line) = line {
                ends[line] = left + width;
            }
            placed.push((mark, x, text, is_flipped, line));
        }
        let Some(lines) = placed.iter().map(|it| it.4.unwrap_or(0) + 1).max() else { return };
        let [top, _] = self.open_row("events", lines as f64 * MARK_HEIGHT + 8.0);
        for (mark, x, text, is_flipped, line) in placed {
            let y = top + 4.0 + (line.unwrap_or(0) as f64 + 0.5) * MARK_HEIGHT;
            let (y, size) = if line.is_some() { (y, 5.0) } else { (top, 3.0) };
            let diamond = [[x - size, y], [x, y - size], [x + size, y], [x, y + size]];
            self.svg.path(&diamond, &self.svg.fill(Ink::of_mark(mark.kind), 1.0));
            self.svg.explain(&format!("{} s: {}", rounded(mark.time), mark.text));
            if line.is_some() {
                let (x, style) =
                    if is_flipped { (x - 9.0, r#"text-anchor="end""#) } else { (x + 9.0, "") };
                self.svg.text(&text, [x, y], Ink::TEXT, style);
            }
        }
    }

    fn time_axis(&mut self) {
        let (y, pen) = (self.top, self.svg.stroke(Ink::MUTED, 1.0));
        self.svg.path(&self.edges.map(|x| [x, y]), &pen);
        self.svg.text("time (s)", [MARGIN, y + 15.0], Ink::MUTED, "");
        for tick in &self.chart.ticks {
            let x = self.x(tick.value);
            self.svg.path(&[[x, y], [x, y + 5.0]], &pen);
            self.svg.text(&tick.label, [x, y + 15.0], Ink::MUTED, r#"text-anchor="middle""#);
        }
        self.top += 30.0;
    }

    fn footnotes(&mut self) {
        let columns = ((WIDTH - 2.0 * MARGIN) / COLUMN) as usize;
        let mut lines: Vec<String> = Vec::new();
        for value in &self.chart.steady {
            match lines.last_mut() {
                Some(line) if line.width() + value.width() + 3 <= columns => {
                    line.extend([" · ", value]);
                }
                Some(_) => lines.push(value.clone()),
                None => lines.push(format!("Steady: {value}")),
            }
        }
        if lines.len() > MAX_STEADY_LINES {
            lines.truncate(MAX_STEADY_LINES);
            lines.push("… and more that do not change".to_owned());
        }
        if self.chart.left_out > 0 {
            lines.push(format!("{} not shown", counted(self.chart.left_out, "more row")));
        }
        for line in lines {
            self.svg.text(&clipped(&line, columns), [MARGIN, self.top + 12.0], Ink::MUTED, "");
            self.top += 18.0;
        }
    }
}

/// Leaves out the points that a straight line passes closely enough.
fn simplified(points: &[[f64; 2]]) -> Vec<[f64; 2]> {
    const TOLERANCE: f64 = 0.05;
    const ANY_SLOPE: [f64; 2] = [f64::NEG_INFINITY, f64::INFINITY];
    let mut kept = Vec::from_iter(points.first().copied());
    // The slopes from the last point kept that pass all the points since.
    let [mut least, mut most] = ANY_SLOPE;
    for &[before, [x, y]] in points.array_windows() {
        let slope =
            |from: &[[f64; 2]], y: f64| from.last().map_or(0.0, |it| (y - it[1]) / (x - it[0]));
        if !(least..=most).contains(&slope(&kept, y)) {
            kept.push(before);
            [least, most] = ANY_SLOPE;
        }
        (least, most) =
            (least.max(slope(&kept, y - TOLERANCE)), most.min(slope(&kept, y + TOLERANCE)));
    }
    kept.extend(points.last());
    kept
}
