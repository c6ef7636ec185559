//! The creatures that the starter shard ships.

use moongate_values::{Graphic, Layer, Point3, Serial};

use crate::scripts::stage_with;
use crate::shard::{MINUTE, SECOND, Shard, catalog, starter_spawns};

const CORPSE: Graphic = Graphic(0x2006);
const GOLD: Graphic = Graphic(0x0EED);
const RIBS: Graphic = Graphic(0x09F1);

#[test]
fn every_region_of_britain_fills_within_ten_minutes() {
    let catalog = catalog(&starter_spawns());
    let mut shard = Shard::on(catalog.clone(), 1);
    shard.advance(MINUTE * 10 + SECOND * 11);
    // The others lie beyond the edge of the stage.
    for region in catalog.spawns().filter(|it| it.id.starts_with("britain")) {
        let answer = shard.console(&format!("spawns {}", region.id));
        let (answer, max) = (answer.unwrap().unwrap(), region.max);
        assert!(answer.contains(&format!(": {max} of {max},")), "{answer}");
    }
}

#[test]
fn a_new_character_kills_an_orc_that_hunts_it_and_loots_and_carves_it() {
    let (mut shard, ann) = stage_with("", &starter_spawns());
    let backpack = shard.open_backpack(ann);
    let sword = shard.give(ann, "longsword");
    shard.play(ann, |client| client.lift(sword));
    shard.play(ann, |client| client.equip(sword, Layer::OneHanded));
    shard.console("initial_spawn");
    shard.advance(SECOND);
    let (orc, Point3 { x, y, .. }): (Serial, _) = shard.inspect(|world| {
        let npcs = world.unordered_npcs();
        let orcs = npcs.filter(|(_, it)| it.name == "an orc");
        // The one with the fewest friends.
        let ranked = orcs.map(|(id, it)| {
            let friends = world.mobiles_near(it.spot(), 20).count();
            (friends, id.serial(), it.spot().point)
        });
        ranked.min().map(|(_, serial, at)| (serial, at)).unwrap()
    });
    shard.lua(&format!("mobile.teleport(ann, {}, {y}, 0)", x + 5));
    shard.advance(SECOND * 8);
    assert_eq!(shard.lua(&format!("combat.target({orc}) == ann")), "true");
    // She keeps up with it when it flees.
    let follow = format!(
        "local at = mobile.location({orc}) return at and mobile.teleport(ann, at.x, at.y, at.z)"
    );
    let is_slain = (0..180).any(|_| {
        shard.play(ann, |client| client.attack(orc));
        shard.advance(SECOND);
        shard.lua(&follow) == "nil"
    });
    assert!(is_slain, "{}", shard.lua("mobile.stats(ann)"));
    assert_eq!(shard.lua("mobile.stats(ann).fame > 0"), "true");

    let mut lying = shard.view(ann).ground_items();
    let corpse = lying.find(|it| it.graphic == CORPSE).unwrap().serial;
    drop(lying);
    shard.lua(&format!(
        "local at = item.location({corpse}) mobile.teleport(ann, at.x, at.y, at.z)"
    ));
    shard.play(ann, |client| client.double_click(sword));
    shard.play(ann, |client| client.target(corpse)).unwrap();
    shard.play(ann, |client| client.double_click(corpse));
    let goods = shard.view(ann).contents(corpse);
    for graphic in [GOLD, RIBS] {
        let good = goods.iter().find(|it| it.graphic == graphic).unwrap();
        shard.play(ann, |client| client.lift(good.serial));
        shard.play(ann, |client| {
            client.drop_into(good.serial, backpack, 60, 80)
        });
        assert_eq!(shard.holder_of(good.serial), Some(backpack));
    }
}
