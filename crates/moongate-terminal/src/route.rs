//! Finds a way without a map, by remembering where a step was refused.

use std::collections::{BTreeMap, BTreeSet, VecDeque};

use moongate_values::{Direction, MapId, Named, Point3};

/// How far to each side a way round is looked for.
const DETOUR: u16 = 12;
const MAX_REMEMBERED: usize = 10_000;

#[derive(Default)]
pub(crate) struct Obstacles(BTreeSet<(u8, u16, u16)>);

impl Obstacles {
    pub(crate) fn contains(&self, map: MapId, at: Point3) -> bool {
        self.0.contains(&(map.number(), at.x, at.y))
    }

    pub(crate) fn set(&mut self, map: MapId, at: Point3, is_blocked: bool) {
        if self.0.len() >= MAX_REMEMBERED {
            self.0.clear();
        }
        match is_blocked {
            true => self.0.insert((map.number(), at.x, at.y)),
            false => self.0.remove(&(map.number(), at.x, at.y)),
        };
    }

    /// The first step toward the nearby tile that is closest to `goal`, if one is closer than `from`.
    pub(crate) fn first_step(&self, map: MapId, from: Point3, goal: Point3) -> Option<Direction> {
        let gap = |at: Point3| {
            u64::from(at.x.abs_diff(goal.x)).pow(2) + u64::from(at.y.abs_diff(goal.y)).pow(2)
        };
        let mut first_steps = BTreeMap::from([((from.x, from.y), None)]);
        let (mut queue, mut best) = (VecDeque::from([from]), from);
        while let Some(at) = queue.pop_front() {
            if gap(at) < gap(best) {
                best = at;
            }
            let first = first_steps[&(at.x, at.y)];
            let steps = Direction::ALL
                .iter()
                .filter_map(|way| Some((*way, at.step(*way)?)));
            let mut steps: Vec<_> = steps.collect();
            steps.sort_by_key(|(_, next)| gap(*next));
            for (way, next) in steps {
                // Nobody cuts a corner.
                let passed = [next, Point3 { x: at.x, ..next }, Point3 { y: at.y, ..next }];
                let is_free = passed
                    .iter()
                    .all(|it| *it == at || !self.contains(map, *it));
                if is_free && next.distance(from) <= DETOUR {
                    first_steps.entry((next.x, next.y)).or_insert_with(|| {
                        queue.push_back(next);
                        first.or(Some(way))
                    });
                }
            }
        }
        first_steps[&(best.x, best.y)]
    }
}
