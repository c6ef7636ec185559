//! What staff and scripts can order, and what they are refused.

use moongate_templates::{Options, load};
use moongate_values::{AccessLevel, TileTable};

use super::*;

/// Presses the button in a row of the newest gump, with the form filled in.
fn press_row(shard: &mut Shard, row: usize, days: &str, reason: &str) -> String {
    let staff = shard.staff();
    let layout = shard.view(staff).gumps.last().unwrap().content.layout();
    let buttons = layout
        .split(['{', '}'])
        .filter(|it| it.trim().starts_with("button"));
    let ids: Vec<_> = buttons
        .filter_map(|it| it.split_whitespace().last())
        .collect();
    let button = ids[row].parse().unwrap();
    let entries = [(1, days), (2, reason)];
    (shard.play(staff, |client| client.answer_gump(button, &[], &entries))).unwrap();
    shard.last_message(staff).to_owned()
}

#[test]
fn staff_jail_and_release_through_the_form() {
    let (mut shard, ann) = town();
    let (staff, serial) = (shard.staff(), shard.serial(ann));
    let purse = shard.carried(ann, "gold_coin");
    order(&mut shard, ".jail");
    shard.play(staff, |client| client.target(serial)).unwrap();
    for days in ["0", "31", "1.5", "many", ""] {
        let answer = press_row(&mut shard, 1, days, "");
        assert_eq!(answer, "A sentence is 1 to 30 whole days.");
    }
    assert_eq!(
        press_row(&mut shard, 1, " 3", "${days}"),
        "Ann is in cell 2."
    );
    assert_eq!(whereabouts(&shard, ann), cell(2));

    order(&mut shard, ".jail Ann");
    let texts = shard.view(staff).gumps.last().unwrap().content.texts();
    let row = "Release Ann (3 d 0 h 0 min) ${days}";
    assert!(texts.iter().any(|text| text == row), "{texts:?}");
    assert_eq!(press_row(&mut shard, 1, "1", ""), "Ann is free.");
    assert_eq!(whereabouts(&shard, ann), start());
    assert_eq!(shard.carried(ann, "gold_coin"), purse);
    assert_eq!(shard.carried(ann, "jail_release_note"), [0_u16; 0]);
}

#[test]
fn a_cell_that_is_taken_while_the_form_is_open_is_refused() {
    let (mut shard, ann) = town();
    shard.enter("Bob");
    order(&mut shard, ".jail Ann");
    shard.console("jail Bob 1").unwrap().unwrap();
    assert_eq!(press_row(&mut shard, 0, "1", ""), "Cell 1 is taken.");
    assert_eq!(whereabouts(&shard, ann), start());
    assert_eq!(press_row(&mut shard, 1, "1", ""), "Ann is in cell 2.");
    shard.enter("Cora");
    assert_eq!(order(&mut shard, ".jail Cora 1"), "Every cell is taken.");
}

#[test]
fn nobody_judges_an_equal_even_one_who_is_away() {
    let (mut shard, ann) = town();
    let refusal = "You can judge only those of a lower level than yours.";
    let peer = shard.enter_as("Peer", AccessLevel::GameMaster);
    for line in [".jail Keeper 1", ".jail Peer 1", ".jail Peer"] {
        assert_eq!(order(&mut shard, line), refusal);
    }
    shard.play(ann, |client| client.say(".jail Peer 1"));
    assert!(shard.last_message(ann).starts_with("Unknown command"));

    shard.disconnect(peer);
    order(&mut shard, ".jail Peer 1");
    let peer = shard.enter("Peer");
    assert_eq!(whereabouts(&shard, peer), start());
    assert_eq!(order(&mut shard, ".prisoners"), "The jail is empty.");

    shard.console("jail Keeper 1").unwrap().unwrap();
    assert_eq!(order(&mut shard, ".unjail Keeper"), refusal);
}

