//! What the player sees.

mod apply;
mod boards;
mod climate;
mod items;
mod mobiles;
mod shops;
mod trades;
mod windows;

use std::collections::{BTreeMap, BTreeSet};

use moongate_protocol::{
    ContextMenu, Features, Gump, HuePicker, LiftRefusal, Paperdoll, Prompt, ServerPacket,
    SetWeather, SkillLevel, SpeechKind, StatLocks, StatusDetails, StepRefused, TargetCursor,
    Tooltip,
};
use moongate_values::{Hue, MapId, Season, Serial, Skill};

pub use boards::Board;
pub use items::{Held, Item, Place};
pub use mobiles::Mobile;
pub use shops::{Shop, ShopLine};
pub use trades::Trade;
pub use windows::Book;

/// All that ClassicUO would know and show after the same packets.
#[derive(Clone, Debug)]
pub struct View {
    pub features: Features,
    pub map: MapId,
    pub season: Season,
    pub darkness: u8,
    /// How well the player sees in the dark, from 0 to 30.
    pub night_sight: u8,
    /// What falls from the sky. ClassicUO would also end it after six minutes.
    pub weather: Option<SetWeather>,
    /// The track that is playing.
    pub music: Option<u16>,
    /// Mobiles and ground items farther than this are forgotten.
    pub range: u8,
    /// The player's status window. Name and hit points are on the player's [`Mobile`].
    pub status: Option<StatusDetails>,
    pub stat_locks: Option<StatLocks>,
    pub skills: BTreeMap<Skill, SkillLevel>,
    pub war_mode: bool,
    /// Whom the player is fighting.
    pub combatant: Option<Serial>,
    /// What is on the cursor. It is in no other place of the view.
    pub held: Option<Held>,
    /// The picture of each open container.
    pub open_containers: BTreeMap<Serial, u16>,
    pub paperdolls: BTreeMap<Serial, Paperdoll>,
    pub trade: Option<Trade>,
    pub shop: Option<Shop>,
    pub target_cursor: Option<TargetCursor>,
    /// The newest is last.
    pub gumps: Vec<Gump>,
    pub books: BTreeMap<Serial, Book>,
    /// The spells of each open spellbook. The lowest bit is spell 1.
    pub spellbooks: BTreeMap<Serial, u64>,
    pub boards: BTreeMap<Serial, Board>,
    pub context_menu: Option<ContextMenu>,
    pub prompt: Option<Prompt>,
    pub hue_picker: Option<HuePicker>,
    pub journal: Vec<Message>,
    pub lift_refusals: Vec<LiftRefusal>,
    pub step_refusals: Vec<StepRefused>,
    /// The packets that ClassicUO could not have used. A correct server causes none.
    pub warnings: Vec<Warning>,
    me: Serial,
    mobiles: BTreeMap<Serial, Mobile>,
    items: BTreeMap<Serial, Item>,
    /// Each holder with each item that it wears or contains.
    holdings: BTreeSet<(Serial, Serial)>,
    tooltips: BTreeMap<Serial, Tooltip>,
    /// The wares of a window that is about to open.
    priced_shelves: BTreeMap<Serial, Vec<ShopLine>>,
    /// What left the cursor last, which a refusal still brings back.
    dropped: Option<Item>,
    /// Something may have come to lie out of range during this frame.
    check_range: bool,
    /// The mobiles that were forgotten during this frame.
    gone: Vec<Serial>,
}

/// A line of the journal.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Message {
    pub serial: Serial,
    pub name: String,
    pub kind: SpeechKind,
    pub hue: Hue,
    pub cliloc: Option<u32>,
    /// The text itself, or a cliloc's arguments.
    pub text: String,
    /// What the server added to a cliloc.
    pub affix: String,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{packet}: {problem}")]
