//! The stage: each frame of a recording as a list of plain shapes.
//!
//! Only this module decides what is on the stage. The page, the pictures and the terminal paint.

// Each module imports only from those listed before it.
mod shape;

mod placement;

mod body;
mod gauges;

mod figure;

mod camera;

mod captions;

use animscript::Time;

pub use shape::{Align, Item, Shape};

use super::recording::Recording;
use super::sheets::Sheets;
use super::theme::Ink;
use camera::{Camera, Room};
use figure::Figure;
use gauges::Gauges;
use shape::{Area, text_width};

/// The length of the stage's shorter side, in the units of its shapes.
const SHORT_SIDE: f64 = 360.0;
const MARGIN: f64 = 14.0;
const NOTICE_SECONDS: f64 = 1.2;
const MAX_NOTICES: usize = 3;

pub struct Scene<'a> {
    pub size: [f64; 2],
    recording: &'a Recording,
    /// From back to front.
    figures: Vec<Figure>,
    camera: Camera,
    gauges: Gauges,
}

impl<'a> Scene<'a> {
    /// `aspect` is the stage's width over its height.
    pub fn new(recording: &'a Recording, sheets: &Sheets, aspect: f64) -> Self {
        let whole = whole_stage(aspect);
        let mut gauges = Gauges::new(recording);
        let figures = figure::cast(recording, sheets, gauges.is_empty());
        let view = gauges.take_room(whole, MARGIN, figures.is_empty());
        let camera = Camera::fit(&figures, view, captions::room(&figures));
        Self { size: [whole.width, whole.height], recording, figures, camera, gauges }
    }

    /// A stage that leaves no room for anything but [`Self::bodies`], and has no sprites.
    pub fn of_bodies(recording: &'a Recording, aspect: f64) -> Self {
        let (whole, figures) =
            (whole_stage(aspect), figure::cast(recording, &Sheets::default(), false));
        let camera =
            Camera::fit(&figures, whole, Room { sides: MARGIN, above: MARGIN, below: MARGIN });
        Self {
            size: [whole.width, whole.height],
            recording,
            figures,
            camera,
            gauges: Gauges::default(),
        }
    }

    /// Whether no actor has a body.
    pub fn is_empty(&self) -> bool {
        self.figures.is_empty()
    }

    /// What lies behind every frame, on [`Ink::GROUND`].
    pub fn backdrop(&self) -> Vec<Item> {
        let mut items = if self.is_empty() { Vec::new() } else { self.camera.grid(self.size) };
        items.extend(self.figures.iter().filter_map(|figure| self.camera.trail(figure)));
        self.gauges.draw_panel(&mut items);
        items
    }

    pub fn frame(&self, index: usize) -> Vec<Item> {
        let frame = &self.recording.frames[index];
        let mut items = self.bodies(index);
        captions::draw(&self.figures, &self.camera, index, frame, &mut items);
        self.gauges.draw(frame, &mut items);
        self.draw_notices(frame.time, &mut items);
        items
    }

    /// The actors alone.
    pub fn bodies(&self, index: usize) -> Vec<Item> {
        let view = self.camera.transform();
        self.figures.iter().flat_map(|figure| figure.draw(index, view)).collect()
    }

    /// The clock, and the newest events while they fade.
    fn draw_notices(&self, now: Time, items: &mut Vec<Item>) {
        let y = self.size[1] - MARGIN - 4.0;
        let clock = format!("{:.2} s", now.as_secs());
        items.push(Item::text(&clock, 11.0, Align::Left, Ink::MUTED).at(MARGIN, y));

        let marks = &self.recording.marks;
        let past = &marks[..marks.partition_point(|mark| mark.time <= now)];
        let mut x = MARGIN + text_width(&clock, 11.0) + 12.0;
        for mark in past.iter().rev().take(MAX_NOTICES) {
            let opacity = ((NOTICE_SECONDS - (now - mark.time).as_secs()) * 4.0).min(1.0);
            let ink = Ink::of_mark(mark.kind);
            let label = Item::text(&mark.text, 11.0, Align::Left, Ink::TEXT);
            let width = label.width() + 30.0;
            if opacity <= 0.0 || x + width > self.camera.view.right() {
                break;
            }
            let parts = [
                Item::rounded([width, 20.0], 10.0, Ink::PANEL).at(width / 2.0, 0.0),
                Item::outline([width, 20.0], 10.0, ink).at(width / 2.0, 0.0).faded(0.6),
                Item::rounded([6.0, 6.0], 3.0, ink).at(11.0, 0.0),
                label.at(20.0, 0.0),
            ];
            items.extend(parts.map(|part| part.at(x, y).faded(opacity)));
            x += width + 6.0;
        }
    }
}

fn whole_stage(aspect: f64) -> Area {
    let (width, height) = (SHORT_SIDE * aspect.max(1.0), SHORT_SIDE / aspect.min(1.0));
    Area { left: 0.0, top: 0.0, width, height }
}
