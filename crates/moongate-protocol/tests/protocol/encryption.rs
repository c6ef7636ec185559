use moongate_protocol::*;
use moongate_values::EncryptionMode;

fn read(
    mode: EncryptionMode,
    stream: &[u8],
    chunk: usize,
) -> Result<Vec<ClientPacket>, DecodeError> {
    let mut decoder = ClientDecoder::with_encryption(Encryption {
        mode,
        version: None,
    });
    let mut packets = Vec::new();
    for bytes in stream.chunks(chunk) {
        decoder.feed(bytes);
        while let Some(packet) = decoder.next_packet()? {
            packets.push(packet);
        }
    }
    Ok(packets)
}

/// Among so many seeds and keys, some leave the log-in's first byte as it is, and some make it
/// that of a ping or of a status query.
#[test]
fn either_kind_of_client_is_recognised_under_any_seed_however_the_stream_is_cut() {
    let (version, password) = (ClientVersion::RECENT, Password::new("x".repeat(30)));
    for number in 0..1024 {
        let (account, password, key) = ("Åsa".repeat(10), password.clone(), RelayKey(number));
        let ((opening, login), mut keystream) = match number % 2 {
            0 => {
                let seed = number / 2;
                let packets = (
                    Seed { seed, version }.into(),
                    AccountLogin { account, password }.into(),
                );
                (packets, Keystream::login(seed, version))
            }
            _ => (
                (
                    key.into(),
                    GameLogin {
                        key,
                        account,
                        password,
                    }
                    .into(),
                ),
                Keystream::game(key).0,
            ),
        };
        let packets: Vec<ClientPacket> = vec![opening, login, Ping { number: 7 }.into()];
        let encode = |packet: &ClientPacket| crate::from_client(packet.clone(), version.layouts());
        let plain: Vec<u8> = packets.iter().flat_map(encode).collect();
        let mut encrypted = plain.clone();
        keystream.apply(&mut encrypted[encode(&packets[0]).len()..]);

        let chunk = [13, 40, 100][number as usize % 3];
        for stream in [&plain, &encrypted] {
            assert_eq!(
                read(EncryptionMode::Optional, stream, chunk).as_ref(),
                Ok(&packets)
            );
        }
        assert_eq!(read(EncryptionMode::Disabled, &plain, 1), Ok(packets));
        assert_eq!(
            read(EncryptionMode::Required, &plain, chunk),
            Err(DecodeError::Unencrypted)
        );
    }
}
