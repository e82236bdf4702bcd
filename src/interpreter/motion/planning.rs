//! The first step of a tween's start: evaluating what is written, and checking that it fits.

use super::destination::Destination;
use super::plan::{Fitted, FittedKey, Plan, PlannedWay};
use crate::diagnostic::{Code, Fallible, Problem, Span};
use crate::ease::Curve;
use crate::interpreter::Interpreter;
use crate::program::{End, Expr, Facing, Keys, Target, Tween, Way, check_key_time};
use crate::value::{Channels, Kind, List, Value, quat};
use crate::world::{ChainId, actors_in};

/// A value, and where it is written.
type Given = (Value, Span);

/// A key before it is known what kind of property it is for.
struct GivenKey {
    value: Given,
    percent: Option<f64>,
    ease: Option<Curve>,
}

impl Interpreter<'_> {
    pub(super) fn plan_tween(
        &mut self,
        id: ChainId,
        tween: &Tween,
        plans: &mut Vec<Plan>,
    ) -> Fallible {
        for (target, index) in tween.targets.iter().zip(0..) {
            for actor in actors_in(&self.actors(id, &target.place.prefix)?) {
                let plan = self.plan(id, self.destination(id, actor, &target.place), target, index);
                plans.push(plan.map_err(|problem| problem.at(target.place.span))?);
                if let Some(facing) = &tween.facing {
                    let plan = self.plan_facing(id, &plans[plans.len() - 1], facing);
                    plans.push(plan.map_err(|problem| problem.at(facing.place.span))?);
                }
            }
        }
        Ok(())
    }

    fn plan(
        &mut self,
        id: ChainId,
        destination: Destination,
        target: &Target,
        index: u32,
    ) -> Fallible<Plan> {
        match &target.way {
            Way::Between { from, via, end } => {
                let value = end.as_ref().map(|(End::To(value) | End::By(value))| value);
                let (from, via) = (self.given(id, from.as_ref())?, self.points(id, via.as_ref())?);
                let (value, is_relative) =
                    (self.given(id, value)?, matches!(end, Some(End::By(_))));
                self.plan_between(id, destination, from, via, value, is_relative)
            }
            Way::Formula(formula) => {
                let first = self.given(id, Some(formula))?;
                let plan = self.plan_between(id, destination, None, None, first, false)?;
                Ok(Plan { way: PlannedWay::Formula(index), ..plan })
            }
            Way::Through { from, keys } => {
                let (from, keys) = (self.given(id, from.as_ref())?, self.keys(id, keys)?);
                self.plan_through(id, destination, from, keys)
            }
            Way::Around { from, center, degrees } => {
                let (from, center) =
                    (self.given(id, from.as_ref())?, (self.value(id, center)?, center.span));
                let degrees = Kind::Number
                    .fit("by", None, &self.value(id, degrees)?)
                    .map_err(|it| it.at(degrees.span))?;
                self.plan_around(id, destination, from, center, degrees.1[0])
            }
        }
    }

    fn plan_between(
        &mut self,
        id: ChainId,
        destination: Destination,
        from: Option<Given>,
        via: Option<List>,
        end: Option<Given>,
        is_relative: bool,
    ) -> Fallible<Plan> {
        self.admit(self.world.chains[id].playback, destination)?;
        let points = via.as_deref().unwrap_or_default();
        let absolute =
            from.iter().chain(end.iter().filter(|_| !is_relative)).map(|(value, _)| value);
        let widest = absolute.chain(points).filter_map(Kind::of).max();
        if widest == Some(Kind::Text) && !is_relative && via.is_none() {
            return self.plan_text(destination, from, end);
        }
        let amount = end.as_ref().filter(|_| is_relative);
        let kind = self.movable_kind(destination, widest, amount.map(|amount| &amount.0))?;
        if !points.is_empty() && !kind.is_linear() {
            let message = format!("`via` works on numbers and vectors, not on {}", kind.noun());
            return Err(Problem::new(Code::Type, message));
        }
        let from = self.fit_given(destination, kind, from.as_ref())?;
        let end = match amount {
            Some((amount, span)) => {
                self.fit_amount(destination, kind, amount).map_err(|it| it.at(*span))?
            }
            None => self.fit_given(destination, kind, end.as_ref())?,
        };
        let components = points.iter().try_fold(from.0 | end.0, |all, point| {
            self.fit(destination, kind, point).map(|(components, _)| all | components)
        })?;
        Ok(self.claimed(
            destination,
            kind,
            from,
            components,
            PlannedWay::Between { via, end, is_relative },
        ))
    }

    fn plan_text(
        &mut self,
        destination: Destination,
        from: Option<Given>,
        to: Option<Given>,
    ) -> Fallible<Plan> {
        let kind = self.kind_of(destination, Some(Kind::Text));
        let text = |given: Option<Given>| {
            self.fit_given(destination, kind, given.as_ref())?;
            Ok(if let Some((Value::Text(text), _)) = given { Some(text) } else { None })
        };
        let way = PlannedWay::Text { from: text(from)?, to: text(to)? };
        Ok(self.claimed(destination, kind, Fitted::default(), kind.channels(), way))
    }

    fn plan_through(
        &mut self,
        id: ChainId,
        destination: Destination,
        from: Option<Given>,
        keys: Vec<GivenKey>,
    ) -> Fallible<Plan> {
        self.admit(self.world.chains[id].playback, destination)?;
        let values = from.iter().chain(keys.iter().map(|key| &key.value));
        let kind =
            self.movable_kind(destination, values.filter_map(|it| Kind::of(&it.0)).max(), None)?;
        let from = self.fit_given(destination, kind, from.as_ref())?;
        let shares = spread(&keys);
        let key = |(GivenKey { value, ease, .. }, share)| {
            Ok(FittedKey { value: self.fit_given(destination, kind, Some(&value))?, share, ease })
        };
        let keys: Vec<_> = keys.into_iter().zip(shares).map(key).collect::<Fallible<_>>()?;
        let components = keys.iter().fold(from.0, |all, key| all | key.value.0);
        Ok(self.claimed(destination, kind, from, components, PlannedWay::Through(keys)))
    }

    fn plan_around(
        &mut self,
        id: ChainId,
        destination: Destination,
        from: Option<Given>,
        center: Given,
        degrees: f32,
    ) -> Fallible<Plan> {
        self.admit(self.world.chains[id].playback, destination)?;
        let widest = from.iter().chain([&center]).filter_map(|it| Kind::of(&it.0)).max();
        let kind = self.movable_kind(destination, widest, None)?;
        if !kind.is_vector() || destination.component.is_some() {
            return Err(Kind::cannot_circle(self.world.names.text(destination.name)));
        }
        let from = self.fit_given(destination, kind, from.as_ref())?;
        let (_, [x, y, ..]) = self.fit_given(destination, kind, Some(&center))?;
        let way = PlannedWay::Around { center: [x, y], degrees };
        Ok(self.claimed(destination, kind, from, from.0 | Channels::first(2), way))
    }

    fn plan_facing(&mut self, id: ChainId, moved: &Plan, facing: &Facing) -> Fallible<Plan> {
        if !moved.kind.is_vector() || moved.destination.component.is_some() {
            return Err(Problem::new(Code::Type, "`facing` needs a tween of a whole vector")
                .help("for example: `tween position by (10, 0) facing rotation`"));
        }
        let destination = self.destination(id, moved.destination.actor, &facing.place);
        let extra = self.given(id, facing.extra.as_ref())?;
        self.admit(self.world.chains[id].playback, destination)?;
        let kind = self.kind_of(destination, None);
        let (components, extra) = match (kind, destination.component, extra) {
            (Kind::Quat, None, None) => (Channels::ALL, kind.initial("")),
            (Kind::Quat, None, Some((Value::Vec3(turn), span))) => self.fit_given(
                destination,
                kind,
                Some(&(Value::Quat(quat::from_turn(turn)), span)),
            )?,
            (Kind::Quat, None, extra) => self.fit_given(destination, kind, extra.as_ref())?,
            (Kind::Number, None, extra)
            | (Kind::Vec2 | Kind::Vec3 | Kind::Vec4, Some(_), extra) => {
                let extra = extra.unwrap_or((0.into(), facing.place.span));
                let (components, degrees) = self.fit_given(destination, kind, Some(&extra))?;
                (components, [degrees[destination.component.map_or(0, |it| it.index())]; 4])
            }
            _ => {
                let message =
                    format!("`facing` turns a number or a quaternion, not {}", kind.noun());
                return Err(
                    Problem::new(Code::Type, message).help("a component will do: `rotation.z`")
                );
            }
        };
        Ok(self.claimed(
            destination,
            kind,
            Fitted::default(),
            components,
            PlannedWay::Facing { extra },
        ))
    }

    fn claimed(
        &mut self,
        destination: Destination,
        kind: Kind,
        from: Fitted,
        components: Channels,
        way: PlannedWay,
    ) -> Plan {
        let (property, channels) = (self.claim(destination, kind), kind.channels_of(components));
        Plan { property, destination, kind, from, way, channels }
    }

    fn given(&mut self, id: ChainId, expr: Option<&Expr>) -> Fallible<Option<Given>> {
        expr.map(|expr| Ok((self.value(id, expr)?, expr.span))).transpose()
    }

    fn fit_given(
        &self,
        destination: Destination,
        kind: Kind,
        given: Option<&Given>,
    ) -> Fallible<Fitted> {
        let Some((value, span)) = given else { return Ok(Fitted::default()) };
        self.fit(destination, kind, value).map_err(|problem| problem.at(*span))
    }

    /// `None` if there are none.
    fn points(&mut self, id: ChainId, via: Option<&Expr>) -> Fallible<Option<List>> {
        match self.given(id, via)? {
            Some((Value::List(points), _)) => {
                self.charge(id, points.len())?;
                Ok(Some(points).filter(|points| !points.is_empty()))
            }
            Some((other, span)) => {
                Err(other.mismatch("a list of points, such as `[(1, 2)]`").at(span))
            }
            None => Ok(None),
        }
    }

    fn keys(&mut self, id: ChainId, keys: &Keys) -> Fallible<Vec<GivenKey>> {
        let written = match keys {
            Keys::Written(written) => written,
            Keys::Listed(list) => {
                let values = self.points(id, Some(list))?.ok_or_else(|| {
                    Problem::new(Code::OutOfRange, "`through` needs at least one key").at(list.span)
                })?;
                let key = |value: &Value| GivenKey {
                    value: (value.clone(), list.span),
                    percent: None,
                    ease: None,
                };
                return Ok(values.iter().map(key).collect());
            }
        };
        self.charge(id, written.len())?;
        let (mut keys, mut latest) = (Vec::with_capacity(written.len()), 0.0);
        for key in written {
            let value = (self.value(id, &key.value)?, key.value.span);
            let mut percent = None;
            if let Some(expr) = &key.percent {
                let number = *percent.insert(self.number(id, expr)?);
                check_key_time(std::mem::replace(&mut latest, number), number)
                    .map_err(|it| it.at(expr.span))?;
            }
            let ease = key.ease.as_ref().map(|ease| self.curve(id, ease)).transpose()?;
            keys.push(GivenKey { value, percent, ease });
        }
        Ok(keys)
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
}

/// The share of the tween at which each key is. Those with no time lie evenly between the others.
fn spread(keys: &[GivenKey]) -> Vec<f32> {
    let (mut shares, mut start) = (Vec::with_capacity(keys.len()), 0.0);
    for run in keys.split_inclusive(|key| key.percent.is_some()) {
        let (end, count) = (run[run.len() - 1].percent.unwrap_or(100.0), run.len() as f64);
        let between = (1..run.len()).map(|step| start + (end - start) * step as f64 / count);
        shares.extend(between.chain([end]).map(|percent| (percent / 100.0) as f32));
        start = end;
    }
    shares
}
