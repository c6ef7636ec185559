//! Moving items, by the lift and the drop that a client sends.

use moongate_client::Client;
use moongate_values::{Layer, Serial};
use moongate_world::{ItemId, Items};

use super::actions::Granted;
use super::plan::{Goods, Place, Thing};
use super::stage::Stage;
use super::{Played, trouble};

impl Stage {
    pub(super) fn take(&mut self, goods: &Goods, container: Option<&Thing>) -> Played<Granted> {
        let (serials, whose) = match container {
            Some(thing) => {
                let container = self.find(thing)?;
                (self.contents(container), format!("`{}` holds", thing.name))
            }
            None => (self.in_sight(), format!("{} sees", self.name())),
        };
        let item = self.pile(goods, &serials, &whose)?;
        self.stow(item, goods.amount)
    }

    pub(super) fn drop(&mut self, goods: &Goods, place: &Place) -> Played<Granted> {
        let (item, spot) = (self.carried(goods)?, self.locate(place, self.here())?);
        self.carry(item, goods.amount, |client| {
            client.drop_on_ground(item, spot.point)
        })
    }

    pub(super) fn put(&mut self, goods: &Goods, container: &Thing) -> Played<Granted> {
        let container = self.find(container)?;
        let (inside, mut carried) = (self.contents(container), self.contents(self.me().serial));
        carried.sort_by_key(|serial| *serial == container || inside.contains(serial));
        let item = self.pile(goods, &carried, &format!("{} has", self.name()))?;
        self.uncover(container)?;
        self.carry(item, goods.amount, |client| {
            client.drop_onto(item, container)
        })
    }

    pub(super) fn give(&mut self, goods: &Goods, receiver: &Thing) -> Played<Granted> {
        let (item, receiver) = (self.carried(goods)?, self.find(receiver)?);
        let owned = |stage: &Self| stage.count(&goods.thing, &stage.contents(stage.me().serial));
        let before = owned(self);
        let granted = self.carry(item, goods.amount, |client| {
            client.drop_onto(item, receiver)
        })?;
        // An NPC who keeps a part of a pile hands the rest back.
        Ok(granted.or_else(|why| {
            if owned(self) < before {
                Ok(())
            } else {
                Err(why)
            }
        }))
    }

    pub(super) fn equip(&mut self, thing: &Thing) -> Played<Granted> {
        let item = self.find(thing)?;
        let layer = self.simulation.inspect(|world| {
            let item = world.item(ItemId::from_serial(item)?)?;
            Some(world.facts(&item.nature).layer)
        });
        self.carry(item, None, |client| {
            client.equip(item, layer.unwrap_or(Layer::None))
        })
    }

    pub(super) fn unequip(&mut self, thing: &Thing) -> Played<Granted> {
        let item = self.find_among(thing, &self.worn(), &format!("{} wears", self.name()))?;
        self.stow(item, None)
    }

    /// Opens the containers that an item lies in, outermost first, as far as they open.
    pub(super) fn uncover(&mut self, serial: Serial) -> Played {
        let Some(item) = ItemId::from_serial(serial).filter(|_| !self.view().sees(serial)) else {
            return Ok(());
        };
        let lineage: Vec<_> = (self.simulation)
            .inspect(|world| world.lineage(item).map(|(id, _)| id.serial()).collect());
        for pair in lineage.windows(2).rev() {
            let (inner, outer) = (pair[0], pair[1]);
            if !self.view().sees(inner) && self.view().sees(outer) {
                self.play(|client| client.double_click(outer))?;
            }
        }
        Ok(())
    }

    pub(super) fn carried(&self, goods: &Goods) -> Played<Serial> {
        self.pile(
            goods,
            &self.contents(self.me().serial),
            &format!("{} has", self.name()),
        )
    }

    /// The first of `serials` that is so called and large enough.
    fn pile(&self, goods: &Goods, serials: &[Serial], whose: &str) -> Played<Serial> {
        let first = self.find_among(&goods.thing, serials, whose)?;
        let amount = goods.amount.unwrap_or(1);
        let is_enough = |it: &Serial| self.is(&goods.thing, *it) && self.amount(*it) >= amount;
        serials.iter().copied().find(is_enough).map_or_else(
            || {
                let message = format!("no pile of `{}` is large enough", goods.thing.name);
                trouble(
                    "impossible",
                    message,
                    amount.to_string(),
                    self.amount(first).to_string(),
                )
            },
            Ok,
        )
    }

    fn stow(&mut self, item: Serial, amount: Option<u16>) -> Played<Granted> {
        let backpack = self.view().backpack().unwrap_or(self.me().serial);
        self.carry(item, amount, |client| client.drop_onto(item, backpack))
    }

    fn carry(
        &mut self,
        item: Serial,
        amount: Option<u16>,
        put_down: impl FnOnce(&mut Client),
    ) -> Played<Granted> {
        self.uncover(item)?;
        if !self.view().sees(item) {
            return Ok(Err(self.refusal("the container does not open")));
        }
        let amount = amount.unwrap_or_else(|| self.amount(item));
        self.me_mut().was_refused = false;
        self.play(|client| client.lift_some(item, amount))?;
        if self.me().was_refused {
            return Ok(Err(self.refusal("it cannot be lifted")));
        }
        self.play(put_down)?;
        Ok(match self.me().was_refused {
            true => Err(self.refusal("it bounced back")),
            false => Ok(()),
        })
    }

    /// What happened, with what the player was told of it.
    pub(super) fn refusal(&self, what: &str) -> String {
        match self.me().heard.last() {
            Some(told) => format!("{what}: \"{told}\""),
            None => what.to_owned(),
        }
    }
}
