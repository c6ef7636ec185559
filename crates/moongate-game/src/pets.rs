//! Who owns which creature, and how that begins and ends.
//!
//! A pet is on the map only while its owner is. Ridden, stabled or away with its owner it is the
//! same mobile, off the map.

mod company;
mod conduct;
mod loyalty;
mod orders;
mod parting;
mod riding;
mod stables;
mod summons;

use std::collections::{BTreeMap, BTreeSet};
use std::time::Duration;

use moongate_content::{PetSettings, Tamable};
use moongate_values::{Notoriety, Serial};
use moongate_world::{Bond, Keeping, MobileId, Order, Prop, WallTime};
use rustc_hash::{FxHashMap, FxHashSet};

pub(crate) use self::loyalty::Obedience;
pub(crate) use self::orders::{Aim, KEYWORDS as ORDER_KEYWORDS};
pub(crate) use self::parting::Parting;
pub(crate) use self::riding::{mounted_action, worn_mount};
pub(crate) use self::stables::Stabling;
use crate::messages::Message;
use crate::state::State;

/// When a creature that was a pet leaves the world, in Unix milliseconds.
const STRAY_PROP: &str = "pet.strays_until";
const LAST_OWNER_PROP: &str = "pet.last_owner";
/// How far from where it was set free a creature roams.
const STRAY_RANGE: u16 = 8;

#[derive(Default)]
pub(crate) struct Pets {
    /// Each owner's pets, wherever they are kept.
    owned: BTreeMap<MobileId, BTreeSet<MobileId>>,
    /// Those that have a [`crate::timers::Timer::Stride`].
    striding: FxHashSet<MobileId>,
    /// The minutes that each has spent on the map since it last lost loyalty.
    minutes_out: FxHashMap<MobileId, u16>,
    strays: BTreeMap<MobileId, WallTime>,
}

/// How an attempt to take a creature over ends.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Taming {
    Ok,
    NotTamable,
    AlreadyOwned,
    TooManyFollowers,
    NoPlayer,
}

impl State {
    pub(crate) fn bond_of(&self, id: MobileId) -> Option<Bond> {
        self.world.mobile(id)?.bond().copied()
    }

    pub(crate) fn owner_of(&self, id: MobileId) -> Option<MobileId> {
        self.bond_of(id).map(|bond| bond.owner)
    }

    /// Who answers for a mobile's acts: its owner, or else itself.
    pub(crate) fn principal(&self, id: MobileId) -> MobileId {
        self.owner_of(id).unwrap_or(id)
    }

    /// Whether it takes orders, in place of minding its flags and its script.
    pub(crate) fn is_pet(&self, id: MobileId) -> bool {
        (self.bond_of(id)).is_some_and(|bond| bond.order != Order::Unruly)
    }

    pub(crate) fn is_pet_of(&self, id: MobileId, owner: MobileId) -> bool {
        self.is_pet(id) && self.owner_of(id) == Some(owner)
    }

    pub(crate) fn is_summoned(&self, id: MobileId) -> bool {
        self.world.mobile(id).is_some_and(|it| it.is_summoned())
    }

    /// The oldest first.
    pub(crate) fn pets_of(&self, owner: MobileId) -> impl Iterator<Item = (MobileId, Bond)> {
        let pets = self.pets.owned.get(&owner).into_iter().flatten();
        pets.filter_map(|pet| Some((*pet, self.bond_of(*pet)?)))
    }

    pub(crate) fn tamable(&self, id: MobileId) -> Option<&Tamable> {
        let template = self.world.npc_template(id)?;
        (self.catalog().tamable(&template.id)).filter(|_| !self.is_summoned(id))
    }

    pub(crate) fn slots_of(&self, id: MobileId) -> u8 {
        let of_template = || self.world.npc_template(id)?.control_slots;
        let of_taming = self.tamable(id).map(|it| it.slots);
        of_taming.or_else(of_template).unwrap_or(1)
    }

    /// The slots that an owner's creatures fill. The stabled fill none.
    pub(crate) fn followers(&self, owner: MobileId) -> u8 {
        let pets = self.pets_of(owner);
        let out = pets.filter(|(_, bond)| bond.keeping != Keeping::Stabled);
        out.fold(0, |sum, (pet, _)| self.slots_of(pet).saturating_add(sum))
    }

