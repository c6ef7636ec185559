//! The live map: pictures of the ground, and the figures that the browser draws over them.

use std::sync::Arc;

use askama::Template;
use axum::extract::{Path, Query, State};
use axum::http::StatusCode;
use axum::http::header::{CACHE_CONTROL, CONTENT_TYPE};
use axum::response::{IntoResponse, Response};
use axum::{Extension, Json};
use moongate_templates::{Catalog, SpawnRegion};
use moongate_values::MapId;
use serde::Deserialize;
use serde_json::{Value, json};

use super::page::{Frame, show};
use super::players::{NO_ANSWER, visible_to};
use super::{Console, Shared};

/// The pixels along a picture's side.
const SIDE: u16 = 256;
/// A pixel stands for `1 << zoom` tiles, so every picture costs the same.
const MAX_ZOOM: u8 = 5;

#[derive(Template)]
#[template(path = "map.html")]
struct MapPage {
    frame: Frame,
    maps: Vec<String>,
    shown: String,
    size: (u16, u16),
    centre: (u16, u16),
}

#[derive(Deserialize)]
pub(super) struct View {
    map: Option<String>,
    x: Option<u16>,
    y: Option<u16>,
}

pub(super) async fn page(
    State(console): Shared,
    Extension(frame): Extension<Frame>,
    Query(view): Query<View>,
) -> Response {
    let catalog = console.catalog();
    let cities = catalog.starting_cities();
    let name = (view.map).or_else(|| Some(cities.first()?.map.to_string()));
    let Some((map, size)) = name.and_then(|name| find(&console, &name)) else {
        return frame.refuse(StatusCode::NOT_FOUND, "The shard has no such map.");
    };
    let city = cities.iter().find(|city| city.map == map);
    let home = city.map_or((size.0 / 2, size.1 / 2), |it| {
        (it.location.x, it.location.y)
    });
    show(&MapPage {
        frame,
        maps: catalog.maps().iter().map(|it| it.map.to_string()).collect(),
        shown: map.to_string(),
        size,
        centre: view.x.zip(view.y).unwrap_or(home),
    })
}

pub(super) async fn features(State(console): Shared, Path(name): Path<String>) -> Response {
    let Some((map, _)) = find(&console, &name) else {
        return StatusCode::NOT_FOUND.into_response();
    };
    let catalog = console.catalog();
    let list = move || Json(list_features(&catalog, map)).into_response();
    console.work(list).await
}

pub(super) async fn players(
    State(console): Shared,
    Extension(frame): Extension<Frame>,
    Path(name): Path<String>,
) -> Response {
    let Some((map, _)) = find(&console, &name) else {
        return StatusCode::NOT_FOUND.into_response();
    };
    let Some(players) = visible_to(&console, &frame).await else {
        return (StatusCode::SERVICE_UNAVAILABLE, NO_ANSWER).into_response();
    };
    let here = players.iter().filter(|it| it.spot.map == map);
    let dots = here.map(|it| json!({"name": it.name, "x": it.spot.point.x, "y": it.spot.point.y}));
    Json(dots.collect::<Value>()).into_response()
}

pub(super) async fn tile(
    State(console): Shared,
    Path((name, zoom, column, row)): Path<(String, u8, u16, u16)>,
) -> Response {
    let Some((map, size)) = find(&console, &name).filter(|_| zoom <= MAX_ZOOM) else {
        return StatusCode::NOT_FOUND.into_response();
    };
    let corner = |index: u16, size| index.checked_mul(SIDE << zoom).filter(|it| *it < size);
    let Some((left, top)) = corner(column, size.0).zip(corner(row, size.1)) else {
        return StatusCode::NOT_FOUND.into_response();
    };
    let maps = Arc::clone(&console.shard.pulse().overview.maps);
    let picture = console.work(move || {
        draw(|x, y| {
            let (x, y) = (left.checked_add(x << zoom)?, top.checked_add(y << zoom)?);
            maps.radar_colour(map, x, y)
        })
    });
    let headers = [
        (CONTENT_TYPE, "image/png"),
        (CACHE_CONTROL, "private, max-age=600"),
    ];
    (headers, picture.await).into_response()
}

/// The map of that name, with its width and height.
fn find(console: &Console, name: &str) -> Option<(MapId, (u16, u16))> {
    let (id, pulse) = (name.parse().ok()?, console.shard.pulse());
    let map = pulse.overview.maps.get(id)?;
    Some((id, (map.width(), map.height())))
}

/// Rectangles are `[x, y, width, height]`.
fn list_features(catalog: &Catalog, map: MapId) -> Value {
    let spawn = |region: &SpawnRegion| {
        let side = |from: u16, to: u16| u32::from(to.abs_diff(from)) + 1;
        let areas = (region.areas.iter())
            .map(|it| json!([it.x1, it.y1, side(it.x1, it.x2), side(it.y1, it.y2)]));
        let kinds = [&region.mobile_ids, &region.npc_list_ids, &region.item_ids];
        json!({
            "id": region.id,
            "max": region.max,
            "spawns": kinds.into_iter().flatten().take(6).collect::<Vec<_>>(),
            "areas": areas.collect::<Value>(),
        })
    };
    let regions = catalog.regions(map).iter().filter_map(|region| {
        let areas = region.areas.iter().map(|area| {
            let (start, end) = (area.bounds.start, area.bounds.end);
            let (width, height) = (end.x.abs_diff(start.x), end.y.abs_diff(start.y));
            json!([start.x, start.y, width, height])
        });
        Some(json!({"name": region.name.as_ref()?, "areas": areas.collect::<Value>()}))
    });
    let spawns = catalog.spawns().filter(|it| it.map_id() == map).map(spawn);
    json!({"spawns": spawns.collect::<Value>(), "regions": regions.collect::<Value>()})
}

/// A PNG, which is clear where there is no colour.
fn draw(colour: impl Fn(u16, u16) -> Option<[u8; 3]>) -> Vec<u8> {
    let mut pixels = Vec::with_capacity(usize::from(SIDE).pow(2) * 4);
    for y in 0..SIDE {
        for x in 0..SIDE {
            let opaque = |[red, green, blue]: [u8; 3]| [red, green, blue, u8::MAX];
            pixels.extend_from_slice(&colour(x, y).map_or([0; 4], opaque));
        }
    }
    let mut file = Vec::new();
    let mut encoder = png::Encoder::new(&mut file, SIDE.into(), SIDE.into());
    encoder.set_color(png::ColorType::Rgba);
    encoder.set_compression(png::Compression::Fast);
    let written = encoder.write_header().and_then(|mut writer| {
        writer.write_image_data(&pixels)?;
        writer.finish()
    });
    written.expect("the pixels fit the header");
    file
}
