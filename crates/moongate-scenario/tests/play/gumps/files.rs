//! Gumps from XML, and `.gump`.

use moongate_game::check_scripts;
use moongate_values::AccessLevel;

use super::{NOTHING, Stage};
use crate::shard::catalog;

#[test]
fn every_element_reaches_the_client_as_its_command() {
    let layout = r#"<gump id="all" x="10" y="${top}" closable="false" movable="false" disposable="false" resizable="false">
      <page>
        <text x="1" y="2" hue="3">Hello ${name}${absent}!</text>
        <label_cropped x="1" y="2" width="3" height="4" message="40001"/>
        <html x="1" y="2" width="30" height="4" scrollbar="true"><![CDATA[<b>${name}</b>]]></html>
        <html x="1" y="2" width="30" height="4" background="true" cliloc="1011011"/>
        <html x="1" y="2" width="3" height="4" cliloc="1011011" color="32767"/>
        <html x="1" y="2" width="3" height="4" cliloc="1070722" args="${absent}&#9;${name}"/>
        <button x="1" y="2" up="3" down="4" page="2"/>
      </page>
      <background x="-1" y="2" width="3" height="4" gump="0x13BE"/>
      <alpha_region x="1" y="2" width="3" height="${absent}"/>
      <image x="1" y="2" gump="3" hue="${absent}"/>
      <image x="1" y="2" gump="3" hue="33"/>
      <tooltip cliloc="1070722" args="${name}"/>
      <image_tiled x="1" y="2" width="3" height="4" gump="5"/>
      <item x="1" y="2" item="${graphic}" hue="4"/>
      <item_property serial="0x40000001"/>
      <page>
        <button x="1" y="2" up="3" down="4" on_click="first"/>
        <button x="1" y="2" up="3" down="4" id="1"/>
        <button x="1" y="2" up="3" down="4" open="all"/>
        <checkbox x="1" y="2" off="3" on="4" switch="5" checked="${agrees}"/>
        <group>
          <radio x="1" y="2" off="3" on="4" switch="6" checked="true"/>
          <radio x="1" y="2" off="3" on="4" switch="7" checked="true"/>
        </group>
        <text_entry x="1" y="2" width="3" height="4" entry="8" max_length="2">${name}</text_entry>
        <text_entry x="1" y="2" width="3" height="4" entry="9"/>
      </page>
    </gump>"#;
    let messages = ("data/messages/eng.toml", "[messages]\n40001 = 'Scarce'");
    let mut stage = Stage::with("", "", &[("templates/gumps/all.xml", layout), messages]);
    stage.say(".gump all name=Zoë top=20 graphic=0x0EED agrees=true");

    assert_eq!((stage.newest().x, stage.newest().y), (10, 20));
    assert_eq!(
        stage.commands(),
        [
            "noclose",
            "nomove",
            "nodispose",
            "noresize",
            "page 0",
            "resizepic -1 2 5054 3 4",
            "checkertrans 1 2 3 0",
            "gumppic 1 2 3",
            "gumppic 1 2 3 hue=33",
            "tooltip 1070722 @Zoë@",
            "gumppictiled 1 2 3 4 5",
            "tilepichue 1 2 3821 4",
            "itemproperty 1073741825",
            "page 1",
            "text 1 2 3 0",
            "croppedtext 1 2 3 4 0 1",
            "htmlgump 1 2 30 4 2 0 1",
            "xmfhtmlgump 1 2 30 4 1011011 1 0",
            "xmfhtmlgumpcolor 1 2 3 4 1011011 0 0 32767",
            "xmfhtmltok 1 2 3 4 0 0 0 1070722 @ \tZoë@",
            "button 1 2 3 4 0 2 0",
            "page 2",
            "button 1 2 3 4 1 0 2",
            "button 1 2 3 4 1 0 1",
            "button 1 2 3 4 1 0 3",
            "checkbox 1 2 3 4 1 5",
            "group 1",
            "radio 1 2 3 4 1 6",
            "radio 1 2 3 4 0 7",
            "textentrylimited 1 2 3 4 0 8 3 2",
            "textentrylimited 1 2 3 4 0 9 4 239",
        ]
    );
    assert_eq!(
        stage.texts(),
        ["Hello Zoë!", "Scarce", "<b>Zoë</b>", "Zo", ""]
    );
}

#[test]
fn what_a_player_types_stays_text_in_the_next_gump() {
    let mut stage = Stage::new(
        "<text_entry x='0' y='0' width='1' height='1' entry='1' bind='name'>${name}</text_entry>
         <html x='0' y='0' width='1' height='1'>&lt;b&gt;${name}&lt;/b&gt;</html>
         <tooltip cliloc='1' args='${name}&#9;last'/>
         <button x='0' y='0' up='1' down='1' open='test'/>",
        "",
    );
    let typed = "<a>${secret}@ }{ button\t1 &";
    stage.say(".gump test secret=42");
    stage.answer(1, &[], &[(1, typed)]);
    assert_eq!(
        stage.texts(),
        [typed, "<b>‹a›${secret}@ }{ button\t1 &</b>"]
    );
    assert_eq!(
        stage.commands()[3],
        "tooltip 1 @‹a›$(secret)(at) )( button 1 &\tlast@"
    );
    assert_eq!(stage.commands().len(), 5);
}

