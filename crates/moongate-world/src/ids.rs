use std::fmt;
use std::ops::Add;
use std::time::Duration;

use moongate_values::Serial;

use crate::serials::{ITEM_SERIALS, MOBILE_SERIALS};

/// The serial of an item. It may be stale: look-ups then find nothing.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct ItemId(pub(crate) u32);

impl ItemId {
    pub fn from_serial(serial: Serial) -> Option<Self> {
        ITEM_SERIALS.contains(&serial.0).then_some(Self(serial.0))
    }

    pub fn serial(self) -> Serial {
        Serial(self.0)
    }
}

impl fmt::Display for ItemId {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.serial().fmt(f)
    }
}

/// The serial of a mobile. It may be stale: look-ups then find nothing.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct MobileId(pub(crate) u32);

impl MobileId {
    pub fn from_serial(serial: Serial) -> Option<Self> {
        MOBILE_SERIALS.contains(&serial.0).then_some(Self(serial.0))
    }

    /// The serials of its hair and its beard, which the client takes for worn items.
    pub fn hair_serials(self) -> [Serial; 2] {
        let first = ITEM_SERIALS.end() + 1 + self.0 * 2;
        [Serial(first), Serial(first + 1)]
    }

    pub fn serial(self) -> Serial {
        Serial(self.0)
    }
}

impl fmt::Display for MobileId {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.serial().fmt(f)
    }
}

/// The account that owns a character. Accounts themselves live outside the world.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct AccountId(pub u32);

/// Calendar time in milliseconds since the Unix epoch, for what goes on while the server is down.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct WallTime(pub u64);

impl Add<Duration> for WallTime {
    type Output = Self;

    fn add(self, duration: Duration) -> Self {
        let millis = u64::try_from(duration.as_millis()).unwrap_or(u64::MAX);
        Self(self.0.saturating_add(millis))
    }
}
