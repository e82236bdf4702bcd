//! What the names in an expression mean in the world, and expressions that only read it.

use smallvec::SmallVec;

use super::frame::{FrameId, Scope};
use super::motion::{Formula, Motion};
use super::names::Symbol;
use super::property::PropertyId;
use super::view::View;
use crate::diagnostic::{Code, Fallible, Problem};
use crate::handle::Actor;
use crate::program::{
    AnimId, Context, Expr, ExprKind, Local, Name, Op, Place, Prefix, Target, Way, compute,
};
use crate::store::Id;
use crate::time::Time;
use crate::value::{Channels, Component, Raw, Value, widen};

/// Something whose change can change a live expression.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Source {
    Property(PropertyId),
    Frame(FrameId),
    /// Which properties it has, whom it knows by name, and which of its timelines move.
    Actor(Id<Actor>),
}

/// A context that stands somewhere in the world.
pub(crate) trait Surroundings: Context {
    fn view(&self) -> View<'_>;

    fn scope(&self) -> Scope;

    fn read(&mut self, id: PropertyId, wanted: Channels) -> Fallible<Raw>;

    /// Learns that the result depends on `source`.
    fn note(&mut self, _source: Source) {}

    /// The actor or the group that a statement acts on.
    #[inline]
    fn actors(&mut self, prefix: &Prefix) -> Fallible<Value> {
        let Some(prefix) = prefix else { return Ok(self.scope().actor.into()) };
        checked_actors(self.value(prefix)?).map_err(|problem| problem.at(prefix.span))
    }
}

/// The value, if it is an actor or a list of nothing else.
pub(crate) fn checked_actors(value: Value) -> Fallible<Value> {
    match members(&value).iter().find(|member| !matches!(member, Value::Actor(_))) {
        Some(other) => Err(other.mismatch("an actor or a group")),
        None => Ok(value),
    }
}

#[inline]
pub(crate) fn actors_in(value: &Value) -> impl Iterator<Item = Actor> + Clone {
    members(value).iter().filter_map(|member| match member {
        Value::Actor(actor) => Some(*actor),
        _ => None,
    })
}

#[inline]
fn members(value: &Value) -> &[Value] {
    match value {
        Value::List(members) => members,
        one => std::slice::from_ref(one),
    }
}

/// The value of a local, an actor, a property or `playing`.
pub(crate) fn look_up(context: &mut impl Surroundings, expr: &Expr) -> Fallible<Value> {
    match &expr.kind {
        ExprKind::Local(local) => read_local(context, *local),
        ExprKind::Own => Ok(context.scope().own.into()),
        ExprKind::Cast(name) => Ok(read_cast(context, *name)),
        ExprKind::Property(place) => read_place(context, place),
        ExprKind::Playing(prefix, anim) => {
            context.actors(prefix).and_then(|actors| is_playing(context, &actors, *anim))
        }
        _ => Err(Problem::new(Code::NotLive, "this cannot be part of a live expression")),
    }
}

fn read_local(context: &mut impl Surroundings, local: Local) -> Fallible<Value> {
    let found = context.view().world.frames.find(context.scope().frame, local);
    let (frame, value) = found.map(|(frame, value)| (frame, value.clone())).ok_or_else(missing)?;
    context.note(Source::Frame(frame));
    Ok(value)
}

fn read_cast(context: &mut impl Surroundings, name: Name) -> Value {
    let scope = context.scope();
    note_actor(context, scope.own);
    let View { world, library } = context.view();
    let own = world.actors.get(scope.own.0);
    let members = own.and_then(|own| own.known_as(library[scope.script].symbol(name)));
    // When `self` is gone, so is whom it knew: any removed actor stands for them.
    members.cloned().unwrap_or(Actor::from_bits(0).into())
}

