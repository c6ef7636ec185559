//! The files under `data/scenarios/`, and which runner each goes to.

use std::sync::Arc;

use moongate_maps::Maps;
use moongate_templates::{Catalog, Diagnostic, LoadError, Location, Source, load_scenarios};
use toml::de::DeTable;

use crate::{Outcome, Verdict, play, rules};

const FOLDER: &str = "data/scenarios/";
const MAX_BYTES: usize = 1 << 20;

#[derive(Clone, Debug)]
pub struct Scenario {
    /// Its path under `data/scenarios/`, without the extension.
    pub name: String,
    /// Its path from the root.
    pub file: String,
    pub(crate) text: String,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Kind {
    /// Characters act in a game, which needs a whole root.
    Play,
    /// A framework is tried by itself.
    Rules,
}

/// What scenarios run on. They cannot change it, so they can run side by side.
pub struct Root {
    pub catalog: Arc<Catalog>,
    pub maps: Arc<Maps>,
}

impl Scenario {
    /// A root's scenarios, in the order of their paths.
    pub fn all(source: &Source) -> Result<Vec<Self>, LoadError> {
        let scenario = |(file, text): (String, String)| {
            let stem = file.rsplit_once('.').map_or(&*file, |(stem, _)| stem);
            let name = stem.get(FOLDER.len()..).unwrap_or(stem).to_owned();
            Self { name, file, text }
        };
        Ok(load_scenarios(source)?.into_iter().map(scenario).collect())
    }

    pub fn kind(&self) -> Kind {
        let names_framework = |table: DeTable<'_>| table.contains_key("framework");
        let is_rules = self.file.to_ascii_lowercase().ends_with(".json")
            || DeTable::parse(&self.text).is_ok_and(|it| names_framework(it.into_inner()));
        if is_rules { Kind::Rules } else { Kind::Play }
    }

    /// Runs it in a new, empty world. `seed` takes the place of the scenario's own.
    pub fn run(&self, root: &Root, seed: Option<u64>) -> Outcome {
        if self.text.len() > MAX_BYTES {
            return self.refused("too-large", "a scenario is at most 1 MiB long");
        }
        match self.kind() {
            Kind::Play => play::run(self, root, seed),
            Kind::Rules => rules::run(self, root, seed),
        }
    }

    fn refused(&self, code: &'static str, message: &str) -> Outcome {
        let error = Diagnostic::error(code, message).at(Location::whole_file(&self.file));
        Verdict::Invalid(vec![error]).into()
    }
}
