mod odds;
mod parse;

use std::{fmt, str::FromStr, sync::Arc};

use rand::{Rng, RngExt};

use crate::{IntRange, InvalidValue};

/// A dice expression such as `1d25+95`, `5d8k2` or `(1d3)d6`, or a constant.
///
/// Operators bind in the order `d`, `k` (keep the highest), `*` and `/`, `+` and `-`. Division
/// rounds to the nearest whole number, ties to even. Parsing works out the lowest and the highest
/// result and refuses what could overflow or divide by zero, so a roll cannot fail.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Dice(Form);

#[derive(Clone, Debug, PartialEq, Eq)]
enum Form {
    Constant(i32),
    Expression(Arc<(Box<str>, Term)>),
}

/// Part of an expression, with the results that it can give.
#[derive(Debug, PartialEq, Eq)]
struct Term {
    lowest: i32,
    highest: i32,
    operation: Operation,
}

#[derive(Debug, PartialEq, Eq)]
enum Operation {
    Number,
    Throw {
        count: Box<Term>,
        sides: Box<Term>,
        keep: Option<Box<Term>>,
    },
    Arithmetic(Box<Term>, Operator, Box<Term>),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Operator {
    Add,
    Subtract,
    Multiply,
    Divide,
}

impl Dice {
    /// The longest expression, in bytes.
    pub const MAX_LENGTH: usize = 256;
    /// The most dice that one roll may throw.
    pub const MAX_DICE: i32 = 10_000;

    /// Dice that always give `number`.
    pub const fn constant(number: i32) -> Self {
        Self(Form::Constant(number))
    }

    /// Dice that give each number of `range` equally often: 20 to 29 is `1d10+19`.
    ///
    /// `None` if the die would need more sides than an `i32` counts.
    pub fn uniform(range: IntRange) -> Option<Self> {
        let offset = i64::from(range.lowest()) - 1;
        match (i64::from(range.highest()) - offset, offset) {
            (1, _) => Some(Self::constant(range.lowest())),
            (sides, 0) => format!("1d{sides}").parse().ok(),
            (sides, _) => format!("1d{sides}{offset:+}").parse().ok(),
        }
    }

    /// The lowest result that a roll can give.
    pub fn lowest(&self) -> i32 {
        match &self.0 {
            Form::Constant(number) => *number,
            Form::Expression(expression) => expression.1.lowest,
        }
    }

    /// The highest result that a roll can give.
    pub fn highest(&self) -> i32 {
        match &self.0 {
            Form::Constant(number) => *number,
            Form::Expression(expression) => expression.1.highest,
        }
    }

    /// Throws the dice.
    pub fn roll(&self, rng: &mut (impl Rng + ?Sized)) -> i32 {
        match &self.0 {
            Form::Constant(number) => *number,
            Form::Expression(expression) => expression.1.roll(rng),
        }
    }
}

impl Term {
    fn roll(&self, rng: &mut (impl Rng + ?Sized)) -> i32 {
        match &self.operation {
            Operation::Number => self.lowest,
            Operation::Throw { count, sides, keep } => {
                let (count, sides) = (count.roll(rng), sides.roll(rng));
                let throws = (0..count).map(|_| rng.random_range(1..=sides));
                let Some(keep) = keep else {
                    return throws.sum();
                };
                let mut throws: Vec<i32> = throws.collect();
                throws.sort_unstable();
                let kept = usize::try_from(keep.roll(rng)).unwrap_or(0);
                throws.iter().rev().take(kept).sum()
            }
            Operation::Arithmetic(left, operator, right) => operator
                .apply(left.roll(rng), right.roll(rng))
                .expect("parsing checked every result of the operation"),
        }
    }
}

impl Operator {
    fn apply(self, left: i32, right: i32) -> Option<i32> {
        match self {
            Self::Add => left.checked_add(right),
            Self::Subtract => left.checked_sub(right),
            Self::Multiply => left.checked_mul(right),
            Self::Divide => {
                let (quotient, rest) = (left.checked_div(right)?, left.checked_rem(right)?);
                let (twice_rest, divisor) = (rest.unsigned_abs() * 2, right.unsigned_abs());
                let away = twice_rest > divisor || (twice_rest == divisor && quotient % 2 != 0);
                quotient.checked_add(if away {
                    left.signum() * right.signum()
                } else {
                    0
                })
            }
        }
    }
}

impl Default for Dice {
    fn default() -> Self {
        Self::constant(0)
    }
}

impl From<i32> for Dice {
    fn from(number: i32) -> Self {
        Self::constant(number)
    }
}

impl FromStr for Dice {
    type Err = InvalidValue;

    fn from_str(text: &str) -> Result<Self, InvalidValue> {
        let text = text.trim();
        if let Ok(number) = text.parse() {
            return Ok(Self::constant(number));
        }
        let term = parse::expression(text)?;
        Ok(Self(Form::Expression(Arc::new((text.into(), term)))))
    }
}

impl fmt::Display for Dice {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match &self.0 {
            Form::Constant(number) => number.fmt(f),
            Form::Expression(expression) => f.pad(&expression.0),
        }
    }
}
