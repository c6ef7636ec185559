//! The control endpoint of a running server, and the client that `mgctl` reaches it with.
//!
//! This crate knows nothing of packets.

mod client;
mod endpoint;
mod notice;
mod wire;

pub use client::{ControlClient, ControlError};
pub use endpoint::ControlEndpoint;

use moongate_store::{AccountCommand, StoreCommand};

/// What the endpoint can be asked.
pub enum Call {
    /// A line as it would be typed on the console.
    Command(String),
    Account(AccountCommand),
    Store(StoreCommand),
}

/// What a call printed, or why the server refused it.
pub type Reply = Result<String, String>;
