//! What NPCs and containers hold.

use std::cell::RefCell;
use std::collections::{BTreeMap, HashMap, HashSet};
use std::{rc::Rc, sync::Arc};

use moongate_templates::values::Dice;
use moongate_templates::{Catalog, ItemOdds, ItemTemplate, MobileTemplate};
use rand::{SeedableRng, rngs::ChaCha8Rng};

const SAMPLES: u32 = 2000;

/// Item templates by their ids; none of them only chooses.
pub(crate) type Items = BTreeMap<String, Arc<ItemTemplate>>;

pub(crate) struct Goods<'a> {
    catalog: &'a Catalog,
    tables: RefCell<HashMap<String, Rc<[ItemOdds]>>>,
}

impl<'a> Goods<'a> {
    pub(super) fn new(catalog: &'a Catalog) -> Self {
        let tables = RefCell::default();
        Self { catalog, tables }
    }

    pub(crate) fn is_gold(&self, item: &ItemTemplate) -> bool {
        let gold = &self.catalog.settings().ultima.items.gold_template;
        self.catalog.item(gold).is_some_and(|it| it.id == item.id)
    }

    /// What one roll of a loot table gives.
    fn odds(&self, table: &str) -> Rc<[ItemOdds]> {
        let mut tables = self.tables.borrow_mut();
        let odds = tables.entry(table.to_owned()).or_insert_with(|| {
            let odds = self.catalog.loot(table).map(|it| it.odds().items);
            odds.unwrap_or_default().into()
        });
        Rc::clone(odds)
    }

    /// What these templates can turn out to be, and what those can hold.
    pub(super) fn named<'i>(&self, ids: impl Iterator<Item = &'i str>) -> Items {
        self.with_contents(ids, std::iter::empty())
    }

    /// The same, with whatever some loot tables give.
    pub(super) fn with_contents<'i>(
        &self,
        ids: impl Iterator<Item = &'i str>,
        tables: impl Iterator<Item = &'i str>,
    ) -> Items {
        let templates = ids.filter_map(|id| self.catalog.item(id));
        let mut waiting = Vec::from_iter(templates.flat_map(|it| it.candidates()).cloned());
        let mut tables = Vec::from_iter(tables.map(str::to_owned));
        let (mut items, mut opened) = (Items::new(), HashSet::new());
        loop {
            if let Some(item) = waiting.pop() {
                if items.insert(item.id.clone(), Arc::clone(&item)).is_none() {
                    tables.extend(item.loot.iter().flatten().cloned());
                }
            } else if let Some(table) = tables.pop() {
                if opened.insert(table.clone()) {
                    waiting.extend(self.odds(&table).iter().map(|it| Arc::clone(&it.template)));
                }
            } else {
                return items;
            }
        }
    }

    /// What they can wear, carry, or yield to a blade.
    pub(super) fn held_by<'m>(&self, mobiles: impl Iterator<Item = &'m MobileTemplate>) -> Items {
        let (mut ids, mut tables) = (Vec::<&String>::new(), Vec::<&String>::new());
        for mobile in mobiles {
            ids.extend(mobile.equipment.iter().flatten().flat_map(|it| &it.items));
            ids.extend(mobile.inventory.iter().flatten().map(|it| &it.item));
            let carve = mobile.carve_id().and_then(|id| self.catalog.carve(id));
            ids.extend(
                carve
                    .into_iter()
                    .flat_map(|it| &it.entries)
                    .map(|it| &it.item),
            );
            tables.extend(mobile.loot.iter().flatten());
        }
        self.with_contents(
            ids.into_iter().map(String::as_str),
            tables.into_iter().map(String::as_str),
        )
    }

    /// What killing them can yield.
    pub(super) fn dropped_by<'m>(
        &self,
        mobiles: impl Iterator<Item = &'m MobileTemplate>,
    ) -> Items {
        let mut items = self.held_by(mobiles.filter(|it| it.immortal != Some(true)));
        items.retain(|_, item| item.auto_junk != Some(true));
        items
    }

    /// The mean gold on its corpse: its `gold`, and the coins among its loot and its inventory.
    pub(crate) fn expected_gold(&self, mobile: &MobileTemplate) -> f64 {
        if mobile.immortal == Some(true) {
            return 0.0;
        }
        let mut gold = mobile.gold.as_ref().map_or(0.0, mean);
        for table in mobile.loot.iter().flatten() {
            for odds in self
                .odds(table)
                .iter()
                .filter(|it| self.is_gold(&it.template))
            {
                gold += odds.mean_amount;
            }
        }
        for goods in mobile.inventory.iter().flatten() {
            if (self.catalog.item(&goods.item)).is_some_and(|it| self.is_gold(it)) {
                gold += f64::from(goods.amount);
            }
        }
        gold
    }
}

/// The ids of what its dialogue hands over.
pub(super) fn given(mobile: &MobileTemplate) -> impl Iterator<Item = &str> {
    let entries = mobile.dialogue.iter().flatten();
    entries.flat_map(|it| &it.give).map(|it| it.item.as_str())
}

/// Exact for sums of plain dice, and from samples for any others.
fn mean(dice: &Dice) -> f64 {
    let is_plain = |it: char| it.is_ascii_digit() || "dD+- ".contains(it);
    if dice.to_string().chars().all(is_plain) {
        return f64::from(dice.lowest()).midpoint(dice.highest().into());
    }
    let rng = &mut ChaCha8Rng::seed_from_u64(0);
    let sum: f64 = (0..SAMPLES).map(|_| f64::from(dice.roll(rng))).sum();
    sum / f64::from(SAMPLES)
}
