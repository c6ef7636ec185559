use moongate_client::NotAsked;

use crate::*;

fn gump(sender: Serial, id: u32) -> Gump {
    let content = GumpContent::new("{ page 0 }".into(), Vec::new()).unwrap();
    Gump {
        sender,
        id,
        x: 0,
        y: 0,
        content,
    }
}

fn book(writable: bool) -> OpenBook {
    OpenBook {
        serial: GEM,
        writable,
        page_count: 2,
        title: "Log".into(),
        author: "Ann".into(),
    }
}

#[test]
fn a_cursor_is_answered_once() {
    let mut client = in_world();
    let intent = TargetIntent::Neutral;
    tell(
        &mut client,
        TargetCursor {
            allows_ground: false,
            id: 7,
            intent,
        },
    );
    assert!(client.target_ground(HOME).is_err());
    client.target(BOB).unwrap();
    assert_eq!(client.target(BOB), Err(NotAsked("target cursor")));
    let reply = TargetReply {
        id: 7,
        intent,
        target: Target::Object(BOB),
    };
    assert_eq!(sent(&mut client), [reply.into()]);
}

#[test]
fn a_cursor_that_is_taken_away_is_answered_as_cancelled() {
    let mut client = in_world();
    let intent = TargetIntent::Cancel;
    tell(
        &mut client,
        TargetCursor {
            allows_ground: true,
            id: 7,
            intent: TargetIntent::Neutral,
        },
    );
    tell(
        &mut client,
        TargetCursor {
            allows_ground: false,
            id: 0,
            intent,
        },
    );
    let reply = TargetReply {
        id: 7,
        intent,
        target: Target::Cancelled,
    };
    assert_eq!(
        (sent(&mut client), client.view().target_cursor),
        (vec![reply.into()], None)
    );
}

#[test]
fn a_gump_replaces_its_twin_and_closes_when_answered() {
    let mut client = in_world();
    for id in [1, 2, 1] {
        tell(&mut client, gump(ANN, id));
    }
    client.answer_gump(5, &[6], &[(7, "é")]).unwrap();
    let entries = vec![GumpEntry {
        id: 7,
        text: "é".into(),
    }];
    let reply = GumpReply {
        sender: ANN,
        id: 1,
        button: 5,
        switches: vec![6],
        entries,
    };
    tell(&mut client, CloseGump { id: 2, button: 0 });
    assert_eq!(sent(&mut client), [reply.into()]);
    assert_eq!(client.press(1), Err(NotAsked("gump")));

    tell(&mut client, gump(Serial::NONE, 1));
    assert_eq!(problems(&client), [Problem::Unanswerable]);
}

#[test]
fn a_read_only_book_asks_for_the_pages_that_it_lacks() {
    let mut client = in_world();
    let pages = |number| BookPages {
        serial: GEM,
        pages: vec![BookPage {
            number,
            lines: vec![],
        }],
    };
    tell(&mut client, pages(1));
    tell(&mut client, book(false));
    tell(&mut client, pages(1));
    tell(&mut client, pages(3));
    client.turn_to_page(GEM, 1).unwrap();
    client.turn_to_page(GEM, 2).unwrap();
    assert!(client.write_page(GEM, 1, &["no"]).is_err());
    assert_eq!(
        sent(&mut client),
        [1, 2].map(|page| BookPageRequest { serial: GEM, page }.into())
    );
    assert_eq!(
        problems(&client),
        [Problem::BookNotOpen(GEM), Problem::BadPage(3)]
    );
}

#[test]
fn a_written_page_has_eight_lines() {
    let mut client = in_world();
    tell(&mut client, book(true));
    client.take_outgoing();
    client.write_page(GEM, 2, &["Città"]).unwrap();
    let lines = ["Città", "", "", "", "", "", "", ""]
        .map(String::from)
        .to_vec();
    let write = WriteBookPages {
        serial: GEM,
        pages: vec![BookPage { number: 2, lines }],
    };
    assert_eq!(sent(&mut client), [write.into()]);
}

#[test]
fn menus_prompts_and_hues_return_what_was_asked_about() {
    let mut client = in_world();
    tell(
        &mut client,
        ContextMenu {
            serial: BOB,
            entries: Vec::new(),
        },
    );
    tell(&mut client, Prompt { serial: ANN, id: 8 });
    tell(
        &mut client,
        HuePicker {
            id: 9,
            graphic: Graphic(1),
        },
    );
    client.choose(3).unwrap();
    client.answer_prompt(Some("Я")).unwrap();
    client.pick_hue(Hue(33)).unwrap();
    let (language, text) = (Language::ENGLISH, Some("Я".to_owned()));
    let expected = [
        ContextMenuReply {
            serial: BOB,
            index: 3,
        }
        .into(),
        PromptReply {
            serial: ANN,
            id: 8,
            language,
            text,
        }
        .into(),
        HueReply {
            id: 9,
            hue: Hue(33),
        }
        .into(),
    ];
    assert_eq!(sent(&mut client), expected);
}
