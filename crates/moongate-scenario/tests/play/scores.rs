//! Starting scores under the pools of the `character` framework, and their gump.

use moongate_client::{Client, NewCharacter};
use moongate_protocol::{GumpEntry, GumpReply};
use moongate_scenario::ClientId;
use moongate_values::{Direction, Hue, Layer, Named, Skill};
use moongate_world::World;

use crate::scripts::stage_with;
use crate::shard::{SECOND, START, Shard, catalog};

pub(crate) const FILE: &str = "data/frameworks/character.toml";
pub(crate) const USUAL: &str = include_str!("../../../../data/frameworks/character.toml");
const STATS: &str = "methods.budget = { total = 90, min = 10, max = 60 }";
const SKILLS: &str = "methods.budget = { total = 120, min = 0, max = 50 }";
const ACCEPT: u32 = 1;
const ROLL: u32 = 2;
const COUNT: u32 = 3;

/// The shipped file with one of its commented methods in place of the usual one.
fn switched_to(method: &str) -> String {
    let line = format!("methods.{method}");
    USUAL
        .replace(STATS, "")
        .replace(&format!("# {line}"), &line)
}

fn with_rules(rules: &str) -> (Shard, ClientId) {
    stage_with("", &[(FILE, rules)])
}

impl Shard {
    fn asked(&self, id: ClientId) -> String {
        let gumps = &self.view(id).gumps;
        assert!(gumps.len() <= 1);
        (gumps.first()).map_or_else(String::new, |it| it.content.texts().join("|"))
    }

    fn press(&mut self, id: ClientId, button: u32, scores: &[impl ToString]) -> GumpReply {
        let gump = &self.view(id).gumps[0];
        let entry = |(id, score): (u16, &_)| GumpEntry {
            id,
            text: ToString::to_string(score),
        };
        let reply = GumpReply {
            sender: gump.sender,
            id: gump.id,
            button,
            switches: Vec::new(),
            entries: (1..).zip(scores).map(entry).collect(),
        };
        self.play(id, |client| client.reply_to_gump(reply.clone()));
        reply
    }

    fn click(&mut self, id: ClientId, button: u32) -> GumpReply {
        self.press(id, button, &[0; 0])
    }

    fn stats(&self, id: ClientId) -> [u16; 3] {
        let status = self.view(id).status.unwrap();
        [status.strength, status.dexterity, status.intelligence]
    }

    fn dealt(&self, id: ClientId) -> [u16; 3] {
        let asked = self.asked(id);
        let (_, rest) = asked.split_once("one score: ").unwrap();
        let numbers = rest.split('.').next().unwrap().split(", ");
        let numbers: Vec<_> = numbers.map(|it| it.parse().unwrap()).collect();
        numbers.try_into().unwrap()
    }
}

#[test]
fn a_root_without_the_file_has_the_shipped_rules() {
    use moongate_templates::{Options, load, values::TileTable};
    let source = moongate_starter::source().without_file(FILE);
    let loaded = load(&source, TileTable::built_in(), &Options::default());
    assert_eq!(loaded.diagnostics, []);
    assert_eq!(
        loaded.catalog.unwrap().character_rules(),
        catalog(&[]).character_rules()
    );
}

#[test]
fn the_usual_rules_need_no_gump_and_are_on_record() {
    let (mut shard, ann) = with_rules(USUAL);
    assert_eq!(
        (shard.asked(ann), shard.stats(ann)),
        (String::new(), [60, 20, 10])
    );
    assert_eq!(
        shard.lua("rules.scores(ann).strength, rules.scores(ann).skill_4, rules.is_choosing(ann)"),
        "60 30 false"
    );
}

#[test]
fn a_stricter_budget_refuses_a_forgery_and_lets_an_honest_player_choose_again() {
    let (mut shard, ann) = with_rules(&USUAL.replace("min = 10, max = 60", "min = 10, max = 50"));
    assert!(shard.asked(ann).contains("from 10 to 50"));
    let mut character = NewCharacter::named("Bob");
    [character.strength, character.dexterity] = [50, 31];
    let bob = shard.log_in("Bob");
    shard.act(bob, |client| client.create(&character));
    shard.advance(SECOND);
    assert!(shard.client(bob).refusal().is_some());
    assert_eq!(shard.inspect(World::mobile_count), 1);
    character.dexterity = 30;
    shard.act(bob, |client| client.create(&character));
    assert_eq!(
        (shard.asked(bob), shard.stats(bob)),
        (String::new(), [50, 30, 10])
    );
}

