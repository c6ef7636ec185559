//! Runs a game and its clients joined in memory. They talk the real protocol, on a clock that
//! jumps to whatever is due next, over a disk that can stall and crash.
//!
//! This crate knows nothing of sockets.

mod accounts;
mod disk;
mod simulation;

pub use simulation::{ClientId, Simulation};
