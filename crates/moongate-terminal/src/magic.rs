//! Casting spells.

use moongate_client::SPELL_NAMES;
use moongate_protocol::{ServerPacket, SpellbookContents, TargetIntent};

use crate::line::capitalised;
use crate::session::{BEAT, Done, cannot};
use crate::things::around;
use crate::{Link, Session, Tone};

/// The slowest spell that a shard can have.
const MAX_BEATS: u32 = 120;
/// A shard refuses a spell that follows the last more closely.
const RECOVERY_BEATS: u32 = 3;

impl<L: Link> Session<L> {
    pub(crate) fn cast(&mut self, words: &str) -> Done {
        let (name, aim) = around(words, &["on", "at"]);
        let number = spell_number(name)?;
        let was_held = self.view().is_held_still();
        self.act(|client| client.cast(number))?;
        if was_held || !self.view().is_held_still() {
            return Ok(());
        }
        for _ in 0..MAX_BEATS {
            if !self.view().is_held_still() {
                break;
            }
            self.link.pass(BEAT)?;
            self.tell_news_but(|packet| {
                aim.is_some() && matches!(packet, ServerPacket::TargetCursor(_))
            });
        }
        if let Some((aim, cursor)) = aim.zip(self.view().target_cursor) {
            self.aim(aim, cursor.intent)?;
        }
        self.pass(BEAT * RECOVERY_BEATS)
    }

    pub(crate) fn list_spells(&mut self, book: &SpellbookContents) {
        let numbered = SPELL_NAMES.iter().enumerate();
        let held = Vec::from_iter(numbered.filter(|(index, _)| book.spells >> index & 1 == 1));
        if held.is_empty() {
            self.show(Tone::Plain, "The book holds no spell.");
        }
        for circle in held.chunk_by(|one, other| one.0 / 8 == other.0 / 8) {
            let names = Vec::from_iter(circle.iter().map(|(_, name)| **name)).join(", ");
            self.show(
                Tone::Plain,
                format!("Circle {}: {names}", circle[0].0 / 8 + 1),
            );
        }
    }

    /// As with `kill`, no slip is to make a criminal.
    fn aim(&mut self, words: &str, intent: TargetIntent) -> Done {
        if intent != TargetIntent::Harmful {
            return self.target(words);
        }
        let foes = |it: &Self| {
            let mut all = it.mobiles();
            all.sort_by_key(|serial| it.is_innocent(*serial));
            all
        };
        match self.seek(words, foes)? {
            Some(foe) if self.is_innocent(foe) => {
                let name = capitalised(&self.name(foe));
                cannot(format!(
                    "{name} has done you no harm. If you mean it, type `target {words}`."
                ))
            }
            Some(foe) => Ok(self.act(|client| client.target(foe))??),
            None => self.target(words),
        }
    }
}

/// By its whole name, or by the start of just one.
fn spell_number(words: &str) -> Done<u16> {
    let wanted = Vec::from_iter(words.split([' ', '_']).filter(|it| !it.is_empty()));
    let wanted = wanted.join(" ").to_lowercase();
    let mut fitting = Vec::from_iter((1..).zip(SPELL_NAMES));
    fitting.retain(|(_, name)| name.to_lowercase().starts_with(&wanted));
    match fitting[..] {
        [] => cannot(format!(
            "There is no spell `{words}`. Type `spells` to see yours."
        )),
        [(number, _)] => Ok(number),
        _ if let Some((number, _)) = fitting.iter().find(|it| it.1.len() == wanted.len()) => {
            Ok(*number)
        }
        _ => {
            let names = Vec::from_iter(fitting.iter().map(|(_, name)| *name));
            cannot(format!("Which spell: {}?", names.join(", ")))
        }
    }
}
