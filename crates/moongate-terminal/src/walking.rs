//! Going somewhere, at a run.

use moongate_protocol::Heading;
use moongate_values::{Direction, Named, Point3, Serial};

use crate::route::Obstacles;
use crate::session::{BEAT, Done, cannot};
use crate::things::pick;
use crate::{Link, Session, Tone};

/// How far `go north` leads if no other room comes first.
const STRETCH: u16 = 24;
const MAX_STEPS: u16 = 1000;
/// The steps, refused ones too, that are spent on getting no nearer.
const MAX_VAIN_STEPS: u16 = 100;
const MAX_BEATS_FOR_A_STEP: u32 = 25;

#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Stride {
    Taken,
    Refused,
    /// A passage or a teleporter has put the player somewhere else.
    Moved,
}

impl<L: Link> Session<L> {
    pub(crate) fn go(&mut self, words: &str) -> Done {
        let words = words.to_lowercase();
        let mut words: Vec<_> = words
            .split([' ', ','])
            .filter(|it| !it.is_empty())
            .collect();
        if words.first() == Some(&"to") {
            words.remove(0);
        }
        let number = |index: usize| words.get(index).and_then(|it| it.parse::<u16>().ok());
        match (
            words.first().and_then(|it| direction(it)),
            number(0),
            number(1),
        ) {
            (Some(way), _, None) if words.len() == 1 => self.go_straight(way, None),
            (Some(way), _, Some(tiles @ 1..=MAX_STEPS)) => self.go_straight(way, Some(tiles)),
            (Some(_), _, _) if words[1].starts_with(|it: char| !it.is_alphabetic()) => {
                cannot(format!("One can go from 1 to {MAX_STEPS} tiles."))
            }
            (None, Some(x), Some(y)) => self.travel(|_| Some(Point3::new(x, y, 0)), 0),
            // Only the shard knows where such an exit lies.
            _ if matches!(words[..], ["up" | "down"]) => self.on_shard("look", words[0]),
            _ => self.go_to(&words.join(" ")),
        }
    }

    /// Comes within so many tiles of a thing, or of whatever holds it.
    pub(crate) fn approach(&mut self, thing: Serial, range: u16) -> Done {
        self.travel(|session| session.point_of(thing), range)
    }

    /// `3 north-east`, or `here`.
    pub(crate) fn bearing(&self, to: Point3) -> String {
        let from = self.me().at;
        let (east, south) = (
            i32::from(to.x) - i32::from(from.x),
            i32::from(to.y) - i32::from(from.y),
        );
        let sign = |own: i32, other: i32| {
            if own.abs() * 2 < other.abs() {
                0
            } else {
                own.signum()
            }
        };
        let offset = (sign(east, south), sign(south, east));
        let is_it = |way: &&Direction| (way.offset().0.into(), way.offset().1.into()) == offset;
        match Direction::ALL.iter().find(is_it) {
            Some(way) => format!("{} {}", from.distance(to), compass(*way)),
            None => "here".to_owned(),
        }
    }

    /// One step on the way to `goal`; `None` if no way is known.
    pub(crate) fn step_toward(&mut self, goal: Point3) -> Done<Option<Stride>> {
        let way = self
            .obstacles
            .first_step(self.view().map, self.me().at, goal);
        way.map(|way| self.stride(way)).transpose()
    }

    fn go_to(&mut self, words: &str) -> Done {
        if let Some(thing) = self.seek(words, |it| [it.mobiles(), it.on_ground()].concat())? {
            let name = self.name(thing);
            // A teleporter or a ladder is there to be stepped on; a well is not.
            self.approach(thing, 1)?;
            if let Some(at) = self.point_of(thing).filter(|_| !thing.is_mobile()) {
                self.step_toward(at)?;
            }
            self.show(Tone::Plain, format!("You go to {name}."));
            return Ok(());
        }
        let known = self
            .rooms
            .iter()
            .filter(|(_, (map, _))| *map == self.view().map);
        let (names, points): (Vec<_>, Vec<_>) =
            known.map(|(name, it)| (name.clone(), it.1)).unzip();
        match pick(words, &names) {
            Some(index) => self.travel(|_| Some(points[index]), 0),
            None => cannot(format!(
                "You see no `{words}`, and have been in no such room."
            )),
        }
    }

