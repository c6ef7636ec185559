//! Runs a game on sockets, clocks and a disk: the listeners, the game thread and the commit thread.
//!
//! This crate knows nothing of the rules of play.

mod accounts;
mod alarm;
mod batching;
mod commits;
mod connection;
mod content;
mod directory;
mod errands;
mod error;
mod game_thread;
mod inbox;
mod listener;
mod options;
mod pace;
mod ping;
mod proxy;
mod relay;
mod reload;
mod seats;
mod shard;
mod slow_turns;
mod sockets;
mod threads;
mod upkeep;
mod warnings;
mod watch;

pub use accounts::FIRST_ACCOUNT;
pub use error::{Failure, StartError};
pub use options::{Options, probe_redis};
pub use relay::Advertise;
pub use shard::{Shard, ShardHandle};
