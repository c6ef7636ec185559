//! The UOP archive: a chain of tables whose entries are named by a hash.

use std::collections::{BTreeMap, BTreeSet};

use super::folder::DataFile;
use super::{ClientFileError, field};

const MAGIC: [u8; 4] = *b"MYP\0";
const ROW_BYTES: usize = 34;
/// The largest real map has 113 entries, in tables of up to 1,000 rows.
const MAX_ROWS: usize = 100_000;
const MAX_TABLES: usize = 10_000;

pub(super) struct Archive {
    entries: BTreeMap<u64, Entry>,
}

#[derive(Clone, Copy)]
pub(super) struct Entry {
    pub(super) offset: u64,
    pub(super) length: u64,
    pub(super) compressed: bool,
}

impl Archive {
    pub(super) fn read(file: &DataFile) -> Result<Self, ClientFileError> {
        let mut header = [0; 20];
        file.read_at(0, &mut header)?;
        if !header.starts_with(&MAGIC) {
            return Err(file.damaged("it is not a UOP archive"));
        }
        let mut entries = BTreeMap::new();
        let mut visited = BTreeSet::new();
        let mut rows_left = MAX_ROWS;
        let mut table = u64::from_le_bytes(field(&header, 12));
        while table != 0 {
            if !visited.insert(table) {
                return Err(file.damaged("its chain of tables loops"));
            }
            let mut head = [0; 12];
            file.read_at(table, &mut head)?;
            let count = u32::from_le_bytes(field(&head, 0)) as usize;
            if count > rows_left || visited.len() > MAX_TABLES {
                return Err(file.damaged(format!(
                    "it lists over {MAX_ROWS} entries or {MAX_TABLES} tables"
                )));
            }
            rows_left -= count;
            let mut rows = vec![0; count * ROW_BYTES];
            file.read_at(table + head.len() as u64, &mut rows)?;
            entries.extend(rows.as_chunks().0.iter().filter_map(parse_row));
            table = u64::from_le_bytes(field(&head, 4));
        }
        Ok(Self { entries })
    }

    pub(super) fn find(&self, name: &str) -> Option<Entry> {
        self.entries.get(&hash(name)).copied()
    }
}

/// `None` for an unused row.
fn parse_row(row: &[u8; ROW_BYTES]) -> Option<(u64, Entry)> {
    let start = u64::from_le_bytes(field(row, 0));
    let own_header = u32::from_le_bytes(field(row, 8));
    let entry = Entry {
        offset: start.saturating_add(own_header.into()),
        length: u32::from_le_bytes(field(row, 12)).into(),
        compressed: field(row, 32) != [0, 0],
    };
    (start != 0).then_some((u64::from_le_bytes(field(row, 20)), entry))
}

/// Bob Jenkins' public-domain `hashlittle2` with zero seeds, of a name that is not empty.
fn hash(name: &str) -> u64 {
    let length = u32::try_from(name.len()).expect("entry names are short");
    let mut state = [0xDEAD_BEEF_u32.wrapping_add(length); 3];
    for (number, chunk) in name.as_bytes().chunks(12).enumerate() {
        if number > 0 {
            state = mix(state);
        }
        let mut padded = [0; 12];
        padded[..chunk.len()].copy_from_slice(chunk);
        for (word, bytes) in state.iter_mut().zip(padded.as_chunks().0) {
            *word = word.wrapping_add(u32::from_le_bytes(*bytes));
        }
    }
    let [mut a, mut b, mut c] = state;
    for bits in [14, 11, 25, 16, 4, 14, 24] {
        [a, b, c] = [b, (c ^ b).wrapping_sub(b.rotate_left(bits)), a];
    }
    // Seven rounds have moved each word one place along.
    u64::from(a) << 32 | u64::from(b)
}

fn mix([mut a, mut b, mut c]: [u32; 3]) -> [u32; 3] {
    for bits in [4, 6, 8, 16, 19, 4] {
        [a, b, c] = [
            b,
            c.wrapping_add(b),
            a.wrapping_sub(c) ^ c.rotate_left(bits),
        ];
    }
    [a, b, c]
}

#[cfg(test)]
mod tests {
    #[test]
    fn the_hash_gives_its_published_value() {
        let hash = super::hash("Four score and seven years ago");
        assert_eq!(hash, 0xCE72_26E6_1777_0551);
    }
}
