//! The built-in functions that depend on nothing but their arguments.

use std::mem::discriminant;
use std::ops::RangeInclusive;

use super::color::{self, ColorSpace};
use super::degrees::{angle_of, cosine, sine};
use super::number_pattern::NumberPattern;
use super::{BinaryOp, Parts, Value, quat};
use crate::diagnostic::{Code, Fallible, Problem};

macro_rules! functions {
    ($($variant:ident $name:literal $arity:expr, $parameters:literal;)*) => {
        #[derive(Clone, Copy, Debug, PartialEq, Eq)]
        pub(crate) enum Function {
            $($variant,)*
        }

        impl Function {
            pub const NAMES: &[&str] = &[$($name,)*];

            pub fn parse(name: &str) -> Option<Self> {
                match name {
                    $($name => Some(Self::$variant),)*
                    _ => None,
                }
            }

            /// How many arguments it takes, and how a call is written.
            pub fn signature(self) -> (RangeInclusive<usize>, &'static str) {
                match self {
                    $(Self::$variant => ($arity, concat!($name, "(", $parameters, ")")),)*
                }
            }
        }
    };
}

functions! {
    Min "min" 2..=usize::MAX, "a, b";
    Max "max" 2..=usize::MAX, "a, b";
    Abs "abs" 1..=1, "value";
    Clamp "clamp" 3..=3, "value, low, high";
    Floor "floor" 1..=1, "value";
    Ceil "ceil" 1..=1, "value";
    Round "round" 1..=1, "value";
    Sqrt "sqrt" 1..=1, "value";
    Sin "sin" 1..=1, "degrees";
    Cos "cos" 1..=1, "degrees";
    Lerp "lerp" 3..=3, "from, to, t";
    Length "length" 1..=1, "vector";
    Distance "distance" 2..=2, "a, b";
    Len "len" 1..=1, "list";
    Rgb "rgb" 3..=4, "r, g, b";
    Quat "quat" 4..=4, "x, y, z, w";
    Euler "euler" 3..=3, "x, y, z";
    Pow "pow" 2..=2, "base, exponent";
    Exp "exp" 1..=1, "value";
    Log "log" 1..=1, "value";
    Sign "sign" 1..=1, "value";
    Tan "tan" 1..=1, "degrees";
    Asin "asin" 1..=1, "value";
    Acos "acos" 1..=1, "value";
    Atan2 "atan2" 2..=2, "y, x";
    Normalize "normalize" 1..=1, "vector";
    Dot "dot" 2..=2, "a, b";
    Hsl "hsl" 3..=4, "h, s, l";
    Near "near" 2..=3, "a, b";
    Format "format" 2..=2, "number, \"#,##0.00\"";
}

impl Function {
    /// How much longer it takes than the simplest, in sixteenths of a step.
    pub fn weight(self) -> u32 {
        use Function::*;
        match self {
            Min | Max | Abs | Clamp | Floor | Ceil | Round | Sqrt | Sign | Len => 0,
            Sin | Cos | Tan | Asin | Acos | Exp | Log | Length | Dot | Near | Rgb => 3,
            Atan2 | Distance | Normalize | Quat | Hsl => 4,
            Pow | Euler => 8,
            Format => 24,
            // Colours and rotations pay more when they turn up.
            Lerp => 2,
        }
    }

