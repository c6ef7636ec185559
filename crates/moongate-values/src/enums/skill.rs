use crate::named::named_enum;

named_enum! {
    /// A skill, numbered as the client numbers it.
    #[non_exhaustive]
    Skill(u8), "skill" {
        Alchemy => "alchemy",
        Anatomy => "anatomy",
        AnimalLore => "animal_lore",
        ItemIdentification => "item_identification",
        ArmsLore => "arms_lore",
        Parrying => "parrying",
        Begging => "begging",
        Blacksmithy => "blacksmithy",
        BowcraftFletching => "bowcraft_fletching",
        Peacemaking => "peacemaking",
        Camping => "camping",
        Carpentry => "carpentry",
        Cartography => "cartography",
        Cooking => "cooking",
        DetectingHidden => "detecting_hidden",
        Discordance => "discordance",
        EvaluatingIntelligence => "evaluating_intelligence",
        Healing => "healing",
        Fishing => "fishing",
        ForensicEvaluation => "forensic_evaluation",
        Herding => "herding",
        Hiding => "hiding",
        Provocation => "provocation",
        Inscription => "inscription",
        Lockpicking => "lockpicking",
        Magery => "magery",
        ResistingSpells => "resisting_spells",
        Tactics => "tactics",
        Snooping => "snooping",
        Musicianship => "musicianship",
        Poisoning => "poisoning",
        Archery => "archery",
        SpiritSpeak => "spirit_speak",
        Stealing => "stealing",
        Tailoring => "tailoring",
        AnimalTaming => "animal_taming",
        TasteIdentification => "taste_identification",
        Tinkering => "tinkering",
        Tracking => "tracking",
        Veterinary => "veterinary",
        Swordsmanship => "swordsmanship",
        MaceFighting => "mace_fighting",
        Fencing => "fencing",
        Wrestling => "wrestling",
        Lumberjacking => "lumberjacking",
        Mining => "mining",
        Meditation => "meditation",
        Stealth => "stealth",
        RemoveTrap => "remove_trap",
        Necromancy => "necromancy",
        Focus => "focus",
        Chivalry => "chivalry",
        Bushido => "bushido",
        Ninjitsu => "ninjitsu",
        Spellweaving => "spellweaving",
        Mysticism => "mysticism",
        Imbuing => "imbuing",
        Throwing => "throwing",
    }
}

named_enum! {
    /// What a spell is cast at.
    #[derive(Default)]
    #[non_exhaustive]
    SpellTarget(u8), "spell target" {
        #[default]
        None => "none",
        Mobile => "mobile",
        Item => "item",
        Location => "location",
    }
}
