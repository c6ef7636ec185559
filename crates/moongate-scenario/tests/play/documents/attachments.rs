use moongate_protocol::{Gump, GumpReply};
use moongate_scenario::ClientId;
use moongate_values::{Hue, LootType, Serial};
use proptest::prelude::*;
use proptest::test_runner::{Config, RngSeed};

use super::{DOCUMENT, shown};
use crate::shard::{SECOND, START, Shard, catalog};

pub(super) const GIFT: &str = r#"
    title = "A gift"
    content = "For you."
    attachments = [
        { item_template = "gold_coin", amount = 100 },
        { item_template = "katana", amount = 2, hue = 33, newbie = true },
    ]
"#;
const ITEMS: &str = "templates/items/test.toml";

impl Shard {
    /// Answers a gump as its claim button does, even if the gump is long gone.
    fn press_claim(&mut self, id: ClientId, gump: &Gump) {
        let (sender, switches, entries) = (gump.sender, Vec::new(), Vec::new());
        let reply = GumpReply {
            sender,
            id: gump.id,
            button: 1,
            switches,
            entries,
        };
        self.play(id, |client| client.reply_to_gump(reply));
    }

    pub(super) fn claim(&mut self, id: ClientId, letter: Serial) {
        let gump = self.read_letter(id, letter).unwrap();
        self.press_claim(id, &gump);
    }

    pub(super) fn offers_claim(&mut self, id: ClientId, letter: Serial) -> bool {
        let gump = self.read_letter(id, letter).unwrap();
        gump.content.layout().contains("{ button")
    }

    /// How many times a player has got [`GIFT`], which must be whole.
    pub(super) fn gifts(&self, id: ClientId) -> usize {
        let purses = self
            .carried(id, "gold_coin")
            .iter()
            .filter(|it| **it == 100)
            .count();
        assert_eq!(self.carried(id, "katana").len(), 2 * purses);
        purses
    }

    fn load(&self, id: ClientId) -> u16 {
        self.view(id).status.unwrap().weight.current
    }
}

fn with_gift() -> (Shard, ClientId, Serial) {
    let mut shard = Shard::with_document(GIFT);
    let ann = shard.enter("Ann");
    let letter = shard.deliver(ann, "test");
    (shard, ann, letter)
}

#[test]
fn a_claim_delivers_all_once_and_the_letter_stays() {
    let mut shard = Shard::with_document(GIFT);
    let ann = shard.enter("Ann");
    let (empty_handed, letter) = (shard.load(ann), shard.deliver(ann, "test"));
    assert_eq!((shard.load(ann), shard.gifts(ann)), (empty_handed + 1, 0));

    let gump = shard.read_letter(ann, letter).unwrap();
    assert_eq!(shown(&gump), ["A gift", "For you.", "Claim attachments"]);
    shard.press_claim(ann, &gump);
    assert_eq!(
        (shard.carried(ann, "gold_coin"), shard.gifts(ann)),
        (vec![1000, 100], 1)
    );
    assert!(shard.load(ann) > empty_handed + 2);
    assert_eq!(shown(&shard.view(ann).gumps[0]), ["A gift", "For you."]);
    let contents = shard
        .view(ann)
        .contents(shard.view(ann).backpack().unwrap());
    for item in contents.iter().filter(|item| item.serial > letter) {
        let expected = match item.amount {
            1 => (Hue(33), Some(LootType::Newbied)),
            _ => (Hue::NONE, None),
        };
        assert_eq!(
            (item.hue, shard.item(item.serial).unwrap().nature.loot_type),
            expected
        );
    }

    shard.press_claim(ann, &gump);
    shard.claim(ann, letter);
    assert_eq!(shard.gifts(ann), 1);
}

#[test]
fn closing_the_letter_claims_nothing() {
    let (mut shard, ann, letter) = with_gift();
    shard.read_letter(ann, letter).unwrap();
    shard.play(ann, |client| client.press(0)).unwrap();
    assert_eq!(
        (shard.gifts(ann), shard.offers_claim(ann, letter)),
        (0, true)
    );
}

#[test]
fn a_letter_opened_twice_pays_once() {
    let (mut shard, ann, letter) = with_gift();
    let gumps = [(); 2].map(|()| shard.read_letter(ann, letter).unwrap());
    assert_eq!(shard.view(ann).gumps.len(), 1);
    for gump in gumps.iter().chain(&gumps) {
        shard.press_claim(ann, gump);
    }
    assert_eq!(shard.gifts(ann), 1);
}

