//! The derived fields of the `character` framework. They are worked out when what a mobile wears or
//! its own statistics change, and kept as [`Bonuses`], so that a swing only reads them.

mod scenarios;
mod scripts;

use std::collections::BTreeSet;

use moongate_templates::Catalog;
use moongate_templates::rules::{Environment, ListRefusal, Value, Values};
use moongate_values::{Named, Resistance, Stat};
use moongate_world::{Bonuses, Item, Mobile, MobileId, Place, worn_entries};
use tracing::warn;

pub use self::scenarios::run_rules_scenario;
pub(crate) use self::scripts::{
    RuleScripts, declare_element, is_rule_script, rule_api, scalar, table, value,
};
use crate::characters::inputs_of;
use crate::messages::Message;
use crate::state::State;

/// A hit chance or a damage that nothing changes.
const USUAL_PERCENT: i32 = 100;

/// A mobile's own numbers, in the order of [`Catalog::GAME_FIELDS`].
type OwnNumbers = [i32; 14];

fn own_numbers(stats: [i32; 3], pools: [i32; 3], armor: i32, resistances: [i32; 5]) -> OwnNumbers {
    let all = [
        &stats[..],
        &pools,
        &[armor],
        &resistances,
        &[USUAL_PERCENT; 2],
    ]
    .concat();
    all.try_into().expect("these are fourteen")
}

fn as_fields(numbers: OwnNumbers) -> Values {
    let pairs = Catalog::GAME_FIELDS.iter().zip(numbers);
    pairs.map(|(id, it)| ((*id).into(), it.into())).collect()
}

impl State {
    /// Every field of a mobile. An NPC has them only while it wears something with effects.
    pub(crate) fn fields_of(&self, id: MobileId) -> Option<Values> {
        let mobile = self.world.mobile(id)?;
        let rules = self.catalog().character_rules();
        let are_applied = (rules.lists.get(Catalog::WORN_LIST)).is_some_and(|it| it.effects);
        let worn = worn_entries(&self.world, id).filter(|_| are_applied);
        let mut effects = worn.flat_map(|(_, entry)| &entry.effects).peekable();
        if mobile.npc.is_some() && effects.peek().is_none() {
            return None;
        }
        let mut fields = rules.with_defaults(&inputs_of(mobile));
        let made = (rules.constructor.as_ref()).map(|it| self.rule_scripts.construct(it, &fields));
        fields.extend(made.and_then(Result::ok).unwrap_or_default());
        fields.extend(as_fields(self.own_numbers(id, mobile)));
        let fields = rules.evaluate(fields, effects, &self.rule_scripts.forgiving());
        let complain = |why: &_| warn!(serial = %id, "worn items have no effect: {why}");
        fields.inspect_err(complain).ok()
    }

    /// Works a mobile's bonuses out anew, and shows what has changed.
    pub(crate) fn derive_fields(&mut self, id: MobileId) {
        let Some(mobile) = self.world.mobile(id) else {
            return;
        };
        let new = (self.fields_of(id)).map_or(Bonuses::NONE, |fields| {
            bonuses(&fields, self.own_numbers(id, mobile))
        });
        let new = self.with_timed_changes(id, new);
        if (new != *mobile.bonuses() || overflows(mobile))
            && let Some(mobile) = self.world.mobile_drifting(id)
        {
            mobile.bonuses = (new != Bonuses::NONE).then(|| Box::new(new));
            self.change_pools(id, |_| {});
            self.show_status(id);
        }
    }

    /// At the start, and when the rules have changed.
    pub(crate) fn derive_everyones_fields(&mut self) {
        let everyone = self
            .world
            .unordered_npcs()
            .chain(self.world.all_characters());
        let concerned = everyone.filter(|(id, mobile)| {
            mobile.bonuses.is_some()
                || mobile.npc.is_some() && overflows(mobile)
                || mobile.npc.is_none() && mobile.is_on_map()
                || worn_entries(&self.world, *id).any(|(_, entry)| !entry.effects.is_empty())
        });
        for id in concerned.map(|(id, _)| id).collect::<BTreeSet<_>>() {
            self.derive_fields(id);
        }
    }

