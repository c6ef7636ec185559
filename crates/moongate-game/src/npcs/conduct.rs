//! What an NPC's flags have it do, whatever its script wants: keep its post or its zone, keep out
//! of rooms, and keep with its group.

use std::cmp::Reverse;
use std::time::Duration;

use moongate_values::{MapId, Point3};
use moongate_world::{MobileId, Prop, Spot};
use rand::RngExt;
use rustc_hash::FxHashMap;

use super::Goal;
use crate::state::State;

/// Where a `sentinel` or an NPC with `stay_zone` began: its map, x, y and z.
const POST_PROPS: [&str; 4] = ["spawn.map", "spawn.x", "spawn.y", "spawn.z"];
/// Those of one group that are this near act together.
const GROUP_RANGE: u16 = 12;
const FOLLOWING_DISTANCE: u16 = 2;
/// How long an NPC stands still for someone whom it has answered.
const ATTENTION: Duration = Duration::from_secs(20);

#[derive(Default)]
pub(crate) struct Conduct {
    /// The last spot of its zone that each NPC stood on before it left.
    left_zone_at: FxHashMap<MobileId, Spot>,
    attends_until: FxHashMap<MobileId, Duration>,
}

impl Conduct {
    pub(crate) fn forget(&mut self, id: MobileId) {
        self.left_zone_at.remove(&id);
        self.attends_until.remove(&id);
    }
}

/// Where an NPC belongs.
#[derive(Clone, Copy)]
enum Tether {
    Post(Spot),
    /// The zone of this spot.
    Zone(Spot),
}

impl State {
    /// Has an NPC whose flags ask for a post take the spot where it stands, unless it has one on
    /// this map. A reload can give it the flag, and a script can take it to another map.
    pub(super) fn take_post(&mut self, id: MobileId) {
        let (Some(template), Some(here)) = (self.world.npc_template(id), self.spot_of(id)) else {
            return;
        };
        let is_bound = template.sentinel == Some(true) || template.stay_zone == Some(true);
        if is_bound && self.post_of(id).is_none_or(|post| post.map != here.map) {
            let Point3 { x, y, z } = here.point;
            let numbers = [here.map.number().into(), x.into(), y.into(), z.into()];
            let props = POST_PROPS.map(str::to_owned).into_iter();
            let props = props.zip(numbers.map(Prop::Integer));
            self.edit_mobile(id, |npc| npc.props.extend(props));
        }
    }

    /// One thought's worth of what its flags ask for, before its script thinks.
    pub(super) fn conduct(&mut self, id: MobileId) {
        let Some(template) = self.world.npc_template(id).filter(|_| !self.is_dead(id)) else {
            return;
        };
        let is_flagged = template.sentinel == Some(true)
            || template.stay_zone == Some(true)
            || template.group_name().is_some();
        if !is_flagged {
            return;
        }
        let is_unscripted = template.script().is_none();
        self.take_post(id);
        if let Some(foe) = self.target_of(id) {
            let there = self.spot_of(foe).filter(|_| self.perceives(id, foe));
            if let Some(there) = there.filter(|_| is_unscripted && !self.can_strike(id, foe)) {
                self.walk_to(id, near(there, 1), false);
            }
        } else if let Some(goal) = self.duty_of(id) {
            self.walk_to(id, goal, false);
        } else if is_unscripted && self.rng.random_ratio(1, 6) {
            self.wander(id);
        }
    }

    /// Whether an NPC is free to stroll, rather than bound to be elsewhere or to stand.
    pub(super) fn may_stroll(&self, id: MobileId) -> bool {
        !self.is_attending(id)
            && !matches!(self.tether_of(id), Some(Tether::Post(_)))
            && self.duty_of(id).is_none()
    }

    /// Whether it strolls through a zone, or with its group, in place of its spawn area.
    pub(super) fn strolls_beyond_home(&self, id: MobileId) -> bool {
        matches!(self.tether_of(id), Some(Tether::Zone(_))) || self.leader_of(id).is_some()
    }

    /// Whether an NPC's flags, and those of the rooms, let it take a step. Notes where it leaves
    /// its zone.
    pub(super) fn admit_step(&mut self, id: MobileId, from: Spot, to: Spot) -> bool {
        let tether = self.tether_of(id);
        let is_astray = |spot| tether.is_some_and(|it| !self.holds(it, spot));
        if self.target_of(id).is_none() {
            // On its way back it may have to cross what it crossed in pursuit.
            return is_astray(from)
                || !is_astray(to) && (self.bars(id, from) || !self.bars(id, to));
        }
        let origin = match tether.filter(|_| is_astray(to)) {
            None => return true,
            Some(Tether::Post(post)) => post,
            Some(Tether::Zone(_)) if !is_astray(from) => {
                self.conduct.left_zone_at.insert(id, from);
                from
            }
            Some(Tether::Zone(post)) => *self.conduct.left_zone_at.get(&id).unwrap_or(&post),
        };
        let [before, after] = [from, to].map(|it| it.point.distance(origin.point));
        after <= self.settings().ultima.npcs.pursuit_distance || after < before
    }

    /// Has an NPC face a player, and stroll no more for a while.
    pub(crate) fn attend_to(&mut self, id: MobileId, player: MobileId) {
        if let Some(spot) = self.spot_of(player) {
            self.turn_npc(id, spot.point);
        }
        let until = self.now.uptime + ATTENTION;
        self.conduct.attends_until.insert(id, until);
    }

