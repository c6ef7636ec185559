//! Serving a sentence.

use moongate_maps::{MapSpec, Maps};
use moongate_protocol::TextCommand;
use moongate_values::TileTable;

use super::*;
use crate::shard::{MINUTE, at, catalog};

const NOTE: &str = "jail_release_note";

fn gold(shard: &Shard, id: ClientId) -> u32 {
    let piles = shard.carried(id, "gold_coin");
    piles.into_iter().map(u32::from).sum()
}

/// Leaves Ann with one pile of gold, the global `purse`.
fn set_purse(shard: &mut Shard, amount: u16) -> Serial {
    shard.lua("for _, pile in ipairs(item.find(ann, 'gold_coin')) do item.delete(pile) end");
    shard.lua(&format!("purse = item.give(ann, 'gold_coin', {amount})"));
    Serial(shard.lua("purse").parse().unwrap())
}

/// The texts of Ann's note, which is the global `note`, as a double click shows them.
fn read_note(shard: &mut Shard, ann: ClientId) -> String {
    shard.lua(&format!("note = item.find(ann, '{NOTE}')[1]"));
    let note = Serial(shard.lua("note").parse().unwrap());
    shard.open_backpack(ann);
    shard.play(ann, |client| client.double_click(note));
    let gump = shard.view(ann).gumps.last().unwrap();
    gump.content.texts().join("\n").replace("<br>", "\n")
}

#[test]
fn a_sentence_runs_while_the_shard_is_down_and_ends_with_a_fine_and_a_note() {
    let (mut shard, ann) = town();
    set_purse(&mut shard, 800);
    shard.run_to(ann, at(3, 0));
    let answer = order(&mut shard, ".jail ann 2 Stole <b>a pie</b> for $fine");
    assert_eq!(answer, "Ann is in cell 1.");
    assert_eq!(whereabouts(&shard, ann), cell(1));
    assert!(shard.view(ann).heard("jailed by Keeper. Days to serve: 2"));

    let ann = ann_returns_after(&mut shard, 2 * DAY - MINUTE);
    assert_eq!(whereabouts(&shard, ann), cell(1));
    assert!(shard.view(ann).heard("in jail for another 0 d 0 h 1 min"));
    shard.lua("mobile.set_name(ann, 'Annie')");
    shard.advance(MINUTE + CHECK);
    assert_eq!(whereabouts(&shard, ann).point, at(3, 0));
    assert_eq!(gold(&shard, ann), 300);

    let text = read_note(&mut shard, ann);
    let expected = "Ann has served a sentence and is free to go.\n\nCell: 1\nDays: 2\n\
        Jailed on: 2030-01-01\nReleased on: 2030-01-03\nFine paid: 500 gold\n\
        Sentenced by: Keeper. Stole ba pie/b for $fine";
    assert!(text.contains(expected), "{text}");
    let props = ["cell", "days", "fine"].map(|key| format!("item.get_prop(note, 'jail.{key}')"));
    assert_eq!(shard.lua(&props.join(", ")), "1 2 500");
}

#[test]
fn the_note_is_written_in_each_of_eight_languages() {
    let mut texts = std::collections::BTreeSet::new();
    for language in ["eng", "ita", "fre", "ger", "spa", "por", "pol", "cze"] {
        let settings = format!("[localization]\nlanguage = '{language}'");
        let (mut shard, _) = town_with(&[("config/moongate.toml", &settings)]);
        set_purse(&mut shard, 123);
        order(&mut shard, ".jail Ann 17 Brawling");
        let ann = ann_returns_after(&mut shard, 17 * DAY);
        let text = read_note(&mut shard, ann);
        for part in [
            "Ann ",
            ": 17",
            "2030-01-01",
            "2030-01-18",
            "123",
            "Keeper. Brawling",
        ] {
            assert!(text.contains(part), "{language}: {text}");
        }
        texts.insert(text);
    }
    assert_eq!(texts.len(), 8);
}

#[test]
fn the_fine_comes_from_the_backpack_and_then_the_bank_and_is_taken_once() {
    let (mut shard, _) = town();
    set_purse(&mut shard, 1000);
    assert_eq!(shard.lua("bank.deposit(ann, 900)"), "0");
    order(&mut shard, ".jail Ann 1");
    shard.advance(SECOND);
    shard.crash(DAY);
    // This release never reaches the disk.
    shard.stall_disk(true);
    shard.enter("Ann");
    shard.crash(SECOND);
    shard.stall_disk(false);
    for _ in 0..2 {
        let ann = ann_returns_after(&mut shard, SECOND);
        assert_eq!(whereabouts(&shard, ann), start());
        assert_eq!(
            shard.lua("bank.balance(ann), #item.find(ann, 'gold_coin')"),
            "500 0"
        );
        assert_eq!(shard.carried(ann, NOTE), [1]);
    }
}

#[test]
fn gold_on_the_cursor_delays_the_release_and_does_not_escape_the_fine() {
    let (mut shard, _) = town();
    let purse = set_purse(&mut shard, 600);
    order(&mut shard, ".jail Ann 1");
    let ann = ann_returns_after(&mut shard, DAY - MINUTE);
    let backpack = shard.open_backpack(ann);
    shard.play(ann, |client| client.lift(purse));
    shard.advance(2 * MINUTE);
    assert_eq!(whereabouts(&shard, ann), cell(1));
    shard.play(ann, |client| client.drop_onto(purse, backpack));
    shard.advance(CHECK);
    assert_eq!(
        (whereabouts(&shard, ann), gold(&shard, ann)),
        (start(), 100)
    );
}