    pub(crate) fn has_room_for(&self, owner: MobileId, slots: u8) -> bool {
        self.followers(owner).saturating_add(slots) <= self.pet_settings().max_followers
    }

    /// Everything but the tamer's skill and reach.
    pub(crate) fn may_tame(&self, player: MobileId, id: MobileId) -> Taming {
        match self.may_adopt(player, id) {
            Taming::Ok | Taming::TooManyFollowers if self.tamable(id).is_none() => {
                Taming::NotTamable
            }
            verdict => verdict,
        }
    }

    pub(crate) fn tame(&mut self, player: MobileId, id: MobileId) -> Taming {
        let verdict = self.may_tame(player, id);
        if verdict == Taming::Ok {
            self.bind(id, Bond::new(player));
        }
        verdict
    }

    /// Gives a player any wild creature, whether or not it can be tamed.
    pub(crate) fn adopt(&mut self, player: MobileId, id: MobileId) -> bool {
        let is_possible = self.may_adopt(player, id) == Taming::Ok;
        if is_possible {
            self.bind(id, Bond::new(player));
        }
        is_possible
    }

    /// A summoned creature vanishes; another is wild again, and roams where it stands.
    pub(crate) fn release_pet(&mut self, id: MobileId) {
        if self.is_summoned(id) {
            self.unsummon(id);
            return;
        }
        let (Some(owner), Some(spot)) = (self.owner_of(id), self.spot_of(id)) else {
            return;
        };
        self.stop_fight(id);
        self.unbind(id);
        let until = self.now.wall + Duration::from_hours(self.pet_settings().stray_hours.into());
        self.pets.strays.insert(id, until);
        let (x, y) = (spot.point.x, spot.point.y);
        let props = [
            ("spawn.x1", x.saturating_sub(STRAY_RANGE).into()),
            ("spawn.y1", y.saturating_sub(STRAY_RANGE).into()),
            ("spawn.x2", x.saturating_add(STRAY_RANGE).into()),
            ("spawn.y2", y.saturating_add(STRAY_RANGE).into()),
            (LAST_OWNER_PROP, owner.serial().0.into()),
            (STRAY_PROP, i64::try_from(until.0).unwrap_or(i64::MAX)),
        ];
        let props = props.map(|(key, number)| (key.to_owned(), Prop::Integer(number)));
        self.edit_mobile(id, |it| it.props.extend(props));
        self.show_mobile_change(id);
        self.show_name(id);
    }

    pub(crate) fn rename_pet(&mut self, player: MobileId, serial: Serial, name: &str) {
        let pet = MobileId::from_serial(serial).filter(|_| self.may_act(player));
        let Some(pet) = pet.filter(|it| self.sees_mobile(player, *it)) else {
            return;
        };
        if !self.is_pet_of(pet, player) {
            return self.tell(player, Message::NotYourPet, &[]);
        }
        match self.catalog().check_name(name) {
            Ok(name) => {
                self.edit_mobile(pet, |it| name.clone_into(&mut it.name));
                self.show_name(pet);
            }
            Err(_) => {
                self.tell(player, Message::BadPetName, &[]);
                self.send_status(player, pet);
            }
        }
    }

    /// What follows its name.
    pub(crate) fn pet_label(&self, id: MobileId) -> Option<String> {
        if self.is_summoned(id) {
            return Some(self.text(Message::LabelSummoned, &[]));
        }
        let owner = self.world.mobile(self.owner_of(id)?)?;
        Some(self.text(Message::LabelPet, &[&owner.name]))
    }

    /// For an NPC that dies or is deleted: it frees its slots, and its own summons vanish.
    pub(crate) fn leave_pets(&mut self, id: MobileId) {
        if let Some(bond) = self.bond_of(id) {
            if bond.keeping == Keeping::Ridden {
                self.dismount(bond.owner);
            }
            self.unbind(id);
        }
        self.pets.strays.remove(&id);
        self.put_pets_away(id);
    }

