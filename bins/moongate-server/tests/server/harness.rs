use std::fs;
use std::io::{BufRead, BufReader, Read, Write};
use std::net::SocketAddr;
use std::path::{Path, PathBuf};
use std::process::{Child, Command, Stdio};
use std::sync::mpsc::{self, Receiver, RecvTimeoutError};
use std::thread;
use std::time::Duration;

use moongate_admin::{Call, ControlClient, Reply};
use moongate_client::{Client, Connection, ConnectionError, Refusal, Stage};
use moongate_protocol::LoginRefusal;
use moongate_values::{Point3, Serial};
use tempfile::TempDir;

/// Only a failing test waits this long.
pub(crate) const PATIENCE: Duration = Duration::from_secs(60);

pub(crate) const STONE: &str = r#"
[[item]]
id = "tutorial_blue_stone"
name = "blue greeting stone"
item_id = 0x0ED4
hue = 0x0055
movable = true
weight = 1.0
"#;

/// A place for a root, which is not there yet.
pub(crate) struct Root {
    pub path: PathBuf,
    _parent: TempDir,
}

impl Root {
    pub(crate) fn missing() -> Self {
        let parent = tempfile::tempdir().unwrap();
        Self {
            path: parent.path().join("shard"),
            _parent: parent,
        }
    }

    pub(crate) fn starter() -> Self {
        let root = Self::missing();
        moongate_starter::init(&root.path).unwrap();
        root
    }

    pub(crate) fn write(&self, file: &str, contents: impl AsRef<[u8]>) {
        let path = self.path.join(file);
        fs::create_dir_all(path.parent().unwrap()).unwrap();
        fs::write(path, contents).unwrap();
    }

    /// The server on a free port, untouched by the environment that the tests run in.
    pub(crate) fn command(&self) -> Command {
        let mut command = Command::new(env!("CARGO_BIN_EXE_moongate-server"));
        for (name, _) in std::env::vars_os() {
            if name.as_encoded_bytes().starts_with(b"MOONGATE") {
                command.env_remove(name);
            }
        }
        command.arg("--root").arg(&self.path);
        command.env("MOONGATE__NETWORK__LOGIN_PORT", "0");
        command
    }

    pub(crate) fn serve(&self) -> Server {
        self.serve_with(&mut self.command())
    }

    pub(crate) fn serve_with(&self, command: &mut Command) -> Server {
        let mut process = Process::spawn(command);
        let line = process.stdout.until("listening on ");
        let line = line.unwrap_or_else(|| panic!("no start: {}", process.stderr.all()));
        Server {
            address: line["listening on ".len()..].parse().unwrap(),
            root: self.path.clone(),
            process,
        }
    }
}

/// The lines of a pipe, as they come.
pub(crate) struct Lines {
    receiver: Receiver<String>,
    seen: String,
}

impl Lines {
    fn of(pipe: impl Read + Send + 'static) -> Self {
        let (sender, receiver) = mpsc::channel();
        let mut lines = BufReader::new(pipe).lines().map_while(Result::ok);
        thread::spawn(move || lines.try_for_each(|line| sender.send(line)));
        let seen = String::new();
        Self { receiver, seen }
    }

    /// The next line that contains `text`, or `None` if the pipe closes first.
    pub(crate) fn until(&mut self, text: &str) -> Option<String> {
        std::iter::from_fn(|| self.next()).find(|line| line.contains(text))
    }

    /// Everything, once the pipe has closed.
    pub(crate) fn all(&mut self) -> String {
        while self.next().is_some() {}
        self.seen.clone()
    }

    fn next(&mut self) -> Option<String> {
        let line = match self.receiver.recv_timeout(PATIENCE) {
            Err(RecvTimeoutError::Timeout) => panic!("nothing more came after:\n{}", self.seen),
            line => line.ok()?,
        };
        self.seen = format!("{}{line}\n", self.seen);
        Some(line)
    }
}

/// Killed when dropped.
pub(crate) struct Process {
    pub child: Child,
    pub stdout: Lines,
    pub stderr: Lines,
}

impl Process {
    pub(crate) fn spawn(command: &mut Command) -> Self {
        let piped = command.stdin(Stdio::piped()).stdout(Stdio::piped());
        let mut child = piped.stderr(Stdio::piped()).spawn().unwrap();
        Self {
            stdout: Lines::of(child.stdout.take().unwrap()),
            stderr: Lines::of(child.stderr.take().unwrap()),
            child,
        }
    }

