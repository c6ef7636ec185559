//! Items, mobiles, where each is, and records of what changed.
//!
//! Every item has exactly one [`Place`], and there is one way to change it: draw up a [`Plan`],
//! which may refuse and touches nothing, then [`World::apply`] it, which cannot fail.
//!
//! This crate knows nothing of packets or Lua.

mod audit;
mod bond;
mod career;
mod copies;
mod entrance;
mod ids;
mod item;
mod items;
mod journal;
mod loader;
mod mobile;
mod place;
mod plan;
mod props;
pub mod records;
mod restore;
mod save;
mod sectors;
mod serial_map;
mod serials;
mod sheet;
mod templates;
mod tray;
mod verify;
mod world;

pub use audit::{Audit, Flaw};
pub use bond::{Bond, Keeping, Mount, Order};
pub use career::{Career, Reward};
pub use entrance::Entrance;
pub use ids::{AccountId, ItemId, MobileId, WallTime};
pub use item::{Item, MAX_PILE, Nature};
pub use items::Items;
pub use journal::{COMMIT_INTERVAL, DriftMark};
pub use loader::{Loader, Restored};
pub use mobile::{
    Character, Hair, Looks, Mobile, Murders, Npc, Pools, Repute, SkillLevel, Skills, StatLevel,
    Stats,
};
pub use place::{Holder, Origin, Place, Slot, Spot};
pub use plan::{Change, ItemChange, Limits, MAX_CONTENTS, MAX_NESTING, Plan, Refusal};
pub use props::{Prop, Props};
pub use restore::RestoreError;
pub use sectors::Sector;
pub use sheet::{Bonuses, Dyes, Sheet, is_for_clothes, may_wear, worn_entries};
pub use tray::TRAY_LAYER;
pub use world::World;
