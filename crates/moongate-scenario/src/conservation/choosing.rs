//! Picks the next action. Players mostly go on with what their screen shows, so that long errands
//! get done, and are then interrupted at any point.

mod callings;

use std::time::Duration;

use moongate_client::{Item, Place, Shop, View};
use moongate_protocol::{AcceptTrade, Buy, CloseTrade, DropPlace, GumpReply, OrderLine, Sell};
use moongate_values::{Direction, Graphic, Layer, Serial};
use moongate_world::World;
use rand::rngs::Xoshiro256PlusPlus;
use rand::seq::{IndexedRandom, IteratorRandom};
use rand::{Rng, RngExt};

use super::action::Action;
use super::lives::Life;
use super::root::{CHECK, EDITIONS, GOLD, LETTER, PREY, SQUARE};
use super::town::{Town, on_the_square};

/// With more items than this, the next time down is long enough for the ground to clear.
const CLUTTER: usize = 400;
const GIFTS: [(&str, u16); 11] = [
    (GOLD, 65_535),
    (GOLD, 3000),
    (GOLD, 3000),
    ("seal", 40_000),
    ("bead", 20),
    ("trinket", 5),
    ("cleaver_of_doom", 1),
    ("purse", 1),
    ("notebook", 1),
    ("notebook", 1),
    ("fireball_scroll", 2),
];

/// One player's turn.
struct Turn<'a> {
    town: &'a Town,
    player: usize,
    view: &'a View,
    rng: &'a mut Xoshiro256PlusPlus,
}

/// A way to act with its weight. It gives nothing where it makes no sense.
type Habit = (u32, fn(&mut Turn) -> Option<Action>);

const HABITS: &[Habit] = &[
    (220, |it| it.lift()),
    (50, |it| it.open_container()),
    (20, |it| it.use_one(LETTER)),
    (12, |it| it.use_one(CHECK)),
    (6, |it| it.use_one("apple")),
    (25, |it| it.use_one("cleaver_of_doom")),
    (8, |it| Some(Action::Use(it.any_serial()))),
    (2, |it| Some(Action::Use(it.town.landmarks.doom_stone))),
    (25, |it| it.step()),
    (25, |_| Some(Action::Say("vendor buy".to_owned()))),
    (25, |_| Some(Action::Say("vendor sell".to_owned()))),
    (35, |it| it.bank()),
    (12, |it| it.attack()),
    (25, |it| {
        Some(Action::Forge(
            it.any_serial(),
            it.amount(9),
            it.any_serial(),
        ))
    }),
    (25, |it| it.replay()),
    (1, |it| it.garbage()),
    (3, |_| Some(Action::Leave)),
    (1, |_| Some(Action::LogIn)),
    (8, |it| {
        GIFTS
            .choose(it.rng)
            .map(|(id, n)| Action::Gift((*id).to_owned(), *n))
    }),
    (4, |_| Some(Action::Letter)),
    (4, |it| it.spawn_prey()),
    (90, |it| it.cast()),
    (10, |it| it.use_potion()),
    (50, |it| it.tend_pets()),
    (5, |it| {
        Some(Action::Wait(Duration::from_secs(it.rng.random_range(1..5))))
    }),
];

impl Town {
    pub(super) fn choose(&mut self) -> (usize, Action) {
        let mut rng = self.rng.clone();
        let player = rng.random_range(0..self.players.len());
        let mut turn = Turn {
            town: self,
            player,
            view: self.view(player),
            rng: &mut rng,
        };
        let action = turn.upset().unwrap_or_else(|| turn.action());
        self.rng = rng;
        (player, action)
    }
}

