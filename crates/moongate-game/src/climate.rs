//! The light, season, weather and music around each player. A client is sent only what differs
//! from what it has.

mod lamps;
mod light;
mod weather;

use std::collections::BTreeMap;
use std::time::Duration;

use moongate_protocol::{Music, SetLight, SetSeason, SetWeather, WeatherKind};
use moongate_values::{MapId, Season};
use moongate_world::{MobileId, Spot};

pub(crate) use self::lamps::LampPosts;
pub(crate) use self::light::MAX_DARKNESS;
pub(crate) use self::weather::{WEATHER_KINDS, Weather};
use crate::state::State;
use crate::timers::Timer;

const CHECK_INTERVAL: Duration = Duration::from_secs(5);
/// ClassicUO ends any weather after six minutes.
const RENEW_WEATHER_AFTER: Duration = Duration::from_secs(350);
const YEAR: [Season; 4] = [Season::Spring, Season::Summer, Season::Fall, Season::Winter];

/// What staff and scripts have put in place of the rules, until the server stops.
#[derive(Default)]
pub(crate) struct Overrides {
    darkness: Option<u8>,
    seasons: BTreeMap<MapId, Season>,
    /// For a profile, the game hour and its weather.
    weather: BTreeMap<String, (u64, WeatherKind)>,
}

/// What a player's client has been sent.
#[derive(Clone, Copy, Default)]
pub(crate) struct ShownClimate {
    darkness: Option<u8>,
    season: Option<Season>,
    music: Option<moongate_values::Music>,
    /// With the uptime at which it was sent.
    weather: Option<(Weather, Duration)>,
}

impl State {
    pub(crate) fn check_climate(&mut self) {
        self.show_climate_to_all();
        (self.timers).set(self.now.uptime + CHECK_INTERVAL, Timer::Climate);
    }

    pub(crate) fn show_climate(&mut self, id: MobileId) {
        let (Some(player), Some(spot)) = (self.players.get(&id), self.spot_of(id)) else {
            return;
        };
        let shown = player.climate;
        let (darkness, season) = (self.darkness_at(spot), self.season_at(spot));
        let music = self.music_at(spot);
        if shown.darkness != Some(darkness) {
            self.send(id, SetLight { darkness });
        }
        // The client shows the dead desolation by itself, and the old season when they are raised.
        let season = shown.season.filter(|_| self.is_dead(id)).unwrap_or(season);
        if shown.season != Some(season) {
            let track = music.and_then(|music| u8::try_from(music.number()).ok());
            let music = track.unwrap_or(SetSeason::NO_MUSIC);
            self.send(id, SetSeason { season, music });
        }
        if shown.music != music {
            let track = music.map(|music| music.number());
            self.send(id, track.map_or(Music::STOP, |track| Music { track }));
        }
        let weather = self.show_weather(id, spot, shown.weather);
        if let Some(player) = self.players.get_mut(&id) {
            player.climate = ShownClimate {
                darkness: Some(darkness),
                season: Some(season),
                music,
                weather,
            };
        }
    }

    /// Follows a packet that puts a player somewhere, on which the client drops its weather.
    pub(crate) fn restore_weather(&mut self, id: MobileId) {
        let player = self.players.get_mut(&id);
        if player.is_some_and(|player| player.climate.weather.take().is_some()) {
            self.show_climate(id);
        }
    }

    pub(crate) fn season_at(&self, spot: Spot) -> Season {
        let region = self.find_region(spot, |region| region.season.is_some());
        (region.and_then(|region| region.season))
            .or_else(|| self.season_of(spot.map))
            .unwrap_or(Season::Spring)
    }

    /// `None` for a map that the shard lacks.
    pub(crate) fn season_of(&self, map: MapId) -> Option<Season> {
        let (own, settings) = (
            self.catalog().map(map)?.season,
            &self.settings().ultima.world,
        );
        let first = YEAR.iter().position(|season| *season == own);
        let rotated = first.filter(|_| settings.season_rotation).map(|first| {
            let passed = self.shard_time().total_days() / u64::from(settings.days_per_season);
            YEAR[(first + (passed % 4) as usize) % YEAR.len()]
        });
        let forced = self.overrides.seasons.get(&map).copied();
        forced.or(rotated).or(Some(own))
    }

    /// `None` gives the map its own season back.
    pub(crate) fn force_season(&mut self, map: MapId, season: Option<Season>) {
        match season {
            Some(season) => self.overrides.seasons.insert(map, season),
            None => self.overrides.seasons.remove(&map),
        };
        self.show_climate_to_all();
    }

    pub(crate) fn music_at(&self, spot: Spot) -> Option<moongate_values::Music> {
        match self.find_region(spot, |region| region.music.is_some()) {
            Some(region) => region.music,
            None => self.catalog().map(spot.map)?.music,
        }
    }

    fn show_climate_to_all(&mut self) {
        for player in self.online() {
            self.show_climate(player);
        }
    }

    /// Returns what the client then shows.
    fn show_weather(
        &mut self,
        id: MobileId,
        spot: Spot,
        shown: Option<(Weather, Duration)>,
    ) -> Option<(Weather, Duration)> {
        let (weather, uptime) = (self.weather_at(spot), self.now.uptime);
        let is_dry = weather.kind == WeatherKind::None;
        match shown {
            None if is_dry => return None,
            Some((old, since)) if old == weather && uptime < since + RENEW_WEATHER_AFTER => {
                return shown;
            }
            // The client would ignore the kind that it shows.
            Some((old, _)) if old.kind == weather.kind => {
                self.send(id, SetWeather::from(Weather::dry(weather.temperature)));
            }
            _ => {}
        }
        self.send(id, SetWeather::from(weather));
        (!is_dry).then_some((weather, uptime))
    }
}
