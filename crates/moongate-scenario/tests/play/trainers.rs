//! Lessons and guilds, with the shipped `shopkeeper` script.

mod guilds;

use moongate_scenario::ClientId;
use moongate_values::{Lock, Serial, Skill};
use moongate_world::MobileId;

use crate::scripts::stage_with;
use crate::shard::{MINUTE, Shard, WALL_X, at};

const MOBILES: &str = "
[[mobile]]
id = 'tutor'
name = 'Osric Bell'
race = 'human'
script_id = 'shopkeeper'
skills = { animal_lore = 60, animal_taming = 90, mining = 59, stealing = 120 }
[[mobile]]
id = 'head_miner'
base_id = 'tutor'
npc_guild = 'miners'
[[mobile]]
id = 'head_thief'
base_id = 'tutor'
name = 'Wren'
npc_guild = 'thieves'
[[mobile]]
id = 'teaching_healer'
base_id = 'tutor'
script_id = 'healer'
[[mobile]]
id = 'teaching_banker'
base_id = 'tutor'
script_id = 'banker'
";

/// Ann, with no skills and no gold, next to an NPC, which is the global `it`.
fn meet(template: &str) -> (Shard, ClientId, Serial) {
    let (mut shard, ann) = stage_with("", &[("templates/mobiles/test.toml", MOBILES)]);
    shard.lua("for skill = 0, 57 do mobile.set_skill(ann, skill, 0) end");
    shard.lua("for _, pile in ipairs(item.find(ann, 'gold_coin')) do item.delete(pile) end");
    shard.open_backpack(ann);
    let npc = summon(&mut shard, template);
    (shard, ann, npc)
}

fn summon(shard: &mut Shard, template: &str) -> Serial {
    shard.lua(&format!(
        "npc.spawn('{template}', 1, 1497, 1628, 0, function(serial) it = serial end)"
    ));
    shard.lua("mobile.set_frozen(it, true)");
    Serial(shard.lua("it").parse().unwrap())
}

/// The last line that Ann hears after saying something.
fn ask(shard: &mut Shard, ann: ClientId, text: &str) -> String {
    shard.play(ann, |client| client.say(text));
    shard.last_message(ann).to_owned()
}

/// Drops new gold on an NPC, and gives how much of it comes back. Ann keeps none.
fn pay(shard: &mut Shard, ann: ClientId, npc: Serial, amount: u16) -> u16 {
    let pile = shard.lua(&format!("item.give(ann, 'gold_coin', {amount})"));
    shard.move_onto(ann, Serial(pile.parse().unwrap()), npc);
    let change = shard.carried(ann, "gold_coin").iter().sum();
    assert!(shard.view(ann).held.is_none());
    shard.lua("for _, pile in ipairs(item.find(ann, 'gold_coin')) do item.delete(pile) end");
    change
}

/// In tenths, which the client must show too.
fn level(shard: &Shard, ann: ClientId, skill: Skill) -> u16 {
    let id = MobileId::from_serial(shard.serial(ann)).unwrap();
    let value = shard.inspect(|world| world.mobile(id).unwrap().skills[skill].value);
    assert_eq!(shard.view(ann).skills[&skill].value, value);
    value
}

#[test]
fn a_lesson_costs_a_coin_a_tenth_and_takes_only_what_it_needs() {
    let (mut shard, ann, tutor) = meet("tutor");
    let offer = ask(&mut shard, ann, "train");
    assert_eq!(offer, "I teach Animal Lore, Stealing, Animal Taming.");
    assert_eq!(pay(&mut shard, ann, tutor, 100), 100);
    ask(&mut shard, ann, "train stealing");
    shard.advance(5 * MINUTE);
    assert_eq!(pay(&mut shard, ann, tutor, 100), 100);

    assert!(ask(&mut shard, ann, "train animal taming").starts_with("For 300 gold"));
    assert_eq!(pay(&mut shard, ann, tutor, 75), 0);
    assert_eq!(
        shard.last_message(ann),
        "Your Animal Taming is now 7.5, for 75 gold."
    );
    assert_eq!(pay(&mut shard, ann, tutor, 75), 75);
    assert!(ask(&mut shard, ann, "Train me in TAMING!").starts_with("For 225 gold"));
    assert_eq!(pay(&mut shard, ann, tutor, 10_000), 9775);
    assert_eq!(level(&shard, ann, Skill::AnimalTaming), 300);

    assert!(ask(&mut shard, ann, "train taming").contains("nothing more to teach"));
    assert_eq!(
        ask(&mut shard, ann, "train mining"),
        "I am no master of Mining."
    );
    assert_eq!(
        ask(&mut shard, ann, "train"),
        "I teach Animal Lore, Stealing."
    );
    shard.commit_and_crash();
    let ann = shard.enter("Ann");
    shard.play(ann, |client| client.ask_skills());
    assert_eq!(level(&shard, ann, Skill::AnimalTaming), 300);
}

