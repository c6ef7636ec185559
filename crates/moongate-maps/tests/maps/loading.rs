use std::fs;

use moongate_maps::{Land, MapSpec, Maps, no_items};
use moongate_values::{Direction, Graphic, Layer, MapId, TileFlags};

use crate::install::*;
use crate::scenery::{at, walk};

const TRAMMEL: MapSpec = MapSpec::new(MapId::Trammel, 1, SMALL.width, SMALL.height);

#[test]
fn maps_can_be_shared_between_threads() {
    let maps: Maps = Install::new().open().unwrap().load_maps([SMALL]).unwrap();
    let width = std::thread::scope(|scope| {
        let reader = scope.spawn(|| maps.get(MapId::Felucca).unwrap().width());
        reader.join().unwrap()
    });
    assert_eq!(width, 24);
    assert!(maps.get(MapId::Malas).is_none());
}

#[test]
fn tile_data_of_every_age_gives_the_same_facts() {
    let install = Install::new();
    for (flag_bytes, items) in [(4, 0x4000), (4, 0x8000), (8, 0x8000), (8, 0x10000)] {
        install.write("tiledata.mul", &tile_data(flag_bytes, items));
        let files = install.open().unwrap();
        let facts = |graphic| {
            let facts = files.tile_table().get(graphic).unwrap();
            (
                facts.name.as_str(),
                facts.flags,
                facts.weight,
                facts.layer,
                facts.height,
            )
        };
        assert_eq!(
            facts(WALL),
            ("wall", TileFlags::IMPASSABLE, 255, Layer::None, 20)
        );
        assert_eq!(
            facts(ROBE),
            (
                "robe of twenty bytes",
                TileFlags::WEARABLE,
                3,
                Layer::OuterTorso,
                1
            )
        );
        assert_eq!(
            files.land_flags(Land::WATER),
            TileFlags::WET | TileFlags::IMPASSABLE
        );
        assert_eq!(
            files.tile_table().get(Graphic(0xFFFF)).is_some(),
            items == 0x10000
        );
    }
}

#[test]
fn a_graphic_beyond_old_tile_data_is_in_nobodys_way() {
    let install = Install::new();
    install.write("tiledata.mul", &tile_data(4, 0x4000));
    install.write_statics(0, 6, 0, &[(0x9000, 1, 0, 0), (WALL.0, 3, 0, 0)]);
    assert_eq!(
        walk(
            &install.load(SMALL).unwrap(),
            at(0, 0, 0),
            Direction::East,
            5
        ),
        [0, 0]
    );
}

#[test]
fn both_formats_put_every_tile_in_its_place() {
    let install = Install::new();
    let land = |x: u16, y: u16| (x + 7 * y, (x ^ y).to_le_bytes()[0].cast_signed());
    // The spare block has a part to itself in the first archive, and shares one in the second.
    for (width, height) in [(512, 512), (520, 528)] {
        let spec = MapSpec::new(MapId::Felucca, 0, width, height);
        let bytes = terrain(spec, land);
        install.write_statics(0, bytes.len() / 196, 0, &[]);
        for (name, bytes) in [(ARCHIVE, archive(&bytes)), ("map0.mul", bytes)] {
            install.write(name, &bytes);
            if name == ARCHIVE {
                install.remove("map0.mul");
            }
            let map = install.load(spec).unwrap();
            for (x, y) in (0..width).flat_map(|x| (x % 5..height).step_by(5).map(move |y| (x, y))) {
                let (graphic, z) = land(x, y);
                assert_eq!(
                    map.land(x, y),
                    Some(Land::new(graphic, z)),
                    "{name} at {x}, {y}"
                );
            }
            assert_eq!(map.land(width, 0), None);
        }
    }
}

#[test]
fn an_archive_is_preferred_only_where_the_client_prefers_it() {
    let install = Install::archived();
    install.write("map0.mul", &terrain(SMALL, |_, _| (3, 9)));
    install.write("map0x.mul", &terrain(SMALL, |_, _| (3, 50)));
    let z = || install.load(SMALL).unwrap().land(0, 0).unwrap().z;
    assert_eq!(z(), 0);
    install.remove("MainMisc.uop");
    assert_eq!(z(), 9);
}

