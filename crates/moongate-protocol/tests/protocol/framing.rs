//! Openings, strangers, lengths and phases.

use moongate_protocol::*;

use crate::{bytes, from_client, read_client};

const SEED: &str = "EF 0100007F 00000007 00000000 00000066 00000003";

/// The names of the packets on a new connection, and the error that ends it.
fn open(stream: &[u8]) -> (Vec<&'static str>, Option<DecodeError>) {
    let mut decoder = ClientDecoder::new();
    decoder.feed(stream);
    let mut names = Vec::new();
    loop {
        match decoder.next_packet() {
            Ok(Some(packet)) => names.push(packet.name()),
            Ok(None) => return (names, None),
            Err(error) => {
                assert_eq!(decoder.next_packet(), Err(error), "an error is final");
                return (names, Some(error));
            }
        }
    }
}

#[test]
fn both_openings_are_recognised() {
    let first = bytes(&format!("{SEED} 80 'ann/30 'secret/30 FF A0 0000"));
    assert_eq!(
        open(&first),
        (vec!["Seed", "AccountLogin", "SelectShard"], None)
    );
    let second = bytes("73000000 91 73000000 'ann/30 'secret/30 73 00");
    assert_eq!(open(&second), (vec!["RelayKey", "GameLogin", "Ping"], None));
}

#[test]
fn a_key_that_would_read_as_a_seed_is_not_usable() {
    assert!(!RelayKey(0xEF00_0001).is_usable());
    assert!(RelayKey(0x01EF_EFEF).is_usable());
}

#[test]
fn strangers_fail_at_their_fifth_byte() {
    let tls = [0x16, 0x03, 0x01, 0x02, 0x00];
    let old_client = [127, 0, 0, 1, 0x80];
    for start in [
        *b"GET /", *b"POST ", *b"SSH-2", tls, old_client, [0; 5], [0xFF; 5],
    ] {
        assert_eq!(open(&start).1, Some(DecodeError::NoLogin { id: start[4] }));
    }
    let encrypted = bytes(&format!("{SEED} F8"));
    assert_eq!(open(&encrypted).1, Some(DecodeError::NoLogin { id: 0xF8 }));
}

#[test]
fn unknown_ids_and_impossible_lengths_fail_without_waiting() {
    assert_eq!(
        read_client(&[0x77]),
        Err(DecodeError::UnknownId { id: 0x77 })
    );
    for (header, length) in [("AD 0000", 0), ("AD 0002", 2), ("AD F801", 63_489)] {
        assert_eq!(
            read_client(&bytes(header)),
            Err(DecodeError::BadLength { id: 0xAD, length })
        );
    }
    assert_eq!(read_client(&bytes("AD F800")), Ok(None));
}

#[test]
fn malformed_bodies_name_their_fault() {
    for (notation, fault) in [
        ("BF 0004 00", Fault::TooShort),
        ("BF 0007 0013 0000", Fault::TooShort),
        ("BF 0007 001A 03 00", Fault::Invalid("Stat")),
        ("AD 000E C0 0021 0003 'ENU/4 0030", Fault::TooShort),
        ("AD 000E C0 0021 0003 'ENU/4 FFF0", Fault::TooMany),
        ("B1 0013 00*12 FFFFFFFF", Fault::TooMany),
        ("B1 001B 00*16 00000001 0000 FFFF", Fault::TooShort),
        ("66 000F 40000002 0001 0001 0001 'ab", Fault::Unterminated),
        ("66 000D 40000002 0001 0001 FFFE", Fault::TooMany),
        ("D6 0807 00*2052", Fault::TooMany),
    ] {
        let packet = bytes(notation);
        assert_eq!(
            read_client(&packet),
            Err(DecodeError::Malformed {
                id: packet[0],
                fault
            })
        );
    }
}

#[test]
fn what_else_classicuo_sends_is_skipped_whole() {
    for notation in [
        "2C 02",
        "3F 0004 00",
        "56 00*10",
        "6F 0010 03 00*12",
        "71 000C 00*9",
        "7D 00*12",
        "9A 0010 00*13",
        "9B 00*257",
        "A7 000000",
        "AC 000D 00*10",
        "B3 0009 00*6",
        "B5 00*63",
        "B8 0008 00*5",
        "BF 000D 0005 00*8",
        "D7 000A 00000102 0028 0A",
        "EC 0004 00",
        "ED 0004 00",
        "F0 0004 00",
        "FA",
        "FB 00",
    ] {
        let packet = bytes(notation);
        let mut decoder = ClientDecoder::past_opening();
        decoder.feed(&packet);
        let skipped = decoder.next_packet().unwrap().unwrap();
        assert_eq!(
            (&skipped, decoder.pending()),
            (&ClientPacket::Skipped { id: packet[0] }, 0)
        );
        assert!(skipped.allowed_in(Phase::InWorld), "{notation}");
        assert_eq!(
            read_client(&from_client(skipped.clone(), Layouts::NEWEST)),
            Ok(Some(skipped))
        );
    }
}

#[test]
fn each_packet_has_its_phases() {
    use Phase::*;
    let every = [Opening, Login, ShardList, GameLogin, CharacterList, InWorld];
    for (notation, expected) in [
        (SEED, &[Opening][..]),
        ("80 00*61", &[Login]),
        ("A0 0000", &[ShardList]),
        ("91 00*64", &[GameLogin]),
        ("F8 00*105", &[CharacterList]),
        ("00 00*103", &[CharacterList]),
        ("5D 00*72", &[CharacterList]),
        ("83 00*38", &[CharacterList]),
        ("BD 0004 00", &[CharacterList, InWorld]),
        ("BF 0005 0005", &[CharacterList, InWorld]),
        ("BF 0009 0013 00*4", &[InWorld]),
        ("02 00*6", &[InWorld]),
        ("05 00*4", &[InWorld]),
        ("73 00", &every[1..]),
        ("D9 00*267", &every[1..]),
    ] {
        let packet = read_client(&bytes(notation)).unwrap().unwrap();
        let allowed: Vec<_> = every
            .into_iter()
            .filter(|phase| packet.allowed_in(*phase))
            .collect();
        assert_eq!(allowed, expected, "{notation}");
    }
}

#[test]
fn debug_output_shows_no_password() {
    let mut decoder = ClientDecoder::past_opening();
    decoder.feed(&bytes(
        "80 'ann/30 'secret/30 FF 91 00*4 'ann/30 'secret/30",
    ));
    let shown = format!("{decoder:?}");
    assert!(
        shown.contains("127 bytes") && !shown.contains("115"),
        "{shown}"
    );
    for _ in 0..2 {
        let shown = format!("{:?}", decoder.next_packet());
        assert!(
            shown.contains("ann") && !shown.contains("secret"),
            "{shown}"
        );
    }
}

#[test]
fn versions_are_read_as_people_write_them() {
    assert_eq!(" 7.0.102.3\n".parse(), Ok(ClientVersion::new(7, 0, 102, 3)));
    assert_eq!("7.0.9".parse(), Ok(ClientVersion::new(7, 0, 9, 0)));
    for bad in ["", "7", "5.0.9a", "7.0.1.2.3"] {
        assert_eq!(bad.parse::<ClientVersion>(), Err(BadVersion));
    }
    assert!(!ClientVersion::new(6, 0, 14, 2).is_supported());
    assert!(ClientVersion::OLDEST.is_supported());
}
