//! What the names in an expression mean in the world.

use std::sync::Arc;

use super::group::{actors_in, checked_actors};
use super::view::View;
use crate::diagnostic::{Code, Fallible, Problem};
use crate::handle::Actor;
use crate::program::{AnimId, Context, Expr, ExprKind, Local, Name, Place, Prefix};
use crate::value::{Channels, Component, Kind, Raw, Value};
use crate::world::ids::PropertyId;
use crate::world::records::locals::Scope;
use crate::world::records::names::Symbol;
use crate::world::records::watch::Source;

/// A context that stands somewhere in the world.
pub(crate) trait WorldContext: Context {
    fn view(&self) -> View<'_>;

    fn scope(&self) -> Scope;

    fn read(&mut self, id: PropertyId, wanted: Channels) -> Fallible<Raw>;

    fn read_text(&mut self, id: PropertyId) -> Fallible<Option<Arc<str>>>;

    /// Learns that a property is about to be looked for.
    fn expect_property(&mut self, _actor: Actor, _name: Symbol) {}

    /// Learns that the result depends on `source`.
    fn note(&mut self, _source: Source) {}

    /// The actor or the group that a statement acts on.
    #[inline]
    fn actors(&mut self, prefix: &Prefix) -> Fallible<Value> {
        let Some(prefix) = prefix else { return Ok(self.scope().actor.into()) };
        checked_actors(self.value(prefix)?).map_err(|problem| problem.at(prefix.span))
    }
}

/// The value of a local, an actor, a property, `playing` or `showing`.
pub(crate) fn look_up(context: &mut impl WorldContext, expr: &Expr) -> Fallible<Value> {
    match &expr.kind {
        ExprKind::Local(local) => read_local(context, *local),
        ExprKind::Own => Ok(context.scope().own.into()),
        ExprKind::Cast(name) => Ok(read_cast(context, *name)),
        ExprKind::Property(place) => read_place(context, place),
        ExprKind::Playing(prefix, anim) => {
            context.actors(prefix).and_then(|actors| read_playing(context, &actors, *anim))
        }
        ExprKind::Showing(prefix, clip) => read_showing(context, prefix, clip),
        ExprKind::Emitted(prefix, event) => read_emitted(context, prefix, *event),
        _ => Err(Problem::new(Code::NotLive, "this cannot be part of a live expression")),
    }
}

fn read_local(context: &mut impl WorldContext, local: Local) -> Fallible<Value> {
    let found = context.view().world.frames.find(context.scope().frame, local);
    let (frame, value) = found.map(|(frame, value)| (frame, value.clone())).ok_or_else(missing)?;
    context.note(Source::LocalsFrame(frame));
    Ok(value)
}

fn read_cast(context: &mut impl WorldContext, name: Name) -> Value {
    let scope = context.scope();
    note_actor(context, scope.own);
    let View { world, library } = context.view();
    let members = world.known_to(scope.own, library[scope.script].symbol(name));
    // A save of format version 1 has nothing of a removed `self`.
    members.cloned().unwrap_or(Actor::from_bits(0).into())
}

fn read_playing(context: &mut impl WorldContext, actors: &Value, anim: AnimId) -> Fallible<Value> {
    actors_in(actors).for_each(|actor| note_actor(context, actor));
    let (is_playing, chains_seen) = context.view().is_playing(context.scope(), actors, anim);
    context.pay(4 * actors.size() + chains_seen).map(|()| is_playing.into())
}

/// Of a group, whether any member shows the clip.
fn read_showing(context: &mut impl WorldContext, prefix: &Prefix, clip: &Expr) -> Fallible<Value> {
    let (actors, name) = (context.actors(prefix)?, context.value(clip)?);
    let name = name.as_text().ok_or_else(|| name.mismatch("the name of a clip").at(clip.span))?;
    let mut is_showing = false;
    for actor in actors_in(&actors) {
        let Some(id) = context.view().world.actors.resolve(actor.0) else { continue };
        context.note(Source::Clips(id));
        let record = &context.view().world.actors[id];
        let is_exact = record.clips().is_none_or(|clips| clips.get(name).is_some());
        let searched = record.clips().filter(|_| !is_exact).map_or(0, |clips| clips.iter().len());
        context.pay(4 + name.len() + record.tracks().len() + record.blends().count() + searched)?;
        is_showing |= context.view().is_showing(id, name).map_err(|it| it.at(clip.span))?;
    }
    Ok(is_showing.into())
}

fn read_emitted(context: &mut impl WorldContext, prefix: &Prefix, event: Name) -> Fallible<Value> {
    let (actors, scope) = (context.actors(prefix)?, context.scope());
    note_actor(context, scope.own);
    let View { world, library } = context.view();
    let (tally, name) =
        (world.tally.as_ref().ok_or_else(missing)?, library[scope.script].program.name(event));
    let count = match prefix {
        Some(_) => actors_in(&actors).map(|actor| tally.of(name, actor)).sum(),
        None => tally.total(name),
    };
    context.pay(4 * actors.size()).map(|()| (count as f64).into())
}

pub(super) fn missing() -> Problem {
    Problem::new(Code::Type, "this has no value here, since the save that was loaded lacks it")
}

fn note_actor(context: &mut impl WorldContext, actor: Actor) {
    if let Some(id) = context.view().world.actors.resolve(actor.0) {
        context.note(Source::Actor(id));
    }
}

fn read_place(context: &mut impl WorldContext, place: &Place) -> Fallible<Value> {
    match &place.prefix {
        Some(prefix) => context.value(prefix).and_then(|owner| read_member(context, owner, place)),
        None => read_member(context, context.scope().actor.into(), place),
    }
}

fn read_member(context: &mut impl WorldContext, owner: Value, place: &Place) -> Fallible<Value> {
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

/// A property that the actor lacks reads as it would start, and a removed actor's as it last was.
pub(crate) fn read_property(
    context: &mut impl WorldContext,
    actor: Actor,
    name: Symbol,
    component: Option<Component>,
) -> Fallible<Value> {
    context.expect_property(actor, name);
    let Some(id) = context.view().world.find_property(actor, name) else {
        note_actor(context, actor);
        let View { world, library } = context.view();
        return match (world.removed.property(actor, name), component) {
            (Some(last), None) => Ok(last.value()),
            (Some(last), Some(component)) => component.of(&last.value()),
            (None, _) => {
                library[context.scope().script].program.unwritten(world.names.text(name), component)
            }
        };
    };
    context.note(Source::Property(id));
    let wanted = component.map_or(Channels::ALL, |component| Channels(1 << component.index()));
    let whole = match context.view().world.properties[id].kind {
        Kind::Text => Value::Text(context.read_text(id)?.unwrap_or_default()),
        kind => kind.value(context.read(id, wanted)?),
    };
    match component {
        Some(component) => component.of(&whole),
        None => Ok(whole),
    }
}
