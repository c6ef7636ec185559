//! Pools: groups of scores that a player fills in together.

use std::collections::BTreeMap;

use rand::Rng;
use schemars::JsonSchema;
use serde::Deserialize;

use crate::{Bounds, Dice, Refusal, Value, Values};

/// The recorded roll of each pool, by the pool's id.
pub type Rolls = BTreeMap<String, Vec<Rolled>>;

/// A limit on a group of whole-number inputs.
#[derive(Clone, Debug, PartialEq, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
#[non_exhaustive]
pub struct Pool {
    /// The name that players see.
    pub label: Option<String>,
    /// Its scores: up to 64 of the framework's inputs.
    pub inputs: Vec<String>,
    /// The input that chooses among several methods. Its `options` are exactly their names.
    #[serde(alias = "methodInput")]
    pub method_input: Option<String>,
    /// The ways in which the scores may be filled in; at least one.
    #[serde(default)]
    pub methods: Methods,
}

/// The methods that a pool offers.
#[derive(Clone, Debug, Default, PartialEq, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
#[non_exhaustive]
pub struct Methods {
    /// The scores are the listed values, in any order.
    #[serde(alias = "standardArray")]
    pub standard_array: Option<StandardArray>,
    /// Each score has a cost, and the costs fit a budget.
    #[serde(alias = "pointBuy")]
    pub point_buy: Option<PointBuy>,
    /// Each score is within a range.
    pub manual: Option<Manual>,
    /// The scores add up to at most a total.
    pub budget: Option<Budget>,
    /// The server rolls the scores, and the player assigns them.
    pub roll: Option<Roll>,
}

/// Fixed scores to share out.
#[derive(Clone, Debug, PartialEq, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
#[non_exhaustive]
pub struct StandardArray {
    /// One for each input.
    pub values: Vec<i32>,
}

/// Scores with a price.
#[derive(Clone, Debug, PartialEq, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
#[non_exhaustive]
pub struct PointBuy {
    /// The most that all scores may cost; up to 1000.
    pub budget: i32,
    /// The lowest score.
    pub min: i32,
    /// The highest score. There are at most 64 from `min` to `max`.
    pub max: i32,
    /// The cost of every score from `min` to `max`.
    pub costs: BTreeMap<i32, i32>,
}

/// Free scores.
#[derive(Clone, Debug, PartialEq, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
#[non_exhaustive]
pub struct Manual {
    /// The lowest score.
    pub min: i32,
    /// The highest score.
    pub max: i32,
}

/// Scores that cost what they are.
#[derive(Clone, Debug, PartialEq, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
#[non_exhaustive]
pub struct Budget {
    /// The most that the scores may add up to; up to 1000.
    pub total: i32,
    /// The lowest score.
    pub min: i32,
    /// The highest score.
    pub max: i32,
}

/// Scores of `(dice + bonus) * multiplier`.
#[derive(Clone, Debug, PartialEq, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
#[non_exhaustive]
pub struct Roll {
    /// One group, such as `3d6` or `4d6dl1`.
    pub dice: Dice,
    /// How many scores are rolled: one for each input.
    pub count: u32,
    /// Added to the dice; -20 to 100.
    #[serde(default)]
    pub bonus: i32,
    /// Applied after the bonus; 1 to 10.
    #[serde(default = "one")]
    pub multiplier: i32,
}

fn one() -> i32 {
    1
}

/// One rolled score.
#[derive(Clone, Debug, Default, PartialEq, Eq, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
#[non_exhaustive]
pub struct Rolled {
    /// The score, after the bonus and the multiplier.
    pub total: i32,
    /// The dice that count, for people to read.
    #[serde(default)]
    pub dice: Vec<i32>,
    /// The dice that were dropped, for people to read.
    #[serde(default)]
    pub dropped: Vec<i32>,
}

impl From<i32> for Rolled {
    fn from(total: i32) -> Self {
        Self {
            total,
            ..Self::default()
        }
    }
}

