//! The rules about NPCs.

rules! {
    NO_DESCRIPTION = Warning "no-description" {
        finds: "An NPC has no `description`.",
        reason: "It is what `.look` shows of the NPC.",
        mend: "write its `description`",
        thresholds: [],
    }

    SENTINEL_AND_STAY_ZONE = Warning "sentinel-and-stay-zone" {
        finds: "An NPC is both `sentinel` and `stay_zone`.",
        reason: "A sentinel never wanders, so its zone does not matter.",
        mend: "keep one of the two",
        thresholds: [],
    }

    ROAMS_FREELY = Warning "roams-freely" {
        finds: "An NPC of an area is neither `sentinel` nor `stay_zone`.",
        reason: "Nothing keeps it in the area.",
        mend: "set `stay_zone = true`",
        thresholds: [],
    }

    HUGE_INDOORS = Warning "huge-indoors" {
        finds: "A `huge` NPC spawns in a room that is `indoors` and not `spacious`.",
        reason: "A dragon does not fit in a cottage.",
        mend: "spawn it elsewhere, or make the room `spacious`",
        thresholds: [],
    }

    SEVERAL_CLASSES = Warning "several-classes" {
        finds: "An NPC has several classes.",
        reason: "Only the first has any effect.",
        mend: "keep one",
        thresholds: [],
    }

    EQUIPPED_ALIKE = Warning "equipped-alike" {
        finds: "An area keeps `alike_copies` or more copies of an NPC, all equipped alike.",
        reason: "Small differences make a crowd into individuals. An NPC without equipment is not \
            judged.",
        mend: "give an equipment entry several `items`, a range of hues or a `chance`",
        thresholds: ["alike_copies"],
    }

    XP_BONUS_MISMATCH = Warning "xp-bonus-mismatch" {
        finds: "The `xp_bonus` of an NPC is not half the number of its `abilities`.",
        reason: "Abilities make a fight harder, and the bonus pays for that. Half of an odd number \
            may be rounded either way.",
        mend: "set `xp_bonus` to half the number of abilities",
        thresholds: [],
    }

    XP_BONUS_OUT_OF_RANGE = Error "xp-bonus-out-of-range" {
        finds: "The `xp_bonus` of an NPC is under 0 or over `max_xp_bonus`.",
        reason: "Experience comes from an NPC's figures. The bonus only adjusts it.",
        mend: "set `xp_bonus` to half the number of abilities",
        thresholds: ["max_xp_bonus"],
    }

    REWARD_NOT_CARRIED = Error "reward-not-carried" {
        finds: "A dialogue entry gives an item that its NPC does not carry.",
        reason: "An NPC gives only what it carries or wears, so the entry can never pay.",
        mend: "add the item to the NPC's `inventory`",
        thresholds: [],
    }

    REWARD_NOT_JUNKED = Warning "reward-not-junked" {
        finds: "An NPC that can be killed gives an item that lacks `auto_junk`.",
        reason: "Killing the NPC would be a shorter way to the reward than its quest.",
        mend: "set `auto_junk = true` on the item",
        thresholds: [],
    }
}
