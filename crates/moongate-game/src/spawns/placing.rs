//! One pick of a spawn region: what it is, and where it appears.

use std::sync::Arc;

use moongate_content::SpawnArea;
use moongate_maps::Gait;
use moongate_templates::{ItemTemplate, MobileTemplate, SpawnRegion, Spawned};
use moongate_values::Point3;
use moongate_world::{Holder, Items, Place, Prop, Spot};
use rand::RngExt;
use rand::seq::IndexedRandom;

use super::census::{REGION_PROP, region_of};
use crate::minting::{create_within_quota, fill, nature_of};
use crate::state::State;
use crate::terrain::gait;

/// The random tiles that one pick tries.
const TRIES: usize = 100;
/// Making an NPC or an item takes about as long as looking at this many tiles.
const MAKING_WORK: usize = 100;
/// A static higher than this above the feet is a roof, whatever its flags say.
const CANOPY: i16 = 10;

impl State {
    /// Returns whether something appeared, and adds the tiles looked at to `work`.
    pub(super) fn spawn_one(&mut self, region: &SpawnRegion, work: &mut usize) -> bool {
        match region.pick(&mut self.rng) {
            Spawned::Mobile(template) => self.place_npc(region, template, work),
            Spawned::Item(template) => self.place_item(region, template, work),
            _ => false,
        }
    }

    fn place_npc(
        &mut self,
        region: &SpawnRegion,
        template: &Arc<MobileTemplate>,
        work: &mut usize,
    ) -> bool {
        let gaits = match gait(template.movement) {
            Gait::Amphibious => &[Gait::Walking, Gait::Swimming][..],
            only => &[only],
        };
        let mut found = (gaits.iter()).map(|gait| self.find_spot(region, *gait, work));
        let Some((spot, area)) = found.find_map(|it| it) else {
            return false;
        };
        let home = [
            ("spawn.x1", area.x1),
            ("spawn.y1", area.y1),
            ("spawn.x2", area.x2),
            ("spawn.y2", area.y2),
        ];
        let home = home.map(|(key, edge)| (key.to_owned(), Prop::Integer(edge.into())));
        self.spawn_npc(template, spot, |npc| {
            npc.props
                .extend(home.into_iter().chain([membership(region)]));
        })
        .is_ok()
    }

    fn place_item(
        &mut self,
        region: &SpawnRegion,
        template: &Arc<ItemTemplate>,
        work: &mut usize,
    ) -> bool {
        let Some((spot, _)) = self.find_spot(region, Gait::Walking, work) else {
            return false;
        };
        let rolled = template.roll(&mut self.rng);
        let mut plan = self.world.plan(self.now.wall);
        let mut nature = nature_of(&plan, &rolled);
        nature.edit_props(|props| props.extend([membership(region)]));
        let Ok(Some(id)) =
            create_within_quota(&mut plan, (nature, rolled.amount), Place::Ground(spot))
        else {
            return false;
        };
        fill(&mut plan, &mut self.rng, id, &rolled.template);
        self.apply(plan.finish());
        self.provoke_on_create(id);
        for (inner, _) in self.world.descendants(Holder::Item(id)) {
            self.provoke_on_create(inner);
        }
        true
    }

    /// A spot and the area that it lies in. Every tile of the areas is as likely as any other.
    fn find_spot<'a>(
        &mut self,
        region: &'a SpawnRegion,
        gait: Gait,
        work: &mut usize,
    ) -> Option<(Spot, &'a SpawnArea)> {
        let side = |low: u16, high: u16| u64::from(high - low) + 1;
        let tiles = |area: &SpawnArea| side(area.x1, area.x2) * side(area.y1, area.y2);
        for _ in 0..TRIES {
            *work += 1 + (region.areas.len() + region.exclude.len()) / 16;
            let area = region.areas.choose_weighted(&mut self.rng, tiles).ok()?;
            let x = self.rng.random_range(area.x1..=area.x2);
            let y = self.rng.random_range(area.y1..=area.y2);
            if let Some(spot) = self.spot_on_tile(region, gait, x, y) {
                *work += MAKING_WORK;
                return Some((spot, area));
            }
        }
        None
    }

    fn spot_on_tile(&self, region: &SpawnRegion, gait: Gait, x: u16, y: u16) -> Option<Spot> {
        // Dry land is told far sooner by its flags than by a search for footing.
        let is_dry = gait == Gait::Swimming && !self.is_water(region.map_id(), x, y);
        if is_dry || region.exclude.iter().any(|area| covers(area, x, y)) {
            return None;
        }
        let map = self.maps.get(region.map_id())?;
        let ground = i16::from(map.land(x, y)?.z);
        let highest = region.z.unwrap_or(ground.saturating_add(region.pref_z));
        let highest = i8::try_from(highest.min(i8::MAX.into())).ok()?;
        let mut spot = Spot::new(region.map_id(), Point3::new(x, y, highest));
        spot.point.z = self.footing_below_as(gait, spot)?;

        let is_overhead = |(_, z): (_, i8)| i16::from(z) > i16::from(spot.point.z) + CANOPY;
        let is_indoors = || map.statics(x, y).any(is_overhead) || self.is_under_a_roof(spot);
        let is_barred = region.only_outside && is_indoors()
            || !region.item_ids.is_empty() && self.has_spawned_container(spot);
        (!is_barred).then_some(spot)
    }

    fn has_spawned_container(&self, tile: Spot) -> bool {
        self.world.items_near(tile, 0).any(|(id, _)| {
            region_of(&self.world, id.serial()).is_some()
                && (self.world.item(id)).is_some_and(|it| self.world.facts(&it.nature).container)
        })
    }
}

pub(crate) fn covers(area: &SpawnArea, x: u16, y: u16) -> bool {
    (area.x1..=area.x2).contains(&x) && (area.y1..=area.y2).contains(&y)
}

fn membership(region: &SpawnRegion) -> (String, Prop) {
    (REGION_PROP.to_owned(), Prop::Text(region.id.clone()))
}
