use moongate_scenario::ClientId;
use moongate_templates::rand::rngs::Xoshiro256PlusPlus;
use moongate_templates::rand::{RngExt, SeedableRng};
use moongate_values::{AccessLevel, Direction, Layer, Named, Serial, Skill};

use super::town;
use crate::shard::{START, Shard, at};

const SETTINGS: &str = "config/moongate.toml";

impl Shard {
    fn open_box(&mut self, id: ClientId) -> Serial {
        self.ask(id, "bank");
        let bank = self.view(id).worn(Layer::Bank).unwrap().serial;
        assert!(self.view(id).open_containers.contains_key(&bank));
        bank
    }

    /// The oldest check in an open box.
    fn check_in(&self, id: ClientId, bank: Serial) -> Serial {
        let contents = self.view(id).contents(bank).into_iter();
        let checks = contents.filter(|it| it.graphic.0 == 0x14F0);
        checks.map(|it| it.serial).min().unwrap()
    }
}

#[test]
fn a_banker_takes_counts_and_pays_out_gold() {
    let (mut shard, ann, _) = town("teller", &[]);
    shard.hire("teller", at(3, 3));
    shard.stock_pack("gold_coin", 9000);
    let dialogue = [
        ("Deposit 8000, please", "8000 gold is now in your bank box."),
        ("deposit 1001", "You do not have that much gold."),
        ("check 4999", "I write no check that small."),
        ("check 1000001", "I write no check that large."),
        ("check 6000", "A check for 6000 gold is in your bank box."),
        ("check 5000", "You do not have that much gold."),
        ("balance", "You have 8000 gold with us."),
        ("withdraw 60001", "I cannot hand out that much at once."),
        (
            "withdraw 99999999999999999999999",
            "I cannot hand out that much at once.",
        ),
        ("withdraw 8001", "You do not have that much gold."),
        ("withdraw 0", "withdraw 0"),
        ("withdraw", "withdraw"),
        (
            "I would withdraw 2500 of my 8000",
            "Here is your 2500 gold.",
        ),
    ];
    for (line, answer) in dialogue {
        assert_eq!(shard.ask(ann, line), answer);
    }
    shard.commit_and_crash();
    let ann = shard.enter("Ann");
    assert_eq!(shard.purse(ann), 3500);
    let bank = shard.open_box(ann);
    let check = shard.check_in(ann, bank);
    assert_eq!(shard.view(ann).contents(bank).len(), 1);
    assert_eq!(
        shard.tooltip(ann, check)[..3],
        ["bank check", "Worth: 5500 gold", "Blessed"]
    );
}

#[test]
fn a_banker_serves_neither_criminals_nor_those_beyond_twelve_tiles() {
    let (mut shard, ann, tom) = town("teller", &[]);
    shard.run_to(ann, at(-9, 1));
    assert_eq!(shard.ask(ann, "balance"), "You have 0 gold with us.");
    shard.run_to(ann, at(-11, 1));
    assert_eq!(shard.ask(ann, "balance"), "balance");
    shard.run_to(ann, START);
    shard.lua("mobile.set_criminal(ann, true)");
    assert_eq!(shard.ask(ann, "bank"), "I do no business with criminals.");
    shard.play(ann, |client| client.ask_context_menu(tom));
    shard.play(ann, |client| client.choose(0)).unwrap();
    assert_eq!(shard.lua("bank.is_open(ann)"), "false");
    shard.lua("mobile.set_criminal(ann, false)");
    shard.play(ann, |client| client.ask_context_menu(tom));
    shard.play(ann, |client| client.choose(0)).unwrap();
    assert_eq!(shard.lua("bank.is_open(ann)"), "true");
}

