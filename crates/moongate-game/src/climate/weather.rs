//! The weather follows from a profile and the hour alone, so neither a restart nor a reload
//! changes it, and it takes nothing from the rolls of play.

use std::ops::RangeInclusive;

use moongate_content::Weather as Profile;
use moongate_protocol::{SetWeather, WeatherKind};
use moongate_world::Spot;
use rand::rngs::Xoshiro256PlusPlus;
use rand::{RngExt, SeedableRng};

use crate::state::State;

const DENSITY: RangeInclusive<u8> = 10..=70;

pub(crate) const WEATHER_KINDS: [(&str, WeatherKind); 4] = [
    ("Rain", WeatherKind::Rain),
    ("Storm", WeatherKind::Storm),
    ("Snow", WeatherKind::Snow),
    ("None", WeatherKind::None),
];

#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) struct Weather {
    pub(crate) kind: WeatherKind,
    pub(crate) density: u8,
    pub(crate) temperature: i16,
}

impl Weather {
    pub(super) fn dry(temperature: i16) -> Self {
        Self {
            kind: WeatherKind::None,
            density: 0,
            temperature,
        }
    }
}

impl From<Weather> for SetWeather {
    fn from(weather: Weather) -> Self {
        let beyond = if weather.temperature < 0 {
            i8::MIN
        } else {
            i8::MAX
        };
        Self {
            kind: weather.kind,
            density: weather.density,
            temperature: i8::try_from(weather.temperature).unwrap_or(beyond),
        }
    }
}

impl State {
    /// The name of the profile: the region's, or outside all regions the map's.
    pub(crate) fn weather_profile_at(&self, spot: Spot) -> &str {
        match self.region_at(spot) {
            Some(region) => &region.weather,
            None => (self.catalog().map(spot.map)).map_or("none", |map| &map.weather),
        }
    }

    /// What reaches someone who stands at a spot.
    pub(crate) fn weather_at(&self, spot: Spot) -> Weather {
        let weather = self.weather_above(spot);
        match weather.kind != WeatherKind::None
            && (self.is_indoors(spot) || self.is_under_a_roof(spot))
        {
            true => Weather::dry(weather.temperature),
            false => weather,
        }
    }

    /// What the sky does, roof or not.
    pub(crate) fn weather_above(&self, spot: Spot) -> Weather {
        let Some(profile) = self.catalog().weather(self.weather_profile_at(spot)) else {
            return Weather::dry(0);
        };
        let time = self.shard_time();
        let temperature = roll_temperature(profile, &mut dice(profile, b'd', time.total_days()));
        let mut dice = dice(profile, b'h', time.total_hours());
        let density = dice.random_range(DENSITY);
        let kind = match self.overrides.weather.get(&profile.name) {
            Some(&(hour, kind)) if hour == time.total_hours() => kind,
            _ => roll_kind(profile, temperature, &mut dice),
        };
        let drop = match kind {
            WeatherKind::None => return Weather::dry(temperature),
            WeatherKind::Rain => profile.rain_temperature_drop,
            WeatherKind::Storm => profile.storm_temperature_drop,
            WeatherKind::Snow => 0,
        };
        Weather {
            kind,
            density,
            temperature: temperature.saturating_sub(drop),
        }
    }

    /// Decides the rest of this hour wherever the spot's profile holds. False if it has none.
    pub(crate) fn force_weather(&mut self, spot: Spot, kind: WeatherKind) -> bool {
        let Some(profile) = self.catalog().weather(self.weather_profile_at(spot)) else {
            return false;
        };
        let (name, hour) = (profile.name.clone(), self.shard_time().total_hours());
        self.overrides.weather.insert(name, (hour, kind));
        self.show_climate_to_all();
        true
    }
}

/// The same rolls each time for one profile and one day or hour.
fn dice(profile: &Profile, unit: u8, number: u64) -> Xoshiro256PlusPlus {
    let mix = |seed: u64, byte| seed.wrapping_mul(257).wrapping_add(u64::from(byte));
    Xoshiro256PlusPlus::seed_from_u64(profile.name.bytes().chain([unit]).fold(number, mix))
}

fn roll_temperature(profile: &Profile, dice: &mut Xoshiro256PlusPlus) -> i16 {
    if happens(profile.cold_chance, dice) {
        profile.cold_temperature
    } else if happens(profile.heat_chance, dice) {
        profile.heat_temperature
    } else {
        dice.random_range(profile.min_temperature..=profile.max_temperature)
    }
}

fn roll_kind(profile: &Profile, temperature: i16, dice: &mut Xoshiro256PlusPlus) -> WeatherKind {
    if happens(profile.storm_chance, dice) {
        WeatherKind::Storm
    } else if temperature < profile.snow_threshold && happens(profile.snow_chance, dice) {
        WeatherKind::Snow
    } else if happens(profile.rain_chance, dice) {
        WeatherKind::Rain
    } else {
        WeatherKind::None
    }
}

fn happens(percent: u8, dice: &mut Xoshiro256PlusPlus) -> bool {
    dice.random_range(0..100) < percent
}
