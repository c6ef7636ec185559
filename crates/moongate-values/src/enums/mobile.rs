use crate::named::named_enum;

named_enum! {
    /// What an account may do. Each level includes those before it.
    #[derive(Default)]
    #[non_exhaustive]
    AccessLevel(u8), "access level" {
        #[default]
        Regular => "regular",
        GameMaster => "game_master",
        Administrator => "administrator",
    }
}

named_enum! {
    /// A playable race.
    #[non_exhaustive]
    Race(u8), "race" {
        Human => "human",
        Elf => "elf",
        Gargoyle => "gargoyle",
    }
}

named_enum! {
    /// A mobile's gender.
    Gender(u8), "gender" {
        Male => "male",
        Female => "female",
    }
}

named_enum! {
    /// One of the three statistics.
    Stat(u8), "stat" {
        Str => "str",
        Dex => "dex",
        Int => "int",
    }
}

named_enum! {
    /// Which way a skill or a statistic may change.
    #[derive(Default)]
    Lock(u8), "lock" {
        #[default]
        Up => "up",
        Down => "down",
        Locked => "locked",
    }
}

named_enum! {
    /// How others regard a mobile, which colours its name.
    #[non_exhaustive]
    Notoriety(u8), "notoriety" {
        Innocent = 1 => "innocent",
        Ally => "ally",
        Attackable => "attackable",
        Criminal => "criminal",
        Enemy => "enemy",
        Murderer => "murderer",
        Invulnerable => "invulnerable",
    }
}

named_enum! {
    /// The family of a body, which decides its animations.
    #[derive(Default)]
    #[non_exhaustive]
    BodyType(u8), "body type" {
        #[default]
        Empty => "empty",
        Monster => "monster",
        Sea => "sea",
        Animal => "animal",
        Human => "human",
        Equipment => "equipment",
    }
}

named_enum! {
    /// Where a mobile can go.
    #[derive(Default)]
    #[non_exhaustive]
    Movement(u8), "movement" {
        #[default]
        Land => "land",
        Water => "water",
        Both => "both",
    }
}

named_enum! {
    /// A kind of damage that can be resisted.
    #[non_exhaustive]
    Resistance(u8), "resistance" {
        Physical => "physical",
        Fire => "fire",
        Cold => "cold",
        Poison => "poison",
        Energy => "energy",
    }
}

named_enum! {
    /// An occasion on which a mobile makes a sound.
    #[non_exhaustive]
    SoundKind(u8), "sound" {
        StartAttack => "start_attack",
        Idle => "idle",
        Attack => "attack",
        Hurt => "hurt",
        Death => "death",
    }
}

named_enum! {
    /// A guild that a guildmaster admits members to.
    #[non_exhaustive]
    Guild(u8), "guild" {
        Mages => "mages",
        Warriors => "warriors",
        Thieves => "thieves",
        Rangers => "rangers",
        Healers => "healers",
        Miners => "miners",
        Merchants => "merchants",
        Tinkers => "tinkers",
        Tailors => "tailors",
        Fishermen => "fishermen",
        Bards => "bards",
        Blacksmiths => "blacksmiths",
    }
}

named_enum! {
    /// How far an NPC stands above others of its level.
    #[derive(Default)]
    #[non_exhaustive]
    Rank(u8), "rank" {
        #[default]
        Normal => "normal",
        Hero => "hero",
        Lord => "lord",
    }
}

impl Rank {
    /// Its hit points, in percent of those that its template gives.
    pub const fn hits_percent(self) -> u32 {
        match self {
            Self::Normal => 100,
            Self::Hero => 200,
            Self::Lord => 400,
        }
    }

    /// Its damage, in percent of that of its template or weapon.
    pub const fn damage_percent(self) -> u32 {
        match self {
            Self::Normal => 100,
            Self::Hero => 150,
            Self::Lord => 200,
        }
    }
}

named_enum! {
    /// A flag of an item for which a class may be barred from it.
    #[non_exhaustive]
    Aura(u8), "item flag" {
        Magic => "magic",
        Glow => "glow",
        Hum => "hum",
    }
}
