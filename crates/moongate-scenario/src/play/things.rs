//! Finds what a scenario's names stand for. A client knows no templates, so the world says what
//! each thing is, and the client's view whether the player can see it.

use std::collections::BTreeMap;
use std::iter::repeat_n;

use moongate_client::Item;
use moongate_values::{Layer, Point3, Serial};
use moongate_world::{Holder, ItemId, Items, MobileId, Prop, Spot, World};

use super::plan::{Meaning, Place, Thing};
use super::stage::Stage;
use super::words::listed;
use super::{Played, trouble};

/// The prop in which a copy of a document keeps the document's id.
const DOCUMENT_PROP: &str = "book.template";

impl Stage {
    /// What the player has that is so called, or else the nearest in sight.
    pub(super) fn find(&mut self, thing: &Thing) -> Played<Serial> {
        let serials = [self.contents(self.me().serial), self.in_sight()].concat();
        let own = self
            .own(thing)
            .filter(|_| !matches!(thing.meaning, Meaning::Named));
        let found = own.or_else(|| self.first(thing, &serials));
        let Some(serial) = found else {
            let message = format!("{} neither has nor sees `{}`", self.name(), thing.name);
            let (carried, seen) = (
                self.tally(&self.contents(self.me().serial)),
                self.tally(&self.around()),
            );
            return trouble(
                "impossible",
                message,
                &thing.name,
                format!("has {carried}; sees {seen}"),
            );
        };
        if serial.is_mobile() {
            self.met.insert(thing.name.clone(), serial);
        }
        Ok(serial)
    }

    /// The first of `serials` that is so called; `whose` says what they are, for the report.
    pub(super) fn find_among(
        &self,
        thing: &Thing,
        serials: &[Serial],
        whose: &str,
    ) -> Played<Serial> {
        self.first(thing, serials).map_or_else(
            || {
                let message = format!("there is no `{}` among what {whose}", thing.name);
                trouble("impossible", message, &thing.name, self.tally(serials))
            },
            Ok,
        )
    }

    /// How many of `serials` are so called, a pile counting for its amount.
    pub(super) fn count(&self, thing: &Thing, serials: &[Serial]) -> u32 {
        let such = serials.iter().filter(|serial| self.is(thing, **serial));
        such.map(|serial| u32::from(self.amount(*serial)))
            .fold(0, u32::saturating_add)
    }

    /// All that a container or a mobile holds, at any depth, with what is worn last. A bank box is
    /// not part of what its owner carries.
    pub(super) fn contents(&self, holder: Serial) -> Vec<Serial> {
        let mobile = MobileId::from_serial(holder);
        let Some(holder) = mobile
            .map(Holder::Mobile)
            .or(ItemId::from_serial(holder).map(Holder::Item))
        else {
            return Vec::new();
        };
        self.simulation.inspect(|world| {
            let bank = mobile.and_then(|mobile| world.worn(mobile, Layer::Bank));
            let mut items: Vec<_> = world.descendants(holder).collect();
            items.retain(|(id, _)| world.lineage(*id).all(|(outer, _)| Some(outer) != bank));
            items.sort_by_key(|(id, item)| {
                (matches!(item.place, moongate_world::Place::Worn(..)), *id)
            });
            items.into_iter().map(|(id, _)| id.serial()).collect()
        })
    }

    pub(super) fn worn(&self) -> Vec<Serial> {
        let worn = self.view().contents(self.me().serial);
        worn.into_iter().map(|item| item.serial).collect()
    }

    /// The other mobiles and the items on the ground that the player sees, nearest first.
    pub(super) fn around(&self) -> Vec<Serial> {
        let mobiles = self.view().others().map(|it| it.serial);
        self.nearest_first(mobiles.chain(self.view().ground_items().map(|it| it.serial)))
    }

    /// As [`Stage::around`], with what lies in open containers and what others wear.
    pub(super) fn in_sight(&self) -> Vec<Serial> {
        let mut serials = self.around();
        let carried = self.contents(self.me().serial);
        let held = self.view().items().filter(|it| it.place.holder().is_some());
        let (inside, worn): (Vec<&Item>, Vec<_>) = (held
            .filter(|it| !carried.contains(&it.serial)))
        .partition(|it| matches!(it.place, moongate_client::Place::Inside { .. }));
        serials.splice(..0, inside.iter().map(|it| it.serial));
        serials.extend(worn.iter().map(|it| it.serial));
        serials.push(self.me().serial);
        serials
    }

    pub(super) fn locate(&mut self, place: &Place, from: Spot) -> Played<Spot> {
        let point = match place {
            Place::Point { x, y, z } => Point3::new(*x, *y, z.unwrap_or(from.point.z)),
            Place::Away(legs) => {
                let mut steps = legs
                    .iter()
                    .flat_map(|(tiles, direction)| repeat_n(*direction, (*tiles).into()));
                match steps.try_fold(from.point, Point3::step) {
                    Some(point) => point,
                    None => {
                        return trouble(
                            "impossible",
                            "that is off the map",
                            "a place",
                            format!("past the edge, from {from}"),
                        );
                    }
                }
            }
            Place::Named(spots) => {
                return Ok(spots
                    .iter()
                    .copied()
                    .min_by_key(|it| it.map != from.map)
                    .unwrap_or(from));
            }
            Place::By(thing) => {
                return self
                    .find_anywhere(thing)
                    .map(|it| self.spot_of(it).unwrap_or(from));
            }
        };
        Ok(Spot::new(from.map, point))
    }

