//! Items: where they are, and how a player handles them.

use moongate_values::{Graphic, Hue, Layer, Point3, Serial};

use crate::Fault;
use crate::wire::{
    Counted, LayerOrNone, Reader, Wire, Writer, wire_enum, wire_flags, wire_signal, wire_struct,
};

wire_struct! {
    /// 0x09: a single click on an item or a mobile.
    #[derive(Copy)]
    pub struct Click {
        pub serial: Serial,
    }

    /// 0x07: takes an item onto the cursor. Only a refusal is answered.
    #[derive(Copy)]
    pub struct Lift {
        pub item: Serial,
        pub amount: u16,
    }

    /// 0x13: puts the item on the cursor on a mobile.
    #[derive(Copy)]
    pub struct Equip {
        pub item: Serial,
        /// The client's opinion; [`Layer::None`] for a number that is no layer.
        pub layer: Layer as LayerOrNone,
        pub wearer: Serial,
    }

    /// 0x25: an item inside a container that the client knows.
    #[derive(Copy)]
    pub struct ContainedItem {
        pub serial: Serial,
        pub graphic: Graphic,
        [0] pub amount: u16,
        pub x: u16,
        pub y: u16,
        [0] pub container: Serial,
        pub hue: Hue,
    }

    /// 0x3C: replaces the contents of the first item's container. Send it after [`OpenContainer`].
    pub struct ContainerContents {
        pub items: Vec<ContainedItem> as Counted<u16, { ContainerContents::MAX_ITEMS }>,
    }

    /// 0xBF/0x16: closes a container's window.
    #[derive(Copy)]
    pub struct CloseContainer {
        pub serial: Serial,
    }

    /// 0x2E: an item on a mobile.
    #[derive(Copy)]
    pub struct WornItem {
        pub serial: Serial,
        pub graphic: Graphic,
        [0] pub layer: Layer,
        pub wearer: Serial,
        pub hue: Hue,
    }
}

impl ContainerContents {
    /// All that fits in a packet; further items go singly, as [`ContainedItem`]s.
    pub const MAX_ITEMS: usize = 3276;
}

wire_signal! {
    /// 0x29: the item on the cursor was dropped, and a later refusal does not bring it back.
    pub struct DropAccepted = [];
}

wire_enum! {
    /// 0x27: sends the item on the cursor, or just dropped, back. Each member gives ClassicUO's text.
    pub enum LiftRefusal {
        /// "You can not pick that up."
        CannotLift = 0,
        /// "That is too far away."
        TooFar = 1,
        /// "That is out of sight."
        OutOfSight = 2,
        /// "That item does not belong to you. You'll have to steal it."
        NotYours = 3,
        /// "You are already holding an item."
        AlreadyHolding = 4,
        /// No text.
        Silent = 5,
    }
}

wire_flags! {
    pub struct ItemFlags: u8 {
        /// Can be lifted although the client's tile data says that it is too heavy.
        const MOVABLE = 0x20;
        /// Drawn in grey, for staff.
        const HIDDEN = 0x80;
    }
}

/// 0x06: a double click on an item or a mobile.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct DoubleClick {
    pub serial: Serial,
    /// The client asks for the paperdoll, rather than for what a double click would do.
    pub paperdoll: bool,
}

impl DoubleClick {
    const PAPERDOLL: u32 = 0x8000_0000;
}

impl Wire for DoubleClick {
    fn put(&self, w: &mut Writer) {
        (self.serial.0 | if self.paperdoll { Self::PAPERDOLL } else { 0 }).put(w);
    }

    fn get(r: &mut Reader) -> Result<Self, Fault> {
        let number = r.get::<u32>()?;
        Ok(Self {
            serial: Serial(number & !Self::PAPERDOLL),
            paperdoll: number & Self::PAPERDOLL != 0,
        })
    }
}

/// 0x08: lets go of the item on the cursor.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct DropItem {
    pub item: Serial,
    pub place: DropPlace,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum DropPlace {
    Ground(Point3),
    /// At a spot of a container's window. A drop on a pile or a mobile may take this form too:
    /// `container` is then the pile or the mobile, and the spot means nothing.
    Inside {
        container: Serial,
        x: u16,
        y: u16,
    },
    /// On a container, a pile or a mobile, with no spot.
    Onto(Serial),
}

impl DropItem {
    const GROUND: Serial = Serial(u32::MAX);
    const NO_SPOT: u16 = u16::MAX;
}

impl Wire for DropItem {
    fn put(&self, w: &mut Writer) {
        let (at, container) = match self.place {
            DropPlace::Ground(at) => (at, Self::GROUND),
            DropPlace::Inside { container, x, y } => (Point3::new(x, y, 0), container),
            DropPlace::Onto(target) => (Point3::new(Self::NO_SPOT, Self::NO_SPOT, 0), target),
        };
        self.item.put(w);
        at.put(w);
        w.zeros(1);
        container.put(w);
    }

    fn get(r: &mut Reader) -> Result<Self, Fault> {
        let (item, at, _grid) = (r.get()?, r.get::<Point3>()?, r.take(1)?);
        let place = match (r.get()?, at.x, at.y) {
            (Self::GROUND | Serial::NONE, ..) => DropPlace::Ground(at),
            (target, Self::NO_SPOT, Self::NO_SPOT) => DropPlace::Onto(target),
            (container, x, y) => DropPlace::Inside { container, x, y },
        };
        Ok(Self { item, place })
    }
}

/// 0xF3: an item on the ground.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct GroundItem {
    pub serial: Serial,
    pub graphic: Graphic,
    pub amount: u16,
    pub at: Point3,
    /// The shape of the light that it gives, or the way that a corpse faces.
    pub light: u8,
    pub hue: Hue,
    pub flags: ItemFlags,
}

impl GroundItem {
    /// Marks an ordinary item, as against a house or a boat.
    const ORDINARY: [u8; 3] = [0, 1, 0];
}

impl Wire for GroundItem {
    fn put(&self, w: &mut Writer) {
        w.bytes(&Self::ORDINARY);
        self.serial.put(w);
        self.graphic.put(w);
        w.zeros(1);
        self.amount.put(w);
        self.amount.put(w);
        self.at.put(w);
        self.light.put(w);
        self.hue.put(w);
        self.flags.put(w);
        if w.layouts.high_seas {
            w.zeros(2);
        }
    }

    fn get(r: &mut Reader) -> Result<Self, Fault> {
        r.skip(&Self::ORDINARY)?;
        let (serial, graphic, _, amount, _) =
            (r.get()?, r.get()?, r.take(1)?, r.get()?, r.take(2)?);
        let (at, light, hue, flags) = (r.get()?, r.get()?, r.get()?, r.get()?);
        Ok(Self {
            serial,
            graphic,
            amount,
            at,
            light,
            hue,
            flags,
        })
    }
}

/// 0x24: opens a container that the client knows, which forgets what it knew of the contents.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct OpenContainer {
    pub serial: Serial,
    /// The window's picture.
    pub gump: u16,
}

impl Wire for OpenContainer {
    fn put(&self, w: &mut Writer) {
        self.serial.put(w);
        self.gump.put(w);
        if w.layouts.high_seas {
            // Marks a container, as against a vendor or a spellbook.
            let is_spellbook = self.gump == crate::SpellbookContents::GUMP;
            (if is_spellbook { 0 } else { 0x7D_u16 }).put(w);
        }
    }

    fn get(r: &mut Reader) -> Result<Self, Fault> {
        Ok(Self {
            serial: r.get()?,
            gump: r.get()?,
        })
    }
}
