use std::iter;

use moongate_values::{Layer, Weight};

use crate::{Holder, Item, ItemId, MobileId, Place, World};

/// Questions about items, which both the [`World`] and a half-drawn [`crate::Plan`] can answer.
pub trait Items {
    fn world(&self) -> &World;

    fn item(&self, id: ItemId) -> Option<&Item>;

    /// What is directly in a container, or worn or held by a mobile, oldest first.
    fn contents(&self, holder: Holder) -> &[ItemId];

    /// How many items are in a container, at any depth.
    fn count_inside(&self, container: ItemId) -> usize;

    /// The direct contents with their items.
    fn children(&self, holder: Holder) -> impl Iterator<Item = (ItemId, &Item)> {
        let ids = self.contents(holder).iter();
        ids.filter_map(|id| Some((*id, self.item(*id)?)))
    }

    /// The contents at any depth, each container before what is in it.
    fn descendants(&self, holder: Holder) -> impl Iterator<Item = (ItemId, &Item)> {
        walk(self, holder, |_| true)
    }

    /// The item, then the containers around it from the inside out.
    fn lineage(&self, id: ItemId) -> impl Iterator<Item = (ItemId, &Item)> {
        let first = self.item(id).map(|item| (id, item));
        iter::successors(first, |(_, item)| match item.place {
            Place::Inside(container, _) => Some((container, self.item(container)?)),
            _ => None,
        })
    }

    /// The outermost container around the item, or the item itself.
    fn outermost(&self, id: ItemId) -> Option<(ItemId, &Item)> {
        self.lineage(id).last()
    }

    /// Who wears or holds the item or a container around it.
    fn carrier(&self, id: ItemId) -> Option<MobileId> {
        match self.outermost(id)?.1.place.holder()? {
            Holder::Mobile(mobile) => Some(mobile),
            Holder::Item(_) => None,
        }
    }

    fn worn(&self, mobile: MobileId, layer: Layer) -> Option<ItemId> {
        self.children(Holder::Mobile(mobile))
            .find(|(_, item)| item.place == Place::Worn(mobile, layer))
            .map(|(id, _)| id)
    }

    fn held(&self, mobile: MobileId) -> Option<ItemId> {
        self.children(Holder::Mobile(mobile))
            .find(|(_, item)| matches!(item.place, Place::Held(..)))
            .map(|(id, _)| id)
    }

    /// As [`Items::descendants`], but a mobile does not carry its bank box.
    fn carried(&self, holder: Holder) -> impl Iterator<Item = (ItemId, &Item)> {
        walk(self, holder, |item| !item.place.is_bank())
    }

    /// The weight of what a container holds or a mobile carries.
    fn weight_inside(&self, holder: Holder) -> Weight {
        self.carried(holder)
            .map(|(_, item)| self.world().pile_weight(item))
            .fold(Weight(0), Weight::saturating_add)
    }

    /// The weight of an item with all that is in it.
    fn weight(&self, id: ItemId) -> Weight {
        let own = self.item(id).map(|item| self.world().pile_weight(item));
        (self.weight_inside(Holder::Item(id))).saturating_add(own.unwrap_or_default())
    }
}

/// Depth first, leaving out each item that is not `wanted` with all that is in it.
fn walk<T: Items + ?Sized>(
    items: &T,
    holder: Holder,
    wanted: impl Fn(&Item) -> bool,
) -> impl Iterator<Item = (ItemId, &Item)> {
    let mut levels = vec![items.contents(holder).iter()];
    iter::from_fn(move || {
        loop {
            let Some(&id) = levels.last_mut()?.next() else {
                levels.pop();
                continue;
            };
            if let Some(item) = items.item(id).filter(|item| wanted(item)) {
                levels.push(items.contents(Holder::Item(id)).iter());
                return Some((id, item));
            }
        }
    })
}
