//! Carries out a finished plan.

use super::Draft;
use crate::{Item, ItemId, Items, World};

/// A finished [`crate::Plan`].
#[must_use = "nothing happens until the change is applied"]
pub struct Change {
    draft: Draft,
    revision: u64,
}

impl Change {
    pub(super) fn new(draft: Draft, revision: u64) -> Self {
        Self { draft, revision }
    }
}

/// An item that a change made, altered or deleted. The world has what it is now.
#[derive(Clone, Debug, PartialEq)]
pub struct ItemChange {
    pub id: ItemId,
    /// `None` for a new item.
    pub before: Option<Item>,
}

impl World {
    /// Applies a change whole, and returns the items that it touched, by serial.
    ///
    /// # Panics
    /// If the world has changed since the plan was drawn up.
    pub fn apply(&mut self, change: Change) -> Vec<ItemChange> {
        assert_eq!(change.revision, self.revision, "the plan is stale");
        self.revision += 1;
        let draft = change.draft;
        self.journal.shard |= draft.serials != self.serials;
        self.serials = draft.serials;
        for (id, mobile) in draft.mobiles {
            match mobile {
                Some(mobile) => self.insert_mobile(id, mobile),
                None => self.remove_mobile(id),
            }
            self.journal.mobiles.insert(id);
        }
        for (holder, contents) in draft.contents {
            if contents.ids.is_empty() {
                self.contents.remove(&holder);
            } else {
                self.contents.insert(holder, contents);
            }
        }
        let changes: Vec<_> = (draft.items.into_iter())
            .filter_map(|(id, after)| self.replace_item(id, after))
            .collect();
        // After a crash a player should stand where the things that they handled are.
        for change in &changes {
            if let Some(carrier) = self.carrier(change.id) {
                self.journal.hasten_drift(carrier);
            }
        }
        changes
    }

    fn replace_item(&mut self, id: ItemId, after: Option<Item>) -> Option<ItemChange> {
        if self.items.get(&id) == after.as_ref() {
            return None;
        }
        let before = match &after {
            Some(after) => self.items.insert(id, after.clone()),
            None => self.items.remove(&id),
        };
        if let Some(before) = &before {
            self.unindex_from_ground(id, before);
            self.unindex_nature(id, before);
        }
        if let Some(after) = &after {
            self.index_on_ground(id, after);
            self.index_nature(id, after);
        }
        self.journal.items.insert(id);
        Some(ItemChange { id, before })
    }
}
