//! Finds keywords in speech, for clients that do not.

use moongate_content::KeywordFile;

use crate::Catalog;
use crate::report::Report;

/// Each phrase as [`words`] gives it, with its keyword; by keyword.
pub(crate) struct Keywords(Vec<(u16, String)>);

impl Keywords {
    pub(crate) fn compile(report: &mut Report<'_>) -> Self {
        let mut phrases = Vec::new();
        if let Some((top, file)) = report.optional::<KeywordFile>("data/keywords.toml") {
            for (at, keyword) in top.each("keyword", &file.keyword) {
                for (at, phrase) in at.each("phrases", &keyword.phrases) {
                    if !phrase.contains(char::is_alphanumeric) {
                        report.error(at, "invalid-value", "a phrase needs a letter or a digit");
                    }
                    phrases.push((keyword.id, words(phrase)));
                }
            }
        }
        phrases.sort();
        Self(phrases)
    }
}

impl Catalog {
    /// The keywords of `data/keywords.toml` that a line of speech holds, in ascending order.
    pub fn keywords_in(&self, speech: &str) -> Vec<u16> {
        let speech = words(speech);
        let found = self.keywords.0.iter().filter(|it| speech.contains(&it.1));
        let mut ids: Vec<_> = found.map(|(id, _)| *id).collect();
        ids.dedup();
        ids
    }
}

/// The words of a text in lower case, with one space before, between and after them.
fn words(text: &str) -> String {
    let words = text.split(|it: char| !it.is_alphanumeric());
    let words: Vec<_> = words.filter(|word| !word.is_empty()).collect();
    format!(" {} ", words.join(" ").to_lowercase())
}
