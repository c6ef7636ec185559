//! What a client's windows say of the player and of things.

use moongate_client::Client;
use moongate_protocol::Gauge;
use moongate_values::{Named, Serial};

use crate::session::Done;
use crate::{Link, Session, Tone};

impl<L: Link> Session<L> {
    pub(crate) fn inventory(&mut self) -> Done {
        self.open_backpack()?;
        self.learn_names()?;
        self.list("You wear", &self.worn());
        if let Some(backpack) = self.view().backpack() {
            self.list_contents("You carry", backpack);
        }
        if let Some(trade) = self.view().trade.clone() {
            self.list_contents("You offer", trade.own_tray);
            let verb = if trade.their_tick {
                "has accepted, and offers"
            } else {
                "offers"
            };
            self.list_contents(&format!("{} {verb}", trade.name), trade.their_tray);
        }
        Ok(())
    }

    pub(crate) fn examine(&mut self, words: &str) -> Done {
        let thing = self.find(words)?;
        self.act(|client| client.ask_tooltip(thing))?;
        self.show(Tone::Heading, self.name(thing));
        for line in self.tooltip(thing).iter().skip(1) {
            self.show(Tone::Plain, line);
        }
        if let Some(Gauge { current, max }) = self.view().mobile(thing).map(|it| it.hits) {
            let percent = u32::from(current) * 100 / u32::from(max.max(1));
            self.show(Tone::Plain, format!("Health: {percent}%"));
            self.list("Wears", &self.worn_by(thing));
        }
        Ok(())
    }

    pub(crate) fn status(&mut self) -> Done {
        let me = self.me().clone();
        self.act(|client| client.ask_status(me.serial))?;
        let Some(it) = self.view().status else {
            return Ok(());
        };
        let [hits, stamina, mana, weight] = [self.me().hits, it.stamina, it.mana, it.weight]
            .map(|it| format!("{}/{}", it.current, it.max));
        self.show(
            Tone::Heading,
            format!("{}, at {} {}", me.name, me.at.x, me.at.y),
        );
        let lines = [
            format!("Hits {hits}, stamina {stamina}, mana {mana}"),
            format!(
                "Strength {}, dexterity {}, intelligence {}",
                it.strength, it.dexterity, it.intelligence
            ),
            format!(
                "Damage {}-{}, armor {}",
                it.min_damage, it.max_damage, it.physical_resistance
            ),
            format!("Gold {}, weight {weight}", it.gold),
        ];
        self.show(Tone::Plain, lines.join("\n"));
        if it.followers > 0 {
            let riding = if self.is_mounted() { ", riding" } else { "" };
            let slots = format!("Followers {}/{}{riding}", it.followers, it.max_followers);
            self.show(Tone::Plain, slots);
        }
        Ok(())
    }

    pub(crate) fn skills(&mut self) -> Done {
        self.act(Client::ask_skills)?;
        for (skill, level) in self.view().skills.clone() {
            if level.value > 0 {
                let points = f32::from(level.value) / 10.0;
                self.show(
                    Tone::Drawing,
                    format!("{points:6.1}  {}", skill.name().replace('_', " ")),
                );
            }
        }
        Ok(())
    }

    pub(crate) fn list_contents(&mut self, heading: &str, holder: Serial) {
        let items: Vec<_> = self
            .view()
            .contents(holder)
            .iter()
            .map(|it| it.serial)
            .collect();
        self.list(heading, &items);
    }

    fn list(&mut self, heading: &str, items: &[Serial]) {
        let names: Vec<_> = items.iter().map(|it| self.name(*it)).collect();
        let names = if names.is_empty() {
            "nothing".to_owned()
        } else {
            names.join(", ")
        };
        self.show(Tone::Plain, format!("{heading}: {names}."));
    }
}
