//! The fixed Huffman code of everything that a server sends on the second connection.
//!
//! A block ends with a code of its own and is padded to a whole byte, so blocks can be compressed
//! once and joined in any order.

mod codes;

use codes::CODES;

const END: usize = 256;
const LONGEST: u8 = 11;

/// Appends `plain` to `out` as one block.
pub fn compress(plain: &[u8], out: &mut Vec<u8>) {
    let start = out.len();
    out.resize(start + room_for(plain.len()), 0);
    let length = compress_into(plain, &mut out[start..]);
    out.truncate(start + length);
}

/// Replaces the bytes from `start` on with their block, using no other buffer.
pub(crate) fn compress_tail(out: &mut Vec<u8>, start: usize) {
    let end = out.len();
    out.resize(end + room_for(end - start), 0);
    let (plain, block) = out[start..].split_at_mut(end - start);
    let length = compress_into(plain, block);
    out.copy_within(end..end + length, start);
    out.truncate(start + length);
}

/// The longest block for `length` bytes, and eight more so that whole words can be stored.
fn room_for(length: usize) -> usize {
    ((length + 1) * usize::from(LONGEST)).div_ceil(8) + 8
}

fn compress_into(plain: &[u8], block: &mut [u8]) -> usize {
    // The low `pending` bits of `bits` are not stored yet.
    let (mut bits, mut pending, mut length) = (0_u64, 0, 0);
    for symbol in plain.iter().map(|byte| usize::from(*byte)).chain([END]) {
        let (code, width) = CODES[symbol];
        bits = bits << width | u64::from(code);
        pending += usize::from(width);
        if pending >= 48 || symbol == END {
            block[length..length + 8].copy_from_slice(&(bits << (64 - pending)).to_be_bytes());
            length += pending / 8;
            pending %= 8;
        }
    }
    length + usize::from(pending > 0)
}

/// The symbol, and its code's length, that each run of [`LONGEST`] bits starts with.
static SYMBOLS: [(u16, u8); 1 << LONGEST] = {
    let mut symbols = [(0, 0); 1 << LONGEST];
    let mut symbol = 0_u16;
    while symbol as usize <= END {
        let (code, width) = CODES[symbol as usize];
        let mut run = (code as usize) << (LONGEST - width);
        while run >> (LONGEST - width) == code as usize {
            symbols[run] = (symbol, width);
            run += 1;
        }
        symbol += 1;
    }
    symbols
};

/// Decompresses a stream that arrives cut at any place. Every stream is valid.
#[derive(Clone, Debug, Default)]
pub struct Decompressor {
    /// What is not decoded yet, in the high `pending` bits.
    bits: u64,
    pending: u8,
}

impl Decompressor {
    /// Appends to `out` all that `compressed` completes.
    pub fn feed(&mut self, compressed: &[u8], out: &mut Vec<u8>) {
        let (mut bits, mut pending) = (self.bits, self.pending);
        // Six bytes fit beside the start of an unfinished code.
        for chunk in compressed.chunks(6) {
            for byte in chunk {
                bits |= u64::from(*byte) << (56 - pending);
                pending += 8;
            }
            loop {
                let (symbol, mut width) = SYMBOLS[(bits >> (64 - LONGEST)) as usize];
                if width > pending {
                    break;
                }
                match u8::try_from(symbol) {
                    Ok(plain) => out.push(plain),
                    Err(_) => width += (pending - width) % 8,
                }
                bits <<= width;
                pending -= width;
            }
        }
        (self.bits, self.pending) = (bits, pending);
    }
}
