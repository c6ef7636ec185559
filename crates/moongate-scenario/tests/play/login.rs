use std::net::{IpAddr, Ipv4Addr};

use moongate_client::{Client, Refusal, Stage};
use moongate_protocol::{AccountLogin, ClientVersion, LoginRefusal, Password};
use moongate_scenario::ClientId;
use moongate_values::{AccessLevel, Direction};

use crate::shard::{MINUTE, PASSWORD, SECOND, Shard};

/// From the range that is reserved for documentation; no packet leaves the test.
const OUTSIDE: IpAddr = IpAddr::V4(Ipv4Addr::new(192, 0, 2, 1));

fn refusal(shard: &Shard, id: ClientId) -> Option<LoginRefusal> {
    match shard.client(id).refusal()? {
        Refusal::Login(refusal) => Some(refusal),
        other => panic!("{other:?}"),
    }
}

#[test]
fn a_new_name_becomes_an_account_and_is_offered_the_cities() {
    let mut shard = Shard::with_settings("[shard]\nshard_name = 'Sosaria'");
    let ann = shard.log_in("ann");
    let client = shard.client(ann);
    assert_eq!(client.shards()[0].name, "Sosaria");
    let list = client.character_list().unwrap();
    assert_eq!(list.slots, [""; 7]);
    assert_eq!(list.cities[0].name, "Britain");
}

#[test]
fn a_wrong_password_is_told_why_before_the_connection_closes() {
    let mut shard = Shard::new();
    let ann = shard.enter("Ann");
    let thief = shard.connect(Client::new("Ann", "guess"));
    assert_eq!(
        refusal(&shard, thief),
        Some(LoginRefusal::WrongNameOrPassword)
    );
    assert!(!shard.is_connected(thief) && shard.is_connected(ann));
}

#[test]
fn clients_of_every_layout_play_together() {
    let mut shard = Shard::new();
    let versions = [(0, 0), (9, 0), (13, 0), (16, 0), (33, 1), (102, 3)];
    let players = versions.map(|(revision, patch)| {
        let version = ClientVersion::new(7, 0, revision, patch);
        let mut client = Client::with_version(version, &format!("v{revision}"), PASSWORD);
        let mut character = moongate_client::NewCharacter::named("Ann");
        character.profession = 1;
        client.enter(character);
        shard.connect(client)
    });
    let apple = shard.add("apple", crate::shard::at(1, 0));
    for player in players {
        assert_eq!(shard.view(player).others().count(), versions.len());
        assert!(shard.seen(player, apple).is_some());
        let backpack = shard.open_backpack(player);
        assert!(!shard.view(player).contents(backpack).is_empty());
    }
}

#[test]
fn a_client_before_7_0_is_refused() {
    let mut shard = Shard::new();
    let old = shard.connect(Client::with_version(
        ClientVersion::new(6, 0, 14, 2),
        "ann",
        PASSWORD,
    ));
    assert_eq!(
        refusal(&shard, old),
        Some(LoginRefusal::CommunicationProblem)
    );
}

#[test]
fn a_login_packet_in_the_world_closes_that_session_only() {
    let mut shard = Shard::new();
    let (ann, bob) = (shard.enter("Ann"), shard.enter("Bob"));
    let login = AccountLogin {
        account: "Bob".into(),
        password: Password::new(PASSWORD),
    };
    shard.act(ann, |client| client.send(login));
    assert!(!shard.is_connected(ann) && shard.is_connected(bob));
    assert_eq!(shard.view(bob).others().count(), 0);
}

#[test]
fn a_step_at_the_character_list_closes_the_session() {
    let mut shard = Shard::new();
    let ann = shard.log_in("ann");
    shard.act(ann, |client| client.send_bytes(&[0x02, 0, 0, 0, 0, 0, 0]));
    assert!(!shard.is_connected(ann));
}

#[test]
fn a_known_packet_without_a_use_is_skipped() {
    let mut shard = Shard::new();
    let ann = shard.enter("Ann");
    shard.act(ann, |client| client.send_bytes(&[0xFB, 0, 0xFA]));
    shard.act(ann, |client| client.say("still here"));
    assert_eq!(shard.last_message(ann), "still here");
}

