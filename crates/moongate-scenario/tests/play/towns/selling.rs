use moongate_values::Serial;

use super::town;
use crate::shard::{MINUTE, START};

const OUTDATED: &str = "That offer no longer stands. Ask the vendor again.";

#[test]
fn a_vendor_lists_only_loose_and_regular_goods_and_pays_more_for_rarity() {
    let (mut shard, ann, _) = town("grocer", &[]);
    assert_eq!(
        shard.ask(ann, "vendor sell"),
        "You have nothing that I buy."
    );
    let (bag, plain) = (shard.stock_pack("bag", 1), shard.stock_pack("pebble", 10));
    let fine = shard.stock_pack("fine_pebble", 2);
    shard.stock_pack("charm", 1);
    shard.stock_pack("anvil", 1);
    shard.move_onto(ann, plain, bag);
    shard.ask(ann, "vendor sell");
    let listed = shard.window(ann).into_iter();
    let listed: Vec<_> = listed.map(|it| (it.serial, it.amount, it.price)).collect();
    assert_eq!(listed, [(plain, 10, 5), (fine, 2, 10)]);

    let answer = shard.sale(ann, &[(plain, 3), (fine, 50), (plain, 1)]);
    assert_eq!(
        (answer.as_str(), shard.purse(ann)),
        ("Here is your 40 gold.", 40)
    );
    assert_eq!(
        (shard.carried(ann, "pebble"), shard.item(fine)),
        (vec![6], None)
    );
}

#[test]
fn sold_goods_can_be_bought_back_for_an_hour() {
    let (mut shard, ann, _) = town("grocer", &[]);
    let (fine, chest) = (
        shard.stock_pack("fine_pebble", 3),
        shard.stock_pack("supply_crate", 1),
    );
    shard.lua(&format!(
        "for _, it in ipairs(item.contents({chest})) do item.delete(it) end"
    ));
    shard.sale(ann, &[(fine, 3), (chest, 1)]);
    let answer = shard.purchase(ann, &[("fine pebble", 1), ("crate of supplies", 1)]);
    assert_eq!(answer, "That comes to 24 gold. Thank you.");
    assert_eq!(
        (shard.purse(ann), shard.carried(ann, "fine_pebble")),
        (9, vec![1])
    );
    shard.ask(ann, "vendor buy");
    assert_eq!(shard.line(ann, "fine pebble").amount, 2);
    shard.advance(MINUTE * 61);
    shard.ask(ann, "vendor buy");
    assert!(shard.window(ann).iter().all(|it| it.name != "fine pebble"));
}

#[test]
fn an_order_with_one_thing_that_is_not_on_offer_sells_nothing() {
    let (mut shard, ann, _) = town("grocer", &[]);
    let (pebble, charm) = (shard.stock_pack("pebble", 10), shard.stock_pack("charm", 1));
    let foreign = shard.add("pebble 5", START);
    for other in [charm, foreign, shard.serial(ann), Serial(0x4FFF_0000)] {
        assert_eq!(shard.sale(ann, &[(pebble, 1), (other, 1)]), OUTDATED);
    }
    assert_eq!(
        shard.sale(ann, &[(pebble, 1); 100]),
        "That is too many things for one deal."
    );

    let bag = shard.stock_pack("bag", 1);
    shard.ask(ann, "vendor sell");
    shard.move_onto(ann, charm, bag);
    shard.play(ann, |client| client.sell(&[(bag, 1)])).unwrap();
    assert_eq!(shard.last_message(ann), OUTDATED);

    shard.ask(ann, "vendor sell");
    shard.play(ann, |client| client.lift(pebble));
    shard
        .play(ann, |client| client.sell(&[(pebble, 10)]))
        .unwrap();
    assert_eq!(shard.last_message(ann), OUTDATED);
    assert_eq!(
        (shard.purse(ann), shard.carried(ann, "pebble")),
        (0, vec![10])
    );
}

#[test]
fn gold_that_the_backpack_cannot_take_goes_to_the_bank_or_ends_the_sale() {
    let (mut shard, ann, _) = town("grocer", &[]);
    let crowns = shard.stock_pack("crown", 3000);
    assert_eq!(
        shard.sale(ann, &[(crowns, 3000)]),
        "That is too much gold for one deal."
    );
    assert_eq!(
        shard.sale(ann, &[(crowns, 8)]),
        "Neither your backpack nor your bank box has room for the gold."
    );
    assert_eq!(
        (shard.balance(), shard.carried(ann, "crown")),
        (0, vec![3000])
    );
    let answer = shard.sale(ann, &[(crowns, 1)]);
    assert_eq!(answer, "I have sent your 1000000 gold to your bank box.");
    assert_eq!((shard.purse(ann), shard.balance()), (0, 1_000_000));
    assert_eq!(
        shard.carried(ann, "gold_coin"),
        [&[60_000; 16][..], &[40_000]].concat()
    );
}
