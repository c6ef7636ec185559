use moongate_values::IntRange;

use crate::declare::model;

model! {
    /// A file under `templates/loots/`.
    pub struct LootFile {
        /// A loot table. A roll picks one of its entries.
        loot: Vec<Loot>;
    }

    /// A `[[loot]]`.
    pub struct Loot {
        /// The stable name by which items, mobiles and other tables ask for the table.
        id: String, required(), id();
        /// A note for people.
        comment: String;
        /// The rules of `mgctl lint` that are allowed or denied for it.
        lint: crate::LintLevels, inline();
        /// An outcome. One with neither `item_id` nor `loot_template_id` gives nothing.
        entries: Vec<LootEntry>;
    }

    /// A `[[loot.entries]]`.
    pub struct LootEntry {
        /// The entry's share of the table.
        weight: u32 = 1, at_least(1);
        /// The item template that it gives.
        item_id: Option<String>, id();
        /// The table that is rolled instead.
        loot_template_id: Option<String>, id();
        /// How many of the item it gives, or how many times the table is rolled.
        amount: IntRange = IntRange::exactly(1), range(1, 65_535);
        /// A note for people.
        comment: String;
    }

    /// A file under `templates/carves/`.
    pub struct CarveFile {
        /// What a blade takes from a corpse. Each entry is rolled by itself.
        carve: Vec<Carve>;
    }

    /// A `[[carve]]`.
    pub struct Carve {
        /// The stable name by which mobiles ask for the table.
        id: String, required(), id();
        /// A note for people.
        comment: String;
        /// The rules of `mgctl lint` that are allowed or denied for it.
        lint: crate::LintLevels, inline();
        /// The cliloc shown for an entry that has none of its own; 0 is none.
        message: u32 = 0;
        /// Something that carving can give.
        entries: Vec<CarveEntry>;
    }

    /// A `[[carve.entries]]`.
    pub struct CarveEntry {
        /// The item template that it gives.
        item: String, required(), id();
        /// How many.
        amount: IntRange = IntRange::exactly(1), range(1, 65_535);
        /// How often it is given, in percent.
        chance: u8 = 100, range(1, 100);
        /// The cliloc shown when it is given; 0 is the table's.
        message: u32 = 0;
        /// A note for people.
        comment: String;
    }
}
