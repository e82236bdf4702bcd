//! Wording that diagnostics share.

/// No real slip is longer than this, and comparing two words takes the product of their lengths.
const LONGEST_WORD: usize = 64;
/// How many pairs of letters one search compares, and how many candidates it looks at.
const MOST_COMPARISONS: usize = 100_000;
const MOST_CANDIDATES: usize = 10_000;

/// Each caller has an iterator of its own type, and would otherwise get its own copy of the code.
type Words<'i, 'a> = dyn Iterator<Item = &'a str> + 'i;

/// The candidate that `word` is most likely a slip for: one edit for every three letters, or
/// any difference in case.
pub(crate) fn closest<'a>(
    word: &str,
    candidates: impl IntoIterator<Item = &'a str>,
) -> Option<&'a str> {
    closest_of(word, &mut candidates.into_iter())
}

fn closest_of<'a>(word: &str, candidates: &mut Words<'_, 'a>) -> Option<&'a str> {
    let letters = |text: &str| text.chars().take(2 * LONGEST_WORD).count();
    let length = letters(word);
    if length > LONGEST_WORD {
        return None;
    }
    let allowed = length / 3;
    let lowercase = word.to_lowercase();
    candidates
        .take(MOST_CANDIDATES)
        .filter(|&candidate| candidate != word && letters(candidate).abs_diff(length) <= allowed)
        .take(MOST_COMPARISONS / (length * length).max(1))
        .map(|candidate| (strsim::osa_distance(&lowercase, &candidate.to_lowercase()), candidate))
        .filter(|&(distance, _)| distance <= allowed)
        .min_by_key(|&(distance, _)| distance)
        .map(|(_, candidate)| candidate)
}

/// A piece of the user's text in backticks, cut short if it is long.
pub(crate) fn quoted(text: &str) -> String {
    let line = text[..text.floor_char_boundary(256)].lines().next().unwrap_or_default();
    let shown: String = line.chars().take(40).collect();
    format!("`{shown}{}`", if shown.len() < text.len() { "…" } else { "" })
}

/// "`a`, `b` and `c`", cut short if there are many.
pub(crate) fn listed<'a>(words: impl IntoIterator<Item = &'a str>) -> String {
    list_of(&mut words.into_iter())
}

fn list_of(words: &mut Words) -> String {
    const MOST: usize = 14;
    let mut shown: Vec<_> = words.take(MOST).map(quoted).collect();
    match words.count() {
        0 => {}
        more => shown.push(format!("{more} more")),
    }
    match shown.pop() {
        Some(last) if shown.is_empty() => last,
        Some(last) => format!("{} and {last}", shown.join(", ")),
        None => "none".to_owned(),
    }
}

/// A message as it is safe to print: it may quote a script, and scripts may come from strangers.
pub(crate) fn printable(text: &str) -> String {
    text.chars().take(1000).map(visible).collect()
}

/// Replaces a character that would steer a terminal or reorder the text around it.
pub(super) fn visible(character: char) -> char {
    match character {
        '\t' => '\t',
        '\n' => ' ',
        '\u{202a}'..='\u{202e}' | '\u{2066}'..='\u{2069}' => char::REPLACEMENT_CHARACTER,
        _ if character.is_control() => char::REPLACEMENT_CHARACTER,
        _ => character,
    }
}
