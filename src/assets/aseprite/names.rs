//! What the names of a sheet's frames tell.
//!
//! Aseprite's default is `{title} ({layer}) #{tag} {frame}.{extension}`, less the layer unless layers
//! are split, the tag unless tags are, and the frame if there is only one. `{frame}` counts from 0 in
//! each sprite, layer and split tag, and counts the empty frames that are left out.

use std::ops::Range;

use rustc_hash::FxHashMap;

use super::tag::Tag;

/// A tag's name is looked for among so many of the last words of a frame's.
const MAX_WORDS: usize = 12;
/// Nor is a longer one looked for.
const MAX_BYTES: usize = 256;
/// In the number of a frame.
const MAX_DIGITS: usize = 6;

pub(super) struct Name<'a> {
    /// The name's letters and digits, with one space between words, less its layer and extension.
    words: String,
    pub layer: Option<&'a str>,
    /// Where in `words` the `#` was, in the default format.
    mark: Option<usize>,
    /// Whether this ends as the default format does, in ` 3.aseprite`.
    pub is_default: bool,
    /// The first tag of the name that this mentions, and where in `words`.
    mention: Option<(usize, Range<usize>)>,
}

/// Which number in a name is that of the frame.
#[derive(Clone, Copy)]
pub(super) enum Numbering {
    Last,
    /// The last, if it is a word by itself, as in the default format.
    LastWord,
    First,
    None,
}

/// What the frames of one sprite, layer or split tag have in common: all but their number.
pub(super) type Series<'n> = (&'n str, &'n str, Option<&'n str>);

impl<'a> Name<'a> {
    pub fn new(name: &'a str) -> Self {
        let is_image = |ending: &str| {
            let known = ["aseprite", "ase", "png", "gif"];
            known.iter().any(|known| ending.eq_ignore_ascii_case(known))
        };
        let (stem, ending) =
            name.rsplit_once('.').filter(|it| is_image(it.1)).unwrap_or((name, ""));
        let (head, number) = stem.rsplit_once(' ').unwrap_or_default();
        let is_numbered = number.parse::<u32>().is_ok_and(|parsed| parsed.to_string() == number);
        let (head, tail) = match stem.split_once(" #") {
            Some((head, _)) => stem.split_at(head.len()),
            None if is_numbered => stem.split_at(head.len()),
            None => (stem, ""),
        };
        let layered = head.strip_suffix(')').and_then(|head| head.split_once(" ("));
        // In `walk (2).png`, that is the frame.
        let layered = layered.filter(|it| !tail.is_empty() || it.1.parse::<u32>().is_err());
        let title = words(layered.map_or(head, |(title, _)| title));
        Self {
            words: words(&format!("{title}{tail}")),
            layer: layered.map(|(_, layer)| layer),
            mark: tail.starts_with(" #").then(|| title.len() + usize::from(!title.is_empty())),
            is_default: is_numbered && ending.starts_with(['a', 'A']),
            mention: None,
        }
    }

    /// Whether this is of a tag that was split off, or exported alone.
    pub fn is_marked(&self) -> bool {
        self.mark.is_some()
    }

    /// The first tag of the name that this mentions.
    pub fn tag(&self) -> Option<usize> {
        self.mention.as_ref().map(|&(tag, _)| tag)
    }

    pub fn first_word(&self) -> &str {
        self.words.split(' ').next().unwrap_or_default()
    }

    /// What comes before the tag.
    pub fn title(&self) -> &str {
        let end = self.mark.or(self.mention.as_ref().map(|(_, range)| range.start));
        self.words[..end.unwrap_or(0).min(self.words.len())].trim_end()
    }

