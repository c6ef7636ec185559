//! `commands`.

use moongate_script::{Api, Callback, Enum, Rest, Scalar, ScriptError, script_class};
use moongate_values::{AccessLevel, Serial};

use super::values::{Line, require};
use crate::Caller;
use crate::commands::{ScriptCommand, is_protected};
use crate::state::State;

const MAX_NAME_LENGTH: usize = 32;
const MAX_COMMANDS: usize = 1000;
const MAX_LINE_BYTES: usize = 4096;
/// The command runs outside the caller's budget, so it is paid for beforehand.
const EXECUTE_COST: u64 = 1000;

script_class! {
    /// How a script's command is offered.
    struct CommandOptions {
        /// The lowest level that may use it; `GameMaster` unless given.
        level: Option<Enum<AccessLevel>>,
        /// Its arguments, as `help` shows them: `"NAME [COUNT]"`.
        usage: Option<Line>,
        /// What it does, for `help`.
        help: Option<Line>,
        /// Whether the console may use it too. The player is then `nil`.
        console: Option<bool>,
    }
}

pub(super) fn declare(api: &mut Api<State>) {
    let mut commands = api.module("commands", "Dot-commands.");
    commands
        .action(
            "register",
            &["name", "options", "run"],
            "Adds a command, in place of any of that name but `account`, `reload`, `script` and `shutdown`. If `run` returns a text, the caller is shown it; if `false`, the usage.",
            register,
        )
        .cost(100)
        .parameter_type("run", "fun(player: integer?, arguments: string[]): string|boolean|nil");
    commands.action(
        "execute",
        &["name", "..."],
        "Runs a command as the console would, once this call has returned. The answer is logged.",
        |state, (name, Rest(arguments)): (String, Rest<Scalar>)| {
            execute(state, Caller::Script, &name, arguments)
        },
    )
    .cost(EXECUTE_COST);
    commands.action(
        "execute_as",
        &["player", "name", "..."],
        "Runs a command as the player would, at the player's level, once this call has returned.",
        |state, (player, name, Rest(arguments)): (Serial, String, Rest<Scalar>)| {
            let (id, _) = state.need_mobile(player)?;
            match state.players.get(&id) {
                Some(player) => execute(state, Caller::Player(player.connection), &name, arguments),
                None => Ok(false),
            }
        },
    )
    .cost(EXECUTE_COST);
}

fn register(
    state: &mut State,
    (name, options, callback): (String, CommandOptions, Callback),
) -> Result<(), ScriptError> {
    let name = name.to_ascii_lowercase();
    let is_word = name.starts_with(|first: char| first.is_ascii_alphabetic())
        && name
            .bytes()
            .all(|byte| byte.is_ascii_alphanumeric() || b"_-".contains(&byte));
    if !is_word || name.len() > MAX_NAME_LENGTH {
        return Err(ScriptError::new(format!(
            "a command's name is a letter, then letters, digits, `_` or `-`: {MAX_NAME_LENGTH} at most"
        )));
    }
    if is_protected(&name) {
        return Err(ScriptError::new(format!("`{name}` cannot be replaced")));
    }
    let commands = &mut state.script_commands;
    if commands.get(&name).is_none() && commands.iter().count() >= MAX_COMMANDS {
        return Err(ScriptError::new(format!(
            "scripts have {MAX_COMMANDS} commands already"
        )));
    }
    let text = |line: Option<Line>| line.map(|Line(text)| text).unwrap_or_default();
    let command = ScriptCommand {
        usage: text(options.usage),
        summary: text(options.help),
        level: options
            .level
            .map_or(AccessLevel::GameMaster, |Enum(level)| level),
        on_console: options.console.unwrap_or(false),
    };
    commands.insert(name, callback, command);
    Ok(())
}

fn execute(
    state: &State,
    caller: Caller,
    name: &str,
    arguments: Vec<Scalar>,
) -> Result<bool, ScriptError> {
    if !state.has_command(caller, name) {
        // A player's level is no mistake of the script's.
        require(
            state.has_command(Caller::Script, name),
            &format!("there is no command `{name}`"),
        )?;
        return Ok(false);
    }
    let words = arguments.into_iter().map(|argument| match argument {
        Scalar::Bool(value) => value.to_string(),
        Scalar::Integer(value) => value.to_string(),
        Scalar::Float(value) => value.to_string(),
        Scalar::Text(value) => value,
    });
    let line = words.fold(name.to_owned(), |line, word| line + " " + &word);
    require(
        line.len() <= MAX_LINE_BYTES,
        "a command is at most 4,096 bytes long",
    )?;
    (state.queue).then(move |host| host.state().borrow_mut().run_command(caller, &line));
    Ok(true)
}
