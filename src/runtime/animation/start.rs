//! Starting an animation.

use super::group::Animation;
use super::scripts::Compiled;
use super::target::NewProperties;
use super::writer::Writer;
use crate::handle::{Actor, Playback};
use crate::interpreter::Interpreter;
use crate::program::{AnimId, AnimSpec, Op};
use crate::runtime::{Error, Runtime};
use crate::world::ScriptId;

impl Runtime {
    /// Starts a [`Tween`](crate::Tween), a [`Spring`](crate::Spring) or an [`Animation`] of them.
    ///
    /// It is a playback like any other, and does just what the same statements of a script would.
    /// The first animation of each shape is compiled, and later ones differ only in their values.
    ///
    /// ```
    /// # let mut runtime = animscript::Runtime::new();
    /// # let ghost = runtime.add_actor();
    /// let alpha = runtime.property::<f32>(ghost, "alpha")?;
    /// runtime.animate(alpha.to(0.0, 2.0))?;
    /// runtime.tick(0.5)?;
    /// assert_eq!(runtime.get(alpha)?, 0.75);
    /// # Ok::<(), animscript::Error>(())
    /// ```
    #[inline]
    pub fn animate(&mut self, animation: impl Into<Animation>) -> Result<Playback, Error> {
        self.start_animation(&animation.into())
    }

    fn start_animation(&mut self, animation: &Animation) -> Result<Playback, Error> {
        let mut new_properties = NewProperties::default();
        match self.prepare_animation(animation, &mut new_properties) {
            Ok((script, anim, actor)) => {
                new_properties.add_to(&mut self.world);
                Ok(self.start_with_template(script, anim, actor))
            }
            Err(error) => {
                new_properties.discard(&mut self.world);
                Err(error)
            }
        }
    }

    /// Checks an animation and fills in the template. Returns its anim, and whom to start that on.
    #[inline(always)]
    fn prepare_animation(
        &mut self,
        animation: &Animation,
        new_properties: &mut NewProperties,
    ) -> Result<(ScriptId, AnimId, Actor), Error> {
        let Self { world, library, limits, outbox, buffers, template, shapes, .. } = self;
        let interpreter =
            Interpreter { world, library, limits, outbox, buffers, game: None, recorder: None };
        let actor = Writer::new(interpreter, template, new_properties).whole(animation)?;
        let Compiled { anim, script, .. } = shapes.find(template, &world.names)?;
        if !library.holds(*script, anim.program()) {
            *script = world.script_id(library, anim.program());
        }
        Ok((*script, anim.id(), actor))
    }

    /// The anim has no slot, hooks or defaults, and is never reloaded. So the playback keeps no copy
    /// of its arguments, and begins inside the anim, where the shortcuts apply.
    #[inline(always)]
    fn start_with_template(&mut self, script: ScriptId, anim: AnimId, actor: Actor) -> Playback {
        let (world, program) = (&mut self.world, &*self.library[script].program);
        let AnimSpec { command, realtime, .. } = *program.anim(anim);
        let Op::Anim { body, .. } = program[command].op else { unreachable!("it is an anim") };
        let values = &mut self.template.values;
        values.iter().for_each(|value| world.introduce(actor, value));
        let frame = (!values.is_empty()).then(|| world.frames.open_with(command, values));
        world.start_playback(script, actor, (body, frame), realtime)
    }
}
