//! `Locations/<map>.json`: named places in nested categories.

use moongate_content::{LocationFile, NamedPlace};
use moongate_values::{MapId, Named, Point3};

use super::json::Json;
use super::reader::{Input, Reader};
use crate::{At, Error};

const KIND: &str = "places";

pub(super) fn read(input: &Input, reader: &mut Reader<'_>) -> Result<(), Error> {
    let mut files = Vec::new();
    for file in input.sources.list(&input.name, "json")? {
        match MapId::from_name(input.split(&file).1) {
            Ok(map) => files.push((map, file)),
            Err(error) => {
                let why = format_args!("the file is not named after a map: {error}");
                reader.report().skipped(KIND, At::new(file, 0), "all", why);
            }
        }
    }
    files.sort();
    let mut places = LocationFile::default();
    for (map, file) in &files {
        if let Some(top) = reader.json(input, file)? {
            let mut walk = Walk {
                map: *map,
                file,
                places: &mut places.location,
                reader,
            };
            walk.category(&top, "");
        }
    }
    reader.add("", &input.name, places);
    Ok(())
}

struct Walk<'a, 'r> {
    map: MapId,
    file: &'a str,
    places: &'a mut Vec<NamedPlace>,
    reader: &'a mut Reader<'r>,
}

impl Walk<'_, '_> {
    fn category(&mut self, category: &Json, path: &str) {
        let used = ["name", "locations", "categories"];
        category.drop_others(KIND, &used, self.reader.report());
        for entry in self.list(category, "locations") {
            let at = At::new(self.file, entry.line);
            match place(entry, self.map, path) {
                Ok(place) if place.location == Point3::default() => {
                    let why = "it lies at (0, 0, 0)";
                    self.reader.report().skipped(KIND, at, place.name, why);
                }
                Ok(place) => {
                    let spot = format_args!("{} {}", place.map, place.location);
                    self.reader.report().converted(KIND, at, &place.name, spot);
                    self.places.push(place);
                }
                Err(why) => self.reader.malformed(KIND, at, "a place", why),
            }
        }
        for inner in self.list(category, "categories") {
            let name = inner.required("name", Json::name).unwrap_or_default();
            let mut path = path.to_owned();
            if name.is_empty() || name.contains('/') {
                let message = match name {
                    "" => "this category has no name; its places join the one around it",
                    _ => "`/` would split this category in two, and becomes `-`",
                };
                let at = At::new(self.file, inner.line);
                self.reader.report().guess(at, message);
            }
            if !path.is_empty() && !name.is_empty() {
                path.push('/');
            }
            self.category(inner, &(path + &name.replace('/', "-")));
        }
    }

    fn list<'j>(&mut self, category: &'j Json, key: &str) -> &'j [Json] {
        let list = category.optional(key, Json::list).unwrap_or_else(|why| {
            let at = At::new(self.file, category.line);
            self.reader.malformed(KIND, at, "a category", why);
            None
        });
        list.unwrap_or_default()
    }
}

fn place(entry: &Json, map: MapId, category: &str) -> Result<NamedPlace, String> {
    let mut place = NamedPlace::default();
    place.map = map;
    place.category = category.to_owned();
    place.name = entry.required("name", Json::name)?.to_owned();
    place.location = entry.required("location", Json::point)?;
    Ok(place)
}
