//! Compares the running world with the store, and with what players see.

use std::collections::BTreeSet;

use moongate_client::{Client, Place as SeenPlace, Problem};
use moongate_values::{Layer, Serial};
use moongate_world::{Holder, ItemId, Items, Place, World};

use super::entry::{Entry, Whereabouts, as_stored};
use super::lives::find_each_creature_once;
use super::town::{Town, name, on_the_square};
use super::{Checked, Feat, Ledger};

/// Nobody strays so far from the square.
const TOWN_LIMITS: u16 = 150;
const VIEW_RANGE: u16 = 18;

impl Town {
    /// Has the game commit, after which the store must be the world.
    pub(super) fn audit(&mut self) -> Checked {
        self.shard.console("save");
        self.read_commits()?;
        self.compare_with_store()?;
        self.count(Feat::Audit);
        (0..self.players.len()).for_each(|player| self.check_screen(player));
        Ok(())
    }

    pub(super) fn compare_with_store(&self) -> Checked {
        self.shard.inspect(|world| {
            compare(world, &self.ledger)?;
            find_each_item_once(world)?;
            find_each_creature_once(world)?;
            world.verify().into_iter().next().map_or(Ok(()), Err)
        })
    }

    /// No client has been sent a packet that it could not use.
    pub(super) fn check_warnings(&mut self) {
        for player in 0..self.players.len() {
            if let Some(warning) = self.view(player).warnings.first()
                && self.is_online(player)
            {
                let about = match warning.problem {
                    Problem::Unknown(serial) => self.entry(serial),
                    _ => None,
                };
                self.note_glitch(player, &format!("{warning}, which is {about:x?}"));
            }
        }
    }

    pub(super) fn check_screen(&mut self, player: usize) {
        if !self.is_online(player) {
            return;
        }
        let id = self.players[player].client;
        self.shard.client_mut(id).clear_history();
        let client = self.shard.client(id);
        let checked = self.shard.inspect(|world| check_items(world, client));
        if let Err(finding) = checked.and_then(|()| self.check_trade(player)) {
            self.note_glitch(player, &finding);
        }
    }

    /// The player logs out, as a real one would, and play goes on.
    fn note_glitch(&mut self, player: usize, finding: &str) {
        let (number, name) = (self.actions, name(player));
        (self.glitches).push(format!("action {number}, {name}: {finding}"));
        self.shard.disconnect(self.players[player].client);
        self.notice_lives();
    }

    /// Both screens show the same trade, or none; and a tray exists only while they do.
    fn check_trade(&self, player: usize) -> Checked {
        let (own, me) = (self.view(player).trade.as_ref(), self.mobile_of(player));
        let tray = (self.shard).inspect(|world| world.worn(me, moongate_world::TRAY_LAYER));
        if tray.map(ItemId::serial) != own.map(|it| it.own_tray) {
            return Err(format!("the trade is {own:x?}, but the tray is {tray:x?}"));
        }
        let Some(own) = own else {
            return Ok(());
        };
        let partner = self.players.iter().position(|it| it.serial == own.partner);
        let theirs = partner.and_then(|it| self.view(it).trade.as_ref());
        let mirrored = theirs.map(|it| (it.their_tray, it.their_tick, it.own_tray, it.own_tick));
        match mirrored == Some((own.own_tray, own.own_tick, own.their_tray, own.their_tick)) {
            true => Ok(()),
            false => Err(format!(
                "the trade is {own:x?}, but the partner's is {theirs:x?}"
            )),
        }
    }
}

