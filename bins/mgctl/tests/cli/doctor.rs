use std::net::TcpListener;

use crate::shard::Shard;

#[test]
fn a_new_root_lacks_only_client_files_and_gets_no_store() {
    let shard = Shard::new();
    let run = shard.run(&["doctor", "--listen", "127.0.0.1:0"]).succeeds();
    run.prints("mend: set `ultima.ultima_path`")
        .prints("0 problems, 1 warning");
    assert!(!shard.path("world").exists());
}

#[test]
fn each_problem_comes_with_its_mend() {
    let shard = Shard::new();
    let taken = TcpListener::bind("127.0.0.1:0").unwrap();
    let port = taken.local_addr().unwrap().port();
    let settings = format!(
        "network.login_port = {port}\nnetwork.ping_port = 0\nultima.ultima_path = 'config'\n\
         realm_directory.advertised_address = '127.0.0.1'"
    );
    shard.write("config/moongate.toml", &settings);
    shard.write("world/world.redb", "not a store");
    shard.write("world/accounts.redb", "not a store");
    (shard.run(&["doctor"]).exits(1))
        .prints("mend: name the folder of a complete Ultima Online client")
        .prints("change `network.login_port`")
        .prints("mend: set `network.listen_address` to 0.0.0.0")
        .prints("world.redb is damaged")
        .prints("`mgctl restore FILE`")
        .prints("3 problems, 1 warning");

    shard.write("config/moongate.toml", "backup.keep = 0");
    shard.run(&["doctor"]).exits(1).prints("`mgctl check`");
}

#[test]
fn a_login_node_needs_its_redis_whose_password_is_not_shown() {
    let shard = Shard::new();
    let closing = TcpListener::bind("127.0.0.1:0").unwrap();
    let address = closing.local_addr().unwrap();
    std::thread::spawn(move || closing.incoming().for_each(drop));
    let settings = format!("redis.url = 'redis://:hush@{address}'");
    shard.write("config/moongate.toml", &settings);
    let run = shard.run(&["doctor", "--mode", "login", "--listen", "127.0.0.1:0"]);
    let run = run.exits(1).prints("correct `redis.url`");
    assert!(!run.prints("1 problem, 0 warnings").out.contains("hush"));
}
