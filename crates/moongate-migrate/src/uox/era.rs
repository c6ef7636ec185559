use std::fmt;
use std::str::FromStr;

const NAMES: [&str; 11] = [
    "uo", "t2a", "uor", "td", "lbr", "aos", "se", "ml", "sa", "hs", "tol",
];

/// An expansion of the game: UOX3's `CORESHARDERA`. Earlier ones are less.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Era(u8);

impl Era {
    /// The era that a tag such as `getlbr` is for.
    pub(super) fn of_get(tag: &str) -> Option<Self> {
        Self::named(tag.strip_prefix("get")?)
    }

    /// What `teleport.scp` calls it.
    pub(super) fn number(self) -> i32 {
        i32::from(self.0) + 1
    }

    fn named(name: &str) -> Option<Self> {
        let mut eras = (0..).zip(NAMES);
        let (index, _) = eras.find(|(_, known)| known.eq_ignore_ascii_case(name.trim()))?;
        Some(Self(index))
    }
}

impl FromStr for Era {
    type Err = String;

    fn from_str(name: &str) -> Result<Self, String> {
        Self::named(name).ok_or_else(|| format!("the eras are {}", NAMES.join(", ")))
    }
}

impl fmt::Display for Era {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(NAMES[usize::from(self.0)])
    }
}
