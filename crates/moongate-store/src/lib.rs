//! The world and the accounts on disk, each in a redb file that carries its format version.
//! A whole shard also goes to and comes from a backup or an export, one record at a time.
//!
//! This crate knows nothing of the rules of play, and no redb type leaves it.

mod account_commands;
mod accounts;
mod backup;
mod credentials;
mod entry;
mod error;
mod export;
#[cfg(test)]
mod failing_disk;
mod file;
mod private;
mod replace;
mod snapshot;
mod stats;
mod store_commands;
mod verdict;
mod world;

pub use account_commands::{AccountCommand, AccountOutcome};
pub use accounts::{Account, AccountError, AccountStore};
pub use backup::{BackupFile, write_backup};
pub use credentials::{AccountName, BadCredential, Password, PasswordHash};
pub use entry::{Counts, Source};
pub use error::StoreError;
pub use export::{ExportFile, Parts, export, export_to_file};
pub use private::write_private;
pub use replace::{Replaced, Tolerance, replace};
pub use snapshot::Snapshot;
pub use store_commands::StoreCommand;
pub use verdict::Verdict;
pub use world::WorldStore;
