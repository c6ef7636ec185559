//! Hit points, stamina and mana: how they come back, and what hunger, thirst and effort do to them.

use std::time::Duration;

use moongate_protocol::{Gauge, UpdateHits, UpdateMana, UpdateStamina};
use moongate_values::{Skill, Stat};
use moongate_world::{Mobile, MobileId, Pools, Prop};

use crate::messages::Message;
use crate::state::State;
use crate::status::{as_bar, max_load};
use crate::timers::Timer;

const PULSE: Duration = Duration::from_secs(1);
const WARNING_LEVEL: u8 = 5;
const RUNNING_STEPS_PER_POINT: u8 = 16;

/// The fractions of a point that a mobile has regained: of hits, stamina and mana.
pub(crate) type Regrowth = [f64; 3];

/// What a player's body has been through since they entered the world.
#[derive(Default)]
pub(crate) struct Vitals {
    next_pulse: Duration,
    since_last_pang: Duration,
    running_steps: u8,
    /// In stones, as last shown to them.
    pub(crate) load: u16,
    pub(crate) stepped_at: Option<Duration>,
}

#[expect(
    clippy::cast_possible_truncation,
    clippy::cast_sign_loss,
    reason = "it saturates"
)]
pub(crate) fn rounded_down(number: f64) -> u16 {
    number as u16
}

impl State {
    /// Sets a mobile's pools, within their limits, and shows them.
    pub(crate) fn change_pools(&mut self, id: MobileId, change: impl FnOnce(&mut Pools)) {
        let Some(mobile) = self.world.mobile_drifting(id) else {
            return;
        };
        let (old, full) = (mobile.pools, mobile.full_pools());
        change(&mut mobile.pools);
        let new = Pools {
            hits: mobile.pools.hits.min(full.hits),
            stamina: mobile.pools.stamina.min(full.stamina),
            mana: mobile.pools.mana.min(full.mana),
        };
        mobile.pools = new;
        let serial = id.serial();
        if new.hits != old.hits {
            let hits = Gauge::new(new.hits, full.hits);
            let others = self.witnesses(id).into_iter().filter(|it| it.mobile != id);
            let bar = UpdateHits {
                serial,
                hits: as_bar(hits),
            };
            self.outbox.broadcast(others.map(|it| it.connection), bar);
            self.send(id, UpdateHits { serial, hits });
        }
        if new.stamina != old.stamina {
            let stamina = Gauge::new(new.stamina, full.stamina);
            self.send(id, UpdateStamina { serial, stamina });
        }
        if new.mana != old.mana {
            let mana = Gauge::new(new.mana, full.mana);
            self.send(id, UpdateMana { serial, mana });
        }
    }

    pub(crate) fn start_pulse(&mut self, id: MobileId) {
        if let Some(player) = self.players.get_mut(&id) {
            player.vitals.next_pulse = self.now.uptime + PULSE;
            self.timers.set(player.vitals.next_pulse, Timer::Pulse(id));
        }
    }

    pub(crate) fn pulse(&mut self, id: MobileId) {
        // A timer from before a log-out finds the next pulse still ahead.
        if (self.players.get(&id)).is_some_and(|it| it.vitals.next_pulse <= self.now.uptime) {
            self.start_pulse(id);
            self.regenerate(id, PULSE);
            self.end_meditation_if_rested(id);
            self.grow_hungry(id);
            self.pardon_if_due(id);
            self.listen_for_noises(id);
            self.watch_for_unrentable(id);
        }
    }

    pub(crate) fn regenerate(&mut self, id: MobileId, elapsed: Duration) {
        let mobile = self.world.mobile(id);
        let Some(mobile) = mobile.filter(|it| it.pools != it.full_pools() && !self.is_dead(id))
        else {
            return;
        };
        let paces = self.seconds_per_point(id, mobile);
        let (pools, full) = (mobile.pools, mobile.full_pools());
        let lacks = [
            pools.hits < full.hits,
            pools.stamina < full.stamina,
            pools.mana < full.mana,
        ];
        let regrowth = self.regrowth.entry(id).or_default();
        let [hits, stamina, mana] = std::array::from_fn(|pool| {
            let step = paces[pool]
                .filter(|_| lacks[pool])
                .map(|pace| elapsed.as_secs_f64() / pace);
            // The margin keeps eleven elevenths from falling short of a point.
            let grown = step.map_or(0.0, |step| regrowth[pool] + step + 1e-9);
            regrowth[pool] = grown.fract();
            rounded_down(grown)
        });
        if [hits, stamina, mana] != [0; 3] {
            self.change_pools(id, |pools| {
                pools.hits = pools.hits.saturating_add(hits);
                pools.stamina = pools.stamina.saturating_add(stamina);
                pools.mana = pools.mana.saturating_add(mana);
            });
        }
    }

