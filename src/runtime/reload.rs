//! Hot reload.

use std::sync::Arc;

use rustc_hash::FxHashSet;

use super::{Error, Runtime};
use crate::handle::Actor;
use crate::program::{AnimChange, AnimId, Program};
use crate::script::Script;
use crate::store::Id;
use crate::world::{AnimChanges, LoadedScript, Reach, ScriptId};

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
        // A reload brings no other script to an actor, so their reaches outlast it.
        let mut reaches = std::mem::take(&mut self.reaches);
        let reach = reaches.take(script.program().file_name(), &mut self.world, &mut self.library);
        let outcome = self.reload_within(reach, script.program());
        self.reaches = reaches;
        outcome
    }

    fn reload_within(&mut self, reach: Reach, program: &Arc<Program>) -> Result<(), Error> {
        let Reach { versions, actors } = reach;
        let new = self.script_id(program);
        let changes = self.changes_to(new, &versions);

        // The new script's own users count too, since after a load they would be those of an
        // earlier version.
        let is_version = |script| script == new || changes.contains_key(&script);
        let users = self.users_of(&actors, is_version);
        self.check_preparation(&users, new)?;
        self.library.scripts[new].successor = None;
        changes.keys().for_each(|&old| self.library.scripts[old].successor = Some(new));
        self.world.forget_blends(&actors, is_version);
        self.declare_anew(new, &actors, &users);
        self.interpreter(None).reload(&actors, new, &changes);
        self.world.migrate(&self.library, &actors, &changes, new);

        // A save leaves out a version that nothing uses, so it must act as one that was never met.
        let in_use = FxHashSet::from_iter(self.world.script_uses_on(&actors).iter().map(|it| it.0));
        let unused = changes.keys().filter(|old| !in_use.contains(old));
        unused.for_each(|&old| self.library.scripts[old].successor = None);
        Ok(())
    }

    /// Gives the actors what the new version declares, and has what is showing follow.
    fn declare_anew(&mut self, new: ScriptId, actors: &[Id<Actor>], users: &[Actor]) {
        let (script, replacements) = (&self.library[new], self.world.replacements);
        self.world.redeclare_clips(actors, &script.program);
        let mut changed = actors.to_vec();
        for &user in users {
            self.world.equip_all(user, new, script);
            changed.extend(self.world.equipped_with(user, script));
        }
        changed.sort_unstable();
        changed.dedup();
        self.interpreter(None).renew_clips(&changed);
        if self.world.replacements != replacements {
            self.interpreter(None).renew_laid_out_clips();
        }
    }

    fn changes_to(&self, id: ScriptId, versions: &[ScriptId]) -> AnimChanges {
        let new = &self.library[id];
        let changes_from = |old: &LoadedScript| {
            let change = |(&digest, anim)| {
                let is_same = |twin: AnimId| new.digests()[twin.0 as usize] == digest;
                AnimChange::of(&old.program, AnimId(anim), &new.program, is_same)
            };
            old.digests().iter().zip(0..).map(change).collect()
        };
        // One that nothing used may have given its place to another script since.
        let earlier = versions.iter().filter(|&&other| other != id).filter_map(|&other| {
            let old = self.library.scripts.at(other)?;
            (old.program.file_name() == new.program.file_name()).then_some((other, old))
        });
        earlier.map(|(id, old)| (id, changes_from(old))).collect()
    }

    /// The actors that are `self` to something of these scripts that is still at work.
    fn users_of(&self, actors: &[Id<Actor>], is_meant: impl Fn(ScriptId) -> bool) -> Vec<Actor> {
        let uses = self.world.script_uses_on(actors).into_iter();
        let uses = uses.filter(|&(script, actor)| is_meant(script) && self.has_actor(actor));
        let mut users: Vec<_> = uses.map(|(_, actor)| actor).collect();
        users.sort_unstable();
        users.dedup();
        users
    }
}
