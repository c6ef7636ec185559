//! Spellbooks, casting, and what spells leave on a mobile.

use moongate_values::{Graphic, Serial};

use crate::Fault;
use crate::wire::{Layout, Reader, Wire, Writer, wire_struct};

wire_struct! {
    /// 0xBF/0x1B: the spells in a book that the client knows.
    #[derive(Copy)]
    pub struct SpellbookContents {
        [0, 1] pub serial: Serial,
        pub graphic: Graphic,
        /// The number of the first spell of its school.
        pub first_spell: u16,
        /// The lowest bit is the first spell.
        pub spells: u64 as LowByteFirst,
    }

    /// 0x17: turns a mobile's health bar green, or back.
    #[derive(Copy)]
    pub struct PoisonBar {
        pub serial: Serial,
        /// 0 for none, or else one more than the poison's level.
        [0, 1, 0, 1] pub strength: u8,
    }

    /// 0x4E: how well the player sees in the dark, from 0 to 30.
    #[derive(Copy)]
    pub struct NightSight {
        pub serial: Serial,
        pub level: u8,
    }
}

impl SpellbookContents {
    /// The picture that makes an [`OpenContainer`](crate::OpenContainer) open a spellbook.
    pub const GUMP: u16 = 0xFFFF;
}

/// 0xBF/0x1C: casts a spell, from a book's page, an icon or a macro.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct CastSpell {
    /// Magery has 1 to 64.
    pub spell: u16,
}

impl CastSpell {
    const FROM_THIS_BOOK: u16 = 1;
    const FROM_ANY_BOOK: u16 = 2;
}

impl Wire for CastSpell {
    fn put(&self, w: &mut Writer) {
        Self::FROM_ANY_BOOK.put(w);
        self.spell.put(w);
    }

    fn get(r: &mut Reader) -> Result<Self, Fault> {
        if r.get::<u16>()? == Self::FROM_THIS_BOOK {
            r.get::<Serial>()?;
        }
        Ok(Self { spell: r.get()? })
    }
}

struct LowByteFirst;

impl Layout<u64> for LowByteFirst {
    fn put(bits: &u64, w: &mut Writer) {
        w.bytes(&bits.to_le_bytes());
    }

    fn get(r: &mut Reader) -> Result<u64, Fault> {
        let bytes = r.take(8)?.try_into().map_err(|_| Fault::TooShort)?;
        Ok(u64::from_le_bytes(bytes))
    }
}
