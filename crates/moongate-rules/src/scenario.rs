//! Tests of a framework, written as data.

use std::collections::BTreeMap;
use std::fmt::Display;

use schemars::JsonSchema;
use serde::Deserialize;
use serde_json::Value as Json;

use crate::problem::{At, suggestion};
use crate::{
    Element, Environment, Framework, Invalid, Problem, Read, Refusal, Rolls, Rulebook, Values,
    Write, read,
};

const MAX_STEPS: usize = 1000;

/// Makes an element, does actions to it, and says what must come of that.
#[derive(Clone, Debug, PartialEq, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
#[non_exhaustive]
pub struct Scenario {
    /// Its name.
    pub id: Option<String>,
    /// The framework of the element.
    pub framework: String,
    /// The element's inputs.
    #[serde(default)]
    pub parameters: Values,
    /// What the server is to have rolled for each pool: totals that its dice can give.
    #[serde(default, alias = "poolRolls")]
    pub pool_rolls: Rolls,
    /// The code with which the element must be refused, such as `pointBuy.budget`.
    #[serde(alias = "expectedRefusal")]
    pub expected_refusal: Option<String>,
    /// Fields of the new element. Those left out are not checked.
    #[serde(default, alias = "expectedValues")]
    pub expected_values: Values,
    /// Up to 1,000 actions, in order.
    #[serde(default)]
    pub actions: Vec<Step>,
    /// The ids in these lists at the end, the oldest first.
    #[serde(default, alias = "expectedLists")]
    pub expected_lists: BTreeMap<String, Vec<String>>,
    /// These modifiers at the end.
    #[serde(default, alias = "expectedModifiers")]
    pub expected_modifiers: Values,
}

/// One action of a scenario.
#[derive(Clone, Debug, PartialEq, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
#[non_exhaustive]
pub struct Step {
    /// One of the framework's actions.
    pub action: String,
    /// Its parameters.
    #[serde(default)]
    pub parameters: Values,
    /// The id of the content for each of its choices.
    #[serde(default)]
    pub choose: BTreeMap<String, String>,
    /// The code with which it must be refused, such as `LIST_CAP`. Unset, it must succeed.
    #[serde(alias = "expectedRefusal")]
    pub expected_refusal: Option<String>,
    /// All that it writes, in order.
    #[serde(alias = "expectedWrites")]
    pub expected_writes: Option<Vec<Write>>,
    /// Fields after it. Those left out are not checked.
    #[serde(default, alias = "expectedValuesAfter")]
    pub expected_values_after: Values,
}

impl Scenario {
    /// Reads a scenario, as [`Framework::read`] does a framework. An unknown key is an error.
    pub fn read(tree: Json) -> Read<Self> {
        read::read(tree, true)
    }

    /// The JSON Schema (draft 7) of a scenario's file.
    pub fn json_schema() -> Json {
        read::schema::<Self>()
    }

    /// Runs the scenario, as far as the first step that fails.
    ///
    /// # Errors
    ///
    /// Each expectation of that step that is not met, or what is wrong with the scenario itself.
    /// One that expects nothing is wrong.
    pub fn run(&self, book: &Rulebook, environment: &dyn Environment) -> Result<(), Invalid> {
        let Some(framework) = book.framework(&self.framework) else {
            let (at, known) = (At::top("framework"), book.frameworks.keys());
            let problem = Problem::unknown(&at, "framework", &self.framework, known);
            return Invalid::unless_empty(vec![problem]);
        };
        Invalid::unless_empty(self.mistakes(framework))?;
        let rolls = self.pool_rolls.clone();
        let created = book.create(&self.framework, &self.parameters, rolls, environment);
        let refusal = created.as_ref().err();
        expect_refusal(&At::default(), self.expected_refusal.as_deref(), refusal)?;
        let Ok(mut element) = created else {
            return Ok(());
        };
        let at = At::top("expected_values");
        Invalid::unless_empty(differences(&at, &self.expected_values, &element))?;
        for (position, step) in self.actions.iter().enumerate() {
            step.run(&At::top("actions").then(position), &mut element)?;
        }
        let at = At::top("expected_modifiers");
        let mut problems = differences(&at, &self.expected_modifiers, &element);
        for (id, expected) in &self.expected_lists {
            let entries = element.list(id).unwrap_or_default();
            let ids: Vec<_> = entries.iter().map(|entry| entry.id.clone()).collect();
            if ids != *expected {
                let (at, what) = (At::top("expected_lists").then(id), format!("`{id}`"));
                problems.push(mismatch(&at, &what, listed(expected), listed(&ids)));
            }
        }
        Invalid::unless_empty(problems)
    }

