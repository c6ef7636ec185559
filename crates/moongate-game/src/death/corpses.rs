//! Corpses: what goes into one, how it is drawn, and what can be done to it.

use moongate_protocol::{
    ClilocSpeech, ContainedItem, ContainerContents, CorpseClothes, CorpseGarment, Voice,
};
use moongate_values::{BodyType, Direction, Graphic, Hue, Layer, LootType, Notoriety, Serial};
use moongate_world::{
    Change, Holder, Item, ItemId, Items, Limits, Mobile, MobileId, Nature, Origin, Place, Plan,
    Prop, Props,
};
use rand::Rng;

use super::{ROBE_TEMPLATE, SHROUD_TEMPLATE, dress_in};
use crate::appearance::{contained, visibility};
use crate::handling::is_for_clothes;
use crate::messages::Message;
use crate::minting::{create_loot, nature_of, random_place};
use crate::npcs::spawn_props;
use crate::reach::ARMS_LENGTH;
use crate::repute::notoriety;
use crate::state::State;

pub(crate) const TEMPLATE: &str = "corpse";
const GRAPHIC: Graphic = Graphic(0x2006);
const PREFIX: &str = "corpse.";

pub(crate) fn is_corpse(nature: &Nature) -> bool {
    corpse_looks(nature).is_some()
}

/// The body that a corpse shows, and the way that it lies.
pub(crate) fn corpse_looks(nature: &Nature) -> Option<(u16, u8)> {
    let body = (nature.graphic == GRAPHIC).then(|| number(nature, "body"))??;
    Some((body, number(nature, "direction").unwrap_or(0)))
}

fn prop<'a>(nature: &'a Nature, key: &str) -> Option<&'a Prop> {
    nature.props().get(&format!("{PREFIX}{key}"))
}

fn number<T: TryFrom<i64>>(nature: &Nature, key: &str) -> Option<T> {
    match prop(nature, key)? {
        Prop::Integer(number) => T::try_from(*number).ok(),
        _ => None,
    }
}

fn text<'a>(nature: &'a Nature, key: &str) -> Option<&'a str> {
    match prop(nature, key)? {
        Prop::Text(text) => Some(text),
        _ => None,
    }
}

impl State {
    /// The corpse with what goes into it, and a player's shroud.
    pub(super) fn plan_death(
        &mut self,
        id: MobileId,
        killer: Option<MobileId>,
    ) -> (Change, Option<ItemId>) {
        let mut plan = self.world.plan(self.now.wall);
        let template = self.world.catalog().item(TEMPLATE);
        let Some(mobile) = self.world.mobile(id) else {
            return (plan.finish(), None);
        };
        let template = template.filter(|_| !mobile.is_summoned());
        let rolled = template.map(|template| template.roll(&mut self.rng));
        let corpse = rolled.and_then(|rolled| {
            let mut nature = nature_of(&plan, &rolled);
            nature.hue = mobile.hue;
            nature.set_name(Some(self.text(Message::CorpseOf, &[&mobile.name])));
            // A ghost keeps its own hair, and the client takes each hair for an item.
            let hair_of = if mobile.npc.is_some() {
                id
            } else {
                plan.reserve_mobile_serial()
            };
            nature.edit_props(|props| *props = self.corpse_props(id, mobile, killer, hair_of));
            plan.create(nature, 1, Place::Ground(mobile.spot()), Limits::Waived)
                .ok()
        });
        if mobile.npc.is_some() {
            junk(&mut plan, id);
        }
        if let Some(corpse) = corpse {
            strip(&mut plan, &mut self.rng, id, corpse);
        }
        if mobile.npc.is_none() {
            // A ghost without a shroud is a ghost all the same.
            let _ = dress_in(&mut plan, &mut self.rng, id, SHROUD_TEMPLATE);
        }
        (plan.finish(), corpse)
    }

