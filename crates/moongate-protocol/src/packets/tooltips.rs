//! The text under the mouse.

use moongate_values::Serial;

use crate::Fault;
use crate::wire::{Measured, Reader, UntilZero, Utf16Le, Wire, Writer, wire_struct};

wire_struct! {
    /// 0xD6: the tooltip of an item or a mobile.
    pub struct Tooltip {
        [0, 1] pub serial: Serial,
        [0; 2] pub revision: u32,
        /// The first is the name.
        pub lines: Vec<TooltipLine> as UntilZero<4, { Tooltip::MAX_LINES }>,
    }

    /// A line of a [`Tooltip`]. The client reads it as HTML.
    pub struct TooltipLine {
        pub cliloc: u32,
        /// Separated by tabs. The client looks up `#123` as a cliloc.
        pub arguments: String as Measured<Utf16Le, { TooltipLine::MAX_ARGUMENTS }>,
    }

    /// 0xDC: makes the client ask for a tooltip, unless it has this revision.
    #[derive(Copy)]
    pub struct TooltipRevision {
        pub serial: Serial,
        pub revision: u32,
    }
}

impl Tooltip {
    pub const MAX_LINES: usize = 60;
}

impl TooltipLine {
    /// In UTF-16 units.
    pub const MAX_ARGUMENTS: usize = 512;
}

/// 0xD6, or 0xBF/0x10 for one serial: asks for [`Tooltip`]s.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct TooltipRequest {
    pub serials: Vec<Serial>,
}

impl TooltipRequest {
    /// ClassicUO asks for at most 15.
    pub const MAX_SERIALS: usize = 512;

    pub(crate) fn get_single(r: &mut Reader) -> Result<Self, Fault> {
        Ok(Self {
            serials: vec![r.get()?],
        })
    }
}

impl Wire for TooltipRequest {
    fn put(&self, w: &mut Writer) {
        for serial in self.serials.iter().take(Self::MAX_SERIALS) {
            serial.put(w);
        }
    }

    fn get(r: &mut Reader) -> Result<Self, Fault> {
        let count = r.rest().len() / 4;
        if count > Self::MAX_SERIALS {
            return Err(Fault::TooMany);
        }
        Ok(Self {
            serials: r.many(count, Serial::get)?,
        })
    }
}
