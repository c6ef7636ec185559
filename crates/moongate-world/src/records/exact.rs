//! Numbers that come back from JSON as they were, even by way of a tool that knows only doubles.
//! Where a JSON number would not do, they are written as text. Either is read.

use std::fmt::Display;
use std::str::FromStr;

use serde::de::Error;
use serde::{Deserialize, Deserializer, Serializer};

#[derive(Deserialize)]
#[serde(
    untagged,
    expecting = "expected a number of the prop's kind, bare or in quotes"
)]
enum Written<T> {
    Number(T),
    Text(String),
}

fn read<'de, T, D>(deserializer: D) -> Result<T, D::Error>
where
    T: Deserialize<'de> + FromStr<Err: Display>,
    D: Deserializer<'de>,
{
    match Written::deserialize(deserializer)? {
        Written::Number(number) => Ok(number),
        Written::Text(text) => text.trim().parse().map_err(D::Error::custom),
    }
}

pub(super) mod integer {
    use super::{Deserializer, Serializer, read};

    const MOST_IN_A_DOUBLE: u64 = 1 << f64::MANTISSA_DIGITS;

    pub(crate) fn serialize<S: Serializer>(value: &i64, to: S) -> Result<S::Ok, S::Error> {
        match value.unsigned_abs() {
            ..MOST_IN_A_DOUBLE => to.serialize_i64(*value),
            _ => to.collect_str(value),
        }
    }

    pub(crate) fn deserialize<'de, D: Deserializer<'de>>(from: D) -> Result<i64, D::Error> {
        read(from)
    }
}

/// Always text: JSON has no NaN or infinity, and its readers may miss a double by one bit.
pub(super) mod float {
    use super::{Deserializer, Serializer, read};

    pub(crate) fn serialize<S: Serializer>(value: &f64, to: S) -> Result<S::Ok, S::Error> {
        let is_sign_unprinted = value.is_nan() && value.is_sign_negative();
        let sign = if is_sign_unprinted { "-" } else { "" };
        to.collect_str(&format_args!("{sign}{value:?}"))
    }

    pub(crate) fn deserialize<'de, D: Deserializer<'de>>(from: D) -> Result<f64, D::Error> {
        read(from)
    }
}
