//! The items in view, where each is, and the one on the cursor.

use moongate_protocol::{
    ContainedItem, GroundItem, ItemFlags, LiftRefusal, OpenContainer, WornItem,
};
use moongate_values::{Graphic, Hue, Layer, Point3, Serial};

use super::{Problem, View, remember};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Item {
    pub serial: Serial,
    pub graphic: Graphic,
    pub hue: Hue,
    pub amount: u16,
    /// Only an item on the ground has any.
    pub flags: ItemFlags,
    pub place: Place,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Place {
    Ground(Point3),
    Inside { container: Serial, x: u16, y: u16 },
    Worn { wearer: Serial, layer: Layer },
}

impl Place {
    /// The container or the wearer.
    pub fn holder(self) -> Option<Serial> {
        match self {
            Self::Ground(_) => None,
            Self::Inside {
                container: holder, ..
            }
            | Self::Worn { wearer: holder, .. } => Some(holder),
        }
    }
}

/// What is on the cursor.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Held {
    /// The whole item as it was before the lift.
    pub item: Item,
    pub amount: u16,
}

impl View {
    pub fn item(&self, serial: Serial) -> Option<&Item> {
        self.items.get(&serial)
    }

    /// Every known item, by serial.
    pub fn items(&self) -> impl Iterator<Item = &Item> {
        self.items.values()
    }

    pub fn ground_items(&self) -> impl Iterator<Item = &Item> {
        self.items().filter(|item| item.place.holder().is_none())
    }

    /// What lies directly in a container, or is worn by a mobile, by serial.
    pub fn contents(&self, holder: Serial) -> Vec<Item> {
        self.held_by(holder)
            .filter_map(|serial| self.item(serial))
            .copied()
            .collect()
    }

    /// What the player wears on a layer.
    pub fn worn(&self, layer: Layer) -> Option<&Item> {
        self.worn_by(self.me, layer)
    }

    pub fn worn_by(&self, wearer: Serial, layer: Layer) -> Option<&Item> {
        let mut worn = self.held_by(wearer).filter_map(|serial| self.item(serial));
        worn.find(|item| item.place == Place::Worn { wearer, layer })
    }

    /// The serial of the player's backpack.
    pub fn backpack(&self) -> Option<Serial> {
        self.worn(Layer::Backpack).map(|item| item.serial)
    }

    pub(crate) fn lift(&mut self, serial: Serial, amount: u16) {
        // With a full cursor ClassicUO would not ask, and the server will refuse.
        if let (None, Some(&item)) = (self.held, self.item(serial)) {
            (self.held, self.dropped) = (Some(Held { item, amount }), None);
            self.forget(serial);
            self.open_containers
                .retain(|serial, _| self.items.contains_key(serial));
        }
    }

    pub(crate) fn let_go(&mut self) {
        if let Some(held) = self.held.take() {
            self.dropped = Some(held.item);
        }
    }

    pub(super) fn bounce(&mut self, refusal: LiftRefusal) {
        remember(&mut self.lift_refusals, refusal);
        self.let_go();
        if let Some(item) = self.dropped.take()
            && !self.sees(item.serial)
            && item.place.holder().is_none_or(|holder| self.sees(holder))
        {
            self.put(item);
        }
    }

    pub(super) fn put_on_ground(&mut self, item: &GroundItem) {
        let GroundItem {
            serial,
            graphic,
            hue,
            flags,
            amount,
            at,
            ..
        } = *item;
        self.put(Item {
            serial,
            graphic,
            hue,
            amount,
            flags,
            place: Place::Ground(at),
        });
    }

    pub(super) fn put_inside(&mut self, item: &ContainedItem) -> Result<(), Problem> {
        let ContainedItem {
            serial,
            graphic,
            hue,
            amount,
            container,
            x,
            y,
        } = *item;
        // ClassicUO makes the item anew, so a bag that is sent again loses its known contents
        // and its window.
        if self.sees(container) {
            self.forget(serial);
            self.open_containers.remove(&serial);
        }
        self.put_held(
            serial,
            graphic,
            hue,
            amount,
            Place::Inside { container, x, y },
        )
    }

