use std::{borrow::Cow, fmt, ops::Range, str::FromStr};

use rand::{Rng, RngExt};
use schemars::{JsonSchema, Schema, SchemaGenerator, json_schema};
use serde::Deserialize;

const MAX_DICE: u8 = 10;
const MAX_FACES: u8 = 100;
const MAX_SELECTED: u8 = 9;

/// One group of dice, such as `3d6` or `4d6dl1`.
///
/// It has up to 10 dice of up to 100 faces. `dl` and `dh` drop the lowest or the highest 1 to 9 of
/// them, and `kl` and `kh` keep only those. At least one die is kept.
#[derive(Clone, Debug, PartialEq, Eq, Deserialize)]
#[serde(try_from = "String")]
pub struct Dice {
    text: String,
    count: u8,
    faces: u8,
    /// Among the dice from the lowest to the highest.
    kept: Range<u8>,
}

/// Text that is not [`Dice`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[error(
    "The roll dice must be one group such as 3d6 or 4d6dl1: up to {MAX_DICE} dice of up to \
     {MAX_FACES} faces, of which dl, dh, kl or kh drops or keeps 1 to {MAX_SELECTED} and leaves at \
     least one; `bonus` and `multiplier` are keys of their own"
)]
#[non_exhaustive]
pub struct InvalidDice;

impl Dice {
    /// The lowest and the highest sum. Every sum between them can come too.
    pub(crate) fn sums(&self) -> (i32, i32) {
        let kept = i32::from(self.kept.end - self.kept.start);
        (kept, kept * i32::from(self.faces))
    }

    /// The dice that count, and those that were dropped.
    pub(crate) fn throw(&self, rng: &mut (impl Rng + ?Sized)) -> (Vec<i32>, Vec<i32>) {
        let throw = |_| rng.random_range(1..=i32::from(self.faces));
        let mut dice: Vec<_> = (0..self.count).map(throw).collect();
        dice.sort_unstable();
        let kept = usize::from(self.kept.start)..usize::from(self.kept.end);
        (dice.drain(kept).collect(), dice)
    }

    fn parse(text: String) -> Option<Self> {
        let number = |digits: &str, max| {
            let is_plain = digits.bytes().all(|byte| byte.is_ascii_digit());
            (digits.parse().ok()).filter(|number: &u8| is_plain && (1..=max).contains(number))
        };
        let (count, rest) = text.split_once('d')?;
        let (faces, selection) = rest.split_at(rest.find(['d', 'k']).unwrap_or(rest.len()));
        let (count, faces) = (number(count, MAX_DICE)?, number(faces, MAX_FACES)?);
        let kept = if selection.is_empty() {
            0..count
        } else {
            let (rule, selected) = selection.split_at_checked(2)?;
            let selected = number(selected, MAX_SELECTED.min(count))?;
            match rule {
                "dl" => selected..count,
                "dh" => 0..count - selected,
                "kl" => 0..selected,
                "kh" => count - selected..count,
                _ => return None,
            }
        };
        (!kept.is_empty()).then_some(Self {
            text,
            count,
            faces,
            kept,
        })
    }
}

impl FromStr for Dice {
    type Err = InvalidDice;

    fn from_str(text: &str) -> Result<Self, InvalidDice> {
        Self::parse(text.trim().to_ascii_lowercase()).ok_or(InvalidDice)
    }
}

impl TryFrom<String> for Dice {
    type Error = InvalidDice;

    fn try_from(text: String) -> Result<Self, InvalidDice> {
        text.parse()
    }
}

impl fmt::Display for Dice {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(&self.text)
    }
}

impl JsonSchema for Dice {
    fn schema_name() -> Cow<'static, str> {
        "Dice".into()
    }

    fn json_schema(_: &mut SchemaGenerator) -> Schema {
        json_schema!({ "type": "string", "examples": ["3d6", "4d6dl1"] })
    }
}
