//! An account's characters: the list, and playing, making and deleting one.

mod choices;
mod score_gump;
mod scores;
mod starting_items;

use std::time::Duration;

use moongate_protocol::{
    CharacterList, CharacterListUpdate, CharacterRefusal, City, CreateCharacter, DeleteRefusal,
    Features, ListFlags, ServerPacket,
};
use moongate_world::{AccountId, Character, Mobile, MobileId, Refusal};
use tracing::{error, info};

use self::choices::Objection;
pub(crate) use self::scores::inputs_of;
use crate::ConnectionId;
use crate::commits::Sequel;
use crate::sessions::Activity;
use crate::state::State;
use crate::timers::Timer;

/// How many of an account's deleted characters are kept for staff to bring back.
const MAX_DELETED: usize = 10;
/// ClassicUO draws the list over a refusal that comes in the frame in which it returns to the list.
const SCREEN_CHANGE: Duration = Duration::from_millis(400);

impl State {
    pub(crate) fn send_character_list(&mut self, connection: ConnectionId) {
        let Some(account) = self.chooser(connection) else {
            return;
        };
        let slots = self.slot_names(account);
        let (features, flags) = features(slots.len());
        let cities = self.catalog().starting_cities().iter().zip(0..=u8::MAX);
        let cities = cities.map(|(city, index)| City {
            index,
            name: city.town.clone(),
            building: city.description.clone(),
            at: city.location,
            map: city.map,
            description: city.cliloc.0,
        });
        let list = CharacterList {
            slots,
            cities: cities.collect(),
            flags,
        };
        self.outbox.send(connection, features);
        self.outbox.send(connection, list);
    }

    pub(crate) fn play_character(&mut self, connection: ConnectionId, slot: u32) {
        let Some(account) = self.chooser(connection) else {
            return;
        };
        match self.character_in(account, slot) {
            Some(character) => self.enter_world(connection, character),
            None => self.refuse_choice(connection, CharacterRefusal::NoSuchCharacter),
        }
    }

    pub(crate) fn delete_character(&mut self, connection: ConnectionId, slot: u32) {
        let Some(account) = self.chooser(connection) else {
            return;
        };
        match self.character_in(account, slot) {
            Some(character) => {
                self.world.delete_character(character, self.now.wall);
                info!(serial = %character, "a player deleted a character");
                self.announce_deletion(character);
                self.purge_deleted(account);
            }
            None => self.outbox.send(connection, DeleteRefusal::NoSuchCharacter),
        }
        self.update_character_list(connection);
    }

    pub(crate) fn update_character_list(&mut self, connection: ConnectionId) {
        if let Some(slots) = self.chooser(connection).map(|it| self.slot_names(it)) {
            self.outbox.send(connection, CharacterListUpdate { slots });
        }
    }

    pub(crate) fn create_character(&mut self, connection: ConnectionId, choices: &CreateCharacter) {
        let Some(account) = self.chooser(connection) else {
            return;
        };
        let created = (self.new_character(account, choices))
            .and_then(|mobile| self.create_with_items(mobile, choices));
        match created {
            Ok(character) => {
                info!(name = ?choices.name, serial = %character, "a player made a character");
                if let Some(seat) = self.seat_mut(connection) {
                    seat.activity = Activity::Creating;
                }
                self.announce_creation(character);
                self.commit_then(Some(Sequel::EnterWorld(connection, character)));
            }
            Err(objection) => {
                match objection {
                    Objection::Items(_) | Objection::Document(_) => {
                        error!("no character can be made: {objection}")
                    }
                    _ => info!(name = ?choices.name, "refused a new character: {objection}"),
                }
                self.last_objection = Some(objection.to_string());
                self.refuse_choice(connection, objection.refusal());
            }
        }
    }

    /// The first slot of an account that is free, unless it has all the characters that it may.
    pub(crate) fn free_slot(&self, account: AccountId) -> Option<u8> {
        let max = self.settings().ultima.characters.max_per_account;
        let taken: Vec<_> = self.living(account).map(|(_, slot, _)| slot).collect();
        (0..max).find(|slot| !taken.contains(slot) && taken.len() < max.into())
    }