/// One of a pool's [`Methods`].
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
#[expect(missing_docs, reason = "each is described by its type")]
pub enum Method<'a> {
    StandardArray(&'a StandardArray),
    PointBuy(&'a PointBuy),
    Manual(&'a Manual),
    Budget(&'a Budget),
    Roll(&'a Roll),
}

impl Methods {
    /// Those that are given.
    pub fn iter(&self) -> impl Iterator<Item = Method<'_>> {
        [
            self.standard_array.as_ref().map(Method::StandardArray),
            self.point_buy.as_ref().map(Method::PointBuy),
            self.manual.as_ref().map(Method::Manual),
            self.budget.as_ref().map(Method::Budget),
            self.roll.as_ref().map(Method::Roll),
        ]
        .into_iter()
        .flatten()
    }

    /// The one called `name`, in snake_case or camelCase.
    pub fn named(&self, name: &str) -> Option<Method<'_>> {
        (self.iter()).find(|method| method.name() == name || method.camel_case() == name)
    }
}

impl Pool {
    /// The method that `inputs` choose.
    ///
    /// # Errors
    ///
    /// The code `method.missing` or `method.unknown`.
    pub fn method(&self, inputs: &Values) -> Result<Method<'_>, &'static str> {
        let Some(input) = &self.method_input else {
            return self.methods.iter().next().ok_or("method.missing");
        };
        let chosen = inputs.get(input).ok_or("method.missing")?.as_text();
        (chosen.and_then(|name| self.methods.named(name))).ok_or("method.unknown")
    }

    pub(crate) fn check(&self, id: &str, inputs: &Values, roll: &[Rolled]) -> Result<(), Refusal> {
        let score = |input| i32::try_from(inputs.get(input).and_then(Value::as_integer)?).ok();
        let scores: Option<Vec<_>> = self.inputs.iter().map(score).collect();
        let verdict = (self.method(inputs)).and_then(|it| it.check(scores.as_deref(), roll));
        verdict.map_err(|code| Refusal::new(code, id, format!("the pool `{id}` is not satisfied")))
    }
}

impl Method<'_> {
    /// Its key in a file, such as `point_buy`.
    pub fn name(&self) -> &'static str {
        match self {
            Self::StandardArray(_) => "standard_array",
            Self::PointBuy(_) => "point_buy",
            Self::Manual(_) => "manual",
            Self::Budget(_) => "budget",
            Self::Roll(_) => "roll",
        }
    }

    fn camel_case(&self) -> &'static str {
        match self {
            Self::StandardArray(_) => "standardArray",
            Self::PointBuy(_) => "pointBuy",
            _ => self.name(),
        }
    }

    /// The lowest and the highest that one score can be.
    pub fn bounds(&self) -> Bounds {
        match *self {
            Self::StandardArray(StandardArray { values }) => Bounds::new(
                values.iter().copied().min().unwrap_or(0),
                values.iter().copied().max().unwrap_or(0),
            ),
            Self::PointBuy(&PointBuy { min, max, .. })
            | Self::Manual(&Manual { min, max })
            | Self::Budget(&Budget { min, max, .. }) => Bounds::new(min, max),
            Self::Roll(roll) => {
                let (lowest, highest) = roll.dice.sums();
                Bounds::new(roll.total(lowest), roll.total(highest))
            }
        }
    }

    /// What `scores` cost and what they may cost, for a method with a budget. `None` also if one
    /// of them has no price.
    pub fn spent(&self, scores: &[i32]) -> Option<(i64, i64)> {
        match self {
            Self::PointBuy(buy) => {
                let cost = |score| buy.costs.get(score).copied().map(i64::from);
                let spent: Option<i64> = scores.iter().map(cost).sum();
                Some((spent?, buy.budget.into()))
            }
            Self::Budget(budget) => {
                let spent = scores.iter().copied().map(i64::from).sum();
                Some((spent, budget.total.into()))
            }
            _ => None,
        }
    }

    /// `scores` is `None` if one is absent or no whole number.
    fn check(&self, scores: Option<&[i32]>, rolled: &[Rolled]) -> Result<(), &'static str> {
        let require = |holds: bool, code| holds.then_some(()).ok_or(code);
        let within = |missing, range| {
            let (scores, bounds) = (scores.ok_or(missing)?, self.bounds());
            require(scores.iter().all(|it| bounds.contains(*it)), range).map(|()| scores)
        };
        let is_affordable = |scores| self.spent(scores).is_some_and(|(spent, max)| spent <= max);
        match self {
            Self::StandardArray(array) => {
                let scores = scores.ok_or("standardArray.missing")?;
                require(is_shuffle(scores, &array.values), "standardArray.values")
            }
            Self::PointBuy(_) => {
                let scores = within("pointBuy.missing", "pointBuy.range")?;
                require(is_affordable(scores), "pointBuy.budget")
            }
            Self::Manual(_) => within("manual.missing", "manual.range").map(drop),
            Self::Budget(_) => {
                let scores = within("budget.missing", "budget.range")?;
                require(is_affordable(scores), "budget.total")
            }
            Self::Roll(roll) => {
                require(!rolled.is_empty(), "roll.missing")?;
                require(roll.can_give(rolled), "roll.impossible")?;
                let totals: Vec<_> = rolled.iter().map(|it| it.total).collect();
                let is_assigned = scores.is_some_and(|scores| is_shuffle(scores, &totals));
                require(is_assigned, "roll.totals")
            }
        }
    }
}

impl Roll {
    /// Rolls every score.
    pub fn roll(&self, rng: &mut (impl Rng + ?Sized)) -> Vec<Rolled> {
        let one = |_| {
            let (dice, dropped) = self.dice.throw(rng);
            Rolled {
                total: self.total(dice.iter().sum()),
                dice,
                dropped,
            }
        };
        (0..self.count).map(one).collect()
    }

    /// Whether [`Roll::roll`] can give these totals.
    pub fn can_give(&self, rolled: &[Rolled]) -> bool {
        let bounds = Method::Roll(self).bounds();
        let is_possible = |it: &Rolled| {
            bounds.contains(it.total) && it.total.checked_rem(self.multiplier) == Some(0)
        };
        rolled.len() == self.count as usize && rolled.iter().all(is_possible)
    }

    fn total(&self, sum: i32) -> i32 {
        (sum.saturating_add(self.bonus)).saturating_mul(self.multiplier)
    }
}

fn is_shuffle(scores: &[i32], of: &[i32]) -> bool {
    let (mut scores, mut of) = (scores.to_vec(), of.to_vec());
    scores.sort_unstable();
    of.sort_unstable();
    scores == of
}
