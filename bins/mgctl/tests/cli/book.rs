use serde_json::json;

use crate::shard::Shard;

const DIARY: &str = r#"
title = "Diary of $player_name"
item_template = "readable_book"
variables = ["debt"]
content = "I owe $$$debt to $server_name.\n\nThe end."

[translations.ita]
title = "Diario di $player_name"
"#;

fn shard() -> Shard {
    let shard = Shard::new();
    shard.write("templates/books/diary.toml", DIARY);
    shard
}

#[test]
fn a_book_is_printed_as_a_player_would_get_it() {
    let shard = shard();
    let args = [
        "book",
        "diary",
        "debt=a=$version",
        "player_name=Ann",
        "--language",
        "ita",
    ];
    let expected = json!({
        "title": "Diario di Ann",
        "author": "",
        "content": "I owe $a=$version to Moongate.\n\nThe end.",
        "pages": [["I owe $a=$version to Moongate."], ["The end."]],
    });
    assert_eq!(
        shard
            .run(&[&args[..], &["--format", "json"]].concat())
            .succeeds()
            .json(),
        expected
    );
    shard
        .run(&args)
        .succeeds()
        .prints("--- page 2 ---\nThe end.");
}

#[test]
fn the_language_is_the_shards_unless_given() {
    let shard = shard();
    shard.write(
        "config/moongate.toml",
        "[ultima.localization]\nlanguage = \"ita\"\n",
    );
    shard
        .run(&["book", "diary", "debt=1"])
        .succeeds()
        .prints("Diario di Player");
    shard
        .run(&["book", "diary", "debt=1", "--language", "cze"])
        .succeeds()
        .prints("Diary of");
}

#[test]
fn the_starter_documents_render() {
    let shard = Shard::new();
    shard
        .run(&["book", "welcome_letter", "contact_name=Vega"])
        .succeeds()
        .prints("to Vega,");
    let blank = shard
        .run(&["book", "blank_book", "--format", "json"])
        .succeeds()
        .json();
    assert_eq!(blank["pages"], json!(vec![json!([]); 20]));
}

#[test]
fn unusable_values_and_ids_exit_with_2() {
    let shard = shard();
    shard.run(&["book", "diary"]).exits(2).notes("`debt`");
    shard
        .run(&["book", "diary", "debt=1", "dept=1"])
        .exits(2)
        .notes("`dept`");
    shard
        .run(&["book", "diary", "debt=1", "debt=2"])
        .exits(2)
        .notes("twice");
    shard
        .run(&["book", "diary", "debt"])
        .exits(2)
        .notes("NAME=VALUE");
    shard
        .run(&["book", "diary", "debt=1", "--language", "it"])
        .exits(2)
        .notes("ita");
    shard
        .run(&["book", "dairy"])
        .exits(2)
        .notes("did you mean `diary`?");
}

#[test]
fn only_a_book_is_held_to_255_pages() {
    let shard = Shard::new();
    let long = format!("title = \"t\"\ncontent = \"{}\"\n", "x\\n\\n".repeat(256));
    shard.write("templates/books/long.toml", &long);
    shard.run(&["book", "long"]).succeeds();
    shard.write(
        "templates/books/long.toml",
        &(long + "item_template = \"readable_book\"\n"),
    );
    shard.run(&["book", "long"]).exits(1).notes("256 pages");
}
