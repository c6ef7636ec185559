use moongate_client::Place;

use crate::*;

fn inside(serial: Serial, container: Serial) -> ContainedItem {
    ContainedItem {
        serial,
        graphic: Graphic(1),
        amount: 9,
        x: 50,
        y: 60,
        container,
        hue: Hue::NONE,
    }
}

fn with_gem_in_pack() -> Client {
    let mut client = in_world();
    tell(
        &mut client,
        OpenContainer {
            serial: PACK,
            gump: 0x3C,
        },
    );
    let items = vec![inside(BAG, PACK), inside(GEM, PACK)];
    tell(&mut client, ContainerContents { items });
    client
}

#[test]
fn a_refused_drop_brings_the_whole_pile_back() {
    let mut client = with_gem_in_pack();
    let before = client.view().contents(PACK);
    client.lift_some(GEM, 4);
    assert_eq!(client.view().held.map(|held| held.amount), Some(4));
    assert!(!client.view().sees(GEM));
    client.drop_on_ground(GEM, HOME);
    tell(&mut client, LiftRefusal::TooFar);
    assert_eq!(client.view().contents(PACK), before);
    assert_eq!(client.view().lift_refusals, [LiftRefusal::TooFar]);
}

#[test]
fn an_item_that_has_arrived_is_not_brought_back() {
    let mut client = with_gem_in_pack();
    client.lift(GEM);
    client.drop_onto(GEM, BAG);
    let drop = DropItem {
        item: GEM,
        place: DropPlace::Onto(BAG),
    };
    assert_eq!(
        sent(&mut client),
        [
            Lift {
                item: GEM,
                amount: 9
            }
            .into(),
            drop.into()
        ]
    );
    tell(&mut client, inside(GEM, BAG));
    tell(&mut client, LiftRefusal::Silent);
    let place = client.view().item(GEM).unwrap().place;
    assert_eq!(
        place,
        Place::Inside {
            container: BAG,
            x: 50,
            y: 60
        }
    );
}

#[test]
fn an_item_in_an_unknown_container_is_a_warning() {
    let mut client = in_world();
    tell(&mut client, inside(GEM, BAG));
    assert_eq!(problems(&client), [Problem::Unknown(BAG)]);
    assert!(!client.view().sees(GEM));
}

#[test]
fn opening_a_container_or_sending_it_again_empties_it() {
    let mut client = with_gem_in_pack();
    tell(&mut client, inside(GEM, BAG));
    tell(&mut client, inside(BAG, PACK));
    assert!(!client.view().sees(GEM));
    tell(
        &mut client,
        OpenContainer {
            serial: PACK,
            gump: 0x3C,
        },
    );
    assert_eq!(client.view().contents(PACK), []);
}

#[test]
fn a_removed_container_takes_its_contents_and_its_window() {
    let mut client = with_gem_in_pack();
    tell(&mut client, Remove { serial: PACK });
    assert_eq!(client.view().items().count(), 0);
    assert!(client.view().open_containers.is_empty());
}

#[test]
fn showing_a_mobile_again_keeps_only_its_backpack() {
    let mut client = in_world();
    tell(&mut client, wearing(ANN, &[(GEM, Layer::Ring)]));
    assert_eq!(
        client.view().worn(Layer::Ring).map(|item| item.serial),
        Some(GEM)
    );
    tell(&mut client, wearing(ANN, &[]));
    assert_eq!(
        (client.view().worn(Layer::Ring), client.view().backpack()),
        (None, Some(PACK))
    );
}

#[test]
fn a_tooltip_is_asked_for_only_when_its_revision_is_new() {
    let mut client = in_world();
    tell(
        &mut client,
        Tooltip {
            serial: PACK,
            revision: 5,
            lines: Vec::new(),
        },
    );
    tell(
        &mut client,
        TooltipRevision {
            serial: PACK,
            revision: 0x4000_0005,
        },
    );
    assert_eq!(sent(&mut client), []);
    tell(
        &mut client,
        TooltipRevision {
            serial: PACK,
            revision: 6,
        },
    );
    assert_eq!(
        sent(&mut client),
        [TooltipRequest {
            serials: vec![PACK]
        }
        .into()]
    );
}
