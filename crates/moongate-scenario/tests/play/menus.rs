//! No menu, button or macro of ClassicUO costs a player the connection.

use moongate_values::Serial;

use crate::shard::{SECOND, Shard};

/// What ClassicUO writes, in words of hex. `..` is the packet's length, `ME` the player's serial,
/// `'bow` is ASCII and `00*30` repeats.
const PACKETS: &[(&str, &str)] = &[
    ("use a skill", "12 .. 24 '1 20 '0 00"),
    ("use a skill of the client's own", "12 .. 24 '200 20 '0 00"),
    ("cast from a book", "12 .. 27 '4 20 '1073741825 00"),
    ("open the mage's spell book", "12 .. 43 00"),
    ("open another spell book", "12 .. 43 01"),
    ("open a door", "12 .. 58 00"),
    ("bow", "12 .. C7 'bow 00"),
    ("invoke a virtue", "12 .. F4 '1 00"),
    ("attack oneself", "05 ME"),
    ("resynchronise", "22 0000"),
    ("status", "34 ED*4 04 ME"),
    ("skills", "34 ED*4 05 ME"),
    ("skill lock", "3A .. 0039 02"),
    ("buy", "3B .. ME 02 1A 40000001 0001"),
    ("buy nothing", "3B .. ME 00"),
    ("sell", "9F .. ME 0001 40000001 0001"),
    ("sell nothing", "9F .. ME 0000"),
    ("map pin", "56 40000001 01 00 0010 0010"),
    ("cancel a cursor of its own", "6C FF 00*4 03 00*4 FF*4 00*4"),
    ("last target before any", "6C 00*18"),
    ("gold in a trade", "6F .. 03 40000001 00000005 00*4"),
    ("empty post", "71 .. 05 40000001 00*4 01 00 01 01 00"),
    ("war", "72 01 32 00 00"),
    ("peace", "72 00 32 00 00"),
    ("rename", "75 ME 'Rex 00*27"),
    ("old menu", "7D ME 00*8"),
    ("dye", "95 ME 0000 0021"),
    ("all names", "98 .. ME"),
    ("ASCII prompt", "9A .. 00*12 00"),
    ("cancel a prompt", "C2 .. 00*12 'ENU 00"),
    ("help", "9B 00*257"),
    ("next tip", "A7 0001 01"),
    ("text entry", "AC .. ME 00 00 01 0002 'a 00"),
    ("say nothing", "AD .. 00 0021 0003 'ENU 00 0000"),
    ("guild chat", "AD .. 0D 0021 0003 'ENU 00 0061 0000"),
    ("alliance chat", "AD .. 0E 0021 0003 'ENU 00 0061 0000"),
    ("virtues", "B1 .. ME 000001CD 00000001 00000001 ME 00*4"),
    ("a virtue's picture", "B1 .. ME 000001CD 0000006C"),
    ("open the chat", "B5 00*63"),
    ("chat", "B3 .. 'ENU 00 0061 0061 0000"),
    ("profile", "B8 .. 00 ME"),
    ("write a profile", "B8 .. 01 ME 0001 0001 0061"),
    ("empty a profile", "B8 .. 01 ME 0001 0000"),
    ("window size", "BF .. 0005 00000320 00000258"),
    ("party: invite", "BF .. 0006 01 00*4"),
    ("party: remove", "BF .. 0006 02 ME"),
    ("party: tell one", "BF .. 0006 03 ME 0061 0000"),
    ("party: tell all", "BF .. 0006 04 0061 0000"),
    ("party: loot", "BF .. 0006 06 01"),
    ("party: accept", "BF .. 0006 08 ME"),
    ("party: decline", "BF .. 0006 09 ME"),
    ("quest arrow", "BF .. 0007 01"),
    ("stun", "BF .. 0009"),
    ("disarm", "BF .. 000A"),
    ("no language", "BF .. 000B 00*4"),
    ("close a health bar", "BF .. 000C ME"),
    ("client type", "BF .. 000F 0A FF*4"),
    ("context menu", "BF .. 0013 ME"),
    ("stat lock", "BF .. 001A 02 02"),
    ("cast", "BF .. 001C 0002 0004"),
    ("house design", "BF .. 001E 40000001"),
    ("change race", "BF .. 002A 00*10"),
    ("bandage oneself", "BF .. 002C 40000001 ME"),
    ("fly", "BF .. 0032 0001 00*4"),
    ("steer a boat", "BF .. 0033 ME 02 02 01"),
    ("view range", "C8 05"),
    ("no tooltips", "D6 .."),
    ("weapon ability", "D7 .. ME 0019 00*4 01 0A"),
    ("last weapon", "D7 .. ME 001E 0A"),
    ("guild button", "D7 .. ME 0028 0A"),
    ("quest button", "D7 .. ME 0032 00"),
    ("equip macro", "EC .. 01 40000001"),
    ("unequip macro", "ED .. 01 0001"),
    ("party on the map", "F0 .. 00"),
    ("guild on the map", "F0 .. 01 01"),
    ("store", "FA"),
    ("contents of houses", "FB 01"),
];

fn bytes(notation: &str, me: Serial) -> Vec<u8> {
    let word = |word: &str| match word {
        ".." => vec![0; 2],
        "ME" => me.0.to_be_bytes().to_vec(),
        _ if word.starts_with('\'') => word.as_bytes()[1..].to_vec(),
        _ => {
            let (hex, times) = word.split_once('*').unwrap_or((word, "1"));
            let byte = |at| u8::from_str_radix(&hex[at..at + 2], 16).unwrap();
            Vec::from_iter((0..hex.len()).step_by(2).map(byte)).repeat(times.parse().unwrap())
        }
    };
    let mut packet: Vec<_> = notation.split(' ').flat_map(word).collect();
    if notation.contains("..") {
        let length = u16::try_from(packet.len()).unwrap();
        packet[1..3].copy_from_slice(&length.to_be_bytes());
    }
    packet
}

#[test]
fn the_living_and_the_dead_stay_connected_whatever_they_click() {
    let slay = "commands.register('slay', { level = 'Regular' }, function(me) mobile.kill(me) end)
        commands.register('state', { level = 'Regular' }, function(me)
            return mobile.is_dead(me) and 'dead' or 'alive'
        end)";
    let mut shard = Shard::with(&[("scripts/init.lua", slay)]);
    let ann = shard.enter("Ann");
    for state in ["alive", "dead"] {
        for (name, notation) in PACKETS {
            let packet = bytes(notation, shard.serial(ann));
            shard.act(ann, |client| client.send_bytes(&packet));
            shard.advance(SECOND);
            assert!(shard.is_connected(ann), "{name}");
            // A packet that was taken for a longer one would swallow this.
            let heard = shard.view(ann).journal.len();
            shard.play(ann, |client| client.say(".state"));
            assert!(shard.view(ann).journal.len() > heard, "{name}");
            assert_eq!(shard.last_message(ann), state, "{name}");
        }
        shard.play(ann, |client| client.say(".slay"));
    }
}
