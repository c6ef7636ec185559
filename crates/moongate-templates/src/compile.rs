//! From the model to a catalog: inheritance, and every check that spans more than one key.

mod books;
mod characters;
mod inherit;
mod items;
mod leftovers;
mod places;
pub(crate) mod settings;
mod starting_items;

use std::sync::Arc;

use moongate_values::TileTable;

use crate::Catalog;
use crate::report::Report;

/// The catalog is meaningful only if `report` holds no error afterwards.
pub(crate) fn catalog(tiles: Arc<TileTable>, report: &mut Report<'_>) -> Catalog {
    let settings = settings::read(report);
    let maps = places::maps(report);
    let starting_cities = places::starting_cities(&maps, report);
    let skills = characters::skills(report);
    let professions = characters::professions(&skills, report);
    let items = items::compile(items::read(report), &tiles, report);
    settings.check_templates(&items, report);
    let books = books::compile(&items, report);
    let catalog = Catalog {
        starting_sets: starting_items::compile(&items, &books, &settings.values, report),
        motd: books::motd(report),
        races: characters::races(report),
        banned_names: characters::banned_names(report),
        bodies: characters::bodies(report),
        containers: items::containers(report),
        settings: settings.values,
        tiles,
        items,
        books,
        maps,
        starting_cities,
        skills,
        professions,
        files: Vec::new(),
    };
    leftovers::report_unread(report);
    catalog
}
