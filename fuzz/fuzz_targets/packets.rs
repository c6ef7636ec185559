//! A client's bytes, from each point of a connection's opening and cut into any pieces.

#![no_main]

use std::iter;

use libfuzzer_sys::fuzz_target;
use moongate_protocol::{ClientDecoder, ClientPacket, DecodeError, Layouts};

fuzz_target!(|data: &[u8]| {
    let [stage, piece, bytes @ ..] = data else {
        return;
    };
    let stream = [&opening(*stage), bytes].concat();
    let whole = read(&stream, usize::MAX);
    assert_eq!(read(&stream, usize::from(*piece) + 1), whole);
    for packet in whole.0 {
        check_round_trip(&packet);
    }
});

/// Nothing, a seed, a seed and a log-in, a relay key, or a key and the game's log-in.
fn opening(stage: u8) -> Vec<u8> {
    let blank = |id: u8, length: usize| [vec![id], vec![0; length - 1]].concat();
    match stage % 5 {
        0 => Vec::new(),
        1 => blank(0xEF, 21),
        2 => [blank(0xEF, 21), blank(0x80, 62)].concat(),
        3 => blank(1, 4),
        _ => [blank(1, 4), blank(0x91, 65)].concat(),
    }
}

fn read(stream: &[u8], piece: usize) -> (Vec<ClientPacket>, Option<DecodeError>) {
    let (mut decoder, mut packets) = (ClientDecoder::new(), Vec::new());
    for bytes in stream.chunks(piece) {
        decoder.feed(bytes);
        for packet in iter::from_fn(|| decoder.next_packet().transpose()) {
            match packet {
                Ok(packet) => packets.push(packet),
                Err(error) => return (packets, Some(error)),
            }
        }
        assert!(decoder.pending() < ClientDecoder::MAX_PACKET);
    }
    (packets, None)
}

/// Writing cuts a text to its field's limit, so it is the written form that must come back.
fn check_round_trip(packet: &ClientPacket) {
    if matches!(packet, ClientPacket::RelayKey(_)) {
        return;
    }
    let (bytes, mut decoder) = (written(packet), ClientDecoder::past_opening());
    decoder.feed(&bytes);
    let again = decoder.next_packet();
    let rewritten = again.as_ref().ok().and_then(Option::as_ref).map(written);
    assert_eq!(rewritten, Some(bytes), "{packet:?} comes back as {again:?}");
}

fn written(packet: &ClientPacket) -> Vec<u8> {
    let mut bytes = Vec::new();
    packet.encode(Layouts::NEWEST, &mut bytes);
    bytes
}
