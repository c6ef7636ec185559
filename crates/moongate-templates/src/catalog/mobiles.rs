use std::{collections::BTreeMap, sync::Arc};

use moongate_content::{Mobile, PetFood, RaceData, Tamable};
use moongate_values::{
    AccessLevel, BodyType, Dice, Gender, Graphic, Hue, HueSpec, Layer, Named, Notoriety,
    Resistance, Skill,
};
use rand::{Rng, RngExt};

use super::{Chooses, candidates, choose, pick};
use crate::{Catalog, Contents, ItemTemplate, RolledItem};

pub(super) const STAT: u32 = 10;
pub(super) const DAMAGE: std::ops::RangeInclusive<u32> = 1..=4;
const LOW_HEALTH_PERCENT: u8 = 25;

/// A mobile template with its inheritance applied. It dereferences to its keys, where `None` means
/// that no template in its line sets the key; methods and [`Catalog::roll_mobile`] add the defaults.
pub struct MobileTemplate {
    pub(crate) index: usize,
    keys: Mobile,
    choices: Vec<Arc<Self>>,
}

shows_its_keys!(MobileTemplate: Mobile);

/// A new mobile, with everything that is left to chance decided.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct RolledMobile {
    /// Its template; never one that only chooses.
    pub template: Arc<MobileTemplate>,
    /// Its name; empty if the template has neither a name nor a list.
    pub name: String,
    /// Its gender.
    pub gender: Gender,
    /// Its body; 0 if the template has neither a body nor a race.
    pub body: u16,
    /// The hue of its skin.
    pub skin_hue: Hue,
    /// The style and the hue of its hair, if it has any.
    pub hair: Option<(Graphic, Hue)>,
    /// The style and the hue of its beard, if it has one.
    pub beard: Option<(Graphic, Hue)>,
    /// Its strength.
    pub strength: u32,
    /// Its dexterity.
    pub dexterity: u32,
    /// Its intelligence.
    pub intelligence: u32,
    /// Its full hit points.
    pub hits: u32,
    /// Its full mana.
    pub mana: u32,
    /// Its full stamina.
    pub stamina: u32,
    /// Its natural armour.
    pub armor: u32,
    /// Its karma.
    pub karma: i32,
    /// Its fame.
    pub fame: u32,
    /// The colour of its name.
    pub notoriety: Notoriety,
    /// Whether it opens doors in its way.
    pub opens_doors: bool,
    /// Its resistances in percent; those left out are 0.
    pub resistances: BTreeMap<Resistance, u32>,
    /// Its skills in whole points; those left out are 0.
    pub skills: BTreeMap<Skill, u32>,
    /// What it wears: one item on a layer, and nothing in the other hand beside a two-handed weapon.
    pub equipment: Vec<(Layer, RolledItem)>,
    /// Its loot, its gold, its inventory, and equipment that it cannot wear.
    pub backpack: Contents,
}

impl MobileTemplate {
    pub(crate) fn new(index: usize, keys: Mobile, choices: Vec<Arc<Self>>) -> Self {
        Self {
            index,
            keys,
            choices,
        }
    }

    /// The templates that a roll can give: those that `one_of` leads to, or else this one.
    pub fn candidates(self: &Arc<Self>) -> impl Iterator<Item = &Arc<Self>> {
        candidates(self)
    }

    /// The name of its script, if it has one.
    pub fn script(&self) -> Option<&str> {
        self.script_id
            .as_deref()
            .filter(|script| !script.is_empty())
    }

    /// The id of its carve table, if it has one.
    pub fn carve_id(&self) -> Option<&str> {
        self.carve.as_deref().filter(|id| !id.is_empty())
    }

    /// The lowest account level that sees it.
    pub fn visible_to(&self) -> AccessLevel {
        self.visibility.unwrap_or_default()
    }

    /// The percentage of its hits below which its script is told; 0 is never.
    pub fn low_health_percent(&self) -> u8 {
        self.low_health_at.unwrap_or(LOW_HEALTH_PERCENT)
    }

