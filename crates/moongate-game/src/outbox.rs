//! Collects what the game has to say until the driver asks for it.

use std::collections::VecDeque;
use std::{iter, mem};

use moongate_protocol::{ClientVersion, Layouts, ServerPacket};
use rustc_hash::FxHashMap;

use crate::{ConnectionId, Output};

/// Room that a burst needed beyond this is given back.
const KEPT_CAPACITY: usize = 8 << 10;

#[derive(Default)]
pub(crate) struct Outbox {
    links: FxHashMap<ConnectionId, Link>,
    /// The connections with unsent bytes, each of which then gets one [`Output::Send`].
    unsent: VecDeque<ConnectionId>,
    outputs: VecDeque<Output>,
    /// A broadcast's bytes for each encoding that a receiver has needed; kept for its capacity.
    encoded: Vec<u8>,
    encodings: Vec<(Encoding, usize, usize)>,
}

struct Link {
    encoding: Encoding,
    bytes: Vec<u8>,
}

#[derive(Clone, Copy, PartialEq, Eq)]
struct Encoding {
    layouts: Layouts,
    is_compressed: bool,
}

impl Encoding {
    fn write(self, packet: &ServerPacket, out: &mut Vec<u8>) {
        if self.is_compressed {
            packet.encode_compressed(self.layouts, out);
        } else {
            packet.encode(self.layouts, out);
        }
    }
}

impl Outbox {
    pub(crate) fn open(&mut self, connection: ConnectionId) {
        let link = Link {
            encoding: Encoding {
                layouts: ClientVersion::OLDEST.layouts(),
                is_compressed: false,
            },
            bytes: Vec::new(),
        };
        self.links.insert(connection, link);
    }

    /// Turns a connection into a game connection, on which every byte is compressed.
    pub(crate) fn compress(&mut self, connection: ConnectionId, version: ClientVersion) {
        if let Some(link) = self.links.get_mut(&connection) {
            link.encoding = Encoding {
                layouts: version.layouts(),
                is_compressed: true,
            };
        }
    }

    pub(crate) fn send(&mut self, connection: ConnectionId, packet: impl Into<ServerPacket>) {
        self.send_lent(connection, &packet.into());
    }

    pub(crate) fn send_lent(&mut self, connection: ConnectionId, packet: &ServerPacket) {
        if let Some(link) = self.links.get_mut(&connection) {
            if link.bytes.is_empty() {
                self.unsent.push_back(connection);
            }
            link.encoding.write(packet, &mut link.bytes);
        }
    }

    /// Sends one packet to many, encoding and compressing it once for each layout among them.
    pub(crate) fn broadcast(
        &mut self,
        connections: impl IntoIterator<Item = ConnectionId>,
        packet: impl Into<ServerPacket>,
    ) {
        let packet = packet.into();
        self.encoded.clear();
        self.encodings.clear();
        for connection in connections {
            let Some(link) = self.links.get_mut(&connection) else {
                continue;
            };
            let known = self.encodings.iter().find(|it| it.0 == link.encoding);
            let (_, start, end) = known.copied().unwrap_or_else(|| {
                let start = self.encoded.len();
                link.encoding.write(&packet, &mut self.encoded);
                let entry = (link.encoding, start, self.encoded.len());
                self.encodings.push(entry);
                entry
            });
            if link.bytes.is_empty() {
                self.unsent.push_back(connection);
            }
            link.bytes.extend_from_slice(&self.encoded[start..end]);
        }
    }

    /// Has the driver write what is left for a connection, and close it.
    pub(crate) fn close(&mut self, connection: ConnectionId) {
        let Some(link) = self.links.remove(&connection) else {
            return;
        };
        if !link.bytes.is_empty() {
            self.push(Output::Send(connection, link.bytes.into()));
        }
        self.push(Output::Close(connection));
    }

    /// Drops a connection that the other side has closed.
    pub(crate) fn forget(&mut self, connection: ConnectionId) {
        self.links.remove(&connection);
    }

    pub(crate) fn push(&mut self, output: Output) {
        self.outputs.push_back(output);
    }

    pub(crate) fn poll(&mut self) -> Option<Output> {
        let Some(connection) = self.poll_unsent() else {
            return self.outputs.pop_front();
        };
        let bytes = mem::take(&mut self.links.get_mut(&connection)?.bytes);
        Some(Output::Send(connection, bytes.into()))
    }

    pub(crate) fn poll_unsent(&mut self) -> Option<ConnectionId> {
        let has_bytes = |it: &_| self.links.get(it).is_some_and(|it| !it.bytes.is_empty());
        iter::from_fn(|| self.unsent.pop_front()).find(has_bytes)
    }

    pub(crate) fn take_unsent(&mut self, connection: ConnectionId, write: impl FnOnce(&[u8])) {
        if let Some(link) = self.links.get_mut(&connection)
            && !link.bytes.is_empty()
        {
            write(&link.bytes);
            link.bytes.clear();
            link.bytes.shrink_to(KEPT_CAPACITY);
        }
    }
}
