//! What a player does unasked. Nothing is checked first, so that the server's refusals can be tried.

use moongate_protocol::{
    Attack, CastSpell, Click, ContextMenuRequest, DoubleClick, DropItem, DropPlace, Equip, Heading,
    Language, Lift, LogoutRequest, Ping, Query, QueryKind, Rename, Resync, SetSkillLock, Speak,
    SpeechKind, TextCommand, TooltipRequest, Voice, WarMode,
};
use moongate_values::{Direction, Hue, Layer, Lock, Point3, Serial, Skill};

use super::Client;

const SPEECH_HUE: Hue = Hue(0x02B2);

impl Client {
    /// One request: a step, or only a turn if the player faces another way.
    ///
    /// Five requests are sent ahead of the answers and the rest wait. A refusal ends them all.
    pub fn step(&mut self, heading: impl Into<Heading>) {
        self.walker.wish(heading.into());
        self.send_steps();
    }

    /// Turns if need be, then walks. The pace is the server's to keep.
    pub fn walk(&mut self, direction: Direction, tiles: usize) {
        self.travel(
            Heading {
                direction,
                running: false,
            },
            tiles,
        );
    }

    pub fn run(&mut self, direction: Direction, tiles: usize) {
        self.travel(
            Heading {
                direction,
                running: true,
            },
            tiles,
        );
    }

    /// The steps and turns that are neither accepted nor refused yet.
    pub fn steps_pending(&self) -> usize {
        self.walker.unanswered()
    }

    /// Asks where the player is. An accepted step carries no height, so this is how to learn it.
    pub fn resync(&mut self) {
        self.send(Resync);
    }

    pub fn say(&mut self, text: &str) {
        self.speak(SpeechKind::Regular, text);
    }

    pub fn whisper(&mut self, text: &str) {
        self.speak(SpeechKind::Whisper, text);
    }

    pub fn yell(&mut self, text: &str) {
        self.speak(SpeechKind::Yell, text);
    }

    pub fn emote(&mut self, text: &str) {
        self.speak(SpeechKind::Emote, text);
    }

    pub fn click(&mut self, serial: Serial) {
        self.send(Click { serial });
    }

    pub fn double_click(&mut self, serial: Serial) {
        self.send(DoubleClick {
            serial,
            paperdoll: false,
        });
    }

    /// As the bandage macros do.
    pub fn use_on(&mut self, item: Serial, target: Serial) {
        self.send(moongate_protocol::UseOn { item, target });
    }

    pub fn open_paperdoll(&mut self, serial: Serial) {
        self.send(DoubleClick {
            serial,
            paperdoll: true,
        });
    }

    /// Lifts an item, or a whole pile.
    pub fn lift(&mut self, item: Serial) {
        self.lift_some(item, self.view.item(item).map_or(1, |item| item.amount));
    }

    /// Lifts part of a pile. The part keeps the serial, and the server must show what is left.
    pub fn lift_some(&mut self, item: Serial, amount: u16) {
        self.view.lift(item, amount);
        self.send(Lift { item, amount });
    }

    pub fn drop_on_ground(&mut self, item: Serial, at: Point3) {
        self.drop_at(item, DropPlace::Ground(at));
    }

    /// Drops at a spot of a container's window.
    pub fn drop_into(&mut self, item: Serial, container: Serial, x: u16, y: u16) {
        self.drop_at(item, DropPlace::Inside { container, x, y });
    }

    /// Drops on a container, a pile or a mobile.
    pub fn drop_onto(&mut self, item: Serial, target: Serial) {
        self.drop_at(item, DropPlace::Onto(target));
    }

    /// Drops on the player's own paperdoll.
    pub fn equip(&mut self, item: Serial, layer: Layer) {
        self.view.let_go();
        self.send(Equip {
            item,
            layer,
            wearer: self.view.player_serial(),
        });
    }

    pub fn ask_tooltip(&mut self, serial: Serial) {
        self.send(TooltipRequest {
            serials: vec![serial],
        });
    }

    pub fn ask_status(&mut self, serial: Serial) {
        self.send(Query {
            kind: QueryKind::Status,
            serial,
        });
    }

    pub fn ask_skills(&mut self) {
        self.ask_skills_of(self.view.player_serial());
    }

    pub fn ask_context_menu(&mut self, serial: Serial) {
        self.send(ContextMenuRequest { serial });
    }

    /// Turns a skill's arrow. As in ClassicUO, the view changes at once.
    pub fn set_skill_lock(&mut self, skill: Skill, lock: Lock) {
        if let Some(level) = self.view.skills.get_mut(&skill) {
            level.lock = lock;
        }
        self.send(SetSkillLock {
            skill: Some(skill),
            lock,
        });
    }

    pub fn use_skill(&mut self, skill: Skill) {
        self.send(TextCommand {
            kind: TextCommand::USE_SKILL,
            text: format!("{} 0", skill.number()),
        });
    }

    pub fn rename(&mut self, pet: Serial, name: &str) {
        self.send(Rename {
            serial: pet,
            name: name.to_owned(),
        });
    }

    pub fn attack(&mut self, target: Serial) {
        self.send(Attack { target });
    }

    /// Casts the spell of that number, from 1, as its icon or its page of a book does.
    pub fn cast(&mut self, spell: u16) {
        self.send(CastSpell { spell });
    }

    /// As the macro does, for Magery.
    pub fn open_spellbook(&mut self) {
        self.send(TextCommand {
            kind: TextCommand::OPEN_SPELLBOOK,
            text: String::new(),
        });
    }

    pub fn set_war_mode(&mut self, on: bool) {
        self.send(WarMode { on });
    }

    pub fn ask_to_log_out(&mut self) {
        self.send(LogoutRequest);
    }

    pub fn ping(&mut self) {
        self.last_ping = self.last_ping.wrapping_add(1);
        self.awaits_echo = true;
        self.send(Ping {
            number: self.last_ping,
        });
    }

    /// Whether the last [`ping`](Self::ping) is still unanswered.
    pub fn awaits_echo(&self) -> bool {
        self.awaits_echo
    }

    pub(super) fn ask_skills_of(&mut self, serial: Serial) {
        self.send(Query {
            kind: QueryKind::Skills,
            serial,
        });
    }

    pub(super) fn send_steps(&mut self) {
        while let Some(step) = self.walker.next_to_send() {
            self.send(step);
        }
    }

    fn travel(&mut self, heading: Heading, tiles: usize) {
        let facing = self
            .walker
            .last_direction()
            .or(self.view.player().map(|me| me.direction));
        let turns = usize::from(facing != Some(heading.direction));
        for _ in 0..turns + tiles {
            self.step(heading);
        }
    }

    fn speak(&mut self, kind: SpeechKind, text: &str) {
        self.send(Speak {
            kind,
            hue: SPEECH_HUE,
            font: Voice::FONT,
            language: Language::ENGLISH,
            keywords: Vec::new(),
            text: text.to_owned(),
        });
    }

    fn drop_at(&mut self, item: Serial, place: DropPlace) {
        self.view.let_go();
        self.send(DropItem { item, place });
    }
}
