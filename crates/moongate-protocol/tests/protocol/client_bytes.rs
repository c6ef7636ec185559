//! Each client packet against the bytes that ClassicUO's writer makes.

use moongate_protocol::*;
use moongate_values::{Direction, Gender, Graphic, Hue, Layer, Lock, Race, Skill, Stat};

use crate::{ANN, AT, BAG, GEM, RED, RUBY, bytes, from_client, layouts, read_client};

type Case = (ClientPacket, &'static str);

fn case(packet: impl Into<ClientPacket>, notation: &'static str) -> Case {
    (packet.into(), notation)
}

/// A sample of every form of every packet.
pub(crate) fn all() -> Vec<Vec<u8>> {
    let cases = [login(), play(), windows(), read_only()].concat();
    cases.iter().map(|(_, notation)| bytes(notation)).collect()
}

#[rustfmt::skip]
fn creation(fourth: SkillChoice) -> CreateCharacter {
    let choice = |skill, value| SkillChoice { skill, value };
    CreateCharacter {
        name: "Ann".into(), profession: 2, race: Some(Race::Elf), gender: Gender::Female,
        strength: 45, dexterity: 35, intelligence: 10,
        skills: [choice(1, 30), choice(200, 31), choice(3, 32), fourth],
        skin_hue: Hue(0x04DE), hair: HairChoice { graphic: Graphic(0x2FC0), hue: Hue(0x34) },
        beard: HairChoice { graphic: Graphic(5), hue: Hue(6) },
        city: 3, slot: 4, shirt_hue: RED, pants_hue: Hue(0x59),
    }
}

pub(crate) fn speak(kind: SpeechKind, keywords: &[u16], text: &str) -> Speak {
    let (keywords, text) = (keywords.to_vec(), text.to_owned());
    Speak {
        kind,
        hue: RED,
        font: 3,
        language: Language::ENGLISH,
        keywords,
        text,
    }
}

fn cover() -> WriteBookCover {
    WriteBookCover {
        serial: GEM,
        title: "é".into(),
        author: "Ann".into(),
    }
}

fn prompt_reply(text: Option<&str>) -> PromptReply {
    PromptReply {
        serial: ANN,
        id: 7,
        language: Language::ENGLISH,
        text: text.map(str::to_owned),
    }
}

fn page() -> WriteBookPages {
    let lines = vec!["é".into(), String::new()];
    WriteBookPages {
        serial: GEM,
        pages: vec![BookPage { number: 2, lines }],
    }
}

fn reply(target: Target) -> TargetReply {
    TargetReply {
        id: 7,
        intent: TargetIntent::Harmful,
        target,
    }
}

#[rustfmt::skip]
fn login() -> Vec<Case> {
    vec![
        case(Seed { seed: 0x0100_007F, version: ClientVersion::new(7, 0, 102, 3) }, "EF 0100007F 00000007 00000000 00000066 00000003"),
        case(AccountLogin { account: "ann".into(), password: Password::new("sé") }, "80 'ann/30 's E9 00*28 FF"),
        case(SelectShard { index: 1 }, "A0 0001"),
        case(GameLogin { key: RelayKey(9), account: "ann".into(), password: Password::new("x".repeat(30)) }, "91 00000009 'ann/30 78*30"),
        case(creation(SkillChoice { skill: 4, value: 33 }), "F8 ED*4 FF*4 00 'Ann/30 0000 0000003F 00000001 00*4 02 00*15 05 2D 23 0A 011E C81F 0320 0421 04DE 2FC0 0034 0005 0006 0003 00000004 00*4 0021 0059"),
        case(DeleteCharacter { slot: 2 }, "83 00*30 00000002 00*4"),
        case(PlayCharacter { name: "Ann".into(), slot: 2 }, "5D ED*4 'Ann/30 00*30 00000002 00*4"),
        case(ReportVersion { text: "7.0.9.0".into() }, "BD 000B '7.0.9.0 00"),
        case(ReportLanguage { language: Language::new("ita").unwrap() }, "BF 0009 000B 'ITA/4"),
        case(ViewRange { tiles: 24 }, "C8 18"),
        case(Ping { number: 3 }, "73 03"),
        case(Disconnect, "01 FF*4"),
        case(LogoutRequest, "D1 00"),
    ]
}

#[rustfmt::skip]
fn play() -> Vec<Case> {
    let drop = |place| DropItem { item: GEM, place };
    vec![
        case(Attack { target: ANN }, "05 00000102"),
        case(TextCommand { kind: TextCommand::GESTURE, text: "bow".into() }, "12 0008 C7 626F77 00"),
        case(Step { heading: Heading { direction: Direction::SouthWest, running: true }, sequence: 9 }, "02 85 09 00*4"),
        case(Resync, "22 0000"),
        case(speak(SpeechKind::Whisper, &[], "Я"), "AD 0010 08 0021 0003 'ENU/4 042F 0000"),
        case(speak(SpeechKind::Regular, &[0x002, 0x03C], "é"), "AD 0014 C0 0021 0003 'ENU/4 00 20 02 03 C0 C3A9 00"),
        case(speak(SpeechKind::Yell, &[0x171], "a"), "AD 0011 C9 0021 0003 'ENU/4 00 11 71 'a 00"),
        case(DoubleClick { serial: ANN, paperdoll: true }, "06 80000102"),
        case(DoubleClick { serial: BAG, paperdoll: false }, "06 40000001"),
        case(Click { serial: ANN }, "09 00000102"),
        case(Lift { item: GEM, amount: 53 }, "07 40000002 0035"),
        case(drop(DropPlace::Ground(AT)), "08 40000002 05D8 065C FB 00 FFFFFFFF"),
        case(drop(DropPlace::Inside { container: BAG, x: 44, y: 65 }), "08 40000002 002C 0041 00 00 40000001"),
        case(drop(DropPlace::Onto(ANN)), "08 40000002 FFFF FFFF 00 00 00000102"),
        case(Equip { item: GEM, layer: Layer::Ring, wearer: ANN }, "13 40000002 08 00000102"),
        case(Query { kind: QueryKind::Skills, serial: ANN }, "34 ED*4 05 00000102"),
        case(SetSkillLock { skill: Some(Skill::Magery), lock: Lock::Down }, "3A 0006 0019 01"),
        case(UseOn { item: GEM, target: ANN }, "BF 000D 002C 40000002 00000102"),
        case(CastSpell { spell: 32 }, "BF 0009 001C 0002 0020"),
        case(SetStatLock { stat: Stat::Dex, lock: Lock::Locked }, "BF 0007 001A 01 02"),
        case(TooltipRequest { serials: vec![ANN, GEM] }, "D6 000B 00000102 40000002"),
        case(NameRequest { serial: ANN }, "98 0007 00000102"),
        case(Rename { serial: ANN, name: "Rex".into() }, "75 00000102 526578 00*27"),
    ]
}

#[rustfmt::skip]
fn windows() -> Vec<Case> {
    let entries = vec![GumpEntry { id: 4, text: "é!".into() }];
    vec![
        case(reply(Target::Tile { at: AT, graphic: RUBY }), "6C 01 00000007 01 00*4 05D8 065C FFFB 0F13"),
        case(reply(Target::Cancelled), "6C 00 00000007 01 00*4 FF*4 00*4"),
        case(GumpReply { sender: ANN, id: 7, button: 1, switches: vec![2, 3], entries }, "B1 0027 00000102 00000007 00000001 00000002 00000002 00000003 00000001 0004 0002 00E9 0021"),
        case(AcceptTrade { own_tray: BAG, accepted: true }, "6F 000C 02 40000001 00000001"),
        case(CloseTrade { own_tray: BAG }, "6F 0008 01 40000001"),
        case(Buy { vendor: ANN, lines: vec![OrderLine { serial: GEM, amount: 3 }] }, "3B 000F 00000102 02 1A 40000002 0003"),
        case(Buy { vendor: ANN, lines: Vec::new() }, "3B 0008 00000102 00"),
        case(Sell { vendor: ANN, lines: vec![OrderLine { serial: GEM, amount: 3 }] }, "9F 000F 00000102 0001 40000002 0003"),
        case(BookPageRequest { serial: GEM, page: 3 }, "66 000D 40000002 0001 0003 FFFF"),
        case(page(), "66 0011 40000002 0001 0002 0002 C3A900 00"),
        case(PostTextRequest { board: BAG, post: GEM }, "71 000C 03 40000001 40000002"),
        case(PostSummaryRequest { board: BAG, post: GEM }, "71 000C 04 40000001 40000002"),
        case(WritePost { board: BAG, reply_to: GEM, subject: "Hi".into(), lines: vec!["é".into(), String::new()] }, "71 0017 05 40000001 40000002 03 'Hi/3 02 03 C3A900 01 00"),
        case(RemovePost { board: BAG, post: GEM }, "71 000C 06 40000001 40000002"),
        case(ContextMenuRequest { serial: ANN }, "BF 0009 0013 00000102"),
        case(ContextMenuReply { serial: ANN, index: 4 }, "BF 000B 0015 00000102 0004"),
        case(prompt_reply(None), "C2 0013 00000102 00000007 00000000 'ENU/4"),
        case(HueReply { id: 7, hue: RED }, "95 00000007 0000 0021"),
    ]
}

/// Forms that clients send and this crate writes in another way.
#[rustfmt::skip]
fn read_only() -> Vec<Case> {
    vec![
        case(speak(SpeechKind::Emote, &[], "€"), "03 000A C2 0021 0003 80 00"),
        case(speak(SpeechKind::Regular, &[], "\u{FFFD}"), "AD 0010 3F 0021 0003 00*4 D800 0000"),
        case(TooltipRequest { serials: vec![GEM] }, "BF 0009 0010 40000002"),
        case(WarMode { on: true }, "72 01 32 00 00"),
        case(TextCommand { kind: 0x43, text: "\u{1}".into() }, "12 0005 43 01"),
        case(GumpReply { sender: ANN, id: 0x1CD, button: 0x6C, switches: vec![], entries: vec![] }, "B1 000F 00000102 000001CD 0000006C"),
        case(reply(Target::Object(ANN)), "6C 00 00000007 01 00000102 05D8 065C FFFB 0191"),
        case(reply(Target::Tile { at: AT, graphic: Graphic(0) }), "6C 01 00000007 01 00*4 05D8 065C 00FB 0000"),
        case(page(), "66 0012 40000002 0001 0002 0002 C3A900 00 00"),
        case(cover(), "D4 0014 40000002 00*4 0002 C3A9 0003 'Ann"),
        case(cover(), "93 40000002 00 01 0000 C3A9 00*58 'Ann/30"),
        case(prompt_reply(Some("é")), "C2 0015 00000102 00000007 00000001 'ENU/4 E900"),
        case(Equip { item: GEM, layer: Layer::None, wearer: ANN }, "13 40000002 99 00000102"),
        case(SetSkillLock { skill: None, lock: Lock::Up }, "3A 0006 0100 00"),
        case(Query { kind: QueryKind::Other, serial: ANN }, "34 ED*4 FF 00000102"),
        case(NameRequest { serial: ANN }, "98 0009 00000102 AAAA"),
    ]
}

#[test]
fn packets_are_read_and_written_as_classicuo_writes_them() {
    for (packet, notation) in [login(), play(), windows()].concat() {
        let expected = bytes(notation);
        assert_eq!(
            from_client(packet.clone(), Layouts::NEWEST),
            expected,
            "{packet:?}"
        );
        assert_eq!(read_client(&expected), Ok(Some(packet)));
    }
}

#[test]
fn other_forms_read_as_the_same_packets() {
    for (packet, notation) in read_only() {
        assert_eq!(read_client(&bytes(notation)), Ok(Some(packet)));
    }
}

#[test]
fn before_7_0_16_a_character_has_three_skills() {
    let packet = creation(SkillChoice::default());
    let expected = bytes(
        "00 ED*4 FF*4 00 'Ann/30 0000 0000003F 00000001 00*4 02 00*15 05 2D 23 0A 011E C81F 0320
         04DE 2FC0 0034 0005 0006 0003 00000004 00*4 0021 0059",
    );
    assert_eq!(from_client(packet.clone(), layouts("7.0.15.1")), expected);
    assert_eq!(from_client(packet.clone(), layouts("7.0.16.0"))[0], 0xF8);
    assert_eq!(read_client(&expected), Ok(Some(packet.into())));
}

#[test]
fn one_byte_gives_race_and_gender() {
    let mut packet = from_client(creation(SkillChoice::default()), Layouts::NEWEST);
    for (byte, race, gender) in [
        (1, Some(Race::Human), Gender::Female),
        (2, Some(Race::Human), Gender::Male),
        (7, Some(Race::Gargoyle), Gender::Female),
        (8, None, Gender::Male),
    ] {
        packet[70] = byte;
        let expected = CreateCharacter {
            race,
            gender,
            ..creation(SkillChoice::default())
        };
        assert_eq!(read_client(&packet), Ok(Some(expected.into())));
    }
}

#[test]
fn a_post_is_read_whole_though_classicuo_miscounts_it() {
    let sent = bytes("71 013F 05 40000001 40000002 02 C3A900 01 2D 61*300 00");
    let post = WritePost {
        board: BAG,
        reply_to: GEM,
        subject: "é".into(),
        lines: vec!["a".repeat(300)],
    };
    assert_eq!(read_client(&sent), Ok(Some(post.into())));
}
