use moongate_values::{Hue, LootType};

use super::attachments::GIFT;
use super::{DOCUMENT, shown};
use crate::shard::{SECOND, Shard};

fn with_entry(document: &str, entry: &str) -> Shard {
    let sets = format!(
        "[[set]]\ncommon = true\nitems = [{{ items = ['apple'] }}, {{ book_template = 'test', {entry} }}]"
    );
    Shard::with(&[(DOCUMENT, document), ("data/starting_items.toml", &sets)])
}

#[test]
fn a_new_character_has_a_letter_and_a_blank_book_from_the_first_commit_on() {
    let mut shard = Shard::new();
    shard.enter("Ann");
    shard.crash(SECOND);
    let ann = shard.enter("Ann");
    let letter = shard.copies(ann, "welcome_letter")[0];
    let texts = shown(&shard.read_letter(ann, letter).unwrap());
    assert_eq!(texts[0], "Welcome Ann");
    assert!(texts[2].starts_with("Dear Ann,") && texts[2].contains("Vega"));
    assert!(!shard.offers_claim(ann, letter));

    let book = shard.copies(ann, "blank_book")[0];
    let book = shard.read_book(ann, book).unwrap();
    assert_eq!((&*book.title, &*book.author), ("a book", "Ann"));
    assert_eq!(
        (book.writable, book.page_count, book.pages.len()),
        (true, 20, 20)
    );
}

#[test]
fn the_entry_picks_the_item_and_gives_the_values() {
    let mut shard = with_entry(
        "title = 'T'\nvariables = ['a', 'b', 'c', 'd']\ncontent = '$a $b $c $d'",
        "items = ['readable_book'], hue = 7, book_values = { a = 12000, b = 1.5, c = true, d = '$a' }",
    );
    let ann = shard.enter("Ann");
    let book = shard.copies(ann, "test")[0];
    assert_eq!(
        shard.read_book(ann, book).unwrap().pages[&1],
        ["12000 1.5 true $a"]
    );
    let nature = shard.item(book).unwrap().nature;
    assert_eq!(
        (nature.hue, nature.loot_type),
        (Hue(7), Some(LootType::Newbied))
    );
}

#[test]
fn each_copy_has_attachments_of_its_own() {
    let mut shard = with_entry(GIFT, "items = ['readable_scroll'], amount = 2");
    let ann = shard.enter("Ann");
    for (claimed, letter) in shard.copies(ann, "test").into_iter().enumerate() {
        assert_eq!(shard.gifts(ann), claimed);
        shard.claim(ann, letter);
    }
    assert_eq!(shard.gifts(ann), 2);
}

#[test]
fn a_letter_that_cannot_be_rendered_leaves_no_character_behind() {
    // The title is at its limit until the number of players gains a digit.
    let letter = format!("title = '{}$users_online'\ncontent = 'C'", "x".repeat(127));
    let mut shard = with_entry(&letter, "items = ['readable_scroll']");
    let others: Vec<_> = ('a'..='j')
        .map(|it| shard.enter(&*format!("Bo{it}")))
        .collect();
    let counts = |shard: &Shard| shard.inspect(|it| (it.mobile_count(), it.item_count()));
    let (before, ann) = (counts(&shard), shard.log_in("ann"));
    shard.act(ann, |client| client.enter("Ann"));
    shard.advance(SECOND);
    assert!(shard.client(ann).refusal().is_some());
    assert_eq!(
        (counts(&shard), shard.client(ann).characters()),
        (before, vec![])
    );

    shard.disconnect(others[0]);
    shard.act(ann, |client| client.enter("Ann"));
    assert_eq!(shard.copies(ann, "test").len(), 1);
}
