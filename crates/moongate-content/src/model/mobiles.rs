use std::collections::BTreeMap;

use moongate_values::{
    AccessLevel, Choice, Dice, Gender, Graphic, Guild, HueSpec, Movement, Notoriety, Race, Rank,
    Resistance, Skill, SoundKind,
};

use crate::{Dialogue, Goods, Value, declare::model, field::Field};

model! {
    /// A file under `templates/mobiles/`.
    pub struct MobileFile {
        /// Flags that only scripts or staff set, and that any dialogue may then ask for.
        script_flags: Vec<String>, id(), count(4096);
        /// A creature or a human NPC.
        mobile: Vec<Mobile>;
    }

    /// A `[[mobile]]`.
    pub struct Mobile {
        /// The stable name by which spawns, lists, shops and scripts ask for the template.
        id: String, required(), id();
        /// Other ids that lead here, such as the one before a rename. Not inherited.
        aliases: Vec<String>, id();
        /// The mobile template that unset keys are taken from.
        base_id: Option<String>, id();
        /// Makes the template a random choice among these mobile templates. It then takes only
        /// `id`, `aliases`, `comment` and `lint` besides. An id written twice is twice as likely.
        one_of: Vec<String>, id(), non_empty();
        /// A note for people. Not inherited.
        comment: String;
        /// The rules of `mgctl lint` that are allowed or denied for it. Not inherited.
        lint: crate::LintLevels, inline();
        /// A fixed name, such as `an orc`. Unset or `""`, one is drawn from `name_list`.
        name: Option<String>;
        /// A list in `data/names.toml`; `{gender}` stands for `male` or `female`.
        name_list: Option<String>, id();
        /// Shown after the name, such as `the guard`.
        title: Option<String>;
        /// The words by which players name it, besides those of its name.
        keywords: Option<Vec<String>>, one_or_more(), id(), count(32);
        /// Its line in a room's `.look`, such as "A hermit sits by the fire.", with the full stop.
        long_description: Option<String>, length(500);
        /// What `.look <word>` says of it.
        description: Option<String>;
        /// The body that the client draws. Unset, that of the race and gender.
        body: Option<u16>, hex();
        /// Unset, `male`.
        gender: Option<Choice<Gender>>;
        /// Takes body, skin, hair and beard from `data/races.toml`. Unset for a creature.
        race: Option<Race>;
        /// Unset, one of the race's.
        skin_hue: Option<HueSpec>;
        /// Unset, one of the race's.
        hair_hue: Option<HueSpec>;
        /// Unset, the hue that the hair got.
        beard_hue: Option<HueSpec>;
        /// Hair styles, of which one is picked; 0 is none. Unset, the race's.
        hair: Option<Vec<Graphic>>, count(256);
        /// Beard styles, of which one is picked; 0 is none. Unset, the race's. A female gets none.
        beard: Option<Vec<Graphic>>, count(256);
        /// Unset, 10.
        strength: Option<Dice>, at_least(0);
        /// Unset, 10.
        dexterity: Option<Dice>, at_least(0);
        /// Unset, 10.
        intelligence: Option<Dice>, at_least(0);
        /// Unset, the strength.
        hits: Option<Dice>, at_least(0);
        /// Unset, the intelligence.
        mana: Option<Dice>, at_least(0);
        /// Unset, the dexterity.
        stamina: Option<Dice>, at_least(0);
        /// The damage of each hit. Unset, `1d4`.
        damage: Option<Dice>, at_least(0);
        /// Natural armour. Unset, 0.
        armor: Option<Dice>, at_least(0);
        /// The colour of its name. Unset, `innocent` for a human body and `attackable` for others.
        notoriety: Option<Notoriety>;
        /// May be negative. Unset, 0.
        karma: Option<Dice>;
        /// Unset, 0.
        fame: Option<Dice>, at_least(0);
        /// The loot tables rolled into its backpack, each once for each mention.
        loot: Option<Vec<String>>, id(), count(1024);
        /// The gold in its backpack.
        gold: Option<Dice>, at_least(0);
        /// The carve table of its corpse; `""` takes away the base's.
        carve: Option<String>;
        /// The hue of its blood. Unset or 0, red; -1, it does not bleed.
        blood_hue: Option<i32>, range(-1, 65_535), hex();
        /// The percentage of its hits below which it flees; -1, never. Unset, as its script decides.
        flee_at: Option<i16>, range(-1, 100);
        /// The highest circle of Magery that it casts. Unset or 0, none.
        spell_circles: Option<u8>, range(0, 8);
        /// The percentage of its hits below which its script is told; 0, never. Unset, 25.
        low_health_at: Option<u8>, range(0, 100);
        /// How many followers it counts as when summoned, or if `data/taming.toml` lacks it. Unset, 1.
        control_slots: Option<u8>, range(1, 10);
        /// The guild that it admits members to.
        npc_guild: Option<Guild>;
        /// The script `scripts/mobiles/<script_id>.lua`; `""` takes away the base's.
        script_id: Option<String>, script();
        /// The lowest account level that sees it. Unset, everyone does.
        visibility: Option<AccessLevel>;
        /// Whether it opens doors in its way. Unset, human and monster bodies do.
        opens_doors: Option<bool>;
        /// Where it spawns and moves. Unset, `land`.
        movement: Option<Movement>;
        /// Whether it stays where it spawned, except in pursuit.
        sentinel: Option<bool>;
        /// Whether it wanders through the zone where it spawned, and leaves it only in pursuit.
        stay_zone: Option<bool>;
        /// Whether attacks on it are ignored.
        immortal: Option<bool>;
        /// Whether it is too large to be bashed.
        huge: Option<bool>;
        /// It moves and fights with those nearby that have the same group: a name, or `true` for
        /// those of its own template.
        group: Option<Value>, length(200);
        /// What `.consider` compares. Only an NPC with a level is worth experience.
        level: Option<u8>, range(1, 255);
        /// A class of `data/classes.toml`; of several, the first counts. Unset, `warrior`.
        class: Option<Vec<String>>, one_or_more(), id(), count(64);
        /// A hero has twice the hits and half as much damage again; a lord, four times and twice.
        rank: Option<Rank>;
        /// The scripts `scripts/abilities/<name>.lua` that it uses in a fight, besides its class's.
        abilities: Option<Vec<String>>, non_blank(), script(), count(32);
        /// Each point, from 0 to 10, adds a tenth to the experience for killing it. Unset, 0.
        xp_bonus: Option<i16>;
        /// What it carries to give away: filled when it spawns, and refilled on its region's timer.
        inventory: Option<Vec<Goods>>, inline(), count(32);
        /// Percentages against `physical`, `fire`, `cold`, `poison` and `energy`. Inherited key by key.
        resistances: BTreeMap<Resistance, Dice>, range(0, 100);
        /// Whole points for each skill. Inherited key by key.
        skills: BTreeMap<Skill, Dice>, range(0, 120), strict();
        /// The sounds `start_attack`, `idle`, `attack`, `hurt` and `death`. Inherited key by key.
        sounds: BTreeMap<SoundKind, u16>, hex();
        /// Free values for scripts. Inherited key by key.
        tags: BTreeMap<String, Value>, count(256);
        /// What it wears. Replaces all of the base's.
        equipment: Option<Vec<Equipment>>, count(64);
        /// What it answers to words and gifts. Replaces all of the base's.
        dialogue: Option<Vec<Dialogue>>, count(256);
    }

    /// A `[[mobile.equipment]]`.
    pub struct Equipment {
        /// Item templates, of which one is picked.
        items: Vec<String>, required(), id(), non_empty(), count(1024);
        /// Unset, the item's own hue.
        hue: Option<HueSpec>;
        /// The only gender that gets it.
        gender: Option<Gender>;
        /// How often the mobile gets it, in percent.
        chance: u8 = 100, range(1, 100);
    }
}

impl Mobile {
    /// The name of its group, if it has one.
    pub fn group_name(&self) -> Option<&str> {
        match self.group.as_ref()? {
            Value::Bool(true) => Some(&self.id),
            Value::Text(name) if !name.is_empty() => Some(name),
            _ => None,
        }
    }

    /// Takes from `base` whatever this template leaves unset.
    pub fn inherit_from(&mut self, base: &Self) {
        self.inherit(base);
    }
}
