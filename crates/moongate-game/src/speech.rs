//! What players say, and who hears it.

use std::time::Duration;

use moongate_protocol::{Language, Speak, Speech, SpeechKind, Voice};
use moongate_values::Hue;
use moongate_world::{MobileId, Spot};
use rand::RngExt;

use crate::attendance::Attendance;
use crate::law::CALL_KEYWORD;
use crate::messages::Message;
use crate::rate::Rate;
use crate::state::State;

/// ClassicUO splits what is typed at 100.
const MAX_CHARACTERS: usize = 256;
const LINES: Rate = Rate {
    burst: 20,
    interval: Duration::from_millis(200),
};
const DEFAULT_HUE: Hue = Hue(0x02B2);

impl State {
    pub(crate) fn speak(&mut self, id: MobileId, speak: Speak) {
        let is_staff = self.is_staff(id);
        let Some(player) = self.players.get_mut(&id) else {
            return;
        };
        if !is_staff && !player.speech.spend(LINES, self.now.uptime, 1) {
            return self.tell(id, Message::TooFast, &[]);
        }
        player.attendance = Attendance::default();
        let text = one_line(&speak.text, MAX_CHARACTERS);
        let spoken = match text.strip_prefix('.') {
            Some(line) if line.starts_with(char::is_alphabetic) => {
                return self.run_player_command(id, line);
            }
            // `..x` says `.x`, but an ellipsis stays whole.
            Some(rest) if rest.starts_with('.') && !rest.starts_with("..") => rest,
            _ => &text,
        };
        let kind = match speak.kind {
            SpeechKind::Emote | SpeechKind::Whisper | SpeechKind::Yell => speak.kind,
            SpeechKind::Guild | SpeechKind::Alliance => {
                return self.tell(id, Message::NoGuild, &[]);
            }
            _ => SpeechKind::Regular,
        };
        let Some(mobile) = self.world.mobile(id).filter(|_| !spoken.is_empty()) else {
            return;
        };
        let speech = Speech {
            voice: Voice {
                serial: id.serial(),
                body: mobile.body,
                kind,
                hue: Some(speak.hue)
                    .filter(|hue| is_dye(*hue))
                    .unwrap_or(DEFAULT_HUE),
                font: Voice::FONT,
            },
            language: speak.language,
            name: mobile.name.clone(),
            text: spoken.to_owned(),
        };
        if mobile.is_dead() {
            return self.wail(mobile.spot(), speech);
        }
        self.send_near(mobile.spot(), earshot(kind), speech);
        self.reveal(id);
        self.announce_speech(id, spoken, kind);
        let keywords = match speak.keywords.is_empty() {
            true => self.catalog().keywords_in(spoken),
            false => speak.keywords,
        };
        if keywords.contains(&CALL_KEYWORD) {
            self.call_guards(id);
        }
        self.speak_to_pets(id, spoken, &keywords, earshot(kind));
        self.speak_to_talkers(id, spoken, kind);
        self.speak_to_npcs(id, spoken, &keywords, kind);
        self.speak_to_items(id, spoken, keywords, kind);
    }

    /// Shows a text over a mobile's head, which no script hears. False if it is not in the world.
    pub(crate) fn say_for(&mut self, id: MobileId, text: String) -> bool {
        self.say_as(id, Voice::SYSTEM.kind, text)
    }

    pub(crate) fn say_as(&mut self, id: MobileId, kind: SpeechKind, text: String) -> bool {
        let mobile = self.world.mobile(id).filter(|it| it.is_on_map());
        let Some(mobile) = mobile.filter(|_| !text.is_empty()) else {
            return false;
        };
        let speech = Speech {
            voice: Voice {
                serial: id.serial(),
                body: mobile.body,
                kind,
                ..Voice::SYSTEM
            },
            language: Language::ENGLISH,
            name: mobile.name.clone(),
            text,
        };
        self.send_near(mobile.spot(), earshot(SpeechKind::Regular), speech);
        true
    }

    /// A ghost's words, which only staff and the dead understand.
    fn wail(&mut self, spot: Spot, speech: Speech) {
        let hearers = self.viewers(spot, earshot(speech.voice.kind)).into_iter();
        let (knowing, living): (Vec<_>, Vec<_>) =
            hearers.partition(|it| self.is_staff(it.mobile) || self.is_dead(it.mobile));
        let moans = speech.text.chars().map(|letter| match letter {
            ' ' => ' ',
            _ if self.rng.random() => 'o',
            _ => 'O',
        });
        let moan = Speech {
            text: moans.collect(),
            ..speech.clone()
        };
        self.outbox
            .broadcast(living.iter().map(|it| it.connection), moan);
        self.outbox
            .broadcast(knowing.iter().map(|it| it.connection), speech);
    }
}

/// How many tiles away a kind of speech is heard.
pub(crate) fn earshot(kind: SpeechKind) -> u16 {
    match kind {
        SpeechKind::Whisper => 1,
        SpeechKind::Yell => 18,
        _ => 15,
    }
}

/// Whether a hue is one of those that the client's colour picker offers.
pub(crate) fn is_dye(hue: Hue) -> bool {
    (2..=1001).contains(&hue.0)
}

/// Text without control characters or outer spaces, cut to a number of characters.
pub(crate) fn one_line(text: &str, max_characters: usize) -> String {
    let is_blank = |character: char| character.is_whitespace() || character.is_control();
    let characters = text.trim_matches(is_blank).chars().take(max_characters);
    let spaced = characters.map(|character| {
        if character.is_control() {
            ' '
        } else {
            character
        }
    });
    spaced.collect()
}
