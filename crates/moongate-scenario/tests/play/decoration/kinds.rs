//! What each kind of block becomes.

use moongate_maps::Land;
use moongate_values::{Graphic, Hue, MapId, Point3};

use super::*;
use crate::shard::{at, setup};

#[test]
fn each_kind_gets_its_template_and_props() {
    #[rustfmt::skip]
    let cases = [
        ("Static", "", "decoration", ""),
        ("LocalizedSign", "label_number = '1016021'", "decoration", "label_number=1016021"),
        ("SerpentPillar", "word = true, dest_start = [1, 2]", "decoration", "dest_start='[1, 2]' word='true'"),
        ("MetalDoor", "facing = 'EastCCW', locked = 'True'", "decoration_door",
            "decoration_type='MetalDoor' facing='east_ccw' locked=true"),
        ("IronGateShort", "", "decoration_door", "decoration_type='IronGateShort' facing='west_cw'"),
        ("LampPost1", "", "decoration_light", "decoration_type='LampPost1' light='circle300' protected=true"),
        ("WallSconce", "light = 'NorthBig', unprotected = true", "decoration_light",
            "decoration_type='WallSconce' light='north_big' unprotected=true"),
        ("Teleporter", "point_dest = [5, 6, -7], active = 'false'", "decoration_teleporter",
            "active=false teleport.x=5 teleport.y=6 teleport.z=-7"),
        ("KeywordTeleporter", "point_dest = '(5, 6, 7)', map_dest = 'Felucca', substring = 'om', range = 3, delay = '0:0:1'",
            "decoration_keyword_teleporter",
            "delay='0:0:1' range=3 substring='om' teleport.map=0 teleport.x=5 teleport.y=6 teleport.z=7"),
        ("Clock", "", "decoration_clock", ""),
        ("FillableBarrel", "", "decoration_fillable", ""),
        ("FillableMetalChest", "content_type = 'ThiefGuild'", "decoration_fillable", "content_type='thief_guild'"),
        ("LibraryBookcase", "", "decoration_fillable", "content_type='library'"),
        ("PublicMoongate", "", "decoration_public_moongate", "light='circle300'"),
        ("AnkhWest", "", "decoration_ankh", ""),
        ("TrainingDummy", "", "decoration_training_dummy", ""),
        ("TrainingDummyEastAddon", "", "decoration_training_dummy", ""),
        ("ArcheryButte", "", "decoration_archery_butte", ""),
        ("bulletinboard", "", "bulletin_board", ""),
    ];
    let blocks = (cases.iter().zip(1..)).map(|(it, n)| block(it.0, 0x1000, it.1, &[at(0, -n)]));
    let shard = decorated(&blocks.collect::<Vec<_>>());
    for ((kind, _, template, props), n) in cases.into_iter().zip(1..) {
        let item = shard.the_item(at(0, -n));
        assert_eq!(shard.template_of(item), template, "{kind}");
        assert_eq!(shard.props_of(item), props, "{kind}");
    }
}

#[test]
fn players_see_decoration_appear_but_for_teleporters_and_cannot_take_it() {
    let blocks = [
        block(
            "Static",
            0x09D0,
            "hue = 0x21, name = 'wax apple', amount = 3",
            &[at(1, 0)],
        ),
        block("Teleporter", 0x1BC3, "point_dest = [5, 6, 0]", &[at(2, 0)]),
    ];
    let mut shard = Shard::on(root(&blocks, &[]), 1);
    let (ann, staff) = (shard.enter("Ann"), shard.staff());
    shard.decorate();
    let (apple, teleporter) = (shard.the_item(at(1, 0)), shard.the_item(at(2, 0)));
    assert_eq!(shard.seen(ann, apple).unwrap().hue, Hue(0x21));
    assert_eq!(shard.tooltip(ann, apple), ["3 wax apple"]);
    assert!(shard.seen(ann, teleporter).is_none() && shard.seen(staff, teleporter).is_some());
    shard.play(ann, |client| client.lift(apple));
    shard.advance(SECOND);
    shard.crash(100_000 * SECOND);
    shard.advance(10 * SECOND);
    assert_eq!(shard.lies_at(apple), Some(at(1, 0)));
}

