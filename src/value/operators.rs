//! What the operators do.

use std::cmp::Ordering;
use std::fmt::{self, Write};

use super::{Parts, Value, quat};
use crate::diagnostic::{Code, Fallible, Problem};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum UnaryOp {
    Negate,
    Not,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum BinaryOp {
    Or,
    And,
    Equal,
    NotEqual,
    Less,
    LessOrEqual,
    Greater,
    GreaterOrEqual,
    Range,
    Add,
    Subtract,
    Multiply,
    Divide,
    Remainder,
}

impl UnaryOp {
    pub fn apply(self, operand: &Value) -> Fallible<Value> {
        match self {
            Self::Negate => Ok(Parts::of(operand)?.map(|number| 0.0 - number).into()),
            Self::Not => Ok(Value::Bool(!operand.truth()?)),
        }
    }
}

impl BinaryOp {
    const SPELLINGS: [(Self, &str); 14] = [
        (Self::Or, "or"),
        (Self::And, "and"),
        (Self::Equal, "=="),
        (Self::NotEqual, "!="),
        (Self::Less, "<"),
        (Self::LessOrEqual, "<="),
        (Self::Greater, ">"),
        (Self::GreaterOrEqual, ">="),
        (Self::Range, ".."),
        (Self::Add, "+"),
        (Self::Subtract, "-"),
        (Self::Multiply, "*"),
        (Self::Divide, "/"),
        (Self::Remainder, "%"),
    ];

    pub fn parse(text: &str) -> Option<Self> {
        let found =
            Self::SPELLINGS.iter().find(|(_, spelling)| spelling.eq_ignore_ascii_case(text));
        found.map(|&(op, _)| op)
    }

    pub fn spelling(self) -> &'static str {
        Self::SPELLINGS[self as usize].1
    }

    pub fn is_comparison(self) -> bool {
        (Self::Equal as u8..=Self::GreaterOrEqual as u8).contains(&(self as u8))
    }

    /// `max_size` bounds the text that `+` may build.
    pub fn apply(self, left: &Value, right: &Value, max_size: usize) -> Fallible<Value> {
        let order = |holds: fn(Ordering) -> bool| {
            let ordering = match (left, right) {
                (Value::Number(left), Value::Number(right)) => left.partial_cmp(right),
                (Value::Text(left), Value::Text(right)) => Some(left.cmp(right)),
                _ => return Err(self.refusal(left, right)),
            };
            Ok(Value::Bool(ordering.is_some_and(holds)))
        };
        let arithmetic = |combine: fn(f64, f64) -> f64, alone: fn(f64) -> f64| match (left, right) {
            (Value::Number(left), Value::Number(right)) => {
                Ok(Value::Number(combine(*left, *right)))
            }
            _ => match (Parts::of(left), Parts::of(right)) {
                (Ok(left), Ok(right)) => Ok(left.zip(right, combine, alone).into()),
                _ => Err(self.refusal(left, right)),
            },
        };
        match (self, left, right) {
            (Self::Add, Value::Text(_), _) | (Self::Add, _, Value::Text(_)) => {
                join(left, right, max_size)
            }
            (Self::Multiply, Value::Quat(left), Value::Quat(right)) => {
                Ok(Value::Quat(quat::multiply(*left, *right)))
            }
            (Self::Multiply, Value::Quat(rotation), Value::Vec3(vector)) => {
                Ok(Value::Vec3(quat::rotate(*rotation, *vector)))
            }
            (Self::Or, ..) => Ok(Value::Bool(left.truth()? | right.truth()?)),
            (Self::And, ..) => Ok(Value::Bool(left.truth()? & right.truth()?)),
            (Self::Equal, ..) => Ok(Value::Bool(equal(left, right))),
            (Self::NotEqual, ..) => Ok(Value::Bool(!equal(left, right))),
            (Self::Less, ..) => order(Ordering::is_lt),
            (Self::LessOrEqual, ..) => order(Ordering::is_le),
            (Self::Greater, ..) => order(Ordering::is_gt),
            (Self::GreaterOrEqual, ..) => order(Ordering::is_ge),
            (Self::Range, ..) => Ok(Value::Range(left.number()?, right.number()?)),
            (Self::Add, ..) => arithmetic(|a, b| a + b, |b| b),
            (Self::Subtract, ..) => arithmetic(|a, b| a - b, |b| 0.0 - b),
            (Self::Multiply, ..) => arithmetic(|a, b| a * b, |b| b),
            (Self::Divide, ..) => arithmetic(|a, b| a / b, |b| 1.0 / b),
            (Self::Remainder, ..) => arithmetic(libm::fmod, |_| 0.0),
        }
    }

    #[cold]
    fn refusal(self, left: &Value, right: &Value) -> Problem {
        let (op, left, right) = (self.spelling(), left.noun(), right.noun());
        Problem::new(Code::Type, format!("`{op}` does not work on {left} and {right}"))
    }
}

fn equal(left: &Value, right: &Value) -> bool {
    // Colours are compared as properties store them, so that `color == #f80` after setting it.
    let stored = |value: &Value| match *value {
        Value::Rgb([r, g, b]) => Some([r, g, b, 1.0].map(|number| number as f32)),
        Value::Rgba(numbers) => Some(numbers.map(|number| number as f32)),
        _ => None,
    };
    stored(left).zip(stored(right)).map_or_else(|| left == right, |(left, right)| left == right)
}

fn join(left: &Value, right: &Value, max_size: usize) -> Fallible<Value> {
    /// Gives up early, since a list of large numbers is far longer when it is written out.
    struct Bounded(String, usize);

    impl Write for Bounded {
        fn write_str(&mut self, piece: &str) -> fmt::Result {
            let fits = self.0.len() + piece.len() <= self.1;
            fits.then(|| self.0.push_str(piece)).ok_or(fmt::Error)
        }
    }

    let mut text = Bounded(String::new(), max_size);
    match write!(text, "{left}{right}") {
        Ok(()) => Ok(text.0.into()),
        Err(_) => {
            Err(Problem::limit(format!("this text is longer than {max_size} bytes"), "value_size"))
        }
    }
}
