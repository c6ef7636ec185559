use std::fs;

use moongate_maps::{Land, Map, no_items};
use moongate_values::{Direction, Graphic, Named, Point3};
use proptest::collection::vec;
use proptest::prelude::*;
use proptest::sample::{Index, select};
use proptest::test_runner::{Config, RngSeed, TestRunner};

use crate::install::{ARCHIVE, Install, SMALL};
use crate::scenery::{VOID, field};

fn runner(cases: u32) -> TestRunner {
    TestRunner::new(Config {
        cases,
        rng_seed: RngSeed::Fixed(1997),
        failure_persistence: None,
        ..Config::default()
    })
}

fn point() -> impl Strategy<Value = Point3> {
    let z = prop_oneof![4 => -5..30_i8, 1 => any::<i8>()];
    (0..6_u16, 0..6_u16, z).prop_map(|(x, y, z)| Point3::new(x, y, z))
}

fn jumble() -> impl Strategy<Value = Map> {
    let land = (point(), select(&[Land::GRASS, Land::WATER, VOID]));
    let empty = field();
    (vec(land, 0..12), vec((point(), 1..=10_u16), 0..30)).prop_map(move |(land, statics)| {
        let mut map = empty.clone();
        for (at, graphic) in land {
            map.set_land(at.x, at.y, Land::new(graphic, at.z));
        }
        for (at, graphic) in statics {
            map.add_static(at.x, at.y, at.z, Graphic(graphic));
        }
        map
    })
}

#[test]
fn sight_is_the_same_both_ways() {
    let cases = (jumble(), vec((point(), point()), 20));
    let result = runner(200).run(&cases, |(map, pairs)| {
        for (one, other) in pairs {
            let sees = |from, to| map.line_of_sight(from, to, no_items);
            prop_assert_eq!(sees(one, other), sees(other, one));
            prop_assert!(sees(one, one));
        }
        Ok(())
    });
    result.unwrap();
}

#[test]
fn a_step_ends_where_one_can_stand_and_a_drop_never_rises() {
    let cases = (jumble(), vec((point(), select(Direction::ALL)), 20));
    let result = runner(200).run(&cases, |(map, steps)| {
        for (from, direction) in steps {
            if let Some(to) = map.step(from, direction, no_items) {
                prop_assert_eq!(map.standing_z(to.x, to.y, to.z, no_items), Some(to.z));
            }
            prop_assert!(map.drop_z(from.x, from.y, from.z, no_items) <= Some(from.z));
        }
        Ok(())
    });
    result.unwrap();
}

#[test]
fn damaged_map_files_load_or_are_named() {
    let install = Install::archived();
    let files = install.open().unwrap();
    let names = [ARCHIVE, "staidx0.mul", "statics0.mul"];
    // The first 120 bytes hold every offset and length.
    let patches = vec(
        (0..120_usize, prop_oneof![Just(0), Just(0xFF), any::<u8>()]),
        0..8,
    );
    let cases = (select(names.to_vec()), patches, any::<Option<Index>>());
    let result = runner(400).run(&cases, |(name, patches, cut)| {
        let intact = fs::read(install.path(name)).unwrap();
        let mut bytes = intact.clone();
        for (offset, byte) in patches {
            bytes[offset % intact.len()] = byte;
        }
        bytes.truncate(cut.map_or(intact.len(), |cut| cut.index(intact.len())));
        install.write(name, &bytes);
        let loaded = files.load_maps([SMALL]);
        install.write(name, &intact);
        match loaded {
            Ok(maps) => {
                let map = maps.get(SMALL.id).unwrap();
                prop_assert!(map.land(23, 15).is_some());
                prop_assert!(map.drop_z(10, 3, 16, no_items) <= Some(16));
            }
            Err(error) => prop_assert!(error.to_string().contains(name), "{error}"),
        }
        Ok(())
    });
    result.unwrap();
}

#[test]
fn noise_as_tile_data_loads_only_at_a_length_that_fits() {
    let install = Install::new();
    let cases = (
        vec(any::<u8>(), 1..99),
        select(&[1_036_288, 1_167_360]),
        0..2_usize,
    );
    let result = runner(10).run(&cases, |(noise, length, cut)| {
        let bytes = noise.repeat(length / noise.len() + 1);
        install.write("tiledata.mul", &bytes[..length - cut]);
        install.write("texidx.mul", &noise);
        install.write("TexTerr.def", &noise);
        prop_assert_eq!(install.load(SMALL).is_ok(), cut == 0);
        Ok(())
    });
    result.unwrap();
}
