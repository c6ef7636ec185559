//! Builds a world from its records.

use std::sync::Arc;

use moongate_templates::Catalog;
use moongate_values::{
    Direction, Gender, Graphic, Hue, Layer, Lock, LootType, MapId, Notoriety, Point3, Race, Rarity,
    Serial, Skill,
};

use crate::records::{
    CareerRecord, ItemRecord, MobileRecord, NpcRecord, PlaceRecord, PropRecord, PropsRecord,
    ReputeRecord, SavedWorld, SheetRecord, SpotRecord,
};
use crate::{
    AccountId, Career, Character, Dyes, Hair, Holder, Item, ItemId, Items, MAX_NESTING, Mobile,
    MobileId, Murders, Nature, Npc, Origin, Place, Pools, Prop, Props, Repute, Reward, Sheet,
    SkillLevel, Slot, Spot, StatLevel, WallTime, World,
};

/// A world as it was saved, with the NPCs on their maps and no player's character.
pub struct Restored {
    pub world: World,
    /// Items whose record named an impossible place; they lie at the rescue spot.
    pub rescued: Vec<ItemId>,
    /// Players who had something on their cursor, and still have.
    pub holding: Vec<MobileId>,
}

/// A record with a value that this version does not know. Starting without it would lose it.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("the stored record {serial} is damaged, or was written by a newer version")]
pub struct RestoreError {
    pub serial: Serial,
}

impl World {
    /// Rebuilds a saved world. No item is ever dropped: one whose template has gone is kept, and
    /// one that has no valid place is laid at `rescue`, where it does not decay.
    pub fn restore(
        catalog: Arc<Catalog>,
        saved: SavedWorld,
        rescue: Spot,
    ) -> Result<Restored, RestoreError> {
        let mut world = Self::new(catalog);
        world.serials.last_item = saved.shard.last_item;
        world.serials.last_mobile = saved.shard.last_mobile;
        world.props = props(saved.shard.props);
        for (serial, record) in saved.mobiles {
            let serial = Serial(serial);
            let restored = MobileId::from_serial(serial).zip(mobile(record));
            let (id, mobile) = restored.ok_or(RestoreError { serial })?;
            let is_npc = mobile.npc.is_some();
            world.insert_mobile(id, mobile);
            if is_npc {
                world.put_on_map(id);
            }
        }
        world.items.reserve(saved.items.len());
        let mut ids = Vec::with_capacity(saved.items.len());
        for (serial, record) in saved.items {
            let serial = Serial(serial);
            let restored = ItemId::from_serial(serial).zip(world.item_from(record));
            let (id, item) = restored.ok_or(RestoreError { serial })?;
            world.items.insert(id, item);
            ids.push(id);
        }
        Ok(world.link(ids, rescue))
    }

    /// Builds the indexes, rescuing on the way what does not fit into them.
    fn link(mut self, ids: Vec<ItemId>, rescue: Spot) -> Restored {
        let (mut rescued, mut holding) = (Vec::new(), Vec::new());
        for &id in &ids {
            if self.has_valid_place(id) {
                continue;
            }
            if let Some(item) = self.items.get_mut(&id) {
                item.place = Place::Ground(rescue);
                item.decays_at = None;
            }
            self.journal.items.insert(id);
            rescued.push(id);
        }
        for id in ids {
            let mut item = self.items.remove(&id).expect("it was inserted above");
            if self.is_place_taken(item.place) {
                item.place = Place::Ground(rescue);
                self.journal.items.insert(id);
                rescued.push(id);
            }
            if let Place::Held(mobile, _) = item.place {
                holding.push(mobile);
            }
            self.index_on_ground(id, &item);
            self.copies.insert(id, &item, &self.templates);
            self.index_in_holders(id, item.place);
            self.items.insert(id, item);
        }
        Restored {
            world: self,
            rescued,
            holding,
        }
    }

    fn has_valid_place(&self, id: ItemId) -> bool {
        match self.items[&id].place {
            Place::Ground(_) => true,
            Place::Worn(mobile, _) | Place::Held(mobile, _) => self.mobiles.contains_key(&mobile),
            Place::Inside(container, _) => {
                // An item that merely lies in a loop's container stays there; the loop is cut at
                // one of its own members.
                let outer: Vec<_> = self.lineage(container).take(MAX_NESTING + 1).collect();
                let is_in_loop = outer.iter().any(|(outer, _)| *outer == id);
                let leads_to_loop = (outer.iter().enumerate())
                    .any(|(n, (one, _))| outer[..n].iter().any(|(other, _)| other == one));
                !outer.is_empty() && !is_in_loop && (outer.len() <= MAX_NESTING || leads_to_loop)
            }
        }
    }

    fn is_place_taken(&self, place: Place) -> bool {
        match place {
            Place::Worn(mobile, layer) => self.worn(mobile, layer).is_some(),
            Place::Held(mobile, _) => self.held(mobile).is_some(),
            Place::Ground(_) | Place::Inside(..) => false,
        }
    }

    fn index_in_holders(&mut self, id: ItemId, place: Place) {
        if let Some(holder) = place.holder() {
            self.contents.entry(holder).or_default().ids.push(id);
        }
        let mut outer = place;
        while let Place::Inside(container, _) = outer {
            let contents = self.contents.entry(Holder::Item(container)).or_default();
            contents.total += 1;
            outer = self.items[&container].place;
        }
    }

