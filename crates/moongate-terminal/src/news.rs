//! Puts into words what the server has sent.

use moongate_client::{Message, refusal_words};
use moongate_protocol::{ServerPacket, SpeechKind, SpellbookContents, Voice};
use moongate_values::Serial;

use crate::line::capitalised;
use crate::things::cliloc;
use crate::{Link, Session, Tone};

const MAX_ROOMS: usize = 4096;

impl<L: Link> Session<L> {
    pub(crate) fn tell_news(&mut self) {
        self.tell_news_but(|_| false);
    }

    /// Leaves out what a command deals with by itself. Returns whether there was any.
    pub(crate) fn tell_news_but(&mut self, is_left_out: impl Fn(&ServerPacket) -> bool) -> bool {
        let (packets, journal) = self.link.with_client(|client| {
            let news = (client.take_packets(), client.view().journal.clone());
            client.clear_history();
            news
        });
        if packets.is_empty() {
            return false;
        }
        let mut journal = journal.iter();
        for packet in &packets {
            match packet {
                ServerPacket::Speech(_)
                | ServerPacket::ClilocSpeech(_)
                | ServerPacket::AffixedClilocSpeech(_) => {
                    if let Some(message) = journal.next().filter(|_| !is_left_out(packet)) {
                        self.hear(message);
                    }
                }
                other if is_left_out(other) => {}
                other => self.see(other),
            }
        }
        let others = self.view().others();
        self.names = others.map(|it| (it.serial, self.name(it.serial))).collect();
        packets.iter().any(is_left_out)
    }

    fn hear(&mut self, message: &Message) {
        let text = match message.cliloc {
            Some(number) => cliloc(number, &message.text) + &message.affix,
            None => message.text.clone(),
        };
        if message.serial == Voice::SYSTEM.serial && message.hue == Voice::ROOM_NAME_HUE {
            return self.enter_room(text);
        }
        if !message.serial.is_mobile() || message.kind == SpeechKind::System {
            self.has_last_word = false;
            return self.show(Tone::Plain, text);
        }
        let is_own = message.serial == self.me().serial;
        self.has_last_word |= is_own;
        let name = capitalised(&message.name);
        let verb = match message.kind {
            // A client asks for the name of each mobile that comes into view.
            SpeechKind::Label if is_own => return,
            SpeechKind::Label => return self.notice(message.serial, &text),
            SpeechKind::Emote => {
                let deed = text
                    .trim_matches('*')
                    .trim_end_matches('.')
                    .replace('\n', " ");
                return self.show(Tone::Speech, format!("{name} {deed}."));
            }
            SpeechKind::Whisper => "whisper",
            SpeechKind::Yell => "yell",
            _ => "say",
        };
        let who = if is_own {
            format!("You {verb}")
        } else {
            format!("{name} {verb}s")
        };
        // On one line, so that nobody's words can pass for the shard's.
        self.show(
            Tone::Speech,
            format!("{who}, \"{}\"", text.replace('\n', " ")),
        );
    }

    fn enter_room(&mut self, name: String) {
        self.show(Tone::Heading, &name);
        if self.rooms.len() < MAX_ROOMS {
            let here = (self.view().map, self.me().at);
            self.rooms.entry(name.clone()).or_insert(here);
        }
        self.room = Some(name);
    }

    fn notice(&mut self, mobile: Serial, name: &str) {
        if let Some(at) = self.point_of(mobile) {
            self.show(Tone::Hint, format!("You see {name}, {}.", self.bearing(at)));
        }
    }

    fn see(&mut self, packet: &ServerPacket) {
        match packet {
            ServerPacket::LiftRefusal(refusal) => {
                self.was_refused = true;
                if let Some(words) = refusal_words(*refusal) {
                    self.show(Tone::Plain, words);
                }
            }
            ServerPacket::Damage(it) if it.serial == self.me().serial => {
                let (amount, hits) = (it.amount, self.me().hits);
                let text = format!("You take {amount} damage ({}/{}).", hits.current, hits.max);
                self.show(Tone::Harm, text);
            }
            ServerPacket::Damage(it) => {
                self.tell_of(it.serial, &format!("takes {} damage", it.amount));
            }
            ServerPacket::ShowDeath(death) => self.tell_of(death.serial, "dies"),
            // How a human NPC falls.
            ServerPacket::Animation(fall) if fall.action == 21 && fall.delay > 0 => {
                self.tell_of(fall.serial, "dies");
            }
            ServerPacket::DeathScreen(_) => {
                self.show(
                    Tone::Harm,
                    "You are dead. A healer or an ankh can bring you back.",
                );
            }
            ServerPacket::OpenContainer(open) if open.serial.is_mobile() => self.show_shop(),
            ServerPacket::OpenContainer(open) if open.gump == SpellbookContents::GUMP => {}
            ServerPacket::SpellbookContents(book)
                if self.view().spellbooks.contains_key(&book.serial) =>
            {
                self.list_spells(book);
            }
            ServerPacket::OpenContainer(open) => self.opened.push(open.serial),
            ServerPacket::SellList(_) => self.show_shop(),
            ServerPacket::OpenBook(book) => self.unread.push(book.serial),
            ServerPacket::OpenFixedBook(book) => self.unread.push(book.serial),
            ServerPacket::OpenBoard(open) => self.unread.push(open.board),
            ServerPacket::PostText(post) => {
                self.show(
                    Tone::Heading,
                    format!("{}, by {}", post.subject, post.author),
                );
                self.show(Tone::Plain, post.lines.join("\n"));
            }
            ServerPacket::Gump(gump) => self.show_gump(gump),
            ServerPacket::ContextMenu(menu) => self.show_menu(menu),
            ServerPacket::TargetCursor(_) if self.view().target_cursor.is_some() => {
                self.show(Tone::Hint, "Choose with `target THING`, or `cancel`.");
            }
            ServerPacket::Prompt(_) => {
                self.show(Tone::Hint, "Reply with `answer TEXT`, or `cancel`.")
            }
            ServerPacket::HuePicker(_) => self.show(Tone::Hint, "Choose with `hue NUMBER`."),
            ServerPacket::OpenTrade(trade) => {
                let hint = "`give` adds to it, `inventory` shows it; then `accept` or `cancel`.";
                self.show(Tone::Hint, format!("You trade with {}. {hint}", trade.name));
            }
            ServerPacket::CloseTrade(_) => self.show(Tone::Plain, "The trade is over."),
            _ => {}
        }
    }

    fn tell_of(&mut self, mobile: Serial, what: &str) {
        self.show(
            Tone::Plain,
            format!("{} {what}.", capitalised(&self.name(mobile))),
        );
    }
}
