//! Commands: said in the game after a dot, or typed on the console, which is an administrator.

mod items;
mod shard;
mod travel;

use moongate_protocol::Speech;
use moongate_values::AccessLevel::{self, Administrator, GameMaster, Regular};
use moongate_world::MobileId;
use tracing::info;

use self::Run::{Anywhere, InGame};
use crate::messages::Message;
use crate::state::State;
use crate::targeting::Pick;
use crate::{Caller, Output, Reply};

/// The most lines of a reply that a player is shown.
const MAX_LINES_IN_GAME: usize = 60;

#[rustfmt::skip]
const COMMANDS: &[Command] = &[
    command("help [COMMAND]", Regular, Anywhere(State::help), "Lists the commands that you may use."),
    command("echo TEXT", Regular, Anywhere(State::echo), "Repeats the text."),
    command("version", Regular, Anywhere(State::version), "Names the server's version."),
    command("uptime", Regular, Anywhere(State::uptime), "Says how long the shard has run, and with how many players."),
    command("add TEMPLATE [AMOUNT]", GameMaster, InGame(State::add), "Makes an item on the spot that you pick."),
    command("remove", GameMaster, InGame(State::remove), "Deletes the item that you pick, with all in it."),
    command("go X,Y[,Z] [MAP] | PLACE", GameMaster, InGame(State::go), "Takes you there."),
    command("where", GameMaster, InGame(State::where_is), "Says where you are, and where the thing that you pick is."),
    command("character pending | restore SERIAL", GameMaster, Anywhere(State::character), "Lists the deleted characters, or brings one back."),
    command("account create | list | password | level | ban | unban ...", Administrator, Anywhere(State::account), "Manages accounts."),
    command("broadcast TEXT", Administrator, Anywhere(State::announce), "Shows the text to every player."),
    command("reload", Administrator, Anywhere(State::request_reload), "Reads the root again, and uses it if it has no errors."),
    command("save", Administrator, Anywhere(State::save), "Answers once everything so far is on disk."),
    command("shutdown [SECONDS]", Administrator, Anywhere(State::shutdown), "Stops the shard, at once or after a warning."),
];

struct Command {
    /// The name, then the arguments.
    usage: &'static str,
    level: AccessLevel,
    run: Run,
    summary: &'static str,
}

enum Run {
    Anywhere(fn(&mut State, Caller, &[&str]) -> Outcome),
    InGame(fn(&mut State, MobileId, &[&str]) -> Outcome),
}

enum Outcome {
    Done(String),
    Failed(String),
    /// The arguments do not fit the command.
    Misused,
    /// The caller has been answered, or will be.
    Answered,
}

/// A command that waits for its player to pick something.
pub(crate) enum TargetedCommand {
    Add {
        template: String,
        amount: Option<u16>,
    },
    Remove,
    Where,
}

const fn command(
    usage: &'static str,
    level: AccessLevel,
    run: Run,
    summary: &'static str,
) -> Command {
    Command {
        usage,
        level,
        run,
        summary,
    }
}

impl Command {
    fn name(&self) -> &'static str {
        self.usage.split(' ').next().unwrap_or_default()
    }
}

impl TargetedCommand {
    pub(crate) fn allows_ground(&self) -> bool {
        !matches!(self, Self::Remove)
    }
}

impl State {
    pub(crate) fn run_console_command(&mut self, number: u64, line: &str) {
        let line = line.trim_start();
        self.run_command(
            Caller::Console(number),
            line.strip_prefix('.').unwrap_or(line),
        );
    }

    pub(crate) fn run_player_command(&mut self, id: MobileId, line: &str) {
        if let Some(player) = self.players.get(&id) {
            self.run_command(Caller::Player(player.connection), line);
        }
    }

