//! Random play, honest and not, with disconnects and crashes anywhere.

use std::collections::BTreeMap;
use std::sync::{Arc, LazyLock};

use moongate_client::{Client, Place as SeenPlace, View};
use moongate_protocol::{DropItem, DropPlace, Equip, Lift, ServerPacket};
use moongate_scenario::ClientId;
use moongate_templates::Catalog;
use moongate_values::{Direction, Layer, MapId, Serial};
use moongate_world::{Holder, Items, Place, Spot, World};
use proptest::prelude::*;
use proptest::sample::Index;
use proptest::test_runner::RngSeed;

use crate::shard::{SECOND, START, Shard, at, catalog};

const NAMES: [&str; 2] = ["Ann", "Bob"];

static CATALOG: LazyLock<Arc<Catalog>> = LazyLock::new(|| {
    let items = "[[item]]\nid = 'tiny'\nbase_id = 'bag'\nmax_items = 2\nmax_weight = 20";
    catalog(&[("templates/items/test.toml", items)])
});

#[derive(Clone, Debug)]
enum Action {
    Lift(Index, u16),
    DropOnGround(i16, i16),
    DropOnto(Index),
    DropInto(Index),
    Equip,
    /// Lifts an item if need be, and drops it on the other player.
    Offer(Index),
    Tick(bool),
    CancelTrade,
    Open(Index),
    Step(u8),
    /// A lift, a drop and an equip that no honest client would send.
    Forge(Index, Index),
    Garbage(Vec<u8>),
    Disconnect,
    Crash,
    Stall(bool),
}

fn action() -> impl Strategy<Value = Action> {
    let amount = prop_oneof![0..3_u16, Just(32_768), Just(u16::MAX), any::<u16>()];
    prop_oneof![
        12 => (any::<Index>(), amount).prop_map(|(item, amount)| Action::Lift(item, amount)),
        3 => (-3..=3_i16, -3..=3_i16).prop_map(|(x, y)| Action::DropOnGround(x, y)),
        6 => any::<Index>().prop_map(Action::DropOnto),
        3 => any::<Index>().prop_map(Action::DropInto),
        2 => Just(Action::Equip),
        5 => any::<Index>().prop_map(Action::Offer),
        8 => prop::bool::weighted(0.9).prop_map(Action::Tick),
        1 => Just(Action::CancelTrade),
        6 => any::<Index>().prop_map(Action::Open),
        3 => (0..8_u8).prop_map(Action::Step),
        2 => any::<(Index, Index)>().prop_map(|(item, target)| Action::Forge(item, target)),
        1 => prop::collection::vec(any::<u8>(), 1..24).prop_map(Action::Garbage),
        1 => Just(Action::Disconnect),
        1 => Just(Action::Crash),
        1 => any::<bool>().prop_map(Action::Stall),
    ]
}

fn furnished(seed: u64) -> (Shard, [ClientId; 2]) {
    let mut shard = Shard::on(Arc::clone(&CATALOG), seed);
    let players = NAMES.map(|name| shard.enter(name));
    let things = [
        "gold_coin 65535",
        "gold_coin 40000",
        "arrow 7",
        "bag",
        "bag",
        "tiny",
        "halberd",
    ];
    for (east, thing) in (0..).zip(things) {
        shard.add(thing, at(east % 3 - 1, 1));
    }
    shard.advance(SECOND);
    (shard, players)
}

/// Every item in the world with its template and amount, found by walking from the roots.
fn census(world: &World) -> Vec<(Serial, String, u16)> {
    let lying = world
        .items_near(Spot::new(MapId::Trammel, START), 200)
        .map(|(id, _)| id);
    let carriers = world.all_characters().map(|(id, _)| Holder::Mobile(id));
    let roots: Vec<_> = lying
        .chain(carriers.flat_map(|it| world.contents(it).to_vec()))
        .collect();
    let inside = roots
        .iter()
        .flat_map(|id| world.descendants(Holder::Item(*id)).map(|it| it.0));
    let all = inside
        .chain(roots.iter().copied())
        .map(|id| (id, world.item(id).unwrap()))
        .filter(|(_, item)| !item.nature.is_tray());
    all.map(|(id, item)| {
        (
            id.serial(),
            world.template_id(&item.nature).to_owned(),
            item.amount,
        )
    })
    .collect()
}

fn totals(shard: &Shard) -> BTreeMap<String, u32> {
    let mut totals = BTreeMap::new();
    for (_, template, amount) in shard.inspect(census) {
        *totals.entry(template).or_default() += u32::from(amount);
    }
    totals
}

/// The two sides of a player's trade window.
fn trays(view: &View) -> Vec<Serial> {
    let trade = view.trade.iter();
    trade.flat_map(|it| [it.own_tray, it.their_tray]).collect()
}

