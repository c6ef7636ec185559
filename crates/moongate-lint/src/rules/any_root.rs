//! The rules about any root, with or without areas.

rules! {
    UNUSED_TEMPLATE = Warning "unused-template" {
        finds: "Nothing names an item, a mobile, an NPC list or a carve table, or no vendor keeps a \
            shop.",
        reason: "It is left over, or whatever should use it names something else. Other content, the \
            settings, the server and quoted text in a script all count as uses.",
        mend: "use it or remove it; if it is for staff to `.add`, allow this rule for it",
        thresholds: [],
    }

    UNUSED_LOOT = Warning "unused-loot" {
        finds: "Nothing names a loot table.",
        reason: "What it holds never drops. Quoted text in a script counts as a use.",
        mend: "add it to the `loot` of a mobile or a container, or remove it",
        thresholds: [],
    }

    MISSING_SCRIPT = Warning "missing-script" {
        finds: "A `script_id` names no script.",
        reason: "The item or the mobile does nothing.",
        mend: "write the script, or mend the name",
        thresholds: [],
    }

    SELLS_ABOVE_COST = Warning "sells-above-cost" {
        finds: "An item sells for more than it costs.",
        reason: "Buying and selling it again makes gold out of nothing. A template's own prices are \
            compared, and so are the lines of all shops. What vendors add for a rare item counts.",
        mend: "lower what vendors pay, or raise what they ask",
        thresholds: [],
    }

    BLOCKED_TELEPORTER = Warning "blocked-teleporter" {
        finds: "A teleporter or a passage lands where nobody can stand.",
        reason: "Travellers are put on a free tile nearby, if there is one. This rule needs the \
            client's files.",
        mend: "move its end to a free tile",
        thresholds: [],
    }
}
