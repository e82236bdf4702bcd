//! The last step of a tween's start: reading the start values, and making the ways.

use std::sync::Arc;

use super::destination::Destination;
use super::plan::{Fitted, FittedKey, Plan, PlannedWay};
use crate::diagnostic::{Code, Fallible, Problem};
use crate::ease::Curve;
use crate::interpreter::Interpreter;
use crate::program::Tween;
use crate::value::color::ColorSpace;
use crate::value::{Channels, Kind, List, Raw, four, quat, widen};
use crate::world::{
    ChainId, Circle, Facing, Formula, Keys, Leg, Path, Pointer, PropertyId, Shape, Stretch, Typing,
    Way, offset_by,
};

const LONGEST_SPARE_PATH: usize = 32;

impl Interpreter<'_> {
    /// The value that a motion starts from if it is not told otherwise.
    pub fn current(
        &mut self,
        property: Option<PropertyId>,
        destination: Destination,
        kind: Kind,
    ) -> Raw {
        match property {
            Some(id) => self.view().value(id),
            None if let Some(last) = self.last_value(destination, kind) => last.unseen,
            None => kind.initial(self.world.names.text(destination.name)),
        }
    }

    /// `ease` is the tween's, for the legs of keyframes.
    pub(super) fn shape(
        &mut self,
        id: ChainId,
        tween: &Tween,
        plan: &Plan,
        ease: &Curve,
    ) -> Fallible<Shape> {
        let current = self.current(plan.property, plan.destination, plan.kind);
        let from = plan.from.0.select(plan.from.1, current);
        Ok(Shape::Way(match plan.way {
            PlannedWay::Between { end: (_, amount), .. } if tween.additive => {
                Way::Direct(Stretch::Line { from: [0.0; 4], to: amount })
            }
            PlannedWay::Between { end: (_, turn), is_relative: true, .. }
                if plan.kind == Kind::Quat =>
            {
                Way::Direct(Stretch::Turn { from, turn, to: offset_by(plan.kind, from, turn) })
            }
            PlannedWay::Between { ref via, end: (components, end), is_relative } => {
                let to = if is_relative {
                    moved_by(from, end)?
                } else {
                    components.select(end, current)
                };
                match via {
                    Some(points) => Way::Path(self.path(plan, from, points, to)),
                    None => Way::Direct(stretch(tween, plan, from, to)),
                }
            }
            PlannedWay::Through(ref keys) => {
                Way::Keys(Arc::new(legs(tween, plan, from, keys, ease)))
            }
            PlannedWay::Around { center, degrees } => Way::Circle(Circle { from, center, degrees }),
            PlannedWay::Text { ref from, ref to } => {
                let current = || self.current_text(plan).unwrap_or_default();
                let [from, to] = [from, to].map(|text| text.clone().unwrap_or_else(current));
                self.charge_size(self.world.chains[id].playback, to.len())?;
                return Ok(Shape::Typing(Arc::new(Typing::after(&from, to))));
            }
            PlannedWay::Formula(target) => {
                let (scope, command) = (self.world.scope_of(id), self.world.chains[id].at);
                return Ok(Shape::Formula(Formula { scope, command, target, origin: current }));
            }
            PlannedWay::Facing { .. } => {
                unreachable!("it comes after the plan of a vector, which has a way")
            }
        }))
    }

    pub(super) fn facing(&mut self, plan: &Plan, way: Way) -> Shape {
        let PlannedWay::Facing { extra } = plan.way else { return Shape::Way(way) };
        let (current, is_quaternion) =
            (self.current(plan.property, plan.destination, plan.kind), plan.kind == Kind::Quat);
        let angle = current[plan.destination.component.map_or(0, |it| it.index())];
        let start = if is_quaternion { current } else { [angle; 4] };
        Shape::Facing(Arc::new(Facing::new(way, Pointer { is_quaternion, start, extra })))
    }

    fn current_text(&self, plan: &Plan) -> Option<Arc<str>> {
        let Destination { actor, name, .. } = plan.destination;
        match plan.property {
            Some(id) => self.view().text(id),
            None => self.world.removed.property(actor, name)?.text.clone(),
        }
    }

    fn path(&mut self, plan: &Plan, from: Raw, given: &List, to: Raw) -> Arc<Path> {
        let via = given.iter().scan(from, |last, point| {
            let (components, point): Fitted =
                plan.kind.fit("", plan.destination.component, point).ok()?;
            *last = components.select(point, *last);
            Some(*last)
        });
        let points = || via.clone().chain([to]);
        let retrace = |path: &mut Arc<Path>| {
            Arc::get_mut(path).map(|path| path.retrace(from, points())).is_some()
        };
        let trace = || Arc::new(Path::through(from, points()));
        // A spare keeps its memory, so a long path is not made one.
        match given.len() {
            ..=LONGEST_SPARE_PATH => self.buffers.paths.take(retrace, trace),
            _ => trace(),
        }
    }
}

fn stretch(tween: &Tween, plan: &Plan, from: Raw, to: Raw) -> Stretch {
    match plan.kind {
        Kind::Quat => {
            let [x, y, z] = quat::turn_between(from.map(f64::from), to.map(f64::from));
            Stretch::Turn { from, turn: [x as f32, y as f32, z as f32, 0.0], to }
        }
        Kind::Color if plan.destination.component.is_none() => {
            let space = tween.space.unwrap_or(ColorSpace::Oklab);
            match from[..3] == to[..3] || (space == ColorSpace::Srgb && from[3] == to[3]) {
                true => Stretch::Line { from, to },
                false => Stretch::color(from, to, space, plan.channels == Channels::ALL),
            }
        }
        _ if tween.shortest => {
            let turn = four(|i| short_turn(widen(to[i]) - widen(from[i])) as f32);
            Stretch::Turn { from, turn, to }
        }
        _ => Stretch::Line { from, to },
    }
}

fn legs(tween: &Tween, plan: &Plan, mut from: Raw, keys: &[FittedKey], usual_ease: &Curve) -> Keys {
    let mut legs = Vec::with_capacity(keys.len() + 1);
    for FittedKey { value: (components, value), share, ease } in keys {
        let to = components.select(*value, from);
        let stretch = stretch(tween, plan, std::mem::replace(&mut from, to), to);
        legs.push(Leg { end: *share, ease: ease.as_ref().unwrap_or(usual_ease).clone(), stretch });
    }
    if legs.last().is_none_or(|last| last.end < 1.0) {
        legs.push(Leg {
            end: 1.0,
            ease: Curve::default(),
            stretch: Stretch::Line { from, to: from },
        });
    }
    Keys::new(legs).expect("the keys have been checked to be in order")
}

/// The sum in decimals as far as can be, so that ten steps of 0.1 come to 1.
pub(crate) fn moved_by(from: Raw, amount: Raw) -> Fallible<Raw> {
    let sum = four(|i| (widen(from[i]) + widen(amount[i])) as f32);
    if sum.iter().all(|number| number.is_finite()) {
        return Ok(sum);
    }
    Err(Problem::new(Code::NotFinite, "this would end too far out: properties go up to 3.4e38"))
}

/// The turn of at most 180 degrees that ends at the same angle.
fn short_turn(degrees: f64) -> f64 {
    libm::remainder(degrees, 360.0)
}
