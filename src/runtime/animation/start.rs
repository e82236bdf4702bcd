//! Starting an animation.

use super::group::Animation;
use super::scripts::Start;
use super::target::NewProperties;
use super::writer::Writer;
use crate::handle::Playback;
use crate::interpreter::Interpreter;
use crate::runtime::{Error, Runtime};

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
        self.reaches.forget();
        let Self { world, library, limits, outbox, buffers, template, shapes, .. } = self;
        let mut new_properties = NewProperties::default();
        let interpreter =
            Interpreter { world, library, limits, outbox, buffers, game: None, recorder: None };
        let written = Writer::new(interpreter, template, &mut new_properties).whole(animation);
        let found = written.and_then(|actor| Ok((actor, shapes.find(template, world, library)?)));
        let (actor, Start { script, anim, body }) = match found {
            Ok(found) => found,
            Err(error) => {
                new_properties.discard(world);
                return Err(error);
            }
        };
        new_properties.add_to(world);

        // The anim has no slot, hooks or defaults, and is never reloaded. So the playback keeps no
        // copy of its arguments, and begins inside the anim, where the shortcuts apply.
        let values = &mut template.values;
        let frame = (!values.is_empty()).then(|| world.frames.open_with(anim, values));
        Ok(world.start_playback(script, actor, (body, frame), animation.realtime))
    }
}
