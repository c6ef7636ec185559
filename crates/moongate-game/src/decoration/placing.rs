//! Puts one item of a design on its spot, unless it is there already.

use moongate_values::{Graphic, Point3};
use moongate_world::{Item, ItemId, Items, Limits, Nature, Place, Prop, Spot};

use super::design::{is_for_any_height, number};
use super::tally::Done;
use super::{Decorating, Design, ITEM_WORK, Kind, Skip};
use crate::state::State;

/// Scripts change the graphics of lamps and move doors. By these props the next run knows them.
const GRAPHIC_PROP: &str = "placed.graphic";
const X_PROP: &str = "placed.x";
const Y_PROP: &str = "placed.y";
/// Two doors or two teleporters on a tile are on different floors beyond this.
const SAME_FLOOR: u8 = 12;
/// Showing a new item to one player.
const VIEWER_WORK: usize = 20;

/// An item as it was placed, whatever its script has done to it since.
#[derive(Clone, Copy)]
pub(super) struct Standing<'a> {
    pub(super) id: ItemId,
    pub(super) item: &'a Item,
    pub(super) point: Point3,
    graphic: Graphic,
}

impl State {
    pub(super) fn place(
        &mut self,
        design: &Design,
        spot: Spot,
        run: &mut Decorating,
    ) -> Result<Done, Skip> {
        let done = self.place_piece(design, spot, run)?;
        let Kind::Ankh { east, south } = design.kind else {
            return Ok(done);
        };
        let Some(graphic) = other_half_of_ankh(design.graphic) else {
            return Ok(done);
        };
        let (half, mut beside) = (design.clone(), spot);
        // A spot on a map is short of the highest coordinate.
        (beside.point.x, beside.point.y) = (spot.point.x + east, spot.point.y + south);
        let other = self.place_piece(&Design { graphic, ..half }, beside, run);
        Ok(other.map_or(done, |other| done.min(other)))
    }

