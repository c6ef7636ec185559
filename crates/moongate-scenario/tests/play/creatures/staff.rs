use moongate_protocol::ServerPacket;
use moongate_values::{AccessLevel, Notoriety, Serial};

use super::arena;
use crate::shard::{Shard, at};

impl Shard {
    /// Has the game master run a command on a target, and gives the answer.
    fn treat(&mut self, command: &str, target: Serial) -> String {
        let staff = self.staff();
        self.play(staff, |client| client.say(command));
        if self.view(staff).target_cursor.is_some() {
            self.play(staff, |client| client.target(target)).unwrap();
        }
        self.last_message(staff).to_owned()
    }
}

#[test]
fn fame_and_karma_give_a_title() {
    let (mut shard, ann) = arena();
    let serial = shard.serial(ann);
    for (command, title) in [
        (".karma -624", "Ann,"),
        (".karma 625", "The Decent Ann,"),
        (".fame 10000", "The Acclaimed Lord Ann,"),
        (".karma -32000", "The Terrible Lord Ann,"),
    ] {
        assert_eq!(shard.treat(command, serial), "Done.");
        shard.play(ann, |client| client.open_paperdoll(serial));
        let shown = format!("{},", shard.view(ann).paperdolls[&serial].title);
        assert!(shown.starts_with(title), "{shown}");
    }
}

#[test]
fn staff_set_what_they_name_and_a_wrong_value_gets_the_usage() {
    let (mut shard, ann) = arena();
    let serial = shard.serial(ann);
    for command in [
        ".set hits 3",
        ".set MANA 2",
        ".set stamina 1",
        ".set hunger 4",
        ".set thirst 5",
    ] {
        assert_eq!(shard.treat(command, serial), "Done.");
    }
    let it = shard.mobile(serial).unwrap();
    assert_eq!(
        (
            it.pools.hits,
            it.pools.mana,
            it.pools.stamina,
            it.hunger,
            it.thirst
        ),
        (3, 2, 1, 4, 5)
    );
    for (command, notoriety) in [
        (".set criminal on", Notoriety::Criminal),
        (".set murders 5", Notoriety::Murderer),
        (".set murders 0", Notoriety::Criminal),
        (".set criminal 0", Notoriety::Innocent),
    ] {
        shard.treat(command, serial);
        assert_eq!(shard.client(ann).me().notoriety, notoriety, "{command}");
    }
    for command in [
        ".set hunger 21",
        ".set hits -1",
        ".set luck 1",
        ".fame 32001",
        ".karma x",
        ".animate",
    ] {
        assert!(
            shard.treat(command, serial).starts_with("Usage"),
            "{command}"
        );
    }
    shard.treat(".animate 32", serial);
    let packets = shard.act(ann, |client| client.take_packets());
    assert!(
        packets
            .iter()
            .any(|it| matches!(it, ServerPacket::Animation(it) if it.action == 32))
    );
}

#[test]
fn staff_kill_and_raise_all_but_their_betters() {
    let (mut shard, ann) = arena();
    let (serial, brute) = (shard.serial(ann), shard.spawn("dummy", at(1, 0)));
    let owner = shard.enter_as("Edda", AccessLevel::Administrator);
    let refused = "That cannot be done to it.";
    assert_eq!(shard.treat(".kill", shard.serial(owner)), refused);
    shard.treat(".kill", brute);
    assert_eq!(shard.treat(".resurrect", shard.corpse(ann)), "Done.");
    assert!(shard.view(ann).mobile_named("a dummy").is_some());

    shard.treat(".kill", serial);
    assert_eq!(shard.treat(".set hits 5", serial), refused);
    assert_eq!(shard.treat(".resurrect", shard.corpse(ann)), refused);
    assert_eq!(shard.treat(".resurrect", serial), "Done.");
    assert_eq!(shard.hits(serial), 10);
}
