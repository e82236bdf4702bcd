//! A Rhai engine that can reach nothing but the host.

use std::collections::{BTreeMap, BTreeSet};

use rhai::{Dynamic, Engine, FnPtr, LexError, Module, OptimizationLevel, Token};

use super::api::with_host;
use super::bindings::Bindings;
use super::meter;
use super::standard::{STANDARD, signatures_in};
use crate::limits::LONGEST_NAME;

// Rhai's defaults are absent, or differ between debug and release builds.
const MAX_CALL_DEPTH: usize = 12;
const MAX_NESTING: usize = 48;
const MAX_VARIABLES: usize = 1_024;
const MAX_FUNCTIONS_IN_A_BLOCK: usize = 4_096;
const MAX_ITEMS: usize = 65_536;
const MAX_TEXT_BYTES: usize = 65_536;
/// The meter never sees a text that is written out in the code.
const LONGEST_LITERAL: usize = 4_096;

/// The numbers of arguments that each function takes.
pub(super) type Arities = BTreeMap<String, BTreeSet<usize>>;

/// The engine, and the functions that the game has added to it.
pub(super) fn new(bindings: &Bindings) -> (Engine, Arities) {
    let mut engine = Engine::new_raw();
    engine
        // The optimiser would hide mistakes in code that cannot run, and move positions.
        .set_optimization_level(OptimizationLevel::None)
        .set_max_call_levels(MAX_CALL_DEPTH)
        .set_max_expr_depths(MAX_NESTING, MAX_NESTING)
        .set_max_variables(MAX_VARIABLES)
        .set_max_functions(MAX_FUNCTIONS_IN_A_BLOCK)
        .set_max_modules(0)
        .set_max_array_size(MAX_ITEMS)
        .set_max_map_size(MAX_ITEMS)
        .set_max_string_size(MAX_TEXT_BYTES)
        .on_print(print)
        .on_debug(|text, _, _| print(text));
    // `this` names data without being a variable, so the meter would never see that data.
    // Nor would it see the copy of what `curry` binds that each call makes.
    for word in ["import", "export", "eval", "this", "curry"] {
        engine.disable_symbol(word);
    }
    for module in &STANDARD.modules {
        engine.register_global_module(module.clone());
    }
    charge_for_failures(&mut engine);
    bindings.apply(&mut engine);

    let mut game = Arities::new();
    if !bindings.is_empty() {
        // On an engine of their own, the game's functions cannot be mistaken for standard ones.
        let mut bare = Engine::new_raw();
        bindings.apply(&mut bare);
        for (name, types) in signatures_in(&bare) {
            game.entry(name).or_default().insert(types.len());
        }
    }
    vet_tokens(&mut engine, game.keys().cloned().collect());
    engine.on_progress(|_| meter::count_operation().err().map(|_| Dynamic::UNIT));
    (engine, game)
}

/// Rhai calls this for any native call that fails, whether or not it has found the function.
#[expect(deprecated, reason = "Rhai marks this callback as volatile, and is not removing it")]
fn charge_for_failures(engine: &mut Engine) {
    engine.on_missing_function(|_, arguments, _, _| {
        meter::count_failed_call(arguments.len()).map(|()| None)
    });
}

#[expect(deprecated, reason = "Rhai marks this callback as volatile, and is not removing it")]
fn vet_tokens(engine: &mut Engine, names: BTreeSet<String>) {
    engine.on_parse_token(move |token, _, _| match token {
        // Rhai reserves words that it has no use for, and games like some of them, such as `spawn`.
        Token::Reserved(word) if names.contains(word.as_str()) => Token::Identifier(word),
        Token::Identifier(name) if name.len() > LONGEST_NAME => too_long("name", LONGEST_NAME),
        Token::StringConstant(text) | Token::InterpolatedString(text)
            if text.len() > LONGEST_LITERAL =>
        {
            too_long("text", LONGEST_LITERAL)
        }
        token => token,
    });
}

fn too_long(what: &str, most: usize) -> Token {
    let message = format!("this {what} is longer than {most} bytes");
    Token::LexError(LexError::Runtime(message).into())
}

/// Makes the script's functions visible to all its code, to call or to pass by name.
#[expect(deprecated, reason = "Rhai marks this callback as volatile, and is not removing it")]
pub(super) fn complete(engine: &mut Engine, functions: Module, names: Arities) {
    engine.register_global_module(functions.into());
    engine.on_var(move |name, slot, mut context| {
        meter::count_items(context.scope().len() / 4)?;
        let Some(value) = context.scope().get(name) else {
            return names
                .contains_key(name)
                .then(|| FnPtr::new(name).map(Dynamic::from))
                .transpose();
        };
        // What is returned here is read-only. A variable without a slot came from outside.
        if !value.is_shared() {
            meter::count_copy(value)?;
            return Ok((slot == 0).then(|| value.clone()));
        }
        // Rhai shares a variable just before a closure captures it. Shared variables can form
        // circles that leak, and Rhai sleeps when one is locked, so the closure gets a copy.
        let copy = value.flatten_clone();
        meter::count_capture(name, &copy)?;
        if let Some(variable) = context.scope_mut().get_mut(name) {
            *variable = copy.clone();
        }
        Ok(Some(copy))
    });
}

fn print(text: &str) {
    // Outside a hook there is nobody to tell.
    let _ = meter::count_items(text.len()).and_then(|()| {
        with_host(|host| {
            host.print(text);
            Ok(())
        })
    });
}
