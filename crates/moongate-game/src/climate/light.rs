//! How dark a spot is.

use moongate_values::RegionType;
use moongate_world::Spot;

use crate::clock::GameTime;
use crate::state::State;

pub(crate) const MAX_DARKNESS: u8 = 31;
const DAWN_HOUR: i32 = 4;
const DUSK_HOUR: i32 = 22;
const TWILIGHT_MINUTES: i32 = 120;

impl State {
    pub(crate) fn darkness_at(&self, spot: Spot) -> u8 {
        if let Some(darkness) = self.forced_darkness() {
            return darkness;
        }
        let settings = &self.settings().ultima.world;
        let is_sunless = |kind| matches!(kind, RegionType::Dungeon | RegionType::Jail);
        match self.find_region(spot, |region| is_sunless(region.kind)) {
            Some(region) if region.kind == RegionType::Jail => settings.jail_light,
            Some(_) => settings.dungeon_light,
            None => {
                let time = self.time_at(spot.map, spot.point.x);
                darkness_outdoors(time, settings.day_light, settings.night_light)
            }
        }
    }

    pub(crate) fn forced_darkness(&self) -> Option<u8> {
        self.overrides.darkness
    }

    /// Makes it equally dark everywhere, or with `None` ends that.
    pub(crate) fn force_darkness(&mut self, darkness: Option<u8>) {
        self.overrides.darkness = darkness;
        self.show_climate_to_all();
    }
}

fn darkness_outdoors(time: GameTime, day: u8, night: u8) -> u8 {
    let minute = i32::from(time.hours()) * 60 + i32::from(time.minutes());
    let (from, to, start_hour) = match minute < DUSK_HOUR * 60 {
        true => (night, day, DAWN_HOUR),
        false => (day, night, DUSK_HOUR),
    };
    let passed = (minute - start_hour * 60).clamp(0, TWILIGHT_MINUTES);
    let change = (i32::from(to) - i32::from(from)) * passed / TWILIGHT_MINUTES;
    u8::try_from(i32::from(from) + change).expect("it lies between two bytes")
}
