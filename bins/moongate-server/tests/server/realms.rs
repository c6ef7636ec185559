//! A login node with two realms, on a Redis of the test's own.

use std::io::{Read, Write};
use std::net::{Ipv4Addr, TcpListener, TcpStream};
use std::process::Command;
use std::time::{Duration, Instant};
use std::{env, thread};

use moongate_admin::Call;
use moongate_client::{Client, Refusal, Stage};
use moongate_protocol::LoginRefusal;
use moongate_store::StoreCommand;

use crate::browser::Browser;
use crate::harness::{PATIENCE, Process, Root, Server, assert_says, hear, play};

const PASSWORD: &str = "swordfish";
const UNAVAILABLE: Refusal = Refusal::Login(LoginRefusal::CommunicationProblem);
const INVALID: Refusal = Refusal::Login(LoginRefusal::InvalidCredentials);

/// `None` where it is not installed, which `.ci/run` rules out.
fn redis(port: u16) -> Option<Process> {
    let program = env::var("MOONGATE_TEST_REDIS");
    let mut command = Command::new(program.as_deref().unwrap_or("redis-server"));
    if program.is_err()
        && Command::new("redis-server")
            .arg("--version")
            .output()
            .is_err()
    {
        eprintln!("redis-server is not installed, so realms were not tested");
        return None;
    }
    command.args([
        "--bind",
        "127.0.0.1",
        "--save",
        "",
        "--requirepass",
        PASSWORD,
    ]);
    let mut process = Process::spawn(command.args(["--port", &port.to_string()]));
    process.stdout.until("Ready to accept connections").unwrap();
    Some(process)
}

fn free_port() -> u16 {
    let socket = TcpListener::bind((Ipv4Addr::LOCALHOST, 0)).unwrap();
    socket.local_addr().unwrap().port()
}

fn root(port: u16, mode: &str, realm: &str) -> Root {
    let root = Root::starter();
    let settings = format!(
        "mode = '{mode}'\nredis.url = 'redis://:{PASSWORD}@127.0.0.1:{port}'\n[realm_directory]\n\
         heartbeat_interval_seconds = 1\nlease_duration_seconds = 4\n{realm}"
    );
    root.write("config/moongate.toml", settings);
    root
}

fn client(name: &str) -> Client {
    Client::new(name, name)
}

/// Waits until the account is offered these realms.
#[track_caller]
fn await_list(login: &Server, account: &str, expected: &[&str]) {
    let deadline = Instant::now() + PATIENCE;
    loop {
        let client = client(account).bound_for("none");
        let mut connection = moongate_client::Connection::connect(login.address, client).unwrap();
        connection.reach(Stage::CharacterList).unwrap_err();
        let names: Vec<_> = connection
            .shards()
            .iter()
            .map(|it| it.name.as_str())
            .collect();
        if names == expected {
            return;
        }
        assert!(Instant::now() < deadline, "{names:?}");
        thread::sleep(Duration::from_millis(200));
    }
}

/// Exchanges bytes until the client has come to `stage`, been refused, or been relayed.
fn converse(client: &mut Client, server: &Server, first: &[u8]) {
    let mut socket = TcpStream::connect(server.address).unwrap();
    socket.set_read_timeout(Some(PATIENCE)).unwrap();
    socket.write_all(first).unwrap();
    while client.refusal().is_none() && client.stage() != Stage::CharacterList {
        let mut bytes = [0; 4096];
        socket.write_all(&client.take_outgoing()).unwrap();
        let count = socket.read(&mut bytes).unwrap();
        assert_ne!(count, 0, "{client:?}");
        client.receive(&bytes[..count]).unwrap();
        if client.take_relay().is_some() {
            return;
        }
    }
}

/// The first bytes of the second connection, with a ticket for the first realm.
fn ticket(login: &Server, account: &str) -> Vec<u8> {
    let mut client = client(account);
    converse(&mut client, login, &[]);
    client.take_outgoing()
}

