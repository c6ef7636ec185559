//! Spellbooks, scrolls, and the commands of staff.

use moongate_protocol::TextCommand;

use super::super::arena;
use super::tower;
use crate::shard::{SECOND, START, at};

#[test]
fn a_scroll_dropped_on_a_book_is_copied_once_and_stays_through_a_crash() {
    let (mut shard, ann) = arena();
    shard.open_backpack(ann);
    let (book, scrolls) = (
        shard.hand_over("apprentice_spellbook", 1),
        shard.hand_over("water_elemental_scroll", 3),
    );
    shard.play(ann, |client| client.double_click(book));
    assert_eq!(shard.view(ann).spellbooks[&book], 0xFF);
    for words in [
        "The book now holds Water Elemental.",
        "The book has that spell already.",
    ] {
        shard.move_onto(ann, scrolls, book);
        assert_eq!(shard.last_message(ann), words);
        assert_eq!(shard.view(ann).spellbooks[&book], 1 << 63 | 0xFF);
        assert_eq!(shard.seen(ann, scrolls).unwrap().amount, 2);
    }
    let single = shard.hand_over("cure_scroll", 1);
    shard.move_onto(ann, single, book);
    assert_eq!((shard.item(single), shard.view(ann).held), (None, None));

    shard.commit_and_crash();
    let ann = shard.enter("Ann");
    shard.play(ann, |client| client.open_spellbook());
    assert_eq!(shard.view(ann).spellbooks[&book], 1 << 63 | 1 << 10 | 0xFF);
    assert_eq!(shard.carried(ann, "water_elemental_scroll"), [2]);
}

#[test]
fn a_book_out_of_reach_takes_no_scroll() {
    let (mut shard, ann) = tower();
    let (book, scroll) = (
        shard.add("spellbook", at(5, 0)),
        shard.hand_over("cure_scroll", 1),
    );
    shard.move_onto(ann, scroll, book);
    assert_eq!(
        (
            shard.lua(&format!("spell.spells({book})")),
            shard.carried(ann, "cure_scroll")
        ),
        ("{}".into(), vec![1])
    );
}

#[test]
fn a_scroll_takes_no_book_no_reagents_and_less_skill() {
    let (mut shard, ann) = tower();
    let scrolls = shard.hand_over("magic_reflection_scroll", 2);
    shard.lua("item.delete(tome) mobile.set_skill(ann, SkillType.Magery, 60)");
    shard.play(ann, |client| client.double_click(scrolls));
    assert_eq!(shard.last_message(ann), "In Jux Sanct");
    shard.advance(2 * SECOND);
    assert_eq!(shard.lua("mobile.has_reflection(ann)"), "true");
    assert_eq!(
        (
            shard.means(ann),
            shard.carried(ann, "magic_reflection_scroll")
        ),
        ((86, 400), vec![1])
    );
}

#[test]
fn the_macros_of_older_clients_cast_too() {
    let (mut shard, ann) = tower();
    for (kind, text) in [
        (TextCommand::CAST, "2"),
        (TextCommand::CAST_FROM_BOOK, "2 1073741825"),
        (TextCommand::CAST, "x"),
    ] {
        let text = text.to_owned();
        shard.act(ann, |client| client.send(TextCommand { kind, text }));
        shard.advance(2 * SECOND);
    }
    assert_eq!(shard.means(ann), (92, 394));
}

#[test]
fn staff_fill_books_make_reagents_and_mark_runes() {
    let (mut shard, ann) = arena();
    let (me, book, staff) = (
        shard.serial(ann),
        shard.hand_over("spellbook", 1),
        shard.staff(),
    );
    for (words, added) in [("circle 2", 8), ("Greater Heal", 1), ("9", 0), ("all", 55)] {
        shard.play(staff, |client| client.say(&format!(".add_spell {words}")));
        shard.play(staff, |client| client.target(me)).unwrap();
        assert_eq!(shard.last_message(staff), format!("Spells added: {added}."));
    }
    assert_eq!(
        shard.lua(&format!(
            "#spell.spells({book}), spell.has({book}, 'recall'), spell.add({book}, 1)"
        )),
        "64 true false"
    );
    let answers = [
        (".add_spell circle 9", "There is no spell circle 9."),
        (
            ".add_reagents fireball 1001",
            "Usage: .add_reagents KEY | NUMBER | circle N | all [AMOUNT]",
        ),
        (
            ".add_reagents 18 7",
            "Kinds of reagents added: 1, with 7 of each.",
        ),
        (
            ".add_reagents circle 8",
            "Kinds of reagents added: 8, with 20 of each.",
        ),
    ];
    for (line, answer) in answers {
        shard.play(staff, |client| client.say(line));
        assert_eq!(shard.last_message(staff), answer);
    }
    assert_eq!(shard.carried(staff, "black_pearl"), [27]);
    let rune = shard.add("recall_rune", START);
    shard.play(staff, |client| client.say(".mark_rune"));
    shard.play(staff, |client| client.target(rune)).unwrap();
    assert_eq!(shard.tooltip(staff, rune)[0], "a recall rune: Britain");
}
