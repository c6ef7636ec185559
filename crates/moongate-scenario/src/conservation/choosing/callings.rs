//! What mages and tamers do.

use moongate_client::Place;
use moongate_protocol::Target;
use moongate_values::{Graphic, Serial};
use moongate_world::Keeping;
use rand::RngExt;
use rand::seq::{IndexedRandom, IteratorRandom};

use super::super::action::Action;
use super::super::lives::Life;
use super::super::root::{BOMB, GRIMOIRE, POTION, STEED};
use super::super::spells::{Aim, RUNE, SPELLS};
use super::super::town::on_the_square;
use super::{Turn, graphic};

impl Turn<'_> {
    pub(super) fn cast(&mut self) -> Option<Action> {
        let spell = SPELLS.choose(self.rng)?;
        let rune = (spell.aim == Aim::Item(RUNE)).then_some((RUNE, 1));
        if self.rng.random_ratio(1, 3) {
            let scroll = spell.scroll();
            return self.lack(&scroll, 3).or_else(|| self.use_one(&scroll));
        }
        let reagents = spell.reagents.iter().map(|it| (*it, 12));
        let mut needs = [(GRIMOIRE, 1)].into_iter().chain(rune).chain(reagents);
        let lack = needs.find_map(|(template, amount)| self.lack(template, amount));
        // Now and then without what it takes.
        Some(
            lack.filter(|_| self.rng.random_ratio(9, 10))
                .unwrap_or(Action::Cast(spell)),
        )
    }

    pub(super) fn use_potion(&mut self) -> Option<Action> {
        let potion = [POTION, BOMB].choose(self.rng)?;
        self.lack(potion, 3).or_else(|| self.use_one(potion))
    }

    pub(super) fn tend_pets(&mut self) -> Option<Action> {
        let say = |text: &str| Some(Action::Say(text.to_owned()));
        let count = |is_wanted: fn(&Life) -> bool| {
            self.town.lives.values().filter(|it| is_wanted(it)).count()
        };
        let (wild, all) = (
            count(|it| *it == Life::Steed(None)),
            count(|it| matches!(it, Life::Steed(_))),
        );
        let own = [Keeping::Out, Keeping::Ridden, Keeping::Stabled].map(|it| self.own_steed(it));
        match (self.rng.random_range(0..24), own) {
            (0..12, [_, Some(_), _]) => Some(Action::Use(self.me())),
            (0..10, [_, _, Some(_)]) => say("claim"),
            (10..14, [Some(steed), ..]) => Some(Action::Use(steed)),
            (14..18, [Some(_), ..]) => say("stable"),
            (18, [Some(_), ..]) => say("horse release"),
            (19..23, [Some(_), ..]) => say("horse transfer"),
            (0..4, [Some(_), ..]) => {
                say(["all kill", "all guard", "all follow me", "all stay"].choose(self.rng)?)
            }
            (4..10, [Some(_), ..]) => self.lack("apple", 5).or_else(|| self.lift_one("apple")),
            // Some orders go to other people's pets.
            (23, _) => {
                say(["claim", "stable", "horse release", "horse transfer"].choose(self.rng)?)
            }
            _ if wild < 2 && all < 2 * self.town.players.len() => Some(Action::Spawn(STEED)),
            _ => (wild > 0).then_some(Action::Tame),
        }
    }

    /// Mostly what the cursor was called up for.
    pub(super) fn target(&mut self) -> Option<Action> {
        let (view, lives) = (self.view, &self.town.lives);
        let aimed = match self.town.players[self.player].aim {
            _ if self.rng.random_ratio(1, 12) => None,
            Aim::Ground => {
                let at =
                    on_the_square(self.rng.random_range(-4..=4), *[-4, 3, 4].choose(self.rng)?)
                        .point;
                let graphic = Graphic(0);
                return Some(Action::Target(Target::Tile { at, graphic }));
            }
            Aim::Nothing => return Some(Action::Target(Target::Cancelled)),
            Aim::Item(template) => {
                let wanted = graphic(template);
                self.item_where(|it| it.graphic == wanted)
                    .map(|it| it.serial)
            }
            Aim::Mobile if self.rng.random() => {
                self.town.players.choose(self.rng).map(|it| it.serial)
            }
            Aim::Mobile => view.others().choose(self.rng).map(|it| it.serial),
            Aim::OwnSteed => self.own_steed(Keeping::Out),
            Aim::WildSteed => {
                let wild = lives.iter().filter(|(_, it)| **it == Life::Steed(None));
                wild.choose(self.rng).map(|(serial, _)| *serial)
            }
        };
        let serial = aimed.unwrap_or_else(|| self.any_serial());
        Some(Action::Target(Target::Object(serial)))
    }

    /// Who or what a held item is of special use to.
    pub(super) fn taker_of(&mut self, held: Graphic) -> Option<Serial> {
        if held == graphic("apple") {
            return self.own_steed(Keeping::Out);
        }
        SPELLS.iter().find(|it| graphic(&it.scroll()) == held)?;
        let book = graphic("spellbook");
        self.item_where(|it| it.graphic == book).map(|it| it.serial)
    }

    fn own_steed(&self, keeping: Keeping) -> Option<Serial> {
        let wanted = Life::Steed(Some((self.me(), keeping)));
        let mut lives = self.town.lives.iter();
        lives
            .find(|(_, it)| **it == wanted)
            .map(|(serial, _)| *serial)
    }

    /// A gift of what is not at the top of the player's backpack.
    fn lack(&self, template: &str, amount: u16) -> Option<Action> {
        let (wanted, backpack) = (graphic(template), self.view.backpack()?);
        let has_it = self
            .view
            .contents(backpack)
            .iter()
            .any(|it| it.graphic == wanted);
        (!has_it).then(|| Action::Gift(template.to_owned(), amount))
    }

    fn lift_one(&mut self, template: &str) -> Option<Action> {
        let wanted = graphic(template);
        let item =
            self.item_where(|it| it.graphic == wanted && matches!(it.place, Place::Inside { .. }))?;
        Some(Action::Lift(item.serial, item.amount))
    }
}
