//! Turns the elements of a file or a builder into a layout, and notes who hears of each control.

use std::collections::BTreeSet;

use moongate_script::{Callback, Host, KeptTable, Object, ScriptError};
use moongate_templates::gumps::{Element, Gump, MAX_ELEMENTS, Tag};
use moongate_values::Serial;
use moongate_world::MobileId;

use super::builder::{Builder, Part};
use super::ending::{Click, Handlers, Source};
use super::values::Values;
use crate::gumps::{Action, Control, Layout, Owner, Position, Switch};
use crate::state::State;

/// In instructions.
const CONTROL_COST: u64 = 5;

pub(super) struct Drawing<'h> {
    host: &'h Host<State>,
    values: Values<'h>,
    pub(super) layout: Layout,
    handlers: Handlers,
    /// The buttons that have no number of their own yet, by their place in the layout.
    clicks: Vec<(usize, Click)>,
    numbered_buttons: BTreeSet<u32>,
    /// The file's page that is being drawn.
    page: u16,
    /// All of the file's pages, and those of the slots so far.
    pages: u16,
}

impl<'h> Drawing<'h> {
    pub(super) fn new(host: &'h Host<State>, id: &str, arguments: KeptTable) -> Self {
        Self {
            host,
            values: Values::new(host, arguments.clone()),
            layout: Layout::new(Position::default(), Vec::new()),
            handlers: Handlers::new(id, arguments),
            clicks: Vec::new(),
            numbered_buttons: BTreeSet::new(),
            page: 0,
            pages: 0,
        }
    }

    /// Takes over what a file says of the gump as a whole.
    pub(super) fn frame(&mut self, gump: &Gump) -> Result<(), ScriptError> {
        let (layout, values, root) = (&mut self.layout, &self.values, &gump.root);
        layout.at = values.position(root, Position::default())?;
        layout.is_closable = values.flag(root, "closable", true)?;
        layout.is_movable = values.flag(root, "movable", true)?;
        layout.is_disposable = values.flag(root, "disposable", true)?;
        layout.is_resizable = values.flag(root, "resizable", true)?;
        self.pages = gump
            .elements
            .iter()
            .map(|it| u16::from(it.tag() == Tag::Page))
            .sum();
        Ok(())
    }

    /// Adds an element of the file.
    pub(super) fn add(&mut self, element: &Element) -> Result<(), ScriptError> {
        if element.tag() == Tag::Page {
            self.page += 1;
            return self.push(Control::Page(self.page));
        }
        self.add_element(element, Position::default(), None)
    }

    pub(super) fn add_slot(
        &mut self,
        slot: &Element,
        builder: &Object<Builder>,
    ) -> Result<(), ScriptError> {
        let (origin, pages) = (self.values.position(slot, Position::default())?, self.pages);
        // Radio buttons that start no group must not join one of the file's.
        let is_radio = |part: &Part| matches!(part, Part::Element(it, _) if it.tag() == Tag::Radio);
        if builder.value().borrow().parts.iter().any(is_radio) {
            self.push(Control::Group)?;
        }
        self.add_built(builder, origin)?;
        if self.pages > pages {
            self.push(Control::Page(self.page))?;
        }
        Ok(())
    }

    pub(super) fn add_built(
        &mut self,
        builder: &Object<Builder>,
        origin: Position,
    ) -> Result<(), ScriptError> {
        let built = builder.value().borrow();
        for part in &built.parts {
            match *part {
                Part::Element(ref element, ref tied) => {
                    let function = tied.as_ref().map(|tied| self.host.callback(builder, tied));
                    self.add_element(element, origin, function.transpose()?)?;
                }
                Part::Page(page) => self.push(Control::Page(self.pages + page))?,
                Part::Turn { at, up, down, page } => self.push(Control::Button {
                    at: at.offset(origin),
                    up,
                    down,
                    action: Action::Page(self.pages + page),
                })?,
            }
        }
        self.pages += built.pages();
        Ok(())
    }

    /// False if the player has left.
    pub(super) fn open(mut self, player: MobileId) -> Result<bool, ScriptError> {
        let free = (1..).filter(|number| !self.numbered_buttons.contains(number));
        for (number, (index, click)) in free.zip(self.clicks) {
            if let Control::Button { action, .. } = &mut self.layout.controls[index] {
                *action = Action::Reply(number);
            }
            self.handlers.clicks.insert(number, click);
        }
        let (id, owner) = (
            self.handlers.id.clone(),
            Owner::Script(self.handlers.into()),
        );
        let opened = self
            .host
            .state()
            .borrow_mut()
            .open_gump(player, &id, &self.layout, owner);
        opened.map_err(ScriptError::new)
    }

