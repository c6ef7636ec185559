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
