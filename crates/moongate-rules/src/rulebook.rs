use std::collections::BTreeMap;

use crate::framework::NO_EFFECT;
use crate::problem::At;
use crate::{
    Element, Entry, Environment, Framework, Invalid, Problem, Refusal, Rolls, Value, Values, check,
};

/// Frameworks that have been checked, each alone and against the others.
#[derive(Clone, Debug, Default)]
pub struct Rulebook {
    pub(crate) frameworks: BTreeMap<String, Framework>,
    pub(crate) kinds: Vec<String>,
}

impl Rulebook {
    /// Checks the frameworks.
    ///
    /// # Errors
    ///
    /// Every problem, with its framework and its path.
    pub fn new(frameworks: impl IntoIterator<Item = Framework>) -> Result<Self, Invalid> {
        Self::with_kinds(frameworks, &[])
    }

    /// As [`Rulebook::new`], where a list may also be `of` one of these `kinds` of content, which
    /// [`Environment::entry`] supplies.
    ///
    /// # Errors
    ///
    /// Every problem, with its framework and its path.
    pub fn with_kinds(
        frameworks: impl IntoIterator<Item = Framework>,
        kinds: &[&str],
    ) -> Result<Self, Invalid> {
        let mut book = Self {
            frameworks: BTreeMap::new(),
            kinds: kinds.iter().map(|kind| (*kind).to_owned()).collect(),
        };
        let mut problems = Vec::new();
        for framework in frameworks {
            let id = framework.id.clone();
            if book.kinds.contains(&id) || book.frameworks.insert(id.clone(), framework).is_some() {
                let message = format!("the id `{id}` is taken");
                problems.push(Problem {
                    framework: Some(id),
                    ..Problem::new(&At::top("id"), "duplicate", message)
                });
            }
        }
        for framework in book.frameworks.values() {
            problems.extend(check::problems(&book, framework));
        }
        Invalid::unless_empty(problems).map(|()| book)
    }

    /// The framework with this id.
    pub fn framework(&self, id: &str) -> Option<&Framework> {
        self.frameworks.get(id)
    }

    /// Every framework, in the order of the ids.
    pub fn frameworks(&self) -> impl Iterator<Item = &Framework> {
        self.frameworks.values()
    }

    /// Makes an element. `rolls` is the game's own record of what it rolled, never a player's.
    ///
    /// # Errors
    ///
    /// The inputs break a rule, or a script fails.
    pub fn create<'a>(
        &'a self,
        framework: &str,
        inputs: &Values,
        rolls: Rolls,
        environment: &'a dyn Environment,
    ) -> Result<Element<'a>, Refusal> {
        let reason = || format!("there is no framework `{framework}`");
        let unknown = || Refusal::new("framework.unknown", framework, reason());
        let framework = self.framework(framework).ok_or_else(unknown)?;
        Element::new(self, framework, inputs, rolls, environment)
    }

    /// As [`Framework::check`], and each effect must suit every framework that lists this one.
    pub(crate) fn check_inputs(
        &self,
        framework: &Framework,
        given: &Values,
        rolls: &Rolls,
    ) -> Result<Values, Refusal> {
        let inputs = framework.check(given, rolls)?;
        for pair in &framework.effects {
            let target = inputs.get(&pair.target).and_then(Value::as_text);
            let target = target.unwrap_or_default();
            for holder in self.holders(framework).filter(|_| target != NO_EFFECT) {
                let Some((id, modifier)) = holder.modifier(target) else {
                    let reason = format!("`{}` has no modifier `{target}`", holder.id);
                    return Err(Refusal::new("effect.unknown", &pair.target, reason));
                };
                let amount = inputs.get(&pair.amount).and_then(Value::as_integer);
                if !amount.is_some_and(|amount| modifier.each.contains(amount)) {
                    let reason = format!("an amount of `{id}` is from {}", modifier.each);
                    return Err(Refusal::new("effect.range", &pair.amount, reason));
                }
            }
        }
        Ok(inputs)
    }

    /// The frameworks whose modifiers the elements of `content` feed.
    fn holders(&self, content: &Framework) -> impl Iterator<Item = &Framework> {
        let holds = |it: &&Framework| {
            it.lists
                .values()
                .any(|it| it.effects && it.of == content.id)
        };
        self.frameworks().filter(holds)
    }

    pub(crate) fn entry(
        &self,
        kind: &str,
        id: &str,
        environment: &dyn Environment,
    ) -> Result<Entry, Refusal> {
        let unknown = || Refusal::new("choice.unknown", id, format!("there is no {kind} `{id}`"));
        let Some(framework) = self.framework(kind) else {
            return environment.entry(kind, id).ok_or_else(unknown);
        };
        let preset = framework.content.iter().find(|preset| preset.id == id);
        let preset = preset.ok_or_else(unknown)?;
        let element = self.create(kind, &preset.parameters, Rolls::new(), environment)?;
        let mut fields = element.fields().clone();
        if let Some(name) = &preset.name {
            fields.entry("name".into()).or_insert(name.as_str().into());
        }
        Ok(Entry::new(
            id,
            fields,
            framework.effects_of(element.inputs()),
        ))
    }
}
