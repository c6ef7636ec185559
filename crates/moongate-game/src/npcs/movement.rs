//! How NPCs walk: single steps, wandering at home, and routes to a goal.

use std::collections::VecDeque;
use std::time::Duration;

use moongate_values::{Direction, Named, Point3};
use moongate_world::{ItemId, Items, MobileId, Prop, Spot};
use rand::RngExt;
use rustc_hash::FxHashMap;

use super::paths::{Found, Goal, Search};
use crate::rate::{Allowance, Rate};
use crate::scripting::item_hooks::ON_NPC_USE;
use crate::state::State;
use crate::terrain::Mover;
use crate::timers::Timer;

/// The tiles that a search looks at before players are served again.
const SLICE: u16 = 200;
const PAUSE_BETWEEN_SLICES: Duration = Duration::from_millis(2);
/// For all NPCs together.
const SEARCHES: Rate = Rate {
    burst: 20,
    interval: Duration::from_millis(50),
};
const REST_AFTER_SEARCH: Duration = Duration::from_secs(2);
const REST_AFTER_FAILURE: Duration = Duration::from_secs(10);
/// A straight way this long is taken without a search.
const MAX_STRAIGHT_STEPS: usize = 16;
/// How far a goal may move before the route to it is given up.
const GOAL_SLACK: u16 = 2;
const MAX_SHUT_DOORS: usize = 8;

#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Progress {
    Arrived,
    Moving,
    Blocked,
    NoPath,
}

#[derive(Default)]
pub(crate) struct Routes {
    routes: FxHashMap<MobileId, Route>,
    /// The searches that one slice did not finish.
    searches: VecDeque<(MobileId, Search)>,
    allowance: Allowance,
}

#[derive(Default)]
struct Route {
    /// The last step first.
    steps: Vec<Direction>,
    /// Where the steps lead, and where the NPC has to stand for the next.
    ends: Option<(Goal, Spot)>,
    may_search_at: Duration,
    is_searching: bool,
    has_failed: bool,
    /// The door that it has just tried.
    tried_door: Option<ItemId>,
    /// The doors that did not open for it.
    shut_doors: Vec<ItemId>,
}

impl Routes {
    pub(crate) fn forget(&mut self, id: MobileId) {
        self.routes.remove(&id);
    }
}

/// The way from one tile to another; `None` if they are the same.
fn direction_to(from: Point3, to: Point3) -> Option<Direction> {
    let (east, south) = (
        i32::from(to.x) - i32::from(from.x),
        i32::from(to.y) - i32::from(from.y),
    );
    let along = |own: i32, other: i32| {
        if 2 * own.abs() < other.abs() {
            0
        } else {
            own.signum()
        }
    };
    let wanted = (along(east, south), along(south, east));
    let mut ways = Direction::ALL.iter().copied();
    ways.find(|way| (way.offset().0.into(), way.offset().1.into()) == wanted)
}

impl State {
    /// Turns an NPC and moves it one tile. If the way is blocked, it does neither.
    pub(crate) fn step_npc(&mut self, id: MobileId, way: Direction, running: bool) -> bool {
        let from = self.spot_of(id).filter(|_| !self.is_frozen(id));
        let Some((from, to)) =
            from.and_then(|it| Some((it, self.step_of(&self.mover(id), it, way)?)))
        else {
            return false;
        };
        if !self.admit_step(id, from, to) {
            return false;
        }
        self.world.move_mobile(id, to, way);
        self.show_move(id, from, running);
        self.step_on_items(id, to);
        self.after_arrival(id, Some(from));
        true
    }

    pub(crate) fn turn_npc(&mut self, id: MobileId, towards: Point3) {
        let npc = self.world.mobile(id).filter(|it| it.npc.is_some());
        let Some(mobile) = npc.filter(|_| !self.is_falling(id)) else {
            return;
        };
        let spot = mobile.spot();
        if let Some(way) = direction_to(spot.point, towards).filter(|way| *way != mobile.facing()) {
            self.world.move_mobile(id, spot, way);
            self.show_mobile_change(id);
        }
    }

    /// The corners of the area that an NPC was spawned in.
    pub(crate) fn home_of(&self, id: MobileId) -> Option<[u16; 4]> {
        let props = &self.world.mobile(id)?.props;
        let number = |key| match props.get(key)? {
            Prop::Integer(number) => u16::try_from(*number).ok(),
            _ => None,
        };
        let (x1, x2) = (number("spawn.x1")?, number("spawn.x2")?);
        let (y1, y2) = (number("spawn.y1")?, number("spawn.y2")?);
        Some([x1.min(x2), y1.min(y2), x1.max(x2), y1.max(y2)])
    }

