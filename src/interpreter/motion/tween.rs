//! Starting a `tween`.
//!
//! A start takes three steps, because cancel hooks come between the second and the third: evaluate
//! what is written, take the channels over, and read the start values.

use std::sync::Arc;

use super::destination::Destination;
use super::plan::{Fitted, Plan};
use crate::diagnostic::{Code, Fallible, Problem};
use crate::ease::{Curve, Easing};
use crate::interpreter::Interpreter;
use crate::program::{Command, Context, CurveExpr, End, Expr, Pace, Repeat, Target, Tween, Way};
use crate::time::Time;
use crate::value::color::ColorSpace;
use crate::value::{Channels, Kind, Raw, Value, four, quat, widen};
use crate::world::{
    ChainId, Formula, Motion, Part, Path, PropertyId, Shape, Timing, WorldContext, actors_in,
    offset_by,
};

const LONGEST_SPARE_PATH: usize = 32;

/// How long each pass is.
#[derive(Clone, Copy)]
enum Length {
    Fixed(Time),
    AtSpeed(f64),
}

impl Length {
    fn for_distance(self, distance: impl FnOnce() -> f64) -> Time {
        match self {
            Self::Fixed(length) => length,
            Self::AtSpeed(speed) => Time::clamped(distance() / speed),
        }
    }
}

