use crate::Field;
use crate::text::{utf16_len, with_plain_line_ends};

/// The lines on one page of the client's book.
pub const LINES_PER_PAGE: usize = 8;
/// The most UTF-16 units on one line.
pub const MAX_LINE_UNITS: usize = 79;
/// The most pages in a book.
pub const MAX_PAGES: usize = 255;

/// The lines of one page.
pub type Page = Vec<String>;

/// A text does not fit in a book.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[error("the text needs {needed} pages, and a book holds {MAX_PAGES}")]
#[non_exhaustive]
pub struct TooManyPages {
    /// The pages that it would fill.
    pub needed: usize,
}

/// Why a player's edit was refused whole.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum EditError {
    /// The book has no page of this number.
    #[error("the book has no page {0}")]
    NoSuchPage(usize),
    /// A page has more than [`LINES_PER_PAGE`] lines.
    #[error("a page holds {LINES_PER_PAGE} lines")]
    TooManyLines,
    /// A line has more than [`MAX_LINE_UNITS`] units.
    #[error("a line holds {MAX_LINE_UNITS} UTF-16 units")]
    LineTooLong,
    /// A line holds a control character other than a tab.
    #[error("a line holds a control character")]
    ControlCharacter,
    /// The whole text would pass the limit of [`Field::Content`].
    #[error("a book holds {} UTF-16 units", Field::Content.max_units())]
    BookFull,
    /// The saved text does not fit in a book.
    #[error(transparent)]
    TooManyPages(#[from] TooManyPages),
}

/// Lays `content` out as the pages of the client's book. There is always at least one.
///
/// - An empty line is a page break; a line of one space is a blank line within a page.
/// - Line ends at the end of the text add nothing.
/// - A page of more than [`LINES_PER_PAGE`] lines goes on to the next.
/// - A line of more than [`MAX_LINE_UNITS`] units breaks at its last space within the limit, which
///   is dropped, or else at the limit, between characters.
///
/// # Errors
///
/// The text needs more than [`MAX_PAGES`] pages.
pub fn paginate(content: &str) -> Result<Vec<Page>, TooManyPages> {
    let content = with_plain_line_ends(content);
    let mut pages = Vec::new();
    let mut page = Page::new();
    for mut rest in content.trim_end_matches('\n').split_terminator('\n') {
        if rest.is_empty() {
            pages.push(std::mem::take(&mut page));
        }
        while !rest.is_empty() {
            if page.len() == LINES_PER_PAGE {
                pages.push(std::mem::take(&mut page));
            }
            let (line, after) = break_line(rest);
            page.push(line.to_owned());
            rest = after;
        }
    }
    pages.push(page);
    if pages.len() > MAX_PAGES {
        return Err(TooManyPages {
            needed: pages.len(),
        });
    }
    Ok(pages)
}

/// The pages of a writable book: those of [`paginate`], then empty ones up to `reserved`.
///
/// # Errors
///
/// The text needs more than [`MAX_PAGES`] pages.
pub fn paginate_reserving(content: &str, reserved: u8) -> Result<Vec<Page>, TooManyPages> {
    let mut pages = paginate(content)?;
    pages.resize(pages.len().max(reserved.into()), Page::new());
    Ok(pages)
}

/// The text to save after a player rewrites some pages of a writable book.
///
/// `content` is the saved text and `reserved` the book's least number of pages. Each edit is a
/// page's number, from 1, and all its lines. [`paginate`] turns the result back into the same
/// pages, except that a blank line comes back as one space and those that end a page are gone.
///
/// ```
/// let saved = moongate_books::edit_pages("Day one", 20, [(3, &["Day two", "", "Rain"][..])])?;
/// assert_eq!(saved, "Day one\n\n\nDay two\n \nRain");
/// # Ok::<(), moongate_books::EditError>(())
/// ```
///
/// # Errors
///
/// An edit passes one of the client's limits, or the book is full.
pub fn edit_pages<'a, Line: AsRef<str> + 'a>(
    content: &str,
    reserved: u8,
    edits: impl IntoIterator<Item = (usize, &'a [Line])>,
) -> Result<String, EditError> {
    let mut pages = paginate_reserving(content, reserved)?;
    for (number, lines) in edits {
        let page = number.checked_sub(1).and_then(|index| pages.get_mut(index));
        let page = page.ok_or(EditError::NoSuchPage(number))?;
        if lines.len() > LINES_PER_PAGE {
            return Err(EditError::TooManyLines);
        }
        *page = lines
            .iter()
            .map(|line| typed_line(line.as_ref()))
            .collect::<Result<_, _>>()?;
    }
    let saved = join(&pages);
    if utf16_len(&saved) > Field::Content.max_units() {
        return Err(EditError::BookFull);
    }
    Ok(saved)
}

/// The first line of `text` and what follows it.
fn break_line(text: &str) -> (&str, &str) {
    let mut units = 0;
    let mut last_space = None;
    let mut seen_word = false;
    for (at, c) in text.char_indices() {
        if c != ' ' {
            seen_word = true;
        } else if seen_word {
            last_space = Some(at);
        }
        units += c.len_utf16();
        if units > MAX_LINE_UNITS {
            return match last_space {
                Some(space) => (&text[..space], &text[space + 1..]),
                None => text.split_at(at),
            };
        }
    }
    (text, "")
}

fn typed_line(line: &str) -> Result<String, EditError> {
    if utf16_len(line) > MAX_LINE_UNITS {
        return Err(EditError::LineTooLong);
    }
    if line.chars().any(|c| c.is_control() && c != '\t') {
        return Err(EditError::ControlCharacter);
    }
    Ok(line.to_owned())
}

fn join(pages: &[Page]) -> String {
    let mut text = String::new();
    for page in pages {
        let used = page
            .iter()
            .rposition(|line| !line.trim_matches(' ').is_empty());
        for line in &page[..used.map_or(0, |last| last + 1)] {
            // An empty line would be read back as a page break.
            text.push_str(if line.is_empty() { " " } else { line });
            text.push('\n');
        }
        text.push('\n');
    }
    text.truncate(text.trim_end_matches('\n').len());
    text
}
