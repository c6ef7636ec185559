//! The client against a server that is scripted packet by packet.

#![allow(clippy::unwrap_used)]

mod items;
mod login;
mod sockets;
mod walking;
mod windows;

use std::iter;
use std::net::Ipv4Addr;

use moongate_client::{Client, Problem};
use moongate_protocol::*;
use moongate_values::{Direction, Graphic, Hue, Layer, Notoriety, Point3, Serial};

const ANN: Serial = Serial(1);
const BOB: Serial = Serial(2);
const PACK: Serial = Serial(0x4000_0001);
const BAG: Serial = Serial(0x4000_0002);
const GEM: Serial = Serial(0x4000_0003);
const HOME: Point3 = Point3::new(100, 100, 0);
const ENTRY: EnterWorld = EnterWorld {
    serial: ANN,
    body: 0x190,
    at: HOME,
    direction: Direction::East,
    map_width: 7168,
    map_height: 4096,
};

fn relay(port: u16) -> Relay {
    Relay {
        address: Ipv4Addr::LOCALHOST,
        port,
        key: RelayKey(77),
    }
}

fn shard_list() -> ShardList {
    let address = Ipv4Addr::LOCALHOST;
    let shard = Shard {
        index: 3,
        name: "Moon".into(),
        percent_full: 0,
        time_zone: 0,
        address,
    };
    ShardList {
        shards: vec![shard],
    }
}

fn character_list(slots: &[&str]) -> CharacterList {
    let slots = slots.iter().map(|name| (*name).to_owned()).collect();
    CharacterList {
        slots,
        cities: Vec::new(),
        flags: ListFlags::TOOLTIPS,
    }
}

fn mobile(serial: Serial, at: Point3) -> UpdateMobile {
    UpdateMobile {
        serial,
        body: 0x190,
        at,
        heading: Direction::North.into(),
        hue: Hue::NONE,
        flags: MobileFlags::empty(),
        notoriety: Notoriety::Innocent,
    }
}

fn wearing(serial: Serial, items: &[(Serial, Layer)]) -> ShowMobile {
    let worn = |&(serial, layer)| Equipment {
        serial,
        graphic: Graphic(1),
        layer,
        hue: Hue::NONE,
    };
    ShowMobile {
        mobile: mobile(serial, HOME),
        equipment: items.iter().map(worn).collect(),
    }
}

/// Sends a packet as the client's current connection carries it.
fn tell(client: &mut Client, packet: impl Into<ServerPacket>) {
    let (layouts, mut bytes) = (client.version().layouts(), Vec::new());
    match client.stage() {
        moongate_client::Stage::Login => packet.into().encode(layouts, &mut bytes),
        _ => packet.into().encode_compressed(layouts, &mut bytes),
    }
    client.receive(&bytes).unwrap();
}

fn sent_to(mut decoder: ClientDecoder, client: &mut Client) -> Vec<ClientPacket> {
    decoder.feed(&client.take_outgoing());
    let packets = iter::from_fn(|| decoder.next_packet().unwrap()).collect();
    assert_eq!(decoder.pending(), 0);
    packets
}

fn sent(client: &mut Client) -> Vec<ClientPacket> {
    sent_to(ClientDecoder::past_opening(), client)
}

fn problems(client: &Client) -> Vec<Problem> {
    client
        .view()
        .warnings
        .iter()
        .map(|warning| warning.problem)
        .collect()
}

fn at_list(slots: &[&str]) -> Client {
    let mut client = Client::new("ann", "secret");
    tell(&mut client, relay(2593));
    client.take_relay().unwrap();
    tell(&mut client, character_list(slots));
    client.take_outgoing();
    client
}

/// Ann, at home, facing east, with a backpack.
fn in_world() -> Client {
    let mut client = at_list(&["Ann"]);
    tell(&mut client, ENTRY);
    tell(&mut client, wearing(ANN, &[(PACK, Layer::Backpack)]));
    tell(&mut client, LoginComplete);
    client.take_outgoing();
    client
}
