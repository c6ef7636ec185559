//! Who sees whom. The client forgets by itself what leaves its view range, so the server keeps no
//! list of what each knows: it sends whatever comes into range.

use std::collections::BTreeSet;
use std::mem;

use moongate_protocol::{Equipment, Remove, ServerPacket, SetMap, ShowMobile, ViewRange};
use moongate_values::{AccessLevel, Layer, Point3};
use moongate_world::{Holder, ItemId, Items, MobileId, Place, Spot, TRAY_LAYER};

use crate::ConnectionId;
use crate::appearance::{self, visibility};
use crate::state::State;

/// A player to whom something may be shown.
#[derive(Clone, Copy)]
pub(crate) struct Viewer {
    pub(crate) mobile: MobileId,
    pub(crate) connection: ConnectionId,
    pub(crate) level: AccessLevel,
    pub(crate) at: Point3,
}

/// Lists that are kept for their room, so that a step allocates nothing.
#[derive(Default)]
pub(crate) struct Scratch {
    viewers: Vec<Viewer>,
    mobiles: Vec<MobileId>,
    items: Vec<ItemId>,
    equipment: Vec<Equipment>,
}

impl State {
    pub(crate) fn view_range(&self) -> u16 {
        self.settings().ultima.world.view_range.into()
    }

    pub(crate) fn viewers(&self, spot: Spot, range: u16) -> Vec<Viewer> {
        let mut viewers = Vec::new();
        self.find_viewers(spot, range, |_| true, &mut viewers);
        viewers
    }

    /// Fills `found` with the players in range who stand on a wanted point.
    pub(crate) fn find_viewers(
        &self,
        spot: Spot,
        range: u16,
        is_wanted: impl Fn(Point3) -> bool,
        found: &mut Vec<Viewer>,
    ) {
        found.clear();
        let near = self.world.mobiles_near(spot, range);
        near.filter(|(_, at)| is_wanted(*at))
            .for_each(|(mobile, at)| {
                found.extend(self.players.get(&mobile).map(|player| Viewer {
                    mobile,
                    connection: player.connection,
                    level: player.level,
                    at,
                }));
            });
    }

    /// Sends a packet to every player within `range` of a spot.
    pub(crate) fn send_near(&mut self, spot: Spot, range: u16, packet: impl Into<ServerPacket>) {
        let near = self.world.mobiles_near(spot, range);
        let players = near.filter_map(|(mobile, _)| self.players.get(&mobile));
        (self.outbox).broadcast(players.map(|player| player.connection), packet);
    }

    /// Where a mobile stands, unless it is gone or its player is away.
    pub(crate) fn spot_of(&self, mobile: MobileId) -> Option<Spot> {
        let mobile = self.world.mobile(mobile)?;
        mobile.is_on_map().then(|| mobile.spot())
    }

    pub(crate) fn sees_spot(&self, viewer: MobileId, spot: Spot) -> bool {
        (self.spot_of(viewer)).is_some_and(|own| own.is_within(self.view_range(), spot))
    }

    pub(crate) fn sees_mobile(&self, viewer: MobileId, other: MobileId) -> bool {
        (self.spot_of(other)).is_some_and(|spot| self.sees_spot(viewer, spot))
            && self.perceives(viewer, other)
    }

    /// Whether a player's client has been shown an item, or has it on the cursor.
    pub(crate) fn sees_item(&self, viewer: MobileId, id: ItemId) -> bool {
        let Some(item) = self.world.item(id) else {
            return false;
        };
        visibility(&self.world, item) <= self.level(viewer)
            && match item.place {
                Place::Ground(spot) => self.sees_spot(viewer, spot),
                Place::Worn(_, TRAY_LAYER) => self.sees_tray(viewer, id),
                Place::Worn(owner, Layer::Bank) => owner == viewer,
                Place::Worn(wearer, _) => self.sees_mobile(viewer, wearer),
                Place::Held(holder, _) => holder == viewer,
                Place::Inside(container, _) => self.sees_inside(viewer, container),
            }
    }

