//! Cuts a stream of bytes into packets.

use std::fmt;

use moongate_values::EncryptionMode;

use crate::form::FormTable;
use crate::huffman::Decompressor;
use crate::{
    ClientPacket, DecodeError, Encryption, Keystream, Layouts, Phase, RelayKey, Seed, ServerPacket,
    StatusQuery, client_packet, server_packet,
};

const SHORTEST_LOGIN: usize = 62;

/// Reads what a client sends on one connection.
///
/// After each [`feed`](Self::feed), call [`next_packet`](Self::next_packet) until it gives `None`.
/// An error is final: later calls repeat it.
#[derive(Debug, Default)]
pub struct ClientDecoder {
    unread: Unread,
    stage: Stage,
    encryption: Encryption,
    decryption: Option<Keystream>,
    answers: Option<Keystream>,
}

#[derive(Clone, Copy, Debug, Default)]
enum Stage {
    #[default]
    Opening,
    AfterSeed(Seed),
    AfterKey(RelayKey),
    Open,
}

impl ClientDecoder {
    /// The longest packet that a client may send, in bytes: room for the reply to a gump whose
    /// 128 text entries are full.
    pub const MAX_PACKET: usize = 62 * 1024;

    /// A decoder for a new connection.
    pub fn new() -> Self {
        Self::default()
    }

    /// A decoder for a new connection that tells by the log-in whether the client encrypts.
    pub fn with_encryption(encryption: Encryption) -> Self {
        Self {
            encryption,
            ..Self::default()
        }
    }

    /// A decoder for a stream whose opening and log-in are not part of the input.
    pub fn past_opening() -> Self {
        Self {
            stage: Stage::Open,
            ..Self::default()
        }
    }

    pub fn feed(&mut self, bytes: &[u8]) {
        let buffer = self.unread.buffer();
        let start = buffer.len();
        buffer.extend_from_slice(bytes);
        if let Some(keystream) = &mut self.decryption {
            keystream.apply(&mut buffer[start..]);
        }
    }

    /// What the server's bytes must pass through, on an encrypted second connection.
    pub fn answer_keystream(&mut self) -> Option<&mut Keystream> {
        self.answers.as_mut()
    }

    /// How many bytes were fed and not yet returned as packets.
    pub fn pending(&self) -> usize {
        self.unread.bytes().len()
    }

    /// The next whole packet, or `None` until more bytes arrive.
    pub fn next_packet(&mut self) -> Result<Option<ClientPacket>, DecodeError> {
        let bytes = self.unread.bytes();
        match (self.stage, bytes.first()) {
            (_, None) => return Ok(None),
            (Stage::Opening, Some(&client_packet::SEED)) | (Stage::Open, _) => {}
            (Stage::Opening, _) => return Ok(self.relay_key()),
            (Stage::AfterSeed(_) | Stage::AfterKey(_), _) => {
                let mut queries = StatusQuery::ALL.into_iter();
                if let Some(query) =
                    queries.find(|it| bytes.iter().zip(it.bytes()).all(|(a, b)| *a == b))
                {
                    return Ok(self.status_query(query));
                }
                if !self.open()? {
                    return Ok(None);
                }
            }
        }
        let id = self.unread.bytes()[0];
        // No client packet's length depends on the version.
        let frame = self
            .unread
            .frame(&client_packet::FORMS, Layouts::NEWEST, Self::MAX_PACKET)?;
        let Some(Frame { body, length }) = frame else {
            return Ok(None);
        };
        let packet =
            ClientPacket::decode(id, body).map_err(|fault| DecodeError::Malformed { id, fault })?;
        self.unread.consume(length);
        if let (Stage::Opening, ClientPacket::Seed(seed)) = (self.stage, &packet) {
            self.stage = Stage::AfterSeed(*seed);
        }
        Ok(Some(packet))
    }

    /// Decides whether what follows the opening is a log-in, and whether it is encrypted. False
    /// until enough of it has come. Any four bytes pass for a key, so the fifth gives a stranger away.
    fn open(&mut self) -> Result<bool, DecodeError> {
        let (bytes, mode) = (self.unread.bytes(), self.encryption.mode);
        let (id, may_encrypt) = (bytes[0], mode != EncryptionMode::Disabled);
        let (login_id, fits_plain, keystreams, misfit) = match self.stage {
            Stage::AfterSeed(Seed { seed, version }) => {
                let version = self.encryption.version.unwrap_or(version);
                (
                    client_packet::ACCOUNT_LOGIN_ID,
                    client_packet::phases_of(id).contains(&Phase::Login),
                    Some((Keystream::login(seed, version), None)),
                    DecodeError::OtherKeys(version),
                )
            }
            Stage::AfterKey(key) => (
                client_packet::GAME_LOGIN_ID,
                id == client_packet::GAME_LOGIN_ID,
                (may_encrypt.then(|| Keystream::game(key))).map(|(from, to)| (from, Some(to))),
                DecodeError::NoLogin { id },
            ),
            Stage::Opening | Stage::Open => return Ok(true),
        };
        let decrypted = keystreams.map(|(mut keystream, answers)| {
            let mut decrypted = bytes.to_vec();
            keystream.apply(&mut decrypted);
            (decrypted, keystream, answers)
        });
        let decrypted = decrypted.filter(|(decrypted, ..)| decrypted[0] == login_id);
        let Some((decrypted, keystream, answers)) = decrypted else {
            return match fits_plain {
                true => self.open_plain(),
                false => Err(DecodeError::NoLogin { id }),
            };
        };
        if bytes.len() < SHORTEST_LOGIN {
            return Ok(false);
        }
        // The first byte does not depend on the version, and may be the same either way.
        if fits_plain && legibility(bytes) >= legibility(&decrypted) {
            return self.open_plain();
        }
        if !may_encrypt {
            return Err(DecodeError::Encrypted);
        }
        if legibility(&decrypted) < SHORTEST_LOGIN * 2 / 3 {
            return Err(misfit);
        }
        self.unread = Unread {
            buffer: decrypted,
            start: 0,
        };
        (self.decryption, self.answers, self.stage) = (Some(keystream), answers, Stage::Open);
        Ok(true)
    }