#[test]
fn point_buy_counts_and_refuses_until_the_scores_fit() {
    let (mut shard, ann) = with_rules(&switched_to("point_buy"));
    assert!(shard.asked(ann).contains("Spend up to 12 points"));
    for (button, scores, note) in [
        (COUNT, ["30", " 29 ", "27"], "takes 6 of your 12"),
        (
            ACCEPT,
            ["33", "28", "27"],
            "takes 13 points, and you have only 12",
        ),
        (ACCEPT, ["34", "27", "27"], "do not follow the rule"),
        (
            ACCEPT,
            ["-2147483648", "2147483647", "0"],
            "do not follow the rule",
        ),
        (ACCEPT, ["30", "30.5", ""], "whole number"),
        (ACCEPT, ["<b>}{", "99999999999", "1"], "whole number"),
    ] {
        shard.press(ann, button, &scores);
        assert!(shard.asked(ann).contains(note), "{}", shard.asked(ann));
        assert_eq!(shard.stats(ann), [27; 3]);
    }
    shard.press(ann, ACCEPT, &[31, 30]);
    assert!(shard.asked(ann).contains("whole number"));
    shard.press(ann, ACCEPT, &[31, 30, 29]);
    assert_eq!(
        (shard.asked(ann), shard.stats(ann)),
        (String::new(), [31, 30, 29])
    );
    assert_eq!(shard.lua("mobile.stats(ann).hits"), "31");
    assert_eq!(shard.carried(ann, "gold_coin"), [1000]);
}

#[test]
fn a_player_who_has_not_chosen_can_neither_act_nor_be_harmed_nor_close_the_gump() {
    let (mut shard, ann) = with_rules(&switched_to("standard_array"));
    let shirt = shard.view(ann).worn(Layer::Shirt).unwrap().serial;
    shard.play(ann, |client| client.lift(shirt));
    assert_eq!(shard.holder_of(shirt), Some(shard.serial(ann)));
    assert!(shard.view(ann).worn(Layer::Shirt).is_some());
    shard.play(ann, |client| client.run(Direction::East, 3));
    shard.advance(SECOND);
    shard.play(ann, |client| client.say("vendor buy"));
    assert_eq!(
        shard.last_message(ann),
        "Choose your starting scores first."
    );
    assert_eq!(shard.client(ann).me().at, START);
    assert_eq!(
        shard.lua("combat.harm(ann, 5), rules.is_choosing(ann)"),
        "false true"
    );
    shard.play(ann, |client| client.open_paperdoll(client.me().serial));
    assert!(shard.view(ann).paperdolls.is_empty());
    shard.click(ann, 0);
    shard.press(ann, ACCEPT, &[45, 45, 15]);
    assert_eq!(
        (shard.dealt(ann), shard.stats(ann)),
        ([45, 30, 15], [15; 3])
    );

    shard.lua("events.on('character_scores_chosen', function(it) note(it.name) end)");
    shard.press(ann, ACCEPT, &[15, 45, 30]);
    assert_eq!(
        (shard.stats(ann), shard.notes()),
        ([15, 45, 30], "Ann".into())
    );
    assert_eq!(shard.view(ann).paperdolls.len(), 1);
    shard.run_to(ann, crate::shard::at(2, 0));
}