#[test]
fn a_prisoner_who_is_away_can_be_released_and_a_deleted_one_frees_the_cell() {
    let (mut shard, ann) = town();
    order(&mut shard, ".jail Ann 5");
    shard.disconnect(ann);
    assert_eq!(order(&mut shard, ".unjail ann"), "Ann is free.");
    assert_eq!(order(&mut shard, ".unjail ann"), "Ann is not a prisoner.");
    let ann = ann_returns_after(&mut shard, SECOND);
    assert_eq!(whereabouts(&shard, ann), start());

    order(&mut shard, ".jail Ann 5");
    shard.disconnect(ann);
    let ann = shard.log_in("Ann");
    shard.act(ann, |client| client.delete(0));
    shard.advance(CHECK);
    assert_eq!(order(&mut shard, ".prisoners"), "The jail is empty.");
    assert_eq!(
        order(&mut shard, ".jail Ann 5"),
        "No character is called Ann."
    );
}

#[test]
fn namesakes_are_told_apart_by_serial() {
    let (mut shard, ann) = town();
    let bob = shard.enter("Bob");
    let serial = shard.serial(bob);
    shard.lua(&format!(
        "mobile.set_name(ann, 'Old Tom'), mobile.set_name({serial}, 'old tom')"
    ));
    let answer = shard.console("jail Old Tom 1").unwrap().unwrap_err();
    assert!(answer.contains(&serial.to_string()), "{answer}");
    shard
        .console(&format!("jail {serial} 1 2 pies"))
        .unwrap()
        .unwrap();
    assert_eq!(
        (whereabouts(&shard, ann), whereabouts(&shard, bob)),
        (start(), cell(1))
    );
    let line =
        format!("Cell 1: old tom ({serial}), 1 d 0 h 0 min left, jailed by the staff. 2 pies");
    assert_eq!(order(&mut shard, ".prisoners"), line);
    assert_eq!(order(&mut shard, ".unjail Old Tom"), "old tom is free.");
}

#[test]
fn scripts_learn_why_a_sentence_was_refused() {
    let far = "map = 'felucca'\nrelease = '(50, 50, 0)'\ncell = [
        { number = 1, location = '(100, 100, 0)' }, { number = 2, location = '(5000, 100, 0)' }]";
    let settings = ("config/moongate.toml", "[ultima.jail]\nmax_days = 3");
    let (mut shard, _) = town_with(&[("data/jail.toml", far), settings]);
    let (staff, bob) = (shard.staff(), shard.enter("Bob"));
    let (keeper, bob_serial) = (shard.serial(staff), shard.serial(bob));
    shard.lua(&format!("keeper, bob = {keeper}, {bob_serial}"));
    shard.disconnect(bob);
    for (arguments, result) in [
        ("ann, 3, 1, keeper", "NoSuchCell"),
        ("ann, -1, 1, keeper", "NoSuchCell"),
        ("ann, 2, 1, keeper", "MapNotLoaded"),
        ("ann, 1, 4, keeper", "BadDays"),
        ("ann, 1, 65537, keeper", "BadDays"),
        ("999, 1, 1, keeper", "NotInWorld"),
        ("ann, 1, 1, 999", "NotInWorld"),
        ("keeper, 1, 1, ann", "Refused"),
        ("bob, 1, 3, keeper, 'a\\nb' .. ('c'):rep(200)", "Pending"),
        ("ann, 1, 1, keeper", "CellOccupied"),
    ] {
        let code = format!("jail.send({arguments}) == JailResultType.{result}");
        assert_eq!(shard.lua(&code), "true", "{code}");
    }
    let sentence = format!(
        "{{by=Keeper cell=1 days=3 pending=true reason=a b{} seconds_left=259200}}",
        "c".repeat(97)
    );
    assert_eq!(shard.lua("jail.sentence(bob)"), sentence);
    let code = "jail.max_days(), jail.release(ann), jail.release(bob), jail.sentence(bob)";
    assert_eq!(shard.lua(code), "3 false true nil");
}

#[test]
fn a_root_without_the_file_has_no_jail() {
    let source = moongate_starter::source().without_file("data/jail.toml");
    let loaded = load(&source, TileTable::built_in(), &Options::default());
    let mut shard = Shard::on(loaded.catalog.unwrap().into(), 1);
    shard.enter("Ann");
    assert!(order(&mut shard, ".jail Ann 1").starts_with("This shard has no jail"));
}
