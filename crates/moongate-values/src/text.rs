//! The written forms of serials, points and rectangles.

use std::str::FromStr;

use crate::{Point2, Point3, Rect, Serial};

/// Text that is not the value it should be. It displays as the reason.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{0}")]
pub struct InvalidValue(String);

impl InvalidValue {
    pub(crate) fn new(reason: impl Into<String>) -> Self {
        Self(reason.into())
    }
}

/// A number without a sign: decimal, or hexadecimal after `0x`.
pub(crate) fn unsigned(text: &str) -> Option<u32> {
    let text = text.trim();
    let hex = text.strip_prefix("0x").or_else(|| text.strip_prefix("0X"));
    let (digits, radix) = hex.map_or((text, 10), |digits| (digits, 16));
    if digits.starts_with('+') {
        return None;
    }
    u32::from_str_radix(digits, radix).ok()
}

fn coordinates<const N: usize>(text: &str) -> Option<[i32; N]> {
    let mut parts = text.trim().strip_prefix('(')?.strip_suffix(')')?.split(',');
    let mut numbers = [0; N];
    for number in &mut numbers {
        *number = parts.next()?.trim().parse().ok()?;
    }
    parts.next().is_none().then_some(numbers)
}

impl FromStr for Serial {
    type Err = InvalidValue;

    fn from_str(text: &str) -> Result<Self, InvalidValue> {
        unsigned(text)
            .map(Self)
            .ok_or_else(|| InvalidValue::new("expected a number such as 6699 or 0x1A2B"))
    }
}

impl FromStr for Point2 {
    type Err = InvalidValue;

    fn from_str(text: &str) -> Result<Self, InvalidValue> {
        let [x, y] = coordinates(text)
            .ok_or_else(|| InvalidValue::new("expected two whole numbers, as in \"(10, 20)\""))?;
        Ok(Self { x, y })
    }
}

impl FromStr for Point3 {
    type Err = InvalidValue;

    fn from_str(text: &str) -> Result<Self, InvalidValue> {
        let [x, y, z] = coordinates(text).ok_or_else(|| {
            InvalidValue::new("expected three whole numbers, as in \"(10, 20, -5)\"")
        })?;
        match (x.try_into(), y.try_into(), z.try_into()) {
            (Ok(x), Ok(y), Ok(z)) => Ok(Self { x, y, z }),
            _ => Err(InvalidValue::new(
                "x and y must be from 0 to 65535, and z from -128 to 127",
            )),
        }
    }
}

/// Reads `"(10, 20)..(30, 40)"`, or a corner and a size, `"(10, 20)+(20, 20)"`.
impl FromStr for Rect {
    type Err = InvalidValue;

    fn from_str(text: &str) -> Result<Self, InvalidValue> {
        let corners = || {
            if let Some((start, end)) = text.split_once("..") {
                return Some(Self::new(start.parse().ok()?, end.parse().ok()?));
            }
            let (start, size) = text.split_at(text.find(')')? + 1);
            let start: Point2 = start.parse().ok()?;
            let size: Point2 = size.trim_start().strip_prefix('+')?.parse().ok()?;
            let end = Point2::new(start.x.checked_add(size.x)?, start.y.checked_add(size.y)?);
            Some(Self::new(start, end))
        };
        corners()
            .ok_or_else(|| InvalidValue::new("expected two corners, as in \"(10, 20)..(30, 40)\""))
    }
}
