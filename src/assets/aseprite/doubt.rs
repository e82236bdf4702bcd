//! What an export leaves open, and the option that would settle it.

use crate::assets;
use crate::diagnostic::{Problem, quoted};

#[derive(Debug, PartialEq)]
pub(super) enum Doubt {
    /// The first tag that has none of its frames in the sheet.
    AbsentTag(String),
    /// The first tag that has only some of them.
    IncompleteTag(String),
    /// The sheet is only a part of its sprite, and is taken to be this tag.
    WhichRange(String),
    WhichSprite,
    /// Tags may count the frames of the sheet, or those of their sprite.
    WhichCount,
    Layers,
    Grid,
    /// Two keys, the greater number first, and whether the frames were put back in order.
    Order {
        keys: [String; 2],
        is_restored: bool,
    },
    Rotated(usize),
}

/// One warning for all of them, since they all show on the same `import`.
pub(super) fn warning(doubts: &[Doubt]) -> Option<Problem> {
    let (causes, mut cures): (Vec<_>, Vec<_>) = doubts.iter().map(Doubt::explain).unzip();
    cures.dedup();
    (!doubts.is_empty()).then(|| assets::warning(&causes.join("; "), &cures.join("; ")))
}

pub(super) const EXPORT_ALL: &str = "export all frames and empty ones too, \
    without `--ignore-empty`, `--frame-range` or `--tag`";

impl Doubt {
    fn explain(&self) -> (String, &'static str) {
        match self {
            Self::AbsentTag(tag) => {
                (format!("the sheet has no frames for the tag {}", quoted(tag)), EXPORT_ALL)
            }
            Self::IncompleteTag(tag) => {
                (format!("the sheet lacks frames of the tag {}", quoted(tag)), EXPORT_ALL)
            }
            Self::WhichRange(tag) => (
                format!("the sheet's frames are taken to be those of the tag {}", quoted(tag)),
                EXPORT_ALL,
            ),
            Self::WhichSprite => (
                "the sheet seems to hold several sprites or layers, and does not say which of \
                 them each tag belongs to"
                    .to_owned(),
                "export with `--tagname-format {title}-{tag}` or with `--split-tags`, and without \
                 `--filename-format` or `--split-layers`",
            ),
            Self::WhichCount => (
                "the frames' names skip numbers, and the tags may or may not count those"
                    .to_owned(),
                "export without `--ignore-empty` or `--filename-format`",
            ),
            Self::Layers => (
                "the sheet has frames for each layer, and a tag plays those of only one".to_owned(),
                "export without `--split-layers`, or give each `--layer` a sheet of its own",
            ),
            Self::Grid => (
                "each frame is cut into cells, and a tag plays only the first".to_owned(),
                "export without `--split-grid`",
            ),
            Self::Order { keys, is_restored } => {
                let [earlier, later] = keys.each_ref().map(|key| quoted(key));
                let outcome = match is_restored {
                    true => "so the frames are counted in the order of their numbers",
                    false => "and the frames are counted as they stand",
                };
                (
                    format!(
                        "{earlier} is before {later}, as if a tool had sorted the keys, {outcome}"
                    ),
                    "export with `--format json-array`, whose order is certain",
                )
            }
            Self::Rotated(frame) => (
                format!("frame {frame} is rotated in the sheet's image, and will show on its side"),
                "pack the sheet without rotation",
            ),
        }
    }
}
