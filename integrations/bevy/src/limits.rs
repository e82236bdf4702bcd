//! One set of limits for the compiler and the runtime.

use animscript::Limits;
use bevy::prelude::*;

use crate::asset::SharedCompiler;
use crate::stage::ScriptRuntime;

/// A plugin that says what the app's scripts may use, both as they compile and as they run.
/// Add it before any script is loaded.
///
/// ```
/// # use bevy::prelude::*;
/// use bevy_animscript::ScriptLimits;
/// use bevy_animscript::animscript::Limits;
///
/// App::new().add_plugins(ScriptLimits(Limits::for_mods()));
/// ```
#[derive(Clone, Debug)]
pub struct ScriptLimits(pub Limits);

impl ScriptLimits {
    fn limit_runtime(&self, app: &mut App) {
        app.world_mut().get_resource_or_init::<ScriptRuntime>().set_limits(self.0.clone());
    }
}

impl Plugin for ScriptLimits {
    fn build(&self, app: &mut App) {
        let compiler = app.world_mut().get_resource_or_init::<SharedCompiler>();
        compiler.change(|compiler| compiler.limits(self.0.clone()));
        self.limit_runtime(app);
    }

    fn finish(&self, app: &mut App) {
        // The game may have inserted a runtime of its own since, for the seed.
        self.limit_runtime(app);
    }
}
