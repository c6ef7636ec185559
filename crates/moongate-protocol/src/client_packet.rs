//! The table of everything that a client may send.

use crate::form::{EXTENDED, Form, FormTable, extended, fixed, selected, variable};
use crate::packets::*;
use crate::phase::{
    CHARACTER_LIST, GAME_LOGIN, IN_WORLD, LOGGED_IN, LOGIN, OPENED, OPENING, Phases, SHARD_LIST,
};
use crate::wire::{Reader, Wire};
use crate::{Fault, Layouts, Phase};

pub(crate) const SEED: u8 = 0xEF;
pub(crate) const ACCOUNT_LOGIN_ID: u8 = 0x80;
pub(crate) const GAME_LOGIN_ID: u8 = 0x91;
const CREATE_WITH_THREE_SKILLS: Form = fixed(0x00, 104);

macro_rules! client_packets {
    (
        packets { $($name:ident = $form:expr, $phases:expr;)+ }
        other_forms { $($other_form:expr => $read_other:expr;)+ }
        skipped { $($skipped_form:expr, $skipped_phases:expr;)+ }
    ) => {
        /// What a client sends.
        #[derive(Clone, Debug, PartialEq, Eq)]
        pub enum ClientPacket {
            /// The four bare bytes that open the second connection.
            RelayKey(RelayKey),
            /// What a shard list sends in place of a log-in.
            StatusQuery(StatusQuery),
            $($name($name),)+
            /// A packet or sub-command that real clients send and the server has no use for.
            Skipped { id: u8 },
        }

        $(impl From<$name> for ClientPacket {
            fn from(packet: $name) -> Self {
                Self::$name(packet)
            }
        })+

        pub(crate) static FORMS: FormTable =
            FormTable::EMPTY $(.with($form))+ $(.with($other_form))+ $(.with($skipped_form))+;

        /// The phases in which some packet with this id is allowed.
        pub(crate) fn phases_of(id: u8) -> Phases {
            $(if id == $skipped_form.id { return $skipped_phases; })+
            $(if id == $form.id { return $phases; })+
            &[]
        }

        impl ClientPacket {
            /// The variant's name, for logs.
            pub fn name(&self) -> &'static str {
                match self {
                    Self::RelayKey(_) => "RelayKey",
                    Self::StatusQuery(_) => "StatusQuery",
                    $(Self::$name(_) => stringify!($name),)+
                    Self::Skipped { .. } => "Skipped",
                }
            }

            /// Whether an honest client may send this packet in `phase`.
            pub fn allowed_in(&self, phase: Phase) -> bool {
                let phases = match self {
                    Self::RelayKey(_) => OPENING,
                    Self::StatusQuery(_) => &[Phase::Login, Phase::GameLogin],
                    $(Self::$name(_) => $phases,)+
                    Self::Skipped { id } => phases_of(*id),
                };
                phases.contains(&phase)
            }

            /// Appends the packet to `out`. A skipped packet is filled with zeros.
            pub fn encode(&self, layouts: Layouts, out: &mut Vec<u8>) {
                match self {
                    Self::RelayKey(key) => out.extend(key.0.to_be_bytes()),
                    Self::StatusQuery(query) => out.extend(query.bytes()),
                    Self::CreateCharacter(packet) if !layouts.four_skills => {
                        CREATE_WITH_THREE_SKILLS.write(layouts, out, |w| packet.put(w));
                    }
                    $(Self::$name(packet) => $form.write(layouts, out, |w| packet.put(w)),)+
                    Self::Skipped { id } => encode_blank(*id, layouts, out),
                }
            }

            pub(crate) fn decode(id: u8, body: &[u8]) -> Result<Self, Fault> {
                let reader = |fields| Reader::new(fields, Layouts::NEWEST);
                $(if let Some(fields) = $other_form.fields(id, body) {
                    return $read_other(&mut reader(fields)).map(Self::from);
                })+
                $(if let Some(fields) = $form.fields(id, body) {
                    return reader(fields).get().map(Self::$name);
                })+
                if id == EXTENDED && body.len() < 2 {
                    return Err(Fault::TooShort);
                }
                Ok(Self::Skipped { id })
            }
        }
    };
}

