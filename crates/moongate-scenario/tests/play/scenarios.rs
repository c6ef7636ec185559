//! Play scenarios: those that ship, and what each step and expectation does.

mod actions;
mod failures;
mod mage_tricks;
mod mistakes;

use std::sync::Arc;

use moongate_maps::{MapSpec, Maps};
use moongate_scenario::{Failure, Outcome, Root, Scenario, Verdict};
use moongate_templates::Source;

use crate::shard::{catalog, setup};

const ITEMS: &str = "
[[item]]
id = 'bell'
item_id = 0x1870
name = 'bell'
weight = 1
movable = true
script_id = 'bell'
[[item]]
id = 'any_fruit'
one_of = ['apple']
";

const MOBILES: &str = "
[[mobile]]
id = 'beggar'
name = 'Tam'
body = 0x190
hits = 30
damage = 0
gold = 7
script_id = 'beggar'
";

const BELL: &str = "
bell = {}
function bell.on_use(serial, user)
    mobile.message(user, 'Ring for whom?')
    prompt.ask(user, function(text)
        if text == 'nobody' then error('cracked') end
        if text == 'later' then wait(3600) end
        mobile.message(user, 'It rings for ' .. tostring(text))
    end)
    return true
end
function bell.on_context_menu() return { { id = 1, cliloc = 3006000 } } end
function bell.on_context_menu_select(_, user) mobile.message(user, 'Polished.') end
";

const BEGGAR: &str = "
beggar = {}
function beggar.on_speech(serial, _, text)
    if text == 'hail' then npc.say(serial, 'Alms?') end
end
";

/// The starter root with a bell and a beggar, on the stage with its wall.
fn root(files: &[(&str, &str)]) -> Root {
    let own = [
        ("templates/items/test.toml", ITEMS),
        ("templates/mobiles/test.toml", MOBILES),
        ("scripts/items/bell.lua", BELL),
        ("scripts/mobiles/beggar.lua", BEGGAR),
    ];
    let setup = setup(catalog(&[&own, files].concat()), 1);
    Root {
        catalog: setup.catalog,
        maps: setup.maps,
    }
}

fn run_on(root: &Root, text: &str, seed: Option<u64>) -> Outcome {
    let source = Source::memory([("data/scenarios/test.toml", text)]);
    Scenario::all(&source).unwrap()[0].run(root, seed)
}

/// A scenario with one step for each line.
fn steps(lines: &str) -> String {
    let lines = lines.lines().map(str::trim).filter(|line| !line.is_empty());
    let steps: String = lines.map(|line| format!("{{ {line} }},\n")).collect();
    format!("step = [\n{steps}]\n")
}

#[track_caller]
fn assert_passed(outcome: &Outcome) {
    let transcript: Vec<_> = outcome.transcript.iter().map(ToString::to_string).collect();
    assert!(
        outcome.verdict == Verdict::Passed,
        "{:#?}\n{}",
        outcome.verdict,
        transcript.join("\n")
    );
    assert_eq!(outcome.warnings, [""; 0]);
}

#[track_caller]
fn passes(text: &str) {
    assert_passed(&run_on(&root(&[]), text, None));
}

#[track_caller]
fn failure(root: &Root, text: &str) -> Failure {
    match run_on(root, text, None).verdict {
        Verdict::Failed(failure) => *failure,
        other => panic!("{text}: {other:#?}"),
    }
}

#[test]
fn the_shipped_scenarios_pass_whatever_the_seed() {
    let catalog = catalog(&moongate_starter::files().collect::<Vec<_>>());
    let specs = catalog
        .maps()
        .iter()
        .map(|it| MapSpec::new(it.map, it.file_index, 7168, 4096));
    let maps = Arc::new(Maps::open_ground(catalog.tiles(), specs));
    let root = Root { catalog, maps };
    let scenarios = Scenario::all(&moongate_starter::source()).unwrap();
    assert!(scenarios.iter().any(|it| it.name == "starting_kit"));
    for (scenario, seed) in scenarios
        .iter()
        .flat_map(|it| (1..=4).map(move |seed| (it, seed)))
    {
        assert_passed(&scenario.run(&root, Some(seed)));
    }
}

