//! An imitation of Aseprite's exporter, which also knows what each tag should play.

use fastrand::Rng;
use serde_json::json;

#[derive(Debug)]
pub struct Sprite {
    title: &'static str,
    is_empty: Vec<bool>,
    tags: Vec<Tag>,
}

#[derive(Debug)]
struct Tag {
    name: String,
    from: usize,
    to: usize,
}

#[derive(Debug, Default)]
pub struct Options {
    pub is_hash: bool,
    pub ignore_empty: bool,
    pub split_tags: bool,
    pub split_layers: bool,
    /// `--tag`, as the place of the tag in each sprite.
    pub only_tag: Option<usize>,
    pub filename_format: Option<&'static str>,
    pub tagname_format: Option<&'static str>,
}

pub struct Export {
    pub json: String,
    /// For each tag that has frames, their indices in the sheet.
    pub clips: Vec<Vec<u32>>,
    /// Whether each tag has all its frames in the sheet.
    pub is_complete: bool,
}

/// Sprites whose tags have gaps between them and may nest, and whose names may repeat.
pub fn sprites(rng: &mut Rng, count: usize) -> Vec<Sprite> {
    let sprite = |title| {
        let mut names = ["idle", "walk", "attack2", "jump up", "hit", "die", "cast", "roll"];
        rng.shuffle(&mut names);
        let (mut names, mut tags, mut end) = (names.into_iter().map(str::to_owned), Vec::new(), 0);
        for _ in 0..rng.usize(1..=4) {
            let from = end + usize::from(rng.u8(..5) == 0);
            end = from + rng.usize(1..=12);
            tags.push(Tag { name: names.next().unwrap(), from, to: end - 1 });
            if end - from > 2 && rng.u8(..4) == 0 {
                let inner = rng.usize(from..end - 1);
                tags.push(Tag { name: names.next().unwrap(), from: inner, to: inner + 1 });
            }
        }
        let frames = end + usize::from(rng.u8(..5) == 0);
        Sprite { title, is_empty: (0..frames).map(|_| rng.u8(..12) == 0).collect(), tags }
    };
    ["slime", "r2d2", "big boss"].into_iter().take(count).map(sprite).collect()
}

/// How long the frame with this index in the sheet lasts, in milliseconds.
pub fn duration(index: u32) -> u32 {
    10 + index
}

pub fn export(sprites: &[Sprite], options: &Options) -> Export {
    let (mut names, mut tags, mut clips, mut is_complete) = (vec![], vec![], vec![], true);
    for sprite in sprites {
        let items: Vec<_> = match options.only_tag {
            Some(place) => vec![Some(place % sprite.tags.len())],
            None if options.split_tags => (0..sprite.tags.len()).map(Some).collect(),
            None => vec![None],
        };
        // The tag that was being exported, the frame, and its index, for the first layer.
        let mut cels = Vec::new();
        for &item in &items {
            let tag = item.map(|place| &sprite.tags[place]);
            let frames = tag.map_or(0..sprite.is_empty.len(), |tag| tag.from..tag.to + 1);
            for layer in 1..=1 + usize::from(options.split_layers) {
                let is_kept = |frame: &usize| !(options.ignore_empty && sprite.is_empty[*frame]);
                for frame in frames.clone().filter(is_kept) {
                    cels.extend((layer == 1).then_some((item, frame, names.len() as u32)));
                    names.push(sprite.frame_name(options, tag, layer, frame));
                }
            }
        }
        for (place, tag) in sprite.tags.iter().enumerate() {
            let name = options.tagname_format.unwrap_or("{tag}").replace("{tag}", &tag.name);
            let name = name.replace("{title}", sprite.title);
            tags.push(json!({"name": name, "from": tag.from, "to": tag.to}));
            let own = cels.iter().filter(|&&(item, frame, _)| {
                (items.len() == 1 || item == Some(place)) && (tag.from..=tag.to).contains(&frame)
            });
            let own: Vec<_> = own.map(|&(.., index)| index).collect();
            is_complete &= own.len() == tag.to - tag.from + 1;
            clips.extend((!own.is_empty()).then_some(own));
        }
    }

    let frames = names.iter().zip(0..).map(|(name, index)| match options.is_hash {
        true => format!("{name:?}: {}", json!({"duration": duration(index)})),
        false => json!({"filename": name, "duration": duration(index)}).to_string(),
    });
    let frames = frames.collect::<Vec<_>>().join(", ");
    let frames = if options.is_hash { format!("{{{frames}}}") } else { format!("[{frames}]") };
    let meta = json!({"version": "1.3.7", "frameTags": tags});
    Export { json: format!(r#"{{"frames": {frames}, "meta": {meta}}}"#), clips, is_complete }
}

impl Sprite {
    fn frame_name(
        &self,
        options: &Options,
        tag: Option<&Tag>,
        layer: usize,
        frame: usize,
    ) -> String {
        let count = tag.map_or(self.is_empty.len(), |tag| tag.to - tag.from + 1);
        let parts = [
            ("{title}", true),
            (" ({layer})", options.split_layers),
            (" #{tag}", tag.is_some()),
            (" {frame}", count > 1),
            (".aseprite", true),
        ];
        let default: String = parts.iter().filter(|it| it.1).map(|it| it.0).collect();
        let around = self.tags.iter().filter(|tag| (tag.from..=tag.to).contains(&frame));
        let inner = tag.or(around.min_by_key(|tag| tag.to - tag.from));
        let number = frame - tag.map_or(0, |tag| tag.from);
        (options.filename_format.unwrap_or(&default))
            .replace("{title}", self.title)
            .replace("{layer}", &format!("Layer {layer}"))
            .replace("{tag}", inner.map_or("", |tag| &tag.name))
            .replace("{frame}", &number.to_string())
            .replace("{frame001}", &format!("{:03}", number + 1))
            .replace("{tagframe}", &inner.map_or(number, |tag| frame - tag.from).to_string())
    }
}
