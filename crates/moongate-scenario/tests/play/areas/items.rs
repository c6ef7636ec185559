use moongate_scenario::ClientId;
use moongate_values::{Layer, Serial};
use moongate_world::Place;

use super::{ITEMS, MOBILES, by_the_glade};
use crate::scripts::stage_with;
use crate::shard::{MINUTE, SECOND, Shard, at};

const THINGS: (&str, &str) = (
    ITEMS,
    "item = [
    { id = 'band', item_id = 0x108A, name = 'band', movable = true, weight = 0, layer = 'ring', layers = ['neck', 'earrings'] },
    { id = 'hoop', base_id = 'band', name = 'hoop' },
    { id = 'loop', base_id = 'band', name = 'loop' },
    { id = 'glowing', base_id = 'band', name = 'halo', glow = true, magic = true, material = 'bone' },
    { id = 'druids', base_id = 'band', name = 'torc', classes = ['druid', 'monk'] },
    { id = 'rod', base_id = 'stone', kind = 'wand', action_description = 'Sparks fly.', hum = true },
    { id = 'brook', item_id = 0x1870, movable = false, kind = 'audio', action_description = 'Water murmurs.' },
    { id = 'oak', item_id = 0x1870, name = 'an oak', movable = false, kind = 'tree' },
    { id = 'crag', item_id = 0x1870, name = 'a crag', movable = false, kind = 'rock', tags = { seconds = 60 } },
]",
);

fn wear(shard: &mut Shard, id: ClientId, item: Serial, layer: Layer) -> Option<Layer> {
    shard.open_backpack(id);
    shard.play(id, |client| client.lift(item));
    shard.play(id, |client| client.equip(item, layer));
    match shard.item(item)?.place {
        Place::Worn(_, layer) => Some(layer),
        _ => None,
    }
}

fn touch(shard: &mut Shard, id: ClientId, item: Serial) -> Vec<String> {
    shard.lines_from(id, |shard| {
        shard.play(id, |client| client.double_click(item))
    })
}

#[test]
fn an_item_goes_on_the_wished_or_the_first_free_of_its_layers() {
    let (mut shard, ann) = by_the_glade("", &[THINGS]);
    let wishes = [
        ("band", Layer::Earrings),
        ("glowing", Layer::Helm),
        ("hoop", Layer::Ring),
        ("loop", Layer::Ring),
    ];
    let worn = wishes.map(|(template, wished)| {
        let band = shard.hand_ann(template, 1);
        wear(&mut shard, ann, band, wished)
    });
    assert_eq!(
        worn,
        [
            Some(Layer::Earrings),
            Some(Layer::Ring),
            Some(Layer::Neck),
            None
        ]
    );
}

#[test]
fn the_command_wear_reaches_the_other_layers_under_the_same_rules() {
    let (mut shard, ann) = by_the_glade("", &[THINGS]);
    let items = ["band", "hoop", "loop", "druids"].map(|it| shard.hand_ann(it, 1));
    for line in [".wear band", ".wear the hoop on earrings", ".wear LOOP"] {
        assert_eq!(shard.lines_after(ann, line), [""; 0]);
    }
    for (line, answer) in [
        (".wear torc", "Your class cannot use that."),
        (".wear crown", "You see no such thing here."),
        (".wear torc on nose", ".wear ITEM [on LAYER]"),
    ] {
        assert!(
            shard.lines_after(ann, line).concat().contains(answer),
            "{line}"
        );
    }
    let layers = items.map(|item| match shard.item(item).unwrap().place {
        Place::Worn(_, layer) => layer,
        Place::Inside(..) => Layer::Backpack,
        other => panic!("{other:?}"),
    });
    assert_eq!(
        layers,
        [Layer::Ring, Layer::Earrings, Layer::Neck, Layer::Backpack]
    );
}