#[test]
fn a_cell_is_kept_for_someone_who_is_away_and_the_term_starts_at_log_in() {
    let (mut shard, ann) = town();
    shard.disconnect(ann);
    let answer = order(&mut shard, ".jail Ann 1");
    assert!(answer.starts_with("Cell 1 is kept for Ann"), "{answer}");
    shard.advance(SECOND);
    shard.crash(40 * DAY);
    shard.enter("Bob");
    assert_eq!(order(&mut shard, ".jail Bob 1"), "Bob is in cell 2.");

    let ann = ann_returns_after(&mut shard, SECOND);
    assert_eq!(whereabouts(&shard, ann), cell(1));
    assert_eq!(shard.lua("jail.sentence(ann).seconds_left"), "86400");
    let ann = ann_returns_after(&mut shard, DAY);
    assert_eq!(whereabouts(&shard, ann), start());
}

#[test]
fn jailing_anew_restarts_the_term_and_keeps_the_place_of_the_first_arrest() {
    let (mut shard, _) = town();
    order(&mut shard, ".jail Ann 1");
    let ann = ann_returns_after(&mut shard, DAY / 2);
    assert_eq!(shard.lua("jail.send(ann, 2, 1)"), "0");
    assert_eq!(whereabouts(&shard, ann), cell(2));
    assert_eq!(shard.lua("jail.cells()[1].prisoner"), "nil");
    let ann = ann_returns_after(&mut shard, DAY - MINUTE);
    assert_eq!(whereabouts(&shard, ann), cell(2));
    shard.advance(MINUTE + CHECK);
    assert_eq!(whereabouts(&shard, ann), start());
    assert!(read_note(&mut shard, ann).contains("Sentenced by: the staff."));
}

#[test]
fn a_prisoner_whose_map_is_gone_is_released_at_the_jails_gate() {
    let (mut shard, ann) = town();
    order(&mut shard, ".jail Ann 1");
    let serial = shard.serial(ann);
    shard.advance(SECOND);
    let felucca = MapSpec::new(MapId::Felucca, 0, 2048, 2048);
    shard.setup_mut().maps = Maps::open_ground(&TileTable::built_in(), [felucca]).into();
    let ann = ann_returns_after(&mut shard, DAY);
    assert_eq!(shard.serial(ann), serial);
    let gate = Spot::new(MapId::Felucca, Point3::new(50, 50, 0));
    assert_eq!(whereabouts(&shard, ann), gate);
}

#[test]
fn a_sentence_outlasts_the_removal_of_the_jail() {
    let (mut shard, _) = town();
    order(&mut shard, ".jail Ann 1");
    let only_cell = "map = 'felucca'\nrelease = '(50, 50, 0)'\n\
        cell = [{ number = 9, location = '(900, 900, 0)' }]";
    shard.reload(catalog(&[("data/jail.toml", only_cell)]));
    shard.advance(CHECK);
    assert!(order(&mut shard, ".prisoners").starts_with("Cell 1: Ann"));
    shard.crash(DAY);
    let ann = shard.enter("Ann");
    assert_eq!(whereabouts(&shard, ann), start());
    assert_eq!(shard.carried(ann, NOTE), [1]);
}

#[test]
fn a_prisoner_uses_no_skills_and_is_brought_back_from_a_flight() {
    let (mut shard, ann) = town();
    order(&mut shard, ".jail Ann 1");
    let hide = TextCommand {
        kind: TextCommand::USE_SKILL,
        text: "21 0".to_owned(),
    };
    shard.play(ann, |client| client.send(hide));
    assert_eq!(shard.last_message(ann), "You cannot use skills in jail.");
    shard.lua("mobile.teleport(ann, 1496, 1628, 0, 'trammel')");
    shard.advance(CHECK);
    assert_eq!(whereabouts(&shard, ann), cell(1));
    assert_eq!(shard.lua("mobile.set_prop(ann, 'jail.sentence')"), "false");
    shard.logged_once(&["the server's own"]);
}

#[test]
fn an_npc_serves_its_time_and_frees_its_cell_if_it_is_removed() {
    let (mut shard, _) = town();
    let spawn = "npc.spawn('test_rat', 1, 1490, 1628, 0, function(serial) rat = serial end)";
    shard.lua(spawn);
    let first = Serial(shard.lua("rat").parse().unwrap());
    assert_eq!(shard.lua("jail.send(rat, 1, 1)"), "0");
    assert_eq!(spot(&shard, first), cell(1));
    shard.lua(spawn);
    assert_eq!(shard.lua("jail.send(rat, 2, 1)"), "0");
    shard.lua("npc.delete(rat)");
    assert_eq!(shard.lua("jail.cells()[2].prisoner"), "nil");
    ann_returns_after(&mut shard, DAY);
    assert_eq!(spot(&shard, first).point, at(-6, 0));
    assert_eq!(order(&mut shard, ".prisoners"), "The jail is empty.");
}
