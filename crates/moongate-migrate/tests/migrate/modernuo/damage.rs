//! However a source is damaged, what is made of it loads.

use std::fs;

use moongate_migrate::modernuo::{Options, read_all};
use moongate_migrate::{Error, Plan, Root};
use proptest::prelude::*;
use proptest::sample::{Index, select};
use proptest::test_runner::{RngSeed, TestRunner};

use super::{after_uox, books, decorations, townsfolk};

const DATA: &str = r#"--- Decoration/Malas/a.cfg
OakDoor 0x06A5 (Facing=EastCCW; Hue=5; PointDest=(4, 5, -6); Name=a door)
10 20 -5
--- signs.cfg
4 3000 965 502 0 #1016000
--- Locations/malas.json
{ "categories": [{ "name": "Towns", "locations": [{ "name": "Gate", "location": [1, 2, 3] }] }] }
--- regions.json
[{ "Map": "Malas", "Name": "A", "Priority": 4, "Area": [{ "x1": 0, "y1": 0, "z1": 1, "x2": 9, "y2": 9, "z2": 5 }] },
 { "Map": "Malas", "Parent": { "Name": "A" }, "Area": [{ "x": 1, "y": 1, "w": 2, "h": 2 }] }]
--- Spawns/shared/malas/a.json
[{ "map": "Malas", "location": [5, 6, 7], "count": 4, "homeRange": 3, "minDelay": "00:05:00",
   "entries": [{ "name": "Mole", "maxCount": 1 }, { "name": "Potter" }, { "name": "TreasureChestLevel1" }] }]"#;
const JUNK: [&str; 14] = [
    "",
    "-",
    "0",
    "99999999999",
    "65536",
    "\"",
    "(",
    ")",
    "}",
    ";",
    "\n",
    "é",
    "/",
    "$",
];

#[test]
fn a_damaged_source_gives_a_root_that_loads() {
    let source = [
        DATA,
        decorations::TELEPORTERS,
        books::BOOKS,
        townsfolk::SHOPS,
    ]
    .join("\n");
    let bench = after_uox(&source, townsfolk::ITEMS, townsfolk::MOBILES, "");
    let root = Root::open(&bench.root()).unwrap();
    let mut files = bench.snapshot();
    files.retain(|path, _| path.starts_with(bench.source()));
    let edit = (any::<Index>(), 0..3_usize, select(&JUNK[..]));
    let edits = prop::collection::vec(prop::collection::vec(edit, 1..3), files.len());
    let mut runner = TestRunner::new(ProptestConfig {
        cases: 40,
        rng_seed: RngSeed::Fixed(4),
        failure_persistence: None,
        max_shrink_iters: 0,
        ..ProptestConfig::default()
    });
    let outcome = runner.run(&edits, |edits| {
        for ((path, bytes), edits) in files.iter().zip(edits) {
            let mut bytes = bytes.clone();
            for (at, length, junk) in edits {
                let at = at.index(bytes.len());
                bytes.splice(at..bytes.len().min(at + length), junk.bytes());
            }
            fs::write(path, bytes).unwrap();
        }
        let read = read_all(&bench.source(), &root, &Options::default(), &|_, _, _| {});
        let plan = read.and_then(|conversion| Plan::new(&root, conversion, false));
        prop_assert!(matches!(plan, Ok(_) | Err(Error::Unusable(_))), "{plan:?}");
        Ok(())
    });
    outcome.unwrap();
}
