//! Lights, clocks, dyes, fillable containers and `.add_gold`.

use moongate_scenario::ClientId;
use moongate_values::{Hue, Layer, Serial};

use super::stage;
use crate::shard::{MINUTE, SECOND, Shard, at};

const CRATE: u16 = 0x0E3C;
const LAMP_POST: u16 = 0x0B21;

#[test]
fn a_lantern_is_lit_and_put_out_in_the_pack_or_in_the_hand() {
    let (mut shard, ann) = stage(&[]);
    let lantern = shard.give(ann, "lantern");
    shard.use_item(ann, lantern);
    assert_eq!(shard.shown_graphic(ann, lantern), 0x0A22);
    assert_eq!(
        shard.eval(&format!("item.get_prop({lantern}, 'light')")),
        "circle300"
    );

    let backpack = shard.open_backpack(ann);
    if let Some(shield) = shard.view(ann).worn(Layer::TwoHanded).copied() {
        shard.move_onto(ann, shield.serial, backpack);
    }
    shard.play(ann, |client| client.lift(lantern));
    shard.play(ann, |client| client.equip(lantern, Layer::TwoHanded));
    shard.use_item(ann, lantern);
    assert_eq!(
        shard.view(ann).worn(Layer::TwoHanded).unwrap().graphic.0,
        0x0A25
    );
}

#[test]
fn any_frame_of_a_flame_is_put_out_but_a_brazier_burns_on() {
    let (mut shard, ann) = stage(&[]);
    for (before, after) in [
        (0x0A11, 0x0A28),
        (0x0B27, 0x0A29),
        (0x0B25, 0x0B24),
        (0x0E31, 0x0E31),
    ] {
        let light = shard.place("light", before, at(1, 0), "");
        shard.use_item(ann, light);
        assert_eq!(shard.shown_graphic(ann, light), after);
    }
}

#[test]
fn only_staff_touch_a_protected_light() {
    let (mut shard, ann) = stage(&[]);
    let (lamp, staff) = (
        shard.place("light", LAMP_POST, at(1, 0), "protected = true"),
        shard.staff(),
    );
    shard.use_item(ann, lamp);
    assert_eq!(shard.shown_graphic(ann, lamp), LAMP_POST);
    shard.use_item(staff, lamp);
    assert_eq!(shard.shown_graphic(ann, lamp), LAMP_POST - 1);
}

#[test]
fn a_lamp_post_burns_by_night_and_a_clock_tells_when() {
    let (mut shard, ann) = stage(&[]);
    let lamp = shard.place(
        "light",
        LAMP_POST,
        at(1, 0),
        "protected = true, decoration_type = 'LampPost1'",
    );
    let clock = shard.give(ann, "clock");
    let mut hours = Vec::new();
    while hours.len() < 24 {
        shard.advance(MINUTE * 5);
        shard.use_item(ann, clock);
        let reading = &shard.view(ann).journal.last().unwrap().text;
        let hour: u8 = reading.strip_prefix("It is ").unwrap()[..2]
            .parse()
            .unwrap();
        hours.push(hour);
        let is_lit = shard.shown_graphic(ann, lamp) == LAMP_POST - 1;
        assert!(is_lit || !(1..4).contains(&hour), "{hour}");
        assert!(!is_lit || !(7..22).contains(&hour), "{hour}");
    }
    assert!(hours.contains(&2) && hours.contains(&12), "{hours:?}");
}

fn tub_of(shard: &mut Shard, ann: ClientId, hue: Hue) -> Serial {
    let (dyes, tub) = (shard.give(ann, "dyes"), shard.give(ann, "dye_tub"));
    shard.use_on(ann, dyes, tub);
    shard.play(ann, |client| client.pick_hue(hue)).unwrap();
    tub
}

