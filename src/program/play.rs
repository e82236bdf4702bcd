//! The operands of `play` and `base`.

use super::{Expr, Pace, Prefix};

/// Which clip to show, and how it comes in.
pub(crate) struct ClipChoice {
    /// Comes to a text.
    pub name: Expr,
    /// With `random`, the weight of the plain name: the constant 1 if none is written.
    pub random: Option<Expr>,
    pub fade: Option<Expr>,
}

pub(crate) struct Play {
    pub prefix: Prefix,
    pub clip: ClipChoice,
    pub pace: Pace,
    pub looped: bool,
    /// The count of `loop`, which is endless without one.
    pub count: Option<Expr>,
    pub gap: Option<Expr>,
    pub overlap: Option<Expr>,
    pub track: Option<Expr>,
    pub after: After,
}

/// What becomes of a track when its clip has played to the end.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum After {
    GiveBack,
    /// Another `play` on the track follows closely in the same block.
    HoldForNext,
    /// The script says `hold`.
    Hold,
}

/// Every expression of a rule is live.
pub(crate) struct BaseRule {
    pub clip: ClipChoice,
    pub speed: Option<Expr>,
    pub condition: Option<Expr>,
}

impl BaseRule {
    pub fn reads_locals(&self) -> bool {
        let Self { clip: ClipChoice { name, random, fade }, speed, condition } = self;
        [random, fade, speed, condition].into_iter().flatten().chain([name]).any(Expr::reads_locals)
    }
}
