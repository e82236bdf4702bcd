//! The eases of tweens from code.

use animscript::Ease as Core;
use strum_macros::FromRepr;

use crate::status::{Outcome, Status};

/// How a tween speeds up and slows down. The names are the language's.
#[repr(u32)]
#[derive(Clone, Copy, PartialEq, FromRepr)]
#[expect(clippy::enum_variant_names, reason = "`EaseIn` is the name in scripts")]
pub enum Ease {
    Linear = 0,
    SineIn = 1,
    SineOut = 2,
    SineInOut = 3,
    QuadIn = 4,
    QuadOut = 5,
    QuadInOut = 6,
    CubicIn = 7,
    CubicOut = 8,
    CubicInOut = 9,
    QuartIn = 10,
    QuartOut = 11,
    QuartInOut = 12,
    QuintIn = 13,
    QuintOut = 14,
    QuintInOut = 15,
    ExpoIn = 16,
    ExpoOut = 17,
    ExpoInOut = 18,
    CircIn = 19,
    CircOut = 20,
    CircInOut = 21,
    BackIn = 22,
    BackOut = 23,
    BackInOut = 24,
    ElasticIn = 25,
    ElasticOut = 26,
    ElasticInOut = 27,
    BounceIn = 28,
    BounceOut = 29,
    BounceInOut = 30,
    EaseIn = 31,
    EaseOut = 32,
    EaseInOut = 33,
    NguiBounceIn = 34,
    NguiBounceOut = 35,
    /// CSS's `cubic-bezier`, with x1, y1, x2 and y2 as its arguments.
    Bezier = 36,
    /// As many even steps as its first argument says.
    Steps = 37,
}

impl Ease {
    pub fn arity(self) -> usize {
        match self {
            Self::Bezier => 4,
            Self::Steps => 1,
            _ => 0,
        }
    }

    pub fn with(self, [first, second, third, fourth]: [f64; 4]) -> Outcome<Core> {
        macro_rules! named {
            ($($name:ident)*) => {
                match self {
                    $(Self::$name => Ok(Core::$name),)*
                    Self::Bezier => Ok(Core::Bezier(first, second, third, fourth)),
                    Self::Steps if f64::from(first as u32) == first => Ok(Core::Steps(first as u32)),
                    Self::Steps => Err(Status::Invalid.because(format!("{first} is no count of steps"))),
                }
            };
        }
        named! {
            Linear SineIn SineOut SineInOut QuadIn QuadOut QuadInOut CubicIn CubicOut CubicInOut
            QuartIn QuartOut QuartInOut QuintIn QuintOut QuintInOut ExpoIn ExpoOut ExpoInOut CircIn
            CircOut CircInOut BackIn BackOut BackInOut ElasticIn ElasticOut ElasticInOut BounceIn
            BounceOut BounceInOut EaseIn EaseOut EaseInOut NguiBounceIn NguiBounceOut
        }
    }
}
