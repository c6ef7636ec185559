use moongate_client::{Client, Place};
use moongate_protocol::{Target, TargetIntent, TargetReply};
use moongate_values::{AccessLevel, Graphic, Hue, MapId, Point3};
use moongate_world::World;

use crate::shard::{PASSWORD, SECOND, START, Shard, at};

const TUTORIAL: &str = r#"
    [[item]]
    id = "tutorial_blue_stone"
    name = "blue greeting stone"
    item_id = 0x0ED4
    hue = 0x0055
    movable = true
    weight = 1.0"#;

#[test]
fn the_first_tutorial() {
    let mut shard = Shard::with_items(TUTORIAL);
    let staff = shard.staff();
    let stone = shard.add("tutorial_blue_stone", at(1, 1));
    let expected = format!("Added blue greeting stone ({stone}) at (1497, 1629, 0) on trammel.");
    assert_eq!(shard.last_message(staff), expected);
    let seen = shard.seen(staff, stone).unwrap();
    assert_eq!((seen.graphic, seen.hue), (Graphic(0x0ED4), Hue(0x55)));
    assert_eq!(seen.place, Place::Ground(at(1, 1)));
    let backpack = shard.open_backpack(staff);
    shard.move_onto(staff, stone, backpack);
    shard.advance(2 * SECOND);
    shard.crash(SECOND);
    let staff = shard.staff();
    shard.open_backpack(staff);
    assert_eq!(
        shard.seen_place(staff, stone).unwrap().holder(),
        Some(backpack)
    );
}

#[test]
fn a_command_above_ones_level_does_not_exist() {
    let mut shard = Shard::new();
    let (ann, staff) = (shard.enter("Ann"), shard.staff());
    for (player, name) in [
        (ann, "add"),
        (ann, "go"),
        (ann, "remove"),
        (ann, "where"),
        (staff, "shutdown"),
    ] {
        shard.play(player, |client| client.say(&format!(".{name} apple")));
        assert_eq!(
            shard.last_message(player),
            format!("Unknown command: {name}. Try help.")
        );
    }
    for (player, sees_add) in [(ann, false), (staff, true)] {
        shard.play(player, |client| client.say(".HELP"));
        let view = shard.view(player);
        assert_eq!(
            (view.heard(".help"), view.heard(".add"), view.heard(".save")),
            (true, sees_add, false)
        );
    }
}

#[test]
fn mistakes_are_explained() {
    let mut shard = Shard::new();
    let staff = shard.staff();
    let cases = [
        (
            ".add longswrod",
            "Unknown item template: longswrod. Did you mean longsword?",
        ),
        (".add {0}{1}", "Unknown item template: {0}{1}."),
        (".add", "Usage: .add TEMPLATE [AMOUNT]"),
        (".add arrow 65536", "Usage: .add TEMPLATE [AMOUNT]"),
        (".add arrow 0", "Usage: .add TEMPLATE [AMOUNT]"),
        (".go 9000,1", "There is no such place: 9000,1."),
        (".go 1,1,200", "There is no such place: 1,1,200."),
        (".go 1,1 malas", "There is no such place: 1,1 malas."),
    ];
    for (line, answer) in cases {
        shard.play(staff, |client| client.say(line));
        assert_eq!(shard.last_message(staff), answer);
    }
    let refusal = "Only a character in the world can use add.".to_owned();
    assert_eq!(shard.console("add apple"), Some(Err(refusal)));
}

#[test]
fn go_takes_coordinates_maps_and_towns() {
    let mut shard = Shard::new();
    let (ann, staff) = (shard.enter("Ann"), shard.staff());
    let apple = shard.add("apple", START);
    let cases = [
        (".go 100,200,5", Point3::new(100, 200, 0), MapId::Trammel),
        (".go 1496 1628 Felucca", START, MapId::Felucca),
        (
            ".go (7, 8, 0) on felucca",
            Point3::new(7, 8, 0),
            MapId::Felucca,
        ),
        (".go britain", START, MapId::Trammel),
    ];
    for (line, point, map) in cases {
        shard.play(staff, |client| client.say(line));
        assert_eq!(
            (shard.client(staff).me().at, shard.view(staff).map),
            (point, map)
        );
        let is_home = line == ".go britain";
        assert_eq!(shard.view(ann).others().count(), usize::from(is_home));
        assert_eq!(shard.seen(staff, apple).is_some(), is_home);
    }
    shard.run_to(staff, at(2, 0));
}

#[test]
fn where_tells_of_the_caller_and_of_what_is_picked() {
    let mut shard = Shard::new();
    let (staff, apple) = (shard.staff(), shard.add("apple", at(3, 0)));
    shard.play(staff, |client| client.say(".where"));
    assert_eq!(
        shard.last_message(staff),
        "You are at (1496, 1628, 0) on trammel."
    );
    shard.play(staff, |client| client.target(apple)).unwrap();
    assert_eq!(
        shard.last_message(staff),
        "That is at (1499, 1628, 0) on trammel."
    );
}

#[test]
fn remove_spares_players_and_their_backpacks() {
    let mut shard = Shard::new();
    let (ann, staff) = (shard.enter("Ann"), shard.staff());
    for target in [shard.serial(ann), shard.view(ann).backpack().unwrap()] {
        shard.play(staff, |client| client.say(".remove"));
        shard.play(staff, |client| client.target(target)).unwrap();
        assert_eq!(shard.last_message(staff), "That cannot be removed.");
    }
}

#[test]
fn a_target_counts_once_in_view_and_for_the_cursor_that_was_sent() {
    let mut shard = Shard::new();
    let staff = shard.staff();
    let before = shard.inspect(World::item_count);
    let answer = |shard: &mut Shard, id, at, graphic| {
        let (intent, target) = (TargetIntent::Neutral, Target::Tile { at, graphic });
        shard.play(staff, |client| {
            client.send(TargetReply { id, intent, target })
        });
        shard.inspect(World::item_count) - before
    };
    let ask = |shard: &mut Shard| {
        shard.play(staff, |client| client.say(".add apple"));
        shard.view(staff).target_cursor.unwrap().id
    };
    let id = ask(&mut shard);
    assert_eq!(answer(&mut shard, id, at(19, 0), Graphic(0)), 0);
    let id = ask(&mut shard);
    assert_eq!(answer(&mut shard, id, START, Graphic(0x80)), 0);
    let id = ask(&mut shard);
    assert_eq!(answer(&mut shard, id - 1, START, Graphic(0)), 0);
    assert_eq!(answer(&mut shard, id, START, Graphic(0)), 1);
    assert_eq!(answer(&mut shard, id, START, Graphic(0)), 1);
    let id = ask(&mut shard);
    shard.play(staff, Client::cancel_target).unwrap();
    assert_eq!(answer(&mut shard, id, START, Graphic(0)), 1);
    let id = ask(&mut shard);
    shard.set_account("Keeper", PASSWORD, AccessLevel::Regular);
    assert_eq!(answer(&mut shard, id, START, Graphic(0)), 1);
}

#[test]
fn a_broadcast_reaches_everyone() {
    let mut shard = Shard::new();
    let ann = shard.enter("Ann");
    assert!(shard.console("broadcast Città chiusa").unwrap().is_ok());
    assert_eq!(shard.last_message(ann), "Città chiusa");
}
