//! Turns records back into items and mobiles. `None` means that a value is unknown.

use moongate_values::{
    Direction, Gender, Graphic, Hue, Layer, Lock, LootType, MapId, Notoriety, Point3, Race, Rarity,
    Serial, Skill,
};

use crate::records::{
    CareerRecord, ItemRecord, MobileRecord, NpcRecord, PlaceRecord, PropRecord, PropsRecord,
    ReputeRecord, SheetRecord, SpotRecord,
};
use crate::templates::TemplateKey;
use crate::{
    AccountId, Bond, Career, Character, Dyes, Hair, Item, ItemId, Mobile, MobileId, Murders,
    Nature, Npc, Origin, Place, Pools, Prop, Props, Repute, Reward, Sheet, SkillLevel, Slot, Spot,
    StatLevel, WallTime,
};

/// A record with a value that this version does not know. Starting without it would lose it.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("the stored record {serial} is damaged, or was written by a newer version")]
pub struct RestoreError {
    pub serial: Serial,
}

pub(crate) fn item(record: ItemRecord, template: TemplateKey) -> Option<Item> {
    let mut nature = Nature::new(template, Graphic(record.graphic));
    nature.hue = Hue(record.hue);
    nature.rarity = optional(record.rarity, Rarity::from_number)?.unwrap_or_default();
    nature.loot_type = optional(record.loot_type, LootType::from_number)?;
    if record.name.is_some() || record.props.is_some() {
        nature.set_name(record.name);
        nature.edit_props(|own| *own = props(record.props));
    }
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

pub(crate) fn mobile(record: MobileRecord) -> Option<Mobile> {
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
        bond: (record.bond).map_or(Some(None), |bond| Bond::restore(bond).map(Some))?,
        is_summoned: record.is_summoned.unwrap_or(false),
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

pub(crate) fn props(record: Option<PropsRecord>) -> Props {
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
