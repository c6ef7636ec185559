use std::io::{Read, Write};
use std::net::{SocketAddr, TcpListener};
use std::thread;
use std::time::Duration;

use moongate_client::{Connection, ConnectionError, Refusal};

use crate::*;

/// Serves `connections` connections on loopback, and closes one when `answer` gives `None`.
fn serve(
    connections: usize,
    answer: fn(ClientPacket, u16) -> Option<Vec<ServerPacket>>,
) -> SocketAddr {
    let listener = TcpListener::bind((Ipv4Addr::LOCALHOST, 0)).unwrap();
    let address = listener.local_addr().unwrap();
    thread::spawn(move || {
        'connections: for (index, stream) in listener.incoming().take(connections).enumerate() {
            let (mut stream, mut decoder) = (stream.unwrap(), ClientDecoder::new());
            let encode = [ServerPacket::encode, ServerPacket::encode_compressed][index];
            let mut bytes = [0; 1024];
            while let Ok(count @ 1..) = stream.read(&mut bytes) {
                decoder.feed(&bytes[..count]);
                while let Some(packet) = decoder.next_packet().unwrap() {
                    let Some(replies) = answer(packet, address.port()) else {
                        continue 'connections;
                    };
                    let mut out = Vec::new();
                    replies
                        .iter()
                        .for_each(|reply| encode(reply, Layouts::NEWEST, &mut out));
                    stream.write_all(&out).unwrap();
                }
            }
        }
    });
    address
}

fn shard(packet: ClientPacket, port: u16) -> Option<Vec<ServerPacket>> {
    Some(match packet {
        ClientPacket::AccountLogin(login) if login.password.expose() != "secret" => {
            vec![LoginRefusal::WrongNameOrPassword.into()]
        }
        ClientPacket::AccountLogin(_) => vec![shard_list().into()],
        ClientPacket::SelectShard(_) => vec![relay(port).into()],
        ClientPacket::GameLogin(_) => vec![character_list(&[""]).into()],
        ClientPacket::CreateCharacter(_) => vec![ENTRY.into(), LoginComplete.into()],
        ClientPacket::Ping(ping) => vec![ping.into()],
        ClientPacket::Speak(speak) => vec![Speech::system(speak.text).into()],
        ClientPacket::LogoutRequest(_) => return None,
        _ => Vec::new(),
    })
}

#[test]
fn enters_speaks_times_out_and_sees_the_close() {
    let mut ann = Connection::enter(serve(2, shard), "ann", "secret", "Ann").unwrap();
    ann.say("Привет");
    ann.sync().unwrap();
    assert_eq!(ann.view().last_message(), Some("Привет"));

    let waited = ann.wait_until(|ann| ann.view().sees(BOB), Duration::from_millis(1));
    assert!(
        matches!(waited, Err(ConnectionError::Timeout { .. })),
        "{waited:?}"
    );
    ann.ask_to_log_out();
    ann.wait_for_close(Connection::PATIENCE).unwrap();
}

#[test]
fn a_refusal_is_the_error() {
    let error = Connection::log_in(serve(1, shard), "ann", "wrong").unwrap_err();
    let expected = Refusal::Login(LoginRefusal::WrongNameOrPassword);
    assert!(matches!(error, ConnectionError::Refused(refusal) if refusal == expected));
}
