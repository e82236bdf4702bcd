//! Samples what is moving. The library's kernels are inlined here, and so are vectorised, which the
//! compiler does not do in a crate that it optimises for size.

use animscript::tools::Kind;
use animscript::{Color, PropertyType, Quat, Runtime};

/// A tag, a kind and four components.
pub type Row = [f64; 6];

/// The values of one tick. It is kept between ticks for its room.
#[derive(Default)]
pub struct Samples {
    /// The tags of the numbers that are moving.
    pub tags: Vec<u32>,
    /// Whether those differ from the last tick's.
    pub has_new_tags: bool,
    pub numbers: Vec<f32>,
    /// Any other values but texts.
    pub rows: Vec<Row>,
}

impl Samples {
    /// Replaces its contents with the watched properties that are moving.
    #[inline(never)]
    pub fn take(&mut self, runtime: &mut Runtime) {
        self.has_new_tags = false;
        self.numbers.clear();
        self.rows.clear();
        runtime.for_each_moving::<f32>(|tags, numbers| {
            self.take_tags(tags);
            self.numbers.extend_from_slice(numbers);
        });
        self.has_new_tags |= self.tags.len() > self.numbers.len();
        self.tags.truncate(self.numbers.len());
        self.take_rows::<[f32; 2], 2>(runtime, Kind::Vec2);
        self.take_rows::<[f32; 3], 3>(runtime, Kind::Vec3);
        self.take_rows::<[f32; 4], 4>(runtime, Kind::Vec4);
        self.take_rows::<Color, 4>(runtime, Kind::Color);
        self.take_rows::<Quat, 4>(runtime, Kind::Quat);
        self.take_rows::<bool, 1>(runtime, Kind::Bool);
    }

    /// To compare them is faster than to copy them, for which an engine calls out of the wasm.
    fn take_tags(&mut self, tags: &[u32]) {
        let start = self.numbers.len();
        let differences = |old: &[u32]| old.iter().zip(tags).fold(0, |all, (a, b)| all | a ^ b);
        if self.tags.get(start..start + tags.len()).map(differences) != Some(0) {
            self.tags.truncate(start);
            self.tags.extend_from_slice(tags);
            self.has_new_tags = true;
        }
    }

    fn take_rows<T: PropertyType, const WIDTH: usize>(
        &mut self,
        runtime: &mut Runtime,
        kind: Kind,
    ) {
        let shown = |number: f32| if kind == Kind::Color { number.clamp(0.0, 1.0) } else { number };
        runtime.for_each_moving::<T>(|tags, values| {
            let rows = tags.iter().zip(values.as_chunks::<WIDTH>().0).map(|(&tag, value)| {
                row(
                    tag,
                    kind,
                    std::array::from_fn(|i| value.get(i).map_or(0.0, |&it| shown(it).into())),
                )
            });
            self.rows.extend(rows);
        });
    }
}

#[inline]
pub fn row(tag: u32, kind: Kind, [x, y, z, w]: [f64; 4]) -> Row {
    [tag.into(), (kind as u8).into(), x, y, z, w]
}
