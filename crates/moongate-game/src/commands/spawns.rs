//! `.spawns` and `.initial_spawn`.

use moongate_templates::{Kind, SpawnRegion};
use moongate_world::Spot;

use super::Outcome;
use crate::Caller;
use crate::messages::Message;
use crate::spawns::covers;
use crate::state::State;

impl State {
    pub(super) fn list_spawns(&mut self, caller: Caller, arguments: &[&str]) -> Outcome {
        let catalog = self.catalog().clone();
        match arguments {
            [] => {
                let [npcs, items] = self.spawned_populations();
                let regions = catalog.spawns().count();
                let totals = self.text(
                    Message::SpawnTotals,
                    &[&regions, &npcs.alive, &npcs.max, &items.alive, &items.max],
                );
                let spot = self.calling_player(caller).and_then(|it| self.spot_of(it));
                let here = (catalog.spawns()).filter(|it| spot.is_some_and(|at| lies_in(at, it)));
                let mut lines = vec![totals];
                lines.extend(here.map(|region| self.describe_region(region)));
                Outcome::Done(lines.join("\n"))
            }
            [id] => match catalog
                .spawn(id)
                .or_else(|| catalog.spawn(&id.to_lowercase()))
            {
                Some(region) => Outcome::Done(self.describe_region(region)),
                None => {
                    let mut text = self.text(Message::UnknownSpawnRegion, &[id]);
                    if let Some(similar) = catalog.closest(Kind::Spawn, id) {
                        text = format!("{text} {}", self.text(Message::DidYouMean, &[&similar]));
                    }
                    Outcome::Failed(text)
                }
            },
            _ => Outcome::Misused,
        }
    }

    pub(super) fn initial_spawn(&mut self, _: Caller, arguments: &[&str]) -> Outcome {
        if !arguments.is_empty() {
            return Outcome::Misused;
        }
        let regions = self.fill_spawn_regions();
        Outcome::Done(self.text(Message::FillingSpawns, &[&regions]))
    }

    fn describe_region(&mut self, region: &SpawnRegion) -> String {
        let label = match region.name.trim() {
            "" => region.id.clone(),
            name => format!("{} ({name})", region.id),
        };
        let alive = self.count_members(&region.id);
        let minutes = self.next_round_of(&region.id).as_secs().div_ceil(60);
        self.text(
            Message::SpawnRegionIs,
            &[&label, &alive, &region.max, &minutes],
        )
    }
}

fn lies_in(Spot { map, point }: Spot, region: &SpawnRegion) -> bool {
    map == region.map_id() && (region.areas.iter()).any(|area| covers(area, point.x, point.y))
}
