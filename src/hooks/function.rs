//! The closures that a game can offer to its scripts.

use std::any::{Any, type_name};
use std::fmt::{self, Display};

use crate::handle::Actor;
use crate::value::Value;
use sealed::Refusal;

/// A closure that scripts can call: `Fn(&mut G, A, B, ..) -> R` or `Fn(A, B, ..) -> R`.
///
/// `G` is the state that the game lends to a tick. There are up to six
/// [arguments](GameFunctionArgument), and `R` is a [`GameFunctionResult`]. The closure's parameters
/// need their types written out. `Signature` is always inferred. An [`UntypedFunction`] fits too.
#[diagnostic::on_unimplemented(
    note = "a game's function is `Fn(&mut Game, A, B, ..) -> R` or `Fn(A, B, ..) -> R`, with every type written out",
    note = "it takes up to six of f64, f32, i32, i64, bool, String, [f32; N], Actor and Value"
)]
pub trait GameFunction<Signature>: sealed::Function<Signature> {}

/// What a [`GameFunction`] can take: `f64`, `f32`, `i32`, `i64`, `bool`, `String`, `[f32; N]`,
/// [`Actor`] or any [`Value`]. The integers take whole numbers only.
pub trait GameFunctionArgument: sealed::Argument {}

/// What a [`GameFunction`] can return: `()`, anything that converts into a [`Value`], or a `Result`
/// of those. An `Err` is reported, as it displays, at the call in the script.
pub trait GameFunctionResult: sealed::Return {}

/// A [`GameFunction`] whose parameters are known only at run time, for bridges to other languages.
///
/// ```
/// use animscript::{Compiler, UntypedFunction};
///
/// let first = UntypedFunction::new(2, |_game, args| Ok(args.first().cloned()));
/// Compiler::new().function("first", first).compile("hero.anim", "tween x to first(1, 2)")?;
/// # Ok::<(), animscript::CompileError>(())
/// ```
pub struct UntypedFunction {
    arity: u8,
    closure: Box<Untyped>,
}

type Untyped =
    dyn Fn(Option<&mut dyn Any>, &[Value]) -> Result<Option<Value>, String> + Send + Sync;

impl UntypedFunction {
    /// `closure` gets the state that was lent to the tick, if any, and `arity` arguments. It gives
    /// a result, none, or the reason why it failed.
    pub fn new<F>(arity: u8, closure: F) -> Self
    where
        F: Fn(Option<&mut dyn Any>, &[Value]) -> Result<Option<Value>, String>,
        F: Send + Sync + 'static,
    {
        Self { arity, closure: Box::new(closure) }
    }
}

impl sealed::Function<Self> for UntypedFunction {
    fn arity(&self) -> usize {
        self.arity.into()
    }

    fn reply(&self, game: Option<&mut dyn Any>, arguments: &[Value]) -> sealed::Reply {
        (self.closure)(game, arguments).map_err(Refusal::Failed)
    }
}

impl fmt::Debug for UntypedFunction {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("UntypedFunction").field("arity", &self.arity).finish_non_exhaustive()
    }
}

impl<F: sealed::Function<Signature>, Signature> GameFunction<Signature> for F {}
impl<T: sealed::Argument> GameFunctionArgument for T {}
impl<T: sealed::Return> GameFunctionResult for T {}

pub(super) mod sealed {
    use std::any::Any;

    use crate::value::Value;

    pub enum Refusal {
        Argument { index: usize, expected: String },
        NoState { expected: &'static str },
        WrongState { expected: &'static str },
        Failed(String),
    }

    pub type Reply = Result<Option<Value>, Refusal>;

    pub trait Function<Signature>: Send + Sync + 'static {
        fn arity(&self) -> usize;
        fn reply(&self, game: Option<&mut dyn Any>, arguments: &[Value]) -> Reply;
    }

    pub trait Argument: Sized {
        fn expected() -> String;
        fn from_value(value: &Value) -> Option<Self>;
    }