#[test]
fn file_names_may_be_in_any_letter_case() {
    for install in [Install::new(), Install::archived()] {
        for entry in fs::read_dir(install.0.path()).unwrap().collect::<Vec<_>>() {
            let name = entry.unwrap().file_name().into_string().unwrap();
            fs::rename(install.path(&name), install.path(&name.to_uppercase())).unwrap();
        }
        assert!(install.load(SMALL).unwrap().has_static(10, 3, 0, WALL));
    }
}

#[test]
fn statics_are_those_that_the_client_shows() {
    let install = Install::new();
    let stored = [
        (9, 2, 3, -5),
        (8, 1, 3, 0),
        (7, 2, 3, 4),
        (0, 2, 3, 0),
        (0xFFFF, 2, 3, 0),
        (6, 10, 2, 0),
    ];
    install.write_statics(0, 6, 3, &stored);
    install.patch("staidx0.mul", 0, &[word(0), word(14)].concat());
    let map = install.load(SMALL).unwrap();
    assert_eq!(
        map.statics(10, 11).collect::<Vec<_>>(),
        [(Graphic(9), -5), (Graphic(7), 4)]
    );
    assert_eq!(map.statics(2, 3).count(), 0, "stored at offset 0");

    install.write_statics(0, 6, 0, &[(9, 0, 0, 0); 1030]);
    assert_eq!(install.load(SMALL).unwrap().statics(0, 0).count(), 1024);
}

#[test]
fn trammel_borrows_from_felucca_only_what_it_lacks() {
    let install = Install::new();
    let trammel = || {
        let maps = install.open().unwrap().load_maps([SMALL, TRAMMEL]).unwrap();
        let map = maps.get(MapId::Trammel).unwrap();
        (map.land(9, 9).unwrap().z, map.has_static(10, 3, 0, WALL))
    };
    assert_eq!(trammel(), (0, true));
    install.write("map1.mul", b"");
    assert_eq!(trammel(), (0, true));
    install.write(
        "map1.mul",
        &terrain(SMALL, |x, y| (3, i8::from((x, y) == (9, 9)))),
    );
    assert_eq!(trammel(), (1, true));
    install.write_statics(1, 6, 0, &[]);
    assert_eq!(trammel(), (1, false));
}

#[test]
fn britannia_is_as_wide_as_both_the_client_and_the_shard_have_it() {
    let install = Install::new();
    for (stored, asked) in [(6144, 7168), (7168, 6144)] {
        install.resize("map0.mul", stored / 8 * 2 * 196);
        install.resize("staidx0.mul", stored / 8 * 2 * 12);
        let map = install
            .load(MapSpec::new(MapId::Trammel, 1, asked, 16))
            .unwrap();
        assert_eq!(map.width(), 6144);
        assert!(map.contains(6143, 0) && !map.contains(6144, 0));
    }
}

#[test]
fn land_slopes_only_if_the_client_has_a_texture_for_it() {
    let install = Install::new();
    install.write(
        "map0.mul",
        &terrain(SMALL, |x, _| (3, if x < 5 { 0 } else { 10 })),
    );
    let z = || {
        install
            .load(SMALL)
            .unwrap()
            .standing_z(4, 1, 0, no_items)
            .unwrap()
    };
    assert_eq!(z(), 5, "with no index, a texture that is named exists");
    install.write("texidx.mul", &[0xFF; 12 * 10]);
    install.patch("texidx.mul", 12 * 2, &[word(0), word(8192)].concat());
    assert_eq!(z(), 0);
    for text in [
        "7 {2} 0\n",
        "\u{FEFF}7\t{1, 2, 99} 0\r\n",
        "# note\r\n 7 { 2 } 0",
    ] {
        install.write("TexTerr.def", text.as_bytes());
        assert_eq!(z(), 5, "{text:?}");
    }
    install.write("TexTerr.def", b"# 7 {2} 0\n99 {2} 0\n");
    assert_eq!(z(), 0);
    install.patch(
        "texidx.mul",
        12 * usize::from(GRASS_TEXTURE),
        &[word(0), word(8192)].concat(),
    );
    assert_eq!(z(), 5);
}
