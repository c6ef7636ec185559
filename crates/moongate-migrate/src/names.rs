//! Ids and file names made from what a source calls things.

use moongate_values::{MapId, Named};

/// Leaves room for a suffix and the extension under every file system's 255 bytes.
const MAX_FILE_NAME: usize = 100;

/// `oldOakStaff` and `Old oak-staff` as `old_oak_staff`. Only ASCII letters and digits are kept,
/// and an apostrophe does not split a word.
pub fn snake_case(name: &str) -> String {
    let letters: Vec<char> = name.chars().filter(|c| !matches!(c, '\'' | '’')).collect();
    let mut snake = String::with_capacity(name.len() + 4);
    for (index, &letter) in letters.iter().enumerate() {
        if !letter.is_ascii_alphanumeric() {
            continue;
        }
        let before = letters[..index].last().copied().unwrap_or(' ');
        let ends_capitals = before.is_ascii_uppercase()
            && letters.get(index + 1).is_some_and(char::is_ascii_lowercase);
        let starts_word = !before.is_ascii_alphanumeric()
            || (letter.is_ascii_uppercase() && (before.is_ascii_lowercase() || ends_capitals));
        if starts_word && !snake.is_empty() {
            snake.push('_');
        }
        snake.push(letter.to_ascii_lowercase());
    }
    snake
}

/// `name` as the name of a file, less its extension, or of a folder: in snake case, and usable on
/// every system.
pub fn file_name(name: &str) -> String {
    let mut name = snake_case(name);
    name.truncate(MAX_FILE_NAME);
    if name.is_empty() {
        name.push_str("unnamed");
    } else if is_device(&name) {
        name.push('_');
    }
    name
}

/// What files and folders call a map: `termur`.
pub fn map_folder(map: MapId) -> String {
    map.name().replace('_', "")
}

/// Whether `path` stays under the folder that it starts from, and can be made on every system.
pub(crate) fn is_portable(path: &str) -> bool {
    let is_plain = |c: char| c.is_ascii_alphanumeric() || matches!(c, '_' | '-' | '.');
    path.split('/').all(|part| {
        let stem = part.split('.').next().unwrap_or_default();
        !stem.is_empty() && !is_device(stem) && !part.ends_with('.') && part.chars().all(is_plain)
    })
}

/// Windows keeps these names for devices, whatever the extension.
fn is_device(stem: &str) -> bool {
    matches!(
        stem.to_ascii_lowercase().as_bytes(),
        b"con"
            | b"prn"
            | b"aux"
            | b"nul"
            | [b'c', b'o', b'm', b'0'..=b'9']
            | [b'l', b'p', b't', b'0'..=b'9']
    )
}

/// `text` with its control characters written out, so that it stays on one line.
pub(crate) fn one_line(text: &str) -> String {
    let mut line = String::with_capacity(text.len());
    for character in text.chars() {
        if character.is_control() {
            line.extend(character.escape_default());
        } else {
            line.push(character);
        }
    }
    line
}
