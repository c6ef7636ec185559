//! Teleporters, moongates and `.go`.

use moongate_scenario::ClientId;
use moongate_values::{Direction, MapId, Point3};

use super::stage;
use crate::shard::{SECOND, START, Shard, at};

const PAD: u16 = 0x1BC3;
const GATE: u16 = 0x0F6C;
const MOONGATES: &str = "
[[facet]]
map = 'felucca'
cliloc = 11
selected_cliloc = 12
destination = [{ name = 'Far', cliloc = 13, location = '(700, 800, 90)', average_z = true }]
[[facet]]
map = 'trammel'
cliloc = 21
selected_cliloc = 22
destination = [{ name = 'Near', cliloc = 23, location = '(1400, 1500, 0)' }]
";
const LOCATIONS: &str = "location = [
    { map = 'trammel', category = 'Towns/Britain', name = 'Old Bank', location = '(1400, 1600, 0)' },
    { map = 'trammel', category = 'TOWNS', name = 'Bank', location = '(1000, 1000, 0)' },
    { map = 'felucca', name = '${path} Bank', location = '(900, 900, 0)' },
]";

fn leading_to(Point3 { x, y, z }: Point3, more: &str) -> String {
    format!("['teleport.x'] = {x}, ['teleport.y'] = {y}, ['teleport.z'] = {z}, {more}")
}

fn step(shard: &mut Shard, id: ClientId, direction: Direction) {
    shard.act(id, |client| client.walk(direction, 1));
    shard.advance(SECOND / 2);
}

#[test]
fn teleporters_that_point_at_each_other_send_once() {
    let (mut shard, ann) = stage(&[]);
    let (here, there) = (at(1, 0), at(100, 100));
    let show = "source_effect = true, dest_effect = 'True', sound_id = '0x1FE'";
    let pad = shard.place("teleporter", PAD, here, &leading_to(there, show));
    shard.place("teleporter", PAD, there, &leading_to(here, ""));
    assert_eq!(shard.seen(ann, pad), None);
    step(&mut shard, ann, Direction::East);
    shard.advance(SECOND * 5);
    assert_eq!(shard.stands_at(ann), there);
    step(&mut shard, ann, Direction::East);
    step(&mut shard, ann, Direction::West);
    assert_eq!(shard.stands_at(ann), here);
}

#[test]
fn a_teleporter_can_change_the_map_wait_or_rest() {
    let (mut shard, ann) = stage(&[]);
    let far = at(100, 100);
    shard.place(
        "teleporter",
        PAD,
        at(1, 0),
        &leading_to(far, "active = false"),
    );
    let slow = leading_to(far, "delay = '0:0:2', ['teleport.map'] = 0");
    shard.place("teleporter", PAD, at(2, 0), &slow);
    shard.run_to(ann, at(3, 0));
    shard.advance(SECOND * 3);
    assert_eq!(shard.stands_at(ann), at(3, 0));
    step(&mut shard, ann, Direction::West);
    assert_eq!(shard.stands_at(ann), at(2, 0));
    shard.advance(SECOND * 2);
    assert_eq!(
        (shard.stands_at(ann), shard.view(ann).map),
        (far, MapId::Felucca)
    );
}

#[test]
fn a_destination_off_the_map_leaves_the_player_free() {
    let (mut shard, ann) = stage(&[]);
    let nowhere = [
        leading_to(Point3::new(60_000, 5, 0), ""),
        leading_to(START, "['teleport.map'] = 4"),
        String::new(),
    ];
    for (east, props) in (1..).zip(nowhere) {
        shard.place("teleporter", PAD, at(east, 0), &props);
        shard.run_to(ann, at(east, 0));
        assert_eq!(
            shard
                .view(ann)
                .journal
                .iter()
                .filter(|it| it.text == "It leads nowhere.")
                .count(),
            usize::try_from(east).unwrap()
        );
    }
    shard.run_to(ann, at(4, 0));
    let log = shard.script_log();
    assert!(log[0].contains("off this shard's maps"), "{log:?}");
}

#[test]
fn the_right_words_send_a_speaker_in_range_across_and_not_back() {
    let (mut shard, ann) = stage(&[]);
    let (here, there) = (at(0, -3), at(0, 7));
    for (from, to) in [(here, there), (there, here)] {
        shard.place(
            "keyword_teleporter",
            PAD,
            from,
            &leading_to(to, "substring = 'Om om', range = 2"),
        );
    }
    let mut say = |words: &str, from| {
        shard.run_to(ann, from);
        shard.play(ann, |client| client.say(words));
        shard.advance(SECOND);
        shard.stands_at(ann)
    };
    assert_eq!(say("om om", START), START);
    assert_eq!(say("om", at(0, -1)), at(0, -1));
    assert_eq!(say("OM OM OM", at(0, -1)), there);
    assert_eq!(say("om om", there), here);
}

