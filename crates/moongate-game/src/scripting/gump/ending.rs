//! What scripts hear when a gump is answered or goes away.

use std::collections::BTreeMap;

use moongate_script::{
    CallKind, Callback, Data, Hook, Host, KeptTable, Outcome, ScriptError, script_class,
};
use moongate_values::Serial;
use moongate_world::MobileId;

use super::{no_function, open_and_report};
use crate::gumps::{Answer, CloseReason, Ending};
use crate::state::State;

pub(super) const ON_BUTTON: Hook<(Serial, u32, GumpResponse, KeptTable)> = Hook::event(
    "on_button",
    &["player", "button", "response", "args"],
    "The player pressed a button that has an `id`.",
);
pub(super) const ON_CLOSE: Hook<(Serial, KeptTable, String)> = Hook::event(
    "on_close",
    &["player", "args", "reason"],
    "The gump went away unanswered. `reason` is `player`, `replaced`, `server` or `disconnect`.",
);

script_class! {
    /// What a player did in a gump. It names only controls that the gump had.
    pub(super) struct GumpResponse {
        /// The number of the button.
        button: u32,
        /// True for the `switch` of each checkbox and radio button that is on.
        switches: BTreeMap<u32, bool>,
        /// The text of each field, by its `entry`.
        text: BTreeMap<u16, String>,
    }
}

/// What the controls of one open gump lead to.
pub(crate) struct Handlers {
    pub(super) id: String,
    arguments: KeptTable,
    /// A button that is not here goes to `on_button`.
    pub(super) clicks: BTreeMap<u32, Click>,
    pub(super) binds: Vec<(String, Source)>,
    pub(super) entries: Vec<u16>,
}

pub(super) enum Click {
    Named(String),
    Function(Callback),
    Open(String),
}

/// The control whose state an argument takes.
#[derive(Clone, Copy)]
pub(super) enum Source {
    Checkbox(u32),
    Radio(u32),
    Entry(u16),
}

impl State {
    pub(crate) fn finish_script_gump(&self, player: MobileId, handlers: Handlers, ending: Ending) {
        let reason = match ending {
            Ending::Answered(answer) => {
                return self
                    .queue
                    .then(move |host| handlers.answer(host, player, answer));
            }
            Ending::Closed(CloseReason::Player) => "player",
            Ending::Closed(CloseReason::Replaced) => "replaced",
            Ending::Closed(CloseReason::Server) => "server",
            Ending::Closed(CloseReason::Disconnect) => "disconnect",
        };
        let arguments = (player.serial(), handlers.arguments, reason.to_owned());
        self.queue
            .hook(&handlers.id, &ON_CLOSE, arguments, player.serial());
    }
}

impl Handlers {
    pub(super) fn new(id: &str, arguments: KeptTable) -> Self {
        Self {
            id: id.to_owned(),
            arguments,
            clicks: BTreeMap::new(),
            binds: Vec::new(),
            entries: Vec::new(),
        }
    }

    fn answer(mut self, host: &Host<State>, player: MobileId, mut answer: Answer) {
        for &entry in &self.entries {
            answer.texts.entry(entry).or_default();
        }
        self.bind(host, &answer)
            .expect("no limit holds while no script runs");
        let (serial, button, arguments) = (player.serial(), answer.button, self.arguments);
        let response = GumpResponse {
            button,
            switches: answer.switches.into_iter().map(|id| (id, true)).collect(),
            text: answer.texts,
        };
        match self.clicks.remove(&button) {
            None => {
                _ = host.call(
                    &self.id,
                    &ON_BUTTON,
                    (serial, button, response, arguments),
                    serial,
                )
            }
            Some(Click::Open(id)) => open_and_report(host, player, &id, arguments),
            Some(Click::Function(function)) => {
                host.run::<()>(
                    CallKind::Event,
                    &function,
                    (serial, response, arguments),
                    serial,
                );
            }
            Some(Click::Named(name)) => {
                let given = (serial, response, arguments);
                if host.call_named::<()>(CallKind::Event, &self.id, &name, given, serial)
                    == Outcome::Missing
                {
                    let file = format!("gumps/{}.lua", self.id);
                    host.report(&file, 1, &no_function(&self.id, &name), serial);
                }
            }
        }
    }

    fn bind(&self, host: &Host<State>, answer: &Answer) -> Result<(), ScriptError> {
        let mut values = BTreeMap::new();
        for (name, source) in &self.binds {
            let value = values.entry(name).or_insert(Data::Nil);
            match *source {
                Source::Checkbox(id) => *value = Data::Bool(answer.switches.contains(&id)),
                Source::Radio(id) if answer.switches.contains(&id) => {
                    *value = Data::Integer(id.into())
                }
                Source::Radio(_) => {}
                Source::Entry(id) => *value = Data::Text(answer.texts[&id].clone()),
            }
        }
        (values.into_iter())
            .try_for_each(|(name, value)| host.set_field(&self.arguments, name, value))
    }
}
