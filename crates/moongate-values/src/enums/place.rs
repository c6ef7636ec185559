use crate::named::named_enum;

named_enum! {
    /// A facet of the world.
    #[non_exhaustive]
    MapId(u8), "map" {
        Felucca => "felucca",
        Trammel => "trammel",
        Ilshenar => "ilshenar",
        Malas => "malas",
        Tokuno => "tokuno",
        TerMur => "termur",
    }
}

named_enum! {
    /// The season that the client draws a map in.
    #[non_exhaustive]
    Season(u8), "season" {
        Spring => "spring",
        Summer => "summer",
        Fall => "fall",
        Winter => "winter",
        Desolation => "desolation",
    }
}

named_enum! {
    /// One of the eight ways to face or step.
    Direction(u8), "direction" {
        North => "north",
        NorthEast => "north_east",
        East => "east",
        SouthEast => "south_east",
        South => "south",
        SouthWest => "south_west",
        West => "west",
        NorthWest => "north_west",
    }
}

impl Direction {
    /// What one step adds to `x` and `y`.
    pub const fn offset(self) -> (i16, i16) {
        match self {
            Self::North => (0, -1),
            Self::NorthEast => (1, -1),
            Self::East => (1, 0),
            Self::SouthEast => (1, 1),
            Self::South => (0, 1),
            Self::SouthWest => (-1, 1),
            Self::West => (-1, 0),
            Self::NorthWest => (-1, -1),
        }
    }

    /// The direction `eighths` of a full turn clockwise; negative turns the other way.
    pub fn turned(self, eighths: i8) -> Self {
        let number = self.number().wrapping_add_signed(eighths) % 8;
        <Self as crate::Named>::ALL[usize::from(number)]
    }

    /// Whether a step changes both `x` and `y`.
    pub const fn is_diagonal(self) -> bool {
        self.number() % 2 == 1
    }
}

named_enum! {
    /// What kind of place a region is.
    #[derive(Default)]
    #[non_exhaustive]
    RegionType(u8), "region type" {
        #[default]
        Base => "base",
        Town => "town",
        Dungeon => "dungeon",
        NoHousing => "no_housing",
        Guarded => "guarded",
        Jail => "jail",
        GreenAcres => "green_acres",
    }
}

named_enum! {
    /// A track of the client's music.
    #[non_exhaustive]
    Music(u16), "music" {
        OldUlt01 => "old_ult01",
        Create1 => "create1",
        DragFlit => "drag_flit",
        OldUlt02 => "old_ult02",
        OldUlt03 => "old_ult03",
        OldUlt04 => "old_ult04",
        OldUlt05 => "old_ult05",
        OldUlt06 => "old_ult06",
        Stones2 => "stones2",
        Britain1 => "britain1",
        Britain2 => "britain2",
        Bucsden => "bucsden",
        Jhelom => "jhelom",
        LbCastle => "lb_castle",
        Linelle => "linelle",
        Magincia => "magincia",
        Minoc => "minoc",
        Ocllo => "ocllo",
        Samlethe => "samlethe",
        Serpents => "serpents",
        Skarabra => "skarabra",
        Trinsic => "trinsic",
        Vesper => "vesper",
        Wind => "wind",
        Yew => "yew",
        Cave01 => "cave01",
        Dungeon9 => "dungeon9",
        ForestA => "forest_a",
        InTown01 => "in_town01",
        JungleA => "jungle_a",
        MountnA => "mountn_a",
        PlainsA => "plains_a",
        Sailing => "sailing",
        SwampA => "swamp_a",
        Tavern01 => "tavern01",
        Tavern02 => "tavern02",
        Tavern03 => "tavern03",
        Tavern04 => "tavern04",
        Combat1 => "combat1",
        Combat2 => "combat2",
        Combat3 => "combat3",
        Approach => "approach",
        Death => "death",
        Victory => "victory",
        BtCastle => "bt_castle",
        Nujelm => "nujelm",
        Dungeon2 => "dungeon2",
        Cove => "cove",
        Moonglow => "moonglow",
        Zento => "zento",
        TokunoDungeon => "tokuno_dungeon",
        Taiko => "taiko",
        DreadHornArea => "dread_horn_area",
        ElfCity => "elf_city",
        GrizzleDungeon => "grizzle_dungeon",
        MelisandesLair => "melisandes_lair",
        ParoxysmusLair => "paroxysmus_lair",
        GwennoConversation => "gwenno_conversation",
        GoodEndGame => "good_end_game",
        GoodVsEvil => "good_vs_evil",
        GreatEarthSerpents => "great_earth_serpents",
        HumanoidsU9 => "humanoids_u9",
        MinocNegative => "minoc_negative",
        Paws => "paws",
        SelimsBar => "selims_bar",
        SerpentIsleCombatU7 => "serpent_isle_combat_u7",
        ValoriaShips => "valoria_ships",
        TheWanderer => "the_wanderer",
        Castle => "castle",
        Festival => "festival",
        Honor => "honor",
        Medieval => "medieval",
        BattleOnStones => "battle_on_stones",
        Docktown => "docktown",
        GargoyleQueen => "gargoyle_queen",
        GenericCombat => "generic_combat",
        Holycity => "holycity",
        HumanLevel => "human_level",
        LoginLoop => "login_loop",
        NorthernForestBattleonStones => "northern_forest_battleon_stones",
        PrimevalLich => "primeval_lich",
        QueenPalace => "queen_palace",
        RoyalCity => "royal_city",
        SlasherVeil => "slasher_veil",
        StygianAbyss => "stygian_abyss",
        StygianDragon => "stygian_dragon",
        Void => "void",
        CodexShrine => "codex_shrine",
        AnvilStrikeInMinoc => "anvil_strike_in_minoc",
        ASkaranLullaby => "a_skaran_lullaby",
        BlackthornsMarch => "blackthorns_march",
        DupresNightInTrinsic => "dupres_night_in_trinsic",
        FayaxionAndTheSix => "fayaxion_and_the_six",
        FlightOfTheNexus => "flight_of_the_nexus",
        GalehavenJaunt => "galehaven_jaunt",
        JhelomToArms => "jhelom_to_arms",
        MidnightInYew => "midnight_in_yew",
        MoonglowSonata => "moonglow_sonata",
        NewMaginciaMarch => "new_magincia_march",
        NujelmWaltz => "nujelm_waltz",
        SherrysSong => "sherrys_song",
        StarlightInBritain => "starlight_in_britain",
        TheVesperMist => "the_vesper_mist",
        Townlife => "townlife",
        DungeonOutpost => "dungeon_outpost",
        NoMusic = 0x1FFF => "no_music",
    }
}

named_enum! {
    /// Which part of a shard a server process runs.
    #[derive(Default)]
    #[non_exhaustive]
    ServerMode(u8), "mode" {
        Login = 1 => "login",
        Game => "game",
        #[default]
        Standalone => "standalone",
    }
}

named_enum! {
    /// Whether clients encrypt their connections.
    #[derive(Default)]
    #[non_exhaustive]
    EncryptionMode(u8), "encryption mode" {
        #[default]
        Disabled => "disabled",
        Optional => "optional",
        Required => "required",
    }
}
