//! Turns a [`Layout`] into the commands and texts that a client reads.

use std::fmt::{self, Display, Write};

use moongate_books::escape_html;
use moongate_protocol::{GumpContent, GumpEntry, GumpReply, GumpTooLarge};
use moongate_templates::gumps::MAX_ENTRIES;

use super::answer::Inputs;
use super::layout::{Action, Area, Cliloc, Control, Layout, Pane, Position, Switch};

/// ClassicUO reads most numbers as signed, and crashes on one that does not fit.
const MAX_NUMBER: u32 = i32::MAX.cast_unsigned();

#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
pub(crate) enum LayoutError {
    #[error("switch {0} is given twice")]
    SecondSwitch(u32),
    #[error("text entry {0} is given twice")]
    SecondEntry(u16),
    #[error("a gump has at most {} switches", GumpReply::MAX_SWITCHES)]
    TooManySwitches,
    #[error("a gump has at most {MAX_ENTRIES} text entries")]
    TooManyEntries,
    #[error("{0} is too large a number for a gump")]
    LargeNumber(u32),
    #[error(transparent)]
    TooLarge(#[from] GumpTooLarge),
}

pub(super) fn write(layout: &Layout) -> Result<(GumpContent, Inputs), LayoutError> {
    let mut writer = Writer::default();
    for (is_allowed, command) in [
        (layout.is_closable, "noclose"),
        (layout.is_movable, "nomove"),
        (layout.is_disposable, "nodispose"),
        (layout.is_resizable, "noresize"),
    ] {
        if !is_allowed {
            writer.command(command, &[]);
        }
    }
    writer.command("page", &[&0]);
    for control in &layout.controls {
        writer.control(control)?;
    }
    let content = GumpContent::new(writer.commands, writer.texts)?;
    Ok((content, writer.inputs))
}

#[derive(Default)]
struct Writer {
    commands: String,
    texts: Vec<String>,
    inputs: Inputs,
    group: u32,
    group_has_choice: bool,
}

impl Writer {
    fn control(&mut self, control: &Control) -> Result<(), LayoutError> {
        match control {
            Control::Page(page) => self.command("page", &[page]),
            Control::Group => self.start_group(),
            Control::Background { area, art } => {
                self.command("resizepic", &[&area.at, art, &area.width, &area.height]);
            }
            Control::Image { at, art, hue: 0 } => self.command("gumppic", &[at, art]),
            Control::Image { at, art, hue } => {
                self.command("gumppic", &[at, art, &format_args!("hue={hue}")]);
            }
            Control::TiledImage { area, art } => self.command("gumppictiled", &[area, art]),
            Control::AlphaRegion(area) => self.command("checkertrans", &[area]),
            Control::Item {
                at,
                graphic,
                hue: 0,
            } => self.command("tilepic", &[at, graphic]),
            Control::Item { at, graphic, hue } => self.command("tilepichue", &[at, graphic, hue]),
            Control::Text { at, hue, text } => {
                let text = self.text(text);
                self.command("text", &[at, hue, &text]);
            }
            Control::CroppedText { area, hue, text } => {
                let text = self.text(text);
                self.command("croppedtext", &[area, hue, &text]);
            }
            Control::Html { pane, html } => {
                let text = self.text(html.as_str());
                self.command("htmlgump", &[&roomy(pane), &text, &Trim(pane)]);
            }
            Control::Cliloc { pane, text, color } => self.cliloc(pane, text, *color)?,
            Control::Button {
                at,
                up,
                down,
                action,
            } => match action {
                Action::Page(page) => self.command("button", &[at, up, down, &0, page, &0]),
                Action::Reply(id) => {
                    self.inputs.buttons.insert(signed(*id)?);
                    self.command("button", &[at, up, down, &1, &0, id]);
                }
            },
            Control::Checkbox(switch) => self.switch("checkbox", *switch, None)?,
            Control::Radio(switch) => {
                // The client would report both of two that start checked.
                let is_checked = switch.is_checked && !self.group_has_choice;
                self.group_has_choice |= is_checked;
                self.switch(
                    "radio",
                    Switch {
                        is_checked,
                        ..*switch
                    },
                    Some(self.group),
                )?;
            }
            Control::TextEntry {
                area,
                hue,
                id,
                text,
                max_length,
            } => {
                let max_length = usize::from(*max_length).clamp(1, GumpEntry::MAX_TEXT);
                self.expect_entry(*id, max_length)?;
                let text = self.text(cut(text, max_length));
                self.command("textentrylimited", &[area, hue, id, &text, &max_length]);
            }
            Control::Tooltip(text) => match (signed(text.number)?, arguments(text)) {
                (number, None) => self.command("tooltip", &[&number]),
                (number, Some(arguments)) => self.command("tooltip", &[&number, &arguments]),
            },
            Control::Properties(serial) => self.command("itemproperty", &[&signed(serial.0)?]),
        }
        Ok(())
    }

