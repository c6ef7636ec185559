//! What a framework must be like beyond the types of its keys.

mod pools;

use std::collections::{BTreeMap, BTreeSet};

use crate::problem::At;
use crate::{
    Action, Bounds, Change, Framework, Input, List, Method, Problem, Rolls, Rulebook, Value,
    framework::NO_EFFECT,
};

struct Check<'a> {
    book: &'a Rulebook,
    framework: &'a Framework,
    problems: Vec<Problem>,
}

pub(crate) fn problems(book: &Rulebook, framework: &Framework) -> Vec<Problem> {
    let mut check = Check {
        book,
        framework,
        problems: Vec::new(),
    };
    check.sizes();
    if check.problems.is_empty() {
        check.inputs(&At::top("inputs"), &framework.inputs);
        check.pools();
        check.modifiers();
        for (id, list) in &framework.lists {
            check.list(&At::top("lists").then(id), list);
        }
        check.derived();
        for (id, action) in &framework.actions {
            check.action(&At::top("actions").then(id), action);
        }
        check.effects();
    }
    // Against broken rules, every preset would fail.
    if check.problems.is_empty() {
        check.presets();
    }
    for problem in &mut check.problems {
        problem.framework = Some(framework.id.clone());
    }
    check.problems
}

impl Check<'_> {
    fn sizes(&mut self) {
        let framework = self.framework;
        for (key, count, max) in [
            ("inputs", framework.inputs.len(), 512),
            ("pools", framework.pools.len(), 4),
            ("modifiers", framework.modifiers.len(), 256),
            ("lists", framework.lists.len(), 32),
            ("derived", framework.derived.len(), 256),
            ("actions", framework.actions.len(), 256),
            ("effects", framework.effects.len(), 16),
            ("content", framework.content.len(), 10_000),
        ] {
            self.at_most(&At::top(key), count, max);
        }
    }

    fn inputs(&mut self, at: &At, inputs: &BTreeMap<String, Input>) {
        for (id, input) in inputs {
            let at = at.then(id);
            if let Some(options) = &input.options {
                self.at_most(&at.then("options"), options.len(), 256);
                if options.is_empty() || input.min.or(input.max).is_some() {
                    let message = "an input with `options` has at least one, and no `min` or `max`";
                    self.invalid(&at.then("options"), message);
                    continue;
                }
            }
            if let Some((min, max)) = input.min.zip(input.max)
                && !self.ordered(&at, Bounds::new(min, max))
            {
                continue;
            }
            if let Some(Err(refusal)) =
                (input.default_value.as_ref()).map(|it| input.check(id, Some(it)))
            {
                self.invalid(&at.then("default_value"), refusal.message);
            }
        }
    }

    fn modifiers(&mut self) {
        let framework = self.framework;
        let mut labels = BTreeSet::new();
        for (id, modifier) in &framework.modifiers {
            let at = At::top("modifiers").then(id);
            self.ordered(&at.then("each"), modifier.each);
            self.ordered(&at.then("total"), modifier.total);
            self.at_most(&at.then("applies_to"), modifier.applies_to.len(), 8);
            if framework.inputs.contains_key(id) {
                self.invalid(&at, format!("`{id}` is both a modifier and an input"));
            }
            let label = &modifier.label;
            let is_others_id = label != id && framework.modifiers.contains_key(label);
            if label == NO_EFFECT || is_others_id || !labels.insert(label) {
                self.duplicate(&at.then("label"), format!("the label `{label}` is taken"));
            }
        }
    }

    fn list(&mut self, at: &At, list: &List) {
        let (book, content) = (self.book, self.book.framework(&list.of));
        if content.is_none() && !book.kinds.contains(&list.of) {
            let known = book.frameworks.keys().chain(&book.kinds);
            self.unknown(&at.then("of"), "framework", &list.of, known);
        }
        if !self.at_most(&at.then("caps"), list.caps.len(), 64) {
            return;
        }
        let mut fields = Vec::from_iter(
            list.distinct_by
                .iter()
                .map(|it| (at.then("distinct_by"), it)),
        );
        for (position, cap) in list.caps.iter().enumerate() {
            for (field, test) in &cap.conditions {
                let at = at.then("caps").then(position).then("where").then(field);
                if test.eq.is_none() && test.ne.is_none() && test.one_of.is_none() {
                    self.invalid(&at, "a condition needs `eq`, `ne` or `in`");
                }
                // A value that the field never has would switch the cap off unnoticed.
                let mut values = test
                    .eq
                    .iter()
                    .chain(&test.ne)
                    .chain(test.one_of.iter().flatten());
                if let Some(input) = content.and_then(|it| it.inputs.get(field))
                    && let Some(Err(refusal)) = values
                        .find_map(|it| Some(input.check(field, Some(it))).filter(Result::is_err))
                {
                    self.invalid(&at, refusal.message);
                }
                fields.push((at, field));
            }
        }
        // A constructor may make any field.
        if let Some(content) = content.filter(|it| it.constructor.is_none()) {
            let derived = content.derived.iter().map(|it| &it.field);
            let known: BTreeSet<_> = content.inputs.keys().chain(derived).collect();
            for (at, field) in fields {
                if field != "name" && !known.contains(field) {
                    self.unknown(&at, "field", field, known.iter().copied());
                }
            }
        }
    }

    fn derived(&mut self) {
        let framework = self.framework;
        let mut known: BTreeSet<_> = framework.inputs.keys().collect();
        known.extend(framework.modifiers.keys());
        let mut derived_already = BTreeSet::new();
        for (position, derived) in framework.derived.iter().enumerate() {
            let (at, field) = (At::top("derived").then(position), &derived.field);
            if framework.modifiers.contains_key(field) || !derived_already.insert(field) {
                self.duplicate(&at.then("field"), format!("`{field}` is worked out twice"));
            }
            if self.at_most(&at.then("add"), derived.add.len(), 16) {
                for (position, other) in derived.add.iter().enumerate() {
                    if !known.contains(other) {
                        let what = "input, modifier or earlier derived field";
                        self.unknown(
                            &at.then("add").then(position),
                            what,
                            other,
                            known.iter().copied(),
                        );
                    }
                }
            }
            known.insert(field);
        }
    }

    fn action(&mut self, at: &At, action: &Action) {
        self.at_most(&at.then("inputs"), action.inputs.len(), 64);
        self.inputs(&at.then("inputs"), &action.inputs);
        if action.writes.is_empty() {
            self.invalid(&at.then("writes"), "an action writes something");
        }
        if self.at_most(&at.then("writes"), action.writes.len(), 64) {
            for (position, change) in action.writes.iter().enumerate() {
                self.change(&at.then("writes").then(position), action, change);
            }
        }
    }

    fn change(&mut self, at: &At, action: &Action, change: &Change) {
        let (framework, key) = (self.framework, &change.key);
        match (change.op.is_on_list(), &change.from, &change.value) {
            (_, Some(_), Some(_)) | (false, None, None) => {
                self.invalid(at, "a change takes either `from` or `value`");
            }
            (true, ..) if !framework.lists.contains_key(key) => {
                self.unknown(&at.then("key"), "list", key, framework.lists.keys());
            }
            (true, _, Some(value)) if value.as_text().is_none() => {
                self.invalid(&at.then("value"), "an entry is named by its id");
            }
            (false, Some(from), _) if !action.inputs.contains_key(from) => {
                self.unknown(&at.then("from"), "parameter", from, action.inputs.keys());
            }
            (false, ..) if framework.modifiers.contains_key(key) => {
                self.invalid(&at.then("key"), "only effects change a modifier");
            }
            _ => {}
        }
    }

    fn effects(&mut self) {
        let inputs = &self.framework.inputs;
        for (position, pair) in self.framework.effects.iter().enumerate() {
            for (key, id) in [("target", &pair.target), ("amount", &pair.amount)] {
                match inputs.get(id) {
                    None => {
                        let at = At::top("effects").then(position).then(key);
                        self.unknown(&at, "input", id, inputs.keys());
                    }
                    Some(it) if it.options.is_some() || it.min.or(it.max).is_some() => {
                        let message =
                            "an effect's inputs take their options and range from the modifiers";
                        self.invalid(&At::top("inputs").then(id), message);
                    }
                    Some(_) => {}
                }
            }
        }
    }

    fn presets(&mut self) {
        let (framework, mut ids) = (self.framework, BTreeSet::new());
        for (position, preset) in framework.content.iter().enumerate() {
            let (at, id) = (At::top("content").then(position), &preset.id);
            if !ids.insert(id) {
                self.duplicate(&at.then("id"), format!("the id `{id}` is taken"));
            }
            let at = at.then("parameters");
            let inputs = framework.with_defaults(&preset.parameters);
            let mut pools = framework.pools.values();
            if let Some(pool) = pools.find(|it| matches!(it.method(&inputs), Ok(Method::Roll(_)))) {
                let at = pool
                    .method_input
                    .iter()
                    .fold(at, |at, input| at.then(input));
                self.invalid(
                    &at,
                    format!("the preset `{id}` cannot use the method `roll`"),
                );
            } else if let Err(refusal) = self.book.check_inputs(framework, &inputs, &Rolls::new()) {
                let message = format!("in the preset `{id}`, {refusal}");
                self.invalid(&at.then(&refusal.subject), message);
            }
        }
    }

    fn at_most(&mut self, at: &At, count: usize, max: usize) -> bool {
        if count > max {
            let key = at.0.last().map_or("", String::as_str);
            let message = format!("`{key}` may hold at most {max} entries, not {count}");
            self.problems.push(Problem::new(at, "too-many", message));
        }
        count <= max
    }

    fn ordered(&mut self, at: &At, Bounds { min, max }: Bounds) -> bool {
        if min > max {
            let message = format!("`min` ({min}) is above `max` ({max})");
            self.invalid(&at.then("min"), message);
        }
        min <= max
    }

    fn invalid(&mut self, at: &At, message: impl Into<String>) {
        (self.problems).push(Problem::new(at, "invalid-value", message));
    }

    fn duplicate(&mut self, at: &At, message: String) {
        self.problems.push(Problem::new(at, "duplicate", message));
    }

    fn unknown<'k>(
        &mut self,
        at: &At,
        what: &str,
        name: &str,
        known: impl IntoIterator<Item = &'k String>,
    ) {
        self.problems.push(Problem::unknown(at, what, name, known));
    }
}

fn is_number(input: &Input) -> bool {
    input.options.is_none() && matches!(input.default_value, None | Some(Value::Integer(_)))
}
