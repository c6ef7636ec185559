//! Writes the warrants: what each request, and the passing of time, may make or destroy.

use std::collections::BTreeMap;
use std::time::Duration;

use moongate_protocol::{Buy, ClientPacket, DropItem, DropPlace, Sell, Target};
use moongate_values::Serial;
use moongate_world::{Holder, Item, Items, Keeping, WallTime};

use super::entry::Entry;
use super::lives::Life;
use super::root::{
    BOMB, CARVED, CLAIMED_LETTER, GOLD, LETTER, POTION, REWARDS, STABLE_FEE, STABLED, STEED, WARES,
    ware_drawn_as,
};
use super::spells::Spell;
use super::town::Town;
use super::warrant::Tally;
use super::{Feat, Warrant};
use crate::Simulation;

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
            ClientPacket::DropItem(drop) => return self.certify_drop(player, *drop),
            _ => None,
        };
        warrant.into_iter().for_each(|it| self.ledger.permit(it));
    }

    pub(super) fn certify_use(&mut self, item: &Entry) {
        match item.template.as_str() {
            food @ ("apple" | "bread_loaf" | "wheel_of_cheese") => {
                self.permit(Feat::Eat, &[(food, -1)])
            }
            POTION => self.permit(Feat::Drink, &[(POTION, -1), ("empty_bottle", 1)]),
            _ => {}
        }
    }

    pub(super) fn certify_target(&mut self, player: usize, target: Target) {
        if target == Target::Cancelled {
            return;
        }
        self.certify_cast(player, WallTime(0));
        if self.players[player].holds_a_bomb {
            self.permit(Feat::Throw, &[(BOMB, -1)]);
        }
        let Target::Object(target) = target else {
            return;
        };
        if self.entry(target).is_some_and(|it| it.template == "corpse") {
            self.permit(Feat::Carve, &[("corpse", -1), ("carved corpse", 1), CARVED]);
        }
        if self.is_steed_of(player, target) {
            self.permit(
                Feat::Stable,
                &[(GOLD, -STABLE_FEE), (STEED, -1), (STABLED, 1)],
            );
        }
    }

    /// Each of the player's own pets may leave the stables.
    pub(super) fn certify_claim(&mut self, player: usize) {
        let own = Life::Steed(Some((self.players[player].serial, Keeping::Stabled)));
        for _ in 0..self.lives.values().filter(|it| **it == own).count() {
            self.permit(Feat::ClaimPet, &[(STABLED, -1), (STEED, 1)]);
        }
    }

    /// A book takes one scroll, and a pet as many apples as it needs.
    pub(super) fn certify_drop(&mut self, player: usize, drop: DropItem) {
        let (DropPlace::Onto(target)
        | DropPlace::Inside {
            container: target, ..
        }) = drop.place
        else {
            return;
        };
        let Some(held) = self.entry(drop.item) else {
            return;
        };
        if held.template == "apple" && self.is_steed_of(player, target) {
            let meal = |size: i64| Warrant::new([("apple", -size)]).counted_as(Feat::Feed);
            self.ledger.permit_one_of((1..=10).map(meal));
        }
        let is_book = |it: Entry| it.template == "notebook";
        if Spell::on_scroll(&held.template).is_some() && self.entry(target).is_some_and(is_book) {
            self.permit(Feat::Scribe, &[(&held.template, -1)]);
        }
    }

    fn is_steed_of(&self, player: usize, steed: Serial) -> bool {
        let own = Life::Steed(Some((self.players[player].serial, Keeping::Out)));
        self.lives.get(&steed) == Some(&own)
    }

    /// Lets `time` pass by `pass`. What lay on the ground past its time and is then gone has
    /// decayed, with all that it held.
    pub(super) fn watching_decay(&mut self, time: Duration, pass: impl FnOnce(&mut Simulation)) {
        let end = self.shard.wall_time() + time;
        let overdue: Vec<_> = self.shard.inspect(|world| {
            let with_goods = |id| {
                let is_plain = |it: &&Item| !Entry::live(world, it).is_conjured();
                let outer = world
                    .item(id)
                    .filter(|it| it.place.holder().is_none() && is_plain(it))?;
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