#[test]
fn a_roll_is_the_servers_and_outlasts_a_relog_and_a_crash() {
    let (mut shard, ann) = with_rules(&switched_to("roll"));
    // The packet said 60, 20 and 10, and this gump has no button to accept with.
    let open = shard.view(ann).gumps[0].clone();
    shard.press(ann, ACCEPT, &[40, 40, 40]);
    assert_eq!(shard.stats(ann), [10; 3]);
    let ann = shard.enter("Ann");
    assert_eq!(shard.view(ann).gumps[0].content, open.content);

    let rolled_once = shard.click(ann, ROLL);
    let first = shard.dealt(ann);
    shard.play(ann, |client| client.reply_to_gump(rolled_once));
    assert_eq!(shard.dealt(ann), first);
    shard.press(ann, ROLL, &first);
    let second = shard.dealt(ann);
    assert_ne!(first, second);

    let ann = shard.enter("Ann");
    assert_eq!(shard.dealt(ann), second);
    shard.commit_and_crash();
    let ann = shard.enter("Ann");
    for forged in [first, [40; 3], [second[0], second[1], second[2] + 2]] {
        shard.press(ann, ACCEPT, &forged);
        assert_eq!((shard.dealt(ann), shard.stats(ann)), (second, [10; 3]));
    }
    let assigned = [second[2], second[0], second[1]];
    let mut replay = shard.press(ann, ACCEPT, &assigned);
    replay
        .entries
        .iter_mut()
        .for_each(|it| it.text = "40".into());
    shard.play(ann, |client| client.reply_to_gump(replay));
    shard.commit_and_crash();
    let ann = shard.enter("Ann");
    assert_eq!(
        (shard.asked(ann), shard.stats(ann)),
        (String::new(), assigned)
    );
}

#[test]
fn of_several_methods_the_chosen_one_decides() {
    let rules = (USUAL.replace("# method", "method").lines())
        .filter(|line| !line.contains("standard_array") && !line.contains("point_buy"))
        .fold(String::new(), |text, line| text + line + "\n");
    let (mut shard, ann) = with_rules(&rules);
    assert!(shard.asked(ann).contains("Share out up to 90"));
    shard.click(ann, 11);
    shard.click(ann, ROLL);
    let rolled = shard.dealt(ann);
    shard.press(ann, ACCEPT, &[60, 20, 10]);
    shard.click(ann, 10);
    shard.click(ann, 11);
    assert_eq!(shard.dealt(ann), rolled);
    shard.click(ann, 10);
    shard.press(ann, ACCEPT, &[20, 60, 10]);
    assert_eq!(shard.stats(ann), [20, 60, 10]);
    assert_eq!(shard.lua("rules.get(ann, 'method')"), "budget");
}

#[test]
fn the_kit_waits_for_a_gump_that_sets_skills_and_comes_once() {
    let rules = switched_to("standard_array").replace(
        SKILLS,
        "methods.standard_array = { values = [50, 40, 30, 0] }",
    );
    let (mut shard, ann) = with_rules(&rules);
    assert!(shard.asked(ann).contains("Swordsmanship"));
    let skills = shard.press(ann, ACCEPT, &[0, 30, 50, 40]);
    assert!(shard.carried(ann, "gold_coin").is_empty());
    shard.commit_and_crash();
    let ann = shard.enter("Ann");
    shard.play(ann, |client| client.reply_to_gump(skills));
    let ann = shard.enter("Ann");
    shard.press(ann, ACCEPT, &[45, 30, 15]);
    assert_eq!(shard.view(ann).skills[&Skill::Healing].value, 500);
    assert_eq!(shard.view(ann).worn(Layer::Shirt).unwrap().hue, Hue(0x21));
    shard.commit_and_crash();
    let ann = shard.enter("Ann");
    assert_eq!(shard.carried(ann, "gold_coin"), [1000]);
    assert!(!shard.carried(ann, "clean_bandage").is_empty());
    shard.act(ann, Client::ask_skills);
    assert_eq!(shard.view(ann).skills[&Skill::Swordsmanship].value, 0);
}

#[test]
fn skills_by_name_take_the_place_of_those_on_the_screen() {
    let rules = (USUAL
        .replace("skill_1", "magery")
        .replace("skill_2", "hiding"))
    .replace("skill_3", "mining")
    .replace("skill_4", "luck");
    let (mut shard, ann) = with_rules(&rules);
    shard.press(ann, ACCEPT, &[50, 20, 0, 7]);
    assert_eq!(
        shard.lua("mobile.skills(ann), rules.get(ann, 'luck')"),
        "{hiding=20 magery=50} 7"
    );
}

