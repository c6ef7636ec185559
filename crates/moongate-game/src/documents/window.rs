//! The pages as they are sent: those of the text, and what ClassicUO needs to show them.

use moongate_books::{LINES_PER_PAGE, MAX_PAGES, Page, TooManyPages, paginate_reserving};
use moongate_protocol::BookPage;

use super::text::Text;

/// A line of up to this many characters is taken to fit the width of a page.
const FITTING_LINE: usize = 30;
/// How many characters of a longer one go on each row, at least.
const WRAPPED_ROW: usize = 20;

pub(super) fn pages(text: &Text, is_editable: bool) -> Result<Vec<BookPage>, TooManyPages> {
    let mut pages = paginate_reserving(text.content, text.reserved_pages.unwrap_or(1))?;
    if is_editable {
        give_the_caret_rows(&mut pages);
    } else {
        make_room_for_wrapping(&mut pages);
    }
    let numbered = |(lines, number): (Page, u16)| BookPage { number, lines };
    Ok(pages.into_iter().zip(1..).map(numbered).collect())
}

/// ClassicUO finds the row of a click by counting characters other than line ends, and puts the
/// caret on the last page when they run out. Spaces there keep it on the page that was clicked.
fn give_the_caret_rows(pages: &mut [Page]) {
    if let Some(last) = pages.last_mut() {
        last.resize(LINES_PER_PAGE, " ".to_owned());
    }
}

/// ClassicUO wraps wide lines again, and never shows what that pushes past the last page.
fn make_room_for_wrapping(pages: &mut Vec<Page>) {
    let (mut pushed, mut rows) = (0, 0);
    for (page, start) in pages.iter().zip((0..).step_by(LINES_PER_PAGE)) {
        let widths = page.iter().map(|line| line.chars().count());
        let wide = widths.filter(|width| *width > FITTING_LINE);
        pushed += wide
            .map(|width| width.div_ceil(WRAPPED_ROW) - 1)
            .sum::<usize>();
        if !page.is_empty() {
            rows = start + page.len() + pushed;
        }
    }
    let needed = rows.div_ceil(LINES_PER_PAGE).clamp(pages.len(), MAX_PAGES);
    pages.resize(needed, Page::new());
}
