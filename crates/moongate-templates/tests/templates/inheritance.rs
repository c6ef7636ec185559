use std::time::Duration;

use moongate_templates::values::{AccessLevel, Graphic, Layer, Weight};
use moongate_templates::{Kind, content::Model};
use serde_json::json;

use crate::catalog;

const FAMILY: &str = r#"
--- templates/items/a.toml
[[item]]
id = "base"
aliases = ["old_base"]
comment = "for the base alone"
item_id = 0x0F61
hue = 5
rarity = "epic"
script_id = "blade"
visibility = "GameMaster"
tags = { a = "1", b = 2 }
[[item]]
id = "child"
base_id = "old_base"
item_id = 0
script_id = ""
tags = { c = true }
[[item]]
id = "grandchild"
aliases = ["heir"]
base_id = "child"
hue = 0
--- templates/carves/a.toml
carve = [{ id = "hide" }]
--- templates/mobiles/a.toml
[[mobile]]
id = "base"
carve = "hide"
skills = { Tactics = 50, magery = 10 }
resistances = { fire = 5 }
sounds = { idle = 1, death = 2 }
tags = { a = "1", b = "2" }
equipment = [{ items = ["bow"] }]
[[mobile]]
id = "child"
base_id = "base"
carve = ""
skills = { magery = 90 }
sounds = { death = 3 }
tags = { b = "3" }
equipment = []
"#;

#[test]
fn an_item_takes_what_it_leaves_unset_and_replaces_tags() {
    let catalog = catalog(FAMILY);
    let item = catalog.item("heir").unwrap();
    assert_eq!(
        item.to_json(),
        json!({ "id": "grandchild", "aliases": ["heir"], "base_id": "child", "item_id": 0x0F61, "hue": 0,
                "script_id": "", "visibility": "game_master", "tags": { "c": true } })
    );
    assert_eq!(
        (item.script(), item.visible_to(), item.reach()),
        (None, AccessLevel::GameMaster, 2)
    );
    assert_eq!(catalog.item("base").unwrap().script(), Some("blade"));
    assert_eq!(catalog.closest_item("grandchidl"), Some("grandchild"));
}

#[test]
fn a_mobile_merges_its_tables_and_replaces_its_lists() {
    let catalog = catalog(FAMILY);
    let child = catalog.mobile("child").unwrap();
    assert_eq!(
        child.to_json(),
        json!({ "id": "child", "base_id": "base", "carve": "", "equipment": [],
                "skills": { "magery": 90, "tactics": 50 }, "resistances": { "fire": 5 },
                "sounds": { "idle": 1, "death": 3 }, "tags": { "a": "1", "b": "3" } })
    );
    assert_eq!(
        (child.carve_id(), catalog.mobile("base").unwrap().carve_id()),
        (None, Some("hide"))
    );
}

#[test]
fn each_value_tells_where_it_came_from() {
    let catalog = catalog(FAMILY);
    let lines = |kind, id| -> Vec<String> {
        let keys = catalog.explain(kind, id).unwrap().keys.into_iter();
        keys.map(|key| {
            let origin = key
                .origin
                .map(|at| format!("{}:{}", at.template, at.location.line().unwrap()));
            format!(
                "{} = {} from {}",
                key.key,
                key.value,
                origin.as_deref().unwrap_or("default")
            )
        })
        .collect()
    };
    assert_eq!(
        lines(Kind::Item, "heir"),
        [
            "id = \"grandchild\" from grandchild:18",
            "aliases = [\"heir\"] from grandchild:19",
            "base_id = \"child\" from grandchild:20",
            "item_id = 0x0F61 from base:5",
            "hue = 0x0000 from grandchild:21",
            "rarity = \"common\" from default",
            "script_id = \"\" from child:15",
            "visibility = \"game_master\" from base:9",
            "tags = { c = true } from child:16",
        ]
    );
    let mobile = lines(Kind::Mobile, "child");
    assert!(
        mobile.contains(&"skills.tactics = 50 from base:4".into()),
        "{mobile:#?}"
    );
    assert!(
        mobile.contains(&"skills.magery = 90 from child:13".into()),
        "{mobile:#?}"
    );
    assert_eq!(
        catalog.explain(Kind::Item, "heir").unwrap().json["rarity"],
        "common"
    );
    assert_eq!(
        catalog.explain(Kind::Carve, "hide").unwrap().json,
        json!({ "id": "hide", "message": 0 })
    );
    assert!(catalog.explain(Kind::Shop, "hide").is_none());
}

#[test]
fn physical_facts_come_from_the_template_and_else_from_the_graphic() {
    let catalog = catalog(
        "--- templates/items/a.toml\nitem = [{ id = \"rack\", max_items = 3, max_weight = 0 }]",
    );
    let facts =
        |id, graphic| catalog.item_facts(catalog.item(id).map(AsRef::as_ref), Graphic(graphic));
    let sword = facts("longsword", 0x0F61);
    assert_eq!(
        (sword.weight, sword.layer, sword.movable, sword.stackable),
        (Weight(700), Layer::OneHanded, true, false)
    );
    assert_eq!(
        (
            facts("gold_coin", 0x0EED).weight,
            facts("gold_coin", 0x0EED).stackable
        ),
        (Weight(2), true)
    );
    let changed = facts("longsword", 0x0ED4);
    assert_eq!((changed.movable, changed.layer), (false, Layer::None));
    assert_eq!(
        [
            facts("bow", 0x13B2).two_handed,
            facts("shield", 0x1B76).two_handed
        ],
        [true, false]
    );
    assert_eq!(
        [0x0E75, 0x0E76, 0x0F61].map(|graphic| facts("gone", graphic).container),
        [true, true, false]
    );
    assert_eq!(
        facts("backpack", 0x0E75).max_weight,
        Some(Weight::stones(400))
    );
    let rack = facts("rack", 0);
    assert_eq!(
        (rack.container, rack.max_items, rack.max_weight),
        (true, Some(3), None)
    );
    assert_eq!(
        [0x0E76, 0x0E75].map(|graphic| catalog.container(Graphic(graphic)).unwrap().gump),
        [0x3D, 0x3C]
    );
}

#[test]
fn what_decays_and_when() {
    for (keys, minutes) in [
        ("", Some(60)),
        ("decay_minutes = 5", Some(5)),
        ("decays = false", None),
        ("visibility = 'game_master'", None),
        ("movable = false", None),
        ("movable = false\ndecays = true", None),
        ("movable = false\ndecay_minutes = 45", None),
        (
            "movable = false\ndecays = true\ndecay_minutes = 45",
            Some(45),
        ),
    ] {
        let catalog = catalog(&format!(
            "--- templates/items/a.toml\n[[item]]\nid = 'a'\n{keys}"
        ));
        let decay = |id| {
            catalog
                .item_facts(catalog.item(id).map(AsRef::as_ref), Graphic(0x0F61))
                .decay
        };
        assert_eq!(decay("a"), minutes.map(Duration::from_mins), "{keys}");
        assert_eq!(decay("gone"), None);
    }
}
