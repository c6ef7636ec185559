//! Who fights whom, and when the next swing falls.

mod abilities;
mod blows;
mod weapons;

use std::collections::BTreeMap;
use std::time::Duration;

use moongate_protocol::Combatant;
use moongate_values::{Notoriety, Serial};
use moongate_world::{MobileId, Prop};
use rustc_hash::FxHashMap;

pub(crate) use self::blows::BLOOD_TEMPLATE;
pub(crate) use self::weapons::durability;
use crate::messages::Message;
use crate::state::State;
use crate::timers::Timer;

const CHECK_INTERVAL: Duration = Duration::from_millis(100);
/// The most difference in height at which a hand weapon strikes.
const VERTICAL_REACH: u8 = 15;
const PASSIVE_PROP: &str = "combat.passive";

#[derive(Default)]
pub(crate) struct Combat {
    fights: BTreeMap<MobileId, Fight>,
    /// When each may swing again. It outlasts a fight, so that changing targets gains no time.
    ready_at: FxHashMap<MobileId, Duration>,
    has_timer: bool,
    abilities: abilities::Abilities,
}

#[derive(Clone, Copy)]
struct Fight {
    target: MobileId,
    ends_at: Duration,
}

impl State {
    pub(crate) fn request_attack(&mut self, player: MobileId, serial: Serial) {
        let target = MobileId::from_serial(serial).filter(|_| self.may_act(player));
        if target.is_some_and(|target| self.attack(player, target)) {
            return;
        }
        if target.is_some_and(|it| self.sees_mobile(player, it) && self.keeps_peace(player, it)) {
            self.tell(player, Message::Peaceful, &[]);
        } else if target.is_some_and(|it| self.sees_mobile(player, it) && self.is_invulnerable(it))
        {
            self.tell(player, Message::Invulnerable, &[]);
        }
        self.send_combatant(player);
    }

    /// Starts a fight, if the target is in view and in sight and can be fought.
    pub(crate) fn attack(&mut self, attacker: MobileId, target: MobileId) -> bool {
        if !self.can_fight(attacker, target)
            || !self.sees_in_line(attacker, target, self.view_range())
        {
            return false;
        }
        self.answer_for_harm(attacker, target);
        self.start_fight(attacker, target);
        self.rally(attacker, target);
        true
    }

    /// What any hostile act brings: a crime if the target is innocent, and an NPC fights back.
    pub(crate) fn aggress(&mut self, attacker: MobileId, target: MobileId) -> bool {
        let is_possible = self.can_fight(attacker, target);
        if is_possible {
            self.answer_for_harm(attacker, target);
            self.fight_back(target, attacker);
            self.rally(target, attacker);
            self.rally(attacker, target);
        }
        is_possible
    }

    pub(crate) fn target_of(&self, id: MobileId) -> Option<MobileId> {
        let target = self.combat.fights.get(&id).map(|fight| fight.target);
        target.filter(|target| self.can_fight(id, *target))
    }

    /// Returns whether it was fighting. An NPC stands at ease again.
    pub(crate) fn stop_fight(&mut self, id: MobileId) -> bool {
        let was_fighting = self.combat.fights.remove(&id).is_some();
        if was_fighting {
            self.send_combatant(id);
            if self.is_npc(id) {
                self.set_war_mode(id, false);
            }
        }
        was_fighting
    }

    /// For a mobile that leaves the world.
    pub(crate) fn leave_combat(&mut self, id: MobileId) {
        self.combat.fights.remove(&id);
        self.combat.ready_at.remove(&id);
    }

    pub(crate) fn check_swings(&mut self) {
        let fighters: Vec<_> = self.combat.fights.keys().copied().collect();
        for id in fighters {
            self.check_swing(id);
        }
        self.combat.has_timer = !self.combat.fights.is_empty();
        if self.combat.has_timer {
            self.timers
                .set(self.now.uptime + CHECK_INTERVAL, Timer::Swings);
        }
    }

    /// Whether one mobile has another within a range and in its line of sight, and may see it.
    pub(crate) fn sees_in_line(&self, id: MobileId, other: MobileId, range: u16) -> bool {
        let Some((here, there)) = self.spot_of(id).zip(self.spot_of(other)) else {
            return false;
        };
        here.is_within(range, there)
            && self.perceives(id, other)
            && self.has_sight_of_eyes(here, there)
    }

