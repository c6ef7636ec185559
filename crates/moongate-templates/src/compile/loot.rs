//! Loot tables and carve tables.

use std::sync::Arc;

use moongate_content::{CarveFile, Loot, LootFile};

use super::declared::Declared;
use crate::catalog::{Outcome, Templates, Weighted};
use crate::files::Place;
use crate::graph::Link;
use crate::report::Report;
use crate::{CarveTable, ItemTemplate, LootTable};

/// The most items and picks that one roll of a table, or of a template's `loot`, may come to.
const MAX_YIELD: u64 = 65_535;

pub(super) fn read(report: &mut Report<'_>) -> Declared<Loot> {
    const FOLDER: &str = "templates/loots/";
    let entries = report.entries(FOLDER, "loot", |file: LootFile| file.loot);
    Declared::new("loot table", FOLDER, entries, |loot| &loot.id, report)
}

pub(super) fn compile(
    mut declared: Declared<Loot>,
    items: &Templates<ItemTemplate>,
    report: &mut Report<'_>,
) -> Templates<LootTable> {
    let links: Vec<_> = (0..declared.entries.len())
        .map(|index| check(&mut declared, index, items, report))
        .collect();
    let places = declared.registry.places.clone();
    declared.build_in_order(&links, report, |index, keys, nested, report| {
        let (outcomes, most) = outcomes(
            places[index],
            &keys,
            nested.unwrap_or_default(),
            items,
            report,
        );
        LootTable::new(keys, outcomes, most)
    })
}

/// Checks one table, and gives its links to others.
fn check(
    declared: &mut Declared<Loot>,
    index: usize,
    items: &Templates<ItemTemplate>,
    report: &mut Report<'_>,
) -> Vec<Link> {
    let (at, table) = &declared.entries[index];
    if table.entries.is_empty() && report.is_sound(*at) {
        let message = format!(
            "the loot table `{}` has no entries, so it gives nothing",
            table.id
        );
        report.warning(at.key("id"), "empty-table", message);
    }
    let mut links = Vec::new();
    for (at, entry) in at.each("entries", &table.entries) {
        let nested_at = at.key("loot_template_id");
        match (&entry.item_id, &entry.loot_template_id) {
            (Some(_), Some(_)) => {
                report
                    .error(
                        nested_at,
                        "conflict",
                        "an entry cannot have both `item_id` and `loot_template_id`",
                    )
                    .mend("make two entries of it");
            }
            (Some(id), None) => _ = items.registry.resolve(at.key("item_id"), id, report),
            (None, Some(id)) => links.extend(declared.registry.link(index, nested_at, id, report)),
            (None, None) => {}
        }
    }
    links
}

/// The outcomes of a table, and the most that one roll of it can come to.
fn outcomes(
    at: Place<'_>,
    table: &Loot,
    nested: Vec<Arc<LootTable>>,
    items: &Templates<ItemTemplate>,
    report: &mut Report<'_>,
) -> (Weighted<Outcome>, u64) {
    let (mut outcomes, mut most, mut nested) = (Weighted::default(), 1, nested.into_iter());
    for (at, entry) in at.each("entries", &table.entries) {
        let times = u64::from(entry.amount.highest().unsigned_abs());
        let (outcome, cost) =
            if let Some(item) = entry.item_id.as_ref().and_then(|id| items.get(id)) {
                let stacks = item.is_stackable() || items.registry.broken[item.index];
                (
                    Outcome::Item(Arc::clone(item), entry.amount),
                    if stacks { 1 } else { times },
                )
            } else if entry.item_id.is_none()
                && let Some(table) = entry.loot_template_id.as_ref().and_then(|_| nested.next())
            {
                let cost = times * table.most;
                (Outcome::Table(table, entry.amount), cost)
            } else {
                (Outcome::Nothing, 1)
            };
        if cost > MAX_YIELD {
            let message = format!(
                "one roll of `{}` could give {cost} items, and the limit is {MAX_YIELD}",
                table.id
            );
            report
                .error(at.key("amount"), "too-large", message)
                .mend("the amounts of nested tables multiply");
            // Counting for nothing, it keeps the tables that nest this one from being reported too.
            return (outcomes, 0);
        }
        most = most.max(cost);
        outcomes.push(entry.weight.into(), outcome);
    }
    (outcomes, most)
}

/// Holds all the tables in the `loot` of one item or mobile to the limit of a single table.
pub(super) fn check_totals<T>(
    holders: &Templates<T>,
    loot: fn(&T) -> Option<&[String]>,
    tables: &Templates<LootTable>,
    report: &mut Report<'_>,
) {
    let registry = &holders.registry;
    for (index, holder) in holders.all.iter().enumerate() {
        let rolled = loot(holder).unwrap_or_default().iter();
        let most: u64 = rolled.filter_map(|id| Some(tables.get(id)?.most)).sum();
        if most > MAX_YIELD && registry.origin(index, "loot", report.files) == Some(index) {
            let message = format!(
                "the loot of `{}` could come to {most} items, and the limit is {MAX_YIELD}",
                registry.ids[index]
            );
            report.error(registry.places[index].key("loot"), "too-large", message);
        }
    }
}

pub(super) fn carves(
    items: &Templates<ItemTemplate>,
    report: &mut Report<'_>,
) -> Templates<CarveTable> {
    const FOLDER: &str = "templates/carves/";
    let entries = report.entries(FOLDER, "carve", |file: CarveFile| file.carve);
    Declared::new("carve table", FOLDER, entries, |carve| &carve.id, report).build(|at, keys| {
        let resolved = at.each("entries", &keys.entries).filter_map(|(at, entry)| {
            let index = items
                .registry
                .resolve(at.key("item"), &entry.item, report)?;
            Some(Arc::clone(&items.all[index]))
        });
        let resolved = resolved.collect();
        CarveTable::new(keys, resolved)
    })
}
