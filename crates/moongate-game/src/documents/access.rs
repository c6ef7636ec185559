//! Who may read a document, write in it and claim what it carries.

use moongate_values::Layer;
use moongate_world::{ItemId, Items, MobileId, Place};

use crate::reach::ARMS_LENGTH;
use crate::state::State;

/// What a player may do with a document, by where it is.
#[derive(Clone, Copy)]
pub(super) struct Access {
    pub(super) may_write: bool,
    pub(super) may_claim: bool,
}

impl State {
    /// `None` if the player may not even read it. Every read, write and claim asks anew.
    pub(super) fn access(&self, player: MobileId, id: ItemId) -> Option<Access> {
        self.players.get(&player)?;
        let template = self.world.template(&self.world.item(id)?.nature);
        let range = template.map_or(ARMS_LENGTH, |template| template.reach().into());
        self.reach(player, id, range).ok()?;
        let (_, outer) = self.world.outermost(id)?;
        let (may_write, may_claim) = match outer.place {
            Place::Worn(owner, Layer::Backpack) if owner == player => (true, true),
            Place::Worn(owner, Layer::Bank) => (owner == player, false),
            _ => (false, false),
        };
        Some(Access {
            may_write,
            may_claim,
        })
    }
}