    /// As [`Stage::find`], but what is out of sight will do.
    pub(super) fn find_anywhere(&mut self, thing: &Thing) -> Played<Serial> {
        self.find(thing).or_else(|unseen| {
            let all: Vec<_> = self.simulation.inspect(|world| {
                let npcs = world.unordered_npcs().map(|(id, _)| id.serial());
                let players = world.all_characters().map(|(id, _)| id.serial());
                npcs.chain(players)
                    .chain(world.unordered_items().map(|(id, _)| id.serial()))
                    .collect()
            });
            let such = all.into_iter().filter(|serial| self.is(thing, *serial));
            self.nearest_first(such).first().copied().ok_or(unseen)
        })
    }

    /// Where a thing is, or whatever holds it.
    pub(super) fn spot_of(&self, serial: Serial) -> Option<Spot> {
        self.simulation.inspect(|world| {
            let mobile = match ItemId::from_serial(serial) {
                Some(item) => match world.outermost(item)?.1.place {
                    moongate_world::Place::Ground(spot) => return Some(spot),
                    _ => world.carrier(item)?,
                },
                None => MobileId::from_serial(serial)?,
            };
            Some(world.mobile(mobile)?.spot())
        })
    }

    /// A mobile's name, or an item's template.
    pub(super) fn describe(&self, serial: Serial) -> String {
        self.simulation.inspect(|world| {
            let mobile = MobileId::from_serial(serial).and_then(|id| world.mobile(id));
            let name = mobile.map(|it| &it.name).or(self.last_names.get(&serial));
            name.cloned().unwrap_or_else(|| id_of(world, serial))
        })
    }

    /// `3 apple, dagger`: by the names that a scenario would use.
    pub(super) fn tally(&self, serials: &[Serial]) -> String {
        let mut counts = BTreeMap::new();
        for &serial in serials {
            let id = self.simulation.inspect(|world| id_of(world, serial));
            *counts.entry(id).or_insert(0) += u64::from(self.amount(serial));
        }
        listed(counts.into_iter().map(|(id, count)| match count {
            1 => id,
            _ => format!("{count} {id}"),
        }))
    }

    pub(super) fn amount(&self, serial: Serial) -> u16 {
        let amount = |world: &World| Some(world.item(ItemId::from_serial(serial)?)?.amount);
        self.simulation.inspect(amount).unwrap_or(1)
    }

    /// The one thing that a name stands for, unless it is a template's.
    pub(super) fn own(&self, thing: &Thing) -> Option<Serial> {
        let worn = |layer| {
            self.simulation
                .inspect(|world| world.worn(self.my_id(), layer))
        };
        match thing.meaning {
            Meaning::Me => Some(self.me().serial),
            Meaning::Backpack => worn(Layer::Backpack).map(ItemId::serial),
            Meaning::Bank => worn(Layer::Bank).map(ItemId::serial),
            Meaning::Named => self.named.get(&thing.name).copied(),
            Meaning::Any { .. } => None,
        }
    }

    pub(super) fn is(&self, thing: &Thing, serial: Serial) -> bool {
        let Meaning::Any { items, mobiles } = &thing.meaning else {
            return self.own(thing) == Some(serial);
        };
        self.simulation.inspect(|world| {
            if let Some(item) = ItemId::from_serial(serial).and_then(|id| world.item(id)) {
                return items.contains(world.template_id(&item.nature))
                    || id_of(world, serial) == thing.name;
            }
            let template = MobileId::from_serial(serial).and_then(|id| world.npc_template(id));
            template.is_some_and(|it| mobiles.contains(&it.id))
        })
    }

    fn first(&self, thing: &Thing, serials: &[Serial]) -> Option<Serial> {
        serials
            .iter()
            .copied()
            .find(|serial| self.is(thing, *serial))
    }

    fn nearest_first(&self, serials: impl Iterator<Item = Serial>) -> Vec<Serial> {
        let (mut serials, here): (Vec<_>, _) = (serials.collect(), self.here());
        serials.sort_by_cached_key(|serial| {
            let spot = self.spot_of(*serial).filter(|it| it.map == here.map);
            (
                spot.map_or(u16::MAX, |it| it.point.distance(here.point)),
                *serial,
            )
        });
        serials
    }
}

/// The id of a thing's document or template, or a player's name.
fn id_of(world: &World, serial: Serial) -> String {
    if let Some(item) = ItemId::from_serial(serial).and_then(|id| world.item(id)) {
        return match item.nature.props().get(DOCUMENT_PROP) {
            Some(Prop::Text(document)) => document.clone(),
            _ => world.template_id(&item.nature).to_owned(),
        };
    }
    let mobile = MobileId::from_serial(serial).and_then(|id| world.mobile(id));
    let id = mobile.map(|it| it.npc.as_ref().map_or(&it.name, |npc| &npc.template));
    id.cloned().unwrap_or_else(|| "something".to_owned())
}
