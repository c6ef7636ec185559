//! The map that the player is on, and how it looks.

use moongate_values::{MapId, Season};

use crate::wire::wire_struct;

wire_struct! {
    /// 0xBF/0x08: the facet. On a change, the client forgets all but the player and what it carries.
    #[derive(Copy)]
    pub struct SetMap {
        pub map: MapId,
    }

    /// 0xBC: the season.
    #[derive(Copy)]
    pub struct SetSeason {
        pub season: Season,
        ..[1]
    }

    /// 0x4F: the light everywhere.
    #[derive(Copy)]
    pub struct SetLight {
        /// From 0, day, to 30, black.
        pub darkness: u8,
    }
}
