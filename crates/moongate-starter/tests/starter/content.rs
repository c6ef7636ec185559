//! The starter root itself.

use moongate_templates::{Catalog, Options, load};
use moongate_values::{Gender, Hue, Layer, Named, Point3, Race, Skill, TileFlags, TileTable};

fn catalog(tiles: TileTable) -> Catalog {
    let loaded = load(&moongate_starter::source(), tiles, &Options::default());
    let shown: Vec<_> = loaded.diagnostics.iter().map(ToString::to_string).collect();
    assert!(shown.is_empty(), "{}", shown.join("\n"));
    loaded.catalog.unwrap()
}

#[test]
fn items_behave_alike_with_and_without_tile_facts() {
    let (with, without) = (
        catalog(TileTable::built_in()),
        catalog(TileTable::default()),
    );
    for (item, twin) in with.items().iter().zip(without.items()) {
        let facts = with.item_facts(Some(item), item.item_id);
        assert_eq!(
            facts,
            without.item_facts(Some(twin), twin.item_id),
            "{}",
            item.id
        );
    }
}

#[test]
fn the_built_in_tiles_describe_every_starter_graphic() {
    let catalog = catalog(TileTable::built_in());
    for item in catalog.items().iter().filter(|item| item.item_id.0 != 0) {
        let tile = catalog.tiles().get(item.item_id);
        let tile = tile.unwrap_or_else(|| panic!("no tile for {}", item.id));
        assert!(item.name.is_some() && item.weight.is_some(), "{}", item.id);
        assert_eq!(Some(tile.layer), item.layer, "{}", item.id);
        assert_eq!(
            tile.flags.has(TileFlags::WEARABLE),
            tile.layer != Layer::None,
            "{}",
            item.id
        );
        // A quest's single item may borrow the graphic of a pile, but not the reverse.
        assert!(
            tile.flags.has(TileFlags::STACKABLE) || item.stackable == Some(false),
            "{}",
            item.id
        );
        assert_eq!(
            tile.flags.has(TileFlags::CONTAINER),
            // The bank box's limit is a setting.
            item.max_items.is_some() || item.id == "bank_box",
            "{}",
            item.id
        );
    }
}

#[test]
fn every_skill_brings_something_to_every_race() {
    let catalog = catalog(TileTable::built_in());
    for (&skill, &race) in Skill::ALL
        .iter()
        .flat_map(|s| Race::ALL.iter().map(move |r| (s, r)))
    {
        let mut sets = catalog.starting_sets().iter();
        let found = sets.any(|set| set.skill == Some(skill) && set.race.is_none_or(|r| r == race));
        assert!(found, "{skill} {race}");
    }
}

#[test]
fn every_race_and_gender_is_dressed_in_what_the_weakest_can_wear() {
    let catalog = catalog(TileTable::built_in());
    let sets = catalog.starting_sets();
    for &race in Race::ALL {
        for gender in [Gender::Male, Gender::Female] {
            let set = sets
                .iter()
                .find(|set| (set.race, set.gender) == (Some(race), Some(gender)));
            assert!(
                set.unwrap()
                    .items
                    .iter()
                    .filter(|entry| entry.equip)
                    .count()
                    >= 3
            );
        }
    }
    let worn = sets
        .iter()
        .flat_map(|set| &set.items)
        .filter(|entry| entry.equip);
    for id in worn.flat_map(|entry| &entry.items) {
        let item = catalog.item(id).unwrap();
        assert!(
            item.worn_on() != Layer::None && item.strength_required <= Some(10),
            "{id}"
        );
    }
}

/// ClassicUO sends each entry of its palettes plus one.
#[test]
fn the_ends_of_the_clients_palettes_are_allowed() {
    let catalog = catalog(TileTable::built_in());
    for (race, skin, hair) in [
        (Race::Human, [0x03E9, 0x0421], [0x044D, 0x047C]),
        (Race::Elf, [0x00BE, 0x0902], [0x0033, 0x0852]),
        (Race::Gargoyle, [0x06DA, 0x06F2], [0x06DF, 0x076A]),
    ] {
        let race = catalog.race(race).unwrap();
        for (allowed, palette) in [(&race.skin_hues, skin), (&race.hair_hues, hair)] {
            for entry in palette {
                assert!(
                    allowed.iter().any(|hues| hues.contains(Hue(entry + 1))),
                    "{entry:#X}"
                );
            }
        }
    }
}

#[test]
fn characters_start_in_britain_and_the_earlier_ids_resolve() {
    let catalog = catalog(TileTable::built_in());
    assert_eq!(
        catalog.starting_cities()[0].location,
        Point3::new(1496, 1628, 10)
    );
    assert_eq!(catalog.item("0x0e75_backpack").unwrap().id, "backpack");
    assert_eq!(catalog.item("0x0eed_gold_coin").unwrap().id, "gold_coin");
}

#[test]
fn the_settings_file_states_the_defaults() {
    assert_eq!(
        *catalog(TileTable::default()).settings(),
        moongate_templates::Settings::default()
    );
}

#[test]
fn each_editor_rule_names_a_schema_that_ships() {
    let (shipped, schemas) = (moongate_starter::shipped(), moongate_starter::generated());
    let taplo: toml_edit::DocumentMut = shipped[".taplo.toml"].parse().unwrap();
    let rules = taplo["rule"].as_array_of_tables().unwrap();
    assert_eq!(rules.len(), moongate_content::file_kinds().len());
    for rule in rules {
        let path = rule["schema"]["path"]
            .as_str()
            .unwrap()
            .strip_prefix("./")
            .unwrap();
        let schema: serde_json::Value = serde_json::from_str(&schemas[path]).unwrap();
        assert!(schema["properties"].is_object(), "{path}");
    }
}
