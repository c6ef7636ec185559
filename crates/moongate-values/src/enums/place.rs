use crate::named::named_enum;

named_enum! {
    /// A facet of the world.
    #[non_exhaustive]
    MapId(u8), "map" {
        Felucca => "felucca",
        Trammel => "trammel",
        Ilshenar => "ilshenar",
        Malas => "malas",
        Tokuno => "tokuno",
        TerMur => "termur",
    }
}

named_enum! {
    /// The season that the client draws a map in.
    #[non_exhaustive]
    Season(u8), "season" {
        Spring => "spring",
        Summer => "summer",
        Fall => "fall",
        Winter => "winter",
        Desolation => "desolation",
    }
}

named_enum! {
    /// One of the eight ways to face or step.
    Direction(u8), "direction" {
        North => "north",
        NorthEast => "north_east",
        East => "east",
        SouthEast => "south_east",
        South => "south",
        SouthWest => "south_west",
        West => "west",
        NorthWest => "north_west",
    }
}

impl Direction {
    /// What one step adds to `x` and `y`.
    pub const fn offset(self) -> (i16, i16) {
        match self {
            Self::North => (0, -1),
            Self::NorthEast => (1, -1),
            Self::East => (1, 0),
            Self::SouthEast => (1, 1),
            Self::South => (0, 1),
            Self::SouthWest => (-1, 1),
            Self::West => (-1, 0),
            Self::NorthWest => (-1, -1),
        }
    }

    /// The direction `eighths` of a full turn clockwise; negative turns the other way.
    pub fn turned(self, eighths: i8) -> Self {
        let number = self.number().wrapping_add_signed(eighths) % 8;
        <Self as crate::Named>::ALL[usize::from(number)]
    }

    /// Whether a step changes both `x` and `y`.
    pub const fn is_diagonal(self) -> bool {
        self.number() % 2 == 1
    }
}
