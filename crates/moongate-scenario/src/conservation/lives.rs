//! What becomes of mobiles, and what may come and go with that.

use std::collections::BTreeMap;
use std::mem;
use std::time::Duration;

use moongate_values::Serial;
use moongate_world::{Keeping, Mobile, MobileId, World};

use super::root::{PREY, STEED};
use super::spells::ELEMENTAL;
use super::town::Town;
use super::{Checked, Feat, Warrant};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Life {
    Player {
        is_dead: bool,
    },
    Townsman,
    Prey,
    /// With its owner, unless it is wild.
    Steed(Option<(Serial, Keeping)>),
    Elemental,
}

impl Town {
    /// Covers each death, resurrection and spell since the last call.
    pub(super) fn notice_lives(&mut self) {
        // It may have happened just after a commit of this very moment.
        let until = self.shard.wall_time() + Duration::from_millis(1);
        self.notice_casts(until);
        let now = self.look_at_lives();
        for (serial, before) in mem::replace(&mut self.lives, now) {
            let after = self.lives.get(&serial).copied();
            let mut permit = |feat, change: &[(&str, i64)]| {
                let warrant = Warrant::new(change.iter().copied()).until(until);
                self.ledger.permit(Warrant { feat, ..warrant });
            };
            let slain = |template, corpse| [(template, -1), ("backpack", -1), (corpse, 1)];
            match (before, after) {
                (Life::Player { is_dead: false }, Some(Life::Player { is_dead: true })) => {
                    permit(Some(Feat::Death), &[("corpse", 1), ("death_shroud", 1)]);
                    permit(None, &[("death_robe", -1)]);
                }
                (Life::Player { is_dead: true }, Some(Life::Player { is_dead: false })) => {
                    permit(
                        Some(Feat::Resurrection),
                        &[("death_shroud", -1), ("death_robe", 1)],
                    );
                }
                (Life::Prey, None) => permit(Some(Feat::Kill), &slain(PREY, "corpse")),
                // A pet leaves nothing to carve, and it may have been tamed or lost in this moment.
                (Life::Steed(bond), None) => {
                    let feat = bond.map_or(Feat::Kill, |_| Feat::PetDeath);
                    let death = |corpse| {
                        Warrant::new(slain(STEED, corpse))
                            .counted_as(feat)
                            .until(until)
                    };
                    self.ledger
                        .permit_one_of(["corpse", "carved corpse"].map(death));
                }
                (Life::Elemental, None) => permit(None, &[(ELEMENTAL, -1), ("backpack", -1)]),
                (Life::Steed(before), Some(Life::Steed(after))) => {
                    change_of_keeping(before, after)
                        .into_iter()
                        .for_each(|it| self.count(it));
                }
                _ => {}
            }
        }
    }

    /// After a start, which has sent the summoned away.
    pub(super) fn recall_lives(&mut self) {
        self.lives = self.look_at_lives();
        for (serial, record) in &self.ledger.mobiles {
            if record
                .npc
                .as_ref()
                .is_some_and(|it| it.template == ELEMENTAL)
            {
                self.lives.insert(Serial(*serial), Life::Elemental);
            }
        }
        self.players.iter_mut().for_each(|it| it.cast = None);
        let has_pets = (self.lives.values()).any(|it| matches!(it, Life::Steed(Some(_))));
        self.count_if(has_pets, Feat::StartWithPets);
    }

    pub(super) fn look_at_lives(&self) -> BTreeMap<Serial, Life> {
        let life = |(id, mobile): (MobileId, &Mobile)| {
            let life = match mobile.npc.as_ref().map(|it| it.template.as_str()) {
                None => Life::Player {
                    is_dead: mobile.is_dead(),
                },
                Some(PREY) => Life::Prey,
                Some(STEED) => Life::Steed(mobile.bond().map(|it| (it.owner.serial(), it.keeping))),
                Some(ELEMENTAL) => Life::Elemental,
                Some(_) => Life::Townsman,
            };
            (id.serial(), life)
        };
        let all = |world: &World| {
            world
                .all_characters()
                .chain(world.unordered_npcs())
                .map(life)
                .collect()
        };
        self.shard.inspect(all)
    }
}

fn change_of_keeping(
    before: Option<(Serial, Keeping)>,
    after: Option<(Serial, Keeping)>,
) -> Option<Feat> {
    match (before, after) {
        (None, Some(_)) => Some(Feat::Tame),
        (Some(_), None) => Some(Feat::Release),
        (Some((one, _)), Some((other, _))) if one != other => Some(Feat::Transfer),
        (Some((_, Keeping::Out)), Some((_, Keeping::Ridden))) => Some(Feat::Mount),
        (Some((_, Keeping::Ridden)), Some((_, Keeping::Out))) => Some(Feat::Dismount),
        _ => None,
    }
}

/// Each creature is in just one of these: on the map, under a rider, in the stables, or away with
/// its owner.
pub(super) fn find_each_creature_once(world: &World) -> Checked {
    for (id, creature) in world.unordered_npcs() {
        let is_under = |rider: &Mobile| rider.mount.as_ref().is_some_and(|it| it.creature == id);
        let riders = world
            .all_characters()
            .filter(|(_, it)| is_under(it) && it.is_on_map());
        let riders: Vec<_> = riders.map(|(rider, _)| rider).collect();
        let is_here = |owner| world.mobile(owner).is_some_and(Mobile::is_on_map);
        let due = match creature.bond().map(|it| (it.keeping, it.owner)) {
            None => (true, Vec::new()),
            Some((Keeping::Out, owner)) => (is_here(owner), Vec::new()),
            Some((Keeping::Ridden, owner)) if is_here(owner) => (false, vec![owner]),
            Some(_) => (false, Vec::new()),
        };
        let found = (creature.is_on_map(), riders);
        if found != due {
            return Err(format!(
                "{id} has {:x?}; on the map, and riders: {found:x?}",
                creature.bond()
            ));
        }
    }
    Ok(())
}