    /// The damage of one hit.
    pub fn roll_damage(&self, rng: &mut (impl Rng + ?Sized)) -> u32 {
        roll(self.damage.as_ref(), rng).unwrap_or_else(|| rng.random_range(DAMAGE))
    }
}

impl Chooses for MobileTemplate {
    fn choices(&self) -> &[Arc<Self>] {
        &self.choices
    }
}

/// The id of the name list that `name_list` means for `gender`.
pub(crate) fn name_list_id(name_list: &str, gender: Gender) -> String {
    name_list
        .trim()
        .to_lowercase()
        .replace("{gender}", gender.name())
}

/// A bit for each layer that the item keeps others from, by the layer's number.
pub(crate) fn layers_taken(item: &ItemTemplate) -> u64 {
    let bit = |layer: Layer| 1 << layer.number();
    match item.worn_on() {
        Layer::None => 0,
        Layer::TwoHanded if item.two_handed_weapon == Some(true) => {
            bit(Layer::OneHanded) | bit(Layer::TwoHanded)
        }
        layer => bit(layer),
    }
}

/// Dice that the loader has held to 0 or more.
fn roll(dice: Option<&Dice>, rng: &mut (impl Rng + ?Sized)) -> Option<u32> {
    Some(dice?.roll(rng).unsigned_abs())
}

fn roll_each<K: Copy + Ord>(
    dice: &BTreeMap<K, Dice>,
    rng: &mut (impl Rng + ?Sized),
) -> BTreeMap<K, u32> {
    dice.iter()
        .map(|(key, dice)| (*key, dice.roll(rng).unsigned_abs()))
        .collect()
}

fn roll_hue(
    own: Option<&HueSpec>,
    of_race: Option<&[HueSpec]>,
    rng: &mut (impl Rng + ?Sized),
) -> Hue {
    own.or_else(|| pick(of_race?, rng))
        .map_or(Hue::NONE, |hues| hues.roll(rng))
}

/// The hair and the beard.
fn roll_hair(
    mobile: &Mobile,
    race: Option<&RaceData>,
    gender: Gender,
    rng: &mut (impl Rng + ?Sized),
) -> [Option<(Graphic, Hue)>; 2] {
    let looks = race.map(|race| race.looks(gender));
    let hair_hue = roll_hue(
        mobile.hair_hue.as_ref(),
        race.map(|race| &race.hair_hues[..]),
        rng,
    );
    let beard_hue = mobile
        .beard_hue
        .as_ref()
        .map_or(hair_hue, |hues| hues.roll(rng));
    let hairs = mobile.hair.as_ref().or(looks.map(|looks| &looks.hair));
    let beards = mobile
        .beard
        .as_ref()
        .or(looks.map(|looks| &looks.beard))
        .filter(|_| gender == Gender::Male);
    [(hairs, hair_hue), (beards, beard_hue)].map(|(styles, hue)| {
        pick(styles?, rng)
            .filter(|style| style.0 != 0)
            .map(|style| (*style, hue))
    })
}

impl Catalog {
    /// The mobile template with this id or alias.
    pub fn mobile(&self, id: &str) -> Option<&Arc<MobileTemplate>> {
        self.mobiles.get(id)
    }

    /// Every mobile template, in the order of files and lines.
    pub fn mobiles(&self) -> &[Arc<MobileTemplate>] {
        &self.mobiles.all
    }

    /// The names in a list of `data/names.toml`, whose id may have any letter case.
    pub fn names(&self, list: &str) -> Option<&[String]> {
        Some(&self.name_lists.get(&list.trim().to_lowercase())?.names)
    }

    /// What it takes to tame the mobile template with this id, if it can be tamed.
    pub fn tamable(&self, mobile: &str) -> Option<&Tamable> {
        self.tamables.get(mobile, &self.mobiles)
    }

    /// The items that pets eat, by kind.
    pub fn pet_foods(&self) -> &[PetFood] {
        &self.pet_foods
    }