    pub(crate) fn reply(&mut self, caller: Caller, reply: Reply) {
        match caller {
            Caller::Console(number) => self.outbox.push(Output::Reply(number, reply)),
            Caller::Player(connection) => {
                let (Ok(text) | Err(text)) = reply;
                let lines = text.lines().filter(|line| !line.trim().is_empty());
                for line in lines.take(MAX_LINES_IN_GAME) {
                    self.outbox.send(connection, Speech::system(line));
                }
            }
        }
    }

    pub(crate) fn finish_command(
        &mut self,
        player: MobileId,
        command: TargetedCommand,
        pick: Pick,
    ) {
        match command {
            TargetedCommand::Add { template, amount } => {
                self.add_at(player, &template, amount, pick)
            }
            TargetedCommand::Remove => self.remove_picked(player, pick),
            TargetedCommand::Where => self.tell(player, Message::ThatIsAt, &[&pick.spot]),
        }
    }

    fn run_command(&mut self, caller: Caller, line: &str) {
        let mut words = line.split_whitespace();
        let name = words.next().unwrap_or_default();
        let arguments: Vec<_> = words.collect();
        let Some(command) = self.find_command(caller, name) else {
            return self.reply(caller, Err(self.text(Message::UnknownCommand, &[&name])));
        };
        let player = self.calling_player(caller);
        if let Some(player) = player.filter(|_| command.level > Regular) {
            // The arguments of `account` can hold a password.
            let shown = if command.name() == "account" {
                command.name()
            } else {
                line
            };
            info!(serial = %player, command = ?shown, "staff ran a command");
        }
        let outcome = match (&command.run, player) {
            (Anywhere(run), _) => run(self, caller, &arguments),
            (InGame(run), Some(player)) => run(self, player, &arguments),
            (InGame(_), None) => Outcome::Failed(self.text(Message::OnlyInGame, &[&name])),
        };
        let reply = match outcome {
            Outcome::Done(text) => Ok(text),
            Outcome::Failed(text) => Err(text),
            Outcome::Misused => Err(self.text(Message::Usage, &[&usage(caller, command)])),
            Outcome::Answered => return,
        };
        self.reply(caller, reply);
    }

    /// A command above the caller's level looks like one that does not exist.
    fn find_command(&self, caller: Caller, name: &str) -> Option<&'static Command> {
        let name = if name.eq_ignore_ascii_case("e") {
            "echo"
        } else {
            name
        };
        let level = self.caller_level(caller);
        let mut allowed = COMMANDS.iter().filter(|command| command.level <= level);
        allowed.find(|command| command.name().eq_ignore_ascii_case(name))
    }

    fn calling_player(&self, caller: Caller) -> Option<MobileId> {
        match caller {
            Caller::Console(_) => None,
            Caller::Player(connection) => self.player_of(connection),
        }
    }

    fn caller_level(&self, caller: Caller) -> AccessLevel {
        match caller {
            Caller::Console(_) => Administrator,
            Caller::Player(connection) => {
                self.seat(connection).map_or(Regular, |it| it.account.level)
            }
        }
    }

    fn help(&mut self, caller: Caller, arguments: &[&str]) -> Outcome {
        let describe =
            |command: &Command| format!("{}: {}", usage(caller, command), command.summary);
        if let Some(name) = arguments.first() {
            return match self.find_command(caller, name.trim_start_matches('.')) {
                Some(command) => Outcome::Done(describe(command)),
                None => Outcome::Failed(self.text(Message::UnknownCommand, &[name])),
            };
        }
        let (level, is_in_game) = (
            self.caller_level(caller),
            matches!(caller, Caller::Player(_)),
        );
        let usable = COMMANDS.iter().filter(|command| {
            command.level <= level && (is_in_game || matches!(command.run, Anywhere(_)))
        });
        Outcome::Done(usable.map(describe).collect::<Vec<_>>().join("\n"))
    }
}

fn usage(caller: Caller, command: &Command) -> String {
    match caller {
        Caller::Console(_) => command.usage.to_owned(),
        Caller::Player(_) => format!(".{}", command.usage),
    }
}
