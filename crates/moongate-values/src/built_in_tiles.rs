use std::ops::RangeInclusive;

use crate::{Graphic, Layer, TileFacts, TileFlags, TileTable};

impl TileTable {
    /// The facts of the starter items' graphics, and of doors, for a shard that has no client files.
    ///
    /// ```
    /// use moongate_values::{Graphic, Layer, TileTable};
    ///
    /// let tiles = TileTable::built_in();
    /// assert_eq!(tiles.get(Graphic(0x0E75)).map(|tile| tile.layer), Some(Layer::Backpack));
    /// ```
    pub fn built_in() -> Self {
        let mut table = Self::default();
        let fixed = TileFacts::FIXED_WEIGHT;
        let doors = DOORS.map(|graphic| (graphic, "door", DOOR, fixed, Layer::None, 20));
        let scrolls = SCROLLS.map(|graphic| (graphic, "scroll", PILE, 0, Layer::None, 0));
        let tiles = scrolls.chain(TILES.iter().copied()).chain(doors);
        for (graphic, name, flags, weight, layer, height) in tiles {
            let facts = TileFacts {
                name: name.to_owned(),
                flags,
                weight,
                layer,
                height,
            };
            table.insert(Graphic(graphic), facts);
        }
        table
    }
}

const PLAIN: TileFlags = TileFlags(0);
const PILE: TileFlags = TileFlags::STACKABLE;
const WORN: TileFlags = TileFlags::WEARABLE;
const BAG: TileFlags = TileFlags::CONTAINER;
const PACK: TileFlags = TileFlags(BAG.0 | WORN.0);
const CHEST: TileFlags = TileFlags(BAG.0 | TileFlags::IMPASSABLE.0);
const SOLID: TileFlags = TileFlags::IMPASSABLE;
const WALL: TileFlags = TileFlags(SOLID.0 | TileFlags::NO_SHOOT.0);
const DOOR: TileFlags = TileFlags(SOLID.0 | TileFlags::NO_SHOOT.0 | TileFlags::DOOR.0);

/// The metal and wooden doors of towns, shut and open.
const DOORS: RangeInclusive<u16> = 0x0675..=0x06F4;
/// Of the spells of Magery.
const SCROLLS: RangeInclusive<u16> = 0x1F2D..=0x1F6C;

