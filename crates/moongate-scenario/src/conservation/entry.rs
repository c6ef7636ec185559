//! An item as the checker sees it, read from a record or from the running world.

use moongate_world::records::{ItemRecord, PlaceRecord, PropRecord, PropsRecord};
use moongate_world::{Item, Place, Prop, Props, World};

use super::root::{CHECK, CLAIMED_LETTER, GOLD, LETTER, lasting_id};

#[derive(Clone, Debug, PartialEq)]
pub(super) struct Entry {
    pub(super) template: String,
    pub(super) amount: u16,
    pub(super) place: Whereabouts,
    props: PropsRecord,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(super) enum Whereabouts {
    Ground(u16, u16),
    Inside(u32),
    /// By a mobile, on a layer.
    Worn(u32, u8),
    Held(u32),
}

impl Entry {
    pub(super) fn stored(record: &ItemRecord) -> Self {
        let place = match (record.held_by, record.place) {
            (Some(mobile), _) => Whereabouts::Held(mobile),
            (_, PlaceRecord::Ground(spot)) => Whereabouts::Ground(spot.x, spot.y),
            (_, PlaceRecord::Inside { container, .. }) => Whereabouts::Inside(container),
            (_, PlaceRecord::Worn { mobile, layer }) => Whereabouts::Worn(mobile, layer),
        };
        Self {
            template: lasting_id(&record.template).to_owned(),
            amount: record.amount,
            place,
            props: record.props.clone().unwrap_or_default(),
        }
    }

    pub(super) fn live(world: &World, item: &Item) -> Self {
        Self {
            template: lasting_id(world.template_id(&item.nature)).to_owned(),
            amount: item.amount,
            place: Whereabouts::of(item.place),
            props: as_stored(item.nature.props()),
        }
    }

    pub(super) fn is_conjured(&self) -> bool {
        self.template.starts_with("conjured_")
    }

    /// What it counts as, and as how many. A check is gold, and what can be used up once is
    /// another good afterwards.
    pub(super) fn worth(&self) -> Option<(&str, i64)> {
        let amount = i64::from(self.amount);
        let is_claimed = || {
            let attachments = self.props.get("book.attachments");
            matches!(attachments, Some(PropRecord::Text(it)) if it.contains("\"claimed\":true"))
        };
        Some(
            match (self.template.as_str(), self.props.get("bank.worth")) {
                // Made when first needed. Each has a layer to itself, so nobody gets two.
                ("trade tray" | "bank_box", _) if matches!(self.place, Whereabouts::Worn(..)) => {
                    return None;
                }
                (CHECK, Some(PropRecord::Integer(worth))) => (GOLD, worth * amount),
                (LETTER, _) if is_claimed() => (CLAIMED_LETTER, amount),
                ("corpse", _) if self.props.contains_key("corpse.carved") => {
                    ("carved corpse", amount)
                }
                (template, _) => (template, amount),
            },
        )
    }
}

impl Whereabouts {
    pub(super) fn of(place: Place) -> Self {
        match place {
            Place::Ground(spot) => Self::Ground(spot.point.x, spot.point.y),
            Place::Inside(container, _) => Self::Inside(container.serial().0),
            Place::Worn(mobile, layer) => Self::Worn(mobile.serial().0, layer.number()),
            Place::Held(mobile, _) => Self::Held(mobile.serial().0),
        }
    }

    pub(super) fn holder(self) -> Option<u32> {
        match self {
            Self::Ground(..) => None,
            Self::Inside(holder) | Self::Worn(holder, _) | Self::Held(holder) => Some(holder),
        }
    }

    /// Whether only one item fits there.
    pub(super) fn is_exclusive(self) -> bool {
        matches!(self, Self::Worn(..) | Self::Held(_))
    }
}

pub(super) fn as_stored(props: &Props) -> PropsRecord {
    let stored = |prop: &Prop| match prop {
        Prop::Bool(it) => PropRecord::Bool(*it),
        Prop::Integer(it) => PropRecord::Integer(*it),
        Prop::Float(it) => PropRecord::Float(*it),
        Prop::Text(it) => PropRecord::Text(it.clone()),
    };
    let props = props.iter();
    props.map(|(key, it)| (key.clone(), stored(it))).collect()
}
