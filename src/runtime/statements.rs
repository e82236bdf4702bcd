//! Where in its source a playback is, for debuggers and previews.

use std::ops::Range;

use super::{Error, Runtime};
use crate::handle::Playback;
use crate::program::Op;
use crate::world::State;

/// A statement that a playback is in the middle of.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct RunningStatement<'a> {
    /// The name of the file that it is written in.
    pub file: &'a str,
    /// The whole text of that file.
    pub source: &'a str,
    /// The statement's bytes in the source, without its blocks and hooks.
    pub span: Range<usize>,
}

impl Runtime {
    /// The statements that a playback is waiting in: one for each chain, so it may repeat. A `run`
    /// counts, beside the statements of its anim, but what only groups statements does not.
    ///
    /// ```
    /// let script = animscript::Script::compile("a.anim", "fork tween x to 1; wait 2; wait 3")?;
    /// let mut runtime = animscript::Runtime::new();
    /// let actor = runtime.add_actor();
    /// let playback = runtime.start(&script.main()?, actor)?;
    /// runtime.tick(0.5)?;
    ///
    /// let running = runtime.running_statements(playback)?.map(|it| &it.source[it.span]);
    /// assert_eq!(running.collect::<Vec<_>>(), ["wait 2", "tween x to 1"]);
    /// # Ok::<(), animscript::Error>(())
    /// ```
    #[doc(hidden)]
    pub fn running_statements(
        &self,
        playback: Playback,
    ) -> Result<impl Iterator<Item = RunningStatement<'_>>, Error> {
        let id = self.playback_id(playback)?;
        let program = &self.library[self.world.playbacks[id].script].program;
        Ok(self.world.chains_of(id).into_iter().filter_map(move |chain| {
            let chain = &self.world.chains[chain];
            let command = &program[chain.at];
            let is_waiting =
                chain.state == State::Delayed || chain.state.is_within_statement(false);
            if !is_waiting || only_groups(&command.op) {
                return None;
            }
            let file = &program.sources.files[command.span.file as usize];
            let start = command.span.start as usize;
            let body = command.op.children().first().map(|&body| program[body].span.start);
            let heading = file.text.get(start..body.unwrap_or(command.span.end) as usize)?;
            let span = start..start + heading.trim_end().len();
            Some(RunningStatement { file: &file.name, source: &file.text, span })
        }))
    }
}

fn only_groups(op: &Op) -> bool {
    !matches!(op, Op::When(_) | Op::WaitFor { .. }) && !op.children().is_empty()
}