    /// One step, mostly straight on, within its home or back towards it.
    pub(crate) fn wander(&mut self, id: MobileId) -> bool {
        let Some((at, facing)) = self
            .world
            .mobile(id)
            .map(|it| (it.spot().point, it.facing()))
        else {
            return false;
        };
        if !self.may_stroll(id) {
            return false;
        }
        let home = self.home_of(id).filter(|_| !self.strolls_beyond_home(id));
        let [x1, y1, x2, y2] = home.unwrap_or([0, 0, u16::MAX, u16::MAX]);
        let is_home = |at: Point3| (x1..=x2).contains(&at.x) && (y1..=y2).contains(&at.y);
        if !is_home(at) {
            let (x, y) = (at.x.clamp(x1, x2), at.y.clamp(y1, y2));
            // The nearest tile of a home may be a wall.
            let range = u16::from(at.distance(Point3::new(x, y, 0)) > 1);
            let goal = Goal {
                x,
                y,
                z: None,
                range,
            };
            if self.walk_to(id, goal, false) == Progress::Moving {
                return true;
            }
        }
        let any = Direction::ALL[self.rng.random_range(0..Direction::ALL.len())];
        let first = if self.rng.random_ratio(2, 3) {
            facing
        } else {
            any
        };
        let stays = |way: &Direction| !is_home(at) || at.step(*way).is_some_and(is_home);
        [first, any]
            .into_iter()
            .filter(stays)
            .any(|way| self.step_npc(id, way, false))
    }

    /// One step away from a tile, or as nearly away as the ground allows.
    pub(crate) fn step_away(&mut self, id: MobileId, threat: Point3, running: bool) -> bool {
        let Some(mobile) = self.world.mobile(id) else {
            return false;
        };
        let away = direction_to(threat, mobile.spot().point).unwrap_or(mobile.facing());
        [0, 1, -1, 2, -2]
            .into_iter()
            .any(|turn| self.step_npc(id, away.turned(turn), running))
    }

    /// One step towards a goal, round walls and through doors.
    pub(crate) fn walk_to(&mut self, id: MobileId, goal: Goal, running: bool) -> Progress {
        let Some(here) = self.spot_of(id) else {
            return Progress::Blocked;
        };
        if goal.is_met(here.point) {
            return Progress::Arrived;
        }
        let mut route = self.routes.routes.remove(&id).unwrap_or_default();
        self.plan_route(id, &mut route, here, goal);
        let progress = self.follow_route(id, &mut route, here, goal, running);
        self.routes.routes.insert(id, route);
        progress
    }

    /// The steps to a goal that one slice of a search finds, the first step first.
    pub(crate) fn find_path(
        &self,
        id: MobileId,
        goal: Goal,
        may_fall_short: bool,
    ) -> Option<Vec<Direction>> {
        let mut search = Search::new(self, self.spot_of(id)?, goal, self.door_opener(id, &[]));
        let found = search
            .run(self, SLICE)
            .unwrap_or_else(|| search.best_so_far());
        (found.is_whole || may_fall_short).then(|| found.steps.into_iter().rev().collect())
    }

    pub(crate) fn continue_search(&mut self) {
        let Some((id, mut search)) = self.routes.searches.pop_front() else {
            return;
        };
        match search.run(self, SLICE) {
            None => self.routes.searches.push_front((id, search)),
            Some(found) => {
                if let Some(route) = self.routes.routes.get_mut(&id) {
                    route.take(&search, found, self.now.uptime);
                }
            }
        }
        if !self.routes.searches.is_empty() {
            (self.timers).set(self.now.uptime + PAUSE_BETWEEN_SLICES, Timer::Search);
        }
    }

