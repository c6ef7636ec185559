//! Cuts a stream of bytes into packets.

use std::fmt;

use crate::form::FormTable;
use crate::huffman::Decompressor;
use crate::{
    ClientPacket, DecodeError, Layouts, Phase, RelayKey, ServerPacket, client_packet, server_packet,
};

/// Reads what a client sends on one connection.
///
/// After each [`feed`](Self::feed), call [`next_packet`](Self::next_packet) until it gives `None`.
/// An error is final: later calls repeat it.
#[derive(Debug, Default)]
pub struct ClientDecoder {
    unread: Unread,
    stage: Stage,
}

#[derive(Clone, Copy, Debug, Default)]
enum Stage {
    #[default]
    Opening,
    AfterSeed,
    AfterKey,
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

    /// A decoder for a stream whose opening and log-in are not part of the input.
    pub fn past_opening() -> Self {
        Self {
            stage: Stage::Open,
            ..Self::default()
        }
    }

    pub fn feed(&mut self, bytes: &[u8]) {
        self.unread.buffer().extend_from_slice(bytes);
    }

    /// How many bytes were fed and not yet returned as packets.
    pub fn pending(&self) -> usize {
        self.unread.bytes().len()
    }

    /// The next whole packet, or `None` until more bytes arrive.
    pub fn next_packet(&mut self) -> Result<Option<ClientPacket>, DecodeError> {
        let Some(&id) = self.unread.bytes().first() else {
            return Ok(None);
        };
        // Any four bytes pass for a key, so it is the fifth that gives a stranger away.
        let next_stage = match self.stage {
            Stage::Opening if id != client_packet::SEED => return Ok(self.relay_key()),
            Stage::Opening => Stage::AfterSeed,
            Stage::AfterSeed if !client_packet::phases_of(id).contains(&Phase::Login) => {
                return Err(DecodeError::NoLogin { id });
            }
            Stage::AfterKey if id != client_packet::GAME_LOGIN_ID => {
                return Err(DecodeError::NoLogin { id });
            }
            _ => Stage::Open,
        };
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
        self.stage = next_stage;
        Ok(Some(packet))
    }

    fn relay_key(&mut self) -> Option<ClientPacket> {
        let key = RelayKey(u32::from_be_bytes(*self.unread.bytes().first_chunk()?));
        self.unread.consume(4);
        self.stage = Stage::AfterKey;
        Some(key.into())
    }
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
