//! How long the game thread stops to save. The whole shard runs in this process, with its commit
//! thread and its disk, so that the spans named `save` can be timed.

use std::cell::Cell;
use std::fs;
use std::path::Path;
use std::sync::Mutex;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::time::{Duration, Instant};

use anyhow::{anyhow, ensure};
use cpu_time::ThreadTime;
use moongate_shard::{Options, Shard, ShardHandle};
use moongate_store::StoreCommand;
use tokio::time::sleep;
use tracing::span::Id;
use tracing::{Event, Level, Subscriber};
use tracing_subscriber::filter::filter_fn;
use tracing_subscriber::layer::Context;
use tracing_subscriber::prelude::*;
use tracing_subscriber::{Layer, fmt};

const TARGET: Duration = Duration::from_millis(2);
const DECORATIONS: u32 = 35_000;

/// Each pause since they were last taken: elapsed, and of processor time.
static PAUSES: Mutex<Vec<(Duration, Duration)>> = Mutex::new(Vec::new());

/// A script that has failed puts no load on the shard.
static HAS_LOGGED_ERROR: AtomicBool = AtomicBool::new(false);

thread_local! {
    static ENTERED: Cell<Option<(Instant, ThreadTime)>> = const { Cell::new(None) };
}

struct Stopwatch;

impl<S: Subscriber> Layer<S> for Stopwatch {
    fn on_event(&self, _: &Event<'_>, _: Context<'_, S>) {
        HAS_LOGGED_ERROR.store(true, Relaxed);
    }

    fn on_enter(&self, _: &Id, _: Context<'_, S>) {
        ENTERED.set(Some((Instant::now(), ThreadTime::now())));
    }

    fn on_exit(&self, _: &Id, _: Context<'_, S>) {
        if let (Some((start, cpu)), Ok(mut pauses)) = (ENTERED.take(), PAUSES.lock()) {
            pauses.push((start.elapsed(), cpu.elapsed()));
        }
    }
}

pub(crate) fn measure(root: &Path, by_cpu: bool) -> anyhow::Result<()> {
    let errors = fmt::layer().with_filter(filter_fn(|it| *it.level() == Level::ERROR));
    let stopwatch = Stopwatch.with_filter(filter_fn(|it| {
        it.name() == "save" || *it.level() == Level::ERROR
    }));
    tracing_subscriber::registry()
        .with(errors)
        .with(stopwatch)
        .try_init()?;
    fs::write(root.join("scripts/init.lua"), include_str!("pauses.lua"))?;
    write_decorations(root)?;
    let options = Options {
        root: root.to_owned(),
        listen: Some(([127, 0, 0, 1], 0).into()),
        advertise: None,
        client_files: None,
        mode: None,
        watch: false,
        loading: moongate_templates::Options::default(),
    };
    let longest = tokio::runtime::Runtime::new()?.block_on(async {
        let shard = Shard::start(options, |_| Ok(())).await?;
        let longest = strain(&shard.handle(), root, by_cpu).await;
        shard.handle().shut_down().await;
        shard.finished().await?;
        longest
    })?;
    ensure!(!HAS_LOGGED_ERROR.load(Relaxed), "the shard logged an error");
    ensure!(longest <= TARGET, "missed the target of {TARGET:?}");
    Ok(())
}

/// Gives the longest pause of all.
async fn strain(shard: &ShardHandle, root: &Path, by_cpu: bool) -> anyhow::Result<Duration> {
    let run = async |line: &str| shard.command(line.into()).await.map_err(|why| anyhow!(why));
    let mut longest = Duration::ZERO;
    let mut report = |work: &str| {
        let pauses = PAUSES
            .lock()
            .map(|mut it| std::mem::take(&mut *it))
            .unwrap_or_default();
        let elapsed = pauses.iter().map(|it| it.0).max().unwrap_or_default();
        let cpu = pauses.iter().map(|it| it.1).max().unwrap_or_default();
        println!("{work:<44}{elapsed:>10.2?}{cpu:>10.2?}");
        longest = longest.max(if by_cpu { cpu } else { elapsed });
    };
    println!(
        "\n{:<44}{:>10}{:>10}",
        "the longest pause to save, while", "elapsed", "CPU"
    );

    while run("crowd").await? != "full" {}
    run("save").await?;
    report("10,000 NPCs are made");
    run("drift").await?;
    sleep(Duration::from_secs(31)).await;
    report("they all walk, from here on");
    for _ in 0..3 {
        run("save").await?;
        sleep(Duration::from_secs(1)).await;
    }
    report("`save` is given");
    run("decorate").await?;
    report("`decorate` places 35,000 items");
    for _ in 0..200 {
        run("burst").await?;
    }
    run("save").await?;
    report("a script makes 100,000 items, 500 at a time");

    let (began, file) = (Instant::now(), std::path::absolute(root.join("backup"))?);
    let (handle, command) = (shard.clone(), StoreCommand::Backup { file: file.clone() });
    let backup = tokio::spawn(async move { handle.store(command).await });
    let mut slowest = Duration::ZERO;
    while !backup.is_finished() {
        let asked = Instant::now();
        run("save").await?;
        slowest = slowest.max(asked.elapsed());
        sleep(Duration::from_millis(100)).await;
    }
    backup.await?.map_err(|why| anyhow!(why))?;
    report("a backup is written");
    let (took, size) = (began.elapsed(), fs::metadata(file)?.len() >> 20);
    println!("\nthe backup: {took:.1?}, {size} MiB; the slowest `save` meanwhile: {slowest:.0?}");
    Ok(longest)
}

fn write_decorations(root: &Path) -> anyhow::Result<()> {
    let spot = |n: u32| format!("[{}, {}, 0],", 3200 + n % 200 * 3, 100 + n / 200 * 3);
    let spots: String = (0..DECORATIONS).map(spot).collect();
    let folder = root.join("templates/decorations/felucca");
    fs::create_dir_all(&folder)?;
    let block = "[[decoration]]\ntype = 'Candelabra'\nitem_id = 0x0A29";
    Ok(fs::write(
        folder.join("many.toml"),
        format!("{block}\nlocations = [{spots}]"),
    )?)
}