#[test]
fn a_step_closes_the_box_and_then_nothing_goes_in_or_out() {
    let (mut shard, ann, _) = town("teller", &[]);
    let (bag, pebble, pin) = (
        shard.stock_pack("bag", 1),
        shard.stock_pack("pebble", 5),
        shard.stock_pack("pin", 1),
    );
    let (backpack, bank) = (shard.view(ann).backpack().unwrap(), shard.open_box(ann));
    shard.move_onto(ann, bag, bank);
    shard.play(ann, |client| client.double_click(bag));
    shard.move_onto(ann, pebble, bag);
    shard.play(ann, |client| client.step(Direction::West));
    assert_eq!(
        (shard.client(ann).me().at, shard.lua("bank.is_open(ann)")),
        (START, "true".into())
    );

    shard.run_to(ann, at(-1, 0));
    assert_eq!(
        Vec::from_iter(shard.view(ann).open_containers.keys()),
        [&backpack]
    );
    for container in [bank, bag] {
        shard.play(ann, |client| client.double_click(container));
        shard.move_onto(ann, pin, container);
        assert_eq!(shard.holder_of(pin), Some(backpack));
    }
    for item in [pebble, bag, bank] {
        shard.move_onto(ann, item, backpack);
    }
    assert_eq!(shard.view(ann).open_containers.len(), 1);
    assert_eq!(
        [pebble, bag].map(|it| shard.holder_of(it)),
        [Some(bag), Some(bank)]
    );
}

#[test]
fn a_teleport_a_death_or_a_new_log_in_closes_the_box() {
    let (mut shard, ann, _) = town("teller", &[]);
    shard.open_box(ann);
    shard.lua(&format!(
        "mobile.teleport(ann, {}, {}, 0)",
        START.x + 1,
        START.y
    ));
    assert_eq!(shard.lua("bank.is_open(ann)"), "false");
    shard.open_box(ann);
    shard.disconnect(ann);
    let ann = shard.enter("Ann");
    assert_eq!(shard.lua("bank.is_open(ann)"), "false");
    shard.fill_account(70);
    shard.open_box(ann);
    shard.lua("mobile.kill(ann)");
    assert_eq!(
        shard.lua("bank.is_open(ann), bank.open(ann), bank.balance(ann)"),
        "false false 70"
    );
}

#[test]
fn the_box_is_private_and_weighs_nothing_on_its_owner() {
    let (mut shard, ann, _) = town("teller", &[]);
    let bea = shard.enter("Bea");
    let load = shard.view(ann).status.as_ref().unwrap().weight.current;
    let bank = shard.open_box(ann);
    for _ in 0..4 {
        let anvil = shard.stock_pack("anvil", 1);
        shard.move_onto(ann, anvil, bank);
    }
    shard.fill_account(500);
    assert_eq!(shard.view(ann).contents(bank).len(), 5);
    let status = shard.view(ann).status.as_ref().unwrap();
    assert_eq!((status.weight.current, status.gold), (load, 0));
    assert_eq!(shard.lua("#item.find(ann, 'anvil')"), "0");

    let cat = shard.enter("Cat");
    let anvil = shard.view(ann).contents(bank)[0].serial;
    for stranger in [bea, cat] {
        assert_eq!(shard.seen(stranger, bank), None);
        assert_eq!(shard.tooltip(stranger, bank), [""; 0]);
        shard.play(stranger, |client| client.lift(anvil));
        assert_eq!(shard.holder_of(anvil), Some(bank));
    }
}

#[test]
fn a_full_box_takes_only_what_joins_a_pile() {
    let (mut shard, ann, tom) = town(
        "teller",
        &[(
            SETTINGS,
            "[ultima.bank]
max_items = 3",
        )],
    );
    shard.fill_account(59_000);
    let (bag, pin, other) = (
        shard.stock_pack("bag", 1),
        shard.stock_pack("pin", 1),
        shard.stock_pack("pin", 1),
    );
    let bank = shard.open_box(ann);
    shard.move_onto(ann, pin, bag);
    shard.move_onto(ann, bag, bank);
    shard.move_onto(ann, other, bag);
    assert_eq!(
        shard.last_message(ann),
        "That container cannot hold more items."
    );
    assert_eq!(shard.ask(ann, "check 5000"), "Your bank box is full.");

    let gold = shard.stock_pack("gold_coin", 1500);
    shard.move_onto(ann, gold, tom);
    assert_eq!(
        (shard.last_message(ann), shard.purse(ann)),
        ("Your bank box is full.", 1500)
    );
    shard.play(ann, |client| client.lift_some(gold, 1000));
    shard.play(ann, |client| client.drop_onto(gold, tom));
    assert_eq!((shard.purse(ann), shard.balance()), (500, 60_000));
    shard.move_onto(ann, other, tom);
    assert_eq!(shard.last_message(ann), "I take only gold and checks.");
}

