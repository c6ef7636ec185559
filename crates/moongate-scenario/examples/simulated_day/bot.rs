//! A player who talks to whoever is near, attacks them, and carves and loots what is left.

use std::collections::BTreeSet;

use moongate_client::{Client, Mobile, Place};
use moongate_values::{Direction, Graphic, Named, Notoriety, Point3, Serial};
use rand::seq::IndexedRandom;
use rand::{Rng, RngExt};

const CORPSE: Graphic = Graphic(0x2006);
const GHOSTS: [u16; 2] = [402, 403];
const WORDS: [&str; 6] = [
    "hail",
    "vendor buy",
    "vendor sell",
    "bank",
    "train",
    "guards",
];
/// The turns after which a bot gives up on a foe or a corpse.
const PATIENCE: u32 = 60;

#[derive(Default)]
pub(crate) struct Bot {
    knife: Serial,
    /// What it has dealt with on this trip.
    done: BTreeSet<Serial>,
    task: Option<(Serial, u32)>,
    /// How far it has got with the corpse that is its task.
    stage: u8,
    was_dead: bool,
    pub(crate) tally: Tally,
}

#[derive(Default)]
pub(crate) struct Tally {
    pub(crate) attacks: u32,
    pub(crate) corpses: u32,
    pub(crate) loot: u32,
    pub(crate) deaths: u32,
}

impl Bot {
    pub(crate) fn set_out(&mut self, knife: Serial) {
        (self.knife, self.task) = (knife, None);
        self.done.clear();
    }

    pub(crate) fn take_turn(&mut self, client: &mut Client, rng: &mut impl Rng) {
        let is_dead = GHOSTS.contains(&client.me().body);
        self.tally.deaths += u32::from(is_dead && !self.was_dead);
        self.was_dead = is_dead;
        if rng.random_ratio(1, 40) {
            client.say(WORDS.choose(rng).unwrap_or(&""));
            // Whatever a healer or another script has asked. The answer may move the bot, and a
            // first step that crosses the news of that makes the client lose count and resync.
            if client.press(1).is_ok() {
                return;
            }
        }
        self.task = (self.task.filter(|(_, turns)| *turns < PATIENCE))
            .map(|(serial, turns)| (serial, turns + 1))
            .or_else(|| self.choose_task(client, is_dead));
        let Some((serial, _)) = self.task else {
            return stroll(client, rng);
        };
        let view = client.view();
        let corpse = view.item(serial).and_then(|it| match it.place {
            Place::Ground(at) => Some(at),
            _ => None,
        });
        let Some(goal) = corpse.or(view.mobile(serial).map(|it| it.at)) else {
            self.task = None;
            return;
        };
        if client.me().at.distance(goal) > 1 {
            approach(client, goal, rng);
        } else if corpse.is_some() {
            self.strip(client, serial);
        }
    }

    /// A corpse if there is one, else the nearest mobile, whoever it is.
    fn choose_task(&mut self, client: &mut Client, is_dead: bool) -> Option<(Serial, u32)> {
        let (view, me) = (client.view(), client.me().at);
        let corpses = (view.ground_items()).filter(|it| it.graphic == CORPSE && !is_dead);
        let corpse = (corpses.map(|it| it.serial)).filter(|it| !self.done.contains(it));
        if let Some(corpse) = corpse.min() {
            self.done.insert(corpse);
            self.stage = 0;
            return Some((corpse, 0));
        }
        let others = view.others().filter(|it| !self.done.contains(&it.serial));
        let &Mobile {
            serial, notoriety, ..
        } = others.min_by_key(|it| (it.at.distance(me), it.serial))?;
        self.done.insert(serial);
        client.click(serial);
        client.ask_context_menu(serial);
        client.double_click(serial);
        if is_dead || notoriety == Notoriety::Invulnerable {
            return Some((serial, PATIENCE - 10));
        }
        client.attack(serial);
        self.tally.attacks += 1;
        Some((serial, 0))
    }

    fn strip(&mut self, client: &mut Client, corpse: Serial) {
        self.stage += 1;
        match self.stage {
            1 => client.double_click(self.knife),
            2 => {
                self.tally.corpses += u32::from(client.target(corpse).is_ok());
                client.double_click(corpse);
            }
            _ => {
                let view = client.view();
                let good = view.contents(corpse).first().map(|it| it.serial);
                match good.zip(view.backpack()).filter(|_| self.stage < 8) {
                    Some((good, backpack)) => {
                        client.lift(good);
                        client.drop_onto(good, backpack);
                        self.tally.loot += 1;
                    }
                    None => self.task = None,
                }
            }
        }
    }
}

/// Mostly straight, but now and then any way, which gets it round a tree.
fn approach(client: &mut Client, goal: Point3, rng: &mut impl Rng) {
    let at = client.me().at;
    let gap =
        |way: &&Direction| (at.step(**way)).map(|to| to.x.abs_diff(goal.x) + to.y.abs_diff(goal.y));
    match Direction::ALL.iter().min_by_key(gap) {
        Some(way) if rng.random_ratio(4, 5) => run(client, *way, (at.distance(goal) - 1).min(3)),
        _ => stroll(client, rng),
    }
}

fn stroll(client: &mut Client, rng: &mut impl Rng) {
    if let Some(way) = Direction::ALL.choose(rng) {
        run(client, *way, 2);
    }
}

fn run(client: &mut Client, way: Direction, tiles: u16) {
    if client.steps_pending() == 0 {
        client.run(way, tiles.into());
    }
}