#[test]
fn dyes_colour_a_tub_and_the_tub_a_robe() {
    let (mut shard, ann) = stage(&[]);
    let (tub, robe) = (tub_of(&mut shard, ann, Hue(500)), shard.give(ann, "robe"));
    shard.use_on(ann, tub, robe);
    assert_eq!(
        [tub, robe].map(|it| shard.seen(ann, it).unwrap().hue),
        [Hue(500); 2]
    );
    let plain = shard.give(ann, "dye_tub");
    shard.use_on(ann, plain, robe);
    assert_eq!(shard.seen(ann, robe).unwrap().hue, Hue::NONE);
}

#[test]
fn a_tub_refuses_what_is_not_cloth_is_worn_or_is_not_at_hand() {
    let (mut shard, ann) = stage(&[]);
    let (bob, tub) = (shard.enter("Bob"), tub_of(&mut shard, ann, Hue(500)));
    let shirt = |shard: &Shard, id| shard.view(id).worn(Layer::Shirt).unwrap().serial;
    for (target, answer) in [
        (shard.give(ann, "dagger"), "That cannot be dyed."),
        (shard.serial(bob), "That cannot be dyed."),
        (shirt(&shard, ann), "That cannot be dyed while it is worn."),
        (shirt(&shard, bob), "That cannot be dyed while it is worn."),
        (shard.add("robe", at(2, 0)), "That is too far away."),
    ] {
        shard.use_on(ann, tub, target);
        assert_eq!(shard.last_message(ann), answer);
        assert!(
            shard
                .item(target)
                .is_none_or(|it| it.nature.hue != Hue(500))
        );
    }
}

#[test]
fn a_tub_left_behind_takes_no_hue() {
    let (mut shard, ann) = stage(&[]);
    let (dyes, tub) = (shard.give(ann, "dyes"), shard.add("dye_tub", at(1, 0)));
    shard.use_on(ann, dyes, tub);
    shard.run_to(ann, at(-1, 0));
    shard.play(ann, |client| client.pick_hue(Hue(500))).unwrap();
    assert_eq!(shard.seen(ann, tub).unwrap().hue, Hue::NONE);
}

/// Opens a container, and has the script delete what the player then sees in it.
fn plunder(shard: &mut Shard, id: ClientId, container: Serial) -> usize {
    shard.use_item(id, container);
    let found = shard.view(id).contents(container);
    for item in &found {
        shard.eval(&format!("item.delete({})", item.serial));
    }
    found.len()
}

#[test]
fn a_crate_fills_as_it_is_opened_and_again_after_an_hour_or_so() {
    let (mut shard, ann) = stage(&[]);
    let chest = shard.place("fillable", CRATE, at(1, 0), "content_type = 'inn'");
    assert!((1..=6).contains(&plunder(&mut shard, ann, chest)));
    shard.advance(SECOND);
    shard.crash(MINUTE * 59);
    let ann = shard.enter("Ann");
    assert_eq!(plunder(&mut shard, ann, chest), 0);
    shard.advance(SECOND);
    shard.crash(MINUTE * 31);
    let ann = shard.enter("Ann");
    shard.use_item(ann, chest);
    let (found, backpack) = (
        shard.view(ann).contents(chest)[0].serial,
        shard.open_backpack(ann),
    );
    shard.play(ann, |client| client.lift(found));
    shard.play(ann, |client| client.drop_into(found, backpack, 60, 80));
    assert_eq!(shard.holder_of(found), Some(backpack));
}

#[test]
fn every_content_type_has_its_table_and_a_stocked_crate_gets_no_more() {
    let (mut shard, ann) = stage(&[]);
    for kind in [
        "farm",
        "guard",
        "inn",
        "mage",
        "mill",
        "thief_guild",
        "library",
    ] {
        let chest = shard.place(
            "fillable",
            CRATE,
            at(1, 0),
            &format!("content_type = '{kind}'"),
        );
        let found = plunder(&mut shard, ann, chest);
        assert!(
            if kind == "library" {
                found == 5
            } else {
                found > 0
            },
            "{kind}"
        );
    }
    let stocked = shard.place("fillable", CRATE, at(1, 0), "content_type = 'inn'");
    shard.add_into("apple 3", stocked);
    let unowned = shard.place("fillable", CRATE, at(1, 0), "");
    assert_eq!(
        [stocked, unowned].map(|it| plunder(&mut shard, ann, it)),
        [1, 0]
    );
}

