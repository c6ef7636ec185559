//! Walking, a tile at a time and at a player's pace. It finds no way round what is in the way.

use std::iter::repeat_n;
use std::time::Duration;

use moongate_values::{Direction, Named, Point3};

use super::actions::Granted;
use super::plan::Place;
use super::stage::Stage;
use super::words::MAX_WALK;
use super::{Played, trouble};

const STEP_TIME: Duration = Duration::from_millis(400);
const RUN_TIME: Duration = Duration::from_millis(200);

enum Stride {
    Taken,
    Refused,
    /// A teleporter or a script has put the player somewhere else, which ends the walk.
    Moved,
}

impl Stage {
    pub(super) fn walk(&mut self, place: &Place) -> Played<Granted> {
        let (start, mut followed) = (self.here(), None);
        let mut legs = Vec::new();
        match place {
            Place::Away(all) => legs.extend(
                all.iter()
                    .flat_map(|(tiles, way)| repeat_n(*way, (*tiles).into()))
                    .rev(),
            ),
            Place::By(thing) => followed = Some(self.find(thing)?),
            _ => {}
        }
        let mut goal = self.locate(place, start)?;
        for _ in 0..=MAX_WALK {
            let here = self.here();
            goal = followed.and_then(|it| self.spot_of(it)).unwrap_or(goal);
            if goal.map != here.map {
                return trouble(
                    "impossible",
                    "one cannot walk to another map; `go` there",
                    here.map.name(),
                    goal.map.name(),
                );
            }
            let is_beside = followed.filter(|_| here.point.distance(goal.point) <= 1);
            let direction = match place {
                Place::Away(_) => legs.pop(),
                _ if is_beside.is_some_and(|it| it.is_mobile()) => None,
                _ => towards(here.point, goal.point),
            };
            let Some(direction) = direction else {
                return Ok(Ok(()));
            };
            match self.stride(direction)? {
                Stride::Taken => {}
                Stride::Refused if is_beside.is_none() => {
                    return Ok(Err(format!(
                        "{} cannot step {direction} from {}",
                        self.name(),
                        here.point
                    )));
                }
                Stride::Refused | Stride::Moved => return Ok(Ok(())),
            }
        }
        let message = format!("a walk is at most {MAX_WALK} tiles long; `go` there");
        trouble(
            "impossible",
            message,
            goal.to_string(),
            self.here().to_string(),
        )
    }

    /// Lets time pass, running after whomever the player fights.
    pub(super) fn chase(&mut self, mut time: Duration) -> Played {
        while time >= RUN_TIME {
            let here = self.here();
            let foe = self.view().combatant.and_then(|it| self.view().mobile(it));
            let goal = foe.map(|it| it.at).filter(|at| at.distance(here.point) > 1);
            if let Some(direction) = goal.and_then(|goal| towards(here.point, goal))
                && self.simulation.client(self.me().client).steps_pending() == 0
            {
                self.play(|client| client.run(direction, 1))?;
            }
            self.pass(RUN_TIME)?;
            time -= RUN_TIME;
        }
        self.pass(time)
    }

    fn stride(&mut self, direction: Direction) -> Played<Stride> {
        let from = self.here();
        self.me_mut().was_refused = false;
        self.play(|client| client.walk(direction, 1))?;
        self.pass(STEP_TIME)?;
        let (here, next) = (self.here(), from.point.step(direction));
        Ok(
            if here.map == from.map && next.is_some_and(|it| it.distance(here.point) == 0) {
                Stride::Taken
            } else if self.me().was_refused {
                Stride::Refused
            } else {
                Stride::Moved
            },
        )
    }
}

fn towards(from: Point3, to: Point3) -> Option<Direction> {
    let offset = (to.x.cmp(&from.x) as i16, to.y.cmp(&from.y) as i16);
    Direction::ALL
        .iter()
        .copied()
        .find(|it| it.offset() == offset)
}
