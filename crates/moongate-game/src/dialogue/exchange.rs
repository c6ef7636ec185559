//! The items that a dialogue entry moves, and the stock that they come from.

use moongate_content::Goods;
use moongate_templates::{Contents, Topic};
use moongate_world::{Holder, Item, ItemId, Items, Limits, MobileId, Plan, Refusal, World};
use rand::Rng;

use super::Talk;
use crate::handling::{is_part_of_wearer, plan_into};
use crate::minting::{add_inside, create_contents};
use crate::state::State;

/// Why an exchange cannot be made.
pub(super) enum Hitch {
    OutOfStock,
    NoRoom,
}

impl From<Refusal> for Hitch {
    fn from(_: Refusal) -> Self {
        Self::NoRoom
    }
}

impl State {
    /// Takes the gift and hands over what the entry gives, in one plan. Returns the names of that.
    pub(super) fn exchange_goods(
        &mut self,
        talk: &Talk,
        topic: &Topic,
        gift: Option<ItemId>,
    ) -> Result<Vec<String>, Hitch> {
        let backpack = self.backpack(talk.player);
        let mut plan = self.world.plan(self.now.wall);
        if let Some((held, wanted)) = gift.zip(topic.gift.as_ref()) {
            let offered = plan.item(held).ok_or(Refusal::Gone)?.amount;
            plan.set_amount(held, offered.saturating_sub(wanted.amount))?;
        }
        let mut given = Vec::new();
        for goods in &topic.give {
            let backpack = backpack.ok_or(Hitch::NoRoom)?;
            given.extend(hand_over(
                &mut plan,
                &mut self.rng,
                talk.npc,
                goods,
                backpack,
            )?);
        }
        let names = given.iter().map(|item| match item.amount {
            1 => self.item_name(item),
            amount => format!("{amount} {}", self.item_name(item)),
        });
        let names = names.collect();
        self.apply(plan.finish());
        Ok(names)
    }

    /// Makes what an NPC lacks of its `inventory`.
    pub(crate) fn restock(&mut self, npc: MobileId) {
        let (Some(template), Some(backpack)) = (self.world.npc_template(npc), self.backpack(npc))
        else {
            return;
        };
        let mut lacking = Contents::default();
        let inventory = template.inventory.as_deref().unwrap_or_default();
        for (index, goods) in inventory.iter().enumerate() {
            // An item may be listed twice, and then the amounts add up.
            let alike = inventory[..=index]
                .iter()
                .filter(|it| it.item == goods.item);
            let wanted: u32 = alike.map(|it| u32::from(it.amount)).sum();
            let piles = stock(&self.world, npc, goods).into_iter();
            let carried: u32 = piles.map(|(_, it)| u32::from(it.amount)).sum();
            let missing = u16::try_from(wanted.saturating_sub(carried));
            let missing = missing.map_or(goods.amount, |it| it.min(goods.amount));
            if let Some(item) = self.world.catalog().item(&goods.item) {
                lacking.items.extend(item.roll_many(missing, &mut self.rng));
            }
        }
        if lacking.items.is_empty() || self.is_dead(npc) {
            return;
        }
        let old = self.world.contents(Holder::Item(backpack)).len();
        let mut plan = self.world.plan(self.now.wall);
        create_contents(&mut plan, &mut self.rng, backpack, &lacking);
        self.apply(plan.finish());
        for &new in self.world.contents(Holder::Item(backpack)).iter().skip(old) {
            self.provoke_on_create(new);
        }
    }
}

/// Whether an item is of the template that `goods` names, or of one that this chooses.
pub(super) fn is_goods(world: &World, item: &Item, goods: &Goods) -> bool {
    let (own, wanted) = (
        world.template(&item.nature),
        world.catalog().item(&goods.item),
    );
    own.zip(wanted)
        .is_some_and(|(own, wanted)| wanted.candidates().any(|it| it.id == own.id))
}

/// What an NPC has of some goods: first what it carries, then what it wears.
fn stock(items: &impl Items, npc: MobileId, goods: &Goods) -> Vec<(ItemId, Item)> {
    let all = items.carried(Holder::Mobile(npc));
    let fit =
        all.filter(|(_, it)| !is_part_of_wearer(it.place) && is_goods(items.world(), it, goods));
    let mut piles: Vec<_> = fit.map(|(id, item)| (id, item.clone())).collect();
    piles.sort_by_key(|(_, item)| item.place.holder() == Some(Holder::Mobile(npc)));
    piles
}

/// Returns what was moved. After a hitch the plan may hold a part of it, and must be dropped.
fn hand_over(
    plan: &mut Plan,
    rng: &mut impl Rng,
    npc: MobileId,
    goods: &Goods,
    backpack: ItemId,
) -> Result<Vec<Item>, Hitch> {
    let (mut owed, mut given) = (goods.amount, Vec::new());
    for (id, mut pile) in stock(plan, npc, goods) {
        if pile.amount <= owed {
            plan_into(plan, rng, id, backpack, Limits::Enforced)?;
        } else {
            plan.set_amount(id, pile.amount - owed)?;
            pile.amount = owed;
            let part = (pile.nature.clone(), owed);
            add_inside(plan, rng, backpack, part, Limits::Enforced)?;
        }
        owed -= pile.amount;
        given.push(pile);
        if owed == 0 {
            return Ok(given);
        }
    }
    Err(Hitch::OutOfStock)
}