    fn open_plain(&mut self) -> Result<bool, DecodeError> {
        if self.encryption.mode == EncryptionMode::Required {
            return Err(DecodeError::Unencrypted);
        }
        self.stage = Stage::Open;
        Ok(true)
    }

    fn status_query(&mut self, query: StatusQuery) -> Option<ClientPacket> {
        let length = query.bytes().len();
        self.unread.bytes().get(..length)?;
        self.unread.consume(length);
        self.stage = Stage::Open;
        Some(ClientPacket::StatusQuery(query))
    }

    fn relay_key(&mut self) -> Option<ClientPacket> {
        let key = RelayKey(u32::from_be_bytes(*self.unread.bytes().first_chunk()?));
        self.unread.consume(4);
        self.stage = Stage::AfterKey(key);
        Some(key.into())
    }
}

/// How many bytes of a log-in look like a name, a password or their padding. Of random ones, three
/// in eight do.
fn legibility(login: &[u8]) -> usize {
    let bytes = login.iter().take(SHORTEST_LOGIN);
    bytes.filter(|byte| matches!(byte, 0 | b' '..=b'~')).count()
}

/// Reads what a server sends on one connection. It is used like a [`ClientDecoder`], and knows the
/// packets of [`ServerPacket`] only.
#[derive(Debug)]
pub struct ServerDecoder {
    unread: Unread,
    layouts: Layouts,
    decompressor: Option<Decompressor>,
}

impl ServerDecoder {
    /// A decoder for the first connection.
    pub fn plain(layouts: Layouts) -> Self {
        Self {
            unread: Unread::default(),
            layouts,
            decompressor: None,
        }
    }

    /// A decoder for the second connection.
    pub fn compressed(layouts: Layouts) -> Self {
        Self {
            decompressor: Some(Decompressor::default()),
            ..Self::plain(layouts)
        }
    }

    pub fn feed(&mut self, bytes: &[u8]) {
        match &mut self.decompressor {
            Some(decompressor) => decompressor.feed(bytes, self.unread.buffer()),
            None => self.unread.buffer().extend_from_slice(bytes),
        }
    }

    /// How many plain bytes were not yet returned as packets.
    pub fn pending(&self) -> usize {
        self.unread.bytes().len()
    }

    /// The next whole packet, or `None` until more bytes arrive.
    pub fn next_packet(&mut self) -> Result<Option<ServerPacket>, DecodeError> {
        let frame = self
            .unread
            .frame(&server_packet::FORMS, self.layouts, u16::MAX.into())?;
        let Some(Frame { body, length }) = frame else {
            return Ok(None);
        };
        let id = self.unread.bytes()[0];
        let packet = ServerPacket::decode(id, body, self.layouts)
            .map_err(|fault| DecodeError::Malformed { id, fault })?;
        self.unread.consume(length);
        Ok(Some(packet))
    }
}

#[derive(Default)]
struct Unread {
    buffer: Vec<u8>,
    start: usize,
}

struct Frame<'a> {
    /// What follows the id and any stated length.
    body: &'a [u8],
    length: usize,
}

impl Unread {
    fn bytes(&self) -> &[u8] {
        &self.buffer[self.start..]
    }

    /// The buffer to append to, rid of what was read.
    fn buffer(&mut self) -> &mut Vec<u8> {
        self.buffer.drain(..self.start);
        self.start = 0;
        &mut self.buffer
    }

    fn consume(&mut self, length: usize) {
        self.start += length;
    }

    fn frame(
        &self,
        forms: &FormTable,
        layouts: Layouts,
        max: usize,
    ) -> Result<Option<Frame<'_>>, DecodeError> {
        let bytes = self.bytes();
        let Some(&id) = bytes.first() else {
            return Ok(None);
        };
        let form = forms.get(id).ok_or(DecodeError::UnknownId { id })?;
        let (header, length) = match (form.length(layouts), bytes) {
            (Some(length), _) => (1, length),
            (None, &[_, high, low, ..]) => (3, u16::from_be_bytes([high, low]).into()),
            (None, _) => return Ok(None),
        };
        if !(header..=max).contains(&length) {
            return Err(DecodeError::BadLength { id, length });
        }
        Ok(bytes.get(header..length).map(|body| Frame { body, length }))
    }
}

/// The bytes may hold a password.
impl fmt::Debug for Unread {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{} bytes", self.bytes().len())
    }
}
