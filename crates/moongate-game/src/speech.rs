//! What players say, and who hears it.

use std::time::Duration;

use moongate_protocol::{Speak, Speech, SpeechKind, Voice};
use moongate_values::Hue;
use moongate_world::MobileId;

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
        self.send_near(mobile.spot(), earshot(kind), speech);
        self.announce_speech(id, spoken, kind);
        self.speak_to_items(id, spoken, speak.keywords, kind);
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
