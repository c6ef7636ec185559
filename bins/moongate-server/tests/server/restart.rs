use moongate_values::Direction;

use crate::harness::{Root, STONE, add, hear, open, put, wait};

#[test]
fn what_was_saved_is_there_after_a_kill() {
    let root = Root::starter();
    root.write("templates/items/tutorial_blue_stone.toml", STONE);
    let server = root.serve();
    let mut ann = server.enter_as_admin("Ann");
    let backpack = ann.view().backpack().unwrap();
    let stone = add(&mut ann, "tutorial_blue_stone");
    hear(&mut ann, "Added blue greeting stone");
    let (bag, crate_) = (add(&mut ann, "bag"), add(&mut ann, "crate"));
    put(&mut ann, stone, bag);
    put(&mut ann, bag, backpack);
    ann.walk(Direction::West, 2);
    wait(&mut ann, |ann| ann.steps_pending() == 0);
    let (carried, at) = (open(&mut ann, backpack), ann.me().at);
    let on_ground = *ann.view().item(crate_).unwrap();
    server.exec("save").unwrap();
    server.kill();

    let server = root.serve();
    let mut ann = server.enter_as_admin("Ann");
    assert_eq!(ann.me().at, at);
    assert_eq!(open(&mut ann, backpack), carried);
    let [found] = open(&mut ann, bag).try_into().unwrap();
    assert_eq!((found.serial, found.hue.0), (stone, 0x55));
    assert_eq!(ann.view().item(crate_), Some(&on_ground));
    assert!(add(&mut ann, "bag") > crate_, "serials are not used twice");
}

#[test]
fn a_new_character_survives_a_kill_without_a_save() {
    let root = Root::starter();
    let server = root.serve();
    let mut ann = server.enter("Ann");
    let (serial, backpack) = (ann.me().serial, ann.view().backpack().unwrap());
    let carried = open(&mut ann, backpack);
    server.kill();

    let server = root.serve();
    let log_in = moongate_client::Connection::log_in(server.address, "Ann", "Ann");
    assert_eq!(log_in.unwrap().characters(), ["Ann"]);
    let mut ann = server.enter("Ann");
    assert_eq!(ann.me().serial, serial);
    assert_eq!(open(&mut ann, backpack), carried);
}

#[cfg(unix)]
#[test]
fn a_signal_commits_and_exits_with_0() {
    use rustix::process::{Pid, Signal, kill_process};

    let root = Root::starter();
    let mut server = root.serve();
    for signal in [Signal::TERM, Signal::INT] {
        let mut ann = server.enter("Ann");
        ann.run(Direction::East, 2);
        wait(&mut ann, |ann| ann.steps_pending() == 0);
        kill_process(Pid::from_child(&server.process.child), signal).unwrap();
        ann.wait_for_close(crate::harness::PATIENCE).unwrap();
        server.process.exits_with(0);

        server = root.serve();
        assert_eq!(server.enter("Ann").me().at, ann.me().at);
    }
}

/// A limit on the size of files stands in for a full disk.
#[cfg(target_os = "linux")]
#[test]
fn changes_wait_for_a_full_disk_and_the_operator_is_told() {
    use std::process::Command;

    use rustix::process::{Pid, Resource, Rlimit, getrlimit, prlimit};

    let root = Root::starter();
    let plain = root.command();
    // Past the limit a write fails, unless the signal that comes with it is left to kill.
    let mut command = Command::new("sh");
    command.args(["-c", "trap '' XFSZ; exec \"$@\" --listen 127.0.0.1:0", "sh"]);
    let mut server = root.serve_with(command.arg(plain.get_program()).args(plain.get_args()));
    let mut ann = server.enter_as_admin("Ann");
    server.exec("account create Gus Gus game_master").unwrap();
    let (gus, mut bob) = (server.enter("Gus"), server.enter("Bob"));
    drop(gus);
    let (pid, roomy) = (
        Pid::from_child(&server.process.child),
        getrlimit(Resource::Fsize),
    );
    let full = Rlimit {
        current: Some(0),
        ..roomy
    };

    prlimit(Some(pid), Resource::Fsize, full).unwrap();
    let bag = add(&mut ann, "bag");
    server
        .process
        .stderr
        .until("the world is not being saved")
        .unwrap();
    hear(&mut ann, "The world is not being saved: File too large");
    let mut gus = server.enter("Gus");
    hear(&mut gus, "The world is not being saved");
    let probe = crate::browser::Browser::new(&root);
    probe.await_text("/ready", "not ready: the world is not being saved");
    let crate_ = add(&mut ann, "crate");
    prlimit(Some(pid), Resource::Fsize, roomy).unwrap();
    server.process.stderr.until("being saved again").unwrap();
    hear(&mut ann, "being saved again");
    hear(&mut gus, "being saved again");
    probe.await_text("/metrics", "moongate_ready 1");
    bob.sync().unwrap();
    assert!(!bob.view().heard("being saved"));
    server.exec("save").unwrap();
    server.kill();

    let ann = root.serve().enter_as_admin("Ann");
    assert!(ann.view().sees(bag) && ann.view().sees(crate_));
}
