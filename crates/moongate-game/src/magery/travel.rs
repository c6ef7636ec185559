//! Where spells of travel work.

use moongate_content::Region;
use moongate_values::RegionType;
use moongate_world::{MobileId, Spot};

use crate::state::State;

/// One of a region's rules of travel.
#[derive(Clone, Copy)]
pub(crate) struct Travel {
    pub(crate) name: &'static str,
    is_allowed: fn(&Region) -> bool,
}

impl Travel {
    pub(crate) const ALL: [Self; 7] = [
        Self::new("recall_in", |it| it.recall_in),
        Self::new("recall_out", |it| it.recall_out),
        Self::new("gate_in", |it| it.gate_in),
        Self::new("gate_out", |it| it.gate_out),
        Self::new("mark", |it| it.mark),
        Self::new("teleport_in", |it| it.teleport_in),
        Self::new("teleport_out", |it| it.teleport_out),
    ];

    const fn new(name: &'static str, is_allowed: fn(&Region) -> bool) -> Self {
        Self { name, is_allowed }
    }
}

impl State {
    /// Any region that covers the spot can forbid it, and a jail always does. Staff go anywhere.
    pub(crate) fn may_travel(&self, id: MobileId, rule: Travel, spot: Spot) -> bool {
        let forbids =
            |region: &Region| region.kind == RegionType::Jail || !(rule.is_allowed)(region);
        let is_open = || {
            !self.is_in_jail(id)
                && self.find_region(spot, forbids).is_none()
                && (self.room_at(spot)).is_none_or(|room| {
                    self.is_admitted(id, room)
                        || self.room_of(id).is_some_and(|own| own.id == room.id)
                })
        };
        self.is_on_a_map(spot) && (self.is_staff(id) || is_open())
    }

    /// What a rune that is marked there is named after.
    pub(crate) fn rune_name_at(&self, spot: Spot) -> Option<&str> {
        let named = self.find_region(spot, |it| it.rune_name.is_some() || it.name.is_some())?;
        named.rune_name.as_deref().or(named.name.as_deref())
    }
}
