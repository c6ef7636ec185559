//! The values of attributes, with their placeholders filled from a gump's arguments.

use std::cell::Cell;

use moongate_protocol::GumpContent;
use moongate_script::{Host, KeptTable, Scalar, ScriptError};
use moongate_templates::gumps::{Attribute, AttributeKind, Element, Piece, Value, pieces};

use crate::gumps::{Area, Cliloc, Html, Pane, Position};
use crate::state::State;

/// What laying out and compressing them takes.
const TEXT_BYTES_PER_INSTRUCTION: u64 = 8;

/// Reads the attributes of one gump's elements.
pub(super) struct Values<'h> {
    host: &'h Host<State>,
    arguments: KeptTable,
    /// The bytes of text so far. A placeholder can repeat a long text without end.
    used: Cell<usize>,
}

impl<'h> Values<'h> {
    pub(super) fn new(host: &'h Host<State>, arguments: KeptTable) -> Self {
        Self {
            host,
            arguments,
            used: Cell::new(0),
        }
    }

    /// 0 if the attribute or its argument is absent.
    pub(super) fn number<T: TryFrom<i32> + Default>(
        &self,
        element: &Element,
        name: &str,
    ) -> Result<T, ScriptError> {
        Ok(self.optional_number(element, name)?.unwrap_or_default())
    }

    pub(super) fn optional_number<T: TryFrom<i32>>(
        &self,
        element: &Element,
        name: &str,
    ) -> Result<Option<T>, ScriptError> {
        let Some(Value::Number(number)) = self.value(element, name)? else {
            return Ok(None);
        };
        let number = T::try_from(number).ok();
        Ok(Some(number.expect("an attribute's range fits its field")))
    }

    pub(super) fn flag(
        &self,
        element: &Element,
        name: &str,
        default: bool,
    ) -> Result<bool, ScriptError> {
        Ok(self
            .value(element, name)?
            .map_or(default, |value| value == Value::Flag(true)))
    }

    pub(super) fn position(
        &self,
        element: &Element,
        origin: Position,
    ) -> Result<Position, ScriptError> {
        let at = Position::new(self.number(element, "x")?, self.number(element, "y")?);
        Ok(at.offset(origin))
    }

    pub(super) fn area(&self, element: &Element, at: Position) -> Result<Area, ScriptError> {
        Ok(at.sized(
            self.number(element, "width")?,
            self.number(element, "height")?,
        ))
    }

    pub(super) fn pane(&self, element: &Element, at: Position) -> Result<Pane, ScriptError> {
        Ok(Pane {
            area: self.area(element, at)?,
            has_background: self.flag(element, "background", false)?,
            has_scrollbar: self.flag(element, "scrollbar", false)?,
        })
    }

    pub(super) fn line(&self, element: &Element) -> Result<String, ScriptError> {
        Ok(self
            .content(element)?
            .into_iter()
            .map(|(_, text)| text)
            .collect())
    }

    pub(super) fn html(&self, element: &Element) -> Result<Html, ScriptError> {
        let add = |html: Html, (author, text): (Author, String)| match author {
            Author::Owner => html.markup(&text),
            Author::Anyone => html.text(&text),
        };
        Ok(self
            .content(element)?
            .into_iter()
            .fold(Html::default(), add))
    }

    pub(super) fn cliloc(&self, element: &Element) -> Result<Cliloc, ScriptError> {
        let argument = |text| Ok(self.fill(text)?.into_iter().map(|(_, text)| text).collect());
        // Split before filling, so that a tab in a value starts no further argument.
        let arguments = element
            .text("args")
            .into_iter()
            .flat_map(|it| it.split('\t'));
        Ok(Cliloc {
            number: self.number(element, "cliloc")?,
            arguments: arguments
                .map(argument)
                .collect::<Result<_, ScriptError>>()?,
        })
    }

    fn value(&self, element: &Element, name: &str) -> Result<Option<Value>, ScriptError> {
        let (attribute, name) = match element.get(name) {
            Some((attribute, Value::Placeholder(name))) => (attribute, name),
            other => return Ok(other.map(|(_, value)| value.clone())),
        };
        let text = self.argument(name)?;
        if text.is_empty() {
            return Ok(None);
        }
        match attribute.parse(&text) {
            Ok(Value::Placeholder(_)) => Err(format!("`{}` cannot be `{text}`", attribute.name)),
            other => other.map(Some),
        }
        .map_err(|reason| ScriptError::new(format!("argument `{name}`: {reason}")))
    }

    fn content(&self, element: &Element) -> Result<Vec<(Author, String)>, ScriptError> {
        if let Some(plain) = element.text("plain") {
            self.spend(plain)?;
            return Ok(vec![(Author::Anyone, plain.to_owned())]);
        }
        let Some(id) = self.optional_number(element, "message")? else {
            return self.fill(element.text("text").unwrap_or_default());
        };
        let message = self
            .host
            .state()
            .borrow()
            .catalog()
            .message(id)
            .map(|it| it.format(&[]));
        self.fill(&message.ok_or_else(|| ScriptError::new(format!("there is no message {id}")))?)
    }

    fn fill(&self, text: &str) -> Result<Vec<(Author, String)>, ScriptError> {
        self.spend(text)?;
        let fill = |piece| match piece {
            Piece::Written(text) => Ok((Author::Owner, text.to_owned())),
            Piece::Placeholder(name) => Ok((Author::Anyone, self.argument(name)?)),
        };
        pieces(text).map(fill).collect()
    }

    fn argument(&self, name: &str) -> Result<String, ScriptError> {
        let value: Option<Scalar> = self.host.field(&self.arguments, name)?;
        let text = value.map(written).unwrap_or_default();
        self.spend(&text)?;
        Ok(text)
    }

    fn spend(&self, text: &str) -> Result<(), ScriptError> {
        self.used.set(self.used.get() + text.len() + 1);
        if self.used.get() > GumpContent::MAX_PLAIN {
            let limit = GumpContent::MAX_PLAIN;
            return Err(ScriptError::new(format!(
                "the gump's texts take more than {limit} bytes"
            )));
        }
        self.host
            .charge(1 + text.len() as u64 / TEXT_BYTES_PER_INSTRUCTION)
    }
}

/// Whose words a part of a text may be.
enum Author {
    Owner,
    Anyone,
}

/// What a script gave the builder for an attribute.
pub(super) fn value_of(attribute: &Attribute, given: Scalar) -> Result<Value, ScriptError> {
    let value = match (attribute.kind, given) {
        (AttributeKind::Flag, Scalar::Bool(flag)) => Ok(Value::Flag(flag)),
        (AttributeKind::Number(..) | AttributeKind::Id(..), Scalar::Integer(number)) => {
            attribute.number(number)
        }
        (_, given) => attribute.parse(&written(given)),
    };
    value.map_err(ScriptError::new)
}

fn written(value: Scalar) -> String {
    match value {
        Scalar::Bool(flag) => flag.to_string(),
        Scalar::Integer(number) => number.to_string(),
        Scalar::Float(number) => number.to_string(),
        Scalar::Text(text) => text,
    }
}
