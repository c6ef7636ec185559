//! The word lists behind the rules about text.

use moongate_templates::books::Language;
use moongate_templates::content::{LintFile, LintWords, Model};
use moongate_templates::plain_words;

const BUILT_IN: [(Language, &str); 2] = [
    (Language::English, include_str!("../words/eng.toml")),
    (Language::Italian, include_str!("../words/ita.toml")),
];

/// The lists of several languages together.
#[derive(Default)]
pub(crate) struct Words {
    pub(crate) particles: List,
    pub(crate) compass: List,
    pub(crate) doors: List,
    pub(crate) travel: List,
    pub(crate) warnings: List,
}

/// Words and phrases, as [`plain_words`] gives them.
#[derive(Default)]
pub(crate) struct List(Vec<String>);

impl Words {
    pub(crate) fn exist(language: Language, file: &LintFile) -> bool {
        BUILT_IN.iter().any(|(it, _)| *it == language) || file.words.contains_key(&language)
    }

    pub(crate) fn of(languages: &[Language], file: &LintFile) -> Self {
        let built_in = BUILT_IN.map(|(language, text)| {
            let lists = LintWords::parse(text).value;
            (language, lists.expect("the built-in lists are TOML"))
        });
        let built_in = built_in.iter().map(|(language, lists)| (language, lists));
        let mut words = Self::default();
        for (_, lists) in (built_in.chain(&file.words)).filter(|(it, _)| languages.contains(it)) {
            words.particles.add(&lists.particles);
            words.compass.add(&lists.compass);
            words.doors.add(&lists.doors);
            words.travel.add(&lists.travel);
            words.warnings.add(&lists.warnings);
        }
        words
    }
}

impl List {
    fn add(&mut self, phrases: &[String]) {
        let plain = phrases.iter().map(|phrase| plain_words(phrase));
        self.0.extend(plain.filter(|it| !it.trim().is_empty()));
    }

    pub(crate) fn has(&self, plain_word: &str) -> bool {
        self.0.iter().any(|it| it.trim() == plain_word)
    }

    /// The first of its phrases that `text` holds.
    pub(crate) fn find_in(&self, text: &str) -> Option<&str> {
        let text = plain_words(text);
        Some(self.0.iter().find(|it| text.contains(*it))?.trim())
    }

    /// Those of its words that are keywords. What follows an apostrophe is not looked at: the `s`
    /// of "hermit's" is no point of the compass.
    pub(crate) fn among(&self, keywords: &[String]) -> Vec<String> {
        let words = keywords.iter().flat_map(|it| it.split_whitespace());
        let words =
            words.filter_map(|it| Some(plain_words(it).split_whitespace().next()?.to_owned()));
        words.filter(|word| self.has(word)).collect()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_built_in_lists_are_sound_and_whole() {
        for (_, text) in BUILT_IN {
            let parsed = LintWords::parse(text);
            assert!(parsed.problems.is_empty(), "{:?}", parsed.problems);
            let lists = parsed.value.unwrap().to_pairs();
            assert_eq!(lists.len(), LintWords::keys().len());
        }
    }
}