#[test]
fn stray_bytes_close_their_own_connection_and_nobody_notices() {
    let mut shard = Shard::new();
    let ann = shard.enter("Ann");
    shard.act(ann, Client::take_packets);
    let mut stranger = Client::new("", "");
    stranger.take_outgoing();
    stranger.send_bytes(&b"GET / HTTP/1.1\r\n".repeat(8));
    let stranger = shard.connect(stranger);
    assert!(!shard.is_connected(stranger));
    assert_eq!(shard.act(ann, Client::take_packets), []);
}

#[test]
fn a_connection_that_never_logs_in_is_closed_after_half_a_minute() {
    let mut shard = Shard::new();
    let mut silent = Client::new("", "");
    let seed = silent.take_outgoing()[..21].to_vec();
    silent.send_bytes(&seed);
    let silent = shard.connect(silent);
    shard.advance(29 * SECOND);
    shard.act(silent, Client::ping);
    assert!(shard.is_connected(silent));
    shard.advance(SECOND);
    assert!(!shard.is_connected(silent));
}

#[test]
fn the_newer_login_of_an_account_takes_over() {
    let mut shard = Shard::new();
    let first = shard.enter("Ann");
    shard.act(first, |client| client.walk(Direction::South, 1));
    let second = shard.enter("Ann");
    assert!(!shard.is_connected(first));
    assert!(shard.last_message(first).contains("somewhere else"));
    assert_eq!(shard.client(second).me().at, shard.client(first).me().at);
}

#[test]
fn guessing_passwords_is_throttled_for_each_address() {
    let mut shard = Shard::new();
    shard.set_account("ann", PASSWORD, AccessLevel::Regular);
    for _ in 0..10 {
        shard.join(Client::new("ann", "guess"), OUTSIDE);
    }
    let blocked = shard.join(Client::new("ann", PASSWORD), OUTSIDE);
    assert_eq!(
        refusal(&shard, blocked),
        Some(LoginRefusal::CommunicationProblem)
    );
    let elsewhere = shard.join(
        Client::new("ann", PASSWORD),
        Ipv4Addr::new(192, 0, 2, 2).into(),
    );
    assert_eq!(shard.client(elsewhere).stage(), Stage::CharacterList);
    shard.advance(30 * SECOND);
    // Good log-ins do not count.
    for _ in 0..20 {
        let again = shard.join(Client::new("ann", PASSWORD), OUTSIDE);
        assert_eq!(shard.client(again).stage(), Stage::CharacterList);
    }
}

#[test]
fn new_accounts_are_rationed_for_each_address_but_loopback() {
    let mut shard = Shard::with_settings("[accounts]\nauto_create_per_hour = 2");
    let gets_in = |shard: &mut Shard, name: &str, address| {
        let id = shard.join(Client::new(name, PASSWORD), address);
        shard.client(id).stage() == Stage::CharacterList
    };
    let results = ["a", "a", "a", "b", "c"].map(|name| gets_in(&mut shard, name, OUTSIDE));
    assert_eq!(results, [true, true, true, true, false]);
    assert!(
        ["d", "e", "f"]
            .iter()
            .all(|it| gets_in(&mut shard, it, Ipv4Addr::LOCALHOST.into()))
    );
    shard.advance(30 * MINUTE);
    assert!(gets_in(&mut shard, "c", OUTSIDE));
}

#[test]
fn without_auto_create_an_unknown_name_is_refused() {
    let mut shard = Shard::with_settings("[accounts]\nauto_create = false");
    let ann = shard.log_in("ann");
    assert_eq!(
        refusal(&shard, ann),
        Some(LoginRefusal::WrongNameOrPassword)
    );
}

#[test]
fn a_shard_for_staff_keeps_players_out() {
    let mut shard = Shard::with_settings("[realm_directory]\nminimum_account_type = 'game_master'");
    shard.staff();
    let ann = shard.log_in("ann");
    assert_eq!(refusal(&shard, ann), Some(LoginRefusal::AccountBlocked));
}

#[test]
fn a_ban_removes_the_player_and_keeps_them_out() {
    let mut shard = Shard::new();
    let ann = shard.enter("Ann");
    shard.ban("Ann");
    assert!(!shard.is_connected(ann));
    let again = shard.log_in("Ann");
    assert_eq!(refusal(&shard, again), Some(LoginRefusal::AccountBlocked));
}
