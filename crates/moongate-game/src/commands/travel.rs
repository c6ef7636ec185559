//! `.go` and `.where`.

use moongate_values::{MapId, Point3};
use moongate_world::{MobileId, Spot};

use super::{Outcome, TargetedCommand};
use crate::messages::Message;
use crate::state::State;

/// The gump that `.go` alone opens, if the root has it.
const PLACES_GUMP: &str = "go";

impl State {
    pub(super) fn go(&mut self, player: MobileId, arguments: &[&str]) -> Outcome {
        if arguments.is_empty() && self.catalog().gump(PLACES_GUMP).is_some() {
            self.queue_gump(player, PLACES_GUMP, Vec::new());
            return Outcome::Answered;
        }
        let Some(here) = self.spot_of(player).filter(|_| !arguments.is_empty()) else {
            return Outcome::Misused;
        };
        let text = arguments.join(" ");
        let spot = (self.coordinates(&text, here)).or_else(|| self.named_place(&text, here.map));
        let Some(spot) = spot.filter(|spot| self.is_on_a_map(*spot)) else {
            return Outcome::Failed(self.text(Message::UnknownPlace, &[&text]));
        };
        let spot = self.arrival(spot);
        self.teleport(player, spot);
        Outcome::Done(self.text(Message::YouAreAt, &[&spot]))
    }

    pub(super) fn where_is(&mut self, player: MobileId, arguments: &[&str]) -> Outcome {
        let Some(here) = self.spot_of(player).filter(|_| arguments.is_empty()) else {
            return Outcome::Misused;
        };
        self.ask_target(player, TargetedCommand::Where);
        Outcome::Done(self.text(Message::YouAreAt, &[&here]))
    }

    /// Reads `x,y,z map` in any punctuation. Without `z`, the ground nearest to height 0.
    fn coordinates(&self, text: &str, here: Spot) -> Option<Spot> {
        let words = text.split([' ', ',', '(', ')']);
        let mut words: Vec<_> = words.filter(|word| !matches!(*word, "" | "on")).collect();
        let named_map = words.last().and_then(|word| word.parse::<MapId>().ok());
        words.truncate(words.len() - usize::from(named_map.is_some()));
        let spot = |x: &str, y: &str, z| {
            let point = Point3::new(x.parse().ok()?, y.parse().ok()?, z);
            Some(Spot::new(named_map.unwrap_or(here.map), point))
        };
        match words[..] {
            [x, y] => spot(x, y, 0).map(|spot| self.footing_near(spot)),
            [x, y, z] => spot(x, y, z.parse().ok()?),
            _ => None,
        }
    }

    /// A place or a starting city of that name, on `map` if there is one there.
    fn named_place(&self, name: &str, map: MapId) -> Option<Spot> {
        let cities = self.catalog().starting_cities().iter();
        let cities = cities.map(|city| (&city.town, Spot::new(city.map, city.location)));
        let places = self.catalog().locations().iter();
        let places = places.map(|place| (&place.name, Spot::new(place.map, place.location)));
        let named = (cities.chain(places)).filter(|(known, _)| known.eq_ignore_ascii_case(name));
        let nearest = named.min_by_key(|(_, spot)| spot.map != map);
        nearest.map(|(_, spot)| spot).or_else(|| {
            let room = self.catalog().room(name)?;
            Some(Spot::new(room.map(), self.catalog().point_in(room)?))
        })
    }
}
