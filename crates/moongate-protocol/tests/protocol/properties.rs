//! What holds for any bytes, any text and any cut of a stream.

use std::iter;

use moongate_protocol::*;
use proptest::collection::vec;
use proptest::prelude::*;
use proptest::sample::{Index, select};
use proptest::test_runner::RngSeed;

use crate::client_bytes::speak;
use crate::server_bytes::VOICE;
use crate::{
    client_bytes, from_client, from_server, layouts, read_client, read_server, server_bytes,
};

fn any_layouts() -> impl Strategy<Value = Layouts> {
    select(
        ["7.0.0.0", "7.0.9.0", "7.0.13.0", "7.0.16.0", "7.0.33.1"]
            .map(layouts)
            .to_vec(),
    )
}

fn mutated(mut packet: Vec<u8>, changes: &[(Index, u8)]) -> Vec<u8> {
    for (at, byte) in changes {
        *at.get_mut(&mut packet) = *byte;
    }
    packet
}

/// Every beginning of a packet, as it is and with a length that agrees with it.
fn truncations(packet: &[u8]) -> impl Iterator<Item = Vec<u8>> {
    (0..packet.len()).flat_map(|length| {
        let mut agreeing = packet[..length].to_vec();
        if let Some(field) = agreeing.get_mut(1..3) {
            field.copy_from_slice(&u16::try_from(length).unwrap().to_be_bytes());
        }
        [packet[..length].to_vec(), agreeing]
    })
}

/// What was read is written in a form that reads the same.
fn check_client_bytes(bytes: &[u8]) {
    if let Ok(Some(packet)) = read_client(bytes) {
        let again = read_client(&from_client(packet.clone(), Layouts::NEWEST));
        assert_eq!(again, Ok(Some(packet)));
    }
}

fn check_server_bytes(bytes: &[u8], layouts: Layouts) {
    if let Ok(Some(packet)) = read_server(bytes, layouts) {
        let again = read_server(&from_server(packet.clone(), layouts), layouts);
        // A damaged text grows by its replacement characters, and may no longer fit its field.
        if !format!("{packet:?}").contains('\u{FFFD}') {
            assert_eq!(again, Ok(Some(packet)));
        }
    }
}

#[test]
fn every_truncated_packet_is_awaited_refused_or_read() {
    for packet in client_bytes::all() {
        assert_eq!(read_client(&packet[..packet.len() - 1]), Ok(None));
        truncations(&packet).for_each(|bytes| check_client_bytes(&bytes));
    }
    for packet in server_bytes::all() {
        let packet = from_server(packet, Layouts::NEWEST);
        truncations(&packet).for_each(|bytes| check_server_bytes(&bytes, Layouts::NEWEST));
    }
}

proptest! {
    #![proptest_config(ProptestConfig {
        rng_seed: RngSeed::Fixed(2593),
        failure_persistence: None,
        ..ProptestConfig::default()
    })]

    #[test]
    fn every_mutated_packet_is_refused_or_round_trips(
        changes in vec(any::<(Index, u8)>(), 1..5),
        layouts in any_layouts(),
    ) {
        for packet in client_bytes::all() {
            check_client_bytes(&mutated(packet, &changes));
        }
        for packet in server_bytes::all() {
            check_server_bytes(&mutated(from_server(packet, layouts), &changes), layouts);
        }
    }

    #[test]
    fn any_text_and_keywords_round_trip(text in "[^\0]{0,80}", keywords in vec(0..0x1000_u16, 0..6)) {
        let said = speak(SpeechKind::Regular, &keywords, &text);
        prop_assert_eq!(read_client(&from_client(said.clone(), Layouts::NEWEST)), Ok(Some(said.into())));
        let heard = ClilocSpeech { voice: VOICE, cliloc: 1, name: String::new(), arguments: text };
        let bytes = from_server(heard.clone(), Layouts::NEWEST);
        prop_assert_eq!(read_server(&bytes, Layouts::NEWEST), Ok(Some(heard.into())));
    }

    #[test]
    fn any_cut_of_a_clients_stream_gives_the_same_packets(
        packets in vec(select(client_bytes::all()), 0..12),
        size in 1..90_usize,
    ) {
        let stream = [crate::bytes("01020304 91 00*64"), packets.concat()].concat();
        let mut decoder = ClientDecoder::new();
        let mut read = Vec::new();
        for piece in stream.chunks(size) {
            decoder.feed(piece);
            read.extend(iter::from_fn(|| decoder.next_packet().unwrap()));
        }
        let expected: Vec<_> = packets.iter().filter_map(|p| read_client(p).unwrap()).collect();
        prop_assert_eq!(&read[0], &RelayKey(0x0102_0304).into());
        prop_assert_eq!(&read[2..], expected);
    }

    #[test]
    fn any_cut_of_a_compressed_stream_gives_the_same_packets(
        packets in vec(select(server_bytes::all()), 0..12),
        size in 1..90_usize,
    ) {
        let mut stream = Vec::new();
        for packet in &packets {
            packet.encode_compressed(Layouts::NEWEST, &mut stream);
        }
        let mut decoder = ServerDecoder::compressed(Layouts::NEWEST);
        let mut read = Vec::new();
        for piece in stream.chunks(size) {
            decoder.feed(piece);
            read.extend(iter::from_fn(|| decoder.next_packet().unwrap()));
        }
        prop_assert_eq!(read, packets);
    }

    #[test]
    fn any_blocks_survive_compression(blocks in vec(vec(any::<u8>(), 0..300), 0..4), size in 1..9_usize) {
        let mut stream = Vec::new();
        for block in &blocks {
            huffman::compress(block, &mut stream);
        }
        let (mut decompressor, mut plain) = (huffman::Decompressor::default(), Vec::new());
        for piece in stream.chunks(size) {
            decompressor.feed(piece, &mut plain);
        }
        prop_assert_eq!(plain, blocks.concat());
    }

    #[test]
    fn any_bytes_decompress_to_at_most_four_times_as_many(noise in vec(any::<u8>(), 0..300)) {
        let mut plain = Vec::new();
        huffman::Decompressor::default().feed(&noise, &mut plain);
        prop_assert!(plain.len() <= noise.len() * 4);
    }
}