    fn mistakes(&self, framework: &Framework) -> Vec<Problem> {
        let mut problems = Vec::new();
        let mut invalid =
            |at, message: &str| problems.push(Problem::new(&at, "invalid-value", message));
        let expects_of_element = !self.expected_values.is_empty()
            || !self.expected_lists.is_empty()
            || !self.expected_modifiers.is_empty();
        if self.expected_refusal.is_some() {
            if expects_of_element || !self.actions.is_empty() {
                let message = "a refused element has no values, lists or actions";
                invalid(At::top("expected_refusal"), message);
            }
        } else if !expects_of_element && !self.actions.iter().any(Step::expects_something) {
            invalid(At::top("framework"), "the scenario expects nothing");
        }
        if self.actions.len() > MAX_STEPS {
            invalid(At::top("actions"), "a scenario has at most 1,000 actions");
        }
        for (id, rolled) in &self.pool_rolls {
            let at = At::top("pool_rolls").then(id);
            match framework
                .pools
                .get(id)
                .and_then(|it| it.methods.roll.as_ref())
            {
                None => invalid(
                    at,
                    &format!("there is no pool `{id}` with the method `roll`"),
                ),
                Some(roll) if rolled.len() != roll.count as usize => {
                    invalid(at, "give exactly one roll per input.");
                }
                Some(roll) if !roll.can_give(rolled) => {
                    let (dice, bonus, multiplier) = (&roll.dice, roll.bonus, roll.multiplier);
                    invalid(
                        at,
                        &format!("({dice} + {bonus}) * {multiplier} cannot give these totals"),
                    );
                }
                Some(_) => {}
            }
        }
        let mut name = |at: At, what, name: &String, known: Vec<&String>| {
            if !known.contains(&name) {
                problems.push(Problem::unknown(&at, what, name, known));
            }
        };
        for id in self.expected_lists.keys() {
            let at = At::top("expected_lists").then(id);
            name(at, "list", id, framework.lists.keys().collect());
        }
        for id in self.expected_modifiers.keys() {
            let at = At::top("expected_modifiers").then(id);
            name(at, "modifier", id, framework.modifiers.keys().collect());
        }
        for id in self.parameters.keys() {
            let at = At::top("parameters").then(id);
            name(at, "input", id, framework.inputs.keys().collect());
        }
        for (position, step) in self.actions.iter().enumerate().take(MAX_STEPS) {
            let at = At::top("actions").then(position).then("action");
            name(
                at,
                "action",
                &step.action,
                framework.actions.keys().collect(),
            );
        }
        problems
    }
}

impl Step {
    fn expects_something(&self) -> bool {
        self.expected_refusal.is_some()
            || self.expected_writes.is_some()
            || !self.expected_values_after.is_empty()
    }

    fn run(&self, at: &At, element: &mut Element<'_>) -> Result<(), Invalid> {
        let done = element.act(&self.action, &self.parameters, &self.choose);
        expect_refusal(at, self.expected_refusal.as_deref(), done.as_ref().err())?;
        let writes = done.unwrap_or_default();
        let after = at.then("expected_values_after");
        let mut problems = differences(&after, &self.expected_values_after, element);
        if let Some(expected) = self.expected_writes.as_ref().filter(|it| **it != writes) {
            let (at, what) = (at.then("expected_writes"), "what the action wrote");
            problems.push(mismatch(&at, what, listed(expected), listed(&writes)));
        }
        Invalid::unless_empty(problems)
    }
}

fn expect_refusal(
    at: &At,
    expected: Option<&str>,
    actual: Option<&Refusal>,
) -> Result<(), Invalid> {
    let problem = match (expected, actual) {
        (None, None) => return Ok(()),
        // No expectation excuses a script.
        (_, Some(refusal)) if refusal.code == "script.failed" => {
            Problem::new(&culprit(at, refusal), "script", &refusal.message)
        }
        (Some(code), Some(refusal)) if code == refusal.code => return Ok(()),
        (None, Some(refusal)) => Problem::new(&culprit(at, refusal), "refused", &refusal.message),
        (Some(code), actual) => {
            let actual = actual.map_or("no refusal", |refusal| refusal.code);
            mismatch(&at.then("expected_refusal"), "the refusal", code, actual)
        }
    };
    Invalid::unless_empty(vec![problem])
}

fn culprit(at: &At, refusal: &Refusal) -> At {
    match refusal.code.starts_with("input.") || at.0.is_empty() {
        true => at.then("parameters").then(&refusal.subject),
        false => at.then("action"),
    }
}

fn differences(at: &At, expected: &Values, element: &Element<'_>) -> Vec<Problem> {
    let fields = element.fields();
    let differences = expected.iter().filter_map(|(id, expected)| {
        let (at, what) = (at.then(id), format!("`{id}`"));
        match fields.get(id) {
            Some(actual) if actual.is_same(expected) => None,
            Some(actual) => Some(mismatch(&at, &what, expected, actual)),
            None => Some(Problem {
                help: suggestion(id, fields.keys().map(String::as_str)),
                ..mismatch(&at, &what, expected, "no such field")
            }),
        }
    });
    differences.collect()
}

fn mismatch(at: &At, what: &str, expected: impl Display, actual: impl Display) -> Problem {
    Problem {
        mismatch: Some((expected.to_string(), actual.to_string())),
        ..Problem::new(at, "mismatch", format!("{what} is not as expected"))
    }
}

fn listed(all: &[impl Display]) -> String {
    let all: Vec<_> = all.iter().map(ToString::to_string).collect();
    format!("[{}]", all.join(", "))
}
