use std::io::{Read, Write};
use std::net::{Ipv4Addr, SocketAddrV4, TcpListener, TcpStream};
use std::thread;

use moongate_protocol::{ClientVersion, Seed};

use super::*;
use crate::seats::Seats;

fn connect(sockets: &mut Sockets) -> (ConnectionId, TcpStream) {
    let listener = TcpListener::bind((Ipv4Addr::LOCALHOST, 0)).unwrap();
    let client = TcpStream::connect(listener.local_addr().unwrap()).unwrap();
    let (socket, peer) = listener.accept().unwrap();
    socket.set_nonblocking(true).unwrap();
    let arrival = Arrival {
        socket: mio::net::TcpStream::from_std(socket),
        peer: peer.ip(),
        relay: SocketAddrV4::new(Ipv4Addr::LOCALHOST, 0),
        seat: Seats::new(1, 1).take(peer.ip()).unwrap(),
        encryption: Default::default(),
    };
    (sockets.admit(arrival, Instant::now()).unwrap(), client)
}

/// Writes numbered blocks until the system is full and `backlog` bytes wait behind it.
fn fall_behind(sockets: &mut Sockets, id: ConnectionId, backlog: usize) -> Vec<u8> {
    let mut sent = Vec::new();
    for number in (0..=u8::MAX).cycle() {
        if (sockets.open.get(&id)).is_none_or(|slot| slot.connection.backlog() >= backlog) {
            break;
        }
        sockets.write(id, &[number; 4099]);
        sent.extend([number; 4099]);
    }
    sent
}

#[test]
fn a_backlog_is_written_in_order_before_the_close() {
    let mut sockets = Sockets::new().unwrap();
    let (id, mut client) = connect(&mut sockets);
    let sent = fall_behind(&mut sockets, id, MAX_BACKLOG / 2);
    let reader = thread::spawn(move || {
        let mut received = Vec::new();
        client.read_to_end(&mut received).unwrap();
        received
    });
    sockets.finish();
    assert!(reader.join().unwrap() == sent);
}

#[test]
fn a_client_that_does_not_read_is_dropped_at_the_budget() {
    let mut sockets = Sockets::new().unwrap();
    let (id, _client) = connect(&mut sockets);
    fall_behind(&mut sockets, id, MAX_BACKLOG - 4099);
    assert_eq!(sockets.poll_ended(), None);
    sockets.write(id, &[0; 4100]);
    assert_eq!((sockets.poll_ended(), sockets.all_backlogs), (Some(id), 0));
}

#[test]
fn many_such_clients_share_one_budget() {
    let mut sockets = Sockets::new().unwrap();
    let (id, _client) = connect(&mut sockets);
    sockets.all_backlogs = MAX_OF_ALL_BACKLOGS;
    fall_behind(&mut sockets, id, 2 * MAX_BACKLOG_WHEN_SHORT);
    assert_eq!(sockets.poll_ended(), Some(id));
}

#[test]
fn a_close_does_not_wait_for_ever_on_such_a_client() {
    let mut sockets = Sockets::new().unwrap();
    let ((id, _client), now) = (connect(&mut sockets), Instant::now());
    fall_behind(&mut sockets, id, 1);
    sockets.close(id, now);
    sockets.ring_alarms(now + FLUSH_TIME);
    assert_eq!(sockets.poll_ended(), None);
    sockets.ring_alarms(now + FLUSH_TIME + LINGER);
    assert_eq!(sockets.poll_ended(), Some(id));
}

#[test]
fn a_hang_up_right_behind_the_last_packet_is_noticed() {
    let mut sockets = Sockets::new().unwrap();
    let (id, mut client) = connect(&mut sockets);
    let (version, mut bytes) = (ClientVersion::RECENT, Vec::new());
    let seed = ClientPacket::from(Seed { seed: 1, version });
    seed.encode(version.layouts(), &mut bytes);
    client.write_all(&bytes).unwrap();
    drop(client);

    let mut packets = Vec::new();
    let deadline = Instant::now() + Duration::from_secs(30);
    while sockets.ended.is_empty() && Instant::now() < deadline {
        sockets.wait(Instant::now() + LINGER);
        let mut keep = |_, packet| packets.push(packet);
        while sockets.read_next(Instant::now(), &mut keep).is_some() {}
    }
    assert_eq!((packets, sockets.poll_ended()), (vec![seed], Some(id)));
}
