//! The values that scripts compute with, and the pure maths on them.

pub(crate) mod color;
mod degrees;
mod functions;
mod kind;
mod list;
mod number_pattern;
mod operators;
mod parts;
pub(crate) mod quat;
mod raw;

use std::fmt;
use std::sync::Arc;

pub(crate) use degrees::{angle_of, cosine, nearest_turn, sine};
pub(crate) use functions::Function;
pub(crate) use kind::Component;
pub use kind::Kind;
pub use list::List;
pub(crate) use number_pattern::NumberPattern;
pub(crate) use operators::{BinaryOp, UnaryOp};
pub(crate) use parts::Parts;
pub(crate) use raw::{Channels, Raw, four, widen};

use crate::diagnostic::{Code, Fallible, Problem};
use crate::handle::Actor;

/// A value of a script: an argument of an anim, an event, a signal or a game's function.
///
/// Numbers, arrays of two to four numbers, booleans, text and actors convert with `into()`.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub enum Value {
    /// A number.
    Number(f64),
    /// A vector of two components.
    Vec2([f64; 2]),
    /// A vector of three components.
    Vec3([f64; 3]),
    /// A vector of four components.
    Vec4([f64; 4]),
    /// An sRGB colour without alpha. Written to a property, it leaves the alpha alone.
    Rgb([f64; 3]),
    /// An sRGB colour with straight alpha.
    Rgba([f64; 4]),
    /// A rotation, as x, y, z and w.
    Quat([f64; 4]),
    /// `true` or `false`.
    Bool(bool),
    /// A text.
    Text(Arc<str>),
    /// A list, or a group of actors.
    List(List),
    /// The numbers from the first up to the second, which is left out, in steps of 1.
    Range(f64, f64),
    /// An actor.
    Actor(Actor),
}

impl Value {
    /// The number, if this is one.
    #[inline]
    pub fn as_number(&self) -> Option<f64> {
        match *self {
            Self::Number(number) => Some(number),
            _ => None,
        }
    }

    /// The text, if this is one.
    pub fn as_text(&self) -> Option<&str> {
        match self {
            Self::Text(text) => Some(text),
            _ => None,
        }
    }

    /// The numbers of a number, a vector, a colour or a quaternion.
    #[inline]
    pub fn components(&self) -> Option<&[f64]> {
        match self {
            Self::Number(number) => Some(std::slice::from_ref(number)),
            Self::Vec2(numbers) => Some(numbers),
            Self::Vec3(numbers) | Self::Rgb(numbers) => Some(numbers),
            Self::Vec4(numbers) | Self::Rgba(numbers) | Self::Quat(numbers) => Some(numbers),
            _ => None,
        }
    }

