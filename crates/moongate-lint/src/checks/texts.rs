//! The keywords and descriptions of items and NPCs.

use moongate_templates::plain_words;

use crate::findings::{Findings, listed};
use crate::rules::texts::*;
use crate::subject::Subject;
use crate::words::Words;

pub(super) fn check_keywords(
    subject: &Subject<'_>,
    name: Option<&str>,
    keywords: &[String],
    words: &Words,
    findings: &mut Findings<'_>,
) {
    let (name, known) = (
        plain_words(name.unwrap_or_default()),
        plain_words(&keywords.join(" ")),
    );
    let is_known = |word: &str| known.split_whitespace().any(|it| it == word);
    let missing = (name.split_whitespace())
        .filter(|word| word.contains(char::is_alphabetic))
        .filter(|word| !words.particles.has(word) && !is_known(word));
    let missing = listed(missing);
    if !missing.is_empty() {
        let fault = format!("has {missing} in its name and not among its keywords");
        findings.add(MISSING_KEYWORD, subject, "keywords", fault);
    }
    let particles = words.particles.among(keywords);
    if !particles.is_empty() {
        let fault = format!("has {} among its keywords", listed(particles));
        findings.add(ARTICLE_KEYWORD, subject, "keywords", fault);
    }
}

pub(super) fn check_full_stop(
    subject: &Subject<'_>,
    key: &str,
    text: Option<&str>,
    findings: &mut Findings<'_>,
) {
    let closes = |it: char| it.is_whitespace() || "\"')»”’".contains(it);
    let text = text.unwrap_or_default().trim_end_matches(closes);
    if !text.is_empty() && !text.ends_with(['.', '!', '?', '…']) {
        findings.add(
            NO_FULL_STOP,
            subject,
            key,
            format!("has no full stop after its `{key}`"),
        );
    }
}