#[test]
fn one_gump_holds_every_skill() {
    let names: Vec<_> = Skill::ALL.iter().map(|skill| skill.name()).collect();
    let inputs: Vec<_> = names.iter().map(|name| format!("{name} = {{}}")).collect();
    let rules = USUAL
        .replace(
            "skill_1 = {}\nskill_2 = {}\nskill_3 = {}\nskill_4 = {}",
            &inputs.join("\n"),
        )
        .replace(
            r#"["skill_1", "skill_2", "skill_3", "skill_4"]"#,
            &format!("{names:?}"),
        );
    let (mut shard, ann) = with_rules(&rules);
    shard.press(ann, ACCEPT, &vec![2; names.len()]);
    assert!(shard.view(ann).skills.values().all(|it| it.value == 20));
    assert_eq!(shard.view(ann).skills.len(), names.len());
}

#[test]
fn scores_above_the_shards_caps_are_not_accepted() {
    let rules = USUAL.replace(STATS, "methods.manual = { min = 10, max = 100 }");
    let (mut shard, ann) = with_rules(&rules);
    shard.press(ann, ACCEPT, &[100, 100, 100]);
    assert!(shard.asked(ann).contains("more than this shard allows"));
    assert_eq!(shard.stats(ann), [10; 3]);
}

#[test]
fn a_reload_asks_anew_only_those_who_have_not_finished() {
    let mut shard = Shard::new();
    let earlier = shard.enter("Bob");
    shard.reload(catalog(&[(FILE, &switched_to("roll"))]));
    let ann = shard.enter("Ann");
    shard.click(ann, ROLL);
    let other_dice = switched_to("roll")
        .replace("4d6dl1", "1d2")
        .replace("multiplier = 2", "multiplier = 1");
    shard.reload(catalog(&[(FILE, &other_dice)]));
    assert!(shard.asked(ann).contains("Roll 3 scores from 3 to 4"));
    shard.reload(catalog(&[]));
    shard.press(ann, ACCEPT, &[30, 30, 30]);
    assert_eq!(
        [shard.stats(ann), shard.stats(earlier)],
        [[30; 3], [60, 20, 10]]
    );
    assert_eq!(shard.asked(earlier), "");
}

#[test]
fn staff_and_scripts_go_through_the_pool_and_gains_stay() {
    let (mut shard, ann) = with_rules(USUAL);
    shard.lua("mobile.set_stats(ann, { strength = 70 }) mobile.set_skill(ann, 'Tactics', 5)");
    for (change, reason) in [
        ("dexterity = 21", "is not satisfied: budget.total"),
        ("strenght = 50", "`strenght` is not an input"),
        (
            "skill_2 = 10, skill_1 = 50",
            "points to give up in `skill_2`",
        ),
        ("strength = 1 << 62", "budget.missing"),
    ] {
        assert_eq!(
            shard.lua(&format!("rules.set_scores(ann, {{ {change} }})")),
            "false"
        );
        shard.logged_once(&[reason]);
    }
    assert_eq!(
        shard.lua("rules.set_scores(ann, { strength = 50, dexterity = 30 })"),
        "true"
    );
    assert_eq!(shard.stats(ann), [60, 30, 10]);

    let (staff, serial) = (shard.staff(), shard.serial(ann));
    for (command, answer) in [
        (".scores intelligence=11", "budget.total"),
        (
            ".scores skill_1=10 skill_3=50",
            "skill_3=50 skill_4=30 strength=50",
        ),
    ] {
        shard.play(staff, |client| client.say(command));
        shard.play(staff, |client| client.target(serial)).unwrap();
        assert!(
            shard.last_message(staff).contains(answer),
            "{}",
            shard.last_message(staff)
        );
    }
    assert_eq!(shard.view(ann).skills[&Skill::Healing].value, 500);
}

#[test]
fn a_script_can_check_the_inputs_of_any_framework() {
    let ship = "inputs = { sails = {}, guns = {} }\n\
                pools.fit = { inputs = ['sails', 'guns'], methods.budget = { total = 5, min = 0, max = 4 } }";
    let (mut shard, _) = stage_with("", &[("data/frameworks/ship.toml", ship)]);
    let code = "rules.check('ship', { sails = 2, guns = 3 }), rules.check('ship', { sails = 3, guns = 3 }).code";
    assert_eq!(shard.lua(code), "nil budget.total");
}
