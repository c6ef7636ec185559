//! Whatever the game hands over, the packet is well formed.

use moongate_protocol::*;
use moongate_values::{Layer, MapId, Serial, Skill};

use crate::server_bytes::{IN_BAG, MOVING, VOICE, list};
use crate::{ANN, AT, GEM, RED, RUBY, from_client, from_server, read_server};

#[track_caller]
fn arrives_as<P: Into<ServerPacket>>(sent: P, expected: P) {
    let bytes = from_server(sent, Layouts::NEWEST);
    assert_eq!(
        read_server(&bytes, Layouts::NEWEST),
        Ok(Some(expected.into()))
    );
}

fn speech(name: &str, text: &str) -> Speech {
    Speech {
        voice: VOICE,
        language: Language::ENGLISH,
        name: name.into(),
        text: text.into(),
    }
}

#[test]
fn what_windows_1252_lacks_becomes_a_question_mark() {
    arrives_as(speech("Zoë Œ Я😀", "Я😀"), speech("Zoë Œ ??", "Я😀"));
}

#[test]
fn a_nul_ends_no_field() {
    arrives_as(speech("A\0nn", "a\0b"), speech("Ann", "ab"));
}

#[test]
fn text_is_cut_between_characters() {
    let almost_full = "a".repeat(MAX_SPEECH - 1);
    arrives_as(
        speech(&"é".repeat(40), &format!("{almost_full}😀")),
        speech(&"é".repeat(29), &almost_full),
    );
    let book = |accents| OpenFixedBook {
        serial: GEM,
        writable: true,
        page_count: 1,
        title: String::new(),
        author: format!("a{}", "é".repeat(accents)),
    };
    arrives_as(book(20), book(14));
}

#[test]
fn an_entry_that_would_end_its_list_is_left_out() {
    let tooltip = |clilocs: &[u32]| {
        let line = |cliloc: &u32| TooltipLine {
            cliloc: *cliloc,
            arguments: "a".into(),
        };
        Tooltip {
            serial: GEM,
            revision: 1,
            lines: clilocs.iter().map(line).collect(),
        }
    };
    arrives_as(tooltip(&[1, 0, 2]), tooltip(&[1, 2]));
}

#[test]
fn the_longest_lists_still_fit_a_packet() {
    fn cut<P: Into<ServerPacket>>(max: usize, with_length: impl Fn(usize) -> P) {
        arrives_as(with_length(max + 1), with_length(max));
    }

    cut(ContainerContents::MAX_ITEMS, |n| ContainerContents {
        items: vec![IN_BAG; n],
    });
    let worn = Equipment {
        serial: GEM,
        graphic: RUBY,
        layer: Layer::Ring,
        hue: RED,
    };
    cut(ShowMobile::MAX_EQUIPMENT, |n| ShowMobile {
        mobile: MOVING,
        equipment: vec![worn; n],
    });
    let entry = SkillEntry {
        skill: Skill::Magery,
        level: SkillLevel::default(),
    };
    cut(SkillList::MAX_SKILLS, |n| SkillList {
        skills: vec![entry; n],
    });
    let entry = MenuEntry {
        cliloc: 1,
        index: 1,
        flags: MenuFlags::empty(),
    };
    cut(ContextMenu::MAX_ENTRIES, |n| ContextMenu {
        serial: ANN,
        entries: vec![entry; n],
    });
    cut(CharacterList::MAX_SLOTS, |n| CharacterListUpdate {
        slots: vec!["Ann".into(); n],
    });
    let list = list(AT, MapId::Trammel, 1);
    let cities = |n| vec![list.cities[0].clone(); n];
    cut(CharacterList::MAX_CITIES, |n| CharacterList {
        cities: cities(n),
        ..list.clone()
    });

    let tooltip = |extra| {
        let arguments = "a".repeat(TooltipLine::MAX_ARGUMENTS + extra);
        let lines = vec![
            TooltipLine {
                cliloc: 1,
                arguments
            };
            Tooltip::MAX_LINES + extra
        ];
        Tooltip {
            serial: GEM,
            revision: 1,
            lines,
        }
    };
    cut(0, tooltip);
    let book = |extra| {
        let lines = vec!["a".repeat(BookPage::MAX_LINE + extra); BookPage::MAX_LINES + extra];
        let pages = vec![BookPage { number: 1, lines }; BookPages::MAX_PAGES + extra];
        BookPages { serial: GEM, pages }
    };
    cut(0, book);
}

#[test]
fn the_longest_gump_reply_still_fits_a_packet() {
    let entries = vec![
        GumpEntry {
            id: 1,
            text: "a".repeat(300)
        };
        2000
    ];
    let reply = GumpReply {
        sender: ANN,
        id: 1,
        button: 1,
        switches: vec![1; 5000],
        entries,
    };
    let bytes = from_client(reply, Layouts::NEWEST);
    assert_eq!(
        usize::from(u16::from_be_bytes([bytes[1], bytes[2]])),
        bytes.len()
    );
}

#[test]
fn a_gump_that_cannot_be_sent_cannot_be_made() {
    let with_texts = |texts| GumpContent::new(String::new(), texts);
    let longest = "a".repeat(GumpContent::MAX_TEXT);
    assert_eq!(
        with_texts(vec![format!("{longest}a")]),
        Err(GumpTooLarge::Text)
    );
    assert_eq!(
        with_texts(vec![longest.clone(); 9]),
        Err(GumpTooLarge::Plain)
    );
    let noise = (0..30_000_u64)
        .map(|n| format!("{:x}", n.pow(4) % 1_000_000_007))
        .collect();
    assert_eq!(
        GumpContent::new(noise, Vec::new()),
        Err(GumpTooLarge::Packed)
    );

    let content = with_texts(vec![longest]).unwrap();
    let gump = Gump {
        sender: Serial(1),
        id: 1,
        x: 0,
        y: 0,
        content,
    };
    arrives_as(gump.clone(), gump);
}