    /// Without a count, as far as the next room.
    fn go_straight(&mut self, way: Direction, tiles: Option<u16>) -> Done {
        let (room, mut taken) = (self.room.clone(), 0);
        while taken < tiles.unwrap_or(STRETCH) && !self.link.is_interrupted() {
            match self.stride(way)? {
                Stride::Taken if tiles.is_some() || self.room == room => taken += 1,
                Stride::Taken | Stride::Moved => return Ok(()),
                Stride::Refused => {
                    return cannot(format!(
                        "After {taken} tiles {}, something is in the way.",
                        compass(way)
                    ));
                }
            }
        }
        let unit = if taken == 1 { "tile" } else { "tiles" };
        self.show(
            Tone::Plain,
            format!("You go {taken} {unit} {}.", compass(way)),
        );
        Ok(())
    }

    fn travel(&mut self, goal: impl Fn(&Self) -> Option<Point3>, range: u16) -> Done {
        let (mut nearest, mut vain, mut has_forgotten) = (u16::MAX, 0, false);
        for _ in 0..MAX_STEPS {
            let Some(goal) = goal(self) else {
                return cannot("You have lost sight of it.");
            };
            let distance = goal.distance(self.me().at);
            if distance <= range {
                return Ok(());
            }
            (nearest, vain) = if distance < nearest {
                (distance, 0)
            } else {
                (nearest, vain + 1)
            };
            if self.link.is_interrupted() {
                return cannot("You stop.");
            }
            match self.step_toward(goal)? {
                Some(Stride::Moved) => return cannot("You have been carried somewhere else."),
                Some(_) if vain < MAX_VAIN_STEPS => {}
                // A door may have opened since.
                None if !has_forgotten => {
                    (self.obstacles, has_forgotten) = (Obstacles::default(), true)
                }
                _ => return cannot("You find no way there."),
            }
        }
        cannot(format!("You rest after {MAX_STEPS} steps."))
    }

    fn stride(&mut self, direction: Direction) -> Done<Stride> {
        let (map, from) = (self.view().map, self.me().at);
        let Some(next) = from.step(direction) else {
            return Ok(Stride::Refused);
        };
        let turns = self.me().direction != direction;
        self.link.with_client(|client| {
            let heading = Heading {
                direction,
                running: true,
            };
            (0..=u8::from(turns)).for_each(|_| client.step(heading));
        });
        for _ in 0..MAX_BEATS_FOR_A_STEP {
            self.pass(BEAT)?;
            if self.link.client().steps_pending() == 0 {
                break;
            }
        }
        let is_at = |point: Point3| self.view().map == map && self.me().at.distance(point) == 0;
        let stride = match (is_at(next), is_at(from)) {
            (true, _) => Stride::Taken,
            (_, true) => Stride::Refused,
            _ => Stride::Moved,
        };
        let is_scenery = !self.view().others().any(|it| it.at.distance(next) == 0);
        self.obstacles
            .set(map, next, stride == Stride::Refused && is_scenery);
        Ok(stride)
    }
}

/// `north`, `n`, `north-east`, `ne`.
pub(crate) fn direction(word: &str) -> Option<Direction> {
    let initials = |way: &Direction| way.name().split('_').map(|it| &it[..1]).collect::<String>();
    let short = Direction::ALL
        .iter()
        .copied()
        .find(|way| initials(way) == word);
    short.or_else(|| Direction::from_name(&word.replace('-', "")).ok())
}

fn compass(way: Direction) -> String {
    way.name().replace('_', "-")
}
