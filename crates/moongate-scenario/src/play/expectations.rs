//! Holds a step's expectations against what the player sees and owns.

use moongate_client::Client;
use moongate_client::{Sheet, without_tags};
use moongate_values::{Serial, Skill};
use moongate_world::{Career, MobileId};

use super::plan::{Claim, Expectation, Meaning, Place, Thing, Window};
use super::stage::Stage;
use super::words::{Bounds, folded, listed, quoted};
use super::{Played, at, trouble};

/// One who arrives is put where there is room to stand.
const NEAR_A_NAME: u16 = 2;
const HEARD_SHOWN: usize = 5;

/// Whether a claim holds, with the claim and the truth in words.
struct Finding {
    holds: bool,
    claim: String,
    actual: String,
}

fn finding(holds: bool, claim: String, actual: impl ToString) -> Finding {
    let actual = actual.to_string();
    Finding {
        holds,
        claim,
        actual,
    }
}

impl Stage {
    /// The first expectation that is not met is trouble.
    pub(super) fn judge(&mut self, expectations: &[Expectation], refusal: Option<&str>) -> Played {
        for Expectation {
            span,
            claim,
            must_hold,
        } in expectations
        {
            let found = self.examine(claim, refusal).map_err(at(span))?;
            if found.holds != *must_hold {
                let (message, expected) = match must_hold {
                    true => ("this expectation is not met", found.claim),
                    false => (
                        "this was expected not to hold",
                        format!("not that {}", found.claim),
                    ),
                };
                return trouble("expectation", message, expected, found.actual).map_err(at(span));
            }
        }
        Ok(())
    }

    /// The windows and cursors that the player is shown.
    pub(super) fn screen(&self) -> String {
        let open = Window::ALL.into_iter().filter(|it| self.is_open(*it));
        format!("on the screen: {}", listed(open.map(Window::name)))
    }

    fn examine(&mut self, claim: &Claim, refusal: Option<&str>) -> Played<Finding> {
        let name = self.name().to_owned();
        Ok(match claim {
            Claim::Heard(text) => self.heard(text),
            Claim::Gump(text) => {
                let sheet = self.view().gumps.last().map(Sheet::of);
                shows("gump", text, sheet.as_ref().map(Sheet::texts))
            }
            Claim::Book(text) => shows("book", text, self.read_book()?),
            Claim::Tooltip(thing, text) => shows(
                &format!("tooltip of {}", thing.name),
                text,
                self.read_tooltip(thing)?,
            ),
            Claim::Open(window) => finding(
                self.is_open(*window),
                format!("{name} is shown a {}", window.name()),
                self.screen(),
            ),
            Claim::Holds(holder, item, bounds) => self.holds(holder, item, bounds)?,
            Claim::Price(thing, bounds) => {
                let (name, price) = (&thing.name, self.shop_line(thing)?.price);
                finding(
                    bounds.contains(price),
                    format!("{name} costs {bounds}"),
                    format!("{name} costs {price}"),
                )
            }
            Claim::Wears(thing) => {
                let worn = self.worn();
                let actual = format!("{name} wears {}", self.tally(&worn));
                finding(
                    self.count(thing, &worn) > 0,
                    format!("{name} wears {}", thing.name),
                    actual,
                )
            }
            Claim::Around(thing, bounds) => {
                self.counted(&format!("{name} sees"), thing, bounds, &self.around())
            }
            Claim::Dead(thing) => self.dead(thing)?,
            Claim::At(place) => self.stands(place)?,
            Claim::Map(map) => finding(
                self.here().map == *map,
                format!("{name} is on {map}"),
                self.here(),
            ),
            Claim::Room(id) => {
                let here = self.here();
                let room = self.simulation.inspect(|world| {
                    let room = world.catalog().room_at(here.map, here.point);
                    room.map(|room| room.id.clone())
                });
                let actual = format!(
                    "{name} is in {}, at {here}",
                    room.as_deref().unwrap_or("no room")
                );
                finding(
                    room.as_ref() == Some(id),
                    format!("{name} is in {id}"),
                    actual,
                )
            }
            Claim::Status(key, bounds) => {
                let number = self.status(key)?;
                finding(
                    bounds.contains(number),
                    format!("{key} is {bounds}"),
                    format!("{key} is {number}"),
                )
            }
            Claim::Skill(skill, bounds) => {
                let points = self.skill(*skill)?;
                finding(
                    bounds.contains(points),
                    format!("{skill} is {bounds}"),
                    format!("{skill} is {points}"),
                )
            }
            Claim::Experience(bounds) => {
                let number = u32::try_from(self.career().0.experience).unwrap_or(u32::MAX);
                let [claim, actual] = [bounds.to_string(), number.to_string()]
                    .map(|it| format!("experience is {it}"));
                finding(bounds.contains(number), claim, actual)
            }
            Claim::Level(bounds) => {
                let level = self.career().1;
                finding(
                    bounds.contains(level),
                    format!("the level is {bounds}"),
                    format!("the level is {level}"),
                )
            }
            Claim::Class(class) => {
                let own = self.career().0.class;
                let own = own.as_deref().unwrap_or(moongate_templates::DEFAULT_CLASS);
                finding(
                    own == class,
                    format!("the class is {class}"),
                    format!("the class is {own}"),
                )
            }
            Claim::Flag(flag) => {
                let flags = self.career().0.flags;
                finding(
                    flags.contains(flag),
                    format!("{name} has the flag {flag}"),
                    format!("{name}'s flags: {}", listed(&flags)),
                )
            }
            Claim::Refused => finding(
                refusal.is_some(),
                "the shard refuses".to_owned(),
                refusal.unwrap_or("it allowed this"),
            ),
            Claim::Lua(code) => {
                let is_true = self.lua(&format!("return not not ({code}\n)"))?;
                finding(is_true, code.clone(), is_true)
            }
        })
    }

