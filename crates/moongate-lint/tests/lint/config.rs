use moongate_lint::Config;
use moongate_templates::values::TileTable;
use moongate_templates::{Options, Severity, Source, load};

use crate::mill::{CONFIG, Mill, mill};

const ALLOW: &str = "allow = [\"compass-keyword\"]";
const DENY: &str = "deny = [\"compass-keyword\"]";

fn severity(root: &Mill) -> Option<Severity> {
    root.findings().first().map(|it| it.diagnostic.severity)
}

fn errors(root: &Mill) -> Vec<String> {
    let errors = Config::of(&root.catalog()).err().unwrap();
    errors.iter().map(ToString::to_string).collect()
}

#[test]
fn the_nearest_to_speak_of_a_rule_decides() {
    let root = mill().with("\"oak\"]", "\"north\"]");
    assert_eq!(severity(&root), Some(Severity::Warning));
    let root = root.add(CONFIG, DENY);
    assert_eq!(severity(&root), Some(Severity::Error));
    let root = root.add(
        CONFIG,
        &format!("[[files]]\npaths = [\"templates/area\"]\n{ALLOW}"),
    );
    assert_eq!(severity(&root), Some(Severity::Error));
    let root = root.add(
        CONFIG,
        &format!("[[files]]\npaths = ['./Templates\\areas/']\n{ALLOW}"),
    );
    assert_eq!(severity(&root), None);
    let root = root.with("levels = ", &format!("lint.{DENY}\nlevels = "));
    assert_eq!(severity(&root), Some(Severity::Error));
    let root = root.set("yard", &format!("lint.{ALLOW}"));
    assert_eq!(severity(&root), None);
    let root = root.with("door = true", &format!("door = true, lint.{DENY}"));
    assert_eq!(severity(&root), Some(Severity::Error));
}

#[test]
fn what_one_entry_allows_is_still_found_in_another() {
    let root = (mill()
        .set("hat", "room_limit = 2")
        .set("ring", "room_limit = 2"))
    .set(
        "ring",
        "lint = { allow = [\"room-limit\"], comment = \"A pair\" }",
    );
    assert_eq!(
        root.messages("room-limit"),
        ["the item `hat` has a room limit of 2"]
    );
}

#[test]
fn a_root_adds_words_of_its_own() {
    let root = mill().with("[\"door\", \"oak\"]", "\"TÜR\"");
    assert_eq!(root.names(), ["no-door-keyword"]);
    let lists = "\u{FEFF}languages = [\"ger\", \"eng\"]\r\n[words.ger]\r\ndoors = [\"Tür\"]\r";
    assert_eq!(root.add(CONFIG, lists).names(), [""; 0]);
}

#[test]
fn a_mistake_is_refused_at_its_line_and_does_not_keep_the_root_from_loading() {
    let mistakes = [
        ("allow = [\"no-storey\"]", "did you mean `no-story`?"),
        (
            "allow = [\"no-story\"]\ndeny = [\"no-story\"]",
            "both allowed and denied",
        ),
        ("thresholds.zone_room = 3", "did you mean `zone_rooms`?"),
        ("thresholds.mute_percent = 101", "0 to 100"),
        (
            "thresholds.hit_modifier = \"mod_hit\"",
            "no modifier `mod_hit`",
        ),
        ("languages = [\"pol\"]", "no word lists for `pol`"),
        ("allow = [", "error"),
    ];
    for (text, expected) in mistakes {
        let found = errors(&mill().add(CONFIG, text));
        assert_eq!(found.len(), 1, "{found:?}");
        assert!(
            found[0].contains(expected) && found[0].contains("config/lint.toml:"),
            "{}",
            found[0]
        );
    }
    let found = errors(&mill().with("sets = ", "lint.deny = [\"nonsense\"]\nsets = "));
    assert!(found[0].contains("mobiles/mill.toml:14:14"), "{found:?}");
}

#[test]
fn a_file_in_another_encoding_stops_the_lint_alone() {
    let source = Source::memory([(CONFIG, b"words.ger.doors = [\"t\xFCr\"]")]);
    let options = Options::default().partial();
    let catalog = load(&source, TileTable::built_in(), &options).into_result();
    let errors = Config::of(&catalog.unwrap()).err().unwrap();
    assert!(errors[0].to_string().contains("not UTF-8"), "{errors:?}");
}
