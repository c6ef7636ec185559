//! Kills the real server under load, and holds what its store has against what clients were told.
//!
//! Each bot keeps the states that its things have been in. The store must have one of those, so
//! nothing is doubled or dropped, and the states after that one are what the kill cost.

mod bot;
mod ledger;

use std::fs;
use std::path::Path;
use std::sync::atomic::{AtomicBool, Ordering::SeqCst};
use std::sync::mpsc;
use std::thread;
use std::time::{Duration, Instant};

use anyhow::{Context, anyhow, ensure};
use moongate_store::{AccountName, AccountStore, Password, WorldStore};
use moongate_values::AccessLevel;
use moongate_world::records::SavedWorld;
use rand::rngs::Xoshiro256PlusPlus;
use rand::{RngExt, SeedableRng};

use self::bot::{Bot, PASSWORD, Role, TEMPLATES};
use super::fill::fill;
use super::server::{Server, bare_root};

const ROLES: [Role; 6] = {
    use Role::{Handler, Walker};
    [Handler, Handler, Handler, Handler, Walker, Walker]
};

/// One round in this many is long enough for a position to be written on its own.
const LONG_ROUND_EVERY: u32 = 20;
const KILL_DURING_START_EVERY: u32 = 4;

pub(crate) struct Plan {
    pub(crate) kills: u32,
    pub(crate) seed: u64,
    /// Bystanders, which make recovery take long enough to be hit.
    pub(crate) items: u32,
    pub(crate) longest_short_round: Duration,
}

#[derive(Default)]
pub(crate) struct Losses {
    pub(crate) kills_during_start: u32,
    pub(crate) changes: usize,
    pub(crate) steps: usize,
    /// How long before its kill it was confirmed.
    pub(crate) oldest_change: Duration,
    pub(crate) oldest_step: Duration,
}

/// `verify` gets a root with a copy of the store, so that the server recovers the real one itself.
pub(crate) fn run(
    program: &Path,
    plan: &Plan,
    verify: impl Fn(&Path) -> anyhow::Result<()>,
) -> anyhow::Result<Losses> {
    let (root, copy) = (bare_root()?, bare_root()?);
    let (root, copy) = (root.path(), copy.path());
    let mut rng = Xoshiro256PlusPlus::seed_from_u64(plan.seed);
    let (mut bots, mut start_takes) = prepare(program, root, plan.items, &mut rng)?;
    let first = WorldStore::open(root)?.load()?;
    bots.iter_mut().try_for_each(|bot| bot.begin(&first))?;
    let mut losses = Losses::default();

    for kill in 1..=plan.kills {
        let mut round = || {
            let (began, mut server) = (Instant::now(), Server::spawn(program, root)?);
            let killed_at = if kill % KILL_DURING_START_EVERY == 2 {
                thread::sleep(start_takes.mul_f64(rng.random()));
                losses.kills_during_start += 1;
                kill_now(server)?
            } else {
                let address = server.address()?;
                start_takes = began.elapsed();
                let length = match kill % LONG_ROUND_EVERY {
                    0 => Duration::from_millis(rng.random_range(28_000..45_000)),
                    _ => plan.longest_short_round.mul_f64(rng.random()),
                };
                play_until_killed(server, address, &mut bots, length)?
            };
            copy_store(root, copy)?;
            verify(copy)?;
            let stored = WorldStore::open(copy)?.load()?;
            let bystanders = (stored.items.iter()).filter(|it| it.0 <= first.shard.last_item);
            ensure!(
                bystanders.eq(&first.items),
                "an item that nobody touched has changed"
            );
            judge(&mut bots, &stored, killed_at, &mut losses)
        };
        round().with_context(|| format!("at kill {kill} of seed {}", plan.seed))?;
    }
    let mut server = Server::spawn(program, root)?;
    server.address()?;
    server.stop()?;
    verify(root)?;
    Ok(losses)
}

/// Makes the world and the characters, and tells how long a start takes.
fn prepare(
    program: &Path,
    root: &Path,
    items: u32,
    rng: &mut Xoshiro256PlusPlus,
) -> anyhow::Result<(Vec<Bot>, Duration)> {
    fs::write(root.join("templates/items/crashes.toml"), TEMPLATES)?;
    fill(root, items)?;
    let bots = (0..)
        .zip(ROLES)
        .map(|(number, role)| Bot::new(number, role, rng.random()));
    let bots: Vec<_> = bots.collect();
    let (accounts, password) = (AccountStore::open(root)?, Password::new(PASSWORD)?.hash());
    for bot in &bots {
        accounts.create(
            &AccountName::new(&bot.name)?,
            password.clone(),
            AccessLevel::GameMaster,
        )?;
    }
    drop(accounts);
    let (began, mut server) = (Instant::now(), Server::spawn(program, root)?);
    let (address, start_takes) = (server.address()?, began.elapsed());
    bots.iter().try_for_each(|bot| bot.settle_in(address))?;
    server.stop()?;
    Ok((bots, start_takes))
}

fn play_until_killed(
    server: Server,
    address: std::net::SocketAddr,
    bots: &mut [Bot],
    length: Duration,
) -> anyhow::Result<Instant> {
    let is_killed = &AtomicBool::new(false);
    let (arriving, arrived) = mpsc::channel::<()>();
    thread::scope(|scope| {
        let playing = bots.iter_mut().map(|bot| {
            let arriving = arriving.clone();
            scope.spawn(move || {
                let Err(error) = bot.play(address, || drop(arriving));
                ensure!(is_killed.load(SeqCst), "{} gave up: {error:#}", bot.name);
                Ok(())
            })
        });
        let playing: Vec<_> = playing.collect();
        drop(arriving);
        // Nothing is ever sent: this returns once each bot has arrived or given up.
        let _ = arrived.recv();
        thread::sleep(length);
        is_killed.store(true, SeqCst);
        let killed_at = kill_now(server);
        for bot in playing {
            bot.join().map_err(|_| anyhow!("a bot panicked"))??;
        }
        killed_at
    })
}

fn kill_now(mut server: Server) -> anyhow::Result<Instant> {
    ensure!(
        server.child.try_wait()?.is_none(),
        "the server exited:\n{}",
        server.log()
    );
    server.child.kill()?;
    Ok(Instant::now())
}

fn copy_store(from: &Path, to: &Path) -> anyhow::Result<()> {
    fs::create_dir_all(to.join("world"))?;
    for path in [WorldStore::path, AccountStore::path] {
        fs::copy(path(from), path(to))?;
    }
    Ok(())
}

fn judge(
    bots: &mut [Bot],
    stored: &SavedWorld,
    killed_at: Instant,
    losses: &mut Losses,
) -> anyhow::Result<()> {
    for bot in bots {
        let (count, oldest) = match bot.role {
            Role::Handler => (&mut losses.changes, &mut losses.oldest_change),
            Role::Walker => (&mut losses.steps, &mut losses.oldest_step),
        };
        *count += bot.ledger.confirmed_changes();
        let found = bot.find_in(stored)?;
        let lost = bot
            .ledger
            .first_loss(found)
            .with_context(|| bot.name.clone())?;
        *oldest = (*oldest).max(lost.map_or(Duration::ZERO, |at| killed_at.duration_since(at)));
        bot.begin(stored)?;
    }
    Ok(())
}