    /// Indexes the pets of a saved world, and sends its summons away, as their timers are gone.
    pub(crate) fn adopt_stored_pets(&mut self) {
        let (mut pets, mut summons) = (Vec::new(), Vec::new());
        for (id, npc) in self.world.unordered_npcs() {
            if npc.is_summoned() {
                summons.push(id);
            } else if let Some(bond) = npc.bond() {
                pets.push((id, *bond));
            } else if let Some(Prop::Integer(until)) = npc.props.get(STRAY_PROP) {
                self.pets.strays.insert(id, WallTime(until.unsigned_abs()));
            }
        }
        pets.sort_unstable_by_key(|(id, _)| *id);
        summons.sort_unstable();
        for (id, bond) in pets {
            self.pets.owned.entry(bond.owner).or_default().insert(id);
            if self.world.mobile(bond.owner).is_none() {
                self.world.put_on_map(id);
                self.release_pet(id);
            }
        }
        for id in summons {
            self.remove_npc(id);
        }
    }

    pub(crate) fn pet_settings(&self) -> &PetSettings {
        &self.settings().ultima.pets
    }

    fn may_adopt(&self, player: MobileId, id: MobileId) -> Taming {
        if !self.players.contains_key(&player) || self.is_dead(player) {
            Taming::NoPlayer
        } else if self.bond_of(id).is_some() {
            Taming::AlreadyOwned
        } else if !self.is_npc(id)
            || self.spot_of(id).is_none()
            || self.is_dead(id)
            || self.is_summoned(id)
        {
            Taming::NotTamable
        } else if !self.has_room_for(player, self.slots_of(id)) {
            Taming::TooManyFollowers
        } else {
            Taming::Ok
        }
    }

    /// Without its `spawn.` props it has no home, and its region makes another.
    fn bind(&mut self, id: MobileId, mut bond: Bond) {
        self.unbind(id);
        self.stop_fight(id);
        if self.target_of(bond.owner) == Some(id) {
            self.stop_fight(bond.owner);
        }
        bond.standing = self.standing_of(bond.owner);
        self.edit_mobile(id, |mobile| {
            let props = &mut mobile.props;
            props.retain(|key, _| !key.starts_with("spawn.") && key != STRAY_PROP);
            // Its script, which sleeps from now on, may have left it in flight.
            if props.remove("fleeing").is_some() {
                props.remove("combat.passive");
            }
            mobile.war_mode = false;
            if let Some(npc) = &mut mobile.npc {
                npc.bond = Some(Box::new(bond));
            }
        });
        self.pets.strays.remove(&id);
        self.pets.owned.entry(bond.owner).or_default().insert(id);
        self.show_mobile_change(id);
        self.show_name(id);
        self.send_status(bond.owner, bond.owner);
    }

    fn unbind(&mut self, id: MobileId) {
        let npc = self.world.mobile_mut(id).and_then(|it| it.npc.as_mut());
        let Some(owner) = npc.and_then(|npc| npc.bond.take()).map(|bond| bond.owner) else {
            return;
        };
        let pets = self.pets.owned.entry(owner).or_default();
        pets.remove(&id);
        if pets.is_empty() {
            self.pets.owned.remove(&owner);
        }
        self.pets.minutes_out.remove(&id);
        self.send_status(owner, owner);
    }

    fn edit_bond(&mut self, id: MobileId, edit: impl FnOnce(&mut Bond)) {
        let npc = self.world.mobile_mut(id).and_then(|it| it.npc.as_mut());
        if let Some(bond) = npc.and_then(|npc| npc.bond.as_deref_mut()) {
            edit(bond);
        }
    }

    /// The notoriety that an owner's creatures take on.
    fn standing_of(&self, owner: MobileId) -> Notoriety {
        let own = self.notoriety_of(owner);
        (own.filter(|it| *it != Notoriety::Invulnerable)).unwrap_or(Notoriety::Innocent)
    }

    fn tell_of_pet(&mut self, player: MobileId, message: Message, pet: MobileId) {
        if let Some(name) = self.world.mobile(pet).map(|it| it.name.clone()) {
            self.tell(player, message, &[&name]);
        }
    }
}