    pub trait Return {
        fn into_reply(self) -> Reply;
    }
}

macro_rules! arguments {
    ($($type:ty, $expected:literal, |$value:ident| $convert:expr;)*) => {$(
        impl sealed::Argument for $type {
            fn expected() -> String {
                $expected.to_owned()
            }

            fn from_value($value: &Value) -> Option<Self> {
                $convert
            }
        }
    )*};
}

arguments! {
    f64, "a number", |value| value.as_number();
    f32, "a number", |value| value.as_number().map(|number| number as f32);
    i32, "a whole number that fits in 32 bits", |value| whole(value);
    i64, "a whole number", |value| whole(value);
    bool, "true or false", |value| value.truth().ok();
    String, "text", |value| value.as_text().map(str::to_owned);
    Actor, "an actor", |value| if let Value::Actor(actor) = value { Some(*actor) } else { None };
    Value, "a value", |value| Some(value.clone());
}

fn whole<T: TryFrom<i128>>(value: &Value) -> Option<T> {
    let number = value.as_number().filter(|number| number.fract() == 0.0)?;
    (number as i128).try_into().ok()
}

impl<const N: usize> sealed::Argument for [f32; N] {
    fn expected() -> String {
        format!("{N} numbers")
    }

    fn from_value(value: &Value) -> Option<Self> {
        let numbers: Vec<f64> = match value {
            Value::List(items) => items.iter().map(Value::as_number).collect::<Option<_>>()?,
            _ => value.components()?.to_vec(),
        };
        <[f64; N]>::try_from(numbers).ok().map(|numbers| numbers.map(|number| number as f32))
    }
}

impl sealed::Return for () {
    fn into_reply(self) -> sealed::Reply {
        Ok(None)
    }
}

impl<T: Into<Value>> sealed::Return for T {
    fn into_reply(self) -> sealed::Reply {
        Ok(Some(self.into()))
    }
}

impl<T: sealed::Return, E: Display> sealed::Return for Result<T, E> {
    fn into_reply(self) -> sealed::Reply {
        self.map_err(|error| Refusal::Failed(error.to_string()))?.into_reply()
    }
}

fn argument<T: sealed::Argument>(arguments: &[Value], index: usize) -> Result<T, Refusal> {
    let converted = arguments.get(index).and_then(T::from_value);
    converted.ok_or_else(|| Refusal::Argument { index, expected: T::expected() })
}

fn state<G: Any>(game: Option<&mut dyn Any>) -> Result<&mut G, Refusal> {
    let expected = type_name::<G>();
    game.ok_or(Refusal::NoState { expected })?
        .downcast_mut()
        .ok_or(Refusal::WrongState { expected })
}

macro_rules! functions {
    ($($arity:literal: $($type:ident $index:literal)*;)*) => {$(
        impl<Closure, R, $($type),*> sealed::Function<fn($($type),*) -> R> for Closure
        where
            Closure: Fn($($type),*) -> R + Send + Sync + 'static,
            R: GameFunctionResult,
            $($type: GameFunctionArgument,)*
        {
            fn arity(&self) -> usize {
                $arity
            }

            fn reply(&self, _: Option<&mut dyn Any>, _arguments: &[Value]) -> sealed::Reply {
                self($(argument::<$type>(_arguments, $index)?),*).into_reply()
            }
        }

        impl<Closure, G, R, $($type),*> sealed::Function<(G, fn($($type),*) -> R)> for Closure
        where
            Closure: Fn(&mut G, $($type),*) -> R + Send + Sync + 'static,
            G: Any,
            R: GameFunctionResult,
            $($type: GameFunctionArgument,)*
        {
            fn arity(&self) -> usize {
                $arity
            }

            fn reply(&self, game: Option<&mut dyn Any>, _arguments: &[Value]) -> sealed::Reply {
                self(state(game)?, $(argument::<$type>(_arguments, $index)?),*).into_reply()
            }
        }
    )*};
}

functions! {
    0: ;
    1: A 0;
    2: A 0 B 1;
    3: A 0 B 1 C 2;
    4: A 0 B 1 C 2 D 3;
    5: A 0 B 1 C 2 D 3 E 4;
    6: A 0 B 1 C 2 D 3 E 4 F 5;
}
