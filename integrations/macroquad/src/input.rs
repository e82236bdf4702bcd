//! What the player does, whatever the keys are.

/// The player's input for one frame.
#[derive(Clone, Debug, Default)]
pub struct Input {
    /// From -1, for left, to 1.
    pub run: f32,
    /// Letting go cuts a jump short.
    pub holds_jump: bool,
    /// The buttons that went down in this frame.
    pub presses: Vec<Press>,
}

/// A button that went down.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Press {
    /// Jumps.
    Jump,
    /// Goes up the menu.
    Up,
    /// Goes down the menu.
    Down,
    /// Chooses from the menu, skips the cutscene, or plays again.
    Confirm,
    /// Opens or closes the menu.
    Pause,
}
