//! Bytes, read as the arguments of a call.

use animscript::{Actor, Value};

/// The bytes of one call. With a fixed number, a change to one call leaves the others as they were.
pub type Call = [u8; 12];

const USUAL: [f64; 8] = [1.0, 0.0, 0.25, 0.5, 2.0, 0.1, 7.77, 1.0 / 3.0];
#[rustfmt::skip]
const EXTREME: [f64; 16] = [
    -0.0, -1.0, 1e-9, 1e-30, 5e-324, 255.0, 1e6, -1e6, 4e9, 6.3e9, 1e19, 3.4e38, -3.4e38, f64::MAX,
    f64::INFINITY, f64::NAN,
];

/// Gives zeros once it has run out.
pub struct Choices<'a>(pub &'a [u8]);

impl Choices<'_> {
    pub fn below(&mut self, end: usize) -> usize {
        usize::from(self.0.split_off_first().copied().unwrap_or(0)) % end
    }

    /// True once in `times`, and not for a zero.
    pub fn one_in(&mut self, times: usize) -> bool {
        self.below(times) == times - 1
    }

    pub fn pick<'o, T>(&mut self, options: &'o [T]) -> Option<&'o T> {
        options.get(self.below(options.len().max(1)))
    }

    pub fn of<T: Copy, const N: usize>(&mut self, options: [T; N]) -> T {
        options[self.below(N)]
    }

    pub fn number(&mut self) -> f64 {
        let index = self.below(64);
        EXTREME.get(63 - index).copied().unwrap_or(USUAL[index % USUAL.len()])
    }

    pub fn count(&mut self) -> u32 {
        self.of([0, 0, 1, 1, 2, 255, 256, u32::MAX])
    }

    /// What a game might pass for a handle that it has mixed up.
    pub fn bits(&mut self) -> u64 {
        u64::from(self.count()) << 32 | u64::from(self.count())
    }

    pub fn value(&mut self, actor: Actor) -> Value {
        let (kind, a, b) = (self.below(20), self.number(), self.number());
        match kind {
            ..8 => Value::Number(a),
            8 | 9 => Value::Bool(a == 1.0),
            10 => Value::Vec2([a, b]),
            11 => Value::Vec3([a, b, a]),
            12 => Value::Vec4([a, b, b, a]),
            13 => Value::Rgb([a, b, a]),
            14 => Value::Rgba([a, b, a, b]),
            15 => Value::Quat([a, b, b, a]),
            16 => self.of(["", "idle", "跳"]).into(),
            17 => Value::Range(a, b),
            18 => Value::Actor(actor),
            _ => Value::List((0..self.below(3)).map(|_| self.value(actor)).collect()),
        }
    }

    pub fn arguments(&mut self, actor: Actor) -> Vec<Value> {
        (0..self.of([0, 0, 0, 0, 1, 1, 1, 2])).map(|_| self.value(actor)).collect()
    }
}
