//! The table of everything that the server sends.

use crate::form::{FormTable, extended, fixed, grown, selected, variable};
use crate::packets::*;
use crate::wire::{Reader, Wire};
use crate::{Fault, Layouts, huffman};

macro_rules! server_packets {
    ($($name:ident = $form:expr;)+) => {
        /// What the server sends.
        #[derive(Clone, Debug, PartialEq, Eq)]
        pub enum ServerPacket {
            $($name($name),)+
        }

        $(impl From<$name> for ServerPacket {
            fn from(packet: $name) -> Self {
                Self::$name(packet)
            }
        })+

        pub(crate) static FORMS: FormTable = FormTable::EMPTY $(.with($form))+;

        impl ServerPacket {
            /// The variant's name, for logs.
            pub fn name(&self) -> &'static str {
                match self {
                    $(Self::$name(_) => stringify!($name),)+
                }
            }

            /// Appends the packet to `out` as the first connection carries it.
            pub fn encode(&self, layouts: Layouts, out: &mut Vec<u8>) {
                match self {
                    $(Self::$name(packet) => $form.write(layouts, out, |w| packet.put(w)),)+
                }
            }

            pub(crate) fn decode(id: u8, body: &[u8], layouts: Layouts) -> Result<Self, Fault> {
                $(if let Some(fields) = $form.fields(id, body) {
                    return Reader::new(fields, layouts).get().map(Self::$name);
                })+
                Err(Fault::Invalid("sub-command"))
            }
        }
    };
}

server_packets! {
    LoginRefusal = fixed(0x82, 2);
    ShardList = variable(0xA8);
    Relay = fixed(0x8C, 11);
    Features = fixed(0xB9, 5);
    CharacterList = variable(0xA9);
    CharacterListUpdate = variable(0x86);
    CharacterRefusal = fixed(0x53, 2);
    DeleteRefusal = fixed(0x85, 2);
    EnterWorld = fixed(0x1B, 37);
    LoginComplete = fixed(0x55, 1);
    Ping = fixed(0x73, 2);
    ViewRange = fixed(0xC8, 2);
    LogoutReply = fixed(0xD1, 2);
    SetMap = extended(&[0, 0x08]);
    SetSeason = fixed(0xBC, 3);
    SetLight = fixed(0x4F, 2);
    NightSight = fixed(0x4E, 6);
    SetWeather = fixed(0x65, 4);
    PlacePlayer = fixed(0x20, 19);
    StepRefused = fixed(0x21, 8);
    StepAccepted = fixed(0x22, 3);
    Pathfind = fixed(0x38, 7);
    UpdateMobile = fixed(0x77, 17);
    ShowMobile = variable(0x78);
    Remove = fixed(0x1D, 5);
    Paperdoll = fixed(0x88, 66);
    MobileName = variable(0x98);
    WarMode = fixed(0x72, 5);
    Combatant = fixed(0xAA, 5);
    Swing = fixed(0x2F, 10);
    Damage = fixed(0x0B, 7);
    ShowDeath = fixed(0xAF, 13);
    DeathScreen = fixed(0x2C, 2);
    CorpseClothes = variable(0x89);
    GroundItem = grown(0xF3, 24);
    OpenContainer = grown(0x24, 7);
    ContainedItem = fixed(0x25, 21);
    ContainerContents = variable(0x3C);
    CloseContainer = extended(&[0, 0x16, 0, 0, 0, 0x0C]);
    WornItem = fixed(0x2E, 15);
    LiftRefusal = fixed(0x27, 2);
    DropAccepted = fixed(0x29, 1);
    OpenTrade = selected(0x6F, &[0]);
    CloseTrade = selected(0x6F, &[1]);
    TradeTicks = selected(0x6F, &[2]);
    PriceList = variable(0x74);
    SellList = variable(0x9E);
    CloseShop = variable(0x3B);
    Status = variable(0x11);
    UpdateHits = fixed(0xA1, 9);
    UpdateMana = fixed(0xA2, 9);
    UpdateStamina = fixed(0xA3, 9);
    PoisonBar = variable(0x17);
    StatLocks = extended(&[0, 0x19, 2]);
    SkillList = selected(0x3A, &[0x02]);
    SkillUpdate = selected(0x3A, &[0xDF]);
    Speech = variable(0xAE);
    ClilocSpeech = variable(0xC1);
    AffixedClilocSpeech = variable(0xCC);
    Tooltip = variable(0xD6);
    TooltipRevision = fixed(0xDC, 9);
    TargetCursor = fixed(0x6C, 19);
    Gump = variable(0xDD);
    CloseGump = extended(&[0, 0x04]);
    OpenBook = variable(0xD4);
    OpenFixedBook = fixed(0x93, 99);
    BookPages = variable(0x66);
    SpellbookContents = extended(&[0, 0x1B]);
    OpenBoard = selected(0x71, &[0]);
    PostSummary = selected(0x71, &[1]);
    PostText = selected(0x71, &[2]);
    ContextMenu = extended(&[0, 0x14, 0, 2]);
    Prompt = variable(0xC2);
    HuePicker = fixed(0x95, 9);
    Sound = fixed(0x54, 12);
    Music = fixed(0x6D, 3);
    Animation = fixed(0x6E, 14);
    Effect = fixed(0xC0, 36);
    ParticleEffect = fixed(0xC7, 49);
}

impl ServerPacket {
    /// Appends the packet to `out` as the second connection carries it: one Huffman block.
    pub fn encode_compressed(&self, layouts: Layouts, out: &mut Vec<u8>) {
        let start = out.len();
        self.encode(layouts, out);
        huffman::compress_tail(out, start);
    }
}
