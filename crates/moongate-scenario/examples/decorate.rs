//! Times `.decorate` on generated maps: `cargo xtask bench decorate ROOT`.

mod generated_maps;

use std::sync::Arc;
use std::time::{Duration, Instant};
use std::{env, thread};

use anyhow::{Context, anyhow, ensure};
use cpu_time::ThreadTime;
use moongate_game::{Game, Input, Now, Output, Setup};
use moongate_templates::{Options, Source, load};
use moongate_world::WallTime;
use moongate_world::records::SavedWorld;

const TARGET: Duration = Duration::from_secs(2);
const SLICE_TARGET: Duration = Duration::from_millis(10);

#[derive(Clone, Copy, Default)]
struct Cost {
    elapsed: Duration,
    cpu: Duration,
}

fn main() -> anyhow::Result<()> {
    let root = env::args_os().nth(1).context("name a root")?;
    let by_cpu = env::args_os().any(|it| it == "--cpu-time");
    let loaded = load(
        &Source::directory(root),
        generated_maps::tiles(),
        &Options::default(),
    );
    let catalog = Arc::new(loaded.into_result()?);
    ensure!(
        !catalog.decorations().is_empty(),
        "the root has no decorations"
    );
    let (maps, statics) = generated_maps::generate(&catalog);
    println!("{statics} statics on {} maps", catalog.maps().len());
    let setup = Setup {
        catalog,
        maps: Arc::new(maps),
        seed: 1,
        key_seed: [0; 32],
    };
    let mut game = Game::new(setup, SavedWorld::default(), Now::default())?;
    let start = Instant::now();
    let judged = |cost: Cost| if by_cpu { cost.cpu } else { cost.elapsed };
    let mut is_met = true;
    for title in ["An empty world", "The same world again"] {
        println!("\n{title}");
        let (total, longest) = decorate(&mut game, start)?;
        is_met &= judged(total) < TARGET && judged(longest) < SLICE_TARGET;
    }
    ensure!(
        is_met,
        "missed the target of {TARGET:?} in slices of {SLICE_TARGET:?}"
    );
    Ok(())
}

/// Drives the game as the server does, with a disk that takes no time. Gives the whole cost, pauses
/// included, and that of the longest slice.
fn decorate(game: &mut Game, start: Instant) -> anyhow::Result<(Cost, Cost)> {
    let now = || Now {
        uptime: start.elapsed(),
        wall: WallTime(0) + start.elapsed(),
    };
    let (mut longest, mut slices) = (Cost::default(), 0);
    let (report, total) = timed(|| {
        game.handle(now(), Input::Command(0, "decorate".into()));
        loop {
            while let Some(output) = game.poll_output() {
                match output {
                    Output::Commit(commit, _) => game.handle(now(), Input::Committed(commit)),
                    Output::Reply(_, report) => return report,
                    _ => {}
                }
            }
            thread::sleep(game.next_wakeup().saturating_sub(start.elapsed()));
            let ((), slice) = timed(|| game.advance(now()));
            longest.elapsed = longest.elapsed.max(slice.elapsed);
            longest.cpu = longest.cpu.max(slice.cpu);
            slices += 1;
        }
    });
    println!("{}", report.map_err(|why| anyhow!(why))?);
    for (what, Cost { elapsed, cpu }) in [("in all", total), ("longest slice", longest)] {
        println!("{what:>15}: {elapsed:>9.1?} elapsed, {cpu:>9.1?} of CPU");
    }
    println!("{:>15}: {slices:>9}", "slices");
    Ok((total, longest))
}

fn timed<T>(work: impl FnOnce() -> T) -> (T, Cost) {
    let (start, cpu) = (Instant::now(), ThreadTime::now());
    let result = work();
    let (elapsed, cpu) = (start.elapsed(), cpu.elapsed());
    (result, Cost { elapsed, cpu })
}
