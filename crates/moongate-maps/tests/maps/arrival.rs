use moongate_maps::{Land, no_items};

use crate::scenery::{FLOOR, SIDE, WALL, at, field, field_with, ridge};

#[test]
fn the_floor_beside_a_wall_is_nearer_than_the_storey_above_it() {
    let map = field_with(&[(5, 5, 0, WALL), (5, 5, 20, FLOOR)]);
    assert_eq!(map.arrival(at(5, 5, 0), no_items), Some(at(5, 6, 0)));
    assert_eq!(map.arrival(at(5, 5, 18), no_items), Some(at(5, 5, 20)));
}

#[test]
fn a_wrong_height_does_not_move_an_arrival_down_the_hill() {
    let map = ridge(&[0, 0, 0, 20, 40, 40]);
    assert_eq!(map.arrival(at(6, 5, 0), no_items), Some(at(6, 5, 40)));
}

#[test]
fn land_is_looked_for_within_eight_tiles() {
    let mut map = field();
    for (x, y) in (1..SIDE).flat_map(|x| (0..SIDE).map(move |y| (x, y))) {
        map.set_land(x, y, Land::new(Land::WATER, 0));
    }
    assert_eq!(map.arrival(at(8, 0, 0), no_items), Some(at(0, 0, 0)));
    assert_eq!(map.arrival(at(9, 0, 0), no_items), None);
}
