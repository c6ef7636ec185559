use std::fmt;

use moongate_values::{Layer, MapId, Point3};

use crate::{ItemId, MobileId};

/// Where an item is.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Place {
    Ground(Spot),
    Inside(ItemId, Slot),
    Worn(MobileId, Layer),
    /// On a player's cursor.
    Held(MobileId, Origin),
}

impl Place {
    pub fn holder(self) -> Option<Holder> {
        match self {
            Self::Ground(_) => None,
            Self::Inside(container, _) => Some(Holder::Item(container)),
            Self::Worn(mobile, _) | Self::Held(mobile, _) => Some(Holder::Mobile(mobile)),
        }
    }

    /// Whether what is here is a bank box.
    pub fn is_bank(self) -> bool {
        matches!(self, Self::Worn(_, Layer::Bank))
    }

    /// The place itself, or for a held item the one that it was lifted from.
    pub fn origin(self) -> Origin {
        match self {
            Self::Ground(spot) => Origin::Ground(spot),
            Self::Inside(container, slot) => Origin::Inside(container, slot),
            Self::Worn(mobile, layer) => Origin::Worn(mobile, layer),
            Self::Held(_, origin) => origin,
        }
    }
}

/// Where a held item was lifted from. That container or wearer may be gone by now.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Origin {
    Ground(Spot),
    Inside(ItemId, Slot),
    Worn(MobileId, Layer),
}

impl From<Origin> for Place {
    fn from(origin: Origin) -> Self {
        match origin {
            Origin::Ground(spot) => Self::Ground(spot),
            Origin::Inside(container, slot) => Self::Inside(container, slot),
            Origin::Worn(mobile, layer) => Self::Worn(mobile, layer),
        }
    }
}

/// What has items directly in it or on it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Holder {
    Item(ItemId),
    Mobile(MobileId),
}

/// A point on a map.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Spot {
    pub map: MapId,
    pub point: Point3,
}

impl Spot {
    pub fn new(map: MapId, point: Point3) -> Self {
        Self { map, point }
    }

    /// Whether `other` is on the same map and at most `range` steps away, at any height.
    pub fn is_within(self, range: u16, other: Self) -> bool {
        self.map == other.map && self.point.distance(other.point) <= range
    }
}

impl fmt::Display for Spot {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{} on {}", self.point, self.map)
    }
}

/// A position on a container's picture, in pixels.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Slot {
    pub x: u16,
    pub y: u16,
}
