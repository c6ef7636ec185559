use moongate_client::Client;
use moongate_protocol::SpeechKind;

use crate::shard::{SECOND, Shard, at};

#[test]
fn whispers_words_and_yells_carry_1_15_and_18_tiles() {
    let mut shard = Shard::new();
    let (ann, bob) = (shard.enter("Ann"), shard.enter("Bob"));
    let expected = [
        (1, [true, true, true, true]),
        (2, [false, true, true, true]),
        (15, [false, true, true, true]),
        (16, [false, false, false, true]),
        (18, [false, false, false, true]),
        (19, [false, false, false, false]),
    ];
    for (distance, heard) in expected {
        shard.run_to(bob, at(0, -distance));
        let ways = [Client::whisper, Client::say, Client::emote, Client::yell];
        let results = ways.map(|speak| {
            shard.act(bob, Client::clear_history);
            shard.play(ann, |client| speak(client, "hail"));
            shard.view(bob).heard("hail")
        });
        assert_eq!(results, heard, "at {distance}");
    }
}

#[test]
fn speech_arrives_whole_in_any_script() {
    let mut shard = Shard::new();
    let (ann, bob) = (shard.enter("Ann"), shard.enter("Bob"));
    let line = "Café, Привет, 世界, 🐉 <b>&";
    shard.act(ann, |client| client.emote(line));
    let heard = shard.view(bob).journal.last().unwrap();
    assert_eq!(
        (heard.serial, heard.kind),
        (shard.serial(ann), SpeechKind::Emote)
    );
    assert_eq!((heard.name.as_str(), heard.text.as_str()), ("Ann", line));
}

#[test]
fn speech_is_one_line_of_at_most_256_characters() {
    let mut shard = Shard::new();
    let ann = shard.enter("Ann");
    shard.act(ann, |client| client.say(" one\ntwo\u{1b} "));
    assert_eq!(shard.last_message(ann), "one two");
    shard.act(ann, |client| client.say(&"🐉".repeat(300)));
    assert_eq!(shard.last_message(ann), "🐉".repeat(256));
}

#[test]
fn only_a_dot_before_a_letter_is_a_command() {
    let mut shard = Shard::new();
    let (ann, bob) = (shard.enter("Ann"), shard.enter("Bob"));
    for (typed, heard) in [
        ("..help", ".help"),
        ("...well", "...well"),
        (".5 each", ".5 each"),
    ] {
        shard.act(ann, |client| client.say(typed));
        assert_eq!(shard.last_message(bob), heard);
    }
    shard.act(ann, |client| client.say(".nonsense"));
    assert_eq!(shard.last_message(bob), ".5 each");
}

#[test]
fn a_flood_of_lines_is_cut_off_until_the_speaker_slows_down() {
    let mut shard = Shard::new();
    let (ann, bob) = (shard.enter("Ann"), shard.enter("Bob"));
    shard.act(bob, Client::clear_history);
    shard.act(ann, |client| (0..100).for_each(|_| client.say("spam")));
    assert_eq!(shard.view(bob).journal.len(), 20);
    shard.advance(SECOND);
    shard.act(ann, |client| client.say("sorry"));
    assert_eq!(shard.last_message(bob), "sorry");
}
