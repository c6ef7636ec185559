use std::collections::BTreeMap;

use moongate_books::Language;
use moongate_values::Weight;

use crate::declare::model;

model! {
    /// `config/lint.toml`: what `mgctl lint` reports. The server does not read it.
    pub struct LintFile, strict() {
        /// Rules that are not reported anywhere in the root.
        allow: Vec<String>, id(), count(256);
        /// Rules whose findings are errors everywhere in the root.
        deny: Vec<String>, id(), count(256);
        /// The codes of the languages that the areas are written in. Unset, all that have word lists.
        languages: Vec<String>, trimmed(), non_blank(), count(16);
        /// Rules allowed or denied in one file or folder. A later one wins.
        files: Vec<LintFiles>, count(256);
        /// Where the rules draw their lines.
        thresholds: LintThresholds;
        /// Words added to the lists of a language, by its code.
        words: BTreeMap<Language, LintWords>, strict();
    }

    /// The `lint` of one entry.
    pub struct LintLevels, strict() {
        /// Rules that are not reported for it.
        allow: Vec<String>, id(), count(256);
        /// Rules whose findings about it are errors.
        deny: Vec<String>, id(), count(256);
        /// Why, for people.
        comment: String;
    }

    /// A `[[files]]`.
    pub struct LintFiles, strict() {
        /// Files or folders, from the root: `templates/items/imported`.
        paths: Vec<String>, required(), non_empty(), trimmed(), non_blank(), count(256);
        /// Rules that are not reported there.
        allow: Vec<String>, id(), count(256);
        /// Rules whose findings there are errors.
        deny: Vec<String>, id(), count(256);
        /// Why, for people.
        comment: String;
    }

    /// `[thresholds]`.
    pub struct LintThresholds, strict() {
        /// The most rooms in a zone.
        zone_rooms: u32 = 100, at_least(1);
        /// The fewest NPCs, or items, of an area by which its shares are judged.
        sample: u32 = 3, at_least(1);
        /// The largest share of an area's NPCs that are sentinels.
        fixed_percent: u8 = 50, range(0, 100);
        /// The largest share of an area's NPCs that have no dialogue.
        mute_percent: u8 = 50, range(0, 100);
        /// The largest share of an area's kill experience that its two richest NPCs give.
        experience_percent: u8 = 50, range(0, 100);
        /// The fewest words in a room's description.
        description_words: u32 = 20;
        /// The modifier whose effects are the hit bonus.
        hit_modifier: String = "mod_hit_chance".into(), id();
        /// The least hit bonus that needs a drawback or a class limit.
        hit_bonus: u16 = 2, at_least(1);
        /// The highest hit bonus.
        max_hit_bonus: u16 = 3;
        /// The least weight of an area's item, in stones.
        min_weight: Weight = Weight(10), range(0, 1_000_000);
        /// The lowest price for each point of an item's power.
        min_gold_per_power: u32 = 10;
        /// The highest price for each point of an item's power.
        max_gold_per_power: u32 = 1_000;
        /// The least power at which an item needs a `world_limit`.
        rare_power: u32 = 10, at_least(1);
        /// The most that such an item's power times its `world_limit` comes to.
        world_power: u32 = 500;
        /// The largest share of an area's equipment that has none of `magic`, `glow` and `hum`.
        plain_percent: u8 = 50, range(0, 100);
        /// The fewest copies of an NPC that must not all be equipped alike.
        alike_copies: u32 = 4, at_least(2);
        /// The highest `xp_bonus`.
        max_xp_bonus: u16 = 10;
    }

    /// The word lists of one language. Words match whole, in any case and with any accents.
    pub struct LintWords, strict() {
        /// Articles, prepositions and other small words that are no keywords.
        particles: Vec<String>, non_blank(), count(1024), length(100);
        /// Words for the points of the compass.
        compass: Vec<String>, non_blank(), count(1024), length(100);
        /// Words for a door.
        doors: Vec<String>, non_blank(), count(1024), length(100);
        /// Phrases that assume which way the reader is going.
        travel: Vec<String>, non_blank(), count(1024), length(100);
        /// Words and phrases that warn of a deadly place.
        warnings: Vec<String>, non_blank(), count(1024), length(100);
    }
}
