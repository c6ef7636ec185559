use moongate_values::MapId;

use crate::*;

fn sequences(client: &mut Client) -> Vec<u8> {
    let sequence = |packet| match packet {
        ClientPacket::Step(step) => step.sequence,
        other => panic!("{other:?}"),
    };
    sent(client).into_iter().map(sequence).collect()
}

fn accept(client: &mut Client, sequence: u8) {
    tell(
        client,
        StepAccepted {
            sequence,
            notoriety: Notoriety::Innocent,
        },
    );
}

fn place(client: &mut Client, at: Point3) {
    let (hue, flags, direction) = (Hue::NONE, MobileFlags::empty(), Direction::East);
    tell(
        client,
        PlacePlayer {
            serial: ANN,
            body: 0x190,
            hue,
            flags,
            at,
            direction,
        },
    );
}

#[test]
fn turns_first_keeps_five_steps_ahead_and_wraps_to_one() {
    let mut client = in_world();
    client.walk(Direction::South, 257);
    assert_eq!(sequences(&mut client), [0, 1, 2, 3, 4]);
    accept(&mut client, 0);
    assert_eq!(
        (client.me().at, client.me().direction),
        (HOME, Direction::South)
    );
    for sequence in (1..=255).chain([1, 2]) {
        accept(&mut client, sequence);
    }
    assert_eq!(sequences(&mut client)[250..], [255, 1, 2]);
    assert_eq!(
        (client.me().at, client.steps_pending()),
        (Point3::new(100, 357, 0), 0)
    );
}

#[test]
fn a_refusal_ends_the_walk_and_restarts_the_sequence() {
    let mut client = in_world();
    client.run(Direction::East, 9);
    accept(&mut client, 0);
    let at = Point3::new(101, 100, 5);
    tell(
        &mut client,
        StepRefused {
            sequence: 1,
            at,
            direction: Direction::East,
        },
    );
    assert_eq!((client.me().at, client.steps_pending()), (at, 0));
    client.take_outgoing();
    client.step(Direction::East);
    assert_eq!(sequences(&mut client), [0]);
}

#[test]
fn a_stray_answer_freezes_the_player_until_it_is_placed() {
    let mut client = in_world();
    accept(&mut client, 7);
    accept(&mut client, 8);
    client.step(Direction::East);
    assert_eq!(sent(&mut client), [Resync.into()]);
    assert_eq!(
        problems(&client),
        [Problem::UnexpectedStep(7), Problem::UnexpectedStep(8)]
    );
    place(&mut client, HOME);
    client.step(Direction::East);
    assert_eq!(sequences(&mut client), [0]);
}

#[test]
fn a_mobile_is_asked_about_when_it_comes_and_forgotten_out_of_range() {
    let mut client = in_world();
    tell(&mut client, wearing(BOB, &[(GEM, Layer::Ring)]));
    let query = Query {
        kind: QueryKind::Status,
        serial: BOB,
    };
    assert_eq!(
        sent(&mut client),
        [Click { serial: BOB }.into(), query.into()]
    );

    tell(&mut client, mobile(BOB, Point3::new(124, 100, 0)));
    assert!(client.view().sees(GEM));
    place(&mut client, Point3::new(99, 100, 0));
    assert!(!client.view().sees(BOB) && !client.view().sees(GEM));
    tell(&mut client, mobile(BOB, HOME));
    assert_eq!(problems(&client), [Problem::Unknown(BOB)]);
}

#[test]
fn an_update_does_not_move_the_player() {
    let mut client = in_world();
    tell(
        &mut client,
        UpdateMobile {
            hue: Hue(5),
            ..mobile(ANN, Point3::new(1, 1, 1))
        },
    );
    assert_eq!((client.me().at, client.me().hue), (HOME, Hue(5)));
}

#[test]
fn only_a_change_of_map_clears_the_surroundings() {
    let mut client = in_world();
    tell(&mut client, wearing(BOB, &[]));
    tell(
        &mut client,
        SetMap {
            map: MapId::Felucca,
        },
    );
    assert!(client.view().sees(BOB));
    tell(&mut client, SetMap { map: MapId::Malas });
    assert!(!client.view().sees(BOB) && client.view().sees(PACK));
}
