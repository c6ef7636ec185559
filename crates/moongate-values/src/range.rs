use std::{fmt, str::FromStr};

use rand::{Rng, RngExt};

use crate::InvalidValue;

/// Whole numbers from a lowest to a highest, both included, written `3` or `"3-8"`.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct IntRange {
    lowest: i32,
    highest: i32,
}

impl IntRange {
    /// The range that holds `number` alone.
    pub const fn exactly(number: i32) -> Self {
        Self {
            lowest: number,
            highest: number,
        }
    }

    /// The range from `lowest` to `highest`, unless they are reversed.
    pub fn new(lowest: i32, highest: i32) -> Option<Self> {
        (lowest <= highest).then_some(Self { lowest, highest })
    }

    /// The first number.
    pub const fn lowest(self) -> i32 {
        self.lowest
    }

    /// The last number.
    pub const fn highest(self) -> i32 {
        self.highest
    }

    /// One of the numbers, each as likely as another.
    pub fn roll(self, rng: &mut (impl Rng + ?Sized)) -> i32 {
        if self.lowest == self.highest {
            return self.lowest;
        }
        rng.random_range(self.lowest..=self.highest)
    }
}

impl FromStr for IntRange {
    type Err = InvalidValue;

    fn from_str(text: &str) -> Result<Self, InvalidValue> {
        let text = text.trim();
        // A minus in first place is a sign.
        let dash = text.match_indices('-').find(|(at, _)| *at > 0);
        let (first, last) = dash.map_or((text, text), |(at, _)| (&text[..at], &text[at + 1..]));
        let (Ok(lowest), Ok(highest)) = (first.trim().parse(), last.trim().parse()) else {
            return Err(InvalidValue::new(
                "expected a whole number, or a range such as \"3-8\"",
            ));
        };
        Self::new(lowest, highest)
            .ok_or_else(|| InvalidValue::new("the range starts above its end"))
    }
}

impl fmt::Display for IntRange {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if self.lowest == self.highest {
            return write!(f, "{}", self.lowest);
        }
        write!(f, "{}-{}", self.lowest, self.highest)
    }
}
