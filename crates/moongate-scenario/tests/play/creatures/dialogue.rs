use moongate_scenario::ClientId;
use moongate_values::Serial;

use super::arena_with;
use crate::scripts::scripted;
use crate::shard::{MINUTE, SECOND, Shard, WALL_X, at};

const PATH: &str = "templates/mobiles/hermit.toml";
const ITEMS: (&str, &str) = (
    "templates/items/quest.toml",
    "item = [
        { id = 'token', item_id = 0x1870, name = 'token', weight = 1, movable = true },
        { id = 'pebble', base_id = 'token' },
        { id = 'prize', item_id = 0x1871, name = 'prize', weight = 1, movable = true },
    ]",
);
const CAVE: (&str, &str) = (
    "templates/areas/hill.toml",
    "name = 'Hill'\nmap = 'trammel'
    room = [{ id = 'cave', name = 'Cave', bounds = '(1499, 1627)..(1501, 1630)' }]",
);
const HERMIT: &str = "
[[mobile]]
id = 'hermit'
name = 'Orin'
keywords = ['hermit']
body = 0x190
inventory = ['prize', { item = 'gold_coin', amount = 70 }]
equipment = [{ items = ['robe'] }]
[[mobile.dialogue]]
words = ['perché', 'old tale']
emote = 'sighs'
reply = ['Hail, $player_name.', 'I am $npc_name.']
experience = 600
sets = 'told'
translations.ita = { words = 'storia', reply = 'Salve, $player_name.' }
[[mobile.dialogue]]
gift = 'token'
reply = 'Well done.'
give = ['prize', { item = 'gold_coin', amount = 30 }]
experience = 100
[[mobile.dialogue]]
words = 'cold'
reply = 'Wrap up.'
give = 'robe'
[[mobile.dialogue]]
words = 'oath'
requires = 'told'
room = 'cave'
only_for = 'warrior'
class = 'druid'
clears = 'told'
[[mobile.dialogue]]
words = 'oath'
unless = 'told'
reply = 'Hear me first.'
[[mobile.dialogue]]
gift = { item = 'feather', amount = 3 }
give = { item = 'gold_coin', amount = 1 }
repeatable = true
[[mobile.dialogue]]
gift = 'bag'
reply = 'Handy.'
";

fn hermitage(others: &[(&str, &str)]) -> (Shard, ClientId) {
    arena_with("", &[&[(PATH, HERMIT), ITEMS, CAVE], others].concat())
}

fn with_hermit() -> (Shard, ClientId, Serial) {
    let (mut shard, ann) = hermitage(&[]);
    let hermit = shard.spawn("hermit", at(1, 0));
    (shard, ann, hermit)
}

impl Shard {
    /// The lines that come back, without the player's own.
    pub(super) fn answer_to(&mut self, id: ClientId, line: &str) -> Vec<String> {
        let before = self.view(id).journal.len();
        self.play(id, |client| client.say(line));
        self.advance(SECOND / 4);
        let lines = self.view(id).journal.iter().skip(before);
        let lines = lines.map(|it| it.text.clone());
        lines.filter(|it| it != line).collect()
    }

    pub(super) fn experience(&self, id: ClientId) -> u64 {
        self.mobile(self.serial(id)).unwrap().career().experience
    }

    /// The player's tokens and prizes.
    fn quest_items(&self, id: ClientId) -> [usize; 2] {
        ["token", "prize"].map(|it| self.carried(id, it).len())
    }

    fn gold(&self, id: ClientId) -> u16 {
        self.carried(id, "gold_coin").iter().sum()
    }
}

#[test]
fn a_word_brings_an_emote_for_all_and_replies_and_experience_for_one() {
    let (mut shard, ann, _) = with_hermit();
    let bob = shard.enter("Bob");
    assert_eq!(shard.answer_to(ann, "perches, an older tale"), [""; 0]);
    let lines = [
        "*sighs*",
        "Hail, Ann.",
        "I am Orin.",
        "You gain 600 experience.",
        "You have reached level 2.",
    ];
    assert_eq!(shard.answer_to(ann, "PERCHE?"), lines);
    assert!(shard.view(bob).heard("*sighs*") && !shard.view(bob).heard("Hail"));
    assert_eq!(shard.answer_to(ann, "that Old  Tale"), lines[..3]);
    assert_eq!([shard.experience(ann), shard.experience(bob)], [600, 0]);
}

