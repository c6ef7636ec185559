//! `account` and `exec`.

use std::fs::File;

use moongate_admin::{Call, ControlEndpoint, Reply};
use moongate_store::{AccountCommand, AccountName, AccountStore, Password};
use tokio::runtime::Runtime;

use crate::shard::{Run, Shard};

fn account(shard: &Shard, words: &str, input: &str) -> Run {
    shard.write("input", input);
    let mut command = shard.command(&["account"]);
    let input = File::open(shard.path("input")).unwrap();
    Run::of(command.args(words.split(' ')).stdin(input))
}

/// Stands in for a server, and repeats what it is asked.
fn serve(shard: &Shard) -> (ControlEndpoint, Runtime) {
    async fn answer(call: Call) -> Reply {
        match call {
            Call::Command(line) if line == "reload" => Err("Not reloaded.".into()),
            Call::Command(line) => Ok(format!("ran `{line}`")),
            Call::Account(AccountCommand::Ban { name }) => Ok(format!("the server bans {name}")),
            Call::Account(_) | Call::Store(_) => Err("the server says no".into()),
        }
    }
    let runtime = Runtime::new().unwrap();
    let endpoint = runtime.block_on(ControlEndpoint::open(&shard.path(""), 0, answer));
    (endpoint.unwrap(), runtime)
}

#[test]
fn without_a_server_accounts_change_in_the_store() {
    let shard = Shard::new();
    let create = "create Ann --password-stdin --level game_master";
    account(&shard, create, "first").prints("Created the account Ann");
    account(&shard, create, "first").exits(2).notes("exists");
    account(&shard, "ban ann", "").succeeds();
    account(&shard, "list", "").prints("Ann  game_master (banned)");
    account(&shard, "unban ann", "").succeeds();
    account(&shard, "level ann regular", "").succeeds();
    assert_eq!(account(&shard, "list", "").out, "Ann  regular\n");

    let password = "password ann --password-stdin";
    account(&shard, password, "").exits(2).notes("empty");
    account(&shard, password, "\u{FEFF}two words \r\nmore").succeeds();
    let store = AccountStore::open(&shard.path("")).unwrap();
    let ann = store.find(&AccountName::new("Ann").unwrap()).unwrap();
    let typed = Password::new("two words ").unwrap();
    assert!(ann.unwrap().password.matches(&typed));
    let audit = shard.read("private/audit.jsonl");
    assert_eq!(audit.lines().count(), 5);
    assert!(audit.contains("account password ann ***") && !audit.contains("first"));
}

#[test]
fn a_mistyped_root_gets_no_store() {
    let shard = Shard::missing();
    shard.run(&["account", "list"]).exits(2).notes("no root");
    assert!(!shard.path("").exists());
}

#[test]
fn with_a_server_accounts_go_through_it() {
    let shard = Shard::new();
    let _server = serve(&shard);
    account(&shard, "ban Ann", "").prints("the server bans Ann");
    account(&shard, "list", "").exits(2).notes("server says no");
    assert!(!shard.path("world").exists());
}

#[test]
fn exec_needs_a_server_and_passes_on_its_verdict() {
    let shard = Shard::new();
    shard.run(&["exec", "save"]).exits(2).notes("no server");
    let _server = serve(&shard);
    let run = shard.run(&["exec", "broadcast", "it is", "-5", "--root", "shard"]);
    run.succeeds().prints("ran `broadcast it is -5`");
    shard
        .run(&["exec", "reload"])
        .exits(1)
        .notes("Not reloaded");
}
