//! A gump as a player takes it in: its texts, and its controls by the text beside each.

use moongate_protocol::{Gump, GumpEntry, GumpReply};
use moongate_values::Serial;

/// How many pixels above or below a control its label may start.
const SAME_ROW: u32 = 12;

#[derive(Clone, Debug)]
pub struct Sheet {
    sender: Serial,
    id: u32,
    pub is_closable: bool,
    pub texts: Vec<(Position, String)>,
    pub buttons: Vec<Control<()>>,
    pub switches: Vec<Control<Switch>>,
    /// With each field's text, and the most characters that it takes.
    pub entries: Vec<Control<(String, usize)>>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Position {
    /// Page 0 shows with every other.
    pub page: i32,
    pub x: i32,
    pub y: i32,
}

#[derive(Clone, Debug)]
pub struct Control<T> {
    pub id: u32,
    pub at: Position,
    pub state: T,
}

#[derive(Clone, Debug)]
pub struct Switch {
    pub is_on: bool,
    /// That of a radio button.
    group: Option<i32>,
}

impl Sheet {
    pub fn of(gump: &Gump) -> Self {
        let (texts, buttons, switches, entries) = Default::default();
        let mut sheet = Self {
            sender: gump.sender,
            id: gump.id,
            is_closable: !gump.content.layout().contains("{ noclose }"),
            texts,
            buttons,
            switches,
            entries,
        };
        let (mut page, mut group) = (0, 0);
        for command in gump.content.layout().split(['{', '}']) {
            let words: Vec<_> = command.split_whitespace().collect();
            let number = |index: usize| {
                words
                    .get(index)
                    .and_then(|it| it.parse().ok())
                    .unwrap_or(0i32)
            };
            let id = |index| number(index).unsigned_abs();
            let text = |index| {
                gump.content
                    .texts()
                    .get(id(index) as usize)
                    .cloned()
                    .unwrap_or_default()
            };
            let at = Position {
                page,
                x: number(1),
                y: number(2),
            };
            match words.first().copied().unwrap_or_default() {
                "page" => page = number(1),
                "group" => group = number(1),
                "text" => sheet.texts.push((at, text(4))),
                "croppedtext" => sheet.texts.push((at, text(6))),
                "htmlgump" => sheet.texts.push((at, without_tags(&text(5)))),
                "xmfhtmlgump" | "xmfhtmlgumpcolor" => sheet.texts.push((at, format!("#{}", id(5)))),
                "xmfhtmltok" => {
                    let arguments = command.split('@').nth(1).unwrap_or_default();
                    sheet.texts.push((at, format!("#{} {arguments}", id(8))));
                }
                "button" if number(5) == 1 => sheet.buttons.push(Control {
                    id: id(7),
                    at,
                    state: (),
                }),
                kind @ ("checkbox" | "radio") => {
                    let state = Switch {
                        is_on: number(5) != 0,
                        group: (kind == "radio").then_some(group),
                    };
                    sheet.switches.push(Control {
                        id: id(6),
                        at,
                        state,
                    });
                }
                "textentrylimited" => sheet.entries.push(Control {
                    id: id(6),
                    at,
                    state: (text(7), id(8) as usize),
                }),
                _ => {}
            }
        }
        sheet
    }

    /// Those of every page, and what stands in the fields.
    pub fn texts(&self) -> Vec<&str> {
        let fields = self.entries.iter().map(|it| it.state.0.as_str());
        let texts = self
            .texts
            .iter()
            .map(|(_, text)| text.as_str())
            .chain(fields);
        texts.filter(|text| !text.trim().is_empty()).collect()
    }

    /// Turning on a radio button turns off the others of its group.
    pub fn set_switch(&mut self, index: usize, is_on: bool) {
        let group = self.switches[index].state.group.filter(|_| is_on);
        let rivals =
            (self.switches.iter_mut()).filter(|it| group.is_some() && it.state.group == group);
        rivals.for_each(|it| it.state.is_on = false);
        self.switches[index].state.is_on = is_on;
    }

    /// Types into a field as much as it takes.
    pub fn fill(&mut self, index: usize, typed: &str) {
        let (text, room) = &mut self.entries[index].state;
        *text = typed.chars().take(*room).collect();
    }

    /// What a client sends when the button with this id is pressed.
    pub fn reply(&self, button: u32) -> GumpReply {
        let entry = |it: &Control<(String, usize)>| {
            Some(GumpEntry {
                id: it.id.try_into().ok()?,
                text: it.state.0.clone(),
            })
        };
        let switches = self.switches.iter().filter(|it| it.state.is_on);
        GumpReply {
            sender: self.sender,
            id: self.id,
            button,
            switches: switches.map(|it| it.id).collect(),
            entries: self.entries.iter().filter_map(entry).collect(),
        }
    }

    /// The nearest text in a control's row, on the usual side if there is one.
    pub fn label(&self, control: Position, is_after: bool) -> Option<&(Position, String)> {
        let row = self.texts.iter().filter(|(at, _)| {
            (at.page == control.page || at.page == 0) && at.y.abs_diff(control.y) <= SAME_ROW
        });
        row.min_by_key(|(at, _)| {
            (
                (at.x >= control.x) != is_after,
                at.x.abs_diff(control.x),
                at.y.abs_diff(control.y),
            )
        })
    }
}

/// The server has replaced the angle brackets of plain text, so every one here belongs to a tag.
pub fn without_tags(html: &str) -> String {
    let mut parts = html.split('<');
    let mut text = parts.next().unwrap_or_default().to_owned();
    for part in parts {
        let (tag, rest) = part.split_once('>').unwrap_or(("", part));
        if ["br", "p"]
            .iter()
            .any(|it| it.eq_ignore_ascii_case(tag.trim_matches(['/', ' '])))
        {
            text.push('\n');
        }
        text += rest;
    }
    text
}