#[test]
fn the_rewards_go_with_the_letter_and_an_old_button_gets_nothing() {
    let (mut shard, ann, letter) = with_gift();
    let (bob, staff) = (shard.enter("Bob"), shard.staff());
    let (anns_pack, bobs_pack) = (shard.open_backpack(ann), shard.open_backpack(bob));
    assert!(!shard.offers_claim(staff, letter));
    let old = shard.read_letter(ann, letter).unwrap();
    shard.move_to_ground(ann, letter, START);
    assert!(!shard.offers_claim(bob, letter));
    shard.move_onto(bob, letter, bobs_pack);
    shard.claim(bob, letter);
    shard.move_to_ground(bob, letter, START);
    shard.move_onto(ann, letter, anns_pack);
    shard.press_claim(ann, &old);
    assert_eq!(
        shard.last_message(ann),
        "This letter has nothing left to claim."
    );
    assert_eq!((shard.gifts(ann), shard.gifts(bob)), (0, 1));
}

#[test]
fn a_letter_that_has_left_the_pack_pays_nothing_until_it_is_back() {
    let (mut shard, ann, letter) = with_gift();
    let (backpack, bag) = (shard.open_backpack(ann), shard.give(ann, "bag"));
    shard.move_onto(ann, letter, bag);
    for is_dropped in [false, true] {
        let gump = shard.read_letter(ann, letter).unwrap();
        shard.play(ann, |client| client.lift(bag));
        if is_dropped {
            shard.play(ann, |client| client.drop_on_ground(bag, START));
        }
        shard.press_claim(ann, &gump);
        assert_eq!(
            shard.last_message(ann),
            "The letter must be in your backpack."
        );
        if is_dropped {
            shard.play(ann, |client| client.lift(bag));
        }
        shard.play(ann, |client| client.drop_onto(bag, backpack));
    }
    assert_eq!(shard.gifts(ann), 0);
    shard.claim(ann, letter);
    assert_eq!(shard.gifts(ann), 1);
}

#[test]
fn a_letter_in_the_open_bank_box_is_read_but_pays_nothing() {
    let open = "commands.register('box', { level = 'Regular' }, function(me) bank.open(me) end)";
    let mut shard = Shard::with(&[(DOCUMENT, GIFT), ("scripts/init.lua", open)]);
    let ann = shard.enter("Ann");
    let letter = shard.deliver(ann, "test");
    let gump = shard.read_letter(ann, letter).unwrap();
    shard.play(ann, |client| client.say(".box"));
    let backpack = shard.open_backpack(ann);
    let mut windows = shard.view(ann).open_containers.keys();
    let bank = *windows.find(|it| **it != backpack).unwrap();
    shard.move_onto(ann, letter, bank);
    assert_eq!(shard.holder_of(letter), Some(bank));

    shard.press_claim(ann, &gump);
    assert!(!shard.offers_claim(ann, letter));
    assert_eq!(shard.gifts(ann), 0);
    shard.move_onto(ann, letter, backpack);
    shard.claim(ann, letter);
    assert_eq!(shard.gifts(ann), 1);
}

#[test]
fn a_pack_with_room_for_a_part_gets_nothing_until_there_is_room_for_all() {
    for limit in ["max_items = 4", "max_weight = 12"] {
        let pack = format!(
            "[[item]]\nid = 'small'\nbase_id = 'backpack'\n{limit}\n[[item]]\nid = 'brick'\nbase_id = 'apple'\nweight = 5"
        );
        let gift = "title = 'T'\ncontent = 'C'\nattachments = [{ item_template = 'brick' }, \
                    { item_template = 'brick' }, { item_template = 'gold_coin' }]";
        let mut shard = Shard::with(&[
            (DOCUMENT, gift),
            (ITEMS, &pack),
            (
                "config/moongate.toml",
                "[ultima.items]\nbackpack_template = 'small'",
            ),
            ("data/starting_items.toml", "set = []"),
        ]);
        let ann = shard.enter("Ann");
        let (letter, brick) = (shard.deliver(ann, "test"), shard.give(ann, "brick"));
        shard.claim(ann, letter);
        assert!(
            shard
                .last_message(ann)
                .starts_with("Your backpack cannot hold"),
            "{limit}"
        );
        assert_eq!(shard.carried(ann, "brick"), [1]);
        shard.move_to_ground(ann, brick, START);
        shard.claim(ann, letter);
        assert_eq!(
            (shard.carried(ann, "brick"), shard.carried(ann, "gold_coin")),
            (vec![1, 1], vec![1])
        );
    }
}

#[test]
fn a_crash_keeps_the_claim_or_the_rewards_and_never_both() {
    for is_on_disk in [false, true] {
        let (mut shard, ann, letter) = with_gift();
        shard.advance(SECOND);
        shard.stall_disk(!is_on_disk);
        shard.claim(ann, letter);
        assert_eq!(shard.gifts(ann), 1);
        shard.commit_and_crash();
        shard.stall_disk(false);
        let ann = shard.enter("Ann");
        assert_eq!(shard.gifts(ann), usize::from(is_on_disk));
        shard.claim(ann, letter);
        assert_eq!(shard.gifts(ann), 1);
    }
}

