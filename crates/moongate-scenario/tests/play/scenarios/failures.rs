use super::{failure, root, run_on, steps};

#[test]
fn a_failure_has_the_line_both_values_and_what_the_player_saw() {
    let text = "[[step]]\nsay = '.echo one'\n\n[[step]]\nsay = '.echo two'\nexpect.heard = [\n'two',\n'one',\n]";
    let failure = failure(&root(&[]), text);
    let place = failure.diagnostic.location.unwrap().to_string();
    assert_eq!(
        (&*place, failure.step),
        ("data/scenarios/test.toml:8:1", Some(2))
    );
    assert_eq!(
        [failure.expected, failure.actual],
        ["Ann hears \"one\"", "Ann heard \"two\""]
    );
    let seen: Vec<_> = failure.last_seen.iter().map(|line| &*line.text).collect();
    assert!(
        seen.ends_with(&["one", "> say = \".echo two\"", "two"]),
        "{seen:?}"
    );
}

#[test]
fn every_expectation_can_fail_and_says_what_is_so() {
    let root = root(&[]);
    for (step, actual) in [
        ("expect.gump = 'x'", "no gump is open"),
        (
            "use = 'welcome_letter', expect.gump = 'Dear Bob'",
            "Dear Ann",
        ),
        ("use = 'blank_book', expect.book = 'Bob'", "\"Ann\""),
        ("expect.tooltip.dagger = 'cursed'", "dagger"),
        ("expect.open = 'trade'", "on the screen: nothing"),
        ("expect.has.gold_coin = '< 1000'", "Ann has 1000 gold_coin"),
        ("expect.has.apple = 1", "Ann has no apple, but "),
        (
            "expect.holds.backpack.longsword = 1",
            "backpack holds no longsword",
        ),
        ("expect.wears = 'dagger'", "longsword"),
        ("expect_not.wears = 'longsword'", "longsword"),
        ("expect.sees = 'beggar'", "Ann sees"),
        ("expect.dead = 'me'", "Ann lives, with 60 hit points"),
        ("expect.dead = 'beggar'", "sees"),
        ("expect_not.dead = 'beggar'", "sees"),
        ("walk = '1 north', expect.at = '2 north'", "(1496, 1627, 0)"),
        ("expect.at = '(1496, 1628, 5)'", "(1496, 1628, 0)"),
        ("expect.map = 'felucca'", "trammel"),
        ("expect.status.strength = 61", "strength is 60"),
        ("expect.skills.tactics = '> 50'", "tactics is 50"),
        ("walk = '1 north', expect.refused = true", "it allowed this"),
        (
            "walk = '12 east', expect.refused = false",
            "cannot step east",
        ),
        ("expect.lua = 'me == 0'", "false"),
        ("within = '5s', expect.heard = 'never'", "Welcome"),
    ] {
        let failure = failure(&root, &steps(step));
        assert!(
            failure.actual.contains(actual),
            "{step}: {}",
            failure.actual
        );
        assert_eq!(
            failure.diagnostic.location.unwrap().line(),
            Some(2),
            "{step}"
        );
    }
}

#[test]
fn an_action_that_is_refused_or_impossible_fails_its_own_step() {
    let root = root(&[]);
    for (action, code, actual) in [
        (
            "walk = '12 east'",
            "refused",
            "Ann cannot step east from (1505, 1628, 0)",
        ),
        ("equip = 'bread_loaf'", "refused", "You cannot wear that."),
        ("console = 'nonsense'", "refused", "nonsense"),
        ("use = 'apple'", "impossible", "3 bread_loaf"),
        ("drop = 'bread_loaf', amount = 4", "impossible", "3"),
        ("press = 1", "impossible", "on the screen: nothing"),
        ("target = 'me'", "impossible", "on the screen: nothing"),
        ("go = '(9000, 9000)'", "impossible", "off the map"),
        ("add = 'dagger', amount = 2", "impossible", ""),
        ("add = 'apple', into = 'dagger'", "impossible", ""),
        ("add = 'welcome_letter'", "impossible", "contact_name"),
    ] {
        let failure = failure(&root, &steps(&format!("{action}\nexpect.map = 'trammel'")));
        assert_eq!(
            (failure.step, failure.diagnostic.code),
            (Some(1), code),
            "{action}"
        );
        assert!(
            failure.actual.contains(actual),
            "{action}: {}",
            failure.actual
        );
    }
}

#[test]
fn a_button_that_is_not_there_is_not_pressed() {
    let text = steps("say = '.gump example_list'\npress = 'Yew', expect.map = 'trammel'");
    let failure = failure(
        &root(&[]),
        &format!("player = [{{ name = 'Ann', level = 'game_master' }}]\n{text}"),
    );
    assert!(
        failure.actual.contains("\"Skara Brae\""),
        "{}",
        failure.actual
    );
}

#[test]
fn a_script_error_fails_though_every_expectation_holds() {
    let root = root(&[]);
    for (lines, actual) in [
        (
            "add = 'bell'\nuse = 'bell'\nanswer = 'nobody'",
            "scripts/items/bell.lua:6: cracked",
        ),
        (
            "lua = 'timer.after(60, function() error([[late]]) end)'\nwait = '2m'",
            "late",
        ),
        ("lua = 'log.error([[woe]])'", "woe"),
        ("lua = 'while true do end'", "instruction"),
        ("within = '1h', expect.lua = '1 +'", "the step's Lua, line"),
    ] {
        let failure = failure(&root, &steps(&format!("{lines}\nexpect.map = 'trammel'")));
        assert_eq!(failure.diagnostic.code, "script", "{lines}");
        assert!(failure.actual.contains(actual), "{}", failure.actual);
    }
}

#[test]
fn a_first_script_that_fails_is_a_failure_at_the_start_and_at_a_restart() {
    let text =
        steps("lua = 'world.set_prop([[old]], true)'\nrestart = true, expect.map = 'trammel'");
    for (init, step) in [
        ("error('no')", None),
        ("assert(not world.get_prop('old'), 'no')", Some(2)),
    ] {
        let failure = failure(&root(&[("scripts/init.lua", init)]), &text);
        assert_eq!(failure.step, step);
        assert!(
            failure.actual.contains("scripts/init.lua:1: no"),
            "{}",
            failure.actual
        );
    }
}

#[test]
fn a_warning_is_kept_and_fails_nothing() {
    let outcome = run_on(
        &root(&[]),
        &steps("lua = 'log.warning([[hm]])', expect.map = 'trammel'"),
        None,
    );
    assert_eq!(outcome.verdict, moongate_scenario::Verdict::Passed);
    assert_eq!(outcome.warnings, ["the step's Lua, line 1: hm"]);
}

#[test]
fn a_character_that_cannot_be_made_is_explained() {
    let text = format!(
        "{}[[player]]\nname = 'Ann'\nstrength = 99",
        steps("expect.map = 'trammel'")
    );
    let failure = failure(&root(&[]), &text);
    assert_eq!(failure.diagnostic.location.unwrap().line(), Some(4));
    assert!(failure.actual.contains("`stats`"), "{}", failure.actual);
}

#[test]
fn a_shard_that_has_shut_down_ends_the_waiting_and_the_acting() {
    let text = steps("console = 'shutdown'\nwait = '1m'\nsay = 'hello', expect.map = 'trammel'");
    let failure = failure(&root(&[]), &text);
    assert_eq!(
        (failure.step, &*failure.actual),
        (Some(3), "the shard has closed it")
    );
}
