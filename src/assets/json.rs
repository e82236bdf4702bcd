//! JSON as editors save it.

use serde::de::DeserializeOwned;

use crate::diagnostic::decode;

/// What serde calls a type, and what JSON's users do.
const TYPE_NAMES: [(&str, &str); 10] = [
    ("expected usize", "expected a whole number from 0 up"),
    ("expected u32", "expected a whole number from 0 up"),
    ("expected i32", "expected a whole number"),
    ("expected f64", "expected a number"),
    ("expected a sequence", "expected an array"),
    ("invalid type: sequence", "found an array"),
    ("invalid type: map", "found an object"),
    ("invalid type: floating point", "found the number"),
    ("invalid type:", "found"),
    ("invalid value: integer", "found the number"),
];

/// A value can be two bytes in the file and fifty in memory. Embedded buffers are few values.
const MAX_VALUES: usize = 10_000_000;

/// The document, or what is wrong with it and where.
pub(super) fn parse<T: DeserializeOwned>(bytes: &[u8]) -> Result<T, String> {
    let text = decode(bytes)
        .map_err(|fault| format!("line {} {}; save it as UTF-8", fault.line(), fault.cause))?;
    // Some writers pad with zeros.
    let text = text.trim_start_matches('\u{feff}').trim_end_matches('\0');
    if text.trim().is_empty() {
        return Err("it is empty".to_owned());
    }
    if text.starts_with("version https://git-lfs") {
        return Err("it is a Git LFS pointer; `git lfs pull` fetches the file".to_owned());
    }
    if !text.trim_start().starts_with('{') {
        return Err("it does not begin with `{`".to_owned());
    }
    if text.bytes().filter(|byte| matches!(byte, b',' | b'[' | b'{')).count() > MAX_VALUES {
        return Err(format!("it has more than {MAX_VALUES} values"));
    }
    serde_json::from_str(text)
        .or_else(|_| serde_json::from_str(&with_plain_space(text)))
        .map_err(|error| describe(&error))
}

/// Between its values JSON knows only ASCII's spaces, and serde counts only LF as a line break.
fn with_plain_space(text: &str) -> String {
    let (mut is_in_string, mut is_escaped) = (false, false);
    let plain = |character: char| {
        is_in_string ^= character == '"' && !is_escaped;
        is_escaped = character == '\\' && !is_escaped;
        match character {
            '\r' | '\n' => '\n',
            _ if character.is_whitespace() && !is_in_string => ' ',
            _ => character,
        }
    };
    text.replace("\r\n", "\n").chars().map(plain).collect()
}

fn describe(error: &serde_json::Error) -> String {
    if error.is_eof() {
        return format!("it is cut short at line {}", error.line());
    }
    TYPE_NAMES.iter().fold(error.to_string(), |text, (serde, json)| text.replace(serde, json))
}
