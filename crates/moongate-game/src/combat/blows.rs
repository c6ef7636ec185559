//! One swing: whether it hits, what it does, and how it looks.

use std::time::Duration;

use moongate_protocol::{Animation, Damage, Swing};
use moongate_values::{
    BodyType, Direction, Graphic, Hue, Named, Resistance, Skill, SoundKind, Stat,
};
use moongate_world::{Item, Items, Limits, MobileId, Place, Spot};
use rand::RngExt;

use super::weapons::{Weapon, ZONES};
use crate::enchantments::Enchantment;
use crate::minting::nature_of;
use crate::pets::mounted_action;
use crate::scripting::mobile_hooks::ON_HEALTH_LOW;
use crate::state::State;
use crate::vitals::rounded_down;

pub(crate) const BLOOD_TEMPLATE: &str = "blood_splash";
const BLOOD_GRAPHICS: [u16; 7] = [0x1645, 0x122A, 0x122B, 0x122C, 0x122D, 0x122E, 0x122F];
const RETURNED_BLOW_SOUND: u16 = 0x1F1;
const RECOVERED_SHOTS_PERCENT: u32 = 40;
const GRANDMASTER: f64 = 100.0;

impl State {
    pub(super) fn swing(&mut self, id: MobileId, target: MobileId) {
        let (weapon, is_player) = (self.weapon_of(id), !self.is_npc(id));
        let Some((here, there)) = self.spot_of(id).zip(self.spot_of(target)) else {
            return;
        };
        if let Some(missile) = weapon.missile() {
            if let Some(ammunition) = missile.ammunition.filter(|_| is_player) {
                let Some(shot) = self.spend_ammunition(id, ammunition) else {
                    return;
                };
                self.maybe_leave_shot(shot, there);
            }
            self.show_missile(
                [(id.serial(), here), (target.serial(), there)],
                missile.in_flight,
            );
        }
        self.reveal(id);
        self.show_swing(id, there);
        let (attacker, cost) = (id.serial(), self.settings().ultima.combat.attack_stamina);
        self.send(
            id,
            Swing {
                attacker,
                target: target.serial(),
            },
        );
        if is_player && cost > 0 {
            self.change_pools(id, |pools| {
                pools.stamina = pools.stamina.saturating_sub(cost.into())
            });
        }
        self.aggress(id, target);

        let attack = self.skill_of(id, weapon.skill());
        let defence = self.skill_of(target, self.weapon_of(target).skill());
        let (hit_sound, miss_sound) = weapon.sounds();
        if !self.roll_skill(
            id,
            weapon.skill(),
            (attack + 50.0) / (2.0 * (defence + 50.0)) * self.factor(id, |it| it.hit_chance),
        ) {
            return self.play_sound(here, miss_sound);
        }
        self.play_sound(
            here,
            self.sound_of(id, SoundKind::Attack).unwrap_or(hit_sound),
        );
        let force = self.roll_force(id, target, &weapon) * self.factor(id, |it| it.damage);
        let damage = rounded_down(force - self.absorb(target));
        let damage = self.resist(target, Resistance::Physical, damage).max(1);
        if let Some(item) = weapon.item {
            self.wear_out(id, item, self.settings().ultima.combat.weapon_wear_percent);
        }
        self.bleed(target, there);
        let returned = self.returned_damage(target, damage, here.is_within(1, there));
        self.harm(target, damage - returned, Some(id));
        if returned > 0 {
            self.play_sound(here, RETURNED_BLOW_SOUND);
            self.harm(id, returned, Some(target));
        }
    }

    /// The part of a blow that reactive armour turns back.
    fn returned_damage(&self, id: MobileId, damage: u16, is_close: bool) -> u16 {
        let percent = self.enchantment(id, Enchantment::ReactiveArmor);
        let percent = f64::from(percent.filter(|_| is_close).unwrap_or(0));
        rounded_down(f64::from(damage) * percent / 100.0)
    }

