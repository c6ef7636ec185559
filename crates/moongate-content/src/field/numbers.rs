use moongate_values::{Graphic, Hue, Serial, Weight};
use serde_json::json;
use toml::de::DeValue;

use super::{Field, Leaf, Node, Reader, Rules, Slot};
use crate::{Problem, shape::Shape, write::Written};

/// A whole number within the declared bounds and within `limits`, those of its type.
pub(super) fn integer(
    node: &Node<'_>,
    slot: &Slot<'_>,
    limits: (i64, i64),
) -> Result<i64, Problem> {
    let DeValue::Integer(digits) = node.get_ref() else {
        let quoted = node
            .get_ref()
            .as_str()
            .filter(|text| text.parse::<Serial>().is_ok());
        let help = quoted.map(|_| "write the number without quotes".to_owned());
        return Err(slot.wrong_type(node, "a whole number").help(help));
    };
    within(
        i64::from_str_radix(digits.as_str(), digits.radix()).ok(),
        node,
        slot,
        limits,
    )
}

fn within(
    number: Option<i64>,
    node: &Node<'_>,
    slot: &Slot<'_>,
    limits: (i64, i64),
) -> Result<i64, Problem> {
    let lowest = slot.rules.lowest.unwrap_or(limits.0);
    let highest = slot.rules.highest.unwrap_or(limits.1);
    number
        .filter(|number| (lowest..=highest).contains(number))
        .ok_or_else(|| {
            let message = match number {
                Some(number) if number < lowest && highest >= i32::MAX.into() => {
                    format!("{slot} must be at least {lowest}")
                }
                _ => format!("{slot} must be from {lowest} to {highest}"),
            };
            Problem::error("out-of-range", node.span(), message)
        })
}

/// A whole number that may also be written as text: `"0x1A2B"`, `"6699"`.
fn serial(node: &Node<'_>, slot: &Slot<'_>, highest: u32) -> Result<u32, Problem> {
    let limits = (0, highest.into());
    let number = match node.get_ref().as_str() {
        Some(text) => {
            let serial: Serial = text.parse().map_err(|error| slot.invalid(node, error))?;
            within(Some(serial.0.into()), node, slot, limits)?
        }
        None => integer(node, slot, limits)?,
    };
    number.try_into().map_err(|error| slot.invalid(node, error))
}

pub(super) fn short_serial(node: &Node<'_>, slot: &Slot<'_>) -> Result<u16, Problem> {
    serial(node, slot, u16::MAX.into())?
        .try_into()
        .map_err(|error| slot.invalid(node, error))
}

fn serial_shape(words: &str, rules: &Rules, highest: u32) -> Shape {
    let lowest = rules.lowest.unwrap_or(0);
    Shape::new(
        words,
        json!({ "type": ["integer", "string"], "minimum": lowest, "maximum": highest }),
    )
}

macro_rules! integers {
    ($($type:ty),+) => {$(
        impl Leaf for $type {
            fn blank() -> Self {
                0
            }

            fn read(node: &Node<'_>, slot: &Slot<'_>) -> Result<Self, Problem> {
                let number = integer(node, slot, (Self::MIN.into(), Self::MAX.into()))?;
                number.try_into().map_err(|error| slot.invalid(node, error))
            }

            fn written(&self, rules: &Rules) -> Written {
                let number = i64::from(*self);
                match u16::try_from(number) {
                    Ok(number) if rules.hex => Written::Hex(number),
                    _ => Written::Integer(number),
                }
            }

            fn shape(rules: &Rules) -> Shape {
                let lowest = rules.lowest.unwrap_or(Self::MIN.into());
                let highest = rules.highest.unwrap_or(Self::MAX.into());
                let schema = json!({ "type": "integer", "minimum": lowest, "maximum": highest });
                let shown = Rules {
                    lowest: (lowest > i32::MIN.into()).then_some(lowest),
                    highest: (highest < i32::MAX.into()).then_some(highest),
                    ..*rules
                };
                Shape::new(shown.bounded("integer"), schema)
            }
        }
    )+};
}
integers!(u8, u16, u32, i16, i32);

impl Leaf for Serial {
    fn blank() -> Self {
        Self::NONE
    }

    fn read(node: &Node<'_>, slot: &Slot<'_>) -> Result<Self, Problem> {
        serial(node, slot, u32::MAX).map(Self)
    }

    fn written(&self, _: &Rules) -> Written {
        Written::Integer(self.0.into())
    }

    fn shape(rules: &Rules) -> Shape {
        serial_shape("cliloc number", rules, u32::MAX)
    }
}

