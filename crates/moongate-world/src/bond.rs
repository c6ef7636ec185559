//! What ties a creature to whoever tamed or summoned it.

use moongate_values::{Graphic, Hue, Notoriety};

use crate::MobileId;
use crate::records::BondRecord;

/// It lies in the creature's own record, so no crash can double a pet or lose one.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Bond {
    pub owner: MobileId,
    /// From [`Bond::DEVOTED`] down to 0, where it goes wild.
    pub loyalty: u8,
    pub order: Order,
    pub keeping: Keeping,
    /// Its owner's, as last shown. Not stored.
    pub standing: Notoriety,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Order {
    Follow(MobileId),
    /// Go to the owner, and stay there.
    Come,
    Stay,
    /// Follow the owner, and fight whoever attacks them.
    Guard,
    /// Stand idle, but pursue an attacker.
    Stop,
    Kill(MobileId),
    /// It takes no orders and minds its script, but its owner answers for it.
    Unruly,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Keeping {
    /// On the map, while its owner is.
    Out,
    Ridden,
    Stabled,
}

/// The creature under a rider, and the item that clients draw for it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Mount {
    pub creature: MobileId,
    pub graphic: Graphic,
    pub hue: Hue,
}

impl Bond {
    pub const DEVOTED: u8 = 100;

    pub fn new(owner: MobileId) -> Self {
        Self {
            owner,
            loyalty: Self::DEVOTED,
            order: Order::Follow(owner),
            keeping: Keeping::Out,
            standing: Notoriety::Innocent,
        }
    }

    /// An order about another mobile does not outlast a restart.
    pub(crate) fn record(&self) -> BondRecord {
        BondRecord {
            owner: self.owner.0,
            loyalty: self.loyalty,
            order: match self.order {
                Order::Follow(_) | Order::Come | Order::Kill(_) => 0,
                Order::Stay => 1,
                Order::Guard => 2,
                Order::Stop => 3,
                Order::Unruly => 4,
            },
            keeping: match self.keeping {
                Keeping::Out => 0,
                Keeping::Ridden => 1,
                Keeping::Stabled => 2,
            },
        }
    }

    pub(crate) fn restore(record: BondRecord) -> Option<Box<Self>> {
        let owner = MobileId(record.owner);
        let orders = [
            Order::Follow(owner),
            Order::Stay,
            Order::Guard,
            Order::Stop,
            Order::Unruly,
        ];
        let keepings = [Keeping::Out, Keeping::Ridden, Keeping::Stabled];
        Some(Box::new(Self {
            loyalty: record.loyalty,
            order: *orders.get(usize::from(record.order))?,
            keeping: *keepings.get(usize::from(record.keeping))?,
            ..Self::new(owner)
        }))
    }
}
