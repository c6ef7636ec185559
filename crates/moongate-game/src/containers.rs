//! Opening containers, and which of them each client has open.

use moongate_content::Container;
use moongate_protocol::{CloseContainer, ContainerContents, DoubleClick, OpenContainer};
use moongate_script::Outcome;
use moongate_values::{Graphic, Layer};
use moongate_world::{Holder, Item, ItemId, Items, MobileId, Place, World};

use crate::appearance::{self, visibility};
use crate::messages::Message;
use crate::reach::{ARMS_LENGTH, OutOfReach};
use crate::scripting::item_hooks::{ON_USE, is_handled};
use crate::state::State;
use crate::view::Viewer;

/// ClassicUO closes a container's window by itself beyond this distance.
const STAYS_OPEN_WITHIN: u16 = 3;
const MAX_OPEN_CONTAINERS: usize = 256;

/// How the client draws a container of this graphic.
pub(crate) fn window(world: &World, graphic: Graphic) -> &Container {
    let window = world.catalog().container(graphic);
    window.expect("the loader insists on a default container")
}

impl State {
    pub(crate) fn double_click(&mut self, player: MobileId, click: DoubleClick) {
        if !self.may_act(player) {
            return self.tell(player, Message::TooFast, &[]);
        }
        if let Some(mobile) = MobileId::from_serial(click.serial) {
            if click.paperdoll || !self.click_to_ride(player, mobile) {
                self.open_paperdoll(player, mobile);
            }
        } else if let Some(item) = ItemId::from_serial(click.serial)
            && self.world.item(item).is_some()
        {
            self.use_item(player, item, None);
        }
    }

    /// `range` takes the place of the item's own.
    pub(crate) fn use_item(&mut self, player: MobileId, id: ItemId, range: Option<u16>) {
        let reach = move |state: &Self| match range {
            Some(range) => state.reach(player, id, range),
            None => state.reach_to_use(player, id),
        };
        if self.world.item(id).is_some_and(|it| it.nature.is_tray()) {
            return;
        }
        if self.may_inspect_offer(player, id) {
            return self.use_plainly(player, id);
        }
        if let Err(why) = reach(self) {
            return self.tell_out_of_reach(player, why);
        }
        if self.is_dead(player) {
            return self.haunt(player, id);
        }
        if self.is_barred_from(player, id) {
            return self.tell(player, Message::NotForYourClass, &[]);
        }
        self.show_action_text(player, id);
        let Some(script) = self.script_of(id) else {
            self.squeeze_through(player, id);
            self.tell_if_useless(player, id);
            return self.use_plainly(player, id);
        };
        if let Some(item) = self.world.item(id) {
            self.answer_for_looting(player, item.place.origin());
        }
        self.queue.then(move |host| {
            let arguments = (id.serial(), player.serial());
            let outcome = host.call(&script, &ON_USE, arguments, id.serial());
            let mut state = host.state().borrow_mut();
            if !is_handled(&outcome) && reach(&state).is_ok() {
                if matches!(outcome, Outcome::Missing | Outcome::Failed) {
                    state.squeeze_through(player, id);
                }
                if outcome == Outcome::Missing {
                    state.tell_if_useless(player, id);
                }
                state.use_plainly(player, id);
            }
        });
    }

    pub(crate) fn reach_to_use(&self, player: MobileId, id: ItemId) -> Result<(), OutOfReach> {
        let template = (self.world.item(id)).and_then(|item| self.world.template(&item.nature));
        let range = template.map_or(ARMS_LENGTH, |template| template.reach().into());
        self.reach(player, id, range)
    }

    /// What a double click does when no script has dealt with it.
    fn use_plainly(&mut self, player: MobileId, id: ItemId) {
        if self.use_by_magic(player, id) {
            return;
        }
        let is_container = |item: &Item| self.world.facts(&item.nature).container;
        // What has contents opens, even if its template no longer says that it is a container.
        if self.world.item(id).is_some_and(is_container) || self.world.count_inside(id) > 0 {
            match self.pass_lock(player, id) {
                Ok(()) if self.spring_trap(player, id) => {}
                Ok(()) => self.open_container(player, id),
                Err(why) => self.tell_out_of_reach(player, why),
            }
        }
    }

    /// For an item that no script has a use for. Scenery stays silent.
    fn tell_if_useless(&mut self, player: MobileId, id: ItemId) {
        let facts = self
            .world
            .item(id)
            .map(|item| self.world.facts(&item.nature));
        if facts.is_some_and(|it| it.movable && !it.container)
            && self.world.count_inside(id) == 0
            && !self.has_action_text(id)
            && !self.is_spellbook(id)
            && self.spell_of_scroll(id).is_none()
        {
            self.tell(player, Message::ItemHasNoUse, &[]);
        }
    }

