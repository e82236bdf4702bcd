//! What the shortcuts of an instant share.

use crate::limits::Limits;
use crate::outbox::Outbox;
use crate::world::{Account, Library, World};

pub(super) struct ShortcutContext<'a> {
    pub library: &'a Library,
    pub outbox: &'a mut Outbox,
    pub most_events: usize,
    pub most_chains: u32,
    most_steps: u32,
    second: u32,
}

impl<'a> ShortcutContext<'a> {
    #[inline(always)]
    pub fn new(
        world: &World,
        library: &'a Library,
        limits: &Limits,
        outbox: &'a mut Outbox,
    ) -> Self {
        let second = Account::second_of(world.clocks.real_now());
        // Only the long way keeps the account of a frame.
        let most_steps = if limits.counts_frames() { 0 } else { limits.steps_per_second };
        let most_events = limits.events;
        Self { library, outbox, most_events, most_chains: limits.chains, most_steps, second }
    }

    /// The account after so many steps, if it can pay for them.
    #[inline(always)]
    pub fn afford(&self, account: Account, steps: u32) -> Option<Account> {
        Some(account.after(steps, self.second)).filter(|it| it.steps <= self.most_steps)
    }
}

/// Tells the compiler that a shortcut seldom fails. Otherwise it takes all that lies behind so many
/// conditions for rare, and builds it for size.
#[cold]
#[inline(never)]
pub(super) fn give_up() {
    std::hint::black_box(());
}
