//! A few rounds of `cargo xtask bench crashes`, without its targets for time.

#[path = "../../examples/store/crashes/mod.rs"]
mod crashes;
#[path = "../../examples/store/fill.rs"]
mod fill;
#[path = "../../examples/store/server.rs"]
mod server;

use std::path::Path;
use std::time::Duration;

use moongate_store::{AccountStore, StoreCommand, WorldStore};

#[test]
fn each_kill_leaves_a_clean_world_in_a_state_that_the_players_brought_about() {
    let plan = crashes::Plan {
        kills: 3,
        seed: 1997,
        items: 600,
        longest_short_round: Duration::from_millis(1500),
    };
    let verify = |root: &Path| {
        StoreCommand::Verify.run(&WorldStore::open(root)?, &AccountStore::open(root)?)?;
        Ok(())
    };
    let program = Path::new(env!("CARGO_BIN_EXE_moongate-server"));
    let losses = crashes::run(program, &plan, verify).unwrap();
    assert_eq!(losses.kills_during_start, 1);
}
