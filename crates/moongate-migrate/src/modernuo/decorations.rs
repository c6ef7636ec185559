//! `Decoration/<set>/*.cfg`: blocks of a header, `Type graphic (settings)`, and `x y z` lines.

use std::collections::{BTreeMap, BTreeSet};

use moongate_content::{Decoration, DecorationFile, Value};
use moongate_values::{DoorFacing, Graphic, Light, MapId, Named, Point3};

use super::reader::{Input, Reader, integer, leading_point, letters, word};
use crate::{At, Error, Report, file_name, map_folder, snake_case};

const KIND: &str = "placements";
/// Settings that are text even if they read as a number or a flag.
const TEXTS: [&str; 7] = [
    "name",
    "description",
    "substring",
    "word",
    "warning_string",
    "hint_string",
    "message_string",
];

struct Block {
    line: usize,
    /// `None` if the header is malformed.
    decoration: Option<Decoration>,
    /// Each with what follows it on its line.
    spots: Vec<(Point3, String)>,
}

pub(super) fn read(input: &Input, reader: &mut Reader<'_>) -> Result<(), Error> {
    let mut files = input.sources.list(&input.name, "cfg")?;
    // A file without the underscore has the first claim on its name.
    files.sort_by_key(|file| input.split(file).1.starts_with('_'));
    let (mut taken, mut set_aside) = (BTreeSet::new(), 0);
    for file in &files {
        let (folders, stem) = input.split(file);
        let path = destination(folders.first().unwrap_or(&""), stem, &mut taken);
        let text = reader.text(input, file)?;
        let mut converted = DecorationFile::default();
        for block in blocks(&text, file, reader) {
            let (at, count) = (At::new(file, block.line), block.spots.len());
            let report = reader.report();
            let Some(decoration) = block.decoration else {
                report.skipped(KIND, at, "a block", "its header is malformed");
                report.count_last_as(KIND, count);
                continue;
            };
            if count == 0 {
                report.skipped(KIND, at, &decoration.kind, "the block lists no place");
            } else {
                let made = format_args!("{count} in {path}");
                report.converted(KIND, at, &decoration.kind, made);
            }
            report.count_last_as(KIND, count);
            place(decoration, block.spots, &mut converted, report);
            if path.starts_with('_') || path.contains("/_") {
                set_aside += count;
            }
        }
        reader.add(&path, file, converted);
    }
    if set_aside > 0 {
        reader.report().note(format_args!(
            "{set_aside} placements are set aside under names that start with `_`, and do not load."
        ));
    }
    Ok(())
}

/// The path under `templates/decorations/`, where a leading `_` means only "not loaded".
fn destination(set: &str, stem: &str, taken: &mut BTreeSet<String>) -> String {
    let mut name = file_name(stem);
    let folder = match (letters(set).as_str(), MapId::from_name(set)) {
        ("britannia", _) if name == "magincia" => "_old_magincia".to_owned(),
        ("britannia", _) => "britannia".to_owned(),
        (_, Ok(map)) => map_folder(map),
        _ => format!("_{}", file_name(set)),
    };
    if ["signs", "teleporters"].contains(&name.as_str()) {
        name += "_additions";
    }
    let numbered = (2..).map(|number| format!("{name}_additions_{number}"));
    let free = [name.clone(), format!("{name}_additions")]
        .into_iter()
        .chain(numbered)
        .find(|name| taken.insert(format!("{folder}/{name}")))
        .expect("the numbers do not end");
    let is_old_haven = folder == "trammel" && ["haven", "haven_additions"].contains(&name.as_str());
    format!(
        "{folder}/{}{free}.toml",
        if is_old_haven { "_" } else { "" }
    )
}

fn blocks(text: &str, file: &str, reader: &mut Reader<'_>) -> Vec<Block> {
    let mut blocks = Vec::<Block>::new();
    let (mut comment, mut is_open) = ("", false);
    for (line, number) in text.lines().map(str::trim).zip(1..) {
        let at = || At::new(file, number);
        if line.is_empty() {
            (comment, is_open) = ("", false);
        } else if let Some(note) = line.strip_prefix('#') {
            comment = note.trim_start_matches('#').trim();
        } else if line.starts_with(char::is_alphabetic) {
            if is_open {
                let message = "no blank line comes before this header; it starts a new block";
                reader.report().guess(at(), message);
            }
            let decoration = header(line, comment, &at(), reader.report());
            blocks.push(Block {
                line: number,
                decoration: decoration.map_err(|why| reader.fault(at(), &why)).ok(),
                spots: Vec::new(),
            });
            (comment, is_open) = ("", true);
        } else {
            match (leading_point(line), blocks.last_mut()) {
                (Ok((spot, rest)), Some(block)) => {
                    if !is_open {
                        let message = "this place has no header; it joins the block above";
                        reader.report().guess(at(), message);
                    }
                    block.spots.push((spot, rest.to_owned()));
                    (comment, is_open) = ("", true);
                }
                (Ok(_), None) => reader.malformed(KIND, at(), line, "no header comes before it"),
                (Err(why), _) => reader.malformed(KIND, at(), line, why),
            }
        }
    }
    blocks
}

