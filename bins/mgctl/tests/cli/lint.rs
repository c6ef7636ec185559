use serde_json::json;

use crate::shard::Shard;

const MINE: &str = "templates/items/mine.toml";

fn spare_items(count: usize) -> String {
    let item = |number| format!("[[item]]\nid = \"spare_{number}\"\nitem_id = 1\n");
    (0..count).map(item).collect()
}

#[test]
fn the_starter_root_is_free_of_findings_and_what_was_not_checked_is_said() {
    let shard = Shard::new();
    let report = shard.path("report.html");
    let run = shard.run(&["lint", "--strict", "--report", report.to_str().unwrap()]);
    (run.succeeds().prints("passed: 0 errors, 0 warnings")).notes("without client files");
    assert!(shard.read("report.html").starts_with("<!DOCTYPE html>"));
    let run = shard.run(&["lint", "--format", "json"]).succeeds();
    assert_eq!(run.json(), json!([]));
}

#[test]
fn a_warning_fails_only_if_it_is_denied_or_the_run_is_strict() {
    let shard = Shard::new();
    shard.write(MINE, &spare_items(1));
    let run = shard.run(&["lint"]).succeeds();
    run.prints("warning[unused-template]")
        .prints("mine.toml:2:6");
    let found = &shard
        .run(&["lint", "--strict", "--format", "json"])
        .exits(1)
        .json()[0];
    let place = ["code", "file", "line"].map(|key| found[key].clone());
    assert_eq!(place, [json!("unused-template"), json!(MINE), json!(2)]);
    assert!(found["reason"].is_string() && found["help"].is_string());

    shard.write(
        MINE,
        &(spare_items(1) + "lint.deny = [\"unused-template\"]"),
    );
    shard.run(&["lint"]).exits(1).prints("1 error, 0 warnings");
    shard.run(&["lint", "no-story"]).succeeds();
}

#[test]
fn many_findings_are_summed_up_until_they_are_asked_for() {
    let shard = Shard::new();
    shard.write(MINE, &spare_items(300));
    let run = shard.run(&["lint"]).succeeds();
    let run = run.prints("300  warning[unused-template] in 1 file");
    assert!(run.out.lines().count() < 20, "{}", run.out);
    shard
        .run(&["lint", "unused-template"])
        .prints("`spare_299`");
    shard.run(&["lint", "--all"]).prints("`spare_299`");
}

#[test]
fn rules_are_explained_without_a_root() {
    let shard = Shard::missing();
    let run = shard.run(&["lint", "--explain", "large-zone"]).succeeds();
    run.prints("To mend it, split").prints("zone_rooms = 100");
    let run = shard.run(&["lint", "--explain", "large-zones"]).exits(2);
    run.notes("did you mean `large-zone`?");
    shard.run(&["lint"]).exits(2).notes("no root");

    let manual = include_str!("../../../../docs/lint.md");
    let list = shard.run(&["lint", "--explain"]).succeeds().out;
    assert!(list.contains("no-story"));
    for name in list.lines().filter_map(|line| line.split(' ').next()) {
        assert!(manual.contains(&format!("| `{name}`")), "{name}");
    }
}

#[test]
fn nothing_is_reviewed_while_the_root_or_its_lint_file_has_an_error() {
    let shard = Shard::new();
    shard.write("config/lint.toml", "allow = [\"no-storey\"]");
    shard.run(&["check"]).succeeds();
    shard.run(&["lint"]).exits(1).notes("config/lint.toml:1:10");
    shard.write(MINE, "[[item]]\nid = \"blade\"\nbase_id = \"longswrod\"\n");
    let run = shard.run(&["lint", "--format", "json"]).exits(1);
    assert_eq!(run.json()[0]["code"], "unknown-id");
}

#[test]
fn client_files_show_a_teleporter_that_lands_on_a_blocked_tile() {
    const LAND: u8 = 3;
    const IMPASSABLE: u8 = 0x40;
    let shard = Shard::missing();
    let write = |name: &str, size, at, byte| {
        let mut bytes = vec![0; size];
        bytes[at] = byte;
        shard.write(name, &String::from_utf8(bytes).unwrap());
    };
    // One block of map, whose first tile alone is of the impassable land.
    let tile_data = 512 * (4 + 32 * 30) + 2048 * (4 + 32 * 41);
    write(
        "client/tiledata.mul",
        tile_data,
        4 + 30 * usize::from(LAND),
        IMPASSABLE,
    );
    write("client/map0.mul", 4 + 64 * 3, 4, LAND);
    write("client/staidx0.mul", 12, 0, 0);
    write("client/statics0.mul", 7, 0, 0);
    let map = "map = 'felucca'\nfile_index = 0\nname = 'Felucca'\nsize = '(8, 8)'";
    shard.write("data/maps.toml", &format!("[[map]]\n{map}"));
    let teleporter = |end| {
        format!(
            "[[decoration]]\ntype = 'Teleporter'\nitem_id = 0x1BC3\n\
             props = {{ point_dest = {end} }}\nlocations = [[5, 5, 0]]\n"
        )
    };
    let blocks = teleporter("[3, 3, 0]") + &teleporter("[0, 0, 0]");
    shard.write("templates/decorations/felucca/ways.toml", &blocks);

    shard.run(&["lint", "--strict"]).succeeds();
    let run = shard
        .run(&["lint", "--client-files", "shard/client"])
        .succeeds();
    let run = run
        .prints("lands at (0, 0, 0) on felucca")
        .prints("ways.toml:9:");
    assert_eq!(run.prints("0 errors, 1 warning").err, "");
}
