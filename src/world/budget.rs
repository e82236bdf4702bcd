//! What a playback and all that it starts have used.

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
        let second = (now.0 / Time::SECOND.0) as u32;
        let before = if second == self.second { self.steps } else { 0 };
        (self.second, self.steps) = (second, before.saturating_add(steps));
        self.steps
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

/// The shared accounts, each with the number of playbacks that draw on it.
#[derive(Clone, Default)]
pub(crate) struct Accounts(Arena<(Account, u32), Self>);

impl Accounts {
    #[inline]
    pub fn of<'a>(&'a mut self, budget: &'a mut Budget) -> &'a mut Account {
        match budget {
            Budget::Own(account) => account,
            Budget::Shared(id) => &mut self.0[*id].0,
        }
    }

    pub fn read(&self, budget: Budget) -> Account {
        match budget {
            Budget::Own(account) => account,
            Budget::Shared(id) => self.0[id].0,
        }
    }

    /// The budget for a playback that the holder of `budget` starts.
    pub fn share(&mut self, budget: &mut Budget) -> Budget {
        let id = match *budget {
            Budget::Own(account) => self.0.insert((account, 1)),
            Budget::Shared(id) => id,
        };
        self.0[id].1 += 1;
        *budget = Budget::Shared(id);
        *budget
    }

    #[inline(always)]
    pub fn release(&mut self, budget: Budget) {
        if let Budget::Shared(id) = budget {
            self.0[id].1 -= 1;
            if self.0[id].1 == 0 {
                self.0.remove(id);
            }
        }
    }

    pub fn shared(&self) -> usize {
        self.0.len()
    }
}
