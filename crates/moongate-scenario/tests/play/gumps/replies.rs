//! A reply counts once, for a gump that was sent and controls that it had.

use moongate_protocol::{GumpEntry, GumpReply};
use moongate_values::{AccessLevel, Serial};

use super::{NOTHING, Stage};
use crate::shard::{PASSWORD, SECOND, at};

fn reward() -> Stage {
    let mut stage = Stage::new(
        "<button x='0' y='0' up='1' down='1' id='1'/>
         <button x='0' y='0' up='1' down='1' page='2'/>
         <checkbox x='0' y='0' off='1' on='2' switch='1'/>
         <group>
           <radio x='0' y='0' off='1' on='2' switch='2'/>
           <radio x='0' y='0' off='1' on='2' switch='3'/>
         </group>
         <text_entry x='0' y='0' width='1' height='1' entry='1' max_length='3'/>",
        "local reasons = {}
         function test.on_button(player) tell(player, 'rewarded') end
         function test.on_close(_, _, reason) reasons[#reasons + 1] = reason end
         function test.reasons(player) tell(player, 'closed:', table.unpack(reasons)) end
         function test.close(player) tell(player, gump.close(player, 'test'), gump.close(player, 'test')) end
         function test.flood(player) for i = 1, 64 do gump.send(player, gump.create('g' .. i)) end end",
    );
    stage.say(".gump test");
    stage
}

#[test]
fn a_forged_reply_is_ignored_and_costs_neither_the_gump_nor_the_connection() {
    let mut stage = reward();
    let honest = stage.reply_with(1);
    let forgeries: [fn(&mut GumpReply); 11] = [
        |it| it.button = 2,
        |it| it.button = u32::MAX,
        |it| it.id += 1,
        |it| it.sender = Serial(it.sender.0 + 1),
        |it| it.switches = vec![4],
        |it| it.switches = vec![1, 1],
        |it| it.switches = vec![2, 3],
        |it| it.switches = (0..4096).collect(),
        |it| it.entries = vec![entry(2, "")],
        |it| it.entries = vec![entry(1, "a"), entry(1, "b")],
        |it| it.entries = vec![entry(1, "ab😀")],
    ];
    for (index, forge) in forgeries.into_iter().enumerate() {
        let mut reply = honest.clone();
        forge(&mut reply);
        assert_eq!(stage.reply(reply), NOTHING, "forgery {index}");
    }
    let full = GumpReply {
        switches: vec![1, 3],
        entries: vec![entry(1, "é😀")],
        ..honest
    };
    assert_eq!(stage.reply(full), ["rewarded"]);
}

#[test]
fn a_reply_with_every_entry_full_arrives_whole() {
    let ids = 1..=u8::try_from(moongate_templates::gumps::MAX_ENTRIES).unwrap();
    let control = |id| format!("<text_entry x='0' y='0' width='1' height='1' entry='{id}'/>");
    let mut stage = Stage::new(
        &(String::from_iter(ids.clone().map(control))
            + "<button x='0' y='0' up='1' down='1' id='1'/>"),
        "function test.on_button(player, _, reply) tell(player, #table.concat(reply.text)) end",
    );
    stage.say(".gump test");
    let gump = stage.newest();
    let head = [gump.sender.0, gump.id, 1, 0, (*ids.end()).into()];
    let mut body = head.map(u32::to_be_bytes).concat();
    for id in ids {
        body.extend([0, id, 0, 239]);
        body.extend(b"\0a".repeat(239));
    }
    let length = u16::try_from(3 + body.len()).unwrap();
    let packet = [&[0xB1], &length.to_be_bytes()[..], &body].concat();
    let told = stage.act(|client| client.send_bytes(&packet));
    assert_eq!(told, [(128 * 239).to_string()]);
}

fn entry(id: u16, text: &str) -> GumpEntry {
    GumpEntry {
        id,
        text: text.to_owned(),
    }
}

#[test]
fn a_reply_counts_once() {
    let mut stage = reward();
    let reply = stage.reply_with(1);
    let twice = stage.act(|client| {
        client.reply_to_gump(reply.clone());
        client.reply_to_gump(reply.clone());
    });
    assert_eq!(twice, ["rewarded"]);
    stage.say(".gump test");
    assert_eq!(stage.reply(reply), NOTHING, "nor for the next gump");
    assert_eq!(stage.run("reasons"), ["closed:"]);
}

#[test]
fn a_gump_that_is_opened_twice_rewards_once() {
    let mut stage = reward();
    let first = stage.reply_with(1);
    stage.say(".gump test");
    assert_eq!(stage.open().len(), 1);
    assert_eq!(stage.reply(first), NOTHING);
    assert_eq!(stage.press(1), ["rewarded"]);
    assert_eq!(stage.run("reasons"), ["closed: replaced"]);
}

#[test]
fn nobody_answers_another_players_gump() {
    let mut stage = reward();
    let (ann, reply) = (stage.player, stage.reply_with(1));
    stage.player = stage.shard.enter("Bob");
    assert_eq!(stage.reply(reply.clone()), NOTHING);
    stage.player = ann;
    assert_eq!(stage.reply(reply), ["rewarded"]);
}

#[test]
fn a_gump_that_has_ended_says_why_once_and_takes_no_reply() {
    let log_in_again = |stage: &mut Stage| {
        stage.shard.disconnect(stage.player);
        stage.player = stage.shard.enter("Ann");
    };
    type End<'a> = &'a dyn Fn(&mut Stage);
    let ends: [(End<'_>, &str); 6] = [
        (&|stage| _ = stage.press(0), "closed: player"),
        (
            &|stage| assert_eq!(stage.run("close"), ["true false"]),
            "closed: server",
        ),
        (&|stage| _ = stage.run("flood"), "closed: server"),
        (
            &|stage| {
                stage
                    .shard
                    .set_account("Ann", PASSWORD, AccessLevel::Administrator)
            },
            "closed: server",
        ),
        (&log_in_again, "closed: disconnect"),
        (
            &|stage| {
                stage.shard.commit_and_crash();
                stage.player = stage.shard.enter("Ann");
            },
            "closed:",
        ),
    ];
    for (end, reasons) in ends {
        let mut stage = reward();
        let late = stage.reply_with(1);
        end(&mut stage);
        stage.shard.advance(SECOND);
        assert!(stage.open().len() <= 64 && stage.open().iter().all(|it| it.id != late.id));
        assert_eq!(stage.reply(late), NOTHING, "{reasons}");
        assert_eq!(stage.run("reasons"), [reasons]);
    }
}

#[test]
fn a_script_sees_the_world_as_it_is_when_the_reply_comes() {
    let mut stage = Stage::new(
        "<button x='0' y='0' up='1' down='1' on_click='rest'/>",
        "function test.go(player) gump.open(player, 'test', { x = mobile.location(player).x }) end
         function test.rest(player, _, args) tell(player, mobile.location(player).x - args.x) end",
    );
    stage.run("go");
    stage.shard.run_to(stage.player, at(5, 0));
    assert_eq!(stage.press(1), ["5"]);
}
