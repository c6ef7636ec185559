//! Gumps that scripts build.

use super::Stage;

const BUTTON: &str = "x = 0, y = 0, up = 1, down = 1";

#[test]
fn a_built_gump_is_the_same_as_its_file() {
    let mut stage = Stage::new(
        "<background x='0' y='0' width='9' height='9' gump='5054'/>
         <alpha_region x='1' y='2' width='3' height='4'/>
         <image x='1' y='2' gump='3' hue='${hue}'/>
         <image_tiled x='1' y='2' width='3' height='4' gump='5'/>
         <item x='1' y='2' item='3'/>
         <item_property serial='1'/>
         <page>
           <text x='1' y='2'>5</text>
           <label_cropped x='1' y='2' width='3' height='4'>Hue ${hue}</label_cropped>
           <html x='1' y='2' width='3' height='4' background='true' cliloc='6' args='a&#9;b'/>
           <button x='1' y='2' up='3' down='4' on_click='pay'/>
           <tooltip cliloc='7'/>
           <checkbox x='1' y='2' off='3' on='4' switch='5' checked='true'/>
           <group><radio x='1' y='2' off='3' on='4' switch='6'/></group>
           <text_entry x='1' y='2' width='3' height='4' entry='1' max_length='9' bind='note'>a</text_entry>
         </page>",
        "function test.go(player)
             local g = gump.create('test', 30, 40)
                 :background { x = 0, y = 0, width = 9, height = 18 / 2, gump = 5054 }
                 :alpha_region { x = 1, y = 2, width = 3, height = 4 }
                 :image { x = 1, y = 2, gump = 3, hue = '${hue}' }
                 :image_tiled { x = 1, y = 2, width = 3, height = 4, gump = 5 }
                 :item { x = 1, y = 2, item = 3 }
                 :item_property { serial = 1 }
                 :page()
                 :text { x = 1, y = 2, text = 10 / 2 }
                 :label_cropped { x = 1, y = 2, width = 3, height = 4, text = 'Hue ${hue}' }
                 :html { x = 1, y = 2, width = 3, height = 4, background = true, cliloc = 6, args = 'a\\tb' }
                 :button { x = 1, y = 2, up = 3, down = 4, on_click = 'pay' }
                 :tooltip { cliloc = 7 }
                 :checkbox { x = 1, y = 2, off = 3, on = 4, switch = 5, checked = true }
                 :group()
                 :radio { x = 1, y = 2, off = 3, on = 4, switch = 6 }
                 :text_entry { x = 1, y = 2, width = 3, height = 4, entry = 1, max_length = 9, bind = 'note', text = 'a' }
             tell(player, gump.send(player, g, { hue = 33 }))
         end
         function test.pay(player, _, args) tell(player, args.note) end",
    );
    stage.say(".gump test hue=33");
    let from_file = stage.newest().clone();
    assert_eq!(stage.run("go"), ["true"]);
    assert_eq!(stage.open().len(), 1);
    let built = stage.newest();
    assert_eq!(built.content.layout(), from_file.content.layout());
    assert_eq!(built.content.texts(), from_file.content.texts());
    assert_eq!((built.id, built.x, built.y), (from_file.id, 30, 40));
    assert_eq!(stage.answer(1, &[], &[(1, "paid")]), ["paid"]);
}

#[test]
fn plain_text_is_neither_filled_nor_obeyed() {
    let mut stage = Stage::new(
        "",
        "function test.go(player)
             local g, typed = gump.create('note'), '<b>${secret}'
             g:text { x = 0, y = 0, plain = typed }:html { x = 0, y = 0, width = 1, height = 1, plain = typed }
             gump.send(player, g, { secret = 42 })
         end",
    );
    stage.run("go");
    assert_eq!(stage.texts(), ["<b>${secret}", "‹b›${secret}"]);
}

#[test]
fn one_builder_serves_any_number_of_times() {
    let mut stage = Stage::new(
        "",
        &format!(
            "local g = gump.create('counter')
             g:text {{ x = 0, y = 0, text = '${{count}}' }}:button {{ {BUTTON}, on_click = function(player, _, args)
                 gump.send(player, g, {{ count = args.count + 1 }})
             end }}
             function test.go(player) gump.send(player, g, {{ count = 0 }}) end"
        ),
    );
    stage.run("go");
    for count in ["1", "2", "3"] {
        stage.press(1);
        assert_eq!(stage.texts(), [count]);
    }
}

