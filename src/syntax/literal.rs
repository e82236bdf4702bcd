//! Numbers, colours and texts.

use super::near_miss::narrowed;
use crate::diagnostic::{Code, Fallible, Problem, Span, quoted};
use crate::value::Value;

pub(super) fn number(text: &str) -> Fallible<Value> {
    let (digits, unit) = text.split_at(text.len() - unit(text).len());
    let Some(number) = digits.parse().ok().filter(|number: &f64| number.is_finite()) else {
        return Err(Problem::new(Code::NotFinite, "this number is too large"));
    };
    match unit {
        "" | "s" | "S" => Ok(number.into()),
        _ if unit.eq_ignore_ascii_case("ms") => Ok((number / 1000.0).into()),
        _ => Err(unknown_unit(digits, unit)),
    }
}

/// What follows the digits and the exponent of a number.
fn unit(number: &str) -> &str {
    let is_digit = |character: char| character.is_ascii_digit();
    let rest = number.trim_start_matches(|it| is_digit(it) || it == '.');
    match rest.strip_prefix(['e', 'E']).map(|exponent| exponent.trim_start_matches(['+', '-'])) {
        Some(exponent) if exponent.starts_with(is_digit) => exponent.trim_start_matches(is_digit),
        _ => rest,
    }
}

fn unknown_unit(digits: &str, unit: &str) -> Problem {
    let problem = Problem::new(Code::Syntax, format!("{} is not a unit", quoted(unit)));
    if unit.chars().any(|it| narrowed(it).is_some()) {
        let unit: String = unit.chars().map(|it| narrowed(it).unwrap_or(it)).collect();
        return Problem::new(Code::Syntax, "this number has full-width characters in it")
            .replace_with(format!("{digits}{unit}"));
    }
    if let Some(hex) = unit.strip_prefix(['x', 'X']).filter(|hex| digits == "0" && hex.len() >= 6)
        && color(&format!("#{hex}")).is_ok()
    {
        let order = (hex.len() == 8).then_some("Alpha is the last two digits, and not the first");
        return Problem::new(Code::Syntax, "a colour starts with `#`")
            .replace_differing(&format!("#{hex}"), order);
    }
    match unit.to_lowercase().as_str() {
        "f" | "d" => problem.help(format!("numbers need no suffix: write `{digits}`")),
        "°" | "º" | "deg" | "degrees" => {
            problem.help(format!("angles are in degrees: write `{digits}`"))
        }
        "rad" => {
            let degrees = digits.parse().map_or(0.0, f64::to_degrees);
            let degrees = (degrees * 100.0).round() / 100.0;
            let help = format!("angles are in degrees: write `{degrees}`");
            return problem.help(help).replace_with(degrees.to_string());
        }
        "frame" | "frames" => {
            return problem.help(format!(
                "times are in seconds: write `{digits} / 60` at 60 frames a second"
            ));
        }
        "msec" | "millis" | "milliseconds" => return problem.replace_with(format!("{digits}ms")),
        "px" | "hz" | "x" => problem.help(format!("only times have units: write `{digits}`")),
        "sec" | "secs" | "second" | "seconds" => return problem.replace_with(format!("{digits}s")),
        _ if unit.starts_with('_') => {
            return Problem::new(Code::Syntax, "a number cannot have `_` in it")
                .replace_with(format!("{digits}{}", unit.replace('_', "")));
        }
        _ => return problem.help("a time may end in `s` or `ms`; to multiply, write `*`"),
    }
    .replace_with(digits)
}

pub(super) fn color(text: &str) -> Fallible<Value> {
    let digits: Option<Vec<u32>> = text.chars().skip(1).map(|digit| digit.to_digit(16)).collect();
    let digits = digits.unwrap_or_default();
    let width = if digits.len() > 4 { 2 } else { 1 };
    let channel = |digits: &[u32]| f64::from(digits[0] * 16 + digits[width - 1]) / 255.0;
    let channels: Vec<f64> = digits.chunks_exact(width).map(channel).collect();
    match (digits.len(), &channels[..]) {
        (3 | 6, &[r, g, b]) => Ok(Value::Rgb([r, g, b])),
        (4 | 8, &[r, g, b, a]) => Ok(Value::Rgba([r, g, b, a])),
        _ => Err(Problem::new(Code::Syntax, format!("{} is not a colour", quoted(text)))
            .help("a colour has 3, 6 or 8 hex digits: `#f80`, `#ff8800` or `#ff880080`")),
    }
}

/// `text` runs from its quote to the end of the line.
pub(super) fn unclosed_text(text: &str, span: Span) -> Problem {
    let problem = Problem::new(Code::Unclosed, "this text is never closed");
    match text.rmatch_indices(['”', '“', '＂']).next() {
        Some((at, quote)) => problem
            .at(span.part(at..at + quote.len()))
            .help("end it with a straight `\"`")
            .replace_with("\""),
        None => problem.at(span.part(0..1)).help("end it with `\"` on the same line"),
    }
}

/// `inside` is what stands between the quotes, and `span` is its place.
pub(super) fn text(inside: &str, span: Span) -> Fallible<Value> {
    let mut text = String::with_capacity(inside.len());
    let mut rest = inside;
    while let Some((plain, escaped)) = rest.split_once('\\') {
        text += plain;
        let Some((character, length)) = escape(escaped) else {
            let start = inside.len() - escaped.len() - 1;
            let place = start..inside.ceil_char_boundary(start + 2);
            let message = format!("{} is not an escape", quoted(&inside[place.clone()]));
            return Err(Problem::new(Code::Syntax, message).at(span.part(place)).help(
                r#"write `\\` for a backslash; there are also `\"`, `\n`, `\t` and `\u{e9}`"#,
            ));
        };
        text.push(character);
        rest = &escaped[length..];
    }
    Ok((text + rest).into())
}

/// The character that the text after a backslash stands for, and how many bytes say so.
fn escape(text: &str) -> Option<(char, usize)> {
    let character = match text.chars().next()? {
        'n' => '\n',
        'r' => '\r',
        't' => '\t',
        same @ ('"' | '\'' | '\\') => same,
        _ => {
            let (digits, _) = text.strip_prefix("u{")?.split_once('}')?;
            let code = u32::from_str_radix(digits, 16).ok()?;
            return Some((char::from_u32(code)?, digits.len() + "u{}".len()));
        }
    };
    Some((character, 1))
}
