//! Dying, being a ghost, and being raised.

mod corpses;

use std::collections::BTreeMap;
use std::time::Duration;

use moongate_protocol::{Animation, DeathScreen, ShowDeath, WarMode};
use moongate_values::{BodyType, Gender, Layer, Race, Serial, SoundKind};
use moongate_world::{ItemId, Items, Limits, Mobile, MobileId, Place, Plan, Pools, Refusal};
use rand::{Rng, RngExt};

pub(crate) use self::corpses::{TEMPLATE as CORPSE_TEMPLATE, corpse_looks, is_corpse};
use crate::gumps::CloseReason;
use crate::messages::Message;
use crate::minting::{nature_of, random_place};
use crate::state::State;
use crate::timers::Timer;

pub(crate) const SHROUD_TEMPLATE: &str = "death_shroud";
pub(crate) const ROBE_TEMPLATE: &str = "death_robe";
const HITS_WHEN_RAISED: u16 = 10;
const RESURRECTION_SOUND: u16 = 0x214;
/// How long a human NPC falls before it is a corpse.
const FALL: Duration = Duration::from_millis(1500);
/// Each living body of a player with its ghost's: human, elf and gargoyle, the male first.
const GHOSTS: [(u16, u16); 6] = [
    (400, 402),
    (401, 403),
    (605, 607),
    (606, 608),
    (666, 694),
    (667, 695),
];

/// NPCs between the deadly blow and their removal.
#[derive(Default)]
pub(crate) struct Dying {
    /// Each with its killer.
    falling: BTreeMap<MobileId, Option<MobileId>>,
    /// Those that have a corpse, and are kept for their script's `on_death`.
    unburied: Vec<MobileId>,
}

impl State {
    /// A player's ghost, or an NPC that is falling.
    pub(crate) fn is_dead(&self, id: MobileId) -> bool {
        self.world.mobile(id).is_some_and(Mobile::is_dead) || self.is_falling(id)
    }

    pub(crate) fn is_falling(&self, id: MobileId) -> bool {
        self.dying.falling.contains_key(&id)
    }

    /// False for a mobile that is dead already or not in the world.
    pub(crate) fn kill(&mut self, id: MobileId, killer: Option<MobileId>) -> bool {
        let Some(spot) = self.spot_of(id).filter(|_| !self.is_dead(id)) else {
            return false;
        };
        self.stop_fight(id);
        self.end_all_magic(id);
        self.cancel_trades(id);
        self.stow_held_item(id);
        if let Some(sound) = self.death_sound(id) {
            self.play_sound(spot, sound);
        }
        self.dismount(id);
        let is_game = self.bond_of(id).is_none() && !self.is_summoned(id);
        if let Some(killer) = killer.filter(|_| is_game).map(|it| self.principal(it)) {
            self.reward_kill(killer, id);
            self.grant_kill_experience(killer, id);
        }
        if self.is_npc(id) && self.has_human_body(id) && !self.is_summoned(id) {
            self.start_fall(id, killer);
        } else {
            self.lay_out(id, killer, false);
        }
        true
    }

    pub(crate) fn finish_fall(&mut self, id: MobileId) {
        if let Some(killer) = self.dying.falling.remove(&id) {
            self.lay_out(id, killer, true);
        }
    }

    pub(crate) fn finish_falls(&mut self) {
        while let Some((id, killer)) = self.dying.falling.pop_first() {
            self.lay_out(id, killer, true);
        }
    }

    pub(crate) fn bury_the_dead(&mut self) {
        for id in std::mem::take(&mut self.dying.unburied) {
            self.remove_npc(id);
        }
    }

    /// Brings a player's ghost back to life where it stands.
    pub(crate) fn resurrect(&mut self, id: MobileId) -> bool {
        let body = self
            .world
            .mobile(id)
            .filter(|it| it.is_dead())
            .map(|it| it.body);
        let Some((living, _)) = GHOSTS.into_iter().find(|(_, ghost)| Some(*ghost) == body) else {
            return false;
        };
        let mut plan = self.world.plan(self.now.wall);
        // With no room for the robe, the player is raised without one.
        let _ = dress_in(&mut plan, &mut self.rng, id, ROBE_TEMPLATE);
        self.apply(plan.finish());
        self.change_sight(id, |state| state.edit_mobile(id, |it| it.body = living));
        self.change_pools(id, |pools| {
            *pools = Pools {
                hits: HITS_WHEN_RAISED,
                stamina: u16::MAX,
                mana: 0,
            };
        });
        self.show_self(id);
        if let Some(spot) = self.spot_of(id) {
            self.play_sound(spot, RESURRECTION_SOUND);
        }
        true
    }