    /// A blow that cannot miss, and kills.
    pub(crate) fn strike_dead(&mut self, id: MobileId, target: MobileId) -> bool {
        let Some((here, there)) = self.spot_of(id).zip(self.spot_of(target)) else {
            return false;
        };
        let weapon = self.weapon_of(id);
        self.show_swing(id, there);
        if let Some(missile) = weapon.missile() {
            let ends = [(id.serial(), here), (target.serial(), there)];
            self.show_missile(ends, missile.in_flight);
        }
        self.play_sound(here, weapon.sounds().0);
        self.bleed(target, there);
        self.kill(target, Some(id))
    }

    /// What is left of damage of a kind after a mobile's resistance to it.
    pub(crate) fn resist(&self, id: MobileId, kind: Resistance, damage: u16) -> u16 {
        let percent_left = f64::from(100 - self.resistance(id, kind));
        rounded_down((f64::from(damage) * percent_left / 100.0).ceil())
    }

    /// Takes hit points, and kills at 0. False for a mobile that cannot be harmed.
    pub(crate) fn harm(&mut self, id: MobileId, amount: u16, attacker: Option<MobileId>) -> bool {
        let mobile = self
            .world
            .mobile(id)
            .filter(|it| it.is_on_map() && !self.is_dead(id));
        let is_spared = attacker.is_some_and(|attacker| self.keeps_peace(attacker, id));
        let Some(mobile) = mobile.filter(|_| !is_spared && !self.is_invulnerable(id)) else {
            return false;
        };
        let (spot, before, full) = (mobile.spot(), mobile.pools.hits, mobile.full_pools().hits);
        if amount == 0 {
            return true;
        }
        let (serial, left) = (id.serial(), before.saturating_sub(amount));
        self.reveal(id);
        self.disenchant(id, Enchantment::Paralysis);
        self.disturb(id);
        if self.settings().ultima.combat.display_damage_numbers {
            let others = attacker.filter(|it| *it != id && self.sees_mobile(*it, id));
            for viewer in others.into_iter().chain([id]) {
                self.send(viewer, Damage { serial, amount });
            }
        }
        self.change_pools(id, |pools| pools.hits = left);
        if left == 0 {
            return self.kill(id, attacker);
        }
        if let Some(sound) = self.sound_of(id, SoundKind::Hurt) {
            self.play_sound(spot, sound);
        }
        self.act_out(id, [20, 10, 7]);
        let percent = self
            .world
            .npc_template(id)
            .map_or(0, |it| it.low_health_percent());
        let is_low = |hits: u16| u32::from(hits) * 100 < u32::from(full) * u32::from(percent);
        if is_low(left) && !is_low(before) {
            self.provoke_npc(id, &ON_HEALTH_LOW, (serial, attacker.map(MobileId::serial)));
        }
        true
    }

    /// Shows a mobile striking towards a spot.
    pub(crate) fn show_swing(&mut self, id: MobileId, towards: Spot) {
        self.turn_npc(id, towards.point);
        self.act_out(id, [self.weapon_of(id).action(), 4, 5]);
    }

    pub(crate) fn animate(&mut self, id: MobileId, action: u16, frames: u16, times: u16) {
        let action = match self.is_mounted(id) {
            true => mounted_action(action),
            false => Some(action),
        };
        let Some(action) = action else {
            return;
        };
        let animation = Animation {
            serial: id.serial(),
            action,
            frames,
            times,
            backwards: false,
            repeats: times > 1,
            delay: 0,
        };
        self.send_to_witnesses(id, animation);
    }

    /// Plays the action for its kind of body: a human's, a monster's or an animal's.
    pub(crate) fn act_out(&mut self, id: MobileId, [human, monster, animal]: [u16; 3]) {
        let Some(mobile) = self.world.mobile(id) else {
            return;
        };
        let action = match self.catalog().body_type(mobile.body) {
            BodyType::Human => human,
            BodyType::Animal | BodyType::Sea => animal,
            _ => monster,
        };
        self.animate(id, action, 7, 1);
    }

