//! Regions and weather.

use std::{cmp::Reverse, collections::BTreeMap};

use moongate_content::{Region, RegionFile, Weather, WeatherFile};
use moongate_values::{MapId, Named};

use super::declared::Declared;
use crate::catalog::Templates;
use crate::files::Place;
use crate::graph;
use crate::registry::Registry;
use crate::report::Report;

const FOLDER: &str = "data/regions/";

pub(super) fn weather(report: &mut Report<'_>) -> Templates<Weather> {
    const PATH: &str = "data/weather.toml";
    let entries = report.entries(PATH, "weather", |file: WeatherFile| file.weather);
    for (at, profile) in &entries {
        let (min, max) = (profile.min_temperature, profile.max_temperature);
        if min > max && report.is_sound(*at) {
            let message = format!("`min_temperature` ({min}) is above `max_temperature` ({max})");
            report.error(at.key("min_temperature"), "conflict", message);
        }
    }
    Declared::new(
        "weather profile",
        PATH,
        entries,
        |profile| &profile.name,
        report,
    )
    .build(|_, profile| profile)
}

pub(super) fn check_weather(
    at: Place<'_>,
    name: &str,
    profiles: &Registry,
    report: &mut Report<'_>,
) {
    if name != "none" {
        profiles.resolve(at.key("weather"), name, report);
    }
}

/// The regions of each map, the one that wins an overlap first.
pub(super) fn compile(weather: &Registry, report: &mut Report<'_>) -> BTreeMap<MapId, Vec<Region>> {
    let (claimed, files) = (report.claim(FOLDER), report.files);
    let (mut by_map, mut maps) = (BTreeMap::new(), Vec::new());
    for (top, file) in report.read::<RegionFile>(&claimed) {
        for (at, region) in top.each("region", &file.region) {
            check_weather(at, &region.weather, weather, report);
        }
        let regions = resolve(top, file.region, report);
        match MapId::from_name(files[top.file].stem()) {
            Ok(map) => {
                maps.push((top, map));
                by_map.insert(map, regions);
            }
            Err(error) => {
                let help = report.suggestion(&error.text, error.known.iter().copied());
                report
                    .error(
                        top,
                        "unknown-name",
                        format!("a file of regions is named after its map: {error}"),
                    )
                    .help(help);
            }
        }
    }
    report.unique("the file of regions for", maps);
    by_map
}

fn resolve(top: Place<'static>, mut regions: Vec<Region>, report: &mut Report<'_>) -> Vec<Region> {
    let names: Vec<_> = top
        .each("region", &regions)
        .map(|(at, region)| (at, region.name.as_deref().unwrap_or_default()))
        .collect();
    let mut registry = Registry::new(
        "region",
        &report.files[top.file].key,
        names.into_iter(),
        report,
    );
    let mut links = Vec::new();
    for (index, (at, region)) in top.each("region", &regions).enumerate() {
        let parent = region
            .parent
            .as_ref()
            .and_then(|name| registry.link(index, at.key("parent"), name, report));
        links.push(Vec::from_iter(parent));
    }
    let mut depths = vec![0; regions.len()];
    for index in graph::order(
        &links,
        &mut registry.broken,
        |index| &registry.ids[index],
        report,
    ) {
        if let Some(parent) = links[index].first().map(|link| link.to) {
            depths[index] = depths[parent] + 1;
            regions[index].music = regions[index].music.or(regions[parent].music);
            regions[index].season = regions[index].season.or(regions[parent].season);
        }
    }
    let mut ranked: Vec<_> = regions.into_iter().zip(depths).collect();
    ranked.sort_by_key(|(region, depth)| Reverse((region.priority, *depth)));
    ranked.into_iter().map(|(region, _)| region).collect()
}
