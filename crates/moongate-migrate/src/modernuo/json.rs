//! JSON with comments, whose values know their line. Keys match in any letter case.

use jsonc_parser::ast;
use jsonc_parser::common::Ranged;
use moongate_values::{MapId, Named, Point2, Point3, Rect};

use super::reader::{integer, point};
use crate::Report;

#[derive(Debug)]
pub(super) struct Json {
    pub(super) line: usize,
    value: Value,
}

#[derive(Debug)]
enum Value {
    Null,
    Bool(bool),
    Number(String),
    Text(String),
    List(Vec<Json>),
    Object(Vec<(String, Json)>),
}

/// A box whose ends are excluded.
#[derive(Clone, Copy, Debug)]
pub(super) struct Bounds {
    pub(super) ground: Rect,
    pub(super) floor: Option<i16>,
    pub(super) ceiling: Option<i16>,
}

impl Json {
    /// The error has a line and a reason.
    pub(super) fn parse(text: &str) -> Result<Self, (usize, String)> {
        let parsed = jsonc_parser::parse_to_ast(text, &Default::default(), &Default::default())
            .map_err(|error| (error.line_display(), format!("not JSON ({})", error.kind())))?;
        let value = parsed.value.ok_or((0, "the file is empty".to_owned()))?;
        let line_ends: Vec<_> = text.match_indices('\n').map(|(at, _)| at).collect();
        Ok(Self::new(value, &line_ends))
    }

    /// The parser limits the depth.
    fn new(value: ast::Value<'_>, line_ends: &[usize]) -> Self {
        let line = 1 + line_ends.partition_point(|end| *end < value.start());
        let inner = |value| Self::new(value, line_ends);
        let value = match value {
            ast::Value::NullKeyword(_) => Value::Null,
            ast::Value::BooleanLit(flag) => Value::Bool(flag.value),
            ast::Value::NumberLit(number) => Value::Number(number.value.to_owned()),
            ast::Value::StringLit(text) => Value::Text(text.value.into_owned()),
            ast::Value::Array(list) => Value::List(list.elements.into_iter().map(inner).collect()),
            ast::Value::Object(object) => {
                let entries = object.properties.into_iter();
                let entries = entries.map(|entry| (entry.name.into_string(), inner(entry.value)));
                Value::Object(entries.collect())
            }
        };
        Self { line, value }
    }

    pub(super) fn get(&self, key: &str) -> Option<&Self> {
        let mut entries = self.entries().iter();
        let (_, found) = entries.rfind(|(name, _)| name.eq_ignore_ascii_case(key))?;
        (!matches!(found.value, Value::Null)).then_some(found)
    }

    pub(super) fn optional<'a, T>(
        &'a self,
        key: &str,
        read: impl FnOnce(&'a Self) -> Result<T, String>,
    ) -> Result<Option<T>, String> {
        let value = self.get(key).map(read).transpose();
        value.map_err(|why| format!("in `{key}`, {why}"))
    }

    pub(super) fn required<'a, T>(
        &'a self,
        key: &str,
        read: impl FnOnce(&'a Self) -> Result<T, String>,
    ) -> Result<T, String> {
        self.optional(key, read)?
            .ok_or_else(|| format!("`{key}` is missing"))
    }

    /// Counts as dropped the keys that are not among `used`.
    pub(super) fn drop_others(&self, kind: &'static str, used: &[&str], report: &mut Report) {
        for (key, _) in self.entries() {
            if !used.iter().any(|used| used.eq_ignore_ascii_case(key)) {
                report.dropped(kind, key);
            }
        }
    }

    fn entries(&self) -> &[(String, Self)] {
        match &self.value {
            Value::Object(entries) => entries,
            _ => &[],
        }
    }

    pub(super) fn list(&self) -> Result<&[Self], String> {
        match &self.value {
            Value::List(list) => Ok(list),
            _ => Err("expected a list".into()),
        }
    }