fn perform(shard: &mut Shard, [player, other]: [ClientId; 2], action: &Action) {
    let (view, me) = (shard.view(player), shard.serial(player));
    let targets: Vec<_> = view.items().map(|item| item.serial).collect();
    let mut seen = targets.clone();
    seen.retain(|item| !trays(view).contains(item));
    let (partner, is_trading) = (shard.serial(other), view.trade.is_some());
    let held = view.held.map(|held| held.item.serial);
    let all: Vec<_> = shard
        .inspect(census)
        .into_iter()
        .map(|item| item.0)
        .chain(trays(view))
        .collect();
    match (action, held) {
        (Action::Lift(item, amount), None) => {
            shard.play(player, |client| client.lift_some(*item.get(&seen), *amount));
        }
        (Action::DropOnGround(x, y), Some(held)) => {
            shard.play(player, |client| client.drop_on_ground(held, at(*x, *y)));
        }
        (Action::DropOnto(target), Some(held)) => {
            shard.play(player, |client| client.drop_onto(held, *target.get(&seen)));
        }
        (Action::DropInto(target), Some(held)) => {
            shard.play(player, |client| {
                client.drop_into(held, *target.get(&targets), 70, 70)
            });
        }
        (Action::Equip, Some(held)) => shard.play(player, |client| client.equip(held, Layer::Helm)),
        (Action::Offer(_), Some(held)) => {
            shard.play(player, |client| client.drop_onto(held, partner))
        }
        (Action::Offer(item), None) => shard.move_onto(player, *item.get(&seen), partner),
        (Action::Tick(accepted), _) if is_trading => {
            shard.advance(SECOND);
            shard
                .play(player, |client| client.accept_trade(*accepted))
                .unwrap();
        }
        (Action::CancelTrade, _) if is_trading => shard.play(player, Client::cancel_trade).unwrap(),
        (Action::Open(item), _) => {
            shard.play(player, |client| client.double_click(*item.get(&seen)))
        }
        (Action::Step(direction), _) => {
            shard.act(player, |client| {
                client.run(Direction::from_number(*direction).unwrap(), 1)
            });
            shard.advance(SECOND / 2);
        }
        (Action::Forge(item, target), None) => shard.play(player, |client| {
            let (item, place) = (*item.get(&all), DropPlace::Onto(*target.get(&all)));
            client.send(Lift { item, amount: 5 });
            client.send(DropItem { item, place });
            client.send(Equip {
                item,
                layer: Layer::Helm,
                wearer: me,
            });
        }),
        (Action::Garbage(bytes), _) => {
            shard.play(player, |client| client.send_bytes(bytes));
            shard.disconnect(player);
        }
        (Action::Disconnect, _) => shard.disconnect(player),
        (Action::Crash, _) => shard.crash(SECOND),
        (Action::Stall(is_stalled), _) => shard.stall_disk(*is_stalled),
        _ => {}
    }
}

/// What a client shows on the ground, on mobiles and in open containers is what the server has.
fn assert_in_step(shard: &Shard, player: ClientId) {
    let view = shard.view(player);
    let is_open = |it: Serial| view.open_containers.contains_key(&it) || trays(view).contains(&it);
    let is_current = |place: SeenPlace| match place {
        SeenPlace::Inside { container, .. } => is_open(container),
        SeenPlace::Worn { layer, .. } => layer != Layer::Hair,
        SeenPlace::Ground(_) => true,
    };
    for seen in view.items().filter(|item| is_current(item.place)) {
        let item = shard
            .item(seen.serial)
            .unwrap_or_else(|| panic!("{seen:?} is a phantom"));
        assert!(!matches!(item.place, Place::Held(..)), "{seen:?} is held");
        assert_eq!(
            (seen.amount, seen.place.holder()),
            (item.amount, shard.holder_of(seen.serial))
        );
    }
    for (serial, ..) in shard.inspect(census) {
        let is_due = match shard.holder_of(serial) {
            Some(holder) => is_open(holder),
            None => {
                shard
                    .lies_at(serial)
                    .unwrap()
                    .distance(shard.client(player).me().at)
                    <= 18
            }
        };
        assert!(
            !is_due || view.item(serial).is_some(),
            "{serial} is not shown"
        );
    }
}

/// Both screens show the same trade, or none; and trays exist only while they do.
fn assert_one_trade(shard: &Shard, players: [ClientId; 2]) {
    let [anns, bobs] = players.map(|player| shard.view(player).trade.as_ref());
    assert_eq!(
        anns.map(|it| (it.own_tray, it.own_tick, it.their_tray, it.their_tick)),
        bobs.map(|it| (it.their_tray, it.their_tick, it.own_tray, it.own_tick)),
    );
    let trays = shard.inspect(|world| {
        let items = world.unordered_items();
        items.filter(|(_, item)| item.nature.is_tray()).count()
    });
    assert_eq!(trays, anns.map_or(0, |_| 2));
}

fn run(seed: u64, actions: &[(bool, Action)]) -> Vec<Vec<ServerPacket>> {
    let (mut shard, mut players) = furnished(seed);
    let expected = totals(&shard);
    for (is_bob, action) in actions {
        let [ann, bob] = players;
        perform(
            &mut shard,
            if *is_bob { [bob, ann] } else { [ann, bob] },
            action,
        );
        assert_eq!(shard.inspect(World::verify), [""; 0]);
        assert_eq!(totals(&shard), expected);
        for (player, name) in players.iter_mut().zip(NAMES) {
            if !shard.is_connected(*player) {
                *player = shard.enter(name);
            }
            assert_in_step(&shard, *player);
        }
        assert_one_trade(&shard, players);
    }
    players
        .map(|player| shard.act(player, Client::take_packets))
        .into()
}

fn config(cases: u32) -> ProptestConfig {
    ProptestConfig {
        cases,
        rng_seed: RngSeed::Fixed(1997),
        failure_persistence: None,
        ..ProptestConfig::default()
    }
}

proptest! {
    #![proptest_config(config(60))]

    #[test]
    fn nothing_is_doubled_or_lost_and_clients_stay_in_step(
        seed in any::<u64>(),
        actions in prop::collection::vec((any::<bool>(), action()), 1..120),
    ) {
        run(seed, &actions);
    }
}

proptest! {
    #![proptest_config(config(4))]

    #[test]
    fn the_same_inputs_give_the_same_packets(
        seed in any::<u64>(),
        actions in prop::collection::vec((any::<bool>(), action()), 60),
    ) {
        prop_assert_eq!(run(seed, &actions), run(seed, &actions));
    }
}
