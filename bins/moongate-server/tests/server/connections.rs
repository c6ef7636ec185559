use std::io::{ErrorKind, Read, Write};
use std::net::{SocketAddr, TcpStream};

use moongate_client::Connection;
use moongate_protocol::{Seed, ServerPacket};

use crate::harness::{PATIENCE, Root, hear};

fn assert_closed_in_silence(mut socket: TcpStream) {
    socket.set_read_timeout(Some(PATIENCE)).unwrap();
    match socket.read(&mut [0]) {
        Ok(count) => assert_eq!(count, 0),
        Err(error) => assert!(matches!(
            error.kind(),
            ErrorKind::ConnectionReset | ErrorKind::ConnectionAborted
        )),
    }
}

/// Where the log-in server sends a client.
fn relayed_to(address: SocketAddr) -> SocketAddr {
    let mut client = Connection::log_in(address, "Ann", "Ann").unwrap();
    let mut packets = client.take_packets().into_iter();
    let relay = packets.find_map(|packet| match packet {
        ServerPacket::Relay(relay) => Some((relay.address, relay.port).into()),
        _ => None,
    });
    relay.unwrap()
}

#[test]
fn stray_bytes_close_their_own_connection_quietly() {
    let root = Root::starter();
    let mut server = root.serve();
    let mut ann = server.enter("Ann");
    let counting: Vec<u8> = (0..128).collect();
    for stray in [&b"GET / HTTP/1.1\r\n\r\n"[..], &[0xEF; 128], &counting] {
        let mut socket = TcpStream::connect(server.address).unwrap();
        socket.write_all(stray).unwrap();
        assert_closed_in_silence(socket);
    }
    let mut bob = server.enter("Bob");
    let version = bob.version();
    bob.send(Seed { seed: 1, version });
    bob.wait_for_close(PATIENCE).unwrap();

    ann.say("all is well");
    hear(&mut ann, "all is well");
    server.exec("shutdown").unwrap();
    let log = server.process.exits_with(0);
    assert!(!log.contains("ERROR") && !log.contains("panicked"), "{log}");
}

#[test]
fn one_port_serves_both_and_loopback_is_never_sent_outside() {
    let root = Root::starter();
    let server = root.serve_with(root.command().args(["--advertise", "127.0.0.9:9"]));
    assert_eq!(relayed_to(server.address), server.address);
}

#[test]
fn a_game_port_is_a_second_listener() {
    let root = Root::starter();
    let server = root.serve_with(root.command().env("MOONGATE__NETWORK__GAME_PORT", "0"));
    assert_ne!(relayed_to(server.address).port(), server.address.port());
}

#[test]
fn a_full_server_turns_connections_away_and_keeps_its_players() {
    let root = Root::starter();
    let limit = ("MOONGATE__NETWORK__MAX_CONNECTIONS", "3");
    let mut server = root.serve_with(root.command().envs([limit]));
    let mut ann = server.enter("Ann");
    let _idle = [(); 3].map(|()| TcpStream::connect(server.address).unwrap());
    server.process.stderr.until("limit of 3").unwrap();
    ann.sync().unwrap();
}

#[test]
fn a_burst_past_the_packet_rate_drops_nobody() {
    let root = Root::starter();
    let server = root.serve();
    let mut ann = server.enter("Ann");
    let backpack = ann.view().backpack().unwrap();
    for _ in 0..1200 {
        ann.ask_tooltip(backpack);
    }
    ann.sync().unwrap();
    assert!(ann.view().tooltip(backpack).is_some());
}
