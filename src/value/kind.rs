//! The types that a property can have, and how values are stored in one.

use super::raw::{Channels, Raw, four, widen};
use super::{Value, quat};
use crate::diagnostic::{Code, Fallible, Problem};

/// Ordered from narrow to wide, as far as one kind can stand in for another.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[allow(missing_docs, reason = "`noun` says what each is")]
pub enum Kind {
    Number,
    Vec2,
    Vec3,
    Vec4,
    Color,
    Quat,
    Bool,
    Text,
}

impl Kind {
    pub(crate) const COUNT: usize = Self::Text as usize + 1;
    pub(crate) const ALL: [Self; Self::COUNT] = [
        Self::Number,
        Self::Vec2,
        Self::Vec3,
        Self::Vec4,
        Self::Color,
        Self::Quat,
        Self::Bool,
        Self::Text,
    ];

    /// The narrowest kind that holds `value`, if a property can.
    #[inline]
    pub(crate) fn of(value: &Value) -> Option<Self> {
        Some(match value {
            Value::Number(_) => Self::Number,
            Value::Vec2(_) => Self::Vec2,
            Value::Vec3(_) => Self::Vec3,
            Value::Vec4(_) => Self::Vec4,
            Value::Rgb(_) | Value::Rgba(_) => Self::Color,
            Value::Quat(_) => Self::Quat,
            Value::Bool(_) => Self::Bool,
            Value::Text(_) => Self::Text,
            Value::List(_) | Value::Range(..) | Value::Actor(_) => return None,
        })
    }

    /// The kind that a property of this name has when nothing else decides.
    pub(crate) fn usual_for(name: &str) -> Self {
        match name {
            "color" => Self::Color,
            "visible" => Self::Bool,
            _ => Self::Number,
        }
    }

