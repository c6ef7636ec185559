//! From the model to a catalog: inheritance, and every check that spans more than one key.

mod areas;
mod books;
mod characters;
mod classes;
mod creatures;
mod declared;
mod decorations;
mod dialogue;
mod frameworks;
mod gumps;
mod inherit;
mod items;
mod leftovers;
mod loot;
mod messages;
mod mobiles;
mod places;
mod regions;
mod release_note;
pub(crate) mod settings;
mod shops;
mod spawns;
mod starting_items;

use std::sync::Arc;

use moongate_values::TileTable;

use crate::Catalog;
use crate::catalog::Keywords;
use crate::report::Report;

/// The catalog is meaningful only if `report` holds no error afterwards.
pub(crate) fn catalog(tiles: Arc<TileTable>, report: &mut Report<'_>) -> Catalog {
    let settings = settings::read(report);
    let weather = regions::weather(report);
    let maps = places::maps(&weather.registry, report);
    let areas = areas::compile(&maps, report);
    let skills = characters::skills(report);
    let professions = characters::professions(&skills, report);
    let classes = classes::compile(&professions, report);
    let races = characters::races(report);
    let name_lists = creatures::name_lists(report);

    let declared_loots = loot::read(report);
    let items = items::compile(&declared_loots.registry, &tiles, report);
    settings.check_templates(&items, report);
    areas::check_classes(&areas, &items, &classes.registry, report);
    let loots = loot::compile(declared_loots, &items, report);
    let carves = loot::carves(&items, report);
    let known = mobiles::Known {
        tiles: &tiles,
        items: &items,
        loots: &loots.registry,
        carves: &carves.registry,
        name_lists: &name_lists.registry,
        races: &races,
        rooms: &areas.rooms.registry,
        classes: &classes.registry,
    };
    let (mobiles, dialogues) = mobiles::compile(&known, report);
    settings.check_guards(&mobiles.registry, report);
    loot::check_totals(&items, |item| item.loot.as_deref(), &loots, report);
    loot::check_totals(&mobiles, |mobile| mobile.loot.as_deref(), &loots, report);
    let npc_lists = spawns::npc_lists(&mobiles, report);
    let books = books::compile(&items, report);
    let messages = messages::compile(&settings, report);

    let catalog = Catalog {
        spawns: spawns::compile(&items, &mobiles, &npc_lists, report),
        decorations: decorations::compile(report),
        shops: shops::compile(&items, &mobiles, report),
        starting_sets: starting_items::compile(&items, &books, &settings.values, report),
        starting_cities: places::starting_cities(&maps, report),
        moongates: places::moongates(&maps, report),
        locations: places::locations(&maps, report),
        jail: places::jail(&maps, report),
        regions: regions::compile(&weather.registry, report),
        banned_names: characters::banned_names(report),
        titles: characters::titles(report),
        bodies: creatures::bodies(report),
        tamables: creatures::tamables(&mobiles, report),
        pet_foods: creatures::pet_foods(&items.registry, report),
        spells: creatures::spells(&items.registry, report),
        containers: items::containers(report),
        motd: books::motd(report),
        keywords: Keywords::compile(report),
        gumps: gumps::compile(&messages, report),
        frameworks: frameworks::compile(&items, &settings.values, report),
        messages,
        scripts: crate::scripts::read(report),
        settings: settings.values,
        tiles,
        areas,
        items,
        loots,
        carves,
        mobiles,
        npc_lists,
        books,
        maps,
        weather,
        skills,
        professions,
        classes,
        dialogues,
        races,
        name_lists,
        files: Vec::new(),
    };
    if catalog.jail.is_some() {
        release_note::check(&catalog.books, report);
    }
    leftovers::report_unread(report);
    catalog
}
