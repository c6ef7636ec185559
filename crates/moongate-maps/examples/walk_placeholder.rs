//! Checks a folder of placeholder client files, whose Felucca and Trammel are level grass with a
//! house, stairs, a platform, a pond and a tree near (1496, 1628).
//!
//! `cargo run -p moongate-maps --example walk_placeholder -- DIR`

use std::process::ExitCode;
use std::time::Instant;

use moongate_maps::{ClientFileError, ClientFiles, Map, MapSpec, eyes, no_items};
use moongate_values::Direction::{self, East, North, South};
use moongate_values::{Graphic, MapId, Point3};

const FACETS: [MapSpec; 6] = [
    MapSpec::new(MapId::Felucca, 0, 7168, 4096),
    MapSpec::new(MapId::Trammel, 1, 7168, 4096),
    MapSpec::new(MapId::Ilshenar, 2, 2304, 1600),
    MapSpec::new(MapId::Malas, 3, 2560, 2048),
    MapSpec::new(MapId::Tokuno, 4, 1448, 1448),
    MapSpec::new(MapId::TerMur, 5, 1280, 4096),
];

fn main() -> ExitCode {
    let Some(dir) = std::env::args_os().nth(1) else {
        eprintln!("usage: walk_placeholder DIR");
        return ExitCode::from(2);
    };
    match check_folder(dir.as_ref()) {
        Ok(true) => ExitCode::SUCCESS,
        Ok(false) => ExitCode::FAILURE,
        Err(error) => {
            eprintln!("error: {error}");
            ExitCode::FAILURE
        }
    }
}

fn check_folder(dir: &std::path::Path) -> Result<bool, ClientFileError> {
    let started = Instant::now();
    let maps = ClientFiles::open(dir)?.load_maps(FACETS)?;
    println!("loaded six maps in {:.0?}", started.elapsed());
    let mut passed = true;
    for id in [MapId::Felucca, MapId::Trammel] {
        for (claim, holds) in claims(maps.get(id).expect("every facet was loaded")) {
            println!("{} {id}: {claim}", if holds { "ok    " } else { "FAILED" });
            passed &= holds;
        }
    }
    Ok(passed)
}

fn claims(map: &Map) -> [(&'static str, bool); 11] {
    let heights = |x, y, direction: Direction| -> Vec<i8> {
        let step = |from: &Point3| map.step(*from, direction, no_items);
        let path = std::iter::successors(Some(Point3::new(x, y, 0)), step);
        path.skip(1).take(5).map(|at| at.z).collect()
    };
    let eye = |x, y| eyes(Point3::new(x, y, 0));
    let sees = |from, to| map.line_of_sight(from, to, no_items);
    let drop_z = |x, y, max_z| map.drop_z(x, y, max_z, no_items);
    [
        (
            "stairs lead to the platform",
            heights(1490, 1627, North) == [2, 7, 12, 17, 20],
        ),
        (
            "one can walk beneath it",
            heights(1487, 1620, East) == [0; 5],
        ),
        ("the wall blocks", heights(1502, 1625, North).is_empty()),
        ("the doorway lets in", heights(1503, 1625, North) == [0; 5]),
        ("the pond blocks", heights(1490, 1631, South).is_empty()),
        ("the tree blocks", heights(1500, 1631, South).is_empty()),
        (
            "the tree is a static",
            map.has_static(1500, 1632, 0, Graphic(0x0CCA)),
        ),
        ("the wall hides", !sees(eye(1501, 1626), eye(1501, 1621))),
        (
            "the doorway does not",
            sees(eye(1503, 1626), eye(1503, 1621)),
        ),
        (
            "items rest on the platform",
            drop_z(1490, 1620, 36) == Some(20),
        ),
        ("but not on the pond", drop_z(1490, 1633, 16).is_none()),
    ]
}
