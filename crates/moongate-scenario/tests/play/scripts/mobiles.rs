use moongate_protocol::{EffectKind, ServerPacket};
use moongate_values::{Direction, MapId, Skill};

use super::stage;
use crate::shard::{SECOND, START, at};

#[test]
fn a_mobile_says_who_and_where_it_is_until_its_player_leaves() {
    let (mut shard, ann) = stage("");
    assert_eq!(
        shard.lua("mobile.name(ann), mobile.location(ann), mobile.notoriety(ann), mobile.is_player(ann), mobile.flags(ann), mobile.body_type(ann) == BodyType.Human"),
        "Ann {map=1 x=1496 y=1628 z=0} innocent true {frozen=false hidden=false war_mode=false} true"
    );
    let status = shard.view(ann).status.unwrap();
    assert_eq!(
        shard.lua("mobile.weight(ann), mobile.max_weight(ann)"),
        format!("{} {}", status.weight.current, status.weight.max)
    );
    assert_eq!(
        shard.lua("world.players()[1] == ann, world.is_staff(ann)"),
        "true false"
    );
    shard.disconnect(ann);
    assert_eq!(
        shard.lua(
            "mobile.name(ann), mobile.location(ann), mobile.message(ann, 'gone'), world.players()"
        ),
        "Ann nil false {}"
    );
}

#[test]
fn stats_change_whole_or_not_at_all_and_pools_stay_within_their_limits() {
    let (mut shard, ann) = stage("");
    assert_eq!(
        shard.lua("mobile.set_stats(ann, { strength = 80, hits = 999, mana = -5 })"),
        "true"
    );
    let status = shard.view(ann).status.unwrap();
    assert_eq!((status.strength, status.mana.current), (80, 0));
    assert_eq!(
        shard.lua("mobile.stats(ann).hits, mobile.set_stats(ann, mobile.stats(ann))"),
        "80 true"
    );
    assert_eq!(
        shard.lua(
            "mobile.set_stats(ann, { strength = 9, dexterity = 0 }), mobile.stats(ann).strength"
        ),
        "false 80"
    );
    shard.logged_once(&["a stat is at least 1"]);

    assert_eq!(
        shard
            .lua("mobile.set_skill(ann, 'AnimalLore', 101.2, 120), mobile.skills(ann).animal_lore"),
        "true 101.2"
    );
    assert_eq!(
        shard.lua("mobile.skill(ann, SkillType.AnimalLore)"),
        "{cap=120 lock=0 value=101.2}"
    );
    assert_eq!(shard.view(ann).skills[&Skill::AnimalLore].value, 1012);
}

#[test]
fn others_see_a_new_name_and_body_and_hear_what_is_said() {
    let (mut shard, ann) = stage("");
    let (bob, serial) = (shard.enter("Bob"), shard.serial(ann));
    shard.lua("mobile.set_name(ann, 'Zoë') mobile.set_body(ann, 17) mobile.set_hue(ann, 33) mobile.say(ann, 'Grr')");
    let seen = shard.view(bob).mobile(serial).unwrap();
    assert_eq!(
        (seen.body, seen.hue.0, shard.client(ann).me().body),
        (17, 33, 17)
    );
    assert_eq!(shard.known_tooltip(bob, serial), ["Zoë"]);
    assert_eq!(shard.last_message(bob), "Grr");
}

#[test]
fn a_frozen_player_stands_still_until_freed_and_a_teleport_changes_maps() {
    let (mut shard, ann) = stage("");
    shard.lua("mobile.set_frozen(ann, true)");
    shard.act(ann, |client| client.walk(Direction::East, 2));
    shard.advance(SECOND * 2);
    assert_eq!(shard.client(ann).me().at, START);
    shard.lua("mobile.set_frozen(ann, false) mobile.teleport(ann, 1496, 1629, 0, 'FELUCCA')");
    shard.run_to(ann, at(2, 1));
    assert_eq!(shard.view(ann).map, MapId::Felucca);
    assert_eq!(shard.lua("mobile.teleport(ann, 9000, 1, 0)"), "false");
    shard.logged_once(&["off this shard's maps"]);
}

