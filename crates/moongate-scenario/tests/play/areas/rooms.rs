use moongate_values::{Direction, Point3};

use super::{AREA, MOBILES, by_the_glade, wood};
use crate::scripts::{scripted, stage_with};
use crate::shard::{SECOND, Shard, at};

const DUMMY: (&str, &str) = (
    MOBILES,
    "mobile = [{ id = 'dummy', name = 'a dummy', body = 0x11, hits = 500 }]",
);
const HOLE: Point3 = Point3::new(1502, 1626, 0);
const IN_THE_DEN: Point3 = Point3::new(1502, 1662, 0);

fn step_into_the_hole(shard: &mut Shard, id: moongate_scenario::ClientId) {
    shard.run_to(id, at(6, -1));
    shard.act(id, |client| client.walk(Direction::North, 1));
    shard.advance(SECOND);
}

#[test]
fn entering_shows_the_name_and_the_description_once_and_tells_scripts() {
    let (mut shard, ann) = by_the_glade("", &[]);
    shard.lua("events.on('player_room_changed', function(it) note(it.previous, it.current) end)");
    let lines = shard.lines_from(ann, |shard| shard.run_to(ann, at(5, 0)));
    assert_eq!(
        lines,
        ["The Glade", "Birches stand in a ring.", "It is quiet."]
    );
    let facts =
        "area.room_of(ann), area.room('glade').sector, area.get('wood').rooms, area.get('x')";
    assert_eq!(shard.lua(facts), "glade forest {glade den} nil");
    assert_eq!(
        shard.lines_from(ann, |shard| shard.run_to(ann, at(0, 0))),
        [""; 0]
    );
    assert_eq!(shard.notes(), "nil glade; glade nil");
}

#[test]
fn a_passage_moves_whoever_steps_on_it_but_not_whoever_arrives_on_it() {
    let (mut shard, ann) = by_the_glade("", &[DUMMY]);
    step_into_the_hole(&mut shard, ann);
    assert_eq!(
        (shard.client(ann).me().at, shard.last_message(ann)),
        (IN_THE_DEN, "The Den")
    );
    for direction in [Direction::South, Direction::North] {
        shard.act(ann, |client| client.walk(direction, 1));
        shard.advance(SECOND);
    }
    assert_eq!(shard.client(ann).me().at, HOLE);

    let dummy = shard.call_up("dummy", (7, -2));
    for _ in 0..2 {
        shard.lua(&format!(
            "area.room_of({dummy}) == 'den' or npc.step({dummy}, DirectionType.West)"
        ));
        shard.advance(SECOND);
    }
    assert_eq!(shard.lua(&format!("area.room_of({dummy})")), "den");
}

#[test]
fn only_for_bars_steps_passages_and_teleports_but_traps_nobody() {
    let (mut shard, ann) = by_the_glade("only_for = 'druid'", &[]);
    shard.act(ann, |client| client.walk(Direction::East, 3));
    shard.advance(3 * SECOND);
    assert_eq!(shard.client(ann).me().at, at(1, 0));
    assert_eq!(shard.last_message(ann), "That way is closed to your class.");
    assert_eq!(
        shard.lua("mobile.teleport(ann, 1500, 1628, 0), area.admits('glade', ann)"),
        "false false"
    );
    shard.make_ann_a("druid");
    shard.run_to(ann, at(4, 0));
    shard.make_ann_a("warrior");
    shard.run_to(ann, at(0, 0));

    let (mut shard, ann) = stage_with("", &[(AREA, &wood("", "only_for = 'druid'"))]);
    step_into_the_hole(&mut shard, ann);
    assert_eq!(shard.client(ann).me().at, HOLE);
}

#[test]
fn no_blow_is_struck_in_into_or_out_of_a_peaceful_room() {
    let (mut shard, ann) = by_the_glade("peaceful = true", &[DUMMY]);
    let (inside, outside) = (
        shard.call_up("dummy", (2, 0)),
        shard.call_up("dummy", (1, 1)),
    );
    shard.run_to(ann, at(1, 0));
    shard.play(ann, |client| client.attack(inside));
    assert_eq!(shard.last_message(ann), "This is a place of peace.");
    let blows = format!(
        "combat.attack({inside}, ann), combat.harm(ann, 5, {inside}), combat.attack({outside}, ann)"
    );
    assert_eq!(shard.lua(&blows), "false false true");
    shard.run_to(ann, at(2, 0));
    assert_eq!(shard.lua(&format!("combat.target({outside})")), "nil");
}

#[test]
fn a_death_trap_kills_players_who_enter_but_no_staff_and_nobody_by_a_reload() {
    let (mut shard, ann) = by_the_glade("", &[]);
    let is_dead = |shard: &Shard| shard.view(ann).heard("dead");
    shard.run_to(ann, at(2, 0));
    shard.reload(scripted("", &[(AREA, &wood("death_trap = true", ""))]));
    shard.run_to(ann, at(3, 0));
    shard.run_to(ann, at(1, 0));
    assert!(!is_dead(&shard));
    shard.run_to(ann, at(2, 0));
    assert!(is_dead(&shard));

    let staff = shard.staff();
    shard.play(staff, |client| client.say(".go glade"));
    assert!(shard.view(staff).heard("The Glade") && !shard.view(staff).heard("dead"));
}

#[test]
fn it_does_not_rain_indoors() {
    let rain = "[[weather]]\nname = 'temperate'\nrain_chance = 100\nmin_temperature = 10\nmax_temperature = 10";
    let (mut shard, ann) = by_the_glade(
        "indoors = true",
        &[
            ("data/weather.toml", rain),
            ("data/regions/trammel.toml", ""),
        ],
    );
    assert!(shard.view(ann).weather.is_some());
    shard.run_to(ann, at(2, 0));
    assert_eq!(shard.view(ann).weather, None);
}

#[test]
fn a_reload_brings_a_room_to_those_who_stand_in_it_and_takes_it_away() {
    let (mut shard, ann) = stage_with("", &[]);
    shard.run_to(ann, at(3, 0));
    shard.reload(scripted("", &[(AREA, &wood("", ""))]));
    assert!(shard.view(ann).heard("The Glade"));
    shard.reload(scripted("", &[]));
    assert_eq!(shard.lua("area.room_of(ann)"), "nil");
}

#[test]
fn a_huge_npc_goes_indoors_only_where_it_is_spacious() {
    let giant = "mobile = [{ id = 'giant', body = 0x11, huge = true }]";
    for (keys, room) in [
        ("indoors = true", "nil"),
        ("indoors = true\nspacious = true", "glade"),
    ] {
        let (mut shard, _) = by_the_glade(keys, &[(MOBILES, giant)]);
        let giant = shard.call_up("giant", (1, 1));
        for _ in 0..2 {
            shard.lua(&format!("npc.step({giant}, DirectionType.East)"));
            shard.advance(SECOND);
        }
        assert_eq!(shard.lua(&format!("area.room_of({giant})")), room);
    }
}
