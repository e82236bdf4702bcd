//! JSON as editors save it.

use std::fmt;
use std::marker::PhantomData;

use serde::de::{DeserializeOwned, Error, IgnoredAny, Unexpected, Visitor};
use serde::{Deserialize, Deserializer};

use crate::diagnostic::decode;

/// What serde calls a type, and what JSON's users do.
const TYPE_NAMES: [(&str, &str); 8] = [
    ("expected f64", "expected a number"),
    ("expected a sequence", "expected an array"),
    ("invalid type: sequence", "found an array"),
    ("invalid type: map", "found an object"),
    ("invalid value: floating point", "found the number"),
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

/// A field that a file can do without: `None` if it is absent, or is anything but a `T`.
pub(super) struct Lenient<T>(pub Option<T>);

impl<T> Default for Lenient<T> {
    fn default() -> Self {
        Self(None)
    }
}

impl<'de, T: Deserialize<'de>> Deserialize<'de> for Lenient<T> {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        #[derive(Deserialize)]
        #[serde(untagged)]
        enum Either<T> {
            Valid(T),
            Other(IgnoredAny),
        }
        Ok(Self(match Either::deserialize(deserializer)? {
            Either::Valid(value) => Some(value),
            Either::Other(IgnoredAny) => None,
        }))
    }
}

/// Reads an integer, which JSON may also write as `2.0` or `2e0`.
pub(super) fn whole<'de, D: Deserializer<'de>, T: TryFrom<i128>>(
    deserializer: D,
) -> Result<T, D::Error> {
    deserializer.deserialize_any(Whole(PhantomData))
}

struct Whole<T>(PhantomData<T>);

impl<T: TryFrom<i128>> Visitor<'_> for Whole<T> {
    type Value = T;

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(if T::try_from(-1).is_ok() {
            "a whole number"
        } else {
            "a whole number from 0 up"
        })
    }

    fn visit_u64<E: Error>(self, number: u64) -> Result<T, E> {
        T::try_from(number.into())
            .map_err(|_| E::invalid_value(Unexpected::Unsigned(number), &self))
    }

    fn visit_i64<E: Error>(self, number: i64) -> Result<T, E> {
        T::try_from(number.into()).map_err(|_| E::invalid_value(Unexpected::Signed(number), &self))
    }

    fn visit_f64<E: Error>(self, number: f64) -> Result<T, E> {
        let whole = T::try_from(number as i128).ok().filter(|_| number.fract() == 0.0);
        whole.ok_or_else(|| E::invalid_value(Unexpected::Float(number), &self))
    }
}
