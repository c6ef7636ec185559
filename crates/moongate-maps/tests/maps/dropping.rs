use moongate_maps::{Land, no_items};

use crate::scenery::*;

#[test]
fn an_item_rests_on_the_highest_thing_beneath_the_hand() {
    let map = field_with(&[(5, 5, 0, TABLE), (5, 5, 20, FLOOR)]);
    assert_eq!(map.drop_z(4, 5, 16, no_items), Some(0));
    assert_eq!(map.drop_z(5, 5, 16, no_items), Some(6));
    assert_eq!(map.drop_z(5, 5, 36, no_items), Some(20));
    assert_eq!(ridge(&[0, 10]).drop_z(0, 5, 16, no_items), Some(5));
}

#[test]
fn items_pile_up_to_the_hand_and_no_higher() {
    let map = field();
    let mut pile = vec![(CRATE, 0)];
    for _ in 0..5 {
        let z = map.drop_z(5, 5, 5, lying(&pile)).unwrap();
        pile.push((APPLE, z));
    }
    assert_eq!(
        pile.iter().map(|(_, z)| *z).collect::<Vec<_>>(),
        [0, 3, 4, 5, 5, 5]
    );
}

#[test]
fn nothing_is_dropped_into_a_wall_or_a_hill_or_off_the_map() {
    let map = field_with(&[(4, 5, 0, WALL)]);
    assert_eq!(map.drop_z(4, 5, 16, no_items), None);
    assert_eq!(map.drop_z(4, 5, 30, no_items), None);
    assert_eq!(map.drop_z(5, 5, 16, lying(&[(WALL, 0), (APPLE, 0)])), None);
    assert_eq!(map.drop_z(SIDE, 5, 16, no_items), None);
    assert_eq!(ridge(&[40]).drop_z(5, 5, 16, no_items), None);
}

#[test]
fn nothing_is_dropped_into_water_but_planks_over_it_bear() {
    let mut map = field_with(&[(4, 5, 5, SEA)]);
    map.set_land(5, 5, Land::new(Land::WATER, 0));
    assert_eq!(map.drop_z(4, 5, 16, no_items), None);
    assert_eq!(map.drop_z(5, 5, 16, no_items), None);
    assert_eq!(map.drop_z(5, 5, 16, lying(&[(FLOOR, 0)])), Some(0));
}
