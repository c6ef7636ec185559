//! `teleporters.json`: a list of `{ src, dst, back }`.

use std::collections::BTreeMap;

use moongate_content::{Decoration, DecorationFile};
use moongate_values::{Graphic, MapId, Point3};

use super::decorations::point_value;
use super::json::Json;
use super::reader::{Input, Reader};
use crate::teleporters::{Pad, Teleporters};
use crate::{At, Error, map_folder};

const KIND: &str = "teleporters";
const GRAPHIC: Graphic = Graphic(0x1BC3);

type End = (MapId, Point3);

pub(super) fn read(input: &Input, reader: &mut Reader<'_>) -> Result<(), Error> {
    let mut ways = Vec::new();
    for entry in reader.json_list(input, &input.name)? {
        let at = At::new(&input.name, entry.line);
        entry.drop_others(KIND, &["src", "dst", "back"], reader.report());
        match parse(&entry) {
            Ok((from, to, leads_back)) => {
                ways.push((at.clone(), from, to));
                ways.extend(leads_back.then_some((at, to, from)));
            }
            Err(why) => reader.malformed(KIND, at, "a teleporter", why),
        }
    }
    let mut later = Teleporters::default();
    let mut blocks = BTreeMap::<(MapId, End), Vec<Point3>>::new();
    for (at, (map, spot), to) in ways.into_iter().rev() {
        let name = format!("{map} {spot}");
        if later.has(map, Pad::at(spot)) {
            let how = "into a later one on the same tile, which replaces it";
            reader.report().merged(KIND, at, name, how);
        } else {
            reader.report().converted(KIND, at, name, path(map));
            blocks.entry((map, to)).or_default().push(spot);
        }
        later.add(map, Pad::at(spot));
    }
    for ((map, (to_map, to)), mut spots) in blocks {
        spots.reverse();
        let mut block = Decoration::default();
        block.kind = "Teleporter".into();
        block.item_id = Some(GRAPHIC);
        block.props.insert("point_dest".into(), point_value(to));
        if to_map != map {
            // The members of `MapId` are spelt as ModernUO's maps are.
            let name = format!("{to_map:?}");
            block.props.insert("map_dest".into(), name.into());
        }
        block.locations = spots;
        let mut file = DecorationFile::default();
        file.decoration.push(block);
        reader.add(&path(map), &input.name, file);
    }
    Ok(())
}

fn parse(entry: &Json) -> Result<(End, End, bool), String> {
    let end = |end: &Json| {
        let spot = match end.get("loc") {
            Some(spot) => spot.point()?,
            None => end.point()?,
        };
        Ok((end.required("map", Json::map)?, spot))
    };
    Ok((
        entry.required("src", end)?,
        entry.required("dst", end)?,
        entry.optional("back", Json::flag)?.unwrap_or(false),
    ))
}

fn path(map: MapId) -> String {
    format!("{}/teleporters.toml", map_folder(map))
}
