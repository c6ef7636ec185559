use std::{collections::BTreeMap, fmt};

use crate::framework::{check_known, with_defaults};
use crate::{
    Change, Entry, Environment, Framework, ListRefusal, Operation, Refusal, Rolls, Rulebook, Value,
    Values, Write,
};

/// What a list holds at most, whatever its `max`.
const MAX_ENTRIES: usize = 1000;

/// One character, or one of whatever else a framework describes. [`Rulebook::create`] makes it.
#[derive(Clone)]
pub struct Element<'a> {
    book: &'a Rulebook,
    framework: &'a Framework,
    environment: &'a dyn Environment,
    inputs: Values,
    rolls: Rolls,
    /// The inputs and the constructor's fields.
    stored: Values,
    lists: BTreeMap<&'a str, Vec<Entry>>,
    fields: Values,
}

impl<'a> Element<'a> {
    pub(crate) fn new(
        book: &'a Rulebook,
        framework: &'a Framework,
        given: &Values,
        rolls: Rolls,
        environment: &'a dyn Environment,
    ) -> Result<Self, Refusal> {
        let inputs = book.check_inputs(framework, given, &rolls)?;
        let mut stored = inputs.clone();
        stored.extend(environment.own_fields(framework, &inputs));
        if let Some(script) = &framework.constructor {
            let made = environment.construct(script, &inputs);
            stored.extend(made.map_err(|why| Refusal::new("script.failed", &framework.id, why))?);
        }
        let lists = framework.lists.keys().map(|id| (id.as_str(), Vec::new()));
        Ok(Self {
            book,
            framework,
            environment,
            inputs,
            rolls,
            fields: framework.evaluate(stored.clone(), [], environment)?,
            stored,
            lists: lists.collect(),
        })
    }

    /// Its inputs, with their defaults.
    pub fn inputs(&self) -> &Values {
        &self.inputs
    }

    /// Its inputs, its constructor's fields, its modifiers and its derived fields.
    pub fn fields(&self) -> &Values {
        &self.fields
    }

    /// The entries of a list, the oldest first.
    pub fn list(&self, id: &str) -> Option<&[Entry]> {
        self.lists.get(id).map(Vec::as_slice)
    }

    /// Does an action, and says what it wrote. `choices` gives the id of each entry that it needs.
    ///
    /// # Errors
    ///
    /// A list, a pool or an input refuses, or a script fails. Nothing has changed then.
    pub fn act(
        &mut self,
        action: &str,
        parameters: &Values,
        choices: &BTreeMap<String, String>,
    ) -> Result<Vec<Write>, Refusal> {
        let reason = || format!("there is no action `{action}`");
        let unknown = || Refusal::new("action.unknown", action, reason());
        let action = self.framework.actions.get(action).ok_or_else(unknown)?;
        check_known(&action.inputs, parameters)?;
        let parameters = with_defaults(&action.inputs, parameters);
        for (id, input) in &action.inputs {
            input.check(id, parameters.get(id))?;
        }
        let is_asked = |name| (action.writes.iter()).any(|it| self.choice(it) == Some(name));
        if let Some(name) = choices.keys().find(|name| !is_asked(*name)) {
            let reason = format!("the action has no choice `{name}`");
            return Err(Refusal::new("choice.unknown", name, reason));
        }

        let (mut next, mut writes) = (self.clone(), Vec::new());
        for change in &action.writes {
            let write = self.resolve(change, &parameters, choices)?;
            next.apply(&write)?;
            writes.push(write);
        }
        (self.book).check_inputs(self.framework, &next.inputs, &self.rolls)?;
        let feeding = (next.lists.iter()).filter(|(id, _)| self.framework.lists[**id].effects);
        let effects = feeding.flat_map(|it| it.1).flat_map(|it| &it.effects);
        next.fields = (self.framework).evaluate(next.stored.clone(), effects, self.environment)?;
        *self = next;
        Ok(writes)
    }

    /// The name of the choice that a change takes its entry from.
    fn choice(&self, change: &'a Change) -> Option<&'a String> {
        let list = self.framework.lists.get(&change.key);
        let list = list.filter(|_| change.op.is_on_list() && change.value.is_none())?;
        Some(change.from.as_ref().unwrap_or(&list.of))
    }

    fn resolve(
        &self,
        change: &'a Change,
        parameters: &Values,
        choices: &BTreeMap<String, String>,
    ) -> Result<Write, Refusal> {
        let value = match self.choice(change) {
            Some(name) => {
                let reason = || format!("no `{name}` is chosen");
                let missing = || Refusal::new("choice.missing", name, reason());
                choices.get(name).ok_or_else(missing)?.as_str().into()
            }
            None => {
                let parameter = || parameters.get(change.from.as_ref()?);
                let value = change.value.as_ref().or_else(parameter);
                value.expect("the rulebook checked the change").clone()
            }
        };
        Ok(Write {
            op: change.op,
            key: change.key.clone(),
            value,
        })
    }

    fn apply(&mut self, Write { op, key, value }: &Write) -> Result<(), Refusal> {
        if op.is_on_list() {
            return self.change_list(*op, key, value.as_text().unwrap_or_default());
        }
        let unknown = || Refusal::new("field.unknown", key, format!("there is no field `{key}`"));
        let field = self.stored.get_mut(key).ok_or_else(unknown)?;
        let new = match op {
            Operation::Add => field.plus(value),
            _ => Some(value.clone()),
        };
        let reason = || format!("{value} cannot be added to `{key}`");
        *field = new.ok_or_else(|| Refusal::new("field.type", key, reason()))?;
        if let Some(input) = self.inputs.get_mut(key) {
            Value::clone_from(input, field);
        }
        Ok(())
    }

    fn change_list(&mut self, op: Operation, key: &str, id: &str) -> Result<(), Refusal> {
        let list = &self.framework.lists[key];
        let new = self.book.entry(&list.of, id, self.environment)?;
        let entries = self.lists.get_mut(key).expect("every list has its entries");
        if op == Operation::ListRemove {
            let absent = || Refusal::new("NOT_IN_LIST", key, format!("`{key}` has no `{id}`"));
            let position = entries.iter().position(|entry| entry.id == new.id);
            entries.remove(position.ok_or_else(absent)?);
            return Ok(());
        }
        let verdict = match entries.len() {
            MAX_ENTRIES.. => Err(ListRefusal::Full),
            _ => list.admits(entries.iter(), &new),
        };
        let reason = |why| format!("`{key}` does not take `{id}`, since {why}");
        verdict.map_err(|why| Refusal::new(why.code(), key, reason(why)))?;
        entries.push(new);
        Ok(())
    }
}

impl fmt::Debug for Element<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Element")
            .field("framework", &self.framework.id)
            .field("fields", &self.fields)
            .field("lists", &self.lists)
            .finish_non_exhaustive()
    }
}
