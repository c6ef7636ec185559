//! For each rule, a change to the mill that it finds, and one much like it that it does not.

use moongate_lint::Rule;
use moongate_templates::content::{LintThresholds, Model};

use crate::mill::{AREA, CONFIG, ITEMS, MOBILES, Mill, mill};

type Case = (&'static str, Mill, Mill);

const HIT: &str = "amount = 1 }";
const HALL_EXIT: &str = r#"{ direction = "south", to = "yard" }"#;
const DOOR: &str = r#"["door", "oak"]"#;
const RAT_ZONE: &str = "stay_zone = true # rat";

fn threshold(line: &str) -> Mill {
    mill().add(CONFIG, &format!("[thresholds]\n{line}"))
}

fn with_pit(keys: &str) -> Mill {
    let pit = "[[room]]\nid = \"pit\"\nname = \"A pit\"\nbounds = \"(110, 100)..(112, 102)\"";
    mill().add(AREA, &format!("{pit}\n{keys}"))
}

fn with_way_to_pit(keys: &str) -> Mill {
    let exits = format!(r#"{HALL_EXIT}, {{ direction = "east", to = "pit" }}"#);
    with_pit(keys).with(HALL_EXIT, &exits)
}

fn with_strength(amount: u8, keys: &str) -> Mill {
    let effect = format!("\"mod_strength\", amount = {amount}");
    (mill().with("\"mod_hit_chance\", amount = 1", &effect)).set("ring", keys)
}

fn with_passage(x: u16) -> Mill {
    let tiles = format!("to = \"yard\", at = \"(105, 109, 0)\", arrive = \"({x}, 111, 0)\"");
    mill().with("to = \"yard\"", &tiles)
}

#[rustfmt::skip]
fn of_areas() -> Vec<Case> {
    let fixed_rat = || mill().with(RAT_ZONE, "sentinel = true");
    let no_ring = || mill().with("give = \"ring\"", "");
    vec![
        ("no-story", mill().with("story = ", "comment = "), mill()),
        ("no-quest", no_ring().with("experience = 100", ""), no_ring()),
        ("unreachable-step", mill().with("words = \"work\"", "words = \"work\"\nrequires = \"asked\""), mill()),
        ("large-zone", threshold("zone_rooms = 1"), threshold("zone_rooms = 2")),
        ("mostly-fixed", fixed_rat(), fixed_rat().add(CONFIG, "thresholds.fixed_percent = 67")),
        ("mostly-mute", mill().with("dialogue = [", "# ["), mill()),
        ("uneven-experience", mill().set("miller", "hits = 900"), mill().set("miller", "hits = 90")),
        ("level-out-of-range", mill().with("level = 3", "level = 6"), mill().with("level = 3", "level = 5")),
    ]
}

#[rustfmt::skip]
fn of_rooms_and_exits() -> Vec<Case> {
    let trap = || with_way_to_pit("death_trap = true");
    vec![
        ("short-description", mill().with("Dust hangs in the light of one", "A"), mill().with("Dust hangs", "Dust")),
        ("travel-direction", mill().with("Weeds grow", "You continue north. Weeds grow"), mill().with("Weeds grow", "Weeds continue")),
        ("no-extras", mill().with("extra = [{ keywords = \"carts\"", "#"), mill()),
        ("death-trap", trap(), with_way_to_pit("")),
        ("unwarned-death-trap", trap(), trap().with("Dust hangs", "The drop to the east is deadly. Dust hangs")),
        ("unwarned-death-trap", with_pit("death_trap = true"), with_pit("")),
        ("unexplained-flag", mill().set("hall", "peaceful = true"), mill().set("hall", "peaceful = true\nreason = \"A shrine\"")),
        ("unexplained-flag", mill().set("hall", "no_mob = true"), mill().set("hall", "no_mob = true\nreason = \"Rats stay out\"")),
        ("inside-not-indoors", mill().with("indoors = true", ""), mill()),
        ("unreachable-room", with_pit(""), with_way_to_pit("")),
        ("unreachable-room", with_pit("exit = [{ direction = \"west\", to = \"hall\" }]"), with_pit("sector = \"tree\"")),
        ("no-way-back", mill().with("\"south\"", "\"east\""), mill().with(HALL_EXIT, "").with(DOOR, "\"door\", reason = \"It locks\"")),
        ("compass-keyword", mill().with(DOOR, r#"["door", "North"]"#), mill().with(DOOR, r#""miller's door""#)),
        ("no-door-keyword", mill().with(DOOR, r#""oak""#), mill().with(DOOR, r#""oak gate""#)),
    ]
}

#[rustfmt::skip]
fn of_items() -> Vec<Case> {
    let acts = "action_description = \"It ticks.\"";
    let two = || mill().with(HIT, "amount = 2 }");
    let plain = |keys| threshold("sample = 2").with("magic = true", keys);
    vec![
        ("missing-keyword", mill().with(r#"["ring", "red"]"#, r#""ring""#), mill().with(r#"["ring", "red"]"#, r#""Red ring""#)),
        ("article-keyword", mill().with(r#""ring", "red""#, r#""a", "ring", "red""#), mill()),
        ("no-full-stop", mill().with("glints here.", "glints here"), mill().with("glints here.", "says 'hello!'")),
        ("misplaced-action-text", mill().set("ring", acts), mill().set("ring", acts).set("ring", "kind = \"audio\"")),
        ("effects-without-magic", mill().with("magic = true", "glow = true"), mill()),
        ("unbalanced-hit-bonus", two(), mill().with(HIT, "amount = 2 }, { modifier = \"mod_mana\", amount = -15 }")),
        ("unbalanced-hit-bonus", two().with("mod_hit_chance", "Hit chance (%)"), two().set("ring", "classes = \"druid\"")),
        ("excessive-hit-bonus", mill().with(HIT, "amount = 4 }").set("ring", "classes = \"druid\""), mill().with(HIT, "amount = 3 }")),
        ("too-light", mill().with("weight = 0.1", "weight = 0.09"), mill()),
        ("wearable-not-movable", mill().set("hat", "movable = false"), mill().set("tooth", "movable = false")),
        ("price-out-of-step", with_strength(5, "buy_price = 49"), with_strength(5, "buy_price = 50")),
        ("price-out-of-step", with_strength(5, "sell_price = 5001"), with_strength(5, "sell_price = 5000")),
        ("limit-out-of-step", with_strength(10, ""), with_strength(9, "")),
        ("limit-out-of-step", with_strength(10, "world_limit = 51"), with_strength(10, "world_limit = 50")),
        ("room-limit", mill().set("hat", "room_limit = 2"), mill().set("hat", "room_limit = 1")),
        ("mostly-plain-items", plain(""), plain("hum = true")),
    ]
}

#[rustfmt::skip]
fn of_npcs() -> Vec<Case> {
    let huge = || mill().set("miller", "huge = true");
    let alike = || mill().with(", hue = \"2-50\"", "");
    let able = |bonus| mill().set("rat", &format!("abilities = [\"bash\", \"drain\", \"acid_breath\"]\nxp_bonus = {bonus}"));
    let bare = || mill().with("inventory = [\"ring\"]", "");
    let pair = || mill().with("give = \"ring\"", r#"give = ["ring", "ring"]"#).with(r#"["ring"]"#, r#"["ring", "ring"]"#);
    let lasting = || mill().with("auto_junk = true", "");
    vec![
        ("missing-keyword", mill().with("the miller\"", "the old miller\""), mill()),
        ("article-keyword", mill().with("keywords = \"miller\"", "keywords = \"the miller\""), mill()),
        ("no-full-stop", mill().with("is fat.", "is fat"), mill()),
        ("no-description", mill().with("description = \"It is fat.\"", ""), mill()),
        ("sentinel-and-stay-zone", mill().set("rat", "sentinel = true"), mill().set("rat", "sentinel = false")),
        ("roams-freely", mill().with(RAT_ZONE, ""), mill()),
        ("huge-indoors", huge(), huge().set("hall", "spacious = true")),
        ("huge-indoors", huge(), mill().set("rat", "huge = true")),
        ("several-classes", mill().set("rat", r#"class = ["druid", "warrior"]"#), mill().set("rat", r#"class = "druid""#)),
        ("equipped-alike", alike(), alike().with("max = 8", "max = 6")),
        ("xp-bonus-mismatch", able(0), able(1)),
        ("xp-bonus-mismatch", able(3), able(2)),
        ("xp-bonus-out-of-range", able(-1), able(0)),
        ("xp-bonus-out-of-range", able(11), able(10)),
        ("reward-not-carried", bare(), bare().set("miller", "equipment = [{ items = [\"ring\"] }]")),
        ("reward-not-carried", mill().with("give = \"ring\"", "give = [\"ring\", \"ring\"]"), mill()),
        ("reward-not-carried", pair().set("ring", "room_limit = 1"), pair().set("ring", "world_limit = 2")),
        ("reward-not-junked", lasting(), lasting().set("miller", "immortal = true")),
    ]
}

#[rustfmt::skip]
fn of_any_root() -> Vec<Case> {
    let item = |id| mill().add(ITEMS, &format!("[[item]]\nid = \"{id}\"\nitem_id = 1"));
    let script = |text| item("spare").add("scripts/init.lua", text);
    let loot = || mill().add("templates/loots/more.toml", "[[loot]]\nid = \"chest_old\"");
    let scripted = || mill().set("rat", "script_id = \"rat\"");
    let shop = |keys: &str| mill().add("templates/shops/mill.toml", &format!("[[shop]]\nid = \"shop\"\n{keys}"));
    let trade = |paid| shop(&format!("buy = [{{ item = \"hat\", price = 5 }}]\nsell = [{{ item = \"hat\", price = {paid} }}]"));
    let rented = |rent| trade(3).set("hat", &format!("rent = {rent}")).add("config/moongate.toml", "ultima.rent.enabled = true");
    vec![
        ("unused-template", item("spare"), item("corpse")),
        ("unused-template", script("-- give(\"spare\")"), script("give('a\"', \"spare\")")),
        ("unused-template", mill().add(MOBILES, "[[mobile]]\nid = \"cat\""), mill().add(MOBILES, "[[mobile]]\nid = \"guard\"")),
        ("unused-template", shop(""), shop("vendors = [\"miller\"]")),
        ("unused-loot", loot(), loot().add("scripts/init.lua", "roll(\"chest_\" .. age)")),
        ("missing-script", scripted().add("scripts/items/rat.lua", ""), scripted().add("scripts/mobiles/rat.lua", "")),
        ("sells-above-cost", mill().set("hat", "buy_price = 5\nsell_price = 6"), mill().set("hat", "buy_price = 5\nsell_price = 5")),
        ("sells-above-cost", trade(6), trade(5)),
        ("sells-above-cost", trade(3).set("hat", "rarity = \"rare\""), trade(2).set("hat", "rarity = \"rare\"")),
        ("sells-above-cost", trade(3).set("hat", "rarity = \"random_of:rare,epic\""), trade(3).set("hat", "rarity = \"random_of:common,epic\"")),
        ("sells-above-cost", rented(20_001), rented(20_000)),
        ("blocked-teleporter", with_passage(100), with_passage(101)),
    ]
}

#[test]
fn the_mill_is_free_of_findings() {
    assert_eq!(mill().names(), [""; 0]);
}

#[test]
fn every_rule_has_a_case_that_it_finds_and_one_that_it_does_not() {
    let cases = [of_areas, of_rooms_and_exits, of_items, of_npcs, of_any_root].map(|it| it());
    let cases = cases.concat();
    for rule in Rule::all() {
        assert!(cases.iter().any(|it| it.0 == rule.name), "{}", rule.name);
    }
    for (name, faulty, sound) in cases {
        let findings = faulty.findings();
        let found = findings.iter().find(|it| it.rule.name == name);
        let found = &found
            .unwrap_or_else(|| panic!("no {name} in {findings:#?}"))
            .diagnostic;
        assert!(found.location.as_ref().unwrap().line().is_some(), "{found}");
        assert!(found.help.is_some(), "{found}");
        assert_eq!(sound.messages(name), [""; 0], "{name}");
    }
}

#[test]
fn the_rules_go_by_every_threshold_and_by_no_other() {
    let mut used = Vec::from_iter(Rule::all().flat_map(|it| it.thresholds).copied());
    let mut declared = Vec::from_iter(LintThresholds::keys().iter().map(|it| it.name));
    used.sort_unstable();
    used.dedup();
    declared.sort_unstable();
    assert_eq!(used, declared);
}

#[test]
fn italian_is_judged_by_its_own_words() {
    let ring = |keywords| {
        (mill().with("a red ring\"", "Un anello rosso\"")).with(r#"["ring", "red"]"#, keywords)
    };
    assert_eq!(ring(r#""anello rosso""#).names(), [""; 0]);
    assert_eq!(ring(r#""anello""#).names(), ["missing-keyword"]);
    assert_eq!(ring(r#""un anello rosso""#).names(), ["article-keyword"]);
    let lying = |text| mill().with("A red ring glints here.", text).names();
    assert_eq!(lying("Un anello rosso e' qui in terra."), [""; 0]);
    assert_eq!(lying("Un anello rosso e' qui in terra"), ["no-full-stop"]);

    let castle = mill().with(
        "Weeds grow",
        "Prosegui verso l' interno del castello. Weeds grow",
    );
    assert_eq!(castle.names(), ["travel-direction"]);
    assert_eq!(castle.add(CONFIG, "languages = [\"eng\"]").names(), [""; 0]);
    let door = |keywords| mill().with(DOOR, keywords).names();
    assert_eq!(door(r#""porta""#), [""; 0]);
    assert_eq!(door(r#"["portone", "nord"]"#), ["compass-keyword"]);
    assert_eq!(door(r#""portata""#), ["no-door-keyword"]);
}
