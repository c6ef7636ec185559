//! NPCs who teach skills for gold: a quote first, then a pile dropped on them.

use std::collections::BTreeMap;
use std::time::Duration;

use moongate_values::{Lock, Named, Skill};
use moongate_world::{ItemId, Items, Mobile, MobileId, Place};

use crate::gold::is_coin;
use crate::messages::Message;
use crate::reach::ARMS_LENGTH;
use crate::state::State;

/// In tenths of a point, each of which costs one gold.
const LEAST_TO_TEACH: u16 = 600;
const MOST_TAUGHT: u16 = 420;
/// How many tiles away an NPC names a price.
const QUOTE_RANGE: u16 = 8;
/// After this, gold that is dropped on the NPC is no longer taken to be for a lesson.
const QUOTE_LIFETIME: Duration = Duration::from_mins(5);

/// The skill for which each NPC near a player last named a price, and the uptime then.
pub(crate) type Quotes = BTreeMap<MobileId, (Skill, Duration)>;

impl State {
    /// The skills in which an NPC can take a player further than they are.
    pub(crate) fn teachable_skills(&self, npc: MobileId, pupil: MobileId) -> Vec<Skill> {
        let (Some(teacher), Some(pupil)) = (self.world.mobile(npc), self.world.mobile(pupil))
        else {
            return Vec::new();
        };
        let skills = Skill::ALL.iter().copied();
        skills
            .filter(|it| gap(teacher, pupil, *it).is_ok())
            .collect()
    }

    /// Has an NPC name the price of a lesson, or say why there is none.
    pub(crate) fn quote_lesson(&mut self, npc: MobileId, pupil: MobileId, skill: Skill) -> bool {
        if !self.can_deal_with(npc, pupil, QUOTE_RANGE) {
            return false;
        }
        let lesson = self.lesson(npc, pupil, skill);
        let mut quotes = self.quotes(pupil).map(std::mem::take).unwrap_or_default();
        quotes.retain(|other, _| *other != npc && self.can_deal_with(*other, pupil, QUOTE_RANGE));
        quotes.extend(lesson.is_ok().then_some((npc, (skill, self.now.uptime))));
        if let Some(kept) = self.quotes(pupil) {
            *kept = quotes;
        }
        let name = self.skill_name(skill);
        match lesson {
            Ok(price) => self.answer_as(npc, Message::LessonPrice, &[&name, &price]),
            Err(why) => self.answer_as(npc, why, &[&name]),
        }
        lesson.is_ok()
    }

    /// Gives the lesson that was quoted, for as much of a pile of gold as it needs. False unless
    /// there is a quote and the pile is gold in the pupil's hands.
    pub(crate) fn pay_for_lesson(&mut self, npc: MobileId, pupil: MobileId, pile: ItemId) -> bool {
        let Some(offered) = self.gold_offered(npc, pupil, pile) else {
            return false;
        };
        let Some(skill) = self.forget_quote(npc, pupil) else {
            return false;
        };
        let name = self.skill_name(skill);
        let tenths = match self.lesson(npc, pupil, skill) {
            Ok(price) => price.min(offered),
            Err(why) => {
                self.answer_as(npc, why, &[&name]);
                return true;
            }
        };
        if (self.change_items(|plan| plan.set_amount(pile, offered - tenths))).is_err() {
            return false;
        }
        self.raise_skill(pupil, skill, tenths);
        self.answer_as(npc, Message::LessonGiven, &[]);
        let points = format!("{:.1}", self.skill_of(pupil, skill));
        self.tell(pupil, Message::SkillTaught, &[&name, &points, &tenths]);
        true
    }

    pub(crate) fn forget_quote(&mut self, npc: MobileId, pupil: MobileId) -> Option<Skill> {
        let (skill, named_at) = self.quotes(pupil)?.remove(&npc)?;
        (self.now.uptime < named_at + QUOTE_LIFETIME).then_some(skill)
    }

