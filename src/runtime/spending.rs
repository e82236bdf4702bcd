//! Telling the game which scripts its time goes to.

use std::cmp::Reverse;
use std::collections::BTreeMap;

use super::Runtime;

impl Runtime {
    /// Takes the names of the scripts that have run since the last call, each with the steps that it
    /// has spent, the dearest first. Animations from code count as `<code>`, and the game's own clip
    /// calls as `<clips>`.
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
    /// let (name, steps) = runtime.drain_steps().next().unwrap();
    /// assert!(name == "busy.anim" && steps >= 1000);
    /// # Ok::<(), animscript::Error>(())
    /// ```
    pub fn drain_steps(&mut self) -> impl ExactSizeIterator<Item = (&str, u64)> {
        let mut by_name = BTreeMap::new();
        for (_, script) in self.library.scripts.iter() {
            if let steps @ 1.. = script.steps.take() {
                *by_name.entry(script.program.file_name()).or_default() += steps;
            }
        }
        let mut dearest_first = Vec::from_iter(by_name);
        dearest_first.sort_by_key(|&(_, steps)| Reverse(steps));
        dearest_first.into_iter()
    }
}
