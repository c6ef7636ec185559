//! Decorations, signs and teleporters.

use std::fs;

use moongate_content::{DecorationFile, Model};
use moongate_migrate::modernuo::{Options, Part};
use moongate_migrate::{Conversion, Encoding};
use moongate_values::MapId;

use super::{assert_has, body, convert, convert_part, convert_with};
use crate::bench::{Bench, write_files};

const BLOCK: &str = "Static 0x1\n1 2 3";

fn placed(bench: &Bench, path: &str) -> String {
    body(bench, &format!("templates/decorations/{path}.toml"))
}

#[test]
fn blocks_keep_their_kind_settings_and_places() {
    let bench = Bench::new(
        "--- Distribution/Data/Decoration/Britannia/town.cfg
# oak door
OakDoor 0x06A5 (Facing=EastCCW; Locked)
10 20 -5
# further on
11 20 -5 // a remark

Lamp 2594 (Hue=1150; Light=Circle225; Name=Bob's \"7\" \\ (old))
1 2 3

KeywordTeleporter 0x1BC3 (PointDest=(4, 5, -6);MapDest=TerMur; Substring=123; SoundID=0x1FE; Delay=0:0:1)
7 8 9

OvenAddon
1 1 1

MarkContainer 0xE80
2 2 2 (30, 40, -50)",
    );
    convert(&bench);
    assert_eq!(
        placed(&bench, "britannia/town"),
        r#"[[decoration]]
comment = "oak door"
type = "OakDoor"
item_id = 0x06A5
props = { facing = "east_ccw", locked = true }
locations = [[10, 20, -5], [11, 20, -5]]

[[decoration]]
type = "Lamp"
item_id = 0x0A22
props = { hue = 0x047E, light = "circle225", name = '''Bob's "7" \ (old)''' }
locations = [[1, 2, 3]]

[[decoration]]
type = "KeywordTeleporter"
item_id = 0x1BC3
props = { delay = "0:0:1", map_dest = "TerMur", point_dest = [4, 5, -6], sound_id = 510, substring = "123" }
locations = [[7, 8, 9]]

[[decoration]]
type = "OvenAddon"
locations = [[1, 1, 1]]

[[decoration]]
type = "MarkContainer"
item_id = 0x0E80
props = { target = [30, 40, -50] }
locations = [[2, 2, 2]]
"#
    );
}

#[test]
fn an_underscore_means_only_set_aside() {
    let files = [
        ("Britannia/_cave", "britannia/cave"),
        ("Britannia/_pit", "britannia/pit_additions"),
        ("Britannia/pit", "britannia/pit"),
        ("Britannia/signs", "britannia/signs_additions"),
        ("Britannia/magincia", "_old_magincia/magincia"),
        ("BountyBoards/boards", "_bounty_boards/boards"),
        ("RuinedMaginciaFel/Mag-Fel", "_ruined_magincia_fel/mag_fel"),
        ("Trammel/haven", "trammel/_haven"),
        ("Trammel/_haven additions", "trammel/_haven_additions"),
        ("TerMur/Ann's quest", "termur/anns_quest"),
    ];
    let source = files.map(|(file, _)| format!("--- Decoration/{file}.cfg\n{BLOCK}\n"));
    let bench = Bench::new(&source.concat());
    assert_has(&convert(&bench), &["5 placements are set aside"]);
    for (file, path) in files {
        assert_has(
            &bench.text(&format!("templates/decorations/{path}.toml")),
            &[file],
        );
    }

    let folder = bench.root().join("templates/decorations");
    fs::rename(folder.join("_bounty_boards"), folder.join("bounty_boards")).unwrap();
    fs::rename(
        folder.join("britannia/cave.toml"),
        folder.join("britannia/_cave.toml"),
    )
    .unwrap();
    convert(&bench);
    assert!(
        !folder.join("_bounty_boards").exists() && !folder.join("britannia/cave.toml").exists()
    );
    let catalog = bench.catalog();
    let boards = catalog
        .decorations()
        .iter()
        .find(|set| set.file.contains("bounty"));
    assert_eq!(boards.unwrap().maps, [MapId::Felucca]);
}

#[test]
fn what_is_malformed_is_listed_and_the_rest_converts() {
    let bench = Bench::new(
        "--- Decoration/Malas/a.cfg
9 9 9
Static 0x10 (Hue=70000; Name=unclosed
1 2 3
1 two 3
1 2 300
Static 0x11
4 5 6

7 8 9

Static 0xZZ
1 1 1
2 2 2",
    );
    let error = convert_part(&bench, Part::Decorations, &Options::default()).unwrap_err();
    assert_has(
        &error.to_string(),
        &["a.cfg:4: expected three whole numbers"],
    );
    assert!(!bench.root().exists());
    assert_has(
        &convert(&bench),
        &[
            "placements                     8          3       0        5",
            "a.cfg:1: no header comes before it",
            "a.cfg:2: `Hue=70000` makes no sense",
            "a.cfg:2: the settings lack their `)`",
            "a.cfg:5: (1, 2, 300) is outside every map",
            "a.cfg:6: no blank line comes before this header",
            "a.cfg:9: this place has no header",
            "a.cfg:11: `0xZZ` is not a graphic",
        ],
    );
    assert_has(
        &placed(&bench, "malas/a"),
        &["name = \"unclosed\"", "[[4, 5, 6], [7, 8, 9]]"],
    );
}

#[test]
fn files_are_read_as_people_save_them() {
    let bench = Bench::new("--- distribution/data/SIGNS.CFG\n1 3000 1 2 3 Café");
    let file = bench.source().join("distribution/data/SIGNS.CFG");
    convert(&bench);
    let clean = placed(&bench, "felucca/signs");
    fs::write(&file, "\u{feff} 1\t3000  1 2 3 Café \r\n\r\n").unwrap();
    convert(&bench);
    assert_eq!(placed(&bench, "felucca/signs"), clean);

    fs::write(&file, b"1 3000 1 2 3 Caf\xE9\r\n").unwrap();
    assert_has(
        &convert(&bench),
        &["SIGNS.CFG:1: bytes that are not UTF-8", "--encoding"],
    );
    let options = Options {
        encoding: Encoding::for_label(b"windows-1252").unwrap(),
        ..Options::default()
    };
    convert_with(&bench, &options).unwrap();
    assert_eq!(placed(&bench, "felucca/signs"), clean);
}

#[test]
fn signs_that_are_alike_share_a_block_and_a_facet_without_any_loses_its_file() {
    let malas = "4 3000 965 502 0 #1016000\n4 3000 1012 537 0 #1016000\n4 3000 1013 537 0 #1016000\n4 3001 2105 1412 -90 The Crypt";
    let bench = Bench::new(&format!("--- signs.cfg\n2 3000 1 2 3 Old Inn\n{malas}"));
    convert(&bench);
    assert_has(&placed(&bench, "trammel/_signs"), &["Old Inn"]);
    assert_has(
        &placed(&bench, "malas/signs"),
        &[
            "props = { label_number = 1016000 }\nlocations = [[1013, 537, 0]]",
            "props = { hue = 0x047E, label_number = 1016000 }\nlocations = [[965, 502, 0], [1012, 537, 0]]",
            "type = \"Sign\"\nitem_id = 0x0BB9\nprops = { hue = 0x044E, name = \"The Crypt\" }",
        ],
    );
    write_files(&bench.source(), &format!("--- signs.cfg\n{malas}"));
    convert(&bench);
    assert!(
        !bench
            .root()
            .join("templates/decorations/trammel/_signs.toml")
            .exists()
    );
}

pub(super) const TELEPORTERS: &str = r#"--- teleporters.json
[ // The second replaces the first, but the third is a floor above.
  { "src": { "map": "Malas", "loc": [1, 1, 0] }, "dst": { "map": "Malas", "loc": [9, 9, 9] } },
  { "src": { "map": "Malas", "loc": [1, 1, 12] }, "dst": { "map": "TerMur", "loc": [5, 6, 7] }, "back": true },
  { "src": { "map": "Malas", "loc": [1, 1, 25] }, "dst": { "map": "Malas", "loc": [3, 3, 3] }, },
  /* a neighbour */ { "src": { "map": "malas", "loc": [2, 1, 25] }, "dst": { "map": "Malas", "loc": [3, 3, 3] } },
]"#;

#[test]
fn teleporters_lead_back_and_later_ones_replace_earlier_ones() {
    let bench = Bench::new(TELEPORTERS);
    assert_has(
        &convert(&bench),
        &["teleporters.json:2: malas (1, 1, 0): merged"],
    );
    let malas = placed(&bench, "malas/teleporters");
    assert_eq!(malas.matches("[[decoration]]").count(), 2);
    assert_has(
        &malas,
        &[
            "props = { point_dest = [3, 3, 3] }\nlocations = [[1, 1, 25], [2, 1, 25]]",
            "props = { map_dest = \"TerMur\", point_dest = [5, 6, 7] }\nlocations = [[1, 1, 12]]",
        ],
    );
    assert_has(
        &placed(&bench, "termur/teleporters"),
        &["props = { map_dest = \"Malas\", point_dest = [1, 1, 12] }\nlocations = [[5, 6, 7]]"],
    );
}

#[test]
fn a_tile_keeps_the_teleporter_of_another_source() {
    let (bench, mut uox) = (Bench::new(TELEPORTERS), Conversion::new("uox"));
    let theirs = "[[decoration]]\ntype = 'Teleporter'\nitem_id = 0x1BC3\nlocations = [[2, 1, 20]]";
    uox.add(
        "templates/decorations/malas/uox.toml",
        "a",
        DecorationFile::parse(theirs).value.unwrap(),
    );
    bench.convert(false, |_| Ok(uox)).unwrap();
    assert_has(&convert(&bench), &["the root has one there: 1"]);
    assert_has(
        &placed(&bench, "malas/teleporters"),
        &["locations = [[1, 1, 25]]"],
    );
}

#[test]
fn a_file_that_cannot_be_read_keeps_its_earlier_output() {
    let bench = Bench::new(&format!(
        "--- Decoration/Malas/a.cfg\n{BLOCK}\n{TELEPORTERS}"
    ));
    convert(&bench);
    let before = placed(&bench, "malas/teleporters");
    for broken in [
        "[\n{ \"src\": ]".to_owned(),
        "{}".into(),
        "[".repeat(100_000),
        String::new(),
    ] {
        fs::write(bench.source().join("teleporters.json"), broken).unwrap();
        assert_has(&convert(&bench), &["Could not read teleporters.json"]);
        assert_eq!(placed(&bench, "malas/teleporters"), before);
    }
}
