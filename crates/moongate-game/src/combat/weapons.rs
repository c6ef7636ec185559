//! What a mobile fights with, and what it wears against blows.

use std::time::Duration;

use moongate_templates::ItemTemplate;
use moongate_values::{Graphic, Layer, Skill, WeaponType};
use moongate_world::{Holder, Item, ItemId, Items, MobileId, Prop};
use rand::RngExt;

use crate::messages::Message;
use crate::state::State;
use crate::vitals::rounded_down;

/// What is left of an item's `max_hits`, once it has lost any.
const DURABILITY_PROP: &str = "durability";
const FIST_SPEED: u16 = 30;
const FIST_DAMAGE: (u16, u16) = (1, 8);
const MAX_SWING_DELAY: Duration = Duration::from_secs(3600);

/// A part of the body: its share of the hits in percent, and the layers that cover it.
pub(super) type Zone = (u16, &'static [Layer]);

pub(super) const ZONES: [Zone; 6] = [
    (7, &[Layer::Neck]),
    (7, &[Layer::Gloves]),
    (14, &[Layer::Arms]),
    (15, &[Layer::Helm]),
    (22, &[Layer::Pants, Layer::InnerLegs, Layer::OuterLegs]),
    (
        35,
        &[
            Layer::InnerTorso,
            Layer::Shirt,
            Layer::MiddleTorso,
            Layer::OuterTorso,
        ],
    ),
];

/// A held weapon, or fists.
#[derive(Clone, Copy)]
pub(crate) struct Weapon {
    pub(crate) item: Option<ItemId>,
    kind: Option<WeaponType>,
    pub(crate) damage: (u16, u16),
    speed: u16,
    is_two_handed: bool,
    graphic: Graphic,
}

/// What a bow or a crossbow shoots, or a weapon that is thrown.
#[derive(Clone, Copy)]
pub(crate) struct Missile {
    pub(crate) in_flight: Graphic,
    /// A thrown weapon needs none: it comes back.
    pub(crate) ammunition: Option<Graphic>,
    range: u16,
}

impl Weapon {
    const FISTS: Self = Self {
        item: None,
        kind: None,
        damage: FIST_DAMAGE,
        speed: FIST_SPEED,
        is_two_handed: false,
        graphic: Graphic(0),
    };

    pub(crate) fn skill(&self) -> Skill {
        use WeaponType::{Axe, Bow, Crossbow, Fencing, Mace, PoleArm, Staff, Sword};
        match self.kind {
            Some(Sword | Axe | PoleArm) => Skill::Swordsmanship,
            Some(Mace | Staff) => Skill::MaceFighting,
            Some(Fencing) => Skill::Fencing,
            Some(Bow | Crossbow) => Skill::Archery,
            Some(WeaponType::Thrown) => Skill::Throwing,
            _ => Skill::Wrestling,
        }
    }

    pub(crate) fn missile(&self) -> Option<Missile> {
        let (in_flight, ammunition, range) = match self.kind? {
            WeaponType::Bow => (Graphic(0x0F42), Some(Graphic(0x0F3F)), 10),
            WeaponType::Crossbow => (Graphic(0x1BFE), Some(Graphic(0x1BFB)), 8),
            WeaponType::Thrown => (self.graphic, None, 8),
            _ => return None,
        };
        Some(Missile {
            in_flight,
            ammunition,
            range,
        })
    }

    pub(super) fn is_axe(&self) -> bool {
        self.kind == Some(WeaponType::Axe)
    }

    /// For a hit, and for a miss.
    pub(super) fn sounds(&self) -> (u16, u16) {
        use WeaponType::{Axe, Bow, Crossbow, Fencing, Mace, PoleArm, Staff, Sword};
        match self.kind {
            Some(Sword) => (0x23B, 0x23A),
            Some(Axe) => (0x232, 0x23A),
            Some(PoleArm) => (0x237, 0x238),
            Some(Mace | Staff) => (0x233, 0x239),
            Some(Fencing) => (0x23B, 0x238),
            Some(Bow | Crossbow) => (0x234, 0x238),
            Some(WeaponType::Thrown) => (0x5D3, 0x5D4),
            _ => (0x135, 0x239),
        }
    }

    /// How a human body swings it.
    pub(super) fn action(&self) -> u16 {
        use WeaponType::{Axe, Bow, Crossbow, Fencing, Mace, PoleArm, Staff, Sword};
        match (self.kind, self.is_two_handed) {
            (Some(Sword | Axe), false) | (Some(WeaponType::Thrown), _) => 9,
            (Some(Sword | Axe | PoleArm), _) => 13,
            (Some(Mace), false) => 11,
            (Some(Mace | Staff), _) => 12,
            (Some(Fencing), false) => 10,
            (Some(Fencing), true) => 14,
            (Some(Bow), _) => 18,
            (Some(Crossbow), _) => 19,
            _ => 31,
        }
    }
}

/// What is left of an item's durability, and what it had when new.
pub(crate) fn durability(item: &Item, template: &ItemTemplate) -> Option<(u16, u16)> {
    let max = template.max_hits.filter(|max| *max > 0)?;
    let left = match item.nature.props().get(DURABILITY_PROP) {
        Some(Prop::Integer(left)) => u16::try_from((*left).max(0)).unwrap_or(max),
        _ => max,
    };
    Some((left.min(max), max))
}

impl State {
    /// The first thing in its hands that does damage.
    pub(crate) fn weapon_of(&self, id: MobileId) -> Weapon {
        let mut hands = [Layer::OneHanded, Layer::TwoHanded].into_iter();
        let held = hands.find_map(|hand| {
            let item = self.world.worn(id, hand)?;
            let nature = &self.world.item(item)?.nature;
            let template = self.world.template(nature)?;
            let max = template.damage_max.filter(|max| *max > 0)?;
            Some(Weapon {
                item: Some(item),
                kind: template.weapon_type,
                damage: (template.damage_min.unwrap_or(0).min(max), max),
                speed: template.speed.unwrap_or(FIST_SPEED),
                is_two_handed: hand == Layer::TwoHanded,
                graphic: nature.graphic,
            })
        });
        held.unwrap_or(Weapon::FISTS)
    }

    pub(crate) fn reach_of(&self, weapon: &Weapon) -> u16 {
        let arms_length = self.settings().ultima.combat.max_range.into();
        weapon
            .missile()
            .map_or(arms_length, |missile| missile.range)
    }

    pub(super) fn swing_delay(&self, id: MobileId) -> Duration {
        let stamina = self.world.mobile(id).map_or(0, |it| it.pools.stamina);
        let pace = (f64::from(stamina) + 100.0) * f64::from(self.weapon_of(id).speed);
        let seconds = 15_000.0 / pace / self.settings().ultima.combat.global_attack_speed;
        Duration::from_secs_f64(seconds.min(MAX_SWING_DELAY.as_secs_f64()))
    }

    /// What the status window shows.
    pub(crate) fn armor_rating(&self, id: MobileId) -> u16 {
        rounded_down(f64::from(self.own_armor_rating(id)) + self.armor_bonus(id))
    }

    pub(super) fn armor_bonus(&self, id: MobileId) -> f64 {
        (self.world.mobile(id)).map_or(0.0, |it| it.bonuses().armor.into())
    }

    /// An NPC's own armour, or each zone's best piece by its share.
    pub(crate) fn own_armor_rating(&self, id: MobileId) -> u16 {
        if let Some(npc) = self.world.mobile(id).and_then(|it| it.npc.as_ref()) {
            return npc.armor;
        }
        let by_share = ZONES.iter().filter_map(|zone| {
            let (_, rating) = self.armor_on(id, zone)?;
            Some(f64::from(rating) * f64::from(zone.0) / 100.0)
        });
        rounded_down(by_share.sum::<f64>() + 0.5)
    }

    /// The best piece on a zone, with its rating.
    pub(super) fn armor_on(&self, id: MobileId, (_, layers): &Zone) -> Option<(ItemId, u16)> {
        let pieces = layers.iter().filter_map(|layer| {
            let item = self.world.worn(id, *layer)?;
            let rating = self
                .world
                .template(&self.world.item(item)?.nature)?
                .armor_rating;
            Some((item, rating.filter(|rating| *rating > 0)?))
        });
        pieces.max_by_key(|(_, rating)| *rating)
    }

    /// Takes one arrow or bolt from a player's backpack, and gives what it was. NPCs need none.
    pub(crate) fn spend_ammunition(&mut self, id: MobileId, graphic: Graphic) -> Option<Item> {
        let mut carried = self.world.descendants(Holder::Item(self.backpack(id)?));
        let is_fitting = |item: &Item| item.nature.graphic == graphic;
        let (pile, item) =
            carried.find(|(id, item)| is_fitting(item) && self.world.count_inside(*id) == 0)?;
        let item = item.clone();
        drop(carried);
        let spent = self.change_items(|plan| plan.set_amount(pile, item.amount - 1));
        spent.ok().map(|()| item)
    }

    /// With a chance in percent, takes a point from a piece that a player wears. At 0 it breaks.
    pub(super) fn wear_out(&mut self, owner: MobileId, id: ItemId, percent: u8) {
        let Some(item) = self
            .world
            .item(id)
            .filter(|_| self.players.contains_key(&owner))
        else {
            return;
        };
        let template = self.world.template(&item.nature);
        let Some((left, _)) = template.and_then(|template| durability(item, template)) else {
            return;
        };
        if !self.rng.random_ratio(percent.into(), 100) {
            return;
        }
        let name = self.item_name(item);
        if left > 1 || self.world.count_inside(id) > 0 {
            let left = Prop::Integer(left.saturating_sub(1).into());
            self.set_item_prop(id, DURABILITY_PROP.to_owned(), Some(left));
        } else if self.change_items(|plan| plan.delete(id)).is_ok() {
            self.tell(owner, Message::Broke, &[&name]);
        }
    }
}
