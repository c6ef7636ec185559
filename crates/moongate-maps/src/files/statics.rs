//! `staticsN.mul`, and `staidxN.mul`, which says where in it each block's statics are.

use moongate_values::Graphic;

use super::folder::Folder;
use super::{ClientFileError, field};
use crate::grid::{Static, Statics};

const MAX_BYTES: u64 = 512 << 20;
/// Ten times Felucca's. Index entries may overlap, so the file's size alone sets no bound.
const MAX_STATICS: u64 = 32_000_000;
/// The client reads no more of a block than this.
const BLOCK_STATICS: usize = 1024;
const ENTRY_BYTES: usize = 12;
const RECORD_BYTES: usize = 7;

pub(super) fn exist(folder: &Folder, index: u8) -> bool {
    names(index).iter().any(|name| folder.find(name).is_some())
}

pub(super) fn read(folder: &Folder, index: u8, blocks: usize) -> Result<Statics, ClientFileError> {
    let [index_name, data_name] = names(index);
    let (index_file, data_file) = (folder.open(&index_name)?, folder.open(&data_name)?);
    let mut entries = vec![0; blocks * ENTRY_BYTES];
    index_file.read_at(0, &mut entries)?;
    let data = data_file.read_all(MAX_BYTES)?;

    let mut stored = Vec::new();
    for (block, entry) in entries.as_chunks::<ENTRY_BYTES>().0.iter().enumerate() {
        let [offset, length] = [0, 4].map(|at| u32::from_le_bytes(field(entry, at)));
        // ClassicUO takes offset 0 for "none" too, so to players those statics do not exist.
        if matches!(offset, 0 | u32::MAX) || matches!(length, 0 | u32::MAX) {
            continue;
        }
        let bytes = data
            .get(offset as usize..)
            .and_then(|rest| rest.get(..length as usize));
        let Some(bytes) = bytes else {
            return Err(data_file.damaged(format!(
                "it ends at byte {}, but {} puts {length} bytes at byte {offset} for block {block}, \
                 so one of the two is cut short or from another client",
                data.len(),
                index_file.name(),
            )));
        };
        let (records, _) = bytes.as_chunks::<RECORD_BYTES>();
        stored.push((block, &records[..records.len().min(BLOCK_STATICS)]));
    }
    if stored
        .iter()
        .map(|(_, records)| records.len() as u64)
        .sum::<u64>()
        > MAX_STATICS
    {
        return Err(index_file.damaged(format!("it lists over {MAX_STATICS} statics")));
    }

    let mut statics = Statics::default();
    let mut parsed = Vec::new();
    // Last block first, so that the table of blocks is sized once.
    for (block, records) in stored.into_iter().rev() {
        parsed.clear();
        parsed.extend(records.iter().filter_map(parse));
        statics.set_block(block, &mut parsed);
    }
    Ok(statics)
}

/// `None` for the blank and misplaced records that map editors leave and clients skip.
fn parse(&[low, high, x, y, z, ..]: &[u8; RECORD_BYTES]) -> Option<Static> {
    let graphic = u16::from_le_bytes([low, high]);
    (!matches!(graphic, 0 | u16::MAX) && x < 8 && y < 8).then(|| Static {
        graphic: Graphic(graphic),
        cell: y * 8 + x,
        z: z.cast_signed(),
    })
}

fn names(index: u8) -> [String; 2] {
    [format!("staidx{index}.mul"), format!("statics{index}.mul")]
}
