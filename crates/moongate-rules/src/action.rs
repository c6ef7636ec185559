//! Actions: named changes to an element.

use std::{collections::BTreeMap, fmt};

use schemars::JsonSchema;
use serde::Deserialize;

use crate::{Input, Value};

/// Changes that are made together, or not at all.
#[derive(Clone, Debug, PartialEq, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
#[non_exhaustive]
pub struct Action {
    /// The name that players see.
    pub label: Option<String>,
    /// Its parameters.
    #[serde(default)]
    pub inputs: BTreeMap<String, Input>,
    /// What it does, in order; up to 64 changes.
    pub writes: Vec<Change>,
}

/// One thing that an action does.
#[derive(Clone, Debug, PartialEq, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
#[non_exhaustive]
pub struct Change {
    /// What is done.
    pub op: Operation,
    /// The list or the field that it is done to.
    pub key: String,
    /// For a list, the choice that names the entry; unset, the one named as the list's `of`. For a
    /// field, the parameter that holds the value.
    pub from: Option<String>,
    /// A fixed value or entry, in place of `from`.
    pub value: Option<Value>,
}

/// What can be done to a list or a field.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize, JsonSchema)]
#[non_exhaustive]
pub enum Operation {
    /// Puts an entry into a list.
    #[serde(rename = "list.add")]
    ListAdd,
    /// Takes an entry out of a list.
    #[serde(rename = "list.remove")]
    ListRemove,
    /// Gives a field a value.
    #[serde(rename = "set")]
    Set,
    /// Adds a number to a field.
    #[serde(rename = "add")]
    Add,
}

impl Operation {
    pub(crate) fn is_on_list(self) -> bool {
        matches!(self, Self::ListAdd | Self::ListRemove)
    }
}

/// One thing that an action did.
#[derive(Clone, Debug, PartialEq, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
#[non_exhaustive]
pub struct Write {
    /// What was done.
    pub op: Operation,
    /// The list or the field.
    pub key: String,
    /// The id of the entry, the value that was set or the number that was added.
    pub value: Value,
}

/// Such as `list.add worn "ring"`.
impl fmt::Display for Write {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let op = match self.op {
            Operation::ListAdd => "list.add",
            Operation::ListRemove => "list.remove",
            Operation::Set => "set",
            Operation::Add => "add",
        };
        write!(f, "{op} {} {}", self.key, self.value)
    }
}