    pub(crate) fn send_view_range(&mut self, player: MobileId) {
        let tiles = self.settings().ultima.world.view_range;
        self.send(player, ViewRange { tiles });
    }

    pub(crate) fn send_map(&mut self, player: MobileId) {
        let Some(Spot { map, .. }) = self.spot_of(player) else {
            return;
        };
        self.send(player, SetMap { map });
    }

    /// Tells a client where it stands, which makes it start its steps afresh.
    pub(crate) fn place_player(&mut self, id: MobileId) {
        if let (Some(mobile), Some(player)) = (self.world.mobile(id), self.players.get_mut(&id)) {
            player.walker.restart();
            (self.outbox).send(player.connection, appearance::placed(id, mobile));
            self.restore_weather(id);
        }
    }

    pub(crate) fn show_self(&mut self, id: MobileId) {
        self.place_player(id);
        self.introduce(id, id);
    }

    /// Puts right a client that has lost track.
    pub(crate) fn resync(&mut self, id: MobileId) {
        self.place_player(id);
        if self.may_act(id) {
            self.show_surroundings(id, None);
        }
    }

    pub(crate) fn show_arrival(&mut self, id: MobileId) {
        for viewer in self.witnesses(id) {
            if viewer.mobile != id {
                self.introduce(viewer.mobile, id);
            }
        }
        self.show_surroundings(id, None);
    }

    pub(crate) fn show_departure(&mut self, id: MobileId) {
        self.hide_mobile(id, &self.witnesses(id));
    }

    pub(crate) fn hide_mobile(&mut self, id: MobileId, viewers: &[Viewer]) {
        if viewers.is_empty() {
            return;
        }
        let serial = id.serial();
        (self.outbox).broadcast(viewers.iter().map(|it| it.connection), Remove { serial });
        if let Some(backpack) = self.backpack(id) {
            self.forget_open(backpack, viewers);
        }
    }

    /// Shows a mobile's new look or stance to all who see it.
    pub(crate) fn show_mobile_change(&mut self, id: MobileId) {
        if let Some(mobile) = self.world.mobile(id).filter(|it| it.is_on_map()) {
            let packet = appearance::moving(id, mobile, false);
            self.send_to_witnesses(id, packet);
        }
    }

    /// Tells all who see a mobile its new name.
    pub(crate) fn show_name(&mut self, id: MobileId) {
        for viewer in self.witnesses(id) {
            self.send_name(viewer.mobile, id.serial());
            self.send_tooltips(viewer.mobile, &[id.serial()]);
            self.send_status(viewer.mobile, id);
        }
    }

    /// Shows a mobile's new numbers to its player, and its health to all who see it.
    pub(crate) fn show_status(&mut self, id: MobileId) {
        for viewer in self.witnesses(id) {
            self.send_status(viewer.mobile, id);
        }
    }

    /// Tells everyone concerned that a mobile has stepped, turned or jumped.
    pub(crate) fn show_move(&mut self, id: MobileId, from: Spot, running: bool) {
        let Some(mobile) = self.world.mobile(id).filter(|it| it.is_on_map()) else {
            return;
        };
        let (to, range) = (mobile.spot(), self.view_range());
        let update = appearance::moving(id, mobile, running);
        let sees = |at, map, spot| Spot::new(map, at).is_within(range, spot);
        let mut viewers = mem::take(&mut self.scratch.viewers);
        self.find_witnesses(id, to, |_| true, &mut viewers);
        let others = viewers.iter().filter(|it| it.mobile != id);
        let saw = |viewer: &&Viewer| sees(viewer.at, to.map, from);
        (self.outbox).broadcast(others.clone().filter(saw).map(|it| it.connection), update);
        for viewer in others.filter(|it| !saw(it)) {
            self.introduce(viewer.mobile, id);
        }
        if from != to {
            self.find_witnesses(id, from, |at| !sees(at, from.map, to), &mut viewers);
            self.hide_mobile(id, &viewers);
        }
        self.scratch.viewers = viewers;
        if from == to {
            return;
        }
        self.cancel_trade_out_of_reach(id);
        self.close_bank(id);
        self.close_unreachable_containers(id);
        self.show_surroundings(id, Some(from));
    }

