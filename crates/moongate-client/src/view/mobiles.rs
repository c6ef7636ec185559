//! The mobiles in view, the player among them.

use moongate_protocol::{
    EnterWorld, Gauge, Heading, MobileFlags, PlacePlayer, ShowMobile, Status, StatusDetails,
    StepRefused, UpdateMobile, WornItem,
};
use moongate_values::{Direction, Hue, Layer, Notoriety, Point3, Serial};

use super::{Problem, View, remember};

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Mobile {
    pub serial: Serial,
    /// Empty until a status, a name or something said has given it.
    pub name: String,
    pub body: u16,
    pub hue: Hue,
    /// For the player: after the last accepted step, at the height that the server last gave.
    pub at: Point3,
    pub direction: Direction,
    pub running: bool,
    pub flags: MobileFlags,
    pub notoriety: Notoriety,
    pub hits: Gauge,
    /// Whether its health bar is green.
    pub poisoned: bool,
}

impl Mobile {
    fn new(serial: Serial, body: u16, at: Point3, direction: Direction) -> Self {
        Self {
            serial,
            name: String::new(),
            body,
            hue: Hue::NONE,
            at,
            direction,
            running: false,
            flags: MobileFlags::empty(),
            notoriety: Notoriety::Innocent,
            hits: Gauge::default(),
            poisoned: false,
        }
    }
}

impl View {
    pub fn player(&self) -> Option<&Mobile> {
        self.mobile(self.me)
    }

    pub fn mobile(&self, serial: Serial) -> Option<&Mobile> {
        self.mobiles.get(&serial)
    }

    /// Whether the player is frozen, as while saying the words of a spell.
    pub fn is_held_still(&self) -> bool {
        (self.player()).is_some_and(|me| me.flags.contains(MobileFlags::FROZEN))
    }

    pub fn mobile_named(&self, name: &str) -> Option<&Mobile> {
        self.mobiles.values().find(|mobile| mobile.name == name)
    }

    /// Every mobile but the player, by serial.
    pub fn others(&self) -> impl Iterator<Item = &Mobile> {
        self.mobiles
            .values()
            .filter(|mobile| mobile.serial != self.me)
    }

    /// Whether the client knows an item or a mobile with this serial.
    pub fn sees(&self, serial: Serial) -> bool {
        self.mobiles.contains_key(&serial) || self.items.contains_key(&serial)
    }

    pub(crate) fn player_serial(&self) -> Serial {
        self.me
    }

    pub(crate) fn take_step(&mut self, heading: Heading) {
        if let Some(me) = self.mobiles.get_mut(&self.me) {
            if me.direction == heading.direction {
                me.at = me.at.step(heading.direction).unwrap_or(me.at);
            }
            (me.direction, me.running) = (heading.direction, heading.running);
            self.check_range = true;
        }
    }

    pub(super) fn is_in_range(&self, at: Point3) -> bool {
        self.player()
            .is_some_and(|me| me.at.distance(at) <= self.range.into())
    }

    pub(super) fn known_mobile(&mut self, serial: Serial) -> Result<&mut Mobile, Problem> {
        self.mobiles
            .get_mut(&serial)
            .ok_or(Problem::Unknown(serial))
    }

    pub(super) fn expect_player(&self, serial: Serial) -> Result<(), Problem> {
        if serial == self.me {
            Ok(())
        } else {
            Err(Problem::NotThePlayer(serial))
        }
    }

    pub(super) fn enter(&mut self, entry: &EnterWorld) {
        self.me = entry.serial;
        self.mobiles.insert(
            self.me,
            Mobile::new(self.me, entry.body, entry.at, entry.direction),
        );
        self.check_range = true;
    }

    pub(super) fn place_player(&mut self, place: &PlacePlayer) -> Result<(), Problem> {
        self.expect_player(place.serial)?;
        let me = self.known_mobile(place.serial)?;
        (me.body, me.hue, me.flags) = (place.body, place.hue, place.flags);
        (me.at, me.direction) = (place.at, place.direction);
        self.check_range = true;
        Ok(())
    }

    pub(super) fn refuse_step(&mut self, refusal: StepRefused) -> Result<(), Problem> {
        let me = self.known_mobile(self.me)?;
        (me.at, me.direction) = (refusal.at, refusal.direction);
        self.check_range = true;
        remember(&mut self.step_refusals, refusal);
        Ok(())
    }

    pub(super) fn show_mobile(&mut self, show: &ShowMobile) -> Result<(), Problem> {
        let UpdateMobile {
            serial: wearer,
            body,
            at,
            heading,
            ..
        } = show.mobile;
        let new = || Mobile::new(wearer, body, at, heading.direction);
        self.mobiles.entry(wearer).or_insert_with(new);
        self.update_mobile(&show.mobile)?;

        let backpack = self
            .worn_by(wearer, Layer::Backpack)
            .map(|item| item.serial);
        for serial in self.held_by(wearer).collect::<Vec<_>>() {
            if Some(serial) != backpack && !self.open_containers.contains_key(&serial) {
                self.forget(serial);
            }
        }
        show.equipment.iter().try_for_each(|item| {
            let (serial, graphic, layer, hue) = (item.serial, item.graphic, item.layer, item.hue);
            self.put_on(&WornItem {
                serial,
                graphic,
                layer,
                wearer,
                hue,
            })
        })
    }

    pub(super) fn update_mobile(&mut self, update: &UpdateMobile) -> Result<(), Problem> {
        let is_player = update.serial == self.me;
        self.check_range |= !self.is_in_range(update.at);
        let mobile = self.known_mobile(update.serial)?;
        (mobile.body, mobile.hue) = (update.body, update.hue);
        (mobile.flags, mobile.notoriety) = (update.flags, update.notoriety);
        if !is_player {
            mobile.at = update.at;
            (mobile.direction, mobile.running) = (update.heading.direction, update.heading.running);
        }
        Ok(())
    }

    pub(super) fn update_status(&mut self, status: &Status) -> Result<(), Problem> {
        let mobile = self.known_mobile(status.serial)?;
        mobile.name.clone_from(&status.name);
        mobile.hits = status.hits;
        if status.details.is_some() {
            self.expect_player(status.serial)?;
            self.status = status.details;
        }
        Ok(())
    }

    /// Mana and stamina are kept for the player only.
    pub(super) fn update_details(
        &mut self,
        serial: Serial,
        change: impl FnOnce(&mut StatusDetails),
    ) -> Result<(), Problem> {
        self.known_mobile(serial)?;
        if let Some(status) = &mut self.status
            && serial == self.me
        {
            change(status);
        }
        Ok(())
    }
}
