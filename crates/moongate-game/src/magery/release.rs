//! The instant in which a spell takes effect: everything is checked anew, then paid for, and only
//! then is the spell's script run.

use moongate_content::Spell;
use moongate_script::{Host, Outcome};
use moongate_values::{Graphic, Notoriety, Serial, Skill, SpellTarget};
use moongate_world::{Change, Holder, ItemId, Items, MobileId, Spot};

use super::{Cast, RANGE, script_path, spell};
use crate::enchantments::Enchantment;
use crate::messages::Message;
use crate::reach::OutOfReach;
use crate::scripting::spell::{CAST, CHECK, SpellAim, SpellInfo};
use crate::state::State;

const MANA: [u16; 8] = [4, 6, 9, 11, 14, 20, 40, 50];
/// The Magery from which each circle can succeed. A scroll counts as two circles lower, so the
/// first circle is the third entry.
const LEAST_SKILL: [f64; 10] = [-50.0, -30.0, 0.0, 10.0, 20.0, 30.0, 40.0, 50.0, 60.0, 70.0];
/// With this many points more it always does.
const SKILL_SPAN: f64 = 40.0;
const FIZZLE: Graphic = Graphic(0x3735);
const FIZZLE_SOUND: u16 = 0x5C;
const REFLECTION: Graphic = Graphic(0x37B9);

/// What the caster pointed at.
#[derive(Clone, Copy)]
pub(crate) enum Aim {
    Nothing,
    Object(Serial),
    Place(Spot),
}

/// An aim that suits the spell, and is in range and in sight.
#[derive(Clone, Copy)]
enum Mark {
    Caster,
    Mobile(MobileId),
    Item(ItemId),
    Place,
}

pub(crate) fn mana_of(spell: &Spell) -> u16 {
    (spell.mana).unwrap_or(MANA[usize::from(spell.circle) - 1])
}

impl State {
    pub(super) fn release_spell(&self, id: MobileId, cast: Cast, aim: Aim) {
        let catalog = self.catalog().clone();
        self.queue.then(move |host| {
            let known =
                spell(&catalog, cast.spell).filter(|it| host.has_hook(&it.key, CAST.name()));
            let released = (known.ok_or(Message::SpellUnknown))
                .and_then(|spell| take_effect(host, id, spell, cast.scroll, aim));
            if let Err(why) = released {
                host.state().borrow_mut().tell(id, why, &[]);
            }
        });
    }

    /// Whether the caster is able to cast the spell, and has what it takes.
    pub(super) fn check_means(
        &self,
        id: MobileId,
        spell: &Spell,
        scroll: Option<ItemId>,
    ) -> Result<(), Message> {
        let mobile = self.world.mobile(id).filter(|it| it.is_on_map());
        let mobile = mobile
            .filter(|_| !self.is_dead(id))
            .ok_or(Message::NotWhileDead)?;
        let has_script = self.catalog().scripts().contains_key(&script_path(spell));
        let is_known = scroll.is_some() || self.is_npc(id) || self.has_in_a_book(id, spell.id);
        let obstacles = [
            (self.is_choosing_scores(id), Message::ScoresFirst),
            (!spell.enabled || !has_script, Message::SpellUnknown),
            (self.is_in_jail(id), Message::NoSpellsInJail),
            (mobile.frozen, Message::NoSpellsWhileFrozen),
            (!is_known, Message::NotInBook),
            (mobile.pools.mana < mana_of(spell), Message::NotEnoughMana),
        ];
        if let Some((_, why)) = obstacles.into_iter().find(|(applies, _)| *applies) {
            return Err(why);
        }
        match scroll {
            Some(scroll) => self.plan_reading(id, scroll).map(drop),
            None => self.plan_reagents(id, spell).map(drop),
        }
    }

