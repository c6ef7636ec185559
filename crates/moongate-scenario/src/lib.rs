//! Runs a game and its clients joined in memory. They talk the real protocol, on a clock that
//! jumps to whatever is due next, over a disk that can stall and crash. A root's
//! [`Scenario`]s are played on it.
//!
//! This crate knows nothing of sockets.

mod accounts;
pub mod conservation;
mod disk;
mod outcome;
mod play;
mod rules;
mod scenario;
mod simulation;
mod tap;

pub use outcome::{Failure, Line, Outcome, Verdict};
pub use scenario::{Kind, Root, Scenario};
pub use simulation::{ClientId, Simulation};