    /// Whether a living player is near an NPC and has it in sight.
    pub(crate) fn can_deal_with(&self, npc: MobileId, player: MobileId, range: u16) -> bool {
        let spots = self.spot_of(player).zip(self.spot_of(npc));
        self.players.contains_key(&player)
            && !self.is_dead(player)
            && spots.is_some_and(|(here, there)| here.is_within(range, there))
            && self.is_at_the_counter_of(npc, player)
    }

    /// The size of a pile, if it is gold that a player can hand to an NPC.
    pub(crate) fn gold_offered(&self, npc: MobileId, giver: MobileId, pile: ItemId) -> Option<u16> {
        let item = self.world.item(pile)?;
        let is_at_hand = match item.place {
            Place::Held(holder, _) => holder == giver && self.item_on_offer == Some(pile),
            _ => self.world.carrier(pile) == Some(giver) && self.reach(giver, pile, 0).is_ok(),
        };
        let is_gold = is_coin(&self.world, item);
        (is_gold && is_at_hand && self.can_deal_with(npc, giver, ARMS_LENGTH))
            .then_some(item.amount)
    }

    /// As `data/skills.toml` has it.
    pub(crate) fn skill_name(&self, skill: Skill) -> String {
        let data = self.catalog().skill(skill);
        data.map_or_else(|| skill.name().to_owned(), |it| it.name.clone())
    }

    /// How many tenths an NPC can teach a player now.
    fn lesson(&self, npc: MobileId, pupil: MobileId, skill: Skill) -> Result<u16, Message> {
        let mobiles = self.world.mobile(npc).zip(self.world.mobile(pupil));
        let (teacher, pupil) = mobiles.ok_or(Message::CannotTeach)?;
        let gap = gap(teacher, pupil, skill)?;
        if pupil.skills[skill].lock != Lock::Up {
            return Err(Message::SkillNotRaised);
        }
        let staying = pupil.skills.iter().filter(|(_, it)| it.lock != Lock::Down);
        let staying: u32 = staying.map(|(_, it)| u32::from(it.value)).sum();
        match self.total_skill_cap().saturating_sub(staying) {
            0 => Err(Message::NoRoomToLearn),
            room => Ok(gap.min(room.try_into().unwrap_or(u16::MAX))),
        }
    }

    /// Skills that are locked down give way as far as the total cap demands.
    fn raise_skill(&mut self, id: MobileId, skill: Skill, tenths: u16) {
        let cap = self.total_skill_cap();
        let Some(skills) = self.world.mobile_mut(id).map(|it| &mut it.skills) else {
            return;
        };
        skills[skill].value += tenths;
        let total: u32 = skills.iter().map(|(_, it)| u32::from(it.value)).sum();
        let mut excess =
            u16::try_from(total.saturating_sub(cap)).map_or(tenths, |it| it.min(tenths));
        let mut changed = vec![skill];
        for &other in Skill::ALL {
            let level = &mut skills[other];
            let taken = excess.min(level.value);
            if level.lock == Lock::Down && taken > 0 {
                level.value -= taken;
                excess -= taken;
                changed.push(other);
            }
        }
        for skill in changed {
            self.send_skill(id, skill);
        }
    }

    fn total_skill_cap(&self) -> u32 {
        self.settings().ultima.skills.total_cap * 10
    }

    fn quotes(&mut self, pupil: MobileId) -> Option<&mut Quotes> {
        self.players.get_mut(&pupil).map(|it| &mut it.quotes)
    }
}

/// The tenths between what a pupil knows and the most that a teacher teaches.
fn gap(teacher: &Mobile, pupil: &Mobile, skill: Skill) -> Result<u16, Message> {
    let (mastery, level) = (teacher.skills[skill].value, pupil.skills[skill]);
    if mastery < LEAST_TO_TEACH {
        return Err(Message::CannotTeach);
    }
    let most = (mastery / 3).min(MOST_TAUGHT).min(level.cap);
    match most.saturating_sub(level.value) {
        0 => Err(Message::NothingLeftToTeach),
        gap => Ok(gap),
    }
}
