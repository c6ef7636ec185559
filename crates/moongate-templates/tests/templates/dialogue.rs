use moongate_templates::{Kind, plain_words};

use crate::{catalog, codes, loaded, rng};

const HERMIT: &str = r#"--- templates/items/ring.toml
[[item]]
id = "ring"
item_id = 0x0F61
--- templates/mobiles/hermit.toml
[[mobile]]
id = "hermit"
inventory = ["ring", { item = "gold_coin", amount = 50 }]
[[mobile.dialogue]]
words = ["perché", "red ring"]
sets = "asked"
[[mobile.dialogue]]
"#;

#[test]
fn a_wrong_entry_is_one_error_at_its_line() {
    for (keys, code, line) in [
        ("gift = 'rign'", "unknown-id", 8),
        ("words = 'a'\ngive = ['ring',\n'rign']", "unknown-id", 10),
        ("words = 'a'\ngive = { item = 'rign' }", "unknown-id", 9),
        ("words = 'a'\nrequires = 'askde'", "unknown-id", 9),
        ("words = 'a'\nunless = ['told']", "unknown-id", 9),
        ("words = 'a'\nclears = 'told'", "unknown-id", 9),
        ("words = 'a'\nclass = 'druid'", "unknown-id", 9),
        ("words = 'a'\nonly_for = 'druid'", "unknown-id", 9),
        ("words = 'a'\nrequire = 'asked'", "unknown-key", 9),
        ("words = 'a'\nreply = 'Hail, $player'", "invalid-text", 9),
        (
            "words = 'a'\ntranslations.ita.emote = ['$']",
            "invalid-text",
            9,
        ),
        ("words = 'a'\nroom = 'cave'", "unknown-id", 9),
        ("words = '?'", "invalid-value", 8),
        ("reply = 'Hail.'", "missing-key", 7),
        ("words = 'a'\ngift = 'ring'", "conflict", 9),
        ("gift = { item = 'ring', amount = 2 }", "invalid-value", 8),
        (
            "gift = 'ring'\n[[mobile.dialogue]]\ngift = 'ring'",
            "duplicate",
            9,
        ),
    ] {
        let loaded = loaded(&format!("{HERMIT}{keys}\n"));
        assert_eq!(codes(&loaded), code, "{keys}");
        let at = loaded.diagnostics[0].location.as_ref().unwrap();
        assert_eq!(at.line(), Some(line), "{keys}");
    }
}

#[test]
fn a_flag_that_only_scripts_set_is_declared() {
    let file = "--- templates/mobiles/flags.toml\nscript_flags = ['told']";
    let catalog = catalog(&format!("{HERMIT}words = 'a'\nrequires = 'told'\n{file}"));
    assert_eq!(Vec::from_iter(catalog.flags()), ["asked", "told"]);
}

#[test]
fn heirs_share_a_dialogue_whose_words_match_whole_and_plain() {
    let heir = "[[mobile]]\nid = 'heir'\nbase_id = 'hermit'";
    let catalog = catalog(&format!("{HERMIT}gift = 'ring'\n{heir}"));
    let heir = catalog.mobile("heir").unwrap();
    let talker = catalog.talker(heir).unwrap();
    assert_eq!(talker.names, ["hermit"]);
    let answers = |speech| talker.topics[0].answers(&plain_words(speech));
    assert!(answers("PERCHE?") && answers("perche\u{300}") && answers("a Red  ring!"));
    assert!(!answers("perches") && !answers("red herring") && !answers("ring"));

    let carried = catalog.roll_mobile(heir, &mut rng()).backpack.items;
    assert_eq!(Vec::from_iter(carried.iter().map(|it| it.amount)), [1, 50]);
    let shown = catalog.explain(Kind::Mobile, "heir").unwrap();
    assert_eq!(shown.json["dialogue"][1]["gift"]["item"], "ring");
}

#[test]
fn experience_follows_figures_rank_and_bonus() {
    let worth = |keys: &str| {
        let orc = "[[mobile]]\nid = 'orc'\nhits = 40\ndamage = '2d3'\narmor = 5";
        let catalog = catalog(&format!("--- templates/mobiles/orc.toml\n{orc}\n{keys}"));
        catalog.kill_experience(catalog.mobile("orc").unwrap())
    };
    assert_eq!(worth(""), 0);
    assert_eq!(worth("level = 3"), 30 + 40 + 20 + 10);
    assert_eq!(worth("level = 3\nrank = 'hero'"), 30 + 80 + 30 + 10);
    assert_eq!(worth("level = 3\nxp_bonus = 2"), 120);
    assert_eq!(worth("level = 3\nxp_bonus = -5"), 100);
    assert_eq!(worth("level = 3\nxp_bonus = 99"), 200);

    let catalog = catalog("");
    let levels = [0, 499, 500, 1499, 1500, u64::MAX].map(|it| catalog.level_at(it));
    assert_eq!(levels, [1, 1, 2, 2, 3, 50]);
}