    /// Those whose list `worn` a change of one item alters.
    pub(crate) fn wearers_concerned(
        &self,
        before: Option<&Item>,
        after: Option<&Item>,
    ) -> [Option<MobileId>; 2] {
        let wearer = |item: Option<&Item>| match item?.place {
            Place::Worn(wearer, _) => Some(wearer),
            _ => None,
        };
        let kind =
            |item: Option<&Item>| item.map(|it| (it.place, self.world.template_id(&it.nature)));
        let wearers = [wearer(before), wearer(after)];
        wearers.map(|wearer| wearer.filter(|_| kind(before) != kind(after)))
    }

    /// The percentage of a kind of damage that a mobile is spared.
    pub(crate) fn resistance(&self, id: MobileId, kind: Resistance) -> i16 {
        let Some(mobile) = self.world.mobile(id) else {
            return 0;
        };
        let bonus = mobile.bonuses().resistances[usize::from(kind.number())];
        let percent = own_resistance(mobile, kind).saturating_add(bonus);
        i16::try_from(percent.clamp(-100, 100)).unwrap_or(0)
    }

    /// One of a mobile's percentages, such as that of its damage, as a factor.
    pub(crate) fn factor(&self, id: MobileId, bonus: fn(&Bonuses) -> i32) -> f64 {
        let bonus = self.world.mobile(id).map_or(0, |it| bonus(it.bonuses()));
        (1.0 + f64::from(bonus) / f64::from(USUAL_PERCENT)).max(0.0)
    }

    /// An item's effects, each as `Strength: +5`.
    pub(crate) fn effect_lines(&self, item: &Item) -> Vec<String> {
        let rules = self.catalog().character_rules();
        let effects = self.world.entry(&item.nature).into_iter();
        let lines = effects.flat_map(|it| &it.effects).filter_map(|effect| {
            let (_, modifier) = rules.modifier(&effect.modifier)?;
            let amount = format!("{:+}", effect.amount);
            Some(self.text(Message::TooltipEffect, &[&modifier.label, &amount]))
        });
        lines.collect()
    }

    pub(crate) fn tell_unwearable(&mut self, player: MobileId, why: ListRefusal) {
        let catalog = self.catalog().clone();
        let list = catalog.character_rules().lists.get(Catalog::WORN_LIST);
        match why {
            ListRefusal::SameName => self.tell(player, Message::WornAlready, &[]),
            ListRefusal::Cap(cap) if let Some(cap) = list.and_then(|it| it.caps.get(cap)) => {
                self.tell(player, Message::WornCap, &[&cap.label, &cap.max]);
            }
            _ => self.tell(player, Message::WornFull, &[]),
        }
    }

    fn own_numbers(&self, id: MobileId, mobile: &Mobile) -> OwnNumbers {
        let full = mobile.own_full_pools();
        own_numbers(
            [Stat::Str, Stat::Dex, Stat::Int].map(|it| mobile.stats[it].value.into()),
            [full.hits, full.stamina, full.mana].map(i32::from),
            self.own_armor_rating(id).into(),
            std::array::from_fn(|kind| own_resistance(mobile, Resistance::ALL[kind])),
        )
    }
}

fn overflows(mobile: &Mobile) -> bool {
    let (pools, full) = (mobile.pools, mobile.full_pools());
    pools.hits > full.hits || pools.stamina > full.stamina || pools.mana > full.mana
}

fn own_resistance(mobile: &Mobile, kind: Resistance) -> i32 {
    (mobile.npc.as_ref()).map_or(0, |npc| npc.resistances[usize::from(kind.number())].into())
}

#[expect(clippy::cast_possible_truncation, reason = "it saturates")]
fn bonuses(fields: &Values, own: OwnNumbers) -> Bonuses {
    let gain = |index: usize| {
        let value = match fields.get(Catalog::GAME_FIELDS[index]) {
            Some(Value::Integer(number)) => *number as f64,
            Some(Value::Float(number)) => number.floor(),
            _ => own[index].into(),
        };
        (value as i32).saturating_sub(own[index])
    };
    let [
        str,
        dex,
        int,
        hits,
        stamina,
        mana,
        armor,
        physical,
        fire,
        cold,
        poison,
        energy,
        hit_chance,
        damage,
    ] = std::array::from_fn(gain);
    Bonuses {
        stats: [str, dex, int],
        pools: [hits, stamina, mana],
        armor,
        resistances: [physical, fire, cold, poison, energy],
        hit_chance,
        damage,
    }
}