#[test]
fn sounds_music_actions_and_effects_reach_the_client() {
    let (mut shard, ann) = stage("");
    let stone = shard.add("stone", at(3, 0));
    shard.act(ann, |client| client.take_packets());
    shard.lua(&format!(
        "mobile.play_sound(ann, 7) item.play_sound({stone}, 8) world.play_sound(1, 1496, 1644, 0, 9)
         mobile.play_music(ann, 'LBCastle') mobile.animate(ann, HumanAnimationType.Bow)
         effect.moving(ann, {stone}, EffectGraphicType.LargeFireball, {{ explodes = true }})
         effect.lightning(ann) effect.on(ann, 0x376A, {{ particle = 5005, layer = 'Waist' }})
         effect.at(1, 1496, 1629, 0, 0x3728) mobile.message_cliloc(ann, 500000)"
    ));
    let packets = shard.act(ann, |client| client.take_packets());
    let shown = packets.iter().map(|packet| match packet {
        ServerPacket::Sound(it) => format!("sound {}", it.sound),
        ServerPacket::Music(it) => format!("music {}", it.track),
        ServerPacket::Animation(it) => format!("action {}", it.action),
        ServerPacket::Effect(it) if it.kind == EffectKind::Moving => format!("to {}", it.to.x),
        ServerPacket::Effect(it) => format!("{:?}", it.kind),
        ServerPacket::ParticleEffect(it) => format!("particles on {}", it.body_part),
        ServerPacket::ClilocSpeech(it) => format!("cliloc {}", it.cliloc),
        other => panic!("{other:?}"),
    });
    assert_eq!(
        shown.collect::<Vec<_>>().join(", "),
        "sound 7, sound 8, music 13, action 32, to 1499, Lightning, particles on 3, AtPlace, cliloc 500000"
    );
    assert_eq!(shard.lua("effect.on(ann, 1, { sped = 3 })"), "false");
    shard.logged_once(&["did you mean `speed`"]);
}

#[test]
fn the_world_answers_for_its_ground_and_for_what_is_on_it() {
    let (mut shard, _) = stage("");
    let (far, near) = (shard.add("stone", at(0, 3)), shard.add("stone", at(1, 0)));
    assert_eq!(
        shard.lua("world.items_in_range(1, 1496, 1628, 3)"),
        format!("{{{} {}}}", near.0, far.0)
    );
    assert_eq!(
        shard.lua(
            "#world.mobiles_in_range(1, 1496, 1630, 2), #world.mobiles_in_range(0, 1496, 1628, 2)"
        ),
        "2 0"
    );
    assert_eq!(shard.lua("world.is_occupied(1, 1496, 1628), world.is_water(1, 1496, 1638), world.is_water(1, 1496, 1637)"), "true true false");
    assert_eq!(shard.lua("world.line_of_sight(1, 1504, 1628, 14, 1508, 1628, 14), world.line_of_sight(1, 1500, 1628, 14, 1504, 1628, 14)"), "false true");
    assert_eq!(shard.lua("world.standing_z(1, 1486, 1628, 90), world.standing_z(1, 1496, 1628, -1), world.standing_z(1, 1496, 1638, 0)"), "2 nil nil");
    assert_eq!(
        shard.lua("world.spot_beside(1, 1496, 1628, 0), world.now() // 60"),
        "{map=1 x=1496 y=1627 z=0} 31557600"
    );
}

#[test]
fn dice_and_messages_come_from_the_server() {
    let (mut shard, _) = stage("");
    assert_eq!(
        shard.lua("dice.roll('2d1+3'), dice.try_roll('d'), engine.name, localization.language()"),
        "5 nil Moongate eng"
    );
    assert_eq!(
        shard.lua("localization.get(31311, '{0}'), localization.text(31311), localization.text(1)"),
        "That is at {0}. That is at {0}. nil"
    );
    assert_eq!(shard.lua("(pcall(localization.get, 31311)), (pcall(localization.get, 1)), (pcall(dice.roll, 'd'))"), "false false false");
}
