//! What NPCs carry and say.

use std::collections::{BTreeSet, HashMap};
use std::sync::Arc;

use moongate_books::SpokenLine;
use moongate_content::{Dialogue, Goods, Mobile};

use super::books::report_text;
use super::mobiles::Known;
use crate::catalog::{Dialogues, Templates};
use crate::files::Place;
use crate::report::Report;
use crate::{MobileTemplate, Talker, Topic, plain_words};

/// The most copies of an item that does not stack, in one entry.
const MAX_COPIES: u16 = 32;

/// Checks the templates as their files give them. `flags` starts as those that scripts set.
pub(super) fn check(
    mobiles: &[(Place<'static>, Mobile)],
    flags: &mut BTreeSet<String>,
    known: &Known<'_>,
    report: &mut Report<'_>,
) {
    let entries = || {
        let mobiles = mobiles.iter();
        mobiles.flat_map(|(at, mobile)| at.each("dialogue", mobile.dialogue.iter().flatten()))
    };
    flags.extend(entries().flat_map(|(_, entry)| entry.sets.iter().cloned()));
    let places: Vec<_> = mobiles.iter().map(|(at, _)| *at).collect();
    let unseen = report.unseen(super::mobiles::FOLDER, &places, &[]);
    for (at, entry) in entries() {
        check_entry(at, entry, known, report);
        let lists = [
            ("requires", &entry.requires),
            ("unless", &entry.unless),
            ("clears", &entry.clears),
        ];
        for (at, flag) in lists.into_iter().flat_map(|(key, it)| at.each(key, it)) {
            if !flags.contains(flag) && !unseen.may_hold(flag) {
                let help = report.suggestion(flag, flags.iter().map(String::as_str));
                let help = help.unwrap_or_else(|| {
                    "give an entry `sets`, or list the flag in `script_flags` at the top of the file"
                        .into()
                });
                let message = format!("unknown flag `{flag}`: nothing sets it");
                report.error(at, "unknown-id", message).mend(help);
            }
        }
    }
    for (at, mobile) in mobiles {
        for (at, goods) in at.each("inventory", mobile.inventory.iter().flatten()) {
            check_goods(at, goods, known, report);
        }
    }
}

fn check_entry(at: Place<'_>, entry: &Dialogue, known: &Known<'_>, report: &mut Report<'_>) {
    match (&entry.gift, entry.words.is_empty()) {
        (None, true) => {
            let message = "this entry has neither `words` nor a `gift`, so nothing fires it";
            report.error(at, "missing-key", message);
        }
        (Some(_), false) => {
            let message = "an entry fires on `words` or on a `gift`, not on both";
            (report.error(at.key("gift"), "conflict", message)).mend("write one entry for each");
        }
        (Some(gift), true) => {
            let stacks = check_goods(at.key("gift"), gift, known, report);
            if stacks == Some(false) && (2..=MAX_COPIES).contains(&gift.amount) {
                let message = format!("`{}` does not stack, so it is given singly", gift.item);
                report.error(at.key("gift").key("amount"), "invalid-value", message);
            }
        }
        (None, false) => {}
    }
    for (at, goods) in at.each("give", &entry.give) {
        check_goods(at, goods, known, report);
    }
    (known.classes).resolve_all(at, "only_for", &entry.only_for, report);
    if let Some(room) = &entry.room {
        known.rooms.resolve(at.key("room"), room, report);
    }
    if let Some(class) = &entry.class {
        known.classes.resolve(at.key("class"), class, report);
    }
    for (at, flag) in at.each("unless", &entry.unless) {
        if entry.requires.contains(flag) {
            let message = format!("`requires` has `{flag}` too, so this entry never fires");
            report.error(at, "conflict", message);
        }
    }
    check_texts(at, &entry.words, [&entry.reply, &entry.emote], report);
    for (language, texts) in &entry.translations {
        let at = at.key("translations").key(language.code());
        check_texts(at, &texts.words, [&texts.reply, &texts.emote], report);
    }
}

fn check_texts(at: Place<'_>, words: &[String], lines: [&[String]; 2], report: &mut Report<'_>) {
    for (at, phrase) in at.each("words", words) {
        if plain_words(phrase).trim().is_empty() {
            report.error(at, "invalid-value", "a word needs a letter or a digit");
        }
    }
    let lines = ["reply", "emote"].into_iter().zip(lines);
    for (at, line) in lines.flat_map(|(key, lines)| at.each(key, lines)) {
        for error in SpokenLine::compile(line).err().unwrap_or_default() {
            let variables = SpokenLine::VARIABLES.iter().map(ToString::to_string);
            let variables: Vec<_> = variables.collect();
            report_text(at, line, error.span, &error.problem, &variables, report);
        }
    }
}

/// Whether the item stacks, if it is known and sound.
fn check_goods(
    at: Place<'_>,
    goods: &Goods,
    known: &Known<'_>,
    report: &mut Report<'_>,
) -> Option<bool> {
    let registry = &known.items.registry;
    let index = registry.resolve(at.key("item"), &goods.item, report);
    let stacks = known.items.all[index.filter(|it| !registry.broken[*it])?].is_stackable();
    if !stacks && goods.amount > MAX_COPIES {
        let item = &goods.item;
        let message = format!("`{item}` does not stack, so the limit is {MAX_COPIES}");
        report.error(at.key("amount"), "too-large", message);
    }
    Some(stacks)
}

pub(super) fn compile(
    mobiles: &Templates<MobileTemplate>,
    flags: BTreeSet<String>,
    report: &mut Report<'_>,
) -> Dialogues {
    let mut talkers: HashMap<usize, Arc<Talker>> = HashMap::new();
    let registry = &mobiles.registry;
    for mobile in &mobiles.all {
        let Some(entries) = mobile.dialogue.as_ref().filter(|it| !it.is_empty()) else {
            continue;
        };
        let origin = registry.origin(mobile.index, "dialogue", report.files);
        let origin = origin.unwrap_or(mobile.index);
        let talker = talkers.entry(origin).or_insert_with(|| {
            let topics: Vec<_> = entries.iter().cloned().map(Topic::new).collect();
            check_names(registry.places[origin], &topics, report);
            let owner = &mobiles.all[origin];
            let names = [&owner.id].into_iter().chain(&owner.aliases);
            let names = names.cloned().collect();
            Arc::new(Talker { names, topics })
        });
        let talker = Arc::clone(talker);
        talkers.insert(mobile.index, talker);
    }
    Dialogues { talkers, flags }
}

/// Two rewards under one name would be one: a character who got either could not get the other.
fn check_names(at: Place<'_>, topics: &[Topic], report: &mut Report<'_>) {
    let mut seen = HashMap::new();
    for (at, topic) in at.each("dialogue", topics).filter(|(_, it)| it.is_once()) {
        let Some(first) = seen.insert(topic.name(), at) else {
            continue;
        };
        let message = format!("two entries are remembered as `{}`", topic.name());
        report
            .error(at.key("id"), "duplicate", message)
            .related(first.key("id"), "the other is here")
            .mend("give each an `id` of its own");
    }
}
