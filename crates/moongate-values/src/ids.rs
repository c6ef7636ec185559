use std::fmt;

/// The number by which the client and the server refer to one item or mobile.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Serial(pub u32);

impl Serial {
    /// No item or mobile.
    pub const NONE: Self = Self(0);

    /// Whether the number lies in the range that the client takes for mobiles.
    pub const fn is_mobile(self) -> bool {
        matches!(self.0, 1..0x4000_0000)
    }

    /// Whether the number lies in the range that the client takes for items.
    pub const fn is_item(self) -> bool {
        matches!(self.0, 0x4000_0000..0x8000_0000)
    }
}

impl fmt::Display for Serial {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "0x{:08X}", self.0)
    }
}

/// A picture in the client's item art; `item_id` in content files.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Graphic(pub u16);

impl fmt::Display for Graphic {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "0x{:04X}", self.0)
    }
}

/// A colour in the client's hue table.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Hue(pub u16);

impl Hue {
    /// The picture's own colours.
    pub const NONE: Self = Self(0);
}

impl fmt::Display for Hue {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "0x{:04X}", self.0)
    }
}
