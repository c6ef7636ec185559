//! A small area that is free of findings, and changes to it.

use moongate_lint::{Config, Finding, Landing, Outside, review};
use moongate_templates::values::TileTable;
use moongate_templates::{Catalog, Options, Source, load};

pub(crate) const AREA: &str = "templates/areas/mill.toml";
pub(crate) const CONFIG: &str = "config/lint.toml";
pub(crate) const ITEMS: &str = "templates/items/mill.toml";
pub(crate) const MOBILES: &str = "templates/mobiles/mill.toml";
pub(crate) const SPAWNS: &str = "templates/spawns/trammel/mill.toml";

#[derive(Clone)]
pub(crate) struct Mill(Vec<(&'static str, String)>);

pub(crate) fn mill() -> Mill {
    let files = [
        (AREA, include_str!("mill/area.toml")),
        (ITEMS, include_str!("mill/items.toml")),
        (MOBILES, include_str!("mill/mobiles.toml")),
        (SPAWNS, include_str!("mill/spawns.toml")),
        ("templates/loots/mill.toml", include_str!("mill/loots.toml")),
    ];
    Mill(
        files
            .map(|(path, text)| (path, text.replace('\r', "")))
            .into(),
    )
}

impl Mill {
    /// Replaces a text that stands once in all its files.
    #[track_caller]
    pub(crate) fn with(mut self, old: &str, new: &str) -> Self {
        let count: usize = self.0.iter().map(|(_, it)| it.matches(old).count()).sum();
        assert_eq!(count, 1, "{old}");
        for (_, text) in &mut self.0 {
            *text = text.replace(old, new);
        }
        self
    }

    /// Adds lines to the first table with this id.
    #[track_caller]
    pub(crate) fn set(mut self, id: &str, lines: &str) -> Self {
        let line = format!("\nid = \"{id}\"\n");
        let (_, text) = self.0.iter_mut().find(|it| it.1.contains(&line)).unwrap();
        *text = text.replacen(&line, &format!("{line}{lines}\n"), 1);
        self
    }

    /// Adds lines to the end of a file, which need not exist.
    pub(crate) fn add(mut self, path: &'static str, lines: &str) -> Self {
        match self.0.iter_mut().find(|(it, _)| *it == path) {
            Some((_, text)) => *text += &format!("\n{lines}\n"),
            None => self.0.push((path, format!("{lines}\n"))),
        }
        self
    }

    #[track_caller]
    pub(crate) fn catalog(&self) -> Catalog {
        let classes = "[[class]]\nid = \"druid\"\nname = \"druid\"";
        let source = Source::memory(self.0.clone()).with_file("data/classes.toml", classes);
        let loaded = load(
            &source,
            TileTable::built_in(),
            &Options::default().partial(),
        );
        loaded.into_result().unwrap()
    }

    /// Nobody can stand on a tile with an x of 100.
    #[track_caller]
    pub(crate) fn findings(&self) -> Vec<Finding> {
        let catalog = self.catalog();
        let blocked = Landing::of_passages(&catalog).filter(|it| it.point.x == 100);
        let mut outside = Outside::default();
        outside.server_templates = vec!["corpse".to_owned()];
        outside.blocked = blocked.collect();
        review(&catalog, &Config::of(&catalog).unwrap(), &outside)
    }

    #[track_caller]
    pub(crate) fn names(&self) -> Vec<&'static str> {
        self.findings().iter().map(|it| it.rule.name).collect()
    }

    #[track_caller]
    pub(crate) fn messages(&self, rule: &str) -> Vec<String> {
        let found = self
            .findings()
            .into_iter()
            .filter(|it| it.rule.name == rule);
        found.map(|it| it.diagnostic.message).collect()
    }
}
