//! Light, seasons, music and weather. Here a game minute lasts a second, and on the first day it
//! is 06:53 at the start.

use std::collections::BTreeMap;

use moongate_protocol::WeatherKind;
use moongate_scenario::ClientId;
use moongate_values::{Direction, Music, Season};

use super::{scripted, stage, stage_with};
use crate::shard::{MINUTE, ROOF_Y, SECOND, Shard, WALL_X, at};

const SETTINGS: &str = "config/moongate.toml";
const WEATHER: &str = "data/weather.toml";
const FAST: &str = "[ultima.world]\nseconds_per_uo_minute = 1\n";
const DOWNPOUR: &str = "[[weather]]
name = 'temperate'
rain_chance = 100
min_temperature = 10
max_temperature = 10
rain_temperature_drop = 3";
/// From two tiles east of the start: a cave, a grotto in it, and a cell.
const REGIONS: (&str, &str) = (
    "data/regions/trammel.toml",
    "[[region]]
name = 'Cave'
type = 'dungeon'
music = 'cave01'
season = 'desolation'
areas = ['(1498, 1620)..(1502, 1640)']
[[region]]
parent = 'Cave'
music = 'dungeon9'
areas = ['(1500, 1620)..(1502, 1640)']
[[region]]
type = 'jail'
areas = ['(1502, 1620)..(1504, 1640)']",
);

impl Shard {
    fn staff_says(&mut self, line: &str) -> String {
        let staff = self.staff();
        self.play(staff, |client| client.say(line));
        self.last_message(staff).to_owned()
    }

    fn falling(&self, id: ClientId) -> Option<WeatherKind> {
        self.view(id).weather.map(|weather| weather.kind)
    }
}

#[test]
fn dusk_and_dawn_come_by_degrees() {
    let (mut shard, ann) = stage_with("", &[(SETTINGS, FAST)]);
    shard.advance((22 * 60 - (6 * 60 + 53) + 5) * SECOND);
    let mut levels = Vec::new();
    for _hour in 0..10 {
        levels.push(shard.view(ann).darkness);
        shard.advance(MINUTE);
    }
    assert_eq!(levels, [0, 6, 12, 12, 12, 12, 12, 6, 0, 0]);
    shard.play(ann, |client| client.say(".time"));
    assert_eq!(shard.last_message(ann), "It is 08:05.");
}

#[test]
fn a_region_brings_its_light_season_and_music() {
    let (mut shard, ann) = stage_with("", &[REGIONS]);
    let (cave, grotto) = (Music::Cave01.number(), Music::Dungeon9.number());
    for (east, expected) in [
        (0, (0, Season::Spring, None)),
        (2, (26, Season::Desolation, Some(cave))),
        (4, (26, Season::Desolation, Some(grotto))),
        (6, (9, Season::Spring, None)),
        (8, (0, Season::Spring, None)),
    ] {
        shard.run_to(ann, at(east, 0));
        let view = shard.view(ann);
        assert_eq!((view.darkness, view.season, view.music), expected, "{east}");
    }
    shard.lua("mobile.teleport(ann, 1498, 1628, 0)");
    let here = "world.light_here(ann), mobile.light(ann), world.season_here(ann), world.season(1)";
    assert_eq!(shard.lua(here), "26 26 4 0");
    shard.disconnect(ann);
    assert_eq!(shard.lua(here), "nil nil nil 0");
    let ann = shard.enter("Ann");
    assert_eq!(shard.view(ann).darkness, 26);
    assert_eq!(shard.view(ann).music, Some(cave));
}

#[test]
fn a_reload_shows_at_once() {
    let (mut shard, ann) = stage("");
    shard.reload(scripted("", &[(SETTINGS, "[ultima.world]\nday_light = 4")]));
    assert_eq!(shard.view(ann).darkness, 4);
}

