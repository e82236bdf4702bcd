//! What is written around the actors: their names, their clips and what they say.

use super::body::Body;
use super::camera::{Camera, Room};
use super::figure::Figure;
use super::shape::{Align, Area, Item};
use crate::studio::recording::{Clip, RecordedFrame};
use crate::studio::text::clipped;
use crate::studio::theme::Ink;

const NAME_HEIGHT: f64 = 15.0;
const CLIP_HEIGHT: f64 = 30.0;
const BUBBLE_HEIGHT: f64 = 26.0;
const MAX_STACK: f64 = 150.0;
const MAX_TRACKS: usize = 4;
/// With more figures than this, names and clips would hide them.
const MAX_FIGURES: usize = 24;

pub fn room(figures: &[Figure]) -> Room {
    let height = |figure: &Figure| {
        let name = if is_named(figure, figures) { NAME_HEIGHT } else { 0.0 };
        name + CLIP_HEIGHT * figure.tracks.min(MAX_TRACKS) as f64
    };
    let has_speech =
        figures.iter().any(|it| it.visible_frames().any(|at| speech(it, at).is_some()));
    // Skeletons that share a space have their captions in one stack.
    let in_space = figures.iter().filter(|it| it.body.skeleton().is_some_and(|it| it.is_in_space));
    let stack = in_space.map(height).sum::<f64>().min(MAX_STACK);
    Room {
        sides: 36.0,
        above: 28.0 + if has_speech { BUBBLE_HEIGHT } else { 0.0 },
        below: 40.0 + figures.iter().map(height).fold(stack, f64::max),
    }
}

/// The names and the clips.
pub fn draw(
    figures: &[Figure],
    camera: &Camera,
    index: usize,
    frame: &RecordedFrame,
    items: &mut Vec<Item>,
) {
    if figures.len() > MAX_FIGURES {
        return;
    }
    let mut taken: Vec<Area> = Vec::new();
    for figure in figures.iter().rev() {
        let opacity = figure.placements[index].opacity;
        if opacity <= 0.0 {
            continue;
        }
        let [x, y] = camera.transform().apply(figure.middle(index));
        let mut top = y + figure.depth(index) * camera.zoom + 4.0;

        let name = is_named(figure, figures).then(|| name_tag(&figure.name));
        let clips = frame.poses[figure.member].clips.iter().take(MAX_TRACKS);
        for (size, parts) in name.into_iter().chain(clips.map(|it| clip_tag(it, figure.hue))) {
            let mut area = Area::around([x, top + size[1] / 2.0], size);
            while let Some(other) = taken.iter().find(|other| other.overlaps(area)) {
                area.top = other.bottom();
            }
            items.extend(parts.into_iter().map(|it| it.at(x, area.middle()[1]).faded(opacity)));
            top = area.bottom();
            taken.push(area);
        }
    }
}

pub fn draw_speech(figures: &[Figure], camera: &Camera, index: usize, items: &mut Vec<Item>) {
    for figure in figures.iter().rev().filter(|figure| figure.placements[index].is_visible()) {
        if let Some(text) = speech(figure, index) {
            let [x, y] = camera.transform().apply(figure.middle(index));
            let tip = [x, y - figure.reach(index)[1] * camera.zoom - 4.0];
            let parts = bubble(text, figure.ink(index), tip, camera.view);
            items.extend(parts.map(|part| part.faded(figure.placements[index].opacity)));
        }
    }
}

/// Plates and members of groups carry their own labels.
fn is_named(figure: &Figure, all: &[Figure]) -> bool {
    let is_alone = all.len() == 1 && figure.member == 0;
    !is_alone
        && matches!(figure.body, Body::Face | Body::Block | Body::Imported(_) | Body::Declared(_))
}

fn speech(figure: &Figure, frame: usize) -> Option<&str> {
    let text = &*figure.placements[frame].text;
    (!text.is_empty() && figure.body.speaks(frame)).then_some(text)
}

fn name_tag(name: &str) -> ([f64; 2], Vec<Item>) {
    let label = Item::text(&clipped(name, 20), 11.0, Align::Center, Ink::MUTED);
    ([label.width(), NAME_HEIGHT], vec![label])
}

fn clip_tag(clip: &Clip, hue: Ink) -> ([f64; 2], Vec<Item>) {
    let label = Item::text(&clipped(&clip.name, 24), 12.0, Align::Center, Ink::TEXT);
    let size = [label.width().max(44.0) + 16.0, CLIP_HEIGHT - 3.0];
    let progress = Item::bar(size[0] - 14.0, 3.0, [0.0, clip.progress], hue);
    let card = [Item::rounded(size, 6.0, Ink::PANEL), Item::outline(size, 6.0, Ink::LINE)];
    let parts = card.into_iter().chain([label.at(0.0, -3.5)]);
    ([size[0], CLIP_HEIGHT], parts.chain(progress.map(|part| part.at(0.0, 7.5))).collect())
}

/// A speech bubble that points at `tip`, and moves sideways to stay in view.
fn bubble(text: &str, ink: Ink, tip: [f64; 2], view: Area) -> [Item; 4] {
    let label = Item::text(text, 13.0, Align::Center, Ink::TEXT);
    let size = [label.width() + 20.0, BUBBLE_HEIGHT];
    let half = size[0] / 2.0 + 4.0;
    let x = tip[0].min(view.right() - half).max(view.left + half);
    let y = tip[1] - 6.0 - BUBBLE_HEIGHT / 2.0;
    [
        Item::line([[tip[0], y], tip], 1.0, ink),
        Item::rounded(size, 10.0, Ink::PANEL).at(x, y),
        Item::outline(size, 10.0, ink).at(x, y),
        label.at(x, y),
    ]
}
