//! The client's built-in questions: context menus, prompts and the hue picker.

use moongate_values::{Graphic, Hue, Serial};

use crate::wire::{Counted, Layout, Reader, ToEnd, Utf16Le, Wire, Writer, wire_flags, wire_struct};
use crate::{Fault, Language, MAX_SPEECH};

wire_struct! {
    /// 0xBF/0x13: asks for the [`ContextMenu`] of an item or a mobile.
    #[derive(Copy)]
    pub struct ContextMenuRequest {
        pub serial: Serial,
    }

    /// 0xBF/0x14: the menu of an item or a mobile.
    pub struct ContextMenu {
        pub serial: Serial,
        pub entries: Vec<MenuEntry> as Counted<u8, { ContextMenu::MAX_ENTRIES }>,
    }

    /// An entry of a [`ContextMenu`].
    #[derive(Copy)]
    pub struct MenuEntry {
        pub cliloc: u32,
        /// Comes back in the [`ContextMenuReply`].
        pub index: u16,
        pub flags: MenuFlags,
    }

    /// 0xBF/0x15: the choice from a [`ContextMenu`].
    #[derive(Copy)]
    pub struct ContextMenuReply {
        pub serial: Serial,
        pub index: u16,
    }

    /// 0xC2: makes the next line that the player types a [`PromptReply`]. It shows no question.
    #[derive(Copy)]
    pub struct Prompt {
        pub serial: Serial,
        pub id: u32,
        ..[0; 10]
    }

    /// 0x95: opens the hue picker. Closing it sends nothing.
    #[derive(Copy)]
    pub struct HuePicker {
        /// Comes back in the [`HueReply`]. With 0, ClassicUO sends no reply.
        pub id: u32,
        /// The item shown as a sample.
        [0; 2] pub graphic: Graphic,
    }

    /// 0x95: the choice from a [`HuePicker`], unchecked.
    #[derive(Copy)]
    pub struct HueReply {
        pub id: u32,
        [0; 2] pub hue: Hue,
    }
}

wire_flags! {
    pub struct MenuFlags: u16 {
        const DISABLED = 0x01;
    }
}

impl ContextMenu {
    pub const MAX_ENTRIES: usize = 255;
}

/// 0xC2: answers a [`Prompt`].
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct PromptReply {
    pub serial: Serial,
    pub id: u32,
    pub language: Language,
    /// `None` if the player cancelled.
    pub text: Option<String>,
}

type PromptText = ToEnd<Utf16Le, MAX_SPEECH>;

impl Wire for PromptReply {
    fn put(&self, w: &mut Writer) {
        self.serial.put(w);
        self.id.put(w);
        u32::from(self.text.is_some()).put(w);
        self.language.put(w);
        if let Some(text) = &self.text {
            PromptText::put(text, w);
        }
    }

    fn get(r: &mut Reader) -> Result<Self, Fault> {
        let (serial, id, answered, language) = (r.get()?, r.get()?, r.get::<u32>()?, r.get()?);
        let text = (answered != 0).then(|| PromptText::get(r)).transpose()?;
        Ok(Self {
            serial,
            id,
            language,
            text,
        })
    }
}
