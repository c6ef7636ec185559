//! Metrics, readiness, the logs and scheduled backups.

use std::fs;
use std::io::{BufRead, BufReader, Write};
use std::net::{TcpListener, TcpStream};
use std::process::Stdio;

use moongate_admin::{Call, ControlClient};
use moongate_store::{AccountCommand, BackupFile, Verdict};
use serde_json::Value;

use crate::browser::Browser;
use crate::harness::{Process, Root, add, admin_password, assert_says, wait};

#[test]
fn metrics_are_for_this_machine_or_the_token_and_probes_for_all() {
    let root = Root::starter();
    root.write("config/moongate.toml", "control.web_console = false");
    root.write(
        "scripts/init.lua",
        "timer.after(0.01, function() error('x') end)",
    );
    let server = root.serve();
    let _ann = server.enter("Ann");
    let local = Browser::new(&root);
    local.await_text("/metrics", "moongate_players 1");
    let page = local.await_text("/metrics", "failures_total{script=\"init.lua\"} 1");
    for counted in [
        "moongate_ready",
        "moongate_turn_seconds_bucket{le=\"+Inf\"}",
        "moongate_commit_seconds_count",
        "moongate_script_seconds_total{script=\"init.lua\"}",
    ] {
        let value = page.lines().find_map(|line| line.strip_prefix(counted));
        assert!(
            value.expect(counted).trim().parse::<f64>().unwrap() > 0.0,
            "{page}"
        );
    }
    assert_eq!(local.get("/login").status, 401);

    let token = fs::read_to_string(root.path.join("private/metrics-token.txt")).unwrap();
    for outsider in [
        local.with("x-forwarded-for", "192.0.2.1"),
        local.with("host", "other.example"),
    ] {
        let statuses = ["/health", "/ready", "/metrics"].map(|path| outsider.get(path).status);
        assert_eq!(statuses, [200, 200, 401]);
        let scraper = outsider.with("authorization", &format!("Bearer {token}"));
        assert_eq!(scraper.get("/metrics").status, 200);
        assert_eq!(scraper.post("/v1/command", &[]).status, 401);
    }
}

#[test]
fn staff_actions_are_audited_from_everywhere_and_no_log_has_a_secret() {
    let root = Root::starter();
    let flags = ["--log-format", "json", "--log-level", "debug"];
    let mut server = root.serve_with(root.command().args(flags));
    let mut boss = server.enter_as_admin("Boss");
    let bag = add(&mut boss, "bag");
    boss.say(".acount create typo hush1");
    boss.say(".account password nobody hush2");
    boss.say(".remove");
    wait(&mut boss, |client| client.view().target_cursor.is_some());
    boss.target(bag).unwrap();
    boss.sync().unwrap();
    (server.process).type_line("account create gm hush3 game_master");
    server.process.stdout.until("Created").unwrap();
    let (name, password) = ("gm".to_owned(), "hush4".to_owned());
    let change = Call::Account(AccountCommand::Password { name, password });
    server.call(change).unwrap();
    Browser::new(&root).try_log_in("gm", "hush5");
    Browser::new(&root).try_log_in("hush6", "gm");
    let gm = Browser::new(&root).log_in("gm", "hush4");
    gm.run("account create me hush7 administrator");
    server.process.type_line("no such command");
    let token = crate::browser::notice(&root, "token");
    server.exec("shutdown").unwrap();
    let log = server.process.exits_with(0);

    let audit = fs::read_to_string(root.path.join("private/audit.jsonl")).unwrap();
    let parse = |line: &str| serde_json::from_str::<Value>(line).unwrap();
    let brief = |line: Value| {
        let keys = [
            "via",
            "account",
            "character",
            "address",
            "action",
            "command",
        ];
        let words = keys.iter().filter_map(|key| line[key].as_str());
        words.collect::<Vec<_>>().join(" ")
    };
    assert_eq!(
        audit.lines().map(parse).map(brief).collect::<Vec<_>>(),
        [
            "game admin Boss 127.0.0.1 command add bag",
            "game admin Boss 127.0.0.1 pick add",
            "game admin Boss 127.0.0.1 command account password nobody ***",
            "game admin Boss 127.0.0.1 command remove",
            "game admin Boss 127.0.0.1 pick remove",
            "terminal command account create gm *** game_master",
            "mgctl command account password gm ***",
            "web gm 127.0.0.1 failed_log_in",
            "web gm 127.0.0.1 log_in",
            "web gm 127.0.0.1 refused account create me *** administrator",
            "mgctl command shutdown",
        ]
    );
    assert_says(audit.lines().nth(4).unwrap(), &[&bag.to_string(), "bag"]);
    for line in log.lines().map(parse) {
        assert!(
            ["timestamp", "level", "message"]
                .iter()
                .all(|key| line[key].is_string())
        );
    }
    let (cookie, password) = (&gm.headers[0].1, admin_password(&root.path));
    for secret in [
        "hush",
        &token,
        &gm.csrf,
        &cookie[cookie.len() - 64..],
        &password,
    ] {
        assert!(!log.contains(secret) && !audit.contains(secret), "{secret}");
    }
}

