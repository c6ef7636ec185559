//! Moving and using items, by the lifts, drops and double clicks that a client sends.

use std::mem;

use moongate_client::Client;
use moongate_values::{Layer, Point3, Serial};

use crate::session::{BEAT, Done, cannot};
use crate::things::{CORPSE, around, counted};
use crate::{Link, Session, Tone};

const ARMS_LENGTH: u16 = 2;
/// How far `loot` and `get all` look.
const NEARBY: u16 = 8;

impl<L: Link> Session<L> {
    pub(crate) fn get(&mut self, words: &str) -> Done {
        let (goods, holder) = around(words, &["from"]);
        let (amount, goods) = counted(goods)?;
        let holder = holder.map(|it| self.find(it)).transpose()?;
        if let Some(holder) = holder {
            self.look_into(holder)?;
        }
        let among = |it: &Self| match holder {
            Some(holder) => it
                .view()
                .contents(holder)
                .iter()
                .map(|it| it.serial)
                .collect(),
            None => it.lying_about(),
        };
        if goods.eq_ignore_ascii_case("all") {
            let mut all = among(self);
            all.retain(|it| !self.is_corpse(*it) && self.is_nearby(*it));
            return self.take_all(&all);
        }
        let item = self.find_among(goods, among, "You see no")?;
        self.stow(item, amount, "take")
    }

    /// Empties the corpse so called, or all that lie nearby.
    pub(crate) fn loot(&mut self, words: &str) -> Done {
        let mut holders = self.on_ground();
        holders.retain(|it| self.is_corpse(*it) && self.is_nearby(*it));
        if !words.is_empty() {
            holders = vec![self.find_among(words, Self::on_ground, "You see no")?];
        }
        let mut found = 0;
        for holder in holders {
            self.look_into(holder)?;
            let items: Vec<_> = self
                .view()
                .contents(holder)
                .iter()
                .map(|it| it.serial)
                .collect();
            found += items.len();
            if !items.is_empty() {
                self.take_all(&items)?;
            }
        }
        if found == 0 {
            cannot("There is nothing to loot.")
        } else {
            Ok(())
        }
    }

    pub(crate) fn drop(&mut self, words: &str) -> Done {
        let (item, amount) = self.own_goods(words)?;
        // An accepted step does not say at what height it ended.
        self.act(Client::resync)?;
        let here = self.me().at;
        self.carry(
            item,
            amount,
            |name| format!("You drop {name}."),
            |client| client.drop_on_ground(item, here),
        )
    }

    pub(crate) fn put(&mut self, words: &str) -> Done {
        let (goods, Some(holder)) = around(words, &["in", "into", "on"]) else {
            return cannot("Put it where? For example: put apple in bag");
        };
        let ((item, amount), holder) = (self.own_goods(goods)?, self.find(holder)?);
        self.approach(holder, ARMS_LENGTH)?;
        let place = self.name(holder);
        self.carry(
            item,
            amount,
            |name| format!("You put {name} in {place}."),
            |client| client.drop_onto(item, holder),
        )
    }

    pub(crate) fn give(&mut self, words: &str) -> Done {
        let (goods, Some(receiver)) = around(words, &["to"]) else {
            return cannot("To whom? For example: give ring to hermit");
        };
        let (item, amount) = self.own_goods(goods)?;
        let receiver = self.find_among(receiver, Self::mobiles, "You see nobody called")?;
        self.approach(receiver, 1)?;
        self.show(
            Tone::Plain,
            format!(
                "You offer {} to {}.",
                self.some_of(item, amount),
                self.name(receiver)
            ),
        );
        self.move_item(item, amount, |client| client.drop_onto(item, receiver))
    }

    pub(crate) fn wear(&mut self, words: &str) -> Done {
        let item = self.find_among(words, Self::packed, "Your backpack holds no")?;
        // The shard knows the layer better than a client does.
        self.carry(
            item,
            None,
            |name| format!("You put on {name}."),
            |client| client.equip(item, Layer::None),
        )
    }

    pub(crate) fn take_off(&mut self, words: &str) -> Done {
        let item = self.find_among(words, Self::worn, "You wear no")?;
        self.stow(item, None, "take off")
    }

    pub(crate) fn use_thing(&mut self, words: &str) -> Done {
        let (thing, target) = around(words, &["on"]);
        let thing = self.find(thing)?;
        let target = target.map(|it| self.find(it)).transpose()?;
        self.approach(thing, ARMS_LENGTH)?;
        let Some(target) = target else {
            return self.act(|client| client.double_click(thing));
        };
        self.approach(target, 1)?;
        self.link.with_client(|client| client.double_click(thing));
        self.link.sync()?;
        Ok(self.act(|client| client.target(target))??)
    }

