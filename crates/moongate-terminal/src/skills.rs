//! Using skills, and keeping pets.

use moongate_values::{Layer, Named, Serial, Skill};

use crate::session::{BEAT, Done, cannot};
use crate::things::{around, pick};
use crate::{Link, Session, Tone};

/// Longer than an attempt at taming takes.
const MAX_TAMING_BEATS: u32 = 100;
const ARMS_LENGTH: u16 = 2;

impl<L: Link> Session<L> {
    /// `NAME [on THING]`.
    pub(crate) fn use_skill(&mut self, words: &str) -> Done {
        let (name, target) = around(words, &["on"]);
        let names = Vec::from_iter(Skill::ALL.iter().map(|it| it.name().replace('_', " ")));
        let exact = names.iter().position(|it| it.eq_ignore_ascii_case(name));
        let Some(skill) = exact
            .or_else(|| pick(name, &names))
            .map(|it| Skill::ALL[it])
        else {
            return cannot(format!("There is no skill `{name}`."));
        };
        let target = target.map(|it| self.find(it)).transpose()?;
        self.use_skill_on(skill, target)
    }

    /// Keeps up with the creature for as long as the player coaxes it.
    pub(crate) fn tame(&mut self, words: &str) -> Done {
        let beast = self.find_among(words, Self::mobiles, "You see nobody called")?;
        self.use_skill_on(Skill::AnimalTaming, Some(beast))?;
        for _ in 0..MAX_TAMING_BEATS {
            let is_coaxing = self.has_last_word && !self.link.is_interrupted();
            let at = self.point_of(beast).filter(|_| is_coaxing);
            let Some(at) = at else { break };
            if at.distance(self.me().at) <= ARMS_LENGTH || self.step_toward(at)?.is_none() {
                self.pass(BEAT)?;
            }
        }
        Ok(())
    }

    pub(crate) fn ride(&mut self, words: &str) -> Done {
        let beast = self.find_among(words, Self::mobiles, "You see nobody called")?;
        let (name, was_mounted) = (self.name(beast), self.is_mounted());
        self.approach(beast, 1)?;
        self.act(|client| client.double_click(beast))?;
        if was_mounted || !self.is_mounted() {
            return cannot(format!("You cannot ride {name}."));
        }
        self.show(Tone::Plain, format!("You mount {name}."));
        Ok(())
    }

    pub(crate) fn dismount(&mut self) -> Done {
        if !self.is_mounted() {
            return cannot("You are not riding.");
        }
        let me = self.me().serial;
        self.act(|client| client.double_click(me))?;
        self.show(Tone::Plain, "You dismount.");
        Ok(())
    }

    /// `PET to NAME`.
    pub(crate) fn rename(&mut self, words: &str) -> Done {
        let (pet, Some(name)) = around(words, &["to"]) else {
            return cannot("Type `rename PET to NAME`.");
        };
        let pet = self.find_among(pet, Self::mobiles, "You see nobody called")?;
        self.act(|client| client.rename(pet, name))?;
        self.show(Tone::Plain, format!("Its name is {}.", self.name(pet)));
        Ok(())
    }

    pub(crate) fn is_mounted(&self) -> bool {
        self.view().worn(Layer::Mount).is_some()
    }

    fn use_skill_on(&mut self, skill: Skill, target: Option<Serial>) -> Done {
        let Some(target) = target else {
            return self.act(|client| client.use_skill(skill));
        };
        self.approach(target, ARMS_LENGTH)?;
        self.link.with_client(|client| client.use_skill(skill));
        self.link.sync()?;
        // Without a cursor, the shard has said why.
        self.act(|client| _ = client.target(target))
    }
}
