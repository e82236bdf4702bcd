//! Finding the properties that an animation moves, and checking its values against them.

use indexmap::IndexMap;
use rustc_hash::FxBuildHasher;

use super::parts::{Movement, Target};
use crate::diagnostic::Fallible;
use crate::handle::Actor;
use crate::interpreter::{Destination, Interpreter};
use crate::program::Point;
use crate::runtime::Error;
use crate::runtime::properties::wrong_type;
use crate::value::{Kind, Value};
use crate::world::{PropertyKey, Symbol, World, split_component};

/// The properties that an animation knows by name, and that lack a type so far. Most have none.
#[derive(Default)]
pub(super) struct NewProperties(Option<Box<Novelties>>);

#[derive(Default)]
struct Novelties {
    /// The widest kind that the animation gives each property.
    kinds: IndexMap<(Actor, Symbol), Kind, FxBuildHasher>,
    /// Those that the world lacked.
    names: Vec<Symbol>,
}

impl NewProperties {
    /// Gives the actors their properties, as starting a script does.
    #[inline(always)]
    pub fn add_to(self, world: &mut World) {
        let Some(novelties) = self.0 else { return };
        for ((actor, name), kind) in novelties.kinds {
            let id = world.property_or_add(actor.0.id(), name, kind);
            world.correct_guess(id, name, kind);
        }
    }

    /// Leaves the world as it was, for an animation that is refused.
    pub fn discard(self, world: &mut World) {
        self.0.iter().flat_map(|it| &it.names).for_each(|&name| world.names.forget(name));
    }

    /// The property that a movement is for, if its values fit that. Names mean those of `actor`.
    #[inline(always)]
    pub fn resolve(
        &mut self,
        interpreter: &mut Interpreter<'_>,
        movement: &Movement,
        actor: Option<Actor>,
        can_type: bool,
    ) -> Result<Destination, Error> {
        let (destination, kind) = match &movement.target {
            Target::Handle(key, kind) => (by_handle(interpreter.world, *key, *kind)?, *kind),
            Target::Name(path) => self.by_name(interpreter, path, actor, movement)?,
        };
        let is_plain = |value| {
            let point = Point::of(value, destination.component);
            point.is_some_and(|it| kind.is_linear() && it.needs <= kind && it.is_finite())
        };
        if !is_plain(&movement.goal) || !movement.start.iter().all(is_plain) {
            check_values(interpreter, destination, kind, movement, can_type)
                .map_err(Error::of_call)?;
        }
        Ok(destination)
    }

    #[inline(never)]
    fn by_name(
        &mut self,
        interpreter: &mut Interpreter<'_>,
        path: &str,
        actor: Option<Actor>,
        movement: &Movement,
    ) -> Result<(Destination, Kind), Error> {
        let (name, component) = split_component(path).map_err(Error::of_call)?;
        let actor = actor.ok_or_else(|| {
            Error::Invalid(format!("this does not say whose `{name}` it moves: add `.on(actor)`"))
        })?;
        let names = &mut interpreter.world.names;
        let name = names
            .find(name)
            .unwrap_or_else(|| *self.0.get_or_insert_default().names.push_mut(names.intern(name)));
        let destination = Destination { actor, name, component, script: None };

        // A turn may be given as a vector of degrees, so a distance only widens what is linear.
        let [start, goal] = [movement.start.as_ref(), Some(&movement.goal)].map(|it| Kind::of(it?));
        let kind = match interpreter.kind_of(destination, start) {
            kind if movement.is_relative && !kind.is_linear() => kind,
            _ => interpreter.kind_of(destination, start.max(goal)),
        };
        let world = &*interpreter.world;
        if world.find_property(actor, name).is_some_and(|id| !world.properties[id].is_guess()) {
            return Ok((destination, kind));
        }
        let widest = self.0.get_or_insert_default().kinds.entry((actor, name)).or_insert(kind);
        if kind.accepts(*widest) {
            *widest = kind;
        }
        Ok((destination, *widest))
    }
}

#[inline(always)]
fn by_handle(world: &World, key: PropertyKey, kind: Kind) -> Result<Destination, Error> {
    match world.properties.stored.get(key) {
        Some(stored) if stored.kind == kind => {
            let (actor, name) = world.address_of(key.id());
            Ok(Destination { actor, name, component: None, script: None })
        }
        Some(stored) => Err(wrong_type("this property", stored.kind, kind)),
        None => Err(Error::StaleProperty),
    }
}

/// `can_type` says whether the movement is of a sort that can type a text.
fn check_values(
    interpreter: &Interpreter<'_>,
    destination: Destination,
    kind: Kind,
    movement: &Movement,
    can_type: bool,
) -> Fallible {
    let Movement { start, goal, is_relative, .. } = movement;
    let types_text = kind == Kind::Text && can_type && !is_relative;
    if !kind.can_move() && !types_text {
        return Err(kind.cannot_move(interpreter.world.names.text(destination.name)));
    }
    let fit = |value: &Value| interpreter.fit(destination, kind, value).map(drop);
    start.iter().try_for_each(fit)?;
    if !is_relative {
        return fit(goal);
    }
    goal.check_finite()?;
    interpreter.fit_amount(destination, kind, goal).map(drop)
}