impl Turn<'_> {
    fn upset(&mut self) -> Option<Action> {
        let every = self.town.trial.upset_every;
        if self.rng.random_ratio(2, every.max(2)) {
            return Some(Action::StallDisk(self.town.durable.is_none()));
        }
        if !self.rng.random_ratio(1, every) {
            return None;
        }
        let is_cluttered = self.town.shard.inspect(World::item_count) > CLUTTER;
        let seconds = if is_cluttered {
            4000
        } else {
            *[1, 1, 200, 500].choose(self.rng)?
        };
        let downtime = Duration::from_secs(seconds);
        Some(match self.rng.random_range(0..10) {
            0..3 => Action::Reload,
            3..5 => Action::Restart(downtime),
            _ => Action::Crash(downtime),
        })
    }

    fn action(&mut self) -> Action {
        if !self.town.is_online(self.player) {
            return Action::LogIn;
        }
        let is_busy = self.view.held.is_some() || self.view.trade.is_some();
        if is_busy && self.rng.random_ratio(1, 150) {
            return Action::Leave;
        }
        let sequel = self.rng.random_ratio(9, 10).then(|| self.sequel());
        let mut action = sequel.flatten();
        loop {
            if let Some(action) = action {
                return action;
            }
            let habit = HABITS.choose_weighted(self.rng, |(weight, _)| *weight);
            action = habit.ok().and_then(|(_, habit)| habit(self));
        }
    }

    /// The next step of what the player is in the middle of.
    fn sequel(&mut self) -> Option<Action> {
        let view = self.view;
        if let Some(gump) = view.gumps.choose(self.rng) {
            let reply = GumpReply {
                sender: gump.sender,
                id: gump.id,
                button: *[1, 1, 1, 1, 0, 2].choose(self.rng)?,
                switches: Vec::new(),
                entries: Vec::new(),
            };
            return Some(Action::Answer(reply.into()));
        }
        if view.player()?.at.distance(SQUARE) > 2 {
            return self.step();
        }
        if self.town.lives.get(&self.me()) == Some(&Life::Player { is_dead: true }) {
            return Some(Action::Use(self.town.landmarks.shrine));
        }
        if let Some(held) = view.held {
            return self.put_down(held.item);
        }
        if view.target_cursor.is_some() {
            return self.target();
        }
        if let Some(shop) = &view.shop {
            return self.order(shop);
        }
        if let Some(backpack) = view
            .backpack()
            .filter(|it| !view.open_containers.contains_key(it))
        {
            return Some(Action::Use(backpack));
        }
        if let Some(bank) = self.open_bank().filter(|_| self.rng.random_ratio(1, 5)) {
            let check = self
                .item_where(|it| it.place.holder() == Some(bank) && it.graphic == graphic(CHECK));
            return check.map_or_else(|| self.bank(), |it| Some(Action::Use(it.serial)));
        }
        let trade = view.trade.as_ref()?;
        match self.rng.random_range(0..20) {
            0 => Some(Action::CancelTrade),
            1 => Some(Action::Tick(false)),
            2..16 if !trade.own_tick => Some(Action::Tick(true)),
            _ => None,
        }
    }

    fn lift(&mut self) -> Option<Action> {
        let (view, me) = (self.view, self.me());
        let holder = match self.rng.random_range(0..10) {
            0..2 => None,
            2 => Some(me),
            3..6 => view.backpack(),
            _ => Some(self.open_window()?),
        };
        let tray = view.trade.as_ref().map(|it| it.own_tray);
        let item = self.item_where(|it| it.place.holder() == holder && Some(it.serial) != tray)?;
        Some(Action::Lift(item.serial, self.amount(item.amount)))
    }

    fn put_down(&mut self, held: Item) -> Option<Action> {
        let view = self.view;
        let onto = |target| Action::Drop(DropPlace::Onto(target));
        if let Some(taker) = self
            .rng
            .random_ratio(2, 3)
            .then(|| self.taker_of(held.graphic))
            .flatten()
        {
            return Some(onto(taker));
        }
        let near = on_the_square(self.rng.random_range(-2..=2), self.rng.random_range(-2..=2));
        Some(match self.rng.random_range(0..40) {
            0..4 => Action::Drop(DropPlace::Ground(near.point)),
            4..6 => onto(self.open_bank().or(view.backpack())?),
            6..11 => onto(self.item_where(|it| it.graphic == held.graphic)?.serial),
            11..18 => onto(view.backpack()?),
            18..26 => Action::Drop(DropPlace::Inside {
                container: self.open_window()?,
                x: self.rng.random_range(0..200),
                y: self.rng.random_range(0..200),
            }),
            26..29 => onto(match &view.trade {
                Some(trade) => trade.partner,
                None => self.town.players.choose(self.rng)?.serial,
            }),
            29..31 => onto(view.others().choose(self.rng)?.serial),
            31..33 => onto(self.any_serial()),
            33 => Action::Equip(Layer::Helm, self.any_serial()),
            _ => Action::Equip(Layer::from_number(self.rng.random_range(0..30))?, self.me()),
        })
    }

    fn order(&mut self, shop: &Shop) -> Option<Action> {
        let mut lines = Vec::new();
        for _ in 0..self.rng.random_range(1..3) {
            let line = shop.lines.choose(self.rng)?;
            let (serial, amount) = match self.rng.random_range(0..30) {
                0 => (self.any_serial(), 1),
                1 => (line.serial, self.amount(line.amount)),
                2..6 if !shop.is_for_buying => (line.serial, line.amount),
                _ => (line.serial, self.rng.random_range(1..3)),
            };
            lines.push(OrderLine { serial, amount });
        }
        let vendor = shop.vendor;
        Some(Action::Answer(match shop.is_for_buying {
            true => Buy { vendor, lines }.into(),
            false => Sell { vendor, lines }.into(),
        }))
    }

    fn open_container(&mut self) -> Option<Action> {
        let wanted = graphic(["bag", "purse", "corpse"].choose(self.rng)?);
        Some(Action::Use(
            self.item_where(|it| it.graphic == wanted)?.serial,
        ))
    }

    fn use_one(&mut self, template: &str) -> Option<Action> {
        let (wanted, me) = (graphic(template), self.me());
        let is_at_hand = |place| match place {
            Place::Ground(_) => false,
            Place::Inside { .. } => true,
            Place::Worn { wearer, .. } => wearer == me,
        };
        let item = self.item_where(|it| it.graphic == wanted && is_at_hand(it.place))?;
        Some(Action::Use(item.serial))
    }

    /// Anywhere near the square, and back to it from further out.
    fn step(&mut self) -> Option<Action> {
        let here = self.view.player()?.at;
        let reach = here.distance(SQUARE).saturating_sub(1).max(1);
        let is_near = |way: &Direction| {
            here.step(*way)
                .is_some_and(|it| it.distance(SQUARE) <= reach)
        };
        let ways = (0..8).filter_map(Direction::from_number).filter(is_near);
        ways.choose(self.rng).map(Action::Step)
    }

    fn bank(&mut self) -> Option<Action> {
        if self.open_bank().is_none() && self.rng.random_ratio(1, 2) {
            return Some(Action::Say("bank".to_owned()));
        }
        let request = ["deposit", "deposit", "withdraw", "check", "check"].choose(self.rng)?;
        let amount = [1, 100, 100, 250, 1000, 60_000, 4_294_967_297_u64].choose(self.rng)?;
        Some(Action::Say(format!("{request} {amount}")))
    }

    fn attack(&mut self) -> Option<Action> {
        let here = self.view.player()?.at;
        let is_player = |serial| matches!(self.town.lives.get(&serial), Some(Life::Player { .. }));
        let is_murder = self.rng.random_ratio(1, 10);
        let near = self.view.others().filter(|it| it.at.distance(here) <= 1);
        let victims = near.filter(|it| is_player(it.serial) == is_murder);
        Some(Action::Attack(victims.choose(self.rng)?.serial))
    }

    /// Mostly the player's own latest request once more, or else anybody's.
    fn replay(&mut self) -> Option<Action> {
        let mut old = self.town.old_packets.iter();
        let own_tray = self.any_serial();
        let packet = match self.rng.random_range(0..10) {
            0 => AcceptTrade {
                own_tray,
                accepted: true,
            }
            .into(),
            1 => CloseTrade { own_tray }.into(),
            2..5 => old.choose(self.rng)?.1.clone(),
            _ => old.rfind(|(sender, _)| *sender == self.player)?.1.clone(),
        };
        Some(Action::Replay(packet))
    }

    fn garbage(&mut self) -> Option<Action> {
        let mut bytes = vec![0; self.rng.random_range(1..24)];
        self.rng.fill_bytes(&mut bytes);
        Some(Action::Garbage(bytes))
    }

    fn spawn_prey(&self) -> Option<Action> {
        let prey = self.town.lives.values().filter(|it| **it == Life::Prey);
        (prey.count() < 2).then_some(Action::Spawn(PREY))
    }

    fn me(&self) -> Serial {
        self.town.players[self.player].serial
    }

    fn open_bank(&self) -> Option<Serial> {
        let bank = self.view.worn(Layer::Bank).map(|it| it.serial);
        bank.filter(|it| self.view.open_containers.contains_key(it))
    }

    /// A container that is open, or a side of the trade window.
    fn open_window(&mut self) -> Option<Serial> {
        let trays = self
            .view
            .trade
            .iter()
            .flat_map(|it| [it.own_tray, it.own_tray, it.their_tray]);
        let open: Vec<_> = self
            .view
            .open_containers
            .keys()
            .copied()
            .chain(trays)
            .collect();
        open.choose(self.rng).copied()
    }

    fn item_where(&mut self, is_wanted: impl Fn(&Item) -> bool) -> Option<Item> {
        let items: Vec<_> = self.view.items().filter(|it| is_wanted(it)).collect();
        items.choose(self.rng).map(|it| **it)
    }

    /// Something that is gone, or somebody else's, or anything in sight.
    fn any_serial(&mut self) -> Serial {
        let other = self
            .town
            .view(self.rng.random_range(0..self.town.players.len()));
        let serial = match self.rng.random_range(0..10) {
            0..4 => self.town.old_serials.iter().choose(self.rng).copied(),
            4 => other.held.map(|it| it.item.serial),
            5 => other.trade.as_ref().map(|it| it.own_tray),
            6 => other.open_containers.keys().choose(self.rng).copied(),
            7 => self.town.lives.keys().choose(self.rng).copied(),
            _ => other.items().choose(self.rng).map(|it| it.serial),
        };
        serial.unwrap_or(self.town.landmarks.merchant)
    }

    /// Mostly the whole of a pile or a part, and at times what it cannot give.
    fn amount(&mut self, pile: u16) -> u16 {
        match self.rng.random_range(0..20) {
            0 => [0, 32_768, u16::MAX, pile.saturating_add(1)][self.rng.random_range(0..4)],
            1..8 => self.rng.random_range(1..=pile.max(1)),
            _ => pile,
        }
    }
}

fn graphic(template: &str) -> Graphic {
    let template = EDITIONS[0].item(template);
    template
        .expect("the first edition has every template")
        .item_id
}
