use moongate_templates::values::{BodyType, Gender, MapId, Music, Point3};

use crate::catalog;

#[test]
fn overlapping_regions_rank_by_priority_then_child_then_file_order() {
    let catalog = catalog(
        r#"
--- data/regions/felucca.toml
region = [
    { name = "Town", areas = ["(0, 0)..(9, 9)"], music = "Britain1", guarded = true },
    { name = "Fair", areas = [{ x1 = 0, y1 = 0, x2 = 9, y2 = 9 }] },
    { name = "Inn", areas = ["(0, 0)+(5, 5)"], parent = "Town" },
    { name = "Cellar", areas = [{ bounds = "(0, 0)..(5, 5)", z2 = 0 }], priority = 51 },
]"#,
    );
    let at = |x, z| -> Vec<_> {
        catalog
            .regions_at(MapId::Felucca, Point3::new(x, 1, z))
            .map(|region| region.name.as_deref().unwrap())
            .collect()
    };
    assert_eq!(at(4, -1), ["Cellar", "Inn", "Town", "Fair"]);
    assert_eq!(
        (at(4, 0), at(5, -1), at(9, 0)),
        (vec!["Inn", "Town", "Fair"], vec!["Town", "Fair"], vec![])
    );
    let inn = &catalog.regions(MapId::Felucca)[1];
    assert_eq!((inn.music, inn.guarded), (Some(Music::Britain1), false));
}

#[test]
fn a_title_is_that_of_the_highest_thresholds_reached() {
    let catalog = catalog(
        r#"
--- data/titles.toml
titles = [
    { fame = 100, karma = 0, title = "Lord", female_title = "Lady" },
    { fame = 100, karma = -50, title = "Dread" },
    { fame = 0, karma = 0, title = "" },
    { fame = 0, karma = -50, title = "Rude" },
]"#,
    );
    let titles = [(100, 0), (100, -1), (99, 7), (-5, -999)]
        .map(|(fame, karma)| catalog.title(fame, karma, Gender::Female));
    assert_eq!(titles, ["Lady", "Dread", "", "Rude"]);
    assert_eq!(catalog.title(500, 500, Gender::Male), "Lord");
}

#[test]
fn english_fills_the_gaps_of_the_shards_language() {
    let catalog = catalog(
        r#"
--- config/moongate.toml
localization.language = "ITA"
--- data/messages/eng.toml
messages = { 1 = "Hello {0}", 2 = "{{{1,5}|{0,-3}|{1:X4}|{2:f1}}}" }
--- data/messages/ita/greetings.toml
messages.1 = "Ciao {0}""#,
    );
    let text = |id| {
        catalog
            .message(id)
            .unwrap()
            .format(&["é".into(), 255.into(), 2.0.into()])
    };
    assert_eq!([text(1), text(2)], ["Ciao é", "{  255|é  |00FF|2.0}"]);
}

#[test]
fn what_lies_off_the_loaded_maps_is_left_out() {
    let catalog = catalog(
        r#"
--- data/locations.toml
location = [
    { map = "felucca", name = "In", location = "(999, 1, 0)" },
    { map = "felucca", name = "Out", location = "(1000, 1, 0)" },
    { map = "malas", name = "Away", location = "(1, 1, 0)" },
]
--- data/moongates.toml
facet = [{ map = "felucca", cliloc = "0x10", selected_cliloc = 2, destination = [
    { name = "In", cliloc = 3, location = "(1, 1, 0)" },
    { name = "Out", cliloc = 3, location = "(1, 1000, 0)" },
] }]
--- templates/spawns/malas/a.toml
spawn = [{ id = "away", map = "felucca", mobile_ids = ["rat"], areas = [{ x1 = 1, y1 = 1, x2 = 1, y2 = 1 }] }]
--- templates/decorations/britannia/a.toml
decoration = [{ item_id = 1, locations = [[1, 2, -3]], args = ["x"], extras = [{ a = 1 }] }]"#,
    );
    assert_eq!(
        catalog
            .locations()
            .iter()
            .map(|place| &place.name)
            .collect::<Vec<_>>(),
        ["In"]
    );
    assert_eq!(
        catalog.moongates()[0]
            .destination
            .iter()
            .map(|gate| &gate.name)
            .collect::<Vec<_>>(),
        ["In"]
    );
    assert_eq!(
        (
            catalog.spawns().count(),
            catalog.spawn("away").unwrap().map_id()
        ),
        (0, MapId::Malas)
    );
    let set = &catalog.decorations()[0];
    assert_eq!(set.maps, [MapId::Felucca, MapId::Trammel]);
    assert_eq!(set.blocks[0].locations, [Point3::new(1, 2, -3)]);
    assert_eq!(
        [17, 18, 210, 401, 402].map(|body| catalog.body_type(body)),
        [
            BodyType::Monster,
            BodyType::Empty,
            BodyType::Animal,
            BodyType::Human,
            BodyType::Empty
        ]
    );
}

#[test]
fn a_shop_takes_prices_from_items_and_reaches_the_candidates_of_its_vendors() {
    let catalog = catalog(
        r#"
--- templates/mobiles/a.toml
mobile = [{ id = "beast", one_of = ["rat", "troll"] }]
--- templates/shops/a.toml
shop = [
    { id = "smith", vendors = ["beast"], buy = [{ item = "longsword" }, { item = "longsword", price = 9 }], sell = [{ item = "longsword" }] },
    { id = "cheese", vendors = ["rat"] },
]
--- data/taming.toml
creature = [{ template = "beast", min_skill = 29.1 }]"#,
    );
    let smith = catalog.shop_of("troll").unwrap();
    assert_eq!(
        smith
            .wares()
            .iter()
            .chain(smith.wanted())
            .map(|offer| offer.price)
            .collect::<Vec<_>>(),
        [50, 9, 25]
    );
    assert_eq!(catalog.shop_of("rat").unwrap().id, "cheese");
    assert_eq!(catalog.tamable("rat").unwrap().slots, 1);
}