fn compare(world: &World, ledger: &Ledger) -> Checked {
    for (id, item) in world.unordered_items() {
        let (live, stored) = (Entry::live(world, item), ledger.items.get(&id.serial().0));
        if Some(&live) != stored {
            return Err(format!("{id} is {live:x?}, but is stored as {stored:x?}"));
        }
    }
    for (id, mobile) in world.all_characters().chain(world.unordered_npcs()) {
        let bond = mobile
            .bond()
            .map(|it| (it.owner.serial().0, it.keeping as u8));
        let live = (mobile.body, bond, as_stored(&mobile.props));
        let stored = ledger.mobiles.get(&id.serial().0);
        let stored = stored.map(|it| {
            let bond = it.npc.as_ref().and_then(|npc| npc.bond);
            (
                it.body,
                bond.map(|it| (it.owner, it.keeping)),
                it.props.clone().unwrap_or_default(),
            )
        });
        if Some(&live) != stored.as_ref() {
            return Err(format!("{id} is {live:x?}, but is stored as {stored:x?}"));
        }
    }
    let live = (world.item_count(), world.mobile_count());
    match (ledger.items.len(), ledger.mobiles.len()) {
        stored if stored == live => Ok(()),
        stored => Err(format!(
            "the world has {live:?} items and mobiles, and the store {stored:?}"
        )),
    }
}

/// Walks the world as the rules do: from the ground and from each mobile, inwards.
fn find_each_item_once(world: &World) -> Checked {
    let lying = world.items_near(on_the_square(0, 0), TOWN_LIMITS);
    let mut ahead: Vec<_> = lying.map(|(id, _)| (id, None)).collect();
    let inside = |holder| {
        world
            .contents(holder)
            .iter()
            .map(move |id| (*id, Some(holder)))
    };
    let mobiles = world.all_characters().chain(world.unordered_npcs());
    ahead.extend(mobiles.flat_map(|(id, _)| inside(Holder::Mobile(id))));
    let mut found = BTreeSet::new();
    while let Some((id, holder)) = ahead.pop() {
        let place = world.item(id).map(|item| item.place);
        if !found.insert(id) || place.map(Place::holder) != Some(holder) {
            return Err(format!(
                "{id} is at {place:x?}, and is also found in {holder:x?}"
            ));
        }
        ahead.extend(inside(Holder::Item(id)));
    }
    match world.item_count() - found.len() {
        0 => Ok(()),
        lost => Err(format!(
            "{lost} items are in no place where a player could find them"
        )),
    }
}

/// What a client shows on the ground, on mobiles and in open containers is what the server has.
fn check_items(world: &World, client: &Client) -> Checked {
    let view = client.view();
    let trays = view
        .trade
        .iter()
        .flat_map(|it| [it.own_tray, it.their_tray]);
    let open: Vec<Serial> = view.open_containers.keys().copied().chain(trays).collect();
    for seen in view.items() {
        let Some(id) = ItemId::from_serial(seen.serial) else {
            continue;
        };
        let shown = match seen.place {
            SeenPlace::Ground(at) => Whereabouts::Ground(at.x, at.y),
            SeenPlace::Inside { container, .. } if open.contains(&container) => {
                Whereabouts::Inside(container.0)
            }
            SeenPlace::Inside { .. }
            | SeenPlace::Worn {
                layer: Layer::ShopBuy | Layer::ShopResale,
                ..
            } => continue,
            SeenPlace::Worn { wearer, layer } => Whereabouts::Worn(wearer.0, layer.number()),
        };
        let item = world.item(id);
        // A corpse's amount is its body.
        let is_true = item.is_some_and(|it| {
            Whereabouts::of(it.place) == shown
                && (it.amount == seen.amount || world.template_id(&it.nature) == "corpse")
        });
        if !is_true {
            return Err(format!(
                "{seen:x?} is really {:x?}",
                item.map(|it| (it.amount, it.place))
            ));
        }
    }
    let mut here = on_the_square(0, 0);
    here.point = client.me().at;
    let lying = world.items_near(here, VIEW_RANGE).map(|(id, _)| id);
    let containers = open.iter().filter_map(|it| ItemId::from_serial(*it));
    let inside = containers.flat_map(|it| world.contents(Holder::Item(it)).iter().copied());
    match lying.chain(inside).find(|id| !view.sees(id.serial())) {
        Some(id) => Err(format!(
            "{id} is missing from {:x?}",
            world.item(id).map(|it| it.place)
        )),
        None => Ok(()),
    }
}
