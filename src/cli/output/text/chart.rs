//! How each track and value moved, on one time axis.

use std::mem::discriminant;

use animscript::Time;
use animscript::studio::simulation::{Reading, Simulation};
use animscript::studio::text::clipped;
use animscript::studio::wording::{describe, track_name, without_self};
use anstyle::Style;
use indexmap::IndexMap;
use unicode_width::UnicodeWidthStr;

use super::axis::Axis;
use super::trace::{Curve, WordRow};
use crate::cli::terminal::{FAINT, MOTION, STATE, STRONG, padded};

const MAX_ROWS: usize = 28;
const MAX_STEADY_VALUES: usize = 8;
const MAX_LABEL_WIDTH: usize = 28;

pub struct Chart {
    axis: Axis,
    tracks: IndexMap<(String, u32), WordRow>,
    properties: Vec<Property>,
}

struct Property {
    name: String,
    first: Reading,
    /// By the suffixes of the components.
    curves: Vec<(&'static str, Curve)>,
    lane: Option<WordRow>,
}

/// One line of the chart.
struct Line {
    label: String,
    style: Style,
    drawing: String,
    caption: String,
}

impl Property {
    fn new(name: &str, first: &Reading, columns: usize) -> Self {
        Self {
            name: name.to_owned(),
            first: first.clone(),
            curves: first
                .components()
                .map(|(suffix, value)| (suffix, Curve::new(value, columns)))
                .collect(),
            lane: first.word().map(|word| WordRow::new(word, columns)),
        }
    }

    fn add(&mut self, half_column: usize, reading: &Reading) {
        for ((_, curve), &value) in self.curves.iter_mut().zip(reading.numbers()) {
            curve.add(half_column, value);
        }
        if let Some((lane, word)) = self.lane.as_mut().zip(reading.word()) {
            lane.add(half_column / 2, word);
        }
    }

    fn moving_curves(&self) -> impl Iterator<Item = &(&'static str, Curve)> {
        self.curves.iter().filter(|(_, curve)| curve.moves())
    }

    fn changing_lane(&self) -> Option<&WordRow> {
        self.lane.as_ref().filter(|lane| lane.changes)
    }

    fn is_steady(&self) -> bool {
        self.moving_curves().next().is_none() && self.changing_lane().is_none()
    }
}

impl Chart {
    pub fn new(axis: Axis) -> Self {
        Self { axis, tracks: IndexMap::new(), properties: Vec::new() }
    }

    pub fn sample(&mut self, time: Time, simulation: &Simulation) {
        let (half_column, columns) = (self.axis.half_column_of(time), self.axis.columns());
        for ((actor, track), clip) in simulation.leading_clips() {
            let lane = self.tracks.entry((actor.to_owned(), track));
            lane.or_insert_with(|| WordRow::new(clip.name, columns))
                .add(half_column / 2, clip.name);
        }
        for (index, (name, reading)) in simulation.values_by_age().enumerate() {
            let fresh = || Property::new(name, reading, columns);
            match self.properties.get_mut(index) {
                None => self.properties.push(fresh()),
                // A property's first write may change its type.
                Some(known) if discriminant(&known.first) != discriminant(reading) => {
                    *known = fresh();
                }
                Some(_) => {}
            }
            self.properties[index].add(half_column, reading);
        }
    }

    pub fn lines(&self) -> Vec<String> {
        let mut rows = self.rows();
        let shown: Vec<Line> = rows.by_ref().take(MAX_ROWS).flatten().collect();
        if shown.is_empty() || self.axis.is_empty() {
            return Vec::new();
        }
        let width = shown.iter().map(|line| line.label.width()).max().unwrap_or(0);
        let mut lines: Vec<_> = shown
            .iter()
            .map(|Line { label, style, drawing, caption }| {
                let (label, tail) = (padded(label, width, " "), format!("  {caption}"));
                let drawing = if caption.is_empty() { drawing.trim_end() } else { drawing };
                format!("{STRONG}{label}{STRONG:#}  {style}{drawing}{style:#}{}", tail.trim_end())
            })
            .collect();
        lines
            .extend(self.axis.lines().map(|line| format!("{:width$}  {FAINT}{line}{FAINT:#}", "")));
        match rows.count() {
            0 => {}
            more => {
                lines.push(format!("{FAINT}… and {more} more; --format csv has them all{FAINT:#}"))
            }
        }
        lines
    }

    /// The tracks, then the properties that changed. The fewer the curves, the taller each is.
    fn rows(&self) -> impl Iterator<Item = Vec<Line>> {
        let label = |name: &str| clipped(without_self(name), MAX_LABEL_WIDTH);
        let tracks = self.tracks.iter().map(move |((actor, track), lane)| {
            vec![Line {
                label: label(&track_name(actor, *track)),
                style: STATE,
                drawing: lane.draw(),
                caption: String::new(),
            }]
        });
        let height = match self.properties.iter().flat_map(Property::moving_curves).count() {
            0..=1 => 6,
            2..=4 => 3,
            _ => 1,
        };
        let properties = self.properties.iter().flat_map(move |property| {
            let name = &property.name;
            let curves = property.moving_curves().map(move |(suffix, curve)| {
                let mut label = label(&format!("{name}{suffix}"));
                let lines = curve.draw(height).into_iter().zip(curve.captions(height));
                lines
                    .map(|(drawing, caption)| Line {
                        label: std::mem::take(&mut label),
                        style: MOTION,
                        drawing,
                        caption,
                    })
                    .collect()
            });
            curves.chain(property.changing_lane().map(|lane| {
                let caption = format!("{} → {}", clipped(&lane.first, 16), clipped(&lane.last, 16));
                vec![Line { label: label(name), style: STATE, drawing: lane.draw(), caption }]
            }))
        });
        tracks.chain(properties)
    }

    /// The properties that kept the value with which they began.
    pub fn steady_values(&self) -> Vec<String> {
        let mut steady = self.properties.iter().filter(|property| property.is_steady());
        let line = |property: &Property| {
            let name = clipped(without_self(&property.name), MAX_LABEL_WIDTH);
            format!("{STRONG}{name}{STRONG:#} stays {}", clipped(&describe(&property.first), 60))
        };
        let mut lines: Vec<_> = steady.by_ref().take(MAX_STEADY_VALUES).map(line).collect();
        match steady.count() {
            0 => {}
            more => lines.push(format!("{FAINT}… and {more} more that do not change{FAINT:#}")),
        }
        lines
    }
}
