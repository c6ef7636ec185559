//! Windows that the server lays out.

use std::io::{Read, Write};

use flate2::Compression;
use flate2::read::ZlibDecoder;
use flate2::write::ZlibEncoder;
use moongate_values::Serial;

use crate::wire::{
    Counted, Encoding, Layout, Measured, Reader, Utf8, Utf16Be, Wire, Writer, wire_struct,
};
use crate::{Fault, Layouts};

wire_struct! {
    /// 0xDD: opens a gump, or replaces the open one with the same sender and id.
    pub struct Gump {
        /// With 0, ClassicUO's buttons are dead.
        pub sender: Serial,
        /// With 0, ClassicUO sends no reply on closing.
        pub id: u32,
        pub x: i32,
        pub y: i32,
        pub content: GumpContent,
    }

    /// 0xBF/0x04: closes the gumps with this id.
    #[derive(Copy)]
    pub struct CloseGump {
        pub id: u32,
        /// The client replies as if this button were pressed. With 0, ClassicUO sends no reply.
        pub button: u32,
    }

    /// 0xB1: answers a [`Gump`]. Nothing says that the gump was sent or had these controls.
    pub struct GumpReply {
        pub sender: Serial,
        pub id: u32,
        /// 0 when the gump was closed.
        pub button: u32,
        /// The check boxes and radio buttons that are on.
        pub switches: Vec<u32> as Counted<u32, { GumpReply::MAX_SWITCHES }>,
        pub entries: Vec<GumpEntry> as Entries,
    }

    /// What stands in a text field of a gump.
    pub struct GumpEntry {
        pub id: u16,
        pub text: String as Measured<Utf16Be, { GumpEntry::MAX_TEXT }, 2>,
    }
}

impl GumpReply {
    pub const MAX_SWITCHES: usize = 4096;
    pub const MAX_ENTRIES: usize = 1024;

    /// A click on a virtue's picture ends after the button.
    pub(crate) fn get_short_or_whole(r: &mut Reader) -> Result<Self, Fault> {
        if r.rest().len() != 12 {
            return r.get();
        }
        Ok(Self {
            sender: r.get()?,
            id: r.get()?,
            button: r.get()?,
            switches: Vec::new(),
            entries: Vec::new(),
        })
    }
}

impl GumpEntry {
    /// The UTF-16 units that an honest client sends.
    pub const MAX_TEXT: usize = 239;
}

/// Text fields. Few are full in a real gump, so it is their bytes that are limited on writing.
struct Entries;

impl Entries {
    const MAX_BYTES: usize = 40_000;
}

impl Layout<Vec<GumpEntry>> for Entries {
    fn put(entries: &Vec<GumpEntry>, w: &mut Writer) {
        w.zeros(4);
        let start = w.position();
        let mut count = 0;
        while let Some(entry) = entries.get(count)
            && count < GumpReply::MAX_ENTRIES
            && w.position() - start < Self::MAX_BYTES
        {
            entry.put(w);
            count += 1;
        }
        w.patch_length(start - 2, count);
    }

    fn get(r: &mut Reader) -> Result<Vec<GumpEntry>, Fault> {
        Counted::<u32, { GumpReply::MAX_ENTRIES }>::get(r)
    }
}

/// A gump's layout and texts, compressed and known to fit in a packet.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct GumpContent {
    layout: String,
    texts: Vec<String>,
    packed: Vec<u8>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
pub enum GumpTooLarge {
    #[error(
        "a text of the gump has more than {} characters",
        GumpContent::MAX_TEXT
    )]
    Text,
    #[error(
        "the gump's layout or its texts take more than {} bytes",
        GumpContent::MAX_PLAIN
    )]
    Plain,
    #[error(
        "the gump takes more than {} bytes when compressed",
        GumpContent::MAX_PACKED
    )]
    Packed,
}

type GumpText = Measured<Utf16Be, { GumpContent::MAX_TEXT }, 2>;

impl GumpContent {
    /// The UTF-16 units of one text.
    pub const MAX_TEXT: usize = 65_535;
    /// The bytes of the layout, and of all texts together, before compression.
    pub const MAX_PLAIN: usize = 1 << 20;
    /// The bytes of both after compression: what a packet has room for.
    pub const MAX_PACKED: usize = 65_535 - 19;

    /// `layout` is commands such as `{ text 10 20 0 0 }`, which name `texts` by their index.
    pub fn new(layout: String, texts: Vec<String>) -> Result<Self, GumpTooLarge> {
        let mut plain_texts = Vec::new();
        for text in &texts {
            if text.encode_utf16().nth(Self::MAX_TEXT).is_some() {
                return Err(GumpTooLarge::Text);
            }
            GumpText::put(text, &mut Writer::new(&mut plain_texts, Layouts::NEWEST));
            if plain_texts.len() > Self::MAX_PLAIN {
                return Err(GumpTooLarge::Plain);
            }
        }
        if layout.len() >= Self::MAX_PLAIN {
            return Err(GumpTooLarge::Plain);
        }
        let mut plain_layout = layout.replace('\0', "").into_bytes();
        plain_layout.push(0);

        let mut packed = Vec::new();
        let w = &mut Writer::new(&mut packed, Layouts::NEWEST);
        pack(&plain_layout, w);
        put_size(texts.len(), w);
        if texts.is_empty() {
            put_size(0, w);
        } else {
            pack(&plain_texts, w);
        }
        if packed.len() > Self::MAX_PACKED {
            return Err(GumpTooLarge::Packed);
        }
        Ok(Self {
            layout,
            texts,
            packed,
        })
    }

    pub fn layout(&self) -> &str {
        &self.layout
    }

    pub fn texts(&self) -> &[String] {
        &self.texts
    }
}

impl Wire for GumpContent {
    fn put(&self, w: &mut Writer) {
        w.bytes(&self.packed);
    }

    fn get(r: &mut Reader) -> Result<Self, Fault> {
        let packed = r.rest().to_vec();
        let layout = Utf8::read(&unpack(r)?);
        let texts = match get_size(r)? {
            0 => Vec::new(),
            count => Reader::new(&unpack(r)?, r.layouts).many(count, GumpText::get)?,
        };
        Ok(Self {
            layout,
            texts,
            packed,
        })
    }
}

fn pack(plain: &[u8], w: &mut Writer) {
    let mut encoder = ZlibEncoder::new(Vec::new(), Compression::default());
    let packed = encoder.write_all(plain).and_then(|()| encoder.finish());
    let packed = packed.expect("writing to memory does not fail");
    // The first size counts the second.
    put_size(packed.len() + 4, w);
    put_size(plain.len(), w);
    w.bytes(&packed);
}

fn unpack(r: &mut Reader) -> Result<Vec<u8>, Fault> {
    const DAMAGED: Fault = Fault::Invalid("compressed block");
    let packed_size = get_size(r)?.checked_sub(4).ok_or(DAMAGED)?;
    let plain_size = get_size(r)?;
    let mut plain = Vec::new();
    let mut decoder = ZlibDecoder::new(r.take(packed_size)?).take(plain_size as u64 + 1);
    match decoder.read_to_end(&mut plain) {
        Ok(size) if size == plain_size => Ok(plain),
        _ => Err(DAMAGED),
    }
}

fn put_size(size: usize, w: &mut Writer) {
    u32::try_from(size)
        .expect("a gump's sizes were checked")
        .put(w);
}

fn get_size(r: &mut Reader) -> Result<usize, Fault> {
    let size = usize::try_from(r.get::<u32>()?).ok();
    size.filter(|size| *size <= GumpContent::MAX_PLAIN)
        .ok_or(Fault::TooMany)
}
