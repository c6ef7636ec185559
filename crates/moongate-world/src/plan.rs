//! The one way to make, move, change and delete items.

mod admission;
mod apply;
mod quota;

use std::collections::BTreeMap;
use std::time::Duration;

use moongate_values::Serial;

pub use admission::{Limits, MAX_CONTENTS, MAX_NESTING, Refusal};
pub use apply::{Change, ItemChange};

use crate::serials::Serials;
use crate::world::Contents;
use crate::{
    Holder, Item, ItemId, Items, MAX_PILE, Mobile, MobileId, Nature, Place, WallTime, World,
};

/// Changes drawn up on top of a world that they do not touch.
///
/// Each step sees the steps before it. A step that is refused leaves the plan as it was, so the
/// caller may try something else, or drop the plan to abandon the whole batch.
pub struct Plan<'world> {
    world: &'world World,
    now: WallTime,
    draft: Draft,
}

/// The entries of the world that a plan replaces.
struct Draft {
    /// `None` is a deletion.
    items: BTreeMap<ItemId, Option<Item>>,
    contents: BTreeMap<Holder, Contents>,
    /// The new mobiles, and as `None` the deleted ones.
    mobiles: BTreeMap<MobileId, Option<Mobile>>,
    serials: Serials,
}

impl World {
    /// Starts a plan. Whatever it lays on the ground starts to decay at `now`.
    pub fn plan(&self, now: WallTime) -> Plan<'_> {
        Plan {
            world: self,
            now,
            draft: Draft {
                items: BTreeMap::new(),
                contents: BTreeMap::new(),
                mobiles: BTreeMap::new(),
                serials: self.serials,
            },
        }
    }
}

