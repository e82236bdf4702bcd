//! The few things that a painter must be able to draw.

use serde::Serialize;
use unicode_width::UnicodeWidthStr;

use crate::studio::text::clipped;
use crate::studio::theme::Ink;

const MAX_TEXT_COLUMNS: usize = 48;
/// The width of a column of text, as a share of the font's size. Painters' fonts differ.
pub const COLUMN_WIDTH: f64 = 0.58;

#[derive(Clone, PartialEq, Serialize)]
pub struct Item {
    #[serde(flatten)]
    pub shape: Shape,
    pub ink: Ink,
    pub opacity: f32,
    pub transform: Transform,
}

#[derive(Clone, PartialEq, Serialize)]
#[serde(tag = "shape", rename_all = "lowercase")]
pub enum Shape {
    /// A box around the origin. An outline is one unit wide.
    Box {
        size: [f32; 2],
        radius: f32,
        filled: bool,
    },
    /// An ellipse around the origin.
    Oval {
        size: [f32; 2],
    },
    /// Each corner is a curve that takes the share `rounding` of the edges that meet there.
    Polygon {
        points: Vec<[f32; 2]>,
        rounding: f32,
    },
    Line {
        points: Vec<[f32; 2]>,
        width: f32,
    },
    /// Lines in space, which a [`View`] makes flat. Each point has a dot of this radius.
    Wires {
        lines: Vec<Vec<[f32; 3]>>,
        width: f32,
        dot: f32,
    },
    /// A line of the script's own text, centred vertically on the origin, which is at the share
    /// `pivot` of its width.
    Letters {
        text: String,
        size: f32,
        pivot: f32,
    },
    /// A line of text, centred vertically on the origin, and squeezed if wider than `room`.
    Text {
        text: String,
        size: f32,
        align: Align,
        room: f32,
    },
    /// A part of a sheet's image, with its top left corner at the origin. The ink is a tint.
    Sprite {
        sheet: usize,
        area: [u32; 4],
    },
    /// An image around the origin, cut to a box, an oval or a polygon. The ink is a tint.
    Image {
        image: usize,
        size: [f32; 2],
        within: Box<Shape>,
    },
}

/// The side from which space is seen, in degrees. At 0 and 0, +x is right, +y up and +z near.
#[derive(Clone, Copy, Serialize)]
pub struct View {
    /// Turns +z to the right.
    pub turn: f32,
    /// Looks down from above.
    pub tilt: f32,
}

#[derive(Clone, Copy, PartialEq, Serialize)]
#[serde(rename_all = "lowercase")]
pub enum Align {
    Left,
    Center,
    Right,
}

/// The six numbers of a canvas or SVG matrix.
#[derive(Clone, Copy, PartialEq)]
pub struct Transform(pub [f64; 6]);

#[derive(Clone, Copy, Default)]
pub struct Area {
    pub left: f64,
    pub top: f64,
    pub width: f64,
    pub height: f64,
}

pub fn text_width(text: &str, size: f64) -> f64 {
    text.width() as f64 * size * COLUMN_WIDTH
}

impl Shape {
    pub fn rounded_box([width, height]: [f64; 2], radius: f64, filled: bool) -> Self {
        let radius = radius.min(width / 2.0).min(height / 2.0) as f32;
        Self::Box { size: [width as f32, height as f32], radius, filled }
    }
}

impl View {
    pub const USUAL: Self = Self { turn: 55.0, tilt: 12.0 };

    pub fn flat(self, [x, y, z]: [f32; 3]) -> [f32; 2] {
        let [turn, tilt] = [self.turn, self.tilt].map(|it| libm::sincosf(it.to_radians()));
        let nearness = z * turn.1 - x * turn.0;
        [x * turn.1 + z * turn.0, nearness * tilt.0 - y * tilt.1]
    }
}

impl Item {
    pub fn new(shape: Shape, ink: Ink) -> Self {
        Self { shape, ink, opacity: 1.0, transform: Transform::shift(0.0, 0.0) }
    }

    pub fn rounded(size: [f64; 2], radius: f64, ink: Ink) -> Self {
        Self::new(Shape::rounded_box(size, radius, true), ink)
    }

