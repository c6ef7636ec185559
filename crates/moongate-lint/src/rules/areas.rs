//! The rules about areas as a whole.

rules! {
    NO_STORY = Warning "no-story" {
        finds: "An area has no `story`.",
        reason: "A story of its own is what tells an area from a field of monsters, and it gives the \
            rooms, NPCs and quests something to agree on.",
        mend: "write its `story`: what happened here, and why a player should care",
        thresholds: [],
    }

    NO_QUEST = Warning "no-quest" {
        finds: "No NPC of an area takes part in a quest: a chain of dialogue entries that ends in a \
            reward.",
        reason: "Without a quest there is nothing to do but kill and collect.",
        mend: "give one of its NPCs a dialogue entry that answers with an item or with experience",
        thresholds: [],
    }

    UNREACHABLE_STEP = Warning "unreachable-step" {
        finds: "No player can make a dialogue entry fire.",
        reason: "It waits for a flag that no reachable entry sets, for an item or a class that cannot \
            be had, or for an NPC that never appears. The steps after it are lost with it. What a \
            script names counts as reachable. Experience is unreachable too, if the entry before \
            has given all that its NPC gives. `unless`, `clears` and `room` are not judged.",
        mend: "add the step that leads to it, or remove it",
        thresholds: [],
    }

    LARGE_ZONE = Warning "large-zone" {
        finds: "A zone has more rooms than `zone_rooms`.",
        reason: "NPCs that stay in their zone spread too thinly over a large one.",
        mend: "split it into several zones",
        thresholds: ["zone_rooms"],
    }

    MOSTLY_FIXED = Warning "mostly-fixed" {
        finds: "More than `fixed_percent` of the NPCs of an area are sentinels.",
        reason: "The more NPCs move, the more alive an area feels. Each template counts once.",
        mend: "replace `sentinel` with `stay_zone` on those that have no post to keep",
        thresholds: ["fixed_percent", "sample"],
    }

    MOSTLY_MUTE = Warning "mostly-mute" {
        finds: "More than `mute_percent` of the NPCs of an area have no dialogue.",
        reason: "NPCs that answer make an area worth exploring. Each template counts once, and even a \
            beast can answer with an emote.",
        mend: "give more of them a `[[mobile.dialogue]]`",
        thresholds: ["mute_percent", "sample"],
    }

    UNEVEN_EXPERIENCE = Warning "uneven-experience" {
        finds: "One or two NPCs give more than `experience_percent` of the kill experience of an \
            area.",
        reason: "Players kill those and pass the others by. Each copy that the spawn regions keep \
            counts, and an NPC is rich only if it gives more than twice the mean of the others.",
        mend: "weaken them, or strengthen the others",
        thresholds: ["experience_percent", "sample"],
    }

    LEVEL_OUT_OF_RANGE = Warning "level-out-of-range" {
        finds: "The `level` of an NPC is outside the levels of its area.",
        reason: "`.consider` advises players by levels, and the area promises a range. An immortal \
            NPC is not judged.",
        mend: "bring the `level` within the area's, or widen the area's",
        thresholds: [],
    }
}
