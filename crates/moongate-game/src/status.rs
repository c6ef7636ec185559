//! A mobile's windows: paperdoll, status and skills.

use moongate_protocol::{
    Gauge, MobileName, Paperdoll, PaperdollFlags, Query, QueryKind, SetSkillLock, SetStatLock,
    SkillEntry, SkillLevel, SkillList, SkillUpdate, StatLocks, Status, StatusDetails, WarMode,
};
use moongate_values::{BodyType, Race, Resistance, Serial, Skill, Stat, Weight};
use moongate_world::{Holder, Items, Mobile, MobileId};

use crate::gold::coins_in;
use crate::state::State;
use crate::vitals::rounded_down;

/// Others see a health bar of this many steps, not the numbers.
const BAR_STEPS: u16 = 100;
/// A skill of this many tenths earns a title; each ten points more earn the next.
const FIRST_TITLE_AT: u16 = 300;
const RANKS: [&str; 8] = [
    "Neophyte",
    "Novice",
    "Apprentice",
    "Journeyman",
    "Expert",
    "Adept",
    "Master",
    "Grandmaster",
];

impl State {
    pub(crate) fn answer_query(&mut self, player: MobileId, query: Query) {
        let subject = MobileId::from_serial(query.serial);
        match (query.kind, subject) {
            (QueryKind::Status, Some(subject)) if self.sees_mobile(player, subject) => {
                let carried = self.backpack(player).filter(|_| subject == player);
                if self.may_ask(player, carried) {
                    self.send_status(player, subject);
                }
            }
            (QueryKind::Skills, _) => self.send_skills(player),
            _ => {}
        }
    }

    pub(crate) fn send_status(&mut self, viewer: MobileId, id: MobileId) {
        let Some(mobile) = self
            .world
            .mobile(id)
            .filter(|_| self.players.contains_key(&viewer))
        else {
            return;
        };
        let hits = Gauge::new(mobile.pools.hits, mobile.full_pools().hits);
        let status = Status {
            serial: id.serial(),
            name: mobile.name.clone(),
            hits: if viewer == id { hits } else { as_bar(hits) },
            renamable: self.is_pet_of(id, viewer),
            details: (viewer == id).then(|| self.status_details(id, mobile)),
        };
        // Weighing is too slow for every step, and each change of the load is shown.
        if let (Some(details), Some(player)) = (status.details, self.players.get_mut(&id)) {
            player.vitals.load = details.weight.current;
        }
        self.send(viewer, status);
    }

    pub(crate) fn send_name(&mut self, viewer: MobileId, serial: Serial) {
        let id = MobileId::from_serial(serial).filter(|id| self.sees_mobile(viewer, *id));
        if let Some(name) = id.and_then(|id| Some(self.world.mobile(id)?.name.clone())) {
            self.send(viewer, MobileName { serial, name });
        }
    }

    pub(crate) fn send_stat_locks(&mut self, player: MobileId) {
        if let Some(stats) = self.world.mobile(player).map(|mobile| mobile.stats) {
            let locks = StatLocks {
                serial: player.serial(),
                strength: stats[Stat::Str].lock,
                dexterity: stats[Stat::Dex].lock,
                intelligence: stats[Stat::Int].lock,
            };
            self.send(player, locks);
        }
    }

    pub(crate) fn set_stat_lock(&mut self, player: MobileId, request: SetStatLock) {
        if let Some(mobile) = self.world.mobile_mut(player) {
            mobile.stats[request.stat].lock = request.lock;
        }
    }

    pub(crate) fn set_skill_lock(&mut self, player: MobileId, request: SetSkillLock) {
        if let (Some(skill), Some(mobile)) = (request.skill, self.world.mobile_mut(player)) {
            mobile.skills[skill].lock = request.lock;
        }
    }

    pub(crate) fn set_war_mode(&mut self, id: MobileId, on: bool) {
        let change = |state: &mut Self| {
            if let Some(mobile) = state.world.mobile_drifting(id) {
                mobile.war_mode = on;
            }
        };
        self.send(id, WarMode { on });
        if self.is_dead(id) {
            return self.change_sight(id, change);
        }
        change(self);
        self.show_mobile_change(id);
        if !on {
            self.stop_fight(id);
        }
    }

    pub(crate) fn open_paperdoll(&mut self, viewer: MobileId, id: MobileId) {
        let Some(mobile) = self
            .world
            .mobile(id)
            .filter(|_| self.sees_mobile(viewer, id))
        else {
            return;
        };
        if viewer != id && self.catalog().body_type(mobile.body) != BodyType::Human {
            return;
        }
        let mut flags = PaperdollFlags::default();
        if mobile.war_mode {
            flags |= PaperdollFlags::WAR_MODE;
        }
        if self.reach_belongings(viewer, id).is_ok() {
            flags |= PaperdollFlags::CAN_LIFT;
        }
        let title = self.paperdoll_title(id, mobile);
        let serial = id.serial();
        self.send(
            viewer,
            Paperdoll {
                serial,
                title,
                flags,
            },
        );
    }

