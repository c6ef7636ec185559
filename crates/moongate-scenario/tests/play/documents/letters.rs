use moongate_templates::CODENAME;
use moongate_values::Graphic;

use super::{DOCUMENT, shown};
use crate::shard::{SECOND, START, Shard, at, catalog};

const SUMMONS: &str = r#"
    title = "For $player_name"
    author = "The $office"
    variables = ["office", "fine"]
    content = "You owe $$$fine to ${server_name}.\n\n$users_online know of it."
    [translations.ita]
    title = "Per $player_name"
"#;

#[test]
fn staff_make_a_letter_with_its_values_filled_in() {
    let mut shard = Shard::with_document(SUMMONS);
    let letter = shard.make_document("test office=harbour master fine=\"$player_name\"");
    let staff = shard.staff();
    assert_eq!(
        shown(&shard.read_letter(staff, letter).unwrap()),
        [
            "For Keeper",
            "by The harbour master",
            "You owe $$player_name to Moongate.\n\n1 know of it."
        ]
    );
    assert_eq!(shard.seen(staff, letter).unwrap().graphic, Graphic(0x14ED));
    assert_eq!(shard.tooltip(staff, letter)[0], "For Keeper");
    assert_eq!(shard.saved_text(letter, "book.template"), "test");
    assert_eq!(shard.saved(letter, "book.writable"), None);
}

#[test]
fn the_shard_names_itself_in_a_letter() {
    let settings = (
        "config/moongate.toml",
        "[shard]\nshard_name = 'Avalon'\n[realm_directory]\nname = 'East'",
    );
    let document = "title = 'T'\ncontent = '$server_name $realm_name $version $codename'";
    let mut shard = Shard::with(&[(DOCUMENT, document), settings]);
    let letter = shard.make_document("test");
    let expected = format!("Avalon East {} {CODENAME}", env!("CARGO_PKG_VERSION"));
    assert_eq!(shard.saved_text(letter, "book.content"), expected);
}

#[test]
fn a_wrong_command_says_why_and_makes_nothing() {
    let mut shard = Shard::with_document(SUMMONS);
    let (staff, ann) = (shard.staff(), shard.enter("Ann"));
    let before = shard.inspect(|world| world.item_count());
    let long = format!(".book test fine=1 office={}", "o".repeat(125));
    for (who, line, answer) in [
        (staff, ".book", "Usage: .book"),
        (staff, ".book test office", "Usage: .book"),
        (staff, ".book test fine=1 fine=2", "Usage: .book"),
        (staff, ".book welcome_leter", "Did you mean welcome_letter?"),
        (staff, ".book test office=x", "fine"),
        (staff, ".book test office=x fine=1 tip=2", "tip"),
        (staff, &long, "author"),
        (ann, ".book blank_book", "Unknown command"),
    ] {
        shard.play(who, |client| client.say(line));
        let heard = shard.last_message(who);
        assert!(heard.contains(answer), "{line}: {heard}");
        shard.advance(SECOND);
    }
    assert_eq!(shard.inspect(|world| world.item_count()), before);
}

#[test]
fn the_text_outlives_a_hand_over_its_source_and_a_crash() {
    let mut shard = Shard::with_document(SUMMONS);
    let ann = shard.enter("Ann");
    let letter = shard.deliver(ann, "test office=mayor fine=5");
    let first = shown(&shard.read_letter(ann, letter).unwrap());
    assert_eq!(first[0], "For Keeper");

    shard.reload(catalog(&[(
        DOCUMENT,
        "title = 'New'\ncontent = 'Other words'",
    )]));
    assert_eq!(shown(&shard.read_letter(ann, letter).unwrap()), first);
    let new = shard.deliver(ann, "test");
    assert_eq!(
        shown(&shard.read_letter(ann, new).unwrap()),
        ["New", "Other words"]
    );
    assert_eq!(shard.view(ann).gumps.len(), 2);

    shard.reload(catalog(&[]));
    shard.commit_and_crash();
    let ann = shard.enter("Ann");
    assert_eq!(shown(&shard.read_letter(ann, letter).unwrap()), first);
}

#[test]
fn the_shards_language_picks_each_text_that_it_has() {
    let settings = ("config/moongate.toml", "[localization]\nlanguage = 'ita'");
    let mut shard = Shard::with(&[(DOCUMENT, SUMMONS), settings]);
    let letter = shard.make_document("test office=mayor fine=5");
    assert_eq!(shard.saved_text(letter, "book.title"), "Per Keeper");
    assert_eq!(shard.saved_text(letter, "book.author"), "The mayor");
}

#[test]
fn markup_is_saved_as_it_is_and_shown_as_text() {
    let mut shard = Shard::with_document(
        "title = '<b>T'\nauthor = '</center>'\ncontent = 'a < b & <a href=x>c { button 1 }'",
    );
    let (staff, letter) = (shard.staff(), shard.make_document("test"));
    let gump = shard.read_letter(staff, letter).unwrap();
    assert_eq!(
        shown(&gump),
        ["‹b›T", "by ‹/center›", "a ‹ b & ‹a href=x›c { button 1 }"]
    );
    assert!(!gump.content.layout().contains("button"));
    assert_eq!(shard.saved_text(letter, "book.title"), "<b>T");
}

#[test]
fn the_longest_letter_opens_whole_or_not_at_all() {
    let letter = |content: &str| {
        let mut shard = Shard::with_document(&format!("title = 'T'\ncontent = '''{content}'''"));
        let (staff, letter) = (shard.staff(), shard.make_document("test"));
        let gump = shard.read_letter(staff, letter);
        (
            gump.map(|it| shown(&it)),
            shard.last_message(staff).to_owned(),
        )
    };
    let words = "é<".repeat(8192);
    assert_eq!(letter(&words).0.unwrap()[1], words.replace('<', "‹"));
    let breaks = format!("a{}z", "\n".repeat(16_382));
    assert_eq!(
        letter(&breaks),
        (None, "The text is too long to be shown.".to_owned())
    );
}

#[test]
fn a_letter_is_read_from_the_own_pack_or_from_the_ground_nearby() {
    let mut shard = Shard::new();
    let (ann, bob) = (shard.enter("Ann"), shard.enter("Bob"));
    let (letter, bag) = (
        shard.copies(ann, "welcome_letter")[0],
        shard.give(ann, "bag"),
    );
    shard.move_onto(ann, letter, bag);
    assert!(shard.read_letter(ann, letter).is_some());
    assert!(shard.read_letter(bob, letter).is_none());

    shard.play(ann, |client| client.lift(bag));
    assert!(shard.read_letter(ann, letter).is_none());
    shard.play(ann, |client| client.drop_on_ground(bag, START));
    assert!(shard.read_letter(bob, letter).is_some());
    shard.run_to(bob, at(3, 0));
    assert!(shard.read_letter(bob, letter).is_none());
}

#[test]
fn a_scroll_without_a_text_says_so() {
    let mut shard = Shard::new();
    let ann = shard.enter("Ann");
    let scroll = shard.give(ann, "readable_scroll");
    assert!(shard.read_letter(ann, scroll).is_none());
    assert_eq!(shard.last_message(ann), "Nothing is written on it.");
}