#[test]
fn the_global_light_holds_everywhere_until_it_is_cleared() {
    let (mut shard, ann) = stage_with("", &[REGIONS]);
    shard.run_to(ann, at(2, 0));
    shard.staff_says(".globallight 3");
    assert_eq!(shard.view(ann).darkness, 3);
    assert!(shard.staff_says(".globallight 32").starts_with("Usage"));
    assert_eq!(shard.lua("world.global_light()"), "3");
    shard.console("globallight").unwrap().unwrap();
    assert_eq!(shard.view(ann).darkness, 26);
    assert_eq!(shard.lua("world.set_global_light(32)"), "false");
    shard.logged_once(&["0 to 31"]);
    shard.lua("world.set_global_light(20)");
    assert_eq!(shard.view(ann).darkness, 20);
    let cleared = shard.lua("world.clear_global_light(), world.global_light()");
    assert_eq!((&*cleared, shard.view(ann).darkness), ("true nil", 26));
}

#[test]
fn seasons_rotate_from_each_maps_own_and_start_no_music() {
    let settings = format!("{FAST}season_rotation = true\ndays_per_season = 1");
    let (mut shard, ann) = stage_with("", &[(SETTINGS, &settings)]);
    assert_eq!(shard.lua("world.season(1), world.season(0)"), "0 1");
    shard.advance(24 * MINUTE + 5 * SECOND);
    assert_eq!(shard.view(ann).season, Season::Summer);
    assert_eq!(shard.view(ann).music, None);
    shard.crash(48 * MINUTE);
    assert_eq!(shard.lua("world.season(1), world.season(0)"), "3 0");
}

#[test]
fn staff_and_scripts_set_the_season_of_one_map() {
    let (mut shard, ann) = stage("");
    let answer = shard.staff_says(".season Winter");
    assert_eq!(answer, "The season is winter on trammel, and winter here.");
    assert_eq!(shard.view(ann).season, Season::Winter);
    assert_eq!(shard.lua("world.season(0) == SeasonType.Summer"), "true");
    assert!(shard.staff_says(".season monsoon").starts_with("Usage"));
    shard.staff_says(".season auto");
    assert_eq!(shard.view(ann).season, Season::Spring);
    shard.lua("world.set_season(ann, SeasonType.Fall)");
    assert_eq!(shard.view(ann).season, Season::Fall);
    shard.lua("world.clear_season(ann)");
    assert_eq!(shard.view(ann).season, Season::Spring);
}

#[test]
fn staff_try_a_track_by_name_or_number() {
    let (mut shard, ann) = stage("");
    assert_eq!(shard.staff_says(".music"), "The music of this place: none.");
    assert_eq!(shard.staff_says(".music 9"), "Playing britain1.");
    assert_eq!(shard.staff_says(".music polka"), "Unknown music: polka.");
    shard.staff_says(".music Yew");
    let staff = shard.staff();
    assert_eq!(shard.view(staff).music, Some(Music::Yew.number()));
    assert_eq!(shard.view(ann).music, None);
}

#[test]
fn it_is_dry_under_a_roof_and_in_a_region_without_a_profile() {
    let (mut shard, ann) = stage_with("", &[(WEATHER, DOWNPOUR), REGIONS]);
    let rain = shard.view(ann).weather.unwrap();
    assert_eq!((rain.kind, rain.temperature), (WeatherKind::Rain, 7));
    let expected = format!("{{density={} kind=0 temperature=7}}", rain.density);
    assert_eq!(shard.lua("world.weather(ann)"), expected);
    shard.run_to(ann, at(0, ROOF_Y));
    assert_eq!(shard.falling(ann), None);
    let here = "world.weather(ann).kind, world.weather_profile(ann)";
    assert_eq!(shard.lua(here), "255 temperate");
    shard.run_to(ann, at(0, 0));
    assert_eq!(shard.view(ann).weather, Some(rain));
    shard.run_to(ann, at(2, 0));
    assert_eq!((shard.falling(ann), &*shard.lua(here)), (None, "255 none"));
    assert_eq!(shard.lua("world.set_weather(ann, 0)"), "false");
    shard.staff_says(".go 1498,1628");
    assert!(
        shard
            .staff_says(".weather rain")
            .contains("no weather profile")
    );
}

