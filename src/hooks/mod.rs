//! Sandboxed Rhai. No other module names the crate.

// Each module imports only from those listed before it.
mod block;
mod convert;
mod function;
mod meter;

mod api;
mod numbers;

mod costly;
mod errors;
mod rewrite;
mod standard;

mod bindings;
mod engine;

mod check;
mod sandbox;

mod builder;

#[cfg(test)]
mod tests;

use std::any::Any;

pub(crate) use bindings::Bindings;
pub(crate) use builder::SandboxBuilder;
#[cfg(any(feature = "glam", feature = "mint"))]
pub(crate) use function::sealed::Argument;
pub use function::{GameFunction, GameFunctionArgument, GameFunctionResult, UntypedFunction};
pub use rhai;
pub(crate) use sandbox::Sandbox;

use crate::diagnostic::Fallible;
use crate::handle::Actor;
use crate::value::{List, Value};

/// Each way into Rhai tests this first, so that the linker can drop the crate if it is false.
const HAS_RHAI: bool = !cfg!(all(feature = "without-rhai", target_family = "wasm"));

/// What a function gives to Rhai.
type Answer<T = rhai::Dynamic> = Result<T, Box<rhai::EvalAltResult>>;

/// A compiled hook, or a compiled call from an expression.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct CodeId(u32);

/// What running Rhai can do to the world. A name may have a prefix and a component, as in
/// `coins[2].position.x`, and is looked up on `actor`, or else on the current actor.
pub(crate) trait Host {
    fn get(&mut self, actor: Option<Actor>, name: &str) -> Fallible<Value>;
    fn set(&mut self, actor: Option<Actor>, name: &str, value: Value) -> Fallible;
    fn emit(&mut self, actor: Option<Actor>, name: &str, arguments: List) -> Fallible;
    fn signal(&mut self, actor: Option<Actor>, name: &str, arguments: List) -> Fallible;
    fn start(&mut self, actor: Option<Actor>, anim: &str, arguments: List) -> Fallible;
    fn stop(&mut self);
    /// A number in `0..1` from the playback's stream.
    fn random(&mut self) -> f64;
    fn print(&mut self, text: &str);
    /// What the script calls this actor: `self`, `door` or `coins[2]`.
    fn actor_name(&mut self, actor: Actor) -> Fallible<String>;
    /// What the game lent to this tick.
    fn game(&mut self) -> Option<&mut dyn Any>;
    /// Learns what a function of the game's has returned.
    fn receive(&mut self, value: &Value);
}

/// What every hook can read.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Circumstances {
    /// Seconds since the playback began.
    pub time: f64,
    pub actor: Actor,
    pub reversed: bool,
    pub skipping: bool,
}

pub(crate) struct Outcome<T> {
    /// An error is placed in the script's own files.
    pub result: Fallible<T>,
    /// What it cost, in steps of a playback's budget.
    pub steps: usize,
}