    /// Shows a player what is in view, but for what was in view from `before`.
    pub(crate) fn show_surroundings(&mut self, id: MobileId, before: Option<Spot>) {
        let Some(spot) = self.spot_of(id).filter(|_| self.players.contains_key(&id)) else {
            return;
        };
        let range = self.view_range();
        let is_new = |at| !before.is_some_and(|it| it.is_within(range, Spot::new(spot.map, at)));
        let mut mobiles = mem::take(&mut self.scratch.mobiles);
        (self.world.mobiles_near(spot, range))
            .filter(|(it, at)| is_new(*at) && *it != id && self.perceives(id, *it))
            .for_each(|(other, _)| mobiles.push(other));
        let mut items = mem::take(&mut self.scratch.items);
        (self.world.items_near(spot, range))
            .filter(|(_, at)| is_new(*at))
            .for_each(|(item, _)| items.push(item));
        for other in mobiles.drain(..) {
            self.introduce(id, other);
        }
        for item in items.drain(..) {
            self.show_item(id, item);
        }
        (self.scratch.mobiles, self.scratch.items) = (mobiles, items);
    }

    /// Brings a client up to date after a change to which items it may see, and how.
    pub(crate) fn show_difference(
        &mut self,
        id: MobileId,
        before: &BTreeSet<ItemId>,
        after: &BTreeSet<ItemId>,
    ) {
        for item in before.difference(after) {
            let serial = item.serial();
            self.send(id, Remove { serial });
        }
        for &item in after {
            // Only ground items have flags; sending the others again would close their windows.
            let is_on_ground = self
                .world
                .item(item)
                .is_some_and(|it| it.place.holder().is_none());
            if is_on_ground || !before.contains(&item) {
                self.show_item(id, item);
            }
        }
    }

    /// The items that a player's client has been shown.
    pub(crate) fn shown_items(&self, id: MobileId) -> BTreeSet<ItemId> {
        let (Some(spot), Some(player)) = (self.spot_of(id), self.players.get(&id)) else {
            return BTreeSet::new();
        };
        let range = self.view_range();
        let wearers = self.world.mobiles_near(spot, range);
        let holders = (wearers.map(|(mobile, _)| Holder::Mobile(mobile)))
            .chain(player.open_containers.iter().copied().map(Holder::Item));
        (holders.flat_map(|holder| self.world.contents(holder).iter().copied()))
            .chain(self.world.items_near(spot, range).map(|(item, _)| item))
            .filter(|item| self.sees_item(id, *item))
            .collect()
    }

    /// Shows a player an item where it is, unless it is above the player's level.
    pub(crate) fn show_item(&mut self, viewer: MobileId, id: ItemId) {
        let level = self.level(viewer);
        let item = self.world.item(id);
        let item = item.filter(|item| visibility(&self.world, item) <= level);
        if let Some(packet) = item.and_then(|it| appearance::item(&self.world, id, it, level)) {
            self.send(viewer, packet);
            self.dress_corpse(viewer, id);
        }
    }

    pub(crate) fn introduce(&mut self, viewer: MobileId, id: MobileId) {
        let (Some(mobile), Some(player)) = (self.world.mobile(id), self.players.get(&viewer))
        else {
            return;
        };
        let mut equipment = mem::take(&mut self.scratch.equipment);
        equipment.clear();
        let seen_by = (viewer, player.level);
        equipment.extend(appearance::outfit(&self.world, id, mobile, seen_by));
        let mobile = appearance::moving(id, mobile, false);
        let packet = ShowMobile { mobile, equipment }.into();
        self.outbox.send_lent(player.connection, &packet);
        if let ServerPacket::ShowMobile(shown) = packet {
            self.scratch.equipment = shown.equipment;
        }
        self.show_tray(viewer, id);
        self.introduce_poison(viewer, id);
    }
}
