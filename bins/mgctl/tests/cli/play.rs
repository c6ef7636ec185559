//! `play` against a shard on a socket, and the manual's tutorial from its first file to its last word.

use std::fs::{self, File};
use std::net::TcpListener;

use moongate_shard::Options;
use tokio::runtime::Runtime;

use crate::shard::{Run, Shard};

const TUTORIAL: &str = include_str!("../../../../docs/tutorial.md");

struct Server {
    shard: moongate_shard::Shard,
    runtime: Runtime,
}

impl Server {
    fn start(root: &Shard) -> Self {
        let options = Options {
            root: root.path(""),
            listen: Some(([127, 0, 0, 1], 0).into()),
            advertise: None,
            client_files: None,
            mode: None,
            watch: false,
            loading: Default::default(),
        };
        let runtime = Runtime::new().unwrap();
        let shard = runtime
            .block_on(moongate_shard::Shard::start(options, |_| Ok(())))
            .unwrap();
        Self { shard, runtime }
    }

    fn address(&self) -> String {
        self.shard.address().to_string()
    }

    fn fill_spawn_regions(&self) {
        let handle = self.shard.handle();
        let reply = handle.command("initial_spawn".into());
        self.runtime.block_on(reply).unwrap();
    }

    fn stop(self) {
        self.runtime.block_on(self.shard.handle().shut_down());
        self.runtime.block_on(self.shard.finished()).unwrap();
    }
}

fn play(root: &Shard, address: &str, account: &str, input: &str) -> Run {
    root.write("input", input);
    let mut command = root.command(&["play", address, "--account", account, "--password-stdin"]);
    Run::of(command.stdin(File::open(root.path("input")).unwrap()))
}

/// The tutorial's blocks of one language.
fn blocks(language: &str) -> impl Iterator<Item = &'static str> {
    let fenced = TUTORIAL.split("```").skip(1).step_by(2);
    fenced.filter_map(move |block| Some(block.strip_prefix(language)?.trim_start()))
}

#[test]
fn the_tutorial_builds_an_area_that_passes_its_review_and_plays() {
    let root = Shard::new();
    for block in blocks("toml") {
        let file = block.lines().next().unwrap().strip_prefix("# ").unwrap();
        let before = fs::read_to_string(root.path(file)).unwrap_or_default();
        root.write(file, &format!("{before}\n{block}"));
    }
    root.run(&["check", "--strict"]).succeeds();
    let findings = root.run(&["lint", "--format", "json"]).succeeds();
    assert!(
        !findings.out.contains("garden") && !findings.out.contains("dark_lamp"),
        "{}",
        findings.out
    );
    let played = root.run(&["test", "garden", "--repeat", "3"]);
    played.succeeds().prints("1 passed");

    let server = Server::start(&root);
    server.fill_spawn_regions();
    let input = format!("secret\n{}", blocks("text").collect::<String>());
    let run = play(&root, &server.address(), "Ann", &input).succeeds();
    run.prints("The Herb Beds")
        .prints("both hands full of apples")
        .prints("Wren says, \"My shears!");
    server.stop();
}

#[test]
fn a_pipe_plays_and_the_character_is_there_next_time() {
    let root = Shard::new();
    let server = Server::start(&root);
    let long = "x".repeat(5000);
    let input = format!(
        "\u{FEFF}secret\r\n# a note\r\n{long}\nsay \x1b[2Jhi\r\ndrop 7 gold\r\nquit\r\nsay late\r\n"
    );
    let run = play(&root, &server.address(), "Ann", &input).succeeds();
    assert!(
        !["\x1b", "a note", "late", "xxx"]
            .iter()
            .any(|it| run.out.contains(it)),
        "{}",
        run.out
    );
    run.prints("You are Ann.")
        .prints("> drop 7 gold\nYou drop 7 gold coin.")
        .notes("is left out");

    play(&root, &server.address(), "Ann", "wrong\n")
        .exits(2)
        .notes("password is wrong");
    play(&root, &server.address(), "Ann", "secret\nget gold")
        .succeeds()
        .prints("You take 7 gold coin.");
    play(&root, &server.address(), "r2d2", "secret\n")
        .exits(2)
        .notes("--character");
    server.stop();
}

#[test]
fn without_a_shard_it_says_how_to_start_one() {
    let address = TcpListener::bind("127.0.0.1:0")
        .unwrap()
        .local_addr()
        .unwrap();
    let run = play(&Shard::missing(), &address.to_string(), "Ann", "secret\n");
    run.exits(2).notes("no shard listens");
}
