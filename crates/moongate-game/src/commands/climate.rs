//! `.time`, `.globallight`, `.weather`, `.season` and `.music`.

use moongate_values::{Music, Named};
use moongate_world::MobileId;

use super::Outcome;
use crate::Caller;
use crate::climate::{MAX_DARKNESS, WEATHER_KINDS};
use crate::messages::Message;
use crate::state::State;

impl State {
    pub(super) fn time(&mut self, player: MobileId, arguments: &[&str]) -> Outcome {
        let (Some(here), []) = (self.spot_of(player), arguments) else {
            return Outcome::Misused;
        };
        let time = self.time_at(here.map, here.point.x);
        Outcome::Done(self.text(Message::TimeIs, &[&time]))
    }

    pub(super) fn global_light(&mut self, _: Caller, arguments: &[&str]) -> Outcome {
        let darkness = match arguments {
            [] => None,
            [number] => match number.parse() {
                Ok(darkness @ ..=MAX_DARKNESS) => Some(darkness),
                _ => return Outcome::Misused,
            },
            _ => return Outcome::Misused,
        };
        self.force_darkness(darkness);
        Outcome::Done(match darkness {
            Some(darkness) => self.text(Message::LightForced, &[&darkness]),
            None => self.text(Message::LightFreed, &[]),
        })
    }

    pub(super) fn weather(&mut self, player: MobileId, arguments: &[&str]) -> Outcome {
        let (Some(here), [] | [_]) = (self.spot_of(player), arguments) else {
            return Outcome::Misused;
        };
        if let Some(word) = arguments.first() {
            let mut kinds = WEATHER_KINDS.into_iter();
            let Some((_, kind)) = kinds.find(|(name, _)| name.eq_ignore_ascii_case(word)) else {
                return Outcome::Misused;
            };
            if !self.force_weather(here, kind) {
                return Outcome::Failed(self.text(Message::NoWeatherProfile, &[]));
            }
        }
        let (profile, weather) = (self.weather_profile_at(here), self.weather_above(here));
        let named = WEATHER_KINDS.iter().find(|(_, kind)| *kind == weather.kind);
        let kind = named.map_or(String::new(), |(name, _)| name.to_ascii_lowercase());
        let (density, temperature) = (weather.density, weather.temperature);
        Outcome::Done(self.text(
            Message::WeatherIs,
            &[&profile, &kind, &density, &temperature],
        ))
    }

    pub(super) fn season(&mut self, player: MobileId, arguments: &[&str]) -> Outcome {
        let (Some(here), [] | [_]) = (self.spot_of(player), arguments) else {
            return Outcome::Misused;
        };
        if let Some(word) = arguments.first() {
            let season = word.parse().ok();
            if season.is_none() && !word.eq_ignore_ascii_case("auto") {
                return Outcome::Misused;
            }
            self.force_season(here.map, season);
        }
        let local = self.season_at(here);
        let general = self.season_of(here.map).unwrap_or(local);
        Outcome::Done(self.text(Message::SeasonIs, &[&general, &here.map, &local]))
    }

    pub(super) fn music(&mut self, player: MobileId, arguments: &[&str]) -> Outcome {
        let (Some(here), [] | [_]) = (self.spot_of(player), arguments) else {
            return Outcome::Misused;
        };
        let Some(word) = arguments.first() else {
            let name = self.music_at(here).map_or("none", Named::name);
            return Outcome::Done(self.text(Message::MusicIs, &[&name]));
        };
        let numbered = word.parse().ok().and_then(Music::from_number);
        let Some(music) = numbered.or_else(|| word.parse().ok()) else {
            return Outcome::Failed(self.text(Message::UnknownMusic, &[word]));
        };
        let track = music.number();
        self.send(player, moongate_protocol::Music { track });
        Outcome::Done(self.text(Message::MusicPlayed, &[&music]))
    }
}
