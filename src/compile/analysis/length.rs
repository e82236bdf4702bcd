//! A length of time that the source may not show, and how such lengths add up.

use crate::program::Expr;
use crate::time::Time;

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(crate) enum Length {
    Exactly(Time),
    #[default]
    Unknown,
    /// The command does not end by itself.
    Endless,
}

impl Length {
    pub const ZERO: Self = Self::Exactly(Time::ZERO);

    pub(super) fn of(time: &Expr) -> Self {
        time.as_number().map_or(Self::Unknown, |seconds| Self::Exactly(Time::clamped(seconds)))
    }

    fn combine(self, other: Self, exact: fn(Time, Time) -> Time) -> Self {
        match (self, other) {
            (Self::Exactly(one), Self::Exactly(other)) => Self::Exactly(exact(one, other)),
            (Self::Endless, _) | (_, Self::Endless) => Self::Endless,
            _ => Self::Unknown,
        }
    }

    pub fn then(self, next: Self) -> Self {
        self.combine(next, |one, other| (one + other).min(Time::MAX))
    }

    pub(super) fn longer(self, other: Self) -> Self {
        self.combine(other, Time::max)
    }

    pub(super) fn shorter(self, other: Self) -> Self {
        match (self, other) {
            (Self::Endless, length) | (length, Self::Endless) => length,
            (Self::ZERO, _) | (_, Self::ZERO) => Self::ZERO,
            _ => self.combine(other, Time::min),
        }
    }

    pub(super) fn either(self, other: Self) -> Self {
        if self == other { self } else { Self::Unknown }
    }

    /// `None` is a count that is not known.
    pub(super) fn times(self, count: Option<u64>) -> Self {
        match (self, count) {
            (Self::ZERO, _) | (_, Some(0)) => Self::ZERO,
            (Self::Exactly(pass), Some(count)) => Self::Exactly(pass.times(count).min(Time::MAX)),
            (_, Some(_)) => self,
            (_, None) => Self::Unknown,
        }
    }

    /// What is left of this when its last `part` is taken away.
    pub(super) fn less(self, part: Self) -> Self {
        self.combine(part, |whole, part| (whole - part).max(Time::ZERO))
    }

    /// Like [`Self::repeated`], with a gap after each pass but the last.
    pub(super) fn repeated_apart(self, count: Option<&Expr>, gap: Self) -> Self {
        self.then(gap).repeated(count).less(gap)
    }

    pub(super) fn of_optional(time: Option<&Expr>) -> Self {
        time.map_or(Self::ZERO, Self::of)
    }

    /// A `loop` or `pingpong` of passes of this length.
    pub(super) fn repeated(self, count: Option<&Expr>) -> Self {
        match count {
            Some(count) => self.times(count.as_number().map(|count| count as u64)),
            None if self == Self::ZERO => Self::Unknown,
            None => Self::Endless,
        }
    }
}