    /// Shows a player who has been sent a human corpse what it wears.
    pub(crate) fn dress_corpse(&mut self, viewer: MobileId, id: ItemId) {
        let Some(nature) = self.world.item(id).map(|item| &item.nature) else {
            return;
        };
        if corpse_looks(nature)
            .is_none_or(|(body, _)| self.catalog().body_type(body) != BodyType::Human)
        {
            return;
        }
        let listed = text(nature, "worn").unwrap_or_default().split(',');
        let worn = listed.filter_map(|entry| {
            let (serial, layer) = entry.split_once(':')?;
            let garment = ItemId::from_serial(Serial(serial.parse().ok()?))?;
            let item = self
                .world
                .item(garment)
                .filter(|it| visibility(&self.world, it) <= self.level(viewer))?;
            match item.place {
                Place::Inside(container, slot) if container == id => Some((
                    Layer::from_number(layer.parse().ok()?)?,
                    contained(garment, item, id, slot),
                )),
                _ => None,
            }
        });
        let (layers, items): (Vec<_>, Vec<_>) = worn.chain(hair(id, nature)).unzip();
        let garments = layers.into_iter().zip(&items);
        let clothes = garments.map(|(layer, item)| CorpseGarment {
            layer,
            serial: item.serial,
        });
        let clothes = CorpseClothes {
            corpse: id.serial(),
            clothes: clothes.collect(),
        };
        // Sending contents makes the client forget those of an open window.
        if !items.is_empty() && !self.sees_inside(viewer, id) {
            self.send(viewer, ContainerContents { items });
            self.send(viewer, clothes);
        }
    }

    /// Taking or using what is in an innocent player's corpse is a crime for all but that player.
    pub(crate) fn answer_for_looting(&mut self, looter: MobileId, from: Origin) {
        let Origin::Inside(container, _) = from else {
            return;
        };
        let outermost = self
            .world
            .outermost(container)
            .map(|(_, item)| &item.nature);
        let is_protected = outermost.is_some_and(|nature| {
            prop(nature, "innocent").is_some() && number(nature, "owner") != Some(looter.serial().0)
        });
        if is_protected {
            self.commit_crime(looter);
        }
    }

    /// Puts what a corpse's carve table gives into it, once, and tells the carver how it went.
    pub(crate) fn carve(&mut self, carver: MobileId, id: ItemId) -> bool {
        if let Err(why) = self.reach(carver, id, ARMS_LENGTH) {
            self.tell_out_of_reach(carver, why);
            return false;
        }
        let catalog = self.catalog().clone();
        let nature = self.world.item(id).map(|item| &item.nature);
        let whole = nature.filter(|it| is_corpse(it) && prop(it, "carved").is_none());
        let table =
            whole.and_then(|it| catalog.carve(catalog.mobile(text(it, "template")?)?.carve_id()?));
        let Some(table) = table else {
            self.tell(carver, Message::NothingToCarve, &[]);
            return false;
        };
        let goods = table.roll(&mut self.rng);
        let mut plan = self.world.plan(self.now.wall);
        let mark =
            |props: &mut Props| drop(props.insert(format!("{PREFIX}carved"), Prop::Bool(true)));
        let planned =
            plan.edit(id, |nature| nature.edit_props(mark))
                .and_then(|()| {
                    goods.iter().flat_map(|it| &it.items).try_for_each(|item| {
                        create_loot(&mut plan, &mut self.rng, id, item).map(drop)
                    })
                });
        if planned.is_err() {
            self.tell(carver, Message::ContainerFull, &[]);
            return false;
        }
        self.apply(plan.finish());
        let mut clilocs: Vec<_> = goods.iter().filter_map(|it| it.message).collect();
        clilocs.dedup();
        if clilocs.is_empty() {
            let message = if goods.is_empty() {
                Message::NothingToCarve
            } else {
                Message::Carved
            };
            self.tell(carver, message, &[]);
        }
        for cliloc in clilocs {
            let (name, arguments) = (String::new(), String::new());
            self.send(
                carver,
                ClilocSpeech {
                    voice: Voice::SYSTEM,
                    cliloc,
                    name,
                    arguments,
                },
            );
        }
        true
    }

