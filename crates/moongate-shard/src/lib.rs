//! Runs a game on sockets, clocks and a disk: the listeners, the game thread and the commit thread.
//!
//! This crate knows nothing of the rules of play.

mod accounts;
mod alarm;
mod audit;
mod backups;
mod batching;
mod checkup;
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
mod pulse;
mod relay;
mod reload;
mod seats;
mod shard;
mod slow_turns;
mod sockets;
mod staff;
mod threads;
mod upkeep;
mod warnings;
mod watch;

pub use accounts::FIRST_ACCOUNT;
pub use audit::{append_to_audit_log, describe_account_command};
pub use backups::BackupStatus;
pub use checkup::{Finding, Health, check_up, from_this_machine};
pub use error::{Failure, StartError};
pub use moongate_game::{Actor, OnlinePlayer, ScriptLevel, ScriptMetrics, Via, without_password};
pub use options::Options;
pub use pulse::{Demotion, Histogram, Pulse, Sample};
pub use relay::Advertise;
pub use reload::LastLoad;
pub use seats::{NoSeat, Seat, Seats, subscriber};
pub use shard::{Shard, ShardHandle};
pub use staff::Unchecked;
