//! Bulletin boards. After [`OpenBoard`], the posts go to the client as the contents of a container,
//! and it asks for the summary of each.

use moongate_values::{Graphic, Serial};

use crate::wire::{
    Encoding, Fixed, Latin, Layout, Reader, Terminated, Utf8, Wire, Writer, put_count, wire_struct,
};
use crate::{ClientDecoder, Fault};

wire_struct! {
    /// 0x71/0: opens a board that the client can see, with no posts listed.
    pub struct OpenBoard {
        pub board: Serial,
        pub name: String as Fixed<Utf8, 22>,
        ..[0; 8]
    }

    /// 0x71/1: a row of the list. ClassicUO adds it at the end, whatever its thread.
    pub struct PostSummary {
        pub board: Serial,
        pub post: Serial,
        /// The first post of its thread, or none for that post itself.
        pub thread: Serial,
        pub author: String as Short<Utf8>,
        pub subject: String as Short<Utf8>,
        pub date: String as Short<Utf8>,
    }

    /// 0x71/2: opens a post. ClassicUO offers to remove it if `author` is the player's name, and
    /// otherwise to reply. It does not draw the author's figure, so that is always a plain man.
    pub struct PostText {
        pub board: Serial,
        pub post: Serial,
        pub author: String as Short<Latin>,
        pub subject: String as Short<Utf8>,
        pub date: String as Short<Latin>,
        [0x01, 0x90, 0, 0, 0] pub lines: Vec<String> as ShortLines,
    }

    /// 0x71/3: asks for a [`PostText`].
    #[derive(Copy)]
    pub struct PostTextRequest {
        pub board: Serial,
        pub post: Serial,
    }

    /// 0x71/4: asks for a [`PostSummary`].
    #[derive(Copy)]
    pub struct PostSummaryRequest {
        pub board: Serial,
        pub post: Serial,
    }

    /// 0x71/5: a new post, unchecked.
    pub struct WritePost {
        pub board: Serial,
        /// None for a new thread.
        pub reply_to: Serial,
        pub subject: String as Typed,
        pub lines: Vec<String> as TypedLines,
    }

    /// 0x71/6: asks to remove a post.
    #[derive(Copy)]
    pub struct RemovePost {
        pub board: Serial,
        pub post: Serial,
    }
}

impl PostSummary {
    /// When a contained item of this graphic is removed, the client takes its row out.
    pub const GRAPHIC: Graphic = Graphic(0x0EB0);
}

impl PostText {
    /// The bytes of a line, or of any other text.
    pub const MAX_LINE: usize = 254;
    pub const MAX_LINES: usize = 250;
}

/// A one-byte length, which counts the NUL, then the text.
struct Short<E>(E);

impl<E: Encoding> Layout<String> for Short<E> {
    fn put(text: &String, w: &mut Writer) {
        let mut bytes = Vec::new();
        let field = &mut Writer::new(&mut bytes, w.layouts);
        Terminated::<E, { PostText::MAX_LINE }>::put(text, field);
        low_byte(bytes.len()).put(w);
        w.bytes(&bytes);
    }

    fn get(r: &mut Reader) -> Result<String, Fault> {
        let length: u8 = r.get()?;
        r.take(length.into()).map(E::read)
    }
}

struct ShortLines;

impl Layout<Vec<String>> for ShortLines {
    fn put(lines: &Vec<String>, w: &mut Writer) {
        for line in put_count::<u8, _>(lines, PostText::MAX_LINES, w) {
            Short::<Utf8>::put(line, w);
        }
    }

    fn get(r: &mut Reader) -> Result<Vec<String>, Fault> {
        let count: u8 = r.get()?;
        r.many(count.into(), Short::<Utf8>::get)
    }
}

/// Like [`Short`], but only the NUL is believed: ClassicUO counts a subject in characters, not
/// bytes, and lets the length of a long paragraph overflow.
struct Typed;

type TypedText = Terminated<Utf8, { ClientDecoder::MAX_PACKET }>;

impl Layout<String> for Typed {
    fn put(text: &String, w: &mut Writer) {
        low_byte(text.len() + 1).put(w);
        TypedText::put(text, w);
    }

    fn get(r: &mut Reader) -> Result<String, Fault> {
        r.skip(&[0])?;
        TypedText::get(r)
    }
}

/// Their count overflows too, so they run to the end of the packet.
struct TypedLines;

impl Layout<Vec<String>> for TypedLines {
    fn put(lines: &Vec<String>, w: &mut Writer) {
        low_byte(lines.len()).put(w);
        for line in lines {
            Typed::put(line, w);
        }
    }

    fn get(r: &mut Reader) -> Result<Vec<String>, Fault> {
        r.skip(&[0])?;
        let mut lines = Vec::new();
        while !r.rest().is_empty() {
            lines.push(Typed::get(r)?);
        }
        Ok(lines)
    }
}

fn low_byte(count: usize) -> u8 {
    count.to_le_bytes()[0]
}
