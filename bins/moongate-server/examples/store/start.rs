//! How long the real server takes to start on a large world, and what memory the items take.

use std::fs;
use std::path::Path;
use std::thread;
use std::time::{Duration, Instant};

use anyhow::ensure;
use moongate_store::WorldStore;

use crate::server::Server;

const TARGET: Duration = Duration::from_secs(2);
const TARGET_AFTER_KILL: Duration = Duration::from_secs(5);
const TARGET_BYTES: u64 = 200;
const RUNS: usize = 3;

/// Keeps the store open for writing, so that a kill leaves it to be recovered.
const BUSY: &str = r#"timer.every(0.1, function() item.create("dagger", "felucca", 1, 1, 0) end)"#;

pub(crate) fn measure(program: &Path, empty: &Path, full: &Path, items: u32) -> anyhow::Result<()> {
    let file = fs::metadata(WorldStore::path(full))?.len();
    println!("{items} items in a store of {} MiB", file >> 20);
    fs::write(full.join("scripts/init.lua"), BUSY)?;
    // The first start hashes a password, which takes memory of its own.
    start(program, empty)?.0.stop()?;
    let base = memory(&start(program, empty)?.0);

    let (mut clean, mut killed, mut bytes) = (Duration::ZERO, Duration::ZERO, None);
    for _ in 0..RUNS {
        let (server, time) = start(program, full)?;
        clean = clean.max(time);
        thread::sleep(Duration::from_millis(400));
        bytes = bytes.max(memory(&server));
        drop(server);
        let (server, time) = start(program, full)?;
        killed = killed.max(time);
        bytes = bytes.max(memory(&server));
        server.stop()?;
    }
    println!("the slowest of {RUNS} starts: {clean:.2?}; after a kill: {killed:.2?}");
    if let Some(((peak, resident), (_, base))) = bytes.zip(base) {
        let each = |bytes: u64| bytes.saturating_sub(base) / u64::from(items.max(1));
        println!(
            "resident: {} MiB, {} when empty; {} bytes an item, and {} at the peak",
            resident >> 20,
            base >> 20,
            each(resident),
            each(peak)
        );
        ensure!(
            each(peak) <= TARGET_BYTES,
            "missed the target of {TARGET_BYTES} bytes"
        );
    }
    ensure!(
        clean <= TARGET && killed <= TARGET_AFTER_KILL,
        "missed the target of {TARGET:?}, and {TARGET_AFTER_KILL:?} after a kill"
    );
    Ok(())
}

fn start(program: &Path, root: &Path) -> anyhow::Result<(Server, Duration)> {
    let began = Instant::now();
    let mut server = Server::spawn(program, root)?;
    server.address()?;
    Ok((server, began.elapsed()))
}

/// The resident bytes at their peak and now. Only Linux tells.
fn memory(server: &Server) -> Option<(u64, u64)> {
    let status = fs::read_to_string(format!("/proc/{}/status", server.child.id())).ok()?;
    let bytes = |key| {
        let value = status.lines().find_map(|line| line.strip_prefix(key))?;
        Some(value.split_whitespace().next()?.parse::<u64>().ok()? << 10)
    };
    bytes("VmHWM:").zip(bytes("VmRSS:"))
}
