use super::{scripted, stage, stage_with};
use crate::shard::{SECOND, START};

fn answering(text: &str) -> String {
    format!("function thing.on_use(_, user) mobile.message(user, '{text}') end")
}

#[test]
fn an_edited_script_answers_a_player_who_stood_by_and_a_broken_one_changes_nothing() {
    let (mut shard, ann) = stage(&answering("one"));
    let stone = shard.add("stone", START);
    shard.edit(scripted(&answering("two"), &[]));
    let answer = shard.console(r"script reload Scripts\Items\Thing");
    assert_eq!(answer, Some(Ok("Reloaded scripts/items/thing.lua.".into())));
    shard.play(ann, |client| client.double_click(stone));
    assert_eq!(shard.last_message(ann), "two");

    for broken in ["oops(", "error('no')"] {
        shard.edit(scripted(&format!("{}\n{broken}", answering("three")), &[]));
        let refusal = shard
            .console("script reload items/thing.lua")
            .unwrap()
            .unwrap_err();
        assert!(
            refusal.contains("the old script stays: scripts/items/thing.lua:3: "),
            "{refusal}"
        );
        shard.play(ann, |client| client.double_click(stone));
        assert_eq!(shard.last_message(ann), "two");
    }
    assert!(shard.console("script reload ../world/x").unwrap().is_err());
}

#[test]
fn a_reload_runs_what_changed_and_what_requires_it_and_nothing_else() {
    let thing =
        "local words = require('common.words')\ntimer.every(1, function() note(words.tick) end)";
    let other = (
        "scripts/items/other.lua",
        "other = {} timer.after(1.5, function() note('other') end)",
    );
    let files = |text| [("scripts/common/words.lua", text), other];
    let (mut shard, _) = stage_with(thing, &files("return { tick = 'old' }"));
    shard.advance(SECOND);
    shard.edit(scripted(thing, &files("return { tick = 'new' }")));
    assert_eq!(
        shard.console("reload"),
        Some(Ok(
            "Reloaded scripts/common/words.lua.\nReloaded scripts/items/thing.lua.".into()
        ))
    );
    shard.advance(SECOND);
    assert_eq!(shard.notes(), "old; other; new");
}

#[test]
fn a_deleted_script_takes_its_timers_and_commands_with_it() {
    let text =
        "other = {} timer.every(1, note) commands.register('mine', { console = true }, print)";
    let (mut shard, _) = stage_with("", &[("scripts/items/other.lua", text)]);
    shard.reload(scripted("", &[]));
    shard.advance(SECOND * 2);
    assert_eq!(shard.lua("other, take_notes()"), "nil ");
    assert!(shard.console("mine").unwrap().is_err());
}
