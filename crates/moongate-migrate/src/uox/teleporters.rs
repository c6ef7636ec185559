//! `teleport.scp`, as placed teleporters.

use std::collections::BTreeMap;

use moongate_content::{Decoration, DecorationFile, Value};
use moongate_values::{Graphic, MapId, Named, Point3};

use super::dfn::{Folder, Line};
use super::job::Job;
use crate::teleporters::{ANY_HEIGHT, Pad, Teleporters};
use crate::{Kind, map_folder};

const ROW: &str = "teleporters";
const GRAPHIC: Graphic = Graphic(0x1BC3);

struct Entry<'a> {
    line: &'a Line,
    /// `None` is both Felucca and Trammel.
    maps: Option<(MapId, MapId)>,
    from: (u16, u16),
    /// `None` is any height.
    height: Option<i8>,
    to: Point3,
}

pub(super) fn convert(job: &Job<'_>, folder: &Folder) {
    if !job.writes(Kind::Decorations) {
        return;
    }
    let lines = folder.live().flat_map(|block| &block.lines);
    let entries = lines.filter(|line| line.tag == "entry");
    let entries =
        entries.filter_map(|line| read(job, line).map_err(|why| skip(job, line, why)).ok());
    let (mut placed, mut files) = (Teleporters::default(), BTreeMap::<_, DecorationFile>::new());
    for entry in entries {
        let spot = Point3::new(entry.from.0, entry.from.1, entry.height.unwrap_or(0));
        let (mut block, mut maps) = (entry.block(), entry.maps());
        let pad = Pad::of(&block, spot);
        maps.retain(|map| !placed.has(*map, pad));
        let place = match maps[..] {
            [] => {
                skip(job, entry.line, "an earlier one is on its tile");
                continue;
            }
            [map] => map_folder(map),
            _ => "britannia".to_owned(),
        };
        maps.into_iter().for_each(|map| placed.add(map, pad));
        let (at, name) = (entry.line.spot.at(), entry.name());
        job.report(|report| report.converted(ROW, at, name, format_args!("{place} {spot}")));
        let blocks = &mut files.entry(place).or_default().decoration;
        match blocks.last_mut().filter(|last| last.props == block.props) {
            Some(last) => last.locations.push(spot),
            None => {
                block.locations.push(spot);
                blocks.push(block);
            }
        }
    }
    for (place, file) in files {
        let path = format!("{}{place}/uox_teleporters.toml", Kind::Decorations.place());
        job.add(&path, "teleport.scp", file);
    }
}

/// Reads `x, y, z or All, x, y, z[, world, world[, first era, last era]]`.
fn read<'a>(job: &Job<'_>, line: &'a Line) -> Result<Entry<'a>, &'static str> {
    let fields = Vec::from_iter(line.value.split(',').flat_map(str::split_whitespace));
    if line
        .fields()
        .iter()
        .any(|field| field.contains(char::is_whitespace))
    {
        job.guess(line, "a comma is missing; read the space as one");
    }
    let [x, y, z, to_x, to_y, to_z, rest @ ..] = &fields[..] else {
        return Err("it has fewer than six values");
    };
    let given =
        |index: usize| Some(job.number(line, rest.get(index)?)).filter(|number| *number != -1);
    let era = job.era.number();
    if given(2).is_some_and(|first| era < first) || given(3).is_some_and(|last| era > last) {
        return Err("it is for other eras");
    }
    let map = |world: i32| {
        let map = world.try_into().ok().and_then(MapId::from_number);
        map.ok_or("its world is no map of the client's")
    };
    let maps = given(0).map(|from| Ok::<_, &str>((map(from)?, map(given(1).unwrap_or(from))?)));
    let is_any_height = z.eq_ignore_ascii_case("all") || z.eq_ignore_ascii_case("a");
    Ok(Entry {
        line,
        maps: maps.transpose()?,
        from: (job.word(line, x), job.word(line, y)),
        height: (!is_any_height).then(|| job.height(line, z)),
        to: Point3::new(
            job.word(line, to_x),
            job.word(line, to_y),
            job.height(line, to_z),
        ),
    })
}

fn skip(job: &Job<'_>, line: &Line, why: &str) {
    job.report(|report| report.skipped(ROW, line.spot.at(), &line.text, why));
}

impl Entry<'_> {
    /// The maps that it lies on.
    fn maps(&self) -> Vec<MapId> {
        let both = || vec![MapId::Felucca, MapId::Trammel];
        self.maps.map_or_else(both, |(from, _)| vec![from])
    }

    fn name(&self) -> &str {
        match self.line.comment.trim_matches(['[', ']', ' ']) {
            "" => &self.line.text,
            comment => comment,
        }
    }

    /// The block that it belongs to, without locations.
    fn block(&self) -> Decoration {
        let mut block = Decoration::default();
        (block.kind, block.item_id) = ("Teleporter".into(), Some(GRAPHIC));
        self.line
            .comment
            .trim_matches(['[', ']', ' '])
            .clone_into(&mut block.comment);
        let point = [self.to.x.into(), self.to.y.into(), self.to.z.into()].map(Value::Integer);
        block
            .props
            .insert("point_dest".into(), Value::List(point.into()));
        if let Some((_, to)) = self.maps.filter(|(from, to)| from != to) {
            block.props.insert("map_dest".into(), to.name().into());
        }
        if self.height.is_none() {
            block.props.insert(ANY_HEIGHT.into(), Value::Bool(true));
        }
        block
    }
}
