//! The bounds on formulas that read one another.

use smallvec::SmallVec;

use crate::diagnostic::{Code, Fallible, Problem};
use crate::limits::SIZE_PER_STEP;
use crate::program::Expr;
use crate::value::Channels;
use crate::world::ids::PropertyId;

/// The formulas that are being worked out, each for the sake of the one before.
#[derive(Default)]
pub(crate) struct FormulaStack {
    pub(super) open: SmallVec<[(PropertyId, Channels); 4]>,
    /// How deep the evaluator is, in all of them together.
    pub(super) nesting: u32,
    /// The operations so far, and the items and bytes that they have gone over.
    pub(super) work: usize,
    /// What the operations have weighed. Only the budget goes by this.
    weight: usize,
    /// The first formula sets this. The game pays whenever it looks, and no budget sees that.
    most_work: Option<u32>,
}

impl FormulaStack {
    const DEEPEST: usize = 8;
    /// With the expression that reads them, this fits a small stack.
    const MOST_NESTED: u32 = 160;

    /// One with room for small formulas only.
    pub fn frugal() -> Self {
        Self { most_work: Some(128), ..Self::default() }
    }

    /// What the read has cost, as so many items or bytes.
    pub fn effort(&self) -> usize {
        self.work + self.weight
    }

    /// The same in steps, of which it takes at least one.
    pub fn steps(&self) -> usize {
        1 + self.effort() / SIZE_PER_STEP
    }

    pub(super) fn descend(&mut self, into: &Expr) -> Fallible {
        self.nesting += 1;
        self.weight += into.weight() as usize;
        self.add_work(1)
    }

    pub(super) fn enter(&mut self, id: PropertyId, channels: Channels, most_work: u32) -> Fallible {
        self.most_work.get_or_insert(most_work);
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
        if let Some(most) = self.most_work.filter(|&most| self.work > most as usize) {
            return Err(too_much(format!("these formulas take more than {most} operations")));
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
