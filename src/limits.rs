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
    /// A step is a statement, a pass, a check of a live condition or ten Rhai operations.
    pub steps_per_second: u32,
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