    fn new_character(
        &self,
        account: AccountId,
        choices: &CreateCharacter,
    ) -> Result<Mobile, Objection> {
        let character = Character {
            account,
            slot: self.free_slot(account).ok_or(Objection::NoFreeSlot)?,
            created_at: self.now.wall,
            deleted_at: None,
        };
        self.check_choices(choices, character)
    }

    /// The account that is at the character list on a connection, and not yet past it.
    fn chooser(&self, connection: ConnectionId) -> Option<AccountId> {
        let seat = self.seat(connection)?;
        (seat.activity == Activity::Choosing && seat.refusal.is_none()).then_some(seat.account.id)
    }

    fn refuse_choice(&mut self, connection: ConnectionId, why: impl Into<ServerPacket>) {
        self.update_character_list(connection);
        if let Some(seat) = self.seat_mut(connection) {
            seat.refusal = Some(why.into());
            let due = self.now.uptime + SCREEN_CHANGE;
            self.timers.set(due, Timer::Refusal(connection));
        }
    }

    pub(crate) fn show_refusal(&mut self, connection: ConnectionId) {
        if let Some(why) = self.seat_mut(connection).and_then(|it| it.refusal.take()) {
            self.outbox.send(connection, why);
            // Without the list after it, the refusal's OK button would disconnect.
            self.update_character_list(connection);
        }
    }

    /// The characters that are not deleted, with their slots.
    fn living(&self, account: AccountId) -> impl Iterator<Item = (MobileId, u8, &Mobile)> {
        self.world.characters(account).filter_map(|(id, mobile)| {
            let character = mobile.character().filter(|it| it.deleted_at.is_none())?;
            Some((id, character.slot, mobile))
        })
    }

    /// The characters as the client lists them: by slot, with the gaps closed. ClassicUO hides
    /// what lies past the number of slots, and a lowered setting must not hide anyone.
    fn listed(&self, account: AccountId) -> Vec<(MobileId, u8, &Mobile)> {
        let mut listed: Vec<_> = self.living(account).collect();
        listed.sort_by_key(|(_, slot, _)| *slot);
        listed
    }

    fn character_in(&self, account: AccountId, position: u32) -> Option<MobileId> {
        let listed = self.listed(account);
        listed.get(usize::try_from(position).ok()?).map(|it| it.0)
    }

    fn slot_names(&self, account: AccountId) -> Vec<String> {
        let listed = self.listed(account).into_iter();
        let mut names: Vec<_> = listed.map(|(.., mobile)| mobile.name.clone()).collect();
        let max = self.settings().ultima.characters.max_per_account;
        let slots = match names.len().max(max.into()) {
            1 => 1,
            slots => slots.max(5),
        };
        names.resize(slots, String::new());
        names
    }

    fn purge_deleted(&mut self, account: AccountId) {
        let characters = self.world.characters(account);
        let mut deleted: Vec<_> = characters
            .filter_map(|(id, mobile)| Some((mobile.character()?.deleted_at?, id)))
            .collect();
        deleted.sort_unstable();
        for (_, id) in deleted.iter().rev().skip(MAX_DELETED) {
            let purged: Result<(), Refusal> = self.change_items(|plan| plan.delete_mobile(*id));
            purged.expect("the character was listed a moment ago");
        }
    }
}

fn features(slots: usize) -> (Features, ListFlags) {
    let features = Features::SECOND_AGE
        | Features::RENAISSANCE
        | Features::THIRD_DAWN
        | Features::BLACKTHORNS_REVENGE
        | Features::AGE_OF_SHADOWS
        | Features::SAMURAI_EMPIRE
        | Features::MONDAINS_LEGACY
        | Features::NINTH_AGE
        | Features::LIVE_ACCOUNT
        | Features::STYGIAN_ABYSS
        | Features::HIGH_SEAS;
    let flags = ListFlags::CONTEXT_MENUS
        | ListFlags::TOOLTIPS
        | ListFlags::SAMURAI_AND_NINJA
        | ListFlags::ELVES;
    match slots {
        1 => (features, flags | ListFlags::ONE_SLOT),
        6 => (
            features | Features::SIXTH_SLOT,
            flags | ListFlags::SIX_SLOTS,
        ),
        7 => (
            features | Features::SEVENTH_SLOT,
            flags | ListFlags::SIX_SLOTS | ListFlags::SEVEN_SLOTS,
        ),
        _ => (features, flags),
    }
}
