use moongate_script::Settings;

use crate::toy::{Shard, failure, result, stone};

#[test]
fn nothing_reaches_outside_the_game() {
    for name in [
        "io",
        "os",
        "debug",
        "package",
        "dofile",
        "loadfile",
        "rawset",
        "collectgarbage",
        "string.dump",
        "coroutine.wrap",
        "coroutine.create",
        "coroutine.yield",
    ] {
        assert_eq!(result(&format!("return {name}")), "nil");
    }
    assert!(
        result(r"return select(2, load('\27Lua', 'x', 'b'))")
            .contains("attempt to load a binary chunk")
    );
    assert_eq!(
        result("return load('return x', 'x', 't', { x = 3 })() + load('return 1')()"),
        "4"
    );
    assert!(failure("setmetatable({}, { __gc = print })").contains("__gc"));
    assert!(failure("math.randomseed()").contains("number expected"));
}

#[test]
fn keys_come_in_one_order() {
    let table =
        "local t = { b = 1, a = 1, [true] = 1, [2.5] = 1, 1, 1, [-1] = 1, B = 1 } local out = {}";
    for walk in ["pairs(t)", "next, t"] {
        let body = format!(
            "{table} for k in {walk} do out[#out + 1] = tostring(k) t[k] = nil end return table.concat(out, ' ')"
        );
        assert_eq!(result(&body), "-1 1 2 2.5 B a b true");
    }
    let nested = "local t, n = { a = 1, b = 1, c = 1 }, 0 for _ in next, t do for _ in next, t do n = n + 1 end end return n";
    assert_eq!(result(nested), "9");
    let custom = "for k in pairs(setmetatable({}, { __pairs = function() return next, { z = 1 } end })) do return k end";
    assert_eq!(result(custom), "z");
}

#[test]
fn tables_and_functions_as_keys_come_in_the_order_of_their_making() {
    let body = "local t, last = {}, 0
        for i = 1, 300 do t[i % 2 == 0 and {} or function() return i end] = i end
        for _, i in pairs(t) do assert(i == last + 1) last = i end
        return last";
    assert_eq!(result(body), "300");
}

#[test]
fn the_same_seed_gives_the_same_text() {
    let run = |seed| {
        let body =
            "toy.say(('%s %s %d'):format({}, tostring(function() end), math.random(1 << 40)))";
        let shard = Shard::with(
            Settings {
                seed,
                ..Settings::default()
            },
            &[("items/stone.lua", &stone(body))],
        );
        shard.click("stone");
        (shard.said().remove(0), shard)
    };
    let (first, second, other) = (run(1), run(1), run(2));
    assert_eq!(first.0, second.0);
    assert_ne!(first.0, other.0);
    assert!(failure("string.format('%-5p', {})").contains("'%p' is not available"));
    assert_eq!(result("return ('100%%p'):format()"), "100%p");
}

#[test]
fn sorting_keeps_equal_elements_in_order() {
    let body = "for size = 0, 20 do
            local t = {}
            for i = 1, size do t[i] = { key = math.random(4), was = i } end
            table.sort(t, function(a, b) return a.key < b.key end)
            assert(#t == size)
            for i = 2, size do
                local a, b = t[i - 1], t[i]
                assert(a.key < b.key or a.key == b.key and a.was < b.was)
            end
        end
        return true";
    assert_eq!(result(body), "true");
}

#[test]
fn library_errors_name_the_scripts_line() {
    assert_eq!(
        failure("string.find('a', '[a')"),
        "malformed pattern (missing ']')"
    );
    assert_eq!(
        failure("string.rep()"),
        "bad argument #1 to 'rep' (string expected, got no value)"
    );
    assert_eq!(
        failure("for _ in pairs(nil) do end"),
        "bad argument #1 to 'pairs' (table expected, got nil)"
    );
    assert!(failure("table.sort({ 1, 'a' })").starts_with("attempt to compare"));
    assert_eq!(failure("error({ message = 'a\\nb' })"), "a\\nb");
    assert_eq!(failure("error({})"), "a table was raised as an error");
}

#[test]
fn the_log_fills_holes_and_stays_on_one_line() {
    let shard = Shard::stone(
        "log.info('{Who} has {N} {} {Left}', '{N}\\27[0m', 3) print(1, nil, 'a') log.warning('x', 1)",
    );
    shard.click("stone");
    let messages: Vec<_> = shard
        .0
        .take_log()
        .into_iter()
        .map(|line| line.message)
        .collect();
    assert_eq!(
        messages,
        ["{N}\\u{1b}[0m has 3 {} {Left}", "1\tnil\ta", "x 1"]
    );
}

#[test]
fn the_math_functions_of_lua_5_2_are_there() {
    let body = "return math.pow(2, 3) + math.atan2(0, 1) + math.ldexp(1, 1) + math.cosh(0)";
    assert_eq!(result(body), "11.0");
}
