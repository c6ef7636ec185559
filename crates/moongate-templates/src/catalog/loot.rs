use std::sync::Arc;

use moongate_content::{Carve, Loot};
use moongate_values::{Dice, IntRange};
use rand::{Rng, RngExt};

use super::{Weighted, pile};
use crate::{Catalog, ItemTemplate, RolledItem};

/// A loot table. It dereferences to its keys.
pub struct LootTable {
    keys: Loot,
    pub(super) outcomes: Weighted<Outcome>,
    /// The most items and picks that one roll can come to.
    pub(crate) most: u64,
}

pub(crate) enum Outcome {
    Nothing,
    Item(Arc<ItemTemplate>, IntRange),
    Table(Arc<LootTable>, IntRange),
}

impl LootTable {
    pub(crate) fn new(keys: Loot, outcomes: Weighted<Outcome>, most: u64) -> Self {
        Self {
            keys,
            outcomes,
            most,
        }
    }

    /// Picks one entry and makes what it gives, which may be nothing.
    pub fn roll(&self, rng: &mut (impl Rng + ?Sized)) -> Vec<RolledItem> {
        match self.outcomes.pick(rng) {
            Some(Outcome::Item(item, amount)) => item.roll_many(pile(amount.roll(rng)), rng),
            Some(Outcome::Table(table, times)) => {
                (0..times.roll(rng)).flat_map(|_| table.roll(rng)).collect()
            }
            Some(Outcome::Nothing) | None => Vec::new(),
        }
    }
}

shows_its_keys!(LootTable: Loot, CarveTable: Carve);

/// What a blade takes from a corpse. It dereferences to its keys.
pub struct CarveTable {
    keys: Carve,
    /// The template of each entry.
    items: Vec<Arc<ItemTemplate>>,
}

/// What one entry of a carve table gave.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Carved {
    /// One pile, or as many items as were rolled.
    pub items: Vec<RolledItem>,
    /// The cliloc to show, if the entry or its table has one.
    pub message: Option<u32>,
}

impl CarveTable {
    pub(crate) fn new(keys: Carve, items: Vec<Arc<ItemTemplate>>) -> Self {
        Self { keys, items }
    }

    /// Rolls each entry against its chance.
    pub fn roll(&self, rng: &mut (impl Rng + ?Sized)) -> Vec<Carved> {
        let mut carved = Vec::new();
        for (entry, item) in self.entries.iter().zip(&self.items) {
            if rng.random_range(0..100) < entry.chance {
                let items = item.roll_many(pile(entry.amount.roll(rng)), rng);
                let message = [entry.message, self.message]
                    .into_iter()
                    .find(|cliloc| *cliloc != 0);
                carved.push(Carved { items, message });
            }
        }
        carved
    }
}

/// What a new container or a new mobile's backpack holds.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct Contents {
    /// The items.
    pub items: Vec<RolledItem>,
    /// The gold; [`Catalog::gold_piles`] makes items of it.
    pub gold: u32,
}

impl Catalog {
    /// The loot table called `id`.
    pub fn loot(&self, id: &str) -> Option<&LootTable> {
        self.loots.get(id).map(Arc::as_ref)
    }

    /// Every loot table.
    pub fn loots(&self) -> impl Iterator<Item = &LootTable> {
        self.loots.all.iter().map(Arc::as_ref)
    }

    /// The carve table called `id`.
    pub fn carve(&self, id: &str) -> Option<&CarveTable> {
        self.carves.get(id).map(Arc::as_ref)
    }

    /// Every carve table.
    pub fn carves(&self) -> impl Iterator<Item = &CarveTable> {
        self.carves.all.iter().map(Arc::as_ref)
    }

    /// Rolls the `loot` and the `gold` of a new container.
    pub fn roll_contents(
        &self,
        container: &ItemTemplate,
        rng: &mut (impl Rng + ?Sized),
    ) -> Contents {
        self.contents(container.loot.as_deref(), container.gold.as_ref(), rng)
    }

    /// `amount` of the gold template, in piles of at most 65,535. Nothing, in a partial root that
    /// has no such template.
    pub fn gold_piles(&self, amount: u32, rng: &mut (impl Rng + ?Sized)) -> Vec<RolledItem> {
        let Some(gold) = self.item(&self.settings.ultima.items.gold_template) else {
            return Vec::new();
        };
        let rests = (1..=amount).rev().step_by(u16::MAX.into());
        rests
            .flat_map(|rest| gold.roll_many(rest.try_into().unwrap_or(u16::MAX), rng))
            .collect()
    }

    pub(super) fn contents(
        &self,
        loot: Option<&[String]>,
        gold: Option<&Dice>,
        rng: &mut (impl Rng + ?Sized),
    ) -> Contents {
        let tables = loot
            .unwrap_or_default()
            .iter()
            .filter_map(|id| self.loot(id));
        Contents {
            items: tables.flat_map(|table| table.roll(rng)).collect(),
            gold: gold.map_or(0, |gold| gold.roll(rng).unsigned_abs()),
        }
    }
}
