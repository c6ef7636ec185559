//! Text, and the values that are written as text.

use std::net::{IpAddr, Ipv4Addr};

use moongate_values::{AddressBlock, Point2, Point3, Rect};
use serde_json::json;

use super::{Leaf, Node, Rules, Slot, numbers::integer};
use crate::{Problem, shape::Shape, write::Written};

const LUA_KEYWORDS: &[&str] = &[
    "and", "break", "do", "else", "elseif", "end", "false", "for", "function", "goto", "if", "in",
    "local", "nil", "not", "or", "repeat", "return", "then", "true", "until", "while",
];

fn is_script_name(text: &str) -> bool {
    !text.starts_with(|first: char| first.is_ascii_digit())
        && text
            .bytes()
            .all(|byte| matches!(byte, b'a'..=b'z' | b'0'..=b'9' | b'_'))
}

impl Leaf for String {
    fn blank() -> Self {
        Self::new()
    }

    fn read(node: &Node<'_>, slot: &Slot<'_>) -> Result<Self, Problem> {
        let (text, rules) = (slot.text(node, "text in quotes")?, slot.rules);
        let text = if rules.trimmed { text.trim() } else { text };
        let fault = if rules.non_blank && text.trim().is_empty() {
            "must not be blank".to_owned()
        } else if text.len() > rules.length && text.chars().count() > rules.length {
            format!("may be at most {} characters long", rules.length)
        } else if rules.ascii && !text.bytes().all(|byte| matches!(byte, b' '..=b'~')) {
            "may hold only printable ASCII characters".to_owned()
        } else if rules.script && !is_script_name(text) {
            "must be a Lua name of lower-case letters, digits and underscores".to_owned()
        } else if rules.script && LUA_KEYWORDS.contains(&text) {
            "cannot be a keyword of Lua".to_owned()
        } else if text.contains('\r') {
            // A multi-line string keeps the line ends of its file.
            return Ok(text.replace("\r\n", "\n"));
        } else {
            return Ok(text.to_owned());
        };
        Err(Problem::error(
            "invalid-value",
            node.span(),
            format!("{slot} {fault}"),
        ))
    }

    fn written(&self, _: &Rules) -> Written {
        Written::Text(self.clone())
    }

    fn shape(rules: &Rules) -> Shape {
        let mut schema = json!({ "type": "string" });
        if rules.length < Rules::NONE.length {
            schema["maxLength"] = rules.length.into();
        }
        if rules.non_blank {
            schema["minLength"] = 1.into();
        }
        if rules.script {
            schema["pattern"] = "^([a-z_][a-z0-9_]*)?$".into();
        }
        let words = if rules.ascii {
            format!("ASCII text, up to {}", rules.length)
        } else {
            "text".into()
        };
        Shape::new(words, schema)
    }
}

macro_rules! parsed_from_text {
    ($($type:ty = $blank:expr, $words:literal, $example:literal;)+) => {$(
        impl Leaf for $type {
            fn blank() -> Self {
                $blank
            }

            fn read(node: &Node<'_>, slot: &Slot<'_>) -> Result<Self, Problem> {
                let text = slot.text(node, concat!("text such as \"", $example, "\""))?;
                text.trim().parse().map_err(|error| slot.invalid(node, error))
            }

            fn written(&self, _: &Rules) -> Written {
                Written::Text(self.to_string())
            }

            fn shape(_: &Rules) -> Shape {
                Shape::new($words, json!({ "type": "string", "examples": [$example] }))
            }
        }
    )+};
}

parsed_from_text! {
    Point2 = Self::default(), "`\"(x, y)\"`", "(10, 20)";
    Rect = Self::default(), "rectangle", "(10, 20)..(30, 40)";
    IpAddr = Ipv4Addr::LOCALHOST.into(), "IP address", "127.0.0.1";
    AddressBlock = IpAddr::blank().into(), "IP address or block", "10.0.0.0/24";
}

impl Leaf for Point3 {
    fn blank() -> Self {
        Self::default()
    }

    fn read(node: &Node<'_>, slot: &Slot<'_>) -> Result<Self, Problem> {
        let Some(list) = node.get_ref().as_array() else {
            let text = slot.text(node, "a point such as \"(10, 20, -5)\" or [10, 20, -5]")?;
            return text.parse().map_err(|error| slot.invalid(node, error));
        };
        let [x, y, z] = &list[..] else {
            return Err(slot.invalid(node, "expected three whole numbers, as in [10, 20, -5]"));
        };
        let z = integer(
            z,
            &slot.child("z", &Rules::NONE),
            (i8::MIN.into(), i8::MAX.into()),
        )?;
        Ok(Self {
            x: u16::read(x, &slot.child("x", &Rules::NONE))?,
            y: u16::read(y, &slot.child("y", &Rules::NONE))?,
            z: z.try_into().map_err(|error| slot.invalid(node, error))?,
        })
    }

    fn written(&self, rules: &Rules) -> Written {
        if !rules.inline {
            return Written::Text(self.to_string());
        }
        Written::List(
            [self.x.into(), self.y.into(), self.z.into()]
                .map(Written::Integer)
                .into(),
        )
    }

    fn shape(rules: &Rules) -> Shape {
        let schema = json!({
            "type": ["string", "array"], "items": { "type": "integer" }, "minItems": 3, "maxItems": 3,
        });
        Shape::new(
            if rules.inline {
                "`[x, y, z]`"
            } else {
                "`\"(x, y, z)\"`"
            },
            schema,
        )
    }
}
