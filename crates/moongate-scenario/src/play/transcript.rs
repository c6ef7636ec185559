//! What each player sees, in words, and what scripts log.

use std::time::Duration;

use moongate_client::{Message, Sheet, refusal_words};
use moongate_game::{ScriptLevel, ScriptLine};
use moongate_protocol::{PriceList, ServerPacket, SpeechKind};
use moongate_values::Serial;

use super::stage::Stage;
use super::staging::LUA_NAME;
use super::words::one_line;
use super::{Played, trouble};
use crate::Line;

const MAX_LINES: usize = 100_000;
const MAX_WARNINGS: usize = 20;
const LAST_SEEN: usize = 10;

#[derive(Default)]
pub(super) struct Transcript {
    /// Since the scenario began. Unlike the game's uptime, it goes on through a restart.
    pub(super) now: Duration,
    lines: Vec<Line>,
    warnings: Vec<String>,
}

impl Transcript {
    pub(super) fn write(&mut self, player: Option<&str>, text: &str) {
        self.lines.push(Line {
            time: self.now,
            player: player.map(str::to_owned),
            text: one_line(text),
        });
    }

    /// The lines and the warnings.
    pub(super) fn finish(self) -> (Vec<Line>, Vec<String>) {
        (self.lines, self.warnings)
    }

    fn warn(&mut self, warning: String) {
        if self.warnings.len() < MAX_WARNINGS && !self.warnings.contains(&warning) {
            self.warnings.push(warning);
        }
    }
}

impl Stage {
    pub(super) fn begin_action(&mut self, summary: &str) {
        for index in 0..self.actors.len() {
            let spot = self.spot_of(self.actors[index].serial);
            let actor = &mut self.actors[index];
            (actor.came_from, actor.said) = (spot, None);
            actor.heard.clear();
            actor.searched.clear();
        }
        let name = &self.actors[self.actor].character.name;
        self.transcript.write(Some(name), &format!("> {summary}"));
    }

    /// Writes down what has happened since the last call. A script's error is trouble.
    pub(super) fn observe(&mut self) -> Played {
        (0..self.actors.len()).for_each(|actor| self.observe_player(actor));
        let mut error = None;
        for line in self.simulation.take_script_log() {
            let text = script_line(&line);
            self.transcript.write(None, &text);
            match line.level {
                ScriptLevel::Debug | ScriptLevel::Info => {}
                ScriptLevel::Warning => self.transcript.warn(text),
                ScriptLevel::Error | ScriptLevel::Failure => error = error.or(Some(text)),
            }
        }
        if let Some(error) = error {
            return trouble("script", "a script failed", "no script error", error);
        }
        if self.transcript.lines.len() > MAX_LINES {
            let expected = format!("at most {MAX_LINES} lines");
            return trouble("too-large", "the transcript is too long", expected, "more");
        }
        Ok(())
    }

    /// The last lines of the step's player, with the shard's own.
    pub(super) fn last_seen(&self) -> Vec<Line> {
        let name = self.actors.get(self.actor).map(|it| &it.character.name);
        let lines = self.transcript.lines.iter().rev();
        let theirs = lines.filter(|line| line.player.is_none() || line.player.as_ref() == name);
        let mut last: Vec<_> = theirs.take(LAST_SEEN).cloned().collect();
        last.reverse();
        last
    }

    fn observe_player(&mut self, index: usize) {
        let client = self.simulation.client_mut(self.actors[index].client);
        let (packets, journal) = (client.take_packets(), client.view().journal.clone());
        client.clear_history();
        let mut journal = journal.into_iter();
        for packet in packets {
            let line = match &packet {
                ServerPacket::Speech(_)
                | ServerPacket::ClilocSpeech(_)
                | ServerPacket::AffixedClilocSpeech(_) => journal
                    .next()
                    .and_then(|message| self.hear(index, &message)),
                ServerPacket::LiftRefusal(refusal) => {
                    let (actor, words) = (&mut self.actors[index], refusal_words(*refusal));
                    actor.was_refused = true;
                    actor.heard.extend(words.map(str::to_owned));
                    words.map(str::to_owned)
                }
                other => self.see(index, other).map(|sight| format!("[{sight}]")),
            };
            if let Some(line) = line {
                self.transcript
                    .write(Some(&self.actors[index].character.name), &line);
            }
        }
    }

    fn hear(&mut self, index: usize, message: &Message) -> Option<String> {
        // A client asks for the name of each mobile that comes into view.
        if message.kind == SpeechKind::Label && message.serial.is_mobile() {
            let is_other = message.serial != self.actors[index].serial;
            return is_other.then(|| format!("[sees {}]", message.text));
        }
        let words = match message.cliloc {
            Some(cliloc) => format!("#{cliloc} {} {}", message.text, message.affix),
            None => message.text.clone(),
        };
        let line = match message.serial.is_mobile() && !message.name.is_empty() {
            true => format!("{}: {words}", message.name),
            false => words,
        };
        let actor = &mut self.actors[index];
        let is_own = message.serial == actor.serial;
        let echo = actor
            .said
            .take_if(|said| is_own && one_line(said).ends_with(&one_line(&message.text)));
        if echo.is_none() {
            actor.heard.push(line.clone());
        }
        Some(line)
    }

    fn see(&mut self, index: usize, packet: &ServerPacket) -> Option<String> {
        let mut open_book = |serial: Serial, title: &str| {
            self.actors[index].book = Some(serial);
            Some(format!("book: {title}"))
        };
        Some(match packet {
            ServerPacket::OpenBook(book) => return open_book(book.serial, &book.title),
            ServerPacket::OpenFixedBook(book) => return open_book(book.serial, &book.title),
            ServerPacket::StepRefused(step) => {
                self.actors[index].was_refused = true;
                format!("stopped at {}", step.at)
            }
            ServerPacket::ShowMobile(show) => {
                let serial = show.mobile.serial;
                self.last_names.insert(serial, self.describe(serial));
                return None;
            }
            ServerPacket::EnterWorld(entry) => format!("enters at {}", entry.at),
            ServerPacket::Gump(gump) => format!("gump: {}", Sheet::of(gump).texts().join(" | ")),
            ServerPacket::OpenContainer(open) if open.gump == PriceList::GUMP => {
                format!("the wares of {}", self.describe(open.serial))
            }
            ServerPacket::SellList(list) => {
                format!("what {} would buy", self.describe(list.vendor))
            }
            ServerPacket::OpenContainer(open) => format!("{} opens", self.describe(open.serial)),
            ServerPacket::Damage(it) => {
                format!("{} takes {} damage", self.describe(it.serial), it.amount)
            }
            ServerPacket::ShowDeath(death) => format!("{} dies", self.describe(death.serial)),
            // How a human NPC falls. No script can slow an animation down.
            ServerPacket::Animation(fall) if fall.action == 21 && fall.delay > 0 => {
                format!("{} dies", self.describe(fall.serial))
            }
            ServerPacket::DeathScreen(_) => "the screen of death".to_owned(),
            ServerPacket::TargetCursor(_) => "target cursor".to_owned(),
            ServerPacket::Prompt(_) => "prompt".to_owned(),
            ServerPacket::HuePicker(_) => "hue picker".to_owned(),
            ServerPacket::OpenTrade(_) => "a trade opens".to_owned(),
            ServerPacket::CloseTrade(_) => "the trade closes".to_owned(),
            _ => return None,
        })
    }
}

fn script_line(line: &ScriptLine) -> String {
    match line.file == LUA_NAME {
        true => format!("the step's Lua, line {}: {}", line.line, line.message),
        false => format!("scripts/{line}"),
    }
}
