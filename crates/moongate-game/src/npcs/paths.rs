//! A* over the map. A search is bounded in area and in tiles, and is run a slice at a time.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use moongate_values::{Direction, Named, Point3};
use moongate_world::Spot;
use rustc_hash::FxHashMap;

use crate::state::State;
use crate::terrain::Mover;

/// How far above or below a goal still counts as its storey.
const STOREY: u8 = 15;
/// A tile takes about as long to look at as this many items in its sector.
const TILE_WORK: usize = 128;

/// Where an NPC wants to be.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) struct Goal {
    pub(crate) x: u16,
    pub(crate) y: u16,
    /// `None` is any height.
    pub(crate) z: Option<i8>,
    pub(crate) range: u16,
}

impl Goal {
    pub(super) fn tile(self) -> Point3 {
        Point3::new(self.x, self.y, self.z.unwrap_or(0))
    }

    pub(super) fn is_met(self, at: Point3) -> bool {
        at.distance(self.tile()) <= self.range && self.z.is_none_or(|z| z.abs_diff(at.z) <= STOREY)
    }

    /// A little above the true cost on open ground, which saves most of the tiles.
    fn estimate(self, at: Point3) -> u32 {
        let (across, down) = (at.x.abs_diff(self.x), at.y.abs_diff(self.y));
        12 * u32::from(across.max(down)) + u32::from(across.min(down))
    }
}

pub(super) struct Search {
    pub(super) start: Spot,
    pub(super) goal: Goal,
    mover: Mover,
    /// The middle of the square that is searched, and half its side.
    window: (Point3, u16),
    tiles_left: u16,
    nodes: Vec<Node>,
    /// Cost plus estimate, and the node's index.
    open: BinaryHeap<Reverse<(u32, usize)>>,
    lowest_costs: FxHashMap<Point3, u32>,
    nearest: usize,
}

struct Node {
    at: Point3,
    cost: u32,
    /// The node before it, and the step from there.
    from: Option<(usize, Direction)>,
}

pub(super) struct Found {
    /// The last step first.
    pub(super) steps: Vec<Direction>,
    /// False if the steps only lead as near as the search got.
    pub(super) is_whole: bool,
}

impl Search {
    pub(super) fn new(state: &State, start: Spot, goal: Goal, mover: Mover) -> Self {
        let settings = &state.settings().ultima.world;
        let (at, half) = (start.point, u16::from(settings.pathfinding_range / 2));
        // Between the two ends, but with room to go round something behind the start.
        let towards = |own: u16, other: u16| {
            own.midpoint(other)
                .clamp(own.saturating_sub(half / 2), own.saturating_add(half / 2))
        };
        Self {
            start,
            goal,
            mover,
            window: (
                Point3::new(towards(at.x, goal.x), towards(at.y, goal.y), 0),
                half,
            ),
            tiles_left: settings.pathfinding_max_nodes,
            nodes: vec![Node {
                at,
                cost: 0,
                from: None,
            }],
            open: BinaryHeap::from([Reverse((0, 0))]),
            lowest_costs: FxHashMap::from_iter([(at, 0)]),
            nearest: 0,
        }
    }

    /// Whether the goal lies beyond the square, so that getting nearer is all that a search can do.
    pub(super) fn is_far(&self) -> bool {
        self.goal.tile().distance(self.window.0) > self.window.1
    }

    /// Looks at up to `tiles` more tiles, and at fewer where many items lie about. `None` if that
    /// has not settled it.
    pub(super) fn run(&mut self, state: &State, tiles: u16) -> Option<Found> {
        let mut budget = usize::from(tiles) * TILE_WORK;
        while budget > 0 {
            let Some(Reverse((_, index))) = self.open.pop().filter(|_| self.tiles_left > 0) else {
                return Some(self.best_so_far());
            };
            let Node { at, cost, .. } = self.nodes[index];
            if self.goal.is_met(at) {
                return Some(Found {
                    steps: self.steps_to(index),
                    is_whole: true,
                });
            }
            if self.lowest_costs[&at] == cost {
                self.expand(state, index);
                self.tiles_left -= 1;
                let crowding = state.world.crowding(Spot::new(self.start.map, at));
                budget = budget.saturating_sub(TILE_WORK + crowding);
            }
        }
        None
    }

    pub(super) fn best_so_far(&self) -> Found {
        Found {
            steps: self.steps_to(self.nearest),
            is_whole: false,
        }
    }

    fn expand(&mut self, state: &State, index: usize) {
        let Node { at, cost, .. } = self.nodes[index];
        if self.goal.estimate(at) < self.goal.estimate(self.nodes[self.nearest].at) {
            self.nearest = index;
        }
        let arrivals = state.steps_of(&self.mover, Spot::new(self.start.map, at));
        for (&way, to) in Direction::ALL.iter().zip(arrivals) {
            let Some(to) = to.filter(|to| to.distance(self.window.0) <= self.window.1) else {
                continue;
            };
            // A diagonal takes no longer; the extra only keeps paths from zigzagging.
            let cost = cost + 10 + u32::from(way.is_diagonal());
            let lowest = self.lowest_costs.entry(to).or_insert(u32::MAX);
            if cost < *lowest {
                *lowest = cost;
                (self.open).push(Reverse((cost + self.goal.estimate(to), self.nodes.len())));
                self.nodes.push(Node {
                    at: to,
                    cost,
                    from: Some((index, way)),
                });
            }
        }
    }

    fn steps_to(&self, index: usize) -> Vec<Direction> {
        let links = std::iter::successors(self.nodes[index].from, |(before, _)| {
            self.nodes[*before].from
        });
        links.map(|(_, way)| way).collect()
    }
}
