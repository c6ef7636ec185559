//! The world and the accounts on disk, each in a redb file that carries its format version.
//!
//! This crate knows nothing of the rules of play, and no redb type leaves it.

mod account_commands;
mod accounts;
mod credentials;
mod error;
#[cfg(test)]
mod failing_disk;
mod file;
mod private;
mod world;

pub use account_commands::{AccountCommand, AccountOutcome};
pub use accounts::{Account, AccountError, AccountStore};
pub use credentials::{AccountName, BadCredential, Password, PasswordHash};
pub use error::StoreError;
pub use private::write_private;
pub use world::WorldStore;
