use std::time::Duration;

use moongate_scenario::ClientId;
use moongate_values::Notoriety;

use super::{arena, arena_with};
use crate::shard::{MINUTE, SECOND, Shard};

impl Shard {
    /// Ann kills Bob, who is raised. Returns how many reports he is offered.
    fn slay_bob(&mut self, bob: ClientId) -> usize {
        self.lua("combat.harm(bob, 999, ann)");
        self.advance(SECOND * 3);
        assert_eq!(self.view(bob).gumps.len(), 0);
        self.advance(SECOND);
        self.lua("mobile.resurrect(bob)");
        self.view(bob).gumps.len()
    }
}

#[test]
fn five_reports_make_a_murderer_and_one_killer_is_reported_once_in_ten_minutes() {
    let (mut shard, ann) = arena();
    let (bob, killer) = (shard.enter_bob(), shard.serial(ann));
    assert_eq!(shard.slay_bob(bob), 1);
    shard.play(bob, |client| client.press(0)).unwrap();
    assert_eq!(shard.lua("mobile.murders(ann).kills"), "0");

    for _ in 0..5 {
        assert_eq!(shard.lua("mobile.is_murderer(ann)"), "false");
        assert_eq!(shard.slay_bob(bob), 1);
        shard.agree(bob);
        assert_eq!(shard.slay_bob(bob), 0);
        shard.advance(MINUTE * 10);
    }
    assert_eq!(
        shard.view(bob).mobile(killer).unwrap().notoriety,
        Notoriety::Murderer
    );
    assert!(shard.view(ann).heard("known as a murderer"));
    shard.commit_and_crash();
    assert_eq!(
        shard.lua(&format!(
            "mobile.murders({killer}), mobile.stats({killer}).karma"
        )),
        "{kills=5 short_term=5} -5000"
    );
}

#[test]
fn a_killer_who_has_logged_out_is_reported_all_the_same() {
    let (mut shard, ann) = arena();
    let bob = shard.enter_bob();
    shard.lua("combat.harm(bob, 999, ann)");
    shard.disconnect(ann);
    shard.advance(SECOND * 4);
    shard.agree(bob);
    assert_eq!(shard.lua("mobile.murders(ann).kills"), "1");
}

#[test]
fn no_lawful_attack_and_no_old_one_can_be_reported() {
    let (mut shard, _) = arena();
    let bob = shard.enter_bob();
    shard.lua("mobile.set_criminal(bob, true)");
    assert_eq!(shard.slay_bob(bob), 0);

    shard.lua("combat.aggress(ann, bob)");
    shard.advance(MINUTE * 2);
    shard.lua("mobile.kill(bob)");
    shard.advance(SECOND * 5);
    assert_eq!(shard.view(bob).gumps.len(), 0);
}

#[test]
fn whoever_started_a_fight_cannot_make_a_murderer_of_the_other_by_backing_off() {
    let (mut shard, ann) = arena();
    let bob = shard.enter_bob();
    shard.lua("mobile.set_murders(ann, 5) combat.attack(bob, ann) combat.stop(bob)");
    assert_eq!(shard.client(bob).me().notoriety, Notoriety::Innocent);
    assert_eq!(shard.slay_bob(bob), 0);
    assert!(!shard.view(ann).heard("crime") && shard.lua("mobile.criminal(ann)") == "false");
}

#[test]
fn murders_fade_one_by_one_while_playing_and_while_the_shard_is_down() {
    let settings = "[ultima.murder]\nshort_term_hours = 1\nlong_term_hours = 2";
    let (mut shard, ann) = arena_with("", &[("config/moongate.toml", settings)]);
    let murders = format!("mobile.murders({})", shard.serial(ann));
    shard.lua("mobile.set_murders(ann, 6, 6)");
    shard.advance(SECOND);
    shard.crash(Duration::from_mins(239));
    let ann = shard.enter("Ann");
    assert_eq!(shard.lua(&murders), "{kills=5 short_term=3}");
    assert_eq!(shard.client(ann).me().notoriety, Notoriety::Murderer);
    shard.advance(MINUTE);
    assert_eq!(shard.lua(&murders), "{kills=4 short_term=2}");
    assert_eq!(shard.client(ann).me().notoriety, Notoriety::Innocent);
}
