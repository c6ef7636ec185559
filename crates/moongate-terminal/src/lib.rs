//! Plays a shard in words. A [`Session`] turns typed commands into what a client sends, and what
//! the server answers into [`Line`]s.
//!
//! This crate knows nothing of sockets, clocks or terminals: a [`Link`] stands for all three.

mod commands;
mod fighting;
mod handling;
mod line;
mod magic;
mod map;
mod news;
mod route;
mod session;
mod shops;
mod skills;
mod status;
mod things;
mod walking;
mod windows;

pub use commands::is_quit;
pub use line::{Line, Tone};
pub use session::{Link, Session};
