//! The web console over real HTTP.

use crate::browser::{Browser, notice};
use crate::harness::{Root, Server, admin_password, assert_says, hear};

/// The status for a stranger, a game master and an administrator.
const STAFF: [u16; 3] = [303, 200, 200];
const ADMINISTRATORS: [u16; 3] = [303, 403, 200];
const PAGES: &[(&str, [u16; 3])] = &[
    ("/login", [200; 3]),
    ("/assets/console.css", [200; 3]),
    ("/assets/console.js", [200; 3]),
    ("/assets/map.js", [200; 3]),
    ("/assets/icon.svg", [200; 3]),
    ("/", STAFF),
    ("/players?q=a&page=99", STAFF),
    ("/map", STAFF),
    ("/map/trammel/features", STAFF),
    ("/map/trammel/players", STAFF),
    ("/map/trammel/tiles/5/0/0", STAFF),
    ("/map/trammel/tiles/6/0/0", [303, 404, 404]),
    ("/map/trammel/tiles/0/65535/0", [303, 404, 404]),
    ("/map?map=atlantis", [303, 404, 404]),
    ("/catalog?q=gold&kind=item", STAFF),
    ("/catalog/entry?kind=book&id=on_the_road", STAFF),
    ("/catalog/entry?kind=item&id=nothing", [303, 404, 404]),
    ("/commands", STAFF),
    ("/reload", ADMINISTRATORS),
    ("/scripts", ADMINISTRATORS),
    ("/accounts", ADMINISTRATORS),
];
const FORMS: [&str; 4] = ["/commands", "/reload", "/accounts", "/logout"];
const FIELDS: &[(&str, &str)] = &[
    ("command", "uptime"),
    ("operation", "unban"),
    ("name", "gm"),
];

fn game_master(root: &Root, server: &Server) -> Browser {
    server.exec("account create gm gm game_master").unwrap();
    Browser::new(root).log_in("gm", "gm")
}

#[test]
fn every_route_needs_its_level_and_every_form_its_token() {
    let root = Root::starter();
    root.write("config/moongate.toml", "control.hosts = ['shard.example']");
    let server = root.serve();
    let (stranger, gm) = (Browser::new(&root), game_master(&root, &server));
    let admin = Browser::of_admin(&root);
    for (path, expected) in PAGES {
        let answers = [&stranger, &gm, &admin].map(|browser| browser.get(path));
        assert_eq!(answers.each_ref().map(|it| it.status), *expected, "{path}");
        for answer in answers {
            let policy = answer.header("content-security-policy");
            assert!(policy.starts_with("default-src 'none'") && !policy.contains("unsafe"));
        }
        assert_eq!(admin.with("host", "other.example").get(path).status, 421);
    }
    assert_eq!(admin.with("host", "shard.example").get("/").status, 200);
    assert!(!gm.get("/").text.contains("/accounts"));
    let picture = gm.get("/map/trammel/tiles/0/5/6").bytes;
    assert!(picture.starts_with(b"\x89PNG"));

    // Neither kind of secret stands in for the other.
    let bearer = format!("Bearer {}", notice(&root, "token"));
    assert_eq!(stranger.with("authorization", &bearer).get("/").status, 303);
    for route in ["/v1/command", "/v1/account", "/v1/store"] {
        assert_eq!(admin.post(route, FIELDS).status, 401);
    }
    server.exec("account create ann ann").unwrap();
    assert_eq!(stranger.try_log_in("ann", "ann").status, 401);

    let mut mixed_up = admin.clone();
    mixed_up.csrf = gm.csrf.clone();
    let foreign = admin.with("origin", "http://other.example");
    let neighbour = admin.with("sec-fetch-site", "same-site");
    for path in FORMS {
        let statuses = [&stranger, &mixed_up, &foreign, &neighbour].map(|it| it.post(path, FIELDS));
        assert_eq!(statuses.map(|it| it.status), [303, 403, 403, 403], "{path}");
    }
    let password = admin_password(&root.path);
    assert_eq!(foreign.try_log_in("admin", &password).status, 403);
    assert_eq!(admin.run(&"a".repeat(6000)).status, 413);
    let post_all = |browser: &Browser| FORMS.map(|path| browser.post(path, FIELDS).status);
    assert_eq!(post_all(&gm), [200, 403, 403, 303]);
    assert_eq!(post_all(&admin), [200, 303, 200, 303]);
    assert_eq!([gm, admin].map(|it| it.get("/").status), [303, 303]);
}

