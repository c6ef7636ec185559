//! ModernUO. The sources here are written for these tests, in its formats.

mod books;
mod damage;
mod decorations;
mod places;
mod spawns;
mod townsfolk;

use moongate_content::{ItemFile, MobileFile, Model, SpawnFile};
use moongate_migrate::modernuo::{Options, Part, read_all, read_part};
use moongate_migrate::{Conversion, Error, Plan};

use crate::bench::Bench;

fn convert_with(bench: &Bench, options: &Options) -> Result<Plan, Error> {
    bench.convert(false, |root| {
        read_all(&bench.source(), root, options, &|_, _, _| {})
    })
}

/// Converts the whole source, and gives the report.
fn convert(bench: &Bench) -> String {
    let plan = convert_with(bench, &Options::default()).unwrap();
    assert!(plan.warnings().is_empty(), "{:?}", plan.warnings());
    plan.report().to_string()
}

fn convert_part(bench: &Bench, part: Part, options: &Options) -> Result<Plan, Error> {
    bench.convert(false, |root| {
        read_part(part, &bench.source(), root, options, &|_, _, _| {})
    })
}

/// A root in which UOX3 has left these templates, and the spawns of Felucca.
fn after_uox(source: &str, items: &str, mobiles: &str, spawns: &str) -> Bench {
    let (bench, mut conversion) = (Bench::new(source), Conversion::new("uox"));
    conversion.add(
        "templates/items/uox/a.toml",
        "a.dfn",
        ItemFile::parse(items).value.unwrap(),
    );
    conversion.add(
        "templates/mobiles/uox/a.toml",
        "a.dfn",
        MobileFile::parse(mobiles).value.unwrap(),
    );
    conversion.add(
        "templates/spawns/felucca/a.toml",
        "a.dfn",
        SpawnFile::parse(spawns).value.unwrap(),
    );
    bench.convert(false, |_| Ok(conversion)).unwrap();
    bench
}

/// A converted file, less the comments that open it.
fn body(bench: &Bench, path: &str) -> String {
    bench.text(path).split_once("\n\n").unwrap().1.to_owned()
}

#[track_caller]
fn assert_has(text: &str, parts: &[&str]) {
    for part in parts {
        assert!(text.contains(part), "{part:?} is not in:\n{text}");
    }
}
