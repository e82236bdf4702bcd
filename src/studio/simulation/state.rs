//! A runtime with an anim under way, and names for its actors and their properties.

use std::collections::BTreeSet;

use animscript::{Actor, Playback, Runtime, ShownClip, Time};
use indexmap::{IndexMap, IndexSet};

use super::interrupt::Interrupt;
use super::reading::{self, Reading};
use crate::studio::error::Result;

pub struct Simulation {
    pub runtime: Runtime,
    /// The actor that the script calls `self`.
    pub self_actor: Actor,
    /// Those that the run began with: one, or one for each member of a group.
    pub(super) playbacks: Vec<Playback>,
    pub(super) interrupt: Interrupt,
    actors: IndexMap<Actor, NamedActor>,
    /// By tag: each property's name with its actor's, as in `door.position`, and its value.
    names: IndexSet<String>,
    readings: Vec<Reading>,
}

struct NamedActor {
    name: String,
    parent: Option<Actor>,
    /// The tags of the actor's properties.
    tags: Vec<usize>,
}

impl Simulation {
    pub(super) fn of(
        runtime: Runtime,
        self_actor: Actor,
        playbacks: Vec<Playback>,
    ) -> Result<Self> {
        let (interrupt, actors, names, readings) = Default::default();
        let mut simulation =
            Self { runtime, self_actor, playbacks, interrupt, actors, names, readings };
        simulation.name_actor(self_actor, "self".to_owned(), None);
        simulation.find_actors()?;
        Ok(simulation)
    }

    /// Goes on to `time`, unless that is past.
    pub(super) fn tick_to(&mut self, time: Time) -> Result {
        self.interrupt.check()?;
        let now = self.runtime.now();
        Ok(self.runtime.tick(time.max(now) - now)?)
    }

    fn find_actors(&mut self) -> Result {
        // A name stays bound to an actor that the game has removed.
        let cast =
            self.runtime.cast(self.self_actor)?.filter(|it| self.runtime.has_actor(it.actor));
        let cast = cast.map(|member| match member.index {
            Some(index) => (member.actor, format!("{}[{index}]", member.name), member.parent),
            None => (member.actor, member.name.to_owned(), member.parent),
        });
        let taken: BTreeSet<_> = self.runtime.cast(self.self_actor)?.map(|it| it.name).collect();
        // A game's save may hold actors that the script has no name for.
        let others = self.runtime.actors().enumerate().map(|(index, actor)| {
            let mut name = format!("actor{index}");
            while taken.contains(name.as_str()) {
                name.push('_');
            }
            (actor, name, None)
        });
        for (actor, name, parent) in cast.chain(others).collect::<Vec<_>>() {
            self.name_actor(actor, name, parent);
        }
        Ok(())
    }

    fn name_actor(&mut self, actor: Actor, name: String, parent: Option<Actor>) {
        self.actors.entry(actor).or_insert(NamedActor { name, parent, tags: Vec::new() });
    }

    /// Brings [`Self::values`] up to date, with any properties that have appeared.
    pub(super) fn sample(&mut self) -> Result {
        for (&actor, named) in &mut self.actors {
            if self.runtime.properties(actor)?.nth(named.tags.len()).is_none() {
                continue;
            }
            // A new property need not be the last that the runtime lists.
            let names: Vec<_> = self.runtime.properties(actor)?.map(str::to_owned).collect();
            for name in names {
                if let (tag, true) = self.names.insert_full(format!("{}.{name}", named.name)) {
                    reading::watch(&mut self.runtime, actor, &name, tag)?;
                    named.tags.push(tag);
                    self.readings.push(Reading::Number(0.0));
                }
            }
        }
        reading::refresh(&mut self.runtime, &mut self.readings);
        Ok(())
    }

    /// Each actor with its name: `self`, `door` or `coins[2]`.
    pub fn actors(&self) -> impl ExactSizeIterator<Item = (Actor, &str)> {
        self.actors.iter().map(|(&actor, named)| (actor, named.name.as_str()))
    }

    /// The actor of this name, or the members of this group.
    pub(super) fn actors_named(&self, wanted: &str) -> Result<Vec<Actor>, String> {
        let named = self.actors().filter(|&(_, name)| name == wanted || group_of(name) == wanted);
        let actors: Vec<_> = named.map(|(actor, _)| actor).collect();
        if actors.is_empty() {
            return Err(format!(
                "there is no actor `{wanted}`; the script has {}",
                self.cast_list()
            ));
        }
        Ok(actors)
    }

    /// Such as "self, door, coins[0] to coins[7]".
    fn cast_list(&self) -> String {
        let names: Vec<_> = self.actors().map(|(_, name)| name).collect();
        let groups = names.chunk_by(|one, other| group_of(one) == group_of(other));
        let groups = groups.map(|group| match group {
            [first, .., last] => format!("{first} to {last}"),
            _ => group.concat(),
        });
        groups.collect::<Vec<_>>().join(", ")
    }

    pub fn name_of(&self, actor: Actor) -> &str {
        self.actors.get(&actor).map_or("unknown", |named| &named.name)
    }

    /// Where in [`Self::actors`] the actor is that this one is declared inside.
    pub fn parent_of(&self, actor: Actor) -> Option<usize> {
        self.actors.get_index_of(&self.actors.get(&actor)?.parent?)
    }

    /// Every property as it was at the last sample.
    pub fn values(&self) -> impl Iterator<Item = (&str, &Reading)> {
        let tags = self.actors.values().flat_map(|named| &named.tags);
        tags.map(|&tag| (self.names[tag].as_str(), &self.readings[tag]))
    }

    /// Every property in order of first appearance, so that each keeps its place between samples.
    pub fn values_by_age(&self) -> impl Iterator<Item = (&String, &Reading)> {
        self.names.iter().zip(&self.readings)
    }

    pub fn value(&self, name: &str) -> Option<&Reading> {
        self.names.get_index_of(name).map(|tag| &self.readings[tag])
    }

    /// One actor's properties by their own names. New ones come last.
    pub fn values_of(&self, actor: Actor) -> impl Iterator<Item = (&str, &Reading)> {
        self.actors.get(&actor).into_iter().flat_map(move |named| {
            let prefix = named.name.len() + ".".len();
            named.tags.iter().map(move |&tag| (&self.names[tag][prefix..], &self.readings[tag]))
        })
    }

    /// How many [`Self::values_of`] gives.
    pub fn property_count(&self, actor: Actor) -> usize {
        self.actors.get(&actor).map_or(0, |named| named.tags.len())
    }

    /// Every clip that shows now, with the name of its actor.
    pub fn clips(&self) -> impl Iterator<Item = (&str, ShownClip<'_>)> {
        self.actors().flat_map(|(actor, name)| {
            self.runtime.clips(actor).into_iter().flatten().map(move |clip| (name, clip))
        })
    }

    /// For each track, the clip with the most weight.
    pub fn leading_clips(&self) -> IndexMap<(&str, u32), ShownClip<'_>> {
        let mut leaders = IndexMap::<_, ShownClip>::new();
        for (actor, clip) in self.clips() {
            if leaders.get(&(actor, clip.track)).is_none_or(|leader| leader.weight < clip.weight) {
                leaders.insert((actor, clip.track), clip);
            }
        }
        leaders
    }
}

/// `coins` for `coins[2]`. Any other actor is a group of its own.
pub fn group_of(name: &str) -> &str {
    name.split_once('[').map_or(name, |(group, _)| group)
}