    fn check_swing(&mut self, id: MobileId) {
        let Some(fight) = self.combat.fights.get(&id).copied() else {
            return;
        };
        let uptime = self.now.uptime;
        if fight.ends_at <= uptime || !self.can_fight(id, fight.target) {
            self.stop_fight(id);
        } else if self.combat.ready_at.get(&id).is_none_or(|at| *at <= uptime)
            && self.can_strike(id, fight.target)
        {
            self.combat
                .ready_at
                .insert(id, uptime + self.swing_delay(id));
            let ends_at = self.fight_deadline();
            self.combat.fights.insert(id, Fight { ends_at, ..fight });
            self.swing(id, fight.target);
        }
    }

    fn start_fight(&mut self, id: MobileId, target: MobileId) {
        let ends_at = self.fight_deadline();
        self.combat.fights.insert(id, Fight { target, ends_at });
        if self.world.mobile(id).is_some_and(|it| !it.war_mode) {
            self.set_war_mode(id, true);
        }
        self.send_combatant(id);
        self.check_swing(id);
        if !std::mem::replace(&mut self.combat.has_timer, true) {
            self.timers
                .set(self.now.uptime + CHECK_INTERVAL, Timer::Swings);
        }
    }

    /// An NPC that has no enemy turns on whoever harms it, at the next check.
    pub(crate) fn fight_back(&mut self, id: MobileId, attacker: MobileId) {
        if self.is_npc(id)
            && !self.is_passive(id)
            && !self.is_pet_of(id, self.principal(attacker))
            && self.target_of(id).is_none()
            && self.can_fight(id, attacker)
        {
            // Not at once, or its blow would land before the one that provoked it.
            let ready_at = self.combat.ready_at.entry(id).or_default();
            *ready_at = (*ready_at).max(self.now.uptime + CHECK_INTERVAL);
            self.start_fight(id, attacker);
        }
    }

    /// Whether a script keeps an NPC from fighting back, as while it flees.
    pub(crate) fn is_passive(&self, id: MobileId) -> bool {
        let props = self.world.mobile(id).map(|it| &it.props);
        let passive = props.and_then(|props| props.get(PASSIVE_PROP));
        passive.is_some_and(|prop| *prop != Prop::Bool(false))
    }

    pub(crate) fn can_fight(&self, attacker: MobileId, target: MobileId) -> bool {
        let spots = self.spot_of(attacker).zip(self.spot_of(target));
        attacker != target
            && spots.is_some_and(|(here, there)| here.map == there.map)
            && !self.is_dead(attacker)
            && !self.is_dead(target)
            && !self.is_invulnerable(target)
            && !self.keeps_peace(attacker, target)
    }

    pub(crate) fn is_invulnerable(&self, id: MobileId) -> bool {
        self.notoriety_of(id) == Some(Notoriety::Invulnerable)
            || self.is_choosing_scores(id)
            || (self.world.npc_template(id)).is_some_and(|it| it.immortal == Some(true))
    }

    pub(crate) fn can_strike(&self, id: MobileId, target: MobileId) -> bool {
        let Some((here, there)) = self.spot_of(id).zip(self.spot_of(target)) else {
            return false;
        };
        // Most fighters are still closing in, and no weapon reaches farther than this.
        if !here.is_within(self.view_range(), there)
            || self.world.mobile(id).is_none_or(|it| it.is_held_still())
        {
            return false;
        }
        let weapon = self.weapon_of(id);
        let is_steady = match weapon.missile() {
            Some(_) => self.has_stood_still(id),
            None => here.point.z.abs_diff(there.point.z) <= VERTICAL_REACH,
        };
        is_steady && self.sees_in_line(id, target, self.reach_of(&weapon))
    }

    fn has_stood_still(&self, id: MobileId) -> bool {
        let needed =
            Duration::from_secs_f64(self.settings().ultima.combat.archery_stand_still_seconds);
        let stepped_at = self.players.get(&id).and_then(|it| it.vitals.stepped_at);
        stepped_at.is_none_or(|at| at + needed <= self.now.uptime)
    }

    fn fight_deadline(&self) -> Duration {
        self.now.uptime
            + Duration::from_secs(self.settings().ultima.combat.combatant_seconds.into())
    }

    fn send_combatant(&mut self, id: MobileId) {
        let target = self.target_of(id).map_or(Serial::NONE, MobileId::serial);
        self.send(id, Combatant { target });
    }
}
