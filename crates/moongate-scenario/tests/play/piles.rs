use moongate_values::Hue;

use crate::shard::{START, Shard, at};

#[test]
fn a_lift_of_any_amount_conserves_the_pile() {
    let cases: [(u16, u16, &[u16]); 6] = [
        (65_535, 0, &[1, 65_534]),
        (65_535, 1, &[1, 65_534]),
        (65_535, 32_768, &[32_767, 32_768]),
        (65_535, 65_535, &[65_535]),
        (40_000, 65_535, &[40_000]),
        (1, 0, &[1]),
    ];
    let mut shard = Shard::new();
    let ann = shard.enter("Ann");
    for (index, (size, lifted, expected)) in (-2..).zip(cases) {
        let spot = at(index.min(2), index / 3);
        let pile = shard.add(&format!("gold_coin {size}"), spot);
        shard.play(ann, |client| client.lift_some(pile, lifted));
        shard.play(ann, |client| client.drop_on_ground(pile, spot));
        assert_eq!(shard.piles_at(spot), expected, "{lifted} of {size}");
    }
}

#[test]
fn everyone_sees_the_rest_of_a_split_pile() {
    let mut shard = Shard::new();
    let (ann, bob) = (shard.enter("Ann"), shard.enter("Bob"));
    let pile = shard.add("arrow 10", START);
    shard.play(ann, |client| client.lift_some(pile, 4));
    for viewer in [ann, bob] {
        let seen: Vec<_> = shard
            .view(viewer)
            .ground_items()
            .map(|it| it.amount)
            .collect();
        assert_eq!(seen, [6]);
    }
}

#[test]
fn piles_merge_up_to_the_cap_and_the_rest_lies_beside() {
    let mut shard = Shard::new();
    let ann = shard.enter("Ann");
    let [first, second, third] =
        [60_000, 5000, 1000].map(|it| shard.add(&format!("arrow {it}"), START));
    shard.move_onto(ann, second, first);
    assert_eq!(
        (
            shard.seen(ann, first).unwrap().amount,
            shard.seen(ann, second)
        ),
        (65_000, None)
    );
    shard.move_onto(ann, third, first);
    assert_eq!(shard.piles_at(START), [465, 65_535]);
}

#[test]
fn found_gold_joins_the_starting_gold_when_dropped_on_the_backpack() {
    let mut shard = Shard::new();
    let ann = shard.enter("Ann");
    let (gold, me) = (shard.add("gold_coin 5", START), shard.serial(ann));
    shard.move_onto(ann, gold, me);
    assert_eq!(shard.carried(ann, "gold_coin"), [1005]);
}

#[test]
fn unlike_things_never_merge() {
    let mut shard = Shard::with_items(
        r#"
        item = [
            { id = "dyed", base_id = "arrow", hue = "1-3000" },
            { id = "twin", base_id = "arrow" },
        ]"#,
    );
    let ann = shard.enter("Ann");
    let pairs = [("dyed", "dyed"), ("twin", "arrow"), ("dagger", "dagger")];
    for (east, (one, other)) in (0..).zip(pairs) {
        let (one, other) = (shard.add(one, START), shard.add(other, at(east, 1)));
        shard.move_onto(ann, one, other);
        assert_eq!(shard.piles_at(at(east, 1)), [1, 1]);
    }
    // The starting bread is kept at death, and this loaf is not.
    let (loaf, backpack) = (shard.add("bread_loaf", START), shard.open_backpack(ann));
    shard.move_onto(ann, loaf, backpack);
    assert_eq!(shard.carried(ann, "bread_loaf"), [3, 1]);
    assert_eq!(shard.seen(ann, loaf).unwrap().hue, Hue::NONE);
}

#[test]
fn a_merge_that_is_too_heavy_changes_nothing() {
    let mut shard = Shard::new();
    let ann = shard.enter("Ann");
    let (carried, heavy) = (shard.give(ann, "board 300"), shard.add("board 200", START));
    shard.move_onto(ann, heavy, carried);
    assert_eq!(
        shard.last_message(ann),
        "That container cannot hold more weight."
    );
    assert_eq!(
        (shard.carried(ann, "board"), shard.piles_at(START)),
        (vec![300], vec![200])
    );
    assert_eq!(shard.seen(ann, heavy).unwrap().amount, 200);
}

#[test]
fn part_of_a_pile_that_bounces_joins_the_rest_again() {
    let mut shard = Shard::new();
    let ann = shard.enter("Ann");
    let arrows = shard.give(ann, "arrow 10");
    shard.play(ann, |client| client.lift_some(arrows, 4));
    shard.play(ann, |client| client.drop_on_ground(arrows, at(5, 0)));
    assert_eq!(shard.carried(ann, "arrow"), [10]);
    let graphic = moongate_values::Graphic(0x0F3F);
    let seen = shard
        .view(ann)
        .items()
        .filter(|item| item.graphic == graphic);
    assert_eq!(seen.map(|item| item.amount).collect::<Vec<_>>(), [10]);
}