    fn start_group(&mut self) {
        self.group += 1;
        self.group_has_choice = false;
        self.command("group", &[&{ self.group }]);
    }

    fn cliloc(
        &mut self,
        pane: &Pane,
        text: &Cliloc,
        color: Option<u32>,
    ) -> Result<(), LayoutError> {
        let (area, trim, number) = (&roomy(pane), &Trim(pane), &signed(text.number)?);
        match (color.map(signed).transpose()?, arguments(text)) {
            (None, None) => self.command("xmfhtmlgump", &[area, number, trim]),
            (Some(color), None) => self.command("xmfhtmlgumpcolor", &[area, number, trim, &color]),
            (color, Some(arguments)) => {
                let color = color.unwrap_or(0);
                self.command("xmfhtmltok", &[area, trim, &color, number, &arguments]);
            }
        }
        Ok(())
    }

    fn switch(
        &mut self,
        name: &str,
        switch: Switch,
        group: Option<u32>,
    ) -> Result<(), LayoutError> {
        let (id, is_checked) = (signed(switch.id)?, u8::from(switch.is_checked));
        if self.inputs.switches.insert(id, group).is_some() {
            return Err(LayoutError::SecondSwitch(id));
        }
        if self.inputs.switches.len() > GumpReply::MAX_SWITCHES {
            return Err(LayoutError::TooManySwitches);
        }
        self.command(
            name,
            &[&switch.at, &switch.off, &switch.on, &is_checked, &id],
        );
        Ok(())
    }

    fn expect_entry(&mut self, id: u16, max_length: usize) -> Result<(), LayoutError> {
        if self.inputs.entries.insert(id, max_length).is_some() {
            return Err(LayoutError::SecondEntry(id));
        }
        if self.inputs.entries.len() > MAX_ENTRIES {
            return Err(LayoutError::TooManyEntries);
        }
        Ok(())
    }

    /// Adds a text, and gives the index by which commands name it.
    fn text(&mut self, text: &str) -> usize {
        self.texts.push(text.to_owned());
        self.texts.len() - 1
    }

    fn command(&mut self, name: &str, values: &[&dyn Display]) {
        self.commands += "{ ";
        self.commands += name;
        for value in values {
            write!(self.commands, " {value}").expect("writing to memory does not fail");
        }
        self.commands += " }";
    }
}

/// ClassicUO crashes on a pane whose scroll bar and background leave less than no room for text.
fn roomy(pane: &Pane) -> Area {
    const SCROLLBAR: u16 = 16;
    const BACKGROUND: u16 = 17;
    let trim =
        SCROLLBAR * u16::from(pane.has_scrollbar) + BACKGROUND * u16::from(pane.has_background);
    Area {
        width: pane.area.width.max(trim + 1),
        ..pane.area
    }
}

fn signed(number: u32) -> Result<u32, LayoutError> {
    (number <= MAX_NUMBER)
        .then_some(number)
        .ok_or(LayoutError::LargeNumber(number))
}

/// The one kind of text that stands among the commands. Nothing can be quoted there, so the
/// characters that would end an argument or a command give way to others.
fn arguments(text: &Cliloc) -> Option<String> {
    let inert = |argument: &String| {
        escape_html(argument)
            .replace('{', "(")
            .replace('}', ")")
            .replace('@', "(at)")
            .replace(char::is_control, " ")
    };
    // The client skips an empty argument at the start, which would shift the others.
    let shown = |argument: String| {
        if argument.is_empty() {
            " ".to_owned()
        } else {
            argument
        }
    };
    let arguments: Vec<_> = text.arguments.iter().map(inert).map(shown).collect();
    (!arguments.is_empty()).then(|| format!("@{}@", arguments.join("\t")))
}

/// The start of `text` that fits in so many UTF-16 units.
fn cut(text: &str, max_units: usize) -> &str {
    let mut units = 0;
    let past = text.char_indices().find(|(_, character)| {
        units += character.len_utf16();
        units > max_units
    });
    past.map_or(text, |(index, _)| &text[..index])
}

impl Display for Position {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{} {}", self.x, self.y)
    }
}

impl Display for Area {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{} {} {}", self.at, self.width, self.height)
    }
}

/// Whether a pane has a background and a scroll bar, as two numbers.
struct Trim<'a>(&'a Pane);

impl Display for Trim<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let (background, scrollbar) = (self.0.has_background, self.0.has_scrollbar);
        write!(f, "{} {}", u8::from(background), u8::from(scrollbar))
    }
}
