use super::Wire;
use crate::{Fault, Layouts};

/// The unread part of one packet.
pub(crate) struct Reader<'a> {
    rest: &'a [u8],
    pub(crate) layouts: Layouts,
}

impl<'a> Reader<'a> {
    pub(crate) fn new(rest: &'a [u8], layouts: Layouts) -> Self {
        Self { rest, layouts }
    }

    pub(crate) fn get<T: Wire>(&mut self) -> Result<T, Fault> {
        T::get(self)
    }

    /// Reads `count` values. The count sizes no allocation, since it comes from the wire.
    pub(crate) fn many<T>(
        &mut self,
        count: usize,
        get: impl Fn(&mut Self) -> Result<T, Fault>,
    ) -> Result<Vec<T>, Fault> {
        (0..count).map(|_| get(self)).collect()
    }

    pub(crate) fn take(&mut self, count: usize) -> Result<&'a [u8], Fault> {
        self.rest.split_off(..count).ok_or(Fault::TooShort)
    }

    pub(crate) fn array<const N: usize>(&mut self) -> Result<[u8; N], Fault> {
        let (array, rest) = self.rest.split_first_chunk().ok_or(Fault::TooShort)?;
        self.rest = rest;
        Ok(*array)
    }

    /// Steps over as many bytes as `filler` has, whatever they hold.
    pub(crate) fn skip(&mut self, filler: &[u8]) -> Result<(), Fault> {
        self.take(filler.len()).map(drop)
    }

    pub(crate) fn rest(&self) -> &'a [u8] {
        self.rest
    }
}

/// The end of an output buffer.
pub(crate) struct Writer<'a> {
    out: &'a mut Vec<u8>,
    pub(crate) layouts: Layouts,
}

impl<'a> Writer<'a> {
    pub(crate) fn new(out: &'a mut Vec<u8>, layouts: Layouts) -> Self {
        Self { out, layouts }
    }

    pub(crate) fn bytes(&mut self, bytes: &[u8]) {
        self.out.extend_from_slice(bytes);
    }

    pub(crate) fn zeros(&mut self, count: usize) {
        self.out.resize(self.out.len() + count, 0);
    }

    pub(crate) fn position(&self) -> usize {
        self.out.len()
    }

    /// Takes back what was written since `position`, if it starts with `prefix`.
    pub(crate) fn retract_if_starts_with(&mut self, position: usize, prefix: &[u8]) {
        if self.out[position..].starts_with(prefix) {
            self.out.truncate(position);
        }
    }

    /// Fills in the two bytes at `position`, once the length that they give is known.
    pub(crate) fn patch_length(&mut self, position: usize, length: usize) {
        let length = u16::try_from(length).expect("each packet's limits keep it under 64 KiB");
        self.out[position..position + 2].copy_from_slice(&length.to_be_bytes());
    }
}
