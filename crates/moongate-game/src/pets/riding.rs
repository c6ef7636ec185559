//! Riding. Clients draw a mount as an item that its rider wears; the world has no such item.

use moongate_protocol::{Equipment, Remove, WornItem};
use moongate_values::{BodyType, Graphic, Layer};
use moongate_world::{Keeping, Mobile, MobileId, Mount, Order};

use crate::messages::Message;
use crate::reach::ARMS_LENGTH;
use crate::state::State;

/// The bodies of the classic mounts, each with the item that is drawn under its rider.
#[rustfmt::skip]
const MOUNTS: &[(u16, u16)] = &[
    (0x072, 0x3EA9), (0x074, 0x3EA7), (0x075, 0x3EA8), (0x076, 0x3EB2), (0x077, 0x3EB1),
    (0x078, 0x3EAF), (0x079, 0x3EB0), (0x07A, 0x3EB4), (0x084, 0x3EAD), (0x0A9, 0x3E95),
    (0x0B1, 0x3EB5), (0x0B2, 0x3EB6), (0x0B3, 0x3EB7), (0x0BB, 0x3EBA), (0x0BC, 0x3EB8),
    (0x0BE, 0x3E9E), (0x0C8, 0x3E9F), (0x0CC, 0x3EA2), (0x0D2, 0x3EA3), (0x0DA, 0x3EA4),
    (0x0DB, 0x3EA5), (0x0DC, 0x3EA6), (0x0E2, 0x3EA0), (0x0E4, 0x3EA1), (0x0F3, 0x3E94),
    (0x114, 0x3E90), (0x115, 0x3E91), (0x11C, 0x3E92), (0x317, 0x3EBC), (0x319, 0x3EBB),
    (0x31A, 0x3EBD), (0x31F, 0x3EBE),
];
/// They have no animations for the saddle.
const GARGOYLES: [u16; 2] = [666, 667];

/// The creature is off the map, so the serial of its hair is free to stand for it.
pub(crate) fn worn_mount(rider: &Mobile) -> Option<Equipment> {
    rider.mount.as_ref().map(|mount| Equipment {
        serial: mount.creature.hair_serials()[0],
        graphic: mount.graphic,
        layer: Layer::Mount,
        hue: mount.hue,
    })
}

/// What a rider does in place of a human's action. Any other would be drawn standing in the horse.
pub(crate) fn mounted_action(action: u16) -> Option<u16> {
    match action {
        9..=11 | 16 | 31 => Some(26),
        17 | 18 => Some(27),
        19 => Some(28),
        12..=14 => Some(29),
        23..=29 => Some(action),
        _ => None,
    }
}

impl State {
    pub(crate) fn is_mounted(&self, id: MobileId) -> bool {
        self.world.mobile(id).is_some_and(|it| it.mount.is_some())
    }

    /// A double click mounts a creature, and one on oneself dismounts. False if it means neither.
    pub(crate) fn click_to_ride(&mut self, player: MobileId, id: MobileId) -> bool {
        if id == player {
            return self.dismount(player);
        }
        let is_mount = self.mount_graphic(id).is_some() && self.sees_mobile(player, id);
        if is_mount && let Err(why) = self.ride(player, id) {
            self.tell(player, why, &[]);
        }
        is_mount
    }

    pub(crate) fn ride(&mut self, player: MobileId, pet: MobileId) -> Result<(), Message> {
        let is_own = self.is_pet_of(pet, player) && !self.is_dead(pet);
        let spot = self
            .spot_of(pet)
            .filter(|_| is_own)
            .ok_or(Message::NotYourPet)?;
        if self.is_dead(player) {
            return Err(Message::NotWhileDead);
        }
        if self.is_mounted(player) {
            return Err(Message::AlreadyMounted);
        }
        (self.reach_spot(player, spot, ARMS_LENGTH)).map_err(|_| Message::TooFar)?;
        let is_held = |id| self.world.mobile(id).is_some_and(|it| it.frozen);
        if is_held(player) || is_held(pet) || !self.saddle(player, pet) {
            return Err(Message::CannotRide);
        }
        self.take_pet_off_map(pet);
        self.edit_bond(pet, |it| {
            (it.keeping, it.order) = (Keeping::Ridden, Order::Follow(player))
        });
        self.reveal(player);
        if let Some(mount) = self.world.mobile(player).and_then(worn_mount) {
            let worn = WornItem {
                serial: mount.serial,
                graphic: mount.graphic,
                layer: mount.layer,
                wearer: player.serial(),
                hue: mount.hue,
            };
            self.send_to_witnesses(player, worn);
        }
        Ok(())
    }

    /// False for a mobile on foot.
    pub(crate) fn dismount(&mut self, rider: MobileId) -> bool {
        let mount = self
            .world
            .mobile(rider)
            .and_then(|it| it.mount.as_deref().copied());
        let Some(pet) = mount.map(|it| it.creature) else {
            return false;
        };
        self.edit_mobile(rider, |it| it.mount = None);
        let serial = pet.hair_serials()[0];
        self.send_to_witnesses(rider, Remove { serial });
        self.edit_bond(pet, |it| it.keeping = Keeping::Out);
        if let Some(spot) = self.spot_of(rider) {
            self.put_pet_on_map(pet, self.spot_for_pet(pet, spot));
        }
        true
    }

    /// For a mobile whose body may have changed.
    pub(crate) fn dismount_if_unfit(&mut self, rider: MobileId) {
        if self.is_mounted(rider) && !self.can_sit(rider) {
            self.dismount(rider);
        }
    }

    /// For a player who enters the world, before they are shown. The mount that they left on may
    /// no longer be one.
    pub(crate) fn remount(&mut self, player: MobileId) {
        let ridden = self
            .pets_of(player)
            .find(|it| it.1.keeping == Keeping::Ridden);
        if let Some((pet, _)) = ridden
            && !self.saddle(player, pet)
        {
            self.edit_mobile(player, |it| it.mount = None);
            self.edit_bond(pet, |it| it.keeping = Keeping::Out);
        }
    }

    /// `None` for what cannot be ridden, as a summoned creature cannot.
    pub(crate) fn mount_graphic(&self, id: MobileId) -> Option<Graphic> {
        let mobile = self
            .world
            .mobile(id)
            .filter(|it| it.npc.is_some() && !it.is_summoned())?;
        let classic = MOUNTS.iter().find(|(body, _)| *body == mobile.body);
        let own = self.tamable(id).and_then(|it| it.mount);
        (own.or(classic.map(|(_, item)| Graphic(*item)))).filter(|it| *it != Graphic(0))
    }

    fn saddle(&mut self, rider: MobileId, creature: MobileId) -> bool {
        let graphic = self.mount_graphic(creature).filter(|_| self.can_sit(rider));
        let Some((graphic, hue)) = graphic.zip(self.world.mobile(creature).map(|it| it.hue)) else {
            return false;
        };
        let mount = Mount {
            creature,
            graphic,
            hue,
        };
        self.edit_mobile(rider, |it| it.mount = Some(Box::new(mount)));
        true
    }

    fn can_sit(&self, rider: MobileId) -> bool {
        self.world.mobile(rider).is_some_and(|it| {
            self.catalog().body_type(it.body) == BodyType::Human
                && !GARGOYLES.contains(&it.body)
                && !it.is_dead()
        })
    }
}
