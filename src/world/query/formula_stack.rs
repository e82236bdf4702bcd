//! The bounds on formulas that read one another.

use smallvec::SmallVec;

use crate::diagnostic::{Code, Fallible, Problem};
use crate::value::Channels;
use crate::world::ids::PropertyId;

/// The formulas that are being worked out, each for the sake of the one before.
#[derive(Default)]
pub(crate) struct FormulaStack {
    pub(super) open: SmallVec<[(PropertyId, Channels); 4]>,
    /// How deep the evaluator is, in all of them together.
    pub(super) nesting: u32,
    /// The operations so far, and the items and bytes that they have gone over.
    pub work: usize,
}

impl FormulaStack {
    const DEEPEST: usize = 8;
    /// With the expression that reads them, this fits a small stack.
    const MOST_NESTED: u32 = 160;
    /// The game pays for a formula whenever it looks, and no budget sees that.
    const MOST_WORK: usize = 16_384;

    /// One with room for small formulas only.
    pub fn frugal() -> Self {
        Self { work: Self::MOST_WORK - 128, ..Self::default() }
    }

    pub(super) fn enter(&mut self, id: PropertyId, channels: Channels) -> Fallible {
        if self.open.contains(&(id, channels)) {
            return Err(Problem::new(
                Code::FormulaCircle,
                "these formulas read each other in a circle",
            )
            .help(
                "a formula sees other formulas as they move, so one of them must not read back",
            ));
        }
        if self.open.len() == Self::DEEPEST {
            return Err(too_much(format!(
                "formulas read one another more than {} deep",
                Self::DEEPEST
            )));
        }
        self.open.push((id, channels));
        Ok(())
    }

    pub(super) fn add_work(&mut self, work: usize) -> Fallible {
        self.work += work;
        if self.work > Self::MOST_WORK {
            return Err(too_much(format!(
                "these formulas take more than {} operations",
                Self::MOST_WORK
            )));
        }
        if self.nesting > Self::MOST_NESTED {
            return Err(too_much(format!(
                "these formulas are more than {} operations deep",
                Self::MOST_NESTED
            )));
        }
        Ok(())
    }
}

#[cold]
fn too_much(message: String) -> Problem {
    Problem::new(Code::Limit, message).help("work out what does not move beforehand, with `let`")
}
