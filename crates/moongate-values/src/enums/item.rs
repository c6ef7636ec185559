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

named_enum! {
    /// The kind of a weapon, which decides its skill, sounds and swing.
    #[non_exhaustive]
    WeaponType(u8), "weapon type" {
        Sword => "sword",
        Axe => "axe",
        PoleArm => "pole_arm",
        Mace => "mace",
        Staff => "staff",
        Fencing => "fencing",
        Bow => "bow",
        Crossbow => "crossbow",
        Thrown => "thrown",
    }
}

named_enum! {
    /// What a pet may eat.
    #[non_exhaustive]
    FoodKind(u8), "food" {
        Meat => "meat",
        Fruit => "fruit",
        Grain => "grain",
        Fish => "fish",
        Eggs => "eggs",
    }
}

named_enum! {
    /// Which way a door hangs. Its closed graphic is the first of its kind plus twice this number.
    #[non_exhaustive]
    DoorFacing(u8), "door facing" {
        WestCw => "west_cw",
        EastCcw => "east_ccw",
        WestCcw => "west_ccw",
        EastCw => "east_cw",
        SouthCw => "south_cw",
        NorthCcw => "north_ccw",
        SouthCcw => "south_ccw",
        NorthCw => "north_cw",
        SouthSw => "south_sw",
        SouthSe => "south_se",
        WestSs => "west_ss",
        WestSn => "west_sn",
    }
}

named_enum! {
    /// The shape of the light that an item casts.
    #[non_exhaustive]
    Light(u8), "light" {
        ArchedWindowEast => "arched_window_east",
        Circle225 => "circle225",
        Circle150 => "circle150",
        DoorSouth => "door_south",
        DoorEast => "door_east",
        NorthBig => "north_big",
        NorthEastBig => "north_east_big",
        EastBig => "east_big",
        WestBig => "west_big",
        SouthWestBig => "south_west_big",
        SouthBig => "south_big",
        NorthSmall => "north_small",
        NorthEastSmall => "north_east_small",
        EastSmall => "east_small",
        WestSmall => "west_small",
        SouthSmall => "south_small",
        DecorationNorth => "decoration_north",
        DecorationNorthEast => "decoration_north_east",
        EastTiny => "east_tiny",
        DecorationWest => "decoration_west",
        DecorationSouthWest => "decoration_south_west",
        SouthTiny => "south_tiny",
        RectWindowSouthNoRay => "rect_window_south_no_ray",
        RectWindowEastNoRay => "rect_window_east_no_ray",
        RectWindowSouth => "rect_window_south",
        RectWindowEast => "rect_window_east",
        ArchedWindowSouthNoRay => "arched_window_south_no_ray",
        ArchedWindowEastNoRay => "arched_window_east_no_ray",
        ArchedWindowSouth => "arched_window_south",
        Circle300 => "circle300",
        NorthWestBig => "north_west_big",
        DarkSouthEast => "dark_south_east",
        DarkSouth => "dark_south",
        DarkNorthWest => "dark_north_west",
        DarkSouthEast2 => "dark_south_east2",
        DarkEast => "dark_east",
        DarkCircle300 => "dark_circle300",
        DoorOpenSouth => "door_open_south",
        DoorOpenEast => "door_open_east",
        SquareWindowEast => "square_window_east",
        SquareWindowEastNoRay => "square_window_east_no_ray",
        SquareWindowSouth => "square_window_south",
        SquareWindowSouthNoRay => "square_window_south_no_ray",
        Empty => "empty",
        SkinnyWindowSouthNoRay => "skinny_window_south_no_ray",
        SkinnyWindowEast => "skinny_window_east",
        SkinnyWindowEastNoRay => "skinny_window_east_no_ray",
        HoleSouth => "hole_south",
        HoleEast => "hole_east",
        Moongate => "moongate",
        Strips => "strips",
        SmallHoleSouth => "small_hole_south",
        SmallHoleEast => "small_hole_east",
        NorthBig2 => "north_big2",
        WestBig2 => "west_big2",
        NorthWestBig2 => "north_west_big2",
    }
}
