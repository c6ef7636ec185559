//! Spells.

mod books;
mod casters;
mod effects;
mod refusals;
mod travel;

use moongate_client::SPELL_NAMES;
use moongate_scenario::ClientId;
use moongate_values::{Point3, Serial};

use super::arena_with;
use crate::shard::{SECOND, Shard};

const REAGENTS: [&str; 8] = [
    "black_pearl",
    "blood_moss",
    "garlic",
    "ginseng",
    "mandrake_root",
    "nightshade",
    "spider_silk",
    "sulfurous_ash",
];

/// Each lies south of the start. Nothing here is guarded but `Town`.
const REGIONS: &str = "
region = [
    { name = 'Meadow', rune_name = 'the meadow', areas = ['(1400, 1600)..(1600, 1690)'] },
    { name = 'Town', guarded = true, areas = ['(1400, 1700)..(1600, 1710)'] },
    { name = 'Well', recall_out = false, gate_out = false, teleport_out = false, mark = false, areas = ['(1400, 1720)..(1600, 1730)'] },
    { name = 'Bucket', priority = 90, areas = ['(1490, 1722)..(1500, 1728)'] },
    { name = 'Tower', recall_in = false, gate_in = false, teleport_in = false, areas = ['(1400, 1740)..(1600, 1750)'] },
    { name = 'Gaol', type = 'jail', areas = ['(1400, 1760)..(1600, 1770)'] },
]";

const MOBILES: &str = "
mobile = [
    { id = 'ogre', base_id = 'dummy', notoriety = 'murderer', strength = 100, dexterity = 50, intelligence = 60 },
    { id = 'sage', base_id = 'ogre', skills = { resisting_spells = 120 } },
]";

/// Ann is a master mage with every spell and 50 of each reagent, outside any town.
fn tower() -> (Shard, ClientId) {
    tower_with(&[])
}

fn tower_with(others: &[(&str, &str)]) -> (Shard, ClientId) {
    let files = [
        ("data/regions/trammel.toml", REGIONS),
        ("templates/mobiles/foes.toml", MOBILES),
    ];
    let (mut shard, ann) = arena_with("", &[&files, others].concat());
    shard.make_a_mage("ann");
    shard.open_backpack(ann);
    (shard, ann)
}

fn number_of(spell: &str) -> u16 {
    let found = (1..).zip(SPELL_NAMES).find(|(_, name)| *name == spell);
    found.expect(spell).0
}

impl Shard {
    fn make_a_mage(&mut self, who: &str) {
        self.lua(&format!(
            "mobile.set_stats({who}, {{ strength = 100, hits = 100, intelligence = 100, mana = 100 }})
            mobile.set_skill({who}, SkillType.Magery, 110, 120)
            mobile.set_skill({who}, SkillType.EvaluatingIntelligence, 100)
            for _, pool in ipairs {{ 'hits', 'mana' }} do mobile.set_prop({who}, 'regen.' .. pool, 0) end
            tome = item.give({who}, 'full_spellbook')"
        ));
        for reagent in REAGENTS {
            self.lua(&format!("item.give({who}, '{reagent}', 50)"));
        }
    }

    /// Says the words, after the rest that the last spell needs and with full mana.
    fn chant(&mut self, id: ClientId, spell: &str) {
        self.advance(SECOND * 3 / 4);
        self.lua(&format!(
            "mobile.set_stats({}, {{ mana = 100 }})",
            self.serial(id)
        ));
        self.act(id, |client| client.cast(number_of(spell)));
        while self.view(id).is_held_still()
            && self.lua(&format!("spell.is_casting({})", self.serial(id))) == "true"
        {
            self.advance(SECOND / 4);
        }
    }

    #[track_caller]
    fn cast_on(&mut self, id: ClientId, spell: &str, target: Serial) {
        self.chant(id, spell);
        let aimed = self.act(id, |client| client.target(target));
        assert!(aimed.is_ok(), "{spell}: {}", self.last_message(id));
    }

    #[track_caller]
    fn cast_at(&mut self, id: ClientId, spell: &str, place: Point3) {
        self.chant(id, spell);
        let aimed = self.act(id, |client| client.target_ground(place));
        assert!(aimed.is_ok(), "{spell}: {}", self.last_message(id));
    }

    /// Mana, and reagents of all kinds together.
    fn means(&self, id: ClientId) -> (u16, u16) {
        let reagents = REAGENTS.iter().flat_map(|it| self.carried(id, it));
        (self.view(id).status.unwrap().mana.current, reagents.sum())
    }

    /// A new item in Ann's backpack.
    fn hand_over(&mut self, template: &str, amount: u16) -> Serial {
        Serial(
            self.lua(&format!("item.give(ann, '{template}', {amount})"))
                .parse()
                .unwrap(),
        )
    }

    fn put_at(&mut self, who: &str, Point3 { x, y, z }: Point3) {
        assert_eq!(
            self.lua(&format!("mobile.teleport({who}, {x}, {y}, {z})")),
            "true"
        );
    }

    /// What a client shows on the ground with a graphic, and where.
    fn tiles(&self, id: ClientId, graphic: u16) -> Vec<(Serial, Point3)> {
        let lying = self
            .view(id)
            .ground_items()
            .filter(|it| it.graphic.0 == graphic);
        lying
            .map(|it| (it.serial, self.lies_at(it.serial).unwrap()))
            .collect()
    }
}
