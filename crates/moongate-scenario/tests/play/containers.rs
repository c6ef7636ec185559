use moongate_client::Place;

use crate::shard::{START, Shard, at};

const SMALL: &str = r#"
    item = [
        { id = "tiny", base_id = "bag", max_items = 3 },
        { id = "frail", base_id = "bag", max_weight = 10 },
        { id = "bottomless", base_id = "bag", max_weight = 0 },
    ]"#;

#[test]
fn a_bag_cannot_go_into_itself_at_any_depth() {
    let mut shard = Shard::new();
    let ann = shard.enter("Ann");
    let outer = shard.add("bag", START);
    let middle = shard.add_into("bag", outer);
    let inner = shard.add_into("bag", middle);
    for player in [ann, shard.staff()] {
        for target in [outer, middle, inner] {
            shard.move_onto(player, outer, target);
            assert_eq!(
                shard.last_message(player),
                "A container cannot go inside itself."
            );
            assert_eq!(shard.seen_place(player, outer), Some(Place::Ground(START)));
        }
    }
}

#[test]
fn containers_nest_sixteen_deep() {
    let mut shard = Shard::new();
    let staff = shard.staff();
    let mut bags = vec![shard.add("pouch", START)];
    for depth in 0..16 {
        bags.push(shard.add_into("pouch", bags[depth]));
    }
    let (apple, sack) = (shard.add("apple", START), shard.add("bag", START));
    shard.move_onto(staff, apple, bags[16]);
    shard.move_onto(staff, bags[0], sack);
    assert_eq!(
        (shard.holder_of(apple), shard.holder_of(bags[0])),
        (None, None)
    );
}

#[test]
fn the_item_limit_counts_nested_items_against_every_container_around_them() {
    let mut shard = Shard::with_items(SMALL);
    let ann = shard.enter("Ann");
    let tiny = shard.add("tiny", START);
    let bag = shard.add_into("bag", tiny);
    shard.add_into("arrow", bag);
    let [first, second, arrow] = ["dagger", "dagger", "arrow"].map(|it| shard.add(it, START));
    shard.move_onto(ann, first, bag);
    shard.move_onto(ann, second, bag);
    assert_eq!(
        shard.last_message(ann),
        "That container cannot hold more items."
    );
    assert_eq!(
        (shard.holder_of(first), shard.holder_of(second)),
        (Some(bag), None)
    );
    // Joining a pile adds no item, and staff are exempt.
    shard.move_onto(ann, arrow, bag);
    assert_eq!(shard.item(arrow), None);
    shard.add_into("dagger", tiny);
}

#[test]
fn the_weight_limit_holds_for_what_comes_in_and_not_for_what_is_there() {
    let mut shard = Shard::with_items(SMALL);
    let ann = shard.enter("Ann");
    let frail = shard.add("frail", START);
    let bag = shard.add_into("bag", frail);
    let [fits, too_much] = ["board 8", "board 1"].map(|it| shard.add(it, START));
    shard.move_onto(ann, fits, bag);
    shard.move_onto(ann, too_much, bag);
    assert_eq!(
        (shard.holder_of(fits), shard.holder_of(too_much)),
        (Some(bag), None)
    );
    shard.add_into("iron_ingot 900", frail);
    shard.move_onto(ann, fits, frail);
    assert_eq!(shard.holder_of(fits), Some(frail));
}

#[test]
fn a_container_takes_400_stones_unless_its_template_says_otherwise() {
    let mut shard =
        Shard::with_items(&SMALL.replace("base_id = \"bag\", max_items = 3", "item_id = 0x0E76"));
    let ann = shard.enter("Ann");
    for (container, boards, fits) in [
        ("tiny", 400, true),
        ("tiny", 401, false),
        ("bottomless", 9000, true),
    ] {
        let container = shard.add(container, START);
        let boards = shard.add(&format!("board {boards}"), START);
        shard.move_onto(ann, boards, container);
        assert_eq!(shard.holder_of(boards).is_some(), fits);
    }
}

#[test]
fn a_drop_stays_within_the_picture() {
    let mut shard = Shard::new();
    let ann = shard.enter("Ann");
    let (apple, container) = (shard.add("apple", START), shard.open_backpack(ann));
    for ((x, y), expected) in [((100, 90), (100, 90)), ((0, 9000), (44, 158))] {
        shard.play(ann, |client| client.lift(apple));
        shard.play(ann, |client| client.drop_into(apple, container, x, y));
        let (x, y) = expected;
        assert_eq!(
            shard.seen_place(ann, apple),
            Some(Place::Inside { container, x, y })
        );
    }
}

#[test]
fn those_who_have_a_chest_open_see_it_change_until_they_walk_away() {
    let mut shard = Shard::new();
    let (ann, bob) = (shard.enter("Ann"), shard.enter("Bob"));
    let chest = shard.add("wooden_chest", at(1, 0));
    shard.play(ann, |client| client.double_click(chest));
    let apple = shard.add_into("apple", chest);
    assert!(shard.seen(ann, apple).is_some() && shard.seen(bob, apple).is_none());
    shard.move_to_ground(bob, apple, START);
    assert_eq!(shard.view(ann).contents(chest), []);
    shard.run_to(ann, at(-3, 0));
    assert!(!shard.view(ann).open_containers.contains_key(&chest));
    let dagger = shard.add_into("dagger", chest);
    assert_eq!(shard.seen(ann, dagger), None);
}

#[test]
fn a_bag_that_is_carried_off_tells_its_former_viewers_nothing() {
    let mut shard = Shard::new();
    let (ann, bob) = (shard.enter("Ann"), shard.enter("Bob"));
    let bag = shard.add("bag", START);
    shard.play(ann, |client| client.double_click(bag));
    let carrier = shard.serial(bob);
    shard.move_onto(bob, bag, carrier);
    let secret = shard.add_into("diamond", bag);
    assert_eq!(
        (shard.seen(ann, bag), shard.seen(ann, secret)),
        (None, None)
    );
}

#[test]
fn a_refused_lift_closes_the_windows_that_the_client_has_lost() {
    let mut shard =
        Shard::with_items("item = [{ id = 'vault', base_id = 'bag', movable = false }]");
    let ann = shard.enter("Ann");
    let vault = shard.add("vault", START);
    let bag = shard.add_into("bag", vault);
    for container in [vault, bag] {
        shard.play(ann, |client| client.double_click(container));
    }
    shard.play(ann, |client| client.lift(vault));
    assert_eq!(shard.seen_place(ann, vault), Some(Place::Ground(START)));

    shard.add_into("apple", bag);
    assert_eq!(shard.view(ann).warnings, []);
}
