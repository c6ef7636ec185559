use moongate_maps::{Gait, Land, no_items};
use moongate_values::Direction::{East, North, NorthEast, South, SouthEast, West};
use moongate_values::{Graphic, TileFlags};

use crate::scenery::*;

#[test]
fn open_ground_ends_at_the_edge_of_the_map() {
    let map = field();
    assert_eq!(walk(&map, at(2, 0, 0), West, 9), [0, 0]);
    assert_eq!(walk(&map, at(0, SIDE - 2, 0), South, 9), [0]);
    assert_eq!(map.step(at(SIDE, 0, 0), West, no_items), None);
    assert_eq!(map.standing_z(u16::MAX, u16::MAX, 0, no_items), None);
}

#[test]
fn a_doorway_is_entered_straight_and_not_across_its_posts() {
    let map = field_with(&[(4, 5, 0, WALL), (6, 5, 0, WALL)]);
    assert_eq!(walk(&map, at(4, 7, 0), North, 3), [0]);
    assert_eq!(walk(&map, at(5, 7, 0), North, 3), [0, 0, 0]);
    assert_eq!(map.step(at(4, 6, 0), NorthEast, no_items), None);
    assert_eq!(map.step(at(5, 5, 0), NorthEast, no_items), None);
}

#[test]
fn ground_items_block_and_bear_on_open_ground() {
    let map = field();
    let onto = |item| map.step(at(4, 5, 0), East, lying(&[item]));
    assert_eq!(onto((CRATE, 0)), None);
    assert_eq!(onto((TABLE, 0)), None);
    assert_eq!(onto((APPLE, 0)), Some(at(5, 5, 0)));
    assert_eq!(onto((STAIR, 0)), Some(at(5, 5, 2)));
    assert_eq!(onto((Graphic(0xFFFF), 0)), Some(at(5, 5, 0)));
    assert_eq!(map.step(at(4, 5, 0), SouthEast, lying(&[(CRATE, 0)])), None);
}

#[test]
fn stairs_lead_up_to_a_platform_and_down_again() {
    let stairs = [
        (1, 5, 0, STAIR),
        (2, 5, 5, STAIR),
        (3, 5, 10, STAIR),
        (4, 5, 15, STAIR),
    ];
    let mut map = field_with(&stairs);
    map.add_static(5, 5, 20, FLOOR);
    assert_eq!(walk(&map, at(0, 5, 0), East, 6), [2, 7, 12, 17, 20, 0]);
    assert_eq!(walk(&map, at(5, 5, 20), West, 5), [17, 12, 7, 2, 0]);
    assert_eq!(
        walk(&map, at(5, 4, 0), South, 2),
        [0, 0],
        "beneath the platform"
    );
    assert_eq!(
        walk(&map, at(2, 4, 0), South, 1),
        [],
        "into the side of the stairs"
    );
}

#[test]
fn one_climbs_two_and_needs_sixteen_of_headroom() {
    let under_or_onto = |z| walk(&field_with(&[(5, 5, z, FLOOR)]), at(4, 5, 0), East, 1);
    assert_eq!(under_or_onto(2), [2]);
    assert_eq!(under_or_onto(3), []);
    assert_eq!(under_or_onto(15), []);
    assert_eq!(under_or_onto(16), [0]);
}

#[test]
fn one_cannot_jump_down_through_the_top_of_a_wall() {
    let map = field_with(&[(4, 5, 20, FLOOR), (5, 5, 20, WALL)]);
    assert_eq!(walk(&map, at(4, 5, 20), East, 1), []);
    assert_eq!(walk(&map, at(4, 5, 0), East, 1), [0]);
}

