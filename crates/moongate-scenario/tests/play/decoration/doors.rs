//! Doors from files and from the map's frames.

use super::*;
use crate::shard::{BOULDER, WALL, at, setup};

const LINKED_TO: &str = "door.link=";

/// A shard whose Trammel has door frames on these spots.
fn framed(frames: &[Point3], blocks: &[String]) -> Shard {
    let mut setup = setup(root(blocks, &[]), 1);
    let map = Arc::make_mut(&mut setup.maps)
        .get_mut(MapId::Trammel)
        .unwrap();
    for frame in frames {
        map.add_static(frame.x, frame.y, frame.z, WALL);
    }
    Shard::set_up(setup)
}

fn door(kind: &str, facing: &str, locations: &[Point3]) -> String {
    block(kind, 0x0675, &format!("facing = '{facing}'"), locations)
}

impl Shard {
    /// Where the other half of the door on a spot is.
    fn other_half(&self, spot: Point3) -> Option<Point3> {
        let props = self.props_of(self.the_item(spot));
        let link = props.split(' ').find_map(|it| it.strip_prefix(LINKED_TO))?;
        self.lies_at(link.parse().unwrap())
    }
}

#[test]
fn gaps_between_frames_get_single_and_double_doors() {
    let raised = |z, spot| Point3 { z, ..spot };
    let pairs = [
        [at(0, -10), raised(1, at(2, -10))],
        [at(0, -20), at(3, -20)],
        [at(-20, 0), at(-20, 2)],
        [at(-30, 0), at(-30, 3)],
        // Too wide, uneven, in mid-air, and outside every town.
        [at(0, -30), at(4, -30)],
        [at(0, -40), raised(2, at(2, -40))],
        [raised(40, at(0, -50)), raised(40, at(2, -50))],
        [Point3::new(10, 10, 0), Point3::new(12, 10, 0)],
    ];
    let mut shard = framed(pairs.as_flattened(), &[]);
    let report = shard.decorate();
    assert_eq!(report[0], summary(6, 0, 0, 0));
    assert!(report[1].contains("town doors: 6") && report[1].ends_with("linked: 2."));
    for (spot, graphic, facing, other_half) in [
        (at(1, -10), 0x06A5, "west_cw", None),
        (at(1, -20), 0x06A5, "west_cw", Some(at(2, -20))),
        (at(2, -20), 0x06A7, "east_ccw", Some(at(1, -20))),
        (at(-20, 1), 0x06AD, "south_cw", None),
        (at(-30, 1), 0x06AF, "north_ccw", Some(at(-30, 2))),
        (at(-30, 2), 0x06AD, "south_cw", Some(at(-30, 1))),
    ] {
        let door = shard.the_item(spot);
        assert_eq!(shard.lies_at(door), Some(spot));
        assert_eq!(shard.item(door).unwrap().nature.graphic.0, graphic);
        assert!(
            shard
                .props_of(door)
                .ends_with(&format!("facing='{facing}'"))
        );
        assert_eq!(shard.other_half(spot), other_half);
    }
    assert_eq!(shard.decorate()[0], summary(0, 0, 6, 0));
}

#[test]
fn a_doorway_that_a_file_fills_gets_no_town_door() {
    let blocks = [
        door("MetalDoor", "west_cw", &[at(1, -10)]),
        block("Static", BOULDER.0, "", &[at(1, -20)]),
    ];
    let mut shard = framed(&[at(0, -10), at(2, -10), at(0, -20), at(3, -20)], &blocks);
    let report = shard.decorate();
    assert_eq!(report[0], summary(2, 0, 1, 2));
    assert_eq!(
        report[2],
        "Skipped 2, in a doorway that furniture fills: DarkWoodDoor 2"
    );
    assert!(
        shard
            .props_of(shard.the_item(at(1, -10)))
            .contains("MetalDoor")
    );
}

#[test]
fn only_neighbours_of_one_kind_and_height_that_are_hung_opposite_are_linked() {
    let shard = decorated(&[
        door(
            "MetalDoor",
            "east_ccw",
            &[at(1, -1), at(3, -1), at(1, -5), at(1, -7), at(0, -11)],
        ),
        door(
            "MetalDoor",
            "west_cw",
            &[at(2, -1), at(0, -1), at(0, -3), at(1, -3), at(1, -11)],
        ),
        door("MetalDoor2", "west_cw", &[at(0, -5)]),
        door("MetalDoor", "west_cw", &[Point3 { z: 5, ..at(0, -7) }]),
        block("MetalDoor", 0x067F, "", &[at(0, -14)]),
        block("MetalDoor", 0x067D, "", &[at(0, -13)]),
    ]);
    for (one, other) in [
        (at(0, -1), at(1, -1)),
        (at(2, -1), at(3, -1)),
        (at(0, -11), at(1, -11)),
        (at(0, -14), at(0, -13)),
    ] {
        assert_eq!(
            (shard.other_half(one), shard.other_half(other)),
            (Some(other), Some(one))
        );
    }
    for alone in [at(0, -3), at(0, -5), at(0, -7)] {
        assert_eq!(shard.other_half(alone), None);
    }
}

#[test]
fn an_open_door_keeps_its_doorway_and_a_lost_half_is_linked_anew() {
    let mut shard = framed(&[at(0, -10), at(3, -10)], &[]);
    shard.decorate();
    let (left, right) = (shard.the_item(at(1, -10)), shard.the_item(at(2, -10)));
    let Point3 { x, y, .. } = at(0, -9);
    shard.call(&format!(
        "item.set_item_id({left}, 0x06A6) and item.move_to({left}, {x}, {y}, 0)"
    ));
    assert_eq!(shard.decorate()[0], summary(0, 0, 2, 0));
    shard.call(&format!("item.delete({right})"));
    assert_eq!(shard.decorate()[0], summary(1, 0, 1, 0));
    assert_eq!(shard.other_half(at(2, -10)), Some(at(0, -9)));
    assert_eq!(shard.other_half(at(0, -9)), Some(at(2, -10)));
}

#[test]
fn a_player_opens_a_town_double_door_which_a_second_run_leaves_alone() {
    let mut shard = framed(&[at(-1, -1), at(2, -1)], &[]);
    shard.decorate();
    let ann = shard.enter("Ann");
    let (left, right) = (shard.the_item(at(0, -1)), shard.the_item(at(1, -1)));
    shard.play(ann, |client| client.double_click(left));
    assert_eq!(shard.lies_at(right), Some(at(2, 0)));
    assert_eq!(shard.decorate()[0], summary(0, 0, 2, 0));
    shard.run_to(ann, at(0, -3));
    shard.advance(30 * SECOND);
    assert_eq!(
        (shard.the_item(at(0, -1)), shard.the_item(at(1, -1))),
        (left, right)
    );
}
