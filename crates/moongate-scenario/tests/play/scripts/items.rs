use moongate_protocol::ServerPacket;
use moongate_values::{Hue, Light, Serial};

use super::{stage, stage_with};
use crate::shard::{START, at};

#[test]
fn an_item_says_what_and_where_it_is() {
    let (mut shard, ann) = stage("");
    let stone = shard.add("stone", at(1, 2));
    shard.lua(&format!("s = {stone}"));
    assert_eq!(
        shard.lua("item.template(s), item.script(s), item.name(s), item.amount(s), item.hue(s), item.item_id(s), item.tag(s, 'power'), item.dyeable(s)"),
        "stone thing stone 1 0 6256 3 false"
    );
    assert_eq!(
        shard.lua(
            "item.location(s), item.in_range(s, ann, 2), item.in_range(s, ann, 1), item.owner(s)"
        ),
        "{map=1 x=1497 y=1630 z=0} true false nil"
    );
    let backpack = shard.open_backpack(ann);
    shard.lua("bag = item.give(ann, 'bag') item.move_into(s, bag)");
    assert_eq!(
        shard.lua("item.owner(s) == ann, item.container(s) == bag, item.contents(bag)[1] == s, item.find(ann, 'stone')[1] == s, item.location(s)"),
        "true true true true nil"
    );
    assert_eq!(
        shard.lua(&format!(
            "item.worn_by({backpack}) == ann, item.delete(bag)"
        )),
        "true false"
    );
}

#[test]
fn a_gift_joins_a_like_pile_and_needs_room() {
    let (mut shard, ann) = stage("");
    let before = shard.carried(ann, "gold_coin")[0];
    assert_eq!(
        shard.lua("item.give(ann, 'gold_coin', 5) == item.find(ann, 'gold_coin')[1]"),
        "true"
    );
    shard.lua("item.give(ann, 'gold_coin', 7, 0x21)");
    assert_eq!(shard.carried(ann, "gold_coin"), [before + 5, 7]);
    assert_eq!(
        shard.lua("item.give(ann, 'gold_coin', 60000)"),
        "nil",
        "too heavy"
    );
    assert_eq!(shard.carried(ann, "gold_coin"), [before + 5, 7]);

    assert_eq!(shard.lua("item.give(ann, 'dagger', 2)"), "nil");
    shard.logged_once(&["item.give", "forms no piles"]);
    assert_eq!(shard.lua("item.give(ann, 'dager')"), "nil");
    shard.logged_once(&["unknown item template `dager`"]);
}

#[test]
fn changes_are_shown_and_saved() {
    let (mut shard, ann) = stage("");
    let gold = Serial(
        shard
            .lua("item.create('gold_coin', MapType.Trammel, 1497, 1628, 0, 10)")
            .parse()
            .unwrap(),
    );
    shard.lua(&format!("s = {gold}"));
    assert_eq!(
        shard.lua("item.set_name(s, '<b>ducat'), item.set_hue(s, 5), item.set_amount(s, 9), item.consume(s), item.consume(s, 9), item.move_to(s, 1498, 1628, 0)"),
        "true true true true false true"
    );
    assert_eq!(
        shard.seen(ann, gold).map(|it| (it.amount, it.hue)),
        Some((8, Hue(5)))
    );
    assert!(!shard.tooltip(ann, gold)[0].contains('<'));
    shard.act(ann, |client| client.take_packets());
    shard.lua("item.set_light(s, 'Circle300')");
    let packets = shard.act(ann, |client| client.take_packets());
    let is_lit = |it: &ServerPacket| matches!(it, ServerPacket::GroundItem(it) if it.light == Light::Circle300.number());
    assert!(packets.iter().any(is_lit));

    shard.commit_and_crash();
    assert_eq!(
        shard.lua(&format!(
            "item.name({gold}), item.get_prop({gold}, 'light')"
        )),
        "<b>ducat circle300"
    );
    assert_eq!(shard.lies_at(gold), Some(at(2, 0)));
    assert_eq!(
        shard.lua(&format!("item.consume({gold}, 8), item.amount({gold})")),
        "true nil"
    );
}

#[test]
fn a_script_equips_but_never_takes_from_another_mobile() {
    let (mut shard, ann) =
        stage("function thing.on_equip(s, wearer) note(item.worn_by(s) == wearer) end");
    let bob = shard.enter("Bob");
    let robe = shard.give(bob, "magic_robe");
    assert_eq!(shard.lua(&format!("item.move_into({robe}, ann)")), "false");
    shard.logged_once(&["from one mobile to another"]);
    assert_eq!(shard.lua(&format!("item.equip({robe}, ann)")), "false");
    shard.logged_once(&["from one mobile to another"]);
    assert_eq!(
        shard.lua(&format!("item.equip({robe}, item.owner({robe}))")),
        "true"
    );
    assert_eq!(shard.notes(), "true");
    assert!(shard.seen(ann, robe).is_some());
    assert_eq!(shard.lua(&format!("item.delete({robe})")), "false");
    shard.logged_once(&["while it is worn"]);
}

