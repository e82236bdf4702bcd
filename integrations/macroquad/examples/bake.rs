//! Turns the pixel art in `art/` into what Aseprite would export: a PNG and its JSON, in `assets/`.

use std::collections::HashMap;
use std::error::Error;
use std::fs::{self, File};
use std::path::{Path, PathBuf};

use serde_json::json;

const SHEETS: [&str; 2] = ["sprites", "font"];
const SHEET_WIDTH: usize = 128;

type Fallible<T> = Result<T, Box<dyn Error>>;
type Pixel = [u8; 4];
type Rows = Vec<Vec<Pixel>>;

const CLEAR: Pixel = [0; 4];

struct Tag {
    name: String,
    outline: Option<Pixel>,
    milliseconds: Vec<u32>,
    frames: Vec<Rows>,
}

#[derive(Default)]
struct Art {
    inks: HashMap<char, Pixel>,
    tags: Vec<Tag>,
}

impl Art {
    fn read(sheet: &str) -> Fallible<Self> {
        let (file, mut art) = (format!("art/{sheet}.txt"), Self::default());
        for (line, number) in fs::read_to_string(path(&file))?.lines().zip(1..) {
            art.add_line(line).map_err(|fault| format!("{file}:{number}: {fault}"))?;
        }
        Ok(art)
    }

    fn add_line(&mut self, line: &str) -> Fallible<()> {
        match line.split_whitespace().collect::<Vec<_>>()[..] {
            [] | ["//", ..] => {}
            ["ink", letter, hex] => {
                let [_, r, g, b] = u32::from_str_radix(hex, 16)?.to_be_bytes();
                self.inks.insert(letter.parse()?, [r, g, b, 255]);
            }
            ["tag", name, "outlined", ref times @ ..] => {
                self.add_tag(name, Some(self.ink('k')?), times)?;
            }
            ["tag", name, ref times @ ..] => self.add_tag(name, None, times)?,
            ref rows => self.add_rows(rows)?,
        }
        Ok(())
    }

    fn add_tag(&mut self, name: &str, outline: Option<Pixel>, times: &[&str]) -> Fallible<()> {
        let milliseconds = times.iter().map(|time| time.parse()).collect::<Result<_, _>>()?;
        self.tags.push(Tag { name: name.into(), outline, milliseconds, frames: Vec::new() });
        Ok(())
    }

    /// Adds a row to each frame of the last tag.
    fn add_rows(&mut self, rows: &[&str]) -> Fallible<()> {
        let rows = rows.iter().map(|row| row.chars().map(|letter| self.ink(letter)).collect());
        let rows: Rows = rows.collect::<Fallible<_>>()?;
        let frames = &mut self.tags.last_mut().ok_or("pixels need a `tag` above them")?.frames;
        if frames.is_empty() {
            frames.resize(rows.len(), Vec::new());
        } else if !frames.iter().map(|frame| frame[0].len()).eq(rows.iter().map(Vec::len)) {
            return Err("these rows are not as wide as those above".into());
        }
        frames.iter_mut().zip(rows).for_each(|(frame, row)| frame.push(row));
        Ok(())
    }

    fn ink(&self, letter: char) -> Fallible<Pixel> {
        let ink = if letter == '.' { Some(&CLEAR) } else { self.inks.get(&letter) };
        Ok(*ink.ok_or_else(|| format!("there is no ink {letter:?}"))?)
    }

