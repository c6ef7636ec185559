//! Whoever is put somewhere, instead of walking there, ends up where one can stand.

use moongate_values::Direction::North;
use moongate_values::Point3;

use crate::shard::{POND_Y, SECOND, STAIR_X, START, Shard, WALL_X, at};

const BOULDER: &str = "[[item]]\nid = 'boulder'\nitem_id = 0x1363";

#[test]
fn go_ends_beside_a_wall_or_a_pond_and_on_the_ground() {
    let mut shard = Shard::new();
    let staff = shard.staff();
    let in_the_air = Point3 { z: 90, ..at(3, 3) };
    let on_the_stair = Point3 {
        z: 2,
        ..at(STAIR_X, 0)
    };
    for (wanted, reached) in [
        (at(WALL_X, 0), at(WALL_X + 1, 0)),
        (at(0, POND_Y), at(0, POND_Y + 1)),
        (in_the_air, at(3, 3)),
        (at(STAIR_X, 0), on_the_stair),
    ] {
        shard.play(staff, |client| client.say(&format!(".go {wanted}")));
        assert_eq!(shard.client(staff).me().at, reached);
        assert!(shard.last_message(staff).contains(&reached.to_string()));
    }
}

#[test]
fn a_script_cannot_teleport_a_player_into_a_wall() {
    let init = "commands.register('jump', {}, function() \
                mobile.teleport(world.players()[1], 1506, 1628, 0) end)";
    let mut shard = Shard::with(&[("scripts/init.lua", init)]);
    let staff = shard.staff();
    shard.play(staff, |client| client.say(".jump"));
    assert_eq!(shard.client(staff).me().at, at(WALL_X + 1, 0));
}

#[test]
fn a_new_character_starts_beside_what_stands_on_the_starting_spot() {
    let mut shard = Shard::with_items(BOULDER);
    shard.add("boulder", START);
    let ann = shard.enter("Ann");
    assert_eq!(shard.client(ann).me().at, at(0, 1));
}

#[test]
fn a_player_comes_back_beside_what_was_built_on_the_spot_meanwhile() {
    let mut shard = Shard::with_items(BOULDER);
    let ann = shard.enter("Ann");
    shard.run_to(ann, at(3, 0));
    shard.disconnect(ann);
    let ann = shard.enter("Ann");
    assert_eq!(shard.client(ann).me().at, at(3, 0));
    shard.disconnect(ann);
    shard.add("boulder", at(3, 0));
    let ann = shard.enter("Ann");
    assert_eq!(shard.client(ann).me().at, at(3, 1));
}

#[test]
fn a_player_walks_out_of_what_is_put_on_them() {
    let mut shard = Shard::with_items(BOULDER);
    let ann = shard.enter("Ann");
    shard.add("boulder", START);
    shard.act(ann, |client| client.walk(North, 1));
    shard.advance(SECOND);
    assert_eq!(shard.client(ann).me().at, at(0, -1));
}

#[test]
fn what_players_can_heap_on_a_spot_moves_nobody() {
    let mut shard = Shard::with_items("[[item]]\nid = 'box'\nitem_id = 0x0E3C\nmovable = true");
    let ann = shard.enter("Ann");
    shard.disconnect(ann);
    shard.add("box", START);
    let ann = shard.enter("Ann");
    assert_eq!(shard.client(ann).me().at, START);
}
