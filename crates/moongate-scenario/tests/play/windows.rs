use moongate_client::Client;
use moongate_protocol::{Gauge, MobileFlags, PaperdollFlags, SpeechKind};
use moongate_values::{Lock, Named, Skill};

use crate::shard::{START, Shard, at};

#[test]
fn a_paperdoll_has_a_title_and_only_its_owner_may_lift_from_it() {
    let mut shard = Shard::new();
    let (ann, bob) = (shard.enter("Ann"), shard.enter("Bob"));
    let serial = shard.serial(ann);
    for (viewer, can_lift) in [(ann, true), (bob, false)] {
        shard.act(viewer, |client| client.double_click(serial));
        let paperdoll = &shard.view(viewer).paperdolls[&serial];
        assert!(
            paperdoll.title.starts_with("Ann, Neophyte "),
            "{}",
            paperdoll.title
        );
        assert_eq!(paperdoll.flags.contains(PaperdollFlags::CAN_LIFT), can_lift);
    }
}

#[test]
fn others_see_a_bar_and_not_the_numbers() {
    let mut shard = Shard::new();
    let (ann, bob) = (shard.enter("Ann"), shard.enter("Bob"));
    let serial = shard.serial(ann);
    shard.act(bob, |client| client.ask_status(serial));
    assert_eq!(shard.client(ann).me().hits, Gauge::new(60, 60));
    assert_eq!(
        shard.view(bob).mobile(serial).unwrap().hits,
        Gauge::new(100, 100)
    );
}

#[test]
fn the_status_follows_gold_and_weight() {
    let mut shard = Shard::new();
    let ann = shard.enter("Ann");
    let before = shard.view(ann).status.unwrap();
    assert_eq!(before.weight.max, 250);
    let bag = shard.give(ann, "bag");
    let gold = shard.add_into("gold_coin 500", bag);
    let after = shard.view(ann).status.unwrap();
    assert_eq!(
        (after.gold, after.weight.current),
        (1500, before.weight.current + 12)
    );
    shard.move_to_ground(ann, bag, at(1, 0));
    assert_eq!(shard.view(ann).status.unwrap(), before);
    assert_eq!(shard.holder_of(gold), Some(bag));
}

#[test]
fn skills_and_their_locks_survive_a_crash() {
    let mut shard = Shard::new();
    let ann = shard.enter("Ann");
    shard.act(ann, |client| {
        client.set_skill_lock(Skill::Mining, Lock::Down)
    });
    shard.commit_and_crash();
    let ann = shard.enter("Ann");
    shard.act(ann, Client::ask_skills);
    let skills = &shard.view(ann).skills;
    assert_eq!(skills.len(), Skill::ALL.len());
    assert_eq!(
        (skills[&Skill::Tactics].value, skills[&Skill::Tactics].cap),
        (300, 1000)
    );
    assert_eq!(skills[&Skill::Mining].lock, Lock::Down);
}

#[test]
fn war_mode_shows_to_others() {
    let mut shard = Shard::new();
    let (ann, bob) = (shard.enter("Ann"), shard.enter("Bob"));
    shard.act(ann, |client| client.set_war_mode(true));
    assert!(shard.view(ann).war_mode);
    let seen = shard.view(bob).mobile(shard.serial(ann)).unwrap();
    assert!(seen.flags.contains(MobileFlags::WAR_MODE));
}

#[test]
fn a_tooltip_has_what_the_template_says() {
    let mut shard = Shard::with_items(
        r#"
        [[item]]
        id = "glaive"
        name = "old glaive"
        item_id = 0x143E
        rarity = "epic"
        loot_type = "blessed"
        weight = 7.25
        layer = "two_handed"
        two_handed_weapon = true
        damage_min = 5
        damage_max = 49
        speed = 25
        strength_required = 45"#,
    );
    let ann = shard.enter("Ann");
    let glaive = shard.add("glaive", START);
    let expected = [
        "old glaive",
        "Epic",
        "Blessed",
        "Weight: 7.25",
        "Damage: 5-49",
        "Speed: 25",
        "Strength required: 45",
        "Two-handed",
    ];
    assert_eq!(shard.tooltip(ann, glaive), expected);
    shard.act(ann, |client| client.click(glaive));
    let label = shard.view(ann).journal.last().unwrap();
    assert_eq!(
        (label.kind, label.serial, label.text.as_str()),
        (SpeechKind::Label, glaive, "old glaive")
    );
}

#[test]
fn a_tooltip_is_renewed_when_its_item_changes() {
    let mut shard = Shard::new();
    let ann = shard.enter("Ann");
    let bag = shard.give(ann, "bag");
    assert_eq!(shard.tooltip(ann, bag)[2], "Items: 0, stones: 0");
    shard.add_into("gold_coin 120", bag);
    assert_eq!(shard.known_tooltip(ann, bag)[2], "Items: 1, stones: 3");
}

#[test]
fn a_name_stays_text_in_a_tooltip() {
    let mut shard = Shard::with_items(
        "[[item]]\nid = 'odd'\nitem_id = 0x09D0\nname = \"#500 <basefont>\\tx ~1_A~\"",
    );
    let (ann, odd) = (shard.enter("Ann"), shard.add("odd", START));
    let name = &shard.tooltip(ann, odd)[0];
    assert!(name.contains("#500") && name.contains("basefont"));
    assert!(
        !name.starts_with('#') && !name.contains(['<', '>', '\t', '~']),
        "{name}"
    );
}

#[test]
fn what_a_player_cannot_see_has_no_tooltip() {
    let mut shard = Shard::new();
    let (ann, bob) = (shard.enter("Ann"), shard.enter("Bob"));
    let secret = shard.give(bob, "diamond");
    assert_eq!(shard.tooltip(ann, secret), [""; 0]);
    shard.run_to(bob, at(0, -19));
    let far = shard.serial(bob);
    assert_eq!(shard.tooltip(ann, far), [""; 0]);
}
