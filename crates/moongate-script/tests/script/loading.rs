use moongate_script::{CallKind, Outcome, Settings, Sources};

use crate::toy::{MOVED, STONE, Shard, Spot, failure};

/// A stone that has one of everything, each of which says `version`.
fn busy(version: &str) -> String {
    format!(
        "stone = stone or {{}}
        shared = '{version}'
        function stone.on_use() toy.say('use {version} ' .. shared) wait(5) toy.say('wait {version}') end
        tick = timer.every(10, function() toy.say('timer {version}') end)
        events.on('moved', function() toy.say('event {version}') end)
        toy.command('both', function() toy.say('both {version}') end)
        toy.command('{version}', function() toy.say('only {version}') end)\n"
    )
}

fn everything(shard: &Shard) -> Vec<String> {
    shard.click("stone");
    shard.0.emit(&MOVED, Spot { x: 0, r#type: None }, STONE);
    let commands: Vec<_> = shard
        .0
        .state()
        .borrow()
        .commands
        .iter()
        .map(|(_, run, ())| run.clone())
        .collect();
    for command in commands {
        shard.0.run::<()>(CallKind::Event, &command, (), STONE);
    }
    shard.at(10.0)
}

#[test]
fn files_load_in_order_and_a_bad_one_is_skipped() {
    let shard = Shard::new(&[
        ("init.lua", "toy.say('init')"),
        ("gumps/a.lua", "a = {} toy.say('a')"),
        ("gumps/c.lua", "c = {}"),
        (
            "items/bad.lua",
            "bad = { on_use = print } timer.after(1, print) toy.provoke('c')\nwait(1)",
        ),
        (
            "items\\c.LUA",
            "\u{feff}c = {}\r\ntoy.say([[c\r\n]])\r\nfunction c.on_use() toy.say('used') end",
        ),
        ("items/deeper/d.lua", "error('not loaded')"),
        ("items/e.lua", "local e = {}"),
        ("items/toy.lua", "toy = {}"),
    ]);
    assert_eq!(shard.said(), ["init", "c\n", "a"]);
    assert_eq!(
        shard.log(),
        [
            "items/bad.lua:2: wait: a file cannot wait at its top level; use `timer.after`",
            "items/e.lua:1: the script does not define the global table `e`",
            "items/toy.lua:1: `toy` is built in, so a script cannot have that name; rename the file and its table",
            "gumps/c.lua:1: the global table `c` already belongs to items/c.LUA; rename the file and its table",
        ]
    );
    assert!(!shard.0.has_hook("bad", "on_use"));
    assert_eq!(shard.0.next_wakeup(), None);
}

#[test]
fn a_failing_bootstrap_file_stops_the_load_and_a_missing_one_warns() {
    let shard = Shard::empty(Settings::default());
    let error = shard
        .0
        .load(Sources::from_iter([("init.lua", "\nwhile true do end")]))
        .unwrap_err();
    assert_eq!(
        error.to_string(),
        "init.lua:2: stopped after its budget of 10000000 instructions"
    );
    shard.0.load(Sources::default()).unwrap();
    assert_eq!(
        shard.log(),
        ["init.lua:1: there is no such file, so nothing runs first"]
    );
}

#[test]
fn require_runs_a_module_once_and_again_after_a_reload() {
    let shard = Shard::new(&[
        ("common/n.lua", "toy.say('ran') return { n = 1 }"),
        (
            "items/a.lua",
            "local early = require('common.n') a = { on_use = function() toy.say(early.n .. require('common.n').n) end }",
        ),
    ]);
    shard.click("a");
    shard.0.reload("common/n.lua", "return { n = 2 }").unwrap();
    shard.click("a");
    assert_eq!(shard.said(), ["ran", "11", "12"]);
}

#[test]
fn require_explains_what_it_cannot_load() {
    assert_eq!(
        failure("require('../../secret')"),
        "require: unknown module `../../secret`"
    );
    assert_eq!(
        failure("require('items.ston')"),
        "require: unknown module `items.ston`; did you mean `items.stone`?"
    );
    let shard = Shard::new(&[
        ("x.lua", "require('items.a')"),
        ("items/a.lua", "require('x')"),
    ]);
    let log = shard.log();
    assert!(
        log.len() == 1 && log[0].contains("x.lua:1: require: `items.a` is still loading"),
        "{log:?}"
    );
}

#[test]
fn a_reload_ends_all_that_the_old_script_started() {
    let shard = Shard::new(&[("items/stone.lua", &busy("v1"))]);
    shard.click("stone");
    shard.said();
    let old = shard
        .0
        .state()
        .borrow()
        .commands
        .get("both")
        .unwrap()
        .0
        .clone();
    shard.0.reload("items/stone.lua", &busy("v2")).unwrap();
    assert_eq!(
        everything(&shard),
        [
            "use v2 v2",
            "event v2",
            "both v2",
            "only v2",
            "wait v2",
            "timer v2"
        ]
    );
    assert_eq!(
        shard.0.run::<()>(CallKind::Event, &old, (), STONE),
        Outcome::Missing
    );
}

#[test]
fn a_failed_reload_keeps_the_old_script_whole() {
    for ending in [
        "syntax error",
        "error('late')",
        "while true do end",
        "stone = nil",
    ] {
        let shard = Shard::new(&[
            ("items/stone.lua", &busy("v1")),
            ("extra.lua", "toy.command('extra', error)"),
        ]);
        shard.click("stone");
        shard.said();
        let text = format!(
            "timer.cancel(tick) require('extra') toy.provoke('stone') {}{ending}",
            busy("v2")
        );
        assert_eq!(
            shard.0.reload("items/stone.lua", &text).unwrap_err().file,
            "items/stone.lua"
        );
        let expected = [
            "use v1 v1",
            "event v1",
            "both v1",
            "only v1",
            "wait v1",
            "wait v1",
            "timer v1",
        ];
        assert_eq!(everything(&shard), expected, "{ending}");
        assert!(shard.log().is_empty());
    }
}
