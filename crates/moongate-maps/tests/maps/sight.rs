use moongate_maps::{Land, Map, eyes, no_items};
use moongate_values::Point3;

use crate::scenery::*;

fn sees(map: &Map, viewer: Point3, point: Point3) -> bool {
    map.line_of_sight(eyes(viewer), point, no_items)
}

#[test]
fn a_wall_hides_but_a_doorway_a_tree_and_a_table_do_not() {
    let map = field_with(&[(5, 4, 0, WALL), (5, 6, 0, TREE), (5, 7, 0, TABLE)]);
    let across = |y| sees(&map, at(2, y, 0), at(6, y, 0));
    assert_eq!([4, 5, 6, 7].map(across), [false, true, true, true]);
    assert!(sees(&map, at(2, 4, 20), at(8, 4, 20)), "over the wall");
    assert!(!sees(&map, at(2, 5, 0), at(SIDE, 5, 0)), "off the map");
}

#[test]
fn a_door_hides_the_room_but_not_itself() {
    let map = field();
    let sees = |point| map.line_of_sight(eyes(at(3, 5, 0)), point, lying(&[(WALL, 0)]));
    assert!(sees(at(5, 5, 0)));
    assert!(!sees(at(6, 5, 0)));
}

#[test]
fn there_is_no_gap_between_walls_that_meet_at_a_corner() {
    let mut map = field_with(&[(5, 4, 0, WALL)]);
    assert!(sees(&map, at(4, 4, 0), at(5, 5, 0)));
    map.add_static(4, 5, 0, WALL);
    assert!(!sees(&map, at(4, 4, 0), at(5, 5, 0)));
}

#[test]
fn a_floor_parts_two_storeys() {
    let map = field_with(&[4, 5, 6].map(|x| (x, 5, 20, FLOOR)));
    for x in [4, 5, 6] {
        assert!(!sees(&map, at(5, 5, 0), at(x, 5, 20)));
        assert!(!sees(&map, at(5, 5, 20), at(x, 5, 0)));
        assert!(sees(&map, at(5, 5, 20), at(x, 5, 20)));
        assert!(sees(&map, at(5, 5, 0), at(x, 5, 0)));
    }
    assert!(
        sees(&map, at(12, 5, 0), eyes(at(6, 5, 20))),
        "someone at the edge"
    );
}

#[test]
fn a_roof_hides_what_lies_on_it() {
    let map = field_with(&[(5, 5, 20, ROOF)]);
    assert!(!sees(&map, at(5, 5, 0), at(5, 5, 23)));
}

#[test]
fn a_hill_hides_its_far_side_but_not_its_slope() {
    let map = ridge(&[0, 0, 0, 10, 20, 30, 30, 0]);
    assert!(!sees(&map, at(0, 5, 0), eyes(at(9, 5, 0))));
    assert!(sees(&map, at(0, 5, 0), at(4, 5, 25)));
    assert!(!sees(
        &ridge(&[0, 0, 99, 99, 0]),
        at(0, 5, 0),
        eyes(at(6, 5, 0))
    ));
}

#[test]
fn a_cellar_is_seen_from_within_or_through_a_hole() {
    let mut map = field();
    assert!(sees(&map, at(2, 5, -30), at(8, 5, -30)));
    assert!(!sees(&map, at(4, 5, 0), at(6, 5, -20)));
    assert!(!sees(&map, at(4, 5, 0), at(4, 5, -20)));
    map.set_land(5, 5, Land::new(VOID, 0));
    assert!(sees(&map, at(4, 5, 0), at(6, 5, -20)));
}
