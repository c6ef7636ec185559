//! The rules about items.

rules! {
    MISPLACED_ACTION_TEXT = Warning "misplaced-action-text" {
        finds: "An item has an `action_description`, and is no wand, staff or audio item.",
        reason: "Only those kinds show the text.",
        mend: "set `kind` to `wand`, `staff` or `audio`, or remove the text",
        thresholds: [],
    }

    EFFECTS_WITHOUT_MAGIC = Warning "effects-without-magic" {
        finds: "An item has `effects` and is not `magic`.",
        reason: "The flag tells players what they hold, and keeps the item from classes that shun \
            magic.",
        mend: "set `magic = true`",
        thresholds: [],
    }

    UNBALANCED_HIT_BONUS = Warning "unbalanced-hit-bonus" {
        finds: "An item has a hit bonus of `hit_bonus` or more, with no drawback and no class limit.",
        reason: "An item that is better in every way makes all others worthless.",
        mend: "add an effect with a negative amount, or limit it with `classes`",
        thresholds: ["hit_modifier", "hit_bonus"],
    }

    EXCESSIVE_HIT_BONUS = Error "excessive-hit-bonus" {
        finds: "An item has a hit bonus above `max_hit_bonus`.",
        reason: "No drawback makes up for so much.",
        mend: "lower the bonus",
        thresholds: ["hit_modifier", "max_hit_bonus"],
    }

    TOO_LIGHT = Warning "too-light" {
        finds: "An item of an area weighs less than `min_weight`.",
        reason: "Even a feather should count against what a player carries. Gold is not judged.",
        mend: "raise its `weight`",
        thresholds: ["min_weight"],
    }

    WEARABLE_NOT_MOVABLE = Warning "wearable-not-movable" {
        finds: "An item can be worn and cannot be picked up.",
        reason: "No player can ever wear it.",
        mend: "set `movable = true`; to keep it for NPCs, set `auto_junk = true` too",
        thresholds: [],
    }

    PRICE_OUT_OF_STEP = Warning "price-out-of-step" {
        finds: "The price of an item is out of step with its power.",
        reason: "Players judge an item by its price. Power is the sum of the amounts of its \
            `effects`, drawbacks included. The price is `buy_price`, or else `sell_price`.",
        mend: "set a price in step with its power",
        thresholds: ["min_gold_per_power", "max_gold_per_power"],
    }

    LIMIT_OUT_OF_STEP = Warning "limit-out-of-step" {
        finds: "A powerful item has no `world_limit`, or too high a one.",
        reason: "The stronger an item, the fewer there should be. Power is the sum of the amounts of \
            its `effects`, drawbacks included.",
        mend: "lower its `world_limit`",
        thresholds: ["rare_power", "world_power"],
    }

    ROOM_LIMIT = Warning "room-limit" {
        finds: "An item has a `room_limit` other than 1.",
        reason: "Copies heap up in a room that nobody visits.",
        mend: "set `room_limit = 1`",
        thresholds: [],
    }

    MOSTLY_PLAIN_ITEMS = Warning "mostly-plain-items" {
        finds: "More than `plain_percent` of the equipment of an area has none of `magic`, `glow` \
            and `hum`.",
        reason: "These flags keep items from barbarians, whose strength is paid for by having little \
            to use. Equipment is what players can get and wear.",
        mend: "set `magic`, `glow` or `hum` on more of it",
        thresholds: ["plain_percent", "sample"],
    }
}
