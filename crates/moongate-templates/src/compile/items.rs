use moongate_content::{ContainerFile, ItemFile};
use moongate_values::{Layer, TileTable};

use super::areas::{check_extras, check_keywords};
use super::declared::Declared;
use crate::ItemTemplate;
use crate::catalog::{Containers, Templates};
use crate::files::Place;
use crate::registry::Registry;
use crate::report::Report;

const FOLDER: &str = "templates/items/";

pub(super) fn compile(
    loots: &Registry,
    tiles: &TileTable,
    report: &mut Report<'_>,
) -> Templates<ItemTemplate> {
    let entries = report.entries(FOLDER, "item", |file: ItemFile| file.item);
    let declared = Declared::new("item template", FOLDER, entries, |item| &item.id, report)
        .with_aliases(report);
    for (at, item) in &declared.entries {
        loots.resolve_all(
            *at,
            "loot",
            item.loot.as_deref().unwrap_or_default(),
            report,
        );
        check_keywords(*at, item.keywords.as_deref().unwrap_or_default(), report);
        check_extras(*at, item.extra.as_deref().unwrap_or_default(), report);
        check_layers(*at, item.layers.as_deref().unwrap_or_default(), report);
    }
    let items = declared.resolve(
        |index, keys, choices| ItemTemplate::new(index, keys, choices, tiles),
        report,
    );
    for item in items
        .all
        .iter()
        .filter(|item| !items.registry.broken[item.index])
    {
        check_damage(item, &items.registry, report);
        let is_known = item.stackable.is_some() || tiles.get(item.item_id).is_some();
        if item.amount.is_some_and(|amount| amount.highest() > 1)
            && is_known
            && item.item_id.0 != 0
            && !item.is_stackable()
            && items.registry.origin(item.index, "amount", report.files) == Some(item.index)
        {
            let at = items.registry.places[item.index].key("amount");
            let message = format!("`amount` has no effect, since `{}` does not stack", item.id);
            report
                .warning(at, "without-effect", message)
                .mend("set `stackable = true`");
        }
    }
    items
}

fn check_layers(at: Place<'_>, layers: &[Layer], report: &mut Report<'_>) {
    for (at, layer) in at.each("layers", layers) {
        let is_reserved = matches!(
            layer,
            Layer::None | Layer::Hair | Layer::FacialHair | Layer::Face | Layer::Backpack
        );
        if is_reserved || *layer >= Layer::Mount {
            let message = format!("players put nothing on the layer `{layer}`");
            report.error(at, "invalid-value", message);
        }
    }
}

/// Reports only the template that brings the two values together, not those that inherit both.
fn check_damage(item: &ItemTemplate, registry: &Registry, report: &mut Report<'_>) {
    let Some((min, max)) = item
        .damage_min
        .zip(item.damage_max)
        .filter(|(min, max)| min > max)
    else {
        return;
    };
    let is_own = |key| registry.origin(item.index, key, report.files) == Some(item.index);
    let (own, other) = match (is_own("damage_min"), is_own("damage_max")) {
        (true, _) => ("damage_min", "damage_max"),
        (false, true) => ("damage_max", "damage_min"),
        (false, false) => return,
    };
    let message = format!("`damage_min` ({min}) is above `damage_max` ({max})");
    registry.unfit(
        item.index,
        other,
        (registry.places[item.index].key(own), message),
        report,
    );
}

pub(super) fn containers(report: &mut Report<'_>) -> Containers {
    let Some((top, file)) = report.required::<ContainerFile>("data/containers.toml") else {
        return Containers::default();
    };
    let (mut defaults, mut graphics) = (Vec::new(), Vec::new());
    for (at, container) in top.each("container", &file.container) {
        if container.bounds.is_empty() {
            report.error(
                at.key("bounds"),
                "invalid-value",
                "`bounds` must be at least 1 by 1",
            );
        }
        defaults.extend(container.default.then(|| at.key("default")));
        let mut own: Vec<(Place<'_>, _)> = at.each("items", &container.items).collect();
        own.sort_by_key(|(_, graphic)| **graphic);
        own.dedup_by_key(|(_, graphic)| **graphic);
        graphics.extend(own);
    }
    report.unique("the graphic", graphics);
    if defaults.is_empty() {
        report
            .error(top, "missing-key", "no container has `default = true`")
            .mend("set it on the one that unlisted containers should look like");
    }
    report.unique(
        "the setting",
        defaults.into_iter().map(|at| (at, "default = true")),
    );
    Containers::new(file.container)
}
