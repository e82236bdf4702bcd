//! Checking the values, speeds, times and shares that the game passes in.

use super::{Error, Runtime};
use crate::handle::Actor;
use crate::time::{Rate, Time};
use crate::value::{List, Value};

impl Runtime {
    /// Holds the values that the game gives to an actor's scripts to what a script's may be.
    #[inline]
    pub(super) fn admit_values(&mut self, receiver: Actor, values: &[Value]) -> Result<(), Error> {
        for value in values {
            match value.components() {
                Some(numbers) if numbers.iter().all(|number| number.is_finite()) => {}
                _ => self.admit_value(receiver, value)?,
            }
        }
        Ok(())
    }

    fn admit_value(&mut self, receiver: Actor, value: &Value) -> Result<(), Error> {
        if let Value::List(list) = value {
            List::within(list.clone(), self.limits.value_size).map_err(Error::of_call)?;
        }
        value.check_finite().map_err(Error::of_call)?;
        self.world.introduce(receiver, value);
        // What a stale handle reads as must not depend on when unknown actors were last forgotten.
        let mut is_stale = false;
        value.for_each_actor(&mut |actor| is_stale |= self.world.removed.get(actor).is_some());
        if is_stale {
            self.world.forget_unknown_actors();
        }
        Ok(())
    }
}

pub(super) fn checked_speed(speed: f64) -> Result<Rate, Error> {
    if (0.0..=Rate::MAX_SPEED).contains(&speed) {
        return Ok(Rate::new(speed));
    }
    let most = Rate::MAX_SPEED;
    Err(Error::Invalid(format!(
        "a speed must be from 0 to {most}, but this is {speed}; only timelines go backward"
    )))
}

#[inline]
pub(super) fn checked_time(seconds: f64, what: &str) -> Result<Time, Error> {
    #[cold]
    fn refusal(seconds: f64, what: &str) -> Error {
        Error::Invalid(format!("{what} must be a time of 0 or more, but this is {seconds}"))
    }
    Time::from_secs(seconds).ok_or_else(|| refusal(seconds, what))
}

pub(super) fn check_share(share: f64, what: &str) -> Result<(), Error> {
    if (0.0..=1.0).contains(&share) {
        return Ok(());
    }
    Err(Error::Invalid(format!("{what} must be from 0 to 1, but this is {share}")))
}
