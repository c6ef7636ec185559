//! Commands: said in the game after a dot, or typed on a console.

mod addresses;
mod areas;
mod boards;
mod careers;
mod climate;
mod documents;
mod gold;
mod gumps;
mod items;
mod jail;
mod magery;
mod mobiles;
mod scores;
mod scripts;
mod shard;
mod spawns;
mod travel;

use moongate_protocol::Speech;
use moongate_script::Callback;
use moongate_templates::rules::Values;
use moongate_values::AccessLevel::{self, Administrator, GameMaster, Regular};
use moongate_world::MobileId;
use tracing::{info, warn};

use self::Run::{Anywhere, InGame};
pub(crate) use self::mobiles::MAX_REPUTE;
use self::mobiles::Treatment;
pub(crate) use self::scripts::{ScriptCommand, is_protected};
use crate::messages::Message;
use crate::state::State;
use crate::targeting::Pick;
use crate::{Actor, Caller, Output, Reply};

/// The most lines of a reply that a player is shown.
const MAX_LINES_IN_GAME: usize = 60;

#[rustfmt::skip]
const ON_A_LOGIN_NODE: &[&str] =
    &["account", "address", "echo", "help", "reload", "save", "shutdown", "uptime", "version"];

#[rustfmt::skip]
const COMMANDS: &[Command] = &[
    command("help [COMMAND]", Regular, Anywhere(State::help), "Lists the commands that you may use."),
    command("echo TEXT", Regular, Anywhere(State::echo), "Repeats the text."),
    command("version", Regular, Anywhere(State::version), "Names the server's version."),
    command("uptime", Regular, Anywhere(State::uptime), "Says how long the shard has run, and with how many players."),
    command("time", Regular, InGame(State::time), "Says what time it is where you stand."),
    command("look [WORD]", Regular, InGame(State::look_command), "Describes where you are, or the thing that the word names."),
    command("wear ITEM [on LAYER]", Regular, InGame(State::wear_command), "Puts on something from your backpack."),
    command("which WORDS", Regular, InGame(State::which), "Shows the name over each thing that answers to the words."),
    command("ask NPC WORDS", Regular, InGame(State::ask_npc), "Asks someone nearby about something, unheard by others."),
    command("tell NPC WORDS", Regular, InGame(State::ask_npc), "Tells someone nearby something, unheard by others."),
    command("consider NPC", Regular, InGame(State::consider), "Says how a fight with it would go."),
    command("score", Regular, InGame(State::score), "Shows your level, class and experience."),
    command("ability [NAME]", Regular, InGame(State::ability), "Uses an ability of your class on the creature that you fight, or lists them."),
    command("add TEMPLATE [AMOUNT]", GameMaster, InGame(State::add), "Makes an item on the spot that you pick."),
    command("add_gold AMOUNT", GameMaster, InGame(State::add_gold), "Puts up to 60000 gold into the backpack of whoever you pick."),
    command("add_spell KEY | NUMBER | circle N | all", GameMaster, InGame(State::add_spell), "Writes spells into the book that you pick, or into that of the mobile."),
    command("add_reagents KEY | NUMBER | circle N | all [AMOUNT]", GameMaster, InGame(State::add_reagents), "Puts 20, or up to 1000, of each of their reagents into your backpack."),
    command("create_check AMOUNT", GameMaster, InGame(State::create_check), "Puts a check for up to 2000000000 gold into your backpack."),
    command("book DOCUMENT [NAME=VALUE ...]", GameMaster, InGame(State::book), "Puts a letter or a book into your backpack."),
    command("remove", GameMaster, InGame(State::remove), "Deletes the item or the NPC that you pick, with all in it."),
    command("spawn TEMPLATE", GameMaster, InGame(State::spawn), "Makes an NPC on the spot that you pick."),
    command("spawns [REGION]", GameMaster, Anywhere(State::list_spawns), "Says how full the spawn regions are: all together, and those where you stand."),
    command("kill", GameMaster, InGame(State::kill_command), "Kills the mobile that you pick."),
    command("resurrect", GameMaster, InGame(State::resurrect_command), "Raises the ghost, or the NPC's corpse, that you pick."),
    command("tame [NAME]", GameMaster, InGame(State::tame_command), "Makes the creature that you pick your pet, or that of the player named."),
    command("animate ACTION", GameMaster, InGame(State::animate_command), "Has the mobile that you pick act."),
    command("set hits | mana | stamina | hunger | thirst | criminal | murders VALUE", GameMaster, InGame(State::set), "Sets it for the mobile that you pick."),
    command("fame 0..32000", GameMaster, InGame(State::fame), "Sets the fame of the mobile that you pick."),
    command("karma -32000..32000", GameMaster, InGame(State::karma), "Sets the karma of the mobile that you pick."),
    command("scores [NAME=VALUE ...]", GameMaster, InGame(State::scores), "Shows the starting scores of the character that you pick, or changes them within their pools."),
    command("jail [NAME [DAYS [REASON]]]", GameMaster, Anywhere(State::jail_command), "Jails whoever you name or pick. Without days, it opens a form."),
    command("unjail [NAME]", GameMaster, Anywhere(State::unjail_command), "Sets a prisoner free, without a fine."),
    command("prisoners", GameMaster, Anywhere(State::list_prisoners), "Lists the sentences."),
    command("career [experience N | level N | class ID | flag NAME | unflag NAME | reset]", GameMaster, InGame(State::career), "Shows or changes the level, class and flags of the character that you pick."),
    command("hide", GameMaster, InGame(State::hide), "Hides you from all below your level."),
    command("unhide", GameMaster, InGame(State::unhide), "Shows you again."),
    command("go [X,Y[,Z] [MAP] | PLACE]", GameMaster, InGame(State::go), "Takes you there, or lists the places."),
    command("where", GameMaster, InGame(State::where_is), "Says where you are, and where the thing that you pick is."),
    command("gump ID [NAME=VALUE ...]", GameMaster, InGame(State::try_gump), "Opens a gump on you, with these arguments."),
    command("globallight [0..31]", GameMaster, Anywhere(State::global_light), "Makes it that dark everywhere; without a number, ends that."),
    command("weather [none | rain | snow | storm]", GameMaster, InGame(State::weather), "Names the weather here, or decides it for this game hour."),
    command("season [spring | summer | fall | winter | desolation | auto]", GameMaster, InGame(State::season), "Names the season of this map, or sets it."),
    command("music [TRACK]", GameMaster, InGame(State::music), "Names the music of this place, or plays you a track."),
    command("unpost", GameMaster, InGame(State::unpost), "Removes the post that you last read on a bulletin board."),
    command("character pending | restore SERIAL", GameMaster, Anywhere(State::character), "Lists the deleted characters, or brings one back."),
    command("account create | list | password | level | ban | unban ...", Administrator, Anywhere(State::account), "Manages accounts."),
    command("address ban ADDRESS[/BITS] | ACCOUNT [REASON] | unban ADDRESS | list", Administrator, Anywhere(State::address), "Manages bans on network addresses."),
    command("broadcast TEXT", Administrator, Anywhere(State::announce), "Shows the text to every player."),
    command("decorate", Administrator, Anywhere(State::decorate), "Places the doors, signs, lights, teleporters and furniture that the maps lack."),
    command("initial_spawn", Administrator, Anywhere(State::initial_spawn), "Fills every spawn region now."),
    command("reload", Administrator, Anywhere(State::request_reload), "Reads the root again, and uses it if it has no errors."),
    command("script reload [FILE] | metrics", Administrator, Anywhere(State::script), "Runs a script anew, or all that have changed; or says what each has cost."),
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

/// A command of either kind, as a caller has named it.
struct Found {
    usage: String,
    summary: String,
    level: AccessLevel,
    on_console: bool,
    action: Action,
}

enum Action {
    BuiltIn(Run),
    Script(Callback),
}

#[derive(Clone, Copy)]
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
#[derive(strum::IntoStaticStr)]
#[strum(serialize_all = "snake_case")]
pub(crate) enum TargetedCommand {
    Add {
        template: String,
        amount: Option<u16>,
    },
    AddGold(u16),
    AddSpells(u64),
    Jail,
    Unjail,
    Career(careers::CareerChange),
    Remove,
    Scores(Values),
    Spawn(String),
    Treat(Treatment),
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
        !matches!(
            self,
            Self::AddGold(_)
                | Self::AddSpells(_)
                | Self::Jail
                | Self::Unjail
                | Self::Remove
                | Self::Scores(_)
                | Self::Treat(_)
                | Self::Career(_)
        )
    }
}

