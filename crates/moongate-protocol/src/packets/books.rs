//! The client's own book window. Its text is UTF-8.

use moongate_values::Serial;

use crate::Fault;
use crate::wire::{
    Counted, Fixed, Layout, Measured, Reader, Terminated, Utf8, Wire, Writer, put_count,
    wire_struct,
};

type CoverText = Measured<Utf8, { OpenBook::MAX_COVER_TEXT }, 1, 1>;
type Line = Terminated<Utf8, { BookPage::MAX_LINE }>;

wire_struct! {
    /// 0xD4: opens a book. ClassicUO asks for the pages of a read-only book as they are turned to,
    /// but never for those of a writable one past the first.
    pub struct OpenBook {
        pub serial: Serial,
        [1] pub writable: bool,
        pub page_count: u16,
        pub title: String as CoverText,
        pub author: String as CoverText,
    }

    /// 0x93: the older form of [`OpenBook`], with less room on the cover.
    pub struct OpenFixedBook {
        pub serial: Serial,
        pub writable: bool,
        [1] pub page_count: u16,
        pub title: String as Fixed<Utf8, 60>,
        pub author: String as Fixed<Utf8, 30>,
    }

    /// 0x66: pages of a book that is open.
    pub struct BookPages {
        pub serial: Serial,
        pub pages: Vec<BookPage> as Counted<u16, { BookPages::MAX_PAGES }>,
    }

    /// 0x66 with a line count of 0xFFFF: asks for a page.
    #[derive(Copy)]
    pub struct BookPageRequest {
        pub serial: Serial,
        [0, 1] pub page: u16,
        ..[0xFF; 2]
    }

    /// 0x66: pages that the player changed. Their numbers and lines are unchecked.
    pub struct WriteBookPages {
        pub serial: Serial,
        pub pages: Vec<BookPage> as Counted<u16, { BookPages::MAX_PAGES }>,
    }

    /// 0xD4, or 0x93 for an [`OpenFixedBook`]: the cover as the player changed it, unchecked.
    pub struct WriteBookCover {
        pub serial: Serial,
        [0; 4] pub title: String as CoverText,
        pub author: String as CoverText,
    }
}

impl OpenBook {
    /// The bytes of a title or an author.
    pub const MAX_COVER_TEXT: usize = 255;
}

impl BookPages {
    /// A longer book goes in several packets.
    pub const MAX_PAGES: usize = 16;
}

impl BookPageRequest {
    pub(crate) fn is_in(body: &[u8]) -> bool {
        body.get(8..10) == Some(&[0xFF; 2])
    }
}

impl WriteBookCover {
    pub(crate) fn get_fixed(r: &mut Reader) -> Result<Self, Fault> {
        let OpenFixedBook {
            serial,
            title,
            author,
            ..
        } = r.get()?;
        Ok(Self {
            serial,
            title,
            author,
        })
    }
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct BookPage {
    /// Counted from 1.
    pub number: u16,
    pub lines: Vec<String>,
}

impl BookPage {
    /// The lines that a page shows. Further ones spill into the next page.
    pub const LINES: usize = 8;
    /// The lines that are sent. A page that arrives with more is malformed.
    pub const MAX_LINES: usize = 12;
    /// The bytes of a line that are sent: 80 characters of any script.
    pub const MAX_LINE: usize = 320;
}

impl Wire for BookPage {
    fn put(&self, w: &mut Writer) {
        self.number.put(w);
        for line in put_count::<u16, _>(&self.lines, Self::MAX_LINES, w) {
            Line::put(line, w);
        }
    }

    fn get(r: &mut Reader) -> Result<Self, Fault> {
        let (number, count) = (r.get()?, usize::from(r.get::<u16>()?));
        if count > Self::MAX_LINES {
            return Err(Fault::TooMany);
        }
        Ok(Self {
            number,
            lines: r.many(count, Line::get)?,
        })
    }
}