    /// Puts a fresh NPC with the dead one's name and home in the place of its corpse.
    pub(crate) fn raise_corpse(&mut self, id: ItemId) -> Option<MobileId> {
        let Item { nature, place, .. } = self.world.item(id)?.clone();
        let (Place::Ground(spot), true) = (place, is_corpse(&nature)) else {
            return None;
        };
        let template = self.catalog().mobile(text(&nature, "template")?)?.clone();
        let raised = self.spawn_npc(&template, spot, |mobile| {
            text(&nature, "name")
                .unwrap_or(&template.id)
                .clone_into(&mut mobile.name);
            let own = nature
                .props()
                .iter()
                .filter_map(|(key, prop)| Some((key.strip_prefix(PREFIX)?, prop)));
            let own = own
                .map(|(key, prop)| (key.to_owned(), prop.clone()))
                .collect();
            mobile.props = spawn_props(&own).collect();
        });
        let raised = raised.ok()?;
        let facing = number(&nature, "direction").and_then(Direction::from_number);
        self.turn_npc(
            raised,
            facing
                .and_then(|way| spot.point.step(way))
                .unwrap_or(spot.point),
        );
        self.change_items(|plan| plan.delete(id))
            .ok()
            .map(|()| raised)
    }

    fn corpse_props(
        &self,
        id: MobileId,
        mobile: &Mobile,
        killer: Option<MobileId>,
        hair_of: MobileId,
    ) -> Props {
        let integer = |number: u32| Some(Prop::Integer(number.into()));
        let worn = self
            .world
            .children(Holder::Mobile(id))
            .filter_map(|(id, item)| match item.place {
                Place::Worn(_, layer) if is_for_clothes(layer) => {
                    Some(format!("{}:{}", id.serial().0, layer.number()))
                }
                _ => None,
            });
        let worn = worn.collect::<Vec<_>>().join(",");
        let slayer = killer.and_then(|killer| self.world.mobile(killer));
        let (is_player, has_hair) = (mobile.npc.is_none(), mobile.hair.or(mobile.beard).is_some());
        let facts = [
            ("body", integer(mobile.body.into())),
            ("direction", integer(mobile.facing().number().into())),
            ("name", Some(Prop::Text(mobile.name.clone()))),
            (
                "template",
                mobile
                    .npc
                    .as_ref()
                    .map(|npc| Prop::Text(npc.template.clone())),
            ),
            ("carved", mobile.bond().map(|_| Prop::Bool(true))),
            ("owner", integer(id.serial().0).filter(|_| is_player)),
            (
                "innocent",
                (is_player && notoriety(mobile) == Notoriety::Innocent).then_some(Prop::Bool(true)),
            ),
            (
                "killer",
                killer.and_then(|killer| integer(killer.serial().0)),
            ),
            (
                "killer_name",
                slayer.map(|slayer| Prop::Text(slayer.name.clone())),
            ),
            ("worn", (!worn.is_empty()).then_some(Prop::Text(worn))),
            ("hair_of", integer(hair_of.serial().0).filter(|_| has_hair)),
            (
                "hair",
                mobile.hair.and_then(|it| integer(it.graphic.0.into())),
            ),
            (
                "hair_hue",
                mobile.hair.and_then(|it| integer(it.hue.0.into())),
            ),
            (
                "beard",
                mobile.beard.and_then(|it| integer(it.graphic.0.into())),
            ),
            (
                "beard_hue",
                mobile.beard.and_then(|it| integer(it.hue.0.into())),
            ),
        ];
        let facts = facts
            .into_iter()
            .filter_map(|(key, prop)| Some((key.to_owned(), prop?)));
        let all = facts.chain(spawn_props(&mobile.props));
        all.map(|(key, prop)| (format!("{PREFIX}{key}"), prop))
            .collect()
    }
}

