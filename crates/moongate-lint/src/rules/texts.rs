//! The rules about the texts of items and NPCs.

rules! {
    MISSING_KEYWORD = Warning "missing-keyword" {
        finds: "The keywords of an item or an NPC miss a word of its name.",
        reason: "Players type the words that they see. The keywords of \"a red ring\" are \"ring\" \
            and \"red\". Words of the list `particles` are not asked for.",
        mend: "add each noun and adjective of the name to `keywords`",
        thresholds: [],
    }

    ARTICLE_KEYWORD = Warning "article-keyword" {
        finds: "The keywords of an item or an NPC hold an article or another particle.",
        reason: "Such a word matches nearly everything. The words are the list `particles`.",
        mend: "remove the word",
        thresholds: [],
    }

    NO_FULL_STOP = Warning "no-full-stop" {
        finds: "A description of an item or an NPC does not end its sentence.",
        reason: "Descriptions are shown as they are written.",
        mend: "end it with a full stop",
        thresholds: [],
    }
}
