use moongate_content::{DecorationFile, Value};
use moongate_values::{DoorFacing, Light, MapId, Named, Point3, Serial};

use super::spawns::refuse_folder;
use crate::DecorationSet;
use crate::files::{File, Place};
use crate::report::Report;

const FOLDER: &str = "templates/decorations/";
/// The folder of what stands on both Felucca and Trammel.
const BRITANNIA: &str = "britannia";
/// The folders that are not named after a map. All but the first are converted with a leading `_`.
const SETS: [(&str, &[MapId]); 5] = [
    (BRITANNIA, &[MapId::Felucca, MapId::Trammel]),
    ("old_magincia", &[MapId::Felucca, MapId::Trammel]),
    ("ruined_magincia_fel", &[MapId::Felucca]),
    ("ruined_magincia_tram", &[MapId::Trammel]),
    ("bounty_boards", &[MapId::Felucca]),
];

pub(super) fn compile(report: &mut Report<'_>) -> Vec<DecorationSet> {
    let files = report.files;
    let mut claimed = report.claim(FOLDER);
    claimed.retain(|file| {
        !files[*file]
            .key
            .split('/')
            .any(|part| part.starts_with('_'))
    });
    let mut sets = Vec::new();
    for (top, file) in report.read::<DecorationFile>(&claimed) {
        let maps = maps_of(&files[top.file]);
        if maps.is_empty() {
            refuse_folder(top.file, "decorations", &[BRITANNIA], report);
        }
        for (at, block) in top.each("decoration", &file.decoration) {
            for (name, value) in &block.props {
                check_prop(at.key("props").key(name), name, value, report);
            }
        }
        sets.push(DecorationSet {
            file: files[top.file].path.clone(),
            maps,
            blocks: file.decoration,
        });
    }
    sets
}

fn maps_of(file: &File) -> Vec<MapId> {
    let folder = file.set_folder().unwrap_or_default();
    match SETS
        .iter()
        .find(|(name, _)| name.eq_ignore_ascii_case(folder))
    {
        Some((_, maps)) => maps.to_vec(),
        None => Vec::from_iter(MapId::from_name(folder).ok()),
    }
}

/// Props are open-ended; those with a known meaning get a warning if they cannot have it.
fn check_prop(at: Place<'_>, name: &str, value: &Value, report: &mut Report<'_>) {
    let expected = match name {
        "facing" => return check_name::<DoorFacing>(at, value, report),
        "light" => return check_name::<Light>(at, value, report),
        "map_dest" => return check_name::<MapId>(at, value, report),
        "hue" if !is_hue(value) => "a hue from 0 to 0xFFFF",
        "point_dest" if !is_point(value) => "a point such as [10, 20, -5]",
        _ => return,
    };
    report.warning(
        at,
        "invalid-value",
        format!("`{name}` should be {expected}"),
    );
}

fn check_name<T: Named>(at: Place<'_>, value: &Value, report: &mut Report<'_>) {
    if let Err(error) = T::from_name(&value.to_string()) {
        let help = report.suggestion(&error.text, error.known.iter().copied());
        report
            .warning(at, "unknown-name", error.to_string())
            .help(help);
    }
}

fn is_hue(value: &Value) -> bool {
    value
        .to_string()
        .parse()
        .is_ok_and(|Serial(number)| u16::try_from(number).is_ok())
}

fn is_point(value: &Value) -> bool {
    value
        .to_string()
        .replace('[', "(")
        .replace(']', ")")
        .parse::<Point3>()
        .is_ok()
}
