//! The rules about rooms.

rules! {
    SHORT_DESCRIPTION = Warning "short-description" {
        finds: "The description of a room has fewer words than `description_words`.",
        reason: "A description with some atmosphere makes players want to see the next room.",
        mend: "say what is seen, heard and smelt here",
        thresholds: ["description_words"],
    }

    TRAVEL_DIRECTION = Warning "travel-direction" {
        finds: "The description of a room assumes which way the reader is going.",
        reason: "\"You continue towards the keep\" is false for whoever is leaving it. The phrases \
            are the word list `travel`.",
        mend: "describe the place and not the walk: \"The passage runs between the gate and the \
            keep.\"",
        thresholds: [],
    }

    NO_EXTRAS = Warning "no-extras" {
        finds: "A room has no `extra`.",
        reason: "Extras reward the player who looks closely.",
        mend: "add an `extra` for something that the description mentions",
        thresholds: [],
    }

    DEATH_TRAP = Warning "death-trap" {
        finds: "A room is a death trap.",
        reason: "Death without a fight is seldom fun, so an area should have none.",
        mend: "remove `death_trap`, or allow this rule for the room if the story needs it",
        thresholds: [],
    }

    UNWARNED_DEATH_TRAP = Error "unwarned-death-trap" {
        finds: "A room leads to a death trap and does not warn of it.",
        reason: "Nobody should enter a death trap unawares. The description of each room with an \
            exit to it must hold a word of the list `warnings`. An extra is not enough, as it \
            may go unread.",
        mend: "say plainly in the description that the way is deadly",
        thresholds: [],
    }

    UNEXPLAINED_FLAG = Warning "unexplained-flag" {
        finds: "A room is `peaceful` or `no_mob` and has no `reason`.",
        reason: "Such rooms should be rare, and each should have a cause in the story.",
        mend: "give the room a `reason`, or remove the flag",
        thresholds: [],
    }

    INSIDE_NOT_INDOORS = Warning "inside-not-indoors" {
        finds: "A room has the sector `inside` and is not `indoors`.",
        reason: "It would rain there.",
        mend: "set `indoors = true`, or choose another sector",
        thresholds: [],
    }

    UNREACHABLE_ROOM = Warning "unreachable-room" {
        finds: "No exits lead to a room.",
        reason: "Players who go by the exits never find it. They are taken to arrive in the first \
            room of each area, and druids in any room of the sector `tree`.",
        mend: "add an exit to it from a room that can be reached",
        thresholds: [],
    }
}