impl State {
    pub(crate) fn run_console_command(&mut self, number: u64, line: &str) {
        self.run_command(Caller::Console(number, Administrator), without_dot(line));
    }

    pub(crate) fn run_staff_command(&mut self, number: u64, actor: &Actor, line: &str) {
        self.audit_command(actor, without_dot(line));
        self.run_command(Caller::Console(number, actor.level), without_dot(line));
    }

    pub(crate) fn run_player_command(&mut self, id: MobileId, line: &str) {
        if let Some(player) = self.players.get(&id) {
            self.run_command(Caller::Player(player.connection), line);
        }
    }

    pub(crate) fn reply(&mut self, caller: Caller, reply: Reply) {
        match caller {
            Caller::Console(number, _) => self.outbox.push(Output::Reply(number, reply)),
            Caller::Script => match reply {
                Ok(text) => info!(answer = ?text, "a script ran a command"),
                Err(text) => warn!(answer = ?text, "a script's command failed"),
            },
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
        let name: &str = match &command {
            TargetedCommand::Treat(treatment) => treatment.into(),
            other => other.into(),
        };
        self.audit_pick(player, name, pick);
        match command {
            TargetedCommand::Add { template, amount } => {
                self.add_at(player, &template, amount, pick)
            }
            TargetedCommand::AddGold(amount) => self.add_gold_to(player, amount, pick),
            TargetedCommand::AddSpells(spells) => self.add_spells_to_picked(player, spells, pick),
            TargetedCommand::Career(change) => self.career_of_picked(player, change, pick),
            TargetedCommand::Spawn(template) => self.spawn_at(player, &template, pick),
            TargetedCommand::Scores(changes) => self.scores_of_picked(player, &changes, pick),
            TargetedCommand::Treat(treatment) => self.treat(player, treatment, pick),
            TargetedCommand::Jail => self.jail_picked(player, pick),
            TargetedCommand::Unjail => self.unjail_picked(player, pick),
            TargetedCommand::Remove => self.remove_picked(player, pick),
            TargetedCommand::Where => self.tell(player, Message::ThatIsAt, &[&pick.spot]),
        }
    }

    pub(crate) fn run_command(&mut self, caller: Caller, line: &str) {
        let mut words = line.split_whitespace();
        let name = words.next().unwrap_or_default();
        let arguments: Vec<_> = words.collect();
        let player = self.calling_player(caller);
        if let Some(actor) = player.and_then(|player| self.actor_of(player)) {
            self.audit_command(&actor, line);
        }
        let Some(found) = self.find_command(caller, name) else {
            return self.reply(caller, Err(self.text(Message::UnknownCommand, &[&name])));
        };
        let outcome = match (found.action, player) {
            (Action::BuiltIn(Anywhere(run)), _) => run(self, caller, &arguments),
            (Action::BuiltIn(InGame(run)), Some(player)) => run(self, player, &arguments),
            (Action::Script(callback), _) if player.is_some() || found.on_console => {
                self.run_script_command(caller, callback, &found.usage, &arguments)
            }
            _ => Outcome::Failed(self.text(Message::OnlyInGame, &[&name])),
        };
        self.conclude(caller, &found.usage, outcome);
    }

    pub(crate) fn has_command(&self, caller: Caller, name: &str) -> bool {
        self.find_command(caller, name).is_some()
    }

    pub(crate) fn level_of_command(&self, name: &str) -> Option<AccessLevel> {
        Some(self.find_command(Caller::Script, name)?.level)
    }

    fn conclude(&mut self, caller: Caller, usage: &str, outcome: Outcome) {
        let reply = match outcome {
            Outcome::Done(text) => Ok(text),
            Outcome::Failed(text) => Err(text),
            Outcome::Misused => Err(self.text(Message::Usage, &[&as_typed(caller, usage)])),
            Outcome::Answered => return,
        };
        self.reply(caller, reply);
    }

    /// A script's command hides a built-in one. One above the caller's level seems not to exist.
    fn find_command(&self, caller: Caller, name: &str) -> Option<Found> {
        let name = name.to_ascii_lowercase();
        let built_in = || {
            let name = if name == "e" { "echo" } else { &name };
            let is_offered = !self.is_login_node() || ON_A_LOGIN_NODE.contains(&name);
            let command = (COMMANDS.iter()).find(|it| it.name() == name && is_offered)?;
            Some(Found {
                usage: command.usage.to_owned(),
                summary: command.summary.to_owned(),
                level: command.level,
                on_console: matches!(command.run, Anywhere(_)),
                action: Action::BuiltIn(command.run),
            })
        };
        let found = self.find_script_command(&name).or_else(built_in);
        found.filter(|found| found.level <= self.caller_level(caller))
    }

    fn calling_player(&self, caller: Caller) -> Option<MobileId> {
        match caller {
            Caller::Console(..) | Caller::Script => None,
            Caller::Player(connection) => self.player_of(connection),
        }
    }

    fn caller_level(&self, caller: Caller) -> AccessLevel {
        match caller {
            Caller::Console(_, level) => level,
            Caller::Script => Administrator,
            Caller::Player(connection) => {
                self.seat(connection).map_or(Regular, |it| it.account.level)
            }
        }
    }

    fn help(&mut self, caller: Caller, arguments: &[&str]) -> Outcome {
        let describe = |found: Found| match found.summary.as_str() {
            "" => as_typed(caller, &found.usage),
            summary => format!("{}: {summary}", as_typed(caller, &found.usage)),
        };
        if let Some(name) = arguments.first() {
            return match self.find_command(caller, name.trim_start_matches('.')) {
                Some(found) => Outcome::Done(describe(found)),
                None => Outcome::Failed(self.text(Message::UnknownCommand, &[name])),
            };
        }
        let built_in = || COMMANDS.iter().map(Command::name);
        let scripted = self.script_commands.iter().map(|(name, ..)| name.as_str());
        let added = scripted.filter(|name| !built_in().any(|known| known == *name));
        let names: Vec<&str> = built_in().collect();
        let usable = (names.into_iter().chain(added))
            .filter_map(|name| self.find_command(caller, name))
            .filter(|found| found.on_console || matches!(caller, Caller::Player(_)));
        Outcome::Done(usable.map(describe).collect::<Vec<_>>().join("\n"))
    }
}

fn without_dot(line: &str) -> &str {
    let line = line.trim_start();
    line.strip_prefix('.').unwrap_or(line)
}

fn as_typed(caller: Caller, usage: &str) -> String {
    match caller {
        Caller::Console(..) | Caller::Script => usage.to_owned(),
        Caller::Player(_) => format!(".{usage}"),
    }
}
