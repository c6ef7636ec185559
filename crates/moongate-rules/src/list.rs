//! Lists of content, and the modifiers that their entries feed.

use std::{collections::BTreeMap, fmt};

use schemars::JsonSchema;
use serde::Deserialize;

use crate::{Value, Values};

/// A number that comes from the effects of an element's lists. It is read like any other field.
#[derive(Clone, Debug, PartialEq, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
#[non_exhaustive]
pub struct Modifier {
    /// The name that players see, by which content may also name it.
    pub label: String,
    /// How several effects combine.
    pub stack: Stack,
    /// What one effect's amount may be.
    pub each: Bounds,
    /// What the result is clamped to.
    pub total: Bounds,
    /// Up to 8 fields that it feeds. A note for people: `derived` does the feeding.
    #[serde(default, alias = "appliesTo")]
    pub applies_to: Vec<String>,
    /// When it counts. A note for people: a script decides that.
    #[serde(alias = "appliesWhen")]
    pub applies_when: Option<String>,
}

/// How the effects on one modifier combine.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum Stack {
    /// They add up.
    Sum,
    /// The greatest counts.
    Max,
}

/// A range of whole numbers, with both ends.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct Bounds {
    /// The lowest.
    pub min: i32,
    /// The highest.
    pub max: i32,
}

impl Bounds {
    /// From `min` to `max`.
    pub const fn new(min: i32, max: i32) -> Self {
        Self { min, max }
    }

    /// Whether `number` is within them.
    pub fn contains(&self, number: impl Into<i64>) -> bool {
        (self.min.into()..=self.max.into()).contains(&number.into())
    }
}

impl fmt::Display for Bounds {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{} to {}", self.min, self.max)
    }
}

impl Modifier {
    /// The result of these amounts: 0 if there are none, and within `total`.
    pub fn stacked(&self, amounts: impl IntoIterator<Item = i32>) -> i64 {
        let amounts = amounts.into_iter().map(i64::from);
        let result = match self.stack {
            Stack::Sum => amounts.sum(),
            Stack::Max => amounts.max().unwrap_or(0),
        };
        result.max(self.total.min.into()).min(self.total.max.into())
    }
}

/// Content that an element holds, such as what a character wears.
#[derive(Clone, Debug, PartialEq, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
#[non_exhaustive]
pub struct List {
    /// The name that players see.
    pub label: Option<String>,
    /// The framework of its entries.
    pub of: String,
    /// The most entries. One more is refused with `LIST_FULL`.
    pub max: Option<usize>,
    /// Whether its entries feed the modifiers.
    #[serde(default)]
    pub effects: bool,
    /// A field that no two entries may share. The second is refused with `SAME_NAME`.
    #[serde(alias = "distinctBy")]
    pub distinct_by: Option<String>,
    /// Up to 64 limits on kinds of entry. One too many is refused with `LIST_CAP`.
    #[serde(default)]
    pub caps: Vec<Cap>,
}

/// A limit on the entries that match.
#[derive(Clone, Debug, PartialEq, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
#[non_exhaustive]
pub struct Cap {
    /// What players are told that they have too many of.
    pub label: String,
    /// What each of these fields must be for an entry to count.
    #[serde(rename = "where")]
    pub conditions: BTreeMap<String, Condition>,
    /// The most such entries.
    pub max: usize,
}

/// A test of one field.
#[derive(Clone, Debug, PartialEq, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
#[non_exhaustive]
pub struct Condition {
    /// It is this.
    pub eq: Option<Value>,
    /// It is absent, or anything but this.
    pub ne: Option<Value>,
    /// It is one of these.
    #[serde(rename = "in")]
    pub one_of: Option<Vec<Value>>,
}

impl Condition {
    fn holds(&self, field: Option<&Value>) -> bool {
        let is = |value: &Value| field.is_some_and(|field| field.is_same(value));
        self.eq.as_ref().is_none_or(is)
            && !self.ne.as_ref().is_some_and(is)
            && self.one_of.as_ref().is_none_or(|all| all.iter().any(is))
    }
}

impl Cap {
    /// Whether `entry` is one of those that it limits.
    pub fn counts(&self, entry: &Entry) -> bool {
        let mut conditions = self.conditions.iter();
        conditions.all(|(field, condition)| condition.holds(entry.fields.get(field)))
    }
}

/// One thing in a list.
#[derive(Clone, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct Entry {
    /// The id of its content.
    pub id: String,
    /// What `distinct_by` and the caps look at.
    pub fields: Values,
    /// What it adds to modifiers.
    pub effects: Vec<Effect>,
}

impl Entry {
    /// An entry of the game's own content.
    pub fn new(id: impl Into<String>, fields: Values, effects: Vec<Effect>) -> Self {
        Self {
            id: id.into(),
            fields,
            effects,
        }
    }
}

/// An entry's contribution to a modifier.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Effect {
    /// The modifier's id, or its label.
    pub modifier: String,
    /// How much.
    pub amount: i32,
}

impl Effect {
    /// `amount` for the modifier with this id or label.
    pub fn new(modifier: impl Into<String>, amount: i32) -> Self {
        let modifier = modifier.into();
        Self { modifier, amount }
    }
}

/// Why a list does not take an entry.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum ListRefusal {
    /// Another entry has the same `distinct_by` field.
    #[error("the list has an entry of that name")]
    SameName,
    /// The cap at this position in `caps` is reached.
    #[error("the list has all the entries of that kind that it may")]
    Cap(usize),
    /// It has `max` entries.
    #[error("the list is full")]
    Full,
}

impl ListRefusal {
    /// `SAME_NAME`, `LIST_CAP` or `LIST_FULL`.
    pub fn code(self) -> &'static str {
        match self {
            Self::SameName => "SAME_NAME",
            Self::Cap(_) => "LIST_CAP",
            Self::Full => "LIST_FULL",
        }
    }
}

impl List {
    /// Whether `new` may join the entries that are `present`.
    ///
    /// # Errors
    ///
    /// The first that holds of `SAME_NAME`, `LIST_CAP` and `LIST_FULL`.
    pub fn admits<'a>(
        &self,
        present: impl Iterator<Item = &'a Entry> + Clone,
        new: &Entry,
    ) -> Result<(), ListRefusal> {
        if let Some(key) = &self.distinct_by
            && let Some(name) = new.fields.get(key)
            && (present.clone()).any(|it| it.fields.get(key).is_some_and(|it| it.is_same(name)))
        {
            return Err(ListRefusal::SameName);
        }
        let is_reached = |cap: &Cap| {
            cap.counts(new) && present.clone().filter(|it| cap.counts(it)).count() >= cap.max
        };
        if let Some(position) = self.caps.iter().position(is_reached) {
            return Err(ListRefusal::Cap(position));
        }
        match self.max {
            Some(max) if present.count() >= max => Err(ListRefusal::Full),
            _ => Ok(()),
        }
    }

    /// The fields of an entry that [`List::admits`] looks at.
    pub fn fields_read(&self) -> impl Iterator<Item = &String> {
        let of_caps = self.caps.iter().flat_map(|cap| cap.conditions.keys());
        self.distinct_by.iter().chain(of_caps)
    }
}
