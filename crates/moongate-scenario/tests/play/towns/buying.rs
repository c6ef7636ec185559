use moongate_protocol::{Buy, OrderLine};
use moongate_values::{AccessLevel, Hue, Serial};

use super::{SHOP_FILE, SHOPS, files, town};
use crate::scripts::scripted;
use crate::shard::{MINUTE, START, WALL_X, at};

const OUTDATED: &str = "That offer no longer stands. Ask the vendor again.";
const OUT_OF_REACH: &str = "The vendor is too far away, or out of sight.";

fn forged(vendor: Serial, lines: &[(Serial, u16)]) -> Buy {
    let lines = lines
        .iter()
        .map(|&(serial, amount)| OrderLine { serial, amount });
    let lines = lines.collect();
    Buy { vendor, lines }
}

#[test]
fn a_purchase_takes_the_gold_and_gives_what_the_window_showed() {
    let (mut shard, ann, _) = town("grocer", &[]);
    shard.stock_pack("gold_coin", 500);
    shard.ask(ann, "Vendor, buy!");
    let sword = shard.line(ann, "red sword");
    assert_eq!((sword.price, sword.amount, sword.hue), (50, 5, Hue(0x21)));
    let tooltip = shard.tooltip(ann, sword.serial);
    assert_eq!(tooltip[0], "red sword");
    assert!(tooltip.iter().any(|line| line.starts_with("Damage")));

    let answer = shard.purchase(ann, &[("pebble", 7), ("red sword", 2), ("pebble", 3)]);
    assert_eq!(answer, "That comes to 200 gold. Thank you.");
    assert_eq!(shard.purse(ann), 300);
    let backpack = shard.view(ann).backpack().unwrap();
    let red = shard.view(ann).contents(backpack).into_iter();
    assert_eq!(red.filter(|it| it.hue == Hue(0x21)).count(), 2);
    shard.ask(ann, "vendor buy");
    assert_eq!(shard.line(ann, "pebble").amount, 30);

    shard.commit_and_crash();
    let ann = shard.enter("Ann");
    assert_eq!(
        (shard.purse(ann), shard.carried(ann, "pebble")),
        (300, vec![10])
    );
}

#[test]
fn the_nearest_vendor_answers_unless_another_is_named() {
    let (mut shard, ann, greta) = town("grocer", &[]);
    let rolf = shard.hire("rival", at(0, 4));
    for (line, vendor) in [
        ("vendor buy", greta),
        ("rolf buy", rolf),
        ("buy, Greta", greta),
    ] {
        shard.play(ann, |client| client.say(line));
        assert_eq!(shard.view(ann).shop.as_ref().unwrap().vendor, vendor);
    }
    shard.play(ann, |client| client.buy(&[])).unwrap();
    shard.run_to(ann, at(-3, -1));
    shard.ask(ann, "vendor buy");
    assert_eq!(shard.view(ann).shop, None);

    shard.play(ann, |client| client.ask_context_menu(greta));
    shard.play(ann, |client| client.choose(0)).unwrap();
    assert_eq!(shard.view(ann).shop.as_ref().unwrap().vendor, greta);
}

#[test]
fn the_bank_covers_only_totals_of_2000_or_more() {
    let (mut shard, ann, _) = town("grocer", &[]);
    shard.fill_account(5500);
    shard.lua("bank.check(ann, 5000)");
    shard.stock_pack("gold_coin", 100);
    assert_eq!(
        shard.purchase(ann, &[("odd pebble", 1)]),
        "You cannot afford that."
    );
    assert_eq!(
        shard.purchase(ann, &[("odd pebble", 6)]),
        "You cannot afford that."
    );
    assert_eq!((shard.purse(ann), shard.balance()), (100, 5500));
    assert_eq!(
        shard.purchase(ann, &[("odd pebble", 2)]),
        "That comes to 2000 gold, 1900 of it from your bank box. Thank you."
    );
    assert_eq!((shard.purse(ann), shard.balance()), (0, 3600));
    let pile = shard
        .lua("item.find(ann, 'odd_pebble')[1]")
        .parse()
        .unwrap();
    assert!(
        shard
            .tooltip(ann, Serial(pile))
            .contains(&"Uncommon".to_owned())
    );
}