impl Plan<'_> {
    pub fn create_mobile(&mut self, mobile: Mobile) -> MobileId {
        let id = self.reserve_mobile_serial();
        self.draft.mobiles.insert(id, Some(mobile));
        id
    }

    /// A serial that no mobile will get.
    pub fn reserve_mobile_serial(&mut self) -> MobileId {
        (self.draft.serials).next_mobile(|id| self.world.mobiles.contains_key(&id))
    }

    /// Deletes a mobile with all that it carries.
    pub fn delete_mobile(&mut self, id: MobileId) -> Result<(), Refusal> {
        if !self.has_mobile(id) {
            return Err(Refusal::Gone);
        }
        for item in self.contents(Holder::Mobile(id)).to_vec() {
            self.delete(item)?;
        }
        self.draft.mobiles.insert(id, None);
        Ok(())
    }

    pub fn create(
        &mut self,
        nature: Nature,
        amount: u16,
        place: Place,
        limits: Limits,
    ) -> Result<ItemId, Refusal> {
        self.check_amount(&nature, amount)?;
        let item = Item {
            decays_at: self.decay_time(&nature, place),
            nature,
            amount,
            place,
        };
        self.admit(None, &item, place, limits)?;
        Ok(self.insert_new(item))
    }

    /// Moves an item with all that is in it.
    pub fn move_to(&mut self, id: ItemId, place: Place, limits: Limits) -> Result<(), Refusal> {
        let mut item = self.existing(id)?.clone();
        self.admit(Some(id), &item, place, limits)?;
        self.detach(id, item.place);
        item.place = place;
        item.decays_at = self.decay_time(&item.nature, place);
        self.attach(id, item);
        Ok(())
    }

    /// Puts `amount` of a pile on a cursor. The part that is lifted keeps the serial, as the client
    /// expects; the rest stays behind as a new pile, with the old one's time to decay.
    pub fn lift(&mut self, id: ItemId, amount: u16, by: MobileId) -> Result<(), Refusal> {
        let mut rest = self.existing(id)?.clone();
        if matches!(rest.place, Place::Held(..)) {
            return Err(Refusal::Held);
        }
        self.move_to(id, Place::Held(by, rest.place.origin()), Limits::Waived)?;
        let amount = amount.clamp(1, rest.amount);
        if amount < rest.amount {
            self.update(id, |item| item.amount = amount);
            rest.amount -= amount;
            self.insert_new(rest);
        }
        Ok(())
    }

    /// Adds as much of `source` to the pile `target` as fits, and returns the amount that is left
    /// in `source`. With none left, `source` is gone.
    pub fn merge(
        &mut self,
        source: ItemId,
        target: ItemId,
        limits: Limits,
    ) -> Result<u16, Refusal> {
        let (poured, pile) = (self.existing(source)?, self.existing(target)?);
        let is_loose = matches!(pile.place, Place::Ground(_) | Place::Inside(..));
        // A reload can make a filled container stackable; merging would delete what is in it.
        let is_empty = self.count_inside(source) == 0;
        let is_alike = self.world.can_stack(&poured.nature, &pile.nature);
        if source == target || !is_loose || !is_empty || !is_alike {
            return Err(Refusal::Unlike);
        }
        let moved = poured.amount.min(MAX_PILE - pile.amount);
        let left = poured.amount - moved;
        if let (Place::Inside(container, _), Limits::Enforced) = (pile.place, limits) {
            let weight = self
                .world
                .facts(&poured.nature)
                .weight
                .saturating_mul(moved);
            self.check_weight(container, weight, Some(poured.place))?;
        }
        let decays_at = self.decay_time(&pile.nature, pile.place);
        self.update(target, |pile| {
            pile.amount += moved;
            pile.decays_at = decays_at;
        });
        self.set_amount(source, left)?;
        Ok(left)
    }

    /// Adds new items to a pile.
    pub fn grow(&mut self, id: ItemId, amount: u16, limits: Limits) -> Result<(), Refusal> {
        let pile = self.existing(id)?;
        let total = pile.amount.checked_add(amount).ok_or(Refusal::BadAmount)?;
        if let (Place::Inside(container, _), Limits::Enforced) = (pile.place, limits) {
            let weight = self.world.facts(&pile.nature).weight;
            self.check_weight(container, weight.saturating_mul(amount), None)?;
        }
        self.set_amount(id, total)
    }

    /// Sets the size of a pile; 0 deletes it.
    pub fn set_amount(&mut self, id: ItemId, amount: u16) -> Result<(), Refusal> {
        let item = self.existing(id)?;
        if amount == 0 {
            return self.delete(id);
        }
        if amount > item.amount {
            self.check_amount(&item.nature, amount)?;
            if matches!(item.place, Place::Worn(..)) {
                return Err(Refusal::NotWearable);
            }
        }
        self.update(id, |item| item.amount = amount);
        Ok(())
    }

    /// Changes what an item is like, and leaves it where it is.
    pub fn edit(&mut self, id: ItemId, edit: impl FnOnce(&mut Nature)) -> Result<(), Refusal> {
        self.existing(id)?;
        self.update(id, |item| edit(&mut item.nature));
        Ok(())
    }

    /// Works out anew when an item on the ground decays, counting from now.
    pub fn restart_decay(&mut self, id: ItemId) -> Result<(), Refusal> {
        let item = self.existing(id)?;
        let decays_at = self.decay_time(&item.nature, item.place);
        self.update(id, |item| item.decays_at = decays_at);
        Ok(())
    }

    /// Has an item on the ground decay sooner than its template says.
    pub fn shorten_decay(&mut self, id: ItemId, lifetime: Duration) {
        let time = self.now + lifetime;
        self.update(id, |item| {
            item.decays_at = item.decays_at.map(|it| it.min(time))
        });
    }

    /// Deletes an item with all that is in it.
    pub fn delete(&mut self, id: ItemId) -> Result<(), Refusal> {
        let place = self.existing(id)?.place;
        self.detach(id, place);
        let inside = self.descendants(Holder::Item(id)).map(|(id, _)| id);
        for id in inside.chain([id]).collect::<Vec<_>>() {
            if self.count_inside(id) > 0 {
                (self.draft.contents).insert(Holder::Item(id), Contents::default());
            }
            self.draft.items.insert(id, None);
        }
        Ok(())
    }

    /// A serial that no item has or will get, for what a client must take for an item.
    pub fn reserve_serial(&mut self) -> Serial {
        let id = (self.draft.serials).next_item(|id| self.world.items.contains_key(&id));
        id.serial()
    }

    /// Ends the plan. Hand the result to [`World::apply`] before anything else changes the world.
    pub fn finish(self) -> Change {
        Change::new(self.draft, self.world.revision)
    }

    fn existing(&self, id: ItemId) -> Result<&Item, Refusal> {
        self.item(id).ok_or(Refusal::Gone)
    }

    fn has_mobile(&self, id: MobileId) -> bool {
        let drafted = self.draft.mobiles.get(&id);
        drafted.map_or_else(|| self.world.mobiles.contains_key(&id), Option::is_some)
    }

    fn decay_time(&self, nature: &Nature, place: Place) -> Option<WallTime> {
        let lifetime = self.world.facts(nature).decay?;
        matches!(place, Place::Ground(_)).then(|| self.now + lifetime)
    }

    fn insert_new(&mut self, item: Item) -> ItemId {
        let id = (self.draft.serials).next_item(|id| self.world.items.contains_key(&id));
        self.attach(id, item);
        id
    }

    fn update(&mut self, id: ItemId, update: impl FnOnce(&mut Item)) {
        let entry = self.draft.items.entry(id);
        if let Some(item) = entry.or_insert_with(|| self.world.item(id).cloned()) {
            update(item);
        }
    }

    fn attach(&mut self, id: ItemId, item: Item) {
        let place = item.place;
        self.draft.items.insert(id, Some(item));
        if let Some(holder) = place.holder() {
            self.contents_mut(holder).ids.push(id);
        }
        let count = 1 + self.count_inside(id);
        self.update_totals(place, |total| total + count);
    }

    fn detach(&mut self, id: ItemId, place: Place) {
        if let Some(holder) = place.holder() {
            self.contents_mut(holder).ids.retain(|other| *other != id);
        }
        let count = 1 + self.count_inside(id);
        self.update_totals(place, |total| total - count);
    }

    fn update_totals(&mut self, place: Place, update: impl Fn(usize) -> usize) {
        let Place::Inside(container, _) = place else {
            return;
        };
        for id in self
            .lineage(container)
            .map(|(id, _)| id)
            .collect::<Vec<_>>()
        {
            let contents = self.contents_mut(Holder::Item(id));
            contents.total = update(contents.total);
        }
    }

    fn contents_mut(&mut self, holder: Holder) -> &mut Contents {
        let copy = || {
            self.world
                .contents
                .get(&holder)
                .cloned()
                .unwrap_or_default()
        };
        self.draft.contents.entry(holder).or_insert_with(copy)
    }
}

impl Items for Plan<'_> {
    fn world(&self) -> &World {
        self.world
    }

    fn item(&self, id: ItemId) -> Option<&Item> {
        match self.draft.items.get(&id) {
            Some(item) => item.as_ref(),
            None => self.world.item(id),
        }
    }

    fn contents(&self, holder: Holder) -> &[ItemId] {
        match self.draft.contents.get(&holder) {
            Some(contents) => &contents.ids,
            None => self.world.contents(holder),
        }
    }

    fn count_inside(&self, container: ItemId) -> usize {
        match self.draft.contents.get(&Holder::Item(container)) {
            Some(contents) => contents.total,
            None => self.world.count_inside(container),
        }
    }
}
