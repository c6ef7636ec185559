//! A line for the screen, which no text can make into more than text.

const MAX_CHARACTERS: usize = 4096;

/// It holds no control character, and none that turns the direction of writing.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Line {
    tone: Tone,
    text: String,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Tone {
    Plain,
    Heading,
    Speech,
    Harm,
    /// The client's own remarks.
    Hint,
    /// Laid out in columns, and not to be wrapped.
    Drawing,
}

impl Line {
    pub fn new(tone: Tone, text: &str) -> Self {
        let harmless = |letter: char| match letter {
            '\t' | '\r' | '\n' | '\u{2028}' | '\u{2029}' => ' ',
            '\u{202A}'..='\u{202E}' | '\u{2066}'..='\u{2069}' => char::REPLACEMENT_CHARACTER,
            _ if letter.is_control() => char::REPLACEMENT_CHARACTER,
            _ => letter,
        };
        let text = text
            .trim_end()
            .chars()
            .take(MAX_CHARACTERS)
            .map(harmless)
            .collect();
        Self { tone, text }
    }

    pub fn tone(&self) -> Tone {
        self.tone
    }

    pub fn text(&self) -> &str {
        &self.text
    }
}

/// With a capital, to begin a sentence.
pub(crate) fn capitalised(text: &str) -> String {
    let mut letters = text.chars();
    let first = letters.next().into_iter().flat_map(char::to_uppercase);
    first.chain(letters).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn no_character_controls_the_terminal() {
        let line = Line::new(Tone::Plain, "a\x1b[2J\u{9b}1m\x07\r\u{202E}é");
        assert_eq!(line.text(), "a\u{FFFD}[2J\u{FFFD}1m\u{FFFD} \u{FFFD}é");
        for letter in '\0'..'\u{300}' {
            let line = Line::new(Tone::Plain, &format!("{letter}."));
            assert!(!line.text().contains(char::is_control), "{letter:?}");
        }
    }
}
