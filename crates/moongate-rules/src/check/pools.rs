//! The limits on pools and their methods.

use std::collections::BTreeSet;

use super::{Check, is_number};
use crate::problem::At;
use crate::{Bounds, Method, PointBuy, Pool, Roll};

const MAX_INPUTS: usize = 64;
const MAX_PRICED_SCORES: i64 = 64;
const BUDGET: Bounds = Bounds::new(0, 1000);
const BONUS: Bounds = Bounds::new(-20, 100);
const MULTIPLIER: Bounds = Bounds::new(1, 10);

impl Check<'_> {
    pub(super) fn pools(&mut self) {
        let (inputs, mut pooled) = (&self.framework.inputs, BTreeSet::new());
        for (id, pool) in &self.framework.pools {
            let at = At::top("pools").then(id);
            if pool.inputs.is_empty() {
                self.invalid(&at.then("inputs"), "a pool has at least one input");
                continue;
            }
            if !self.at_most(&at.then("inputs"), pool.inputs.len(), MAX_INPUTS) {
                continue;
            }
            for (position, id) in pool.inputs.iter().enumerate() {
                let at = at.then("inputs").then(position);
                match inputs.get(id) {
                    None => self.unknown(&at, "input", id, inputs.keys()),
                    Some(input) if !is_number(input) => {
                        self.invalid(&at, format!("the input `{id}` is not a whole number"));
                    }
                    Some(_) if !pooled.insert(id) => {
                        self.duplicate(&at, format!("`{id}` is in a pool already"));
                    }
                    Some(_) => {}
                }
            }
            self.method_input(&at, pool);
            for method in pool.methods.iter() {
                self.method(&at.then("methods").then(method.name()), pool, method);
            }
        }
    }

    fn method_input(&mut self, at: &At, pool: &Pool) {
        let inputs = &self.framework.inputs;
        let names: Vec<_> = pool.methods.iter().map(|it| it.name()).collect();
        let id = match (&pool.method_input, names.len()) {
            (_, 0) => {
                return self.invalid(&at.then("methods"), "A pool declares at least one method.");
            }
            (None, 1) => return,
            (None, _) => {
                let message = "a pool with several methods names the input that chooses among them in `method_input`";
                return self.invalid(&at.then("methods"), message);
            }
            (Some(id), _) => id,
        };
        let Some(input) = inputs.get(id) else {
            return self.unknown(&at.then("method_input"), "input", id, inputs.keys());
        };
        let options = input.options.as_deref().unwrap_or_default();
        let named = options.iter().filter_map(|it| pool.methods.named(it));
        let named: BTreeSet<_> = named.map(|method| method.name()).collect();
        if named.len() != names.len() || options.len() != names.len() {
            let message = format!(
                "the options of `{id}` must be exactly the pool's methods: `{}`",
                names.join("`, `")
            );
            self.invalid(&At::top("inputs").then(id).then("options"), message);
        }
    }

    fn method(&mut self, at: &At, pool: &Pool, method: Method<'_>) {
        let (count, before) = (pool.inputs.len(), self.problems.len());
        match method {
            Method::StandardArray(array) if array.values.len() != count => {
                let message =
                    format!("the pool has {count} inputs: give exactly one value per input.");
                self.invalid(&at.then("values"), message);
            }
            Method::StandardArray(_) => {}
            Method::PointBuy(buy) => self.point_buy(at, buy),
            Method::Manual(_) => drop(self.ordered(at, method.bounds())),
            Method::Budget(budget) => {
                self.ordered(at, method.bounds());
                self.within(&at.then("total"), budget.total, BUDGET);
            }
            Method::Roll(roll) => self.roll(at, pool, roll),
        }
        if self.problems.len() == before {
            self.can_be_met(at, pool, method);
        }
    }

    fn point_buy(&mut self, at: &At, buy: &PointBuy) {
        self.within(&at.then("budget"), buy.budget, BUDGET);
        if !self.ordered(at, Bounds::new(buy.min, buy.max)) {
            return;
        }
        if i64::from(buy.max) - i64::from(buy.min) >= MAX_PRICED_SCORES {
            let message =
                format!("there may be at most {MAX_PRICED_SCORES} values from `min` to `max`");
            return self.invalid(&at.then("max"), message);
        }
        let unpriced = (buy.min..=buy.max).filter(|score| !buy.costs.contains_key(score));
        let unpriced: Vec<_> = unpriced.map(|score| score.to_string()).collect();
        if !unpriced.is_empty() {
            let message = format!("pointBuy costs has no entry for {}", unpriced.join(", "));
            self.invalid(&at.then("costs"), message);
        }
    }

    fn roll(&mut self, at: &At, pool: &Pool, roll: &Roll) {
        self.within(&at.then("bonus"), roll.bonus, BONUS);
        self.within(&at.then("multiplier"), roll.multiplier, MULTIPLIER);
        let count = pool.inputs.len();
        if roll.count as usize != count {
            let message = format!("the pool has {count} inputs: give exactly one roll per input.");
            self.invalid(&at.then("count"), message);
        }
    }

    /// Whether a player can always finish the pool by this method.
    fn can_be_met(&mut self, at: &At, pool: &Pool, method: Method<'_>) {
        let (bounds, mut cheapest) = (method.bounds(), Vec::new());
        for id in &pool.inputs {
            let input = self.framework.inputs.get(id);
            let min = input.and_then(|it| it.min).unwrap_or(i32::MIN);
            let max = input.and_then(|it| it.max).unwrap_or(i32::MAX);
            let open = Bounds::new(min.max(bounds.min), max.min(bounds.max));
            let is_dealt = matches!(method, Method::Roll(_) | Method::StandardArray(_));
            if min <= max && (open.min > open.max || is_dealt && open != bounds) {
                let message = format!(
                    "`{}` gives {bounds}, which is outside the min/max of input `{id}`",
                    method.name()
                );
                return self.invalid(at, message);
            }
            cheapest.extend(match method {
                Method::PointBuy(buy) => (open.min..=open.max).min_by_key(|it| buy.costs.get(it)),
                _ => Some(open.min),
            });
        }
        if let Some((least, most)) = method.spent(&cheapest).filter(|(least, most)| least > most) {
            let message =
                format!("the cheapest scores take {least} points, and there are only {most}");
            self.invalid(at, message);
        }
    }

    fn within(&mut self, at: &At, number: i32, bounds: Bounds) {
        if !bounds.contains(number) {
            let key = at.0.last().map_or("", String::as_str);
            self.invalid(at, format!("`{key}` must be from {bounds}"));
        }
    }
}
