//! Dice, ranges and hues: the values that are rolled.

use moongate_values::{Dice, Hue, HueSpec, IntRange};
use serde_json::json;
use toml::de::DeValue;

use super::{Leaf, Node, Rules, Slot, numbers::short_serial};
use crate::{Problem, shape::Shape, write::Written};

/// Checks that every result from `lowest` to `highest` is within the declared bounds.
fn results(lowest: i32, highest: i32, node: &Node<'_>, slot: &Slot<'_>) -> Result<(), Problem> {
    let fault = match (slot.rules.lowest, slot.rules.highest) {
        (Some(bound), _) if i64::from(lowest) < bound => format!("{lowest}, below {bound}"),
        (_, Some(bound)) if i64::from(highest) > bound => format!("{highest}, above {bound}"),
        _ => return Ok(()),
    };
    let message = format!("{slot} can be {fault}");
    Err(Problem::error("out-of-range", node.span(), message))
}

fn number_or_text(words: &str, rules: &Rules) -> Shape {
    let mut schema = <i32 as Leaf>::shape(rules).schema;
    schema["type"] = json!(["integer", "string"]);
    Shape::new(rules.bounded(words), schema)
}

impl Leaf for Dice {
    fn blank() -> Self {
        Self::default()
    }

    fn read(node: &Node<'_>, slot: &Slot<'_>) -> Result<Self, Problem> {
        if node.get_ref().is_integer() {
            return i32::read(node, slot).map(Self::constant);
        }
        let text = slot.text(node, "a whole number or dice such as \"1d6+2\"")?;
        let dice: Self = text.parse().map_err(|error| slot.invalid(node, error))?;
        results(dice.lowest(), dice.highest(), node, slot)?;
        Ok(dice)
    }

    fn doubt(node: &Node<'_>) -> Option<Problem> {
        let text = node.get_ref().as_str().filter(|text| !text.contains('d'))?;
        let range: IntRange = text
            .parse()
            .ok()
            .filter(|_| text.trim().parse::<i32>().is_err())?;
        let (lowest, highest) = (range.lowest(), range.highest());
        let message = format!("in dice, \"{text}\" is a subtraction, not a range");
        let help = format!(
            "for {lowest} to {highest}, write \"{}\"",
            Self::uniform(range)?
        );
        Some(Problem::warning("range-as-dice", node.span(), message).help(help))
    }

    fn written(&self, _: &Rules) -> Written {
        if *self == Self::constant(self.lowest()) {
            return Written::Integer(self.lowest().into());
        }
        Written::Text(self.to_string())
    }

    fn shape(rules: &Rules) -> Shape {
        number_or_text("dice", rules)
    }
}

impl Leaf for IntRange {
    fn blank() -> Self {
        Self::default()
    }

    fn read(node: &Node<'_>, slot: &Slot<'_>) -> Result<Self, Problem> {
        if node.get_ref().is_integer() {
            return i32::read(node, slot).map(Self::exactly);
        }
        let text = slot.text(node, "a whole number or a range such as \"3-8\"")?;
        let range: Self = text.parse().map_err(|error| slot.invalid(node, error))?;
        results(range.lowest(), range.highest(), node, slot)?;
        Ok(range)
    }

    fn written(&self, _: &Rules) -> Written {
        if self.lowest() == self.highest() {
            return Written::Integer(self.lowest().into());
        }
        Written::Text(self.to_string())
    }

    fn shape(rules: &Rules) -> Shape {
        number_or_text("range", rules)
    }
}

fn hue_or_range(node: &Node<'_>, slot: &Slot<'_>) -> Result<HueSpec, Problem> {
    match node.get_ref() {
        DeValue::Integer(_) => Ok(Hue(short_serial(node, slot)?).into()),
        DeValue::String(text) => text.parse().map_err(|error| slot.invalid(node, error)),
        _ => Err(slot.wrong_type(node, "a hue or a range such as \"30-40\"")),
    }
}

impl Leaf for HueSpec {
    fn blank() -> Self {
        Self::default()
    }

    fn read(node: &Node<'_>, slot: &Slot<'_>) -> Result<Self, Problem> {
        let Some(list) = node.get_ref().as_array() else {
            return hue_or_range(node, slot);
        };
        let parts: Result<Vec<_>, _> = list.iter().map(|node| hue_or_range(node, slot)).collect();
        Self::list(parts?).ok_or_else(|| slot.invalid(node, "the list of hues is empty"))
    }

    fn written(&self, _: &Rules) -> Written {
        let mut parts: Vec<_> = self
            .ranges()
            .map(|range| match range.into_inner() {
                (first, last) if first == last => Written::Hex(first.0),
                (first, last) => Written::Text(format!("{first}-{last}")),
            })
            .collect();
        if parts.len() == 1 {
            parts.remove(0)
        } else {
            Written::List(parts)
        }
    }

    fn shape(_: &Rules) -> Shape {
        let one = json!({ "type": ["integer", "string"], "minimum": 0, "maximum": u16::MAX });
        Shape::new(
            "hues",
            json!({ "anyOf": [one, { "type": "array", "items": one, "minItems": 1 }] }),
        )
    }
}
