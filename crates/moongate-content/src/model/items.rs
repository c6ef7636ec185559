use std::collections::BTreeMap;

use moongate_values::{
    AccessLevel, Choice, Dice, Graphic, HueSpec, IntRange, ItemKind, Layer, LootType, Rarity, Rect,
    WeaponType, Weight,
};

use crate::{Extra, Value, declare::model, field::Field};

model! {
    /// A file under `templates/items/`.
    pub struct ItemFile {
        /// An item template.
        item: Vec<Item>;
    }

    /// An `[[item]]`.
    pub struct Item {
        /// The stable name by which loot, spawns, scripts and `.add` ask for the template.
        id: String, required(), id();
        /// Other ids that lead here, such as the one before a rename. Not inherited.
        aliases: Vec<String>, id();
        /// The item template that unset keys are taken from.
        base_id: Option<String>, id();
        /// Makes the template a random choice among these item templates. It then takes only `id`,
        /// `aliases`, `comment` and `lint` besides. An id written twice is twice as likely.
        one_of: Vec<String>, id(), non_empty();
        /// A note for people. Not inherited.
        comment: String;
        /// The rules of `mgctl lint` that are allowed or denied for it. Not inherited.
        lint: crate::LintLevels, inline();
        /// The graphic. Unset or 0, the base's.
        item_id: Graphic;
        /// The name that players see. Unset, the client's name for the graphic.
        name: Option<String>;
        /// The words that `.look` finds it by. Unset, those of its name.
        keywords: Option<Vec<String>>, one_or_more(), id(), count(32);
        /// What `.look` says of it on the ground. Unset, that it "is here on the ground".
        long_description: Option<String>, non_blank(), trimmed(), length(500);
        /// What the user of a `wand` or `staff` reads, or the sound of an `audio` item.
        action_description: Option<String>, non_blank(), trimmed(), length(500);
        /// A detail that `.look WORD` reads. They replace all of the base's.
        extra: Option<Vec<Extra>>, count(16);
        /// What it is for. A `tree` or `rock` without a `script_id` has the script of that name.
        kind: Option<ItemKind>;
        /// What it is made of, for its tooltip.
        material: Option<String>, non_blank(), trimmed(), length(40);
        /// Whether it is magic. This shows in its tooltip, and a class can be barred from it.
        magic: Option<bool>;
        /// Whether it glows. This shows in its tooltip, and a class can be barred from it.
        glow: Option<bool>;
        /// Whether it hums. This shows in its tooltip, and a class can be barred from it.
        hum: Option<bool>;
        /// The only classes of players that can wear or use it. Unset or empty, all can.
        classes: Option<Vec<String>>, one_or_more(), id(), count(64);
        /// The hue, picked for each new item. Unset or 0, the graphic's own colours.
        hue: Option<HueSpec>;
        /// How rare the item is; `random_of:a,b` picks for each new item. Not inherited.
        rarity: Choice<Rarity> = Rarity::Common.into();
        /// The script `scripts/items/<script_id>.lua`; `""` takes away the base's.
        script_id: Option<String>, script();
        /// Whether players can pick it up. Unset, they can unless the tile weighs 255.
        movable: Option<bool>;
        /// Stones, with up to two decimals. Unset, the tile's weight.
        weight: Option<Weight>, range(0, 1_000_000);
        /// The size of a new pile. Unset, 1.
        amount: Option<IntRange>, range(1, 65_535);
        /// Whether it forms piles. Unset, as the tile says.
        stackable: Option<bool>;
        /// Where it is worn. Unset, the tile's layer if the tile is wearable.
        layer: Option<Layer>;
        /// Other layers that it can be worn on. It goes to the first that is free.
        layers: Option<Vec<Layer>>, one_or_more(), count(8);
        /// Whether, worn on `two_handed`, it takes both hands. A shield or a torch does not.
        two_handed_weapon: Option<bool>;
        /// The kind of weapon, which decides its skill, sounds and swing.
        weapon_type: Option<WeaponType>;
        /// The least damage of a hit before bonuses.
        damage_min: Option<u16>, range(0, 65_535);
        /// The most damage of a hit before bonuses. Above 0, the worn item is a weapon.
        damage_max: Option<u16>, range(0, 65_535);
        /// Swings come every 15000 / ((stamina + 100) * speed) seconds.
        speed: Option<u16>, range(1, 500);
        /// The armour that a worn piece gives.
        armor_rating: Option<u16>, range(0, 500);
        /// What it adds, while worn, to modifiers of the `character` framework. They replace all of
        /// the base's.
        effects: Option<Vec<ItemEffect>>, inline(), count(16);
        /// The strength needed to wear it.
        strength_required: Option<u16>, range(0, 65_535);
        /// The durability that a new piece starts with.
        max_hits: Option<u16>, range(0, 65_535);
        /// Whether a dye tub can colour it. Unset, it cannot.
        dyeable: Option<bool>;
        /// What a player pays for it, where a shop's line gives no price.
        buy_price: Option<u32>, range(0, 2_147_483_647);
        /// What a vendor pays for it, where a shop's line gives no price.
        sell_price: Option<u32>, range(0, 2_147_483_647);
        /// Whether it decays on the ground. Unset, it does if it is movable. An immovable item also
        /// needs `decay_minutes`; one that players cannot see never decays.
        decays: Option<bool>;
        /// How long it lies on the ground before it decays. Unset, 60.
        decay_minutes: Option<u32>, at_least(1);
        /// From how many tiles away it can be used on the ground. Unset, 2.
        use_range: Option<u8>, range(1, 24);
        /// Within how many tiles a mobile that comes near calls its script. Unset or 0, none does.
        watch_range: Option<u8>, range(0, 8);
        /// The loot tables that fill a new container, each rolled once for each mention.
        loot: Option<Vec<String>>, id(), count(1024);
        /// The gold in a new container.
        gold: Option<Dice>, at_least(0);
        /// What becomes of it when its owner dies. Unset, `regular`.
        loot_type: Option<LootType>;
        /// Whether it is destroyed when the NPC that wears or carries it dies.
        auto_junk: Option<bool>;
        /// Spawns and loot make none while the world holds this many.
        world_limit: Option<u32>, range(1, 1_000_000);
        /// Spawns and loot make none in a room that holds this many.
        room_limit: Option<u32>, range(1, 1_000_000);
        /// Twice what it costs for a day away, if the shard charges rent. With -1 it cannot be kept
        /// through a logout.
        rent: Option<i32>, range(-1, 2_000_000_000);
        /// The lowest account level that sees it. Unset, everyone does.
        visibility: Option<AccessLevel>;
        /// The most items that a player can put in it, bags' contents included. Unset, no limit.
        max_items: Option<u32>;
        /// The most stones that a player can put in it. Unset, 400; 0 is no limit.
        max_weight: Option<u32>;
        /// Free values for scripts. They replace all of the base's.
        tags: Option<BTreeMap<String, Value>>, count(256);
    }

    /// One of an item's `effects`.
    pub struct ItemEffect {
        /// The modifier's id, or its label.
        modifier: String, required(), id();
        /// How much, within the modifier's `each`.
        amount: i32, required();
    }

    /// `data/containers.toml`: how the client draws each container.
    pub struct ContainerFile {
        /// The window of one family of containers.
        container: Vec<Container>, required(), non_empty();
    }

    /// A `[[container]]`.
    pub struct Container {
        /// A name for people.
        name: String;
        /// The picture of the open container.
        gump: u16, required(), at_least(1), hex();
        /// Where in that picture items can lie.
        bounds: Rect, required();
        /// The sound of an item dropped in.
        drop_sound: Option<u16>, hex();
        /// The graphics that open this window.
        items: Vec<Graphic>;
        /// Whether unlisted containers open this window. Exactly one entry sets it.
        default: bool = false;
    }
}

impl Item {
    /// Takes from `base` whatever this template leaves unset.
    pub fn inherit_from(&mut self, base: &Self) {
        self.inherit(base);
    }
}
