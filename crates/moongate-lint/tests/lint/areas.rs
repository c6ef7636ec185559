//! What belongs to an area, and where its quests lead.

use crate::mill::{ITEMS, MOBILES, SPAWNS, mill};

const STEP: &str = "unreachable-step";

#[test]
fn what_uses_no_key_of_areas_outside_any_area_is_not_judged() {
    let plain = "[[item]]\nid = \"charm\"\nitem_id = 1\nweight = 0\n\
        effects = [{ modifier = \"mod_hit_chance\", amount = 20 }]";
    let root = mill().add(ITEMS, plain);
    let root = root.add(
        MOBILES,
        "[[mobile]]\nid = \"orc\"\nequipment = [{ items = [\"charm\"] }]",
    );
    let spawn = |x2| {
        format!(
            "[[spawn]]\nid = \"orcs\"\nmobile_ids = [\"orc\"]\nareas = [{{ x1 = 100, y1 = 110, x2 = {x2}, y2 = 119 }}]"
        )
    };
    assert_eq!(root.clone().add(SPAWNS, &spawn(200)).names(), [""; 0]);
    let inside = root.add(SPAWNS, &spawn(115)).names();
    for name in ["no-description", "too-light", "excessive-hit-bonus"] {
        assert!(inside.contains(&name), "{inside:?}");
    }
}

#[test]
fn npcs_are_found_through_lists_and_choices() {
    let root = (mill().with("mobile_ids = [\"bandit\", \"rat\"]", "npc_list_ids = [\"yard\"]"))
        .add(MOBILES, "[[mobile]]\nid = \"any\"\none_of = [\"bandit\", \"bandit\", \"rat\"]")
        .add("templates/npc_lists/mill.toml", "[[npc_list]]\nid = \"yard\"\nentries = [{ mobile_id = \"any\", weight = 3 }, { mobile_id = \"rat\" }]")
        .with(", hue = \"2-50\"", "");
    let alike = "the mobile `bandit` has 4 copies, all equipped alike";
    assert_eq!(root.messages("equipped-alike"), [alike]);
}

#[test]
fn a_gift_that_cannot_be_had_is_named() {
    let lost = ["dialogue entry 2 of `miller` waits for `tooth`, which no player can get"];
    assert_eq!(mill().set("tooth", "auto_junk = true").messages(STEP), lost);
    let immortal = mill().set("rat", "immortal = true");
    assert_eq!(immortal.messages(STEP), lost);
    let given = immortal
        .clone()
        .with("reply = \"Go away.\"", "give = \"tooth\"");
    assert_eq!(given.messages(STEP), [""; 0]);
    let scripted = immortal.add("scripts/init.lua", "give(\"tooth\")");
    assert_eq!(scripted.messages(STEP), [""; 0]);
}

#[test]
fn an_npc_that_never_appears_is_reported_once() {
    let root = mill().with("mobile_ids = [\"miller\"]", "mobile_ids = [\"rat\"]");
    let absent = "dialogue entry 1 of `miller` never fires, since that NPC appears nowhere";
    assert_eq!(root.messages(STEP), [absent]);
}

#[test]
fn an_entry_behind_one_that_always_fits_never_fires() {
    let root = mill().with("gift = \"tooth\"", "words = \"more work\"");
    let hidden = "dialogue entry 2 of `miller` never fires, since entry 1 fits whenever it does";
    assert_eq!(root.messages(STEP), [hidden]);
    let mended = root.with("sets = \"asked\"", "sets = \"asked\"\nunless = \"asked\"");
    assert_eq!(mended.messages(STEP), [""; 0]);
}

#[test]
fn an_inherited_line_is_reported_once_and_its_base_can_allow_it() {
    let hats =
        "[[item]]\nid = \"cap\"\nbase_id = \"hat\"\n[[item]]\nid = \"hood\"\nbase_id = \"hat\"";
    let root = (mill().set("hat", "room_limit = 2").add(ITEMS, hats))
        .with("items = [\"hat\"]", "items = [\"cap\", \"hood\"]");
    assert_eq!(root.messages("room-limit").len(), 1);
    let allowed = root.set("hat", "lint.allow = [\"room-limit\"]");
    assert_eq!(allowed.messages("room-limit"), [""; 0]);
}

#[test]
fn a_class_that_no_player_can_take_is_named() {
    let root = mill().with("give = \"ring\"", "give = \"ring\"\nonly_for = \"druid\"");
    let lost = "dialogue entry 2 of `miller` is only for a `druid`, which no player can become";
    assert_eq!(root.messages(STEP), [lost]);
    let taught = root.with("reply = \"Go away.\"", "class = \"druid\"");
    assert_eq!(taught.messages(STEP), [""; 0]);
}

#[test]
fn experience_that_an_earlier_step_has_spent_is_named() {
    let root = mill().with("sets = \"asked\"", "sets = \"asked\"\nexperience = 5");
    let lost = "dialogue entry 2 of `miller` never gives its experience: an NPC gives it once, and entry 1 comes first";
    assert_eq!(root.messages(STEP), [lost]);
    let other_way = root.with("reply = \"Go away.\"", "sets = \"asked\"");
    assert_eq!(other_way.messages(STEP), [""; 0]);
}