fn is_playing(context: &mut impl Surroundings, actors: &Value, anim: AnimId) -> Fallible<Value> {
    context.pay(4 * actors.size())?;
    let (script, mut any) = (context.scope().script, false);
    for actor in actors_in(actors) {
        note_actor(context, actor);
        let view = context.view();
        let timeline = view.timeline(actor, &view.library[script].program, anim);
        any |= timeline.is_some_and(|id| view.world.timelines[id].sweep.is_some());
    }
    Ok(any.into())
}

fn missing() -> Problem {
    Problem::new(Code::Type, "this has no value here, since the save that was loaded lacks it")
}

fn note_actor(context: &mut impl Surroundings, actor: Actor) {
    if let Some(id) = context.view().world.actors.resolve(actor.0) {
        context.note(Source::Actor(id));
    }
}

fn read_place(context: &mut impl Surroundings, place: &Place) -> Fallible<Value> {
    match &place.prefix {
        Some(prefix) => context.value(prefix).and_then(|owner| read_member(context, owner, place)),
        None => read_member(context, context.scope().actor.into(), place),
    }
}

fn read_member(context: &mut impl Surroundings, owner: Value, place: &Place) -> Fallible<Value> {
    let script = &context.view().library[context.scope().script];
    let name = script.program.name(place.name);
    match (&owner, Component::parse(name)) {
        (Value::Actor(actor), _) => {
            let symbol = script.symbol(place.name);
            read_property(context, *actor, symbol, place.component)
        }
        (Value::List(_), _) => {
            Err(Problem::new(Code::Type, format!("each member of a group has its own `{name}`"))
                .help("pick one, as in `coins[0].x`, or go over them with `for`"))
        }
        (_, Some(component)) if place.component.is_none() => component.of(&owner),
        _ => Err(Problem::new(Code::Type, format!("{} has no `.{name}`", owner.noun()))),
    }
}

/// A property that the actor lacks reads as it would start.
pub(crate) fn read_property(
    context: &mut impl Surroundings,
    actor: Actor,
    name: Symbol,
    component: Option<Component>,
) -> Fallible<Value> {
    let Some(id) = context.view().world.find_property(actor, name) else {
        note_actor(context, actor);
        let View { world, library } = context.view();
        return library[context.scope().script]
            .program
            .unwritten(world.names.text(name), component);
    };
    context.note(Source::Property(id));
    let wanted = component.map_or(Channels::ALL, |component| Channels(1 << component.index()));
    let raw = context.read(id, wanted)?;
    let whole = context.view().as_value(id, raw);
    match component {
        Some(component) => component.of(&whole),
        None => Ok(whole),
    }
}

/// The formulas that are being worked out, each for the sake of the one before.
#[derive(Default)]
pub(crate) struct Trail {
    open: SmallVec<[(PropertyId, Channels); 4]>,
    /// How deep the evaluator is, in all of them together.
    nesting: u32,
    /// The operations so far, and the items and bytes that they have gone over.
    pub work: usize,
}

impl Trail {
    const DEEPEST: usize = 8;
    /// With the expression that reads them, this fits a small stack.
    const MOST_NESTED: u32 = 160;
    /// The game pays for a formula whenever it looks, and no budget sees that.
    const MOST_WORK: usize = 16_384;

    /// One with room for small formulas only.
    pub fn frugal() -> Self {
        Self { work: Self::MOST_WORK - 128, ..Self::default() }
    }

