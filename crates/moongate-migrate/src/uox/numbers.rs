//! Numbers as C reads them in base 0: `0x` is hexadecimal, a leading 0 octal, and junk ends them.

use std::ops::RangeInclusive;

use moongate_values::{Dice, IntRange, MapId};

use super::dfn::{Block, Line};
use super::job::Job;

pub(super) const WORD: RangeInclusive<i32> = 0..=0xFFFF;

/// The number that `text` is, with nothing left over.
pub(super) fn exact(text: &str) -> Option<i32> {
    prefix(text).and_then(|(number, rest)| rest.is_empty().then_some(number))
}

/// The number that `text` starts with, and the rest.
fn prefix(text: &str) -> Option<(i32, &str)> {
    let unsigned = text.strip_prefix(['-', '+']).unwrap_or(text);
    let (radix, digits) = match unsigned.as_bytes() {
        [b'0', b'x' | b'X', digit, ..] if digit.is_ascii_hexdigit() => (16, &unsigned[2..]),
        [b'0', ..] => (8, unsigned),
        _ => (10, unsigned),
    };
    let rest = digits.trim_start_matches(|c: char| c.is_digit(radix));
    let number = i32::from_str_radix(&digits[..digits.len() - rest.len()], radix).ok()?;
    Some((
        if text.starts_with('-') {
            -number
        } else {
            number
        },
        rest,
    ))
}

/// The number that `text` starts with, and why it may not be the one that was meant.
fn read(text: &str) -> Option<(i32, Option<String>)> {
    let (number, rest) = prefix(text)?;
    let doubt = if !rest.is_empty() {
        format!(
            "UOX3 reads `{text}` as {number}, and stops at `{}`",
            rest.trim()
        )
    } else if text.parse().is_ok_and(|decimal: i32| decimal != number) {
        format!("UOX3 reads `{text}` as {number}: with 0 but no 0x, it is octal")
    } else {
        return Some((number, None));
    };
    Some((number, Some(doubt)))
}

impl Job<'_> {
    /// What UOX3 makes of `text`, a part of `line`, with a warning if that looks like a typo.
    pub(super) fn number(&self, line: &Line, text: &str) -> i32 {
        line.use_up();
        let unreadable = || (0, Some(format!("`{text}` is no number, so it counts as 0")));
        let (number, doubt) = read(text).unwrap_or_else(unreadable);
        if let Some(doubt) = doubt {
            self.warn(line, doubt);
        }
        number
    }

    /// The line's value.
    pub(super) fn int(&self, line: &Line) -> i32 {
        self.number(line, &line.value)
    }

    /// The first two words of `text`; a single one counts twice.
    pub(super) fn pair(&self, line: &Line, text: &str) -> (i32, i32) {
        let mut words = text.split_whitespace();
        let first = self.number(line, words.next().unwrap_or_default());
        let second = words.next().map_or(first, |word| self.number(line, word));
        (first, second)
    }

    /// The nearest to `number` that `range` holds.
    pub(super) fn fit<T>(&self, line: &Line, number: i32, range: RangeInclusive<i32>) -> T
    where
        T: TryFrom<i32> + Default,
    {
        let (lowest, highest) = range.into_inner();
        let fitted = number.clamp(lowest, highest);
        if fitted != number {
            let tag = &line.text;
            let message =
                format!("{tag}: {number} is outside {lowest} to {highest}; took {fitted}");
            self.guess(line, message);
        }
        T::try_from(fitted).unwrap_or_default()
    }

    /// The line's value, held to `range`.
    pub(super) fn within<T>(&self, line: &Line, range: RangeInclusive<i32>) -> T
    where
        T: TryFrom<i32> + Default,
    {
        self.fit(line, self.int(line), range)
    }

    /// A graphic, a hue, a sound or a coordinate.
    pub(super) fn word(&self, line: &Line, text: &str) -> u16 {
        self.fit(line, self.number(line, text), WORD)
    }

    /// UOX3 keeps a height in a signed byte, so that 235 is -21.
    pub(super) fn height(&self, line: &Line, text: &str) -> i8 {
        let number = self.number(line, text);
        u8::try_from(number).map_or_else(|_| self.fit(line, number, -128..=127), u8::cast_signed)
    }

    /// The line's `low high`. As in UOX3, a second number below the first is ignored.
    pub(super) fn span(&self, line: &Line, range: RangeInclusive<i32>) -> IntRange {
        let (low, high) = self.pair(line, &line.value);
        if high < low {
            let message = format!("{high} is below {low}, so UOX3 always takes {low}");
            self.warn(line, message);
        }
        let [low, high] = [low, high.max(low)].map(|end| self.fit(line, end, range.clone()));
        between(low, high)
    }

    /// The `3` or `3 5` that follows a comma.
    pub(super) fn amount(&self, line: &Line, text: Option<&str>) -> IntRange {
        let (low, high) = text.map_or((1, 1), |text| self.pair(line, text));
        let [low, high] = [low, high].map(|end| self.fit(line, end, 1..=0xFFFF));
        between(low, high)
    }

    /// The weight and the rest of a list's `weight|entry`.
    pub(super) fn weighted<'l>(&self, line: &'l Line) -> (u32, &'l str) {
        let Some((weight, entry)) = line.use_up().tag.split_once('|') else {
            return (1, &line.tag);
        };
        let weight = self.number(line, weight.trim());
        (self.fit(line, weight, 0..=i32::MAX), entry.trim())
    }

    /// The number of a block such as `[REGION 3]`, which is skipped if it has none.
    pub(super) fn block_number(&self, row: &'static str, block: &Block) -> Option<i32> {
        let Some((number, doubt)) = read(block.name()) else {
            self.skipped(row, block, "its header has no number");
            return None;
        };
        if let Some(doubt) = doubt {
            self.report(|report| report.warning(block.spot.at(), doubt));
        }
        Some(number)
    }

    /// The map with UOX3's world number `text`.
    pub(super) fn map(&self, line: &Line, text: &str) -> Option<MapId> {
        MapId::from_number(self.number(line, text).try_into().ok()?)
    }
}

pub(super) fn between(one: i32, other: i32) -> IntRange {
    IntRange::new(one.min(other), one.max(other)).expect("the ends are in order")
}

pub(super) fn dice(range: IntRange) -> Dice {
    Dice::uniform(range).unwrap_or(Dice::constant(range.highest()))
}

#[cfg(test)]
mod tests {
    use super::prefix;

    #[test]
    fn numbers_are_read_as_c_reads_them() {
        for (text, read) in [
            ("0x04B1", Some((0x4B1, ""))),
            ("04B1", Some((4, "B1"))),
            ("0455", Some((301, ""))),
            ("089", Some((0, "89"))),
            ("0x0x12", Some((0, "x12"))),
            ("0x", Some((0, "x"))),
            ("-0x10", Some((-16, ""))),
            ("+7 9", Some((7, " 9"))),
            ("1é", Some((1, "é"))),
            ("99999999999", None),
            ("--1", None),
            ("", None),
        ] {
            assert_eq!(prefix(text), read, "{text}");
        }
    }
}