    /// The image, with the frames in shelves, and the JSON that describes it.
    fn pack(&self, sheet: &str) -> Fallible<(Rows, String)> {
        let (mut image, mut frames, mut tags) = (Rows::new(), Vec::new(), Vec::new());
        let (mut left, mut top) = (0, 0);
        for Tag { name, outline, milliseconds, frames: drawn } in &self.tags {
            let from = frames.len();
            for (index, rows) in drawn.iter().enumerate() {
                let rows = outline.map_or_else(|| rows.clone(), |ink| outlined(rows, ink));
                let (w, h) = (rows[0].len(), rows.len());
                if w + 2 > SHEET_WIDTH {
                    return Err(format!("`{name}` is wider than the sheet").into());
                } else if left + w + 2 > SHEET_WIDTH {
                    (left, top) = (0, image.len());
                }
                image.resize(image.len().max(top + h + 2), vec![CLEAR; SHEET_WIDTH]);
                // Each frame's edge is repeated round it, or tiles would show seams when zoomed.
                for (y, x) in (0..h + 2).flat_map(|y| (0..w + 2).map(move |x| (y, x))) {
                    image[top + y][left + x] = rows[y.clamp(1, h) - 1][x.clamp(1, w) - 1];
                }
                let duration = milliseconds.get(index).or(milliseconds.last()).unwrap_or(&100);
                frames.push(json!({
                    "filename": format!("{name} {index}"),
                    "frame": { "x": left + 1, "y": top + 1, "w": w, "h": h },
                    "duration": duration,
                }));
                left += w + 2;
            }
            let last = drawn.len().checked_sub(1).ok_or(format!("`{name}` has no frames"))?;
            tags.push(
                json!({ "name": name, "from": from, "to": from + last, "direction": "forward" }),
            );
        }
        let [frames, tags] = [frames, tags].map(|items| {
            items.iter().map(|item| format!("  {item}")).collect::<Vec<_>>().join(",\n")
        });
        let meta = format!("{{\"image\": \"{sheet}.png\", \"frameTags\": [\n{tags}\n]}}");
        Ok((image, format!("{{\"frames\": [\n{frames}\n], \"meta\": {meta}}}\n")))
    }
}

/// The picture with a border of one pixel, and `ink` on each clear pixel that touches it.
fn outlined(rows: &Rows, ink: Pixel) -> Rows {
    let drawn = |(x, y): (usize, usize)| {
        let pixel = *rows.get(y.checked_sub(2)?)?.get(x.checked_sub(2)?)?;
        (pixel != CLEAR).then_some(pixel)
    };
    let pixel = |x: usize, y: usize| {
        let around = [(x - 1, y), (x + 1, y), (x, y - 1), (x, y + 1)];
        drawn((x, y)).or(around.into_iter().find_map(drawn).and(Some(ink))).unwrap_or(CLEAR)
    };
    (1..rows.len() + 3).map(|y| (1..rows[0].len() + 3).map(|x| pixel(x, y)).collect()).collect()
}

fn path(file: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join(file)
}

fn main() -> Fallible<()> {
    for sheet in SHEETS {
        let (image, json) = Art::read(sheet)?.pack(sheet)?;
        fs::write(path(&format!("assets/{sheet}.json")), json)?;
        let file = File::create(path(&format!("assets/{sheet}.png")))?;
        let mut encoder = png::Encoder::new(file, SHEET_WIDTH as u32, image.len() as u32);
        encoder.set_color(png::ColorType::Rgba);
        encoder.write_header()?.write_image_data(image.concat().as_flattened())?;
    }
    Ok(())
}

#[test]
fn the_assets_are_baked_from_the_art_as_it_is_now() -> Fallible<()> {
    for sheet in SHEETS {
        let (image, json) = Art::read(sheet)?.pack(sheet)?;
        let file = File::open(path(&format!("assets/{sheet}.png")))?;
        let mut reader = png::Decoder::new(file).read_info()?;
        let mut pixels = vec![0; reader.output_buffer_size()];
        reader.next_frame(&mut pixels)?;
        let baked_json = fs::read_to_string(path(&format!("assets/{sheet}.json")))?;
        assert!(
            pixels == image.concat().as_flattened() && baked_json.lines().eq(json.lines()),
            "{sheet} is out of date: run `cargo run --example bake`"
        );
    }
    Ok(())
}