    /// The player's career and level.
    fn career(&self) -> (Career, u8) {
        self.simulation.inspect(|world| {
            let career = world.mobile(self.my_id()).map(|it| it.career().clone());
            let career = career.unwrap_or_default();
            let level = world.catalog().level_at(career.experience);
            (career, level)
        })
    }

    fn heard(&mut self, text: &str) -> Finding {
        let (claim, wanted) = (
            format!("{} hears {}", self.name(), quoted(text)),
            folded(text),
        );
        let actor = self.me_mut();
        let searched = actor.searched.entry(text.to_owned()).or_default();
        let unread = actor.heard[*searched..].iter();
        *searched += unread
            .take_while(|line| !folded(line).contains(&wanted))
            .count();
        if let Some(line) = actor.heard.get(*searched) {
            return finding(true, claim, quoted(line));
        }
        let lines = &self.me().heard;
        let last = &lines[lines.len().saturating_sub(HEARD_SHOWN)..];
        finding(
            false,
            claim,
            format!("{} heard {}", self.name(), listed(last.iter().map(quoted))),
        )
    }

    fn holds(&mut self, holder: &Thing, item: &Thing, bounds: &Bounds) -> Played<Finding> {
        let (subject, serials) = match holder.meaning {
            Meaning::Me => (
                format!("{} has", self.name()),
                self.contents(self.me().serial),
            ),
            // A bank box that has not been made yet is an empty one.
            Meaning::Bank if self.own(holder).is_none() => ("bank holds".to_owned(), Vec::new()),
            _ => {
                let serial = self.find_anywhere(holder)?;
                (format!("{} holds", holder.name), self.contents(serial))
            }
        };
        Ok(self.counted(&subject, item, bounds, &serials))
    }

    fn counted(
        &self,
        subject: &str,
        thing: &Thing,
        bounds: &Bounds,
        serials: &[Serial],
    ) -> Finding {
        let (count, name) = (self.count(thing, serials), &thing.name);
        let actual = match count {
            0 if !serials.is_empty() => format!("{subject} no {name}, but {}", self.tally(serials)),
            _ => format!("{subject} {count} {name}"),
        };
        finding(
            bounds.contains(count),
            format!("{subject} {bounds} {name}"),
            actual,
        )
    }

    fn dead(&mut self, thing: &Thing) -> Played<Finding> {
        let known = self
            .own(thing)
            .or_else(|| self.met.get(&thing.name).copied());
        let serial = known.map_or_else(|| self.find(thing), Ok)?;
        let Some(id) = MobileId::from_serial(serial) else {
            return trouble(
                "impossible",
                "only a mobile can be dead",
                "a mobile",
                self.describe(serial),
            );
        };
        let hits = self.simulation.inspect(|world| {
            world
                .mobile(id)
                .filter(|it| !it.is_dead())
                .map(|it| it.pools.hits)
        });
        let name = if serial == self.me().serial {
            self.name()
        } else {
            &thing.name
        };
        let claim = format!("{name} is dead");
        Ok(match hits {
            Some(hits) => finding(
                false,
                claim,
                format!("{name} lives, with {hits} hit points"),
            ),
            None => finding(true, claim.clone(), claim),
        })
    }