pub struct Warning {
    /// The name of the [`ServerPacket`].
    pub packet: &'static str,
    pub problem: Problem,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
pub enum Problem {
    #[error("it came before the player had entered the world")]
    TooEarly,
    #[error("it belongs to the log-in screens, which the client is not showing")]
    OutOfPlace,
    #[error("the client does not know {0}")]
    Unknown(Serial),
    #[error("{0} is not the player")]
    NotThePlayer(Serial),
    #[error("step {0} was not the one awaited")]
    UnexpectedStep(u8),
    #[error("the book {0} is not open")]
    BookNotOpen(Serial),
    #[error("page {0} is outside the book or has more than eight lines")]
    BadPage(u16),
    #[error("with a sender or an id of 0, the client cannot answer it")]
    Unanswerable,
    #[error("the vendor lacks one of its two shelves, which crashes the client")]
    NoShelf,
}

impl View {
    /// The most entries that a history holds. When it is full, the older half goes.
    pub const HISTORY: usize = 16_384;

    pub fn tooltip(&self, serial: Serial) -> Option<&Tooltip> {
        self.tooltips.get(&serial)
    }

    /// Whether a line of the journal contains `text`.
    pub fn heard(&self, text: &str) -> bool {
        self.journal
            .iter()
            .any(|message| message.text.contains(text))
    }

    pub fn heard_cliloc(&self, cliloc: u32) -> bool {
        self.journal
            .iter()
            .any(|message| message.cliloc == Some(cliloc))
    }

    /// The text of the journal's newest line, leaving out the names that appear above things.
    pub fn last_message(&self) -> Option<&str> {
        let last = self
            .journal
            .iter()
            .rfind(|message| message.kind != SpeechKind::Label);
        last.map(|message| message.text.as_str())
    }

    pub(crate) fn warn(&mut self, packet: &ServerPacket, problem: Problem) {
        remember(
            &mut self.warnings,
            Warning {
                packet: packet.name(),
                problem,
            },
        );
    }

    /// Forgets what is out of range and closes the windows of what is gone. Returns the mobiles
    /// that were forgotten during the frame.
    pub(crate) fn end_frame(&mut self) -> Vec<Serial> {
        if std::mem::take(&mut self.check_range) {
            self.forget_where(|view, at| !view.is_in_range(at));
        }
        self.open_containers
            .retain(|serial, _| self.items.contains_key(serial));
        self.boards
            .retain(|serial, _| self.items.contains_key(serial));
        self.spellbooks
            .retain(|serial, _| self.items.contains_key(serial));
        self.paperdolls
            .retain(|serial, _| self.mobiles.contains_key(serial));
        std::mem::take(&mut self.gone)
    }
}

impl Default for View {
    fn default() -> Self {
        Self {
            features: Features::empty(),
            map: MapId::Felucca,
            season: Season::Summer,
            darkness: 0,
            night_sight: 0,
            weather: None,
            music: None,
            range: 24,
            status: None,
            stat_locks: None,
            skills: BTreeMap::new(),
            war_mode: false,
            combatant: None,
            held: None,
            open_containers: BTreeMap::new(),
            paperdolls: BTreeMap::new(),
            trade: None,
            shop: None,
            priced_shelves: BTreeMap::new(),
            target_cursor: None,
            gumps: Vec::new(),
            books: BTreeMap::new(),
            spellbooks: BTreeMap::new(),
            boards: BTreeMap::new(),
            context_menu: None,
            prompt: None,
            hue_picker: None,
            journal: Vec::new(),
            lift_refusals: Vec::new(),
            step_refusals: Vec::new(),
            warnings: Vec::new(),
            me: Serial::NONE,
            mobiles: BTreeMap::new(),
            items: BTreeMap::new(),
            holdings: BTreeSet::new(),
            tooltips: BTreeMap::new(),
            dropped: None,
            check_range: false,
            gone: Vec::new(),
        }
    }
}

/// Appends to a history of at most [`View::HISTORY`] entries.
pub(crate) fn remember<T>(history: &mut Vec<T>, entry: T) {
    if history.len() == View::HISTORY {
        history.drain(..View::HISTORY / 2);
    }
    history.push(entry);
}