    fn enter(&mut self, id: PropertyId, channels: Channels) -> Fallible {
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

    fn add_work(&mut self, work: usize) -> Fallible {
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

/// The context of a live expression, which cannot change anything.
pub(crate) struct Reader<'a, 'b> {
    view: View<'a>,
    scope: Scope,
    purpose: Purpose<'b>,
}

enum Purpose<'b> {
    /// Collects what it reads, and pays for large values and for formulas.
    Condition { sources: &'b mut Vec<Source>, pay: &'b mut dyn FnMut(usize) -> Fallible },
    /// In a formula, the property's own `channels` read as they were at the start.
    Formula {
        property: PropertyId,
        channels: Channels,
        origin: Raw,
        eased: f32,
        trail: &'b mut Trail,
    },
}

impl<'a, 'b> Reader<'a, 'b> {
    /// Live expressions are worked out again and again, so they get less room than others.
    const MAX_SIZE: usize = 4096;

    pub fn new(
        view: View<'a>,
        scope: Scope,
        sources: &'b mut Vec<Source>,
        pay: &'b mut dyn FnMut(usize) -> Fallible,
    ) -> Self {
        Self { view, scope, purpose: Purpose::Condition { sources, pay } }
    }

    fn descend(&mut self) -> Fallible {
        let Purpose::Formula { trail, .. } = &mut self.purpose else { return Ok(()) };
        trail.nesting += 1;
        trail.add_work(1)
    }
}

impl Context for Reader<'_, '_> {
    fn look_up(&mut self, expr: &Expr) -> Fallible<Value> {
        match (&expr.kind, &self.purpose) {
            (ExprKind::Progress, Purpose::Formula { eased, .. }) => Ok(widen(*eased).into()),
            _ => look_up(self, expr),
        }
    }

    fn max_size(&self) -> usize {
        Self::MAX_SIZE
    }

    fn pay(&mut self, size: usize) -> Fallible {
        match &mut self.purpose {
            _ if size == 0 => Ok(()),
            Purpose::Condition { pay, .. } => pay(size),
            Purpose::Formula { trail, .. } => trail.add_work(size),
        }
    }

    fn value(&mut self, expr: &Expr) -> Fallible<Value> {
        let value = match self.descend() {
            Ok(()) => compute(self, expr),
            Err(problem) => Err(problem),
        };
        if let Purpose::Formula { trail, .. } = &mut self.purpose {
            trail.nesting -= 1;
        }
        value.map_err(|problem| problem.at(expr.span))
    }
}

impl Surroundings for Reader<'_, '_> {
    fn view(&self) -> View<'_> {
        self.view
    }

    fn scope(&self) -> Scope {
        self.scope
    }

    fn read(&mut self, id: PropertyId, wanted: Channels) -> Fallible<Raw> {
        match &mut self.purpose {
            Purpose::Formula { property, channels, origin, trail, .. } => {
                let own = if *property == id { *channels } else { Channels::NONE };
                Ok(own.select(*origin, self.view.read(id, wanted & !own, trail)?))
            }
            Purpose::Condition { .. } => {
                let mut trail = Trail::default();
                let value = self.view.read(id, wanted, &mut trail);
                self.pay(trail.work).and(value)
            }
        }
    }

    fn note(&mut self, source: Source) {
        if let Purpose::Condition { sources, .. } = &mut self.purpose
            && !sources.iter().rev().take(16).any(|&known| known == source)
        {
            sources.push(source);
        }
    }
}

impl View<'_> {
    /// The value of a formula at `now`.
    pub(super) fn solve(
        self,
        id: PropertyId,
        motion: &Motion,
        formula: &Formula,
        now: Time,
        trail: &mut Trail,
    ) -> Fallible<Raw> {
        let Formula { scope, command, target, origin } = *formula;
        let program = &self.library[scope.script].program;
        let Op::Tween(tween) = &program[command].op else { return Err(missing()) };
        let Some(Target { place, way: Way::Formula(expr) }) = tween.targets.get(target as usize)
        else {
            return Err(missing());
        };
        trail.enter(id, motion.channels).map_err(|problem| problem.at(expr.span))?;
        let (channels, eased) = (motion.channels, motion.eased(now));
        let purpose = Purpose::Formula { property: id, channels, origin, eased, trail };
        let value = Reader { view: self, scope, purpose }.value(expr);
        trail.open.pop();
        let kind = self.world.properties[id].kind;
        let fitted = kind.fit(program.name(place.name), place.component, &value?);
        let (filled, raw) = fitted.map_err(|problem| problem.at(expr.span))?;
        Ok(filled.select(raw, origin))
    }
}