    pub(super) fn into_list(self) -> Result<Vec<Self>, String> {
        match self.value {
            Value::List(list) => Ok(list),
            _ => Err("expected a list".into()),
        }
    }

    /// A text that is not blank, without the spaces around it.
    pub(super) fn name(&self) -> Result<&str, String> {
        match self.text()? {
            "" => Err("the text is blank".into()),
            name => Ok(name),
        }
    }

    pub(super) fn text(&self) -> Result<&str, String> {
        match &self.value {
            Value::Text(text) => Ok(text.trim()),
            _ => Err("expected text".into()),
        }
    }

    pub(super) fn flag(&self) -> Result<bool, String> {
        match self.value {
            Value::Bool(flag) => Ok(flag),
            _ => Err("expected true or false".into()),
        }
    }

    pub(super) fn number<T: TryFrom<i64>>(&self) -> Result<T, String> {
        let (Value::Number(text) | Value::Text(text)) = &self.value else {
            return Err("expected a whole number".into());
        };
        let number = integer(text).ok_or_else(|| format!("`{text}` is not a whole number"))?;
        T::try_from(number).map_err(|_| format!("{number} is out of range"))
    }

    pub(super) fn map(&self) -> Result<MapId, String> {
        match &self.value {
            Value::Text(name) => MapId::from_name(name).map_err(|error| error.to_string()),
            _ => MapId::from_number(self.number()?).ok_or_else(|| "unknown map".into()),
        }
    }

    /// `[x, y, z]`, `"(x, y, z)"` or `{ x, y, z }`.
    pub(super) fn point(&self) -> Result<Point3, String> {
        match &self.value {
            Value::Text(text) => text.parse().map_err(|error| format!("{error}")),
            _ => point(self.corner()?.map(i64::from)),
        }
    }

    fn corner(&self) -> Result<[i32; 3], String> {
        match &self.value {
            Value::List(list) => match &list[..] {
                [x, y, z] => Ok([x.number()?, y.number()?, z.number()?]),
                _ => Err("expected three numbers".into()),
            },
            _ => Ok([
                self.required("x", Self::number)?,
                self.required("y", Self::number)?,
                self.optional("z", Self::number)?.unwrap_or(0),
            ]),
        }
    }

    /// `{ x1, y1, z1, x2, y2, z2 }`, `{ start, end }` or `{ x, y, z, width, height, depth }`.
    pub(super) fn bounds(&self) -> Result<Bounds, String> {
        let need = |key| self.required::<i32>(key, Self::number);
        let height = |key| self.optional::<i32>(key, Self::number);
        let size = |short, long| {
            self.optional::<i32>(
                if self.get(short).is_some() {
                    short
                } else {
                    long
                },
                Self::number,
            )
        };
        let ([x1, y1, x2, y2], floor, ceiling) = if self.get("start").is_some() {
            let [x1, y1, z1] = self.required("start", Self::corner)?;
            let [x2, y2, z2] = self.required("end", Self::corner)?;
            ([x1, y1, x2, y2], Some(z1), Some(z2))
        } else if let Some((width, length)) = size("w", "width")?.zip(size("h", "height")?) {
            let (x, y, z) = (need("x")?, need("y")?, height("z")?);
            let top = z.zip(size("d", "depth")?).map(|(z, d)| z.saturating_add(d));
            let corners = [x, y, x.saturating_add(width), y.saturating_add(length)];
            (corners, z, top)
        } else {
            let corners = [need("x1")?, need("y1")?, need("x2")?, need("y2")?];
            (corners, height("z1")?, height("z2")?)
        };
        let ground = Rect::new(Point2::new(x1, y1), Point2::new(x2, y2));
        if ground.is_empty() {
            return Err(format!("the area {ground} is empty"));
        }
        // A limit at either end of the client's heights is none.
        let limit = |z: Option<i32>| i16::try_from(z?).ok().filter(|z| (-127..127).contains(z));
        Ok(Bounds {
            ground,
            floor: limit(floor),
            ceiling: limit(ceiling),
        })
    }
}
