//! Secure trade.

use moongate_client::{Client, Trade};
use moongate_protocol::{AcceptTrade, CloseTrade, Lift, LiftRefusal};
use moongate_scenario::ClientId;
use moongate_values::Serial;

use crate::shard::{SECOND, START, Shard, at, catalog};

const THINGS: &str = "
[[item]]
id = 'anvil'
base_id = 'base_single'
item_id = 0x0FAF
weight = 250
[[item]]
id = 'strongbox'
base_id = 'bag'
script_id = 'strongbox'
";
const STRONGBOX: &str = "strongbox = { on_use = function() return true end }";

/// Ann has offered Bob a ruby.
struct Table {
    shard: Shard,
    ann: ClientId,
    bob: ClientId,
    ruby: Serial,
}

fn table() -> Table {
    let mut shard = Shard::with(&[
        ("templates/items/test.toml", THINGS),
        ("scripts/items/strongbox.lua", STRONGBOX),
    ]);
    let (ann, bob) = (shard.enter("Ann"), shard.enter("Bob"));
    let ruby = shard.offer(ann, "ruby", bob);
    Table {
        shard,
        ann,
        bob,
        ruby,
    }
}

impl Shard {
    fn offer(&mut self, from: ClientId, what: &str, to: ClientId) -> Serial {
        let item = self.give(from, what);
        self.hand(from, item, to);
        item
    }

    fn hand(&mut self, from: ClientId, item: Serial, to: ClientId) {
        self.move_onto(from, item, self.serial(to));
    }

    fn trade(&self, id: ClientId) -> Trade {
        self.view(id).trade.clone().unwrap()
    }

    /// Looks at the offer, then ticks.
    fn accept(&mut self, id: ClientId) {
        self.advance(SECOND);
        self.play(id, |client| client.accept_trade(true)).unwrap();
    }

    /// The player's tick and the partner's, on the player's screen.
    fn ticks(&self, id: ClientId) -> (bool, bool) {
        let trade = self.trade(id);
        (trade.own_tick, trade.their_tick)
    }

    /// The player's offer and the partner's, on the player's screen.
    fn offers(&self, id: ClientId) -> [Vec<Serial>; 2] {
        let trade = self.trade(id);
        [trade.own_tray, trade.their_tray].map(|tray| {
            let items = self.view(id).contents(tray);
            items.iter().map(|item| item.serial).collect()
        })
    }

    fn is_in_backpack(&self, item: Serial, id: ClientId) -> bool {
        self.holder_of(item) == self.view(id).backpack()
    }
}

#[test]
fn two_ticks_swap_the_offers() {
    let Table {
        mut shard,
        ann,
        bob,
        ruby,
    } = table();
    assert_eq!(
        (shard.trade(ann).name, shard.trade(bob).name),
        ("Bob".into(), "Ann".into())
    );
    let purse = shard.carried(ann, "gold_coin")[0];
    let gold = shard.offer(bob, "gold_coin 70", ann);
    shard.accept(ann);
    assert_eq!(
        (shard.ticks(ann), shard.ticks(bob)),
        ((true, false), (false, true))
    );
    assert_eq!(shard.carried(bob, "ruby"), [0; 0]);

    shard.accept(bob);
    assert!(shard.is_in_backpack(ruby, bob) && shard.seen(bob, ruby).is_some());
    assert_eq!(shard.carried(ann, "gold_coin"), [purse + 70]);
    assert_eq!((shard.seen(ann, ruby), shard.seen(bob, gold)), (None, None));
    for trader in [ann, bob] {
        assert_eq!(shard.view(trader).trade, None);
        assert_eq!(shard.last_message(trader), "The trade is complete.");
    }
}

#[test]
fn each_side_fills_only_its_own_tray() {
    let Table {
        mut shard,
        ann,
        bob,
        ruby,
    } = table();
    let amber = shard.offer(bob, "amber", ann);
    let (diamond, tray) = (shard.give(bob, "diamond"), shard.trade(bob).own_tray);
    shard.play(bob, |client| client.lift(diamond));
    shard.play(bob, |client| client.drop_into(diamond, tray, 10, 20));
    let expected = [vec![ruby], vec![amber, diamond]];
    assert_eq!(shard.offers(ann), expected);
    assert_eq!(shard.offers(bob), [vec![amber, diamond], vec![ruby]]);

    for (trader, theirs) in [(ann, amber), (bob, ruby)] {
        shard.play(trader, |client| client.lift(theirs));
        assert_eq!(
            shard.view(trader).lift_refusals.last(),
            Some(&LiftRefusal::NotYours)
        );
        let (junk, tray) = (shard.give(trader, "bone"), shard.trade(trader).their_tray);
        shard.move_onto(trader, junk, tray);
        assert!(shard.is_in_backpack(junk, trader));
    }
    assert_eq!(shard.offers(ann), expected);
}

