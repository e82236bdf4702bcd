//! Runs a plan from start to stop and tells an observer what happens.
//!
//! A plan gives the same records every time, so an output that must know the end before it begins
//! runs it twice, and keeps nothing in memory.

// Each module imports only from those listed before it.
mod reading;
mod state;

mod action;
mod record;
mod sampling;

mod stop_time;

mod unheeded;

mod plan;

mod driver;

pub use action::{Action, TimedAction, group_of};
pub use driver::simulate;
pub use plan::Plan;
pub use reading::Reading;
pub use record::{End, Observer, Record, Stop};
pub use sampling::Sampling;
pub use state::{Origin, Save, Simulation};
