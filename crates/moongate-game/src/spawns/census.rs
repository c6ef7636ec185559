//! Who belongs to which spawn region. A saved prop decides it; the lists here only spare a search
//! of the world.

use std::collections::BTreeSet;

use moongate_values::Serial;
use moongate_world::{ItemId, Items, MobileId, Place, Prop, Props, World};
use tracing::warn;

use crate::state::State;

pub(crate) const REGION_PROP: &str = "spawn.region";
/// In tiles looked at, by which a slice counts its work.
const RESTOCKING_WORK: usize = 20;
/// The most missing regions that the log names.
const MAX_NAMED: usize = 10;

/// All who belong to a region, and some who no longer do.
#[derive(Default)]
pub(super) struct Members(BTreeSet<Serial>);

impl State {
    pub(super) fn take_census(&mut self) {
        let npcs = (self.world.unordered_npcs()).map(|(id, npc)| (id.serial(), &npc.props));
        let items =
            (self.world.items_with_props()).map(|(id, it)| (id.serial(), it.nature.props()));
        let mut missing = BTreeSet::new();
        for (serial, props) in npcs.chain(items) {
            if let Some(id) = named_region(props) {
                match self.spawns.regions.get_mut(id) {
                    Some(region) => _ = region.members.0.insert(serial),
                    None => _ = missing.insert(id),
                }
            }
        }
        if !missing.is_empty() {
            let some: Vec<_> = missing.iter().take(MAX_NAMED).collect();
            warn!(
                "{} spawn region(s) no longer exist, among them {some:?}; what they spawned is \
                 kept, and is not replaced",
                missing.len()
            );
        }
    }

    /// Counts an NPC or an item for the region that its prop names, if it has one.
    pub(crate) fn enlist(&mut self, serial: Serial) {
        let id = region_of(&self.world, serial);
        if let Some(region) = id.and_then(|id| self.spawns.regions.get_mut(id)) {
            region.members.0.insert(serial);
        }
    }

    /// Follows a change to an item that has the prop. It loses that once it is off the ground, or
    /// it would not join a pile, and would hold its region's place from wherever it was left.
    pub(crate) fn follow_spawned_item(&mut self, id: ItemId) {
        match self.world.item(id).map(|item| item.place) {
            Some(Place::Ground(_)) => self.enlist(id.serial()),
            _ => self.set_item_prop(id, REGION_PROP.to_owned(), None),
        }
    }

    /// Refills the `inventory` of a region's NPCs, and adds to `work`.
    pub(super) fn restock_members(&mut self, id: &str, work: &mut usize) {
        let members = self.spawns.regions.get(id).map(|it| &it.members.0);
        let npcs = members.into_iter().flatten().copied();
        let has_inventory =
            |id: &MobileId| (self.world.npc_template(*id)).is_some_and(|it| it.inventory.is_some());
        let npcs = npcs.filter_map(MobileId::from_serial).filter(has_inventory);
        for npc in npcs.collect::<Vec<_>>() {
            *work += RESTOCKING_WORK;
            self.restock(npc);
        }
    }

    pub(crate) fn count_members(&mut self, id: &str) -> usize {
        let Some(region) = self.spawns.regions.get_mut(id) else {
            return 0;
        };
        let members = &mut region.members.0;
        members.retain(|serial| region_of(&self.world, *serial) == Some(id));
        members.len()
    }
}

pub(super) fn region_of(world: &World, serial: Serial) -> Option<&str> {
    if let Some(id) = MobileId::from_serial(serial) {
        return named_region(&world.mobile(id).filter(|it| it.npc.is_some())?.props);
    }
    let item = world.item(ItemId::from_serial(serial)?)?;
    named_region(item.nature.props()).filter(|_| matches!(item.place, Place::Ground(_)))
}

fn named_region(props: &Props) -> Option<&str> {
    match props.get(REGION_PROP)? {
        Prop::Text(id) => Some(id),
        _ => None,
    }
}
