//! `script`, and the commands that scripts add.

use moongate_script::{CallKind, Callback, Host, Outcome as Call, Scalar};
use moongate_values::{AccessLevel, Serial};
use moongate_world::MobileId;

use super::{Action, Found, Outcome};
use crate::messages::Message;
use crate::state::State;
use crate::{Caller, Output, Request};

/// What a script said of its command.
pub(crate) struct ScriptCommand {
    /// The arguments, as `help` shows them.
    pub(crate) usage: String,
    pub(crate) summary: String,
    pub(crate) level: AccessLevel,
    pub(crate) on_console: bool,
}

/// Whether scripts must leave a command alone: it takes passwords, or undoes a script's mistake.
pub(crate) fn is_protected(name: &str) -> bool {
    matches!(name, "account" | "reload" | "script" | "shutdown")
}

impl State {
    pub(super) fn script(&mut self, caller: Caller, arguments: &[&str]) -> Outcome {
        match arguments {
            ["reload", words @ ..] => {
                let path = (!words.is_empty()).then(|| words.join(" "));
                (self.outbox).push(Output::Request(caller, Request::Scripts(path)));
            }
            ["metrics"] => self.queue.then(move |host| {
                let table = metrics(host);
                host.state().borrow_mut().reply(caller, Ok(table));
            }),
            _ => return Outcome::Misused,
        }
        Outcome::Answered
    }

    pub(super) fn find_script_command(&self, name: &str) -> Option<Found> {
        let (callback, command) = self.script_commands.get(name)?;
        Some(Found {
            usage: format!("{name} {}", command.usage).trim_end().to_owned(),
            summary: command.summary.clone(),
            level: command.level,
            on_console: command.on_console,
            action: Action::Script(callback.clone()),
        })
    }

    pub(super) fn run_script_command(
        &self,
        caller: Caller,
        callback: Callback,
        usage: &str,
        arguments: &[&str],
    ) -> Outcome {
        let player = self.calling_player(caller).map(MobileId::serial);
        let words: Vec<_> = arguments.iter().map(|word| (*word).to_owned()).collect();
        let usage = usage.to_owned();
        self.queue.then(move |host| {
            let entity = player.unwrap_or(Serial::NONE);
            let call = host.run(CallKind::Event, &callback, (player, words), entity);
            let mut state = host.state().borrow_mut();
            let outcome = match call {
                Call::Returned(Some(Scalar::Text(answer))) => Outcome::Done(answer),
                Call::Returned(Some(Scalar::Bool(false))) => Outcome::Misused,
                Call::Returned(_) | Call::Waited => Outcome::Done(String::new()),
                Call::Missing | Call::Failed => {
                    Outcome::Failed(state.text(Message::CommandFailed, &[]))
                }
            };
            state.conclude(caller, &usage, outcome);
        });
        Outcome::Answered
    }
}

/// The dearest file first.
fn metrics(host: &Host<State>) -> String {
    let mut files = host.metrics();
    files.sort_by_key(|(_, metrics)| std::cmp::Reverse(metrics.instructions));
    let lines = files.iter().map(|(path, it)| {
        let (calls, failures, instructions) = (it.calls, it.failures, it.instructions);
        format!("\n{path}: calls {calls}, failures {failures}, instructions {instructions}")
    });
    let memory = format!("Lua holds {} KiB.", host.used_memory() / 1024);
    [memory].into_iter().chain(lines).collect()
}