    fn plan_route(&mut self, id: MobileId, route: &mut Route, here: Spot, goal: Goal) {
        let old_goal = (route.ends).filter(|(_, start)| *start == here && !route.steps.is_empty());
        let old_goal = old_goal.map(|(goal, _)| goal);
        if old_goal == Some(goal) || route.is_searching {
            return;
        }
        let mover = self.door_opener(id, &route.shut_doors);
        if let Some(steps) = self.straight_steps(&mover, here, goal) {
            (route.steps, route.ends, route.has_failed) = (steps, Some((goal, here)), false);
            return;
        }
        if old_goal.is_some_and(|old| old.tile().distance(goal.tile()) <= GOAL_SLACK) {
            return;
        }
        let uptime = self.now.uptime;
        if route.may_search_at > uptime || !self.routes.allowance.spend(SEARCHES, uptime, 1) {
            // A route to where the goal was is better than none.
            return route.steps.retain(|_| old_goal.is_some());
        }
        let mut search = Search::new(self, here, goal, mover);
        if let Some(found) = search.run(self, SLICE) {
            return route.take(&search, found, uptime);
        }
        if self.routes.searches.is_empty() {
            self.timers
                .set(uptime + PAUSE_BETWEEN_SLICES, Timer::Search);
        }
        route.is_searching = true;
        self.routes.searches.push_back((id, search));
    }

    fn follow_route(
        &mut self,
        id: MobileId,
        route: &mut Route,
        here: Spot,
        goal: Goal,
        running: bool,
    ) -> Progress {
        if route.is_searching {
            return Progress::Moving;
        }
        let Some(way) = route.steps.last().copied() else {
            let straight = direction_to(here.point, goal.tile());
            return match straight.is_some_and(|way| self.step_npc(id, way, running)) {
                _ if route.has_failed => Progress::NoPath,
                true => Progress::Moving,
                false => Progress::Blocked,
            };
        };
        if self.step_npc(id, way, running) {
            route.steps.pop();
            route.ends = route.ends.map(|(goal, _)| goal).zip(self.spot_of(id));
            route.tried_door = None;
            return Progress::Moving;
        }
        let door = self
            .door_in_the_way(here, way)
            .filter(|_| !self.is_frozen(id));
        if let Some(door) = door.filter(|door| route.tried_door != Some(*door)) {
            route.tried_door = Some(door);
            self.provoke(door, &ON_NPC_USE, (door.serial(), id.serial()));
            return Progress::Moving;
        }
        if route.shut_doors.len() >= MAX_SHUT_DOORS {
            route.shut_doors.remove(0);
        }
        route.shut_doors.extend(door);
        route.steps.clear();
        Progress::Blocked
    }

    /// The last step first. `None` if something is in the way.
    fn straight_steps(&self, mover: &Mover, mut at: Spot, goal: Goal) -> Option<Vec<Direction>> {
        let mut steps = Vec::new();
        while !goal.is_met(at.point) && steps.len() < MAX_STRAIGHT_STEPS {
            let way = direction_to(at.point, goal.tile())?;
            at = self.step_of(mover, at, way)?;
            steps.push(way);
        }
        steps.reverse();
        Some(steps)
    }

    fn door_opener(&self, id: MobileId, shut_doors: &[ItemId]) -> Mover {
        let npc = self.world.mobile(id).and_then(|it| it.npc.as_ref());
        Mover {
            passes_doors: npc.is_some_and(|npc| npc.opens_doors),
            shut_doors: shut_doors.to_vec(),
            ..self.mover(id)
        }
    }

    /// The door on the tile ahead, or beside a diagonal step.
    pub(crate) fn door_in_the_way(&self, from: Spot, way: Direction) -> Option<ItemId> {
        let turns: &[i8] = if way.is_diagonal() { &[0, 1, -1] } else { &[0] };
        let tiles = turns
            .iter()
            .filter_map(|turn| from.point.step(way.turned(*turn)));
        let items = tiles.flat_map(|tile| self.world.items_near(Spot::new(from.map, tile), 0));
        let mut near = items
            .filter(|(_, at)| at.z.abs_diff(from.point.z) < 16)
            .map(|(id, _)| id);
        near.find(|id| self.world.item(*id).is_some_and(|item| self.is_door(item)))
    }

    fn is_frozen(&self, id: MobileId) -> bool {
        self.world.mobile(id).is_some_and(|it| it.is_held_still()) || self.is_falling(id)
    }
}

impl Route {
    fn take(&mut self, search: &Search, found: Found, uptime: Duration) {
        self.has_failed = !(found.is_whole || search.is_far() && !found.steps.is_empty());
        self.may_search_at = match self.has_failed {
            true => uptime + REST_AFTER_FAILURE,
            false => uptime + REST_AFTER_SEARCH,
        };
        self.steps = if self.has_failed {
            Vec::new()
        } else {
            found.steps
        };
        self.ends = Some((search.goal, search.start));
        self.is_searching = false;
    }
}
