use std::time::Duration;

use moongate_scenario::ClientId;
use moongate_values::Direction::North;
use moongate_values::{Graphic, Layer, Serial};

use super::{arena, arena_with};
use crate::shard::{SECOND, Shard, at};

fn mounted() -> (Shard, ClientId, Serial) {
    let (mut shard, ann) = arena();
    let horse = shard.give_pet("horse", at(1, 0));
    shard.play(ann, |client| client.double_click(horse));
    (shard, ann, horse)
}

impl Shard {
    /// What a client draws under a rider.
    fn mount_of(&self, rider: ClientId, viewer: ClientId) -> Option<Graphic> {
        let worn = self.view(viewer).worn_by(self.serial(rider), Layer::Mount);
        worn.map(|it| it.graphic)
    }

    fn tiles_in_four_seconds(&mut self, id: ClientId, is_running: bool) -> u16 {
        let from = self.client(id).me().at;
        self.act(id, |it| {
            if is_running {
                it.run(North, 50)
            } else {
                it.walk(North, 50)
            }
        });
        self.advance(4 * SECOND);
        let tiles = self.client(id).me().at.distance(from);
        self.advance(Duration::from_secs(20));
        tiles
    }
}

#[test]
fn a_rider_is_drawn_on_the_mount_until_dismounting() {
    let (mut shard, ann, horse) = mounted();
    let (bob, me) = (shard.enter_bob(), shard.serial(ann));
    for viewer in [ann, bob] {
        assert_eq!(shard.mount_of(ann, viewer), Some(Graphic(0x3EA0)));
        assert!(!shard.view(viewer).sees(horse));
    }
    shard.play(ann, |client| client.open_paperdoll(me));
    assert_eq!(
        (shard.lua("mobile.is_mounted(ann)"), shard.followers(ann)),
        ("true".into(), 1)
    );
    shard.run_to(ann, at(0, -5));
    shard.play(ann, |client| client.double_click(me));
    for viewer in [ann, bob] {
        assert_eq!(shard.mount_of(ann, viewer), None);
        assert_eq!(
            shard
                .view(viewer)
                .mobile(horse)
                .unwrap()
                .at
                .distance(at(0, -5)),
            1
        );
    }
}

#[test]
fn a_rider_is_twice_as_fast_and_does_not_tire() {
    let (mut shard, ann, _) = mounted();
    shard.run_to(ann, at(-20, -1));
    shard.lua("mobile.set_stats(ann, { stamina = 0 }), mobile.set_prop(ann, 'regen.stamina', 0)");
    // Each starts with the credit of a fifth of a second.
    assert_eq!(
        [true, false].map(|it| shard.tiles_in_four_seconds(ann, it)),
        [43, 22]
    );
    shard.lua("mount.dismount(ann), mobile.set_stats(ann, { stamina = 20 })");
    assert_eq!(
        [true, false].map(|it| shard.tiles_in_four_seconds(ann, it)),
        [22, 11]
    );
    assert_eq!(shard.view(ann).step_refusals, []);
}

#[test]
fn mounting_is_refused_with_its_reason() {
    let (mut shard, ann) = arena();
    let wild = shard.spawn("horse", at(0, 1));
    let [far, near, other] = [at(0, -6), at(1, 0), at(-1, 0)].map(|it| shard.give_pet("horse", it));
    shard.says(ann, "all stay");
    let mut click = |lua: &str, horse| {
        shard.lua(lua);
        shard.play(ann, |client| client.double_click(horse));
        shard.last_message(ann).to_owned()
    };
    assert_eq!(click("nil", wild), "That is not your pet.");
    assert_eq!(click("nil", far), "That is too far away.");
    assert_eq!(
        click("mobile.set_body(ann, 0x11)", near),
        "You cannot ride as you are."
    );
    click("mobile.set_body(ann, 400)", near);
    assert_eq!(click("nil", other), "You are riding already.");
}

#[test]
fn death_a_strange_body_and_the_mounts_deletion_end_a_ride() {
    let endings = [
        ("mobile.kill(ann)", true),
        ("mobile.set_body(ann, 0x11)", true),
        ("mobile.disguise(ann, { body = 0x11 }, 60)", true),
        ("npc.delete(it)", false),
    ];
    for (ending, is_horse_left) in endings {
        let (mut shard, ann, horse) = mounted();
        shard.lua(ending);
        assert_eq!(shard.mount_of(ann, ann), None, "{ending}");
        assert_eq!(shard.view(ann).sees(horse), is_horse_left, "{ending}");
        assert_eq!(shard.followers(ann), u8::from(is_horse_left), "{ending}");
    }
}

#[test]
fn a_ride_outlasts_a_log_out_and_a_crash_leaves_one_horse() {
    let (mut shard, ann, horse) = mounted();
    shard.disconnect(ann);
    shard.advance(SECOND);
    for (is_committed, is_mounted) in [(false, true), (true, false)] {
        let ann = shard.enter("Ann");
        assert!(shard.mount_of(ann, ann).is_some() && !shard.view(ann).sees(horse));
        shard.stall_disk(!is_committed);
        let me = shard.serial(ann);
        shard.play(ann, |client| client.double_click(me));
        shard.commit_and_crash();
        shard.stall_disk(false);
        let ann = shard.enter("Ann");
        assert_eq!(shard.mount_of(ann, ann).is_some(), is_mounted);
        assert_eq!(shard.view(ann).others().count(), usize::from(!is_mounted));
        shard.disconnect(ann);
    }
}

#[test]
fn the_taming_file_decides_what_is_ridden() {
    let taming = "creature = [
        { template = 'horse', min_skill = 0, mount = 0 },
        { template = 'cow', min_skill = 0, mount = 0x3EC6 },
    ]";
    let (mut shard, ann) = arena_with("", &[("data/taming.toml", taming)]);
    for (template, drawn) in [("horse", None), ("cow", Some(Graphic(0x3EC6)))] {
        let beast = shard.give_pet(template, at(1, 0));
        shard.play(ann, |client| client.double_click(beast));
        assert_eq!(shard.mount_of(ann, ann), drawn);
    }
}