    fn push(&mut self, control: Control) -> Result<(), ScriptError> {
        if self.layout.controls.len() == MAX_ELEMENTS {
            return Err(ScriptError::new(format!(
                "a gump has at most {MAX_ELEMENTS} elements"
            )));
        }
        self.layout.controls.push(control);
        self.host.charge(CONTROL_COST)
    }

    fn add_element(
        &mut self,
        element: &Element,
        origin: Position,
        function: Option<Callback>,
    ) -> Result<(), ScriptError> {
        let mut control = self.control(element, self.values.position(element, origin)?)?;
        let source = match &mut control {
            Control::Button { action, .. } => {
                *action = self.action(element, function)?;
                None
            }
            Control::Checkbox(switch) => Some(Source::Checkbox(switch.id)),
            Control::Radio(switch) => Some(Source::Radio(switch.id)),
            Control::TextEntry { id, .. } => {
                self.handlers.entries.push(*id);
                Some(Source::Entry(*id))
            }
            _ => None,
        };
        let name = element.text("bind").map(str::to_owned);
        self.handlers.binds.extend(name.zip(source));
        self.push(control)
    }

    fn action(
        &mut self,
        button: &Element,
        function: Option<Callback>,
    ) -> Result<Action, ScriptError> {
        if let Some(page) = self.values.optional_number(button, "page")? {
            return Ok(Action::Page(page));
        }
        if let Some(number) = self.values.optional_number(button, "id")? {
            self.numbered_buttons.insert(number);
            return Ok(Action::Reply(number));
        }
        let click = match (function, button.text("open")) {
            (Some(function), _) => Click::Function(function),
            (None, Some(id)) if self.host.state().borrow().catalog().gump(id).is_some() => {
                Click::Open(id.to_owned())
            }
            (None, Some(id)) => return Err(ScriptError::new(format!("unknown gump `{id}`"))),
            (None, None) => Click::Named(button.text("on_click").unwrap_or_default().to_owned()),
        };
        self.clicks.push((self.layout.controls.len(), click));
        Ok(Action::Reply(0))
    }

    fn control(&self, element: &Element, at: Position) -> Result<Control, ScriptError> {
        let values = &self.values;
        let word = |name| values.number::<u16>(element, name);
        let area = || values.area(element, at);
        let (art, hue) = (word("gump")?, word("hue")?);
        Ok(match element.tag() {
            Tag::Group => Control::Group,
            Tag::Background => Control::Background { area: area()?, art },
            Tag::AlphaRegion => Control::AlphaRegion(area()?),
            Tag::Image => Control::Image { at, art, hue },
            Tag::ImageTiled => Control::TiledImage { area: area()?, art },
            Tag::Item => Control::Item {
                at,
                graphic: word("item")?,
                hue,
            },
            Tag::Text => Control::Text {
                at,
                hue,
                text: values.line(element)?,
            },
            Tag::LabelCropped => Control::CroppedText {
                area: area()?,
                hue,
                text: values.line(element)?,
            },
            Tag::Html if element.get("cliloc").is_some() => Control::Cliloc {
                pane: values.pane(element, at)?,
                text: values.cliloc(element)?,
                color: values.optional_number(element, "color")?,
            },
            Tag::Html => Control::Html {
                pane: values.pane(element, at)?,
                html: values.html(element)?,
            },
            Tag::Button => Control::Button {
                at,
                up: word("up")?,
                down: word("down")?,
                action: Action::Reply(0),
            },
            Tag::Checkbox => Control::Checkbox(self.switch(element, at)?),
            Tag::Radio => Control::Radio(self.switch(element, at)?),
            Tag::TextEntry => Control::TextEntry {
                area: area()?,
                hue,
                id: word("entry")?,
                text: values.line(element)?,
                max_length: (values.optional_number(element, "max_length")?).unwrap_or(u8::MAX),
            },
            Tag::Tooltip => Control::Tooltip(values.cliloc(element)?),
            Tag::ItemProperty => Control::Properties(Serial(values.number(element, "serial")?)),
            other => unreachable!("`{}` is no control", other.name()),
        })
    }

    fn switch(&self, element: &Element, at: Position) -> Result<Switch, ScriptError> {
        Ok(Switch {
            at,
            off: self.values.number(element, "off")?,
            on: self.values.number(element, "on")?,
            id: self.values.number(element, "switch")?,
            is_checked: self.values.flag(element, "checked", false)?,
        })
    }
}
