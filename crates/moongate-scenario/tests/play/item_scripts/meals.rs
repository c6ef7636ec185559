//! Food and drink.

use super::stage;

const TAVERN: &str = "
[[item]]
id = 'feast'
base_id = 'bread_loaf'
tags = { 'food.fill' = '12' }
[[item]]
id = 'ale'
base_id = 'base_pile'
item_id = 0x099F
script_id = 'drink'
";

#[test]
fn food_is_eaten_a_piece_at_a_time_until_one_is_full() {
    let (mut shard, ann) = stage(&[("templates/items/tavern.toml", TAVERN)]);
    let (me, apples, feast) = (
        shard.serial(ann),
        shard.give(ann, "apple 3"),
        shard.give(ann, "feast"),
    );
    shard.eval(&format!(
        "mobile.set_hunger({me}, 4) and mobile.set_stats({me}, {{ stamina = 0 }})"
    ));
    shard.use_item(ann, apples);
    let stamina: u16 = shard
        .eval(&format!("mobile.stats({me}).stamina"))
        .parse()
        .unwrap();
    assert!((6..=8).contains(&stamina), "{stamina}");
    for (food, fullness) in [(feast, "19"), (apples, "20"), (apples, "20")] {
        shard.use_item(ann, food);
        assert_eq!(shard.eval(&format!("mobile.hunger({me})")), fullness);
    }
    assert_eq!(
        (shard.item(feast), shard.seen(ann, apples).unwrap().amount),
        (None, 1)
    );
    assert_eq!(shard.last_message(ann), "You are too full to eat.");
}

#[test]
fn a_pitcher_holds_five_sips_and_stays_behind_empty() {
    let (mut shard, ann) = stage(&[]);
    let (me, pitcher) = (shard.serial(ann), shard.give(ann, "pitcher_of_water"));
    shard.use_item(ann, pitcher);
    assert_eq!(shard.last_message(ann), "You are not thirsty.");
    shard.eval(&format!("mobile.set_thirst({me}, 0)"));
    for _ in 0..6 {
        shard.use_item(ann, pitcher);
    }
    assert_eq!(shard.eval(&format!("mobile.thirst({me})")), "15");
    assert_eq!(
        (shard.last_message(ann), shard.shown_graphic(ann, pitcher)),
        ("It is empty.", 0x0FF6)
    );
    assert_eq!(
        shard.eval(&format!("item.name({pitcher})")),
        "empty pitcher"
    );
}

#[test]
fn bottles_are_drunk_singly_and_used_up() {
    let (mut shard, ann) = stage(&[("templates/items/tavern.toml", TAVERN)]);
    let (me, pile, bottle) = (
        shard.serial(ann),
        shard.give(ann, "ale 2"),
        shard.give(ann, "ale"),
    );
    shard.eval(&format!("mobile.set_thirst({me}, 0)"));
    shard.use_item(ann, pile);
    assert_eq!(shard.last_message(ann), "Take one from the pile first.");
    for _ in 0..5 {
        shard.use_item(ann, bottle);
    }
    assert_eq!(shard.carried(ann, "ale"), [2]);
}
