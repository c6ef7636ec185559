//! Templates that nothing names.

use std::collections::HashSet;

use moongate_templates::{Catalog, Kind};

use crate::Outside;
use crate::findings::Findings;
use crate::rules::any_root::{UNUSED_LOOT, UNUSED_TEMPLATE};
use crate::subject::Subject;
use crate::survey::Survey;

/// The ids and aliases that content names, by kind.
#[derive(Default)]
struct Named<'a>(HashSet<(Kind, &'a str)>);

pub(super) fn check(survey: &Survey<'_>, outside: &Outside, findings: &mut Findings<'_>) {
    let catalog = survey.catalog;
    let mut named = Named::default();
    named.by_templates(catalog);
    named.by_tables(catalog);
    named.by_data(catalog);
    named.add(Kind::Item, &outside.server_templates);

    let is_unused = |kind, id: &String, aliases: &[String]| {
        let mut names = std::iter::once(id).chain(aliases);
        !names.any(|name| named.0.contains(&(kind, name))) && !survey.quoted.holds_any(id, aliases)
    };
    let items = (catalog.items().iter()).filter(|it| is_unused(Kind::Item, &it.id, &it.aliases));
    let mobiles =
        (catalog.mobiles().iter()).filter(|it| is_unused(Kind::Mobile, &it.id, &it.aliases));
    let lists = (catalog.npc_lists()).filter(|it| is_unused(Kind::NpcList, &it.id, &[]));
    let carves = (catalog.carves()).filter(|it| is_unused(Kind::Carve, &it.id, &[]));
    let unused = (items.map(|it| Subject::item(it)))
        .chain(mobiles.map(|it| Subject::mobile(it)))
        .chain(lists.map(Subject::npc_list))
        .chain(carves.map(Subject::carve));
    for subject in unused {
        findings.add(UNUSED_TEMPLATE, &subject, "id", "is used by nothing");
    }
    for shop in catalog.shops().filter(|shop| shop.vendors.is_empty()) {
        (findings.add(UNUSED_TEMPLATE, &Subject::shop(shop), "id", "has no vendor"))
            .mend("list a mobile in its `vendors`, or remove it");
    }
    for table in (catalog.loots()).filter(|it| is_unused(Kind::Loot, &it.id, &[])) {
        findings.add(
            UNUSED_LOOT,
            &Subject::loot(table),
            "id",
            "is used by nothing",
        );
    }
}

impl<'a> Named<'a> {
    fn add(&mut self, kind: Kind, ids: impl IntoIterator<Item = &'a String>) {
        self.0.extend(ids.into_iter().map(|id| (kind, id.as_str())));
    }

    fn by_templates(&mut self, catalog: &'a Catalog) {
        for item in catalog.items() {
            self.add(Kind::Item, item.base_id.iter().chain(&item.one_of));
            self.add(Kind::Loot, item.loot.iter().flatten());
        }
        for mobile in catalog.mobiles() {
            self.add(Kind::Mobile, mobile.base_id.iter().chain(&mobile.one_of));
            self.add(Kind::Loot, mobile.loot.iter().flatten());
            self.add(Kind::Carve, &mobile.carve);
            let equipment = mobile.equipment.iter().flatten();
            self.add(Kind::Item, equipment.flat_map(|it| &it.items));
            let traded =
                (mobile.dialogue.iter().flatten()).flat_map(|it| it.gift.iter().chain(&it.give));
            let goods = mobile.inventory.iter().flatten().chain(traded);
            self.add(Kind::Item, goods.map(|it| &it.item));
        }
        for book in catalog.books() {
            self.add(Kind::Item, [&book.item_template]);
            self.add(
                Kind::Item,
                book.attachments.iter().map(|it| &it.item_template),
            );
        }
    }

    fn by_tables(&mut self, catalog: &'a Catalog) {
        for entry in catalog.loots().flat_map(|it| &it.entries) {
            self.add(Kind::Item, &entry.item_id);
            self.add(Kind::Loot, &entry.loot_template_id);
        }
        for entry in catalog.carves().flat_map(|it| &it.entries) {
            self.add(Kind::Item, [&entry.item]);
        }
        for entry in catalog.npc_lists().flat_map(|it| &it.entries) {
            self.add(Kind::Mobile, &entry.mobile_id);
            self.add(Kind::NpcList, &entry.npc_list_id);
        }
        // Those of maps that the shard lacks count too: they come back with their map.
        for region in (catalog.ids(Kind::Spawn).iter()).filter_map(|id| catalog.spawn(id)) {
            self.add(Kind::Mobile, &region.mobile_ids);
            self.add(Kind::NpcList, &region.npc_list_ids);
            self.add(Kind::Item, &region.item_ids);
        }
        for shop in catalog.shops() {
            self.add(Kind::Mobile, &shop.vendors);
            self.add(
                Kind::Item,
                shop.buy.iter().chain(&shop.sell).map(|it| &it.item),
            );
        }
    }

    fn by_data(&mut self, catalog: &'a Catalog) {
        let ultima = &catalog.settings().ultima;
        let (items, crime) = (&ultima.items, &ultima.crime);
        self.add(Kind::Item, [&items.backpack_template, &items.gold_template]);
        self.add(
            Kind::Mobile,
            [&crime.guard_template, &crime.archer_guard_template],
        );
        let starting = catalog.starting_sets().iter().flat_map(|it| &it.items);
        self.add(Kind::Item, starting.flat_map(|it| &it.items));
        self.add(
            Kind::Item,
            catalog.pet_foods().iter().flat_map(|it| &it.items),
        );
        for spell in catalog.spells() {
            self.add(Kind::Item, [&spell.scroll]);
            self.add(Kind::Item, spell.reagents.iter().map(|it| &it.template));
        }
    }
}