#[test]
fn any_change_clears_both_ticks_on_both_screens() {
    let Table {
        mut shard,
        ann,
        bob,
        ..
    } = table();
    for (changer, other) in [(ann, bob), (bob, ann)] {
        let bag = shard.offer(changer, "bag", other);
        shard.play(changer, |client| client.double_click(bag));
        let gold = shard.add_into("gold_coin 500", bag);
        let pack = shard.open_backpack(changer);
        let changes: [&dyn Fn(&mut Client); 3] = [
            &|client| client.lift_some(gold, 499),
            &|client| client.drop_onto(gold, bag),
            &|client| {
                client.lift(bag);
                client.drop_onto(bag, pack);
            },
        ];
        for change in changes {
            shard.accept(other);
            assert_eq!(shard.ticks(changer), (false, true));
            shard.play(changer, change);
            assert_eq!([shard.ticks(ann), shard.ticks(bob)], [(false, false); 2]);
        }
    }
}

#[test]
fn a_tick_that_crosses_a_change_does_not_count() {
    let Table {
        mut shard,
        ann,
        bob,
        ruby,
    } = table();
    shard.advance(SECOND);
    let pack = shard.open_backpack(ann);
    shard.move_onto(ann, ruby, pack);
    shard.play(ann, |client| client.accept_trade(true)).unwrap();
    shard.play(bob, |client| client.accept_trade(true)).unwrap();
    assert_eq!(shard.ticks(bob), (false, true));
    assert!(shard.last_message(bob).contains("just changed"));
}

#[test]
fn the_partner_looks_into_a_bag_until_the_trade_ends() {
    let Table {
        mut shard,
        ann,
        bob,
        ..
    } = table();
    let (bag, strongbox) = (
        shard.offer(ann, "bag", bob),
        shard.offer(ann, "strongbox", bob),
    );
    let (amber, secret) = (
        shard.add_into("amber", bag),
        shard.add_into("diamond", strongbox),
    );
    shard.play(bob, |client| client.double_click(bag));
    shard.play(bob, |client| client.double_click(strongbox));
    shard.run_to(bob, at(1, 0));
    assert!(shard.view(bob).open_containers.contains_key(&bag));
    assert!(shard.seen(bob, amber).is_some() && shard.seen(bob, secret).is_none());

    shard.play(bob, Client::cancel_trade).unwrap();
    let later = shard.add_into("emerald", bag);
    assert_eq!(
        [bag, amber, later].map(|item| shard.seen(bob, item)),
        [None; 3]
    );
    assert!(shard.is_in_backpack(bag, ann));
}

#[test]
fn bystanders_see_nothing_and_wait_their_turn() {
    let Table {
        mut shard,
        ann,
        bob,
        ruby,
    } = table();
    let (cat, tray) = (shard.enter("Cat"), shard.trade(ann).own_tray);
    shard.play(cat, |client| {
        client.send(Lift {
            item: tray,
            amount: 1,
        })
    });
    shard.play(cat, |client| client.send(CloseTrade { own_tray: tray }));
    assert_eq!((shard.seen(cat, tray), shard.seen(cat, ruby)), (None, None));

    let amber = shard.offer(cat, "amber", bob);
    assert!(shard.is_in_backpack(amber, cat));
    assert_eq!(
        shard.last_message(cat),
        "They are trading with someone else."
    );
    shard.offer(bob, "amber", cat);
    assert_eq!(shard.last_message(bob), "Finish your trade first.");
    assert_eq!(shard.offers(bob), [vec![], vec![ruby]]);
}

#[test]
fn packets_of_an_earlier_trade_do_nothing_to_the_next() {
    let Table {
        mut shard,
        ann,
        bob,
        ruby,
    } = table();
    let own_tray = shard.trade(bob).own_tray;
    shard.play(ann, Client::cancel_trade).unwrap();
    shard.hand(ann, ruby, bob);
    shard.accept(ann);
    shard.play(bob, |client| {
        client.send(AcceptTrade {
            own_tray,
            accepted: true,
        })
    });
    shard.play(bob, |client| client.send(CloseTrade { own_tray }));
    assert_eq!(shard.ticks(ann), (true, false));
}

#[test]
fn a_resync_keeps_both_offers_on_the_screen() {
    let Table {
        mut shard,
        bob,
        ruby,
        ..
    } = table();
    shard.play(bob, Client::resync);
    assert_eq!(shard.offers(bob), [vec![], vec![ruby]]);
}

#[test]
fn traders_stay_within_two_tiles_and_in_sight() {
    let Table {
        mut shard,
        ann,
        bob,
        ruby,
    } = table();
    shard.run_to(bob, at(2, 0));
    assert!(shard.view(ann).trade.is_some());
    shard.run_to(bob, at(3, 0));
    assert!(shard.view(ann).trade.is_none() && shard.view(bob).trade.is_none());
    assert!(shard.is_in_backpack(ruby, ann));
    shard.hand(ann, ruby, bob);
    assert_eq!(shard.last_message(ann), "That is too far away.");

    shard.run_to(ann, at(9, 0));
    for corner in [at(3, 7), at(11, 7), at(11, 0)] {
        shard.run_to(bob, corner);
    }
    shard.hand(ann, ruby, bob);
    assert_eq!(shard.last_message(ann), "You cannot see that.");
    assert!(shard.is_in_backpack(ruby, ann) && shard.view(bob).trade.is_none());
}

