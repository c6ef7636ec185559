//! Abilities, which are scripts that a fighter uses on its foe now and then; and being stunned.

use std::time::Duration;

use moongate_world::MobileId;
use rand::seq::IndexedRandom;
use rustc_hash::FxHashMap;

use crate::messages::Message;
use crate::scripting::careers::use_ability;
use crate::state::State;
use crate::timers::Timer;

#[derive(Default)]
pub(super) struct Abilities {
    /// When each may use one again. For a player it outlasts a log-out.
    ready_at: FxHashMap<MobileId, Duration>,
    stunned_until: FxHashMap<MobileId, Duration>,
}

impl State {
    /// The names of its own abilities and of its class's.
    pub(crate) fn abilities_of(&self, id: MobileId) -> Vec<&String> {
        let catalog = self.catalog();
        let (own, class) = match self.world.npc_template(id) {
            Some(template) => (
                template.abilities.as_deref(),
                catalog.fighting_class(template),
            ),
            None if self.is_npc(id) => (None, None),
            None => (None, catalog.class(self.class_of(id))),
        };
        let of_class = class.into_iter().flat_map(|class| &class.abilities);
        own.into_iter().flatten().chain(of_class).collect()
    }

    /// Has an NPC that is in a fight try one of its abilities, if it is time.
    pub(crate) fn try_an_ability(&mut self, id: MobileId) {
        let Some(foe) = self.target_of(id).filter(|_| self.is_ready_for_ability(id)) else {
            return;
        };
        let names: Vec<_> = self.abilities_of(id).into_iter().cloned().collect();
        if let Some(name) = names.choose(&mut self.rng) {
            self.queue_ability(name.clone(), id, foe);
        }
    }

    pub(crate) fn is_ready_for_ability(&self, id: MobileId) -> bool {
        let ready_at = self.combat.abilities.ready_at.get(&id);
        ready_at.is_none_or(|at| *at <= self.now.uptime)
            && self.world.mobile(id).is_some_and(|it| !it.frozen)
    }

    /// Only an ability that takes effect costs the wait until the next.
    pub(crate) fn queue_ability(&self, name: String, id: MobileId, foe: MobileId) {
        self.queue.then(move |host| {
            let state = host.state().borrow();
            let is_possible = state.can_fight(id, foe) && state.is_ready_for_ability(id);
            drop(state);
            let is_used = is_possible && use_ability(host, &name, id, foe);
            let mut state = host.state().borrow_mut();
            if is_used {
                let wait = state.settings().ultima.npcs.ability_seconds;
                let ready_at = state.now.uptime + Duration::from_secs(wait.into());
                state.combat.abilities.ready_at.insert(id, ready_at);
            } else {
                state.tell(id, Message::AbilityFails, &[]);
            }
        });
    }

    pub(crate) fn forget_abilities(&mut self, npc: MobileId) {
        self.combat.abilities.ready_at.remove(&npc);
    }

    /// Freezes a mobile for a time. False if it is frozen already, or cannot be harmed.
    pub(crate) fn stun(&mut self, id: MobileId, time: Duration) -> bool {
        let is_free = self
            .world
            .mobile(id)
            .is_some_and(|it| it.is_on_map() && !it.frozen);
        if !is_free || self.is_dead(id) || self.is_invulnerable(id) {
            return false;
        }
        let until = self.now.uptime + time;
        self.combat.abilities.stunned_until.insert(id, until);
        self.timers.set(until, Timer::Recovery(id));
        self.change_sight(id, |state| state.edit_mobile(id, |it| it.frozen = true));
        self.tell(id, Message::Stunned, &[]);
        true
    }

    pub(crate) fn recover_from_stun(&mut self, id: MobileId) {
        let stunned = &mut self.combat.abilities.stunned_until;
        if stunned.get(&id).is_some_and(|it| *it <= self.now.uptime) {
            stunned.remove(&id);
            if self.spot_of(id).is_some() {
                self.change_sight(id, |state| state.edit_mobile(id, |it| it.frozen = false));
            }
        }
    }
}