/// A corpse's hair and beard, as the items that the client takes them for.
fn hair(id: ItemId, nature: &Nature) -> impl Iterator<Item = (Layer, ContainedItem)> {
    let owner = number(nature, "hair_of").and_then(|serial| MobileId::from_serial(Serial(serial)));
    let styles = [
        (Layer::Hair, "hair", "hair_hue"),
        (Layer::FacialHair, "beard", "beard_hue"),
    ];
    let serials = owner.into_iter().flat_map(MobileId::hair_serials);
    serials
        .zip(styles)
        .filter_map(move |(serial, (layer, graphic, hue))| {
            let (graphic, hue) = (Graphic(number(nature, graphic)?), Hue(number(nature, hue)?));
            Some((
                layer,
                ContainedItem {
                    serial,
                    graphic,
                    amount: 1,
                    x: 0,
                    y: 0,
                    container: id.serial(),
                    hue,
                },
            ))
        })
}

/// Moves what a mobile wears and carries into its corpse. What is blessed, newbied or fixed stays
/// with it, in the backpack. No item shares the fate of the bag around it.
fn strip(plan: &mut Plan, rng: &mut impl Rng, id: MobileId, corpse: ItemId) {
    let backpack = plan.worn(id, Layer::Backpack);
    let is_worn =
        |item: &Item| matches!(item.place, Place::Worn(_, layer) if is_for_clothes(layer));
    let is_empty_robe = |(id, item): &(ItemId, &Item)| {
        is_worn(item)
            && plan.world().template_id(&item.nature) == ROBE_TEMPLATE
            && plan.count_inside(*id) == 0
    };
    let worn = plan
        .children(Holder::Mobile(id))
        .filter(|(_, item)| is_worn(item));
    let (robes, worn): (Vec<_>, Vec<_>) = worn.partition(is_empty_robe);
    let containers = worn.iter().map(|(id, _)| *id).chain(backpack);
    let inside = containers.flat_map(|it| plan.descendants(Holder::Item(it)));
    let moves = worn.iter().copied().chain(inside).filter_map(|(id, item)| {
        let is_kept = stays(plan, item);
        let is_in_place = match item.place {
            Place::Inside(bag, _) if Some(bag) == backpack => is_kept,
            Place::Inside(bag, _) => stays(plan, plan.item(bag)?) == is_kept,
            _ => false,
        };
        (!is_in_place).then_some((id, if is_kept { backpack? } else { corpse }))
    });
    let moves: Vec<_> = moves.collect();
    for robe in Vec::from_iter(robes.into_iter().map(|(id, _)| id)) {
        // Or each death would add one to the backpack.
        let _ = plan.delete(robe);
    }
    // From the inside out, so that nothing kept passes through the corpse.
    for (item, container) in moves.into_iter().rev() {
        let place = random_place(plan, rng, container);
        // A move that finds no room leaves the item where it is.
        let _ = plan.move_to(item, place, Limits::Waived);
    }
}

fn stays(plan: &Plan, item: &Item) -> bool {
    let world = plan.world();
    let loot_type = (item.nature.loot_type).or_else(|| world.template(&item.nature)?.loot_type);
    matches!(loot_type, Some(LootType::Newbied | LootType::Blessed))
        || !world.facts(&item.nature).movable
}

/// Destroys what an NPC has with `auto_junk`.
fn junk(plan: &mut Plan, id: MobileId) {
    let world = plan.world();
    let is_junk =
        |item: &Item| (world.template(&item.nature)).is_some_and(|it| it.auto_junk == Some(true));
    let doomed = plan
        .descendants(Holder::Mobile(id))
        .filter(|(_, item)| is_junk(item));
    for item in doomed.map(|(id, _)| id).collect::<Vec<_>>() {
        // It may have gone with the container around it.
        let _ = plan.delete(item);
    }
}
