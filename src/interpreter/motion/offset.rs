//! Starting a `shake` or a `punch`.

use smallvec::SmallVec;

use crate::diagnostic::Fallible;
use crate::interpreter::Interpreter;
use crate::program::{Expr, Offset, OffsetKind};
use crate::time::Time;
use crate::world::{ChainId, Motion, Part, Shape, Timing, actors_in};

/// In changes of direction a second, and in swings a second.
const SHAKE_RATE: f64 = 20.0;
const PUNCH_RATE: f64 = 5.0;
/// Far beyond what a screen can show, and small enough for exact arithmetic.
pub(super) const FASTEST: f64 = 1e9;

impl Interpreter<'_> {
    pub fn offset(&mut self, id: ChainId, offset: &Offset) -> Fallible {
        let Offset { kind: manner, place, by, over, rate, overlap } = offset;
        let overlap = self.time_or_zero(id, overlap.as_ref())?;
        let length = Time::clamped(self.number_or(id, over.as_ref(), 1.0)?);
        let usual = if *manner == OffsetKind::Shake { SHAKE_RATE } else { PUNCH_RATE };
        let rate = self.setting(id, rate.as_ref(), usual, "`rate`")? as f32;
        let mut plans = SmallVec::<[_; 8]>::new();
        for actor in actors_in(&self.actors(id, &place.prefix)?) {
            let (destination, amount) = (self.destination(id, actor, place), self.value(id, by)?);
            self.admit(self.world.chains[id].playback, destination)?;
            let kind = self
                .movable_kind(destination, None, Some(&amount))
                .map_err(|problem| problem.at(place.span))?;
            let fitted = self
                .fit_amount(destination, kind, &amount)
                .map_err(|problem| problem.at(by.span))?;
            plans.push((self.claim(destination, kind), (destination, kind), fitted));
        }

        let (animation, timing) =
            (self.open_animation(id), Timing::once(self.world.now_for(id), length));
        self.world.animations[animation].lengthen(timing);
        for (property, aim, (channels, size)) in plans {
            let shape = match manner {
                OffsetKind::Shake => {
                    let noise = self.world.playbacks[self.world.chains[id].playback].random.split();
                    Shape::Shake { size, rate, noise }
                }
                OffsetKind::Punch => Shape::Punch { size, rate },
            };
            let motion = Motion::new(id, self.world.clock_of(id), channels, timing, shape);
            self.add_to_animation(
                animation,
                property,
                aim,
                Motion { part: Part::Passing, ..motion },
            )?;
        }
        self.start_animation(id, self.command_of(id), animation, overlap)
    }

    pub(super) fn setting(
        &mut self,
        id: ChainId,
        expr: Option<&Expr>,
        usual: f64,
        what: &str,
    ) -> Fallible<f64> {
        expr.map_or(Ok(usual), |expr| Ok(self.positive(id, expr, what)?.min(FASTEST)))
    }
}
