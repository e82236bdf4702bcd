//! Actors, the names that they know each other by, and their signals.

use rustc_hash::FxHashSet;

use super::arguments::checked_speed;
use super::{Error, Runtime};
use crate::handle::Actor;
use crate::script::Script;
use crate::store::Id;
use crate::value::Value;
use crate::world::{Binding, Signal, Source, actors_in};

/// An actor that another actor's scripts know by name.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct CastMember<'a> {
    /// The name in the `actor` declaration.
    pub name: &'a str,
    /// The actor's place in its group, if it is in one.
    pub index: Option<usize>,
    /// The actor.
    pub actor: Actor,
    /// The actor that it is declared inside. Its values are meant relative to that one, and the
    /// game composes them.
    pub parent: Option<Actor>,
}

impl Runtime {
    /// Adds an actor with no properties and no clips.
    #[inline]
    pub fn add_actor(&mut self) -> Actor {
        self.world.add_private_actor()
    }

    /// Stops an actor's playbacks and removes it, along with the actors that were made for names
    /// that it left unbound. Other playbacks keep their timing, and their writes to it go unseen.
    pub fn remove_actor(&mut self, actor: Actor) -> Result<(), Error> {
        self.actor_id(actor)?;
        self.interpreter(None).remove_actor(actor);
        self.shrink_after_removal();
        Ok(())
    }

    /// Whether the actor is still there.
    pub fn has_actor(&self, actor: Actor) -> bool {
        self.actor_id(actor).is_ok()
    }

    /// All actors.
    pub fn actors(&self) -> impl Iterator<Item = Actor> {
        self.world.actors.iter().map(|(id, _)| Actor(self.world.actors.key(id)))
    }

    /// Gives an actor and its cast the properties and clips of a script, as starting one of its
    /// anims would. An engine can then connect just the properties that the script uses.
    ///
    /// ```
    /// let script = animscript::Script::compile("a.anim", "anim fade { tween alpha to 0 }")?;
    /// let mut runtime = animscript::Runtime::new();
    /// let ghost = runtime.add_actor();
    /// runtime.equip(ghost, &script)?;
    /// assert!(runtime.properties(ghost)?.eq(["alpha"]));
    /// # Ok::<(), animscript::Error>(())
    /// ```
    pub fn equip(&mut self, actor: Actor, script: &Script) -> Result<(), Error> {
        self.prepare(actor, script.program()).map(drop)
    }

    /// Makes `member` what `name` means in the scripts that run on `actor`.
    ///
    /// A declared name that is still unbound when a script starts gets a fresh actor.
    pub fn bind(&mut self, actor: Actor, name: &str, member: Actor) -> Result<(), Error> {
        self.rebind(actor, name, member.into())
    }

    /// Like [`bind`](Self::bind), for a group of any size.
    pub fn bind_group(&mut self, actor: Actor, name: &str, members: &[Actor]) -> Result<(), Error> {
        self.rebind(actor, name, Value::List(members.iter().map(|&member| member.into()).collect()))
    }

    fn rebind(&mut self, actor: Actor, name: &str, members: Value) -> Result<(), Error> {
        let id = self.actor_id(actor)?;
        actors_in(&members).try_for_each(|member| self.actor_id(member).map(drop))?;
        // What is running already must find its declarations on the newcomers. It goes by age,
        // which a save keeps, since a later script's clips replace an earlier one's.
        let playbacks = self.world.actors[id].playbacks.iter(&self.world.playbacks);
        let mut scripts: Vec<_> =
            playbacks.map(|id| self.library.newest(self.world.playbacks[id].script)).collect();
        scripts.dedup();
        for script in scripts.iter().map(|&script| &self.library[script]) {
            let spec =
                script.program.find_name(name).and_then(|name| script.program.cast.get(&name));
            for ((index, member), spec) in
                actors_in(&members).enumerate().zip(spec.into_iter().cycle())
            {
                let checked =
                    self.world.check_equipment(member, index, script, &spec.member, &self.limits);
                checked.map_err(|problem| script.program.sources.diagnostic(problem))?;
            }
        }

        self.reaches.forget();
        self.world.introduce(actor, &members);
        let name = self.world.names.intern(name);
        let record = &mut self.world.actors[id];
        record.prepared_for = Id::NONE;
        let parent = record.extras().and_then(|extras| extras.cast.get(&name)?.parent);
        record.extras_mut().cast_equipped_by.clear();
        let replaced = record
            .extras_mut()
            .cast
            .insert(name, Binding { members: members.clone(), fresh: false, parent });
        if let Some(replaced) = replaced.filter(|replaced| replaced.fresh) {
            let kept: FxHashSet<_> = actors_in(&members).chain([actor]).collect();
            let unused = actors_in(&replaced.members).filter(|member| !kept.contains(member));
            unused.for_each(|member| self.interpreter(None).remove_actor(member));
        }
        for script in scripts {
            self.world.equip_cast(actor, script, &self.library[script]);
        }
        self.world.notify(Source::Actor(id));
        Ok(())
    }

    /// The actors that `actor` knows by name: those that were bound, and those that were made.
    pub fn cast(&self, actor: Actor) -> Result<impl Iterator<Item = CastMember<'_>>, Error> {
        let record = &self.world.actors[self.actor_id(actor)?];
        Ok(record.cast().flat_map(|(&name, binding)| {
            let parent = binding.parent.and_then(|name| actors_in(record.known_as(name)?).next());
            let (name, is_group) =
                (&**self.world.names.text(name), matches!(binding.members, Value::List(_)));
            let members = actors_in(&binding.members).enumerate();
            members.map(move |(index, actor)| CastMember {
                name,
                index: is_group.then_some(index),
                actor,
                parent,
            })
        }))
    }

    /// Has an actor's playbacks and all its clips go `speed` times as fast, or at 0 stand still.
    /// Its `realtime` anims ignore this.
    ///
    /// ```
    /// # let mut runtime = animscript::Runtime::new();
    /// # let hero = runtime.add_actor();
    /// runtime.declare_clip(hero, "run", 1.0)?;
    /// runtime.set_base_clip(hero, "run")?;
    /// runtime.set_actor_speed(hero, 0.25)?;
    /// runtime.tick(1.0)?;
    /// assert_eq!(runtime.clips(hero)?.next().map(|clip| clip.time.as_secs()), Some(0.25));
    /// # Ok::<(), animscript::Error>(())
    /// ```
    pub fn set_actor_speed(&mut self, actor: Actor, speed: f64) -> Result<(), Error> {
        let (id, speed) = (self.actor_id(actor)?, checked_speed(speed)?);
        self.interpreter(None).set_actor_speed(id, speed);
        Ok(())
    }

    /// The speed that the actor was given, which is 1 at first. A `freeze` does not change it.
    pub fn actor_speed(&self, actor: Actor) -> Result<f64, Error> {
        let clock = self.world.actors[self.actor_id(actor)?].clock();
        Ok(clock.map_or(1.0, |clock| clock.speed.speed()))
    }

    /// Sends a signal to whatever listens on `actor`. A signal that nobody is listening for is lost.
    pub fn signal(&mut self, actor: Actor, name: &str, args: &[Value]) -> Result<(), Error> {
        self.actor_id(actor)?;
        self.admit_values(actor, args)?;
        let known = self.world.names.find(name).map(|name| self.world.names.text(name).clone());
        let signal = Signal {
            actor,
            name: known.unwrap_or_else(|| name.into()),
            arguments: self.outbox.list(args),
        };
        self.world.agenda.signals.push_back(signal);
        Ok(())
    }
}
