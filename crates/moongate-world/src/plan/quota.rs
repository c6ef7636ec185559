//! How many more of an item `world_limit` and `room_limit` leave to be made.

use super::Plan;
use crate::{Holder, Item, Items, Mobile, MobileId, Nature, Place};

impl Plan<'_> {
    /// How many of the `wanted` pieces a spawn or a loot table may make at a place.
    pub fn quota(&self, nature: &Nature, wanted: u16, place: Place) -> u16 {
        let Some(template) = self.world.template(nature) else {
            return wanted;
        };
        let left = |limit: u32, counts: &dyn Fn(&Item) -> bool| {
            let copies = self.copies(&template.id).filter(|item| counts(item));
            let pieces: u64 = copies.map(|item| u64::from(item.amount)).sum();
            u16::try_from(u64::from(limit).saturating_sub(pieces)).unwrap_or(u16::MAX)
        };
        let in_world = (template.world_limit)
            .map(|limit| left(limit, &|item| !self.is_with_a_deleted_character(item.place)));
        let in_room = template.room_limit.and_then(|limit| {
            let room = self.room_holding(place)?;
            Some(left(limit, &|item| {
                self.room_holding(item.place) == Some(room)
            }))
        });
        [in_world, in_room]
            .into_iter()
            .flatten()
            .fold(wanted, u16::min)
    }

    fn copies(&self, template: &str) -> impl Iterator<Item = &Item> {
        let known = self.world.copies.of(template);
        let untouched = known.filter(|id| !self.draft.items.contains_key(id));
        let drafted = self.draft.items.values().flatten();
        (untouched.filter_map(|id| self.world.item(id)))
            .chain(drafted.filter(move |item| self.world.template_id(&item.nature) == template))
    }

    /// What a player carries is in no room.
    fn room_holding(&self, place: Place) -> Option<&str> {
        let spot = match self.outermost_place(place)? {
            Place::Ground(spot) => spot,
            place => self.bearer(place).filter(|it| it.npc.is_some())?.spot(),
        };
        Some(&self.world.catalog().room_at(spot.map, spot.point)?.id)
    }

    fn is_with_a_deleted_character(&self, place: Place) -> bool {
        let bearer = self.outermost_place(place).and_then(|it| self.bearer(it));
        bearer.is_some_and(|it| it.character().is_some_and(|it| it.deleted_at.is_some()))
    }

    fn outermost_place(&self, place: Place) -> Option<Place> {
        match place {
            Place::Inside(container, _) => Some(self.outermost(container)?.1.place),
            other => Some(other),
        }
    }

    fn bearer(&self, place: Place) -> Option<&Mobile> {
        match place.holder()? {
            Holder::Mobile(id) => self.planned_mobile(id),
            Holder::Item(_) => None,
        }
    }

    fn planned_mobile(&self, id: MobileId) -> Option<&Mobile> {
        match self.draft.mobiles.get(&id) {
            Some(drafted) => drafted.as_ref(),
            None => self.world.mobile(id),
        }
    }
}