    pub(crate) fn noun(self) -> &'static str {
        match self {
            Self::Number => "a number",
            Self::Vec2 => "a vector of 2",
            Self::Vec3 => "a vector of 3",
            Self::Vec4 => "a vector of 4",
            Self::Color => "a colour",
            Self::Quat => "a quaternion",
            Self::Bool => "a boolean",
            Self::Text => "a text",
        }
    }

    #[inline]
    pub(crate) fn width(self) -> usize {
        match self {
            Self::Number | Self::Bool | Self::Text => 1,
            Self::Vec2 => 2,
            Self::Vec3 => 3,
            Self::Vec4 | Self::Color | Self::Quat => 4,
        }
    }

    #[inline]
    pub(crate) fn channels(self) -> Channels {
        Channels::first(self.width())
    }

    /// Whether this is a number or a vector.
    #[inline]
    pub(crate) fn is_linear(self) -> bool {
        self <= Self::Vec4
    }

    pub(crate) fn is_vector(self) -> bool {
        self.is_linear() && self != Self::Number
    }

    pub(crate) fn can_move(self) -> bool {
        self <= Self::Quat
    }

    /// Whether a value of kind `given` can be written to a property of this kind.
    #[inline]
    pub(crate) fn accepts(self, given: Self) -> bool {
        match self {
            _ if self.is_linear() => given <= self,
            Self::Color => matches!(given, Self::Vec3 | Self::Vec4 | Self::Color),
            Self::Quat => matches!(given, Self::Vec4 | Self::Quat),
            _ => given == self,
        }
    }

    /// What a property of this kind and name holds before anything is written to it.
    pub(crate) fn initial(self, name: &str) -> Raw {
        let full = matches!(name, "scale" | "alpha" | "opacity" | "volume" | "color" | "visible");
        match self {
            Self::Quat => [0.0, 0.0, 0.0, 1.0],
            Self::Text => [0.0; 4],
            _ if full => self.channels().select([1.0; 4], [0.0; 4]),
            // Opaque, or a colour written without alpha would never show.
            Self::Color => [0.0, 0.0, 0.0, 1.0],
            _ => [0.0; 4],
        }
    }

    /// Stored numbers as the game sees them: eases and offsets can take a colour past its range.
    #[inline(always)]
    pub(crate) fn shown(self, raw: Raw) -> Raw {
        if self == Self::Color { four(|i| raw[i].clamp(0.0, 1.0)) } else { raw }
    }

    /// Stored numbers as a script's value. Text is stored elsewhere, and comes out empty.
    pub(crate) fn value(self, raw: Raw) -> Value {
        let [x, y, z, _] = raw;
        match self {
            Self::Number => x.into(),
            Self::Vec2 => Value::Vec2([widen(x), widen(y)]),
            Self::Vec3 => Value::Vec3([widen(x), widen(y), widen(z)]),
            Self::Vec4 => raw.into(),
            Self::Color => Value::Rgba(raw.map(widen)),
            Self::Quat => Value::Quat(raw.map(widen)),
            Self::Bool => Value::Bool(x != 0.0),
            Self::Text => "".into(),
        }
    }

    /// `value` as it would be stored in the property `name`, or in one component of it, and the
    /// components that it fills.
    pub(crate) fn fit(
        self,
        name: &str,
        component: Option<Component>,
        value: &Value,
    ) -> Fallible<(Channels, Raw)> {
        let (filled, numbers) = match (component, value) {
            (Some(component), _) => (self.component(name, component)?, [value.number()?; 4]),
            (None, _) if !Self::of(value).is_some_and(|given| self.accepts(given)) => {
                return Err(self.refusal(name, value.noun()));
            }
            (None, Value::Number(number)) => (self.channels(), [*number; 4]),
            (None, Value::Bool(truth)) => (self.channels(), [f64::from(*truth); 4]),
            (None, _) => {
                let given = value.components().unwrap_or(&[0.0]);
                let numbers = four(|i| given.get(i).copied().unwrap_or(0.0));
                let numbers = if self == Self::Quat { quat::normalised(numbers)? } else { numbers };
                (Channels::first(given.len()), numbers)
            }
        };
        // Adding 0 turns -0 into 0, so that equal values have equal bits.
        let raw = filled.select(four(|i| numbers[i] as f32 + 0.0), [0.0; 4]);
        if !raw.iter().all(|number| number.is_finite()) {
            value.check_finite()?;
            let message = format!("this is too large for `{name}`: properties go up to 3.4e38");
            return Err(Problem::new(Code::NotFinite, message));
        }
        Ok((filled, raw))
    }

    /// The component of the property `name`, if it can be written by itself.
    pub(crate) fn component(self, name: &str, component: Component) -> Fallible<Channels> {
        let (noun, letter) = (self.noun(), component.letter());
        if self == Self::Quat {
            let message = format!("`{name}` is {noun}, which can only be written whole");
            return Err(Problem::new(Code::Type, message).help("use `euler(x, y, z)`"));
        }
        if self.width() == 1 || component.index() >= self.width() {
            return Err(Problem::new(
                Code::Type,
                format!("`{name}` is {noun}, and has no `.{letter}`"),
            ));
        }
        Ok(Channels(1 << component.index()))
    }

    /// The channels that a write to `components` takes: a colour's red, green and blue are one.
    #[inline]
    pub(crate) fn channels_of(self, components: Channels) -> Channels {
        match self {
            Self::Color if components.overlaps(Channels::RGB) => components | Channels::RGB,
            _ => components,
        }
    }

    #[cold]
    pub(crate) fn refusal(self, name: &str, given: &str) -> Problem {
        Problem::new(Code::Type, format!("`{name}` is {}, but this is {given}", self.noun()))
            .help("a property keeps one type, from the game, its `prop` or its uses in the file")
    }

    #[cold]
    pub(crate) fn cannot_circle(name: &str) -> Problem {
        Problem::new(
            Code::Type,
            format!("`around` moves a whole vector, which this `{name}` is not"),
        )
        .help("for example: `tween position around (0, 0) by 360`")
    }

    #[cold]
    pub(crate) fn cannot_move(self, name: &str) -> Problem {
        let message = format!("`{name}` is {}, which has no values in between", self.noun());
        Problem::new(Code::Type, message).help(format!("change it at once with `set {name} = …`"))
    }
}

/// One of `.x .y .z .w` or `.r .g .b .a`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Component(pub u8);

impl Component {
    pub const LETTERS: [&str; 8] = ["x", "y", "z", "w", "r", "g", "b", "a"];

    pub fn parse(name: &str) -> Option<Self> {
        Self::LETTERS.iter().position(|&letter| letter == name).map(|at| Self(at as u8))
    }

    pub fn letter(self) -> &'static str {
        Self::LETTERS[usize::from(self.0)]
    }

    pub fn index(self) -> usize {
        usize::from(self.0 % 4)
    }

    /// The narrowest kind that has this component.
    pub fn implied_kind(self) -> Kind {
        match self.0 {
            0 | 1 => Kind::Vec2,
            2 => Kind::Vec3,
            3 => Kind::Vec4,
            _ => Kind::Color,
        }
    }

    pub fn of(self, value: &Value) -> Fallible<Value> {
        let numbers = value.components().filter(|numbers| numbers.len() > 1).unwrap_or_default();
        match (numbers.get(self.index()), value) {
            (Some(&number), _) => Ok(Value::Number(number)),
            (None, Value::Rgb(_)) => Ok(Value::Number(1.0)),
            (None, _) => Err(Problem::new(
                Code::Type,
                format!("{} has no `.{}`", value.noun(), self.letter()),
            )),
        }
    }
}
