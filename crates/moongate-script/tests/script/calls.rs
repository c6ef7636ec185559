use std::time::Duration;

use moongate_script::{Outcome, Scalar};

use crate::toy::{CAN_DROP, MOVED, STONE, Shard, Spot, failure};

#[test]
fn hooks_are_found_in_the_table_and_what_it_inherits() {
    let shard = Shard::new(&[(
        "items/door.lua",
        "door = setmetatable({ can_drop = 3 }, { __index = { on_use = math.max } })",
    )]);
    assert!(shard.0.has_hook("door", "on_use"));
    assert!(!shard.0.has_hook("door", "can_drop"));
    assert_eq!(
        shard.click("door"),
        Outcome::Returned(Some(Scalar::Integer(0x4000_0001)))
    );
    assert_eq!(shard.click("gate"), Outcome::Missing);
}

#[test]
fn an_event_may_wait_even_inside_pcall() {
    let shard = Shard::stone("toy.say('a') pcall(wait, 2) toy.say('b')");
    shard.at(10.0);
    assert_eq!(shard.click("stone"), Outcome::Waited);
    assert_eq!(shard.0.next_wakeup(), Some(Duration::from_secs(12)));
    assert_eq!(shard.at(11.9), ["a"]);
    assert_eq!(shard.at(12.0), ["b"]);
    assert_eq!(shard.0.next_wakeup(), None);
}

#[test]
fn a_question_may_not_wait_nor_answer_nonsense() {
    for (body, expected) in [
        (
            "wait(1)",
            "wait: this hook must return at once; use `timer.after`",
        ),
        (
            "return 'no'",
            "bad result: expected a boolean, got the string \"no\"",
        ),
    ] {
        let shard = Shard::new(&[(
            "items/door.lua",
            &format!("door = {{}}\nfunction door.can_drop() {body} end"),
        )]);
        assert_eq!(
            shard.0.call("door", &CAN_DROP, STONE, STONE),
            Outcome::Failed
        );
        assert_eq!(
            shard.log(),
            [format!("items/door.lua:2: {expected} (for 0x40000001)")]
        );
    }
}

#[test]
fn read_only_functions_nest_and_share_one_budget() {
    let shard = Shard::stone(
        "function stone.a() return toy.derive('b') + 1 end function stone.b() return toy.add(1) end
        function stone.write() toy.say('x') end function stone.round() return toy.derive('round') or 0 end
        toy.derive('write') toy.derive('round') return toy.derive('a')",
    );
    assert_eq!(
        shard.click("stone"),
        Outcome::Returned(Some(Scalar::Integer(3)))
    );
    let log = shard.log();
    assert!(
        log[0].contains(":3: toy.say: a read-only function cannot change anything"),
        "{log:?}"
    );
    assert!(
        log[1].contains(":3: calls are nested more than 32 deep"),
        "{log:?}"
    );
    let spin = "function stone.spin() while true do end end\nwhile true do toy.derive('spin') end";
    assert!(failure(spin).contains("budget"));
}

#[test]
fn timers_fire_in_order_and_can_be_cancelled() {
    let shard = Shard::stone(
        "local tick = timer.every(2, function() toy.say('tick') end)
        timer.after(2, function() toy.say('once') wait(100) toy.say(tostring(timer.cancel(tick))) end)
        assert(timer.cancel(timer.after(1, error)) and not timer.cancel('x'))",
    );
    shard.click("stone");
    assert_eq!(shard.at(2.0), ["tick", "once"]);
    assert_eq!(shard.at(101.0), ["tick"], "missed firings are skipped");
    assert_eq!(shard.at(102.0), ["true"]);
    assert_eq!(shard.0.next_wakeup(), None);
    assert!(shard.log().is_empty());
}

#[test]
fn intervals_have_a_floor() {
    let shard = Shard::stone("timer.every(1e-12, print)");
    shard.click("stone");
    assert_eq!(shard.0.next_wakeup(), Some(Duration::from_millis(10)));
}

#[test]
fn each_handler_gets_its_own_table_whatever_the_others_do() {
    let shard = Shard::stone(
        "local last
        events.on('moved', function(event) event.x = 0 events.off(last) error('first') end)
        events.on('moved', function(event) toy.say('x' .. event.x) end)
        last = events.on('moved', function() toy.say('never') end)",
    );
    shard.click("stone");
    shard.0.emit(&MOVED, Spot { x: 7, r#type: None }, STONE);
    assert_eq!(shard.said(), ["x7"]);
    assert_eq!(shard.log(), ["items/stone.lua:3: first (for 0x40000001)"]);
}

#[test]
fn a_provoked_hook_runs_after_the_script_returns() {
    let shard = Shard::new(&[
        (
            "items/a.lua",
            "a = { on_use = function() toy.provoke('b') toy.say('a') end }",
        ),
        (
            "items/b.lua",
            "b = { on_use = function() toy.say('b') end }",
        ),
    ]);
    shard.click("a");
    assert_eq!(shard.said(), ["a", "b"]);
}

#[test]
fn hooks_that_provoke_each_other_are_cut_off_with_one_line() {
    for (provocations, calls) in [(1, 33), (3, 10_001)] {
        let shard = Shard::stone(&format!(
            "toy.say('') for _ = 1, {provocations} do toy.provoke('stone') end"
        ));
        shard.click("stone");
        assert_eq!(shard.said().len(), calls);
        let log = shard.log();
        assert!(
            log.len() == 1
                && log[0].starts_with("items/stone.lua:2: calls that provoke each other"),
            "{log:?}"
        );
        shard.click("stone");
        assert_eq!(shard.said().len(), calls, "the next chain starts afresh");
    }
}

#[test]
fn the_file_whose_calls_add_up_to_most_is_the_costliest_of_a_lap() {
    let shard = Shard::new(&[
        ("items/door.lua", "door = { on_use = function() end }"),
        ("items/gate.lua", "gate = { on_use = function() end }"),
    ]);
    let readings = std::cell::Cell::new(0);
    (shard.0).set_stopwatch(move || Duration::from_secs(readings.replace(readings.get() + 1)));
    for script in ["door", "gate", "gate", "door", "gate"] {
        shard.click(script);
    }
    let expected = ("items/gate.lua".into(), Duration::from_secs(3));
    assert_eq!(shard.0.costliest_of_lap(), Some(expected));
    shard.0.begin_lap();
    assert_eq!(shard.0.costliest_of_lap(), None);
}
