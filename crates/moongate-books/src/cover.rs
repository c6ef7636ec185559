/// The most UTF-8 bytes of a title on the cover of the client's book.
pub const COVER_TITLE_BYTES: usize = 60;
/// The most UTF-8 bytes of an author on the cover of the client's book.
pub const COVER_AUTHOR_BYTES: usize = 30;

/// As much of `title` as a cover shows, in whole characters.
pub fn cover_title(title: &str) -> &str {
    cut(title, COVER_TITLE_BYTES)
}

/// As much of `author` as a cover shows, in whole characters.
pub fn cover_author(author: &str) -> &str {
    cut(author, COVER_AUTHOR_BYTES)
}

/// The title to save when a player types `typed` on a cover. It may be empty.
///
/// The title names the item in tooltips, where `<`, `>` and `#` have a meaning, so they become
/// `(`, `)` and `-`. Control characters, outer spaces and what does not fit are dropped.
///
/// ```
/// assert_eq!(moongate_books::edited_title(" <b>Diary #2 "), "(b)Diary -2");
/// ```
pub fn edited_title(typed: &str) -> String {
    cleaned(typed, COVER_TITLE_BYTES)
}

/// The author to save when a player types `typed` on a cover, cleaned as by [`edited_title`].
pub fn edited_author(typed: &str) -> String {
    cleaned(typed, COVER_AUTHOR_BYTES)
}

fn cleaned(typed: &str, max_bytes: usize) -> String {
    let harmless = typed.chars().filter(|c| !c.is_control()).map(|c| match c {
        '<' => '(',
        '>' => ')',
        '#' => '-',
        other => other,
    });
    cut(harmless.collect::<String>().trim_start(), max_bytes)
        .trim_end()
        .to_owned()
}

fn cut(text: &str, max_bytes: usize) -> &str {
    &text[..text.floor_char_boundary(max_bytes)]
}
