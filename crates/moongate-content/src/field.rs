//! How each type is read from a spanned TOML tree, written back and described.

mod collections;
mod enums;
mod numbers;
mod rolled;
mod rules;
mod texts;

use std::ops::Range;

use toml::{Spanned, de::DeValue};

pub(crate) use rules::Rules;

use crate::problem::suggestion;
use crate::{Problem, Severity, closest, shape::Shape, write::Written};

pub(crate) type Node<'text> = Spanned<DeValue<'text>>;

/// A type that a key can have.
pub(crate) trait Field: Sized {
    /// What stands in for a value that is absent or wrong.
    fn blank() -> Self;

    /// Reads `node` into `self`. Returns false, with `self` unchanged, if nothing was usable.
    fn fill(&mut self, node: &Node<'_>, slot: &Slot<'_>, reader: &mut Reader) -> bool;

    /// Takes what a base template passes down. Most types pass nothing.
    fn inherit(&mut self, _parent: &Self) {}

    fn written(&self, rules: &Rules) -> Written;

    fn shape(rules: &Rules) -> Shape;
}

/// A type that is read whole or not at all.
pub(crate) trait Leaf: Sized {
    fn blank() -> Self;

    fn read(node: &Node<'_>, slot: &Slot<'_>) -> Result<Self, Problem>;

    /// Why a value that was read may not be what its author meant.
    fn doubt(_node: &Node<'_>) -> Option<Problem> {
        None
    }

    fn written(&self, rules: &Rules) -> Written;

    fn shape(rules: &Rules) -> Shape;
}

impl<T: Leaf> Field for T {
    fn blank() -> Self {
        <T as Leaf>::blank()
    }

    fn fill(&mut self, node: &Node<'_>, slot: &Slot<'_>, reader: &mut Reader) -> bool {
        let doubt = T::doubt(node);
        match T::read(node, slot) {
            Ok(value) => *self = value,
            Err(mut problem) => {
                problem.help = doubt.and_then(|doubt| doubt.help).or(problem.help);
                return reader.refuse(problem);
            }
        }
        reader.problems.extend(doubt);
        true
    }

    fn written(&self, rules: &Rules) -> Written {
        Leaf::written(self, rules)
    }

    fn shape(rules: &Rules) -> Shape {
        <T as Leaf>::shape(rules)
    }
}

/// The key that a value is being read for.
#[derive(Clone, Copy)]
pub(crate) struct Slot<'a> {
    pub(crate) key: &'a str,
    pub(crate) rules: &'a Rules,
    parent: Option<&'a Slot<'a>>,
    /// The value is one element of the key's list.
    is_element: bool,
}

impl<'a> Slot<'a> {
    pub(crate) fn root(rules: &'a Rules) -> Self {
        Self {
            key: "",
            rules,
            parent: None,
            is_element: false,
        }
    }

    fn child(&'a self, key: &'a str, rules: &'a Rules) -> Self {
        Self {
            key,
            rules,
            parent: Some(self),
            is_element: false,
        }
    }

    fn path(&self) -> String {
        match self.parent {
            Some(parent) if parent.parent.is_some() => format!("{}.{}", parent.path(), self.key),
            _ => self.key.to_owned(),
        }
    }

    pub(crate) fn wrong_type(&self, node: &Node<'_>, expected: &str) -> Problem {
        let found = match node.get_ref() {
            DeValue::String(_) => "text",
            DeValue::Integer(_) => "a whole number",
            DeValue::Float(_) => "a number with a fraction",
            DeValue::Boolean(_) => "true or false",
            DeValue::Datetime(_) => "a date",
            DeValue::Array(_) => "a list",
            DeValue::Table(_) => "a table",
        };
        let message = format!("{self} must be {expected}, not {found}");
        Problem::error("wrong-type", node.span(), message)
    }

    pub(crate) fn invalid(&self, node: &Node<'_>, reason: impl std::fmt::Display) -> Problem {
        Problem::error(
            "invalid-value",
            node.span(),
            format!("invalid `{}`: {reason}", self.key),
        )
    }

    fn text<'node>(&self, node: &'node Node<'_>, expected: &str) -> Result<&'node str, Problem> {
        node.get_ref()
            .as_str()
            .ok_or_else(|| self.wrong_type(node, expected))
    }
}

/// The value, as the subject of a message.
impl std::fmt::Display for Slot<'_> {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        let entry = if self.is_element { "an entry of " } else { "" };
        write!(f, "{entry}`{}`", self.key)
    }
}

/// Collects what is wrong with one file.
#[derive(Default)]
pub(crate) struct Reader {
    pub(crate) problems: Vec<Problem>,
    pub(crate) without_effect: Vec<(String, Range<usize>)>,
}

type FillKey<'a> = dyn FnMut(usize, &Node<'_>, &Slot<'_>, &mut Reader) + 'a;

impl Reader {
    pub(crate) fn report(&mut self, problem: Problem) {
        self.problems.push(problem);
    }

    /// Reports `problem` and returns what [`Field::fill`] does for an unusable value.
    pub(crate) fn refuse(&mut self, problem: Problem) -> bool {
        self.report(problem);
        false
    }

    /// Reads a table, calling `fill` with the index in `keys` of each key that it finds.
    pub(crate) fn table(
        &mut self,
        node: &Node<'_>,
        slot: &Slot<'_>,
        rules: &Rules,
        keys: &[(&'static str, Rules)],
        fill: &mut FillKey<'_>,
    ) -> bool {
        if rules.short && node.get_ref().is_str() {
            let rules = &keys[0].1;
            fill(0, node, &Slot { rules, ..*slot }, self);
            return true;
        }
        let Some(table) = node.get_ref().as_table() else {
            return self.refuse(slot.wrong_type(node, "a table"));
        };
        let mut missing: Vec<_> = keys
            .iter()
            .filter(|(name, rules)| rules.required && !table.contains_key(*name))
            .map(|(name, _)| *name)
            .collect();
        for (key, value) in table {
            let name: &str = key.get_ref();
            if let Some(index) = keys.iter().position(|(known, _)| *known == name) {
                fill(index, value, &slot.child(name, &keys[index].1), self);
            } else if rules.idle.contains(&name) {
                self.without_effect
                    .push((slot.child(name, rules).path(), key.span()));
            } else {
                let known: Vec<_> = keys.iter().map(|(name, _)| *name).collect();
                let mut problem = unknown_key(name, key.span(), &known, rules.strict);
                // A misspelt required key is one mistake, not an unknown key and a missing one.
                if let Some(meant) = closest(name, missing.iter().copied()) {
                    missing.retain(|name| *name != meant);
                    problem.severity = Severity::Error;
                }
                self.report(problem);
            }
        }
        for name in missing {
            let message = match slot.parent {
                Some(_) => format!("this `{}` has no `{name}`", slot.key),
                None => format!("the file has no `{name}`"),
            };
            self.report(Problem::error("missing-key", node.span(), message));
        }
        true
    }
}

fn unknown_key(name: &str, span: Range<usize>, known: &[&str], strict: bool) -> Problem {
    let problem = if strict {
        Problem::error
    } else {
        Problem::warning
    };
    problem("unknown-key", span, format!("unknown key `{name}`")).help(suggestion(name, known))
}