    pub(crate) fn tell_out_of_reach(&mut self, player: MobileId, why: OutOfReach) {
        let message = match why {
            OutOfReach::NotThere | OutOfReach::TooFar => Message::TooFar,
            OutOfReach::OutOfSight => Message::OutOfSight,
            OutOfReach::NotYours => Message::NotYours,
            OutOfReach::HeldForRent => Message::HeldForRent,
            OutOfReach::Locked => Message::DoorLocked,
        };
        self.tell(player, message, &[]);
    }

    /// Shows a container's window and contents, whoever may reach it.
    pub(crate) fn open_container(&mut self, viewer: MobileId, id: ItemId) {
        let (Some(container), Some(player)) = (self.world.item(id), self.players.get_mut(&viewer))
        else {
            return;
        };
        let open = &mut player.open_containers;
        // Opening makes the client forget the contents, and close the windows of those among them.
        open.retain(|other| !self.world.lineage(*other).any(|(outer, _)| outer == id));
        if open.len() >= MAX_OPEN_CONTAINERS
            && let Some(serial) = open.pop_first().map(ItemId::serial)
        {
            self.outbox
                .send(player.connection, CloseContainer { serial });
        }
        open.insert(id);
        let children = self.world.children(Holder::Item(id));
        let items = children.filter_map(|(child, item)| match item.place {
            Place::Inside(_, slot) if visibility(&self.world, item) <= player.level => {
                Some(appearance::contained(child, item, id, slot))
            }
            _ => None,
        });
        let contents = ContainerContents {
            items: items.collect(),
        };
        let gump = window(&self.world, container.nature.graphic).gump;
        let serial = id.serial();
        self.outbox
            .send(player.connection, OpenContainer { serial, gump });
        self.outbox.send(player.connection, contents);
    }

    /// Whether a player is told what comes into a container and leaves it.
    pub(crate) fn sees_inside(&self, viewer: MobileId, container: ItemId) -> bool {
        let player = self.players.get(&viewer);
        player.is_some_and(|player| player.open_containers.contains(&container))
            || self.backpack(viewer) == Some(container)
            || self.sees_tray(viewer, container)
    }

    pub(crate) fn backpack(&self, mobile: MobileId) -> Option<ItemId> {
        self.world.worn(mobile, Layer::Backpack)
    }

    /// Notes that these clients have dropped an item, and with it the windows of all inside it.
    pub(crate) fn forget_open(&mut self, id: ItemId, viewers: &[Viewer]) {
        for viewer in viewers {
            self.forget_open_for(viewer.mobile, id);
        }
    }

    pub(crate) fn forget_open_for(&mut self, viewer: MobileId, id: ItemId) {
        if let Some(player) = self.players.get_mut(&viewer) {
            player.open_containers.retain(|open| {
                self.world.item(*open).is_some()
                    && !self.world.lineage(*open).any(|(outer, _)| outer == id)
            });
        }
    }

    /// Closes a container's window, and those of all inside it.
    pub(crate) fn close_windows_within(&mut self, viewer: MobileId, id: ItemId) {
        let Some(player) = self.players.get_mut(&viewer) else {
            return;
        };
        let is_within = |open: &ItemId| self.world.lineage(*open).any(|(outer, _)| outer == id);
        for open in player.open_containers.extract_if(.., is_within) {
            let serial = open.serial();
            (self.outbox).send(player.connection, CloseContainer { serial });
        }
    }

    pub(crate) fn close_unreachable_containers(&mut self, id: MobileId) {
        let Some(player) = self.players.get(&id) else {
            return;
        };
        let open = player.open_containers.iter().copied();
        let left: Vec<_> = open.filter(|open| !self.stays_open(id, *open)).collect();
        for container in left {
            let serial = container.serial();
            self.send(id, CloseContainer { serial });
            if let Some(player) = self.players.get_mut(&id) {
                player.open_containers.remove(&container);
            }
        }
    }

    pub(crate) fn close_all_containers(&mut self, id: MobileId) {
        self.close_bank(id);
        let player = self.players.get_mut(&id);
        for container in player
            .map(|it| std::mem::take(&mut it.open_containers))
            .unwrap_or_default()
        {
            let serial = container.serial();
            self.send(id, CloseContainer { serial });
        }
    }

    fn stays_open(&self, player: MobileId, container: ItemId) -> bool {
        let is_in_reach = self.reach(player, container, STAYS_OPEN_WITHIN).is_ok()
            || self.may_inspect_offer(player, container);
        is_in_reach && self.pass_lock(player, container).is_ok()
    }
}
