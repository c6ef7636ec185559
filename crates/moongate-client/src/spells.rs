//! What a client knows of spells by itself.

/// The spells of Magery. The first has the number 1.
#[rustfmt::skip]
pub const SPELL_NAMES: [&str; 64] = [
    "Clumsy", "Create Food", "Feeblemind", "Heal", "Magic Arrow", "Night Sight", "Reactive Armor",
    "Weaken", "Agility", "Cunning", "Cure", "Harm", "Magic Trap", "Magic Untrap", "Protection",
    "Strength", "Bless", "Fireball", "Magic Lock", "Poison", "Telekinesis", "Teleport", "Unlock",
    "Wall of Stone", "Arch Cure", "Arch Protection", "Curse", "Fire Field", "Greater Heal",
    "Lightning", "Mana Drain", "Recall", "Blade Spirits", "Dispel Field", "Incognito",
    "Magic Reflection", "Mind Blast", "Paralyze", "Poison Field", "Summon Creature", "Dispel",
    "Energy Bolt", "Explosion", "Invisibility", "Mark", "Mass Curse", "Paralyze Field", "Reveal",
    "Chain Lightning", "Energy Field", "Flamestrike", "Gate Travel", "Mana Vampire",
    "Mass Dispel", "Meteor Swarm", "Polymorph", "Earthquake", "Energy Vortex", "Resurrection",
    "Air Elemental", "Summon Daemon", "Earth Elemental", "Fire Elemental", "Water Elemental",
];
