//! Turns what changed into records.

use std::mem;
use std::time::Duration;

use moongate_values::{Hue, Race, Rarity, Skill};

use crate::records::{
    CareerRecord, ChangedRecords, CharacterRecord, ItemRecord, MobileRecord, NpcRecord,
    PlaceRecord, PropRecord, PropsRecord, ReputeRecord, ShardRecord, SheetRecord, SkillRecord,
    SpotRecord,
};
use crate::{
    Career, DriftMark, Hair, Item, Mobile, Origin, Place, Prop, Props, Repute, Reward, Sheet,
    SkillLevel, Spot, World,
};

impl World {
    /// The records that changed since the last call. Mere movement may wait for up to half a
    /// minute, unless it is hastened.
    pub fn take_changed_records(&mut self, uptime: Duration) -> ChangedRecords {
        self.journal.begin_cut(uptime);
        let shard = mem::take(&mut self.journal.shard).then(|| self.shard_record());
        let items = mem::take(&mut self.journal.items)
            .into_iter()
            .map(|id| (id.0, self.items.get(&id).map(|item| self.item_record(item))))
            .collect();
        let mobiles = mem::take(&mut self.journal.mobiles)
            .into_iter()
            .map(|id| (id.0, self.mobiles.get(&id).map(mobile_record)))
            .collect();
        ChangedRecords {
            shard,
            items,
            mobiles,
        }
    }

    /// Has everyone's position written with the next changed records.
    pub fn hasten_drift(&mut self) {
        self.journal.hasten_all_drift();
    }

    /// Whether so much has changed that its records should be taken now, while that is still quick.
    pub fn has_many_changes(&self) -> bool {
        self.journal.is_full()
    }

    pub fn drift_mark(&self) -> DriftMark {
        self.journal.drift_mark()
    }

    /// As [`World::hasten_drift`], but only until there are many changes. It returns whether all
    /// the movement from before `mark` is among them, or has been taken.
    pub fn hasten_drift_to(&mut self, mark: DriftMark) -> bool {
        self.journal.hasten_drift_to(mark)
    }

    fn shard_record(&self) -> ShardRecord {
        let bans = self.entrance.banned_addresses.iter();
        let bans = bans.map(|(block, reason)| (block.to_string(), reason.clone()));
        ShardRecord {
            last_item: self.serials.last_item,
            last_mobile: self.serials.last_mobile,
            props: props_record(&self.props),
            banned_addresses: (bans.len() > 0).then(|| bans.collect()),
            is_realm: self.entrance.is_realm.then_some(true),
        }
    }

    fn item_record(&self, item: &Item) -> ItemRecord {
        let nature = &item.nature;
        ItemRecord {
            template: self.templates.stored_id(nature.template).to_owned(),
            graphic: nature.graphic.0,
            hue: nature.hue.0,
            amount: item.amount,
            place: place_record(item.place.origin()),
            held_by: match item.place {
                Place::Held(mobile, _) => Some(mobile.0),
                _ => None,
            },
            decays_at: item.decays_at.map(|time| time.0),
            rarity: (nature.rarity != Rarity::Common).then(|| nature.rarity.number()),
            loot_type: nature.loot_type.map(|loot_type| loot_type.number()),
            name: nature.name().map(str::to_owned),
            props: props_record(nature.props()),
        }
    }
}