    /// Helping an outlaw is a player's crime.
    pub(crate) fn aid(&mut self, helper: MobileId, id: MobileId) {
        let standing = self.notoriety_of(id);
        let is_outlaw = matches!(standing, Some(Notoriety::Criminal | Notoriety::Murderer));
        if is_outlaw && helper != self.principal(id) && !self.is_npc(helper) {
            self.commit_crime(helper);
        }
    }

    /// Unlike a weapon, a spell may be turned on oneself.
    pub(crate) fn can_harm(&self, caster: MobileId, id: MobileId) -> bool {
        self.can_fight(caster, id) || caster == id && !self.is_dead(id) && !self.keeps_peace(id, id)
    }

    fn plan_reading(&self, id: MobileId, scroll: ItemId) -> Result<Change, Message> {
        let item = self
            .world
            .item(scroll)
            .filter(|_| self.has_at_hand(id, scroll));
        let left = item.ok_or(Message::ScrollNotInPack)?.amount - 1;
        let mut plan = self.plan();
        (plan.set_amount(scroll, left)).map_err(|_| Message::ScrollNotInPack)?;
        Ok(plan.finish())
    }

    fn plan_reagents(&self, id: MobileId, spell: &Spell) -> Result<Change, Message> {
        let mut plan = self.plan();
        for reagent in spell.reagents.iter().filter(|_| !self.is_npc(id)) {
            let backpack = self.backpack(id).ok_or(Message::NoReagents)?;
            let piles = (self.world.descendants(Holder::Item(backpack))).filter(|(pile, item)| {
                self.passes_for(item, &reagent.template) && self.has_at_hand(id, *pile)
            });
            let mut needed = reagent.amount;
            for (pile, _) in piles {
                let amount = plan.item(pile).map_or(0, |it| it.amount);
                let taken = amount.min(needed);
                if taken > 0 && plan.set_amount(pile, amount - taken).is_ok() {
                    needed -= taken;
                }
            }
            if needed > 0 {
                return Err(Message::NoReagents);
            }
        }
        Ok(plan.finish())
    }

    fn has_at_hand(&self, id: MobileId, item: ItemId) -> bool {
        let outermost = self.world.outermost(item).map(|(outer, _)| outer);
        outermost == self.backpack(id) && self.reach(id, item, 0).is_ok()
    }

    fn check_aim(&self, id: MobileId, spell: &Spell, aim: Aim) -> Result<(Mark, Spot), Message> {
        let here = self.spot_of(id).ok_or(Message::NotWhileDead)?;
        let (mobile, item, there) = match aim {
            Aim::Nothing => (None, None, Some(here)),
            Aim::Place(spot) => (None, None, Some(spot)),
            Aim::Object(serial) => {
                let mobile = MobileId::from_serial(serial).filter(|it| self.perceives(id, *it));
                let item = ItemId::from_serial(serial);
                let of_item = || self.spot_of_place(self.world.item(item?)?.place);
                (
                    mobile,
                    item,
                    mobile.map_or_else(of_item, |it| self.spot_of(it)),
                )
            }
        };
        let there = there.ok_or(Message::OutOfSight)?;
        let (mark, there) = match (spell.target, mobile, item) {
            (SpellTarget::None, ..) => (Mark::Caster, here),
            (SpellTarget::Mobile, Some(mobile), _) => (Mark::Mobile(mobile), there),
            (SpellTarget::Item, _, Some(item)) => (Mark::Item(item), there),
            // The height of bare land is the client's word.
            (SpellTarget::Location, ..) => (Mark::Place, self.footing_near(there)),
            _ => return Err(Message::WrongTarget),
        };
        match mark {
            Mark::Item(item) => self.reach(id, item, RANGE).map_err(|why| match why {
                OutOfReach::NotYours => Message::NotYours,
                OutOfReach::HeldForRent => Message::HeldForRent,
                OutOfReach::Locked => Message::DoorLocked,
                OutOfReach::TooFar => Message::TooFar,
                _ => Message::OutOfSight,
            })?,
            _ if !here.is_within(RANGE, there) => return Err(Message::TooFar),
            _ if here != there && !self.has_sight_of_eyes(here, there) => {
                return Err(Message::OutOfSight);
            }
            _ => {}
        }
        match mark {
            _ if !spell.harmful => Ok((mark, there)),
            _ if self.keeps_peace(id, mobile.unwrap_or(id)) => Err(Message::Peaceful),
            Mark::Mobile(it) if self.is_invulnerable(it) => Err(Message::Invulnerable),
            Mark::Mobile(it) if !self.can_harm(id, it) => Err(Message::WrongTarget),
            _ => Ok((mark, there)),
        }
    }