fn present(login: &Server, ticket: &[u8], realm: &Server) -> Option<Refusal> {
    // A client that is ready to read the second connection.
    let mut reader = client("Reader");
    converse(&mut reader, login, &[]);
    reader.take_outgoing();
    converse(&mut reader, realm, ticket);
    reader.refusal()
}

#[test]
fn a_login_node_and_two_realms() {
    let port = free_port();
    let Some(cache) = redis(port) else { return };
    let roots = [
        root(port, "login", ""),
        root(port, "game", "name = 'West'\nserver_index = 1"),
        root(
            port,
            "game",
            "name = 'East'\nserver_index = 2\nminimum_account_type = 'game_master'",
        ),
    ];
    let [mut login, mut west, east] = roots.each_ref().map(Root::serve);
    login
        .exec("account create Keeper Keeper game_master")
        .unwrap();
    await_list(&login, "Keeper", &["West", "East"]);
    await_list(&login, "Ann", &["West"]);

    // Each realm has its own world, and only the login node has the accounts.
    play(
        login.admit(client("Keeper").bound_for("East")).unwrap(),
        "Eastman",
    );
    assert!(
        login
            .admit(client("Keeper"))
            .unwrap()
            .characters()
            .is_empty()
    );
    assert_eq!(west.admit(client("Ann")).err(), Some(UNAVAILABLE));
    assert_says(&west.exec("account list").unwrap_err(), &["login node"]);
    assert!(login.exec("decorate").is_err());
    east.call(Call::Store(StoreCommand::Verify)).unwrap();

    // A ticket works once, at its own realm, under its own name, and not after a ban.
    let once = ticket(&login, "Bob");
    assert_eq!(present(&login, &once, &east), Some(INVALID));
    assert_eq!(present(&login, &once, &west), None);
    assert_eq!(present(&login, &once, &west), Some(INVALID));
    let mut renamed = ticket(&login, "Bob");
    renamed[9] = b'R';
    assert_eq!(present(&login, &renamed, &west), Some(INVALID));
    let mut bob = play(login.admit(client("Bob")).unwrap(), "Bob");
    let voided = ticket(&login, "Bob");
    login.exec("account ban Bob").unwrap();
    bob.wait_for_close(PATIENCE).unwrap();
    assert_eq!(present(&login, &voided, &west), Some(INVALID));

    east.kill();
    await_list(&login, "Keeper", &["West"]);

    let mut ann = play(login.admit(client("Ann")).unwrap(), "Ann");
    drop(cache);
    assert_eq!(login.admit(client("Keeper")).err(), Some(UNAVAILABLE));
    west.process.stderr.until("cannot use Redis").unwrap();
    let probe = Browser::new(&roots[1]);
    probe.await_text("/ready", "not ready");
    assert_eq!(
        [probe.get("/ready").status, probe.get("/health").status],
        [503, 200]
    );
    ann.say("still here");
    hear(&mut ann, "still here");
    login.exec("account level Ann game_master").unwrap();

    let _cache = redis(port);
    await_list(&login, "Keeper", &["West"]);
    login.admit(client("Keeper")).unwrap();
    probe.await_text("/metrics", "moongate_ready 1");
    let deadline = Instant::now() + PATIENCE;
    while !ann.view().heard("on trammel") {
        assert!(Instant::now() < deadline, "the new level did not arrive");
        thread::sleep(Duration::from_millis(250));
        ann.say(".where");
        ann.sync().unwrap();
    }

    let mut twin = root(port, "game", "name = 'West'");
    let line = twin.serve().process.stderr.until("same id").unwrap();
    assert_says(&line, &[&west.address.to_string(), "realm_id"]);
    twin = root(port, "game", "");
    twin.write(
        "config/moongate.toml",
        format!("mode = 'game'\nredis.url = 'redis://:{PASSWORD}@[x'"),
    );
    let mut logs = Process::spawn(&mut twin.command()).exits_with(1);
    assert_says(&logs, &["`redis.url` cannot be read"]);
    for server in [&mut west, &mut login] {
        server.exec("shutdown").unwrap();
        logs += &server.process.exits_with(0);
    }
    assert!(!logs.contains(PASSWORD), "{logs}");
}
