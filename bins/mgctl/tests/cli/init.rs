use moongate_starter::{Upgrade, shipped};
use moongate_values::TileTable;

use crate::shard::Shard;

const MOTD: &str = "data/motd.toml";
const FOOD: &str = "templates/items/food.toml";

#[test]
fn a_root_is_created_once() {
    let shard = Shard::missing();
    shard
        .run(&["init", "other"])
        .succeeds()
        .prints("created other");
    shard
        .run(&["init", "--root", "other"])
        .succeeds()
        .prints("nothing to change");
    assert!(!shard.path("").exists());
}

#[test]
fn an_upgrade_says_what_it_did_and_the_difference_writes_nothing() {
    let shard = Shard::missing();
    let mut older = shipped();
    older.insert(MOTD.into(), "lines = [\"Old\"]\n".into());
    older.get_mut(FOOD).unwrap().push_str("# old\n");
    Upgrade::plan(&shard.path(""), &older, TileTable::built_in())
        .unwrap()
        .apply()
        .unwrap();
    shard.write(MOTD, "lines = [\"Mine\"]\n");

    let diff = shard.run(&["init", "--diff"]).succeeds();
    diff.prints("--- a/data/motd.toml")
        .prints("-lines = [\"Old\"]")
        .prints("-# old");
    assert_eq!(shard.read(FOOD), older[FOOD]);

    let run = shard.run(&["init"]).succeeds();
    run.prints("kept     data/motd.toml (edited;")
        .prints("updated  templates/items/food.toml");
    assert_eq!(shard.read(MOTD), "lines = [\"Mine\"]\n");
}

#[test]
fn broken_content_exits_with_1_and_an_unusable_path_with_2() {
    let shard = Shard::missing();
    shard.write("templates/items/mine.toml", "[[item]\n");
    shard
        .run(&["init"])
        .exits(1)
        .notes("mine.toml:1")
        .notes("nothing was written");
    assert!(!shard.path("data").exists());
    shard
        .run(&["init", "shard/templates/items/mine.toml"])
        .exits(2);
}

#[test]
fn a_bare_root_works_and_stays_bare() {
    let shard = Shard::missing();
    shard.run(&["init", "--bare"]).succeeds().prints("created");
    shard.run(&["init"]).succeeds().prints("nothing to change");
    for folder in ["areas", "shops", "spawns/trammel"] {
        assert!(!shard.path(&format!("templates/{folder}")).exists());
    }
    shard.run(&["check", "--strict"]).succeeds();
    shard.run(&["test"]).succeeds();
}
