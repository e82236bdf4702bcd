//! A runtime with one playback under way, and names for its actors and their properties.

use std::collections::BTreeSet;

use animscript::{Actor, Anim, Compiler, Playback, Runtime, ShownClip, Value};
use indexmap::{IndexMap, IndexSet};

use super::reading::{self, Reading};
use crate::studio::error::{Error, Result};

/// Where a run begins.
pub enum Origin {
    Anim { anim: Anim, arguments: Vec<Value>, seed: u64 },
    Save(Save),
}

/// A save to go on from.
#[derive(Clone)]
pub struct Save {
    /// What messages call the save.
    pub name: String,
    pub bytes: Vec<u8>,
    /// Knows the game's functions that the saved scripts call.
    pub compiler: Compiler,
}

pub struct Simulation {
    pub runtime: Runtime,
    /// The actor that the script calls `self`.
    pub self_actor: Actor,
    pub playback: Playback,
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
    pub fn new(origin: &Origin) -> Result<Self> {
        let mut simulation = match origin {
            Origin::Anim { anim, arguments, seed } => Self::start(anim, arguments, *seed)?,
            Origin::Save(Save { name, bytes, compiler }) => {
                // Every runtime deals out handles in the same order, so these are the saved run's.
                let script = Compiler::new().compile(name, "wait forever").ok();
                let stand_in = script.and_then(|script| script.main().ok());
                let mut simulation =
                    Self::start(&stand_in.expect("the stand-in is a valid script"), &[], 0)?;
                let loaded = simulation.runtime.load_with(bytes, compiler);
                loaded.map_err(|error| Error(format!("cannot resume from {name}: {error}")))?;
                simulation
            }
        };
        simulation.name_actor(simulation.self_actor, "self".to_owned(), None);
        simulation.find_actors()?;
        Ok(simulation)
    }

    fn start(anim: &Anim, arguments: &[Value], seed: u64) -> Result<Self> {
        let mut runtime = Runtime::with_seed(seed);
        let self_actor = runtime.add_actor();
        let playback = runtime.start_with(anim, self_actor, arguments)?;
        let (actors, names, readings) = Default::default();
        Ok(Self { runtime, self_actor, playback, actors, names, readings })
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
