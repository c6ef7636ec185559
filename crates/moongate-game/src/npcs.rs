//! NPCs: how they come into the world and leave it.

mod conduct;
mod movement;
mod paths;
mod thinking;

use std::sync::Arc;

use moongate_templates::{MobileTemplate, RolledMobile};
use moongate_values::{Layer, Named, Resistance, SoundKind, Stat};
use moongate_world::{
    Hair, Holder, Items, Mobile, MobileId, Npc, Place, Plan, Pools, Prop, Props, Refusal, Spot,
};
use rand::Rng;

pub(crate) use self::conduct::Conduct;
pub(crate) use self::movement::{Progress, Routes};
pub(crate) use self::paths::Goal;
pub(crate) use self::thinking::Wakefulness;
use crate::minting::{create_backpack, create_contents, create_within_quota, nature_of};
use crate::scripting::mobile_hooks::ON_SPAWN;
use crate::state::State;

impl State {
    /// Makes an NPC with its equipment and loot. `finish` has the last word on what was rolled.
    pub(crate) fn spawn_npc(
        &mut self,
        template: &Arc<MobileTemplate>,
        spot: Spot,
        finish: impl FnOnce(&mut Mobile),
    ) -> Result<MobileId, Refusal> {
        let rolled = self.world.catalog().roll_mobile(template, &mut self.rng);
        let mut mobile = new_mobile(&rolled, spot);
        finish(&mut mobile);
        let mut plan = self.world.plan(self.now.wall);
        let id = plan.create_mobile(mobile);
        equip(&mut plan, &mut self.rng, id, &rolled)?;
        self.apply(plan.finish());
        self.world.put_on_map(id);
        self.take_post(id);
        self.enlist(id.serial());
        self.show_arrival(id);
        for (item, _) in self.world.descendants(Holder::Mobile(id)) {
            self.provoke_on_create(item);
        }
        self.provoke_npc(id, &ON_SPAWN, id.serial());
        self.after_arrival(id, None);
        Ok(id)
    }

    /// Deletes an NPC with all that it carries. Returns whether there was one.
    pub(crate) fn remove_npc(&mut self, id: MobileId) -> bool {
        if !self.is_npc(id) {
            return false;
        }
        self.leave_pets(id);
        self.leave_shops(id);
        self.leave_combat(id);
        self.end_all_magic(id);
        self.show_departure(id);
        self.world.take_off_map(id);
        self.routes.forget(id);
        self.conduct.forget(id);
        self.forget_abilities(id);
        self.regrowth.remove(&id);
        self.change_items(|plan| plan.delete_mobile(id)).is_ok()
    }

    pub(crate) fn is_npc(&self, id: MobileId) -> bool {
        self.world.mobile(id).is_some_and(|it| it.npc.is_some())
    }

    /// The sound that an NPC's template has for an occasion.
    pub(crate) fn sound_of(&self, id: MobileId, kind: SoundKind) -> Option<u16> {
        self.world.npc_template(id)?.sounds.get(&kind).copied()
    }

    /// Its name, and after it the `title` of an NPC.
    pub(crate) fn name_and_title(&self, id: MobileId, mobile: &Mobile) -> String {
        let title = self
            .world
            .npc_template(id)
            .and_then(|it| it.title.as_deref());
        let whole = format!("{} {}", mobile.name, title.unwrap_or_default());
        whole.trim().to_owned()
    }

    /// What follows when a mobile comes to a tile: by a step, a jump, or from nowhere.
    pub(crate) fn after_arrival(&mut self, id: MobileId, from: Option<Spot>) {
        match self.players.contains_key(&id) {
            true => self.move_presence(from, self.spot_of(id)),
            false => self.wake(id),
        }
        self.spring_death_trap(id, from);
        self.alert_watching_items(id, from);
        self.alert_sensing_npcs(id, from);
    }
}

fn new_mobile(rolled: &RolledMobile, spot: Spot) -> Mobile {
    let capped = |number: u32| u16::try_from(number).unwrap_or(u16::MAX);
    let hair = |(graphic, hue)| Hair { graphic, hue };
    let template = &rolled.template;
    let mut mobile = Mobile::new(spot, None);
    mobile.name = match rolled.name.as_str() {
        "" => template.id.replace('_', " "),
        name => name.to_owned(),
    };
    (mobile.body, mobile.hue) = (rolled.body, rolled.skin_hue);
    (mobile.gender, mobile.race) = (rolled.gender, template.race);
    (mobile.hair, mobile.beard) = (rolled.hair.map(hair), rolled.beard.map(hair));
    mobile.stats[Stat::Str].value = capped(rolled.strength);
    mobile.stats[Stat::Dex].value = capped(rolled.dexterity);
    mobile.stats[Stat::Int].value = capped(rolled.intelligence);
    mobile.pools = Pools {
        hits: capped(rolled.hits).max(1),
        stamina: capped(rolled.stamina),
        mana: capped(rolled.mana),
    };
    for (&skill, &points) in &rolled.skills {
        let level = &mut mobile.skills[skill];
        level.value = capped(points * 10);
        level.cap = level.cap.max(level.value);
    }
    mobile.repute.fame = i32::try_from(rolled.fame).unwrap_or(i32::MAX);
    mobile.repute.karma = rolled.karma;
    let resistance = |index: usize| {
        let percent = rolled.resistances.get(&Resistance::ALL[index]);
        percent.map_or(0, |percent| u8::try_from(*percent).unwrap_or(u8::MAX))
    };
    mobile.npc = Some(Box::new(Npc {
        template: template.id.clone(),
        full: mobile.pools,
        armor: capped(rolled.armor),
        notoriety: rolled.notoriety,
        opens_doors: rolled.opens_doors,
        resistances: std::array::from_fn(resistance),
        bond: None,
        is_summoned: false,
    }));
    mobile
}

fn equip(
    plan: &mut Plan,
    rng: &mut impl Rng,
    id: MobileId,
    rolled: &RolledMobile,
) -> Result<(), Refusal> {
    for (layer, item) in &rolled.equipment {
        // What cannot be worn, such as a hair style, is left out.
        let _ = create_within_quota(plan, (nature_of(plan, item), 1), Place::Worn(id, *layer));
    }
    let backpack = match plan.worn(id, Layer::Backpack) {
        Some(own) => own,
        None => create_backpack(plan, rng, id)?,
    };
    create_contents(plan, rng, backpack, &rolled.backpack);
    Ok(())
}

/// The props that tie an NPC to its spawn region and its home.
pub(crate) fn spawn_props(props: &Props) -> impl Iterator<Item = (String, Prop)> {
    let tied = props.iter().filter(|(key, _)| key.starts_with("spawn."));
    tied.map(|(key, prop)| (key.clone(), prop.clone()))
}
