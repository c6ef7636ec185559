//! What a gump shows. Numbers are typed and texts are kept apart from commands, so no value can
//! change the meaning of a layout.

use moongate_values::Serial;

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Layout {
    /// Where on the screen it first opens.
    pub(crate) at: Position,
    /// By a right click.
    pub(crate) is_closable: bool,
    pub(crate) is_movable: bool,
    /// By the Escape key.
    pub(crate) is_disposable: bool,
    pub(crate) is_resizable: bool,
    /// Later ones are drawn over earlier ones.
    pub(crate) controls: Vec<Control>,
}

impl Layout {
    pub(crate) fn new(at: Position, controls: Vec<Control>) -> Self {
        Self {
            at,
            is_closable: true,
            is_movable: true,
            is_disposable: true,
            is_resizable: true,
            controls,
        }
    }
}

/// `art` is a picture of the client's gump art, and `hue` 0 leaves colours alone.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) enum Control {
    /// What follows is on this page. Page 0 shows under every other; a gump opens on page 1.
    Page(u16),
    /// The radio buttons that follow exclude each other.
    Group,
    /// A frame of nine pictures, from `art` on.
    Background {
        area: Area,
        art: u16,
    },
    Image {
        at: Position,
        art: u16,
        hue: u16,
    },
    TiledImage {
        area: Area,
        art: u16,
    },
    /// Makes what lies under it translucent.
    AlphaRegion(Area),
    Item {
        at: Position,
        graphic: u16,
        hue: u16,
    },
    /// One line, shown as it is.
    Text {
        at: Position,
        hue: u16,
        text: String,
    },
    CroppedText {
        area: Area,
        hue: u16,
        text: String,
    },
    Html {
        pane: Pane,
        html: Html,
    },
    Cliloc {
        pane: Pane,
        text: Cliloc,
        color: Option<u32>,
    },
    Button {
        at: Position,
        up: u16,
        down: u16,
        action: Action,
    },
    Checkbox(Switch),
    Radio(Switch),
    /// `max_length` counts UTF-16 units; a client sends no more than 239.
    TextEntry {
        area: Area,
        hue: u16,
        id: u16,
        text: String,
        max_length: u8,
    },
    /// For the control before it.
    Tooltip(Cliloc),
    /// Gives the control before it the tooltip of an item or a mobile.
    Properties(Serial),
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct Position {
    pub(crate) x: i16,
    pub(crate) y: i16,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Area {
    pub(crate) at: Position,
    pub(crate) width: u16,
    pub(crate) height: u16,
}

impl Position {
    pub(crate) const fn new(x: i16, y: i16) -> Self {
        Self { x, y }
    }

    pub(crate) const fn offset(self, by: Self) -> Self {
        Self::new(self.x.saturating_add(by.x), self.y.saturating_add(by.y))
    }

    pub(crate) const fn sized(self, width: u16, height: u16) -> Area {
        Area {
            at: self,
            width,
            height,
        }
    }
}

/// A box in which text wraps.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Pane {
    pub(crate) area: Area,
    pub(crate) has_background: bool,
    pub(crate) has_scrollbar: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Action {
    /// Closes the gump and replies with this number. 0 is the same as closing it.
    Reply(u32),
    /// Turns to a page; the server is not told.
    Page(u16),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Switch {
    pub(crate) at: Position,
    pub(crate) off: u16,
    pub(crate) on: u16,
    pub(crate) id: u32,
    pub(crate) is_checked: bool,
}

/// A text of the client's own, with the values for its holes.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Cliloc {
    pub(crate) number: u32,
    pub(crate) arguments: Vec<String>,
}

/// Text in which the client obeys tags: `Html::default().markup("<b>").text(name).markup("</b>")`.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub(crate) struct Html(String);

impl Html {
    /// Adds what the server or the shard's owner wrote, tags and all.
    pub(crate) fn markup(mut self, markup: &str) -> Self {
        self.0 += markup;
        self
    }

    /// Adds text that may be anyone's. No tag in it is obeyed.
    pub(crate) fn text(self, text: &str) -> Self {
        self.markup(&moongate_books::escape_html(text))
    }

    pub(super) fn as_str(&self) -> &str {
        &self.0
    }
}
