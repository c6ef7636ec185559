use std::fmt;
use std::str::FromStr;

use crate::wire::wire_struct;

wire_struct! {
    /// The version that a client gives for itself, such as 7.0.102.3.
    #[derive(Copy, PartialOrd, Ord, Hash)]
    pub struct ClientVersion {
        pub major: u32,
        pub minor: u32,
        pub revision: u32,
        pub patch: u32,
    }
}

impl ClientVersion {
    /// The oldest version whose layouts this crate knows.
    pub const OLDEST: Self = Self::new(7, 0, 0, 0);
    /// A recent version, with the newest layouts.
    pub const RECENT: Self = Self::new(7, 0, 102, 3);

    pub const fn new(major: u32, minor: u32, revision: u32, patch: u32) -> Self {
        Self {
            major,
            minor,
            revision,
            patch,
        }
    }

    pub fn is_supported(self) -> bool {
        self >= Self::OLDEST
    }

    pub fn layouts(self) -> Layouts {
        let since = |revision, patch| self >= Self::new(7, 0, revision, patch);
        Layouts {
            high_seas: since(9, 0),
            located_cities: since(13, 0),
            four_skills: since(16, 0),
            worn_hue_always: since(33, 1),
        }
    }
}

impl fmt::Display for ClientVersion {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(
            f,
            "{}.{}.{}.{}",
            self.major, self.minor, self.revision, self.patch
        )
    }
}

impl FromStr for ClientVersion {
    type Err = BadVersion;

    fn from_str(text: &str) -> Result<Self, BadVersion> {
        let parts: Result<Vec<u32>, _> = text.trim().splitn(4, '.').map(str::parse).collect();
        match parts.as_deref() {
            Ok(&[major, minor, revision]) => Ok(Self::new(major, minor, revision, 0)),
            Ok(&[major, minor, revision, patch]) => Ok(Self::new(major, minor, revision, patch)),
            _ => Err(BadVersion),
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[error("a client version is three or four numbers, such as 7.0.102.3")]
pub struct BadVersion;

/// Every choice of layout that depends on the client's version.
///
/// Clients with equal `Layouts` read the same bytes, so a broadcast is encoded once for each.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Layouts {
    /// 0x24 and 0xF3 end with two more bytes.
    pub(crate) high_seas: bool,
    /// A city of 0xA9 has a place and a description.
    pub(crate) located_cities: bool,
    /// A character is created with 0xF8 and four skills, not 0x00 and three.
    pub(crate) four_skills: bool,
    /// Equipment in 0x78 always has a hue, not only when bit 15 of its graphic says so.
    pub(crate) worn_hue_always: bool,
}

impl Layouts {
    /// The layouts of 7.0.33.1 and later.
    pub const NEWEST: Self = Self {
        high_seas: true,
        located_cities: true,
        four_skills: true,
        worn_hue_always: true,
    };

    /// How many skills the client lets a new character choose.
    pub const fn starting_skills(self) -> usize {
        if self.four_skills { 4 } else { 3 }
    }
}

impl Default for Layouts {
    fn default() -> Self {
        Self::NEWEST
    }
}
