//! Holds a reply to the controls that its gump had.

use std::collections::{BTreeMap, BTreeSet};

use moongate_protocol::GumpReply;

/// A reply that names only controls of its gump.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub(crate) struct Answer {
    pub(crate) button: u32,
    /// Those that are on.
    pub(crate) switches: BTreeSet<u32>,
    /// By the id of the entry. A macro may leave entries out.
    pub(crate) texts: BTreeMap<u16, String>,
}

/// The controls of a gump that a reply may name.
#[derive(Debug, Default)]
pub(super) struct Inputs {
    pub(super) buttons: BTreeSet<u32>,
    /// With its group, for a radio button.
    pub(super) switches: BTreeMap<u32, Option<u32>>,
    /// With the most UTF-16 units that each holds.
    pub(super) entries: BTreeMap<u16, usize>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
pub(super) enum Mismatch {
    #[error("it is not open")]
    NotOpen,
    #[error("it has no button {0}")]
    Button(u32),
    #[error("it has no switch {0}")]
    Switch(u32),
    #[error("switch {0} is on twice, or together with another of its group")]
    SecondChoice(u32),
    #[error("it has no text entry {0}")]
    Entry(u16),
    #[error("text entry {0} is given twice")]
    SecondText(u16),
    #[error("text entry {0} holds more than it may")]
    LongText(u16),
}

impl Inputs {
    pub(super) fn check(&self, reply: GumpReply) -> Result<Answer, Mismatch> {
        // Button 0 closes, which a client can do to any gump.
        if reply.button != 0 && !self.buttons.contains(&reply.button) {
            return Err(Mismatch::Button(reply.button));
        }
        let mut answer = Answer {
            button: reply.button,
            ..Answer::default()
        };
        let mut groups = BTreeSet::new();
        for id in reply.switches {
            let group = self.switches.get(&id).ok_or(Mismatch::Switch(id))?;
            if !answer.switches.insert(id) || group.is_some_and(|group| !groups.insert(group)) {
                return Err(Mismatch::SecondChoice(id));
            }
        }
        for entry in reply.entries {
            let id = entry.id;
            let max_length = self.entries.get(&id).ok_or(Mismatch::Entry(id))?;
            if entry.text.encode_utf16().count() > *max_length {
                return Err(Mismatch::LongText(id));
            }
            if answer.texts.insert(id, entry.text).is_some() {
                return Err(Mismatch::SecondText(id));
            }
        }
        Ok(answer)
    }
}
