//! Hangs the doors of towns, and links the halves of double doors.

use std::sync::Arc;

use moongate_maps::Map;
use moongate_values::{Direction, DoorFacing, Graphic, MapId, Serial, TileFlags};
use moongate_world::{Item, ItemId, Items, Place, Prop, Spot};

use super::design::{FACING_PROP, TYPE_PROP, number, text};
use super::frames::{Doorway, has_room};
use super::placing::Standing;
use super::{Decorating, Design, ITEM_WORK, Kind, Skip};
use crate::state::State;

/// The serial of the other half of a double door.
const LINK_PROP: &str = "door.link";
const TOWN_DOOR: &str = "DarkWoodDoor";
const FIRST_TOWN_DOOR: u16 = 0x06A5;
/// The first graphic of each kind of door. Sixteen follow: shut and open, for each way to hang.
const FIRST_GRAPHICS: [u16; 19] = [
    0x00E8, 0x0314, 0x0324, 0x0334, 0x0344, 0x0354, 0x0675, 0x0685, 0x0695, 0x06A5, 0x06B5, 0x06C5,
    0x06D5, 0x06E5, 0x0824, 0x0839, 0x084C, 0x0866, 0x1FED,
];

impl State {
    pub(super) fn place_town_doors(&mut self, run: &mut Decorating) -> bool {
        let Some(scan) = run.scans.front_mut() else {
            return false;
        };
        let (maps, id) = (Arc::clone(&self.maps), scan.map);
        let found = (maps.get(id)).and_then(|map| Some((map, scan.next(map, &mut run.work)?)));
        match found {
            Some((map, doorways)) => {
                for doorway in &doorways {
                    self.hang_doors(map, id, doorway, run);
                }
            }
            None => drop(run.scans.pop_front()),
        }
        true
    }

    pub(super) fn link_door(&mut self, run: &mut Decorating) -> bool {
        let Some(door) = run.doors.pop_front() else {
            return false;
        };
        run.work += ITEM_WORK;
        // Leaves that meet in the middle come first: in a row, neighbours are hung back to back too.
        let back_to_back = || {
            let other = self.unlinked_neighbour(door, Side::Hinge)?;
            (self.unlinked_neighbour(other, Side::Handle).is_none()).then_some(other)
        };
        if let Some(other) = (self.unlinked_neighbour(door, Side::Handle)).or_else(back_to_back) {
            for (one, other) in [(door, other), (other, door)] {
                let link = Prop::Integer(other.serial().0.into());
                self.set_item_prop(one, LINK_PROP.to_owned(), Some(link));
            }
            run.work += 2 * ITEM_WORK;
            run.tally.double_doors += 1;
        }
        true
    }

    /// Whether `.decorate` placed it as a door, or the client or its script takes it for one.
    pub(crate) fn is_door(&self, item: &Item) -> bool {
        let tile = self.catalog().tiles().get(item.nature.graphic);
        tile.is_some_and(|tile| tile.flags.has(TileFlags::DOOR))
            || is_placed_door(item)
            || (self.world.template(&item.nature)).is_some_and(|it| it.script() == Some("door"))
    }

    /// A double door is hung whole or not at all.
    fn hang_doors(&mut self, map: &Map, id: MapId, doorway: &Doorway, run: &mut Decorating) {
        let is_free = doorway.iter().all(|&(point, _)| {
            let spot = Spot::new(id, point);
            let lying = self.world.items_near(spot, 0);
            let fixtures = (lying.filter_map(|(id, at)| Some((self.world.item(id)?, at.z))))
                .filter(|(it, _)| !self.is_door(it) && !self.world.facts(&it.nature).movable);
            let fixtures: Vec<_> = fixtures.map(|(it, z)| (it.nature.graphic, z)).collect();
            self.door_in(spot).is_some() || has_room(map, point, &fixtures)
        });
        for &(point, facing) in doorway {
            let graphic = Graphic(FIRST_TOWN_DOOR + 2 * u16::from(facing.number()));
            let spot = Spot::new(id, point);
            let outcome = match is_free {
                true => self.place(&Design::door(TOWN_DOOR, graphic, facing), spot, run),
                false => Err(Skip::Furnished),
            };
            run.tally.count(outcome, TOWN_DOOR, spot, "the map");
            run.tally.town_doors += 1;
            run.work += ITEM_WORK;
        }
    }

    /// The door of the same kind and height on one side of this one, hung the other way.
    fn unlinked_neighbour(&self, id: ItemId, side: Side) -> Option<ItemId> {
        let door = self.standing(id)?;
        let (kind, hinge) = self.hanging(door)?;
        let Place::Ground(Spot { map, .. }) = door.item.place else {
            return None;
        };
        let opposite = hinge.turned(4);
        let beside = door.point.step(match side {
            Side::Hinge => hinge,
            Side::Handle => opposite,
        })?;
        let matches = |other: &Standing| {
            let hanging = self.hanging(*other).filter(|_| other.point == beside);
            hanging.is_some_and(|it| it.0.eq_ignore_ascii_case(kind) && it.1 == opposite)
        };
        let other = self.placed_on(Spot::new(map, beside)).find(matches);
        other.map(|other| other.id)
    }

    /// The kind of a door that has no other half yet, and the side of its hinges.
    fn hanging<'a>(&self, door: Standing<'a>) -> Option<(&'a str, Direction)> {
        let props = door.item.nature.props();
        let link = number(props, LINK_PROP).and_then(|it| ItemId::from_serial(Serial(it)));
        if link.is_some_and(|other| self.world.item(other).is_some()) {
            return None;
        }
        let facing = text(props, FACING_PROP)?.parse().ok()?;
        Some((text(props, TYPE_PROP)?, hinge_side(facing)))
    }
}

#[derive(Clone, Copy)]
enum Side {
    Hinge,
    Handle,
}

pub(super) fn is_placed_door(item: &Item) -> bool {
    let kind = text(item.nature.props(), TYPE_PROP);
    kind.is_some_and(|kind| Kind::of(kind) == Ok(Kind::Door))
}

/// How a door hangs whose block does not say.
pub(super) fn facing_of(Graphic(graphic): Graphic) -> DoorFacing {
    let offsets = FIRST_GRAPHICS.map(|first| u8::try_from(graphic.checked_sub(first)?).ok());
    let offset = offsets.into_iter().flatten().find(|offset| *offset < 16);
    let facing = offset.and_then(|offset| DoorFacing::from_number(offset / 2));
    facing.unwrap_or(DoorFacing::WestCw)
}

/// For a sliding door, the side to which it slides.
fn hinge_side(facing: DoorFacing) -> Direction {
    use DoorFacing::*;
    match facing {
        WestCw | WestCcw | SouthSw => Direction::West,
        EastCw | EastCcw | SouthSe => Direction::East,
        NorthCw | NorthCcw | WestSn => Direction::North,
        _ => Direction::South,
    }
}
