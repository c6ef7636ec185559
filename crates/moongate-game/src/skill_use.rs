//! Skills that are used from the skill window, and the states that they put a player in.

use std::time::Duration;

use moongate_script::Outcome;
use moongate_values::{Named, Skill};
use moongate_world::{Mobile, MobileId};

use crate::messages::Message;
use crate::scripting::skills::use_skill;
use crate::state::State;

const MAX_DELAY_SECONDS: f64 = 3600.0;
const USUAL_DELAY_SECONDS: f64 = 1.0;

#[derive(Default)]
pub(crate) struct SkillUse {
    /// The steps that they can still take and stay hidden.
    pub(crate) stealth_steps: u16,
    pub(crate) is_meditating: bool,
}

impl State {
    /// `request` is the client's text, which starts with the skill's number.
    pub(crate) fn request_skill(&mut self, player: MobileId, request: &str) {
        let number = request
            .split_whitespace()
            .next()
            .and_then(|it| it.parse().ok());
        let Some(skill) = number.and_then(Skill::from_number) else {
            return self.tell(player, Message::SkillHasNoUse, &[]);
        };
        if self.is_dead(player) {
            return self.tell(player, Message::NotWhileDead, &[]);
        }
        if self
            .skill_rests
            .get(&player)
            .is_some_and(|until| *until > self.now.uptime)
        {
            return self.tell(player, Message::SkillNotReady, &[]);
        }
        self.queue.then(move |host| {
            let outcome = use_skill(host, skill.name(), player);
            let mut state = host.state().borrow_mut();
            if outcome == Outcome::Missing {
                return state.tell(player, Message::SkillHasNoUse, &[]);
            }
            let given = outcome.returned().flatten().and_then(|it| it.0);
            let given = given.filter(|it| (0.0..=MAX_DELAY_SECONDS).contains(it));
            let usual = state.catalog().skill(skill).map(|it| it.delay);
            let seconds = given.or(usual).unwrap_or(USUAL_DELAY_SECONDS);
            let until = state.now.uptime + Duration::from_secs_f64(seconds);
            state.skill_rests.insert(player, until);
        });
    }

    /// A step ends a player's hiding, unless it is one of those that Stealth has earned.
    pub(crate) fn step_in_sight(&mut self, id: MobileId, is_hasty: bool) {
        self.end_meditation(id);
        if self.world.mobile(id).is_none_or(|it| !it.hidden) {
            return;
        }
        let skills = self.players.get_mut(&id).map(|it| &mut it.skills);
        match skills.filter(|it| it.stealth_steps > 0 && !is_hasty) {
            Some(skills) => skills.stealth_steps -= 1,
            None => self.reveal(id),
        }
    }

    pub(crate) fn is_meditating(&self, id: MobileId) -> bool {
        (self.players.get(&id)).is_some_and(|it| it.skills.is_meditating)
    }

    pub(crate) fn end_meditation(&mut self, id: MobileId) {
        let skills = self.players.get_mut(&id).map(|it| &mut it.skills);
        if skills.is_some_and(|it| std::mem::take(&mut it.is_meditating)) {
            self.tell(id, Message::MeditationEnds, &[]);
        }
    }

    pub(crate) fn end_meditation_if_rested(&mut self, id: MobileId) {
        let is_rested = |it: &Mobile| it.pools.mana >= it.full_pools().mana;
        if self.is_meditating(id) && self.world.mobile(id).is_some_and(is_rested) {
            self.end_meditation(id);
        }
    }

    /// For a mobile that is seen again.
    pub(crate) fn end_stealth(&mut self, id: MobileId) {
        if let Some(player) = self.players.get_mut(&id) {
            player.skills.stealth_steps = 0;
        }
    }
}
