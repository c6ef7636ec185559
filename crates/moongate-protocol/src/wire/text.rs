//! Text fields: an encoding, and a way to tell where the text ends. Sizes count code units.

use std::marker::PhantomData;

use encoding_rs::{EncoderResult, UTF_16BE, UTF_16LE, WINDOWS_1252};

use super::{Layout, Reader, Wire, Writer};
use crate::Fault;

pub(crate) trait Encoding {
    /// The bytes in one code unit.
    const UNIT: usize;
    const DECODER: &'static encoding_rs::Encoding;

    /// Encodes one character and returns its length in bytes.
    fn encode(character: char, bytes: &mut [u8; 4]) -> usize;

    /// Writes the whole characters that fit in `units`, except NULs. Returns the bytes written.
    fn write(text: &str, units: usize, w: &mut Writer) -> usize {
        let mut written = 0;
        let mut bytes = [0; 4];
        for character in text.chars().filter(|character| *character != '\0') {
            let length = Self::encode(character, &mut bytes);
            if written + length > units * Self::UNIT {
                break;
            }
            w.bytes(&bytes[..length]);
            written += length;
        }
        written
    }

    /// The position of the first NUL.
    fn end(bytes: &[u8]) -> Option<usize> {
        let is_nul = |unit: &[u8]| unit.iter().all(|byte| *byte == 0);
        Some(bytes.chunks_exact(Self::UNIT).position(is_nul)? * Self::UNIT)
    }

    /// The text before the first NUL. Invalid sequences become U+FFFD.
    fn read(bytes: &[u8]) -> String {
        let text = &bytes[..Self::end(bytes).unwrap_or(bytes.len())];
        Self::DECODER
            .decode_without_bom_handling(text)
            .0
            .into_owned()
    }
}

/// Windows-1252, which is what the client means by ASCII. Other characters become `?`.
pub(crate) struct Latin;

impl Encoding for Latin {
    const UNIT: usize = 1;
    const DECODER: &'static encoding_rs::Encoding = WINDOWS_1252;

    fn encode(character: char, bytes: &mut [u8; 4]) -> usize {
        if character.is_ascii() {
            return Utf8::encode(character, bytes);
        }
        let mut utf8 = [0; 4];
        let (result, ..) = WINDOWS_1252
            .new_encoder()
            .encode_from_utf8_without_replacement(character.encode_utf8(&mut utf8), bytes, true);
        if result != EncoderResult::InputEmpty {
            bytes[0] = b'?';
        }
        1
    }
}

pub(crate) struct Utf8;

impl Encoding for Utf8 {
    const UNIT: usize = 1;
    const DECODER: &'static encoding_rs::Encoding = encoding_rs::UTF_8;

    fn encode(character: char, bytes: &mut [u8; 4]) -> usize {
        character.encode_utf8(bytes).len()
    }
}

pub(crate) type Utf16Be = Utf16<true>;
pub(crate) type Utf16Le = Utf16<false>;
pub(crate) struct Utf16<const BIG_ENDIAN: bool>;

impl<const BIG_ENDIAN: bool> Encoding for Utf16<BIG_ENDIAN> {
    const UNIT: usize = 2;
    const DECODER: &'static encoding_rs::Encoding = if BIG_ENDIAN { UTF_16BE } else { UTF_16LE };

    fn encode(character: char, bytes: &mut [u8; 4]) -> usize {
        let mut units = [0; 2];
        let units = character.encode_utf16(&mut units);
        for (unit, pair) in units.iter().zip(bytes.as_chunks_mut().0) {
            *pair = if BIG_ENDIAN {
                unit.to_be_bytes()
            } else {
                unit.to_le_bytes()
            };
        }
        units.len() * 2
    }
}

/// Exactly `SIZE` units, filled up with NULs.
pub(crate) struct Fixed<E, const SIZE: usize>(PhantomData<E>);

impl<E: Encoding, const SIZE: usize> Layout<String> for Fixed<E, SIZE> {
    fn put(text: &String, w: &mut Writer) {
        let written = E::write(text, SIZE, w);
        w.zeros(SIZE * E::UNIT - written);
    }

    fn get(r: &mut Reader) -> Result<String, Fault> {
        r.take(SIZE * E::UNIT).map(E::read)
    }
}

/// Up to `MAX` units and a NUL, which must be there.
pub(crate) struct Terminated<E, const MAX: usize>(PhantomData<E>);

impl<E: Encoding, const MAX: usize> Layout<String> for Terminated<E, MAX> {
    fn put(text: &String, w: &mut Writer) {
        E::write(text, MAX, w);
        w.zeros(E::UNIT);
    }

    fn get(r: &mut Reader) -> Result<String, Fault> {
        let end = E::end(r.rest()).ok_or(Fault::Unterminated)?;
        r.take(end + E::UNIT).map(E::read)
    }
}

/// Up to `MAX` units that close the packet. A NUL is written, but not every client sends one.
pub(crate) struct ToEnd<E, const MAX: usize>(PhantomData<E>);

impl<E: Encoding, const MAX: usize> Layout<String> for ToEnd<E, MAX> {
    fn put(text: &String, w: &mut Writer) {
        Terminated::<E, MAX>::put(text, w);
    }

    fn get(r: &mut Reader) -> Result<String, Fault> {
        r.take(r.rest().len()).map(E::read)
    }
}

/// A two-byte length in steps of `STEP` bytes, then up to `MAX` units and `NULS` counted NULs.
pub(crate) struct Measured<E, const MAX: usize, const STEP: usize = 1, const NULS: usize = 0>(
    PhantomData<E>,
);

impl<E: Encoding, const MAX: usize, const STEP: usize, const NULS: usize> Layout<String>
    for Measured<E, MAX, STEP, NULS>
{
    fn put(text: &String, w: &mut Writer) {
        let start = w.position();
        0_u16.put(w);
        let written = E::write(text, MAX, w);
        w.zeros(NULS * E::UNIT);
        w.patch_length(start, (written + NULS * E::UNIT) / STEP);
    }

    fn get(r: &mut Reader) -> Result<String, Fault> {
        let steps = usize::from(r.get::<u16>()?);
        r.take(steps * STEP).map(E::read)
    }
}
