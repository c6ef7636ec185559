//! Encryption, proxies, banned addresses, pings and the status query.

use std::io::{Read, Write};
use std::net::{Ipv4Addr, Shutdown, SocketAddr, TcpStream, UdpSocket};

use moongate_client::{Client, Connection, ConnectionError, Refusal, Stage};
use moongate_protocol::{LoginRefusal, ServerPacket};

use crate::harness::{PATIENCE, Root, Server, assert_says, hear, play};

fn serve(settings: &str) -> (Root, Server) {
    let root = Root::starter();
    root.write("config/moongate.toml", settings);
    let server = root.serve();
    (root, server)
}

/// All that a server says before it hangs up.
fn answer(server: &Server, question: &[u8]) -> Vec<u8> {
    let (mut socket, mut answer) = (TcpStream::connect(server.address).unwrap(), Vec::new());
    socket.set_read_timeout(Some(PATIENCE)).unwrap();
    socket.write_all(question).unwrap();
    socket.shutdown(Shutdown::Write).unwrap();
    // A reset is a hang-up too.
    let _ = socket.read_to_end(&mut answer);
    answer
}

#[test]
fn each_mode_of_encryption_admits_its_clients_and_says_why_not_the_others() {
    let refused = Some(Refusal::Login(LoginRefusal::CommunicationProblem));
    for (mode, plain, encrypted, warning) in [
        ("mode = 'Disabled'", None, refused, "seems to encrypt"),
        ("mode = 'Required'", refused, None, "does not encrypt"),
        (
            "mode = 'Optional', client_version = '7.0.15.1'",
            None,
            refused,
            "other than 7.0.15.1",
        ),
    ] {
        let (_root, mut server) = serve(&format!("network.encryption = {{ {mode} }}"));
        let client = || Client::new("Ann", "secret");
        assert_eq!(server.admit(client()).err(), plain, "{mode}");
        assert_eq!(
            server.admit(client().encrypted()).err(),
            encrypted,
            "{mode}"
        );
        server.process.stderr.until(warning).unwrap();
    }
}

#[test]
fn an_encrypted_and_a_plain_client_play_together() {
    let (_root, server) = serve("network.encryption.mode = 'optional'");
    let mut ann = play(
        server.admit(Client::new("Ann", "Ann").encrypted()).unwrap(),
        "Ann",
    );
    let mut bob = server.enter("Bob");
    for line in 0..15 {
        ann.say(&format!(
            "line {line} takes the keystream past its first table"
        ));
    }
    hear(&mut ann, "line 14");
    hear(&mut bob, "line 14");
}

/// Logs in as a proxy would for a client at `from`, as far as the relay.
fn through_proxy(server: &Server, from: &str) -> Option<SocketAddr> {
    let mut client = Client::new("Ann", "Ann");
    let mut socket = TcpStream::connect(server.address).unwrap();
    socket.set_read_timeout(Some(PATIENCE)).unwrap();
    write!(socket, "PROXY TCP4 {from} 192.0.2.1 50000 2593\r\n").unwrap();
    loop {
        let mut bytes = [0; 1024];
        socket.write_all(&client.take_outgoing()).ok()?;
        let count = socket.read(&mut bytes).ok().filter(|count| *count > 0)?;
        client.receive(&bytes[..count]).unwrap();
        if let Some(ServerPacket::Relay(relay)) = client.take_packets().pop() {
            return Some((relay.address, relay.port).into());
        }
    }
}

#[test]
fn a_listed_proxy_must_name_its_client_and_no_one_else_may() {
    let (_root, mut server) = serve("network.trusted_proxies = ['127.0.0.0/8']");
    let relay = through_proxy(&server, "198.51.100.9").unwrap();
    assert_eq!(
        relay.ip(),
        Ipv4Addr::UNSPECIFIED,
        "it must come through the proxy again"
    );
    server.exec("address ban 198.51.100.0/24").unwrap();
    assert_eq!(through_proxy(&server, "198.51.100.9"), None);
    assert!(through_proxy(&server, "203.0.113.9").is_some());

    let mut bare = Connection::connect(server.address, Client::new("Bob", "Bob")).unwrap();
    assert!(matches!(
        bare.reach(Stage::CharacterList),
        Err(ConnectionError::Closed)
    ));
    server
        .process
        .stderr
        .until("refused the proxy 127.0.0.1")
        .unwrap();

    let (_root, server) = serve("network.trusted_proxies = ['192.0.2.1']");
    assert_eq!(through_proxy(&server, "203.0.113.9"), None);
}

#[test]
fn pings_of_up_to_64_bytes_are_echoed() {
    let (_root, mut server) = serve("");
    let line = server
        .process
        .stderr
        .until("answering pings on UDP")
        .unwrap();
    let socket = UdpSocket::bind((Ipv4Addr::LOCALHOST, 0)).unwrap();
    socket.connect(line.rsplit(' ').next().unwrap()).unwrap();
    socket.set_read_timeout(Some(PATIENCE)).unwrap();
    socket.send(&[1; 65]).unwrap();
    socket.send(&[2; 64]).unwrap();
    let mut echo = [0; 100];
    let length = socket.recv(&mut echo).unwrap();
    assert_eq!(echo[..length], [2; 64]);
}

#[test]
fn shard_lists_are_told_the_name_and_the_players() {
    let (_root, server) = serve("shard.shard_name = 'Isle, Clients=900'");
    let _ann = server.enter("Ann");
    let text = String::from_utf8(answer(&server, b"\x7F\0\0\x01\xF1\0\x04\xFF")).unwrap();
    assert_says(
        &text,
        &[
            "Moongate, Name=Isle  Clients 900, Age=0, Clients=1, Items=",
            "Ver=2\0",
        ],
    );
    let binary = answer(&server, b"\x7F\0\0\x01\xF1\0\x04\xFE");
    assert_eq!(
        (binary.len(), &binary[..7]),
        (27, &[0x51, 0, 27, 0, 0, 0, 1][..])
    );

    let (_root, server) = serve("network.enable_status_query = false");
    assert_eq!(answer(&server, b"\x7F\0\0\x01\xF1\0\x04\xFF"), b"");
}
