use super::arena;
use crate::shard::{SECOND, START, at};

#[test]
fn a_dummy_swings_for_three_seconds_even_across_a_crash_and_teaches_up_to_25() {
    let (mut shard, ann) = arena();
    shard.disarm(ann);
    shard.arm("mace");
    let [near, far] = [1, 2].map(|east| shard.add("training_dummy", at(east, 0)));
    shard.play(ann, |client| client.double_click(far));
    assert_eq!(shard.last_message(ann), "That is too far away.");

    shard.lua("mobile.set_skill(ann, 'MaceFighting', 24.5)");
    for _ in 0..60 {
        shard.play(ann, |client| client.double_click(near));
        shard.advance(SECOND * 4);
    }
    assert_eq!(shard.lua("mobile.skills(ann).mace_fighting"), "25");
    assert_eq!(shard.last_message(ann), "It has nothing more to teach you.");

    shard.lua("mobile.set_skill(ann, 'MaceFighting', 0)");
    for _ in 0..2 {
        shard.play(ann, |client| client.double_click(near));
    }
    assert_eq!(shard.last_message(ann), "Wait until it stops swinging.");
    assert_eq!(shard.seen(ann, near).unwrap().graphic.0, 0x1071);
    shard.commit_and_crash();
    shard.advance(SECOND * 3);
    assert_eq!(shard.item(near).unwrap().nature.graphic.0, 0x1070);
}

#[test]
fn a_butte_is_shot_at_from_in_front_and_gives_back_the_hits_once() {
    let (mut shard, ann) = arena();
    shard.disarm(ann);
    let butte = shard.add("archery_butte", at(-5, 0));
    shard.play(ann, |client| client.double_click(butte));
    assert_eq!(shard.last_message(ann), "You need a bow or a crossbow.");
    shard.arm("bow");
    shard.lua("mobile.set_skill(ann, 'Archery', 0) item.give(ann, 'arrow', 20)");
    for spot in [at(-1, 0), at(0, 1)] {
        shard.run_to(ann, spot);
        shard.play(ann, |client| client.double_click(butte));
        assert!(shard.last_message(ann).starts_with("Shoot from"));
    }

    shard.run_to(ann, START);
    for _ in 0..3 {
        shard.play(ann, |client| client.double_click(butte));
    }
    assert_eq!(shard.carried(ann, "arrow"), [19]);
    for _ in 0..20 {
        shard.advance(SECOND * 2);
        shard.play(ann, |client| client.double_click(butte));
    }
    assert_eq!(shard.last_message(ann), "You have nothing to shoot.");
    assert_eq!(shard.lua("mobile.skills(ann).archery >= 2"), "true");

    let journal = shard.view(ann).journal.iter();
    let hits = journal.filter(|it| it.text.starts_with("A hit")).count();
    shard.run_to(ann, at(-4, 0));
    for _ in 0..2 {
        shard.play(ann, |client| client.double_click(butte));
    }
    assert_eq!(shard.carried(ann, "arrow"), [u16::try_from(hits).unwrap()]);
}
