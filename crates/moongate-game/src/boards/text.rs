//! The words of a post, from the client and back to it.

use moongate_protocol::PostText;

use crate::messages::Message;
use crate::speech::one_line;

pub(super) const MAX_BYTES: usize = 4096;
pub(super) const MAX_LINES: usize = 100;
/// Of any script, so many fit the packet's field.
const MAX_SUBJECT_CHARACTERS: usize = 60;

/// The subject and the text to save. A post without a subject goes by its first line.
pub(super) fn tidy(subject: &str, lines: &[String]) -> Result<(String, String), Message> {
    let plain = |line: &String| line.replace(char::is_control, " ").trim_end().to_owned();
    let text = lines.iter().map(plain).collect::<Vec<_>>().join("\n");
    let text = text.trim_matches('\n');
    if text.len() > MAX_BYTES || text.lines().count() > MAX_LINES {
        return Err(Message::PostTooLong);
    }
    let mut subjects = ([subject].into_iter().chain(text.lines()))
        .map(|line| one_line(line, MAX_SUBJECT_CHARACTERS));
    let subject = subjects.find(|subject| !subject.is_empty());
    Ok((subject.ok_or(Message::PostEmpty)?, text.to_owned()))
}

/// The client sends a paragraph as one line, but takes only short lines back.
pub(super) fn lines(text: &str) -> Vec<String> {
    let mut lines = Vec::new();
    for mut rest in text.lines() {
        while rest.len() > PostText::MAX_LINE {
            let fitting = &rest[..rest.floor_char_boundary(PostText::MAX_LINE)];
            let end = fitting.rfind(' ').map_or(fitting.len(), |space| space + 1);
            lines.push(rest[..end].to_owned());
            rest = &rest[end..];
        }
        lines.push(rest.to_owned());
    }
    lines
}
