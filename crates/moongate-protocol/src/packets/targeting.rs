//! The target cursor.

use moongate_values::{Graphic, Point3, Serial};

use crate::Fault;
use crate::wire::{Layout, Reader, Wide, Wire, Writer, wire_enum, wire_struct};

wire_struct! {
    /// 0x6C: asks the player to point at something.
    #[derive(Copy)]
    pub struct TargetCursor {
        pub allows_ground: bool,
        /// Comes back in the [`TargetReply`].
        pub id: u32,
        pub intent: TargetIntent,
        ..[0; 12]
    }
}

wire_enum! {
    pub enum TargetIntent {
        Neutral = 0,
        Harmful = 1,
        Helpful = 2,
        /// Takes the cursor away.
        Cancel = 3,
    } else Neutral
}

/// 0x6C: what the player pointed at.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct TargetReply {
    pub id: u32,
    pub intent: TargetIntent,
    pub target: Target,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Target {
    Cancelled,
    /// An item or a mobile.
    Object(Serial),
    /// A static with that graphic, or bare land with graphic 0.
    Tile {
        at: Point3,
        graphic: Graphic,
    },
}

impl TargetReply {
    const NOWHERE: u16 = u16::MAX;
}

impl Wire for TargetReply {
    fn put(&self, w: &mut Writer) {
        let nowhere = Point3::new(Self::NOWHERE, Self::NOWHERE, 0);
        let (serial, at, graphic) = match self.target {
            Target::Cancelled => (Serial::NONE, nowhere, Graphic(0)),
            Target::Object(serial) => (serial, Point3::default(), Graphic(0)),
            Target::Tile { at, graphic } => (Serial::NONE, at, graphic),
        };
        matches!(self.target, Target::Tile { .. }).put(w);
        self.id.put(w);
        self.intent.put(w);
        serial.put(w);
        Wide::put(&at, w);
        graphic.put(w);
    }

    fn get(r: &mut Reader) -> Result<Self, Fault> {
        let (_is_tile, id, intent, serial) = (r.take(1)?, r.get()?, r.get()?, r.get()?);
        let (at, graphic) = (Wide::get(r)?, r.get()?);
        let target = match (serial, at.x, at.y) {
            (Serial::NONE, Self::NOWHERE, Self::NOWHERE) => Target::Cancelled,
            (Serial::NONE, ..) => Target::Tile { at, graphic },
            _ => Target::Object(serial),
        };
        Ok(Self { id, intent, target })
    }
}