client_packets! {
    packets {
        Seed = fixed(SEED, 21), OPENING;
        AccountLogin = fixed(ACCOUNT_LOGIN_ID, 62), LOGIN;
        SelectShard = fixed(0xA0, 3), SHARD_LIST;
        GameLogin = fixed(GAME_LOGIN_ID, 65), GAME_LOGIN;
        CreateCharacter = fixed(0xF8, 106), CHARACTER_LIST;
        DeleteCharacter = fixed(0x83, 39), CHARACTER_LIST;
        PlayCharacter = fixed(0x5D, 73), CHARACTER_LIST;
        ReportVersion = variable(0xBD), LOGGED_IN;
        ReportLanguage = extended(&[0, 0x0B]), LOGGED_IN;
        ViewRange = fixed(0xC8, 2), LOGGED_IN;
        Ping = fixed(0x73, 2), OPENED;
        Disconnect = fixed(0x01, 5), OPENED;
        LogoutRequest = fixed(0xD1, 2), IN_WORLD;
        Step = fixed(0x02, 7), IN_WORLD;
        Resync = fixed(0x22, 3), IN_WORLD;
        Speak = variable(0xAD), IN_WORLD;
        DoubleClick = fixed(0x06, 5), IN_WORLD;
        Click = fixed(0x09, 5), IN_WORLD;
        Lift = fixed(0x07, 7), IN_WORLD;
        DropItem = fixed(0x08, 15), IN_WORLD;
        Equip = fixed(0x13, 10), IN_WORLD;
        CloseTrade = selected(0x6F, &[1]), IN_WORLD;
        AcceptTrade = selected(0x6F, &[2]), IN_WORLD;
        Buy = variable(0x3B), IN_WORLD;
        Sell = variable(0x9F), IN_WORLD;
        Query = fixed(0x34, 10), IN_WORLD;
        SetSkillLock = variable(0x3A), IN_WORLD;
        SetStatLock = extended(&[0, 0x1A]), IN_WORLD;
        UseOn = extended(&[0, 0x2C]), IN_WORLD;
        TargetReply = fixed(0x6C, 19), IN_WORLD;
        TooltipRequest = variable(0xD6), IN_WORLD;
        WarMode = fixed(0x72, 5), IN_WORLD;
        Attack = fixed(0x05, 5), IN_WORLD;
        CastSpell = extended(&[0, 0x1C]), IN_WORLD;
        TextCommand = variable(0x12), IN_WORLD;
        NameRequest = variable(0x98), IN_WORLD;
        Rename = fixed(0x75, 35), IN_WORLD;
        GumpReply = variable(0xB1), IN_WORLD;
        BookPageRequest = variable(0x66), IN_WORLD;
        WriteBookPages = variable(0x66), IN_WORLD;
        WriteBookCover = variable(0xD4), IN_WORLD;
        PostTextRequest = selected(0x71, &[3]), IN_WORLD;
        PostSummaryRequest = selected(0x71, &[4]), IN_WORLD;
        WritePost = selected(0x71, &[5]), IN_WORLD;
        RemovePost = selected(0x71, &[6]), IN_WORLD;
        ContextMenuRequest = extended(&[0, 0x13]), IN_WORLD;
        ContextMenuReply = extended(&[0, 0x15]), IN_WORLD;
        PromptReply = variable(0xC2), IN_WORLD;
        HueReply = fixed(0x95, 9), IN_WORLD;
    }
    other_forms {
        CREATE_WITH_THREE_SKILLS => CreateCharacter::get_with_three_skills;
        variable(0x03) => Speak::get_latin;
        extended(&[0, 0x10]) => TooltipRequest::get_single;
        fixed(0x93, 99) => WriteBookCover::get_fixed;
        variable(0xB1) => GumpReply::get_short_or_whole;
        variable(0x66) => get_request_or_write;
    }
    skipped {
        fixed(0x04, 2), IN_WORLD; // god mode
        fixed(0x15, 9), IN_WORLD; // follow
        fixed(0x2C, 2), IN_WORLD; // choice on death
        variable(0x3F), IN_WORLD; // UltimaLive
        fixed(0x56, 11), IN_WORLD; // map pin
        variable(0x69), IN_WORLD; // text colour
        variable(0x6F), IN_WORLD; // the gold fields of a trade
        variable(0x71), IN_WORLD; // other bulletin board commands
        fixed(0x7D, 13), IN_WORLD; // old menu
        variable(0x9A), IN_WORLD; // ASCII prompt
        fixed(0x9B, 258), IN_WORLD; // help
        fixed(0xA4, 149), OPENED; // system information
        fixed(0xA7, 4), LOGGED_IN; // tip of the day
        variable(0xAC), IN_WORLD; // text entry dialog
        variable(0xB3), IN_WORLD; // chat
        fixed(0xB5, 64), IN_WORLD; // open chat
        fixed(0xB6, 9), IN_WORLD; // help on an object
        variable(0xB8), IN_WORLD; // profile
        fixed(0xBB, 9), LOGGED_IN; // messenger
        variable(0xBE), LOGGED_IN; // assistant's version
        variable(EXTENDED), LOGGED_IN; // every sub-command not named above
        fixed(0xC9, 6), IN_WORLD; // area server ping
        fixed(0xCA, 6), IN_WORLD; // user server ping
        variable(0xD0), LOGGED_IN; // configuration file
        variable(0xD7), IN_WORLD; // house design, abilities, guild and quest buttons
        fixed(0xD9, 268), OPENED; // hardware information
        variable(0xE0), IN_WORLD; // bug report
        variable(0xE1), LOGGED_IN; // client type
        fixed(0xE8, 13), IN_WORLD; // highlight removed
        variable(0xEB), IN_WORLD; // hot bar
        variable(0xEC), IN_WORLD; // equip macro
        variable(0xED), IN_WORLD; // unequip macro
        variable(0xF0), LOGGED_IN; // assistants, party and guild positions
        fixed(0xF1, 9), LOGGED_IN; // time synchronisation
        variable(0xF4), OPENED; // crash report
        variable(0xF9), IN_WORLD; // global chat
        fixed(0xFA, 1), IN_WORLD; // store
        fixed(0xFB, 2), LOGGED_IN; // show the contents of public houses
    }
}

impl From<RelayKey> for ClientPacket {
    fn from(key: RelayKey) -> Self {
        Self::RelayKey(key)
    }
}

fn get_request_or_write(r: &mut Reader) -> Result<ClientPacket, Fault> {
    if BookPageRequest::is_in(r.rest()) {
        r.get().map(ClientPacket::BookPageRequest)
    } else {
        r.get().map(ClientPacket::WriteBookPages)
    }
}

fn encode_blank(id: u8, layouts: Layouts, out: &mut Vec<u8>) {
    let form = FORMS.get(id).unwrap_or(fixed(id, 1));
    // Two bytes, where the length is free, are room for a sub-command.
    let blank = form.length(layouts).map_or(2, |length| length - 1);
    form.write(layouts, out, |w| w.zeros(blank));
}
