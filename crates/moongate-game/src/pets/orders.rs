//! Orders, as players give them: by speech, or from a pet's context menu.

use moongate_script::Scalar;
use moongate_templates::plain_words;
use moongate_values::{Serial, SoundKind};
use moongate_world::{MobileId, Order};

use self::Command::{Come, Follow, FollowMe, Guard, Kill, Release, Stay, Stop, Transfer, Unknown};
use super::Obedience;
use crate::messages::Message;
use crate::scripting::item_hooks::MenuItem;
use crate::state::State;
use crate::targeting::{Pick, Purpose};

/// How far away a pet heeds its context menu.
const MENU_RANGE: u16 = 14;

#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Command {
    Come,
    Follow,
    FollowMe,
    Guard,
    Kill,
    Stay,
    Stop,
    Release,
    Transfer,
    /// Clients have a keyword for it, and pets here do not learn it.
    Unknown,
}

/// The client's keywords. A line holds several, as "all follow me" does; the first here counts.
#[rustfmt::skip]
pub(crate) const KEYWORDS: &[(&str, u16, Command)] = &[
    ("AllFollowMe", 0x16C, FollowMe), ("AllGuardMe", 0x16B, Guard), ("AllCome", 0x164, Come),
    ("AllFollow", 0x165, Follow), ("AllGuard", 0x166, Guard), ("AllStop", 0x167, Stop),
    ("AllKill", 0x168, Kill), ("AllAttack", 0x169, Kill), ("AllStay", 0x170, Stay),
    ("PetFollowMe", 0x163, FollowMe), ("PetCome", 0x155, Come), ("PetFollow", 0x15A, Follow),
    ("PetGuard", 0x15C, Guard), ("PetKill", 0x15D, Kill), ("PetAttack", 0x15E, Kill),
    ("PetStop", 0x161, Stop), ("PetStay", 0x16F, Stay), ("PetRelease", 0x16D, Release),
    ("PetTransfer", 0x16E, Transfer), ("PetDrop", 0x156, Unknown), ("PetFriend", 0x15B, Unknown),
];

/// Each with its id and the client's text.
const MENU: [(&str, u32, Command); 7] = [
    ("pet.guard", 3_006_107, Guard),
    ("pet.follow", 3_006_108, Follow),
    ("pet.kill", 3_006_111, Kill),
    ("pet.stop", 3_006_112, Stop),
    ("pet.stay", 3_006_114, Stay),
    ("pet.transfer", 3_006_113, Transfer),
    ("pet.release", 3_006_118, Release),
];

/// An order that waits for its player to pick someone.
pub(crate) struct Aim {
    command: Command,
    pets: Vec<MobileId>,
}

impl State {
    pub(crate) fn speak_to_pets(
        &mut self,
        player: MobileId,
        text: &str,
        keywords: &[u16],
        range: u16,
    ) {
        let order = KEYWORDS.iter().find(|(_, id, _)| keywords.contains(id));
        let (Some((name, _, command)), Some(spot)) = (order, self.spot_of(player)) else {
            return;
        };
        let (is_for_all, words) = (name.starts_with("All"), plain_words(text));
        let near = self.world.mobiles_near(spot, range);
        let addressed =
            near.filter(|(id, _)| self.is_pet(*id) && (is_for_all || self.is_named(*id, &words)));
        let mut addressed: Vec<_> = addressed.collect();
        addressed.sort_unstable_by_key(|(id, at)| (at.distance(spot.point), *id));
        let (own, others): (Vec<_>, Vec<_>) =
            (addressed.into_iter().map(|(id, _)| id)).partition(|id| self.is_pet_of(*id, player));
        if !own.is_empty() {
            self.command_pets(player, own, *command);
        } else if !is_for_all && !others.is_empty() {
            self.tell(player, Message::NotYourPet, &[]);
        }
    }

