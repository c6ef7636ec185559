use moongate_values::{
    AccessLevel, Choice, ExitDirection, FoodKind, Gender, Guild, ItemKind, Layer, LootType, MapId,
    Movement, Music, Named, Notoriety, Race, Rarity, RegionType, Season, Sector, ServerMode, Skill,
    SpellTarget, Stat, UnknownName, WeaponType,
};
use serde_json::json;

use super::{Leaf, Node, Rules, Slot};
use crate::{Problem, problem::suggestion, shape::Shape, write::Written};

fn unknown(node: &Node<'_>, error: &UnknownName) -> Problem {
    Problem::error("unknown-name", node.span(), error.to_string())
        .help(suggestion(&error.text, &error.known))
}

fn member<T: Named>(node: &Node<'_>, slot: &Slot<'_>) -> Result<T, Problem> {
    if slot.rules.numbered && node.get_ref().is_integer() {
        let found = T::ALL.get(usize::from(u16::read(node, slot)?)).copied();
        return found.ok_or_else(|| slot.invalid(node, format!("no {} has this number", T::KIND)));
    }
    T::from_name(slot.text(node, "a name in quotes")?).map_err(|error| unknown(node, &error))
}

/// Editors offer the names of the `enum`; the patterns let pass every spelling that loads.
fn names<T: Named>(others: &[&str]) -> Shape {
    let names: Vec<_> = T::ALL
        .iter()
        .map(|member| member.name())
        .chain(others.iter().copied())
        .collect();
    let spelling = |name: &&str| -> String {
        let letters = name.chars().filter(|letter| *letter != '_');
        letters
            .map(|letter| format!("[{letter}{}]_?", letter.to_ascii_uppercase()))
            .collect()
    };
    let spellings: Vec<_> = names.iter().map(spelling).collect();
    let pattern = format!("^({})$", spellings.join("|"));
    let schema = json!({ "anyOf": [{ "enum": names }, { "type": "string", "pattern": pattern }] });
    let words = if names.len() <= 12 {
        format!("`{}`", names.join("`, `"))
    } else {
        T::KIND.into()
    };
    Shape::new(words, schema)
}

fn or_else(mut shape: Shape, schema: serde_json::Value) -> Shape {
    if let Some(choices) = shape.schema["anyOf"].as_array_mut() {
        choices.push(schema);
    }
    shape
}

macro_rules! named {
    ($($type:ty),+) => {$(
        impl Leaf for $type {
            fn blank() -> Self {
                Self::ALL[0]
            }

            fn read(node: &Node<'_>, slot: &Slot<'_>) -> Result<Self, Problem> {
                member(node, slot)
            }

            fn written(&self, _: &Rules) -> Written {
                Written::Text(self.name().into())
            }

            fn shape(rules: &Rules) -> Shape {
                let shape = names::<Self>(&[]);
                if rules.numbered { or_else(shape, json!({ "type": "integer" })) } else { shape }
            }
        }
    )+};
}
named!(moongate_values::EncryptionMode);
named!(moongate_values::Aura, moongate_values::Rank);
named!(
    AccessLevel,
    ExitDirection,
    FoodKind,
    Gender,
    Guild,
    ItemKind,
    Layer,
    LootType,
    MapId,
    Movement,
    Music,
    Notoriety,
    Race,
    RegionType,
    Season,
    Sector,
    Skill,
    SpellTarget,
    Stat,
    WeaponType
);

impl Leaf for ServerMode {
    fn blank() -> Self {
        Self::default()
    }

    fn read(node: &Node<'_>, slot: &Slot<'_>) -> Result<Self, Problem> {
        let mut flags = 0;
        for name in slot.text(node, "a name in quotes")?.split('|') {
            flags |= Self::from_name(name)
                .map_err(|error| unknown(node, &error))?
                .number();
        }
        Ok(Self::from_number(flags).unwrap_or_default())
    }

    fn written(&self, _: &Rules) -> Written {
        Written::Text(self.name().into())
    }

    fn shape(_: &Rules) -> Shape {
        or_else(
            names::<Self>(&[]),
            json!({ "type": "string", "pattern": "\\|" }),
        )
    }
}

impl Leaf for Choice<Rarity> {
    fn blank() -> Self {
        Self::default()
    }

    fn read(node: &Node<'_>, slot: &Slot<'_>) -> Result<Self, Problem> {
        slot.text(node, "a name in quotes")?
            .parse()
            .map_err(|error| unknown(node, &error))
    }

    fn written(&self, _: &Rules) -> Written {
        Written::Text(self.to_string())
    }

    fn shape(_: &Rules) -> Shape {
        or_else(
            names::<Rarity>(&["random_of"]),
            json!({ "type": "string", "pattern": "^random_of *:" }),
        )
    }
}

impl Leaf for Choice<Gender> {
    fn blank() -> Self {
        Gender::Male.into()
    }

    fn read(node: &Node<'_>, slot: &Slot<'_>) -> Result<Self, Problem> {
        let text = slot.text(node, "a name in quotes")?;
        let text = if text.trim().eq_ignore_ascii_case("random") {
            "random_of"
        } else {
            text
        };
        text.parse().map_err(|mut error: UnknownName| {
            error.known.push("random");
            unknown(node, &error)
        })
    }

    fn written(&self, _: &Rules) -> Written {
        Written::Text(if self.members() == Gender::ALL {
            "random".into()
        } else {
            self.to_string()
        })
    }

    fn shape(_: &Rules) -> Shape {
        or_else(
            names::<Gender>(&["random"]),
            json!({ "type": "string", "pattern": "^random_of" }),
        )
    }
}
