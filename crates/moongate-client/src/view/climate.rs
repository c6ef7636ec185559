//! Season, weather and music.

use moongate_protocol::{Music, SetSeason, SetWeather, WeatherKind};

use super::View;

/// ClassicUO ignores a track from this number on.
const TRACKS: u8 = 150;

impl View {
    pub(super) fn set_season(&mut self, set: SetSeason) {
        self.season = set.season;
        if self.music.is_none() && set.music < TRACKS {
            self.music = Some(set.music.into());
        }
    }

    pub(super) fn set_weather(&mut self, set: SetWeather) {
        if self.weather.is_none_or(|shown| shown.kind != set.kind) {
            self.weather = (set.kind != WeatherKind::None && set.density > 0).then_some(set);
        }
    }

    pub(super) fn play_music(&mut self, music: Music) {
        self.music = (music != Music::STOP).then_some(music.track);
    }
}