    /// Has the group of an NPC join its fight.
    pub(crate) fn rally(&mut self, id: MobileId, foe: MobileId) {
        let group = self.group_of(id);
        if !group.contains(&foe) {
            for member in group.into_iter().filter(|it| *it != id) {
                self.fight_back(member, foe);
            }
        }
    }

    /// The living members of an NPC's group that are near, itself among them, the leader first:
    /// the one of the highest rank, then of the highest level, then the oldest.
    pub(crate) fn group_of(&self, id: MobileId) -> Vec<MobileId> {
        let name = |id| (self.world.npc_template(id)?.group_name()).filter(|_| !self.is_pet(id));
        let Some((own, spot)) = name(id).and_then(|own| Some((own, self.spot_of(id)?))) else {
            return Vec::new();
        };
        let near = self.world.mobiles_near(spot, GROUP_RANGE).map(|(id, _)| id);
        let members = near.filter(|id| name(*id) == Some(own) && !self.is_dead(*id));
        let mut members: Vec<_> = members.collect();
        members.sort_by_cached_key(|id| {
            let template = self.world.npc_template(*id);
            let standing = template.map(|it| (it.rank.unwrap_or_default(), it.level));
            (Reverse(standing), *id)
        });
        members
    }

    /// Where an NPC that is not fighting has to go: back where it belongs, or after its leader.
    fn duty_of(&self, id: MobileId) -> Option<Goal> {
        let here = self.spot_of(id).filter(|_| !self.is_passive(id))?;
        match self.tether_of(id) {
            Some(tether @ Tether::Post(post)) => {
                return (!self.holds(tether, here)).then(|| near(post, 0));
            }
            Some(tether @ Tether::Zone(post)) if !self.holds(tether, here) => {
                let way_in = self.conduct.left_zone_at.get(&id).unwrap_or(&post);
                return Some(near(*way_in, 0));
            }
            _ => {}
        }
        let leader = self.leader_of(id).filter(|_| !self.is_attending(id))?;
        (!here.is_within(FOLLOWING_DISTANCE, leader)).then(|| near(leader, FOLLOWING_DISTANCE))
    }

    /// Where the leader of its group stands, if that is another and it may go there.
    fn leader_of(&self, id: MobileId) -> Option<Spot> {
        let leader = self.group_of(id).first().copied().filter(|it| *it != id)?;
        let spot = self.spot_of(leader).filter(|it| !self.bars(id, *it))?;
        let tether = self.tether_of(id);
        tether.is_none_or(|it| self.holds(it, spot)).then_some(spot)
    }

    fn is_attending(&self, id: MobileId) -> bool {
        let until = self.conduct.attends_until.get(&id);
        until.is_some_and(|until| *until > self.now.uptime)
    }

    /// An NPC with `stay_zone` that began outside all rooms has none.
    fn tether_of(&self, id: MobileId) -> Option<Tether> {
        let template = self.world.npc_template(id)?;
        if template.sentinel == Some(true) {
            return self.post_of(id).map(Tether::Post);
        }
        let post = template.stay_zone?.then(|| self.post_of(id))??;
        (self.catalog().room_at(post.map, post.point)).map(|_| Tether::Zone(post))
    }

    fn holds(&self, tether: Tether, spot: Spot) -> bool {
        let room = |it: Spot| self.catalog().room_at(it.map, it.point);
        match tether {
            Tether::Post(post) => post.is_within(0, spot),
            Tether::Zone(post) => {
                (room(post).zip(room(spot))).is_some_and(|(own, it)| own.shares_zone_with(it))
            }
        }
    }

    /// Whether an NPC may go through a passage that ends there.
    pub(crate) fn may_pass_to(&self, id: MobileId, end: Spot) -> bool {
        let is_at_home = match self.tether_of(id) {
            Some(tether) => self.holds(tether, end),
            None => self.home_of(id).is_none_or(|[x1, y1, x2, y2]| {
                self.spot_of(id).is_some_and(|here| here.map == end.map)
                    && (x1..=x2).contains(&end.point.x)
                    && (y1..=y2).contains(&end.point.y)
            }),
        };
        is_at_home && !self.bars(id, end) && !self.is_pet(id)
    }

    pub(crate) fn bars(&self, id: MobileId, spot: Spot) -> bool {
        let is_huge = || (self.world.npc_template(id)).is_some_and(|it| it.huge == Some(true));
        (self.room_at(spot)).is_some_and(|room| {
            room.no_mob && !self.is_pet(id) || room.indoors && !room.spacious && is_huge()
        })
    }

    fn post_of(&self, id: MobileId) -> Option<Spot> {
        let props = &self.world.mobile(id)?.props;
        let [map, x, y, z] = POST_PROPS.map(|key| match props.get(key)? {
            Prop::Integer(number) => Some(*number),
            _ => None,
        });
        let point = Point3::new(
            x?.try_into().ok()?,
            y?.try_into().ok()?,
            z?.try_into().ok()?,
        );
        Some(Spot::new(MapId::from_number(map?.try_into().ok()?)?, point))
    }
}

fn near(spot: Spot, range: u16) -> Goal {
    let Point3 { x, y, z } = spot.point;
    let z = Some(z);
    Goal { x, y, z, range }
}