    fn stands(&mut self, place: &Place) -> Played<Finding> {
        let here = self.here();
        let from = self
            .me()
            .came_from
            .filter(|_| matches!(place, Place::Away(_)));
        let spot = self.locate(place, from.unwrap_or(here))?;
        let (is_there, words) = match place {
            Place::Point { .. } => (here == spot, "at"),
            Place::Away(_) => (here.is_within(0, spot), "at"),
            Place::Named(_) | Place::By(_) => (here.is_within(NEAR_A_NAME, spot), "by"),
        };
        let name = self.name();
        Ok(finding(
            is_there,
            format!("{name} is {words} {spot}"),
            format!("{name} is at {here}"),
        ))
    }

    fn is_open(&self, window: Window) -> bool {
        let view = self.view();
        match window {
            Window::Gump => !view.gumps.is_empty(),
            Window::Book => !view.books.is_empty(),
            Window::Cursor => view.target_cursor.is_some(),
            Window::Prompt => view.prompt.is_some(),
            Window::HuePicker => view.hue_picker.is_some(),
            Window::Trade => view.trade.is_some(),
            Window::Shop => view.shop.is_some(),
        }
    }

    /// The cover and every page.
    fn read_book(&mut self) -> Played<Option<Vec<String>>> {
        let Some(serial) = self.me().book else {
            return Ok(None);
        };
        let pages = self.view().books.get(&serial).map_or(0, |it| it.page_count);
        for page in 1..=pages {
            self.answer(|client| client.turn_to_page(serial, page))?;
        }
        Ok(self.view().books.get(&serial).map(|book| {
            let lines: Vec<_> = book.pages.values().flatten().map(String::as_str).collect();
            vec![book.title.clone(), book.author.clone(), lines.join(" ")]
        }))
    }

    fn read_tooltip(&mut self, thing: &Thing) -> Played<Option<Vec<String>>> {
        let serial = self.find(thing)?;
        self.uncover(serial)?;
        self.play(|client| client.ask_tooltip(serial))?;
        Ok(self.view().tooltip(serial).map(|tooltip| {
            let lines = tooltip
                .lines
                .iter()
                .map(|line| match line.arguments.as_str() {
                    "" => format!("#{}", line.cliloc),
                    text => without_tags(&text.replace('\n', " | ")),
                });
            lines.collect()
        }))
    }

    fn status(&mut self, key: &str) -> Played<f64> {
        let me = self.me().serial;
        self.play(|client| client.ask_status(me))?;
        let (Some(status), Some(player)) = (self.view().status, self.view().player()) else {
            return trouble(
                "impossible",
                "the shard sent no status",
                "a status window",
                "none",
            );
        };
        Ok(match key {
            "strength" => status.strength.into(),
            "dexterity" => status.dexterity.into(),
            "intelligence" => status.intelligence.into(),
            "hits" => player.hits.current.into(),
            "hits_max" => player.hits.max.into(),
            "mana" => status.mana.current.into(),
            "mana_max" => status.mana.max.into(),
            "stamina" => status.stamina.current.into(),
            "stamina_max" => status.stamina.max.into(),
            "gold" => status.gold.into(),
            "weight" => status.weight.current.into(),
            "armor" => status.physical_resistance.into(),
            "fire_resistance" => status.fire_resistance.into(),
            "cold_resistance" => status.cold_resistance.into(),
            "poison_resistance" => status.poison_resistance.into(),
            "energy_resistance" => status.energy_resistance.into(),
            "damage_min" => status.min_damage.into(),
            "damage_max" => status.max_damage.into(),
            _ => unreachable!("the status window has no `{key}`"),
        })
    }

    fn skill(&mut self, skill: Skill) -> Played<f64> {
        self.play(Client::ask_skills)?;
        let tenths = self.view().skills.get(&skill).map_or(0, |it| it.value);
        Ok(f64::from(tenths) / 10.0)
    }
}

/// Whether a window, if it is open, has the text in one of its parts.
fn shows(window: &str, text: &str, parts: Option<Vec<impl AsRef<str>>>) -> Finding {
    let claim = format!("the {window} shows {}", quoted(text));
    let Some(parts) = parts else {
        return finding(false, claim, format!("no {window} is open"));
    };
    let (parts, wanted) = (parts.iter().map(AsRef::as_ref), folded(text));
    let holds = parts.clone().any(|part| folded(part).contains(&wanted));
    finding(
        holds,
        claim,
        format!("it shows {}", listed(parts.map(|it| quoted(it.trim())))),
    )
}
