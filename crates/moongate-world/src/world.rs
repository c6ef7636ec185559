use std::collections::{BTreeMap, BTreeSet};
use std::sync::Arc;

use moongate_templates::{Catalog, ItemFacts, ItemTemplate, MobileTemplate};
use moongate_values::{Direction, Graphic, Point3, Weight};

use crate::copies::Copies;
use crate::journal::Journal;
use crate::sectors::{Sector, Sectors};
use crate::serial_map::SerialMap;
use crate::serials::Serials;
use crate::templates::Templates;
use crate::tray::make_tray;
use crate::{
    AccountId, Entrance, Holder, Item, ItemId, Items, Mobile, MobileId, Nature, Place, Props, Spot,
    WallTime,
};

/// The most that the loader accepts.
const MAX_WATCH_RANGE: u16 = 8;

/// Every item and mobile of a shard.
pub struct World {
    pub(crate) templates: Templates,
    pub(crate) items: SerialMap<ItemId, Item>,
    /// The few items that have props.
    pub(crate) with_props: SerialMap<ItemId, ()>,
    pub(crate) contents: SerialMap<Holder, Contents>,
    pub(crate) ground: Sectors<ItemId>,
    /// The ground items that have a `watch_range`.
    pub(crate) watching: Sectors<ItemId>,
    pub(crate) copies: Copies,
    pub(crate) decay: BTreeSet<(WallTime, ItemId)>,
    pub(crate) mobiles: SerialMap<MobileId, Mobile>,
    pub(crate) standing: Sectors<MobileId>,
    pub(crate) characters: BTreeSet<(AccountId, MobileId)>,
    pub(crate) props: Props,
    pub(crate) entrance: Entrance,
    pub(crate) serials: Serials,
    pub(crate) journal: Journal,
    /// Counts what makes a finished plan stale.
    pub(crate) revision: u64,
}

/// What one holder has. Holders with nothing have no entry.
#[derive(Clone, Debug, Default)]
pub(crate) struct Contents {
    pub(crate) ids: Vec<ItemId>,
    /// The number of items at any depth; kept for containers only.
    pub(crate) total: usize,
}

impl World {
    pub fn new(catalog: Arc<Catalog>) -> Self {
        Self {
            templates: Templates::new(catalog),
            items: SerialMap::default(),
            with_props: SerialMap::default(),
            contents: SerialMap::default(),
            ground: Sectors::default(),
            watching: Sectors::default(),
            copies: Copies::default(),
            decay: BTreeSet::new(),
            mobiles: SerialMap::default(),
            standing: Sectors::default(),
            characters: BTreeSet::new(),
            props: Props::new(),
            entrance: Entrance::default(),
            serials: Serials::default(),
            journal: Journal::default(),
            revision: 0,
        }
    }

    pub fn catalog(&self) -> &Arc<Catalog> {
        self.templates.catalog()
    }

    /// Swaps the catalog. Items keep their own [`Nature`] and read the rest from the new one.
    pub fn set_catalog(&mut self, catalog: Arc<Catalog>) {
        let before = self.templates.indexing();
        self.templates.rebind(catalog);
        self.revision += 1;
        if self.templates.indexing() == before {
            return;
        }
        self.watching = Sectors::default();
        self.copies = Copies::default();
        for (id, item) in self.items.iter() {
            self.copies.insert(*id, item, &self.templates);
            if let Place::Ground(spot) = item.place
                && self.watch_range(item) > 0
            {
                self.watching.insert(*id, spot);
            }
        }
    }

    /// The ids that items name and the catalog lacks, each with its number of items.
    pub fn missing_templates(&self) -> BTreeMap<&str, usize> {
        self.templates.missing().collect()
    }

    pub fn props(&self) -> &Props {
        &self.props
    }

    pub fn props_mut(&mut self) -> &mut Props {
        self.journal.shard = true;
        &mut self.props
    }
}

/// Items.
impl World {
    /// The nature of a plain new item of a template of the current catalog.
    pub fn nature(&self, template: &ItemTemplate, graphic: Graphic) -> Nature {
        let key = self.templates.key(&template.id);
        Nature::new(
            key.expect("every template of the catalog has a key"),
            graphic,
        )
    }

    /// `None` once the template has been removed from the catalog.
    pub fn template(&self, nature: &Nature) -> Option<&Arc<ItemTemplate>> {
        self.templates.get(nature.template)
    }

    pub fn template_id(&self, nature: &Nature) -> &str {
        self.templates.current_id(nature.template)
    }