#[test]
fn the_menu_offers_lessons_up_to_the_pupils_own_cap() {
    let (mut shard, ann, tutor) = meet("tutor");
    shard.lua("mobile.set_skill(ann, 'Stealing', 0, 25)");
    shard.play(ann, |client| client.ask_context_menu(tutor));
    let menu = shard.view(ann).context_menu.clone().unwrap();
    let texts: Vec<_> = menu.entries.iter().map(|entry| entry.cliloc).collect();
    assert_eq!(texts, [3_006_002, 3_006_033, 3_006_035]);
    shard.play(ann, |client| client.choose(1)).unwrap();
    assert_eq!(pay(&mut shard, ann, tutor, 1000), 750);
    assert_eq!(level(&shard, ann, Skill::Stealing), 250);

    shard.lua(
        "mobile.set_skill(ann, 'Stealing', 0, 100), mobile.set_skill(it, 'Stealing', 150, 150)",
    );
    assert!(ask(&mut shard, ann, "train stealing").starts_with("For 420 gold"));
}

#[test]
fn locks_and_the_total_cap_hold_at_the_time_of_payment() {
    let (mut shard, ann, tutor) = meet("tutor");
    let lock =
        |shard: &mut Shard, skill, lock| shard.play(ann, |it| it.set_skill_lock(skill, lock));
    ask(&mut shard, ann, "train stealing");
    lock(&mut shard, Skill::Stealing, Lock::Locked);
    assert_eq!(pay(&mut shard, ann, tutor, 400), 400);
    assert_eq!(shard.last_message(ann), "Set your Stealing to rise first.");
    lock(&mut shard, Skill::Stealing, Lock::Up);

    shard.lua("for skill = 40, 46 do mobile.set_skill(ann, skill, 99) end");
    assert!(ask(&mut shard, ann, "train stealing").starts_with("For 70 gold"));
    shard.lua("mobile.set_skill(ann, 'Alchemy', 7)");
    assert_eq!(pay(&mut shard, ann, tutor, 400), 400);
    assert!(shard.last_message(ann).starts_with("Your head is full"));

    lock(&mut shard, Skill::Alchemy, Lock::Down);
    lock(&mut shard, Skill::Swordsmanship, Lock::Down);
    ask(&mut shard, ann, "train stealing");
    assert_eq!(pay(&mut shard, ann, tutor, 400), 0);
    let skills = [Skill::Stealing, Skill::Alchemy, Skill::Swordsmanship];
    assert_eq!(skills.map(|it| level(&shard, ann, it)), [400, 0, 660]);
}

#[test]
fn only_the_pupils_own_gold_pays_and_only_within_reach() {
    let (mut shard, ann, tutor) = meet("tutor");
    ask(&mut shard, ann, "train stealing");
    let apples = shard.give(ann, "apple 5");
    shard.move_onto(ann, apples, tutor);
    assert_eq!(shard.carried(ann, "apple"), [5]);
    let lying = shard.add("gold_coin 50", at(0, 1));
    assert_eq!(
        shard.lua(&format!("trainer.pay(it, ann, {lying})")),
        "false"
    );

    shard.run_to(ann, at(-3, 0));
    assert_eq!(pay(&mut shard, ann, tutor, 50), 50);
    let own = "trainer.pay(it, ann, item.give(ann, 'gold_coin', 50))";
    assert_eq!(shard.lua(own), "false");

    let (west, east) = (at(WALL_X - 1, 0), at(WALL_X + 1, 0));
    shard.lua(&format!("mobile.teleport(ann, {}, 1628, 0)", west.x));
    shard.lua(&format!("mobile.teleport(it, {}, 1628, 0)", east.x));
    assert_eq!(shard.lua(own), "false");
    assert_eq!(shard.lua("trainer.quote(it, ann, 'Stealing')"), "false");
    assert_eq!(shard.carried(ann, "gold_coin"), [100]);
    assert_eq!(level(&shard, ann, Skill::Stealing), 0);
}

#[test]
fn healers_and_bankers_teach_too() {
    for template in ["teaching_healer", "teaching_banker"] {
        let (mut shard, ann, npc) = meet(template);
        ask(&mut shard, ann, "train stealing");
        assert_eq!(pay(&mut shard, ann, npc, 450), 50);
        assert_eq!(level(&shard, ann, Skill::Stealing), 400);
    }
}