    /// The entries that a player has in the menu of a pet of theirs.
    pub(crate) fn pet_menu(&self, player: MobileId, serial: Serial) -> Vec<MenuItem> {
        let pet = MobileId::from_serial(serial).filter(|it| self.heeds(*it, player));
        let is_offered =
            |command| pet.is_some_and(|it| command != Transfer || !self.is_summoned(it));
        let entries = MENU.iter().filter(|(.., command)| is_offered(*command));
        let entries = entries.map(|(id, cliloc, _)| MenuItem {
            id: Scalar::Text((*id).to_owned()),
            cliloc: *cliloc,
            range: Some(MENU_RANGE),
            enabled: None,
        });
        entries.collect()
    }

    /// False if the entry is a script's.
    pub(crate) fn choose_order(
        &mut self,
        player: MobileId,
        serial: Serial,
        item: &MenuItem,
    ) -> bool {
        let entry = (MENU.iter()).find(|(id, ..)| matches!(&item.id, Scalar::Text(it) if it == id));
        let Some(((.., command), pet)) = entry.zip(MobileId::from_serial(serial)) else {
            return false;
        };
        if self.heeds(pet, player) {
            self.command_pets(player, vec![pet], *command);
        }
        true
    }

    pub(crate) fn finish_aim(
        &mut self,
        player: MobileId,
        Aim { command, mut pets }: Aim,
        pick: Pick,
    ) {
        pets.retain(|pet| self.heeds(*pet, player));
        let Some(first) = pets.first().copied() else {
            return self.tell(player, Message::NotYourPet, &[]);
        };
        let Some(other) = pick.object.and_then(MobileId::from_serial) else {
            return self.tell_of_pet(player, Message::PetCannot, first);
        };
        match command {
            Transfer => self.offer_pet(player, first, other),
            Kill if self.principal(other) == player => {
                self.tell_of_pet(player, Message::PetCannot, first);
            }
            Kill => self.give_order(player, &pets, Order::Kill(other)),
            _ => self.give_order(player, &pets, Order::Follow(other)),
        }
    }

    /// Whether it is a living player's pet, and there to be told something.
    pub(super) fn heeds(&self, pet: MobileId, player: MobileId) -> bool {
        self.is_pet_of(pet, player)
            && self.sees_mobile(player, pet)
            && !self.is_dead(player)
            && !self.is_dead(pet)
    }

    /// The nearest pet comes first.
    fn command_pets(&mut self, player: MobileId, pets: Vec<MobileId>, command: Command) {
        let order = match command {
            Come => Order::Come,
            FollowMe => Order::Follow(player),
            Guard => Order::Guard,
            Stay => Order::Stay,
            Stop => Order::Stop,
            Release => return self.ask_to_release(player, pets[0]),
            Unknown => return self.tell_of_pet(player, Message::PetCannot, pets[0]),
            Follow | Kill | Transfer => {
                self.tell(player, Message::PickWhom, &[]);
                return self.ask_target(player, Purpose::Pets(Aim { command, pets }));
            }
        };
        self.give_order(player, &pets, order);
    }

    fn give_order(&mut self, player: MobileId, pets: &[MobileId], order: Order) {
        for &pet in pets {
            let is_possible = match order {
                Order::Kill(foe) => self.can_hunt(pet, foe),
                Order::Follow(leader) => leader != pet,
                _ => true,
            };
            if !is_possible {
                self.tell_of_pet(player, Message::PetCannot, pet);
            } else if self.obey(player, pet) == Obedience::Ok {
                self.make_noise(pet, SoundKind::Idle);
                self.tell_of_pet(player, Message::PetObeys, pet);
                self.set_order(pet, order);
            }
        }
    }

    /// Whether the words start with its name, where "horse" will do for "a horse".
    fn is_named(&self, pet: MobileId, words: &str) -> bool {
        let name = plain_words(self.world.mobile(pet).map_or("", |it| &it.name));
        let bare = [" a ", " an "].map(|it| name.strip_prefix(it).map(|rest| format!(" {rest}")));
        let mut names = bare.iter().flatten().chain([&name]);
        names.any(|name| !name.trim().is_empty() && words.starts_with(name))
    }
}
