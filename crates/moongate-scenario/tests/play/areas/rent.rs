use std::time::Duration;

use moongate_scenario::ClientId;
use moongate_values::Serial;

use super::ITEMS;
use crate::scripts::{scripted, stage_with};
use crate::shard::{SECOND, START, Shard};

const ON: (&str, &str) = ("config/moongate.toml", "[ultima.rent]\nenabled = true");
const THINGS: (&str, &str) = (
    ITEMS,
    "item = [
    { id = 'cheap', item_id = 0x1870, name = 'cheap', movable = true, weight = 0, rent = 19999 },
    { id = 'exact', base_id = 'cheap', name = 'exact', rent = 20000 },
    { id = 'dear', base_id = 'cheap', name = 'dear', rent = 50000 },
    { id = 'fleeting_bag', base_id = 'bag', rent = -1 },
    { id = 'fleeting', base_id = 'cheap', name = 'fleeting', rent = -1 },
]",
);

/// Ann's gold becomes so much, all of it in her backpack.
fn set_gold(shard: &mut Shard, gold: u32) {
    shard.lua("for _, pile in ipairs(item.find(ann, 'gold_coin')) do item.delete(pile) end");
    for pile in [gold / 2, gold - gold / 2].into_iter().filter(|it| *it > 0) {
        shard.lua(&format!(
            "item.move_into(item.create('gold_coin', 'trammel', 1496, 1628, 0, {pile}), ann)"
        ));
    }
}

fn come_back_after(shard: &mut Shard, ann: ClientId, hours: u64) -> ClientId {
    let serial = shard.serial(ann);
    shard.disconnect(ann);
    shard.advance(SECOND);
    shard.crash(Duration::from_hours(hours));
    let ann = shard.enter("Ann");
    shard.lua(&format!("ann = {serial}"));
    ann
}

fn can_lift(shard: &mut Shard, ann: ClientId, item: Serial) -> bool {
    shard.lua("bank.open(ann)");
    let backpack = shard.open_backpack(ann);
    shard.move_onto(ann, item, backpack);
    shard.holder_of(item) == Some(backpack)
}

#[test]
fn rent_is_off_until_the_settings_turn_it_on() {
    let (mut shard, ann) = stage_with("", &[THINGS]);
    let dear = shard.hand_ann("dear", 1);
    shard.hand_ann("fleeting", 1);
    let gold = shard.pieces("gold_coin");
    let ann = come_back_after(&mut shard, ann, 72);
    shard.open_backpack(ann);
    assert_eq!(shard.tooltip(ann, dear), ["dear"]);
    assert_eq!(
        (shard.pieces("gold_coin"), shard.carried(ann, "fleeting")),
        (gold, vec![1])
    );
}

#[test]
fn whole_days_are_charged_once_by_the_table_of_rents() {
    let (mut shard, ann) = stage_with("", &[THINGS, ON]);
    let items = ["cheap", "exact", "dear"].map(|it| shard.hand_ann(it, 1));
    shard.open_backpack(ann);
    let tooltips = items.map(|item| shard.tooltip(ann, item).join("; "));
    assert_eq!(
        tooltips,
        [
            "cheap",
            "exact; Rent: 10000 a day",
            "dear; Rare; Rent: 25000 a day"
        ]
    );
    assert_eq!(shard.lua("area.rent(ann)"), "35100");
    set_gold(&mut shard, 80_000);
    let ann = come_back_after(&mut shard, ann, 71);
    assert!(
        shard
            .view(ann)
            .heard("Days away: 2. Rent paid: 70200 gold.")
    );
    come_back_after(&mut shard, ann, 23);
    assert_eq!(shard.pieces("gold_coin"), 9800);
}

#[test]
fn the_bank_holds_what_cannot_be_paid_for_until_it_is() {
    let (mut shard, ann) = stage_with("", &[THINGS, ON]);
    let (dear, exact) = (shard.hand_ann("dear", 1), shard.hand_ann("exact", 1));
    set_gold(&mut shard, 10_100);
    let ann = come_back_after(&mut shard, ann, 24);
    assert!(
        shard
            .view(ann)
            .heard("The bank holds this until you pay 25000 gold: dear.")
    );
    assert!(!can_lift(&mut shard, ann, dear));
    assert!(
        shard
            .view(ann)
            .heard("The bank holds that until its rent is paid.")
    );
    shard.lua(&format!("item.delete({exact})"));

    let ann = come_back_after(&mut shard, ann, 48);
    assert!(shard.view(ann).heard("You still owe 200 gold of rent."));
    set_gold(&mut shard, 25_201);
    assert!(can_lift(&mut shard, ann, dear));
    assert_eq!(shard.pieces("gold_coin"), 1);
}

#[test]
fn turning_rent_off_frees_what_the_bank_holds() {
    let (mut shard, ann) = stage_with("", &[THINGS, ON]);
    let dear = shard.hand_ann("dear", 1);
    let ann = come_back_after(&mut shard, ann, 24);
    let gold = shard.pieces("gold_coin");
    assert!(!can_lift(&mut shard, ann, dear));
    shard.reload(scripted("", &[THINGS]));
    assert!(can_lift(&mut shard, ann, dear));
    assert_eq!(shard.pieces("gold_coin"), gold);
}

#[test]
fn what_cannot_be_kept_stays_on_the_ground_after_a_warning() {
    let (mut shard, ann) = stage_with("", &[THINGS, ON]);
    let fleeting = shard.hand_ann("fleeting", 1);
    let lines = shard.lines_from(ann, |shard| shard.advance(20 * SECOND));
    assert_eq!(
        lines,
        ["If you log out, this stays on the ground: fleeting."]
    );
    let ann = come_back_after(&mut shard, ann, 0);
    assert_eq!(shard.lies_at(fleeting), Some(START));
    assert!(
        shard
            .view(ann)
            .heard("Items that stayed on the ground when you left: 1.")
    );
}

#[test]
fn a_bag_that_cannot_be_kept_takes_nothing_else_with_it() {
    let (mut shard, ann) = stage_with("", &[THINGS, ON]);
    let bag = shard.give(ann, "fleeting_bag");
    let [apple, fleeting] = ["apple", "fleeting"].map(|it| shard.add_into(it, bag));
    let ann = come_back_after(&mut shard, ann, 0);
    assert_eq!(
        [bag, fleeting].map(|it| shard.lies_at(it)),
        [Some(START); 2]
    );
    assert_eq!(shard.holder_of(apple), shard.view(ann).backpack());
}
