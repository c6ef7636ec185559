//! Applies a change to the world and shows it. Every system that touches items comes through
//! here, so none of them sends item packets of its own.

use std::collections::BTreeSet;

use moongate_protocol::{DropAccepted, Remove};
use moongate_values::{AccessLevel, Layer, Named};
use moongate_world::{
    Change, Item, ItemChange, ItemId, Items, MobileId, Nature, Place, Plan, Prop, TRAY_LAYER,
};

use crate::appearance::{self, visibility};
use crate::death::is_corpse;
use crate::spawns::REGION_PROP;
use crate::state::State;
use crate::view::Viewer;

impl State {
    pub(crate) fn plan(&self) -> Plan<'_> {
        self.world.plan(self.now.wall)
    }

    /// Plans and applies a change that needs nothing but the world.
    pub(crate) fn change_items<T, E>(
        &mut self,
        steps: impl FnOnce(&mut Plan) -> Result<T, E>,
    ) -> Result<T, E> {
        let mut plan = self.plan();
        let result = steps(&mut plan)?;
        self.apply(plan.finish());
        Ok(result)
    }

    /// Changes what an item is like. A stale id changes nothing.
    pub(crate) fn edit_item(&mut self, id: ItemId, edit: impl FnOnce(&mut Nature)) {
        let _ = self.change_items(|plan| plan.edit(id, edit));
    }

    /// Makes an item into another, which those who saw the first may not be allowed to see.
    pub(crate) fn transform_item(&mut self, id: ItemId, nature: Nature) {
        if let Some(before) = self.world.item(id).cloned() {
            self.take_out_of_view(id, &before);
            self.edit_item(id, |own| *own = nature);
            self.put_in_view(id);
        }
    }

    pub(crate) fn set_item_prop(&mut self, id: ItemId, key: String, value: Option<Prop>) {
        self.edit_item(id, |nature| {
            nature.edit_props(|props| match value {
                Some(value) => drop(props.insert(key, value)),
                None => drop(props.remove(&key)),
            });
        });
    }

    pub(crate) fn apply(&mut self, change: Change) {
        let mut containers = BTreeSet::new();
        let mut carriers = BTreeSet::new();
        let mut spawned = Vec::new();
        let mut wearers = BTreeSet::new();
        let changes = self.world.apply(change);
        let traders = self.offers_altered_by(&changes);
        for ItemChange { id, before } in changes {
            let item = self.world.item(id);
            self.item_timers.follow(id, before.as_ref(), item);
            self.lamp_posts.follow(id, item);
            if item.is_some_and(|item| item.nature.props().contains_key(REGION_PROP)) {
                spawned.push(id);
            }
            wearers.extend(
                self.wearers_concerned(before.as_ref(), item)
                    .into_iter()
                    .flatten(),
            );
            let after = item.map(|item| item.place);
            if let (Some(before), Some(item)) = (&before, item) {
                if before.place == item.place && appearance::looks_the_same(before, item) {
                    self.refresh_item_tooltip(id);
                    continue;
                }
                self.provoke_wearing_hooks(id, before.place, item.place);
            }
            match &before {
                Some(before) if Some(before.place) == after => self.show_in_place(id),
                Some(before) => {
                    self.take_out_of_view(id, before);
                    self.put_in_view(id);
                }
                None => self.put_in_view(id),
            }
            for place in before.map(|item| item.place).into_iter().chain(after) {
                self.note_holders(place, &mut containers, &mut carriers);
            }
        }
        for wearer in wearers {
            self.derive_fields(wearer);
        }
        for container in containers {
            self.refresh_item_tooltip(container);
        }
        for carrier in carriers {
            self.send_status(carrier, carrier);
        }
        for trader in traders {
            self.note_new_offer(trader);
        }
        for id in spawned {
            self.follow_spawned_item(id);
        }
    }

    /// The players who are shown what is at a place.
    pub(crate) fn watchers(&self, place: Place) -> Vec<Viewer> {
        let Some(spot) = self.spot_of_place(place) else {
            return Vec::new();
        };
        let mut viewers = self.viewers(spot, self.view_range());
        match place {
            Place::Worn(_, TRAY_LAYER) => viewers.clear(),
            Place::Ground(_) => {}
            Place::Worn(owner, Layer::Bank) => viewers.retain(|it| it.mobile == owner),
            Place::Worn(wearer, _) => viewers.retain(|it| self.perceives(it.mobile, wearer)),
            Place::Inside(container, _) => {
                viewers.retain(|viewer| self.sees_inside(viewer.mobile, container));
            }
            Place::Held(holder, _) => viewers.retain(|viewer| viewer.mobile == holder),
        }
        viewers
    }

    /// The players who are shown an item.
    pub(crate) fn viewers_of(&self, item: &Item) -> Vec<Viewer> {
        let level = visibility(&self.world, item);
        let mut viewers = self.watchers(item.place);
        viewers.retain(|viewer| viewer.level >= level);
        viewers
    }

    fn show_in_place(&mut self, id: ItemId) {
        // The client rebuilds a contained item that it is sent again, and so closes its window.
        if let Some(item) = self.world.item(id)
            && matches!(item.place, Place::Inside(..))
        {
            self.forget_open(id, &self.viewers_of(item));
        }
        self.put_in_view(id);
        self.refresh_item_tooltip(id);
    }

    fn take_out_of_view(&mut self, id: ItemId, before: &Item) {
        if let Place::Held(holder, _) = before.place {
            self.send(holder, DropAccepted);
        }
        let viewers = match before.place {
            // A corpse is drawn wearing it, also for those who have not opened the corpse.
            Place::Inside(outer, _)
                if self
                    .world
                    .item(outer)
                    .is_some_and(|it| is_corpse(&it.nature)) =>
            {
                self.watchers(self.world.item(outer).map_or(before.place, |it| it.place))
            }
            _ => self.viewers_of(before),
        };
        let serial = id.serial();
        (self.outbox).broadcast(viewers.iter().map(|it| it.connection), Remove { serial });
        self.forget_open(id, &viewers);
    }

    fn put_in_view(&mut self, id: ItemId) {
        let Some(item) = self.world.item(id) else {
            return;
        };
        let viewers = self.viewers_of(item);
        for &level in AccessLevel::ALL {
            let mut of_level = viewers.iter().filter(|it| it.level == level).peekable();
            if of_level.peek().is_some()
                && let Some(packet) = appearance::item(&self.world, id, item, level)
            {
                (self.outbox).broadcast(of_level.map(|it| it.connection), packet);
            }
        }
        if is_corpse(&item.nature) {
            for viewer in viewers {
                self.dress_corpse(viewer.mobile, id);
            }
        }
    }

    /// Notes the containers and the mobile whose contents and load a change at `place` alters.
    fn note_holders(
        &self,
        place: Place,
        containers: &mut BTreeSet<ItemId>,
        carriers: &mut BTreeSet<MobileId>,
    ) {
        match place {
            Place::Ground(_) => {}
            Place::Worn(mobile, _) | Place::Held(mobile, _) => {
                carriers.insert(mobile);
            }
            Place::Inside(container, _) => {
                containers.extend(self.world.lineage(container).map(|(id, _)| id));
                carriers.extend(self.world.carrier(container));
            }
        }
    }
}
