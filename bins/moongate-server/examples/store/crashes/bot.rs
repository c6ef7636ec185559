//! A game master who keeps to a row of the map, and notes what the server confirms.

use std::convert::Infallible;
use std::net::SocketAddr;
use std::thread;
use std::time::Duration;

use anyhow::{Context, ensure};
use moongate_client::{Connection, Item, Place};
use moongate_values::{Direction, Graphic, Point3, Serial};
use moongate_world::records::{ItemRecord, PlaceRecord, SavedWorld};
use rand::rngs::Xoshiro256PlusPlus;
use rand::{RngExt, SeedableRng};

use super::ledger::{Ledger, State};

pub(super) const PASSWORD: &str = "crashes";
pub(super) const TEMPLATES: &str = r#"
[[item]]
id = "crash_coin"
base_id = "gold_coin"
item_id = 0x0EF0
weight = 0
decays = false

[[item]]
id = "crash_token"
base_id = "dagger"
decays = false

[[item]]
id = "crash_bag"
base_id = "bag"
item_id = 0x0E79
"#;
const COIN: Graphic = Graphic(0x0EF0);
const BAG: Graphic = Graphic(0x0E79);

const WEST_END: u16 = 100;
const EAST_END: u16 = 4000;
/// Keeps within the rate at which the server lets a player handle things.
const PAUSE: Duration = Duration::from_millis(30);

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Role {
    /// Makes, splits, merges and moves things.
    Handler,
    /// Only walks, since handling a thing has the position written too.
    Walker,
}

pub(super) struct Bot {
    pub(super) name: String,
    pub(super) role: Role,
    pub(super) ledger: Ledger,
    row: u16,
    rng: Xoshiro256PlusPlus,
}

impl Bot {
    pub(super) fn new(number: u8, role: Role, seed: u64) -> Self {
        Self {
            name: format!("Bot{}", char::from(b'a' + number)),
            role,
            ledger: Ledger::default(),
            row: 100 * (1 + u16::from(number)),
            rng: Xoshiro256PlusPlus::seed_from_u64(seed),
        }
    }

    /// Makes the character, and gives it a bag.
    pub(super) fn settle_in(&self, address: SocketAddr) -> anyhow::Result<()> {
        let mut me = self.enter(address)?;
        self.go_west(&mut me)?;
        let bag = add(&mut me, "crash_bag")?;
        let pack = me.view().backpack().context("it has no backpack")?;
        me.lift(bag);
        me.drop_onto(bag, pack);
        Ok(me.sync()?)
    }

    pub(super) fn begin(&mut self, stored: &SavedWorld) -> anyhow::Result<()> {
        self.ledger = Ledger::starting_from(self.find_in(stored)?);
        Ok(())
    }

    /// The state of its things according to the records.
    pub(super) fn find_in(&self, stored: &SavedWorld) -> anyhow::Result<State> {
        let me = stored
            .mobiles
            .iter()
            .find(|(_, mobile)| mobile.name == self.name);
        let (serial, mobile) = me.context("the character is missing")?;
        let item = |serial: u32| -> Option<&ItemRecord> {
            let at = stored.items.binary_search_by_key(&serial, |it| it.0).ok()?;
            Some(&stored.items[at].1)
        };
        let depth_on_me = |mut place| {
            for depth in 0..3 {
                match place {
                    PlaceRecord::Worn { mobile, .. } if mobile == *serial => return Some(depth),
                    PlaceRecord::Inside { container, .. } => place = item(container)?.place,
                    _ => break,
                }
            }
            None
        };
        let mut state = State::default();
        if self.role == Role::Walker {
            state.x = mobile.spot.x;
        }
        for (_, item) in &stored.items {
            let lies_here = matches!(item.place, PlaceRecord::Ground(spot) if spot.y == self.row);
            let depth = depth_on_me(item.place);
            let count = match (item.template.as_str(), item.held_by) {
                ("crash_token", _) if lies_here => &mut state.tokens,
                ("crash_coin", Some(holder)) if holder == *serial => &mut state.cursor,
                ("crash_coin", None) if lies_here => &mut state.ground,
                ("crash_coin", None) if depth == Some(1) => &mut state.pack,
                ("crash_coin", None) if depth == Some(2) => &mut state.bag,
                _ => continue,
            };
            *count += u32::from(item.amount);
        }
        Ok(state)
    }

    /// Plays until the connection fails.
    pub(super) fn play(
        &mut self,
        address: SocketAddr,
        arrived: impl FnOnce(),
    ) -> anyhow::Result<Infallible> {
        let mut me = self.enter(address)?;
        let pack = me.view().backpack().context("it has no backpack")?;
        let bag = open(&mut me, pack)?
            .into_iter()
            .find(|item| item.graphic == BAG);
        let bag = bag.context("it has no bag")?.serial;
        open(&mut me, bag)?;
        let x = if self.role == Role::Walker {
            me.me().at.x
        } else {
            0
        };
        let seen = (coins(&me, pack), coins(&me, bag), x);
        self.ledger
            .resume(|state| (state.pack, state.bag, state.x) == seen)?;
        arrived();
        loop {
            if self.role == Role::Handler {
                self.handle_things(&mut me, pack, bag)?;
            }
            self.step(&mut me)?;
        }
    }