    /// What was placed on a spot's tile, at any height.
    pub(super) fn placed_on(&self, spot: Spot) -> impl Iterator<Item = Standing<'_>> {
        // An open door stands beside its doorway.
        let near = self.world.items_near(spot, 1);
        near.filter_map(|(id, _)| self.standing(id))
            .filter(move |it| it.point.distance(spot.point) == 0)
    }

    pub(super) fn standing(&self, id: ItemId) -> Option<Standing<'_>> {
        let item = self.world.item(id)?;
        let (Place::Ground(spot), props) = (item.place, item.nature.props()) else {
            return None;
        };
        let (x, y) = (number(props, X_PROP).zip(number(props, Y_PROP)))
            .unwrap_or((spot.point.x, spot.point.y));
        Some(Standing {
            id,
            item,
            point: Point3::new(x, y, spot.point.z),
            graphic: number(props, GRAPHIC_PROP).map_or(item.nature.graphic, Graphic),
        })
    }

    /// The door that hangs in a doorway, shut or open.
    pub(super) fn door_in(&self, doorway: Spot) -> Option<ItemId> {
        let mut placed = self.placed_on(doorway);
        let door = placed.find(|it| is_on_floor_of(doorway, it) && self.is_door(it.item));
        door.map(|door| door.id)
    }

    fn place_piece(
        &mut self,
        design: &Design,
        spot: Spot,
        run: &mut Decorating,
    ) -> Result<Done, Skip> {
        self.check_room(design, spot)?;
        // Its height has no effect, but staff look for it on the floor.
        let spot = match is_for_any_height(&design.props) {
            true => self.footing_near(spot),
            false => spot,
        };
        let nature = self.nature_for(design, spot)?;
        run.work += ITEM_WORK + 4 * self.world.crowding(spot);
        let (id, done) = match self.find_placed(design, spot) {
            Some((id, Done::Upgraded)) => (self.upgrade(id, nature), Done::Upgraded),
            Some(found) => found,
            None => (self.create(nature, design.amount, spot)?, Done::Placed),
        };
        if done != Done::Present {
            run.work += VIEWER_WORK * self.viewers(spot, self.view_range()).len();
        }
        if design.kind == Kind::Door {
            run.doors.push_back(id);
        }
        Ok(done)
    }

    fn check_room(&self, design: &Design, spot: Spot) -> Result<(), Skip> {
        if self.maps.get(spot.map).is_none() {
            return Err(Skip::NoSuchMap);
        }
        if !self.is_on_a_map(spot) {
            return Err(Skip::OffTheMap);
        }
        match design.destination(spot.map) {
            Some(end) if !self.is_on_a_map(end) => Err(Skip::LeadsOffTheMap),
            _ => Ok(()),
        }
    }

    fn nature_for(&self, design: &Design, spot: Spot) -> Result<Nature, Skip> {
        let id = design.kind.template();
        let template = self.catalog().item(id).ok_or(Skip::NoTemplate(id))?;
        let mut nature = self.world.nature(template, design.graphic);
        nature.hue = design.hue;
        nature.set_name(design.name.clone());
        nature.edit_props(|props| {
            props.clone_from(&design.props);
            let mut note = |key: &str, it: u16| props.insert(key.into(), Prop::Integer(it.into()));
            if design.kind != Kind::Plain {
                note(GRAPHIC_PROP, design.graphic.0);
            }
            if design.kind == Kind::Door {
                note(X_PROP, spot.point.x);
                note(Y_PROP, spot.point.y);
            }
        });
        Ok(nature)
    }

    /// The item that stands in the design's place, and whether it is due for an upgrade.
    fn find_placed(&self, design: &Design, spot: Spot) -> Option<(ItemId, Done)> {
        let is_of = |it: &Standing, kind: Kind| {
            let template = self.catalog().item(kind.template());
            template.is_some_and(|own| own.id == self.world.template_id(&it.item.nature))
        };
        let judge = |it: Standing| {
            // What a player has dropped there will not stay.
            let is_twin = (it.graphic, it.point) == (design.graphic, spot.point)
                && it.item.decays_at.is_none();
            if is_twin && !is_of(&it, design.kind) && is_of(&it, Kind::Plain) {
                return Some((it.id, Done::Upgraded));
            }
            let is_rival = match design.kind {
                Kind::Door => self.is_door(it.item),
                Kind::PublicMoongate => is_of(&it, Kind::PublicMoongate),
                kind => kind.is_teleporter() && is_of(&it, kind),
            };
            let is_on_its_floor = is_on_floor_of(spot, &it)
                || is_for_any_height(&design.props)
                || is_for_any_height(it.item.nature.props());
            (is_twin || is_rival && is_on_its_floor).then_some((it.id, Done::Present))
        };
        let found = self.placed_on(spot).filter_map(judge);
        found.max_by_key(|(id, done)| (*done, *id))
    }

    fn create(&mut self, nature: Nature, amount: u16, spot: Spot) -> Result<ItemId, Skip> {
        let amount = match self.world.can_stack(&nature, &nature) {
            true => amount,
            false => 1,
        };
        let place = Place::Ground(spot);
        self.change_items(|plan| plan.create(nature, amount, place, Limits::Enforced))
            .map_err(|_| Skip::TileFull)
    }

    /// The item keeps its serial and contents, and any hue, name or prop that it has been given.
    fn upgrade(&mut self, id: ItemId, mut nature: Nature) -> ItemId {
        if let Some(old) = self.world.item(id).map(|item| &item.nature) {
            if old.hue.0 != 0 {
                nature.hue = old.hue;
            }
            if let Some(name) = old.name() {
                nature.set_name(Some(name.to_owned()));
            }
            nature.edit_props(|props| {
                for (key, value) in old.props() {
                    props.entry(key.clone()).or_insert_with(|| value.clone());
                }
            });
        }
        self.transform_item(id, nature);
        id
    }
}

fn is_on_floor_of(spot: Spot, standing: &Standing) -> bool {
    standing.point.z.abs_diff(spot.point.z) <= SAME_FLOOR
}

/// A block names only the first half. The last two pairs are the bloodied ones.
fn other_half_of_ankh(first: Graphic) -> Option<Graphic> {
    let pairs = [(0x3, 0x2), (0x4, 0x5), (0x1D98, 0x1D97), (0x1E5D, 0x1E5C)];
    let pair = pairs.into_iter().find(|(one, _)| *one == first.0);
    pair.map(|(_, other)| Graphic(other))
}
