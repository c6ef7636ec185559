//! Which mobiles are shown to whom: the hidden, ghosts and staff-only NPCs are not shown to all.

use std::collections::BTreeSet;

use moongate_protocol::{Remove, ServerPacket};
use moongate_values::{AccessLevel, Point3};
use moongate_world::{MobileId, Spot};

use crate::state::State;
use crate::view::Viewer;

/// What it takes to see a mobile.
#[derive(Clone, Copy)]
struct Veil {
    level: AccessLevel,
    /// Only staff and the dead see a ghost, unless it is in war mode.
    is_ghostly: bool,
}

impl State {
    /// Whether `viewer` is shown the mobile when it is in range.
    pub(crate) fn perceives(&self, viewer: MobileId, id: MobileId) -> bool {
        viewer == id || self.sees_through(viewer, self.level(viewer), self.veil(id))
    }

    /// Whether an NPC's template keeps it from someone, as opposed to its hiding.
    pub(crate) fn is_only_for_superiors_of(&self, npc: MobileId, other: MobileId) -> bool {
        (self.world.npc_template(npc)).is_some_and(|it| it.visible_to() > self.level(other))
    }

    /// Fills `found` with the players on wanted points who would see the mobile on a spot, its own
    /// among them.
    pub(crate) fn find_witnesses(
        &self,
        id: MobileId,
        spot: Spot,
        is_wanted: impl Fn(Point3) -> bool,
        found: &mut Vec<Viewer>,
    ) {
        self.find_viewers(spot, self.view_range(), is_wanted, found);
        if found.iter().any(|it| it.mobile != id) {
            let veil = self.veil(id);
            found.retain(|it| it.mobile == id || self.sees_through(it.mobile, it.level, veil));
        }
    }

    pub(crate) fn witnesses(&self, id: MobileId) -> Vec<Viewer> {
        let mut found = Vec::new();
        if let Some(spot) = self.spot_of(id) {
            self.find_witnesses(id, spot, |_| true, &mut found);
        }
        found
    }

    /// Sends a packet about a mobile to all who see it.
    pub(crate) fn send_to_witnesses(&mut self, id: MobileId, packet: impl Into<ServerPacket>) {
        let witnesses = self.witnesses(id);
        (self.outbox).broadcast(witnesses.iter().map(|it| it.connection), packet);
    }

    /// Makes a change that may alter who sees a mobile, and whom it sees.
    pub(crate) fn change_sight(&mut self, id: MobileId, change: impl FnOnce(&mut Self)) {
        let (mut before, seen) = (self.witnesses(id), self.seen_mobiles(id));
        change(self);
        let after = self.witnesses(id);
        let known: BTreeSet<_> = before.iter().map(|viewer| viewer.mobile).collect();
        before.retain(|viewer| !self.perceives(viewer.mobile, id));
        self.hide_mobile(id, &before);
        for viewer in after.iter().filter(|it| !known.contains(&it.mobile)) {
            self.introduce(viewer.mobile, id);
        }
        self.show_mobile_change(id);
        self.show_other_mobiles(id, &seen);
    }

    pub(crate) fn set_hidden(&mut self, id: MobileId, hidden: bool) {
        self.forget_invisibility(id);
        if self.world.mobile(id).is_some_and(|it| it.hidden != hidden) {
            self.end_stealth(id);
            self.change_sight(id, |state| state.edit_mobile(id, |it| it.hidden = hidden));
        }
    }

    /// Ends the meditation of someone who acts, and their hiding unless they are staff.
    pub(crate) fn reveal(&mut self, id: MobileId) {
        self.end_meditation(id);
        if !self.is_staff(id) {
            self.set_hidden(id, false);
        }
    }

    /// The other mobiles that a player's client has been shown.
    pub(crate) fn seen_mobiles(&self, player: MobileId) -> BTreeSet<MobileId> {
        let spot = (self.spot_of(player)).filter(|_| self.players.contains_key(&player));
        let near = (spot.into_iter()).flat_map(|it| self.world.mobiles_near(it, self.view_range()));
        let others = near.map(|(id, _)| id).filter(|id| *id != player);
        others.filter(|id| self.perceives(player, *id)).collect()
    }

    /// Brings a client up to date that had been shown the mobiles `before`.
    pub(crate) fn show_other_mobiles(&mut self, player: MobileId, before: &BTreeSet<MobileId>) {
        let after = self.seen_mobiles(player);
        for serial in before.difference(&after).map(|id| id.serial()) {
            self.send(player, Remove { serial });
        }
        for &id in after.difference(before) {
            self.introduce(player, id);
        }
    }

    fn veil(&self, id: MobileId) -> Veil {
        let mobile = self.world.mobile(id);
        let template = self.world.npc_template(id);
        let mut level = template.map_or(AccessLevel::Regular, |it| it.visible_to());
        if mobile.is_some_and(|it| it.hidden) {
            level = level.max(self.level(id)).max(AccessLevel::GameMaster);
        }
        let is_ghostly = mobile.is_some_and(|it| it.is_dead() && !it.war_mode);
        Veil { level, is_ghostly }
    }

    fn sees_through(&self, viewer: MobileId, level: AccessLevel, veil: Veil) -> bool {
        level >= veil.level
            && (!veil.is_ghostly || level >= AccessLevel::GameMaster || self.is_dead(viewer))
    }
}