fn mobile_record(mobile: &Mobile) -> MobileRecord {
    let hair_record = |hair: Hair| (hair.graphic.0, hair.hue.0);
    let trained = mobile
        .skills
        .iter()
        .filter(|(_, level)| *level != SkillLevel::UNTRAINED);
    let looks = mobile.true_looks.as_deref();
    MobileRecord {
        name: looks.map_or(&mobile.name, |it| &it.name).clone(),
        body: looks.map_or(mobile.body, |it| it.body),
        hue: looks.map_or(mobile.hue, |it| it.hue).0,
        gender: mobile.gender.number(),
        race: mobile.race.map(Race::number),
        spot: spot_record(mobile.spot),
        facing: mobile.facing.number(),
        hair: mobile.hair.map(hair_record),
        beard: mobile.beard.map(hair_record),
        stats: mobile.stats.0.map(|stat| (stat.value, stat.lock.number())),
        pools: [mobile.pools.hits, mobile.pools.stamina, mobile.pools.mana],
        skills: trained
            .map(|(skill, level)| SkillRecord {
                skill: skill.number(),
                value: level.value,
                cap: level.cap,
                lock: level.lock.number(),
            })
            .collect(),
        character: mobile.character.map(|character| CharacterRecord {
            account: character.account.0,
            slot: character.slot,
            created_at: character.created_at.0,
            deleted_at: character.deleted_at.map(|time| time.0),
        }),
        props: props_record(&mobile.props),
        npc: mobile.npc.as_ref().map(|npc| NpcRecord {
            template: npc.template.clone(),
            full: [npc.full.hits, npc.full.stamina, npc.full.mana],
            armor: npc.armor,
            notoriety: npc.notoriety.number(),
            opens_doors: npc.opens_doors,
            resistances: npc.resistances,
            bond: npc.bond.as_ref().map(|bond| bond.record()),
            is_summoned: npc.is_summoned.then_some(true),
        }),
        repute: (mobile.repute != Repute::default()).then(|| repute_record(mobile.repute)),
        needs: Some((mobile.hunger, mobile.thirst))
            .filter(|it| *it != (Mobile::SATED, Mobile::SATED)),
        hidden: (mobile.hidden && !mobile.invisible).then_some(true),
        sheet: mobile.sheet.as_deref().map(sheet_record),
        career: mobile.career.as_deref().map(career_record),
    }
}

fn career_record(career: &Career) -> CareerRecord {
    let rewards = career.rewards.iter().map(|(npc, reward)| match reward {
        Reward::Experience => (npc.clone(), None),
        Reward::Items(entry) => (npc.clone(), Some(entry.clone())),
    });
    CareerRecord {
        experience: career.experience,
        class: career.class.clone(),
        flags: career.flags.iter().cloned().collect(),
        rewards: rewards.collect(),
    }
}

fn sheet_record(sheet: &Sheet) -> SheetRecord {
    let number = |hue: Option<Hue>| hue.map(|hue| hue.0);
    SheetRecord {
        inputs: props_record(&sheet.inputs),
        rolls: sheet.rolls.clone(),
        picked: sheet.picked.map(|skill| skill.map(Skill::number)),
        is_open: sheet.is_open,
        kit: sheet
            .kit
            .map(|dyes| (number(dyes.shirt), number(dyes.pants))),
    }
}

fn repute_record(repute: Repute) -> ReputeRecord {
    ReputeRecord {
        fame: repute.fame,
        karma: repute.karma,
        criminal_until: repute.criminal_until.map(|time| time.0),
        kills: (repute.kills.count, repute.kills.next_fades_at.0),
        short_term: (repute.short_term.count, repute.short_term.next_fades_at.0),
    }
}

fn place_record(origin: Origin) -> PlaceRecord {
    match origin {
        Origin::Ground(spot) => PlaceRecord::Ground(spot_record(spot)),
        Origin::Inside(container, slot) => PlaceRecord::Inside {
            container: container.0,
            x: slot.x,
            y: slot.y,
        },
        Origin::Worn(mobile, layer) => PlaceRecord::Worn {
            mobile: mobile.0,
            layer: layer.number(),
        },
    }
}

fn spot_record(spot: Spot) -> SpotRecord {
    SpotRecord {
        map: spot.map.number(),
        x: spot.point.x,
        y: spot.point.y,
        z: spot.point.z,
    }
}

fn props_record(props: &Props) -> Option<PropsRecord> {
    let records = props.iter().map(|(key, prop)| {
        let record = match prop {
            Prop::Bool(value) => PropRecord::Bool(*value),
            Prop::Integer(value) => PropRecord::Integer(*value),
            Prop::Float(value) => PropRecord::Float(*value),
            Prop::Text(value) => PropRecord::Text(value.clone()),
        };
        (key.clone(), record)
    });
    (!props.is_empty()).then(|| records.collect())
}