    pub(crate) fn send_skill(&mut self, player: MobileId, skill: Skill) {
        if let Some(mobile) = self.world.mobile(player) {
            let level = shown_level(mobile.skills[skill]);
            self.send(player, SkillUpdate { skill, level });
        }
    }

    fn send_skills(&mut self, player: MobileId) {
        let Some(mobile) = self.world.mobile(player) else {
            return;
        };
        let skills = mobile.skills.iter().map(|(skill, level)| SkillEntry {
            skill,
            level: shown_level(level),
        });
        let skills = skills.collect();
        self.send(player, SkillList { skills });
    }

    /// Such as `The Honest Ann, Apprentice Swordsman`, or an NPC's name and `title`.
    fn paperdoll_title(&self, id: MobileId, mobile: &Mobile) -> String {
        if mobile.npc.is_some() {
            return self.name_and_title(id, mobile);
        }
        let (fame, karma) = (mobile.repute.fame, mobile.repute.karma);
        let renown = self.catalog().title(fame, karma, mobile.gender);
        let trade = self.skill_title(mobile).map(|title| format!(", {title}"));
        let whole = format!("{renown} {}{}", mobile.name, trade.unwrap_or_default());
        whole.trim_start().to_owned()
    }

    /// Such as `Apprentice Swordsman`, from the highest skill; of equals, the first.
    fn skill_title(&self, mobile: &Mobile) -> Option<String> {
        let skills = mobile.skills.iter();
        let (skill, level) = skills.min_by_key(|(_, level)| u16::MAX - level.value)?;
        let rank = usize::from(level.value.checked_sub(FIRST_TITLE_AT)? / 100);
        let trade = &self.catalog().skill(skill)?.title;
        (!trade.is_empty()).then(|| format!("{} {trade}", RANKS[rank.min(RANKS.len() - 1)]))
    }

    fn status_details(&self, id: MobileId, mobile: &Mobile) -> StatusDetails {
        let (full, strength) = (mobile.full_pools(), mobile.stat(Stat::Str));
        let (min, max) = self.weapon_of(id).damage;
        let factor = self.factor(id, |it| it.damage);
        let [min_damage, max_damage] =
            [min, max].map(|it| rounded_down(f64::from(it) * factor + 0.5));
        let load = self.world.weight_inside(Holder::Mobile(id));
        let stat_cap = self.settings().ultima.skills.stat_cap;
        StatusDetails {
            gender: mobile.gender,
            strength,
            dexterity: mobile.stat(Stat::Dex),
            intelligence: mobile.stat(Stat::Int),
            stamina: Gauge::new(mobile.pools.stamina, full.stamina),
            mana: Gauge::new(mobile.pools.mana, full.mana),
            gold: u32::try_from(coins_in(&self.world, Holder::Mobile(id))).unwrap_or(u32::MAX),
            physical_resistance: i16::try_from(self.armor_rating(id)).unwrap_or(i16::MAX),
            weight: Gauge::new(whole_stones(load), max_load(strength)),
            race: mobile.race.unwrap_or(Race::Human),
            stat_cap: u16::try_from(stat_cap).unwrap_or(u16::MAX),
            followers: self.followers(id),
            max_followers: self.pet_settings().max_followers,
            fire_resistance: self.resistance(id, Resistance::Fire),
            cold_resistance: self.resistance(id, Resistance::Cold),
            poison_resistance: self.resistance(id, Resistance::Poison),
            energy_resistance: self.resistance(id, Resistance::Energy),
            luck: 0,
            min_damage,
            max_damage,
            tithing_points: 0,
        }
    }
}

/// The stones that a mobile of this strength carries without tiring.
pub(crate) fn max_load(strength: u16) -> u16 {
    (strength.saturating_mul(7) / 2).saturating_add(40)
}

/// Rounded up, as the client shows weights.
pub(crate) fn whole_stones(weight: Weight) -> u16 {
    u16::try_from(weight.0.div_ceil(100)).unwrap_or(u16::MAX)
}

fn shown_level(level: moongate_world::SkillLevel) -> SkillLevel {
    SkillLevel {
        value: level.value,
        base: level.value,
        lock: level.lock,
        cap: level.cap,
    }
}

pub(crate) fn as_bar(hits: Gauge) -> Gauge {
    let steps = (u32::from(hits.current) * u32::from(BAR_STEPS)).div_ceil(hits.max.max(1).into());
    Gauge::new(
        u16::try_from(steps).unwrap_or(BAR_STEPS).min(BAR_STEPS),
        BAR_STEPS,
    )
}
