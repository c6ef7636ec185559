use std::collections::BTreeSet;

use moongate_content::{Equipment, Mobile, MobileFile, RaceData, Value};
use moongate_values::{Gender, Layer, Named, TileTable};

use super::declared::Declared;
use super::dialogue;
use crate::catalog::{Dialogues, Templates, layers_taken, name_list_id};
use crate::files::Place;
use crate::registry::Registry;
use crate::report::Report;
use crate::{ItemTemplate, MobileTemplate};

pub(super) const FOLDER: &str = "templates/mobiles/";

/// What a mobile can refer to.
pub(super) struct Known<'a> {
    pub(super) tiles: &'a TileTable,
    pub(super) items: &'a Templates<ItemTemplate>,
    pub(super) loots: &'a Registry,
    pub(super) carves: &'a Registry,
    pub(super) name_lists: &'a Registry,
    pub(super) classes: &'a Registry,
    pub(super) rooms: &'a Registry,
    /// Empty if its file is absent or wrong.
    pub(super) races: &'a [RaceData],
}

pub(super) fn compile(
    known: &Known<'_>,
    report: &mut Report<'_>,
) -> (Templates<MobileTemplate>, Dialogues) {
    let files = report.claim(FOLDER);
    let (mut entries, mut flags) = (Vec::new(), BTreeSet::new());
    for (at, file) in report.read::<MobileFile>(&files) {
        flags.extend(file.script_flags);
        entries.extend(at.each("mobile", file.mobile));
    }
    dialogue::check(&entries, &mut flags, known, report);
    let declared = Declared::new(
        "mobile template",
        FOLDER,
        entries,
        |mobile| &mobile.id,
        report,
    )
    .with_aliases(report);
    for (at, mobile) in &declared.entries {
        check_references(*at, mobile, known, report);
        if let Some(equipment) = mobile.equipment.as_ref().filter(|_| report.is_sound(*at)) {
            check_layers(*at, equipment, known, report);
        }
    }
    let mobiles = declared.resolve(MobileTemplate::new, report);
    let dialogues = dialogue::compile(&mobiles, flags, report);
    (mobiles, dialogues)
}

fn check_references(at: Place<'_>, mobile: &Mobile, known: &Known<'_>, report: &mut Report<'_>) {
    known.loots.resolve_all(
        at,
        "loot",
        mobile.loot.as_deref().unwrap_or_default(),
        report,
    );
    if let Some(id) = mobile.carve.as_ref().filter(|id| !id.is_empty()) {
        known.carves.resolve(at.key("carve"), id, report);
    }
    for (at, entry) in at.each("equipment", mobile.equipment.iter().flatten()) {
        known
            .items
            .registry
            .resolve_all(at, "items", &entry.items, report);
    }
    let classes = mobile.class.as_deref().unwrap_or_default();
    known.classes.resolve_all(at, "class", classes, report);
    if matches!(mobile.group, Some(Value::Integer(_) | Value::Float(_))) {
        let message = "`group` must be a name in quotes, `true` or `false`";
        report.error(at.key("group"), "invalid-value", message);
    }
    if let Some(list) = &mobile.name_list {
        check_name_list(at.key("name_list"), list, known.name_lists, report);
    }
    if let Some(race) = mobile.race
        && !known.races.is_empty()
        && known.races.iter().all(|data| data.race != race)
    {
        report.error(
            at.key("race"),
            "unknown-id",
            format!("`{race}` is not in `data/races.toml`"),
        );
    }
}

fn check_name_list(at: Place<'_>, list: &str, lists: &Registry, report: &mut Report<'_>) {
    let [male, female] = [Gender::Male, Gender::Female].map(|gender| name_list_id(list, gender));
    if male == female {
        lists.resolve(at, &male, report);
    } else if let Some(absent) = [&male, &female].into_iter().find(|id| !lists.may_exist(id)) {
        report
            .error(at, "unknown-id", format!("unknown name list `{absent}`"))
            .mend(format!(
                "`{list}` needs both `{male}` and `{female}` in `data/names.toml`"
            ));
    }
}

/// Warns of equipment that cannot be worn, alone or with an earlier entry. The client can crash on
/// two items on one layer, so a roll puts such an item in the backpack.
fn check_layers(
    at: Place<'_>,
    equipment: &[Equipment],
    known: &Known<'_>,
    report: &mut Report<'_>,
) {
    let mut earlier: Vec<(Place<'_>, Option<Gender>, u64)> = Vec::new();
    for (at, entry) in at.each("equipment", equipment) {
        let indexes = entry
            .items
            .iter()
            .filter_map(|id| known.items.registry.get(id));
        let items: Vec<_> = indexes
            .flat_map(|index| known.items.sound_candidates(index))
            .collect();
        let is_known =
            |item: &ItemTemplate| item.layer.is_some() || known.tiles.get(item.item_id).is_some();
        if let Some(item) = items
            .iter()
            .find(|item| item.worn_on() == Layer::None && is_known(item))
        {
            let message = format!("`{}` has no layer, so it goes into the backpack", item.id);
            report.warning(at.key("items"), "layer", message);
        }
        let layers = items
            .iter()
            .fold(0, |layers, item| layers | layers_taken(item));
        let clash = earlier.iter().find(|(_, gender, taken)| {
            taken & layers != 0 && gender.zip(entry.gender).is_none_or(|(a, b)| a == b)
        });
        if let Some((first, _, taken)) = clash
            && let Some(layer) = Layer::ALL
                .iter()
                .find(|layer| (taken & layers) >> layer.number() & 1 == 1)
        {
            report
                .warning(
                    at.key("items"),
                    "layer",
                    format!("two pieces of equipment can need the layer `{layer}`"),
                )
                .related(
                    first.key("items"),
                    "this one is worn, and the other goes into the backpack",
                )
                .mend("to have one or the other, list both in one `items`");
        }
        earlier.push((at, entry.gender, layers));
    }
}
