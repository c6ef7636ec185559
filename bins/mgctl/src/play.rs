//! `mgctl play`.

mod console;

use std::io::{self, ErrorKind};
use std::net::{SocketAddr, ToSocketAddrs};
use std::process::ExitCode;
use std::time::Duration;

use anyhow::{Context, anyhow};
use moongate_client::{Client, Connection, ConnectionError, NewCharacter, Refusal, Stage};
use moongate_protocol::{CharacterRefusal, LoginRefusal};
use moongate_terminal::{Line, Link, Session, Tone};

use self::console::{Console, Input};
use crate::account::read_password;
use crate::output::note;

const DEFAULT_PORT: u16 = 2593;
/// How long the shard is listened to between two looks at the keyboard.
const GLANCE: Duration = Duration::from_millis(50);

/// Play on a shard in the terminal, without an Ultima Online client
#[derive(clap::Args)]
pub(crate) struct Args {
    /// Where the shard listens
    #[arg(value_name = "HOST[:PORT]", default_value = "127.0.0.1:2593")]
    address: String,

    /// The account. Most shards create one that is new
    #[arg(long, value_name = "NAME")]
    account: String,

    /// Read the password from the first line of standard input, instead of asking for it
    #[arg(long)]
    password_stdin: bool,

    /// The character, which is created if it is new [default: the first, or one named as the account]
    #[arg(long, value_name = "NAME")]
    character: Option<String>,

    /// Make a new character a woman
    #[arg(long)]
    female: bool,

    /// The realm, where the list has several [default: the first]
    #[arg(long, value_name = "NAME")]
    realm: Option<String>,

    /// Encrypt the connection as Ultima Online clients do, for a shard that requires it
    #[arg(long)]
    encrypt: bool,
}

struct Seat {
    connection: Connection,
    console: Console,
}

pub(crate) fn run(args: Args) -> anyhow::Result<ExitCode> {
    let address = resolve(&args.address)?;
    let password = match args.password_stdin {
        true => read_password()?,
        false => rpassword::prompt_password("Password: ")
            .context("cannot ask for the password; pass it with --password-stdin")?,
    };
    let connection = enter(address, &args, &password).map_err(|error| explain(&error, address))?;
    let console = Console::open()?;
    let mut session = Session::new(Seat {
        connection,
        console,
    });
    let ended = play(&mut session);
    let console = &mut session.link().console;
    if let Err(error) = &ended {
        console.show(&Line::new(Tone::Harm, "The connection has ended."));
        console.close();
        note(format_args!("error: {}", explain(error, address)));
    }
    Ok(if ended.is_ok() {
        ExitCode::SUCCESS
    } else {
        ExitCode::FAILURE
    })
}

fn play(session: &mut Session<Seat>) -> Result<(), ConnectionError> {
    session.start()?;
    loop {
        match session.link().console.next_input() {
            None => session.idle(GLANCE)?,
            Some(Input::Line(line)) => session.command(&line)?,
            Some(Input::End) => return session.link().sync(),
        }
    }
}

/// The protocol relays a client to an IPv4 address, so that kind comes first.
fn resolve(address: &str) -> anyhow::Result<SocketAddr> {
    let found = match address.contains(':') {
        true => address.to_socket_addrs(),
        false => (address, DEFAULT_PORT).to_socket_addrs(),
    };
    let first = found.and_then(|all| {
        all.min_by_key(SocketAddr::is_ipv6)
            .ok_or(io::Error::from(ErrorKind::NotFound))
    });
    first.with_context(|| format!("cannot find `{}`", address.escape_debug()))
}

fn enter(address: SocketAddr, args: &Args, password: &str) -> Result<Connection, ConnectionError> {
    let mut client = Client::new(&args.account, password);
    if let Some(realm) = &args.realm {
        client = client.bound_for(realm);
    }
    if args.encrypt {
        client = client.encrypted();
    }
    let mut connection = Connection::connect(address, client)?;
    connection.reach(Stage::CharacterList)?;
    let known = connection.characters();
    let name = match &args.character {
        Some(name) => known
            .iter()
            .copied()
            .find(|it| it.eq_ignore_ascii_case(name))
            .unwrap_or(name),
        None => known.first().copied().unwrap_or(&args.account),
    };
    let character = NewCharacter::named(name);
    Client::enter(
        &mut connection,
        if args.female {
            character.female()
        } else {
            character
        },
    );
    connection.reach(Stage::InWorld)?;
    Ok(connection)
}

fn explain(error: &ConnectionError, address: SocketAddr) -> anyhow::Error {
    let why = match error {
        ConnectionError::Refused(Refusal::Login(refusal)) => match refusal {
            LoginRefusal::WrongNameOrPassword | LoginRefusal::InvalidCredentials => {
                "the account's name or password is wrong"
            }
            LoginRefusal::AccountInUse => "someone is playing on this account",
            LoginRefusal::AccountBlocked => "the account is blocked",
            _ => "the shard takes no log-in now",
        },
        ConnectionError::Refused(Refusal::Character(CharacterRefusal::AnotherCharacterOnline)) => {
            "another character of this account is in the world"
        }
        ConnectionError::Refused(Refusal::NoSuchShard) => "the list has no realm of that name",
        ConnectionError::Refused(_) => {
            "the shard refuses this character; try another name, of letters only, with --character"
        }
        ConnectionError::Io(error) if error.kind() == ErrorKind::ConnectionRefused => {
            return anyhow!("no shard listens on {address}; start one with `moongate-server`");
        }
        // It may quote the server.
        other => return anyhow!("{}", Line::new(Tone::Plain, &other.to_string()).text()),
    };
    anyhow!(why)
}

impl Link for Seat {
    fn client(&self) -> &Client {
        &self.connection
    }

    fn with_client<T>(&mut self, action: impl FnOnce(&mut Client) -> T) -> T {
        action(&mut self.connection)
    }

    fn sync(&mut self) -> Result<(), ConnectionError> {
        self.connection.sync()
    }

    fn pass(&mut self, time: Duration) -> Result<(), ConnectionError> {
        match self.connection.wait_until(|_| false, time) {
            Err(ConnectionError::Timeout { .. }) => Ok(()),
            other => other,
        }
    }

    fn show(&mut self, line: Line) {
        self.console.show(&line);
    }

    fn is_interrupted(&mut self) -> bool {
        self.console.is_interrupted()
    }
}
