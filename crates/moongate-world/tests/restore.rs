//! Records that the game would never write, as a damaged or hand-made store might hold them.

#![allow(clippy::unwrap_used)]

use std::collections::BTreeMap;
use std::sync::Arc;
use std::time::Duration;

use moongate_templates::{Options, Source, load};
use moongate_values::{MapId, Point3, Serial, TileTable};
use moongate_world::records::{
    ItemRecord, MobileRecord, PlaceRecord, PropRecord, SavedWorld, SpotRecord,
};
use moongate_world::{
    ItemId, Items, Limits, Refusal, RestoreError, Restored, Spot, WallTime, World,
};
use proptest::prelude::*;
use proptest::test_runner::RngSeed;

const FIRST: u32 = 0x4000_0001;
const GROUND: PlaceRecord = PlaceRecord::Ground(SpotRecord {
    map: 0,
    x: 1,
    y: 1,
    z: 0,
});

fn id(index: u32) -> ItemId {
    ItemId::from_serial(Serial(FIRST + index)).unwrap()
}

fn inside(index: u32) -> PlaceRecord {
    let container = FIRST + index;
    PlaceRecord::Inside {
        container,
        x: 0,
        y: 0,
    }
}

fn record(place: PlaceRecord) -> ItemRecord {
    ItemRecord {
        template: "arrow".into(),
        graphic: 1,
        hue: 0,
        amount: 1,
        place,
        held_by: None,
        decays_at: None,
        rarity: None,
        loot_type: None,
        name: None,
        props: None,
    }
}

fn restore(items: impl IntoIterator<Item = ItemRecord>) -> Result<Restored, RestoreError> {
    let file = "[[item]]\nid = 'arrow'\nitem_id = 1\nstackable = true";
    let source = Source::memory([("templates/items/arrow.toml", file)]);
    let loaded = load(&source, TileTable::default(), &Options::default().partial());
    let saved = SavedWorld {
        items: (FIRST..).zip(items).collect(),
        mobiles: vec![(1, MobileRecord::default())],
        ..SavedWorld::default()
    };
    let rescue = Spot::new(MapId::Trammel, Point3::new(9, 9, 0));
    World::restore(Arc::new(loaded.catalog.unwrap()), saved, rescue)
}

#[test]
fn a_loop_of_bags_is_cut_once_and_keeps_its_contents() {
    let restored = restore([inside(1), inside(2), inside(1)].map(record)).unwrap();
    assert_eq!(restored.rescued, [id(1)]);
    assert_eq!(restored.world.count_inside(id(1)), 2);
}

#[test]
fn an_item_without_its_container_or_its_layer_is_rescued() {
    let worn = |mobile| PlaceRecord::Worn { mobile, layer: 5 };
    let mut restored = restore([inside(9), worn(2), worn(1), worn(1)].map(record)).unwrap();
    assert_eq!(restored.rescued, [id(0), id(1), id(3)]);
    assert_eq!(
        restored
            .world
            .take_changed_records(Duration::ZERO)
            .items
            .len(),
        3
    );
}

#[test]
fn a_value_from_a_newer_version_stops_the_start() {
    let unknown = ItemRecord {
        rarity: Some(99),
        ..record(GROUND)
    };
    let serial = Serial(FIRST);
    assert_eq!(restore([unknown]).err(), Some(RestoreError { serial }));
}

#[test]
fn piles_that_differ_in_a_name_or_a_prop_do_not_merge_and_are_written_as_they_were_read() {
    let poisoned = ItemRecord {
        props: Some(BTreeMap::from([("poison".into(), PropRecord::Integer(2))])),
        ..record(GROUND)
    };
    let named = ItemRecord {
        name: Some("Zoë's arrow".into()),
        ..record(GROUND)
    };
    let records = [record(GROUND), poisoned.clone(), named, poisoned.clone()];
    let mut world = restore(records).unwrap().world;
    let mut plan = world.plan(WallTime(0));
    assert_eq!(
        plan.merge(id(1), id(0), Limits::Waived),
        Err(Refusal::Unlike)
    );
    assert_eq!(
        plan.merge(id(2), id(0), Limits::Waived),
        Err(Refusal::Unlike)
    );
    assert_eq!(plan.merge(id(3), id(1), Limits::Waived), Ok(0));
    world.apply(plan.finish());
    let written = world.take_changed_records(Duration::ZERO).items;
    assert_eq!(
        written[&(FIRST + 1)].as_ref().unwrap().props,
        poisoned.props
    );
    assert_eq!(written[&(FIRST + 3)], None);
}

proptest! {
    #![proptest_config(ProptestConfig {
        cases: 200,
        rng_seed: RngSeed::Fixed(1997),
        failure_persistence: None,
        ..ProptestConfig::default()
    })]

    #[test]
    fn any_tangle_of_containers_gives_a_sound_world_with_every_item(
        // Mostly the next item, which makes long chains and long loops.
        jumps in prop::collection::vec(prop_oneof![9 => Just(1_u32), 1 => 0..60_u32], 1..50),
    ) {
        let count = u32::try_from(jumps.len()).unwrap();
        let places = (0..).zip(&jumps).map(|(index, jump)| inside((index + jump) % (count + 1)));
        let world = restore(places.map(record)).unwrap().world;
        prop_assert_eq!(world.verify(), [""; 0]);
        prop_assert_eq!(world.item_count(), jumps.len());
    }
}