#[test]
fn a_game_master_has_a_game_masters_powers_until_the_account_changes() {
    let root = Root::starter();
    let server = root.serve();
    let gm = game_master(&root, &server);
    let (mut boss, mut ann) = (server.enter_as_admin("Boss"), server.enter("Ann"));
    let help = gm.run("help").text;
    assert!(help.contains("prisoners") && !help.contains("shutdown"));
    for command in ["shutdown", ".account level gm administrator", "jail Boss 1"] {
        assert_eq!(gm.run(command).status, 422, "{command}");
    }
    assert_eq!(gm.run("jail Ann 1").status, 200);

    assert_says(&gm.get("/players").text, &["Boss", "Ann", "127.0.0.1"]);
    boss.say(".hide");
    boss.sync().unwrap();
    let admin = Browser::of_admin(&root);
    for path in ["/players", "/map/trammel/players"] {
        assert!(admin.get(path).text.contains("Boss") && !gm.get(path).text.contains("Boss"));
    }
    assert_eq!(admin.run("broadcast Hello from the web").status, 200);
    hear(&mut ann, "Hello from the web");

    let mut session = gm;
    for changes in [
        &[("ban", ""), ("unban", "")][..],
        &[("level", "regular"), ("level", "game_master")],
        &[("password", "")],
    ] {
        assert_eq!(session.get("/").status, 200);
        for &(operation, level) in changes {
            let fields = [("operation", operation), ("level", level)];
            let fields = [fields, [("name", "GM"), ("password", "gm")]].concat();
            assert_eq!(admin.post("/accounts", &fields).status, 200);
        }
        // The game has heard of the change once it has answered something later.
        server.exec("uptime").unwrap();
        assert_eq!(session.get("/").status, 303, "{changes:?}");
        session = Browser::new(&root).log_in("gm", "gm");
    }
    server.exec("account ban gm").unwrap();
    assert_eq!(Browser::new(&root).try_log_in("gm", "gm").status, 401);
}

#[test]
fn failed_log_ins_are_throttled_by_address_and_by_account() {
    let root = Root::starter();
    root.write(
        "config/moongate.toml",
        "control.trusted_proxies = ['127.0.0.1']",
    );
    let server = root.serve();
    server.exec("account create gm gm game_master").unwrap();
    let from = |address| Browser::new(&root).with("x-forwarded-for", address);
    let password = admin_password(&root.path);
    for _ in 0..10 {
        // One that no account can have takes no hashing, so no attempt comes back meanwhile.
        assert_eq!(from("192.0.2.1").try_log_in("admin", "").status, 401);
    }
    let refusal = from("192.0.2.1").try_log_in("gm", "gm");
    assert!(refusal.status == 429 && refusal.headers.contains_key("retry-after"));
    assert_eq!(from("192.0.2.2").try_log_in("Admin", &password).status, 429);
    let secure = from("192.0.2.2").with("x-forwarded-proto", "https");
    assert_says(
        secure.try_log_in("gm", "gm").header("set-cookie"),
        &["HttpOnly", "SameSite=Strict", "Secure"],
    );
}

#[test]
fn the_pages_show_the_content_and_its_faults_as_text() {
    const MARKUP: &str = "<i>x</i>";
    let root = Root::starter();
    let item = format!("[[item]]\nid = 'odd'\nbase_id = 'bag'\nname = '{MARKUP} sack'");
    root.write("templates/items/odd.toml", item);
    let book = format!("title = '{MARKUP}'\nvariables = ['who']\ncontent = 'To $who {MARKUP}'");
    root.write("templates/books/odd.toml", book);
    let script = format!("timer.after(0.01, function() error('{MARKUP} broke') end)");
    root.write("scripts/init.lua", script);
    let server = root.serve();
    let _player = moongate_client::Connection::enter(server.address, MARKUP, "pw", "Ann").unwrap();
    let admin = Browser::of_admin(&root);
    root.write(
        "templates/items/bad.toml",
        format!("[[item]]\nid = 1 # {MARKUP}"),
    );
    admin.post("/reload", &[]);
    let shown = "&#60;i&#62;x&#60;/i&#62;";
    for (path, text) in [
        ("/players", "Ann"),
        ("/accounts", "regular"),
        ("/catalog?q=SACK+%3Ci", "id=odd"),
        ("/catalog/entry?kind=item&id=odd", "id=bag"),
        ("/catalog/entry?kind=book&id=odd&v.who=Vega", "To Vega"),
        ("/reload", "templates/items/bad.toml:2"),
        ("/scripts", "init.lua:1"),
    ] {
        let page = admin.await_text(path, text);
        assert!(page.contains(shown) && !page.contains(MARKUP), "{page}");
    }
    let answer = admin.run(&format!("echo {MARKUP}")).text;
    assert!(answer.contains(shown) && !answer.contains(MARKUP));
    assert!(!admin.run("account password x hush").text.contains("hush"));
}
