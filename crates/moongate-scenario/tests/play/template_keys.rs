//! Each key of an item or a mobile has an effect in play: its check passes on the root in
//! `fixtures/template-keys`, and fails once the key is taken off the template.

use std::collections::BTreeSet;
use std::fs;
use std::path::Path;
use std::sync::{Arc, LazyLock};

use moongate_client::Client;
use moongate_protocol::ServerPacket;
use moongate_scenario::{ClientId, Outcome, Root, Scenario, Verdict};
use moongate_templates::content::{Item, Mobile, Model};
use moongate_templates::{Catalog, Source};
use moongate_values::{Layer, Serial};

use crate::shard::{SECOND, Shard, at, catalog, setup};

const FIXTURE: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/../../fixtures/template-keys");
/// These are for people and for `mgctl lint`.
const NOT_FOR_PLAY: [&str; 2] = ["comment", "lint"];

/// Whether a player who watches the NPC `mobile_<key>` is shown what the key says.
type Sight = fn(&mut Shard, ClientId, Serial) -> bool;

/// The keys of mobiles whose effect a scenario cannot see.
const SIGHTS: [(&str, Sight); 9] = [
    ("body", |shard, ann, it| body(shard, ann, it) == 0xC8),
    ("gender", |shard, ann, it| body(shard, ann, it) == 0x191),
    ("race", |shard, ann, it| body(shard, ann, it) == 0x25D),
    ("skin_hue", |shard, ann, it| {
        shard.view(ann).mobile(it).unwrap().hue.0 & 0x3FFF == 0x21
    }),
    ("hair", |shard, ann, it| {
        worn(shard, ann, it, Layer::Hair).0 == 0x2FC0
    }),
    ("hair_hue", |shard, ann, it| {
        worn(shard, ann, it, Layer::Hair).1 == 0x22
    }),
    ("beard", |shard, ann, it| {
        worn(shard, ann, it, Layer::FacialHair).0 == 0x42AD
    }),
    ("beard_hue", |shard, ann, it| {
        worn(shard, ann, it, Layer::FacialHair).1 == 0x23
    }),
    ("sounds", makes_all_five_sounds),
];

/// The catalog with the keys, and the one without.
static CATALOGS: LazyLock<[Arc<Catalog>; 2]> = LazyLock::new(|| {
    let mut files = Vec::new();
    read_folder(Path::new(FIXTURE), "", &mut files);
    [false, true].map(|is_stripped| {
        let text = |path: &str, text: &str| match path {
            "templates/items/keys.toml" if is_stripped => strip("item", text),
            "templates/mobiles/keys.toml" if is_stripped => strip("mobile", text),
            _ => text.to_owned(),
        };
        let texts: Vec<_> = files.iter().map(|(path, it)| text(path, it)).collect();
        let paths = files.iter().map(|(path, _)| path.as_str());
        catalog(&Vec::from_iter(paths.zip(texts.iter().map(String::as_str))))
    })
});

fn read_folder(folder: &Path, prefix: &str, files: &mut Vec<(String, String)>) {
    for entry in fs::read_dir(folder).unwrap().map(Result::unwrap) {
        let name = format!("{prefix}{}", entry.file_name().display());
        match entry.path().is_dir() {
            true => read_folder(&entry.path(), &format!("{name}/"), files),
            false => files.push((name, fs::read_to_string(entry.path()).unwrap())),
        }
    }
}

/// Takes from each template `<kind>_<key>` that key. One cannot lack an id, so it gets another.
fn strip(kind: &str, text: &str) -> String {
    let mut file: toml::Table = text.parse().unwrap();
    for template in file[kind].as_array_mut().unwrap() {
        let template = template.as_table_mut().unwrap();
        let id = template["id"].as_str().unwrap().to_owned();
        match id.strip_prefix(&format!("{kind}_")) {
            Some("id") => template["id"] = format!("another_{kind}").into(),
            Some(key) => assert!(template.remove(key).is_some(), "{id} lacks its key"),
            None => {}
        }
    }
    file.to_string()
}

