//! The clients' own encryption. Every key follows from bytes that are sent in the clear, so it
//! hides nothing from someone who listens; it is here for the clients that cannot turn it off.

use std::{array, fmt};

use md5::{Digest, Md5};
use moongate_values::EncryptionMode;
use twofish::Twofish;
use twofish::cipher::{BlockCipherEncrypt, KeyInit};

use crate::{ClientVersion, RelayKey};

/// What a server expects of its clients.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Encryption {
    pub mode: EncryptionMode,
    /// Whose keys to use, in place of the version that a client reports.
    pub version: Option<ClientVersion>,
}

/// Encrypts or decrypts one direction of one connection, which is the same thing.
#[derive(Clone)]
pub struct Keystream(Kind);

#[derive(Clone)]
enum Kind {
    Login { state: [u32; 2], keys: [u32; 2] },
    FromClient(Box<Twofish>, Box<[u8; 256]>, usize),
    FromServer([u8; 16], usize),
}

impl Keystream {
    /// For what a client sends on the first connection, after the seed. The answers are plain.
    pub fn login(seed: u32, version: ClientVersion) -> Self {
        let [a, b, c] = [version.major, version.minor, version.revision].map(|it| it & 0xFF);
        let first = ((a << 19 | b << 10 | c) ^ (c * c) << 5) << 4
            ^ (b * b)
            ^ b.wrapping_mul(0x0B00_0000)
            ^ (c * 0x0038_0000)
            ^ 0x2C13_A5FD;
        let second = (a << 19 | c << 10 | b) << 3
            ^ (c * c * 0x0C00)
            ^ (b * b)
            ^ b.wrapping_mul(0x0680_0000)
            ^ (c * 0x001C_0000)
            ^ 0xA31D_527F;
        let state = [
            (!seed ^ 0x1357) << 16 | (seed ^ 0xAAAA) & 0xFFFF,
            (seed ^ 0x4321_0000) >> 16 | (!seed ^ 0xABCD_0000) & 0xFFFF_0000,
        ];
        let keys = [first, second];
        Self(Kind::Login { state, keys })
    }

    /// For the second connection, after the key: what the client sends, and what the server does.
    pub fn game(key: RelayKey) -> (Self, Self) {
        let cipher = Twofish::new_from_slice(&key.0.to_be_bytes().repeat(4));
        let cipher = Box::new(cipher.expect("Twofish takes 16 bytes"));
        let mut pad = Box::new(array::from_fn(|index| index.to_le_bytes()[0]));
        renew(&cipher, &mut pad);
        let answers = Kind::FromServer(Md5::digest(*pad).into(), 0);
        (Self(Kind::FromClient(cipher, pad, 0)), Self(answers))
    }

    pub fn apply(&mut self, bytes: &mut [u8]) {
        match &mut self.0 {
            Kind::Login { state, keys } => {
                for byte in bytes {
                    let [low, high] = *state;
                    *byte ^= low.to_le_bytes()[0];
                    let shifted = (high >> 1 | low << 31) ^ keys[0].wrapping_sub(1);
                    *state = [
                        (low >> 1 | high << 31) ^ keys[1],
                        (shifted >> 1 | low << 31) ^ keys[0],
                    ];
                }
            }
            Kind::FromClient(cipher, pad, used) => {
                for byte in bytes {
                    if *used == pad.len() {
                        renew(cipher, pad);
                        *used = 0;
                    }
                    *byte ^= pad[*used];
                    *used += 1;
                }
            }
            Kind::FromServer(pad, used) => {
                let turned: [u8; 16] = array::from_fn(|index| pad[(*used + index) % 16]);
                for chunk in bytes.chunks_mut(16) {
                    chunk
                        .iter_mut()
                        .zip(turned)
                        .for_each(|(byte, key)| *byte ^= key);
                }
                *used = (*used + bytes.len()) % 16;
            }
        }
    }
}

fn renew(cipher: &Twofish, pad: &mut [u8; 256]) {
    for block in pad.as_chunks_mut::<16>().0 {
        cipher.encrypt_block(block.into());
    }
}

impl fmt::Debug for Keystream {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("Keystream(..)")
    }
}