#[test]
fn experience_comes_once_from_an_npc_across_entries_respawns_renames_and_restarts() {
    let (mut shard, ann, hermit) = with_hermit();
    shard.answer_to(ann, "perché");
    let token = shard.give(ann, "token");
    shard.move_onto(ann, token, hermit);
    shard.lua("npc.delete(it)");
    shard.commit_and_crash();
    let ann = shard.enter("Ann");
    shard.spawn("hermit", at(1, 0));
    assert_eq!(shard.answer_to(ann, "perché").len(), 3);

    let renamed = HERMIT.replace("id = 'hermit'", "id = 'sage'\naliases = ['hermit']");
    let renamed = renamed.replace("Hail", "Ho");
    shard.reload(scripted("", &[(PATH, &renamed), ITEMS, CAVE]));
    assert_eq!(
        shard.answer_to(ann, "perché")[1..],
        ["Ho, Ann.", "I am Orin."]
    );
    assert_eq!(shard.experience(ann), 600);
}

#[test]
fn ask_and_tell_reach_one_npc_that_is_near_and_in_sight() {
    let (mut shard, ann, _) = with_hermit();
    let bob = shard.enter("Bob");
    assert_eq!(
        shard.answer_to(ann, ".ask the hermit about oath"),
        ["Hear me first."]
    );
    assert_eq!(shard.answer_to(ann, ".tell ORIN oath"), ["Hear me first."]);
    assert!(!shard.view(bob).heard("oath"));
    assert_eq!(
        shard.answer_to(ann, ".ask orin fish"),
        ["Orin has nothing to say about that."]
    );
    assert_eq!(
        shard.answer_to(ann, ".ask baker oath"),
        ["Nobody near you is called baker."]
    );
    assert!(shard.answer_to(ann, ".ask orin")[0].contains(".ask NPC WORDS"));

    for (hers, his) in [(0, 6), (WALL_X - 1, WALL_X + 1)] {
        let [hers, his] = [hers, his].map(|east| at(east, 0).x);
        shard.lua(&format!(
            "mobile.teleport(ann, {hers}, 1628, 0) mobile.teleport(it, {his}, 1628, 0)"
        ));
        assert_eq!(shard.answer_to(ann, "oath"), [""; 0]);
    }
}

#[test]
fn flags_rooms_and_classes_choose_the_entry() {
    let (mut shard, ann, _) = with_hermit();
    assert_eq!(shard.answer_to(ann, "oath"), ["Hear me first."]);
    shard.answer_to(ann, "perché");
    assert_eq!(shard.answer_to(ann, "oath"), [""; 0], "not in the cave");
    shard.run_to(ann, at(3, 0));
    assert_eq!(shard.answer_to(ann, "oath"), ["Your class is now: druid."]);
    assert_eq!(shard.lua("career.has_flag(ann, 'told')"), "false");
    shard.answer_to(ann, "perché");
    assert_eq!(shard.answer_to(ann, "oath"), [""; 0], "no longer a warrior");
}

#[test]
fn replies_are_in_the_shards_language() {
    let (mut shard, ann) = hermitage(&[("config/moongate.toml", "localization.language = 'ita'")]);
    shard.spawn("hermit", at(1, 0));
    assert_eq!(
        shard.answer_to(ann, "storia")[..2],
        ["*sighs*", "Salve, Ann."]
    );
}

#[test]
fn repeating_a_word_or_a_gift_yields_no_second_reward_and_keeps_the_gift() {
    let (mut shard, ann, hermit) = with_hermit();
    let (gold, robes) = (shard.gold(ann), shard.carried(ann, "robe").len());
    assert_eq!(shard.answer_to(ann, "cold").len(), 2);
    let token = shard.give(ann, "token");
    shard.move_onto(ann, token, hermit);
    assert_eq!(shard.quest_items(ann), [0, 1]);
    assert!(
        shard.view(ann).heard("You receive: prize.") && shard.view(ann).heard("You receive: 30 ")
    );

    shard.lua("npc.delete(it)");
    let hermit = shard.spawn("hermit", at(1, 0));
    assert_eq!(
        shard.answer_to(ann, "cold"),
        ["Wrap up.", "Orin has nothing more for you."]
    );
    let token = shard.give(ann, "token");
    shard.move_onto(ann, token, hermit);
    assert_eq!(shard.quest_items(ann), [1, 1]);
    assert!(shard.seen(ann, token).is_some());
    assert_eq!(shard.carried(ann, "robe").len(), robes + 1);
    assert_eq!((shard.gold(ann), shard.experience(ann)), (gold + 30, 100));
}

