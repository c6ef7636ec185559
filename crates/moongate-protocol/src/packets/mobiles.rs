//! Mobiles as others see them.

use moongate_values::{Graphic, Hue, Layer, Notoriety, Point3, Serial};

use crate::wire::{Fixed, Latin, Reader, UntilZero, Wire, Writer, wire_flags, wire_struct};
use crate::{Fault, Heading};

wire_flags! {
    pub struct MobileFlags: u8 {
        const FROZEN = 0x01;
        const FEMALE = 0x02;
        const FLYING = 0x04;
        const YELLOW_BAR = 0x08;
        const IGNORES_MOBILES = 0x10;
        const WAR_MODE = 0x40;
        const HIDDEN = 0x80;
    }

    pub struct PaperdollFlags: u8 {
        const WAR_MODE = 0x01;
        /// The viewer may take off and put on what the mobile wears.
        const CAN_LIFT = 0x02;
    }
}

wire_struct! {
    /// 0x77: moves or changes a mobile that the client knows. It does not move the player.
    #[derive(Copy)]
    pub struct UpdateMobile {
        pub serial: Serial,
        pub body: u16,
        pub at: Point3,
        pub heading: Heading,
        pub hue: Hue,
        pub flags: MobileFlags,
        pub notoriety: Notoriety,
    }

    /// 0x78: introduces a mobile. It does not move the player.
    pub struct ShowMobile {
        pub mobile: UpdateMobile,
        /// Everything worn, hair included: the client forgets what is missing.
        pub equipment: Vec<Equipment> as UntilZero<4, { ShowMobile::MAX_EQUIPMENT }>,
    }

    /// 0x1D: makes the client forget a mobile or an item, with all that it holds.
    #[derive(Copy)]
    pub struct Remove {
        pub serial: Serial,
    }

    /// 0x88: opens a mobile's paperdoll.
    pub struct Paperdoll {
        pub serial: Serial,
        pub title: String as Fixed<Latin, 60>,
        pub flags: PaperdollFlags,
    }

    /// 0x98: asks for a [`MobileName`].
    #[derive(Copy)]
    pub struct NameRequest {
        pub serial: Serial,
    }

    /// 0x98: a mobile's name.
    pub struct MobileName {
        pub serial: Serial,
        pub name: String as Fixed<Latin, 29>,
        ..[0]
    }

    /// 0x75: a new name for a pet, typed into its health bar.
    pub struct Rename {
        pub serial: Serial,
        pub name: String as Fixed<Latin, 30>,
    }

    /// 0x72, both ways: the client asks, the server decides.
    #[derive(Copy)]
    pub struct WarMode {
        pub on: bool,
        ..[0, 0x32, 0]
    }
}

impl ShowMobile {
    pub const MAX_EQUIPMENT: usize = 64;
}

/// An item of [`ShowMobile`]. Clients before 7.0.33.1 get only the low 15 bits of its graphic.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Equipment {
    pub serial: Serial,
    pub graphic: Graphic,
    pub layer: Layer,
    pub hue: Hue,
}

impl Equipment {
    const HUE_FOLLOWS: u16 = 0x8000;
}

impl Wire for Equipment {
    fn put(&self, w: &mut Writer) {
        let (graphic, with_hue) = match (w.layouts.worn_hue_always, self.hue) {
            (true, _) => (self.graphic.0, true),
            (false, Hue::NONE) => (self.graphic.0 & !Self::HUE_FOLLOWS, false),
            (false, _) => (self.graphic.0 | Self::HUE_FOLLOWS, true),
        };
        self.serial.put(w);
        graphic.put(w);
        self.layer.put(w);
        if with_hue {
            self.hue.put(w);
        }
    }

    fn get(r: &mut Reader) -> Result<Self, Fault> {
        let (serial, graphic, layer) = (r.get()?, r.get::<u16>()?, r.get()?);
        let (graphic, with_hue) = if r.layouts.worn_hue_always {
            (graphic, true)
        } else {
            (
                graphic & !Self::HUE_FOLLOWS,
                graphic & Self::HUE_FOLLOWS != 0,
            )
        };
        let hue = if with_hue { r.get()? } else { Hue::NONE };
        Ok(Self {
            serial,
            graphic: Graphic(graphic),
            layer,
            hue,
        })
    }
}