    /// A hit's damage before armour.
    fn roll_force(&mut self, id: MobileId, target: MobileId, weapon: &Weapon) -> f64 {
        let base = match self.world.npc_template(id) {
            Some(template) => template.roll_damage(&mut self.rng),
            None => self
                .rng
                .random_range(weapon.damage.0..=weapon.damage.1)
                .into(),
        };
        for skill in [Skill::Tactics, Skill::Anatomy] {
            self.roll_skill(id, skill, self.skill_of(id, skill) / GRANDMASTER);
        }
        let bonus = |points: f64| points / 5.0 + if points >= GRANDMASTER { 10.0 } else { 0.0 };
        let strength = self.world.mobile(id).map_or(0, |it| it.stat(Stat::Str));
        let mut percent = f64::from(strength) / 5.0 + bonus(self.skill_of(id, Skill::Anatomy));
        if weapon.is_axe() {
            percent += bonus(self.skill_of(id, Skill::Lumberjacking));
        }
        let tactics = (self.skill_of(id, Skill::Tactics) + 50.0) / 100.0;
        let divisor = match (self.is_npc(id), self.is_npc(target)) {
            (false, true) => 1.0,
            (true, false) => 2.0 * self.settings().ultima.combat.npc_damage_rate,
            _ => 2.0,
        };
        let rank = self.world.npc_template(id).and_then(|it| it.rank);
        let rank = f64::from(rank.unwrap_or_default().damage_percent()) / 100.0;
        f64::from(base) * rank * tactics * (1.0 + percent / 100.0) / divisor
    }

    /// What the armour on a random zone takes off a hit: from half its rating to all of it.
    fn absorb(&mut self, id: MobileId) -> f64 {
        let mut roll = self.rng.random_range(0..100);
        let zone = ZONES.iter().find(|(share, _)| {
            let is_hit = roll < *share;
            roll = roll.saturating_sub(*share);
            is_hit
        });
        let zone = zone.expect("the shares add up to 100");
        let rating = match self.armor_on(id, zone) {
            _ if self.is_npc(id) => f64::from(self.armor_rating(id)) * f64::from(zone.0) / 100.0,
            Some((piece, rating)) => {
                self.wear_out(id, piece, self.settings().ultima.combat.armor_wear_percent);
                f64::from(rating) + self.armor_bonus(id)
            }
            None => self.armor_bonus(id),
        };
        rating.max(0.0) * self.rng.random_range(0.5..=1.0)
    }

    fn maybe_leave_shot(&mut self, shot: Item, spot: Spot) {
        if !self.rng.random_ratio(RECOVERED_SHOTS_PERCENT, 100) {
            return;
        }
        let mut lying = self.world.items_near(spot, 0).map(|(id, _)| id);
        let is_alike = |item: &Item| self.world.can_stack(&shot.nature, &item.nature);
        let pile = lying.find(|id| self.world.item(*id).is_some_and(is_alike));
        drop(lying);
        // On a full tile it is lost, as most shots are.
        let _ = self.change_items(|plan| match pile {
            Some(pile) => plan.grow(pile, 1, Limits::Enforced),
            None => plan
                .create(shot.nature, 1, Place::Ground(spot), Limits::Enforced)
                .map(drop),
        });
    }

    fn bleed(&mut self, id: MobileId, spot: Spot) {
        let (catalog, rng) = (self.world.catalog(), &mut self.rng);
        let settings = &catalog.settings().ultima.combat;
        let hue = self
            .world
            .npc_template(id)
            .and_then(|it| it.blood_hue)
            .unwrap_or(0);
        let template = catalog
            .item(BLOOD_TEMPLATE)
            .filter(|_| settings.blood_enabled);
        let (Some(template), Ok(hue)) = (template, u16::try_from(hue)) else {
            return;
        };
        let beside = rng.random_range(settings.blood_pieces.min(1)..=settings.blood_pieces);
        let mut plan = self.world.plan(self.now.wall);
        for piece in 0..=beside {
            let way = Direction::ALL[rng.random_range(0..Direction::ALL.len())];
            let at = spot
                .point
                .step(way)
                .filter(|_| piece > 0)
                .unwrap_or(spot.point);
            let mut nature = nature_of(&plan, &template.roll(rng));
            nature.graphic = Graphic(BLOOD_GRAPHICS[rng.random_range(0..BLOOD_GRAPHICS.len())]);
            nature.hue = Hue(hue);
            let place = Place::Ground(Spot::new(spot.map, at));
            if let Ok(splash) = plan.create(nature, 1, place, Limits::Enforced) {
                plan.shorten_decay(splash, Duration::from_secs(settings.blood_seconds.into()));
            }
        }
        self.apply(plan.finish());
    }
}
