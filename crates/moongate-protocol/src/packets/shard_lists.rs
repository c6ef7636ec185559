//! The query with which web sites that list shards count their players.

/// 0xF1 with a length, which later on is another packet's id.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum StatusQuery {
    Text,
    Binary,
}

/// The answer, which is never compressed.
pub struct ShardStatus<'a> {
    pub name: &'a str,
    pub uptime_seconds: u32,
    pub players: u32,
    pub items: u32,
    pub mobiles: u32,
}

impl StatusQuery {
    pub(crate) const ALL: [Self; 2] = [Self::Text, Self::Binary];

    pub(crate) fn bytes(self) -> [u8; 4] {
        [0xF1, 0, 4, if self == Self::Text { 0xFF } else { 0xFE }]
    }

    /// The field for memory, which the lists expect, is always 0.
    pub fn answer(self, status: &ShardStatus<'_>) -> Vec<u8> {
        let ShardStatus {
            uptime_seconds,
            players,
            items,
            mobiles,
            ..
        } = *status;
        if self == Self::Binary {
            let numbers = [players, items, mobiles, uptime_seconds, 0, 0].map(u32::to_be_bytes);
            return [&[0x51, 0, 27], numbers.as_flattened()].concat();
        }
        let (name, hours) = (
            status.name.replace([',', '=', '\0'], " "),
            uptime_seconds / 3600,
        );
        format!(
            "Moongate, Name={name}, Age={hours}, Clients={players}, Items={items}, \
             Chars={mobiles}, Mem=0K, Ver=2\0"
        )
        .into_bytes()
    }
}
