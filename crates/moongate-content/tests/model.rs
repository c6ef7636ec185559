//! Writing the model, and describing it. `moongate-templates` tests what reading reports.

#![allow(clippy::unwrap_used)]

use moongate_content::*;
use proptest::prelude::*;
use proptest::test_runner::{Config, RngSeed};
use serde_json::json;

fn read<T: Model>(text: &str) -> T {
    let parsed = T::parse(text);
    assert_eq!(parsed.problems, [], "{text}");
    parsed.value.unwrap()
}

fn stays<T: Model>(text: &str) {
    assert_eq!(read::<T>(text).to_toml(), text);
}

#[test]
fn tidy_files_are_written_back_as_they_are() {
    stays::<ItemFile>(
        r#"[[item]]
id = "gem"
item_id = 0x0F26
hue = [0x0005, "0x0007-0x0009"]
rarity = "random_of:common,rare"
weight = 0.07
amount = "2-3"
stackable = false

[item.tags]
"a b" = 1.0

[[item]]
id = "any"
one_of = ["gem", "gem"]
"#,
    );
    stays::<MobileFile>(
        r#"[[mobile]]
id = "guard"
body = 0x0190
gender = "random"
strength = "1d25+95"
karma = -2500
blood_hue = -1

[mobile.skills]
tactics = 50

[[mobile.equipment]]
items = ["skirt"]
gender = "female"
"#,
    );
    stays::<DecorationFile>(
        "[[decoration]]\ntype = \"Teleporter\"\nprops = { hue = 0x047E, point_dest = [1, 2, -3] }\nlocations = [[4, 5, 6]]\n",
    );
    stays::<RegionFile>(
        "[[region]]\nareas = [\"(0, 0)..(9, 9)\", { bounds = \"(1, 1)..(2, 2)\", z2 = 5 }]\nmark = false\n",
    );
    stays::<Book>(
        "title = \"A\"\ncontent = \"\"\"\none\ntwo\"\"\"\n\n[translations.ita]\ntitle = \"B\"\n",
    );
    stays::<Settings>("[ultima.world]\nview_range = 24\n");
}

#[test]
fn defaults_are_left_out_and_a_long_list_gets_a_line_for_each_entry() {
    let entries = "{ mobile_id = 'gorilla', weight = 1 }, ".repeat(4);
    assert_eq!(
        read::<NpcListFile>(&format!(
            "npc_list = [{{ id = 'a', comment = '', entries = [{entries}] }}]"
        ))
        .to_toml(),
        format!(
            "[[npc_list]]\nid = \"a\"\nentries = [\n{}]\n",
            "    { mobile_id = \"gorilla\" },\n".repeat(4)
        )
    );
}

#[test]
fn a_schema_holds_bounds_defaults_and_descriptions() {
    let item = &ItemFile::json_schema()["properties"]["item"]["items"];
    assert_eq!(
        (&item["required"], &item["additionalProperties"]),
        (&json!(["id"]), &json!(false))
    );
    let speed = &item["properties"]["speed"];
    assert_eq!(
        [&speed["type"], &speed["minimum"], &speed["maximum"]],
        [&json!("integer"), &json!(1), &json!(500)]
    );
    assert!(
        speed["description"]
            .as_str()
            .unwrap()
            .starts_with("Swings come")
    );
    assert_eq!(item["properties"]["rarity"]["default"], "common");
    assert_eq!(
        item["properties"]["layer"]["anyOf"][0]["enum"][1],
        "one_handed"
    );
}

#[test]
fn every_key_of_every_file_is_described() {
    fn check(keys: &[Key]) {
        for key in keys {
            assert!(
                key.description.ends_with('.') && !key.accepts.is_empty(),
                "{key:?}"
            );
            check(&key.keys);
        }
    }
    for kind in file_kinds() {
        check(&kind.keys());
        assert_eq!(kind.json_schema()["type"], "object");
    }
}

proptest! {
    #![proptest_config(Config { rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..Config::default() })]

    #[test]
    fn any_text_and_weight_survive_being_written(text in "[a\"'\\\\\n\t\u{0}\u{7F}é#= \\[\\]]{0,12}", hundredths in 0..=100_000_000u32) {
        let mut item = Item::default();
        item.id = format!("a{text}");
        item.name = Some(text.clone());
        item.weight = Some(moongate_values::Weight(hundredths));
        item.tags = Some([(item.id.clone(), Value::Text(text))].into());
        prop_assert_eq!(read::<Item>(&item.to_toml()), item);
    }
}
