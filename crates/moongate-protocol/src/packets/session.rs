//! Entering and leaving the world, and what a client says of itself.

use std::fmt;

use moongate_values::{Direction, Point3, Serial};

use crate::Fault;
use crate::wire::{Latin, Reader, ToEnd, Wide, Wire, Writer, wire_signal, wire_struct};

wire_struct! {
    /// 0x1B: gives the client its mobile. It drops what is said of the world before this.
    #[derive(Copy)]
    pub struct EnterWorld {
        pub serial: Serial,
        [0; 4] pub body: u16,
        pub at: Point3 as Wide,
        pub direction: Direction,
        [0, 0xFF, 0xFF, 0xFF, 0xFF, 0, 0, 0, 0] pub map_width: u16,
        pub map_height: u16,
        ..[0; 6]
    }

    /// 0xBD: the client's version as free text.
    pub struct ReportVersion {
        pub text: String as ToEnd<Latin, 64>,
    }

    /// 0xBF/0x0B: the player's language.
    #[derive(Copy)]
    pub struct ReportLanguage {
        pub language: Language,
    }

    /// 0x73, both ways: the server echoes it.
    #[derive(Copy)]
    pub struct Ping {
        pub number: u8,
    }

    /// 0xC8, both ways: the client asks, the server decides. The client forgets what is farther.
    #[derive(Copy)]
    pub struct ViewRange {
        pub tiles: u8,
    }

    /// 0xD1: answers a [`LogoutRequest`].
    #[derive(Copy)]
    pub struct LogoutReply {
        pub allowed: bool,
    }
}

wire_signal! {
    /// 0x55: after [`EnterWorld`], makes the client show the world.
    pub struct LoginComplete = [];
    /// 0xD1: the player wants to log out.
    pub struct LogoutRequest = [0];
    /// 0x01: EA's client is about to close the connection.
    pub struct Disconnect = [0xFF; 4];
}

/// A language as Windows abbreviates it: three capitals, such as `ENU` or `ITA`.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct Language([u8; 3]);

impl Language {
    pub const ENGLISH: Self = Self(*b"ENU");

    /// The language with this code, if it is three letters.
    pub fn new(code: &str) -> Option<Self> {
        Self::from_letters(code.as_bytes().try_into().ok()?)
    }

    pub fn as_str(&self) -> &str {
        str::from_utf8(&self.0).expect("a language is ASCII letters")
    }

    fn from_letters(letters: [u8; 3]) -> Option<Self> {
        let capitals = letters.map(|letter| letter.to_ascii_uppercase());
        capitals
            .iter()
            .all(u8::is_ascii_uppercase)
            .then_some(Self(capitals))
    }
}

impl Default for Language {
    fn default() -> Self {
        Self::ENGLISH
    }
}

impl fmt::Debug for Language {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(self.as_str())
    }
}

/// The code is a free setting in ClassicUO, so what is not a language reads as English.
impl Wire for Language {
    fn put(&self, w: &mut Writer) {
        w.bytes(&self.0);
        w.zeros(1);
    }

    fn get(r: &mut Reader) -> Result<Self, Fault> {
        let [letters @ .., _] = r.array::<4>()?;
        Ok(Self::from_letters(letters).unwrap_or_default())
    }
}