#[test]
fn a_total_that_overflows_refuses_the_whole_order() {
    let (mut shard, ann, _) = town("grocer", &[]);
    shard.stock_pack("gold_coin", 100);
    for order in [&[("crown", 2)][..], &[("crown", 1), ("pebble", 1)]] {
        assert_eq!(
            shard.purchase(ann, order),
            "That is too much gold for one deal."
        );
    }
    assert_eq!(
        shard.purchase(ann, &[("crown", 1)]),
        "You cannot afford that."
    );
    assert_eq!(
        (shard.purse(ann), shard.carried(ann, "pebble")),
        (100, vec![])
    );
}

#[test]
fn forged_orders_buy_nothing() {
    let (mut shard, ann, greta) = town("grocer", &[]);
    let rolf = shard.hire("rival", at(0, 4));
    let gold = shard.stock_pack("gold_coin", 1000);
    shard.ask(ann, "rolf buy");
    let apple = shard.line(ann, "apple").serial;
    shard.ask(ann, "vendor buy");
    let pebble = shard.line(ann, "pebble").serial;
    let cases = [
        (forged(greta, &[(pebble, 1), (apple, 1)]), OUTDATED),
        (forged(greta, &[(gold, 1)]), OUTDATED),
        (forged(greta, &[(pebble, 0)]), OUTDATED),
        (forged(rolf, &[(apple, 1)]), OUTDATED),
        (
            forged(greta, &[(pebble, 30), (pebble, 11)]),
            "I do not have that many left.",
        ),
        (
            forged(greta, &[(pebble, 65_535), (pebble, 2)]),
            "I do not have that many left.",
        ),
        (
            forged(greta, &[(pebble, 1); 101]),
            "That is too many things for one deal.",
        ),
    ];
    for (order, answer) in cases {
        shard.ask(ann, "vendor buy");
        shard.play(ann, |client| client.send(order));
        assert_eq!((shard.last_message(ann), shard.purse(ann)), (answer, 1000));
    }
    shard.purchase(ann, &[("pebble", 1)]);
    shard.play(ann, |client| client.send(forged(greta, &[(pebble, 1)])));
    assert_eq!(shard.last_message(ann), OUTDATED);
    assert_eq!(
        (shard.purse(ann), shard.carried(ann, "pebble")),
        (990, vec![1])
    );
}

#[test]
fn a_window_is_worth_nothing_once_the_vendor_is_out_of_reach_or_gone() {
    let (mut shard, ann, greta) = town("grocer", &[]);
    shard.stock_pack("gold_coin", 100);
    for (spot, answer) in [(at(-9, 0), OUT_OF_REACH), (at(WALL_X + 1, 0), OUT_OF_REACH)] {
        shard.ask(ann, "vendor buy");
        let pebble = shard.line(ann, "pebble").serial;
        shard.lua(&format!("mobile.teleport(ann, {}, {}, 0)", spot.x, spot.y));
        shard
            .play(ann, |client| client.buy(&[(pebble, 1)]))
            .unwrap();
        assert_eq!(shard.last_message(ann), answer);
        shard.lua(&format!(
            "mobile.teleport(ann, {}, {}, 0)",
            START.x, START.y
        ));
    }
    shard.ask(ann, "vendor buy");
    let pebble = shard.line(ann, "pebble").serial;
    shard.lua("npc.delete(it)");
    assert_eq!(shard.view(ann).shop, None);
    shard.play(ann, |client| client.send(forged(greta, &[(pebble, 1)])));
    assert_eq!((shard.last_message(ann), shard.purse(ann)), (OUTDATED, 100));
}

