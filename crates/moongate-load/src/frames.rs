//! Cuts any server's stream into packets, those that Moongate never sends included.

use anyhow::{bail, ensure};
use moongate_protocol::huffman::Decompressor;

/// Id and length of the packets of a fixed length, for a recent client.
#[rustfmt::skip]
const FIXED: &[(u8, u16)] = &[
    (0x0B, 7), (0x1B, 37), (0x1D, 5), (0x1F, 8), (0x20, 19), (0x21, 8), (0x22, 3), (0x23, 26),
    (0x24, 9), (0x25, 21), (0x27, 2), (0x28, 5), (0x29, 1), (0x2B, 2), (0x2C, 2), (0x2D, 17),
    (0x2E, 15), (0x2F, 10), (0x32, 2), (0x33, 2), (0x38, 7), (0x4E, 6), (0x4F, 2), (0x53, 2),
    (0x54, 12), (0x55, 1), (0x56, 11), (0x5B, 4), (0x65, 4), (0x6C, 19), (0x6D, 3), (0x6E, 14),
    (0x70, 28), (0x72, 5), (0x73, 2), (0x76, 16), (0x77, 17), (0x82, 2), (0x85, 2), (0x88, 66),
    (0x8C, 11), (0x90, 19), (0x93, 99), (0x95, 9), (0x97, 2), (0x99, 30), (0xA1, 9), (0xA2, 9),
    (0xA3, 9), (0xAA, 5), (0xAF, 13), (0xB9, 5), (0xBA, 10), (0xBC, 3), (0xC0, 36), (0xC4, 6),
    (0xC7, 49), (0xC8, 2), (0xD1, 2), (0xD2, 25), (0xDC, 9), (0xE2, 10), (0xF3, 26), (0xF5, 21),
];

/// 0 for a packet that states its length.
static LENGTHS: [u16; 256] = {
    let (mut lengths, mut index) = ([0; 256], 0);
    while index < FIXED.len() {
        lengths[FIXED[index].0 as usize] = FIXED[index].1;
        index += 1;
    }
    lengths
};

#[derive(Default)]
pub(crate) struct Frames {
    decompressor: Option<Decompressor>,
    plain: Vec<u8>,
}

impl Frames {
    pub(crate) fn compressed() -> Self {
        Self {
            decompressor: Some(Decompressor::default()),
            plain: Vec::new(),
        }
    }

    /// Gives `receive` each packet that `bytes` completes.
    pub(crate) fn feed(
        &mut self,
        bytes: &[u8],
        mut receive: impl FnMut(&[u8]) -> anyhow::Result<()>,
    ) -> anyhow::Result<()> {
        match &mut self.decompressor {
            Some(decompressor) => decompressor.feed(bytes, &mut self.plain),
            None => self.plain.extend_from_slice(bytes),
        }
        let mut rest = &self.plain[..];
        while let Some((packet, later)) = length(rest)?.and_then(|it| rest.split_at_checked(it)) {
            receive(packet)?;
            rest = later;
        }
        self.plain.drain(..self.plain.len() - rest.len());
        Ok(())
    }
}

fn length(bytes: &[u8]) -> anyhow::Result<Option<usize>> {
    Ok(match *bytes {
        [id, ..] if LENGTHS[usize::from(id)] > 0 => Some(LENGTHS[usize::from(id)].into()),
        [0, ..] => bail!("the server's stream is out of step"),
        [id, high, low, ..] => {
            let length = u16::from_be_bytes([high, low]);
            ensure!(length >= 3, "packet 0x{id:02X} says it has {length} bytes");
            Some(length.into())
        }
        _ => None,
    })
}
