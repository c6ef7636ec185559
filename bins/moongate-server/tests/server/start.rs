use std::fs;
use std::net::{Ipv4Addr, TcpListener};

use moongate_admin::ControlClient;

use crate::harness::{Process, Root, admin_password, assert_says, hear};

fn refused(root: &Root, flags: &[&str], code: i32) -> String {
    let mut process = Process::spawn(root.command().args(flags));
    let log = process.exits_with(code);
    assert_eq!(process.stdout.all(), "");
    log
}

#[test]
fn a_missing_root_is_created_and_its_admin_can_log_in() {
    let root = Root::missing();
    let mut server = root.serve_with(root.command().args(["--listen", "127.0.0.1:0"]));
    let mut admin = server.enter_as_admin("Ann");
    server.exec("shutdown").unwrap();
    admin.wait_for_close(crate::harness::PATIENCE).unwrap();

    let log = server.process.exits_with(0);
    assert_says(&log, &["no client files", "admin-password.txt"]);
    let password = admin_password(&root.path);
    assert!(!log.contains(&password));
    let stdout = server.process.stdout.all();
    assert_eq!(stdout, format!("listening on {}\n", server.address));
    assert!(!root.path.join("private/control.json").exists());

    assert_eq!(root.serve().refusal("admin", &password), None);
}

#[test]
fn a_folder_with_only_settings_gets_the_starter_content() {
    let root = Root::missing();
    root.write("config/moongate.toml", "shard.shard_name = 'Tiny'");
    let server = root.serve();
    hear(&mut server.enter("Ann"), "Welcome to Tiny");
}

#[test]
fn a_second_server_is_refused_and_the_first_goes_on() {
    let root = Root::starter();
    let server = root.serve();
    let mut ann = server.enter("Ann");
    assert_says(
        &refused(&root, &[], 2),
        &["another server is already running"],
    );
    server.exec("broadcast still here").unwrap();
    hear(&mut ann, "still here");
}

#[test]
fn all_content_errors_are_shown_at_once() {
    let root = Root::starter();
    root.write("config/moongate.toml", "[network]\nmax_connections = 0");
    root.write(
        "templates/items/a.toml",
        "[[item]]\nid = 'a'\nbase_id = 'bagg'",
    );
    root.write("templates/items/b.toml", "[[item]\n");
    let places = ["moongate.toml:2", "a.toml:3", "b.toml:1", "3 errors"];
    assert_says(&refused(&root, &[], 1), &places);
    assert!(!root.path.join("world").exists());
}

#[test]
fn unusable_calls_exit_with_2() {
    let root = Root::missing();
    assert_says(&refused(&root, &["--mode", "both"], 2), &["mode", "both"]);
    assert!(!root.path.exists());

    let taken = TcpListener::bind((Ipv4Addr::LOCALHOST, 0)).unwrap();
    let address = taken.local_addr().unwrap().to_string();
    let log = refused(&root, &["--listen", &address], 2);
    assert_says(&log, &["cannot listen on", &address]);

    let folder = root.path.join("data");
    let log = refused(&root, &["--client-files", folder.to_str().unwrap()], 2);
    assert_says(&log, &["tiledata.mul"]);
}

#[test]
fn a_damaged_store_is_refused_and_kept() {
    let root = Root::starter();
    root.serve().kill();
    let path = root.path.join("world/world.redb");
    let cut = &fs::read(&path).unwrap()[..5000];
    fs::write(&path, cut).unwrap();
    assert_says(
        &refused(&root, &[], 1),
        &["world.redb is damaged", "backup", "mgctl restore"],
    );
    assert!(fs::read(&path).unwrap() == cut);
}

#[test]
fn the_console_takes_commands_and_its_end_stops_nothing() {
    let root = Root::starter();
    let mut server = root.serve();
    server.process.type_line("no_such_command");
    server.process.type_line("account list");
    server.process.stderr.until("no_such_command").unwrap();
    server.process.stdout.until("admin  administrator").unwrap();
    drop(server.process.child.stdin.take());
    server.enter("Ann").sync().unwrap();

    server.kill();
    assert!(ControlClient::find(&root.path).unwrap().is_none());
}