#[test]
fn an_unknown_player_or_gump_is_false() {
    let mut stage = Stage::new(
        "",
        "function test.go(player)
             tell(player, gump.open(player, 'absent'), gump.open(999, 'test'), gump.close(-1, 'test'),
                  gump.send(0x40000001, gump.create('test')))
         end",
    );
    assert_eq!(stage.run("go"), ["false false false false"]);
    let log = stage.shard.script_log();
    assert!(
        log[0].contains("unknown gump `absent`") && log.len() == 4,
        "{log:?}"
    );
}

#[test]
fn a_mistake_is_raised_in_the_script_and_nothing_opens() {
    let entry = "x = 0, y = 0, width = 1, height = 1";
    let switch = "x = 0, y = 0, off = 1, on = 2, switch = 1";
    for (mistake, expected) in [
        ("g:text { x = 1 }".to_owned(), "`text` needs `y`"),
        (
            "g:text { x = 1, y = 1, heu = 1 }".into(),
            "unknown field `heu`; did you mean `hue`?",
        ),
        (
            "g:text { x = 0.5, y = 1 }".into(),
            "`x` must be a whole number from -32768 to 32767, not `0.5`",
        ),
        (
            "g:text { x = 1, y = 1, text = {} }".into(),
            "field `text`: expected a boolean, number or string, got a table",
        ),
        (
            "g:text { x = 1, y = 1, message = 1 }".into(),
            "there is no message 1",
        ),
        (
            "g:item_property { serial = 1 << 31 }".into(),
            "from 0 to 2147483647, not `2147483648`",
        ),
        (
            format!("g:button {{ {BUTTON}, id = 1, on_click = print }}"),
            "exactly one of `on_click`, `id`, `page` and `open`",
        ),
        (
            format!("g:button {{ {BUTTON}, open = 'absent' }}"),
            "unknown gump `absent`",
        ),
        (
            format!("g:checkbox {{ {switch} }}:radio {{ {switch} }}"),
            "switch 1 is given twice",
        ),
        (
            format!("for _ = 1, 2 do g:text_entry {{ {entry}, entry = 1 }} end"),
            "text entry 1 is given twice",
        ),
        (
            format!("for i = 1, 129 do g:text_entry {{ {entry}, entry = i }} end"),
            "at most 128 text entries",
        ),
        (
            "for _ = 1, 4097 do g:page() end".into(),
            "at most 4096 elements",
        ),
        ("g:paginate(0, 5)".into(), "count from 1"),
        ("gump.create('')".into(), "an id has 1 to 128 bytes"),
        (
            "g:text { x = 1, y = 1, text = ('x'):rep(65536) }".into(),
            "more than 65535 characters",
        ),
        (
            "for _ = 1, 5 do
                 local noise = {}
                 for i = 1, 2000 do noise[i] = ('%x'):format(math.random(0)) end
                 g:text { x = 1, y = 1, text = table.concat(noise) }
                 wait(0.01)
             end"
            .into(),
            "bytes when compressed",
        ),
    ] {
        let script = format!(
            "function test.go(player)
                 local g = gump.create('test')
                 local _, message = pcall(function() {mistake} gump.send(player, g) end)
                 tell(player, message:sub(-100))
             end"
        );
        let mut stage = Stage::new("", &script);
        stage.run("go");
        stage.shard.advance(crate::shard::SECOND);
        let message = stage.shard.last_message(stage.player);
        assert!(message.ends_with(expected), "{mistake}: {message}");
        assert_eq!(stage.open(), []);
    }
}

#[test]
fn a_placeholder_cannot_multiply_a_text_without_end() {
    let text = format!("<text x='0' y='0'>{}</text>", "${long}".repeat(30_000));
    let mut stage = Stage::new(
        &format!("<slot name='grow'/>{text}"),
        "function test.grow(_, _, args) args.long = ('x'):rep(1 << 19) end",
    );
    stage.say(".gump test");
    assert_eq!(stage.open(), []);
    assert!(
        stage
            .logged()
            .contains("texts take more than 1048576 bytes")
    );
}