#[test]
fn a_pond_is_for_swimmers_until_it_is_bridged() {
    let mut map = field_with(&[(6, 5, 1, SEA)]);
    map.set_land(5, 5, Land::new(Land::WATER, 0));
    let east = |gait, x| map.step_as(gait, at(x, 5, 0), East, no_items).is_some();
    let shore_to_shore = |gait| [4, 5, 6].map(|x| east(gait, x));
    assert_eq!(shore_to_shore(Gait::Walking), [false, false, true]);
    assert_eq!(shore_to_shore(Gait::Swimming), [true, true, false]);
    assert_eq!(shore_to_shore(Gait::Amphibious), [true, true, true]);
    assert_eq!(
        map.standing_z_as(Gait::Swimming, 5, 5, 9, no_items),
        Some(0)
    );
    assert_eq!(
        map.step(at(4, 5, 0), East, lying(&[(FLOOR, 1)])),
        Some(at(5, 5, 1))
    );
}

#[test]
fn on_a_slope_one_stands_at_the_middle_of_the_tile() {
    let hill = ridge(&[0, 0, 10, 30, 35]);
    assert_eq!(walk(&hill, at(0, 5, 0), East, 4), [5, 20, 32, 35]);
    assert_eq!(walk(&hill, at(4, 5, 35), West, 4), [32, 20, 5, 0]);
    assert_eq!(walk(&ridge(&[0, 0, -5]), at(0, 5, 0), East, 2), [-3, -5]);
}

#[test]
fn a_lone_peak_leaves_the_more_level_diagonal_to_stand_on() {
    let mut map = field();
    map.set_land(5, 5, Land::new(Land::GRASS, 20));
    assert_eq!(walk(&map, at(3, 5, 0), East, 3), [0, 0, 0]);
}

#[test]
fn impassable_land_blocks() {
    let mut map = field();
    map.set_land_flags(0x22C, TileFlags::IMPASSABLE);
    map.set_land(5, 5, Land::new(0x22C, 0));
    assert_eq!(walk(&map, at(3, 5, 0), East, 3), [0]);
}

#[test]
fn void_land_neither_bears_nor_blocks() {
    let mut map = field_with(&[(5, 5, -10, FLOOR)]);
    map.set_land(5, 5, Land::new(VOID, 0));
    map.set_land(6, 5, Land::new(VOID, 0));
    assert_eq!(walk(&map, at(4, 5, 0), East, 2), [-10]);
}

#[test]
fn one_cannot_climb_from_thin_air() {
    let mut map = field();
    map.set_land(5, 5, Land::new(VOID, 0));
    assert_eq!(walk(&map, at(5, 5, 0), East, 1), [0]);
    assert_eq!(walk(&map, at(5, 5, -1), East, 1), []);
}

#[test]
fn of_two_footings_as_near_in_one_room_the_upper_wins() {
    let map = field_with(&[(4, 5, 1, FLOOR), (5, 5, 0, RAMP)]);
    assert_eq!(walk(&map, at(4, 5, 1), East, 1), [2]);
}

#[test]
fn an_arrival_takes_the_nearest_storey() {
    let map = field_with(&[(5, 5, 20, FLOOR), (5, 5, 40, ROOF), (6, 5, 0, TREE)]);
    let near = |z| map.standing_z(5, 5, z, no_items).unwrap();
    assert_eq!([-128, 10, 11, 127].map(near), [0, 0, 20, 20]);
    assert_eq!(map.standing_z(5, 5, 0, lying(&[(CRATE, 0)])), Some(20));
    assert_eq!(map.standing_z(6, 5, 0, no_items), None);
}

#[test]
fn a_targeted_static_is_known_by_its_base_and_a_surface_by_its_top_too() {
    let map = field_with(&[(5, 5, 1, TABLE), (5, 5, 1, TREE)]);
    assert_eq!(
        [1, 7, 2].map(|z| map.has_static(5, 5, z, TABLE)),
        [true, true, false]
    );
    assert_eq!(
        [1, 21].map(|z| map.has_static(5, 5, z, TREE)),
        [true, false]
    );
    assert!(!map.has_static(5, 5, 1, WALL));
    assert!(!map.has_static(5, 6, 1, TREE));
}
