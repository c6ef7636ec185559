//! A panic on the game thread, in the middle of a step. The server has no switch for one, so the
//! log's subscriber panics when the game writes to it.

use std::process::ExitCode;
use std::{fs, thread};

use clap::Parser;
use moongate_store::WorldStore;
use tracing::{Event, Subscriber};
use tracing_subscriber::Layer;
use tracing_subscriber::layer::Context;
use tracing_subscriber::prelude::*;

use crate::args::Args;

/// The waits put a commit between the two items. The answer to a script's command is logged.
const SCRIPT: &str = r#"
timer.after(0.01, function()
    item.set_name(item.create("bag", "felucca", 1, 1, 0), "finished")
    wait(0.3)
    wait(0.3)
    item.set_name(item.create("bag", "felucca", 2, 2, 0), "unfinished")
    commands.execute("echo", "now")
end)
"#;

struct Bug;

impl<S: Subscriber> Layer<S> for Bug {
    fn on_event(&self, event: &Event<'_>, _: Context<'_, S>) {
        let is_answer = event.fields().any(|field| field.name() == "answer");
        assert!(
            !(is_answer && thread::current().name() == Some("game")),
            "a bug"
        );
    }
}

#[test]
fn it_stores_the_steps_before_and_nothing_of_its_own_and_exits_with_1() {
    tracing_subscriber::registry().with(Bug).init();
    let root = tempfile::tempdir().unwrap();
    moongate_starter::init(root.path()).unwrap();
    fs::write(root.path().join("scripts/init.lua"), SCRIPT).unwrap();
    let path = root.path().to_str().unwrap();
    let args = Args::parse_from(["moongate-server", "--listen", "127.0.0.1:0", "--root", path]);

    let error = crate::run(args).unwrap_err();
    assert!(error.to_string().starts_with("the game failed"), "{error}");
    assert_eq!(crate::report(&error), ExitCode::from(1));

    let stored = WorldStore::open(root.path()).unwrap().load().unwrap();
    let names = stored
        .items
        .iter()
        .filter_map(|(_, item)| item.name.as_deref());
    assert_eq!(
        names
            .filter(|name| name.ends_with("finished"))
            .collect::<Vec<_>>(),
        ["finished"]
    );
}