    pub fn facts(&self, nature: &Nature) -> ItemFacts {
        let template = self.template(nature).map(Arc::as_ref);
        let mut facts = self.catalog().item_facts(template, nature.graphic);
        if nature.is_tray() {
            make_tray(&mut facts);
        }
        // Or a reload that drops the template would let players carry a town's furniture away.
        if template.is_none() && self.template_id(nature).starts_with("decoration") {
            facts.movable = false;
        }
        facts
    }

    /// The weight of an item without its contents.
    pub fn pile_weight(&self, item: &Item) -> Weight {
        self.facts(&item.nature).weight.saturating_mul(item.amount)
    }

    /// Whether items of these natures may share a pile.
    pub fn can_stack(&self, one: &Nature, other: &Nature) -> bool {
        let facts = self.facts(one);
        let is_same_template = self.template_id(one) == self.template_id(other);
        facts.stackable && !facts.container && is_same_template && {
            // One of the two may still go by an alias.
            let mut renamed = other.clone();
            renamed.template = one.template;
            *one == renamed
        }
    }

    /// The items lying on the ground at most `range` steps from `centre`, at any height.
    pub fn items_near(&self, centre: Spot, range: u16) -> impl Iterator<Item = (ItemId, Point3)> {
        self.ground.near(centre, range)
    }

    /// About how many items a search of the ground around `spot` has to look at.
    pub fn crowding(&self, spot: Spot) -> usize {
        self.ground.len_of_sector(spot)
    }

    /// The items with `spot` in their `watch_range`, by serial.
    pub fn items_watching(&self, spot: Spot) -> Vec<ItemId> {
        let near = self.watching.near(spot, MAX_WATCH_RANGE);
        let watching = near.filter(|(id, at)| {
            (self.item(*id)).is_some_and(|item| at.distance(spot.point) <= self.watch_range(item))
        });
        let mut ids: Vec<_> = watching.map(|(id, _)| id).collect();
        ids.sort_unstable();
        ids
    }

    /// Every item, in no fixed order.
    pub fn unordered_items(&self) -> impl Iterator<Item = (ItemId, &Item)> {
        self.items.iter().map(|(id, item)| (*id, item))
    }

    /// The items that have props, by serial. It looks at no others.
    pub fn items_with_props(&self) -> impl Iterator<Item = (ItemId, &Item)> {
        self.with_props.keys().map(|id| (*id, &self.items[id]))
    }

    /// The items whose time on the ground is up, the longest overdue first.
    pub fn decayed(&self, now: WallTime) -> impl Iterator<Item = ItemId> {
        let due = self.decay.iter().take_while(move |(time, _)| *time <= now);
        due.map(|(_, id)| *id)
    }

    pub fn item_count(&self) -> usize {
        self.items.len()
    }

    fn watch_range(&self, item: &Item) -> u16 {
        let template = self.template(&item.nature);
        template.and_then(|it| it.watch_range).unwrap_or(0).into()
    }

    /// Adds an item to the indexes that do not depend on its place.
    pub(crate) fn index_nature(&mut self, id: ItemId, item: &Item) {
        *self.templates.item_count_mut(item.nature.template) += 1;
        self.copies.insert(id, item, &self.templates);
        if !item.nature.props().is_empty() {
            self.with_props.insert(id, ());
        }
    }

    pub(crate) fn unindex_nature(&mut self, id: ItemId, item: &Item) {
        *self.templates.item_count_mut(item.nature.template) -= 1;
        self.copies.remove(id, item, &self.templates);
        self.with_props.remove(&id);
    }

    /// Adds an item to the indexes of the ground, if that is where it lies.
    pub(crate) fn index_on_ground(&mut self, id: ItemId, item: &Item) {
        if let Place::Ground(spot) = item.place {
            self.ground.insert(id, spot);
            if self.watch_range(item) > 0 {
                self.watching.insert(id, spot);
            }
        }
        if let Some(time) = item.decays_at {
            self.decay.insert((time, id));
        }
    }

    pub(crate) fn unindex_from_ground(&mut self, id: ItemId, item: &Item) {
        if let Place::Ground(spot) = item.place {
            self.ground.remove(id, spot);
            self.watching.remove(id, spot);
        }
        if let Some(time) = item.decays_at {
            self.decay.remove(&(time, id));
        }
    }
}

/// Mobiles. A stale id makes each of these do nothing.
impl World {
    pub fn mobile(&self, id: MobileId) -> Option<&Mobile> {
        self.mobiles.get(&id)
    }

    /// The mobile, which is then written with the next changed records.
    pub fn mobile_mut(&mut self, id: MobileId) -> Option<&mut Mobile> {
        let mobile = self.mobiles.get_mut(&id)?;
        self.journal.mobiles.insert(id);
        Some(mobile)
    }