#[test]
fn a_value_that_is_no_number_never_reaches_the_client() {
    let mut stage = Stage::new(
        "\n<image x='${left}' y='0' gump='1'/>",
        "function test.go(player) tell(player, (select(2, pcall(gump.open, player, 'test', { left = 1.5 })):match('templates.*'))) end",
    );
    for value in ["ten", "32768", "1}{page", "${left}"] {
        stage.say(&format!(".gump test left={value}"));
        assert_eq!(stage.open(), []);
        let line = stage.logged();
        assert!(
            line.starts_with("templates/gumps/test.xml:2: argument `left`: `x` "),
            "{line}"
        );
    }
    assert_eq!(
        stage.run("go"),
        [
            "templates/gumps/test.xml, line 2: argument `left`: `x` must be a whole number from -32768 to 32767, not `1.5`"
        ]
    );
}

#[test]
fn a_pane_is_never_so_narrow_that_it_crashes_the_client() {
    let mut stage = Stage::new(
        "<html x='0' y='0' width='${absent}' height='9' background='true' scrollbar='true'>a</html>
         <html x='0' y='0' width='10' height='9' scrollbar='true' cliloc='1'/>",
        "",
    );
    stage.say(".gump test");
    assert_eq!(
        stage.commands()[1..],
        ["htmlgump 0 0 34 9 0 1 1", "xmfhtmlgump 0 0 17 9 1 0 1"]
    );
}

