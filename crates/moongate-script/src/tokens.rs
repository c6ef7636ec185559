//! Splits a script that compiles into words and signs, leaving out comments.

#[derive(Clone, Copy, Debug)]
pub(crate) struct Token<'a> {
    /// A string keeps its quotes, so it never passes for a name.
    pub(crate) text: &'a str,
    pub(crate) line: u32,
}

pub(crate) fn tokens(source: &str) -> Vec<Token<'_>> {
    let (mut rest, mut line, mut tokens) = (source, 1, Vec::new());
    while let Some(first) = rest.chars().next() {
        let is_comment = rest.starts_with("--");
        let until = |end: fn(char) -> bool| rest.find(end).unwrap_or(rest.len());
        let length = match first {
            _ if is_comment => long_bracket(&rest[2..])
                .map_or_else(|| until(|c| c == '\n' || c == '\r'), |length| length + 2),
            _ if first.is_ascii_whitespace() => until(|c| !c.is_ascii_whitespace()),
            _ if is_word(first) => until(|c| !is_word(c)),
            '"' | '\'' => quoted(rest, first),
            '[' => long_bracket(rest).unwrap_or(1),
            _ if ["==", "~=", "<=", ">=", "..", "::"]
                .iter()
                .any(|pair| rest.starts_with(pair)) =>
            {
                2
            }
            _ => first.len_utf8(),
        };
        let text;
        (text, rest) = rest.split_at(length);
        if !is_comment && !first.is_ascii_whitespace() {
            tokens.push(Token { text, line });
        }
        let breaks = text.matches('\n').count().max(text.matches('\r').count());
        line = line.saturating_add(breaks.try_into().unwrap_or(u32::MAX));
    }
    tokens
}

pub(crate) fn is_word(character: char) -> bool {
    character.is_ascii_alphanumeric() || character == '_'
}

/// The length of the `[==[ … ]==]` that `text` starts with.
fn long_bracket(text: &str) -> Option<usize> {
    let inside = text.strip_prefix('[')?;
    let level = &inside[..inside.len() - inside.trim_start_matches('=').len()];
    inside[level.len()..].strip_prefix('[')?;
    let close = format!("]{level}]");
    Some(text.find(&close)? + close.len())
}

fn quoted(text: &str, quote: char) -> usize {
    let mut characters = text.char_indices().skip(1);
    while let Some((index, character)) = characters.next() {
        if character == quote {
            return index + 1;
        }
        if character == '\\' {
            characters.next();
        }
    }
    text.len()
}
