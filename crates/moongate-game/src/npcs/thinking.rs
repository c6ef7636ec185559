//! An NPC thinks only while a player is in the 5 by 5 sectors around it. Asleep, it costs nothing.

use std::time::Duration;

use moongate_world::{MobileId, Sector, Spot};
use rand::RngExt;
use rustc_hash::{FxHashMap, FxHashSet};

use crate::scripting::mobile_hooks::ON_THINK;
use crate::state::State;
use crate::timers::Timer;

const WAKING_DISTANCE: u16 = 2;
/// Thoughts fall on multiples of this, so that the game wakes once for many.
const BEAT_MS: u32 = 25;

#[derive(Default)]
pub(crate) struct Wakefulness {
    /// How many players keep each sector awake.
    sectors: FxHashMap<Sector, u32>,
    /// The NPCs that have a [`Timer::Think`].
    thinkers: FxHashSet<MobileId>,
}

impl State {
    /// Follows a player who comes, moves or goes.
    pub(crate) fn move_presence(&mut self, from: Option<Spot>, to: Option<Spot>) {
        let (from, to) = (from.map(Sector::of), to.map(Sector::of));
        if from == to {
            return;
        }
        let around = |it: Option<Sector>| it.into_iter().flat_map(|it| it.around(WAKING_DISTANCE));
        for sector in around(to) {
            let players = self.wakefulness.sectors.entry(sector).or_default();
            *players += 1;
            if *players == 1 {
                let sleepers: Vec<_> = self.world.mobiles_in(sector).collect();
                sleepers.into_iter().for_each(|id| self.wake(id));
            }
        }
        let sectors = &mut self.wakefulness.sectors;
        for sector in around(from) {
            match sectors.get_mut(&sector) {
                Some(players @ 2..) => *players -= 1,
                _ => drop(sectors.remove(&sector)),
            }
        }
    }

    pub(crate) fn is_awake_at(&self, spot: Spot) -> bool {
        self.wakefulness.sectors.contains_key(&Sector::of(spot))
    }

    /// Has an NPC start to think, if it is near a player and does not yet.
    pub(crate) fn wake(&mut self, id: MobileId) {
        if !self.wakefulness.thinkers.contains(&id)
            && self.is_npc(id)
            && self.spot_of(id).is_some_and(|spot| self.is_awake_at(spot))
        {
            self.wakefulness.thinkers.insert(id);
            let interval = self.think_interval();
            let delay = self.rng.random_range(interval / 10..=interval);
            self.think_later(id, delay);
        }
    }

    pub(crate) fn think(&mut self, id: MobileId) {
        if !self.spot_of(id).is_some_and(|spot| self.is_awake_at(spot)) {
            self.wakefulness.thinkers.remove(&id);
            return self.routes.forget(id);
        }
        let interval = self.think_interval();
        self.think_later(id, interval);
        self.regenerate(id, interval);
        self.pardon_if_due(id);
        let has_orders = self.mind_owner(id);
        if !has_orders {
            self.conduct(id);
        }
        self.try_an_ability(id);
        if !has_orders {
            self.provoke_npc(id, &ON_THINK, id.serial());
        }
    }

    fn think_interval(&self) -> Duration {
        Duration::from_millis(self.settings().ultima.npcs.think_interval_ms.into())
    }

    fn think_later(&mut self, id: MobileId, delay: Duration) {
        let due = self.now.uptime + delay;
        let past_the_beat =
            Duration::from_nanos((due.subsec_nanos() % (BEAT_MS * 1_000_000)).into());
        self.timers.set(due - past_the_beat, Timer::Think(id));
    }
}
