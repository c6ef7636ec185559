//! The rules about exits.

rules! {
    NO_WAY_BACK = Warning "no-way-back" {
        finds: "An exit has no matching way back, and no `reason`.",
        reason: "Whoever goes north and then south expects to be where they began.",
        mend: "add the opposite exit, or give this one a `reason`, as for a maze or a drop",
        thresholds: [],
    }

    COMPASS_KEYWORD = Warning "compass-keyword" {
        finds: "An exit has a point of the compass among its keywords.",
        reason: "The direction already names the exit. Keywords name what is there: a door, a gate, a \
            stair. The words are the list `compass`.",
        mend: "remove the word",
        thresholds: [],
    }

    NO_DOOR_KEYWORD = Warning "no-door-keyword" {
        finds: "A door has no word for a door among its keywords.",
        reason: "Players call a door a door. The words are the list `doors`.",
        mend: "add a keyword such as \"door\" or \"gate\"",
        thresholds: [],
    }
}