#[test]
fn settings_without_a_name_are_flags() {
    let shard = decorated(&[block("Candle", 0x0A28, "", &[at(1, 0)]) + "args = ['Unprotected']"]);
    assert_eq!(
        shard.props_of(shard.the_item(at(1, 0))),
        "decoration_type='Candle' light='circle150' unprotected=true"
    );
}

#[test]
fn an_ankh_gets_both_halves() {
    let shard = decorated(&[
        block("AnkhWest", 3, "", &[at(1, 0)]),
        block("AnkhNorth", 0x1E5D, "bloodied = true", &[at(3, 0)]),
    ]);
    for (spot, graphic) in [(at(1, 1), 2), (at(4, 0), 0x1E5C)] {
        let half = shard.the_item(spot);
        assert_eq!(shard.item(half).unwrap().nature.graphic, Graphic(graphic));
        assert_eq!(shard.template_of(half), "decoration_ankh");
    }
}

#[test]
fn each_listed_moongate_is_placed_on_the_floor() {
    let gates = "[[facet]]\nmap = 'trammel'\ncliloc = 1\nselected_cliloc = 2\ndestination = [
        { name = 'Low', cliloc = 3, location = '(10, 10, -65)', hue = 0x21 },
        { name = 'High', cliloc = 4, location = '(20, 20, 0)', average_z = true }]";
    let mut setup = setup(root(&[], &[("data/moongates.toml", gates)]), 1);
    let map = Arc::make_mut(&mut setup.maps)
        .get_mut(MapId::Trammel)
        .unwrap();
    for (x, y) in [(20, 20), (20, 21), (21, 20), (21, 21)] {
        map.set_land(x, y, Land::new(Land::GRASS, 30));
    }
    let mut shard = Shard::set_up(setup);
    assert_eq!(shard.decorate()[0], summary(2, 0, 0, 0));
    for (spot, hue) in [(Point3::new(10, 10, 0), 0x21), (Point3::new(20, 20, 30), 0)] {
        let gate = shard.the_item(spot);
        let nature = shard.item(gate).unwrap().nature;
        assert_eq!((nature.graphic, nature.hue), (Graphic(0x0F6C), Hue(hue)));
        assert_eq!(shard.lies_at(gate), Some(spot));
        assert_eq!(shard.template_of(gate), "decoration_public_moongate");
    }
    assert_eq!(shard.decorate()[0], summary(0, 0, 2, 0));
}

#[test]
fn a_teleporter_for_any_height_lies_on_the_floor_and_works_from_any() {
    let far_above = |east| Point3 {
        z: 90,
        ..at(east, 0)
    };
    let to = |more| format!("point_dest = [1500, 1640, 0]{more}");
    let mut shard = decorated(&[
        block("Teleporter", 0x1BC3, &to(""), &[far_above(1)]),
        block(
            "Teleporter",
            0x1BC3,
            &to(", any_height = true"),
            &[far_above(2)],
        ),
    ]);
    let teleporter = shard.the_item(at(2, 0));
    assert_eq!(shard.lies_at(teleporter), Some(at(2, 0)));
    shard.call(&format!("item.move_to({teleporter}, 1498, 1628, -90)"));
    assert_eq!(shard.decorate()[0], summary(0, 0, 2, 0));

    let ann = shard.enter("Ann");
    shard.run_to(ann, at(1, 0));
    shard.act(ann, |client| {
        client.run(moongate_values::Direction::East, 1)
    });
    shard.advance(SECOND);
    assert_eq!(shard.client(ann).me().at, Point3::new(1500, 1640, 0));
}
