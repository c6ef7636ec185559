//! The map that the player is on, and how it looks.

use moongate_values::{MapId, Season};

use crate::wire::{wire_enum, wire_struct};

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
        /// A track that ClassicUO starts if none is playing, or [`SetSeason::NO_MUSIC`].
        pub music: u8,
    }

    /// 0x4F: the light everywhere.
    #[derive(Copy)]
    pub struct SetLight {
        /// From 0, day, to 30, black.
        pub darkness: u8,
    }

    /// 0x65: the weather. ClassicUO ignores the kind that it already shows, and ends it by itself
    /// after six minutes, on a refused step, and when the player is put somewhere.
    #[derive(Copy)]
    pub struct SetWeather {
        pub kind: WeatherKind,
        /// The drops or flakes on the screen, up to 70.
        pub density: u8,
        pub temperature: i8,
    }
}

impl SetSeason {
    pub const NO_MUSIC: u8 = 0xFF;
}

wire_enum! {
    pub enum WeatherKind {
        Rain = 0,
        Storm = 1,
        Snow = 2,
        None = 0xFF,
    }
}