#[test]
fn each_letter_keeps_its_own_roll_whatever_becomes_of_the_source() {
    let rolled = "title = 'T'\ncontent = 'C'\n\
                  attachments = [{ item_template = 'gold_coin', amount = '1d900', hue = '2-900' }]";
    let mut shard = Shard::with_document(rolled);
    let ann = shard.enter("Ann");
    let letters = [(); 2].map(|()| shard.deliver(ann, "test"));
    shard.reload(catalog(&[(DOCUMENT, GIFT)]));
    shard.advance(SECOND);
    let rounds = [(); 2].map(|()| {
        shard.stall_disk(true);
        let ann = shard.enter("Ann");
        letters.iter().for_each(|letter| shard.claim(ann, *letter));
        let piles = shard.carried(ann, "gold_coin");
        assert!(shard.carried(ann, "katana").is_empty());
        shard.crash(SECOND);
        piles
    });
    assert_eq!(rounds[0], rounds[1]);
    assert_ne!(rounds[0][1], rounds[0][2]);
}

#[test]
fn a_reward_whose_template_is_unfit_waits_until_it_is_fit_again() {
    let gift = "title = 'T'\ncontent = 'C'\n\
                attachments = [{ item_template = 'katana' }, { item_template = 'dart', amount = 5 }]";
    let mut shard = Shard::with(&[
        (DOCUMENT, gift),
        (ITEMS, "item = [{ id = 'dart', base_id = 'arrow' }]"),
    ]);
    let ann = shard.enter("Ann");
    let letter = shard.deliver(ann, "test");
    for items in ["", "item = [{ id = 'dart', base_id = 'katana' }]"] {
        shard.reload(catalog(&[(ITEMS, items)]));
        shard.claim(ann, letter);
        assert_eq!(
            shard.last_message(ann),
            "These attachments cannot be claimed. Ask the staff."
        );
        assert!(shard.carried(ann, "katana").is_empty());
    }
    let renamed = "item = [{ id = 'quarrel', aliases = ['dart'], base_id = 'arrow' }]";
    shard.reload(catalog(&[(ITEMS, renamed)]));
    shard.claim(ann, letter);
    assert_eq!(
        (shard.carried(ann, "katana"), shard.carried(ann, "quarrel")),
        (vec![1], vec![5])
    );
}

#[derive(Clone, Copy, Debug)]
enum Move {
    Read,
    /// The button of the gump that this player was sent so many gumps ago.
    Press(usize),
    Lift,
    DropOnGround,
    DropInPack,
    Wait,
    Crash,
}

fn moves() -> impl Strategy<Value = Vec<(usize, Move)>> {
    let one = prop_oneof![
        4 => Just(Move::Read),
        3 => (0..2_usize).prop_map(Move::Press),
        4 => Just(Move::Lift),
        2 => Just(Move::DropOnGround),
        3 => Just(Move::DropInPack),
        1 => Just(Move::Wait),
        1 => Just(Move::Crash),
    ];
    prop::collection::vec((0..2_usize, one), 20..60)
}

#[test]
fn in_random_play_the_gift_is_in_the_letter_or_in_one_pack() {
    let catalog = catalog(&[(DOCUMENT, GIFT)]);
    let config = Config {
        cases: 48,
        rng_seed: RngSeed::Fixed(5),
        failure_persistence: None,
        ..Config::default()
    };
    proptest!(config, |(moves in moves())| {
        let mut shard = Shard::on(catalog.clone(), 1);
        let mut players = ["Ann", "Bob"].map(|name| shard.enter(name));
        let letter = shard.deliver(players[0], "test");
        shard.advance(SECOND);
        let mut gumps = [Vec::new(), Vec::new()];
        for (who, one) in moves {
            let (id, player) = (players[who], shard.serial(players[who]));
            match one {
                Move::Read => gumps[who].extend(shard.read_letter(id, letter)),
                Move::Press(age) => {
                    if let Some(gump) = gumps[who].iter().rev().nth(age) {
                        shard.press_claim(id, gump);
                    }
                }
                Move::Lift => shard.play(id, |client| client.lift(letter)),
                Move::DropOnGround => shard.play(id, |client| client.drop_on_ground(letter, START)),
                Move::DropInPack => shard.play(id, |client| client.drop_onto(letter, player)),
                Move::Wait => shard.advance(SECOND),
                Move::Crash => {
                    shard.crash(SECOND);
                    players = ["Ann", "Bob"].map(|name| shard.enter(name));
                }
            }
            let waiting = shard.saved_text(letter, "book.attachments").contains(r#""claimed":false"#);
            prop_assert_eq!(shard.gifts(players[0]) + shard.gifts(players[1]) + usize::from(waiting), 1);
        }
    });
}
