//! What the world keeps about who is let in.

use std::collections::BTreeMap;

use moongate_values::AddressBlock;

use crate::World;

#[derive(Default)]
pub struct Entrance {
    /// Each with its reason.
    pub banned_addresses: BTreeMap<AddressBlock, String>,
    /// Whether the characters' accounts are on a login node.
    pub is_realm: bool,
}

impl World {
    pub fn entrance(&self) -> &Entrance {
        &self.entrance
    }

    pub fn entrance_mut(&mut self) -> &mut Entrance {
        self.journal.shard = true;
        &mut self.entrance
    }
}