fn scenarios(kind: &str) -> Vec<Scenario> {
    let mut all = Scenario::all(&Source::directory(FIXTURE)).unwrap();
    all.retain(|it| it.name.starts_with(&format!("{kind}/")));
    all
}

fn play_with_and_without(kind: &str) {
    let [with, without] = CATALOGS.clone().map(|catalog| {
        let maps = setup(Arc::clone(&catalog), 1).maps;
        Root { catalog, maps }
    });
    let mut faults = Vec::new();
    for scenario in scenarios(kind) {
        let outcome = scenario.run(&with, None);
        if outcome.verdict != Verdict::Passed || !outcome.warnings.is_empty() {
            faults.push(format!("{}: {}", scenario.name, objection(&outcome)));
        } else if scenario.run(&without, None).verdict == Verdict::Passed {
            faults.push(format!("{}: it passes without the key too", scenario.name));
        }
    }
    assert!(faults.is_empty(), "{}", faults.join("\n"));
}

fn objection(outcome: &Outcome) -> String {
    match &outcome.verdict {
        Verdict::Failed(it) => format!("expected {}, but {}", it.expected, it.actual),
        other => format!("{other:?} {:?}", outcome.warnings),
    }
}

#[test]
fn each_key_has_a_check() {
    let keys = [("item", Item::keys()), ("mobile", Mobile::keys())];
    let keys = keys
        .iter()
        .flat_map(|(kind, keys)| keys.iter().map(move |it| (kind, it.name)));
    let wanted: BTreeSet<_> = keys
        .filter(|(_, key)| !NOT_FOR_PLAY.contains(key))
        .map(|(kind, key)| format!("{kind}/{key}"))
        .collect();
    let played = ["item", "mobile"].into_iter().flat_map(scenarios);
    let seen = SIGHTS.iter().map(|(key, _)| format!("mobile/{key}"));
    let checked: BTreeSet<_> = played.map(|it| it.name).chain(seen).collect();
    assert_eq!(
        Vec::from_iter(wanted.symmetric_difference(&checked)),
        [""; 0]
    );
}

#[test]
fn each_key_of_an_item_has_its_effect() {
    play_with_and_without("item");
}

#[test]
fn each_key_of_a_mobile_has_its_effect() {
    play_with_and_without("mobile");
}

#[test]
fn each_key_of_looks_and_sounds_reaches_the_client() {
    for (catalog, has_keys) in CATALOGS.iter().zip([true, false]) {
        let mut shard = Shard::on(Arc::clone(catalog), 1);
        let (ann, staff) = (shard.enter("Ann"), shard.staff());
        for (key, is_shown) in SIGHTS {
            shard.play(staff, |client| client.say(&format!(".spawn mobile_{key}")));
            shard
                .play(staff, |client| client.target_ground(at(1, 0)))
                .unwrap();
            let newest = shard.view(ann).others().last().unwrap().serial;
            assert_eq!(is_shown(&mut shard, ann, newest), has_keys, "{key}");
        }
    }
}

fn body(shard: &Shard, viewer: ClientId, mobile: Serial) -> u16 {
    shard.view(viewer).mobile(mobile).unwrap().body
}

/// The graphic and the hue, or 0 for both.
fn worn(shard: &Shard, viewer: ClientId, mobile: Serial, layer: Layer) -> (u16, u16) {
    let item = shard.view(viewer).worn_by(mobile, layer);
    item.map_or((0, 0), |it| (it.graphic.0, it.hue.0))
}

/// It idles, and then Ann fights it to its death.
fn makes_all_five_sounds(shard: &mut Shard, ann: ClientId, monster: Serial) -> bool {
    shard.advance(SECOND * 90);
    shard.play(ann, |client| {
        client.set_war_mode(true);
        client.attack(monster);
    });
    shard.advance(SECOND * 120);
    let packets = shard.act(ann, Client::take_packets).into_iter();
    let sounds = packets.filter_map(|packet| match packet {
        ServerPacket::Sound(it) => Some(it.sound),
        _ => None,
    });
    let sounds: BTreeSet<_> = sounds.collect();
    (0x701..=0x705).all(|it| sounds.contains(&it))
}
