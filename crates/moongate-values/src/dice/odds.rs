//! The exact chance of each result.

use std::collections::BTreeMap;

use super::{Dice, Form, Operation, Term};

/// Enough for `100d6` or `20d20k5`.
const MAX_STEPS: u32 = 1_000_000;

type Odds = BTreeMap<i32, f64>;

impl Dice {
    /// The chance of each result, from 0 to 1, or `None` if the dice are too many to work it out
    /// quickly.
    ///
    /// ```
    /// let odds = "2d6".parse::<moongate_values::Dice>()?.odds().expect("two dice are few");
    /// assert!((odds[&7] - 1.0 / 6.0).abs() < 1e-12);
    /// # Ok::<(), moongate_values::InvalidValue>(())
    /// ```
    pub fn odds(&self) -> Option<BTreeMap<i32, f64>> {
        match &self.0 {
            Form::Constant(number) => Some(certain(*number)),
            Form::Expression(expression) => Budget(MAX_STEPS).term(&expression.1),
        }
    }
}

fn certain(number: i32) -> Odds {
    Odds::from([(number, 1.0)])
}

/// The steps left. Each method gives `None` once they run out.
struct Budget(u32);

impl Budget {
    fn add<K: Ord>(&mut self, odds: &mut BTreeMap<K, f64>, result: K, chance: f64) -> Option<()> {
        self.0 = self.0.checked_sub(1)?;
        *odds.entry(result).or_default() += chance;
        Some(())
    }

    fn term(&mut self, term: &Term) -> Option<Odds> {
        match &term.operation {
            Operation::Number => Some(certain(term.lowest)),
            Operation::Arithmetic(left, operator, right) => {
                let (left, right) = (self.term(left)?, self.term(right)?);
                self.given(&left, |budget, a| {
                    budget.given(&right, |_, b| operator.apply(a, b).map(certain))
                })
            }
            Operation::Throw { count, sides, keep } => {
                let (count, sides) = (self.term(count)?, self.term(sides)?);
                let keep = match keep {
                    Some(keep) => self.term(keep)?,
                    None => certain(i32::MAX),
                };
                self.given(&count, |budget, count| {
                    budget.given(&sides, |budget, sides| {
                        budget.given(&keep, |budget, keep| budget.throw(count, sides, keep))
                    })
                })
            }
        }
    }

    /// The odds of what `then` gives for each result of `first`.
    fn given(
        &mut self,
        first: &Odds,
        mut then: impl FnMut(&mut Self, i32) -> Option<Odds>,
    ) -> Option<Odds> {
        let mut odds = Odds::new();
        for (&result, chance) in first {
            for (outcome, share) in then(self, result)? {
                self.add(&mut odds, outcome, chance * share)?;
            }
        }
        Some(odds)
    }

    fn throw(&mut self, count: i32, sides: i32, keep: i32) -> Option<Odds> {
        if keep < count {
            return self.highest(count, sides, keep.max(0));
        }
        (0..count).try_fold(certain(0), |sums, _| {
            let mut next = Odds::new();
            for (sum, chance) in sums {
                for face in 1..=sides {
                    self.add(&mut next, sum + face, chance / f64::from(sides))?;
                }
            }
            Some(next)
        })
    }

    /// Goes down the faces. The dice that showed no higher face each show this one with a chance
    /// of one in `face`, so how many do is binomial.
    fn highest(&mut self, count: i32, sides: i32, keep: i32) -> Option<Odds> {
        let mut odds = Odds::new();
        let mut open = BTreeMap::from([((0, 0), 1.0)]);
        for face in (2..=sides).rev() {
            let hit = 1.0 / f64::from(face);
            for ((kept, sum), chance) in std::mem::take(&mut open) {
                let left = count - kept;
                // In logarithms, because the first terms of a large throw are too small for a float.
                let mut share = f64::from(left) * (1.0 - hit).ln();
                for shown in 0..=left {
                    let taken = shown.min(keep - kept);
                    let (kept, sum) = (kept + taken, sum + taken * face);
                    self.add(&mut open, (kept, sum), chance * share.exp())?;
                    share +=
                        (f64::from(left - shown) / f64::from(shown + 1) * hit / (1.0 - hit)).ln();
                }
            }
            for ((_, sum), chance) in open.extract_if(.., |&(kept, _), _| kept == keep) {
                self.add(&mut odds, sum, chance)?;
            }
        }
        for ((kept, sum), chance) in open {
            self.add(&mut odds, sum + keep - kept, chance)?;
        }
        Some(odds)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn odds(text: &str) -> Option<Odds> {
        text.parse::<Dice>().unwrap().odds()
    }

    #[test]
    fn keeping_the_highest_matches_counting_every_throw() {
        let mut counted = Odds::new();
        for throw in 0..1296 {
            let faces = [1, 6, 36, 216].map(|place| throw / place % 6 + 1);
            let kept = faces.iter().sum::<i32>() - faces.iter().min().unwrap();
            *counted.entry(kept).or_default() += 1.0 / 1296.0;
        }
        let odds = odds("4d6k3").unwrap();
        assert!(odds.keys().eq(counted.keys()));
        assert!(
            odds.iter()
                .all(|(sum, chance)| (chance - counted[sum]).abs() < 1e-12)
        );
    }

    #[test]
    fn the_chances_add_up_and_span_the_range() {
        for text in [
            "7",
            "(1d3)d6",
            "1d6/2-2d4*3",
            "5d8k(1d3)",
            "3d1k2",
            "100d6",
            "20d20k5",
        ] {
            let (dice, odds) = (text.parse::<Dice>().unwrap(), odds(text).unwrap());
            assert!((odds.values().sum::<f64>() - 1.0).abs() < 1e-9, "{text}");
            assert_eq!(odds.keys().next(), Some(&dice.lowest()), "{text}");
            assert_eq!(odds.keys().last(), Some(&dice.highest()), "{text}");
        }
    }

    #[test]
    fn too_many_dice_are_declined() {
        assert_eq!(odds("1d2000000000"), None);
    }
}
