//! Each case under `cases/` is a line `=== name: codes` and the files that it adds to the root.
//! The codes are all that it may report; the snapshot holds the messages.

use std::fmt::Write;

use crate::{codes, loaded};

fn run(cases: &str) -> String {
    let (mut rendered, mut wrong) = (String::new(), Vec::new());
    for case in cases.split("=== ").skip(1) {
        let (header, files) = case.split_once('\n').unwrap();
        let (name, expected) = header.split_once(':').unwrap();
        let loaded = loaded(files);
        if codes(&loaded) != expected.trim() {
            wrong.push(format!("{name}: {}", codes(&loaded)));
        }
        assert_eq!(
            loaded.catalog.is_none(),
            loaded.diagnostics.iter().any(|found| found.is_error())
        );
        writeln!(rendered, "=== {name}").unwrap();
        loaded
            .diagnostics
            .iter()
            .for_each(|found| writeln!(rendered, "{found}\n").unwrap());
    }
    assert!(
        wrong.is_empty(),
        "{rendered}\nother codes than expected: {wrong:#?}"
    );
    rendered
}

macro_rules! cases {
    ($($name:ident),+) => {$(
        #[test]
        fn $name() {
            insta::assert_snapshot!(run(include_str!(concat!("cases/", stringify!($name), ".txt"))));
        }
    )+};
}
cases!(
    areas, books, characters, files, frameworks, gumps, items, loot, mobiles, places, settings,
    spawns
);

#[test]
fn serialises_as_one_flat_object() {
    let loaded = loaded(
        "--- templates/items/a.toml\n[[item]]\nid = \"é\"\ntags = { \"é\" = [] }\n--- -data/motd.toml\n",
    );
    assert_eq!(
        serde_json::to_value(&loaded.diagnostics).unwrap(),
        serde_json::json!([
            { "severity": "warning", "code": "missing-file", "message": "the root has no message of the day",
              "file": "data/motd.toml", "line": null, "column": null },
            { "severity": "error", "code": "wrong-type", "message": "`é` must be text, a number, true or false, not a list",
              "file": "templates/items/a.toml", "line": 3, "column": 16 },
        ])
    );
}

#[test]
fn a_file_cannot_write_to_the_terminal() {
    let loaded = loaded(
        "--- templates/items/a.toml\nitem = [{ id = \"a\", base_id = \"\\u001B[2J\" }]\n--- templates/items/b.toml\n\u{1B}[3J",
    );
    assert_eq!(codes(&loaded), "unknown-id syntax");
    for found in &loaded.diagnostics {
        assert!(!found.render(false).contains('\u{1B}'), "{found}");
        assert!(found.render(true).contains("\u{1B}[1m"));
    }
}