    pub(super) fn put_on(&mut self, item: &WornItem) -> Result<(), Problem> {
        let WornItem {
            serial,
            graphic,
            hue,
            wearer,
            layer,
        } = *item;
        self.put_held(serial, graphic, hue, 1, Place::Worn { wearer, layer })
    }

    pub(super) fn fill(&mut self, items: &[ContainedItem]) -> Result<(), Problem> {
        if let Some(first) = items.first() {
            self.empty(first.container);
        }
        let mut outcome = Ok(());
        for item in items {
            outcome = outcome.and(self.put_inside(item));
        }
        outcome
    }

    pub(super) fn open_container(&mut self, open: OpenContainer) -> Result<(), Problem> {
        self.item(open.serial)
            .ok_or(Problem::Unknown(open.serial))?;
        self.empty(open.serial);
        self.open_containers.insert(open.serial, open.gump);
        Ok(())
    }

    pub(super) fn held_by(&self, holder: Serial) -> impl Iterator<Item = Serial> {
        let range = (holder, Serial::NONE)..=(holder, Serial(u32::MAX));
        self.holdings.range(range).map(|(_, item)| *item)
    }

    /// Forgets an item or a mobile with all that it holds. The player is never forgotten.
    pub(super) fn forget(&mut self, serial: Serial) {
        let mut doomed = vec![serial];
        while let Some(serial) = doomed.pop() {
            if serial == self.me {
                continue;
            }
            if self.mobiles.remove(&serial).is_some() {
                self.gone.push(serial);
            }
            self.take_out(serial);
            self.tooltips.remove(&serial);
            doomed.extend(self.held_by(serial));
        }
    }

    /// Forgets the other mobiles and the ground items that stand where `condition` holds.
    pub(super) fn forget_where(&mut self, condition: impl Fn(&Self, Point3) -> bool) {
        let mobiles = self.others().map(|mobile| (mobile.serial, mobile.at));
        let items = self.items().filter_map(|item| match item.place {
            Place::Ground(at) => Some((item.serial, at)),
            _ => None,
        });
        let doomed: Vec<_> = mobiles
            .chain(items)
            .filter(|(_, at)| condition(self, *at))
            .collect();
        for (serial, _) in doomed {
            self.forget(serial);
        }
    }

    fn empty(&mut self, container: Serial) {
        for serial in self.held_by(container).collect::<Vec<_>>() {
            self.forget(serial);
        }
    }

    fn put_held(
        &mut self,
        serial: Serial,
        graphic: Graphic,
        hue: Hue,
        amount: u16,
        place: Place,
    ) -> Result<(), Problem> {
        if let Some(holder) = place.holder().filter(|holder| !self.sees(*holder)) {
            return Err(Problem::Unknown(holder));
        }
        self.put(Item {
            serial,
            graphic,
            hue,
            amount,
            flags: ItemFlags::empty(),
            place,
        });
        Ok(())
    }

    fn put(&mut self, item: Item) {
        self.take_out(item.serial);
        self.dropped
            .take_if(|dropped| dropped.serial == item.serial);
        self.holdings
            .extend(item.place.holder().map(|holder| (holder, item.serial)));
        self.check_range |= matches!(item.place, Place::Ground(at) if !self.is_in_range(at));
        self.items.insert(
            item.serial,
            Item {
                amount: item.amount.max(1),
                ..item
            },
        );
    }

    fn take_out(&mut self, serial: Serial) {
        if let Some(holder) = self
            .items
            .remove(&serial)
            .and_then(|item| item.place.holder())
        {
            self.holdings.remove(&(holder, serial));
        }
    }
}
