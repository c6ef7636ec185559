use moongate_script::{Outcome, Scalar, Settings};

use crate::toy::{Shard, failure, result, stone};

#[test]
fn nothing_outruns_the_instruction_budget() {
    for body in [
        "while true do end",
        "while true do pcall(function() while true do end end) end",
        "return pcall(function() while true do end end)",
        "while true do xpcall(function() while true do end end, function() while true do end end) end",
        "xpcall(error, function() while true do end end)",
        "local function f() local x <close> = setmetatable({}, { __close = f }) while true do end end f()",
        "local x <close> = setmetatable({}, { __close = function() while true do end end }) error('x')",
        "local function f() return 1 + f() end f()",
        "local function f() pcall(f) pcall(f) end f()",
        "table.sort({ 3, 2, 1 }, function() while true do end end)",
        "('x'):gsub('.', function() while true do end end)",
        "print(setmetatable({}, { __tostring = function() while true do end end }))",
        "load('while true do end')()",
        "while true do pcall(toy.add, 'x') end",
        "string.rep('', math.maxinteger)",
        "table.move({}, 1, math.maxinteger - 1, 1)",
        "table.concat(setmetatable({}, { __index = type }), '', 1, math.maxinteger)",
        "table.insert(setmetatable({}, { __len = function() return 1 << 60 end }), 1, 0)",
        "table.remove(setmetatable({}, { __len = function() return 1 << 60 end }), 1)",
        "table.sort(setmetatable({}, { __len = function() return 1 << 60 end }))",
        "while true do table.unpack({}, 1, 500000) end",
        "local s = ('x'):rep(1 << 20) while true do utf8.len(s) end",
        "local s = ('x'):rep(1 << 20) while true do s:find('y', 1, true) end",
        "local t = {} for i = 1, 9000 do t[i] = i end while true do next(t) end",
        "local t = {} for i = 1, 9000 do t[i] = i end while true do pairs(t) end",
    ] {
        let body = format!("do end; {body}");
        assert_eq!(
            failure(&body),
            "stopped after its budget of 150000 instructions",
            "{body}"
        );
    }
}

#[test]
fn operations_on_huge_values_count_by_their_size() {
    let texts = "local a = ('x'):rep(1 << 10):rep(1 << 10) local b = a:sub(2) .. 'y'";
    for endless in [
        format!("{texts} while a ~= b do turns = turns + 1 end"),
        format!("{texts} local t = {{ a, b }} while t[1] < t[2] do turns = turns + 1 end"),
        "(function(...) while select('#', ...) do turns = turns + 1 end end)(table.unpack({}, 1, 50000))".to_owned(),
    ] {
        // With small values the budget lasts for some 30,000 turns.
        let body = format!("if turns then return turns < 1000 end turns = 0; {endless}");
        let shard = Shard::stone(&body);
        assert_eq!(shard.click("stone"), Outcome::Failed);
        assert!(shard.log()[0].contains("150000 instructions"), "{endless}");
        let were_few = Outcome::Returned(Some(Scalar::Bool(true)));
        assert_eq!(shard.click("stone"), were_few, "{endless}");
    }
    let one_text = "local a = ('x'):rep(1 << 22) local b = a for _ = 1, 50000 do end return #b";
    assert_eq!(result(one_text), "4194304");
}

#[test]
fn a_runaway_pattern_is_refused() {
    for call in ["find(p)", "match(p)", "gmatch(p)()", "gsub(p, '')"] {
        let body = format!(
            "local s, p = ('a'):rep(200), ('a*'):rep(20) .. 'b' pcall(function() s:{call} end)"
        );
        assert!(failure(&body).contains("this pattern"), "{call}");
    }
    assert!(
        failure("string.rep('a', 1 << 20):find(('a'):rep(1 << 19) .. 'b', 1, true)")
            .contains("this pattern")
    );
}

#[test]
fn a_memory_bomb_costs_one_call() {
    for (body, expected) in [
        (
            "local s = 'x' while true do s = s .. s end",
            "a string would be longer than 16777216 bytes",
        ),
        (
            "pcall(string.rep, 'x', 1 << 40)",
            "a string would be longer",
        ),
        (
            "local s, t = ('x'):rep(1 << 20), {} for i = 1, 9999 do t[i] = s .. i end",
            "memory taken in one call",
        ),
        (
            "local s = ('x'):rep(1 << 20) while true do local _ = s .. 'y' end",
            "memory taken in one call",
        ),
        (
            "local s, t = ('x'):rep(1 << 20), {} for i = 1, 9999 do t[i] = s end table.concat(t)",
            "memory taken",
        ),
        (
            "local s = ('x'):rep(1 << 20) string.gsub(('y'):rep(9999), '.', function() return s end)",
            "memory taken",
        ),
        ("string.pack('c2000000000', '')", "memory taken"),
    ] {
        let message = failure(body);
        assert!(message.contains(expected), "{body}: {message}");
    }
}

#[test]
fn recursion_through_the_host_ends_in_an_error() {
    assert!(
        failure("local t = {} print(setmetatable(t, { __tostring = function() print(t) end }))")
            .contains("stack overflow")
    );
    assert!(
        failure("local function f() string.gsub('x', '.', f) end f()").contains("stack overflow")
    );
}

#[test]
fn honest_work_fits_the_budget() {
    let sort = "local t = {} for i = 1, 1000 do t[i] = i * 7919 % 1000 end table.sort(t, function(a, b) return a > b end) return t[1]";
    assert_eq!(result(sort), "999");
    assert_eq!(
        result("return select(2, ('one word '):rep(5000):gsub('%a+', string.upper))"),
        "10000"
    );
    assert_eq!(result("return #('x'):rep(1 << 22)"), "4194304");
    let walk = "local t, n = {}, 0 for i = 1, 2000 do t['k' .. i] = 1 end for _, v in next, t do n = n + v end return n";
    assert_eq!(result(walk), "2000");
}