#[test]
fn a_reload_closes_the_window_and_keeps_the_stock_of_unchanged_lines() {
    let (mut shard, ann, greta) = town("grocer", &[]);
    shard.stock_pack("gold_coin", 100);
    shard.purchase(ann, &[("red sword", 1)]);
    shard.ask(ann, "vendor buy");
    let pebble = shard.line(ann, "pebble").serial;
    let dearer = SHOPS.replace("price = 10,", "price = 30,");
    shard.reload(scripted("", &files(&[(SHOP_FILE, &dearer)])));
    assert_eq!(shard.view(ann).shop, None);
    shard.play(ann, |client| client.send(forged(greta, &[(pebble, 1)])));
    assert_eq!((shard.last_message(ann), shard.purse(ann)), (OUTDATED, 50));
    shard.ask(ann, "vendor buy");
    assert_eq!(shard.line(ann, "pebble").price, 30);
    assert_eq!(shard.line(ann, "red sword").amount, 4);
}

#[test]
fn two_customers_cannot_both_buy_the_last_piece() {
    let (mut shard, ann, _) = town("rival", &[]);
    shard.stock_pack("gold_coin", 10);
    let keeper = shard.enter_as("Bea", AccessLevel::GameMaster);
    shard.ask(ann, "vendor buy");
    let apple = shard.line(ann, "apple").serial;
    assert_eq!(
        shard.purchase(keeper, &[("apple", 1)]),
        "For you there is no charge."
    );
    shard.play(ann, |client| client.buy(&[(apple, 1)])).unwrap();
    assert_eq!(shard.last_message(ann), "I do not have that many left.");
    assert_eq!(
        shard.ask(ann, "vendor buy"),
        "I have nothing for sale just now."
    );
    assert_eq!(shard.purse(ann), 10);
}

#[test]
fn what_does_not_fit_drops_at_the_feet_up_to_a_limit() {
    let (mut shard, ann, _) = town("grocer", &[]);
    shard.stock_pack("gold_coin", 1004);
    let answer = shard.purchase(ann, &[("anvil", 4)]);
    assert_eq!(
        answer,
        "What did not fit into your backpack lies at your feet."
    );
    assert_eq!(
        (shard.carried(ann, "anvil"), shard.piles_at(START)),
        (vec![1, 1], vec![1, 1])
    );
    for amount in [400, 1000] {
        let answer = shard.purchase(ann, &[("pin", amount)]);
        assert_eq!(
            answer,
            "You have no room for all that, not even at your feet."
        );
    }
    assert_eq!(
        (shard.purse(ann), shard.carried(ann, "pin")),
        (1000, vec![])
    );
}

#[test]
fn after_an_hour_the_shelves_are_filled_by_demand() {
    let (mut shard, ann, _) = town("grocer", &[]);
    shard.stock_pack("gold_coin", 1000);
    shard.purchase(ann, &[("red sword", 5), ("pebble", 1)]);
    shard.advance(MINUTE * 59);
    shard.ask(ann, "vendor buy");
    assert!(shard.window(ann).iter().all(|it| it.name != "red sword"));
    shard.advance(MINUTE * 2);
    shard.ask(ann, "vendor buy");
    let stock = ["red sword", "pebble", "anvil"].map(|name| shard.line(ann, name).amount);
    assert_eq!(stock, [10, 20, 9]);
}

#[test]
fn the_dead_buy_nothing_and_murderers_nothing_in_town() {
    let region = "[[region]]
        name = 'Market'
        guarded = true
        areas = [{ x1 = 1490, y1 = 1620, x2 = 1510, y2 = 1640 }]";
    let (mut shard, ann, greta) = town("grocer", &[("data/regions/trammel.toml", region)]);
    shard.stock_pack("gold_coin", 100);
    shard.ask(ann, "vendor buy");
    let pebble = shard.line(ann, "pebble").serial;
    shard.lua("mobile.kill(ann)");
    shard.play(ann, |client| client.send(forged(greta, &[(pebble, 1)])));
    assert_eq!(shard.last_message(ann), "The dead cannot do that.");
    shard.lua("mobile.resurrect(ann)");
    shard.lua("mobile.set_murders(ann, 5)");
    assert_eq!(
        shard.ask(ann, "vendor buy"),
        "I do no business with murderers."
    );
    assert_eq!(shard.window(ann), []);
}
