//! The control endpoint of a running server: the routes of `mgctl` and their client, the web
//! console, and the metrics.
//!
//! This crate knows nothing of packets.

mod client;
mod connections;
mod endpoint;
mod metrics;
mod monitoring;
mod notice;
mod secret;
mod token_routes;
mod visitor;
mod web;
mod wire;

pub use client::{ControlClient, ControlError};
pub use endpoint::{ControlEndpoint, OpenError};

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
