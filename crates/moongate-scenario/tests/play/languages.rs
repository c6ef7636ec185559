//! The shipped translations of what the server says.

use std::collections::BTreeMap;

use moongate_templates::Message;

use crate::shard::{SECOND, Shard, at};

const LANGUAGES: [&str; 8] = ["eng", "ita", "fre", "ger", "spa", "por", "pol", "cze"];

fn shipped(language: &str) -> BTreeMap<u32, String> {
    let wanted = format!("data/messages/{language}/server.toml");
    let file = moongate_starter::files().find(|(path, _)| *path == wanted);
    let mut tables: BTreeMap<String, _> = toml::from_str(file.unwrap().1).unwrap();
    tables.remove("messages").unwrap()
}

fn placeholders(text: &str) -> Vec<&str> {
    let holes = text.split('{').filter_map(|rest| rest.split_once('}'));
    let mut holes = Vec::from_iter(holes.map(|(hole, _)| hole));
    holes.sort_unstable();
    holes
}

fn shard_in(language: &str, file: (&str, &str)) -> Shard {
    let settings = format!("[localization]\nlanguage = '{language}'");
    Shard::with(&[("config/moongate.toml", &settings), file])
}

#[test]
fn a_translation_has_the_placeholders_of_the_english_text() {
    let english = shipped("eng");
    for language in LANGUAGES {
        for (number, text) in shipped(language) {
            let wanted = placeholders(&english[&number]);
            assert_eq!(placeholders(&text), wanted, "{language} {number}");
        }
    }
}

/// The client reads the age of an open post as Windows-1252.
#[test]
fn the_age_of_a_post_needs_no_letter_beyond_latin_1() {
    for language in LANGUAGES {
        for (number, text) in shipped(language).range(31570..=31572) {
            assert!(text.chars().all(|it| it <= 'ÿ'), "{language} {number}");
        }
    }
}

#[test]
fn a_player_reads_every_message_whole_in_the_shards_language() {
    let recite = "local tell = require('common.tell')
        commands.register('recite', { level = 'Regular' }, function(me, numbers)
            for _, number in ipairs(numbers) do tell(me, tonumber(number), 0, 1, 2, 3, 4, 5, 6, 7) end
        end)";
    for language in LANGUAGES {
        let mut shard = shard_in(language, ("scripts/init.lua", recite));
        let ann = shard.enter("Ann");
        for batch in Vec::from_iter(shipped(language)).chunks(16) {
            let numbers = Vec::from_iter(batch.iter().map(|(number, _)| number.to_string()));
            // There are more batches than a player may say at once.
            shard.advance(SECOND / 5);
            shard.play(ann, |it| it.say(&format!(".recite {}", numbers.join(" "))));
            let newest = shard.view(ann).journal.iter().rev();
            for ((number, text), heard) in batch.iter().rev().zip(newest) {
                let filled = text.replace(['{', '}'], "");
                assert_eq!(heard.text, filled, "{language} {number}");
            }
        }
    }
}

#[test]
fn refusals_tooltips_and_letters_are_in_the_shards_language() {
    let gift = "title = 'Gift'\ncontent = 'Yours'\n[[attachments]]\nitem_template = 'ruby'";
    assert_eq!(shipped("ita")[&31451], "Ritira allegati");
    for language in LANGUAGES {
        let texts = shipped(language);
        let mut shard = shard_in(language, ("templates/books/gift.toml", gift));
        let (ann, keeper) = (shard.enter("Ann"), shard.staff());

        let katana = shard.add("katana", at(5, 0));
        shard.play(ann, |client| client.double_click(katana));
        assert_eq!(shard.last_message(ann), texts[&31100]);

        let speed = Message::parse(&texts[&31006]).unwrap().format(&[]);
        let tooltip = shard.tooltip(ann, katana);
        assert!(
            tooltip.iter().any(|it| it.starts_with(&speed)),
            "{tooltip:?}"
        );

        shard.play(keeper, |client| client.say(".book gift"));
        let mut answer = shard.last_message(keeper).split(['(', ')']);
        let letter = answer.find_map(|part| part.parse().ok()).unwrap();
        shard.play(keeper, |client| client.double_click(letter));
        let parchment = &shard.view(keeper).gumps.last().unwrap().content;
        assert!(parchment.texts().last().unwrap().ends_with(&texts[&31451]));
    }
}

#[test]
fn english_fills_the_gaps_of_a_language() {
    let dutch = "[messages]\n31301 = 'Gebruik: {0}'";
    let mut shard = shard_in("dut", ("data/messages/dut.toml", dutch));
    let keeper = shard.staff();
    shard.play(keeper, |client| client.say(".add"));
    assert!(shard.last_message(keeper).starts_with("Gebruik: .add"));
    shard.play(keeper, |client| client.say(".remove"));
    assert_eq!(shard.last_message(keeper), "What should be removed?");
}
