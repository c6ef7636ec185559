//! What a loot table gives in the long run, worked out exactly.

use std::collections::{BTreeMap, HashMap};
use std::{rc::Rc, sync::Arc};

use moongate_values::IntRange;

use super::{Chooses, Outcome};
use crate::{ItemTemplate, LootTable};

/// What one roll of a loot table gives.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct LootOdds {
    /// Each item template that it can give, the likeliest first.
    pub items: Vec<ItemOdds>,
    /// The chance that it gives nothing, from 0 to 1.
    pub nothing: f64,
}

/// How often one roll of a loot table gives one item template.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct ItemOdds {
    /// The template; never one that only chooses.
    pub template: Arc<ItemTemplate>,
    /// The chance of at least one piece, from 0 to 1.
    pub chance: f64,
    /// The mean number of pieces, counting the rolls that give none.
    pub mean_amount: f64,
}

impl LootTable {
    /// The odds of one roll, through nested tables and random choices.
    pub fn odds(&self) -> LootOdds {
        let odds = Known::default().table(self);
        let mut items: Vec<_> = odds.items.values().cloned().collect();
        items.sort_by(|a, b| b.chance.total_cmp(&a.chance));
        LootOdds {
            items,
            nothing: odds.nothing,
        }
    }
}

#[derive(Default)]
struct Odds {
    /// By the index of the template.
    items: BTreeMap<usize, ItemOdds>,
    nothing: f64,
}

impl Odds {
    fn add(&mut self, template: &Arc<ItemTemplate>, chance: f64, mean_amount: f64) {
        let blank = || ItemOdds {
            template: Arc::clone(template),
            chance: 0.0,
            mean_amount: 0.0,
        };
        let odds = self.items.entry(template.index).or_insert_with(blank);
        odds.chance += chance;
        odds.mean_amount += mean_amount;
    }
}

/// Odds by the address of their table or template, so that each is worked out once however many
/// ways lead to it.
#[derive(Default)]
struct Known(HashMap<usize, Rc<Odds>>);

impl Known {
    fn once<T>(&mut self, of: &T, work_out: impl FnOnce(&mut Self, &mut Odds)) -> Rc<Odds> {
        let address = std::ptr::from_ref(of).addr();
        if let Some(odds) = self.0.get(&address) {
            return Rc::clone(odds);
        }
        let mut odds = Odds::default();
        work_out(self, &mut odds);
        Rc::clone(self.0.entry(address).or_insert(odds.into()))
    }

    fn table(&mut self, table: &LootTable) -> Rc<Odds> {
        self.once(table, |known, odds| {
            odds.nothing = if table.outcomes.total() == 0 {
                1.0
            } else {
                0.0
            };
            for (share, outcome) in table.outcomes.chances() {
                match outcome {
                    Outcome::Nothing => odds.nothing += share,
                    Outcome::Item(item, amount) => {
                        for one in known.item(item).items.values() {
                            odds.add(
                                &one.template,
                                share * one.chance,
                                share * one.chance * mean(*amount),
                            );
                        }
                    }
                    Outcome::Table(nested, times) => {
                        let nested = known.table(nested);
                        odds.nothing += share * every_time(nested.nothing, *times);
                        for one in nested.items.values() {
                            let chance = 1.0 - every_time(1.0 - one.chance, *times);
                            odds.add(
                                &one.template,
                                share * chance,
                                share * one.mean_amount * mean(*times),
                            );
                        }
                    }
                }
            }
        })
    }

    fn item(&mut self, item: &Arc<ItemTemplate>) -> Rc<Odds> {
        self.once(item.as_ref(), |known, odds| {
            if item.choices().is_empty() {
                odds.add(item, 1.0, 1.0);
            }
            for choice in item.choices() {
                for one in known.item(choice).items.values() {
                    let chance = one.chance / item.choices().len() as f64;
                    odds.add(&one.template, chance, chance);
                }
            }
        })
    }
}

fn mean(range: IntRange) -> f64 {
    f64::from(range.lowest()).midpoint(range.highest().into())
}

/// The chance that what has the chance `once` happens in each of a random number of tries.
fn every_time(once: f64, tries: IntRange) -> f64 {
    let count = tries.highest() - tries.lowest() + 1;
    let first = once.powi(tries.lowest());
    if once >= 1.0 || count == 1 {
        return first.min(1.0);
    }
    first * (1.0 - once.powi(count)) / (1.0 - once) / f64::from(count)
}