    /// Takes the stamina for a player's step. False if they are too tired for it.
    pub(crate) fn pay_for_step(&mut self, id: MobileId, running: bool) -> bool {
        let is_exempt = !self.settings().ultima.regeneration.fatigue_enabled || self.is_staff(id);
        let (Some(mobile), Some(player)) = (self.world.mobile(id), self.players.get_mut(&id))
        else {
            return false;
        };
        let vitals = &mut player.vitals;
        vitals.stepped_at = Some(self.now.uptime);
        if is_exempt || mobile.is_dead() {
            return true;
        }
        let excess = vitals.load.saturating_sub(max_load(mobile.stat(Stat::Str)));
        let (stamina, running) = (mobile.pools.stamina, running && mobile.mount.is_none());
        if stamina == 0 && (running || excess > 0) {
            let why = if excess > 0 {
                Message::TooLaden
            } else {
                Message::TooTiredToRun
            };
            self.tell(id, why, &[]);
            return false;
        }
        let mut cost = if excess > 0 {
            (5 + excess / 25) << u8::from(running)
        } else {
            0
        };
        if running {
            vitals.running_steps = (vitals.running_steps + 1) % RUNNING_STEPS_PER_POINT;
            cost +=
                u16::from(vitals.running_steps == 0 || stamina < mobile.full_pools().stamina / 10);
        }
        if cost > 0 {
            self.change_pools(id, |pools| pools.stamina = stamina.saturating_sub(cost));
        }
        true
    }

    /// For hits, stamina and mana; `None` for one that does not come back just now.
    fn seconds_per_point(&self, id: MobileId, mobile: &Mobile) -> [Option<f64>; 3] {
        let settings = &self.settings().ultima.regeneration;
        let own = |key, usual| match mobile.props.get(key) {
            Some(Prop::Integer(seconds)) => *seconds as f64,
            Some(Prop::Float(seconds)) => *seconds,
            _ => usual,
        };
        let meditation = f64::from(mobile.skills[Skill::Meditation].value) / 10.0;
        let focus = ((f64::from(mobile.stat(Stat::Int)) + meditation) / 200.0).min(1.0);
        let haste = if self.is_meditating(id) { 2.0 } else { 1.0 };
        let has_needs = self.has_needs(id);
        let paces = [
            (
                match self.poison_level(id) {
                    Some(_) => 0.0,
                    None => own("regen.hits", settings.hits_seconds),
                },
                settings.hunger_enabled && mobile.hunger == 0,
            ),
            (
                own("regen.stamina", settings.stamina_seconds),
                settings.thirst_enabled && mobile.thirst == 0,
            ),
            (
                own("regen.mana", settings.mana_seconds * (1.0 - 0.9 * focus)) / haste,
                false,
            ),
        ];
        paces.map(|(seconds, is_wanting)| {
            (seconds > 0.0 && !(has_needs && is_wanting)).then_some(seconds)
        })
    }

    fn has_needs(&self, id: MobileId) -> bool {
        self.players.contains_key(&id) && !self.is_staff(id) && !self.is_dead(id)
    }

    fn grow_hungry(&mut self, id: MobileId) {
        let settings = &self.settings().ultima.regeneration;
        let interval = Duration::from_mins(settings.hunger_minutes.into());
        let (hungers, thirsts, has_needs) = (
            settings.hunger_enabled,
            settings.thirst_enabled,
            self.has_needs(id),
        );
        let Some(player) = self.players.get_mut(&id).filter(|_| has_needs) else {
            return;
        };
        player.vitals.since_last_pang += PULSE;
        if player.vitals.since_last_pang < interval {
            return;
        }
        player.vitals.since_last_pang = Duration::ZERO;
        let Some(mobile) = self.world.mobile_drifting(id) else {
            return;
        };
        let lower = |level: &mut u8, applies: bool, [low, empty]: [Message; 2]| {
            *level = level.checked_sub(1).filter(|_| applies)?;
            match *level {
                WARNING_LEVEL => Some(low),
                0 => Some(empty),
                _ => None,
            }
        };
        let warnings = [
            lower(
                &mut mobile.hunger,
                hungers,
                [Message::Hungry, Message::Starving],
            ),
            lower(
                &mut mobile.thirst,
                thirsts,
                [Message::Thirsty, Message::Parched],
            ),
        ];
        for warning in warnings.into_iter().flatten() {
            self.tell(id, warning, &[]);
        }
    }
}
