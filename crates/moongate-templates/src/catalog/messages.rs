use moongate_content::Value;

use crate::Catalog;

const MAX_VALUES: usize = 16;

/// A text of `data/messages/`, with holes for values: `{0}`, `{1,6}` (padded to six characters,
/// on the right if negative) and `{0:x}`.
///
/// The formats are `x` and `X` (hexadecimal), `d` (digits) and `f` (decimals), each with an
/// optional count: `{0:X4}`, `{0:f1}`.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Message {
    text: String,
    /// Each hole with the text before it.
    holes: Vec<(String, Hole)>,
    tail: String,
}

#[derive(Clone, Debug, PartialEq, Eq)]
struct Hole {
    value: usize,
    width: i8,
    format: Option<char>,
    digits: Option<u8>,
}

impl Message {
    /// Reads a text.
    ///
    /// # Errors
    ///
    /// Says what is wrong with a hole.
    pub fn parse(written: &str) -> Result<Self, &'static str> {
        let mut rest = written;
        let (mut holes, mut text) = (Vec::new(), String::new());
        while let Some(brace) = rest.find(['{', '}']) {
            text.push_str(&rest[..brace]);
            rest = &rest[brace..];
            if rest.starts_with("{{") || rest.starts_with("}}") {
                text.push_str(&rest[..1]);
                rest = &rest[2..];
                continue;
            }
            let closed = rest.strip_prefix('{').and_then(|rest| rest.split_once('}'));
            let (inside, after) =
                closed.ok_or("a brace has no partner; write `{{` or `}}` for a brace itself")?;
            let hole = Hole::parse(inside).ok_or("a value is written `{0}`, `{0,6}` or `{0:x}`")?;
            if hole.value >= MAX_VALUES {
                return Err("a message takes at most 16 values, `{0}` to `{15}`");
            }
            holes.push((std::mem::take(&mut text), hole));
            rest = after;
        }
        Ok(Self {
            text: written.to_owned(),
            holes,
            tail: text + rest,
        })
    }

    /// The text as it was written.
    pub fn as_str(&self) -> &str {
        &self.text
    }

    /// How many values it needs.
    pub fn values(&self) -> usize {
        self.holes
            .iter()
            .map(|(_, hole)| hole.value + 1)
            .max()
            .unwrap_or(0)
    }

    /// The text with its holes filled. One that has no value stays empty.
    pub fn format(&self, values: &[Value]) -> String {
        let mut text = String::new();
        for (before, hole) in &self.holes {
            let value = values
                .get(hole.value)
                .map(|value| hole.shown(value))
                .unwrap_or_default();
            let width = usize::from(hole.width.unsigned_abs());
            text += &if hole.width < 0 {
                format!("{before}{value:<width$}")
            } else {
                format!("{before}{value:>width$}")
            };
        }
        text + &self.tail
    }
}

impl Hole {
    fn parse(text: &str) -> Option<Self> {
        let (text, format) = text.split_once(':').unwrap_or((text, ""));
        let (value, width) = text.split_once(',').unwrap_or((text, "0"));
        let mut format = format.chars();
        Some(Self {
            value: value.trim_end().parse().ok()?,
            width: width.trim().parse().ok()?,
            format: format.next(),
            digits: format.as_str().parse().ok(),
        })
    }

    fn shown(&self, value: &Value) -> String {
        let (digits, decimals) = (
            self.digits.map_or(0, usize::from),
            self.digits.map_or(2, usize::from),
        );
        match (value, self.format) {
            (Value::Integer(number), Some('x')) => format!("{number:0digits$x}"),
            (Value::Integer(number), Some('X')) => format!("{number:0digits$X}"),
            (Value::Integer(number), Some('d' | 'D')) => format!("{number:0digits$}"),
            (Value::Integer(number), Some('f' | 'F')) => format!("{:.decimals$}", *number as f64),
            (Value::Float(number), Some('f' | 'F')) => format!("{number:.decimals$}"),
            _ => value.to_string(),
        }
    }
}

impl Catalog {
    /// The message with this number, in the shard's language or else in English.
    pub fn message(&self, id: u32) -> Option<&Message> {
        self.messages.get(&id)
    }
}
