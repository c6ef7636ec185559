//! The packets that show an item or a mobile.

use moongate_protocol::{
    ContainedItem, Equipment, GroundItem, Heading, ItemFlags, MobileFlags, PlacePlayer,
    ServerPacket, UpdateMobile, WornItem,
};
use moongate_values::{AccessLevel, Gender, Graphic, Layer, Light};
use moongate_world::{
    Holder, Item, ItemId, Items, Mobile, MobileId, Nature, Place, Prop, Slot, TRAY_LAYER, World,
};

use crate::death::corpse_looks;
use crate::pets::worn_mount;
use crate::repute::notoriety;

/// Draws nothing, and cannot be walked through.
const BLOCKER: Graphic = Graphic(0x21A4);
/// What staff are shown in a blocker's place.
const GRAVESTONE: Graphic = Graphic(0x1183);

/// The lowest level that sees an item.
pub(crate) fn visibility(world: &World, item: &Item) -> AccessLevel {
    let template = world.template(&item.nature);
    template.map_or(AccessLevel::Regular, |template| template.visible_to())
}

/// The prop that names the shape of an item's light.
pub(crate) const LIGHT_PROP: &str = "light";

fn light(nature: &Nature) -> Option<Light> {
    match nature.props().get(LIGHT_PROP)? {
        Prop::Text(name) => name.parse().ok(),
        _ => None,
    }
}

/// Whether a client draws the two in the same way.
pub(crate) fn looks_the_same(one: &Item, other: &Item) -> bool {
    let looks = |it: &Item| {
        (
            it.nature.graphic,
            it.nature.hue,
            it.amount,
            light(&it.nature),
        )
    };
    looks(one) == looks(other)
}

/// Shows an item where it is. Nobody is shown an item on a cursor, and a trade shows its own trays.
pub(crate) fn item(
    world: &World,
    id: ItemId,
    item: &Item,
    viewer: AccessLevel,
) -> Option<ServerPacket> {
    let (serial, nature) = (id.serial(), &item.nature);
    Some(match item.place {
        Place::Ground(spot) => {
            let mut flags = ItemFlags::default();
            if viewer >= AccessLevel::GameMaster || world.facts(nature).movable {
                flags |= ItemFlags::MOVABLE;
            }
            if visibility(world, item) > AccessLevel::Regular {
                flags |= ItemFlags::HIDDEN;
            }
            let graphic = match nature.graphic {
                BLOCKER if viewer >= AccessLevel::GameMaster => GRAVESTONE,
                own => own,
            };
            // A corpse has its body in the place of the amount, and its facing in that of the light.
            let (amount, light) = corpse_looks(nature)
                .unwrap_or((item.amount, light(nature).map_or(0, Light::number)));
            ServerPacket::from(GroundItem {
                serial,
                graphic,
                amount,
                at: spot.point,
                light,
                hue: nature.hue,
                flags,
            })
        }
        Place::Inside(container, slot) => contained(id, item, container, slot).into(),
        Place::Worn(_, TRAY_LAYER) => return None,
        Place::Worn(wearer, layer) => ServerPacket::from(WornItem {
            serial,
            graphic: nature.graphic,
            layer,
            wearer: wearer.serial(),
            hue: nature.hue,
        }),
        Place::Held(..) => return None,
    })
}

pub(crate) fn contained(id: ItemId, item: &Item, container: ItemId, slot: Slot) -> ContainedItem {
    ContainedItem {
        serial: id.serial(),
        graphic: item.nature.graphic,
        amount: item.amount,
        x: slot.x,
        y: slot.y,
        container: container.serial(),
        hue: item.nature.hue,
    }
}

/// All that `viewer` may see on a mobile.
pub(crate) fn outfit(
    world: &World,
    id: MobileId,
    mobile: &Mobile,
    (viewer, level): (MobileId, AccessLevel),
) -> impl Iterator<Item = Equipment> {
    let is_private = move |layer| layer == TRAY_LAYER || layer == Layer::Bank && viewer != id;
    let worn = world
        .children(Holder::Mobile(id))
        .filter_map(move |(id, item)| {
            let Place::Worn(_, layer) = item.place else {
                return None;
            };
            (visibility(world, item) <= level && !is_private(layer)).then_some(Equipment {
                serial: id.serial(),
                graphic: item.nature.graphic,
                layer,
                hue: item.nature.hue,
            })
        });
    let styles = [
        (mobile.hair, Layer::Hair),
        (mobile.beard, Layer::FacialHair),
    ];
    let hair = (styles.into_iter().zip(id.hair_serials())).filter_map(|((hair, layer), serial)| {
        hair.map(|hair| Equipment {
            serial,
            graphic: hair.graphic,
            layer,
            hue: hair.hue,
        })
    });
    worn.chain(hair).chain(worn_mount(mobile))
}

pub(crate) fn moving(id: MobileId, mobile: &Mobile, running: bool) -> UpdateMobile {
    UpdateMobile {
        serial: id.serial(),
        body: mobile.body,
        at: mobile.spot().point,
        heading: Heading {
            direction: mobile.facing(),
            running,
        },
        hue: mobile.hue,
        flags: flags(mobile),
        notoriety: notoriety(mobile),
    }
}

pub(crate) fn placed(id: MobileId, mobile: &Mobile) -> PlacePlayer {
    PlacePlayer {
        serial: id.serial(),
        body: mobile.body,
        hue: mobile.hue,
        flags: flags(mobile),
        at: mobile.spot().point,
        direction: mobile.facing(),
    }
}

fn flags(mobile: &Mobile) -> MobileFlags {
    let states = [
        (mobile.gender == Gender::Female, MobileFlags::FEMALE),
        (mobile.war_mode, MobileFlags::WAR_MODE),
        (mobile.hidden, MobileFlags::HIDDEN),
        (mobile.is_held_still(), MobileFlags::FROZEN),
    ];
    let set = states.into_iter().filter(|(is_set, _)| *is_set);
    set.fold(MobileFlags::default(), |flags, (_, flag)| flags | flag)
}
