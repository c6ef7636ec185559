//! The actions that set the stage, which no player could take.

use moongate_game::Arrangement;
use moongate_templates::content::{Model, ScenarioNumbers};
use moongate_values::{MapId, Serial};
use moongate_world::{ItemId, Spot};

use super::actions::Granted;
use super::plan::{Making, Place, Thing};
use super::stage::Stage;
use super::words::listed;
use super::{Played, trouble};

/// Stands for a file's path when a step's own Lua logs or fails.
pub(super) const LUA_NAME: &str = "step";

impl Stage {
    pub(super) fn make(&mut self, making: &Making, name: Option<&str>) -> Played {
        let arrangement = match making {
            Making::ItemAt(goods, place) => Arrangement::ItemAt {
                template: &goods.thing.name,
                amount: goods.amount,
                spot: self.locate(place, self.here())?,
            },
            Making::ItemInside(goods, container) => {
                let serial = self.find_anywhere(container)?;
                let Some(container) = ItemId::from_serial(serial) else {
                    return trouble(
                        "impossible",
                        "`into` needs a container",
                        "an item",
                        self.describe(serial),
                    );
                };
                Arrangement::ItemInside {
                    template: &goods.thing.name,
                    amount: goods.amount,
                    container,
                }
            }
            Making::Document(id, values) => Arrangement::Document {
                id,
                values,
                recipient: self.my_id(),
            },
            Making::Npc(template, place) => Arrangement::Npc {
                template,
                spot: self.locate(place, self.here())?,
            },
        };
        let made = self.arrange(arrangement)?;
        if let Making::Npc(template, _) = making {
            self.met.insert(template.clone(), made);
        }
        self.named
            .extend(name.map(|name| (name.trim().to_owned(), made)));
        Ok(())
    }

    pub(super) fn go(&mut self, place: &Place, map: Option<MapId>) -> Played {
        let here = self.here();
        let spot = self.locate(place, Spot::new(map.unwrap_or(here.map), here.point))?;
        if let Some(map) = map.filter(|map| *map != spot.map) {
            return trouble(
                "impossible",
                "that place is on another map",
                map.to_string(),
                spot.to_string(),
            );
        }
        self.arrange(Arrangement::Teleport(self.my_id(), spot))
            .map(drop)
    }

    pub(super) fn set(&mut self, numbers: &ScenarioNumbers, thing: &Thing) -> Played {
        let it = self.find_anywhere(thing)?;
        let mut stats = numbers.to_pairs();
        let apart = ["skills", "experience", "level", "class", "flags"];
        stats.retain(|(key, _)| !apart.contains(&key.as_str()));
        let stats: String = stats
            .iter()
            .map(|(key, value)| format!("{key} = {value}, "))
            .collect();
        let mut code = format!("return mobile.set_stats({it}, {{ {stats} }})");
        for (skill, points) in &numbers.skills {
            let skill = skill.number();
            let cap = format!("math.max({points}, mobile.skill({it}, {skill}).cap)");
            code += &format!(" and mobile.set_skill({it}, {skill}, {points}, {cap})");
        }
        let career = [
            ("experience", numbers.experience.map(|it| it.to_string())),
            ("level", numbers.level.map(|it| it.to_string())),
            ("class", numbers.class.as_deref().map(lua_text)),
        ];
        let flags = numbers.flags.iter().map(|it| ("flag", Some(lua_text(it))));
        for (what, value) in career.into_iter().chain(flags) {
            code.extend(value.map(|value| format!(" and career.set_{what}({it}, {value})")));
        }
        match self.lua(&code)? {
            true => Ok(()),
            false => trouble(
                "impossible",
                "these numbers cannot be set",
                "a mobile",
                self.describe(it),
            ),
        }
    }

    pub(super) fn console(&mut self, line: &str) -> Played<Granted> {
        // A long job such as `decorate` answers when it is done.
        const PATIENCE: usize = 7200;
        let mut reply = self.simulation.console(line);
        for _ in 0..PATIENCE {
            if reply.is_some() || self.simulation.is_stopped() {
                break;
            }
            self.pass(super::stage::MOMENT)?;
            reply = self.simulation.take_late_reply();
        }
        let reply = reply.unwrap_or_else(|| Err("the console did not answer".to_owned()));
        let (Ok(text) | Err(text)) = &reply;
        for line in text.lines() {
            self.transcript.write(None, line);
            self.me_mut().heard.push(line.to_owned());
        }
        Ok(reply.map(drop))
    }

    /// Runs Lua with the scenario's names, and gives whether it returned `true`.
    pub(super) fn lua(&mut self, code: &str) -> Played<bool> {
        let names = self
            .named
            .iter()
            .map(|(name, serial)| format!("[{}] = {serial}", lua_text(name)));
        let code = format!(
            "local me, named = {}, {{ {} }}; {code}",
            self.me().serial,
            listed(names)
        );
        let is_true = self
            .simulation
            .drive(|game, now| game.evaluate(now, LUA_NAME, &code));
        self.observe().map(|()| is_true)
    }

    fn arrange(&mut self, arrangement: Arrangement<'_>) -> Played<Serial> {
        let result = self
            .simulation
            .drive(|game, now| game.arrange(now, arrangement));
        result.or_else(|why| trouble("impossible", "this cannot be done", "it is done", why))
    }
}

fn lua_text(text: &str) -> String {
    let escaped: String = text.bytes().map(|byte| format!("\\x{byte:02X}")).collect();
    format!("'{escaped}'")
}
