use moongate_scenario::ClientId;
use moongate_values::Serial;

use super::arena_with;
use crate::shard::{SECOND, Shard, at};

fn stable(settings: &str) -> (Shard, ClientId) {
    let (mut shard, ann) = arena_with("", &[("config/moongate.toml", settings)]);
    shard.spawn("town_stable_keeper", at(0, 3));
    shard.spawn("town_stable_keeper", at(0, 4));
    (shard, ann)
}

impl Shard {
    fn stable(&mut self, id: ClientId, pet: Serial) -> &str {
        self.says(id, "stable");
        self.picks(id, pet);
        self.last_message(id)
    }
}

#[test]
fn pets_are_stabled_for_a_fee_and_claimed_after_a_crash() {
    let (mut shard, ann) = stable("");
    let [dog, cat, horse] = ["dog", "cat", "horse"].map(|it| shard.give_pet(it, at(1, 0)));
    for pet in [dog, cat, horse] {
        assert!(shard.stable(ann, pet).starts_with("It is in good hands."));
        assert!(!shard.view(ann).sees(pet));
    }
    assert_eq!(
        (shard.carried(ann, "gold_coin"), shard.followers(ann)),
        (vec![910], 0)
    );
    shard.commit_and_crash();
    let (ann, bob) = (shard.enter("Ann"), shard.enter("Bob"));
    shard.says(bob, "claim");
    assert_eq!(shard.last_message(bob), "I keep no pet of yours.");
    shard.says(ann, "claim my cat");
    assert_eq!(
        [dog, cat, horse].map(|it| shard.view(ann).sees(it)),
        [false, true, false]
    );
    shard.says(ann, "claim");
    assert!(shard.view(ann).sees(dog) && shard.view(ann).sees(horse));
    assert_eq!(shard.followers(ann), 3);
}

#[test]
fn a_crash_takes_back_the_fee_with_the_stabling() {
    let (mut shard, ann) = stable("");
    let dog = shard.give_pet("dog", at(1, 0));
    shard.advance(SECOND);
    shard.stall_disk(true);
    shard.stable(ann, dog);
    shard.commit_and_crash();
    shard.stall_disk(false);
    let ann = shard.enter("Ann");
    assert_eq!(
        (shard.carried(ann, "gold_coin"), shard.view(ann).sees(dog)),
        (vec![1000], true)
    );
}

#[test]
fn a_refusal_costs_nothing() {
    let (mut shard, ann) =
        stable("[ultima.stable]\nmax_pets = 1\nfee = 600\n[ultima.pets]\nmax_followers = 3");
    let (dummy, backpack) = (shard.spawn("dummy", at(2, 0)), shard.open_backpack(ann));
    let summons = Serial(
        shard
            .lua("pet.summon('cow', mobile.location(ann), 60, ann)")
            .parse()
            .unwrap(),
    );
    let [cat, dog] = ["cat", "dog"].map(|it| shard.give_pet(it, at(1, 0)));
    assert_eq!(shard.stable(ann, dummy), "That is not your pet.");
    assert_eq!(shard.stable(ann, backpack), "That is not your pet.");
    assert_eq!(
        shard.stable(ann, summons),
        "I do not keep summoned creatures."
    );
    shard.lua(&format!("combat.attack(it, {dummy})"));
    assert_eq!(shard.stable(ann, dog), "Not while the pet is in a fight.");
    shard.says(ann, "all stay");
    shard.lua(&format!("combat.stop({dummy}), npc.delete({dummy})"));
    shard.stable(ann, cat);
    assert_eq!(
        shard.stable(ann, dog),
        "I have no room for more of your pets."
    );
    shard.give_pet("pig", at(1, 1));
    shard.says(ann, "claim");
    assert_eq!(shard.last_message(ann), "You have too many followers.");
    shard.lua("npc.delete(it)");
    assert_eq!(
        shard.lua("stable.claim(ann, 1, 'dog') == StableResultType.NoSuchPet"),
        "true"
    );
    shard.says(ann, "claim");
    assert_eq!(shard.stable(ann, dog), "You do not have that much gold.");
    shard.says(ann, "stable");
    shard.run_to(ann, at(0, -12));
    shard.picks(ann, dog);
    assert_eq!(shard.last_message(ann), "That is too far away.");
    assert_eq!(
        (shard.carried(ann, "gold_coin"), shard.followers(ann)),
        (vec![400], 3)
    );
}
