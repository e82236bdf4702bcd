//! The colours that a script writes out.

use std::ops::Range;

use super::file::File;
use super::names;

/// A colour in the text.
pub struct Swatch {
    /// Where the colour is written.
    pub range: Range<usize>,
    /// Red, green, blue and alpha in sRGB, from 0 to 1.
    pub rgba: [f32; 4],
}

/// Each `#…`, and each `rgb(…)` of plain numbers.
pub fn swatches(file: &File) -> Vec<Swatch> {
    let colors = names::find(file, &Default::default()).colors;
    let swatch = |(range, rgba): (_, [f64; 4])| Swatch {
        range,
        rgba: rgba.map(|it| it.clamp(0.0, 1.0) as f32),
    };
    colors.into_iter().map(swatch).collect()
}

/// The ways to write a colour in place of `old`, with that of `old` first.
///
/// A colour without an alpha leaves a property's alpha alone, so an old alpha is always kept.
pub fn color_spellings(rgba: [f32; 4], old: &str) -> [String; 2] {
    let is_hex = old.starts_with('#');
    let had_alpha = if is_hex { matches!(old.len(), 5 | 9) } else { old.split(',').count() > 3 };
    let parts = rgba.map(|part| part.clamp(0.0, 1.0));
    let parts = &parts[..if had_alpha || parts[3] < 1.0 { 4 } else { 3 }];
    let digits: String =
        parts.iter().map(|it| format!("{:02x}", (it * 255.0).round() as u8)).collect();
    let numbers: Vec<_> =
        parts.iter().map(|it| ((it * 1000.0).round() / 1000.0).to_string()).collect();
    let [hex, call] = [format!("#{digits}"), format!("rgb({})", numbers.join(", "))];
    if is_hex { [hex, call] } else { [call, hex] }
}