impl Interpreter<'_> {
    pub fn tween(&mut self, id: ChainId, command: &Command, tween: &Tween) -> Fallible {
        let Tween {
            targets,
            pace,
            ease,
            curve,
            repeat,
            count,
            round,
            additive,
            // `shape` looks at these.
            shortest: _,
            space: _,
        } = tween;
        let count = self.passes(id, *repeat != Repeat::Once, count.as_ref())?;
        if count == Some(0) {
            self.finish_command(id, command);
            return Ok(());
        }
        let length = match pace {
            Pace::Natural => Length::Fixed(Time::SECOND),
            Pace::Over(length) => Length::Fixed(self.time(id, length)?),
            Pace::Speed(speed) => Length::AtSpeed(self.positive(id, speed, "a tween's `speed`")?),
        };
        let timing =
            Timing { start: self.world.now_for(id), length: Time::ZERO, repeat: *repeat, count };
        let then = curve.as_ref().map(|curve| self.curve(id, curve)).transpose()?;
        let easing = Easing { ease: self.curve(id, ease)?, then };
        let mut plans = std::mem::take(&mut self.buffers.plans);
        for (index, target) in targets.iter().enumerate() {
            for actor in actors_in(&self.actors(id, &target.place.prefix)?) {
                let plan =
                    self.plan(id, self.destination(id, actor, &target.place), target, index as u32);
                plans.push(plan.map_err(|problem| problem.at(target.place.span))?);
            }
        }

        for plan in plans.iter().filter(|_| !*additive) {
            plan.property
                .into_iter()
                .for_each(|property| self.take_over(property, plan.channels, false));
        }
        self.run_hooks_now();

        let (animation, clock) = (self.open_animation(id), self.world.clock_of(id));
        if plans.is_empty() {
            self.world.animations[animation]
                .lengthen(Timing { length: length.for_distance(|| 0.0), ..timing });
        }
        for plan in &plans {
            let shape = self.shape(id, tween, plan)?;
            let timing = Timing { length: length.for_distance(|| shape.distance()), ..timing };
            let part = if *additive { Part::Additive } else { Part::Owner };
            let line = Motion::new(id, clock, plan.channels, timing, shape);
            self.add_to_animation(
                animation,
                plan.property,
                (plan.destination, plan.kind),
                Motion { part, easing: easing.clone(), round: *round, ..line },
            )?;
        }
        for property in plans.iter().filter_map(|plan| plan.formula.and(plan.property)) {
            self.context(id).read(property, Channels::ALL)?;
        }
        plans.clear();
        self.buffers.plans = plans;
        self.pass_at_once(id, command, animation, count)?;
        self.start_animation(id, command, animation)
    }

    /// The count of a `loop` or a `pingpong`. While skipping, nothing is endless.
    #[inline]
    pub fn passes(
        &mut self,
        id: ChainId,
        repeats: bool,
        count: Option<&Expr>,
    ) -> Fallible<Option<u64>> {
        Ok(match count {
            Some(count) => Some(self.context(id).count(count)?),
            None => (!repeats || self.skips(id)).then_some(1),
        })
    }

    pub fn positive(&mut self, id: ChainId, expr: &Expr, what: &str) -> Fallible<f64> {
        match self.number(id, expr)? {
            number if number > 0.0 => Ok(number),
            number => Err(Problem::new(
                Code::OutOfRange,
                format!("{what} must be above 0, but this is {number}"),
            )
            .at(expr.span)),
        }
    }

    fn curve(&mut self, id: ChainId, curve: &CurveExpr) -> Fallible<Curve> {
        match curve {
            CurveExpr::Constant(curve) => Ok(curve.clone()),
            CurveExpr::Computed { kind, arguments, span } => {
                kind.build(&self.values(id, arguments)?).map_err(|problem| problem.at(*span))
            }
        }
    }

    fn plan(
        &mut self,
        id: ChainId,
        destination: Destination,
        target: &Target,
        index: u32,
    ) -> Fallible<Plan> {
        let (from, via, end, is_relative) = match &target.way {
            Way::Formula(formula) => (None, None, Some(formula), false),
            Way::Between { from, via, end } => {
                let value = end.as_ref().map(|(End::To(value) | End::By(value))| value);
                (from.as_ref(), via.as_ref(), value, matches!(end, Some(End::By(_))))
            }
        };
        let mut evaluate = |expr: Option<&Expr>| {
            expr.map(|expr| Ok((self.value(id, expr)?, expr.span))).transpose()
        };
        let (from, via, end): (_, Option<(Value, _)>, _) =
            (evaluate(from)?, evaluate(via)?, evaluate(end)?);
        let via = match via {
            Some((Value::List(points), _)) => {
                self.charge(id, points.len())?;
                Some(points).filter(|points| !points.is_empty())
            }
            Some((other, span)) => {
                return Err(other.mismatch("a list of points, such as `[(1, 2)]`").at(span));
            }
            None => None,
        };
        let points = via.as_deref().unwrap_or_default();
        self.admit(self.world.chains[id].playback, destination)?;

        let absolute =
            from.iter().chain(end.iter().filter(|_| !is_relative)).map(|(value, _)| value);
        let widest = absolute.chain(points).filter_map(Kind::of).max();
        let kind = self.movable_kind(
            destination,
            widest,
            end.as_ref().filter(|_| is_relative).map(|end| &end.0),
        )?;
        if !points.is_empty() && !kind.is_linear() {
            return Err(Problem::new(
                Code::Type,
                format!("`via` works on numbers and vectors, not on {}", kind.noun()),
            ));
        }
        let fit = |given: &Option<(Value, _)>, is_amount: bool| match given {
            Some((value, span)) if is_amount => {
                self.fit_amount(destination, kind, value).map_err(|problem| problem.at(*span))
            }
            Some((value, span)) => {
                self.fit(destination, kind, value).map_err(|problem| problem.at(*span))
            }
            None => Ok(Fitted::default()),
        };
        let (from, end) = (fit(&from, false)?, fit(&end, is_relative)?);
        let components = points.iter().try_fold(from.0 | end.0, |all, point| {
            self.fit(destination, kind, point).map(|(components, _)| all | components)
        })?;
        let formula = matches!(target.way, Way::Formula(_)).then_some(index);
        Ok(Plan {
            property: self.claim(destination, kind),
            destination,
            kind,
            formula,
            from,
            via,
            end,
            is_relative,
            channels: kind.channels_of(components),
        })
    }

    /// The kind of a property that is about to move to values of kind `widest`, or by `amount`.
    pub fn movable_kind(
        &self,
        destination: Destination,
        widest: Option<Kind>,
        amount: Option<&Value>,
    ) -> Fallible<Kind> {
        let kind = match self.kind_of(destination, widest) {
            kind if kind.is_linear() => {
                self.kind_of(destination, widest.max(amount.and_then(Kind::of)))
            }
            kind => kind,
        };
        if kind.can_move() {
            Ok(kind)
        } else {
            Err(kind.cannot_move(self.world.names.text(destination.name)))
        }
    }

    /// What `by` adds. For a quaternion that is a turn, which may be given in degrees about each axis.
    pub fn fit_amount(
        &self,
        destination: Destination,
        kind: Kind,
        amount: &Value,
    ) -> Fallible<Fitted> {
        match (kind, destination.component, amount) {
            (Kind::Quat, None, Value::Quat(rotation)) => {
                self.fit_amount(destination, kind, &quat::to_turn(*rotation).into())
            }
            (Kind::Quat, None, Value::Vec3(_) | Value::Number(_)) => {
                Ok((Channels::ALL, self.fit(destination, Kind::Vec3, amount)?.1))
            }
            (Kind::Quat, None, _) => {
                Err(amount.mismatch("a quaternion, or degrees about x, y and z"))
            }
            (Kind::Color, None, Value::Number(_)) => self.fit(destination, Kind::Vec3, amount),
            _ => self.fit(destination, kind, amount),
        }
    }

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

    fn shape(&mut self, id: ChainId, tween: &Tween, plan: &Plan) -> Fallible<Shape> {
        let Plan { kind, end: (end_components, end), .. } = *plan;
        let current = self.current(plan.property, plan.destination, kind);
        if let Some(target) = plan.formula {
            let (scope, command) = (self.world.scope_of(id), self.world.chains[id].at);
            return Ok(Shape::Formula(Formula { scope, command, target, origin: current }));
        }
        if tween.additive {
            return Ok(Shape::Line { from: [0.0; 4], to: end });
        }
        let from = plan.from.0.select(plan.from.1, current);
        if kind == Kind::Quat && plan.is_relative {
            return Ok(Shape::Turn { from, turn: end, to: offset_by(kind, from, end) });
        }
        let to = if plan.is_relative {
            moved_by(from, end)?
        } else {
            end_components.select(end, current)
        };
        Ok(match kind {
            Kind::Quat => {
                let [x, y, z] = quat::turn_between(from.map(f64::from), to.map(f64::from));
                Shape::Turn { from, turn: [x as f32, y as f32, z as f32, 0.0], to }
            }
            Kind::Color if plan.destination.component.is_none() => {
                let space = tween.space.unwrap_or(ColorSpace::Oklab);
                let is_straight =
                    from[..3] == to[..3] || (space == ColorSpace::Srgb && from[3] == to[3]);
                match is_straight {
                    true => Shape::Line { from, to },
                    false => Shape::color(from, to, space, plan.channels == Channels::ALL),
                }
            }
            _ if let Some(given) = &plan.via => {
                let via = given.iter().scan(from, |last, point| {
                    let (components, point) =
                        kind.fit("", plan.destination.component, point).ok()?;
                    *last = components.select(point, *last);
                    Some(*last)
                });
                let points = || via.clone().chain([to]);
                let retrace = |path: &mut Arc<Path>| {
                    Arc::get_mut(path).map(|path| path.retrace(from, points())).is_some()
                };
                let trace = || Arc::new(Path::through(from, points()));
                // A spare keeps its memory, so a long path is not made one.
                Shape::Path(match given.len() {
                    ..=LONGEST_SPARE_PATH => self.buffers.paths.take(retrace, trace),
                    _ => trace(),
                })
            }
            _ if tween.shortest => {
                let turn =
                    std::array::from_fn(|i| short_turn(widen(to[i]) - widen(from[i])) as f32);
                Shape::Turn { from, turn, to }
            }
            _ => Shape::Line { from, to },
        })
    }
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
