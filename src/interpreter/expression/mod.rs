//! Expressions and Rhai, and how they reach the world.

mod evaluate;
mod hook;
mod host;
