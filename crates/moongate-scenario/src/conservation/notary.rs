//! Writes the warrants: what each request, and the passing of time, may make or destroy.

use std::collections::BTreeMap;
use std::mem;
use std::time::Duration;

use moongate_protocol::{Buy, ClientPacket, Sell};
use moongate_values::{Layer, Serial};
use moongate_world::{Holder, Items, Mobile, MobileId};

use super::entry::Entry;
use super::root::{CARVED, CLAIMED_LETTER, GOLD, LETTER, REWARDS, WARES, ware_drawn_as};
use super::town::Town;
use super::warrant::Tally;
use super::{Feat, Warrant};
use crate::Simulation;

/// What matters of a mobile when it dies.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) enum Life {
    Player {
        is_dead: bool,
    },
    Creature {
        template: String,
        has_backpack: bool,
    },
}

impl Town {
    pub(super) fn permit(&mut self, feat: Feat, change: &[(&str, i64)]) {
        let warrant = Warrant::new(change.iter().copied());
        self.ledger.permit(warrant.counted_as(feat));
    }

    /// An answer to a window that the player does not have open gets no warrant.
    pub(super) fn certify_answer(&mut self, player: usize, packet: &ClientPacket) {
        let warrant = match packet {
            ClientPacket::Buy(order) => self.purchase(player, order),
            ClientPacket::Sell(order) => self.sale(player, order),
            ClientPacket::GumpReply(reply) => {
                let mut gumps = self.view(player).gumps.iter();
                let is_open = gumps.any(|it| (it.sender, it.id) == (reply.sender, reply.id));
                let claim = [(LETTER, -1), (CLAIMED_LETTER, 1)]
                    .into_iter()
                    .chain(REWARDS);
                is_open.then(|| Warrant::new(claim).counted_as(Feat::ClaimLetter))
            }
            _ => None,
        };
        warrant.into_iter().for_each(|it| self.ledger.permit(it));
    }

    pub(super) fn certify_use(&mut self, item: &Entry) {
        if item.template == "apple" {
            self.permit(Feat::Eat, &[("apple", -1)]);
        }
    }

    pub(super) fn certify_target(&mut self, target: Serial) {
        if self.entry(target).is_some_and(|it| it.template == "corpse") {
            self.permit(Feat::Carve, &[("corpse", -1), ("carved corpse", 1), CARVED]);
        }
    }

    /// Covers what comes and goes with each death and resurrection since the last call.
    pub(super) fn notice_lives(&mut self) {
        let now = self.look_at_lives();
        // It may have happened just after a commit of this very moment.
        let until = self.shard.wall_time() + Duration::from_millis(1);
        for (serial, before) in mem::replace(&mut self.lives, now) {
            let mut permit = |warrant: Warrant| self.ledger.permit(warrant.until(until));
            match (before, self.lives.get(&serial)) {
                (Life::Player { is_dead: false }, Some(Life::Player { is_dead: true })) => {
                    permit(
                        Warrant::new([("corpse", 1), ("death_shroud", 1)]).counted_as(Feat::Death),
                    );
                    permit(Warrant::new([("death_robe", -1)]));
                }
                (Life::Player { is_dead: true }, Some(Life::Player { is_dead: false })) => {
                    let change = [("death_shroud", -1), ("death_robe", 1)];
                    permit(Warrant::new(change).counted_as(Feat::Resurrection));
                }
                (
                    Life::Creature {
                        template,
                        has_backpack,
                    },
                    None,
                ) => {
                    let backpack = ("backpack", -i64::from(has_backpack));
                    let change = [(template.as_str(), -1), backpack, ("corpse", 1)];
                    permit(Warrant::new(change).counted_as(Feat::Kill));
                }
                _ => {}
            }
        }
    }

    pub(super) fn look_at_lives(&self) -> BTreeMap<Serial, Life> {
        self.shard.inspect(|world| {
            let life = |(id, mobile): (MobileId, &Mobile)| {
                let life = match &mobile.npc {
                    Some(npc) => Life::Creature {
                        template: npc.template.clone(),
                        has_backpack: world.worn(id, Layer::Backpack).is_some(),
                    },
                    None => Life::Player {
                        is_dead: mobile.is_dead(),
                    },
                };
                (id.serial(), life)
            };
            world
                .all_characters()
                .chain(world.unordered_npcs())
                .map(life)
                .collect()
        })
    }

    /// Lets `time` pass by `pass`. What lay on the ground past its time and is then gone has
    /// decayed, with all that it held.
    pub(super) fn watching_decay(&mut self, time: Duration, pass: impl FnOnce(&mut Simulation)) {
        let end = self.shard.wall_time() + time;
        let overdue: Vec<_> = self.shard.inspect(|world| {
            let with_goods = |id| {
                let outer = world.item(id).filter(|it| it.place.holder().is_none())?;
                let inner = world.descendants(Holder::Item(id)).map(|(_, item)| item);
                let mut goods = Tally::default();
                for entry in inner.chain([outer]).map(|it| Entry::live(world, it)) {
                    entry
                        .worth()
                        .into_iter()
                        .for_each(|(good, amount)| goods.add(good, amount));
                }
                Some((id, goods))
            };
            world.decayed(end).filter_map(with_goods).collect()
        });
        pass(&mut self.shard);
        for (id, goods) in overdue {
            if self.shard.inspect(|world| world.item(id).is_none()) {
                self.ledger.expect_decay(id.serial().0, goods);
            }
        }
    }

    /// New wares cost what the table says, and used ones 1.9 times what either edition pays.
    fn purchase(&self, player: usize, order: &Buy) -> Option<Warrant> {
        let shop = self
            .view(player)
            .shop
            .as_ref()
            .filter(|it| it.is_for_buying)?;
        let mut warrant = Warrant::new([]).counted_as(Feat::Buy);
        for ordered in &order.lines {
            let line = shop.lines.iter().find(|it| it.serial == ordered.serial)?;
            let (ware, amount) = (ware_drawn_as(line.graphic)?, i64::from(ordered.amount));
            let mut used_prices = ware.offer.into_iter().map(|paid| paid * 19 / 10);
            let used_price = used_prices.find(|it| *it == i64::from(line.price));
            if used_price.is_some() {
                warrant.feat = Some(Feat::BuyBack);
                warrant.shelved.add(ware.id, -amount);
            }
            warrant.change.add(ware.id, amount);
            let price = used_price.unwrap_or(ware.price[self.edition]);
            warrant.change.add(GOLD, -price * amount);
        }
        Some(warrant)
    }

    fn sale(&self, player: usize, order: &Sell) -> Option<Warrant> {
        let shop = self
            .view(player)
            .shop
            .as_ref()
            .filter(|it| !it.is_for_buying)?;
        let mut amounts = BTreeMap::<_, i64>::new();
        for ordered in &order.lines {
            shop.lines.iter().find(|it| it.serial == ordered.serial)?;
            *amounts.entry(ordered.serial).or_default() += i64::from(ordered.amount);
        }
        let mut warrant = Warrant::new([]).counted_as(Feat::Sell);
        for (serial, amount) in amounts {
            let item = self.entry(serial)?;
            let ware = WARES.iter().find(|it| it.id == item.template)?;
            let amount = amount.min(item.amount.into());
            warrant.change.add(ware.id, -amount);
            warrant.change.add(GOLD, ware.offer[self.edition] * amount);
            warrant.shelved.add(ware.id, amount);
        }
        Some(warrant)
    }
}
