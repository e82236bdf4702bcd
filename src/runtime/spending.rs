//! Telling the game which scripts its time goes to.

use std::cmp::Reverse;

use rustc_hash::FxHashMap;

use super::Runtime;

/// What one script has spent.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct ScriptSteps<'a> {
    /// Its name. Animations from code count as `<code>`, and the game's own clip calls as `<clips>`.
    pub script: &'a str,
    /// The steps of all its playbacks.
    pub steps: u64,
}

impl Runtime {
    /// Takes what each script has spent since the last call, the dearest first.
    ///
    /// Call it right after a tick: a script that has ended may be forgotten with its count, and a
    /// restore or a load clears all counts.
    ///
    /// ```
    /// # let mut runtime = animscript::Runtime::new();
    /// # let actor = runtime.add_actor();
    /// let script = animscript::Script::compile("busy.anim", "loop 500 { set x = x + 1 }")?;
    /// runtime.start(&script.main()?, actor)?;
    /// runtime.tick(0.1)?;
    /// let dearest = runtime.drain_steps().next().unwrap();
    /// assert!(dearest.script == "busy.anim" && dearest.steps >= 1000);
    /// # Ok::<(), animscript::Error>(())
    /// ```
    pub fn drain_steps(&mut self) -> impl ExactSizeIterator<Item = ScriptSteps<'_>> {
        let mut by_name = FxHashMap::default();
        for (_, script) in self.library.scripts.iter() {
            if let steps @ 1.. = script.steps.take() {
                *by_name.entry(script.program.file_name()).or_default() += steps;
            }
        }
        let mut spent = Vec::from_iter(
            by_name.into_iter().map(|(script, steps)| ScriptSteps { script, steps }),
        );
        spent.sort_unstable_by_key(|it| (Reverse(it.steps), it.script));
        spent.into_iter()
    }
}
