//! The starter root, embedded, and the creation and upgrade of a root on disk.
//!
//! This crate knows nothing of the game.

mod definitions;
mod disk;
mod manifest;
mod plan;
mod shipped;
mod upgrade;

pub use disk::commit;
pub use manifest::{Manifest, Remainder};
pub use plan::{FileReport, Outcome};
pub use shipped::{files, generated, shipped, source};
pub use upgrade::{InitError, Upgrade, init};
