//! Classes, experience, levels and flags.

use moongate_templates::DEFAULT_CLASS;
use moongate_world::{Career, MobileId};

use crate::messages::Message;
use crate::state::State;

impl State {
    /// The id of a mobile's class, which the catalog has.
    pub(crate) fn class_of(&self, id: MobileId) -> &str {
        let own = match self.world.npc_template(id) {
            Some(template) => template.class.iter().flatten().next(),
            None => (self.world.mobile(id)).and_then(|it| it.career().class.as_ref()),
        };
        let own = own.filter(|class| self.catalog().class(class).is_some());
        own.map_or(DEFAULT_CLASS, String::as_str)
    }

    /// The name by which players know a mobile's class.
    pub(crate) fn class_name_of(&self, id: MobileId) -> String {
        let class = self.catalog().class(self.class_of(id));
        class.map(|it| it.name.clone()).unwrap_or_default()
    }

    /// `None` for an NPC whose template has no `level`.
    pub(crate) fn level_of(&self, id: MobileId) -> Option<u8> {
        match self.career_of(id) {
            Some(career) => Some(self.catalog().level_at(career.experience)),
            None => self.world.npc_template(id)?.level,
        }
    }

    /// `None` for an NPC.
    pub(crate) fn career_of(&self, id: MobileId) -> Option<&Career> {
        let character = self.world.mobile(id).filter(|it| it.npc.is_none());
        character.map(|it| it.career())
    }

    /// Changes a character's career, and tells its player what it has gained. False for an NPC.
    pub(crate) fn edit_career(&mut self, id: MobileId, edit: impl FnOnce(&mut Career)) -> bool {
        let standing = |state: &Self| {
            let experience = state.career_of(id)?.experience;
            Some((experience, state.level_of(id)?, state.class_name_of(id)))
        };
        let Some(before) = standing(self) else {
            return false;
        };
        self.edit_mobile(id, |mobile| mobile.edit_career(edit));
        let Some((experience, level, class)) = standing(self) else {
            return false;
        };
        if experience > before.0 {
            self.tell(id, Message::GainedExperience, &[&(experience - before.0)]);
        }
        if level > before.1 {
            self.tell(id, Message::ReachedLevel, &[&level]);
        }
        if class != before.2 {
            self.tell(id, Message::NewClass, &[&class]);
        }
        true
    }

    /// False for an NPC.
    pub(crate) fn grant_experience(&mut self, id: MobileId, amount: u32) -> bool {
        self.edit_career(id, |career| {
            career.experience = career.experience.saturating_add(amount.into());
        })
    }

    pub(crate) fn grant_kill_experience(&mut self, killer: MobileId, victim: MobileId) {
        let template = self.world.npc_template(victim);
        if let Some(worth @ 1..) = template.map(|it| self.catalog().kill_experience(it)) {
            self.grant_experience(killer, worth);
        }
    }
}
