//! The size of the real server's store while items come and go.

use std::fs;
use std::path::Path;
use std::thread;
use std::time::Instant;

use anyhow::{Context, anyhow, ensure};
use moongate_admin::{Call, ControlClient};
use moongate_store::WorldStore;
use moongate_world::COMMIT_INTERVAL;

use crate::server::{Server, bare_root};

const COMMITS_A_MINUTE: u32 = 240;
/// redb grows a small file by doubling it, so one such step is no trend.
const MOST_GROWTH: u64 = 2;

pub(crate) fn watch(program: &Path, minutes: u32, is_hurried: bool) -> anyhow::Result<()> {
    let root = bare_root()?;
    fs::write(
        root.path().join("scripts/init.lua"),
        include_str!("churn.lua"),
    )?;
    let mut server = Server::spawn(program, root.path())?;
    server.address()?;
    let control = ControlClient::find(root.path())?.context("the server has gone")?;
    let (mut sizes, mut due) = (Vec::new(), Instant::now());
    for minute in 1..=minutes {
        for _ in 0..COMMITS_A_MINUTE {
            for line in ["churn", "save"] {
                control
                    .call(Call::Command(line.into()))?
                    .map_err(|why| anyhow!(why))?;
            }
            if !is_hurried {
                due += COMMIT_INTERVAL;
                thread::sleep(due.saturating_duration_since(Instant::now()));
            }
        }
        let size = fs::metadata(WorldStore::path(root.path()))?.len();
        println!("minute {minute:>3}: {:>8} KiB", size >> 10);
        sizes.push(size);
    }
    ensure!(!server.log().contains("ERROR"), "{}", server.log());
    server.stop()?;
    let world = WorldStore::open(root.path())?.load()?;
    let made = world.shard.last_item.saturating_sub(0x4000_0000);
    println!("{made} items were made, and {} are left", world.items.len());
    let (early, late) = sizes.split_at(sizes.len().div_ceil(4));
    ensure!(
        late.iter().max().copied() <= early.iter().max().map(|size| size * MOST_GROWTH),
        "the store kept growing"
    );
    Ok(())
}