    pub fn outline(size: [f64; 2], radius: f64, ink: Ink) -> Self {
        Self::new(Shape::rounded_box(size, radius, false), ink)
    }

    /// A track around the origin, and the `part` of it that is full, as shares of its length.
    pub fn bar(length: f64, thickness: f64, part: [f64; 2], ink: Ink) -> [Self; 2] {
        let [from, to] = part.map(|share| (share.clamp(0.0, 1.0) - 0.5) * (length - thickness));
        let full = [(to - from).abs() + thickness, thickness];
        [
            Self::rounded([length, thickness], thickness, Ink::LINE),
            Self::rounded(full, thickness, ink).at(from.midpoint(to), 0.0),
        ]
    }

    pub fn line(points: impl IntoIterator<Item = [f64; 2]>, width: f32, ink: Ink) -> Self {
        let points = points.into_iter().map(|point| point.map(|it| it as f32)).collect();
        Self::new(Shape::Line { points, width }, ink)
    }

    /// Any text, on one line of bounded length.
    pub fn text(text: &str, size: f64, align: Align, ink: Ink) -> Self {
        // This runs in every frame, so it reads no more than can show, with room for accents.
        let start: String = text.chars().take(8 * MAX_TEXT_COLUMNS).collect();
        let text = clipped(&start.replace('\n', " "), MAX_TEXT_COLUMNS);
        let room = (text_width(&text, size) + size / 2.0) as f32;
        Self::new(Shape::Text { text, size: size as f32, align, room }, ink)
    }

    /// About how wide a text is. Any other shape gives 0.
    pub fn width(&self) -> f64 {
        match &self.shape {
            Shape::Text { text, size, .. } => text_width(text, f64::from(*size)),
            _ => 0.0,
        }
    }

    pub fn at(self, x: f64, y: f64) -> Self {
        self.through(Transform::shift(x, y))
    }

    pub fn through(self, outer: Transform) -> Self {
        Self { transform: self.transform.then(outer), ..self }
    }

    pub fn faded(self, opacity: f64) -> Self {
        Self { opacity: self.opacity * opacity as f32, ..self }
    }
}

impl Transform {
    pub fn shift(x: f64, y: f64) -> Self {
        Self([1.0, 0.0, 0.0, 1.0, x, y])
    }

    pub fn scale(x: f64, y: f64) -> Self {
        Self([x, 0.0, 0.0, y, 0.0, 0.0])
    }

    pub fn then(self, outer: Self) -> Self {
        let ([a, b, c, d, x, y], [oa, ob, oc, od, ..]) = (self.0, outer.0);
        let [x, y] = outer.apply([x, y]);
        Self([oa * a + oc * b, ob * a + od * b, oa * c + oc * d, ob * c + od * d, x, y])
    }

    pub fn apply(self, [x, y]: [f64; 2]) -> [f64; 2] {
        let [a, b, c, d, right, down] = self.0;
        [a * x + c * y + right, b * x + d * y + down]
    }

    /// How far a box of this size around the origin reaches sideways and down.
    pub fn reach(self, [width, height]: [f64; 2]) -> [f64; 2] {
        let [a, b, c, d, ..] = self.0.map(f64::abs);
        [(a * width + c * height) / 2.0, (b * width + d * height) / 2.0]
    }
}

/// Single precision is plenty once the camera has been applied, and half as long to write.
impl Serialize for Transform {
    fn serialize<S: serde::Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        self.0.map(|number| number as f32).serialize(serializer)
    }
}

impl Area {
    pub fn around([x, y]: [f64; 2], [width, height]: [f64; 2]) -> Self {
        Self { left: x - width / 2.0, top: y - height / 2.0, width, height }
    }

    pub fn right(self) -> f64 {
        self.left + self.width
    }

    pub fn bottom(self) -> f64 {
        self.top + self.height
    }

    pub fn middle(self) -> [f64; 2] {
        [self.left + self.width / 2.0, self.top + self.height / 2.0]
    }

    pub fn overlaps(self, other: Self) -> bool {
        self.left < other.right()
            && other.left < self.right()
            && self.top < other.bottom()
            && other.top < self.bottom()
    }
}
