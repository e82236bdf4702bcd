//! Magpie, a small platformer, without its window: [`Input`] goes in and [`Figure`]s come out.
//!
//! This code has the rules and the physics. How anything looks or moves besides is in the `.anim`
//! files of `assets/`.

// Each module imports only from those listed before it.
mod figure;
mod input;
mod level;
mod problem;

mod body;
mod scripts;

mod stage;

mod hero;
mod menu;
mod slime;

mod round;

mod game;

pub use figure::{Figure, Shape};
pub use game::Game;
pub use input::{Input, Press};
pub use level::SCREEN;
pub use problem::Problem;
pub use round::{Phase, Round};