#[test]
fn a_class_is_barred_from_an_item_or_from_its_flags() {
    let (mut shard, ann) = by_the_glade("", &[THINGS]);
    let [glowing, druids, rod] = ["glowing", "druids", "rod"].map(|it| shard.hand_ann(it, 1));
    shard.make_ann_a("barbarian");
    for item in [glowing, druids] {
        assert_eq!(wear(&mut shard, ann, item, Layer::Ring), None);
        assert_eq!(shard.last_message(ann), "Your class cannot use that.");
    }
    assert_eq!(touch(&mut shard, ann, rod), ["Your class cannot use that."]);
    shard.make_ann_a("druid");
    for item in [glowing, druids] {
        assert!(wear(&mut shard, ann, item, Layer::Ring).is_some());
    }
    assert_eq!(
        shard.tooltip(ann, glowing),
        ["halo", "Material: bone", "Magic", "Glowing"]
    );
    assert_eq!(
        shard.tooltip(ann, druids),
        ["torc", "Only for: druid, monk"]
    );
}

#[test]
fn a_wands_action_text_comes_before_its_script() {
    let script = "function thing.on_use(_, user) mobile.message(user, 'Bang.') end";
    let (mut shard, ann) = stage_with(script, &[THINGS]);
    let rod = shard.lay("rod", (1, 0));
    assert_eq!(touch(&mut shard, ann, rod), ["Sparks fly.", "Bang."]);
}

#[test]
fn an_audio_item_is_heard_now_and_then_by_those_near_it() {
    let (mut shard, ann) = by_the_glade("", &[THINGS]);
    shard.lay("brook", (-9, 0));
    let murmurs = |shard: &mut Shard| {
        let lines = shard.lines_from(ann, |shard| shard.advance(2 * MINUTE));
        lines.iter().filter(|it| *it == "Water murmurs.").count()
    };
    assert_eq!(murmurs(&mut shard), 0);
    shard.run_to(ann, at(-1, 0));
    assert!((3..=6).contains(&murmurs(&mut shard)));
}

#[test]
fn a_druid_travels_between_the_trees_that_they_have_touched() {
    let (mut shard, ann) = by_the_glade("", &[THINGS]);
    let (first, second) = (shard.lay("oak", (4, 0)), shard.lay("oak", (-7, 0)));
    shard.run_to(ann, at(3, 0));
    assert_eq!(touch(&mut shard, ann, first), ["It does not answer you."]);
    shard.make_ann_a("druid");
    assert_eq!(touch(&mut shard, ann, first)[1], "You know no other tree.");
    shard.run_to(ann, at(-6, 0));
    touch(&mut shard, ann, second);
    shard.run_to(ann, at(-3, 0));
    shard.play(ann, |client| client.press(1)).unwrap();
    assert_eq!(shard.client(ann).me().at, at(-3, 0));
    shard.run_to(ann, at(-6, 0));
    touch(&mut shard, ann, second);
    shard.play(ann, |client| client.press(1)).unwrap();
    assert!(shard.client(ann).me().at.distance(at(4, 0)) <= 1);
}

#[test]
fn a_woken_rock_follows_its_druid_fights_their_foe_and_crumbles() {
    let foe = "mobile = [{ id = 'dummy', name = 'a dummy', body = 0x11, hits = 5000, damage = 0, notoriety = 'enemy' }]";
    let (mut shard, ann) = by_the_glade("", &[THINGS, (MOBILES, foe)]);
    let (crag, other) = (shard.lay("crag", (1, 0)), shard.lay("crag", (0, 1)));
    assert_eq!(touch(&mut shard, ann, crag), ["It does not answer you."]);
    shard.make_ann_a("druid");
    assert_eq!(
        touch(&mut shard, ann, crag)[0],
        "The rock wakes, and follows you."
    );
    assert_eq!(
        touch(&mut shard, ann, other),
        ["A rock follows you already."]
    );
    shard.run_to(ann, at(-8, 3));
    shard.advance(10 * SECOND);
    let follower = shard
        .view(ann)
        .others()
        .next()
        .map(|it| (it.serial, it.at))
        .unwrap();
    assert!(follower.1.distance(at(-8, 3)) <= 2);

    let dummy = shard.call_up("dummy", (-8, 4));
    shard.play(ann, |client| client.attack(dummy));
    shard.advance(2 * SECOND);
    assert_eq!(
        shard.lua(&format!("combat.target({}) == {dummy}", follower.0)),
        "true"
    );
    shard.lua(&format!("npc.delete({dummy})"));
    shard.advance(MINUTE);
    assert_eq!(shard.view(ann).others().count(), 0);
    shard.run_to(ann, at(0, 0));
    assert_eq!(
        touch(&mut shard, ann, crag),
        ["The rock sleeps too deeply."]
    );
}
