use std::collections::BTreeMap;

use moongate_content::MessageFile;

use super::settings::ReadSettings;
use crate::files::{File, Place};
use crate::report::Report;
use crate::{Diagnostic, Location, Message};

const FOLDER: &str = "data/messages/";
const ENGLISH: &str = "eng";

/// The texts of one language. One that is malformed is `None`.
type Texts<'a> = BTreeMap<u32, (Place<'a>, Option<Message>)>;

/// The messages in the shard's language, with English in the gaps. Every language is checked.
pub(super) fn compile(settings: &ReadSettings, report: &mut Report<'_>) -> BTreeMap<u32, Message> {
    let files = report.files;
    let claimed = report.claim_where(|file| language_of(file).is_some());
    let read = report.read::<MessageFile>(&claimed);
    let mut languages: BTreeMap<&str, Texts<'_>> = BTreeMap::new();
    for (top, file) in &read {
        let texts = languages
            .entry(language_of(&files[top.file]).unwrap_or_default())
            .or_default();
        for (key, text) in &file.messages {
            add(texts, top.key("messages").key(key), key, text, report);
        }
    }
    // Without messages nothing is missing, and an unreadable file may hold what seems to be.
    if read.is_empty() || read.len() < claimed.len() {
        return BTreeMap::new();
    }
    let Some(english) = languages.remove(ENGLISH).filter(|texts| !texts.is_empty()) else {
        let message = "there are no English messages to fill the gaps of other languages";
        report.add(
            Diagnostic::error("missing-file", message)
                .at(Location::whole_file(format!("{FOLDER}{ENGLISH}.toml"))),
        );
        return BTreeMap::new();
    };
    for texts in languages.values() {
        check_translation(texts, &english, report);
    }
    let language = settings.values.language().to_ascii_lowercase();
    let chosen = languages.remove(language.as_str());
    if let Some(at) = settings
        .language_place(report)
        .filter(|_| chosen.is_none() && language != ENGLISH)
    {
        report.error(
            at,
            "missing-file",
            format!("`{FOLDER}` has no messages in `{language}`"),
        );
    }
    let texts = english.into_iter().chain(chosen.unwrap_or_default());
    texts
        .filter_map(|(id, (_, message))| Some((id, message?)))
        .collect()
}

/// The language of `<language>.toml` or `<language>/<any>.toml`.
fn language_of(file: &File) -> Option<&str> {
    let mut parts = file
        .key
        .strip_prefix(FOLDER)?
        .strip_suffix(".toml")?
        .split('/');
    parts.next().filter(|_| parts.count() <= 1)
}

fn add<'a>(texts: &mut Texts<'a>, at: Place<'a>, key: &str, text: &str, report: &mut Report<'_>) {
    let Ok(id) = key.trim().parse() else {
        report.error(
            at,
            "invalid-value",
            format!("a message's key must be a number, not `{key}`"),
        );
        return;
    };
    let message =
        Message::parse(text).inspect_err(|reason| _ = report.error(at, "invalid-text", *reason));
    if let Some((first, _)) = texts.insert(id, (at, message.ok())) {
        report.duplicate(at, first, format_args!("the message {id}"));
    }
}

fn check_translation(texts: &Texts<'_>, english: &Texts<'_>, report: &mut Report<'_>) {
    for (id, (at, message)) in texts {
        match (message, english.get(id)) {
            (_, None) => {
                _ = report.error(*at, "unknown-id", format!("English has no message {id}"))
            }
            (Some(message), Some((english_at, Some(english))))
                if message.values() > english.values() =>
            {
                let text = format!(
                    "this text uses `{{{}}}`, for which the English one gets no value",
                    message.values() - 1
                );
                report
                    .error(*at, "invalid-text", text)
                    .related(*english_at, "the English text");
            }
            _ => {}
        }
    }
}
