//! Spawn regions: when each has its rounds. A round is worked off in slices, with players served
//! in between.

mod census;
mod placing;

use std::collections::{BTreeMap, VecDeque};
use std::mem;
use std::time::Duration;

use moongate_templates::SpawnRegion;
use rand::RngExt;

use self::census::Members;
pub(crate) use self::census::REGION_PROP;
pub(crate) use self::placing::covers;
use crate::messages::Message;
use crate::state::State;
use crate::timers::Timer;

const CHECK_INTERVAL: Duration = Duration::from_secs(10);
const LATEST_FIRST_ROUND: Duration = Duration::from_mins(10);
const WAIT_AFTER_FAILURE: Duration = Duration::from_mins(1);
/// A round ends after this many picks in a row have found no spot.
const MAX_MISSES: u32 = 20;
/// The work of one slice, counted in tiles looked at.
const SLICE: usize = 2000;
const PAUSE_BETWEEN_SLICES: Duration = Duration::from_millis(5);

#[derive(Default)]
pub(crate) struct Spawns {
    /// Those on the shard's maps, by id.
    regions: BTreeMap<String, Region>,
    /// The rounds that are due; the first may be under way.
    rounds: VecDeque<Round>,
    /// The NPCs that staff have yet to be told of.
    unreported: usize,
}

struct Region {
    /// `None` while it has a round in the queue.
    due: Option<Duration>,
    /// Whether its next round goes up to `max`, whatever `call` is.
    fills: bool,
    members: Members,
}

struct Round {
    region: String,
    /// The picks still to come. `None` until the round starts.
    left: Option<u32>,
    misses: u32,
    has_placed: bool,
}

/// How many there are of how many there may be.
#[derive(Default)]
pub(crate) struct Population {
    pub(crate) alive: usize,
    pub(crate) max: u64,
}

impl State {
    /// Follows the catalog, at the start and after a reload. Regions that stay keep their timers.
    pub(crate) fn adopt_spawn_regions(&mut self) {
        let catalog = self.catalog().clone();
        let mut old = mem::take(&mut self.spawns.regions);
        for keys in catalog.spawns() {
            let mut region = old
                .remove(&keys.id)
                .unwrap_or_else(|| self.new_region(keys));
            // An owner who shortens a wait of hours does not sit it out.
            let latest = self.now.uptime + *keys.wait().end();
            region.due = region.due.map(|due| due.min(latest));
            self.spawns.regions.insert(keys.id.clone(), region);
        }
        let Spawns {
            regions, rounds, ..
        } = &mut self.spawns;
        rounds.retain(|round| regions.contains_key(&round.region));
        // A round that is under way starts again, by the new numbers.
        rounds.iter_mut().for_each(|round| round.left = None);
        self.take_census();
    }

    pub(crate) fn check_spawn_regions(&mut self) {
        self.queue_rounds(self.now.uptime);
        (self.timers).set(self.now.uptime + CHECK_INTERVAL, Timer::Spawns);
    }

    /// Has every region fill itself now. Returns how many there are.
    pub(crate) fn fill_spawn_regions(&mut self) -> usize {
        (self.spawns.regions.values_mut()).for_each(|region| region.fills = true);
        (self.spawns.rounds.iter_mut()).for_each(|round| round.left = None);
        self.queue_rounds(Duration::MAX);
        self.spawns.regions.len()
    }

    pub(crate) fn spawn_a_slice(&mut self) {
        let catalog = self.catalog().clone();
        let mut work = 0;
        while work < SLICE
            && let Some(mut round) = self.spawns.rounds.pop_front()
        {
            let Some(keys) = catalog.spawn(&round.region) else {
                continue;
            };
            if !self.continue_round(&mut round, keys, &mut work) {
                self.spawns.rounds.push_front(round);
            }
        }
        match self.spawns.rounds.is_empty() {
            true => self.report_spawned(),
            false => (self.timers).set(self.now.uptime + PAUSE_BETWEEN_SLICES, Timer::SpawnSlice),
        }
    }

    /// The time until a region's next round.
    pub(crate) fn next_round_of(&self, region: &str) -> Duration {
        let due = self.spawns.regions.get(region).and_then(|it| it.due);
        due.unwrap_or_default().saturating_sub(self.now.uptime)
    }

    /// That of the regions of NPCs, and that of the regions of items.
    pub(crate) fn spawned_populations(&mut self) -> [Population; 2] {
        let mut totals = <[Population; 2]>::default();
        for keys in self.catalog().clone().spawns() {
            let total = &mut totals[usize::from(!keys.item_ids.is_empty())];
            total.alive += self.count_members(&keys.id);
            total.max += u64::from(keys.max);
        }
        totals
    }

    fn new_region(&mut self, keys: &SpawnRegion) -> Region {
        let latest = LATEST_FIRST_ROUND.min(*keys.wait().start());
        Region {
            due: Some(self.now.uptime + self.rng.random_range(Duration::ZERO..=latest)),
            fills: self.settings().ultima.spawns.initial_fill,
            members: Members::default(),
        }
    }

    fn queue_rounds(&mut self, due_by: Duration) {
        let Spawns {
            regions, rounds, ..
        } = &mut self.spawns;
        let was_idle = rounds.is_empty();
        for (id, region) in regions {
            if region.due.take_if(|due| *due <= due_by).is_some() {
                rounds.push_back(Round {
                    region: id.clone(),
                    left: None,
                    misses: 0,
                    has_placed: false,
                });
            }
        }
        if was_idle && !rounds.is_empty() {
            self.timers.set(self.now.uptime, Timer::SpawnSlice);
        }
    }

    /// Returns whether the round is over.
    fn continue_round(&mut self, round: &mut Round, keys: &SpawnRegion, work: &mut usize) -> bool {
        let mut left = round.left.unwrap_or_else(|| self.picks_wanted(keys, work));
        while left > 0 && round.misses < MAX_MISSES {
            if *work >= SLICE {
                round.left = Some(left);
                return false;
            }
            left -= 1;
            if self.spawn_one(keys, work) {
                (round.misses, round.has_placed) = (0, true);
                self.spawns.unreported += usize::from(keys.item_ids.is_empty());
            } else {
                round.misses += 1;
            }
        }
        let has_failed = round.misses > 0 && !round.has_placed;
        let wait = match has_failed {
            true => WAIT_AFTER_FAILURE,
            false => self.rng.random_range(keys.wait()),
        };
        if let Some(region) = self.spawns.regions.get_mut(&keys.id) {
            region.due = Some(self.now.uptime + wait);
            region.fills &= has_failed;
        }
        true
    }

    fn picks_wanted(&mut self, keys: &SpawnRegion, work: &mut usize) -> u32 {
        let alive = self.count_members(&keys.id);
        *work += 1 + alive / 4;
        self.restock_members(&keys.id, work);
        let room = (keys.max).saturating_sub(alive.try_into().unwrap_or(u32::MAX));
        match self.spawns.regions.get(&keys.id) {
            Some(region) if region.fills => room,
            _ => room.min(keys.call),
        }
    }

    fn report_spawned(&mut self) {
        let new = mem::take(&mut self.spawns.unreported);
        let mut staff = self.online();
        staff.retain(|id| self.is_staff(*id));
        if new == 0 || staff.is_empty() || !self.settings().ultima.spawns.report_to_staff {
            return;
        }
        let [Population { alive, max }, _] = self.spawned_populations();
        for id in staff {
            self.tell(id, Message::NpcsSpawned, &[&new, &alive, &max]);
        }
    }
}
