use std::iter;
use std::time::Duration;

use moongate_game::Input;
use moongate_protocol::Step;
use moongate_values::Direction;

use crate::shard::{Shard, at};

#[test]
fn a_step_allocates_nothing_even_where_players_and_items_come_into_view() {
    let mut shard = Shard::with_settings("ultima.regeneration.fatigue_enabled = false");
    shard.add("gold_coin 5", at(1, 1));
    let everyone = [shard.enter("Ann"), shard.enter("Bob"), shard.staff()];
    let connections = everyone.map(|id| shard.connection(id).unwrap());
    let (mut sequence, mut sent_to_bob) = (0, 0);
    let mut there_and_back = || {
        let mut allocations = 0;
        for direction in [Direction::North, Direction::South] {
            for heading in iter::repeat_n(direction.into(), 25) {
                let step = Input::Packet(connections[0], Step { heading, sequence }.into());
                sequence = Step::sequence_after(sequence);
                let counted = shard.drive(|game, now| {
                    allocation_counter::measure(|| {
                        game.handle(now, step);
                        game.take_unsent(connections[1], |bytes| sent_to_bob += bytes.len());
                        while let Some(connection) = game.poll_unsent() {
                            game.take_unsent(connection, |_| ());
                        }
                    })
                });
                allocations += counted.count_total;
                shard.advance(Duration::from_millis(400));
            }
        }
        allocations
    };
    assert!(there_and_back() > 0, "the first walk makes room");
    assert_eq!(there_and_back(), 0);
    assert!(sent_to_bob > 70 * 10, "{sent_to_bob}");
}