#[test]
fn the_rain_goes_on_after_a_teleport_and_a_refused_step() {
    let (mut shard, ann) = stage_with("", &[(WEATHER, DOWNPOUR)]);
    shard.lua(&format!(
        "mobile.teleport(ann, {}, 1628, 0)",
        at(WALL_X - 1, 0).x
    ));
    assert_eq!(shard.falling(ann), Some(WeatherKind::Rain));
    shard.act(ann, |client| client.run(Direction::East, 1));
    shard.advance(SECOND);
    assert_eq!(shard.view(ann).step_refusals.len(), 1);
    assert_eq!(shard.falling(ann), Some(WeatherKind::Rain));
}

#[test]
fn forced_weather_lasts_until_the_next_game_hour() {
    let (mut shard, ann) = stage_with("", &[(WEATHER, DOWNPOUR)]);
    assert!(
        shard
            .staff_says(".weather SNOW")
            .contains("temperate: snow")
    );
    assert_eq!(shard.falling(ann), Some(WeatherKind::Snow));
    shard.lua("world.set_weather(ann, WeatherKindType.None)");
    shard.advance(4 * MINUTE);
    assert_eq!(shard.falling(ann), None);
    shard.advance(MINUTE + 5 * SECOND);
    assert_eq!(shard.falling(ann), Some(WeatherKind::Rain));
    assert_eq!(shard.lua("world.set_weather(ann, 3)"), "false");
    shard.logged_once(&["3 is no `WeatherKindType`"]);
}

#[test]
fn hours_keep_to_the_chances_and_snow_needs_cold() {
    let profile = "[[weather]]\nname = 'temperate'\nstorm_chance = 25\nsnow_chance = 100
rain_chance = 50\nsnow_threshold = 5\nmin_temperature = 5\nmax_temperature = 9\ncold_chance = 50";
    let (mut shard, ann) = stage_with("", &[(WEATHER, profile), (SETTINGS, FAST)]);
    let mut hours = BTreeMap::new();
    shard.advance(10 * SECOND);
    for _ in 0..240 {
        let weather = shard.view(ann).weather;
        if let Some(weather) = weather {
            assert!((10..=70).contains(&weather.density));
            let density = shard.lua("world.weather(ann).density");
            assert_eq!(weather.density.to_string(), density);
            let is_cold = weather.temperature < 5;
            assert_ne!(
                weather.kind,
                if is_cold {
                    WeatherKind::Rain
                } else {
                    WeatherKind::Snow
                }
            );
        }
        *hours.entry(weather.map(|it| it.kind as u8)).or_insert(0) += 1;
        shard.advance(MINUTE);
    }
    assert_eq!(hours.len(), 4, "{hours:?}");
    assert!(
        (40..=80).contains(&hours[&Some(WeatherKind::Storm as u8)]),
        "{hours:?}"
    );
}

#[test]
fn lamp_posts_are_told_of_each_change_once() {
    let script = "lit, calls = 0, 0
function thing.on_darkness(_, dark) lit, calls = lit + (dark and 1 or 0), calls + 1 end";
    let (mut shard, _) = stage(script);
    shard.add("stone", at(1, 1));
    for row in 0..10 {
        shard.lua(&format!(
            "for x = 1, 25 do local post = item.create('stone', 'trammel', 1400 + x, 1500 + {row}, 0) \
             item.set_prop(post, 'decoration_type', 'LampPost2') end"
        ));
    }
    shard.advance(MINUTE);
    assert_eq!(shard.lua("lit, calls"), "0 250");
    shard.lua("world.set_global_light(5)");
    shard.advance(MINUTE);
    assert_eq!(shard.lua("lit, calls"), "0 250");
    shard.lua("world.set_global_light(6)");
    shard.advance(MINUTE);
    assert_eq!(shard.lua("lit, calls"), "250 500");
    shard.commit_and_crash();
    shard.advance(SECOND);
    assert_eq!(shard.lua("lit, calls"), "0 250");
}
