//! A small client folder in which one file is damaged: patched, cut short, or both.

#![no_main]

#[allow(dead_code)]
#[path = "../../crates/moongate-maps/tests/maps/install.rs"]
mod install;

use std::fs;
use std::sync::LazyLock;

use install::{ARCHIVE, Install, SMALL};
use libfuzzer_sys::fuzz_target;
use moongate_maps::{ClientFiles, Map, no_items};
use moongate_values::{Direction, Point3};

const MAP_FILES: [&str; 4] = [ARCHIVE, "map0.mul", "staidx0.mul", "statics0.mul"];
/// These are read with the tile data, which is large and so seldom tried.
const TILE_FILES: [&str; 3] = ["tiledata.mul", "texidx.mul", "TexTerr.def"];

static INSTALLS: LazyLock<[(Install, ClientFiles); 2]> = LazyLock::new(|| {
    [Install::archived(), Install::new()].map(|install| {
        install.write("texidx.mul", &[0; 120]);
        install.write("TexTerr.def", b"# textures\n7 {3, 4} 0\n");
        let files = install.open().expect("it is intact");
        (install, files)
    })
});

fuzz_target!(|data: &[u8]| {
    let [file, cut, offset, patch @ ..] = data else {
        return;
    };
    let name = match usize::from(*file) {
        number @ 0..3 if patch.len() % 8 == 0 => TILE_FILES[number],
        number => MAP_FILES[number % 4],
    };
    let (install, files) = &INSTALLS[usize::from(name != ARCHIVE)];
    let intact = fs::read(install.path(name)).expect("it was written");
    let mut bytes = intact.clone();
    let start = usize::from(*offset).min(bytes.len());
    let end = (start + patch.len()).min(bytes.len());
    bytes.splice(start..end, patch.iter().copied());
    bytes.truncate(bytes.len().saturating_sub(usize::from(*cut)));
    install.write(name, &bytes);
    let loaded = match TILE_FILES.contains(&name) {
        true => install.open().and_then(|files| files.load_maps([SMALL])),
        false => files.load_maps([SMALL]),
    };
    install.write(name, &intact);
    match loaded {
        Ok(maps) => walk(maps.get(SMALL.id).expect("it was asked for")),
        Err(error) => assert!(error.to_string().contains(name), "{name}: {error}"),
    }
});

/// Whatever loads can be played on.
fn walk(map: &Map) {
    for (x, y) in [(0, 0), (1, 2), (9, 3), (10, 3), (23, 15)] {
        let z = map.land(x, y).expect("it is on the map").z;
        let here = Point3::new(x, y, z);
        for direction in (0..8).filter_map(Direction::from_number) {
            map.step(here, direction, no_items);
        }
        assert!(map.drop_z(x, y, z, no_items) <= Some(z));
        map.line_of_sight(here, Point3::new(12, 3, 14), no_items);
    }
}