impl Leaf for Hue {
    fn blank() -> Self {
        Self::NONE
    }

    fn read(node: &Node<'_>, slot: &Slot<'_>) -> Result<Self, Problem> {
        short_serial(node, slot).map(Self)
    }

    fn written(&self, _: &Rules) -> Written {
        Written::Hex(self.0)
    }

    fn shape(rules: &Rules) -> Shape {
        serial_shape("hue", rules, u16::MAX.into())
    }
}

impl Field for Graphic {
    fn blank() -> Self {
        Self(0)
    }

    fn fill(&mut self, node: &Node<'_>, slot: &Slot<'_>, reader: &mut Reader) -> bool {
        let read = short_serial(node, slot).map(|number| self.0 = number);
        read.map_err(|problem| reader.report(problem)).is_ok()
    }

    fn inherit(&mut self, parent: &Self) {
        if self.0 == 0 {
            *self = *parent;
        }
    }

    fn written(&self, _: &Rules) -> Written {
        Written::Hex(self.0)
    }

    fn shape(rules: &Rules) -> Shape {
        serial_shape("graphic", rules, u16::MAX.into())
    }
}

pub(super) fn finite(node: &Node<'_>, slot: &Slot<'_>) -> Result<f64, Problem> {
    let number = match node.get_ref() {
        DeValue::Float(digits) => digits.as_str().parse().ok(),
        DeValue::Integer(digits) if digits.radix() == 10 => digits.as_str().parse().ok(),
        DeValue::Integer(digits) => u32::from_str_radix(digits.as_str(), digits.radix())
            .ok()
            .map(f64::from),
        _ => return Err(slot.wrong_type(node, "a number")),
    };
    let number = number.filter(|number: &f64| number.is_finite());
    number.ok_or_else(|| slot.invalid(node, "the number must be finite"))
}

impl Leaf for f64 {
    fn blank() -> Self {
        0.0
    }

    fn read(node: &Node<'_>, slot: &Slot<'_>) -> Result<Self, Problem> {
        let (number, rules) = (finite(node, slot)?, slot.rules);
        let bound = match (rules.lowest, rules.highest) {
            _ if rules.positive && number <= 0.0 => "above 0".to_owned(),
            (Some(lowest), _) if number < lowest as f64 => format!("at least {lowest}"),
            (_, Some(highest)) if number > highest as f64 => format!("at most {highest}"),
            _ => return Ok(number),
        };
        Err(Problem::error(
            "out-of-range",
            node.span(),
            format!("`{}` must be {bound}", slot.key),
        ))
    }

    fn written(&self, _: &Rules) -> Written {
        Written::Float(*self)
    }

    fn shape(rules: &Rules) -> Shape {
        let mut schema = json!({ "type": "number" });
        if let Some(lowest) = rules.lowest {
            schema[if rules.positive {
                "exclusiveMinimum"
            } else {
                "minimum"
            }] = lowest.into();
        }
        if let Some(highest) = rules.highest {
            schema["maximum"] = highest.into();
        }
        Shape::new(rules.bounded("number"), schema)
    }
}

impl Leaf for Weight {
    fn blank() -> Self {
        Self(0)
    }

    fn read(node: &Node<'_>, slot: &Slot<'_>) -> Result<Self, Problem> {
        let stones = f64::read(node, slot)?;
        let hundredths = (stones * 100.0).round();
        if hundredths / 100.0 != stones {
            return Err(slot.invalid(node, "a weight has at most two decimals"));
        }
        #[allow(
            clippy::cast_possible_truncation,
            clippy::cast_sign_loss,
            reason = "bounded above"
        )]
        Ok(Self(hundredths as u32))
    }

    fn written(&self, _: &Rules) -> Written {
        if self.0.is_multiple_of(100) {
            return Written::Integer((self.0 / 100).into());
        }
        Written::Float(f64::from(self.0) / 100.0)
    }

    fn shape(rules: &Rules) -> Shape {
        <f64 as Leaf>::shape(rules)
    }
}

impl Leaf for bool {
    fn blank() -> Self {
        false
    }

    fn read(node: &Node<'_>, slot: &Slot<'_>) -> Result<Self, Problem> {
        node.get_ref()
            .as_bool()
            .ok_or_else(|| slot.wrong_type(node, "true or false"))
    }

    fn written(&self, _: &Rules) -> Written {
        Written::Bool(*self)
    }

    fn shape(_: &Rules) -> Shape {
        Shape::new("boolean", json!({ "type": "boolean" }))
    }
}