#[test]
fn an_offer_too_heavy_for_one_side_moves_nothing() {
    let Table {
        mut shard,
        ann,
        bob,
        ruby,
    } = table();
    let anvil = shard.offer(bob, "anvil", ann);
    shard.give(ann, "anvil");
    shard.accept(bob);
    shard.accept(ann);
    for trader in [ann, bob] {
        assert_eq!(
            shard.last_message(trader),
            "The backpack of Ann cannot hold that much weight."
        );
        assert_eq!(shard.ticks(trader), (false, false));
    }
    assert_eq!(shard.offers(ann), [vec![ruby], vec![anvil]]);

    shard.give(bob, "anvil");
    shard.play(ann, Client::cancel_trade).unwrap();
    assert!(shard.is_in_backpack(ruby, ann) && shard.is_in_backpack(anvil, bob));
}

#[test]
fn a_full_backpack_takes_no_offer_but_always_its_own_back() {
    let Table {
        mut shard,
        ann,
        bob,
        ruby,
    } = table();
    let amber = shard.offer(bob, "amber", ann);
    for _ in 0..125 {
        shard.give(bob, "bone");
    }
    shard.accept(ann);
    shard.accept(bob);
    assert_eq!(
        shard.last_message(ann),
        "The backpack of Bob cannot hold that many items."
    );
    shard.play(bob, Client::cancel_trade).unwrap();
    assert!(shard.is_in_backpack(ruby, ann) && shard.is_in_backpack(amber, bob));
}

#[test]
fn leaving_ends_the_trade_once() {
    let Table {
        mut shard,
        ann,
        bob,
        ruby,
    } = table();
    let amber = shard.offer(bob, "amber", ann);
    shard.play(bob, |client| client.lift(amber));
    shard.disconnect(ann);
    let journal = &shard.view(bob).journal;
    assert_eq!(
        journal
            .iter()
            .filter(|line| line.text == "The trade is cancelled.")
            .count(),
        1
    );
    assert!(shard.view(bob).trade.is_none() && shard.view(bob).held.is_none());
    shard.disconnect(bob);

    let (ann, bob) = (shard.enter("Ann"), shard.enter("Bob"));
    assert!(shard.is_in_backpack(ruby, ann) && shard.is_in_backpack(amber, bob));
    assert_eq!(
        [shard.carried(ann, "ruby"), shard.carried(bob, "amber")],
        [[1], [1]]
    );
    assert_eq!(shard.piles_at(START), [0; 0]);
}

#[test]
fn death_ends_the_trade_and_nobody_trades_with_a_ghost() {
    let Table {
        mut shard,
        ann,
        bob,
        ruby,
    } = table();
    let (amber, staff, victim) = (
        shard.offer(bob, "amber", ann),
        shard.staff(),
        shard.serial(bob),
    );
    shard.accept(ann);
    shard.play(staff, |client| client.say(".kill"));
    shard.play(staff, |client| client.target(victim)).unwrap();
    let corpse = shard.holder_of(amber).unwrap();
    assert_eq!(shard.lies_at(corpse), Some(START));
    shard.hand(ann, ruby, bob);
    assert!(shard.view(ann).trade.is_none() && shard.is_in_backpack(ruby, ann));
}

#[test]
fn a_crash_finds_the_trade_undone_or_done_whole() {
    for (ticks, is_written, is_done) in [(1, true, false), (2, false, false), (2, true, true)] {
        let Table {
            mut shard,
            ann,
            bob,
            ruby,
        } = table();
        let amber = shard.offer(bob, "amber", ann);
        shard.advance(SECOND);
        shard.stall_disk(!is_written);
        for trader in [ann, bob].into_iter().take(ticks) {
            shard.accept(trader);
        }
        shard.commit_and_crash();
        shard.stall_disk(false);

        let (ann, bob) = (shard.enter("Ann"), shard.enter("Bob"));
        let (with_ruby, with_amber) = if is_done { (bob, ann) } else { (ann, bob) };
        assert!(shard.is_in_backpack(ruby, with_ruby) && shard.is_in_backpack(amber, with_amber));
        shard.offer(ann, "bone", bob);
        assert_eq!(shard.offers(bob)[1].len(), 1);
    }
}

#[test]
fn a_trade_outlasts_a_reload_and_staff_cannot_take_its_trays() {
    let Table {
        mut shard,
        ann,
        bob,
        ruby,
    } = table();
    shard.reload(catalog(&[]));
    let (staff, tray) = (shard.staff(), shard.trade(ann).own_tray);
    shard.play(staff, |client| {
        client.send(Lift {
            item: tray,
            amount: 1,
        })
    });
    assert_eq!(
        shard.view(staff).lift_refusals.last(),
        Some(&LiftRefusal::CannotLift)
    );
    shard.accept(ann);
    shard.accept(bob);
    assert!(shard.is_in_backpack(ruby, bob));
}
