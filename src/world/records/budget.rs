//! What a playback and all that it starts have used.

use rustc_hash::FxHashMap;

use super::frame_account::FrameAccount;
use crate::handle::Actor;
use crate::store::{Arena, Id};
use crate::time::Time;

#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Account {
    /// The whole second of real time in which `steps` were taken.
    pub second: u32,
    pub steps: u32,
    pub chains: u32,
}

impl Account {
    /// Adds `steps`, and returns the total for the second that `now` is in.
    #[inline]
    pub fn spend(&mut self, steps: u32, now: Time) -> u32 {
        *self = self.after(steps, Self::second_of(now));
        self.steps
    }

    #[inline(always)]
    pub fn after(self, steps: u32, second: u32) -> Self {
        let before = if second == self.second { self.steps } else { 0 };
        Self { second, steps: before.saturating_add(steps), ..self }
    }

    /// The clock outlasts a `u32` of seconds, which must never come round again. So after 68 years,
    /// eight count as one.
    #[inline]
    pub fn second_of(now: Time) -> u32 {
        let seconds = now.0 / Time::SECOND.0;
        let late = (seconds - i64::from(i32::MAX)).max(0);
        (seconds - late + late / 8) as u32
    }
}

/// Most playbacks start no other, and keep their account to themselves.
#[derive(Clone, Copy, Debug)]
pub(crate) enum Budget {
    Own(Account),
    Shared(Id<Accounts>),
}

impl Default for Budget {
    fn default() -> Self {
        Self::Own(Account::default())
    }
}

/// The accounts that several draw on, each with how many do.
#[derive(Clone, Default)]
pub(crate) struct Accounts {
    pub of_playbacks: Arena<(Account, u32), Self>,
    /// Base rules and live weights outlast their playback, so those with the same `self` have an
    /// account together.
    pub of_bases: FxHashMap<Actor, (Account, u32)>,
    pub frame: FrameAccount,
    /// What playbacks have asked for since one last had its holdings counted.
    pub uncounted: Holdings,
}

/// What costs the game for as long as a playback has it.
#[derive(Clone, Copy, Default)]
pub(crate) struct Holdings {
    pub bytes: usize,
    /// What it takes to read each formula once.
    pub formula_steps: usize,
}

impl Accounts {
    #[inline]
    pub fn of<'a>(&'a mut self, budget: &'a mut Budget) -> &'a mut Account {
        match budget {
            Budget::Own(account) => account,
            Budget::Shared(id) => &mut self.of_playbacks[*id].0,
        }
    }

    #[inline]
    pub fn read(&self, budget: Budget) -> Account {
        match budget {
            Budget::Own(account) => account,
            Budget::Shared(id) => self.of_playbacks[id].0,
        }
    }

    /// The budget for a playback that the holder of `budget` starts.
    pub fn share(&mut self, budget: &mut Budget) -> Budget {
        let id = match *budget {
            Budget::Own(account) => self.of_playbacks.insert((account, 1)),
            Budget::Shared(id) => id,
        };
        self.of_playbacks[id].1 += 1;
        *budget = Budget::Shared(id);
        *budget
    }

    #[inline(always)]
    pub fn release(&mut self, budget: Budget) {
        if let Budget::Shared(id) = budget {
            self.of_playbacks[id].1 -= 1;
            if self.of_playbacks[id].1 == 0 {
                self.of_playbacks.remove(id);
            }
        }
    }

    pub fn of_bases(&mut self, own: Actor) -> &mut Account {
        &mut self.of_bases.entry(own).or_default().0
    }

    pub fn read_bases(&self, own: Actor) -> Account {
        self.of_bases.get(&own).map(|entry| entry.0).unwrap_or_default()
    }

    /// The accounts that no base rules draw on, and that stay because they are overdrawn.
    pub fn overdrawn_bases(&self) -> impl Iterator<Item = (Actor, Account)> {
        let unused = self.of_bases.iter().filter(|(_, (_, users))| *users == 0);
        unused.map(|(&own, &(account, _))| (own, account))
    }

    pub fn add_base(&mut self, own: Actor) {
        self.of_bases.entry(own).or_default().1 += 1;
    }

    pub fn remove_base(&mut self, own: Actor) {
        self.of_bases.entry(own).and_modify(|entry| entry.1 -= 1);
    }

    /// Forgets the account of an actor's base rules, if none of them are left.
    #[inline]
    pub fn close_bases(&mut self, own: Actor) {
        if self.of_bases.get(&own).is_some_and(|entry| entry.1 == 0) {
            self.of_bases.remove(&own);
        }
    }

    pub fn shared(&self) -> usize {
        self.of_playbacks.len() + self.of_bases.len()
    }
}