#[test]
fn a_public_moongate_offers_this_map_first_and_only_while_one_is_at_it() {
    let (mut shard, ann) = stage(&[("data/moongates.toml", MOONGATES)]);
    let gate = shard.place("public_moongate", GATE, at(2, 0), "");
    shard.use_item(ann, gate);
    assert!(shard.view(ann).gumps.is_empty());
    shard.run_to(ann, at(2, 0));
    let layout = shard.view(ann).gumps[0].content.layout().to_owned();
    let pages: Vec<Vec<&str>> = (layout.split("page ").skip(1))
        .map(|page| {
            let texts = page
                .split('{')
                .filter(|it| it.trim().starts_with("xmfhtml"));
            texts
                .map(|it| it.split_whitespace().nth(5).unwrap())
                .collect()
        })
        .filter(|page: &Vec<_>| !page.is_empty())
        .collect();
    assert_eq!(pages, [["22", "11", "23"], ["21", "12", "13"]], "{layout}");

    shard.run_to(ann, at(4, 0));
    shard.play(ann, |client| client.press(2)).unwrap();
    assert_eq!(
        (shard.stands_at(ann), shard.last_message(ann)),
        (at(4, 0), "That is too far away.")
    );
    shard.run_to(ann, at(3, 0));
    shard.use_item(ann, gate);
    shard.play(ann, |client| client.press(2)).unwrap();
    assert_eq!(
        (shard.stands_at(ann), shard.view(ann).map),
        (Point3::new(700, 800, 0), MapId::Felucca)
    );
    assert_eq!(shard.eval("moongates.facets()[1].destinations[1].z"), "0");
}

#[test]
fn a_destination_without_a_cliloc_is_listed_by_its_name() {
    let own = (MOONGATES.replace("cliloc = 13", "cliloc = 0")).replace("= 11", "= 0");
    let (mut shard, ann) = stage(&[("data/moongates.toml", &own)]);
    let gate = shard.place("public_moongate", GATE, at(1, 0), "");
    shard.use_item(ann, gate);
    let texts = shard.view(ann).gumps[0].content.texts();
    for name in ["Far", "Felucca"] {
        assert!(texts.iter().any(|it| it == name), "{texts:?}");
    }
}

#[test]
fn staff_open_a_gate_to_a_place_that_exists() {
    let (mut shard, ann) = stage(&[]);
    let staff = shard.staff();
    for (arguments, answer) in [
        ("", "Usage"),
        ("5,5", "Usage"),
        ("9000,5,0", "There is no such place"),
        ("99999999999999999999,5,0", "There is no such place"),
        ("5,5,200", "There is no such place"),
        ("5,5,0 narnia", "There is no such place"),
        ("5,5,0 ter_mur", "There is no such place"),
        ("600, 700, 0 FELUCCA", "The gate leads to"),
    ] {
        shard.play(staff, |client| {
            client.say(&format!(".moongate {arguments}"))
        });
        assert!(shard.last_message(staff).starts_with(answer), "{arguments}");
    }
    assert_eq!(shard.piles_at(START), [1]);
    step(&mut shard, ann, Direction::East);
    step(&mut shard, ann, Direction::West);
    assert_eq!(
        (shard.stands_at(ann), shard.view(ann).map),
        (Point3::new(600, 700, 0), MapId::Felucca)
    );
}

#[test]
fn go_without_a_place_browses_the_locations() {
    let (mut shard, _) = stage(&[("data/locations.toml", LOCATIONS)]);
    let staff = shard.staff();
    shard.play(staff, |client| client.say(".go"));
    let mut press = |button| {
        shard.play(staff, |client| client.press(button)).unwrap();
        let gump = shard.view(staff).gumps.last();
        gump.map(|it| it.content.texts().join("|"))
            .unwrap_or_default()
    };
    assert_eq!(press(2), "Go to: Felucca|Back|${path} Bank");
    assert_eq!(press(1), "Go to: |Trammel|Felucca");
    assert_eq!(press(1), "Go to: Trammel|Back|Towns");
    assert_eq!(press(2), "Go to: Trammel/Towns|Back|Britain|Bank");
    assert_eq!(press(3), "");
    assert_eq!(shard.stands_at(staff), Point3::new(1000, 1000, 0));
}

#[test]
fn scripts_look_places_up() {
    let (mut shard, _) = stage(&[("data/locations.toml", LOCATIONS)]);
    for (expression, value) in [
        (
            "locations.node('trammel/towns/ BRITAIN').path",
            "Trammel/Towns/Britain",
        ),
        (
            "locations.node('Trammel/Towns/Britain').locations[1].x",
            "1400",
        ),
        ("locations.node('Towns')", "nil"),
        ("#locations.find('bank')", "3"),
        ("#locations.find('bank', 'felucca')", "1"),
        ("locations.find('bank')[1].category", "TOWNS"),
    ] {
        assert_eq!(shard.eval(expression), value, "{expression}");
    }
}

#[test]
fn only_a_teleporter_for_creatures_sends_one() {
    let (mut shard, _) = stage(&[(
        "templates/mobiles/test.toml",
        "[[mobile]]\nid = 'mule'\nbody = 0x123",
    )]);
    let far = at(5, 5);
    shard.place("teleporter", PAD, at(1, 1), &leading_to(far, ""));
    shard.place(
        "teleporter",
        PAD,
        at(2, 1),
        &leading_to(far, "creatures = true"),
    );
    let mule = shard.place_npc("mule", at(0, 1));
    for x in [at(1, 1).x, far.x] {
        shard.eval(&format!("npc.step({mule}, 'East')"));
        shard.advance(SECOND);
        assert_eq!(
            shard.eval(&format!("npc.location({mule}).x")),
            x.to_string()
        );
    }
}
