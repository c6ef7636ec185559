//! A gump as a player takes it in: its texts, and its controls by the text beside each.

use moongate_protocol::{Gump, GumpEntry, GumpReply};

use super::plan::GumpAnswer;
use super::words::{folded, listed};
use super::{Played, trouble};

/// How many pixels above or below a control its label may start.
const SAME_ROW: u32 = 12;

pub(super) struct Sheet<'a> {
    gump: &'a Gump,
    texts: Vec<(Position, String)>,
    buttons: Vec<Control<()>>,
    switches: Vec<Control<Switch>>,
    /// With each field's text, and the most characters that it takes.
    entries: Vec<Control<(String, usize)>>,
}

#[derive(Clone, Copy)]
struct Position {
    /// Page 0 shows with every other.
    page: i32,
    x: i32,
    y: i32,
}

struct Control<T> {
    id: u32,
    at: Position,
    state: T,
}

struct Switch {
    is_on: bool,
    /// That of a radio button.
    group: Option<i32>,
}

impl<'a> Sheet<'a> {
    pub(super) fn of(gump: &'a Gump) -> Self {
        let (texts, buttons, switches, entries) = Default::default();
        let mut sheet = Self {
            gump,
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
    pub(super) fn texts(&self) -> Vec<&str> {
        let fields = self.entries.iter().map(|it| it.state.0.as_str());
        let texts = self
            .texts
            .iter()
            .map(|(_, text)| text.as_str())
            .chain(fields);
        texts.filter(|text| !text.trim().is_empty()).collect()
    }

    /// What a client would send: controls that the answer leaves alone go as they are.
    pub(super) fn reply(mut self, answer: &GumpAnswer) -> Played<GumpReply> {
        for (name, is_on) in &answer.switches {
            let index = self.pick("box", &self.switches, name, true)?;
            let group = self.switches[index].state.group.filter(|_| *is_on);
            let rivals = self
                .switches
                .iter_mut()
                .filter(|it| group.is_some() && it.state.group == group);
            rivals.for_each(|it| it.state.is_on = false);
            self.switches[index].state.is_on = *is_on;
        }
        for (name, typed) in &answer.entries {
            let index = self.pick("field", &self.entries, name, false)?;
            let (text, room) = &mut self.entries[index].state;
            *text = typed.chars().take(*room).collect();
        }
        let is_closable = !self.gump.content.layout().contains("{ noclose }");
        let button = match answer.button.as_str() {
            "0" if is_closable => 0,
            name => self.buttons[self.pick("button", &self.buttons, name, true)?].id,
        };
        let entry = |it: Control<(String, usize)>| {
            Some(GumpEntry {
                id: it.id.try_into().ok()?,
                text: it.state.0,
            })
        };
        Ok(GumpReply {
            sender: self.gump.sender,
            id: self.gump.id,
            button,
            switches: self
                .switches
                .iter()
                .filter(|it| it.state.is_on)
                .map(|it| it.id)
                .collect(),
            entries: self.entries.into_iter().filter_map(entry).collect(),
        })
    }

    /// The control with that number; or else that label; or else the one whose label holds the text.
    fn pick<T>(
        &self,
        kind: &str,
        controls: &[Control<T>],
        name: &str,
        is_label_after: bool,
    ) -> Played<usize> {
        let labels: Vec<_> = controls
            .iter()
            .map(|it| self.label(it.at, is_label_after))
            .collect();
        let (wanted, number) = (folded(name), name.parse::<u32>().ok());
        let tests: [&dyn Fn(usize) -> bool; 3] = [
            &|index| number == Some(controls[index].id),
            &|index| folded(labels[index]) == wanted,
            &|index| number.is_none() && folded(labels[index]).contains(&wanted),
        ];
        let fitting = tests.iter().map(|fits| {
            (0..controls.len())
                .filter(|it| fits(*it))
                .collect::<Vec<_>>()
        });
        let found = fitting
            .into_iter()
            .find(|found| !found.is_empty())
            .unwrap_or_default();
        let message = match found[..] {
            [first, ..]
                if found
                    .iter()
                    .all(|it| controls[*it].id == controls[first].id) =>
            {
                return Ok(first);
            }
            [] => format!("the gump has no such {kind}"),
            _ => format!("more than one {kind} is so called; give its number"),
        };
        let offered = controls
            .iter()
            .zip(labels)
            .map(|(it, label)| format!("{} \"{label}\"", it.id));
        trouble(
            "impossible",
            message,
            format!("a {kind} \"{name}\""),
            listed(offered),
        )
    }

    /// The nearest text in a control's row, on the usual side if there is one.
    fn label(&self, control: Position, is_after: bool) -> &str {
        let row = self.texts.iter().filter(|(at, _)| {
            (at.page == control.page || at.page == 0) && at.y.abs_diff(control.y) <= SAME_ROW
        });
        let nearest = row.min_by_key(|(at, _)| {
            (
                (at.x >= control.x) != is_after,
                at.x.abs_diff(control.x),
                at.y.abs_diff(control.y),
            )
        });
        nearest.map_or("", |(_, text)| text.trim())
    }
}

/// The server has replaced the angle brackets of plain text, so every one here belongs to a tag.
pub(super) fn without_tags(html: &str) -> String {
    let mut parts = html.split('<');
    let mut text = parts.next().unwrap_or_default().to_owned();
    for part in parts {
        let (tag, rest) = part.split_once('>').unwrap_or(("", part));
        if ["br", "p"]
            .iter()
            .any(|it| it.eq_ignore_ascii_case(tag.trim_matches(['/', ' '])))
        {
            text.push(' ');
        }
        text += rest;
    }
    text
}