    pub fn call(self, arguments: &[Value]) -> Fallible<Value> {
        let each = |value: &Value, change: fn(f64) -> f64| Ok(Parts::of(value)?.map(change).into());
        let pairwise = |first: &Value, rest: &[Value], pick: fn(f64, f64) -> f64| {
            let step = |so_far: Parts, next: &Value| Ok(so_far.zip(Parts::of(next)?, pick, |b| b));
            rest.iter().try_fold(Parts::of(first)?, step).map(Value::from)
        };
        match (self, arguments) {
            (Self::Min, [first, rest @ ..]) => pairwise(first, rest, smaller),
            (Self::Max, [first, rest @ ..]) => pairwise(first, rest, larger),
            (Self::Clamp, [value, low, high]) => {
                let raised = pairwise(value, std::slice::from_ref(low), larger)?;
                pairwise(&raised, std::slice::from_ref(high), smaller)
            }
            (Self::Abs, [value]) => each(value, f64::abs),
            (Self::Floor, [value]) => each(value, libm::floor),
            (Self::Ceil, [value]) => each(value, libm::ceil),
            (Self::Round, [value]) => each(value, libm::round),
            (Self::Sqrt, [value]) => each(value, f64::sqrt),
            (Self::Sin, [value]) => each(value, sine),
            (Self::Cos, [value]) => each(value, cosine),
            (Self::Tan, [value]) => each(value, |degrees| sine(degrees) / cosine(degrees)),
            (Self::Asin, [value]) => each(value, |sine| libm::asin(sine).to_degrees()),
            (Self::Acos, [value]) => each(value, |cosine| libm::acos(cosine).to_degrees()),
            (Self::Atan2, [y, x]) => Ok(angle_of(x.number()?, y.number()?).into()),
            (Self::Pow, [base, exponent @ ..]) => pairwise(base, exponent, libm::pow),
            (Self::Exp, [value]) => each(value, libm::exp),
            (Self::Log, [value]) => each(value, libm::log),
            (Self::Sign, [value]) => each(value, |it| if it == 0.0 { 0.0 } else { it.signum() }),
            (Self::Normalize, [vector]) => Parts::of(vector).map(normalized),
            (Self::Dot, [a, b]) => Ok(quat::dot(vector(a)?, vector(b)?).into()),
            (Self::Format, [number, pattern]) => {
                Ok(NumberPattern::parse(pattern)?.apply(number.number()?).into())
            }
            (Self::Hsl, [h, s, l, alpha @ ..]) => {
                let [r, g, b] = color::from_hsl(h.number()?, s.number()?, l.number()?);
                Ok(match alpha {
                    [alpha] => Value::Rgba([r, g, b, alpha.number()?]),
                    _ => Value::Rgb([r, g, b]),
                })
            }
            (Self::Near, [a, b]) => near(a, b, 0.001),
            (Self::Near, [a, b, tolerance]) => near(a, b, tolerance.number()?),
            (Self::Lerp, [from, to, t]) => lerp(from, to, t.number()?),
            (Self::Length, [value]) => Ok(Parts::of(value)?.length().into()),
            (Self::Distance, [a, b]) => {
                Ok(Parts::of(&BinaryOp::Subtract.apply(a, b, 0)?)?.length().into())
            }
            (Self::Len, [Value::Text(text)]) => Ok((text.chars().count() as f64).into()),
            (Self::Len, [value]) => Ok((value.count()? as f64).into()),
            (Self::Rgb, [r, g, b]) => Ok(Value::Rgb([r.number()?, g.number()?, b.number()?])),
            (Self::Rgb, [r, g, b, a]) => {
                Ok(Value::Rgba([r.number()?, g.number()?, b.number()?, a.number()?]))
            }
            (Self::Quat, [x, y, z, w]) => {
                quat::normalised([x.number()?, y.number()?, z.number()?, w.number()?])
                    .map(Value::Quat)
            }
            (Self::Euler, [x, y, z]) => {
                Ok(Value::Quat(quat::euler([x.number()?, y.number()?, z.number()?])))
            }
            _ => Err(Problem::new(Code::Arguments, format!("write `{}`", self.signature().1))),
        }
    }
}

// Unlike `f64::min` and `max`, these pass a NaN on, and do not leave the sign of 0 to the platform.
fn smaller(a: f64, b: f64) -> f64 {
    if b < a || b.is_nan() { b } else { a }
}

fn larger(a: f64, b: f64) -> f64 {
    if b > a || b.is_nan() { b } else { a }
}

fn vector(value: &Value) -> Fallible<[f64; 4]> {
    let parts = Parts::of(value).ok().filter(|parts| parts.count > 1);
    parts
        .map(|parts| Parts::vector(&parts.numbers[..parts.count]).numbers)
        .ok_or_else(|| value.mismatch("a vector"))
}

fn normalized(vector: Parts) -> Value {
    match vector.length() {
        0.0 => vector.into(),
        length => vector.map(|number| number / length).into(),
    }
}

/// Whether each component differs by `tolerance` at most.
fn near(a: &Value, b: &Value, tolerance: f64) -> Fallible<Value> {
    let opaque = |value: &Value| match *value {
        Value::Rgb([r, g, b]) => Value::Rgba([r, g, b, 1.0]),
        ref other => other.clone(),
    };
    let (a, b) = (opaque(a), opaque(b));
    let ours =
        a.components().ok_or_else(|| a.mismatch("a number, a vector, a colour or a quaternion"))?;
    let theirs = b.components().filter(|_| discriminant(&a) == discriminant(&b));
    let theirs = theirs.ok_or_else(|| b.mismatch(&format!("{}, like the first", a.noun())))?;
    let is_near =
        |sign: f64| ours.iter().zip(theirs).all(|(a, b)| (a - sign * b).abs() <= tolerance);
    // A quaternion and its negative are the same rotation.
    Ok(Value::Bool(is_near(1.0) || matches!(a, Value::Quat(_)) && is_near(-1.0)))
}

/// Mixes as a tween would, and gives exactly `to` at 1.
fn lerp(from: &Value, to: &Value, t: f64) -> Fallible<Value> {
    if let (Value::Quat(from), Value::Quat(to)) = (from, to) {
        return Ok(Value::Quat(quat::slerp(*from, *to, t)));
    }
    let (from, to) = (Parts::of(from)?, Parts::of(to)?);
    let mut mixed = from.zip(to, |a, b| if t == 1.0 { b } else { a + (b - a) * t }, |b| b);
    if from.is_color && to.is_color && t != 0.0 && t != 1.0 {
        let with_alpha = |mut parts: Parts| {
            if parts.count == 3 {
                parts.numbers[3] = if mixed.count == 3 { 1.0 } else { mixed.numbers[3] };
            }
            ColorSpace::Oklab.encode(parts.numbers.map(|number| number as f32))
        };
        let color = color::mix(ColorSpace::Oklab, with_alpha(from), with_alpha(to), t as f32);
        mixed.numbers = color.map(f64::from);
    }
    Ok(mixed.into())
}
