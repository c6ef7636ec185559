use moongate_client::Client;
use moongate_scenario::ClientId;
use moongate_values::AccessLevel;

use crate::shard::{PASSWORD, SECOND, Shard};

fn come(shard: &mut Shard, name: &str, address: &str) -> ClientId {
    let id = shard.join(Client::new(name, PASSWORD), address.parse().unwrap());
    shard.act(id, |client| client.enter(name));
    id
}

#[test]
fn a_ban_sends_a_block_away_outlasts_a_crash_and_can_be_lifted() {
    let mut shard = Shard::new();
    let [ann, bob] = [("Ann", "192.0.2.9"), ("Bob", "192.0.3.9")]
        .map(|(name, from)| come(&mut shard, name, from));
    shard
        .console("address ban 192.0.2.77/24 spam and eggs")
        .unwrap()
        .unwrap();
    assert_eq!([ann, bob].map(|id| shard.is_connected(id)), [false, true]);
    shard.console("address ban bob").unwrap().unwrap();
    assert!(!shard.is_connected(bob));

    shard.advance(SECOND);
    shard.crash(SECOND);
    let list = shard.console("address list").unwrap().unwrap();
    assert_eq!(list.trim_end(), "192.0.2.0/24  spam and eggs\n192.0.3.9");
    let cy = come(&mut shard, "Cyril", "::ffff:192.0.2.200");
    assert!(!shard.is_connected(cy));

    shard
        .console("address unban 192.0.2.200")
        .unwrap()
        .unwrap_err();
    shard
        .console("address unban 192.0.2.0/24")
        .unwrap()
        .unwrap();
    let cy = come(&mut shard, "Cyril", "192.0.2.200");
    assert!(shard.client(cy).is_in_world());
}

#[test]
fn a_ban_on_oneself_on_nonsense_or_by_a_game_master_is_refused() {
    let mut shard = Shard::new();
    let (admin, keeper) = (
        shard.enter_as("Ada", AccessLevel::Administrator),
        shard.staff(),
    );
    shard.play(admin, |client| client.say(".address ban 0.0.0.0/0"));
    shard.play(admin, |client| client.say(".address ban 192.0.2.300"));
    shard.play(keeper, |client| client.say(".address ban 192.0.2.3"));
    assert_eq!(
        shard.console("address list").unwrap().unwrap(),
        "No address is banned."
    );
}