#[test]
fn a_withdrawal_may_overload_a_backpack_but_not_one_at_its_limit() {
    let (mut shard, ann, _) = town("teller", &[]);
    shard.fill_account(70_000);
    assert_eq!(shard.ask(ann, "withdraw 60000"), "Here is your 60000 gold.");
    assert_eq!(
        shard.ask(ann, "withdraw 1"),
        "Your backpack cannot take any more."
    );
    shard.ask(ann, "deposit 60000");
    shard.lua("for _ = 1, 125 do item.give(ann, 'pin') end");
    assert_eq!(
        shard.ask(ann, "withdraw 1"),
        "Your backpack cannot take any more."
    );
    assert_eq!((shard.purse(ann), shard.balance()), (0, 70_000));
}

#[test]
fn a_check_is_cashed_once_and_only_in_the_open_box() {
    let (mut shard, ann, tom) = town("teller", &[]);
    shard.fill_account(70_000);
    shard.ask(ann, "check 70000");
    let (backpack, bank) = (shard.view(ann).backpack().unwrap(), shard.open_box(ann));
    let check = shard.check_in(ann, bank);
    shard.move_onto(ann, check, backpack);
    shard.play(ann, |client| client.double_click(check));
    assert_eq!(
        shard.last_message(ann),
        "A check can be cashed only in your open bank box."
    );
    assert_eq!(shard.balance(), 0);

    shard.move_onto(ann, check, tom);
    assert_eq!(
        shard.last_message(ann),
        "70000 gold is now in your bank box."
    );
    shard.play(ann, |client| {
        client.double_click(check);
        client.double_click(check);
    });
    assert_eq!(
        (shard.item(check), shard.carried(ann, "gold_coin")),
        (None, vec![60_000, 10_000])
    );
}

#[test]
fn what_finds_no_room_stays_on_the_check() {
    let (mut shard, ann, tom) = town(
        "teller",
        &[(
            SETTINGS,
            "[ultima.bank]
max_items = 3",
        )],
    );
    let keeper = shard.enter_as("Bea", AccessLevel::GameMaster);
    assert_eq!(
        shard.ask(keeper, ".create_check 2000000000"),
        "A check for 2000000000 gold is in your backpack."
    );
    let pack = shard.open_backpack(keeper);
    let check = shard.check_in(keeper, pack);
    let bank = shard.open_box(keeper);
    shard.move_onto(keeper, check, bank);
    shard.play(keeper, |client| client.double_click(check));
    assert_eq!(
        shard.last_message(keeper),
        "1992500000 gold stays on the check."
    );

    let receiver = shard.serial(ann);
    shard.move_onto(keeper, check, receiver);
    shard.move_onto(ann, check, tom);
    shard.open_box(ann);
    shard.play(ann, |client| client.double_click(check));
    assert_eq!(
        shard.last_message(ann),
        "1992380000 gold stays on the check."
    );
    shard.play(ann, |client| client.double_click(check));
    assert_eq!(shard.last_message(ann), "Your bank box is full.");
    assert_eq!(shard.balance(), 1_992_500_000);
}

#[test]
fn a_book_in_the_box_can_be_read_and_written_only_while_that_is_open() {
    let (mut shard, ann, _) = town("teller", &[]);
    let book = Serial(shard.lua("book.give(ann, 'blank_book')").parse().unwrap());
    let bank = shard.open_box(ann);
    shard.move_onto(ann, book, bank);
    shard.play(ann, |client| client.double_click(book));
    assert!(shard.view(ann).books[&book].writable);
    shard
        .play(ann, |client| client.write_cover(book, "Ledger", "Ann"))
        .unwrap();
    shard.run_to(ann, at(-1, 0));
    shard
        .play(ann, |client| client.write_cover(book, "Forged", "Ann"))
        .unwrap();
    assert_eq!(
        shard.last_message(ann),
        "Nothing was saved: you cannot write in that book now."
    );
    assert_eq!(shard.lua(&format!("book.open({book}, ann)")), "false");
    shard.open_box(ann);
    assert_eq!(shard.tooltip(ann, book)[0], "Ledger");
}