#[test]
fn a_log_that_nobody_reads_stalls_neither_the_game_nor_the_exit() {
    let root = Root::starter();
    // Each call logs more than a pipe holds.
    let script = "commands.register('flood', { console = true }, function()
        for _ = 1, 200 do log.info(string.rep('x', 1000)) end
        return 'done'
    end)";
    root.write("scripts/init.lua", script);
    let mut command = root.command();
    let piped = command.stdin(Stdio::null()).stdout(Stdio::piped());
    let mut child = piped.stderr(Stdio::piped()).spawn().unwrap();
    let mut output = BufReader::new(child.stdout.take().unwrap());
    output.read_line(&mut String::new()).unwrap();
    let client = ControlClient::find(&root.path).unwrap().unwrap();
    let replies =
        ["flood", "flood", "shutdown"].map(|line| client.call(Call::Command(line.into())));
    if replies.iter().any(Result::is_err) {
        child.kill().unwrap();
    }
    assert!(child.wait().unwrap().success());
    assert_eq!(replies[1].as_ref().unwrap().as_deref(), Ok("done"));
}

#[test]
fn an_overdue_backup_is_made_and_only_the_oldest_of_ours_go() {
    let root = Root::starter();
    root.write(
        "config/moongate.toml",
        "[backup]\nkeep = 2\nfolder = 'kept'",
    );
    let stay = [
        "mine.backup",
        "moongate-2020-01-03T00-00-00Z.backup",
        "moongate-9000-01-01T00-00-00Z.backup",
    ];
    let go = [1, 2].map(|day| format!("moongate-2020-01-0{day}T00-00-00Z.backup"));
    for name in go.iter().map(String::as_str).chain(stay) {
        root.write(&format!("kept/{name}"), "");
    }
    let names = || -> Vec<String> {
        let entries = root.path.join("kept").read_dir().unwrap().flatten();
        entries
            .map(|it| it.file_name().into_string().unwrap())
            .collect()
    };
    let mut server = root.serve();
    server
        .process
        .stderr
        .until("removed the old backup")
        .unwrap();
    server.process.stderr.until(&go[1]).unwrap();
    let mut new = names();
    new.retain(|name| !stay.contains(&name.as_str()));
    assert_eq!((new.len(), names().len()), (1, 4));
    let backup = BackupFile::open(&root.path.join("kept").join(&new[0])).unwrap();
    assert_says(&Verdict::on(backup).unwrap().to_string(), &["clean"]);
    server.kill();

    root.write("config/moongate.toml", "backup.folder = 'kept/mine.backup'");
    let mut server = root.serve();
    server.process.stderr.until("backup.folder").unwrap();
    Browser::new(&root).await_text("/metrics", "moongate_backup_failing 1");
}

#[test]
fn a_wrong_setting_or_a_taken_port_stops_the_start_with_a_mend() {
    let root = Root::starter();
    let settings = "[control]\nhosts = ['https://a.example']\n";
    root.write("config/moongate.toml", settings);
    let log = Process::spawn(&mut root.command()).exits_with(1);
    assert_says(&log, &["moongate.toml:2", "without scheme or port"]);

    let taken = TcpListener::bind("127.0.0.1:0").unwrap();
    let port = taken.local_addr().unwrap().port();
    root.write("config/moongate.toml", format!("control.port = {port}"));
    let log = Process::spawn(&mut root.command()).exits_with(2);
    assert_says(&log, &["control.port"]);
}

#[test]
fn connections_past_the_limit_are_closed_at_once() {
    let root = Root::starter();
    let _server = root.serve();
    let address = Browser::new(&root).address;
    let is_served = |socket: &mut TcpStream| {
        let _ = socket.write_all(b"GET /health HTTP/1.1\r\nHost: localhost\r\n\r\n");
        let line = BufReader::new(socket).lines().next();
        line.is_some_and(|line| line.is_ok_and(|line| line.contains("200")))
    };
    let mut sockets: Vec<_> = (0..129)
        .map(|_| TcpStream::connect(&address).unwrap())
        .collect();
    assert!(!is_served(&mut sockets[128]) && is_served(&mut sockets[127]));
}