    fn item_from(&mut self, record: ItemRecord) -> Option<Item> {
        let template = self.templates.intern(&record.template);
        let mut nature = Nature::new(template, Graphic(record.graphic));
        nature.hue = Hue(record.hue);
        nature.rarity = optional(record.rarity, Rarity::from_number)?.unwrap_or_default();
        nature.loot_type = optional(record.loot_type, LootType::from_number)?;
        nature.set_name(record.name);
        nature.edit_props(|own| *own = props(record.props));
        let origin = origin(record.place)?;
        let place = match record.held_by {
            Some(mobile) => Place::Held(MobileId(mobile), origin),
            None => origin.into(),
        };
        let decays_at = record.decays_at.map(WallTime);
        (record.amount > 0).then_some(Item {
            nature,
            amount: record.amount,
            place,
            decays_at: decays_at.filter(|_| matches!(place, Place::Ground(_))),
        })
    }
}

fn mobile(record: MobileRecord) -> Option<Mobile> {
    let character = record.character.map(|character| Character {
        account: AccountId(character.account),
        slot: character.slot,
        created_at: WallTime(character.created_at),
        deleted_at: character.deleted_at.map(WallTime),
    });
    let hair = |(graphic, hue)| Hair {
        graphic: Graphic(graphic),
        hue: Hue(hue),
    };
    let (hunger, thirst) = record.needs.unwrap_or((Mobile::SATED, Mobile::SATED));
    let mut mobile = Mobile {
        name: record.name,
        body: record.body,
        hue: Hue(record.hue),
        gender: Gender::from_number(record.gender)?,
        race: optional(record.race, Race::from_number)?,
        facing: Direction::from_number(record.facing)?,
        hair: record.hair.map(hair),
        beard: record.beard.map(hair),
        pools: pools(record.pools),
        props: props(record.props),
        npc: record
            .npc
            .map_or(Some(None), |record| npc(record).map(Some))?,
        repute: repute(record.repute.unwrap_or_default()),
        hunger,
        thirst,
        hidden: record.hidden.unwrap_or(false),
        sheet: record.sheet.map(sheet),
        career: record.career.map(career),
        ..Mobile::new(spot(record.spot)?, character)
    };
    for (stat, (value, lock)) in mobile.stats.0.iter_mut().zip(record.stats) {
        let lock = Lock::from_number(lock)?;
        *stat = StatLevel { value, lock };
    }
    for skill in record.skills {
        mobile.skills[Skill::from_number(skill.skill)?] = SkillLevel {
            value: skill.value,
            cap: skill.cap,
            lock: Lock::from_number(skill.lock)?,
        };
    }
    Some(mobile)
}

fn pools([hits, stamina, mana]: [u16; 3]) -> Pools {
    Pools {
        hits,
        stamina,
        mana,
    }
}

fn npc(record: NpcRecord) -> Option<Box<Npc>> {
    Some(Box::new(Npc {
        template: record.template,
        full: pools(record.full),
        armor: record.armor,
        notoriety: Notoriety::from_number(record.notoriety)?,
        opens_doors: record.opens_doors,
        resistances: record.resistances,
    }))
}

fn career(record: CareerRecord) -> Box<Career> {
    let reward =
        |(npc, entry): (_, Option<_>)| (npc, entry.map_or(Reward::Experience, Reward::Items));
    Box::new(Career {
        experience: record.experience,
        class: record.class,
        flags: record.flags.into_iter().collect(),
        rewards: record.rewards.into_iter().map(reward).collect(),
    })
}

fn sheet(record: SheetRecord) -> Box<Sheet> {
    Box::new(Sheet {
        inputs: props(record.inputs),
        rolls: record.rolls,
        picked: record
            .picked
            .map(|skill| skill.and_then(Skill::from_number)),
        is_open: record.is_open,
        kit: record.kit.map(|(shirt, pants)| Dyes {
            shirt: shirt.map(Hue),
            pants: pants.map(Hue),
        }),
    })
}

fn repute(record: ReputeRecord) -> Repute {
    let murders = |(count, time)| Murders {
        count,
        next_fades_at: WallTime(time),
    };
    Repute {
        fame: record.fame,
        karma: record.karma,
        criminal_until: record.criminal_until.map(WallTime),
        kills: murders(record.kills),
        short_term: murders(record.short_term),
    }
}

/// Decodes an optional number; the outer `None` means that the number is unknown.
fn optional<T>(number: Option<u8>, decode: fn(u8) -> Option<T>) -> Option<Option<T>> {
    number.map_or(Some(None), |number| decode(number).map(Some))
}

fn origin(record: PlaceRecord) -> Option<Origin> {
    Some(match record {
        PlaceRecord::Ground(record) => Origin::Ground(spot(record)?),
        PlaceRecord::Inside { container, x, y } => Origin::Inside(ItemId(container), Slot { x, y }),
        PlaceRecord::Worn { mobile, layer } => {
            Origin::Worn(MobileId(mobile), Layer::from_number(layer)?)
        }
    })
}

fn spot(record: SpotRecord) -> Option<Spot> {
    let point = Point3::new(record.x, record.y, record.z);
    Some(Spot::new(MapId::from_number(record.map)?, point))
}

fn props(record: Option<PropsRecord>) -> Props {
    let entries = record.into_iter().flatten().map(|(key, record)| {
        let prop = match record {
            PropRecord::Bool(value) => Prop::Bool(value),
            PropRecord::Integer(value) => Prop::Integer(value),
            PropRecord::Float(value) => Prop::Float(value),
            PropRecord::Text(value) => Prop::Text(value),
        };
        (key, prop)
    });
    entries.collect()
}
