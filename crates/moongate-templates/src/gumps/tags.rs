//! Every element of a gump, with its attributes.

use self::AttributeKind::{Content, Flag, Id, Name, Number, Text};

/// An attribute of an element.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Attribute {
    /// As it is written.
    pub name: &'static str,
    /// What it holds.
    pub kind: AttributeKind,
    /// Whether the element is wrong without it.
    pub is_required: bool,
    /// What it means.
    pub summary: &'static str,
}

/// What an attribute holds.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum AttributeKind {
    /// A whole number from the first to the second, or a placeholder.
    Number(i32, i32),
    /// A whole number from the first to the second.
    Id(i32, i32),
    /// True or false, or a placeholder.
    Flag,
    /// Lower-case letters, digits and `_`, with no digit first.
    Name,
    /// Text with placeholders.
    Text,
    /// What the element shows. In XML it stands between the tags and is no attribute.
    Content,
}

macro_rules! tags {
    ($($(#[doc = $summary:literal])+ $tag:ident $name:literal [$($attribute:expr),* $(,)?])+) => {
        /// A kind of element.
        #[derive(Clone, Copy, Debug, PartialEq, Eq)]
        #[non_exhaustive]
        pub enum Tag {
            $($(#[doc = $summary])+ $tag,)+
        }

        impl Tag {
            /// Every kind.
            pub const ALL: &[Self] = &[$(Self::$tag),+];

            /// As it is written.
            pub const fn name(self) -> &'static str {
                match self {
                    $(Self::$tag => $name,)+
                }
            }

            /// What it shows or does.
            pub const fn summary(self) -> &'static str {
                match self {
                    $(Self::$tag => concat!($($summary),+).trim_ascii_start(),)+
                }
            }

            /// All that it takes.
            pub const fn attributes(self) -> &'static [Attribute] {
                match self {
                    $(Self::$tag => const { &[$($attribute),*] },)+
                }
            }
        }
    };
}

tags! {
    /// A window. What stands directly in it shows on every page.
    Gump "gump" [
        required("id", Name, "The name of the gump, of its file and of its script."),
        optional("x", COORDINATE, "Pixels from the left of the screen, when it first opens."),
        optional("y", COORDINATE, "Pixels from the top of the screen, when it first opens."),
        optional("closable", Flag, "Whether a right click closes it. True if left out."),
        optional("movable", Flag, "Whether it can be dragged. True if left out."),
        optional("disposable", Flag, "Whether the Escape key closes it. True if left out."),
        optional("resizable", Flag, "Whether a client may resize it. True if left out."),
    ]
    /// Starts the next page. Pages count from 1, and a gump opens on the first.
    Page "page" []
    /// Starts a set of radio buttons, of which at most one is on.
    Group "group" []
    /// A place that a function of the gump's script fills each time that the gump opens.
    Slot "slot" [
        required("name", Name, "The function, which is called with a builder, the player and the arguments."),
        optional("x", COORDINATE, "Added to the `x` of all that the function adds."),
        optional("y", COORDINATE, "Added to the `y` of all that the function adds."),
    ]
    /// A frame that stretches to any size.
    Background "background" [
        X, Y, WIDTH, HEIGHT,
        required("gump", WORD, "The first of the frame's nine pictures in the client's gump art."),
    ]
    /// Makes what lies under it translucent.
    AlphaRegion "alpha_region" [X, Y, WIDTH, HEIGHT]
    /// A picture.
    Image "image" [X, Y, PICTURE, HUE]
    /// A picture that is repeated to fill a box.
    ImageTiled "image_tiled" [X, Y, WIDTH, HEIGHT, PICTURE]
    /// An item's picture.
    Item "item" [X, Y, required("item", WORD, "The item's graphic."), HUE]
    /// One line, in which no tag is obeyed.
    Text "text" [X, Y, HUE, TEXT, PLAIN, MESSAGE]
    /// One line that is cut to fit a box.
    LabelCropped "label_cropped" [X, Y, WIDTH, HEIGHT, HUE, TEXT, PLAIN, MESSAGE]
    /// Text that wraps in a box, and in which the client obeys tags.
    Html "html" [
        X, Y, WIDTH, HEIGHT, TEXT, PLAIN, MESSAGE,
        optional("background", Flag, "Whether the text lies on paper."),
        optional("scrollbar", Flag, "Whether the text scrolls."),
        optional("cliloc", LARGE, "The number of one of the client's own texts."),
        ARGS,
        optional("color", LARGE, "The cliloc's colour, with five bits each of red, green and blue."),
    ]
    /// A button. It takes exactly one of `on_click`, `id`, `page` and `open`.
    Button "button" [
        X, Y,
        required("up", WORD, "Its picture."),
        required("down", WORD, "Its picture while it is pressed."),
        optional("on_click", Name, "The function of the gump's script that it calls."),
        optional("id", Id(0, i32::MAX), "The number that it gives to `on_button`. 0 only closes the gump."),
        optional("page", Id(1, 0xFFFF), "The page that it turns to. The gump stays open."),
        optional("open", Name, "The gump that it opens, with the same arguments."),
    ]
    /// A box that is ticked or not.
    Checkbox "checkbox" [
        X, Y, OFF, ON, SWITCH, CHECKED,
        optional("bind", Name, "The argument that becomes true or false."),
    ]
    /// One choice of a group.
    Radio "radio" [
        X, Y, OFF, ON, SWITCH, CHECKED,
        optional("bind", Name, "The argument that becomes the `switch` of the choice."),
    ]
    /// A field to type in.
    TextEntry "text_entry" [
        X, Y, WIDTH, HEIGHT, HUE, TEXT, PLAIN,
        required("entry", Id(0, 0xFFFF), "Its key in the response's `text`."),
        optional("max_length", Id(1, 239), "The most characters that it holds. 239 if left out."),
        optional("bind", Name, "The argument that becomes its text."),
    ]
    /// Gives the control before it a tooltip.
    Tooltip "tooltip" [required("cliloc", LARGE, "The number of one of the client's own texts."), ARGS]
    /// Gives the control before it the tooltip of an item or a mobile.
    ItemProperty "item_property" [required("serial", LARGE, "The item or mobile.")]
}

const COORDINATE: AttributeKind = Number(-0x8000, 0x7FFF);
const WORD: AttributeKind = Number(0, 0xFFFF);
/// A client makes a picture as wide as the box of a text.
const SIZE: AttributeKind = Number(0, 4096);
const LARGE: AttributeKind = Number(0, i32::MAX);

const X: Attribute = required("x", COORDINATE, "Pixels from the left.");
const Y: Attribute = required("y", COORDINATE, "Pixels from the top.");
const WIDTH: Attribute = required("width", SIZE, "In pixels.");
const HEIGHT: Attribute = required("height", SIZE, "In pixels.");
const PICTURE: Attribute = required("gump", WORD, "A picture of the client's gump art.");
const HUE: Attribute = optional("hue", WORD, "Its colour.");
const TEXT: Attribute = optional("text", Content, "Your text, with placeholders.");
const PLAIN: Attribute = optional(
    "plain",
    Content,
    "Anyone's text: no placeholder or tag in it is obeyed.",
);
const MESSAGE: Attribute = optional(
    "message",
    LARGE,
    "The number of a text in `data/messages/`.",
);
const ARGS: Attribute = optional(
    "args",
    Text,
    "The values for the cliloc's holes, with tabs between them.",
);
const OFF: Attribute = required("off", WORD, "Its picture when off.");
const ON: Attribute = required("on", WORD, "Its picture when on.");
const SWITCH: Attribute = required(
    "switch",
    Id(0, i32::MAX),
    "Its key in the response's `switches`.",
);
const CHECKED: Attribute = optional("checked", Flag, "Whether it starts on.");

impl Tag {
    /// Whether XML may have `child` directly inside this element.
    pub(crate) fn holds(self, child: Self) -> bool {
        match (self, child) {
            (_, Self::Gump) => false,
            (Self::Gump, Self::Page) | (Self::Group, Self::Radio) => true,
            (_, Self::Page | Self::Radio) | (Self::Group, Self::Group | Self::Slot) => false,
            _ => matches!(self, Self::Gump | Self::Page | Self::Group),
        }
    }

    pub(crate) fn has_content(self) -> bool {
        self.attributes().contains(&TEXT)
    }

    pub(crate) fn xml_attributes(self) -> impl Iterator<Item = &'static Attribute> + Clone {
        self.attributes().iter().filter(|it| it.kind != Content)
    }
}

const fn required(name: &'static str, kind: AttributeKind, summary: &'static str) -> Attribute {
    Attribute {
        name,
        kind,
        is_required: true,
        summary,
    }
}

const fn optional(name: &'static str, kind: AttributeKind, summary: &'static str) -> Attribute {
    Attribute {
        is_required: false,
        ..required(name, kind, summary)
    }
}
