//! Poison. It waits while its victim's player is away, and is not stored.

use std::time::Duration;

use moongate_protocol::PoisonBar;
use moongate_values::Resistance;
use moongate_world::MobileId;
use rustc_hash::FxHashMap;

use crate::messages::Message;
use crate::state::State;
use crate::timers::Timer;

pub(crate) const STRONGEST: u8 = 4;
const ONSET: Duration = Duration::from_millis(3500);
const BOUTS: u8 = 10;
const MOST_DAMAGE: u16 = 26;
/// For each level: the least damage of a bout, the part of the hits that it takes, and the seconds
/// until the next.
const LEVELS: [(u16, u16, u64); 5] = [(4, 40, 3), (5, 32, 3), (6, 16, 3), (7, 8, 4), (9, 4, 5)];

#[derive(Default)]
pub(crate) struct Poisons(FxHashMap<MobileId, Poison>);

#[derive(Clone, Copy)]
struct Poison {
    level: u8,
    poisoner: Option<MobileId>,
    bouts_left: u8,
    next_bout: Duration,
}

pub(crate) enum Poisoning {
    Poisoned,
    /// One at least as strong is at work.
    Higher,
    Immune,
}

impl State {
    pub(crate) fn poison_level(&self, id: MobileId) -> Option<u8> {
        self.poisons.0.get(&id).map(|poison| poison.level)
    }

    /// With a poisoner it is a hostile act.
    pub(crate) fn poison(
        &mut self,
        id: MobileId,
        level: u8,
        poisoner: Option<MobileId>,
    ) -> Poisoning {
        if self.spot_of(id).is_none()
            || self.is_dead(id)
            || self.is_invulnerable(id)
            || poisoner.is_some_and(|it| self.keeps_peace(it, id))
        {
            return Poisoning::Immune;
        }
        if let Some(poisoner) = poisoner {
            self.aggress(poisoner, id);
        }
        if self.resistance(id, Resistance::Poison) >= 100 {
            return Poisoning::Immune;
        }
        if self.poison_level(id).is_some_and(|own| own >= level) {
            return Poisoning::Higher;
        }
        let poison = Poison {
            level: level.min(STRONGEST),
            poisoner,
            bouts_left: BOUTS,
            next_bout: Duration::ZERO,
        };
        self.poisons.0.insert(id, poison);
        self.resume_poison(id);
        self.show_poison(id);
        self.tell(id, Message::Poisoned, &[]);
        Poisoning::Poisoned
    }

    /// Returns whether it was poisoned.
    pub(crate) fn cure(&mut self, id: MobileId) -> bool {
        let was_poisoned = self.poisons.0.remove(&id).is_some();
        if was_poisoned {
            self.show_poison(id);
        }
        was_poisoned
    }

    pub(crate) fn resume_poison(&mut self, id: MobileId) {
        if let Some(poison) = self.poisons.0.get_mut(&id) {
            poison.next_bout = self.now.uptime + ONSET;
            self.timers.set(poison.next_bout, Timer::Poison(id));
        }
    }

    pub(crate) fn suffer_poison(&mut self, id: MobileId) {
        if self.is_npc(id) && self.spot_of(id).is_none() {
            // A mount or a stabled pet: nothing would start its bouts again.
            self.cure(id);
        }
        let (uptime, mobile) = (self.now.uptime, self.world.mobile(id));
        let hits = mobile.filter(|it| it.is_on_map()).map(|it| it.pools.hits);
        let poison = (self.poisons.0.get_mut(&id)).filter(|it| it.next_bout <= uptime);
        let Some((poison, hits)) = poison.zip(hits) else {
            return;
        };
        if poison.bouts_left == 0 {
            self.cure(id);
            return self.tell(id, Message::PoisonWoreOff, &[]);
        }
        let (least, part, seconds) = LEVELS[usize::from(poison.level)];
        poison.bouts_left -= 1;
        poison.next_bout = uptime + Duration::from_secs(seconds);
        self.timers.set(poison.next_bout, Timer::Poison(id));
        let poisoner = poison.poisoner.filter(|it| self.spot_of(*it).is_some());
        let damage = (1 + hits / part).clamp(least, MOST_DAMAGE);
        self.harm(id, self.resist(id, Resistance::Poison, damage), poisoner);
    }

    /// For a client that has just been shown the mobile.
    pub(crate) fn introduce_poison(&mut self, viewer: MobileId, id: MobileId) {
        if self.poison_level(id).is_some() {
            self.send(viewer, self.poison_bar(id));
        }
    }

    fn show_poison(&mut self, id: MobileId) {
        self.send_to_witnesses(id, self.poison_bar(id));
    }

    fn poison_bar(&self, id: MobileId) -> PoisonBar {
        PoisonBar {
            serial: id.serial(),
            strength: self.poison_level(id).map_or(0, |level| level + 1),
        }
    }
}
