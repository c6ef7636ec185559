//! What NPCs say, ready to be matched against speech.

use std::collections::{BTreeSet, HashMap};
use std::sync::Arc;

use moongate_books::Language;
use moongate_content::Dialogue;
use unicode_normalization::{UnicodeNormalization, char::is_combining_mark};

use crate::{Catalog, MobileTemplate};

/// The dialogue of one NPC. Templates that inherit it share it, and count as the same NPC.
#[derive(Debug)]
#[non_exhaustive]
pub struct Talker {
    /// The id of the mobile template that holds the entries, and then its aliases.
    pub names: Vec<String>,
    /// The entries, in the order in which they are tried.
    pub topics: Vec<Topic>,
}

/// One dialogue entry. It dereferences to its keys.
pub struct Topic {
    keys: Dialogue,
    name: String,
    /// Its words in every language, as [`plain_words`] gives them.
    phrases: Vec<String>,
}

shows_its_keys!(Topic: Dialogue);

impl Topic {
    pub(crate) fn new(keys: Dialogue) -> Self {
        let translated = keys.translations.values().flat_map(|it| &it.words);
        let phrases = keys.words.iter().chain(translated);
        let phrases: Vec<_> = phrases.map(|phrase| plain_words(phrase)).collect();
        let name = keys.id.clone().unwrap_or_else(|| {
            let trigger = match &keys.gift {
                Some(gift) => format!("gift {}", gift.item),
                None => format!("word {}", phrases.first().map_or("", |it| it.trim())),
            };
            let flags: BTreeSet<_> = keys.requires.iter().collect();
            flags.iter().fold(trigger, |name, it| name + "+" + it)
        });
        Self {
            keys,
            name,
            phrases,
        }
    }

    /// The name under which a character remembers its reward.
    pub fn name(&self) -> &str {
        &self.name
    }

    /// Whether `speech`, as [`plain_words`] gives it, holds one of its words.
    pub fn answers(&self, speech: &str) -> bool {
        self.phrases.iter().any(|phrase| speech.contains(phrase))
    }

    /// Its replies in a language; its own where it has none in that.
    pub fn replies_in(&self, language: Language) -> &[String] {
        let translated = self.translations.get(&language).map(|it| &it.reply);
        translated
            .filter(|it| !it.is_empty())
            .unwrap_or(&self.reply)
    }

    /// The same for its emotes.
    pub fn emotes_in(&self, language: Language) -> &[String] {
        let translated = self.translations.get(&language).map(|it| &it.emote);
        translated
            .filter(|it| !it.is_empty())
            .unwrap_or(&self.emote)
    }

    /// Whether it moves items, and does so only once for each character.
    pub fn is_once(&self) -> bool {
        !self.repeatable && (self.gift.is_some() || !self.give.is_empty())
    }
}

#[derive(Default)]
pub(crate) struct Dialogues {
    /// By the index of a mobile template.
    pub(crate) talkers: HashMap<usize, Arc<Talker>>,
    pub(crate) flags: BTreeSet<String>,
}

impl Catalog {
    /// What NPCs of this template say, if anything.
    pub fn talker(&self, mobile: &MobileTemplate) -> Option<&Arc<Talker>> {
        self.dialogues.talkers.get(&mobile.index)
    }

    /// Whether any template has a dialogue.
    pub fn has_talkers(&self) -> bool {
        !self.dialogues.talkers.is_empty()
    }

    /// The flags that a character can have: those that an entry sets, and those of `script_flags`.
    pub fn flags(&self) -> &BTreeSet<String> {
        &self.dialogues.flags
    }
}

/// The words of a text in lower case and without accents, with one space before, between and after
/// them. One such text contains another exactly if it has its words, whole and in order.
///
/// ```
/// assert_eq!(moongate_templates::plain_words("Perché, l'ANELLO?"), " perche l anello ");
/// ```
pub fn plain_words(text: &str) -> String {
    let mut plain = String::from(" ");
    let letters = text.nfkd().flat_map(char::to_lowercase);
    for letter in letters.filter(|it| !is_combining_mark(*it)) {
        match letter {
            // Unicode does not take these apart.
            'ł' => plain.push('l'),
            'ø' => plain.push('o'),
            'đ' => plain.push('d'),
            'ß' => plain.push_str("ss"),
            'œ' => plain.push_str("oe"),
            'æ' => plain.push_str("ae"),
            letter if letter.is_alphanumeric() => plain.push(letter),
            _ if plain.ends_with(' ') => {}
            _ => plain.push(' '),
        }
    }
    if !plain.ends_with(' ') {
        plain.push(' ');
    }
    plain
}
