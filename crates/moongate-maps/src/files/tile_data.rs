//! `tiledata.mul`: the land records, then the item records, in groups of 32 behind a header.

use std::ops::RangeInclusive;

use moongate_values::{Graphic, Layer, TileFacts, TileFlags, TileTable};

use super::folder::Folder;
use super::textures::Textures;
use super::{ClientFileError, field};
use crate::shapes::{LAND_GRAPHICS, LandShape};

const MAX_BYTES: u64 = 16 << 20;
const GROUP_HEADER: usize = 4;
const GROUP_RECORDS: usize = 32;
const LAND_GROUPS: usize = LAND_GRAPHICS as usize / GROUP_RECORDS;
/// The oldest clients have 0x4000 item graphics and the newest 0x10000.
const ITEM_GROUPS: RangeInclusive<usize> = 512..=2048;

pub(super) fn read(folder: &Folder) -> Result<(TileTable, Vec<LandShape>), ClientFileError> {
    let file = folder.open("tiledata.mul")?;
    let bytes = file.read_all(MAX_BYTES)?;
    let mut layouts = [Layout::FROM_7_0_9, Layout::BEFORE_7_0_9].into_iter();
    let Some(layout) = layouts.find(|layout| layout.fits(bytes.len())) else {
        let length = bytes.len();
        return Err(file.damaged(format!("{length} bytes fit neither layout of tile data")));
    };
    let (land, items) = bytes.split_at(layout.land_bytes());

    let textures = Textures::read(folder)?;
    let land = layout
        .records(land, Layout::LAND_FIELDS)
        .map(|(flags, fields)| {
            let texture = u16::from_le_bytes(field(fields, 0));
            let is_still_water = texture == 0 && flags.has(TileFlags::WET);
            let slopes = !is_still_water && textures.has(texture);
            LandShape { flags, slopes }
        });

    let mut tiles = TileTable::default();
    for (graphic, (flags, fields)) in (0..=u16::MAX).zip(layout.records(items, Layout::ITEM_FIELDS))
    {
        tiles.insert(Graphic(graphic), item_facts(flags, fields));
    }
    Ok((tiles, land.collect()))
}

fn item_facts(flags: TileFlags, fields: &[u8]) -> TileFacts {
    let name = fields[13..].split(|byte| *byte == 0).next();
    let mut facts = TileFacts::default();
    facts.name = String::from_utf8_lossy(name.unwrap_or_default())
        .trim()
        .to_owned();
    facts.flags = flags;
    facts.weight = fields[0];
    // For other items the same byte holds unrelated things, such as the shape of a light.
    if flags.has(TileFlags::WEARABLE) {
        facts.layer = Layer::from_number(fields[1]).unwrap_or_default();
    }
    facts.height = fields[12];
    facts
}

/// The layouts differ only in the width of the flags that open each record.
#[derive(Clone, Copy)]
struct Layout {
    flag_bytes: usize,
}

impl Layout {
    const BEFORE_7_0_9: Self = Self { flag_bytes: 4 };
    const FROM_7_0_9: Self = Self { flag_bytes: 8 };
    const LAND_FIELDS: usize = 22;
    const ITEM_FIELDS: usize = 33;

    fn group_bytes(self, fields: usize) -> usize {
        GROUP_HEADER + GROUP_RECORDS * (self.flag_bytes + fields)
    }

    fn land_bytes(self) -> usize {
        LAND_GROUPS * self.group_bytes(Self::LAND_FIELDS)
    }

    fn fits(self, length: usize) -> bool {
        let group = self.group_bytes(Self::ITEM_FIELDS);
        let items = length.saturating_sub(self.land_bytes());
        items.is_multiple_of(group) && ITEM_GROUPS.contains(&(items / group))
    }

    fn records(self, bytes: &[u8], fields: usize) -> impl Iterator<Item = (TileFlags, &[u8])> {
        bytes
            .chunks_exact(self.group_bytes(fields))
            .flat_map(move |group| group[GROUP_HEADER..].chunks_exact(self.flag_bytes + fields))
            .map(move |record| {
                let (stored, fields) = record.split_at(self.flag_bytes);
                let mut flags = [0; 8];
                flags[..self.flag_bytes].copy_from_slice(stored);
                (TileFlags(u64::from_le_bytes(flags)), fields)
            })
    }
}
