#![allow(clippy::unwrap_used)]

mod client_bytes;
mod encryption;
mod framing;
mod limits;
mod properties;
mod server_bytes;

use moongate_protocol::{
    ClientDecoder, ClientPacket, ClientVersion, DecodeError, Layouts, ServerDecoder, ServerPacket,
};
use moongate_values::{Graphic, Hue, Point3, Serial};

const ANN: Serial = Serial(0x0102);
const BAG: Serial = Serial(0x4000_0001);
const GEM: Serial = Serial(0x4000_0002);
const AT: Point3 = Point3::new(0x05D8, 0x065C, -5);
const RED: Hue = Hue(0x0021);
const RUBY: Graphic = Graphic(0x0F13);

/// Bytes from words of hex. `00*30` repeats, and `'Ann` is ASCII, filled to 30 by `'Ann/30`.
fn bytes(notation: &str) -> Vec<u8> {
    let mut bytes = Vec::new();
    for word in notation.split_whitespace() {
        if let Some(text) = word.strip_prefix('\'') {
            let (text, size) = text.split_once('/').unwrap_or((text, ""));
            let end = bytes.len() + size.parse().unwrap_or(text.len());
            bytes.extend(text.bytes());
            bytes.resize(end, 0);
        } else {
            let (hex, times) = word.split_once('*').unwrap_or((word, "1"));
            let byte = |at| u8::from_str_radix(&hex[at..at + 2], 16).unwrap();
            let once: Vec<u8> = (0..hex.len()).step_by(2).map(byte).collect();
            bytes.extend(once.repeat(times.parse().unwrap()));
        }
    }
    bytes
}

fn layouts(version: &str) -> Layouts {
    version.parse::<ClientVersion>().unwrap().layouts()
}

fn from_server(packet: impl Into<ServerPacket>, layouts: Layouts) -> Vec<u8> {
    let mut out = Vec::new();
    packet.into().encode(layouts, &mut out);
    out
}

fn from_client(packet: impl Into<ClientPacket>, layouts: Layouts) -> Vec<u8> {
    let mut out = Vec::new();
    packet.into().encode(layouts, &mut out);
    out
}

fn read_server(bytes: &[u8], layouts: Layouts) -> Result<Option<ServerPacket>, DecodeError> {
    let mut decoder = ServerDecoder::plain(layouts);
    decoder.feed(bytes);
    decoder.next_packet()
}

fn read_client(bytes: &[u8]) -> Result<Option<ClientPacket>, DecodeError> {
    let mut decoder = ClientDecoder::past_opening();
    decoder.feed(bytes);
    decoder.next_packet()
}
