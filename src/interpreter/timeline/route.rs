//! Evaluating where a script sends a playhead.

use super::wish::{Wish, WishedPace};
use crate::diagnostic::Fallible;
use crate::interpreter::Interpreter;
use crate::program::{Pace, Route};
use crate::time::Rate;
use crate::world::ChainId;

/// What it costs to see that an ease does not go backward.
const STEPS_TO_CHECK_AN_EASE: usize = 32;

impl Interpreter<'_> {
    pub(super) fn wish(
        &mut self,
        id: ChainId,
        Route { goal, pace, ease }: &Route,
    ) -> Fallible<Wish> {
        let spot = goal.as_ref().map(|goal| self.spot(id, goal)).transpose()?;
        let pace = match pace {
            Pace::Natural => None,
            Pace::Over(length) => Some(WishedPace::Over(self.time(id, length)?)),
            Pace::Speed(speed) => {
                Some(WishedPace::Speed(Rate::new(self.positive(id, speed, "a move's `speed`")?)))
            }
        };
        let curve = ease.as_ref().map(|ease| self.curve(id, ease)).transpose()?;
        // The compiler has checked a constant one.
        if let Some(curve) =
            curve.as_ref().filter(|_| ease.iter().any(|it| !it.operands().is_empty()))
        {
            self.charge(id, STEPS_TO_CHECK_AN_EASE)?;
            curve.require_rising()?;
        }
        Ok(Wish { spot, pace, ease: curve })
    }
}