#[test]
fn scripts_learn_why_the_bank_refused() {
    let (mut shard, _, _) = town("teller", &[]);
    let foreign = shard.add("gold_coin 5", START);
    let cases = [
        ("bank.withdraw(ann, -1)".to_owned(), "BadAmount"),
        ("bank.deposit(it, 1)".to_owned(), "NoPlayer"),
        (format!("bank.deposit_item(ann, {foreign})"), "Busy"),
        (format!("bank.cash(ann, {foreign})"), "BadAmount"),
        ("bank.check(ann, 1)".to_owned(), "CheckTooSmall"),
    ];
    for (call, result) in cases {
        assert_eq!(
            shard.lua(&format!("{call} == BankResultType.{result}")),
            "true",
            "{call}"
        );
    }
}

#[test]
fn no_run_of_requests_makes_or_loses_gold() {
    for seed in 0..4 {
        let mut rng = Xoshiro256PlusPlus::seed_from_u64(seed);
        let (mut shard, ann, _) = town(
            "teller",
            &[(
                SETTINGS,
                "[ultima.bank]
max_items = 6",
            )],
        );
        shard.fill_account(200_000);
        let bank = shard.open_box(ann);
        for _ in 0..80 {
            let amount = rng.random_range(1..70_000);
            match ["withdraw", "deposit", "check", ""][rng.random_range(0..4)] {
                "" => {
                    let contents = shard.view(ann).contents(bank);
                    if let Some(used) = contents.get(rng.random_range(0..6)) {
                        shard.play(ann, |client| client.double_click(used.serial));
                    }
                }
                request => drop(shard.ask(ann, &format!("{request} {amount}"))),
            }
            assert_eq!(
                u64::from(shard.purse(ann)) + shard.balance(),
                200_000,
                "seed {seed}"
            );
            assert!(shard.view(ann).contents(bank).len() <= 6, "seed {seed}");
        }
    }
}

#[test]
fn a_cursor_that_was_raised_in_the_open_box_uses_nothing_in_the_closed_one() {
    let (mut shard, ann, _) = town("teller", &[]);
    let robe = shard.stock_pack("robe", 1);
    shard.lua("mobile.set_stats(ann, { hits = 1 })");
    for (tool, target) in [("clean_bandage", shard.serial(ann)), ("dye_tub", robe)] {
        let (tool, bank) = (shard.stock_pack(tool, 1), shard.open_box(ann));
        shard.move_onto(ann, tool, bank);
        shard.play(ann, |client| client.double_click(tool));
        shard.run_to(ann, at(-1, 0));
        shard.run_to(ann, START);
        shard.play(ann, |client| client.target(target)).unwrap();
        assert_eq!(shard.last_message(ann), "That is too far away.");
        assert_eq!(shard.holder_of(tool), Some(bank));
    }
}

#[test]
fn a_banker_for_staff_does_not_hear_a_player() {
    let (mut shard, ann, _) = town("staff_teller", &[]);
    assert_eq!(shard.ask(ann, "balance"), "balance");
    shard.ask(ann, "bank");
    assert_eq!(shard.lua("bank.is_open(ann)"), "false");
}

#[test]
fn lessons_do_not_crowd_the_bank_box_out_of_the_menu() {
    let skills = Skill::ALL.iter().take(25).map(|it| format!("{it} = 90"));
    let sage = format!(
        "mobile = [{{ id = 'sage', base_id = 'teller', skills = {{ {} }} }}]",
        Vec::from_iter(skills).join(", ")
    );
    let (mut shard, ann, sage) = town("sage", &[("templates/mobiles/sage.toml", &sage)]);
    shard.play(ann, |client| client.ask_context_menu(sage));
    shard.play(ann, |client| client.choose(0)).unwrap();
    assert_eq!(shard.lua("bank.is_open(ann)"), "true");
}
