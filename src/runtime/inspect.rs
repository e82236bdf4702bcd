//! Asking what an actor or a playback is doing.

use super::{Error, Runtime};
use crate::handle::{Actor, Playback};
use crate::inspect::{ActorReport, PlaybackReport, actor_report, playback_report};

impl Runtime {
    /// What an actor's playbacks wait for, which base rule holds and why, and what moves each
    /// property. It changes nothing, and nothing is kept for it beforehand.
    ///
    /// ```
    /// # let mut runtime = animscript::Runtime::new();
    /// # let door = runtime.add_actor();
    /// let script = animscript::Script::compile("door.anim", "prop keys = 1; wait until keys > 2")?;
    /// runtime.start(&script.main()?, door)?;
    /// runtime.tick(1.0)?;
    ///
    /// let report = runtime.inspect(door)?.to_string();
    /// assert!(report.ends_with("`wait until keys > 2` waits for its condition, with keys = 1"));
    /// # Ok::<(), animscript::Error>(())
    /// ```
    pub fn inspect(&self, actor: Actor) -> Result<ActorReport, Error> {
        self.actor_id(actor)?;
        Ok(actor_report(self.view(), actor))
    }

    /// The part of [`inspect`](Self::inspect) that is about one playback.
    pub fn inspect_playback(&self, playback: Playback) -> Result<PlaybackReport, Error> {
        playback_report(self.view(), self.playback_id(playback)?).ok_or(Error::StalePlayback)
    }
}
