//! `world`, `backup` and `restore`.

use std::fs;
use std::path::Path;
use std::sync::Arc;

use moongate_admin::{Call, ControlEndpoint};
use moongate_store::{AccountStore, WorldStore};
use tokio::runtime::Runtime;

use crate::shard::Shard;

/// These commands read no content, so the root has none.
fn root() -> Shard {
    let shard = Shard::missing();
    fs::create_dir_all(shard.path("world")).unwrap();
    shard
}

fn saved_world() -> Shard {
    let fixture = Path::new(env!("CARGO_MANIFEST_DIR")).join("../../fixtures/worlds/format-1");
    let shard = root();
    for file in ["world.redb", "accounts.redb"] {
        fs::copy(fixture.join(file), shard.path("world").join(file)).unwrap();
    }
    shard
}

fn export(shard: &Shard) -> String {
    shard.run(&["world", "export"]).succeeds().out
}

#[test]
fn a_backup_brings_back_a_damaged_world() {
    let shard = saved_world();
    let before = export(&shard);
    shard
        .run(&["backup", "one"])
        .succeeds()
        .prints("Backed up 32 items");
    shard.run(&["backup", "one"]).succeeds();
    shard
        .run(&["world", "verify", "one"])
        .succeeds()
        .prints("clean");
    shard.write("world/world.redb", "ruins");
    shard
        .run(&["world", "verify"])
        .exits(1)
        .notes("mgctl restore");
    shard.run(&["backup", "one"]).exits(1).notes("damaged");
    shard
        .run(&["restore", "one"])
        .succeeds()
        .prints("is kept in");
    shard
        .run(&["world", "compact"])
        .succeeds()
        .prints("Compacted");
    shard
        .run(&["world", "verify"])
        .succeeds()
        .prints("clean: 32 items");
    assert_eq!(export(&shard), before);
    let stats = shard.run(&["world", "stats", "--format", "json"]).json();
    assert_eq!(stats["items"], 32);
    shard
        .run(&["world", "stats"])
        .succeeds()
        .prints("gold_coin");
}

#[test]
fn backups_and_exports_are_private_and_replace_only_their_like() {
    let shard = saved_world();
    shard.run(&["backup", "shard/backup"]).succeeds();
    shard.run(&["world", "export", "shard/export"]).succeeds();
    #[cfg(unix)]
    for file in ["backup", "export"] {
        use std::os::unix::fs::PermissionsExt;
        let mode = fs::metadata(shard.path(file)).unwrap().permissions().mode();
        assert_eq!(mode & 0o077, 0);
    }
    for target in ["shard/export", "shard/world/world.redb", "shard"] {
        shard
            .run(&["backup", target])
            .exits(2)
            .notes("is not a backup");
    }
    shard
        .run(&["world", "export", "shard/backup"])
        .exits(2)
        .notes("is not an export");
    shard
        .run(&["backup", "no/such"])
        .exits(2)
        .notes("folder does not exist");
    shard
        .run(&["restore", "shard/export"])
        .exits(2)
        .notes("mgctl world import");
    shard
        .run(&["world", "import", "shard/backup"])
        .exits(2)
        .notes("mgctl restore");

    fs::remove_file(shard.path("world/world.redb")).unwrap();
    shard
        .run(&["world", "stats"])
        .succeeds()
        .notes("no world store");
    shard
        .run(&["backup", "shard/backup"])
        .exits(2)
        .notes("an empty world");
}

#[test]
fn a_flawed_world_is_imported_only_by_force_and_fails_to_verify() {
    let text = export(&saved_world());
    let is_kept = |line: &&str| !line.contains(r#""template":"backpack""#);
    let shard = root();
    shard.write(
        "flawed",
        &text.lines().filter(is_kept).collect::<Vec<_>>().join("\n"),
    );
    shard
        .run(&["world", "import", "shard/flawed"])
        .exits(1)
        .notes("--force");
    assert!(!shard.path("world/world.redb").exists());
    shard
        .run(&["world", "import", "shard/flawed", "--force"])
        .succeeds();
    shard
        .run(&["world", "verify"])
        .exits(1)
        .prints("which does not exist");
}

#[test]
fn with_a_server_reading_goes_through_it_and_replacing_is_refused() {
    let shard = saved_world();
    let (before, root) = (export(&shard), shard.path(""));
    let stores = Arc::new((
        WorldStore::open(&root).unwrap(),
        AccountStore::open(&root).unwrap(),
    ));
    let answer = move |call| {
        let Call::Store(command) = call else {
            panic!("it is not about the store")
        };
        std::future::ready(
            command
                .run(&stores.0, &stores.1)
                .map_err(|it| it.to_string()),
        )
    };
    let runtime = Runtime::new().unwrap();
    let _server = runtime
        .block_on(ControlEndpoint::open(&root, 0, answer))
        .unwrap();

    assert_eq!(export(&shard), before);
    assert_eq!(fs::read_dir(shard.path("private")).unwrap().count(), 2);
    shard.run(&["backup", "live"]).succeeds();
    shard.run(&["world", "verify"]).succeeds().prints("clean");
    for words in ["restore live", "world import live", "world compact"] {
        let words: Vec<_> = words.split(' ').collect();
        shard.run(&words).exits(2).notes("mgctl exec shutdown");
    }
}
