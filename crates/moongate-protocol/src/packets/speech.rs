//! What is said, and messages from the server.

use moongate_values::{Hue, Serial};

use crate::wire::{
    Fixed, Latin, Layout, Reader, Terminated, ToEnd, Utf8, Utf16Be, Utf16Le, Wire, Writer,
    wire_enum, wire_flags, wire_struct,
};
use crate::{Fault, Language};

/// The most code units of a message's text, or of its arguments, that are sent.
pub const MAX_SPEECH: usize = 2048;

wire_enum! {
    /// How a text is shown. A client may claim any kind; an unknown one reads as regular.
    pub enum SpeechKind {
        Regular = 0,
        /// In the corner of the screen.
        System = 1,
        Emote = 2,
        /// The name above what was clicked.
        Label = 6,
        Focus = 7,
        Whisper = 8,
        Yell = 9,
        Spell = 10,
        Guild = 13,
        Alliance = 14,
        Command = 15,
    } else Regular
}

wire_flags! {
    pub struct AffixFlags: u8 {
        /// The affix stands before the cliloc's text, not after it.
        const PREPEND = 0x01;
        const SYSTEM = 0x02;
    }
}

wire_struct! {
    /// Whom a text comes from, and how it looks.
    #[derive(Copy)]
    pub struct Voice {
        pub serial: Serial,
        /// The speaker's body or graphic.
        pub body: u16,
        pub kind: SpeechKind,
        pub hue: Hue,
        pub font: u16,
    }

    /// 0xAE: text in any script.
    pub struct Speech {
        pub voice: Voice,
        pub language: Language,
        // ClassicUO reads this name up to a NUL, so the field's last byte is kept for one.
        pub name: String as Fixed<Latin, 29>,
        [0] pub text: String as Terminated<Utf16Be, MAX_SPEECH>,
    }

    /// 0xC1: a text of the client's own, by its number.
    pub struct ClilocSpeech {
        pub voice: Voice,
        pub cliloc: u32,
        pub name: String as Fixed<Latin, 30>,
        /// Separated by tabs. The client looks up `#123` as a cliloc.
        pub arguments: String as ToEnd<Utf16Le, MAX_SPEECH>,
    }

    /// 0xCC: a [`ClilocSpeech`] with text of the server's before or after it.
    pub struct AffixedClilocSpeech {
        pub voice: Voice,
        pub cliloc: u32,
        pub flags: AffixFlags,
        pub name: String as Fixed<Latin, 30>,
        pub affix: String as Terminated<Latin, MAX_SPEECH>,
        pub arguments: String as ToEnd<Utf16Be, MAX_SPEECH>,
    }
}

impl Voice {
    /// The font that clients speak in.
    pub const FONT: u16 = 3;
    /// The colour in which the server names a room that the player has entered.
    pub const ROOM_NAME_HUE: Hue = Hue(0x0035);

    /// The server's own voice: grey, in the corner of the screen.
    pub const SYSTEM: Self = Self {
        serial: Serial(u32::MAX),
        body: u16::MAX,
        kind: SpeechKind::Regular,
        hue: Hue(0x03B2),
        font: Self::FONT,
    };
}

impl Speech {
    /// A message in the server's own voice.
    pub fn system(text: impl Into<String>) -> Self {
        Self {
            voice: Voice::SYSTEM,
            language: Language::ENGLISH,
            name: "System".to_owned(),
            text: text.into(),
        }
    }
}

/// 0xAD, or 0x03 in Windows-1252: the player says something.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Speak {
    pub kind: SpeechKind,
    pub hue: Hue,
    pub font: u16,
    pub language: Language,
    /// The entries of the client's `speech.mul` that match the text, 12 bits each.
    pub keywords: Vec<u16>,
    /// As it came: it may be empty or very long, and hold control characters.
    pub text: String,
}

impl Speak {
    pub const MAX_KEYWORDS: usize = 255;
    /// Added to the kind when keywords come first and the text is UTF-8.
    const WITH_KEYWORDS: u8 = 0xC0;

    pub(crate) fn get_latin(r: &mut Reader) -> Result<Self, Fault> {
        Ok(Self {
            kind: SpeechKind::from_byte(r.get::<u8>()? & !Self::WITH_KEYWORDS)?,
            hue: r.get()?,
            font: r.get()?,
            language: Language::ENGLISH,
            keywords: Vec::new(),
            text: ToEnd::<Latin, MAX_SPEECH>::get(r)?,
        })
    }
}

impl Wire for Speak {
    fn put(&self, w: &mut Writer) {
        let plain = self.keywords.is_empty();
        (self.kind as u8 | if plain { 0 } else { Self::WITH_KEYWORDS }).put(w);
        self.hue.put(w);
        self.font.put(w);
        self.language.put(w);
        if plain {
            ToEnd::<Utf16Be, MAX_SPEECH>::put(&self.text, w);
        } else {
            Keywords::put(&self.keywords, w);
            ToEnd::<Utf8, MAX_SPEECH>::put(&self.text, w);
        }
    }

    fn get(r: &mut Reader) -> Result<Self, Fault> {
        let (kind, hue, font, language) = (r.get::<u8>()?, r.get()?, r.get()?, r.get()?);
        let (keywords, text) = if kind & Self::WITH_KEYWORDS == 0 {
            (Vec::new(), ToEnd::<Utf16Be, MAX_SPEECH>::get(r)?)
        } else {
            (Keywords::get(r)?, ToEnd::<Utf8, MAX_SPEECH>::get(r)?)
        };
        let kind = SpeechKind::from_byte(kind & !Self::WITH_KEYWORDS)?;
        Ok(Self {
            kind,
            hue,
            font,
            language,
            keywords,
            text,
        })
    }
}

/// A count and the keywords, 12 bits each, padded to a whole byte.
struct Keywords;

impl Layout<Vec<u16>> for Keywords {
    fn put(keywords: &Vec<u16>, w: &mut Writer) {
        let count = u8::try_from(keywords.len()).unwrap_or(u8::MAX);
        let mut numbers = [count.into()]
            .into_iter()
            .chain(keywords.iter().copied().take(count.into()))
            .map(|number: u16| u32::from(number & 0xFFF));
        while let Some(first) = numbers.next() {
            let second = numbers.next();
            let bytes = (first << 20 | second.unwrap_or(0) << 8).to_be_bytes();
            w.bytes(&bytes[..if second.is_some() { 3 } else { 2 }]);
        }
    }

    fn get(r: &mut Reader) -> Result<Vec<u16>, Fault> {
        let number = |bytes: &[u8], index: usize| {
            let pair = bytes.get(index * 3 / 2..).and_then(<[u8]>::first_chunk);
            let pair = u16::from_be_bytes(*pair.ok_or(Fault::TooShort)?);
            Ok(if index.is_multiple_of(2) {
                pair >> 4
            } else {
                pair & 0xFFF
            })
        };
        let count = usize::from(number(r.rest(), 0)?);
        if count > Speak::MAX_KEYWORDS {
            return Err(Fault::TooMany);
        }
        let bytes = r.take(((count + 1) * 3).div_ceil(2))?;
        (1..=count).map(|index| number(bytes, index)).collect()
    }
}
