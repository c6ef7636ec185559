use moongate_scenario::{Root, Verdict};
use moongate_templates::content::{Expectations, Model, ScenarioStep};
use proptest::prelude::*;
use proptest::test_runner::{Config, RngSeed, TestRunner};

use super::{root, run_on, steps};

const SOUND: &str = "expect.map = 'trammel'";

#[track_caller]
fn mistakes(root: &Root, text: &str) -> Vec<String> {
    match run_on(root, text, None).verdict {
        Verdict::Invalid(errors) => errors.iter().map(ToString::to_string).collect(),
        other => panic!("{text}: {other:#?}"),
    }
}

#[test]
fn a_scenario_that_could_not_fail_is_an_error() {
    let root = root(&[]);
    for (text, words) in [
        ("", "the file has no `step`"),
        ("step = []", "must not be empty"),
        ("[[steps]]\nsay = 'x'", "did you mean `step`?"),
        ("[[step]]\nsay = 'x'", "expects nothing"),
        ("[[step]]\nexpect = {}", "this `expect` is empty"),
        ("[[step]]\nexpect.heard = []", "must not be empty"),
        ("[[step]]\nexpect.heard = ' '", "must not be blank"),
        ("[[step]]\nexpect.has = {}", "must not be empty"),
        ("[[step]]\nexpect.holds.me = {}", "must not be empty"),
        ("[[step]]\nexpect.status = {}", "this `status` is empty"),
    ] {
        let found = mistakes(&root, text);
        assert!(
            found.len() == 1 && found[0].contains(words),
            "{text}: {found:#?}"
        );
    }
}

#[test]
fn one_mistake_gives_one_error_at_its_line() {
    let root = root(&[]);
    for (step, words) in [
        ("", "neither acts nor expects"),
        ("sya = 'x'", "did you mean `say`?"),
        ("expcet.heard = 'x'", "did you mean `expect`?"),
        ("expect.inventory = 1", "the keys here are heard, gump"),
        ("expect.herad = 'x'", "did you mean `heard`?"),
        ("expect.status.strenght = 1", "did you mean `strength`?"),
        ("expect.skills.tactcs = 1", "did you mean `tactics`?"),
        (
            "expect_not.wears = 'longswrod'",
            "did you mean `longsword`?",
        ),
        ("expect.has.aple = 0", "did you mean `apple`?"),
        ("expect.has.apple = 'some'", "not a number or a range"),
        ("expect.has.apple = '8-3'", "not a number or a range"),
        ("expect.open = 'gumb'", "did you mean `gump`?"),
        (
            "say = 'x', expect.refused = true",
            "`refused` goes only with",
        ),
        ("say = 'x', use = 'apple'", "a step has one action"),
        ("say = 'x', amount = 2", "`amount` goes only with"),
        ("at = '1 east'", "write `expect.at`"),
        ("as = 'Anne', say = 'x'", "did you mean `Ann`?"),
        ("give = 'apple'", "this `give` has no `to`"),
        ("spawn = 'begar', name = 'tam'", "did you mean `beggar`?"),
        ("attack = 'apple'", "unknown mobile `apple`"),
        ("add = 'apple', name = 'dagger'", "means something else"),
        ("add = 'apple', at = 'me', into = 'bag'", "not both"),
        ("add = 'blank_book', amount = 2", "added alone"),
        ("go = 'Britian'", "did you mean `Britain`?"),
        ("walk = '3 up'", "unknown place"),
        ("wait = '5'", "a number and its unit"),
        ("wait = '8d'", "at most 7 days"),
        ("attack = 'beggar', chase = true", "needs a `within`"),
        ("relog = false", "does nothing"),
        ("set = {}", "sets nothing"),
        ("say = 'x', within = '1s'", "needs an `expect`"),
    ] {
        let found = mistakes(&root, &format!("step = [\n{{ {SOUND} }},\n{{ {step} }}]"));
        let is_apt = |error: &String| error.contains(words) && error.contains("test.toml:3:");
        assert!(found.len() == 1 && is_apt(&found[0]), "{step}: {found:#?}");
    }
}

#[test]
fn mistakes_are_reported_together_and_in_order() {
    let players = "player = [{ name = 'Ann', profession = 'Worrior' }, { name = 'ann' }]";
    let text = format!(
        "{}{players}",
        steps(&format!(
            "use = 'later'\nadd = 'bag', name = 'later', {SOUND}"
        ))
    );
    let found = mistakes(&root(&[]), &text);
    let words = [
        "unknown item or mobile `later`",
        "did you mean `Warrior`?",
        "a player `ann` already",
    ];
    assert!(
        found.len() == 3
            && found
                .iter()
                .zip(words)
                .all(|(it, words)| it.contains(words)),
        "{found:#?}"
    );
}

/// Whatever key is added to the model must be read, and no mix of steps may panic.
#[test]
fn any_steps_give_a_verdict() {
    const VALUES: &[&str] = &[
        "true",
        "1",
        "'me'",
        "'Bob'",
        "'backpack'",
        "'bank'",
        "'dagger'",
        "'beggar'",
        "'welcome_letter'",
        "'2 east'",
        "'(0, 0)'",
        "'1s'",
        "'é-1'",
        "'shutdown'",
        "{ dagger = 1 }",
        "{ hits = 0 }",
    ];
    let expected = Expectations::keys()
        .into_iter()
        .map(|key| format!("expect.{}", key.name));
    let keys = ScenarioStep::keys()
        .into_iter()
        .map(|key| key.name.to_owned())
        .chain(expected);
    let pairs = keys.flat_map(|key| VALUES.iter().map(move |value| format!("{key} = {value}")));
    let (root, heading) = (root(&[]), "player = [{ name = 'Ann' }, { name = 'Bob' }]\n");
    let run = |lines: &str| run_on(&root, &format!("{heading}{}", steps(lines)), None).verdict;
    // The last step's mistake keeps this from being played, which is the dear part.
    let is_sound = |pair: &String| matches!(run(&format!("{pair}\n{SOUND}, as = 'x'")), Verdict::Invalid(it) if it.len() == 1 && it[0].message.contains("`x`"));
    let sound: Vec<_> = pairs.filter(is_sound).collect();
    let config = Config {
        cases: 120,
        rng_seed: RngSeed::Fixed(1),
        failure_persistence: None,
        ..Config::default()
    };
    let stories = prop::collection::vec(prop::sample::select(sound), 1..5);
    let outcome = TestRunner::new(config).run(&stories, |lines| {
        let verdict = run(&format!("{}\n{SOUND}", lines.join("\n")));
        prop_assert!(!matches!(verdict, Verdict::Invalid(_)), "{verdict:?}");
        Ok(())
    });
    outcome.unwrap();
}