    /// A thing, `here`, or `X Y`.
    pub(crate) fn target(&mut self, words: &str) -> Done {
        let here = self.me().at;
        let numbers: Vec<_> = words
            .split([' ', ','])
            .filter(|it| !it.is_empty())
            .map(str::parse)
            .collect();
        let at = match numbers[..] {
            [Ok(x), Ok(y)] => Point3::new(x, y, here.z),
            _ if words.eq_ignore_ascii_case("here") => here,
            _ => {
                let thing = self.find(words)?;
                return Ok(self.act(|client| client.target(thing))??);
            }
        };
        Ok(self.act(|client| client.target_ground(at))??)
    }

    /// Opens it without listing it, unless it is open.
    pub(crate) fn open_backpack(&mut self) -> Done {
        let closed = self
            .view()
            .backpack()
            .filter(|it| !self.view().open_containers.contains_key(it));
        closed.map_or(Ok(()), |backpack| self.look_into(backpack))
    }

    /// Lists the containers that the shard has opened.
    pub(crate) fn list_opened(&mut self) -> Done {
        for holder in mem::take(&mut self.opened) {
            self.learn_names()?;
            self.list_contents(&format!("In {}", self.name(holder)), holder);
        }
        Ok(())
    }

    fn look_into(&mut self, holder: Serial) -> Done {
        self.approach(holder, ARMS_LENGTH)?;
        self.act(|client| client.double_click(holder))?;
        self.opened.retain(|it| *it != holder);
        self.learn_names()
    }

    fn is_corpse(&self, serial: Serial) -> bool {
        self.view()
            .item(serial)
            .is_some_and(|it| it.graphic == CORPSE)
    }

    fn is_nearby(&self, serial: Serial) -> bool {
        self.distance_to(serial).is_some_and(|it| it <= NEARBY)
    }

    fn take_all(&mut self, items: &[Serial]) -> Done {
        if items.is_empty() {
            return cannot("There is nothing to take.");
        }
        self.learn_names()?;
        for &item in items {
            if self.link.is_interrupted() {
                break;
            }
            self.stow(item, None, "take")?;
            self.pass(BEAT)?;
        }
        Ok(())
    }

    fn own_goods(&mut self, words: &str) -> Done<(Serial, Option<u16>)> {
        let (amount, words) = counted(words)?;
        self.open_backpack()?;
        Ok((
            self.find_among(words, Self::carried, "You have no")?,
            amount,
        ))
    }

    fn stow(&mut self, item: Serial, amount: Option<u16>, verb: &str) -> Done {
        self.approach(item, ARMS_LENGTH)?;
        let backpack = self.view().backpack().unwrap_or(self.me().serial);
        self.carry(
            item,
            amount,
            |name| format!("You {verb} {name}."),
            |client| client.drop_onto(item, backpack),
        )
    }

    /// The name of a pile begins with its amount.
    fn some_of(&self, item: Serial, amount: Option<u16>) -> String {
        let (name, whole) = (
            self.name(item),
            self.view().item(item).map_or(1, |it| it.amount),
        );
        match amount.zip(name.strip_prefix(&format!("{whole} "))) {
            Some((amount, name)) => format!("{amount} {name}"),
            None => name,
        }
    }

    fn carry(
        &mut self,
        item: Serial,
        amount: Option<u16>,
        report: impl FnOnce(&str) -> String,
        put_down: impl FnOnce(&mut Client),
    ) -> Done {
        let name = self.some_of(item, amount);
        self.move_item(item, amount, put_down)?;
        if !self.was_refused {
            self.show(Tone::Plain, report(&name));
        }
        Ok(())
    }

    fn move_item(
        &mut self,
        item: Serial,
        amount: Option<u16>,
        put_down: impl FnOnce(&mut Client),
    ) -> Done {
        let whole = self.view().item(item).map_or(1, |it| it.amount);
        if amount.is_some_and(|amount| amount > whole) {
            return cannot(format!("That pile holds only {whole}."));
        }
        self.was_refused = false;
        self.act(|client| client.lift_some(item, amount.unwrap_or(whole)))?;
        if self.was_refused {
            Ok(())
        } else {
            self.act(put_down)
        }
    }
}
