//! Builds a world from its records, one at a time, so that they need never be in memory together.

use std::sync::Arc;

use moongate_templates::Catalog;
use moongate_values::Serial;

use crate::records::{Record, SavedWorld};
use crate::restore::{self, RestoreError};
use crate::{Holder, ItemId, Items, MAX_NESTING, MobileId, Place, Spot, World};

/// A world that is being read. It takes each record once, in any order.
pub struct Loader(Box<World>);

/// A world as it was saved, with the NPCs on their maps but no player's character or pet.
pub struct Restored {
    pub world: World,
    /// Items whose record named an impossible place; they lie at the rescue spot.
    pub rescued: Vec<ItemId>,
    /// Players who had something on their cursor, and still have.
    pub holding: Vec<MobileId>,
}

impl Loader {
    pub fn new(catalog: Arc<Catalog>) -> Self {
        Self(Box::new(World::new(catalog)))
    }

    pub fn of(catalog: Arc<Catalog>, saved: SavedWorld) -> Result<Self, RestoreError> {
        let mut loader = Self::new(catalog);
        (saved.into_records()).try_for_each(|record| loader.add(record))?;
        Ok(loader)
    }

    pub fn add(&mut self, record: Record) -> Result<(), RestoreError> {
        let world = &mut self.0;
        match record {
            Record::Shard(shard) => {
                world.serials.last_item = shard.last_item;
                world.serials.last_mobile = shard.last_mobile;
                world.props = restore::props(shard.props);
                world.entrance.is_realm = shard.is_realm.unwrap_or(false);
                for (block, reason) in shard.banned_addresses.into_iter().flatten() {
                    let serial = Serial::NONE;
                    let block = block.parse().map_err(|_| RestoreError { serial })?;
                    world.entrance.banned_addresses.insert(block, reason);
                }
            }
            Record::Mobile(serial, record) => {
                let serial = Serial(serial);
                let restored = MobileId::from_serial(serial).zip(restore::mobile(*record));
                let (id, mobile) = restored.ok_or(RestoreError { serial })?;
                let is_wild = mobile.npc.is_some() && mobile.bond().is_none();
                world.insert_mobile(id, mobile);
                if is_wild {
                    world.put_on_map(id);
                }
            }
            Record::Item(serial, record) => {
                let serial = Serial(serial);
                let template = world.templates.intern(&record.template);
                let restored = ItemId::from_serial(serial).zip(restore::item(record, template));
                let (id, item) = restored.ok_or(RestoreError { serial })?;
                world.index_nature(id, &item);
                world.items.insert(id, item);
            }
        }
        Ok(())
    }

    /// How many items and how many mobiles it has taken.
    pub fn counts(&self) -> (usize, usize) {
        (self.0.item_count(), self.0.mobile_count())
    }

    /// Builds the indexes. No item is ever dropped: one whose template has gone is kept, and one
    /// that has no valid place is laid at `rescue`, where it does not decay.
    pub fn finish(self, rescue: Spot) -> Restored {
        let mut restored = Restored {
            world: *self.0,
            rescued: Vec::new(),
            holding: Vec::new(),
        };
        let ids: Vec<_> = restored.world.items.keys().copied().collect();
        for &id in &ids {
            if !restored.world.has_valid_place(id) {
                restored.rescue(id, rescue);
            }
        }
        for id in ids {
            if restored.world.is_place_taken(id) {
                restored.rescue(id, rescue);
            }
            let item = &restored.world.items[&id];
            if let Place::Held(mobile, _) = item.place {
                restored.holding.push(mobile);
            }
            restored.world.index_place(id);
        }
        restored
    }
}

impl Restored {
    fn rescue(&mut self, id: ItemId, spot: Spot) {
        if let Some(item) = self.world.items.get_mut(&id) {
            item.place = Place::Ground(spot);
            item.decays_at = None;
        }
        self.world.journal.items.insert(id);
        self.rescued.push(id);
    }
}

impl World {
    /// Rebuilds a saved world, as a [`Loader`] does.
    pub fn restore(
        catalog: Arc<Catalog>,
        saved: SavedWorld,
        rescue: Spot,
    ) -> Result<Restored, RestoreError> {
        Ok(Loader::of(catalog, saved)?.finish(rescue))
    }

    fn has_valid_place(&self, id: ItemId) -> bool {
        match self.items[&id].place {
            Place::Ground(_) => true,
            Place::Worn(mobile, _) | Place::Held(mobile, _) => self.mobiles.contains_key(&mobile),
            Place::Inside(container, _) => {
                let outer = || self.lineage(container).take(MAX_NESTING + 1);
                let depth = outer().count();
                if depth <= MAX_NESTING {
                    return depth > 0;
                }
                // An item that merely lies in a loop's container stays there; the loop is cut at
                // one of its own members.
                let outer: Vec<_> = outer().map(|(id, _)| id).collect();
                let leads_to_loop = (1..outer.len()).any(|n| outer[..n].contains(&outer[n]));
                leads_to_loop && !outer.contains(&id)
            }
        }
    }

    fn is_place_taken(&self, id: ItemId) -> bool {
        match self.items[&id].place {
            Place::Worn(mobile, layer) => self.worn(mobile, layer).is_some(),
            Place::Held(mobile, _) => self.held(mobile).is_some(),
            Place::Ground(_) | Place::Inside(..) => false,
        }
    }

    fn index_place(&mut self, id: ItemId) {
        let mut place = self.items[&id].place;
        match place.holder() {
            Some(holder) => self.contents.get_or_default(holder).ids.push(id),
            None => self.index_on_ground(id, &self.items[&id].clone()),
        }
        while let Place::Inside(container, _) = place {
            self.contents.get_or_default(Holder::Item(container)).total += 1;
            place = self.items[&container].place;
        }
    }
}