#[test]
fn of_two_who_give_at_once_one_gets_the_last_prize_and_the_other_waits_for_the_refill() {
    let spawn = "[[spawn]]\nid = 'hut'\nmobile_ids = ['hermit']\nmax = 1
        min_minutes = 2\nmax_minutes = 2\nareas = [{ x1 = 1497, y1 = 1628, x2 = 1497, y2 = 1628 }]";
    let (mut shard, ann) = hermitage(&[("templates/spawns/trammel/hut.toml", spawn)]);
    let bob = shard.enter("Bob");
    let givers = [ann, bob].map(|id| (id, shard.give(id, "token")));
    shard.console("initial_spawn");
    shard.advance(SECOND);
    let hermit = shard.inspect(|world| world.unordered_npcs().next().unwrap().0.serial());
    for (id, token) in givers {
        shard.act(id, |client| client.lift(token));
    }
    for (id, token) in givers {
        shard.act(id, |client| client.drop_onto(token, hermit));
    }
    shard.advance(SECOND);
    assert_eq!([ann, bob].map(|id| shard.quest_items(id)), [[0, 1], [1, 0]]);
    assert!(
        shard.view(bob).heard("nothing to give just now") && !shard.view(bob).heard("Well done")
    );
    assert_eq!(shard.experience(bob), 0);

    shard.advance(MINUTE * 5);
    let stock = |item| format!("#item.find({hermit}, '{item}')");
    assert_eq!(
        shard.lua(&stock("prize")),
        "1",
        "refilled once, in two rounds"
    );
    shard.move_onto(bob, givers[1].1, hermit);
    assert_eq!(
        (shard.quest_items(bob), shard.experience(bob)),
        ([0, 1], 100)
    );
}

#[test]
fn a_backpack_with_room_for_only_a_part_of_the_reward_changes_nothing() {
    let (mut shard, ann, hermit) = with_hermit();
    shard.lua("item.delete(item.find(ann, 'gold_coin')[1])");
    let token = shard.give(ann, "token");
    shard.lua("for _ = 1, 200 do last = item.give(ann, 'pebble') or last end");
    shard.move_onto(ann, token, hermit);
    assert_eq!(
        shard.last_message(ann),
        "Your backpack cannot take what Orin has for you."
    );
    assert_eq!((shard.quest_items(ann), shard.gold(ann)), ([1, 0], 0));
    assert_eq!(shard.experience(ann), 0);

    shard.lua("item.delete(last)");
    shard.move_onto(ann, token, hermit);
    assert_eq!((shard.quest_items(ann), shard.gold(ann)), ([0, 1], 30));
}

#[test]
fn a_crash_at_any_moment_leaves_the_gift_or_the_reward_and_a_retry_pays_once() {
    let mut outcomes = Vec::new();
    for moments in 0..10 {
        let (mut shard, ann, hermit) = with_hermit();
        let token = shard.give(ann, "token");
        shard.advance(SECOND);
        shard.act(ann, |client| client.lift(token));
        for moment in 0..moments {
            if moment == 4 {
                shard.act(ann, |client| client.drop_onto(token, hermit));
            }
            shard.advance(SECOND / 10);
        }
        shard.crash(SECOND);
        let ann = shard.enter("Ann");
        let outcome = (shard.quest_items(ann), shard.experience(ann));
        assert!(
            [([1, 0], 0), ([0, 1], 100)].contains(&outcome),
            "{outcome:?}"
        );
        outcomes.push(outcome.1);

        shard.lua(&format!("item.give({hermit}, 'prize')"));
        for _ in 0..2 {
            let token = shard.give(ann, "token");
            shard.move_onto(ann, token, hermit);
        }
        assert_eq!(
            (shard.quest_items(ann), shard.experience(ann)),
            ([2, 1], 100)
        );
    }
    assert!(outcomes.contains(&0) && outcomes.contains(&100));
}

#[test]
fn an_npc_takes_only_what_it_asks_for() {
    let (mut shard, ann, hermit) = with_hermit();
    let (gold, feathers) = (shard.gold(ann), shard.give(ann, "feather 8"));
    for left in [5, 2, 2] {
        shard.move_onto(ann, feathers, hermit);
        assert_eq!(shard.carried(ann, "feather"), [left]);
    }
    assert_eq!(shard.last_message(ann), "Orin wants 3 of those at once.");
    assert_eq!(shard.gold(ann), gold + 2);

    let bag = shard.give(ann, "bag");
    let apple = shard.add_into("apple", bag);
    shard.move_onto(ann, bag, hermit);
    assert_eq!(shard.last_message(ann), "Empty it before you give it away.");
    assert_eq!(shard.holder_of(apple), Some(bag));
}