    /// Makes a mobile, with its looks, numbers, equipment and loot.
    pub fn roll_mobile(
        &self,
        template: &Arc<MobileTemplate>,
        rng: &mut (impl Rng + ?Sized),
    ) -> RolledMobile {
        let template = choose(template, rng);
        let gender = template
            .gender
            .as_ref()
            .map_or(Gender::Male, |gender| gender.roll(rng));
        let race = template.race.and_then(|race| self.race(race));
        let (body, family) = match template.body {
            None if template.race.is_some() => (
                race.map_or(0, |race| race.looks(gender).body),
                BodyType::Human,
            ),
            body => (body.unwrap_or(0), self.body_type(body.unwrap_or(0))),
        };
        let [hair, beard] = roll_hair(template, race, gender, rng);
        let stats = [
            &template.strength,
            &template.dexterity,
            &template.intelligence,
        ];
        let [strength, dexterity, intelligence] =
            stats.map(|dice| roll(dice.as_ref(), rng).unwrap_or(STAT));
        let mut backpack = self.contents(template.loot.as_deref(), template.gold.as_ref(), rng);
        for goods in template.inventory.iter().flatten() {
            let item = self.item(&goods.item).into_iter();
            (backpack.items).extend(item.flat_map(|it| it.roll_many(goods.amount, rng)));
        }
        let usual_notoriety = if family == BodyType::Human {
            Notoriety::Innocent
        } else {
            Notoriety::Attackable
        };
        RolledMobile {
            template: Arc::clone(template),
            name: self
                .roll_name(template, gender, rng)
                .cloned()
                .unwrap_or_default(),
            gender,
            body,
            skin_hue: roll_hue(
                template.skin_hue.as_ref(),
                race.map(|race| &race.skin_hues[..]),
                rng,
            ),
            hair,
            beard,
            strength,
            dexterity,
            intelligence,
            hits: (roll(template.hits.as_ref(), rng).unwrap_or(strength))
                .saturating_mul(template.rank.unwrap_or_default().hits_percent() / 100),
            mana: roll(template.mana.as_ref(), rng).unwrap_or(intelligence),
            stamina: roll(template.stamina.as_ref(), rng).unwrap_or(dexterity),
            armor: roll(template.armor.as_ref(), rng).unwrap_or(0),
            karma: template.karma.as_ref().map_or(0, |dice| dice.roll(rng)),
            fame: roll(template.fame.as_ref(), rng).unwrap_or(0),
            notoriety: template.notoriety.unwrap_or(usual_notoriety),
            opens_doors: template
                .opens_doors
                .unwrap_or(matches!(family, BodyType::Human | BodyType::Monster)),
            resistances: roll_each(&template.resistances, rng),
            skills: roll_each(&template.skills, rng),
            equipment: self.roll_equipment(template, gender, &mut backpack.items, rng),
            backpack,
        }
    }

    fn roll_name<'a>(
        &'a self,
        mobile: &'a Mobile,
        gender: Gender,
        rng: &mut (impl Rng + ?Sized),
    ) -> Option<&'a String> {
        let fixed = mobile.name.as_ref().filter(|name| !name.is_empty());
        fixed.or_else(|| {
            pick(
                self.names(&name_list_id(mobile.name_list.as_ref()?, gender))?,
                rng,
            )
        })
    }

    fn roll_equipment(
        &self,
        mobile: &Mobile,
        gender: Gender,
        backpack: &mut Vec<RolledItem>,
        rng: &mut (impl Rng + ?Sized),
    ) -> Vec<(Layer, RolledItem)> {
        let (mut worn, mut taken) = (Vec::new(), 0);
        for entry in mobile
            .equipment
            .iter()
            .flatten()
            .filter(|entry| entry.gender.is_none_or(|only| only == gender))
        {
            if entry.chance < 100 && rng.random_range(0..100) >= entry.chance {
                continue;
            }
            let Some(template) = pick(&entry.items, rng).and_then(|id| self.item(id)) else {
                continue;
            };
            let mut item = template.roll(rng);
            item.recolour(entry.hue.as_ref(), rng);
            let layers = layers_taken(&item.template);
            if layers == 0 || layers & taken != 0 {
                backpack.push(item);
            } else {
                taken |= layers;
                worn.push((item.template.worn_on(), item));
            }
        }
        worn
    }
}
