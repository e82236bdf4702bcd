//! `spring` and `follow`.

use super::lowerer::{Lowerer, Setting};
use super::modifiers::{Given, Modifiers};
use crate::program::{Feel, Op, Spring, check_bounce};
use crate::syntax::ast;
use crate::syntax::words::{ModifierWord, takes};

impl<'s> Lowerer<'s> {
    pub(super) fn spring(&mut self, place: &'s ast::Expr, modifiers: Modifiers<'s>) -> Option<Op> {
        let overlap = self.optional_time(takes::Spring::new(modifiers.finder()).overlap);
        let spring = self.pull(place, modifiers, Setting::Ordinary)?;
        Some(Op::Spring(Box::new(Spring { overlap, ..spring })))
    }

    pub(super) fn follow(&mut self, place: &'s ast::Expr, modifiers: Modifiers<'s>) -> Option<Op> {
        let live = Setting::Live("the goal of `follow`");
        self.pull(place, modifiers, live).map(Box::new).map(Op::Follow)
    }

    /// `setting` is that of the goal.
    fn pull(
        &mut self,
        place: &'s ast::Expr,
        modifiers: Modifiers<'s>,
        setting: Setting,
    ) -> Option<Spring> {
        let given = takes::Follow::new(modifiers.finder());
        self.require_goal(place, modifiers, ModifierWord::To, "where");
        let from = given.from.value().map(|from| self.movable(from));
        let to = given.to.value().map(|to| self.in_setting(setting, |this| this.movable(to)));
        let feel = match given.period.is_given() || given.bounce.is_given() {
            true => self.timed_feel(given.period, given.bounce),
            false => self.physical_feel(given.stiffness, given.damping),
        };
        let shortest = given.shortest.is_given();
        Some(Spring { place: self.place(place)?, from, to: to?, feel, shortest, overlap: None })
    }

    fn physical_feel(&mut self, stiffness: Given<'s>, damping: Given<'s>) -> Feel {
        let [stiffness, damping] =
            [stiffness, damping].map(|given| given.value().map(|number| self.number(number)));
        if let Some(stiffness) = &stiffness {
            self.require_positive(stiffness, "a spring's stiffness");
        }
        let help = "without any, a spring never lands. Give it a little, such as 1; \
                    or for an endless swing, use a tween with `ease SineInOut pingpong`";
        self.warn_unless_positive(damping.as_ref(), "damping", help);
        Feel::Physical { stiffness, damping }
    }

    fn timed_feel(&mut self, period: Given<'s>, bounce: Given<'s>) -> Feel {
        let [period, bounce] =
            [period, bounce].map(|given| given.value().map(|number| self.number(number)));
        if let Some(period) = &period {
            self.require_positive(period, "a spring's period");
        }
        if let Some(bounce) = &bounce
            && let Some(number) = bounce.as_number()
        {
            self.report.check(check_bounce(number), bounce.span);
        }
        Feel::Timed { period, bounce }
    }
}
