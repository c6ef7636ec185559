use moongate_world::World;

use crate::shard::{MINUTE, SECOND, START, Shard, at};

const ITEMS: &str = r#"
    item = [
        { id = "brief", base_id = "arrow", decay_minutes = 2 },
        { id = "lasting", base_id = "arrow", decays = false },
        { id = "fixed", base_id = "arrow", movable = false, decay_minutes = 2 },
        { id = "treasure", base_id = "fixed", decays = true },
        { id = "marker", base_id = "brief", visibility = "game_master" },
    ]"#;

#[test]
fn a_bag_on_the_ground_goes_after_an_hour_with_all_in_it() {
    let mut shard = Shard::new();
    let ann = shard.enter("Ann");
    let bag = shard.add("bag", START);
    let apple = shard.add_into("apple", bag);
    shard.advance(59 * MINUTE + 59 * SECOND);
    assert!(shard.seen(ann, bag).is_some());
    shard.advance(7 * SECOND);
    assert_eq!(
        (shard.seen(ann, bag), shard.item(bag), shard.item(apple)),
        (None, None, None)
    );
}

#[test]
fn the_template_decides_whether_an_item_decays() {
    let mut shard = Shard::with_items(ITEMS);
    let items = ["brief", "lasting", "fixed", "treasure", "marker"].map(|it| shard.add(it, START));
    shard.advance(SECOND);
    shard.crash(1000 * MINUTE);
    assert_eq!(
        items.map(|it| shard.item(it).is_some()),
        [false, true, true, false, true]
    );
}

#[test]
fn downtime_counts() {
    let mut shard = Shard::with_items(ITEMS);
    let item = shard.add("brief", START);
    shard.advance(30 * SECOND);
    shard.crash(MINUTE);
    shard.advance(25 * SECOND);
    assert!(shard.item(item).is_some());
    shard.advance(11 * SECOND);
    assert_eq!(shard.item(item), None);
}

#[test]
fn picking_up_stops_the_clock_a_bounce_restarts_it_and_a_rest_keeps_it() {
    let mut shard = Shard::with_items(ITEMS);
    let ann = shard.enter("Ann");
    let (split, bounced) = (shard.add("brief 10", START), shard.add("brief", at(1, 0)));
    shard.advance(MINUTE);
    let me = shard.serial(ann);
    shard.play(ann, |client| client.lift_some(split, 3));
    shard.play(ann, |client| client.drop_onto(split, me));
    shard.move_to_ground(ann, bounced, at(9, 0));
    shard.advance(MINUTE + 10 * SECOND);
    assert_eq!(
        (shard.piles_at(START), shard.piles_at(at(1, 0))),
        (vec![], vec![1])
    );
    shard.advance(MINUTE);
    assert_eq!(
        (shard.item(bounced), shard.carried(ann, "brief")),
        (None, vec![3])
    );
}

#[test]
fn a_backlog_is_worked_off_in_slices() {
    let mut shard = Shard::new();
    shard.staff();
    let before = shard.inspect(World::item_count);
    for index in 0..600 {
        shard.add("apple", at(index % 9, index % 7));
    }
    shard.advance(SECOND);
    shard.crash(120 * MINUTE);
    assert_eq!(shard.inspect(World::item_count), before + 100);
    shard.advance(SECOND);
    assert_eq!(shard.inspect(World::item_count), before);
}
