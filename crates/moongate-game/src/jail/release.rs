//! The end of a sentence: the fine, the way back and the note.

use moongate_books::{Value, Values};
use moongate_world::{Items, MobileId, Prop, Spot};
use time::UtcDateTime;
use tracing::{info, warn};

use super::{SENTENCE_PROP, Sentence};
use crate::documents::DocumentError;
use crate::messages::Message;
use crate::state::{State, home};

const RELEASE_NOTE: &str = "jail_release_note";

impl State {
    /// Ends a sentence early, without fine or note. False if there is none.
    pub(crate) fn release(&mut self, id: MobileId) -> bool {
        let Some(sentence) = self.sentence(id) else {
            return false;
        };
        info!(serial = %id, cell = sentence.cell, "released early");
        self.set_free(id, &sentence);
        if sentence.arrested_at.is_some() {
            self.tell(id, Message::ReleasedEarly, &[]);
        }
        true
    }

    /// Ends a sentence that has been served, unless gold could be hiding on the cursor.
    pub(super) fn discharge(&mut self, id: MobileId, sentence: &Sentence) {
        if self.world.held(id).is_some() {
            return;
        }
        self.cancel_trades(id);
        let fine = self.take_gold(id, self.settings().ultima.jail.fine_gold.into());
        info!(serial = %id, cell = sentence.cell, fine, "released");
        self.set_free(id, sentence);
        self.tell(id, Message::SentenceServed, &[&fine]);
        if let Err(error) = self.give_release_note(id, sentence, fine) {
            warn!(serial = %id, "no release note was given: {error}");
        }
    }

    fn set_free(&mut self, id: MobileId, sentence: &Sentence) {
        self.prisoners.0.remove(&id);
        self.edit_mobile(id, |mobile| drop(mobile.props.remove(SENTENCE_PROP)));
        let Some(mobile) = self.world.mobile(id) else {
            return;
        };
        if sentence.arrested_at.is_none() {
            return;
        }
        let spot = self.arrival(self.place_of_release(sentence));
        match mobile.is_on_map() {
            true => self.teleport(id, spot),
            false => self.world.move_mobile(id, spot, mobile.facing()),
        }
    }

    fn place_of_release(&self, sentence: &Sentence) -> Spot {
        let gate = (self.catalog().jail()).map(|jail| Spot::new(jail.map, jail.release));
        let mut places = sentence.place_of_arrest().into_iter().chain(gate);
        (places.find(|spot| self.is_on_a_map(*spot))).unwrap_or_else(|| home(self.catalog()))
    }

    fn give_release_note(
        &mut self,
        id: MobileId,
        sentence: &Sentence,
        fine: u64,
    ) -> Result<(), DocumentError> {
        let (cell, days, fine) = (
            sentence.cell.into(),
            sentence.days.into(),
            fine.cast_signed(),
        );
        let reason_line = match sentence.reason.as_str() {
            "" => String::new(),
            reason => format!(" {reason}"),
        };
        let values = [
            ("days", Value::Integer(days)),
            ("cell", Value::Integer(cell)),
            ("jailed_at", date(sentence.began_at.unwrap_or_default())),
            ("released_at", date(self.now.wall.0)),
            ("fine", Value::Integer(fine)),
            ("jailed_by", Value::Text(sentence.by.clone())),
            ("reason_line", Value::Text(reason_line)),
        ];
        let source = self.catalog().book(RELEASE_NOTE);
        let is_declared =
            |name| source.is_some_and(|it| it.document().variables().any(|known| known == name));
        let values: Values = (values.into_iter())
            .filter(|(name, _)| is_declared(*name))
            .map(|(name, value)| (name.to_owned(), value))
            .collect();
        let note = self.give_document_for(id, &sentence.name, RELEASE_NOTE, &values)?;
        let numbers = [
            ("jail.cell", cell),
            ("jail.days", days),
            ("jail.fine", fine),
        ];
        let numbers = numbers.map(|(key, number)| (key.to_owned(), Prop::Integer(number)));
        self.edit_item(note, |it| it.edit_props(|props| props.extend(numbers)));
        Ok(())
    }
}

/// As `YYYY-MM-DD`, in UTC.
fn date(millis: u64) -> Value {
    let time = UtcDateTime::from_unix_timestamp((millis / 1000).cast_signed());
    Value::Text(time.unwrap_or(UtcDateTime::MAX).date().to_string())
}
