//! What stands before a packet's fields: its id, its length and any sub-command.

use crate::Layouts;
use crate::wire::{Wire, Writer};

/// The id of the packets that are told apart by a two-byte sub-command.
pub(crate) const EXTENDED: u8 = 0xBF;

#[derive(Clone, Copy)]
pub(crate) struct Form {
    pub(crate) id: u8,
    size: Size,
    /// The bytes after the header that tell this packet from others with the same id.
    selector: &'static [u8],
}

#[derive(Clone, Copy)]
enum Size {
    Fixed(usize),
    /// Fixed, and two bytes longer since High Seas.
    Grown(usize),
    /// Given by the two bytes after the id.
    Variable,
}

pub(crate) const fn fixed(id: u8, length: usize) -> Form {
    Form {
        id,
        size: Size::Fixed(length),
        selector: &[],
    }
}

pub(crate) const fn grown(id: u8, old_length: usize) -> Form {
    Form {
        id,
        size: Size::Grown(old_length),
        selector: &[],
    }
}

pub(crate) const fn variable(id: u8) -> Form {
    selected(id, &[])
}

pub(crate) const fn extended(selector: &'static [u8]) -> Form {
    selected(EXTENDED, selector)
}

pub(crate) const fn selected(id: u8, selector: &'static [u8]) -> Form {
    Form {
        id,
        size: Size::Variable,
        selector,
    }
}

impl Form {
    /// The whole packet's length, unless the packet states it.
    pub(crate) fn length(self, layouts: Layouts) -> Option<usize> {
        match self.size {
            Size::Fixed(length) => Some(length),
            Size::Grown(length) if layouts.high_seas => Some(length + 2),
            Size::Grown(length) => Some(length),
            Size::Variable => None,
        }
    }

    /// The bytes of the fields, if `id` and `body` are a packet of this form.
    pub(crate) fn fields(self, id: u8, body: &[u8]) -> Option<&[u8]> {
        (id == self.id).then(|| body.strip_prefix(self.selector))?
    }

    pub(crate) fn write(
        self,
        layouts: Layouts,
        out: &mut Vec<u8>,
        fields: impl FnOnce(&mut Writer),
    ) {
        let start = out.len();
        let w = &mut Writer::new(out, layouts);
        self.id.put(w);
        if let Some(length) = self.length(layouts) {
            fields(w);
            debug_assert_eq!(w.position() - start, length, "packet 0x{:02X}", self.id);
        } else {
            0_u16.put(w);
            w.bytes(self.selector);
            fields(w);
            w.patch_length(start + 1, w.position() - start);
        }
    }
}

/// The form of each id, for framing. Forms that share an id have the same size.
pub(crate) struct FormTable([Option<Form>; 256]);

impl FormTable {
    pub(crate) const EMPTY: Self = Self([None; 256]);

    pub(crate) const fn with(mut self, form: Form) -> Self {
        self.0[form.id as usize] = Some(form);
        self
    }

    pub(crate) fn get(&self, id: u8) -> Option<Form> {
        self.0[usize::from(id)]
    }
}
