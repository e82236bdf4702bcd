//! Anims, times and actions as a user writes them, in the command's flags or on the page.

use animscript::{Time, Value};

use super::scenario::Call;
use super::simulation::{Action, TimedAction};

/// `name`, or `name(1, "two")`.
pub fn parse_call(text: &str) -> Result<Call, String> {
    let (name, rest) = text.trim().split_once('(').unwrap_or((text, ")"));
    let list = rest.strip_suffix(')').ok_or("expected `)` after the arguments")?;
    match format!("[{list}]").parse::<Value>().map_err(|error| error.message().to_owned())? {
        Value::List(items) => Ok(Call { name: name.trim().to_owned(), arguments: items.to_vec() }),
        _ => Err("expected arguments with commas between them".to_owned()),
    }
}

/// Seconds, with the units that a script allows.
pub fn parse_time(text: &str) -> Result<Time, String> {
    let text = text.trim();
    let seconds = match text.strip_suffix("ms") {
        Some(milliseconds) => milliseconds.parse().map(|milliseconds: f64| milliseconds / 1000.0),
        None => text.strip_suffix('s').unwrap_or(text).parse(),
    };
    match seconds {
        Ok(seconds) if seconds < 0.0 => Err("a time cannot be negative".to_owned()),
        Ok(seconds) if !seconds.is_nan() => Time::from_secs(seconds)
            .ok_or_else(|| "the clock ends after about 200 years".to_owned()),
        _ => Err("expected a time in seconds, such as 1.5 or 250ms".to_owned()),
    }
}

pub fn parse_signal(text: &str) -> Result<TimedAction, String> {
    parse_timed(text, "1.5:click", |call| {
        parse_call(call).map(|call| Action::Signal(call.name, call.arguments))
    })
}

pub fn parse_set(text: &str) -> Result<TimedAction, String> {
    parse_timed(text, "1.5:hp=3", |assignment| {
        let (name, value) =
            assignment.split_once('=').ok_or("expected `=` and a value, as in 1.5:hp=3")?;
        let value = value.parse::<Value>().map_err(|error| error.message().to_owned())?;
        Ok(Action::Set(name.trim().to_owned(), value))
    })
}

pub fn parse_save(text: &str) -> Result<TimedAction, String> {
    parse_timed(text, "1.5:game.save", |name| Ok(Action::Save(name.to_owned())))
}

fn parse_timed(
    text: &str,
    example: &str,
    action: impl FnOnce(&str) -> Result<Action, String>,
) -> Result<TimedAction, String> {
    let parts = text.split_once(':').filter(|(_, rest)| !rest.trim().is_empty());
    let (time, rest) =
        parts.ok_or_else(|| format!("expected a time, a colon and more, as in {example}"))?;
    Ok(TimedAction { time: parse_time(time)?, action: action(rest)? })
}
