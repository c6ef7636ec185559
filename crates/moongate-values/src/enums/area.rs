use crate::Direction;
use crate::named::named_enum;

named_enum! {
    /// The kind of ground that a room of an area has.
    #[non_exhaustive]
    Sector(u8), "sector" {
        Inside => "inside",
        City => "city",
        Field => "field",
        Forest => "forest",
        Hills => "hills",
        Mountain => "mountain",
        Desert => "desert",
        Swamp => "swamp",
        Cave => "cave",
        Water => "water",
        Air => "air",
        Tree => "tree",
    }
}

named_enum! {
    /// The way that an exit of a room leads.
    ExitDirection(u8), "direction" {
        North => "north",
        NorthEast => "north_east",
        East => "east",
        SouthEast => "south_east",
        South => "south",
        SouthWest => "south_west",
        West => "west",
        NorthWest => "north_west",
        Up => "up",
        Down => "down",
    }
}

impl ExitDirection {
    /// The way back.
    pub fn opposite(self) -> Self {
        match self {
            Self::Up => Self::Down,
            Self::Down => Self::Up,
            level => <Self as crate::Named>::ALL[usize::from((level.number() + 4) % 8)],
        }
    }

    /// The point of the compass, unless it leads up or down.
    pub const fn compass(self) -> Option<Direction> {
        Direction::from_number(self.number())
    }
}

named_enum! {
    /// What an item is for, where that has rules of its own.
    #[non_exhaustive]
    ItemKind(u8), "item kind" {
        Wand => "wand",
        Staff => "staff",
        Audio => "audio",
        Tree => "tree",
        Rock => "rock",
    }
}
