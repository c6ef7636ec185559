use moongate_values::{Aura, FoodKind, Graphic, IntRange, SpellTarget};

use crate::declare::model;

model! {
    /// `data/bodies.toml`: the family of each body. A body belongs to one at most.
    pub struct Bodies {
        /// Bodies that wear clothes.
        human: Vec<IntRange>, range(0, 65_535);
        /// Animals.
        animal: Vec<IntRange>, range(0, 65_535);
        /// Monsters.
        monster: Vec<IntRange>, range(0, 65_535);
        /// Creatures of the sea.
        sea: Vec<IntRange>, range(0, 65_535);
        /// The animations of worn items.
        equipment: Vec<IntRange>, range(0, 65_535);
    }

    /// `data/classes.toml`: the classes of characters and NPCs.
    pub struct ClassFile {
        /// A class. `warrior` exists even if it is not listed.
        class: Vec<Class>, count(256);
    }

    /// A `[[class]]`.
    pub struct Class {
        /// What templates, rooms, items and commands call it.
        id: String, required(), id();
        /// The name that players see.
        name: String, required(), non_blank(), length(60);
        /// The professions, by name, whose characters start in this class.
        professions: Vec<String>, id(), count(256);
        /// The scripts `scripts/abilities/<name>.lua` that it has in a fight.
        abilities: Vec<String>, non_blank(), script(), count(32);
        /// The `flee_at` of its NPCs that have none of their own.
        flee_at: Option<i16>, range(-1, 100);
        /// Its characters cannot wear or use an item with one of these flags.
        barred_from: Vec<Aura>, count(8);
    }

    /// `data/names.toml`: names for NPCs.
    pub struct NameFile {
        /// A list of names.
        names: Vec<NameList>;
    }

    /// A `[[names]]`.
    pub struct NameList {
        /// What a mobile's `name_list` calls the list, in any letter case.
        id: String, required(), trimmed(), id();
        /// The names.
        names: Vec<String>, required(), trimmed(), non_blank(), non_empty();
    }

    /// `data/taming.toml`: the creatures that can be tamed.
    pub struct TamingFile {
        /// A creature.
        creature: Vec<Tamable>;
    }

    /// A `[[creature]]`.
    pub struct Tamable {
        /// Its mobile template.
        template: String, required(), id();
        /// The least Animal Taming that tames it.
        min_skill: f64, required(), range(-50, 120);
        /// How many followers it counts as.
        slots: u8 = 1, range(1, 10);
        /// What it eats.
        food: Vec<FoodKind> = vec![FoodKind::Meat];
        /// The item graphic that clients draw under its rider; 0, it cannot be ridden. Unset, the
        /// one for its body, if that is a classic mount's.
        mount: Option<Graphic>;
    }

    /// `data/pet_food.toml`: the items that pets eat, besides those with the graphics of classic foods.
    pub struct PetFoodFile {
        /// One kind of food.
        food: Vec<PetFood>;
    }

    /// A `[[food]]`.
    pub struct PetFood {
        /// The kind.
        kind: FoodKind, required();
        /// The item templates that are of this kind.
        items: Vec<String>, required(), id();
    }

    /// `data/spells.toml`: the spells of Magery.
    pub struct SpellFile {
        /// A spell.
        spell: Vec<Spell>;
    }

    /// A `[[spell]]`.
    pub struct Spell {
        /// The spell's number in the client's book.
        id: u8, required(), range(1, 64);
        /// Names the script `scripts/spells/<key>.lua`.
        key: String, required(), id();
        /// The name that players see.
        name: String, required(), non_blank();
        /// Its circle.
        circle: u8, required(), range(1, 8);
        /// The mana that it takes; by its circle unless given: 4, 6, 9, 11, 14, 20, 40 or 50.
        mana: Option<u16>;
        /// The words of power.
        mantra: String;
        /// The caster's animation.
        action: u8 = 16, range(16, 17);
        /// Something that casting uses up.
        reagents: Vec<Reagent>, inline();
        /// What it is cast at.
        target: SpellTarget = SpellTarget::None;
        /// Whether it is an attack.
        harmful: bool = false;
        /// Whether Resisting Spells weakens it.
        resistable: bool = false;
        /// Whether it can be reflected.
        reflectable: bool = false;
        /// Multiplies the time that casting takes; above 0.
        cast_delay_scale: f64 = 1.0, range(0, 10), positive();
        /// Its sound.
        sound: u16, hex();
        /// The graphic shown on the target.
        effect: Graphic;
        /// How long that graphic stays.
        effect_duration: u16;
        /// The graphic that flies to the target.
        projectile: Graphic;
        /// How fast that graphic flies.
        projectile_speed: u8;
        /// What the caster is asked when choosing a target.
        prompt: String;
        /// The item template of its scroll.
        scroll: String;
        /// Whether it can be cast.
        enabled: bool = true;
    }

    /// A reagent of a spell.
    pub struct Reagent {
        /// The item template.
        template: String, required(), id();
        /// How many.
        amount: u16 = 1, at_least(1);
    }
}