fn header(line: &str, comment: &str, at: &At, report: &mut Report) -> Result<Decoration, String> {
    let (head, settings) = line.split_once('(').unwrap_or((line, ")"));
    let (kind, graphic) = word(head.trim_end());
    let mut decoration = Decoration::default();
    decoration.kind = kind.to_owned();
    decoration.comment = comment.to_owned();
    if !graphic.is_empty() {
        let number = integer(graphic).and_then(|number| u16::try_from(number).ok());
        let number = number.ok_or_else(|| format!("`{graphic}` is not a graphic"))?;
        decoration.item_id = (number != 0).then_some(Graphic(number));
    }
    let settings = settings.strip_suffix(')').unwrap_or_else(|| {
        report.guess(
            at.clone(),
            "the settings lack their `)`, and end with the line",
        );
        settings
    });
    for setting in settings.split(';').filter(|part| !part.trim().is_empty()) {
        let (key, text) = setting.split_once('=').unwrap_or((setting, "true"));
        let key = snake_case(key);
        match prop(&key, text.trim()) {
            Some(Value::Integer(0)) if key == "hue" => {}
            Some(value) => set_prop(&mut decoration.props, key, value),
            None => {
                let message = format_args!("`{}` makes no sense, and is dropped", setting.trim());
                report.warning(at.clone(), message);
                report.dropped(KIND, key);
            }
        }
    }
    Ok(decoration)
}

/// A spawner names each of its creatures in a `Spawn` of its own; otherwise the last one counts.
fn set_prop(props: &mut BTreeMap<String, Value>, key: String, value: Value) {
    let value = match props.remove(&key).filter(|_| key == "spawn") {
        Some(Value::List(mut list)) => {
            list.push(value);
            Value::List(list)
        }
        Some(first) => Value::List(vec![first, value]),
        None => value,
    };
    props.insert(key, value);
}

fn prop(key: &str, text: &str) -> Option<Value> {
    match key {
        "" => None,
        "hue" => integer(text)
            .filter(|hue| u16::try_from(*hue).is_ok())
            .map(Value::from),
        "facing" => Some(DoorFacing::from_name(text).ok()?.name().into()),
        "light" => Some(Light::from_name(text).ok()?.name().into()),
        "map_dest" => MapId::from_name(text).ok().map(|_| text.into()),
        "point_dest" => text.parse().ok().map(point_value),
        _ if TEXTS.contains(&key) => Some(text.into()),
        _ => {
            let flag = text.to_ascii_lowercase().parse().ok().map(Value::Bool);
            let number = || integer(text).map(Value::from);
            Some(
                flag.or_else(number)
                    .or_else(|| numbers(text))
                    .unwrap_or_else(|| text.into()),
            )
        }
    }
}

/// `(1, 2)` as `[1, 2]`.
fn numbers(text: &str) -> Option<Value> {
    let inside = text.strip_prefix('(')?.strip_suffix(')')?.split(',');
    let numbers = inside.map(|number| integer(number).map(Value::from));
    numbers.collect::<Option<_>>().map(Value::List)
}

pub(super) fn point_value(point: Point3) -> Value {
    let numbers: [i64; 3] = [point.x.into(), point.y.into(), point.z.into()];
    Value::List(numbers.map(Value::from).into())
}

/// A place that has a target of its own, as a mark container's does, gets a block of its own.
fn place(
    mut decoration: Decoration,
    spots: Vec<(Point3, String)>,
    file: &mut DecorationFile,
    report: &mut Report,
) {
    let mut plain = Vec::new();
    for (spot, rest) in spots {
        if let Ok(target) = rest.parse() {
            let mut own = decoration.clone();
            own.props.insert("target".into(), point_value(target));
            own.locations.push(spot);
            file.decoration.push(own);
            continue;
        }
        if !rest.is_empty() && !rest.starts_with(['/', '#']) {
            report.dropped(KIND, "text after a place");
        }
        plain.push(spot);
    }
    decoration.locations = plain;
    if !decoration.locations.is_empty() {
        file.decoration.push(decoration);
    }
}
