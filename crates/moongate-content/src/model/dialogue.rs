use std::collections::BTreeMap;

use moongate_books::Language;

use crate::declare::model;

model! {
    /// A `[[mobile.dialogue]]`: what an NPC does about a word or a gift. Of the entries that fit,
    /// the first is taken.
    pub struct Dialogue, strict() {
        /// The name under which characters remember that this entry rewarded them. Unset, one is
        /// made of its gift or first word, and of `requires`.
        id: Option<String>, id();
        /// Words or phrases, any of which fires it. They match whole, ignoring case and accents.
        words: Vec<String>, one_or_more(), id(), count(64);
        /// The item that fires it when given to the NPC. It is used up.
        gift: Option<Goods>, inline();
        /// The flags that the character must have.
        requires: Vec<String>, one_or_more(), id(), count(32);
        /// The flags that the character must not have.
        unless: Vec<String>, one_or_more(), id(), count(32);
        /// The classes that it answers. Unset, all.
        only_for: Vec<String>, one_or_more(), id(), count(64);
        /// The room in which the character must stand.
        room: Option<String>, id();
        /// What the NPC tells that character alone; it may use variables.
        reply: Vec<String>, one_or_more(), non_blank(), length(500), count(16);
        /// What the NPC is seen to do, such as `strokes his beard`; it may use variables.
        emote: Vec<String>, one_or_more(), non_blank(), length(500), count(16);
        /// What the NPC hands over, out of what it carries or wears.
        give: Vec<Goods>, one_or_more(), inline(), count(16);
        /// The experience that it grants. A character gets experience from one NPC once.
        experience: u32 = 0, range(0, 1_000_000_000);
        /// The flags that the character gains.
        sets: Vec<String>, one_or_more(), id(), count(32);
        /// The flags that the character loses.
        clears: Vec<String>, one_or_more(), id(), count(32);
        /// The class that the character takes.
        class: Option<String>, id();
        /// Whether an entry that takes or gives items does so again for the same character.
        repeatable: bool = false;
        /// The rules of `mgctl lint` that are allowed or denied for it.
        lint: crate::LintLevels, inline();
        /// The texts in another language: `eng`, `ita`, `fre`, `ger`, `spa`, `por`, `pol` or `cze`.
        translations: BTreeMap<Language, DialogueTranslation>, strict();
    }

    /// A `translations.<language>` of a dialogue entry.
    pub struct DialogueTranslation, strict() {
        /// Words that fire the entry besides its own.
        words: Vec<String>, one_or_more(), id(), count(64);
        /// Unset, the entry's own.
        reply: Vec<String>, one_or_more(), non_blank(), length(500), count(16);
        /// Unset, the entry's own.
        emote: Vec<String>, one_or_more(), non_blank(), length(500), count(16);
    }

    /// Some of an item: `"ring"`, or `{ item = "gold_coin", amount = 50 }`.
    pub struct Goods, strict(), short() {
        /// The item template.
        item: String, required(), id();
        /// How many.
        amount: u16 = 1, range(1, 60_000);
    }
}