/// Graphic, name, flags, weight, layer and height.
#[rustfmt::skip]
const TILES: &[(u16, &str, TileFlags, u8, Layer, u8)] = &[
    (0x0004, "ankh", SOLID, 255, Layer::None, 16),
    (0x0005, "ankh", SOLID, 255, Layer::None, 16),
    (0x0082, "stone wall", WALL, 255, Layer::None, 20),
    (0x0405, "gargish cloth chest", WORN, 2, Layer::InnerTorso, 1),
    (0x0406, "gargish cloth chest", WORN, 2, Layer::InnerTorso, 1),
    (0x0409, "gargish cloth leggings", WORN, 2, Layer::Pants, 1),
    (0x040A, "gargish cloth leggings", WORN, 2, Layer::Pants, 1),
    (0x08FF, "boomerang", WORN, 4, Layer::OneHanded, 1),
    (0x0900, "stone war sword", WORN, 6, Layer::OneHanded, 1),
    (0x0902, "gargish dagger", WORN, 1, Layer::OneHanded, 1),
    (0x0903, "disc mace", WORN, 14, Layer::OneHanded, 1),
    (0x0905, "glass staff", WORN, 3, Layer::TwoHanded, 1),
    (0x097A, "raw fish steak", PILE, 0, Layer::None, 0),
    (0x097E, "wheel of cheese", PILE, 1, Layer::None, 0),
    (0x097F, "skillet", PLAIN, 1, Layer::None, 1),
    (0x0990, "basket", BAG, 1, Layer::None, 1),
    (0x09B9, "raw bird", PILE, 1, Layer::None, 0),
    (0x09D0, "apple", PILE, 1, Layer::None, 0),
    (0x09F1, "cut of raw ribs", PILE, 1, Layer::None, 0),
    (0x0A25, "lantern", WORN, 2, Layer::TwoHanded, 1),
    (0x0A28, "candle", WORN, 1, Layer::TwoHanded, 1),
    (0x0A58, "bedroll", PLAIN, 5, Layer::None, 1),
    (0x0DC0, "fishing pole", WORN, 8, Layer::TwoHanded, 1),
    (0x0DE1, "kindling", PILE, 1, Layer::None, 0),
    (0x0E21, "clean bandage", PILE, 0, Layer::None, 0),
    (0x0E34, "blank scroll", PILE, 0, Layer::None, 0),
    (0x0E3C, "crate", CHEST, 10, Layer::None, 3),
    (0x0E43, "wooden chest", CHEST, 10, Layer::None, 5),
    (0x0E75, "backpack", PACK, 3, Layer::Backpack, 1),
    (0x0E76, "bag", BAG, 2, Layer::None, 1),
    (0x0E79, "pouch", BAG, 1, Layer::None, 1),
    (0x0E7C, "metal chest", BAG, 20, Layer::None, 5),
    (0x0E7D, "wooden box", BAG, 4, Layer::None, 3),
    (0x0E81, "shepherd's crook", WORN, 2, Layer::TwoHanded, 1),
    (0x0E86, "pickaxe", WORN, 11, Layer::OneHanded, 1),
    (0x0E89, "quarter staff", WORN, 4, Layer::TwoHanded, 1),
    (0x0E9B, "mortar and pestle", PLAIN, 1, Layer::None, 1),
    (0x0E9C, "drum", PLAIN, 4, Layer::None, 1),
    (0x0E9D, "tambourine", PLAIN, 1, Layer::None, 1),
    (0x0EB2, "lap harp", PLAIN, 10, Layer::None, 1),
    (0x0EB3, "lute", PLAIN, 5, Layer::None, 1),
    (0x0EC4, "skinning knife", WORN, 1, Layer::OneHanded, 1),
    (0x0EED, "gold coin", PILE, 0, Layer::None, 0),
    (0x0EFA, "spellbook", WORN, 3, Layer::OneHanded, 1),
    (0x0F06, "black potion", PILE, 1, Layer::None, 0),
    (0x0F07, "orange potion", PILE, 1, Layer::None, 0),
    (0x0F08, "blue potion", PILE, 1, Layer::None, 0),
    (0x0F09, "white potion", PILE, 1, Layer::None, 0),
    (0x0F0A, "green potion", PILE, 1, Layer::None, 0),
    (0x0F0B, "red potion", PILE, 1, Layer::None, 0),
    (0x0F0C, "yellow potion", PILE, 1, Layer::None, 0),
    (0x0F0D, "purple potion", PILE, 1, Layer::None, 0),
    (0x0F0E, "empty bottle", PILE, 1, Layer::None, 0),
    (0x0F0F, "star sapphire", PILE, 0, Layer::None, 0),
    (0x0F10, "emerald", PILE, 0, Layer::None, 0),
    (0x0F13, "ruby", PILE, 0, Layer::None, 0),
    (0x0F15, "citrine", PILE, 0, Layer::None, 0),
    (0x0F16, "amethyst", PILE, 0, Layer::None, 0),
    (0x0F19, "sapphire", PILE, 0, Layer::None, 0),
    (0x0F25, "amber", PILE, 0, Layer::None, 0),
    (0x0F26, "diamond", PILE, 0, Layer::None, 0),
    (0x0F2D, "tourmaline", PILE, 0, Layer::None, 0),
    (0x0F39, "shovel", PLAIN, 5, Layer::None, 1),
    (0x0F3F, "arrow", PILE, 0, Layer::None, 0),
    (0x0F43, "hatchet", WORN, 4, Layer::TwoHanded, 1),
    (0x0F50, "crossbow", WORN, 7, Layer::TwoHanded, 1),
    (0x0F52, "dagger", WORN, 1, Layer::OneHanded, 1),
    (0x0F5C, "mace", WORN, 14, Layer::OneHanded, 1),
    (0x0F61, "longsword", WORN, 7, Layer::OneHanded, 1),
    (0x0F62, "spear", WORN, 7, Layer::TwoHanded, 1),
    (0x0F6C, "moongate", PLAIN, 255, Layer::None, 1),
    (0x0F78, "bat wing", PILE, 0, Layer::None, 0),
    (0x0F7A, "black pearl", PILE, 0, Layer::None, 0),
    (0x0F7B, "blood moss", PILE, 0, Layer::None, 0),
    (0x0F7D, "daemon blood", PILE, 0, Layer::None, 0),
    (0x0F7E, "bone", PILE, 0, Layer::None, 0),
    (0x0F81, "fertile dirt", PILE, 0, Layer::None, 0),
    (0x0F84, "garlic", PILE, 0, Layer::None, 0),
    (0x0F85, "ginseng", PILE, 0, Layer::None, 0),
    (0x0F86, "mandrake root", PILE, 0, Layer::None, 0),
    (0x0F88, "nightshade", PILE, 0, Layer::None, 0),
    (0x0F8A, "pig iron", PILE, 0, Layer::None, 0),
    (0x0F8C, "sulfurous ash", PILE, 0, Layer::None, 0),
    (0x0F8D, "spider silk", PILE, 0, Layer::None, 0),
    (0x0F8E, "nox crystal", PILE, 0, Layer::None, 0),
    (0x0F8F, "grave dust", PILE, 0, Layer::None, 0),
    (0x0F95, "bolt of cloth", PILE, 5, Layer::None, 0),
    (0x0F9D, "sewing kit", PLAIN, 2, Layer::None, 1),
    (0x0F9F, "scissors", PLAIN, 1, Layer::None, 1),
    (0x0FA9, "dyes", PLAIN, 3, Layer::None, 1),
    (0x0FAB, "dye tub", PLAIN, 10, Layer::None, 1),
    (0x0FBB, "tongs", PLAIN, 2, Layer::None, 1),
    (0x0FBF, "pen and ink", PLAIN, 1, Layer::None, 1),
    (0x0FEF, "book", PLAIN, 1, Layer::None, 1),
    (0x0FF1, "book", PLAIN, 1, Layer::None, 1),
    (0x0FF2, "book", PLAIN, 1, Layer::None, 1),
    (0x100A, "archery butte", SOLID, 255, Layer::None, 10),
    (0x100B, "archery butte", SOLID, 255, Layer::None, 10),
    (0x1010, "iron key", PLAIN, 1, Layer::None, 1),
    (0x101F, "pile of wool", PILE, 4, Layer::None, 0),
    (0x1022, "fletcher's tools", PLAIN, 2, Layer::None, 1),
    (0x1034, "saw", PLAIN, 2, Layer::None, 1),
    (0x1039, "sack of flour", PLAIN, 5, Layer::None, 1),
    (0x103B, "bread loaf", PILE, 1, Layer::None, 0),
    (0x104B, "clock", PLAIN, 3, Layer::None, 1),
    (0x1057, "sextant", PLAIN, 2, Layer::None, 1),
    (0x1070, "training dummy", SOLID, 255, Layer::None, 14),
    (0x1071, "training dummy", SOLID, 255, Layer::None, 14),
    (0x1074, "training dummy", SOLID, 255, Layer::None, 14),
    (0x1075, "training dummy", SOLID, 255, Layer::None, 14),
    (0x1086, "bracelet", WORN, 1, Layer::Bracelet, 1),
    (0x1087, "earrings", WORN, 1, Layer::Earrings, 1),
    (0x1088, "necklace", WORN, 1, Layer::Neck, 1),
    (0x1078, "pile of hides", PILE, 5, Layer::None, 0),
    (0x108A, "ring", WORN, 1, Layer::Ring, 1),
    (0x122A, "blood", PLAIN, 255, Layer::None, 0),
    (0x13B2, "bow", WORN, 6, Layer::TwoHanded, 1),
    (0x13B4, "club", WORN, 9, Layer::OneHanded, 1),
    (0x13C6, "leather gloves", WORN, 1, Layer::Gloves, 1),
    (0x13C7, "leather gorget", WORN, 1, Layer::Neck, 1),
    (0x13CB, "leather leggings", WORN, 4, Layer::Pants, 1),
    (0x13CC, "leather tunic", WORN, 6, Layer::InnerTorso, 1),
    (0x13CD, "leather sleeves", WORN, 2, Layer::Arms, 1),
    (0x13E3, "smith's hammer", WORN, 8, Layer::OneHanded, 1),
    (0x13F8, "gnarled staff", WORN, 3, Layer::TwoHanded, 1),
    (0x13FF, "katana", WORN, 6, Layer::OneHanded, 1),
    (0x1401, "kryss", WORN, 2, Layer::OneHanded, 1),
    (0x143E, "halberd", WORN, 16, Layer::TwoHanded, 1),
    (0x14EC, "blank map", PLAIN, 1, Layer::None, 1),
    (0x14ED, "scroll", PLAIN, 1, Layer::None, 1),
    (0x14F0, "deed", PLAIN, 1, Layer::None, 1),
    (0x14FC, "lockpick", PILE, 0, Layer::None, 0),
    (0x1515, "cloak", WORN, 5, Layer::Cloak, 1),
    (0x1516, "skirt", WORN, 4, Layer::OuterLegs, 1),
    (0x1517, "shirt", WORN, 1, Layer::Shirt, 1),
    (0x152E, "short pants", WORN, 2, Layer::Pants, 1),
    (0x1537, "kilt", WORN, 2, Layer::OuterLegs, 1),
    (0x1539, "long pants", WORN, 2, Layer::Pants, 1),
    (0x153B, "half apron", WORN, 2, Layer::Waist, 1),
    (0x153D, "full apron", WORN, 4, Layer::MiddleTorso, 1),
    (0x1541, "body sash", WORN, 1, Layer::MiddleTorso, 1),
    (0x1609, "raw leg of lamb", PILE, 2, Layer::None, 0),
    (0x170B, "boots", WORN, 3, Layer::Shoes, 1),
    (0x170D, "sandals", WORN, 1, Layer::Shoes, 1),
    (0x170F, "shoes", WORN, 2, Layer::Shoes, 1),
    (0x1711, "thigh boots", WORN, 4, Layer::Shoes, 1),
    (0x1713, "floppy hat", WORN, 1, Layer::Helm, 1),
    (0x1717, "straw hat", WORN, 1, Layer::Helm, 1),
    (0x1718, "wizard's hat", WORN, 1, Layer::Helm, 1),
    (0x1766, "cut cloth", PILE, 0, Layer::None, 0),
    (0x1B73, "buckler", WORN, 5, Layer::TwoHanded, 1),
    (0x1B76, "heater shield", WORN, 8, Layer::TwoHanded, 1),
    (0x1B7A, "wooden shield", WORN, 5, Layer::TwoHanded, 1),
    (0x1BD1, "feather", PILE, 0, Layer::None, 0),
    (0x1BD4, "shaft", PILE, 0, Layer::None, 0),
    (0x1BD7, "board", PILE, 1, Layer::None, 0),
    (0x1BF2, "iron ingot", PILE, 0, Layer::None, 0),
    (0x1BFB, "crossbow bolt", PILE, 0, Layer::None, 0),
    (0x1DB9, "leather cap", WORN, 2, Layer::Helm, 1),
    (0x1E5E, "bulletin board", PLAIN, 255, Layer::None, 1),
    (0x1EBC, "tinker's tools", PLAIN, 1, Layer::None, 1),
    (0x1EFD, "fancy shirt", WORN, 2, Layer::Shirt, 1),
    (0x1F03, "robe", WORN, 3, Layer::OuterTorso, 1),
    (0x1F14, "recall rune", PLAIN, 1, Layer::None, 1),
    (0x1F31, "heal scroll", PILE, 0, Layer::None, 0),
    (0x1F32, "magic arrow scroll", PILE, 0, Layer::None, 0),
    (0x1F9E, "pitcher of water", PLAIN, 2, Layer::None, 1),
    (0x2006, "corpse", BAG, 255, Layer::None, 0),
    (0x204E, "death shroud", WORN, 0, Layer::OuterTorso, 1),
    (0x21A4, "blocker", SOLID, 255, Layer::None, 20),
    (0x2252, "paladin spellbook", WORN, 3, Layer::OneHanded, 1),
    (0x2253, "necromancer book", WORN, 3, Layer::OneHanded, 1),
    (0x238C, "book of bushido", WORN, 3, Layer::OneHanded, 1),
    (0x23A0, "book of ninjitsu", WORN, 3, Layer::OneHanded, 1),
    (0x2D50, "spellweaving book", WORN, 3, Layer::OneHanded, 1),
    (0x2D9D, "mystic book", WORN, 3, Layer::OneHanded, 1),
    (0x2FC3, "elven pants", WORN, 2, Layer::Pants, 1),
    (0x2FC4, "elven boots", WORN, 2, Layer::Shoes, 1),
    (0x3175, "elven shirt", WORN, 2, Layer::Shirt, 1),
    (0x3915, "field of poison", PLAIN, 255, Layer::None, 1),
    (0x3946, "field of energy", SOLID, 255, Layer::None, 20),
    (0x3956, "field of energy", SOLID, 255, Layer::None, 20),
    (0x3967, "field of paralysis", PLAIN, 255, Layer::None, 1),
    (0x398C, "field of fire", PLAIN, 255, Layer::None, 1),
    (0x4000, "gargish robe", WORN, 3, Layer::OuterTorso, 1),
    (0x4002, "gargish fancy robe", WORN, 3, Layer::OuterTorso, 1),
    (0x4200, "gargish wooden shield", WORN, 5, Layer::TwoHanded, 1),
];