    /// The mobile, for a change that may be written late, as of its pools.
    pub fn mobile_drifting(&mut self, id: MobileId) -> Option<&mut Mobile> {
        let mobile = self.mobiles.get_mut(&id)?;
        self.journal.note_drift(id);
        Some(mobile)
    }

    /// Every NPC, in no fixed order.
    pub fn unordered_npcs(&self) -> impl Iterator<Item = (MobileId, &Mobile)> {
        let mobiles = self.mobiles.iter().map(|(id, mobile)| (*id, mobile));
        mobiles.filter(|(_, mobile)| mobile.npc.is_some())
    }

    /// `None` for a player's character, and once the template has been removed from the catalog.
    pub fn npc_template(&self, id: MobileId) -> Option<&Arc<MobileTemplate>> {
        self.catalog()
            .mobile(&self.mobile(id)?.npc.as_ref()?.template)
    }

    pub fn mobiles_in(&self, sector: Sector) -> impl Iterator<Item = MobileId> {
        self.standing.within(sector)
    }

    /// The mobiles standing at most `range` steps from `centre`, at any height.
    pub fn mobiles_near(
        &self,
        centre: Spot,
        range: u16,
    ) -> impl Iterator<Item = (MobileId, Point3)> {
        self.standing.near(centre, range)
    }

    /// An account's characters, the deleted ones too.
    pub fn characters(&self, account: AccountId) -> impl Iterator<Item = (MobileId, &Mobile)> {
        self.characters
            .range((account, MobileId(0))..=(account, MobileId(u32::MAX)))
            .filter_map(|(_, id)| Some((*id, self.mobile(*id)?)))
    }

    /// Every account's characters, the deleted ones too.
    pub fn all_characters(&self) -> impl Iterator<Item = (MobileId, &Mobile)> {
        let ids = self.characters.iter();
        ids.filter_map(|(_, id)| Some((*id, self.mobile(*id)?)))
    }

    /// Marks a character as deleted; [`crate::Plan::delete_mobile`] removes it for good.
    pub fn delete_character(&mut self, id: MobileId, now: WallTime) {
        if let Some(character) = self.mobile_mut(id).and_then(|it| it.character.as_mut()) {
            character.deleted_at = Some(now);
        }
    }

    pub fn restore_character(&mut self, id: MobileId, slot: u8) {
        if let Some(character) = self.mobile_mut(id).and_then(|it| it.character.as_mut()) {
            character.deleted_at = None;
            character.slot = slot;
        }
    }

    pub fn put_on_map(&mut self, id: MobileId) {
        if let Some(mobile) = self.mobiles.get_mut(&id).filter(|it| !it.on_map) {
            mobile.on_map = true;
            self.standing.insert(id, mobile.spot);
        }
    }

    pub fn take_off_map(&mut self, id: MobileId) {
        if let Some(mobile) = self.mobiles.get_mut(&id).filter(|it| it.on_map) {
            mobile.on_map = false;
            self.standing.remove(id, mobile.spot);
            self.journal.hasten_drift(id);
        }
    }

    /// Moves or turns a mobile. This is drift: it is written late, unless something else changes.
    pub fn move_mobile(&mut self, id: MobileId, to: Spot, facing: Direction) {
        let Some(mobile) = self.mobiles.get_mut(&id) else {
            return;
        };
        if mobile.on_map {
            self.standing.shift(id, mobile.spot, to);
        }
        mobile.spot = to;
        mobile.facing = facing;
        self.journal.note_drift(id);
    }

    pub fn mobile_count(&self) -> usize {
        self.mobiles.len()
    }

    pub(crate) fn insert_mobile(&mut self, id: MobileId, mobile: Mobile) {
        if let Some(character) = mobile.character {
            self.characters.insert((character.account, id));
        }
        self.mobiles.insert(id, mobile);
    }

    pub(crate) fn remove_mobile(&mut self, id: MobileId) {
        self.take_off_map(id);
        if let Some(character) = self.mobiles.remove(&id).and_then(|it| it.character) {
            self.characters.remove(&(character.account, id));
        }
    }
}

impl Items for World {
    fn world(&self) -> &World {
        self
    }

    fn item(&self, id: ItemId) -> Option<&Item> {
        self.items.get(&id)
    }

    fn contents(&self, holder: Holder) -> &[ItemId] {
        self.contents.get(&holder).map_or(&[], |found| &found.ids)
    }

    fn count_inside(&self, container: ItemId) -> usize {
        let contents = self.contents.get(&Holder::Item(container));
        contents.map_or(0, |found| found.total)
    }
}
