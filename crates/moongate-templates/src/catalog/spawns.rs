//! What fills the world: NPC lists, spawn regions and decorations.

use std::{ops::RangeInclusive, sync::Arc, time::Duration};

use moongate_content::{Decoration, NpcList, Spawn};
use moongate_values::MapId;
use rand::Rng;

use super::{Weighted, choose, pick};
use crate::{Catalog, ItemTemplate, MobileTemplate};

/// An NPC list. It dereferences to its keys.
pub struct NpcTable {
    keys: NpcList,
    choices: Weighted<NpcChoice>,
}

pub(crate) enum NpcChoice {
    Mobile(Arc<MobileTemplate>),
    List(Arc<NpcTable>),
}

impl NpcTable {
    pub(crate) fn new(keys: NpcList, choices: Weighted<NpcChoice>) -> Self {
        Self { keys, choices }
    }

    pub(crate) fn total_weight(&self) -> u64 {
        self.choices.total()
    }

    /// Picks a mobile template by the entries' weights; never one that only chooses.
    pub fn pick(&self, rng: &mut (impl Rng + ?Sized)) -> &Arc<MobileTemplate> {
        pick_npc(&self.choices, rng)
    }
}

fn pick_npc<'a>(
    choices: &'a Weighted<NpcChoice>,
    rng: &mut (impl Rng + ?Sized),
) -> &'a Arc<MobileTemplate> {
    match choices
        .pick(rng)
        .expect("the loader refuses a list or a region with nothing to pick")
    {
        NpcChoice::Mobile(mobile) => choose(mobile, rng),
        NpcChoice::List(list) => list.pick(rng),
    }
}

/// A spawn region. It dereferences to its keys.
pub struct SpawnRegion {
    keys: Spawn,
    map: MapId,
    npcs: Weighted<NpcChoice>,
    items: Vec<Arc<ItemTemplate>>,
}

shows_its_keys!(NpcTable: NpcList, SpawnRegion: Spawn);

/// What a spawn region picked; never a template that only chooses.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub enum Spawned<'a> {
    /// An NPC.
    Mobile(&'a Arc<MobileTemplate>),
    /// An item on the ground.
    Item(&'a Arc<ItemTemplate>),
}

impl SpawnRegion {
    pub(crate) fn new(
        keys: Spawn,
        map: MapId,
        npcs: Weighted<NpcChoice>,
        items: Vec<Arc<ItemTemplate>>,
    ) -> Self {
        Self {
            keys,
            map,
            npcs,
            items,
        }
    }

    /// The map that its folder names.
    pub fn map_id(&self) -> MapId {
        self.map
    }

    /// The shortest and the longest wait between two rounds.
    pub fn wait(&self) -> RangeInclusive<Duration> {
        let longest = self.max_minutes.unwrap_or(self.min_minutes);
        Duration::from_mins(self.min_minutes.into())..=Duration::from_mins(longest.into())
    }

    /// Picks one of its items, or one from the pool of its mobiles and its lists' entries.
    pub fn pick(&self, rng: &mut (impl Rng + ?Sized)) -> Spawned<'_> {
        match pick(&self.items, rng) {
            Some(item) => Spawned::Item(choose(item, rng)),
            None => Spawned::Mobile(pick_npc(&self.npcs, rng)),
        }
    }
}

/// The decorations of one file.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct DecorationSet {
    /// The file's path from the root.
    pub file: String,
    /// The maps that its folder names, whether or not the shard has them.
    pub maps: Vec<MapId>,
    /// Its blocks.
    pub blocks: Vec<Decoration>,
}

impl Catalog {
    /// The NPC list called `id`.
    pub fn npc_list(&self, id: &str) -> Option<&NpcTable> {
        self.npc_lists.get(id).map(Arc::as_ref)
    }

    /// Every NPC list.
    pub fn npc_lists(&self) -> impl Iterator<Item = &NpcTable> {
        self.npc_lists.all.iter().map(Arc::as_ref)
    }

    /// The spawn region called `id`, on whichever map.
    pub fn spawn(&self, id: &str) -> Option<&SpawnRegion> {
        self.spawns.get(id).map(Arc::as_ref)
    }

    /// The spawn regions on the shard's maps; all of them, in a partial root without maps.
    pub fn spawns(&self) -> impl Iterator<Item = &SpawnRegion> {
        let all = self.spawns.all.iter().map(Arc::as_ref);
        all.filter(|region| self.maps.is_empty() || self.map(region.map).is_some())
    }

    /// The decoration files, but for those that a leading `_` sets aside.
    pub fn decorations(&self) -> &[DecorationSet] {
        &self.decorations
    }
}