    /// Waits for the exit, checks its code, and returns the log.
    #[track_caller]
    pub(crate) fn exits_with(&mut self, code: i32) -> String {
        let log = self.stderr.all();
        assert_eq!(self.child.wait().unwrap().code(), Some(code), "{log}");
        log
    }

    pub(crate) fn type_line(&mut self, line: &str) {
        writeln!(self.child.stdin.as_ref().unwrap(), "{line}").unwrap();
    }
}

impl Drop for Process {
    fn drop(&mut self) {
        let _ = self.child.kill();
        let _ = self.child.wait();
        if thread::panicking() {
            let rest: Vec<_> = self.stderr.receiver.iter().collect();
            eprintln!("the server's log:\n{}{}", self.stderr.seen, rest.join("\n"));
        }
    }
}

pub(crate) struct Server {
    pub address: SocketAddr,
    pub process: Process,
    root: PathBuf,
}

impl Server {
    pub(crate) fn call(&self, call: Call) -> Reply {
        let client = ControlClient::find(&self.root).unwrap().unwrap();
        client.call(call).unwrap()
    }

    pub(crate) fn exec(&self, line: &str) -> Reply {
        self.call(Call::Command(line.into()))
    }

    /// Plays `name` on an account whose name and password are the same.
    pub(crate) fn enter(&self, name: &str) -> Connection {
        Connection::enter(self.address, name, name, name).unwrap()
    }

    pub(crate) fn enter_as_admin(&self, character: &str) -> Connection {
        let password = admin_password(&self.root);
        Connection::enter(self.address, "admin", &password, character).unwrap()
    }

    pub(crate) fn refusal(&self, account: &str, password: &str) -> Option<LoginRefusal> {
        match Connection::log_in(self.address, account, password) {
            Ok(_) => None,
            Err(ConnectionError::Refused(Refusal::Login(why))) => Some(why),
            Err(error) => panic!("{error}"),
        }
    }

    /// Takes a client as far as the character list.
    pub(crate) fn admit(&self, client: Client) -> Result<Connection, Refusal> {
        let mut connection = Connection::connect(self.address, client).unwrap();
        match connection.reach(Stage::CharacterList) {
            Ok(()) => Ok(connection),
            Err(ConnectionError::Refused(why)) => Err(why),
            Err(error) => panic!("{error}"),
        }
    }

    /// As SIGKILL does.
    pub(crate) fn kill(self) {}
}

pub(crate) fn admin_password(root: &Path) -> String {
    let text = fs::read_to_string(root.join("private/admin-password.txt")).unwrap();
    text.trim().to_owned()
}

#[track_caller]
pub(crate) fn wait(player: &mut Connection, condition: impl FnMut(&Client) -> bool) {
    player.wait_until(condition, PATIENCE).unwrap();
}

pub(crate) fn play(mut connection: Connection, name: &str) -> Connection {
    Client::enter(&mut connection, name);
    connection.reach(Stage::InWorld).unwrap();
    connection
}

#[track_caller]
pub(crate) fn hear(player: &mut Connection, text: &str) {
    wait(player, |client| client.view().heard(text));
}

/// Has staff add an item on the tile to their east.
#[track_caller]
pub(crate) fn add(player: &mut Connection, template: &str) -> Serial {
    let serials = |client: &Client| -> Vec<_> {
        let ground = client.view().ground_items();
        ground.map(|item| item.serial).collect()
    };
    let before = serials(player);
    let added = |client: &Client| serials(client).into_iter().find(|s| !before.contains(s));
    player.say(&format!(".add {template}"));
    wait(player, |client| client.view().target_cursor.is_some());
    let at = player.me().at;
    let east = Point3::new(at.x + 1, at.y, at.z);
    player.target_ground(east).unwrap();
    wait(player, |client| added(client).is_some());
    added(player).unwrap()
}

pub(crate) fn put(player: &mut Connection, item: Serial, container: Serial) {
    player.lift(item);
    player.drop_onto(item, container);
    player.sync().unwrap();
    assert_eq!(player.view().lift_refusals, []);
}

/// Opens a container and returns what is in it.
pub(crate) fn open(player: &mut Connection, container: Serial) -> Vec<moongate_client::Item> {
    player.double_click(container);
    player.sync().unwrap();
    assert!(player.view().open_containers.contains_key(&container));
    player.view().contents(container)
}

#[track_caller]
pub(crate) fn assert_says(text: &str, parts: &[&str]) {
    for part in parts {
        assert!(text.contains(part), "`{part}` is not in:\n{text}");
    }
}
