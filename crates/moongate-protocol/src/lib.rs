//! The packets of Ultima Online clients 7.0.0.0 and later, in both directions, with their framing,
//! compression and encryption.
//!
//! This crate knows nothing of sockets or of the game.
//!
//! A server reads with a [`ClientDecoder`], checks [`ClientPacket::allowed_in`], and writes with
//! [`ServerPacket::encode`] on the first connection and [`ServerPacket::encode_compressed`] on the
//! second. A client does the reverse with [`ClientPacket::encode`] and a [`ServerDecoder`].
//!
//! Encoding cannot fail: text is cut to what its field holds and loses its NULs, and a list is cut
//! to the maximum that its packet states.

mod client_packet;
mod decoder;
mod encryption;
mod error;
mod form;
pub mod huffman;
mod packets;
mod phase;
mod server_packet;
mod version;
mod wire;

pub use client_packet::ClientPacket;
pub use decoder::{ClientDecoder, ServerDecoder};
pub use encryption::{Encryption, Keystream};
pub use error::{DecodeError, Fault};
pub use packets::*;
pub use phase::Phase;
pub use server_packet::ServerPacket;
pub use version::{BadVersion, ClientVersion, Layouts};
