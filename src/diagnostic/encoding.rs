//! From the bytes of a file to its text, and back.

use std::borrow::Cow;

use super::{Code, Problem, Span};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Encoding {
    Utf8,
    Utf16LittleEndian,
    Utf16BigEndian,
}

/// A file that is not in an [`Encoding`].
#[derive(Debug)]
pub(crate) struct Undecodable {
    /// The file, with U+FFFD for whatever could not be read.
    pub text: String,
    /// Where in `text` the first of those is.
    offset: usize,
    /// Completes "this file …".
    pub cause: &'static str,
}

impl Encoding {
    /// Scripts and JSON begin with punctuation, a keyword or a space. In UTF-16 each of those has
    /// a zero byte, so the encoding shows even without a byte order mark.
    pub fn of(bytes: &[u8]) -> Self {
        const IDEOGRAPHIC_SPACE: u8 = 0x30;
        match bytes {
            [0xff, 0xfe, ..] | [0, IDEOGRAPHIC_SPACE, ..] => Self::Utf16LittleEndian,
            [0xfe, 0xff, ..] | [IDEOGRAPHIC_SPACE, 0, ..] | [0, 1..=255, ..] => {
                Self::Utf16BigEndian
            }
            [1..=255, 0, ..] => Self::Utf16LittleEndian,
            _ => Self::Utf8,
        }
    }

    pub fn encode(self, text: String) -> Vec<u8> {
        match self {
            Self::Utf8 => text.into_bytes(),
            Self::Utf16LittleEndian => text.encode_utf16().flat_map(u16::to_le_bytes).collect(),
            Self::Utf16BigEndian => text.encode_utf16().flat_map(u16::to_be_bytes).collect(),
        }
    }
}

/// The text of a file. A byte order mark stays in it, as U+FEFF.
pub(crate) fn decode(bytes: &[u8]) -> Result<Cow<'_, str>, Undecodable> {
    if let [0xff, 0xfe, 0, 0, ..]
    | [1..=127, 0, 0, 0, ..]
    | [0, 0, 0xfe, 0xff, ..]
    | [0, 0, 0, 1..=127, ..] = bytes
    {
        return Err(Undecodable { text: String::new(), offset: 0, cause: "is in UTF-32" });
    }
    match Encoding::of(bytes) {
        Encoding::Utf8 => str::from_utf8(bytes).map(Cow::Borrowed).map_err(|error| Undecodable {
            text: String::from_utf8_lossy(bytes).into_owned(),
            offset: error.valid_up_to(),
            cause: "is in a legacy encoding, such as Windows-1252, GBK or Shift JIS",
        }),
        Encoding::Utf16LittleEndian => decode_utf16(bytes, u16::from_le_bytes).map(Cow::Owned),
        Encoding::Utf16BigEndian => decode_utf16(bytes, u16::from_be_bytes).map(Cow::Owned),
    }
}

fn decode_utf16(bytes: &[u8], unit: fn([u8; 2]) -> u16) -> Result<String, Undecodable> {
    let (units, odd_byte) = bytes.as_chunks();
    let characters = char::decode_utf16(units.iter().copied().map(unit)).map(Result::ok);
    let (mut text, mut first_fault) = (String::with_capacity(units.len()), None);
    for character in characters.chain(odd_byte.iter().map(|_| None)) {
        if character.is_none() {
            first_fault.get_or_insert(text.len());
        }
        text.push(character.unwrap_or(char::REPLACEMENT_CHARACTER));
    }
    match first_fault {
        Some(offset) => Err(Undecodable { text, offset, cause: "is damaged UTF-16" }),
        None => Ok(text),
    }
}

impl Undecodable {
    /// The line of the first fault, counted from 1.
    #[cfg(any(feature = "aseprite", feature = "gltf"))]
    pub fn line(&self) -> usize {
        super::SourceFile::new("", self.text.as_str().into()).line_of(self.offset) + 1
    }

    /// The error, for when [`Self::text`] is the script's file number `file`.
    pub fn problem(&self, file: u32) -> Problem {
        let character = self.offset..self.text.ceil_char_boundary(self.offset + 1);
        Problem::new(Code::Syntax, format!("this file {}", self.cause))
            .at(Span::new(file, character))
            .help("save it with the encoding UTF-8")
    }
}