#[test]
fn each_stretch_between_waits_has_its_own_budget() {
    let shard = Shard::stone(
        "for _ = 1, 3 do for _ = 1, 100000 do end wait(1) end toy.say('done')\nwhile true do end",
    );
    shard.click("stone");
    assert_eq!(
        [shard.at(1.0), shard.at(2.0), shard.at(3.0)].concat(),
        ["done"]
    );
    assert_eq!(
        shard.log(),
        ["items/stone.lua:3: stopped after its budget of 150000 instructions (for 0x40000001)"]
    );
}

#[test]
fn hoarded_memory_stops_scripts_until_a_reload_frees_it() {
    let settings = Settings {
        max_memory: 4 << 20,
        ..Settings::default()
    };
    let hoarder = stone("for _ = 1, 20 do stone[#stone + 1] = ('x'):rep(10000) end");
    let bell = "bell = {} function bell.on_use() return #('x'):rep(10000) end";
    let shard = Shard::with(
        settings,
        &[("items/stone.lua", &hoarder), ("items/bell.lua", bell)],
    );
    let rings = || shard.click("bell") == Outcome::Returned(Some(Scalar::Integer(10000)));

    assert!((0..100).any(|_| shard.click("stone") == Outcome::Failed));
    assert_eq!(
        shard.log(),
        ["items/stone.lua:2: stopped: scripts may keep 4 MiB of memory in all (for 0x40000001)"]
    );
    assert!(
        (0..500).all(|_| rings()),
        "a script that keeps nothing goes on working"
    );

    for _ in 0..200 {
        shard.click("stone");
    }
    assert!(!rings());
    assert!(
        shard
            .log()
            .iter()
            .any(|line| line.contains("bell.lua:1: not run: scripts keep far more than 4 MiB"))
    );
    assert!(shard.0.used_memory() < 8 << 20);

    shard
        .0
        .reload("items/stone.lua", "error('still wrong')")
        .unwrap_err();
    assert!(!rings());
    shard.0.reload("items/stone.lua", &stone("")).unwrap();
    assert!(rings());
    assert!(shard.0.used_memory() < 1 << 20);
}

#[test]
fn timers_waits_and_subscriptions_are_limited() {
    let settings = Settings {
        max_timers: 3,
        max_waits: 1,
        max_subscriptions: 2,
        ..Settings::default()
    };
    for (body, expected) in [
        (
            "for _ = 1, 2 do timer.after(1, print) end",
            "timer.after: there are already 3 timers",
        ),
        ("wait(1)", "wait: there are already 1 waiting calls"),
        (
            "events.on('moved', print) events.on('moved', print)",
            "events.on: there are already 2 subscriptions",
        ),
    ] {
        let shard = Shard::with(settings.clone(), &[("items/stone.lua", &stone(body))]);
        assert_ne!(shard.click("stone"), Outcome::Failed);
        assert_eq!(shard.click("stone"), Outcome::Failed);
        assert!(shard.log()[0].contains(expected), "{body}");
    }
}

#[test]
fn repeated_failures_are_counted_instead_of_logged() {
    let shard = Shard::stone("error('no')");
    for _ in 0..5 {
        shard.click("stone");
    }
    assert_eq!(shard.log(), ["items/stone.lua:2: no (for 0x40000001)"]);
    shard.0.advance(shard.0.next_wakeup().unwrap());
    assert_eq!(
        shard.log(),
        ["items/stone.lua:2: no (repeats since it was logged: 4)"]
    );
    assert_eq!(shard.0.next_wakeup(), None);
}

#[test]
fn metrics_count_calls_failures_and_instructions() {
    let shard = Shard::stone("while true do end");
    shard.click("stone");
    let (path, metrics) = shard.0.metrics().pop().unwrap();
    assert_eq!(
        (path.as_str(), metrics.calls, metrics.failures),
        ("items/stone.lua", 2, 1)
    );
    assert_eq!(metrics.instructions, 150_000);
}

#[test]
fn a_script_that_used_up_the_timers_can_be_reloaded() {
    let settings = Settings {
        max_timers: 3,
        ..Settings::default()
    };
    let leak = stone("while true do timer.every(1, error) end");
    let shard = Shard::with(settings, &[("items/stone.lua", &leak)]);
    assert_eq!(shard.click("stone"), Outcome::Failed);
    let mended = "stone = {} timer.every(1, function() toy.say('tick') end)";
    shard.0.reload("items/stone.lua", mended).unwrap();
    assert_eq!(shard.at(1.0), ["tick"]);
}

#[test]
fn what_an_object_holds_counts_as_memory_and_goes_with_it() {
    let settings = Settings {
        max_memory: 4 << 20,
        max_callbacks: 10,
        ..Settings::default()
    };
    let make = "local it = toy.sentence():word(('x'):rep(100000)) it:tie(function() return it end)";
    let clicks = |body: &str| {
        let shard = Shard::with(settings.clone(), &[("items/stone.lua", &stone(body))]);
        (0..200).position(|_| shard.click("stone") == Outcome::Failed)
    };
    assert_eq!(clicks(make), None, "a function that refers to its object");
    let kept = clicks(&format!("{make} stone[#stone + 1] = it"));
    assert!(kept.is_some_and(|clicks| clicks < 60), "{kept:?}");
}
