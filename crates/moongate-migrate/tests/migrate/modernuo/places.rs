//! Named places and regions.

use moongate_migrate::modernuo::{Options, Part};
use moongate_values::{MapId, Music, Point3, RegionType};

use super::{assert_has, convert, convert_part};
use crate::bench::Bench;

#[test]
fn places_are_filed_under_their_nested_categories() {
    let bench = Bench::new(
        r#"--- Data/Locations/termur.json
{ "name": "Ter Mur",
  "locations": [{ "name": "Gate", "location": [1, 2, 3] }],
  "categories": [{ "name": "Towns", "categories": [{ "name": "In/Out", "locations": [
      { "name": "The \"Inn\"", "location": [4, 5, -6] },
      { "name": "Flat", "location": [4, 5] },
      { "location": [7, 8, 9] },
  ] }] }] }"#,
    );
    let error = convert_part(&bench, Part::Places, &Options::default()).unwrap_err();
    let faults = [
        "termur.json:5: in `location`, expected three numbers",
        "termur.json:6: `name` is missing",
    ];
    assert_has(&error.to_string(), &faults);
    assert_has(&convert(&bench), &faults);
    let catalog = bench.catalog();
    let places = catalog
        .locations()
        .iter()
        .filter(|place| place.map == MapId::TerMur);
    assert_eq!(
        Vec::from_iter(places.map(|place| (&*place.category, &*place.name, place.location))),
        [
            ("", "Gate", Point3::new(1, 2, 3)),
            ("Towns/In-Out", "The \"Inn\"", Point3::new(4, 5, -6))
        ]
    );
    assert!(
        catalog
            .locations()
            .iter()
            .any(|place| place.name == "Britain")
    );
}

#[test]
fn a_town_gets_the_weather_of_its_map() {
    let bench = Bench::new(
        r#"--- regions.json
[{ "$type": "TownRegion", "Map": "Trammel", "Name": "Town", "Area": [{ "x1": 0, "y1": 0, "x2": 9, "y2": 9 }] }]"#,
    );
    convert(&bench);
    assert_eq!(
        bench.catalog().regions(MapId::Trammel)[0].weather,
        "temperate"
    );
}

#[test]
fn regions_take_their_rules_from_their_class_and_their_parent() {
    let bench = Bench::new(
        r#"--- regions.json
[{ "$type": "TownRegion", "Map": "Malas", "Name": "Town", "Priority": 40, "Music": "Tavern01",
   "Area": [{ "x1": 0, "y1": 0, "x2": 100, "y2": 100 }], "GoLocation": { "x": 5, "y": 6, "z": 7 } },
 { "$type": "BaseRegion", "Map": "Malas", "Parent": { "Name": "Town", "Map": "Malas" }, "NoLogoutDelay": true,
   "Area": [{ "x1": 10, "y1": 10, "z1": 20, "x2": 20, "y2": 20, "z2": 128 }] },
 { "$type": "GuardedRegion", "Map": "Malas", "Name": "Slum", "GuardsDisabled": true, "Shape": "round",
   "Area": [{ "x": 200, "y": 0, "width": 10, "height": 10 }] },
 { "$type": "JailRegion", "Map": "Malas", "Name": "Cells", "Area": [{ "x1": 300, "y1": 0, "x2": 310, "y2": 10 }] },
 { "Map": "Malas", "Name": "Ruin", "MaxExpansion": "SE", "Area": [{ "x1": 0, "y1": 0, "x2": 9, "y2": 9 }] },
 { "Map": "Malas", "Name": "Line", "Area": [{ "x1": 0, "y1": 0, "x2": 0, "y2": 9 }] }]"#,
    );
    assert_has(
        &convert(&bench),
        &[
            "Ruin: skipped, only on the maps of older",
            "Line: skipped, malformed",
            "1  regions: Shape",
        ],
    );
    let catalog = bench.catalog();
    let at = |x, y, z| {
        catalog
            .regions_at(MapId::Malas, Point3::new(x, y, z))
            .next()
    };
    let town = at(15, 15, 19).unwrap();
    assert_eq!(
        (town.kind, town.guarded, town.housing),
        (RegionType::Town, true, false)
    );
    assert_eq!(town.go_location, Some(Point3::new(5, 6, 7)));
    let inn = at(15, 15, 20).unwrap();
    assert_eq!(
        (inn.instant_logout, inn.guarded, inn.housing),
        (true, true, false)
    );
    assert_eq!(
        (inn.music, inn.priority, inn.go_location),
        (Some(Music::Tavern01), 40, None)
    );
    assert!(!at(209, 9, 0).unwrap().guarded && at(210, 9, 0).is_none());
    assert!(!at(300, 0, 0).unwrap().recall_out);
}
