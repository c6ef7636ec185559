//! Spawn regions and treasure chests.

use moongate_migrate::modernuo::{Options, Part};
use moongate_values::MapId;

use super::{after_uox, assert_has, body, convert, convert_part, convert_with};
use crate::bench::Bench;

const MOBILES: &str = "mobile = [
    { id = 'great_deer', aliases = ['hart'], body = 1 }, { id = 'cave_bat', body = 1 },
    { id = 'mudele', body = 1 }, { id = 'm_potter', body = 1 }, { id = 'f_potter', body = 1 },
]";
const FILLED: &str = "spawn = [{ id = 'a', mobile_ids = ['cave_bat'], areas = [{ x1 = 1, y1 = 1, x2 = 1, y2 = 1 }] }]";

fn spawner(map: &str, count: u32, entries: &[(&str, u32)], more: &str) -> String {
    let entries = entries
        .iter()
        .map(|(name, most)| format!(r#"{{ "name": "{name}", "maxCount": {most} }}"#));
    let entries = Vec::from_iter(entries).join(", ");
    format!(
        r#"{{ "map": "{map}", "location": [5, 100, 10], "count": {count}, "entries": [{entries}], {more} }},"#
    )
}

fn file(path: &str, spawners: &[String]) -> String {
    format!("--- Spawns/{path}.json\n[{}]\n", spawners.join("\n"))
}

/// The mobiles and the `max` of each region that a spawner becomes.
fn regions(count: u32, entries: &[(&str, u32)]) -> Vec<String> {
    let source = file("shared/malas/Wild", &[spawner("Malas", count, entries, "")]);
    let bench = after_uox(&source, "", MOBILES, "");
    convert(&bench);
    let catalog = bench.catalog();
    let converted = catalog
        .spawns()
        .filter(|spawn| spawn.id.contains("modernuo"));
    converted
        .map(|spawn| format!("{} {}", spawn.mobile_ids.join("+"), spawn.max))
        .collect()
}

#[test]
fn a_spawner_keeps_its_place_count_and_delays() {
    let bat = [("CaveBat", 3)];
    let bounds = r#""spawnBounds": { "start": { "x": 1, "y": 2, "z": -128 }, "end": { "x": 11, "y": 12, "z": 15 } }"#;
    let spawners = [
        spawner(
            "Malas",
            3,
            &bat,
            r#""homeRange": 8, "minDelay": "00:00:10", "maxDelay": "1.01:30:00""#,
        ),
        spawner("Malas", 1, &bat, bounds),
        spawner("Malas", 1, &bat, r#""region": "Field""#),
    ];
    let field = r#"[{ "Map": "Malas", "Name": "Field", "Area": [{ "x1": 50, "y1": 50, "x2": 60, "y2": 60 }] }]"#;
    let source = file("post-uoml/tokuno/BatCave", &spawners) + "--- regions.json\n" + field;
    let bench = after_uox(&source, "", MOBILES, "");
    convert(&bench);
    assert_eq!(
        body(&bench, "templates/spawns/malas/modernuo_bat_cave.toml"),
        r#"[[spawn]]
id = "tokuno_modernuo_post_uoml_bat_cave_0"
mobile_ids = ["cave_bat"]
max = 3
min_minutes = 1
max_minutes = 1530
areas = [{ x1 = 0, y1 = 92, x2 = 13, y2 = 108 }]
z = 26

[[spawn]]
id = "tokuno_modernuo_post_uoml_bat_cave_1"
mobile_ids = ["cave_bat"]
min_minutes = 5
max_minutes = 10
areas = [{ x1 = 1, y1 = 2, x2 = 10, y2 = 11 }]
z = 15

[[spawn]]
id = "tokuno_modernuo_post_uoml_bat_cave_2"
mobile_ids = ["cave_bat"]
min_minutes = 5
max_minutes = 10
areas = [{ x1 = 50, y1 = 50, x2 = 59, y2 = 59 }]
"#
    );
}

#[test]
fn classes_find_their_templates_and_share_the_count() {
    let all = [("GreatHart", 6), ("MudElemental", 6), ("Potter", 6)];
    assert_eq!(regions(6, &all), ["great_deer+m_potter+f_potter+mudele 6"]);
    assert_eq!(
        regions(6, &[("CaveBat", 6), ("GreatHart", 1)]),
        ["cave_bat 5", "great_deer 1"]
    );
    assert_eq!(
        regions(6, &[("CaveBat", 6), ("Unheard", 6), ("Unseen", 6)]),
        ["cave_bat 2"]
    );
    // Limits that add up to more than the count do not raise it.
    let crowded = [("CaveBat", 5), ("MudElemental", 5), ("GreatHart", 1)];
    assert_eq!(regions(6, &crowded), ["cave_bat+mudele 5", "great_deer 1"]);
}

#[test]
fn the_starters_creatures_give_way_to_migrated_ones_and_add_nothing_to_a_filled_map() {
    let wild = |map: &str, class| {
        let path = format!("shared/{}/Wild", map.to_lowercase());
        file(&path, &[spawner(map, 1, &[(class, 1)], "")])
    };
    let source =
        wild("Malas", "BlackBear") + &wild("Tokuno", "GrizzlyBear") + &wild("Felucca", "DireWolf");
    let mobiles = MOBILES
        .replace("mudele", "blackbear")
        .replace("m_potter", "grizbear");
    let bench = after_uox(&source, "", &mobiles, FILLED);
    convert(&bench);
    let catalog = bench.catalog();
    let converted = catalog.spawns().filter(|it| it.id.contains("modernuo"));
    let mobiles: Vec<_> = converted.flat_map(|it| &it.mobile_ids).collect();
    assert_eq!(mobiles, ["blackbear", "grizbear"]);
}

#[test]
fn a_map_that_uox3_fills_gets_only_guildmasters_unless_it_is_asked_for() {
    let town = [
        spawner("Felucca", 1, &[("CaveBat", 1)], ""),
        spawner("Felucca", 1, &[("PotterGuildmaster", 1)], ""),
    ];
    let source = file("shared/felucca/Town", &town)
        + &file(
            "uoml/malas/Old",
            &[spawner("Malas", 1, &[("CaveBat", 1)], "")],
        )
        + &file(
            "shared/malas/Odd",
            &[spawner("Malas", 1, &[("Unheard", 1)], "")],
        )
        + "--- Projects/UOContent/a.cs\nclass PotterGuildmaster : BaseGuildmaster {}";
    let bench = after_uox(&source, "", MOBILES, FILLED);
    let has = |name: &str| {
        bench
            .root()
            .join(format!("templates/spawns/felucca/modernuo_{name}.toml"))
            .exists()
    };
    assert_has(
        &convert(&bench),
        &[
            "UOX3 already fills the map",
            "of an older era: uoml",
            "no mobile template: Unheard",
        ],
    );
    assert!(has("guildmasters") && !has("town"));
    assert_eq!(
        convert_with(&bench, &Options::default())
            .unwrap()
            .changes()
            .count(),
        0
    );

    let mut options = Options::default();
    options.maps.push(MapId::Felucca);
    convert_with(&bench, &options).unwrap();
    assert!(has("town") && !has("guildmasters"));

    convert(&bench);
    options.only = Some("Bat".into());
    convert_part(&bench, Part::Spawns, &options).unwrap();
    assert!(has("bats") && has("guildmasters") && !has("town"));
}

#[test]
fn without_uox3_the_chests_convert_and_the_creatures_wait() {
    let entries = [
        ("TreasureChestLevel2", 1),
        ("CaveBat", 5),
        ("treasurechestlevel4", 2),
    ];
    let bench = Bench::new(&file(
        "shared/malas/Crypt",
        &[spawner("Malas", 5, &entries, "")],
    ));
    let error = convert_part(&bench, Part::Spawns, &Options::default()).unwrap_err();
    assert_has(&error.to_string(), &["run `moongate-convert uox` first"]);
    assert_has(
        &convert(&bench),
        &["UOX3's templates: spawns; run `moongate-convert uox` first"],
    );
    let catalog = bench.catalog();
    let chests = catalog.spawn("malas_chest_shared_crypt_0").unwrap();
    assert_eq!(
        chests.item_ids,
        ["treasure_chest_level_2", "treasure_chest_level_4"]
    );
    assert_eq!(chests.max, 3);
}

#[test]
fn a_map_with_uox3s_treasure_gets_chests_only_when_asked() {
    let chest = [spawner("Felucca", 1, &[("TreasureChestLevel1", 1)], "")];
    let source =
        file("shared/felucca/Old Crypt", &chest) + &file("shared/felucca/OldCrypt", &chest);
    let treasure = FILLED.replace("mobile_ids = ['cave_bat']", "item_ids = ['d_treasure_1']");
    let items = "item = [{ id = 'd_treasure_1', item_id = 1 }]";
    let bench = after_uox(
        &format!("{source}--- signs.cfg\n1 1 1 1 1 Inn"),
        items,
        MOBILES,
        &treasure,
    );
    assert_has(&convert(&bench), &["2  chest spawners: UOX3 has its own"]);
    convert_part(&bench, Part::Chests, &Options::default()).unwrap();
    let text = body(&bench, "templates/spawns/felucca/treasure_chests.toml");
    assert_has(&text, &["shared_old_crypt_0", "shared_old_crypt2_0"]);
}
