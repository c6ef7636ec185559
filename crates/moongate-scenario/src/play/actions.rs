//! Carries out the action of a step.

use std::time::Duration;

use moongate_client::{Client, NotAsked, Sheet};
use moongate_protocol::SpeechKind;

use super::gumps;
use super::plan::{Action, Place, Thing};
use super::stage::Stage;
use super::words::listed;
use super::{Played, trouble};

const MOMENT: Duration = Duration::from_millis(250);
const MOST_MOMENTS_OF_A_SPELL: u32 = 90;
const SPELL_RECOVERY: Duration = Duration::from_millis(750);

/// `Err` says how the shard refused, which a step may expect.
pub(super) type Granted = Result<(), String>;

impl Stage {
    pub(super) fn act(&mut self, action: &Action) -> Played<Granted> {
        match action {
            Action::Walk(place) => return self.walk(place),
            Action::Take(goods, container) => return self.take(goods, container.as_ref()),
            Action::Drop(goods, place) => return self.drop(goods, place),
            Action::Put(goods, container) => return self.put(goods, container),
            Action::Give(goods, receiver) => return self.give(goods, receiver),
            Action::Equip(thing) => return self.equip(thing),
            Action::Unequip(thing) => return self.unequip(thing),
            Action::Deal(deal, goods, vendor) => return self.deal(*deal, goods, vendor.as_ref()),
            Action::Menu(cliloc, thing) => return self.choose(*cliloc, thing),
            Action::Console(line) => return self.console(line),
            Action::Speak(kind, text) => self.speak(*kind, text),
            Action::Use(thing) => self.double_click(thing),
            Action::UseSkill(skill) => self.play(|client| client.use_skill(*skill)),
            Action::Target(place) => self.target(place),
            Action::Attack { foe, .. } => self.attack(foe),
            Action::Cast(spell, aim) => self.cast(*spell, aim.as_ref()),
            Action::Press(answer) => {
                let Some(gump) = self.view().gumps.last() else {
                    return self.not_shown(NotAsked("gump"));
                };
                let reply = gumps::reply(Sheet::of(gump), answer)?;
                self.play(|client| client.reply_to_gump(reply))
            }
            Action::Answer(text) => self.answer(|client| client.answer_prompt(Some(text))),
            Action::PickHue(hue) => self.answer(|client| client.pick_hue(*hue)),
            Action::AcceptTrade => self.answer(|client| client.accept_trade(true)),
            Action::Cancel => self.answer(|client| {
                (client.cancel_target())
                    .or_else(|_| client.answer_prompt(None))
                    .or_else(|_| client.cancel_trade())
                    .or(Err(NotAsked("target cursor, prompt or trade")))
            }),
            Action::Wait(time) => self.pass(*time),
            Action::Relog(away) => self.relog(*away),
            Action::Restart(away) => {
                self.simulation.shut_down();
                self.start_again(*away)
            }
            Action::Crash(away) => self.start_again(*away),
            Action::Make(making, name) => self.make(making, name.as_deref()),
            Action::Go(place, map) => self.go(place, *map),
            Action::Set(numbers, thing) => self.set(numbers, thing),
            Action::Lua(code) => self.lua(&format!("(function() {code}\nend)()")).map(drop),
        }
        .map(Ok)
    }

    /// Does something in a window or with a cursor, which must be on the screen.
    pub(super) fn answer(
        &mut self,
        action: impl FnOnce(&mut Client) -> Result<(), NotAsked>,
    ) -> Played {
        self.play(action)?
            .or_else(|missing| self.not_shown(missing))
    }

    pub(super) fn not_shown<T>(&self, NotAsked(what): NotAsked) -> Played<T> {
        let message = format!("{} is shown no {what}", self.name());
        trouble("impossible", message, format!("a {what}"), self.screen())
    }

    fn speak(&mut self, kind: SpeechKind, text: &str) -> Played {
        self.me_mut().said = Some(text.to_owned());
        self.play(|client| match kind {
            SpeechKind::Whisper => client.whisper(text),
            SpeechKind::Yell => client.yell(text),
            _ => client.say(text),
        })
    }

    fn double_click(&mut self, thing: &Thing) -> Played {
        let serial = self.find(thing)?;
        self.uncover(serial)?;
        self.play(|client| client.double_click(serial))
    }

    fn target(&mut self, place: &Place) -> Played {
        if let Place::By(thing) = place {
            let serial = self.find(thing)?;
            self.uncover(serial)?;
            return self.answer(|client| client.target(serial));
        }
        let spot = self.locate(place, self.here())?;
        self.answer(|client| client.target_ground(spot.point))
    }

    /// A spell that the shard refuses or that is disturbed brings no cursor, and is not aimed.
    fn cast(&mut self, spell: u8, aim: Option<&Place>) -> Played {
        self.play(|client| client.cast(spell.into()))?;
        for _ in 0..MOST_MOMENTS_OF_A_SPELL {
            if !self.view().is_held_still() {
                break;
            }
            self.pass(MOMENT)?;
        }
        if let Some(place) = aim.filter(|_| self.view().target_cursor.is_some()) {
            self.target(place)?;
        }
        self.pass(SPELL_RECOVERY)
    }

    fn attack(&mut self, thing: &Thing) -> Played {
        let serial = self.find(thing)?;
        self.play(|client| {
            client.set_war_mode(true);
            client.attack(serial);
        })
    }

    pub(super) fn choose(&mut self, cliloc: u32, thing: &Thing) -> Played<Granted> {
        let serial = self.find(thing)?;
        self.uncover(serial)?;
        self.play(|client| client.ask_context_menu(serial))?;
        let menu = self
            .view()
            .context_menu
            .iter()
            .filter(|it| it.serial == serial);
        let entries = menu.flat_map(|it| &it.entries);
        let Some(index) = entries
            .clone()
            .find(|it| it.cliloc == cliloc)
            .map(|it| it.index)
        else {
            return Ok(Err(format!(
                "the menu offers {}",
                listed(entries.map(|it| it.cliloc))
            )));
        };
        self.answer(|client| client.choose(index)).map(Ok)
    }
}
