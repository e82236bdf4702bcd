//! From what the user typed to an entry.

use std::ffi::OsStr;

use animscript::studio::text::clipped;
use clap::builder::{PossibleValue, StringValueParser, TypedValueParser};
use clap::{Arg, Command};

use super::manual::{Entry, entries};
use crate::cli::failure::{Failure, Outcome};

/// No code is this long, and comparing two words takes the product of their lengths.
const LONGEST: usize = 40;

pub fn find(typed: &str) -> Outcome<Entry> {
    let code = bare(typed);
    entries().find(|entry| entry.code == code).ok_or_else(|| {
        let advice = match &similar(&code)[..] {
            [] => "`animscript explain` lists them all".to_owned(),
            codes => format!("did you mean `{}`?", codes.join("` or `")),
        };
        Failure::Call(format!("there is no code `{}`; {advice}", clipped(typed, LONGEST)))
    })
}

/// The code in `error[unknown-ease]: …`, `Unknown_Ease` and the like.
fn bare(typed: &str) -> String {
    let inside = typed.split_once('[').map_or(typed, |(_, rest)| rest);
    let code = inside.split_once(']').map_or(inside, |(code, _)| code);
    code.trim().chars().take(LONGEST).collect::<String>().to_lowercase().replace(['_', ' '], "-")
}

/// The codes that have `typed` as one of their words, or else the one that it is a slip for.
fn similar(typed: &str) -> Vec<&'static str> {
    let codes = || entries().map(|entry| entry.code);
    let holding: Vec<_> = codes().filter(|code| code.split('-').any(|it| it == typed)).collect();
    if !holding.is_empty() {
        return holding;
    }
    let nearest = codes().map(|code| (strsim::osa_distance(typed, code), code)).min();
    let slip = nearest.filter(|(distance, code)| *distance <= code.len() / 3);
    slip.map(|(_, code)| code).into_iter().collect()
}

/// Takes any text, and tells shell completion of the codes.
#[derive(Clone)]
pub struct CodeParser;

impl TypedValueParser for CodeParser {
    type Value = String;

    fn parse_ref(
        &self,
        command: &Command,
        argument: Option<&Arg>,
        value: &OsStr,
    ) -> Result<String, clap::Error> {
        StringValueParser::new().parse_ref(command, argument, value)
    }

    fn possible_values(&self) -> Option<Box<dyn Iterator<Item = PossibleValue> + '_>> {
        Some(Box::new(entries().map(|entry| PossibleValue::new(entry.code))))
    }
}