    fn start_fall(&mut self, id: MobileId, killer: Option<MobileId>) {
        self.change_pools(id, |pools| pools.hits = 0);
        self.dying.falling.insert(id, killer);
        // Any faster, and ClassicUO would have it stand again before the corpse comes.
        let fall = Animation {
            serial: id.serial(),
            action: 21,
            frames: 6,
            times: 1,
            backwards: false,
            repeats: false,
            delay: 2,
        };
        self.send_to_witnesses(id, fall);
        self.timers.set(self.now.uptime + FALL, Timer::Fall(id));
    }

    /// Makes the corpse, and a ghost of a player.
    fn lay_out(&mut self, id: MobileId, killer: Option<MobileId>, has_fallen: bool) {
        let Some(spot) = self.spot_of(id) else {
            return;
        };
        let (change, corpse) = self.plan_death(id, killer);
        let mut others = self.witnesses(id);
        others.retain(|viewer| viewer.mobile != id);
        if !has_fallen {
            let fall = ShowDeath {
                serial: id.serial(),
                corpse: corpse.map_or(Serial::NONE, ItemId::serial),
            };
            (self.outbox).broadcast(others.iter().map(|it| it.connection), fall);
        }
        self.hide_mobile(id, &others);
        if self.is_npc(id) {
            self.world.take_off_map(id);
            self.dying.unburied.push(id);
            // Its script has until then. A timer, because a queued job may be cut off.
            self.timers.set(self.now.uptime, Timer::Burial);
        } else {
            self.become_a_ghost(id);
            self.prepare_reports(id);
        }
        self.apply(change);
        self.announce_death(id, spot, corpse, killer);
    }

    fn has_human_body(&self, id: MobileId) -> bool {
        let body = self.world.mobile(id).map(|it| it.body);
        body.is_some_and(|body| self.catalog().body_type(body) == BodyType::Human)
    }

    fn become_a_ghost(&mut self, id: MobileId) {
        let seen = self.seen_mobiles(id);
        self.cancel_target(id);
        self.cancel_prompt(id);
        self.close_all_gumps(id, CloseReason::Server);
        self.edit_mobile(id, |mobile| {
            let race = usize::from(mobile.race.unwrap_or(Race::Human) != Race::Human)
                + usize::from(mobile.race == Some(Race::Gargoyle));
            mobile.body = GHOSTS[2 * race + usize::from(mobile.gender == Gender::Female)].1;
            mobile.pools = Pools::default();
            mobile.repute.criminal_until = None;
            (mobile.war_mode, mobile.hidden, mobile.frozen) = (false, false, false);
        });
        self.send(id, DeathScreen::DEAD);
        self.send(id, WarMode { on: false });
        self.place_player(id);
        for viewer in self.witnesses(id) {
            self.introduce(viewer.mobile, id);
        }
        self.show_other_mobiles(id, &seen);
        self.close_all_containers(id);
        self.send_status(id, id);
        self.tell(id, Message::YouAreDead, &[]);
    }

    fn death_sound(&mut self, id: MobileId) -> Option<u16> {
        let mobile = self.world.mobile(id)?;
        let is_human = self.has_human_body(id);
        let first = if mobile.gender == Gender::Female {
            0x150
        } else {
            0x15A
        };
        let own = self.sound_of(id, SoundKind::Death);
        own.or_else(|| is_human.then(|| first + self.rng.random_range(0..4)))
    }
}

/// Puts a new robe or shroud on a player. A shroud that was there is deleted, and anything else
/// goes into the backpack.
fn dress_in(
    plan: &mut Plan,
    rng: &mut impl Rng,
    id: MobileId,
    template: &str,
) -> Result<(), Refusal> {
    let catalog = plan.world().catalog().clone();
    if let Some(worn) = plan.worn(id, Layer::OuterTorso) {
        let nature = &plan.item(worn).ok_or(Refusal::Gone)?.nature;
        if plan.world().template_id(nature) == SHROUD_TEMPLATE {
            plan.delete(worn)?;
        } else {
            let backpack = plan.worn(id, Layer::Backpack).ok_or(Refusal::Gone)?;
            plan.move_to(worn, random_place(plan, rng, backpack), Limits::Waived)?;
        }
    }
    let nature = nature_of(
        plan,
        &catalog.item(template).ok_or(Refusal::Gone)?.roll(rng),
    );
    plan.create(
        nature,
        1,
        Place::Worn(id, Layer::OuterTorso),
        Limits::Waived,
    )
    .map(drop)
}
