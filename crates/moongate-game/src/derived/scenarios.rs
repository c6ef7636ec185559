//! Runs a rules scenario with a root's frameworks, rule scripts and item templates.

use moongate_script::LogLine;
use moongate_templates::rules::{Entry, Environment, Framework, Invalid, Scenario, Value, Values};
use moongate_templates::{Catalog, Score};

use super::{RuleScripts, as_fields, own_numbers};
use crate::StartError;
use crate::scripting::settings;

/// Gives the verdict, and what the scripts logged on the way.
pub fn run_rules_scenario(
    catalog: &Catalog,
    scenario: &Scenario,
    seed: u64,
) -> Result<(Result<(), Invalid>, Vec<LogLine>), StartError> {
    let scripts = RuleScripts::start(settings(catalog, seed), catalog.scripts())?;
    let root = Root { catalog, scripts };
    let verdict = scenario.run(catalog.rulebook(), &root);
    Ok((verdict, root.scripts.take_log()))
}

struct Root<'a> {
    catalog: &'a Catalog,
    scripts: RuleScripts,
}

impl Environment for Root<'_> {
    fn construct(&self, script: &str, inputs: &Values) -> Result<Values, String> {
        self.scripts.construct(script, inputs)
    }

    fn derive(
        &self,
        script: &str,
        field: &str,
        current: &Value,
        fields: &Values,
    ) -> Result<Value, String> {
        self.scripts.derive(script, field, current, fields)
    }

    /// Those of a new character who wears no armour.
    fn own_fields(&self, framework: &Framework, inputs: &Values) -> Values {
        if framework.id != self.catalog.character_rules().id {
            return Values::new();
        }
        let score = |id| inputs.get(id)?.as_integer()?.try_into().ok();
        let stats = Score::STATS.map(|id| score(id).unwrap_or(0));
        as_fields(own_numbers(stats, stats, 0, [0; 5]))
    }

    fn entry(&self, _: &str, id: &str) -> Option<Entry> {
        self.catalog.item_entry(self.catalog.item(id)?).cloned()
    }
}
