//! A sentence as it is saved: one prop of the prisoner, written in the same record as its place.

use moongate_values::{AccessLevel, MapId, Point3};
use moongate_world::{Mobile, Prop, Spot, WallTime};
use serde::{Deserialize, Serialize};

pub(crate) const SENTENCE_PROP: &str = "jail.sentence";
const MILLIS_PER_DAY: u64 = 24 * 60 * 60 * 1000;

/// Saved as JSON: a field keeps its name for ever, and a new one has a default.
#[derive(Clone, Serialize, Deserialize)]
pub(crate) struct Sentence {
    pub(crate) cell: u16,
    pub(crate) days: u16,
    pub(crate) reason: String,
    /// The prisoner's name when the sentence was passed.
    pub(crate) name: String,
    /// The name of whoever passed it.
    pub(crate) by: String,
    /// The number of their level. That of a player who is away is known only at log-in.
    pub(super) by_level: u8,
    /// Milliseconds since 1970. `None` while the cell is only reserved.
    pub(super) began_at: Option<u64>,
    /// The map's number, x, y and z of the first arrest.
    pub(super) arrested_at: Option<(u8, u16, u16, i8)>,
}

impl Sentence {
    pub(crate) fn of(mobile: &Mobile) -> Option<Self> {
        match mobile.props.get(SENTENCE_PROP)? {
            Prop::Text(json) => serde_json::from_str(json).ok(),
            _ => None,
        }
    }

    pub(super) fn save(&self, mobile: &mut Mobile) {
        let json = serde_json::to_string(self).expect("numbers and texts are always JSON");
        (mobile.props).insert(SENTENCE_PROP.to_owned(), Prop::Text(json));
    }

    pub(crate) fn is_pending(&self) -> bool {
        self.began_at.is_none()
    }

    /// The whole term while it is pending.
    pub(crate) fn seconds_left(&self, now: WallTime) -> u32 {
        let served = self.began_at.map_or(0, |began| now.0.saturating_sub(began));
        let left = (u64::from(self.days) * MILLIS_PER_DAY).saturating_sub(served);
        u32::try_from(left.div_ceil(1000)).unwrap_or(u32::MAX)
    }

    pub(super) fn binds(&self, level: AccessLevel) -> bool {
        level.number() < self.by_level
    }

    /// Starts the term. Someone who is jailed anew keeps the place of the first arrest.
    pub(super) fn begin(&mut self, now: WallTime, Spot { map, point }: Spot) {
        self.began_at = Some(now.0);
        (self.arrested_at).get_or_insert((map.number(), point.x, point.y, point.z));
    }

    pub(super) fn place_of_arrest(&self) -> Option<Spot> {
        let (map, x, y, z) = self.arrested_at?;
        Some(Spot::new(MapId::from_number(map)?, Point3::new(x, y, z)))
    }
}
