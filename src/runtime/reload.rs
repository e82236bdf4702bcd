//! Hot reload.

use super::{Error, Runtime};
use crate::handle::Actor;
use crate::program::{AnimChange, AnimId};
use crate::script::Script;
use crate::world::{AnimChanges, LoadedScript, ScriptId};

impl Runtime {
    /// Puts `script` in the place of every earlier script of the same name.
    ///
    /// Actors keep their values and learn the new declarations, which reach the clips that they are
    /// showing too. A playback whose code is unchanged goes on undisturbed. One whose anim, or
    /// anything that the anim uses, has changed starts again with its arguments and its handle. One
    /// whose anim is gone is stopped.
    ///
    /// An [`Anim`](crate::Anim) always runs the version that it came from, so take new ones from `script`.
    ///
    /// ```
    /// # use animscript::{Runtime, Script};
    /// # let mut runtime = Runtime::new();
    /// # let fan = runtime.add_actor();
    /// runtime.start(&Script::compile("fan.anim", "tween angle to 10")?.main()?, fan)?;
    /// runtime.reload(&Script::compile("fan.anim", "tween angle to 90")?)?;
    /// runtime.tick(1.0)?;
    /// assert_eq!(runtime.value(fan, "angle")?, 90.into());
    /// # Ok::<(), animscript::Error>(())
    /// ```
    pub fn reload(&mut self, script: &Script) -> Result<(), Error> {
        let program = script.program();
        let new = self.script_id(program);
        let changes = self.changes_to(new);

        // The new script's own users count too, since after a load they would be those of an
        // earlier version.
        let users = self.users_of(|script| script == new || changes.contains_key(&script));
        self.check_preparation(&users, new)?;
        self.library.scripts[new].successor = None;
        changes.keys().for_each(|&old| self.library.scripts[old].successor = Some(new));
        self.world.redeclare_clips(program);
        self.world.forget_blends(|script| script == new || changes.contains_key(&script));
        for actor in users {
            self.world.equip_all(actor, new, &self.library[new]);
        }
        self.interpreter(None).reload(new, &changes);
        self.world.migrate(&self.library, &changes, new);
        self.world.drop_unused_scripts(&mut self.library);
        Ok(())
    }

    fn changes_to(&self, id: ScriptId) -> AnimChanges {
        let new = &self.library[id];
        let is_earlier = |&(other, old): &(ScriptId, &LoadedScript)| {
            other != id && old.program.file_name() == new.program.file_name()
        };
        let changes_from = |old: &LoadedScript| {
            let change = |(&digest, anim)| {
                let is_same = |twin: AnimId| new.digests()[twin.0 as usize] == digest;
                AnimChange::of(&old.program, AnimId(anim), &new.program, is_same)
            };
            old.digests().iter().zip(0..).map(change).collect()
        };
        self.library
            .scripts
            .iter()
            .filter(is_earlier)
            .map(|(id, old)| (id, changes_from(old)))
            .collect()
    }

    /// The actors that are `self` to something of these scripts that is still at work.
    fn users_of(&self, is_meant: impl Fn(ScriptId) -> bool) -> Vec<Actor> {
        let uses = self
            .world
            .script_uses()
            .filter(|&(script, actor)| is_meant(script) && self.has_actor(actor));
        let mut users: Vec<_> = uses.map(|(_, actor)| actor).collect();
        users.sort_unstable();
        users.dedup();
        users
    }
}