    /// No two states of a run are alike: each turn adds coins, and moves other amounts.
    fn handle_things(
        &mut self,
        me: &mut Connection,
        pack: Serial,
        bag: Serial,
    ) -> anyhow::Result<()> {
        let (made, part) = (
            self.rng.random_range(10..20_u16),
            self.rng.random_range(2..10),
        );
        self.ledger.expect(|it| it.ground += u32::from(made));
        let pile = add(me, &format!("crash_coin {made}"))?;
        self.confirm(me, pack, bag)?;

        type Count = fn(&mut State) -> &mut u32;
        let [in_pack, in_bag, on_ground]: [Count; 3] =
            [|it| &mut it.pack, |it| &mut it.bag, |it| &mut it.ground];
        for (from, amount, to) in [
            ((None, on_ground), made, (Some(pack), in_pack)),
            ((Some(pack), in_pack), part, (Some(bag), in_bag)),
            ((Some(bag), in_bag), 1, (None, on_ground)),
        ] {
            let pile = from
                .0
                .map_or(Ok(pile), |container| largest_pile(me, container))?;
            self.ledger.expect(|it| {
                *from.1(it) -= u32::from(amount);
                it.cursor = amount.into();
            });
            me.lift_some(pile, amount);
            self.confirm(me, pack, bag)?;
            self.ledger
                .expect(|it| *to.1(it) += std::mem::take(&mut it.cursor));
            let feet = me.me().at;
            match to.0 {
                Some(container) => me.drop_onto(pile, container),
                None => me.drop_on_ground(pile, feet),
            }
            self.confirm(me, pack, bag)?;
        }
        self.ledger.expect(|it| it.tokens += 1);
        add(me, "crash_token")?;
        self.confirm(me, pack, bag)
    }

    fn confirm(&mut self, me: &mut Connection, pack: Serial, bag: Serial) -> anyhow::Result<()> {
        me.sync()?;
        let (expected, seen) = (self.ledger.latest(), (coins(me, pack), coins(me, bag)));
        let is_done = me.view().lift_refusals.is_empty() && seen == (expected.pack, expected.bag);
        ensure!(
            is_done,
            "{seen:?} is not {expected:?}: {:?}",
            me.view().last_message()
        );
        self.ledger.confirm();
        me.clear_history();
        thread::sleep(PAUSE);
        Ok(())
    }

    fn step(&mut self, me: &mut Connection) -> anyhow::Result<()> {
        let is_at_end = me.me().at.x >= EAST_END;
        let x = if is_at_end {
            WEST_END
        } else {
            me.me().at.x + 1
        };
        if self.role == Role::Walker {
            self.ledger.expect(|it| it.x = x);
        }
        if is_at_end {
            self.go_west(me)?;
        } else {
            me.walk(Direction::East, 1);
            me.wait_until(|me| me.steps_pending() == 0, Connection::PATIENCE)?;
        }
        ensure!(me.me().at.x == x, "a step was refused");
        if self.role == Role::Walker {
            self.ledger.confirm();
        }
        Ok(())
    }

    fn enter(&self, address: SocketAddr) -> anyhow::Result<Connection> {
        Ok(Connection::enter(
            address,
            &self.name,
            PASSWORD,
            self.name.as_str(),
        )?)
    }

    fn go_west(&self, me: &mut Connection) -> anyhow::Result<()> {
        me.say(&format!(".go {WEST_END},{} trammel", self.row));
        Ok(me.wait_until(|me| me.me().at.x == WEST_END, Connection::PATIENCE)?)
    }
}

/// Makes an item two tiles ahead.
fn add(me: &mut Connection, what: &str) -> anyhow::Result<Serial> {
    let at = me.me().at;
    let ahead = Point3::new(at.x + 2, at.y, at.z);
    me.say(&format!(".add {what}"));
    me.wait_until(|me| me.view().target_cursor.is_some(), Connection::PATIENCE)?;
    me.target_ground(ahead)?;
    me.sync()?;
    let there = me
        .view()
        .ground_items()
        .filter(|item| item.place == Place::Ground(ahead));
    there
        .map(|item| item.serial)
        .max()
        .context("nothing was added")
}

fn open(me: &mut Connection, container: Serial) -> anyhow::Result<Vec<Item>> {
    me.double_click(container);
    me.sync()?;
    Ok(me.view().contents(container))
}

fn piles(me: &Connection, container: Serial) -> impl Iterator<Item = Item> {
    me.view()
        .contents(container)
        .into_iter()
        .filter(|item| item.graphic == COIN)
}

fn coins(me: &Connection, container: Serial) -> u32 {
    piles(me, container)
        .map(|pile| u32::from(pile.amount))
        .sum()
}

fn largest_pile(me: &Connection, container: Serial) -> anyhow::Result<Serial> {
    let largest = piles(me, container).max_by_key(|pile| pile.amount);
    Ok(largest.context("there are no coins")?.serial)
}
