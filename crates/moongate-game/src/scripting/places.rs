//! `moongates` and `locations`.

use moongate_content as content;
use moongate_script::{Api, Enum, script_class};
use moongate_values::{MapId, Named, Point3};

use super::values::Map;
use crate::state::State;

/// A walk over all the places, in instructions.
const LIST_COST: u64 = 1000;

script_class! {
    /// The public moongates of one map.
    struct MoongateFacet {
        /// The map.
        map: Enum<MapId>,
        /// The client's text for the map.
        cliloc: u32,
        /// The same while the map is selected.
        selected_cliloc: u32,
        /// Its gates.
        destinations: Vec<MoongateDestination>,
    }
}

script_class! {
    /// Where a public moongate stands.
    struct MoongateDestination {
        /// Its name.
        name: String,
        /// The client's text for the place.
        cliloc: u32,
        /// Tiles east.
        x: u16,
        /// Tiles south.
        y: u16,
        /// The height.
        z: i8,
    }
}

script_class! {
    /// A category of places, with what is directly in it.
    struct PlaceNode {
        /// Its path, as the file spells it.
        path: String,
        /// The last part of the path.
        name: String,
        /// The categories in it.
        categories: Vec<PlaceCategory>,
        /// The places in it.
        locations: Vec<NamedPlace>,
    }
}

script_class! {
    /// A category of places.
    struct PlaceCategory {
        /// The last part of the path.
        name: String,
        /// What `locations.node` takes.
        path: String,
    }
}

script_class! {
    /// A place of `data/locations.toml`.
    struct NamedPlace {
        /// Its name.
        name: String,
        /// Its category, without the map.
        category: String,
        /// The map.
        map: Enum<MapId>,
        /// Tiles east.
        x: u16,
        /// Tiles south.
        y: u16,
        /// The height.
        z: i8,
    }
}

pub(super) fn declare(api: &mut Api<State>) {
    api.module(
        "moongates",
        "The public moongates of `data/moongates.toml`.",
    )
    .query(
        "facets",
        &[],
        "The maps that have gates, in the file's order.",
        |state, ()| {
            let facets = state.catalog().moongates().iter();
            Ok(facets.map(|it| facet(state, it)).collect::<Vec<_>>())
        },
    )
    .cost(LIST_COST);

    let mut locations = api.module("locations", "The places of `data/locations.toml`.");
    locations
        .query(
            "node",
            &["path"],
            "The category at a path such as `Trammel/Towns`, in any letter case, or `nil`. Without a path, the list of maps.",
            |state, path: Option<String>| Ok(node(state, &path.unwrap_or_default())),
        )
        .cost(LIST_COST);
    locations
        .query(
            "find",
            &["text", "map"],
            "The places whose name contains the text in any letter case, on one map if given. Those with exactly that name come first.",
            |state, (text, map): (String, Option<Map>)| Ok(find(state, &text, map)),
        )
        .cost(LIST_COST);
}

fn facet(state: &State, facet: &content::MoongateFacet) -> MoongateFacet {
    let destinations = facet.destination.iter().map(|gate| {
        let Point3 { x, y, z } = state.moongate_spot(facet.map, gate).point;
        MoongateDestination {
            name: gate.name.clone(),
            cliloc: gate.cliloc.0,
            x,
            y,
            z,
        }
    });
    MoongateFacet {
        map: Enum(facet.map),
        cliloc: facet.cliloc.0,
        selected_cliloc: facet.selected_cliloc.0,
        destinations: destinations.collect(),
    }
}

fn node(state: &State, path: &str) -> Option<PlaceNode> {
    let wanted: Vec<_> = segments(path).collect();
    let is_same = |one: &str, other: &str| {
        (one.chars().flat_map(char::to_lowercase)).eq(other.chars().flat_map(char::to_lowercase))
    };
    let mut spelt = wanted.is_empty().then(Vec::new);
    let (mut names, mut locations) = (Vec::<&str>::new(), Vec::new());
    for place in state.catalog().locations() {
        let map = state.catalog().map(place.map);
        let map = map.map_or(place.map.name(), |map| &map.name);
        let own: Vec<_> = segments(map).chain(segments(&place.category)).collect();
        let Some((outer, inner)) = own.split_at_checked(wanted.len()) else {
            continue;
        };
        if !outer.iter().zip(&wanted).all(|(a, b)| is_same(a, b)) {
            continue;
        }
        spelt.get_or_insert_with(|| outer.to_vec());
        match inner.first() {
            None => locations.push(named_place(place)),
            Some(name) if names.iter().rev().any(|known| is_same(known, name)) => {}
            Some(name) => names.push(name),
        }
    }
    let spelt = spelt?;
    let category = |name: &str| PlaceCategory {
        name: name.to_owned(),
        path: [&spelt[..], &[name]].concat().join("/"),
    };
    Some(PlaceNode {
        path: spelt.join("/"),
        name: spelt.last().copied().unwrap_or_default().to_owned(),
        categories: names.into_iter().map(category).collect(),
        locations,
    })
}

fn find(state: &State, text: &str, map: Option<Map>) -> Vec<NamedPlace> {
    let text = text.trim().to_lowercase();
    let places = state.catalog().locations().iter();
    let mut found: Vec<_> = places
        .filter(|place| map.is_none_or(|Map(map)| place.map == map))
        .filter(|place| place.name.to_lowercase().contains(&text))
        .map(named_place)
        .collect();
    found.sort_by_cached_key(|place| place.name.to_lowercase() != text);
    found
}

fn segments(path: &str) -> impl Iterator<Item = &str> {
    path.split('/').map(str::trim).filter(|it| !it.is_empty())
}

fn named_place(place: &content::NamedPlace) -> NamedPlace {
    let Point3 { x, y, z } = place.location;
    NamedPlace {
        name: place.name.clone(),
        category: place.category.clone(),
        map: Enum(place.map),
        x,
        y,
        z,
    }
}