#[test]
fn the_books_of_a_library_can_be_read() {
    let (mut shard, ann) = stage(&[]);
    let shelf = shard.place("fillable", CRATE, at(1, 0), "content_type = 'library'");
    shard.use_item(ann, shelf);
    let found = shard.view(ann).contents(shelf);
    let shelved: Vec<_> = found.iter().map(|it| it.serial).collect();
    let given = ["empty_book", "book_of_roads", "book_of_dealing"].map(|it| shard.give(ann, it));
    for book in shelved.into_iter().chain(given) {
        shard.use_item(ann, book);
        assert!(shard.view(ann).books.contains_key(&book));
    }
    let text = format!("item.get_prop({}, 'book.content')", given[0]);
    shard.eval(&format!(
        "item.set_prop({}, 'book.content', 'Mine')",
        given[0]
    ));
    shard.use_item(ann, given[0]);
    assert_eq!(shard.eval(&text), "Mine");
}

#[test]
fn each_trade_that_a_crate_takes_on_has_a_table() {
    let (mut shard, ann) = stage(&[]);
    let script = include_str!("../../../../../scripts/items/fillable.lua");
    let (_, trades) = script.split_once("local TRADES").unwrap();
    let (trades, _) = trades.split_once('}').unwrap();
    let kinds: Vec<_> = trades.split('"').skip(1).step_by(2).collect();
    assert!(kinds.contains(&"baker"));
    for kind in kinds {
        let props = format!("content_type = '{kind}'");
        let chest = shard.place("fillable", CRATE, at(1, 0), &props);
        assert!(plunder(&mut shard, ann, chest) > 0, "{kind}");
        shard.advance(SECOND);
    }
}

#[test]
fn a_crate_without_a_type_takes_on_the_trade_of_a_vendor_nearby() {
    let mobiles = "mobile = [
        { id = 'f_baker', body = 0x191 },
        { id = 'orc_mage', body = 0x11, script_id = 'monster', damage = 0 },
    ]";
    let (mut shard, ann) = stage(&[("templates/mobiles/test.toml", mobiles)]);
    let chest = shard.place("fillable", CRATE, at(1, 0), "");
    shard.place_npc("orc_mage", at(-5, 5));
    assert_eq!(plunder(&mut shard, ann, chest), 0);
    shard.place_npc("f_baker", at(5, -15));
    assert_eq!(plunder(&mut shard, ann, chest), 0);
    shard.advance(MINUTE * 5);
    assert!(plunder(&mut shard, ann, chest) > 0);
    assert_eq!(
        shard.eval(&format!("item.get_prop({chest}, 'content_type')")),
        "baker"
    );
}

#[test]
fn staff_add_gold_to_whoever_they_pick() {
    let (mut shard, ann) = stage(&[]);
    let (staff, serial, purse) = (
        shard.staff(),
        shard.serial(ann),
        shard.carried(ann, "gold_coin")[0],
    );
    shard.say_and_pick(staff, ".add_gold 60000", serial);
    assert_eq!(shard.carried(ann, "gold_coin"), [purse + 60_000]);
    assert_eq!(shard.last_message(staff), "Ann has 60000 gold more.");
    let stone = shard.add("ruby", at(1, 0));
    shard.say_and_pick(staff, ".add_gold 5", stone);
    assert_eq!(shard.last_message(staff), "That has no backpack.");
    for amount in ["", "0", "60001", "-1", "5 5"] {
        shard.play(staff, |client| client.say(&format!(".add_gold {amount}")));
        assert!(shard.last_message(staff).starts_with("Usage"), "{amount}");
    }
}
