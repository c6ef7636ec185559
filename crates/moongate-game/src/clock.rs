//! The time of day. It follows from the wall clock alone, so a restart does not set it back.

use std::fmt;

use moongate_values::MapId;

use crate::state::State;

const MINUTES_PER_HOUR: u64 = 60;
const MINUTES_PER_DAY: u64 = 24 * MINUTES_PER_HOUR;
/// How many minutes each map is ahead of the one before it.
const MAP_LEAD: u64 = 320;
/// Going east, it is a minute later after so many tiles.
const TILES_PER_MINUTE: u16 = 16;

pub(crate) const MOON_PHASES: [&str; 8] = [
    "NewMoon",
    "WaxingCrescent",
    "FirstQuarter",
    "WaxingGibbous",
    "FullMoon",
    "WaningGibbous",
    "LastQuarter",
    "WaningCrescent",
];

/// The game's minutes since the start of 1970.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct GameTime(u64);

impl GameTime {
    pub(crate) fn hours(self) -> u8 {
        (self.0 % MINUTES_PER_DAY / MINUTES_PER_HOUR) as u8
    }

    pub(crate) fn minutes(self) -> u8 {
        (self.0 % MINUTES_PER_HOUR) as u8
    }

    pub(crate) fn total_hours(self) -> u64 {
        self.0 / MINUTES_PER_HOUR
    }

    pub(crate) fn total_days(self) -> u64 {
        self.0 / MINUTES_PER_DAY
    }
}

impl fmt::Display for GameTime {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{:02}:{:02}", self.hours(), self.minutes())
    }
}

impl State {
    /// The time on the west edge of the first map.
    pub(crate) fn shard_time(&self) -> GameTime {
        GameTime(self.now.wall.0 / self.millis_per_game_minute())
    }

    pub(crate) fn time_at(&self, map: MapId, x: u16) -> GameTime {
        let lead = MAP_LEAD * u64::from(map.number()) + u64::from(x / TILES_PER_MINUTE);
        GameTime(self.shard_time().0 + lead)
    }

    /// An index into [`MOON_PHASES`]. Each map has a moon, slower than that of the map before.
    pub(crate) fn moon_at(&self, map: MapId, x: u16) -> u8 {
        let minutes_per_phase = 10 + 20 * u64::from(map.number());
        (self.time_at(map, x).0 / minutes_per_phase % 8) as u8
    }

    fn millis_per_game_minute(&self) -> u64 {
        u64::from(self.settings().ultima.world.seconds_per_uo_minute) * 1000
    }
}