    /// Reagents burn even if the spell fizzles; mana and a scroll are spent only if it works.
    fn pay(&mut self, id: MobileId, spell: &Spell, scroll: Option<ItemId>) -> Result<(), Message> {
        self.free_hands(id)?;
        if scroll.is_none() {
            self.apply(self.plan_reagents(id, spell)?);
        }
        if spell.harmful {
            self.check_skill(id, Skill::EvaluatingIntelligence, 0.0, 100.0);
        }
        let least = LEAST_SKILL[usize::from(spell.circle) + 1 - 2 * usize::from(scroll.is_some())];
        if !self.check_skill(id, Skill::Magery, least, least + SKILL_SPAN) {
            self.show_on(id, FIZZLE, FIZZLE_SOUND);
            return Err(Message::Fizzles);
        }
        if let Some(scroll) = scroll {
            self.apply(self.plan_reading(id, scroll)?);
        }
        self.change_pools(id, |pools| {
            pools.mana = pools.mana.saturating_sub(mana_of(spell))
        });
        // Mana and places are otherwise written late, and a crash would part them from the reagents.
        self.edit_mobile(id, |_| {});
        Ok(())
    }

    /// Answers for the act before the law, and turns a spell that is reflected.
    fn meet_target(&mut self, id: MobileId, spell: &Spell, mark: Mark, target: &mut SpellAim) {
        self.reveal(id);
        let Mark::Mobile(other) = mark else { return };
        if spell.harmful {
            self.aggress(id, other);
        } else {
            self.aid(id, other);
        }
        if spell.reflectable && other != id && self.disenchant(other, Enchantment::Reflection) {
            self.show_on(other, REFLECTION, 0);
            let here = self.spot_of(id);
            *target = here.map_or(target.clone(), |here| {
                SpellAim::new("mobile", Some(id.serial()), here)
            });
            target.reflected_by = Some(other.serial());
        }
    }
}

fn take_effect(
    host: &Host<State>,
    id: MobileId,
    spell: &Spell,
    scroll: Option<ItemId>,
    aim: Aim,
) -> Result<(), Message> {
    let describe = || {
        let state = host.state().borrow();
        state.check_means(id, spell, scroll)?;
        let (mark, spot) = state.check_aim(id, spell, aim)?;
        let (kind, serial) = match mark {
            Mark::Caster => ("none", None),
            Mark::Mobile(mobile) => ("mobile", Some(mobile.serial())),
            Mark::Item(item) => ("item", Some(item.serial())),
            Mark::Place => ("location", None),
        };
        Ok((mark, SpellAim::new(kind, serial, spot)))
    };
    let caster = id.serial();
    let arguments = |target| (caster, target, SpellInfo::from(spell));
    let answer = host.call(&spell.key, &CHECK, arguments(describe()?.1), caster);
    match answer {
        Outcome::Failed => return Err(Message::SpellUnknown),
        Outcome::Returned(Some(why)) if host.state().borrow_mut().voice_refusal(id, &why) => {
            return Ok(());
        }
        _ => {}
    }
    // The script may have changed anything.
    let (mark, mut target) = describe()?;
    let mut state = host.state().borrow_mut();
    state.pay(id, spell, scroll)?;
    state.meet_target(id, spell, mark, &mut target);
    drop(state);
    host.call(&spell.key, &CAST, arguments(target), caster);
    Ok(())
}
