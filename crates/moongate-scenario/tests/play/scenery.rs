//! Fixed items: what they stop, and what they are called.

use moongate_values::Direction::North;
use moongate_values::{AccessLevel, Graphic};

use crate::shard::{PASSWORD, SECOND, START, Shard, at};

const ITEMS: &str = "
[[item]]
id = 'blocker'
item_id = 0x21A4
[[item]]
id = 'shut_door'
item_id = 0x06A5
[[item]]
id = 'sign'
item_id = 0x0BD2
name = 'sign'
";

#[test]
fn a_blocker_stops_players_unseen_and_is_a_gravestone_to_staff() {
    let mut shard = Shard::with_items(ITEMS);
    let (ann, staff) = (shard.enter("Ann"), shard.staff());
    let blocker = shard.add("blocker", at(0, -2));
    let graphic = |shard: &Shard, id| shard.seen(id, blocker).unwrap().graphic;
    assert_eq!(graphic(&shard, ann), Graphic(0x21A4));
    assert_eq!(graphic(&shard, staff), Graphic(0x1183));
    shard.act(ann, |client| client.walk(North, 3));
    shard.advance(2 * SECOND);
    assert_eq!(shard.client(ann).me().at, at(0, -1));
    shard.set_account("Ann", PASSWORD, AccessLevel::GameMaster);
    assert_eq!(graphic(&shard, ann), Graphic(0x1183));
}

#[test]
fn a_door_stops_steps_and_sight_until_it_is_gone() {
    let mut shard = Shard::with_items(ITEMS);
    let (ann, staff) = (shard.enter("Ann"), shard.staff());
    let (door, bag) = (
        shard.add("shut_door", at(0, -1)),
        shard.add("bag", at(0, -2)),
    );
    shard.play(ann, |client| client.double_click(bag));
    assert_eq!(shard.last_message(ann), "You cannot see that.");
    shard.act(ann, |client| client.walk(North, 1));
    shard.advance(SECOND);
    assert_eq!(shard.client(ann).me().at, START);

    shard.move_to_ground(staff, door, at(3, 3));
    shard.play(ann, |client| client.double_click(bag));
    assert!(shard.view(ann).open_containers.contains_key(&bag));
    shard.run_to(ann, at(0, -2));
}

#[test]
fn a_label_number_names_an_item_that_has_no_name_of_its_own() {
    let init = "commands.register('label', { console = true }, function(_, words)
        item.set_prop(tonumber(words[1]), 'label_number', tonumber(words[2]))
        if words[3] then item.set_name(tonumber(words[1]), words[3]) end
    end)";
    let mut shard = Shard::with(&[
        ("templates/items/test.toml", ITEMS),
        ("scripts/init.lua", init),
    ]);
    let (ann, sign) = (shard.enter("Ann"), shard.add("sign", at(1, 0)));
    let mut first_line = |words: &str| {
        shard.console(&format!("label {sign} {words}"));
        shard.tooltip(ann, sign);
        shard.play(ann, |client| client.click(sign));
        let tooltip = shard.view(ann).tooltip(sign).unwrap();
        let line = &tooltip.lines[0];
        let is_heard = shard.view(ann).heard_cliloc(line.cliloc);
        (
            (line.cliloc, line.arguments.clone(), is_heard),
            tooltip.revision,
        )
    };
    let (baker, one) = first_line("1016021");
    let (smith, other) = first_line("1016022");
    assert_eq!(baker, (1_016_021, String::new(), true));
    assert_eq!(smith, (1_016_022, String::new(), true));
    assert_ne!(one, other);
    assert_eq!(first_line("0").0.1, "sign");
    assert_eq!(first_line("1016021 Bakery").0.1, "Bakery");
}