    pub fn split(&self, numbering: Numbering) -> (Series<'_>, Option<usize>) {
        let words = self.words.as_str();
        let mention = self.mention.as_ref().map_or(0..0, |(_, range)| range.clone());
        let start = self.mark.unwrap_or(0).min(words.len());
        let is_digit = |at: &usize| words.as_bytes()[*at].is_ascii_digit() && !mention.contains(at);
        let digit = match numbering {
            Numbering::Last | Numbering::LastWord => (start..words.len()).rfind(is_digit),
            Numbering::First => (start..words.len()).find(is_digit),
            Numbering::None => None,
        };
        let numbered = digit.and_then(|digit| {
            let from = (start..=digit).rev().take_while(is_digit).last()?;
            let to = (digit..words.len()).take_while(is_digit).last()? + 1;
            let is_last_word = to == words.len() && words[..from].ends_with(' ');
            let is_allowed = is_last_word || !matches!(numbering, Numbering::LastWord);
            let number = words[from..to].parse::<u32>().ok().filter(|_| is_allowed)?;
            Some(((&words[..from], &words[to..], self.layer), Some(number as usize)))
        });
        numbered.unwrap_or(((words, "", self.layer), None))
    }

    /// Looks for the name of a tag: the last that there is, since titles mostly come first.
    pub fn find_tag(&mut self, names: &TagNames, tags: &[Tag]) {
        let text = self.words.as_str();
        let spaces = text.rmatch_indices(' ').map(|(at, _)| at + 1);
        let starts: Vec<_> = spaces.chain([0]).take(MAX_WORDS).collect();
        // A frame's number may follow the tag with no space.
        let ends = starts.iter().flat_map(|&start| {
            let word = text[start..].split(' ').next().unwrap_or_default();
            let letters = word.trim_end_matches(|it: char| it.is_ascii_digit());
            let shortest = if letters.is_empty() { word.len() } else { letters.len() };
            (start + shortest..=start + word.len()).rev().take(MAX_DIGITS + 1)
        });
        let mut found = ends
            .flat_map(|end| starts.iter().rev().map(move |&start| start..end))
            .filter(|range| range.len() <= MAX_BYTES)
            .filter(|range| match self.mark {
                Some(mark) => range.contains(&mark),
                None => text.get(range.clone()).is_some_and(|it| it.contains(char::is_alphabetic)),
            })
            .filter_map(|range| Some((*names.0.get(&text[range.clone()])?, range)));
        // `attack 2` is a frame of `attack`, unless the tag `attack 2` has no need of a number.
        let first = found.next();
        let lacks_number = |(tag, range): &&(usize, Range<usize>)| {
            range.end == text.len() && tags[*tag].length() > 1
        };
        let rival = first.as_ref().filter(lacks_number).and_then(|(_, whole)| {
            found.find(|(_, it)| {
                it.start == whole.start && text[it.end..].trim().parse::<u32>().is_ok()
            })
        });
        self.mention = rival.or(first);
    }

    pub fn forget_tag(&mut self) {
        self.mention = None;
    }
}

/// The first tag of each name, by its words.
pub(super) struct TagNames(FxHashMap<String, usize>);

impl TagNames {
    pub fn new(tags: &[Tag]) -> Self {
        let names: Vec<_> = tags.iter().map(|tag| words(&tag.name)).collect();
        let mut firsts = FxHashMap::default();
        for (index, name) in names.iter().enumerate() {
            firsts.entry(name.clone()).or_insert(index);
        }
        // `--tagname-format` can put the title after the tag, while frames have it before.
        for name in names.iter().filter(|name| name.len() <= MAX_BYTES) {
            let first = firsts[name];
            for (at, _) in name.match_indices(' ').take(MAX_WORDS) {
                firsts.entry(format!("{} {}", &name[at + 1..], &name[..at])).or_insert(first);
            }
        }
        Self(firsts)
    }

    pub fn first_namesake(&self, tag: &Tag) -> usize {
        self.0[&words(&tag.name)]
    }
}

/// The letters and digits of a name, with one space between words.
pub(super) fn words(name: &str) -> String {
    let words = name.split(|it: char| !it.is_alphanumeric()).filter(|word| !word.is_empty());
    words.collect::<Vec<_>>().join(" ")
}
