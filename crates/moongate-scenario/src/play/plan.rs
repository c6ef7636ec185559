//! A play scenario once it has been read and checked.

use std::collections::BTreeSet;
use std::ops::Range;
use std::time::Duration;

use moongate_client::NewCharacter;
use moongate_protocol::SpeechKind;
use moongate_templates::books::Values;
use moongate_templates::content::ScenarioNumbers;
use moongate_values::{AccessLevel, Direction, Hue, MapId, Skill};
use moongate_world::Spot;

use super::words::Bounds;

/// Bytes of the scenario's text.
pub(super) type Span = Range<usize>;

pub(super) struct Plan {
    pub(super) description: String,
    pub(super) seed: u64,
    pub(super) players: Vec<Player>,
    pub(super) steps: Vec<Step>,
}

pub(super) struct Player {
    pub(super) span: Span,
    pub(super) character: NewCharacter,
    pub(super) level: AccessLevel,
    pub(super) chooses_scores: bool,
}

pub(super) struct Step {
    pub(super) span: Span,
    /// The action, as the transcript shows it.
    pub(super) summary: String,
    /// An index of [`Plan::players`].
    pub(super) player: usize,
    pub(super) action: Option<Action>,
    pub(super) within: Duration,
    pub(super) expectations: Vec<Expectation>,
}

impl Step {
    pub(super) fn asks_about_refusal(&self) -> bool {
        (self.expectations.iter()).any(|it| matches!(it.claim, Claim::Refused))
    }
}

pub(super) enum Action {
    Speak(SpeechKind, String),
    Walk(Place),
    Use(Thing),
    Target(Place),
    Take(Goods, Option<Thing>),
    Drop(Goods, Place),
    Put(Goods, Thing),
    Give(Goods, Thing),
    Equip(Thing),
    Unequip(Thing),
    /// Without a vendor, in the window that is open.
    Deal(Deal, Goods, Option<Thing>),
    Attack {
        foe: Thing,
        is_chased: bool,
    },
    UseSkill(Skill),
    /// By the number of the spell.
    Cast(u8, Option<Place>),
    Press(GumpAnswer),
    Answer(String),
    PickHue(Hue),
    Menu(u32, Thing),
    AcceptTrade,
    Cancel,
    Wait(Duration),
    Relog(Duration),
    Restart(Duration),
    Crash(Duration),
    /// With the name that later steps call it by.
    Make(Making, Option<String>),
    Go(Place, Option<MapId>),
    Set(ScenarioNumbers, Thing),
    Console(String),
    Lua(String),
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Deal {
    Buy,
    Sell,
}

pub(super) enum Making {
    ItemAt(Goods, Place),
    ItemInside(Goods, Thing),
    Document(String, Values),
    Npc(String, Place),
}

pub(super) struct Goods {
    pub(super) thing: Thing,
    pub(super) amount: Option<u16>,
}

/// Each control goes by its number or by the text beside it.
pub(super) struct GumpAnswer {
    pub(super) button: String,
    pub(super) switches: Vec<(String, bool)>,
    pub(super) entries: Vec<(String, String)>,
}

/// What a scenario calls an item or a mobile.
#[derive(Clone)]
pub(super) struct Thing {
    pub(super) name: String,
    pub(super) meaning: Meaning,
}

#[derive(Clone)]
pub(super) enum Meaning {
    Me,
    Backpack,
    Bank,
    /// A player, or what an earlier step made under this name.
    Named,
    /// Anything made from one of these templates, or a copy of the document of this name.
    Any {
        items: BTreeSet<String>,
        mobiles: BTreeSet<String>,
    },
}

pub(super) enum Place {
    Point {
        x: u16,
        y: u16,
        z: Option<i8>,
    },
    /// So many tiles in each direction, from the player.
    Away(Vec<(u16, Direction)>),
    /// A town or a location, on each map that has one of that name.
    Named(Vec<Spot>),
    By(Thing),
}

pub(super) struct Expectation {
    pub(super) span: Span,
    pub(super) claim: Claim,
    /// False under `expect_not`.
    pub(super) must_hold: bool,
}

pub(super) enum Claim {
    Heard(String),
    Gump(String),
    Book(String),
    Tooltip(Thing, String),
    Open(Window),
    Holds(Thing, Thing, Bounds),
    Price(Thing, Bounds),
    Wears(Thing),
    Around(Thing, Bounds),
    Dead(Thing),
    At(Place),
    Map(MapId),
    Room(String),
    Status(String, Bounds),
    Skill(Skill, Bounds),
    Experience(Bounds),
    Level(Bounds),
    Class(String),
    Flag(String),
    Refused,
    Lua(String),
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Window {
    Gump,
    Book,
    Cursor,
    Prompt,
    HuePicker,
    Trade,
    Shop,
}

impl Window {
    pub(super) const ALL: [Self; 7] = [
        Self::Gump,
        Self::Book,
        Self::Cursor,
        Self::Prompt,
        Self::HuePicker,
        Self::Trade,
        Self::Shop,
    ];

    pub(super) fn name(self) -> &'static str {
        match self {
            Self::Gump => "gump",
            Self::Book => "book",
            Self::Cursor => "cursor",
            Self::Prompt => "prompt",
            Self::HuePicker => "hue_picker",
            Self::Trade => "trade",
            Self::Shop => "shop",
        }
    }
}
