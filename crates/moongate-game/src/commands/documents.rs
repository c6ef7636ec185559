//! `.book`.

use std::collections::BTreeMap;

use moongate_books::{Value, Values};
use moongate_content::closest;
use moongate_world::{Items, MobileId};

use super::Outcome;
use crate::documents::DocumentError;
use crate::messages::Message;
use crate::state::State;

impl State {
    pub(super) fn book(&mut self, player: MobileId, arguments: &[&str]) -> Outcome {
        let Some((id, words)) = arguments.split_first() else {
            return Outcome::Misused;
        };
        let (id, Some(values)) = (id.to_lowercase(), values(words)) else {
            return Outcome::Misused;
        };
        match self.give_document(player, &id, &values) {
            Ok(item) => {
                let name = self.world.item(item).map(|item| self.item_name(item));
                Outcome::Done(
                    self.text(Message::DocumentGiven, &[&name.unwrap_or_default(), &item]),
                )
            }
            Err(DocumentError::UnknownDocument(_)) => {
                let mut text = self.text(Message::UnknownDocument, &[&id]);
                if let Some(similar) = closest(&id, self.catalog().books().map(|it| it.id())) {
                    text = format!("{text} {}", self.text(Message::DidYouMean, &[&similar]));
                }
                Outcome::Failed(text)
            }
            Err(error) => Outcome::Failed(self.text(Message::NotAdded, &[&error])),
        }
    }
}

/// Reads `NAME=VALUE` pairs. A value runs on until the next pair, and quotes round it are dropped.
fn values(words: &[&str]) -> Option<Values> {
    let mut texts = BTreeMap::new();
    for pair in words.chunk_by(|_, next| !next.contains('=')) {
        let pair = pair.join(" ");
        let (name, text) = pair.split_once('=')?;
        let unquoted = text.strip_prefix('"').and_then(|it| it.strip_suffix('"'));
        let earlier = texts.insert(name.to_owned(), Value::from(unquoted.unwrap_or(text)));
        if earlier.is_some() {
            return None;
        }
    }
    Some(texts)
}
