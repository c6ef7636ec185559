//! Converting UOX3's definition files.

mod bad_input;
mod items;
mod mobiles;
mod spells;
mod world;

use moongate_content::Model;
use moongate_migrate::uox::{self, Source};
use moongate_migrate::{Error, Plan};
use moongate_templates::Catalog;

use crate::bench::Bench;

/// A source that has been converted into a new root.
struct Converted {
    bench: Bench,
    catalog: Catalog,
    report: String,
}

/// The files of `source`, in which `[header] a=1; b=2` is short for a block with those lines.
fn dfn(source: &str) -> String {
    let lines = source.lines().map(|line| match line.split_once("] ") {
        Some((header, tags)) if line.starts_with('[') => {
            format!("{header}]\n{{\n{}\n}}\n", tags.replace("; ", "\n"))
        }
        _ => format!("{line}\n"),
    });
    lines.collect()
}

fn run(bench: &Bench, era: &str) -> Result<Plan, Error> {
    let source = Source::whole(&bench.source(), encoding_rs::UTF_8)?;
    bench.convert(false, |root| {
        uox::convert(&source, era.parse().unwrap(), root, &|_, _, _| {})
    })
}

fn convert(source: &str) -> Converted {
    Converted::of(Bench::new(&dfn(source)), "lbr")
}

impl Converted {
    fn of(bench: Bench, era: &str) -> Self {
        let report = run(&bench, era).unwrap().report().to_string();
        let catalog = bench.catalog();
        Self {
            bench,
            catalog,
            report,
        }
    }

    fn again(self, era: &str) -> Self {
        Self::of(self.bench, era)
    }

    #[track_caller]
    fn item(&self, id: &str, keys: &str) {
        let item: &moongate_content::Item = self.catalog.item(id).expect(id);
        has(item, keys);
    }

    #[track_caller]
    fn mobile(&self, id: &str, keys: &str) {
        let mobile: &moongate_content::Mobile = self.catalog.mobile(id).expect(id);
        has(mobile, keys);
    }

    #[track_caller]
    fn reports(&self, text: &str) {
        assert!(self.report.contains(text), "{text}\n{}", self.report);
    }
}

/// `keys` is `key = value; !key`, where the latter must be unset.
#[track_caller]
fn has(table: &impl Model, keys: &str) {
    let pairs = table.to_pairs();
    for expected in keys.split("; ").map(|key| key.replace('\'', "\"")) {
        let key = expected.trim_start_matches('!').split(' ').next().unwrap();
        let found = match pairs.iter().find(|(name, _)| name == key) {
            Some((_, value)) => format!("{key} = {value}"),
            None => format!("!{key}"),
        };
        assert_eq!(found, expected);
    }
}
