//! Fighting and dying.

use moongate_values::{Layer, Serial};

use crate::Fault;
use crate::wire::{Latin, Layout, Reader, ToEnd, UntilZero, Wire, Writer, wire_struct};

wire_struct! {
    /// 0x05: the player attacks a mobile.
    #[derive(Copy)]
    pub struct Attack {
        pub target: Serial,
    }

    /// 0xAA: whom the player is fighting, or `Serial::NONE`.
    #[derive(Copy)]
    pub struct Combatant {
        pub target: Serial,
    }

    /// 0x2F: the player swings. ClassicUO then turns them to face the target.
    #[derive(Copy)]
    pub struct Swing {
        [0] pub attacker: Serial,
        pub target: Serial,
    }

    /// 0x0B: a number that rises over a mobile.
    #[derive(Copy)]
    pub struct Damage {
        pub serial: Serial,
        pub amount: u16,
    }

    /// 0xAF: another mobile falls, and the client forgets it. Its corpse shows once it has fallen.
    #[derive(Copy)]
    pub struct ShowDeath {
        pub serial: Serial,
        /// `Serial::NONE` if it leaves none.
        pub corpse: Serial,
        ..[0; 4]
    }

    /// 0xBF/0x2C: the player uses an item on a target in one go, as the bandage macros do.
    #[derive(Copy)]
    pub struct UseOn {
        pub item: Serial,
        pub target: Serial,
    }

    /// 0x2C: the player has died. ClassicUO answers by asking for peace mode.
    #[derive(Copy)]
    pub struct DeathScreen {
        /// ClassicUO does nothing for 1.
        pub kind: u8,
    }

    /// 0x89: which of a corpse's contents it is drawn wearing.
    pub struct CorpseClothes {
        pub corpse: Serial,
        pub clothes: Vec<CorpseGarment> as UntilZero<1, 64>,
    }

    /// An entry of [`CorpseClothes`].
    #[derive(Copy)]
    pub struct CorpseGarment {
        pub layer: Layer as FromOne,
        pub serial: Serial,
    }

    /// 0x12: a macro of the client's.
    pub struct TextCommand {
        pub kind: u8,
        /// For a spell book it is one byte, with no terminator.
        pub text: String as ToEnd<Latin, 64>,
    }
}

impl DeathScreen {
    pub const DEAD: Self = Self { kind: 2 };
}

impl TextCommand {
    pub const USE_SKILL: u8 = 0x24;
    /// The text is the spell's number and the book's serial.
    pub const CAST_FROM_BOOK: u8 = 0x27;
    /// The text is one byte, for the school.
    pub const OPEN_SPELLBOOK: u8 = 0x43;
    /// The text is the spell's number.
    pub const CAST: u8 = 0x56;
    pub const OPEN_DOOR: u8 = 0x58;
    /// The text is `bow` or `salute`.
    pub const GESTURE: u8 = 0xC7;
}

struct FromOne;

impl Layout<Layer> for FromOne {
    fn put(layer: &Layer, w: &mut Writer) {
        (layer.number() + 1).put(w);
    }

    fn get(r: &mut Reader) -> Result<Layer, Fault> {
        Layer::from_number(r.get::<u8>()?.saturating_sub(1)).ok_or(Fault::Invalid("Layer"))
    }
}
