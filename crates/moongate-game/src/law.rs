//! Guards: whom they want, how they strike, and the call that summons them.

mod murder;

use std::collections::BTreeMap;
use std::time::Duration;

use moongate_values::{Direction, MapId, Named, Notoriety};
use moongate_world::{MobileId, Prop, Spot};
use tracing::warn;

use self::murder::Grievances;
use crate::state::State;
use crate::timers::Timer;

/// The speech keyword of "guards".
pub(crate) const CALL_KEYWORD: u16 = 7;
const CALL_RANGE: u16 = 14;
/// A summoned guard this near to its outlaw is still after them.
const PURSUIT_RANGE: u16 = 12;
const MAX_SUMMONED: usize = 256;
const SUMMONED_PROP: &str = "guard.summoned";
const MONSTER_SCRIPT: &str = "monster";

#[derive(Default)]
pub(crate) struct Law {
    /// Each guard that a call brought, with the outlaw that it came for.
    summoned: BTreeMap<MobileId, MobileId>,
    has_missed_a_template: bool,
    grievances: Grievances,
}

impl State {
    /// Whether it is a living criminal, murderer or monster in a guarded region, and no staff.
    pub(crate) fn is_wanted(&self, id: MobileId) -> bool {
        let is_outlaw = match self.notoriety_of(id) {
            // A pet only looks like its owner; guards want it for its own crimes.
            _ if self.bond_of(id).is_some() => {
                (self.world.mobile(id)).is_some_and(|it| it.repute.criminal_until.is_some())
            }
            Some(Notoriety::Criminal | Notoriety::Murderer) => true,
            Some(Notoriety::Invulnerable) | None => false,
            Some(_) => self.npc_script(id) == Some(MONSTER_SCRIPT),
        };
        is_outlaw
            && self.settings().ultima.crime.guards_enabled
            && !self.is_dead(id)
            && !self.is_invulnerable(id)
            && !self.is_staff(id)
            && self.spot_of(id).is_some_and(|spot| self.is_guarded(spot))
    }

    /// Has a guard strike whoever it has in reach: dead, unless players are to be fought.
    pub(crate) fn punish(&mut self, guard: MobileId, outlaw: MobileId) -> bool {
        if !self.can_fight(guard, outlaw) || !self.can_strike(guard, outlaw) {
            return false;
        }
        if self.is_npc(outlaw) || self.settings().ultima.crime.guards_kill_players {
            return self.strike_dead(guard, outlaw);
        }
        self.target_of(guard) == Some(outlaw) || self.attack(guard, outlaw)
    }

    /// Summons a guard for each outlaw near the caller who has none after them yet.
    pub(crate) fn call_guards(&mut self, caller: MobileId) {
        let Some(spot) = self.spot_of(caller).filter(|spot| self.is_guarded(*spot)) else {
            return;
        };
        let near = self.world.mobiles_near(spot, CALL_RANGE).map(|(id, _)| id);
        let outlaws = near.filter(|id| self.is_wanted(*id) && self.perceives(caller, *id));
        for outlaw in outlaws.collect::<Vec<_>>() {
            let at = self.spot_of(outlaw).unwrap_or(spot);
            if self.law.summoned.len() < MAX_SUMMONED && !self.is_pursued(outlaw, at) {
                self.summon_guard(outlaw, at);
            }
        }
    }

    pub(crate) fn dismiss_guard(&mut self, guard: MobileId) {
        self.law.summoned.remove(&guard);
        self.remove_npc(guard);
    }

    /// Sends away the summoned guards that a saved world holds, as their timers are gone.
    pub(crate) fn dismiss_stored_guards(&mut self) {
        let npcs = self.world.unordered_npcs();
        let summoned = npcs.filter(|(_, npc)| npc.props.contains_key(SUMMONED_PROP));
        let mut guards: Vec<_> = summoned.map(|(id, _)| id).collect();
        guards.sort_unstable();
        for guard in guards {
            self.dismiss_guard(guard);
        }
    }

    fn is_pursued(&self, outlaw: MobileId, at: Spot) -> bool {
        let guards = self.law.summoned.iter().filter(|(_, it)| **it == outlaw);
        let mut spots = guards.filter_map(|(guard, _)| self.spot_of(*guard));
        spots.any(|spot| spot.is_within(PURSUIT_RANGE, at))
    }

    fn summon_guard(&mut self, outlaw: MobileId, at: Spot) {
        let catalog = self.catalog().clone();
        let settings = &catalog.settings().ultima.crime;
        let archer = matches!(at.map, MapId::Ilshenar | MapId::Malas)
            .then(|| catalog.mobile(&settings.archer_guard_template));
        let Some(template) = (archer.flatten()).or(catalog.mobile(&settings.guard_template)) else {
            if !std::mem::replace(&mut self.law.has_missed_a_template, true) {
                let id = &settings.guard_template;
                warn!("no guard answers a call: there is no mobile template `{id}`");
            }
            return;
        };
        let beside = (Direction::ALL.iter()).find_map(|way| self.step_from(at, *way));
        let summoned = self.spawn_npc(template, beside.unwrap_or(at), |guard| {
            guard.props.insert(SUMMONED_PROP.into(), Prop::Bool(true));
        });
        if let Ok(guard) = summoned {
            self.law.summoned.insert(guard, outlaw);
            let duty = Duration::from_secs(settings.guard_seconds.into());
            (self.timers).set(self.now.uptime + duty, Timer::Dismissal(guard));
        }
    }
}