    /// What kind of thing this is, for a message.
    pub(crate) fn noun(&self) -> &'static str {
        match self {
            Self::List(_) => "a list",
            Self::Range(..) => "a range",
            Self::Actor(_) => "an actor",
            _ => Kind::of(self).map_or("a value", Kind::noun),
        }
    }

    #[cold]
    pub(crate) fn mismatch(&self, expected: &str) -> Problem {
        Problem::new(Code::Type, format!("expected {expected}, but this is {}", self.noun()))
    }

    /// The number, which must be finite.
    #[inline]
    pub(crate) fn number(&self) -> Fallible<f64> {
        match *self {
            Self::Number(number) if number.is_finite() => Ok(number),
            Self::Number(_) => Err(self.not_finite()),
            _ => Err(self.mismatch("a number")),
        }
    }

    pub(crate) fn truth(&self) -> Fallible<bool> {
        match *self {
            Self::Bool(truth) => Ok(truth),
            Self::Number(_) => {
                Err(self.mismatch("true or false").help("compare it, as in `x > 0`"))
            }
            _ => Err(self.mismatch("true or false")),
        }
    }

    /// Refuses a NaN or an infinity, wherever in the value it is.
    pub(crate) fn check_finite(&self) -> Fallible {
        let finite = match self {
            Self::List(items) => return items.iter().try_for_each(Self::check_finite),
            Self::Range(start, end) => start.is_finite() && end.is_finite(),
            _ => self.components().unwrap_or_default().iter().all(|number| number.is_finite()),
        };
        if finite { Ok(()) } else { Err(self.not_finite()) }
    }

    #[cold]
    fn not_finite(&self) -> Problem {
        Problem::new(Code::NotFinite, format!("this comes to {self}, which is not finite")).help(
            "look for a division by 0, or a number that `sqrt`, `log` or the like cannot take",
        )
    }

    /// The items and the bytes of text that it holds.
    #[inline]
    pub(crate) fn size(&self) -> usize {
        match self {
            Self::List(items) => items.size() as usize,
            Self::Text(text) => text.len(),
            _ => 0,
        }
    }

    /// The memory that it takes if it shares none, as in a save.
    pub(crate) fn bytes(&self) -> usize {
        size_of::<Self>()
            + match self {
                Self::List(items) => items.bytes(),
                other => other.size(),
            }
    }

    /// How many items `for` goes over.
    pub(crate) fn count(&self) -> Fallible<u64> {
        match self {
            Self::List(items) => Ok(items.len() as u64),
            Self::Range(start, end) => Ok(libm::ceil(end - start) as u64),
            Self::Vec2(_) => Ok(2),
            Self::Vec3(_) => Ok(3),
            Self::Vec4(_) => Ok(4),
            Self::Number(_) => {
                Err(self.mismatch("a list, a group or a range").help("a range is written `0..5`"))
            }
            _ => Err(self.mismatch("a list, a group or a range")),
        }
    }

    pub(crate) fn item(&self, index: f64) -> Fallible<Self> {
        let count = self.count()?;
        if !(0.0..count as f64).contains(&index) {
            let help = match count {
                0 => "it is empty".to_owned(),
                _ => format!("its items are numbered from 0 to {}", count - 1),
            };
            return Err(
                Problem::new(Code::OutOfRange, format!("there is no item {index}")).help(help)
            );
        }
        Ok(match self {
            Self::List(items) => items[index as usize].clone(),
            Self::Range(start, _) => Self::Number(start + libm::floor(index)),
            _ => Self::Number(self.components().unwrap_or_default()[index as usize]),
        })
    }

    /// The same value with each actor in it replaced.
    pub(crate) fn map_actors(&self, replace: &mut impl FnMut(Actor) -> Actor) -> Self {
        match self {
            Self::Actor(actor) => Self::Actor(replace(*actor)),
            Self::List(items) => Self::List(items.map(|item| item.map_actors(replace))),
            other => other.clone(),
        }
    }

    /// Calls `visit` with each actor in the value.
    #[inline(always)]
    pub(crate) fn for_each_actor(&self, visit: &mut impl FnMut(Actor)) {
        /// Apart, so that a number takes no call.
        #[inline(never)]
        fn among(items: &[Value], visit: &mut impl FnMut(Actor)) {
            items.iter().for_each(|item| item.for_each_actor(visit));
        }
        match self {
            Self::Actor(actor) => visit(*actor),
            Self::List(items) => among(items, visit),
            _ => {}
        }
    }
}

/// Shows the value much as a script would write it, but text without its quotes.
impl fmt::Display for Value {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fn separated(
            f: &mut fmt::Formatter<'_>,
            items: impl Iterator<Item: fmt::Display>,
        ) -> fmt::Result {
            items.enumerate().try_for_each(|(index, item)| {
                write!(f, "{}{item}", if index == 0 { "" } else { ", " })
            })
        }
        let opener = match self {
            // Adding 0 turns -0 into 0.
            Self::Number(number) => return write!(f, "{}", number + 0.0),
            Self::Bool(truth) => return write!(f, "{truth}"),
            Self::Text(text) => return f.write_str(text),
            Self::Range(start, end) => return write!(f, "{}..{}", start + 0.0, end + 0.0),
            Self::Actor(actor) => return write!(f, "actor {:?}", actor.0),
            Self::List(items) => {
                f.write_str("[")?;
                separated(f, items.iter())?;
                return f.write_str("]");
            }
            Self::Vec2(_) | Self::Vec3(_) | Self::Vec4(_) => "(",
            Self::Rgb(_) | Self::Rgba(_) => "rgb(",
            Self::Quat(_) => "quat(",
        };
        f.write_str(opener)?;
        separated(f, self.components().unwrap_or_default().iter().map(|number| number + 0.0))?;
        f.write_str(")")
    }
}

macro_rules! value_from {
    ($($source:ty => |$it:ident| $value:expr;)*) => {$(
        impl From<$source> for Value {
            #[inline]
            fn from($it: $source) -> Self {
                $value
            }
        }
    )*};
}

value_from! {
    f64 => |number| Self::Number(number);
    f32 => |number| Self::Number(widen(number));
    i32 => |number| Self::Number(number.into());
    u32 => |number| Self::Number(number.into());
    [f64; 2] => |numbers| Self::Vec2(numbers);
    [f64; 3] => |numbers| Self::Vec3(numbers);
    [f64; 4] => |numbers| Self::Vec4(numbers);
    [f32; 2] => |numbers| Self::Vec2(numbers.map(widen));
    [f32; 3] => |numbers| Self::Vec3(numbers.map(widen));
    [f32; 4] => |numbers| Self::Vec4(numbers.map(widen));
    bool => |truth| Self::Bool(truth);
    &str => |text| Self::Text(text.into());
    String => |text| Self::Text(text.into());
    List => |list| Self::List(list);
    Actor => |actor| Self::Actor(actor);
}
