//! Items, mobiles, where each is, and records of what changed.
//!
//! This crate knows nothing of packets or Lua.

mod ids;
pub mod records;

pub use ids::{AccountId, ItemId, MobileId, WallTime};
