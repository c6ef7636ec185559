use crate::named::named_enum;

named_enum! {
    /// Where on a body an item is worn.
    #[derive(Default)]
    #[non_exhaustive]
    Layer(u8), "layer" {
        #[default]
        None => "none",
        OneHanded => "one_handed",
        TwoHanded => "two_handed",
        Shoes => "shoes",
        Pants => "pants",
        Shirt => "shirt",
        Helm => "helm",
        Gloves => "gloves",
        Ring => "ring",
        Talisman => "talisman",
        Neck => "neck",
        Hair => "hair",
        Waist => "waist",
        InnerTorso => "inner_torso",
        Bracelet => "bracelet",
        Face => "face",
        FacialHair => "facial_hair",
        MiddleTorso => "middle_torso",
        Earrings => "earrings",
        Arms => "arms",
        Cloak => "cloak",
        Backpack => "backpack",
        OuterTorso => "outer_torso",
        OuterLegs => "outer_legs",
        InnerLegs => "inner_legs",
        Mount => "mount",
        ShopBuy => "shop_buy",
        ShopResale => "shop_resale",
        ShopSell => "shop_sell",
        Bank => "bank",
    }
}

named_enum! {
    /// How rare an item is.
    #[derive(Default)]
    #[non_exhaustive]
    Rarity(u8), "rarity" {
        #[default]
        Common => "common",
        Uncommon => "uncommon",
        Rare => "rare",
        Epic => "epic",
        Legendary => "legendary",
    }
}

named_enum! {
    /// What becomes of an item when its owner dies.
    #[derive(Default)]
    #[non_exhaustive]
    LootType(u8), "loot type" {
        #[default]
        Regular => "regular",
        Newbied => "newbied",
        Blessed => "blessed",
        Cursed => "cursed",
    }
}
