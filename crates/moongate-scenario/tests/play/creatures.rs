//! NPCs, fighting and dying.

mod behaviour;
mod careers;
mod combat;
mod conduct;
mod death;
mod dialogue;
mod effects;
mod enchantments;
mod guards;
mod healing;
mod hooks;
mod locks;
mod magery;
mod murder;
mod pets;
mod potions;
mod practice;
mod riding;
mod skills;
mod stables;
mod staff;
mod vitals;

use moongate_scenario::ClientId;
use moongate_values::{Point3, Serial};
use moongate_world::{Mobile, MobileId};

use crate::scripts::stage_with;
use crate::shard::Shard;

/// A `dummy` has no script, no skill and no damage; a `puppet` has the script under test.
const MOBILES: &str = "
[[mobile]]
id = 'dummy'
name = 'a dummy'
body = 0x11
hits = 1000
damage = 0
[[mobile]]
id = 'puppet'
base_id = 'dummy'
script_id = 'puppet'
[[mobile]]
id = 'brute'
name = 'a brute'
body = 0x11
hits = 40
dexterity = 50
damage = 4
notoriety = 'murderer'
fame = 1500
karma = -1500
gold = 30
carve = 'brute'
script_id = 'monster'
skills = { wrestling = 50, tactics = 50 }
sounds = { hurt = 0x1B3, death = 0x1B4 }
[[mobile]]
id = 'villager'
name = 'Tam'
title = 'the cooper'
race = 'human'
equipment = [{ items = ['robe'] }, { items = ['magic_bag'] }]
[[mobile]]
id = 'hare'
body = 0xCD
hits = 500
script_id = 'scared_animal'
[[mobile]]
id = 'fish'
body = 0x97
movement = 'water'
[[mobile]]
id = 'spy'
body = 0x11
visibility = 'game_master'
[[mobile]]
id = 'saint'
body = 0x190
notoriety = 'invulnerable'
";

const CARVES: &str = "[[carve]]\nid = 'brute'\nentries = [{ item = 'feather', amount = 3 }]";

/// A shard with Ann on it, and no NPCs but those that a story spawns.
fn arena() -> (Shard, ClientId) {
    arena_with("", &[])
}

fn arena_with(puppet: &str, others: &[(&str, &str)]) -> (Shard, ClientId) {
    let puppet = format!("puppet = {{}}\n{puppet}");
    let files = [
        ("templates/mobiles/test.toml", MOBILES),
        ("templates/carves/test.toml", CARVES),
        ("scripts/mobiles/puppet.lua", &puppet),
    ];
    stage_with(
        "function thing.on_create() note('on_create') end",
        &[&files, others].concat(),
    )
}

impl Shard {
    /// Makes an NPC, which is the global `it` to scripts.
    fn spawn(&mut self, template: &str, Point3 { x, y, z }: Point3) -> Serial {
        self.lua(&format!(
            "npc.spawn('{template}', 1, {x}, {y}, {z}, function(serial) it = serial end)"
        ));
        Serial(self.lua("it").parse().unwrap())
    }

    /// A mobile as the server has it.
    fn mobile(&self, serial: Serial) -> Option<Mobile> {
        self.inspect(|world| world.mobile(MobileId::from_serial(serial)?).cloned())
    }

    /// Another player, who is the global `bob` to scripts.
    fn enter_bob(&mut self) -> ClientId {
        let bob = self.enter("Bob");
        self.lua(&format!("bob = {}", self.serial(bob)));
        bob
    }

    fn is_ghost(&self, id: ClientId) -> bool {
        self.mobile(self.serial(id)).unwrap().is_dead()
    }

    /// Presses the first button of the newest gump: the one that says yes.
    fn agree(&mut self, id: ClientId) {
        self.play(id, |client| client.press(1)).unwrap();
    }

    fn hits(&self, serial: Serial) -> u16 {
        self.mobile(serial).map_or(0, |it| it.pools.hits)
    }

    fn place_of(&self, serial: Serial) -> Point3 {
        self.mobile(serial).unwrap().spot().point
    }

    /// The newest corpse that a client shows.
    fn corpse(&self, id: ClientId) -> Serial {
        let corpses = self
            .view(id)
            .ground_items()
            .filter(|it| it.graphic.0 == 0x2006);
        corpses.map(|it| it.serial).max().unwrap()
    }

    /// Makes Ann strong enough for anything, and has her hold this alone.
    fn arm(&mut self, template: &str) {
        self.lua(
            "mobile.set_stats(ann, { strength = 100, hits = 100, dexterity = 100, stamina = 100 })",
        );
        self.lua(&format!("weapon = item.give(ann, '{template}')"));
        assert_eq!(self.lua("item.equip(weapon, ann)"), "true");
    }

    /// Takes Ann's starting weapon and shield off.
    fn disarm(&mut self, ann: ClientId) {
        use moongate_values::Layer::{OneHanded, TwoHanded};
        let backpack = self.open_backpack(ann);
        for hand in [OneHanded, TwoHanded] {
            if let Some(held) = self.view(ann).worn(hand).map(|it| it.serial) {
                self.move_onto(ann, held, backpack);
            }
        }
    }
}