#[test]
fn a_seed_decides_the_transcript() {
    let root = root(&[]);
    let fight =
        steps("spawn = 'beggar'\nattack = 'beggar', within = '10m', expect.dead = 'beggar'");
    let transcript = |heading, seed| run_on(&root, &format!("{heading}\n{fight}"), seed).transcript;
    let first = transcript("seed = 5", None);
    assert!(
        first.iter().any(|line| line.text == "[Tam dies]"),
        "{first:#?}"
    );
    assert_eq!(first, transcript("seed = 6", Some(5)));
    assert_ne!(first, transcript("seed = 6", None));
}

#[test]
fn a_file_as_windows_saves_it_is_the_same_scenario() {
    let (root, text) = (root(&[]), steps("say = '.echo hi', expect.heard = 'hi'"));
    let saved = format!("\u{FEFF}{}", text.replace('\n', "\r\n"));
    assert_passed(&run_on(&root, &saved, None));
    assert_eq!(run_on(&root, &saved, None), run_on(&root, &text, None));
}

#[test]
fn a_scenario_sets_and_expects_experience_level_class_and_flags() {
    let root = root(&[(
        "templates/mobiles/flags.toml",
        "script_flags = ['sworn', 'lost']",
    )]);
    let text = "expect = { experience = 0, level = 1, class = 'warrior' }, expect_not.flags = 'sworn'
        set = { level = 3, class = 'druid', flags = 'sworn' }
        restart = true, expect = { experience = 1500, level = '2-3', class = 'druid', flags = 'sworn' }
        set.experience = 499, expect.level = 1";
    assert_passed(&run_on(&root, &steps(text), None));
    for wrong in [
        "experience = 1",
        "level = 2",
        "class = 'mage'",
        "flags = 'lost'",
    ] {
        failure(&root, &steps(&format!("expect.{wrong}")));
    }
    for unknown in ["expect_not.flags = 'sowrn'", "set.class = 'druud'"] {
        let verdict = format!("{:?}", run_on(&root, &steps(unknown), None).verdict);
        assert!(verdict.contains("did you mean"), "{verdict}");
    }
}

#[test]
fn a_room_is_a_place_and_an_expectation() {
    let area = "name = 'A'\nmap = 'trammel'\nroom = [
        { id = 'yard', name = 'The Yard', bounds = '(1400, 1600)..(1411, 1611)' },
        { id = 'well', name = 'The Well', bounds = '(1404, 1604)..(1407, 1607)' }]";
    let root = root(&[("templates/areas/a.toml", area)]);
    let tour = steps(
        "expect_not.room = 'yard'
        go = 'yard', expect = { room = 'yard', heard = 'The Yard' }
        go = 'well', expect.room = 'well', expect_not.room = 'yard'",
    );
    assert_passed(&run_on(&root, &tour, None));
    let failed = failure(&root, &steps("go = 'well', expect.room = 'yard'"));
    assert!(
        format!("{failed:?}").contains("Ann is in well"),
        "{failed:?}"
    );
    let misspelt = run_on(&root, &steps("expect.room = 'yrad'"), None);
    assert!(format!("{:?}", misspelt.verdict).contains("did you mean `yard`?"));
}

#[test]
fn the_manuals_quest_passes_the_manuals_scenario() {
    let page = include_str!("../../../../docs/quests.md");
    let blocks = page.split("```toml").skip(1);
    let blocks: Vec<_> = blocks.filter_map(|it| it.split("```").next()).collect();
    let root = root(&[("templates/mobiles/hermit.toml", blocks[0])]);
    assert_passed(&run_on(&root, blocks[blocks.len() - 1], None));
}