#[test]
fn each_kind_of_button_reaches_its_function_with_the_same_arguments() {
    let mut stage = Stage::new(
        "<button x='0' y='0' up='1' down='1' on_click='pay'/>
         <button x='0' y='0' up='1' down='1' id='1'/>
         <button x='0' y='0' up='1' down='1' id='0'/>
         <checkbox x='0' y='0' off='1' on='2' switch='1' bind='agrees'/>
         <group>
           <radio x='0' y='0' off='1' on='2' switch='2' bind='size'/>
           <radio x='0' y='0' off='1' on='2' switch='3' bind='size'/>
         </group>
         <text_entry x='0' y='0' width='1' height='1' entry='7' bind='note'/>",
        "local given = {}
         function test.go(player) gump.open(player, 'test', given) end
         function test.pay(player, response, args)
             tell(player, args == given, response.switches[1], response.switches[2], response.text[7])
             wait(0.01)
             tell(player, args.agrees, args.size, args.note)
         end
         function test.on_button(player, button, response, args)
             tell(player, button, response.button, args.agrees, args.size, #args.note)
         end
         function test.on_close(player, args, reason) tell(player, reason, #args.note) end",
    );
    stage.run("go");
    assert_eq!(
        stage.answer(2, &[1, 2], &[(7, "é")]),
        ["true true true é", "true 2 é"]
    );
    stage.run("go");
    assert_eq!(stage.press(1), ["1 1 false nil 0"]);
    stage.run("go");
    assert_eq!(stage.answer(0, &[], &[(7, "not bound")]), ["player 0"]);
}

#[test]
fn a_slot_is_filled_at_its_place_and_its_pages_follow_the_files() {
    let mut stage = Stage::new(
        "<group><radio x='0' y='0' off='1' on='2' switch='1'/></group>
         <slot name='rows' x='100' y='200'/>
         <text x='0' y='0'>${count} rows</text>
         <page/>",
        "function test.rows(g, player, args)
             g:radio { x = 1, y = 2, off = 1, on = 2, switch = 2 }
             g:pager { previous = { x = 0, y = 50 }, next = { x = 9, y = 50, up = 7, down = 8 } }
             args.count = 3
             for index = 1, args.count do
                 g:button { x = 0, y = g:paginate(index, 2), up = 1, down = 1,
                            on_click = function(player) tell(player, index) end }
             end
         end",
    );
    stage.say(".gump test");
    assert_eq!(
        stage.commands()[3..],
        [
            "group 2",
            "radio 101 202 1 2 0 2",
            "page 2",
            "button 100 200 1 1 1 0 1",
            "button 100 201 1 1 1 0 2",
            "button 109 250 7 8 0 3 0",
            "page 3",
            "button 100 250 4014 4016 0 2 0",
            "button 100 200 1 1 1 0 3",
            "page 0",
            "text 0 0 0 0",
            "page 1",
        ]
    );
    assert_eq!(stage.texts(), ["3 rows"]);
    assert_eq!(stage.answer(3, &[1, 2], &[]), ["3"]);
}

#[test]
fn a_gump_whose_slot_fails_stays_shut() {
    for (script, logged) in [
        (
            "",
            "templates/gumps/test.xml:1: no script defines `test.rows`",
        ),
        (
            "function test.rows() error('broken') end",
            "gumps/test.lua:1: broken",
        ),
        (
            "function test.rows() wait(1) end",
            "gumps/test.lua:1: wait: ",
        ),
        (
            "function test.rows() while true do end end",
            "gumps/test.lua:1: stopped",
        ),
    ] {
        let mut stage = Stage::new("<slot name='rows'/>", script);
        stage.say(".gump test");
        assert_eq!(stage.open(), [], "{script}");
        let line = stage.logged();
        assert!(line.starts_with(logged), "{line}");
    }
}

#[test]
fn gumps_that_provoke_each_other_are_cut_off() {
    for (controls, script) in [
        (
            "<slot name='rows'/>",
            "function test.rows(_, player) gump.open(player, 'test') end",
        ),
        (
            "",
            "function test.on_close(player) gump.open(player, 'test') end",
        ),
    ] {
        let mut stage = Stage::new(controls, script);
        stage.say(".gump test");
        stage.say(".gump test");
        assert_eq!(stage.open().len(), 1, "{script}");
        assert!(stage.logged().contains("cut off"));
        assert_eq!(stage.say(".echo alive"), ["alive"]);
    }
}

#[test]
fn the_command_is_for_staff_and_names_its_mistakes() {
    let mut stage = Stage::new("<text x='0' y='0'>${sum}</text>", "");
    assert_eq!(
        stage.say(".gump tets"),
        ["Unknown gump: tets. Did you mean test?"]
    );
    for line in [".gump", ".gump test sum", ".gump test =1"] {
        assert_eq!(stage.say(line), ["Usage: .gump ID [NAME=VALUE ...]"]);
    }
    assert_eq!(stage.say(".gump Test sum=1+1=2"), NOTHING);
    assert_eq!(stage.texts(), ["1+1=2"]);

    stage.player = stage.shard.enter_as("Bob", AccessLevel::Regular);
    assert_eq!(
        stage.say(".gump test"),
        ["Unknown command: gump. Try help."]
    );
}

#[test]
fn a_reload_changes_new_gumps_and_an_open_one_keeps_its_meaning() {
    let root = |button: &str| {
        let layout = format!(
            "<gump id='shop'><button x='0' y='0' up='1' down='1' on_click='{button}'/></gump>"
        );
        let script = "shop = {}
            function shop.buy(player) mobile.message(player, 'bought') end
            function shop.sell(player) mobile.message(player, 'sold') end";
        catalog(&[
            ("scripts/init.lua", ""),
            ("templates/gumps/shop.xml", &layout),
            ("scripts/gumps/shop.lua", script),
        ])
    };
    let mut stage = Stage::new("", "");
    stage.shard.reload(root("buy"));
    stage.say(".gump shop");
    stage.shard.reload(root("sell"));
    assert_eq!(stage.press(1), ["bought"]);
    stage.say(".gump shop");
    assert_eq!(stage.press(1), ["sold"]);
}

#[test]
fn the_shipped_example_books_a_passage() {
    let mut stage = Stage::new("", "");
    stage.say(".gump example_form");
    stage.answer(1, &[2, 3], &[(1, "Ann")]);
    assert!(stage.texts()[0].contains("Where to, Ann?"));
    assert_eq!(
        stage.press(7),
        ["You would sail to Vesper in a cabin, with a horse."]
    );
    stage.say(".gump example_list");
    assert_eq!(stage.press(0), ["You stay ashore."]);
}

#[test]
fn a_function_that_is_missing_is_found_by_the_check_and_logged_in_play() {
    let controls = "<slot name='rows'/>
        <button x='0' y='0' up='1' down='1' on_click='pay'/>
        <button x='0' y='0' up='1' down='1' on_click='pay'/>";
    let warnings = |script| {
        let layout = format!("<gump id='test'>{controls}</gump>");
        let root = catalog(&[
            ("templates/gumps/test.xml", &layout),
            ("scripts/gumps/test.lua", script),
        ]);
        let found = check_scripts(&moongate_starter::source(), Some(&root)).into_iter();
        let found = found.filter(|it| it.message.contains("gumps/"));
        found
            .map(|it| format!("{}: {}", it.location.unwrap(), it.message))
            .collect::<Vec<_>>()
    };
    assert_eq!(
        warnings("test = {} function test.rows() end function test.pay_up() end"),
        ["templates/gumps/test.xml:2:55: `scripts/gumps/test.lua` has no function `pay`"]
    );
    assert_eq!(
        warnings("test = setmetatable({}, { __index = shop })"),
        NOTHING
    );

    let mut stage = Stage::new(controls, "function test.rows() end");
    stage.say(".gump test");
    stage.press(1);
    assert!(stage.logged().contains("no script defines `test.pay`"));
}