#[test]
fn props_are_saved_and_keep_piles_apart() {
    let (mut shard, ann) = stage("");
    let (marked, plain) = (
        shard.add("gold_coin 3", START),
        shard.add("gold_coin 4", at(1, 0)),
    );
    shard.lua(&format!("item.set_prop({marked}, 'poison', 1.5) mobile.set_prop(ann, 'quest', 'début') world.set_prop('open', true)"));
    shard.move_onto(ann, plain, marked);
    assert_eq!(shard.piles_at(START), [3, 4]);
    let serial = shard.serial(ann);
    shard.commit_and_crash();
    assert_eq!(
        shard.lua(&format!("item.get_prop({marked}, 'poison'), mobile.get_prop({serial}, 'quest'), world.get_prop('open')")),
        "1.5 début true"
    );
    assert_eq!(
        shard.lua("world.set_prop('open', nil), world.get_prop('open')"),
        "true nil"
    );
}

#[test]
fn props_have_limits() {
    let (mut shard, _) = stage("");
    let refusals = [
        ("'key', {}", "got a table"),
        ("' ', 1", "not blank"),
        ("'timer.x', 1", "the server's own"),
        ("'key', ('x'):rep(70000)", "64 KiB"),
    ];
    for (arguments, why) in refusals {
        assert_eq!(
            shard.lua(&format!("mobile.set_prop(ann, {arguments})")),
            "false"
        );
        shard.logged_once(&["mobile.set_prop", why]);
    }
}

#[test]
fn setting_a_prop_leaves_a_containers_window_open() {
    let (mut shard, ann) = stage("");
    let bag = shard.give(ann, "bag");
    shard.play(ann, |client| client.double_click(bag));
    shard.lua(&format!("item.set_prop({bag}, 'key', 7)"));
    assert!(shard.view(ann).open_containers.contains_key(&bag));
    assert_eq!(
        shard.lua("world.carries(ann, 'key', 7), world.carries(ann, 'key', 8)"),
        "true false"
    );
}

#[test]
fn loot_fills_a_container_on_request_and_for_add_but_not_for_create() {
    let chest =
        "[[item]]\nid = 'hoard'\nbase_id = 'bag'\nloot = ['any_gem', 'any_gem']\ngold = '50'";
    let (mut shard, ann) = stage_with("", &[("templates/items/hoard.toml", chest)]);
    let added = shard.add("hoard", START);
    assert_eq!(
        shard.lua(&format!(
            "#item.contents({added}), item.amount(item.find({added}, 'gold_coin')[1])"
        )),
        "3 50"
    );
    shard.lua("made = item.create('hoard', 1, 1496, 1629, 0)");
    assert_eq!(shard.lua("#item.contents(made), item.add_loot(made, 'any_gem', 100), item.add_loot(made, 'any_gem', 100)"), "0 100 25");

    let inner = Serial(shard.lua("item.give(ann, 'bag')").parse().unwrap());
    shard.lua(&format!("item.move_into({inner}, {added}) item.add_loot({inner}, 'any_gem') item.show_contents({inner}, ann)"));
    assert!(shard.view(ann).open_containers.contains_key(&inner));
}

#[test]
fn a_script_cannot_put_a_bag_into_itself_at_any_depth() {
    let (mut shard, _) = stage("");
    let outer = shard.add("bag", START);
    let middle = shard.add_into("bag", outer);
    let inner = shard.add_into("bag", middle);
    for target in [outer, middle, inner] {
        let moved = shard.lua(&format!("item.move_into({outer}, {target})"));
        assert_eq!(moved, "false");
        shard.script_log();
    }
    assert_eq!(shard.lies_at(outer), Some(START));
}

#[test]
fn a_script_cannot_take_what_is_on_a_cursor() {
    let (mut shard, ann) = stage("");
    let arrows = shard.add("arrow 10", START);
    shard.play(ann, |client| client.lift(arrows));
    shard.lua(&format!("s = {arrows}"));
    for call in [
        "item.move_to(s, 1500, 1628, 0)",
        "item.move_into(s, ann)",
        "item.consume(s, 4)",
        "item.set_amount(s, 4)",
        "item.delete(s)",
    ] {
        assert_eq!(shard.lua(call), "false", "{call}");
    }
    let log = shard.script_log();
    assert!(!log.is_empty() && log.iter().all(|line| line.contains("on a cursor")));
    shard.play(ann, |client| client.drop_on_ground(arrows, at(1, 0)));
    assert_eq!(shard.piles_at(at(1, 0)), [10]);
    assert_eq!(shard.carried(ann, "arrow"), [0; 0]);
}

#[test]
fn what_is_on_a_cursor_is_not_counted_as_a_payment() {
    let (mut shard, ann) = stage("");
    let bag = shard.give(ann, "bag");
    let (loose, packed) = (shard.give(ann, "ruby"), shard.add_into("ruby", bag));
    shard.lua(&format!("item.set_prop({packed}, 'pass', 1)"));
    let count = "#item.find(ann, 'ruby'), world.carries(ann, 'pass', 1)";
    assert_eq!(shard.lua(count), "2 true");
    for (lifted, left) in [(loose, "1 true"), (bag, "1 false")] {
        shard.play(ann, |client| client.lift(lifted));
        assert_eq!(shard.lua(count), left);
        let backpack = shard.view(ann).backpack().unwrap();
        shard.play(ann, |client| client.drop_onto(lifted, backpack));
    }
}
