//! The bounds that keep a script from hurting the game.

/// The bytes in a name. Names are hashed, and copied into saves, wherever they are used.
pub(crate) const LONGEST_NAME: usize = 256;
/// How many items, bytes or operations of an expression cost as much as one step.
pub(crate) const SIZE_PER_STEP: usize = 16;

/// What a script may use. The defaults are far above what games need.
///
/// A [`Compiler`](crate::Compiler) goes by the first five and `value_size`, and a
/// [`Runtime`](crate::Runtime) by the rest.
///
/// ```
/// let mut limits = animscript::Limits::default();
/// limits.steps_per_second = 50_000;
/// limits.source_size = 100_000;
/// let compiler = animscript::Compiler::new().limits(limits.clone());
/// animscript::Runtime::new().set_limits(limits);
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Limits {
    /// The bytes of a script, with the `.anim` and `.rhai` files that it imports.
    pub source_size: usize,
    /// The bytes of the models and sprite sheets that a script imports.
    pub asset_size: usize,
    /// The imports of a script, with those of the files that it imports.
    pub imports: usize,
    /// The clips that a script gives to its actors. Each sprite frame in them counts as one more.
    pub clips: usize,
    /// The members of a declared group.
    pub group_size: u32,
    /// The work that a playback, with all that it starts, may do in one second of unscaled time.
    /// A step is about a simple statement, a pass or a check of a live condition.
    pub steps_per_second: u32,
    /// The steps that all scripts together may take in each sixtieth of a second. Past it, those
    /// that have taken more than an even share fail. The default, `u32::MAX`, is no limit.
    pub steps_per_frame: u32,
    /// The steps that it may take to read once each formula that runs on a playback's actor and on
    /// those that the actor knows. One formula may take as many operations, up to 16,384.
    pub formula_steps: usize,
    /// The chains that a playback, with all that it starts, may have at once.
    pub chains: u32,
    /// How deep anims may `run` one another.
    pub call_depth: u16,
    /// The bytes that a playback, with all that it starts, may hold: its locals, and the
    /// properties, motions, tracks and timelines of its actor and of those that the actor knows.
    pub memory: usize,
    /// The actors in the runtime, beyond which `actor` declarations make no more.
    pub actors: usize,
    /// The items in a list, counting those of the lists inside it, and the bytes in a text.
    pub value_size: usize,
    /// The properties of one actor, beyond which scripts can give it no more.
    pub properties: usize,
    /// The names in the runtime, beyond which hooks can make up no more for properties.
    pub names: usize,
    /// The shakes, punches and additive tweens on one property at once.
    pub offsets: usize,
    /// The signals that may wait for one `queued` handler.
    pub queued_signals: usize,
    /// The Rhai operations in one hook or one call from an expression.
    pub rhai_operations: u64,
    /// The events that are kept until the game drains them. Later ones are counted and dropped.
    /// An event counts once more for each 256 bytes that it carries.
    pub events: usize,
}

impl Default for Limits {
    fn default() -> Self {
        Self {
            source_size: 4 << 20,
            asset_size: 512 << 20,
            imports: 1_024,
            clips: 2_000_000,
            group_size: 100_000,
            steps_per_second: 1_000_000,
            steps_per_frame: u32::MAX,
            formula_steps: 65_536,
            chains: 100_000,
            call_depth: 256,
            memory: 256 << 20,
            actors: 2_000_000,
            value_size: 65_536,
            properties: 16_384,
            names: 65_536,
            offsets: 1_024,
            queued_signals: 4_096,
            rhai_operations: 100_000,
            events: 2_000_000,
        }
    }
}

impl Limits {
    /// Limits under which a stranger's scripts take only a small part of each frame, however many of
    /// their playbacks run. Give them to the compiler of those scripts, and to a runtime of their own.
    ///
    /// ```
    /// use animscript::{Compiler, Limits, Runtime};
    ///
    /// let script = Compiler::new().limits(Limits::for_mods()).compile("mod.anim", "loop 1e9 {}")?;
    /// let mut runtime = Runtime::new();
    /// runtime.set_limits(Limits::for_mods());
    /// let actor = runtime.add_actor();
    /// let playback = runtime.start(&script.main()?, actor)?;
    /// runtime.tick(0.0)?;
    /// assert!(!runtime.is_running(playback));
    /// # Ok::<(), animscript::Error>(())
    /// ```
    pub fn for_mods() -> Self {
        Self {
            source_size: 256 << 10,
            asset_size: 64 << 20,
            imports: 64,
            clips: 20_000,
            group_size: 1_000,
            steps_per_second: 100_000,
            steps_per_frame: 5_000,
            formula_steps: 256,
            chains: 1_000,
            call_depth: 32,
            memory: 1 << 20,
            actors: 10_000,
            value_size: 1_024,
            properties: 256,
            names: 8_192,
            offsets: 32,
            queued_signals: 64,
            rhai_operations: 5_000,
            events: 20_000,
        }
    }

    #[inline]
    pub(crate) fn counts_frames(&self) -> bool {
        self.steps_per_frame != u32::MAX
    }

    /// The most that one playback can take in no time.
    pub(crate) fn steps_at_once(&self) -> usize {
        self.steps_per_second.min(self.steps_per_frame) as usize
    }

    pub(crate) fn formula_work(&self) -> FormulaWork {
        FormulaWork(self.formula_steps.min(16_384) as u32)
    }
}

/// The operations that one read through formulas may take.
#[derive(Clone, Copy)]
pub(crate) struct FormulaWork(pub u32);

impl Default for FormulaWork {
    fn default() -> Self {
        Limits::default().formula_work()
    }
}
