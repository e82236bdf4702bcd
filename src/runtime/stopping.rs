//! Stopping without a playback's handle, and making an actor as good as new.

use super::clip_scripts::CLIP_SCRIPT;
use super::{Error, Runtime};
use crate::event::Ending;
use crate::handle::Actor;
use crate::program::CODE_SCRIPT;
use crate::script::Script;
use crate::world::actors_in;

impl Runtime {
    /// [Stops](Self::stop) every playback. Base clips go on.
    pub fn stop_all(&mut self) {
        for id in self.world.playbacks.ids() {
            self.interpreter(None).stop(id, Ending::Stopped);
        }
    }

    /// [Stops](Self::stop) an actor's playbacks, and takes from other playbacks what they are running,
    /// moving, playing or freezing on it now. Those go on, and so does its base clip.
    pub fn stop_all_on(&mut self, actor: Actor) -> Result<(), Error> {
        self.actor_id(actor)?;
        self.interpreter(None).stop_all_on(actor);
        Ok(())
    }

    /// Does what `stop NAME` does, to the anims of that name from any script. There need be none.
    ///
    /// ```
    /// # let mut runtime = animscript::Runtime::new();
    /// # let fan = runtime.add_actor();
    /// let script = animscript::Script::compile("fan.anim", "anim spin { tween angle by 90 loop }")?;
    /// runtime.start(&script.anim("spin")?, fan)?;
    /// assert!(runtime.is_playing(fan, "spin")?);
    /// runtime.stop_anim(fan, "spin")?;
    /// assert!(!runtime.is_playing(fan, "spin")?);
    /// # Ok::<(), animscript::Error>(())
    /// ```
    pub fn stop_anim(&mut self, actor: Actor, name: &str) -> Result<(), Error> {
        self.actor_id(actor)?;
        self.interpreter(None).stop_anims(actor, is_called(name));
        Ok(())
    }

    /// What `playing(NAME)` gives, for the anims of that name from any script.
    pub fn is_playing(&self, actor: Actor, name: &str) -> Result<bool, Error> {
        self.actor_id(actor)?;
        Ok(self.view().is_playing_any(actor, is_called(name)))
    }

    /// Makes an actor like a new one that has been [equipped](Self::equip) with `scripts`, for a pool.
    ///
    /// All on it is [stopped](Self::stop_all_on), and its clips, timelines and unheard signals are
    /// dropped. Its speed is 1 again. Each property gets its declared value, or else the one that it
    /// starts with. The same goes for the actors that were made for its scripts. Handles, watches and
    /// bindings stay.
    ///
    /// As after any stop, `on cancel` hooks run at the start of the next tick.
    ///
    /// ```
    /// # let mut runtime = animscript::Runtime::new();
    /// # let bat = runtime.add_actor();
    /// let script = animscript::Script::compile("bat.anim", "prop hp = 3; tween hp to 0, alpha to 0")?;
    /// runtime.start(&script.main()?, bat)?;
    /// runtime.tick(0.5)?;
    ///
    /// runtime.reset_actor(bat, &[&script])?;
    /// assert_eq!((runtime.value(bat, "hp")?, runtime.value(bat, "alpha")?), (3.into(), 1.into()));
    /// # Ok::<(), animscript::Error>(())
    /// ```
    pub fn reset_actor(&mut self, actor: Actor, scripts: &[&Script]) -> Result<(), Error> {
        self.actor_id(actor)?;
        for script in scripts {
            let script = self.script_id(script.program());
            self.check_preparation(&[actor], script)?;
        }
        let actors = self.with_dependants(actor);
        // One's playbacks may be moving another, so none is cleared until all are still.
        actors.iter().for_each(|&actor| self.interpreter(None).stop_all_on(actor));
        actors.iter().for_each(|&actor| self.interpreter(None).clear_actor(actor));
        for script in scripts {
            let script = self.script_id(script.program());
            self.world.equip_all(actor, script, &self.library[script]);
        }
        Ok(())
    }

    /// An actor, and all that would be removed with it.
    fn with_dependants(&self, actor: Actor) -> Vec<Actor> {
        let mut found = indexmap::IndexSet::from([actor]);
        let mut visited = 0;
        while let Some(&actor) = found.get_index(visited) {
            let cast = self.world.actors[actor.0.id()].cast().filter(|(_, binding)| binding.fresh);
            let members = cast.flat_map(|(_, binding)| actors_in(&binding.members));
            found.extend(members.filter(|&member| self.has_actor(member)));
            visited += 1;
        }
        found.into_iter().collect()
    }
}

/// Tells by the names of a script and an anim whether the game means that anim. It never means the
/// runtime's own.
fn is_called(name: &str) -> impl Fn(&str, &str) -> bool + Copy {
    move |script, anim| anim == name && ![CODE_SCRIPT, CLIP_SCRIPT].contains(&script)
}
