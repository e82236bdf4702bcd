//! Rhai's errors in the words of the other diagnostics.

use rhai::{Engine, EvalAltResult, LexError, ParseErrorType, Position};

use super::convert::noun;
use crate::diagnostic::{Code, Problem, quoted};

pub(super) fn parse_problem(error: &ParseErrorType) -> Problem {
    match error {
        ParseErrorType::Reserved(word)
        | ParseErrorType::BadInput(LexError::ImproperSymbol(word, _))
            if rhai::is_valid_identifier(word) =>
        {
            reserved_word(word)
        }
        ParseErrorType::BadInput(LexError::Runtime(too_long)) => {
            Problem::new(Code::Limit, too_long)
        }
        ParseErrorType::TooManyFunctions => {
            Problem::new(Code::Limit, "this Rhai has too many functions").help("split it up")
        }
        ParseErrorType::ExprTooDeep => Problem::new(Code::Limit, "this Rhai is nested too deep")
            .help("move a part of it into a `let` or a function"),
        ParseErrorType::MissingToken(token, _) if token == ";" => {
            Problem::new(Code::Rhai, "expected `;` before this")
                .help("in Rhai, the end of a line does not end a statement")
        }
        ParseErrorType::UnexpectedEOF => Problem::new(Code::Rhai, "this Rhai ends too early"),
        other => Problem::new(Code::Rhai, in_house_style(&other.to_string())),
    }
}

fn reserved_word(word: &str) -> Problem {
    let unavailable = || Problem::new(Code::Rhai, format!("`{word}` is not available in hooks"));
    match word {
        "import" | "export" => unavailable()
            .help("write `import \"file.rhai\"` in the .anim file, outside any Rhai block"),
        "this" => unavailable().help("pass the value as a parameter; the current actor is `actor`"),
        "curry" => unavailable().help("use a closure, such as `|y| add(x, y)`"),
        "eval" => unavailable(),
        _ => Problem::new(Code::Rhai, format!("`{word}` is a reserved word in Rhai")),
    }
}

pub(super) fn read_only(name: &str) -> Problem {
    Problem::new(Code::Rhai, format!("a hook can read {}, but not change it", quoted(name))).help(
        format!(
            "keep what must last in a property, with `set(\"name\", value)`, \
             or work on a copy: `let {name} = {name};`"
        ),
    )
}

pub(super) fn captured(name: &str) -> Problem {
    Problem::new(Code::Rhai, format!("a closure can read {}, but not change it", quoted(name)))
        .help("a closure gets copies of the variables around it: use `for`, or return the value")
}

pub(super) fn run_problem(error: &mut EvalAltResult, engine: &Engine) -> Problem {
    let limit = |message: String| Problem::new(Code::Limit, message);
    match error {
        EvalAltResult::ErrorRuntime(thrown, _) => match thrown.read_lock::<Problem>() {
            Some(problem) => problem.clone(),
            None if thrown.is_unit() => Problem::new(Code::Rhai, "Rhai threw an error"),
            None => Problem::new(Code::Rhai, thrown.to_string()).label("thrown here"),
        },
        EvalAltResult::ErrorFunctionNotFound(signature, _) => no_overload(signature),
        EvalAltResult::ErrorMismatchDataType(expected, found, _)
        | EvalAltResult::ErrorMismatchOutputType(expected, found, _) => {
            let (expected, found) = (noun(expected), noun(found));
            let message = format!("expected {expected}, but this is {found}");
            hint_at_integers(
                Problem::new(Code::Type, message),
                expected == "an integer" && found == "a float",
            )
        }
        EvalAltResult::ErrorArrayBounds(length, index, _) => Problem::new(
            Code::OutOfRange,
            format!("there is no item {index} in an array of {length}"),
        ),
        EvalAltResult::ErrorNonPureMethodCallOnConstant(..) => {
            Problem::new(Code::Rhai, "this would change a value that can only be read here")
                .help("work on a copy of it, made with `let`")
        }
        EvalAltResult::ErrorStackOverflow(_) => limit(format!(
            "Rhai functions call one another more than {} deep",
            engine.max_call_levels()
        )),
        EvalAltResult::ErrorTooManyVariables(_) => {
            limit(format!("this Rhai has more than {} variables", engine.max_variables()))
        }
        EvalAltResult::ErrorDataTooLarge(what, _) if what.contains("string") => {
            limit(format!("this holds more than {} bytes of text", engine.max_string_size()))
        }
        EvalAltResult::ErrorDataTooLarge(what, _) if what.contains("map") => {
            limit(format!("this map holds more than {} items", engine.max_map_size()))
        }
        EvalAltResult::ErrorDataTooLarge(..) => {
            limit(format!("this array holds more than {} items", engine.max_array_size()))
        }
        other => {
            other.set_position(Position::NONE);
            Problem::new(Code::Rhai, in_house_style(&other.to_string()))
        }
    }
}

/// `signature` is as in `sqrt (bool, f64)`. Unknown names were caught by the compiler.
fn no_overload(signature: &str) -> Problem {
    let Some((name, types)) = signature.split_once(" (") else {
        let message = format!("there is no function {}", quoted(signature));
        return Problem::new(Code::UnknownFunction, message);
    };
    let types = types.strip_suffix(')').unwrap_or(types);
    let nouns: Vec<_> = types.split(", ").filter(|name| !name.is_empty()).map(noun).collect();
    let given = match nouns.split_last() {
        None => "no arguments".to_owned(),
        Some((only, [])) => only.clone(),
        Some((last, others)) => format!("{} and {last}", others.join(", ")),
    };
    let problem = Problem::new(Code::Type, format!("{} does not work with {given}", quoted(name)));
    match name {
        "get" | "set" | "emit" | "signal" | "start" => {
            problem.help(format!("the name comes first, as text: `{name}(\"name\", ...)`"))
        }
        _ => hint_at_integers(problem, rhai::is_valid_identifier(name) && given.contains("float")),
    }
}

fn hint_at_integers(problem: Problem, may_help: bool) -> Problem {
    if may_help {
        problem.help("a script's numbers are floats in Rhai; `.to_int()` makes an integer")
    } else {
        problem
    }
}

/// Starts in lower case, and quotes with backticks.
fn in_house_style(message: &str) -> String {
    let message = message.replace("Expecting", "expected").replace('\'', "`");
    let mut characters = message.chars();
    characters.next().into_iter().flat_map(char::to_lowercase).chain(characters).collect()
}
