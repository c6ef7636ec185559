//! Each server packet against the bytes that ClassicUO's reader expects.

use std::io::Read;
use std::net::Ipv4Addr;

use moongate_protocol::*;
use moongate_values::{
    Direction, Gender, Graphic, Hue, Layer, Lock, MapId, Notoriety, Point3, Race, Season, Skill,
};

use crate::{ANN, AT, BAG, GEM, RED, RUBY, bytes, from_server, layouts, read_server};

type Case = (ServerPacket, &'static str);

fn case(packet: impl Into<ServerPacket>, notation: &'static str) -> Case {
    (packet.into(), notation)
}

pub(crate) fn all() -> Vec<ServerPacket> {
    let cases = [
        login(),
        world(),
        items(),
        status(),
        text(),
        windows(),
        effects(),
    ]
    .concat();
    cases
        .into_iter()
        .map(|(packet, _)| packet)
        .chain([gump(&["Hi"]).into()])
        .collect()
}

fn check(cases: Vec<Case>, layouts: Layouts) {
    for (packet, notation) in cases {
        let expected = bytes(notation);
        assert_eq!(from_server(packet.clone(), layouts), expected, "{packet:?}");
        assert_eq!(read_server(&expected, layouts), Ok(Some(packet)));
    }
}

pub(crate) const MOVING: UpdateMobile = UpdateMobile {
    serial: ANN,
    body: 0x0191,
    at: AT,
    heading: Heading {
        direction: Direction::East,
        running: true,
    },
    hue: Hue(0x83EA),
    flags: MobileFlags::FEMALE,
    notoriety: Notoriety::Criminal,
};
pub(crate) const IN_BAG: ContainedItem = ContainedItem {
    serial: GEM,
    graphic: RUBY,
    amount: 3,
    x: 44,
    y: 65,
    container: BAG,
    hue: RED,
};
pub(crate) const VOICE: Voice = Voice {
    serial: ANN,
    body: 0x0191,
    kind: SpeechKind::Yell,
    hue: RED,
    font: 3,
};
const ON_GROUND: GroundItem = GroundItem {
    serial: GEM,
    graphic: RUBY,
    amount: 3,
    at: AT,
    light: 9,
    hue: RED,
    flags: ItemFlags::MOVABLE,
};
const OPEN_BAG: OpenContainer = OpenContainer {
    serial: BAG,
    gump: 0x3C,
};

fn dressed() -> ShowMobile {
    let worn = |serial, layer, hue| Equipment {
        serial,
        graphic: Graphic(0x1517),
        layer,
        hue,
    };
    let equipment = vec![
        worn(BAG, Layer::Backpack, Hue::NONE),
        worn(GEM, Layer::Shirt, RED),
    ];
    ShowMobile {
        mobile: MOVING,
        equipment,
    }
}

pub(crate) fn list(at: Point3, map: MapId, description: u32) -> CharacterList {
    let city = City {
        index: 0,
        name: "Yew".into(),
        building: "Inn".into(),
        at,
        map,
        description,
    };
    CharacterList {
        slots: vec!["Ann".into(), String::new()],
        cities: vec![city],
        flags: ListFlags::TOOLTIPS | ListFlags::CONTEXT_MENUS | ListFlags::SEVEN_SLOTS,
    }
}

fn gump(texts: &[&str]) -> Gump {
    let texts = texts.iter().map(|text| (*text).to_owned()).collect();
    let content = GumpContent::new("{ page 0 }".into(), texts).unwrap();
    Gump {
        sender: ANN,
        id: 7,
        x: 10,
        y: -1,
        content,
    }
}

#[rustfmt::skip]
fn login() -> Vec<Case> {
    let address = Ipv4Addr::new(127, 0, 0, 1);
    let shard = Shard { index: 1, name: "Moon".into(), percent_full: 9, time_zone: -2, address };
    let entry = EnterWorld { serial: ANN, body: 0x0191, at: AT, direction: Direction::South, map_width: 7168, map_height: 4096 };
    vec![
        case(LoginRefusal::AccountBlocked, "82 02"),
        case(ShardList { shards: vec![shard] }, "A8 002E 5D 0001 0001 'Moon/32 09 FE 0100007F"),
        case(Relay { address, port: 2593, key: RelayKey(0x0A0B_0C0D) }, "8C 7F000001 0A21 0A0B0C0D"),
        case(Features::STYGIAN_ABYSS | Features::MONDAINS_LEGACY, "B9 00010080"),
        case(list(AT, MapId::Trammel, 0x0010_6780), "A9 00DC 02 'Ann/60 00*60 01 00 'Yew/32 'Inn/32 000005D8 0000065C FFFFFFFB 00000001 00106780 00*4 00001028 FFFF"),
        case(CharacterListUpdate { slots: vec!["Ann".into()] }, "86 0040 01 'Ann/60"),
        case(CharacterRefusal::InvalidName, "53 0A"),
        case(DeleteRefusal::BeingPlayed, "85 02"),
        case(entry, "1B 00000102 00*4 0191 05D8 065C FFFB 04 00 FFFFFFFF 00*4 1C00 1000 00*6"),
        case(LoginComplete, "55"),
        case(Ping { number: 7 }, "73 07"),
        case(ViewRange { tiles: 18 }, "C8 12"),
        case(LogoutReply { allowed: true }, "D1 01"),
    ]
}

#[rustfmt::skip]
fn world() -> Vec<Case> {
    let direction = Direction::West;
    vec![
        case(SetMap { map: MapId::Malas }, "BF 0006 0008 03"),
        case(SetSeason { season: Season::Winter, music: 9 }, "BC 03 09"),
        case(SetWeather { kind: WeatherKind::Snow, density: 70, temperature: -5 }, "65 02 46 FB"),
        case(SetLight { darkness: 12 }, "4F 0C"),
        case(NightSight { serial: ANN, level: 25 }, "4E 00000102 19"),
        case(PoisonBar { serial: ANN, strength: 2 }, "17 000C 00000102 0001 0001 02"),
        case(SpellbookContents { serial: GEM, graphic: Graphic(0x0EFA), first_spell: 1, spells: 1 << 63 | 0x0109 }, "BF 0017 001B 0001 40000002 0EFA 0001 09 01 00*5 80"),
        case(PlacePlayer { serial: ANN, body: 0x0191, hue: RED, flags: MobileFlags::HIDDEN, at: AT, direction }, "20 00000102 0191 00 0021 80 05D8 065C 0000 06 FB"),
        case(StepRefused { sequence: 9, at: AT, direction }, "21 09 05D8 065C 06 FB"),
        case(StepAccepted { sequence: 9, notoriety: Notoriety::Murderer }, "22 09 06"),
        case(Pathfind { to: AT }, "38 05D8 065C FFFB"),
        case(MOVING, "77 00000102 0191 05D8 065C FB 82 83EA 02 04"),
        case(dressed(), "78 0029 00000102 0191 05D8 065C FB 82 83EA 02 04 40000001 1517 15 0000 40000002 1517 05 0021 00*4"),
        case(Paperdoll { serial: ANN, title: "Ann".into(), flags: PaperdollFlags::CAN_LIFT }, "88 00000102 'Ann/60 02"),
        case(MobileName { serial: ANN, name: "Ann".into() }, "98 0025 00000102 'Ann/30"),
        case(WarMode { on: true }, "72 01 00 32 00"),
    ]
}

#[rustfmt::skip]
fn items() -> Vec<Case> {
    vec![
        case(ON_GROUND, "F3 0001 00 40000002 0F13 00 0003 0003 05D8 065C FB 09 0021 20 0000"),
        case(OPEN_BAG, "24 40000001 003C 007D"),
        case(IN_BAG, "25 40000002 0F13 00 0003 002C 0041 00 40000001 0021"),
        case(ContainerContents { items: vec![IN_BAG] }, "3C 0019 0001 40000002 0F13 00 0003 002C 0041 00 40000001 0021"),
        case(CloseContainer { serial: BAG }, "BF 000D 0016 0000000C 40000001"),
        case(WornItem { serial: GEM, graphic: RUBY, layer: Layer::Ring, wearer: ANN, hue: RED }, "2E 40000002 0F13 00 08 00000102 0021"),
        case(OpenTrade { partner: ANN, own_tray: BAG, their_tray: GEM, name: "Ann".into() }, "6F 002F 00 00000102 40000001 40000002 01 'Ann/30"),
        case(TradeTicks { own_tray: BAG, own: false, theirs: true }, "6F 0010 02 40000001 00000000 00000001"),
        case(CloseTrade { own_tray: BAG }, "6F 0008 01 40000001"),
        case(PriceList { shelf: BAG, prices: vec![Price { gold: 75, name: "ruby".into() }] }, "74 0012 40000001 01 0000004B 05 'ruby/5"),
        case(SellList { vendor: ANN, items: vec![Saleable { serial: GEM, graphic: RUBY, hue: RED, amount: 3, price: 37, name: "ruby".into() }] }, "9E 001B 00000102 0001 40000002 0F13 0021 0003 0025 0004 'ruby"),
        case(CloseShop { vendor: ANN }, "3B 0008 00000102 00"),
        case(LiftRefusal::TooFar, "27 01"),
        case(DropAccepted, "29"),
        case(Remove { serial: GEM }, "1D 40000002"),
    ]
}

#[rustfmt::skip]
fn status() -> Vec<Case> {
    let gauge = Gauge::new(1, 2);
    let details = StatusDetails {
        gender: Gender::Female, strength: 3, dexterity: 4, intelligence: 5,
        stamina: Gauge::new(6, 7), mana: Gauge::new(8, 9), gold: 10, physical_resistance: -1,
        weight: Gauge::new(11, 12), race: Race::Elf, stat_cap: 225, followers: 13, max_followers: 14,
        fire_resistance: 15, cold_resistance: 16, poison_resistance: 17, energy_resistance: 18,
        luck: 19, min_damage: 20, max_damage: 21, tithing_points: 22,
    };
    let status = |details| Status { serial: ANN, name: "Ann".into(), hits: gauge, renamable: false, details };
    let (skill, level) = (Skill::Alchemy, SkillLevel { value: 305, base: 300, lock: Lock::Locked, cap: 1000 });
    vec![
        case(status(None), "11 002B 00000102 'Ann/30 0001 0002 00 00"),
        case(status(Some(details)), "11 005B 00000102 'Ann/30 0001 0002 00 05 01 0003 0004 0005 0006 0007 0008 0009 0000000A FFFF 000B 000C 02 00E1 0D 0E 000F 0010 0011 0012 0013 0014 0015 00000016"),
        case(UpdateHits { serial: ANN, hits: gauge }, "A1 00000102 0002 0001"),
        case(UpdateMana { serial: ANN, mana: gauge }, "A2 00000102 0002 0001"),
        case(UpdateStamina { serial: ANN, stamina: gauge }, "A3 00000102 0002 0001"),
        case(StatLocks { serial: ANN, strength: Lock::Locked, dexterity: Lock::Down, intelligence: Lock::Up }, "BF 000C 0019 02 00000102 00 24"),
        case(SkillList { skills: vec![SkillEntry { skill, level }] }, "3A 000F 02 0001 0131 012C 02 03E8 0000"),
        case(SkillUpdate { skill, level }, "3A 000D DF 0000 0131 012C 02 03E8"),
    ]
}

#[rustfmt::skip]
fn text() -> Vec<Case> {
    let (voice, cliloc) = (VOICE, 500_000);
    let line = |arguments: &str| TooltipLine { cliloc, arguments: arguments.into() };
    vec![
        case(Speech { voice, language: Language::ENGLISH, name: "Zoë".into(), text: "Я😀".into() }, "AE 0038 00000102 0191 09 0021 0003 'ENU/4 'Zo EB 00*27 042F D83DDE00 0000"),
        case(ClilocSpeech { voice, cliloc, name: "Ann".into(), arguments: "a\tb".into() }, "C1 0038 00000102 0191 09 0021 0003 0007A120 'Ann/30 6100 0900 6200 0000"),
        case(AffixedClilocSpeech { voice, cliloc, flags: AffixFlags::PREPEND, name: "Ann".into(), affix: "€".into(), arguments: "a".into() }, "CC 0037 00000102 0191 09 0021 0003 0007A120 01 'Ann/30 80 00 0061 0000"),
        case(Tooltip { serial: GEM, revision: 5, lines: vec![line("é"), line("")] }, "D6 0021 0001 40000002 0000 00000005 0007A120 0002 E900 0007A120 0000 00*4"),
        case(TooltipRevision { serial: GEM, revision: 5 }, "DC 40000002 00000005"),
    ]
}

#[rustfmt::skip]
fn windows() -> Vec<Case> {
    let page = BookPage { number: 2, lines: vec!["é".into(), String::new()] };
    let entry = MenuEntry { cliloc: 3_006_123, index: 4, flags: MenuFlags::DISABLED };
    vec![
        case(TargetCursor { allows_ground: true, id: 7, intent: TargetIntent::Helpful }, "6C 01 00000007 02 00*12"),
        case(CloseGump { id: 7, button: 1 }, "BF 000D 0004 00000007 00000001"),
        case(OpenBook { serial: GEM, writable: false, page_count: 20, title: "é".into(), author: "Ann".into() }, "D4 0016 40000002 01 00 0014 0003 C3A900 0004 'Ann/4"),
        case(OpenFixedBook { serial: GEM, writable: false, page_count: 20, title: "é".into(), author: "Ann".into() }, "93 40000002 00 01 0014 C3A9 00*58 'Ann/30"),
        case(BookPages { serial: GEM, pages: vec![page] }, "66 0011 40000002 0001 0002 0002 C3A900 00"),
        case(OpenBoard { board: BAG, name: "News".into() }, "71 0026 00 40000001 'News/30"),
        case(PostSummary { board: BAG, post: GEM, thread: BAG, author: "Ann".into(), subject: "é".into(), date: "now".into() }, "71 001E 01 40000001 40000002 40000001 04 'Ann/4 03 C3A900 04 'now/4"),
        case(PostText { board: BAG, post: GEM, author: "Ann".into(), subject: "é".into(), date: "é".into(), lines: vec!["é".into(), String::new()] }, "71 0024 02 40000001 40000002 04 'Ann/4 03 C3A900 02 E900 0190 0000 00 02 03 C3A900 01 00"),
        case(ContextMenu { serial: ANN, entries: vec![entry] }, "BF 0014 0014 0002 00000102 01 002DDEAB 0004 0001"),
        case(Prompt { serial: ANN, id: 7 }, "C2 0015 00000102 00000007 00*10"),
        case(HuePicker { id: 7, graphic: RUBY }, "95 00000007 0000 0F13"),
    ]
}

#[rustfmt::skip]
fn effects() -> Vec<Case> {
    let effect = Effect {
        kind: EffectKind::OnSource, source: ANN, target: GEM, graphic: RUBY, from: AT, to: Point3::new(1, 2, 3),
        speed: 4, duration: 5, fixed_direction: true, explodes: false, hue: RED, blend: 6,
    };
    vec![
        case(Combatant { target: ANN }, "AA 00000102"),
        case(Swing { attacker: ANN, target: GEM }, "2F 00 00000102 40000002"),
        case(Damage { serial: ANN, amount: 300 }, "0B 00000102 012C"),
        case(ShowDeath { serial: ANN, corpse: BAG }, "AF 00000102 40000001 00000000"),
        case(DeathScreen::DEAD, "2C 02"),
        case(CorpseClothes { corpse: BAG, clothes: vec![CorpseGarment { layer: Layer::Helm, serial: GEM }] }, "89 000D 40000001 07 40000002 00"),
        case(Sound { sound: 0x57, at: AT }, "54 01 0057 0000 05D8 065C FFFB"),
        case(Music::STOP, "6D 1FFF"),
        case(Animation { serial: ANN, action: 32, frames: 5, times: 1, backwards: true, repeats: false, delay: 2 }, "6E 00000102 0020 0005 0001 01 00 02"),
        case(effect, "C0 03 00000102 40000002 0F13 05D8 065C FB 0001 0002 03 04 05 0000 01 00 00000021 00000006"),
        case(ParticleEffect { effect, particle: 7, explosion_particle: 8, explosion_sound: 9, attached_to: ANN, body_part: 255 }, "C7 03 00000102 40000002 0F13 05D8 065C FB 0001 0002 03 04 05 0000 01 00 00000021 00000006 0007 0008 0009 00000102 FF 0000"),
    ]
}

#[test]
fn newest_layouts() {
    for cases in [
        login(),
        world(),
        items(),
        status(),
        text(),
        windows(),
        effects(),
    ] {
        check(cases, Layouts::NEWEST);
    }
}

#[test]
#[rustfmt::skip]
fn each_older_layout_ends_at_its_version() {
    check(vec![
        case(OPEN_BAG, "24 40000001 003C"),
        case(ON_GROUND, "F3 0001 00 40000002 0F13 00 0003 0003 05D8 065C FB 09 0021 20"),
    ], layouts("7.0.8.2"));
    check(items(), layouts("7.0.9.0"));

    let unplaced = list(Point3::default(), MapId::Felucca, 0);
    check(vec![case(unplaced, "A9 00C0 02 'Ann/60 00*60 01 00 'Yew/31 'Inn/31 00001028")], layouts("7.0.12.9"));
    check(login(), layouts("7.0.13.0"));

    check(vec![case(dressed(), "78 0027 00000102 0191 05D8 065C FB 82 83EA 02 04 40000001 1517 15 40000002 9517 05 0021 00*4")], layouts("7.0.33.0"));
    assert_eq!(layouts("7.0.33.1"), Layouts::NEWEST);
}

#[test]
fn a_gump_is_two_zlib_blocks_whose_first_size_counts_the_second() {
    fn block(rest: &mut &[u8]) -> Vec<u8> {
        let mut size = || u32::from_be_bytes(rest.split_off(..4).unwrap().try_into().unwrap());
        let (packed_size, plain_size) = (size() as usize - 4, size() as usize);
        let mut plain = Vec::new();
        let packed = rest.split_off(..packed_size).unwrap();
        flate2::read::ZlibDecoder::new(packed)
            .read_to_end(&mut plain)
            .unwrap();
        assert_eq!(plain.len(), plain_size);
        plain
    }

    let packet = from_server(gump(&["Hé", ""]), Layouts::NEWEST);
    assert_eq!(packet[..3], [0xDD, 0, u8::try_from(packet.len()).unwrap()]);
    assert_eq!(packet[3..19], bytes("00000102 00000007 0000000A FFFFFFFF"));
    let mut rest = &packet[19..];
    assert_eq!(block(&mut rest), b"{ page 0 }\0");
    assert_eq!(rest.split_off(..4).unwrap(), [0, 0, 0, 2]);
    assert_eq!(block(&mut rest), bytes("0002 0048 00E9 0000"));
    assert!(rest.is_empty());

    let textless = from_server(gump(&[]), Layouts::NEWEST);
    assert!(textless.ends_with(&[0; 8]));
    assert_eq!(
        read_server(&textless, Layouts::NEWEST),
        Ok(Some(gump(&[]).into()))
    );
}

#[test]
fn a_compressed_packet_is_one_padded_block() {
    let mut out = vec![0xAA];
    ServerPacket::from(Ping { number: 0 }).encode_compressed(Layouts::NEWEST, &mut out);
    // 0x73 is 01110110, 0x00 is 00, and 1101 ends the block.
    assert_eq!(out, [0xAA, 0b0111_0110, 0b0011_0100]);
}
