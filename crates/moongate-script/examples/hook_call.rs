//! Measures what one call of an empty hook costs, and fails if that is 2 µs or more.
//!
//! `cargo xtask bench script` runs it.

use std::error::Error;
use std::hint::black_box;
use std::rc::Rc;
use std::time::{Duration, Instant};

use moongate_script::{Api, Hook, Host, Outcome, Queue, Settings, Sources};
use moongate_values::Serial;

const ON_USE: Hook<(Serial, Serial), Option<bool>> =
    Hook::event("on_use", &["serial", "user"], "A double click.");
const TARGET: Duration = Duration::from_micros(2);
const ROUNDS: usize = 101;
const CALLS_PER_ROUND: u32 = 2_000;

fn main() -> Result<(), Box<dyn Error>> {
    let mut api = Api::<()>::new();
    api.folder("items", "Scripts of items.").hook(&ON_USE);
    let host = Host::new(api, Rc::default(), Queue::new(), Settings::default())?;
    host.load(Sources::from_iter([(
        "items/stone.lua",
        "stone = {} function stone.on_use() end",
    )]))?;

    let stone = Serial(0x4000_0001);
    let mut rounds = [(); ROUNDS].map(|()| {
        let start = Instant::now();
        for _ in 0..CALLS_PER_ROUND {
            let outcome = host.call(black_box("stone"), &ON_USE, (stone, Serial(1)), stone);
            assert_eq!(outcome, Outcome::Returned(None));
        }
        start.elapsed() / CALLS_PER_ROUND
    });
    rounds.sort();
    let median = rounds[ROUNDS / 2];
    println!("empty hook call: {median:?} (median of {ROUNDS} rounds of {CALLS_PER_ROUND} calls)");
    if median >= TARGET {
        return Err(format!("the target is under {TARGET:?}").into());
    }
    Ok(())
}
