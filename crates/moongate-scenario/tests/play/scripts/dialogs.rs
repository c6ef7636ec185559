use moongate_protocol::{ContextMenuReply, HueReply, MenuFlags};
use moongate_values::Hue;

use super::stage;
use crate::shard::{START, at};

#[test]
fn a_target_callback_is_called_exactly_once_however_the_cursor_ends() {
    let (mut shard, ann) = stage("");
    let stone = shard.add("stone", START);
    shard.lua("target.pick(ann, note)");
    shard.play(ann, |client| client.target(stone)).unwrap();
    assert_eq!(shard.notes(), format!("{{kind=object serial={}}}", stone.0));

    shard.lua("target.pick(ann, note) target.pick_location(ann, note)");
    shard
        .play(ann, |client| client.target_ground(at(1, 0)))
        .unwrap();
    assert_eq!(
        shard.notes(),
        "{kind=canceled}; {graphic=0 kind=location land=3 map=1 x=1497 y=1628 z=0}"
    );

    shard.lua("target.pick_location(ann, note)");
    shard
        .play(ann, |client| client.target_ground(at(40, 0)))
        .unwrap();
    assert_eq!(
        shard.lua("target.pick(ann, note), target.cancel(ann), target.cancel(ann)"),
        "true true false"
    );
    shard.lua("target.pick(ann, note)");
    shard.disconnect(ann);
    assert_eq!(
        shard.notes(),
        "{kind=canceled}; {kind=canceled}; {kind=canceled}"
    );
}

#[test]
fn a_prompt_gives_the_trimmed_line_or_nil() {
    let (mut shard, ann) = stage("");
    shard.lua("prompt.ask(ann, note) prompt.ask(ann, note)");
    shard
        .play(ann, |client| client.answer_prompt(Some("  déjà vu ")))
        .unwrap();
    shard.lua("prompt.ask(ann, note)");
    shard
        .play(ann, |client| client.answer_prompt(None))
        .unwrap();
    assert_eq!(shard.lua("prompt.cancel(ann)"), "false");
    assert_eq!(shard.notes(), "nil; déjà vu; nil");
}

#[test]
fn a_hue_counts_once_and_only_if_it_is_a_dye() {
    let (mut shard, ann) = stage("");
    for hue in [Hue(1001), Hue(1153)] {
        shard.lua("hue_picker.open(ann, 0x0FAB, note)");
        let id = shard.view(ann).hue_picker.unwrap().id;
        shard.play(ann, |client| client.pick_hue(hue)).unwrap();
        shard.play(ann, |client| client.send(HueReply { id, hue }));
    }
    assert_eq!(shard.notes(), "1001; nil");
}

#[test]
fn only_a_shown_enabled_entry_in_range_can_be_chosen_from_a_menu() {
    let script = "function thing.on_context_menu()
        return { { id = 'rub', cliloc = 3006150, range = 3 }, { id = 2, cliloc = 3006151, enabled = false },
                 { id = 3, cliloc = 3006152, range = 1 } }
    end
    function thing.on_context_menu_select(_, _, id) note(id) end";
    let (mut shard, ann) = stage(script);
    let serial = shard.add("stone", at(2, 0));
    shard.play(ann, |client| client.ask_context_menu(serial));
    let entries = &shard.view(ann).context_menu.as_ref().unwrap().entries;
    let disabled: Vec<_> = entries
        .iter()
        .map(|it| it.flags == MenuFlags::DISABLED)
        .collect();
    assert_eq!(disabled, [false, true, true]);

    for index in [1, 2, 3, 0] {
        shard.play(ann, |client| client.ask_context_menu(serial));
        shard.play(ann, |client| {
            client.send(ContextMenuReply { serial, index })
        });
    }
    shard.play(ann, |client| {
        client.send(ContextMenuReply { serial, index: 0 })
    });
    shard.play(ann, |client| client.ask_context_menu(serial));
    shard.run_to(ann, at(-2, 0));
    shard.play(ann, |client| {
        client.send(ContextMenuReply { serial, index: 0 })
    });
    assert_eq!(shard.notes(), "rub");
}
