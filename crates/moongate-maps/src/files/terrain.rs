//! `mapN.mul`, and `mapNLegacyMUL.uop`, which holds the same blocks cut into parts.

use std::sync::Arc;

use super::folder::{DataFile, Folder};
use super::{ClientFileError, FileProblem, uop};
use crate::MapSpec;
use crate::grid::{LandBlock, Terrain, blocks_along};

/// Four unused bytes, then the cells.
const BLOCK_BYTES: usize = 4 + size_of::<LandBlock>();
const PART_BLOCKS: usize = 4096;
const PART_BYTES: u64 = (PART_BLOCKS * BLOCK_BYTES) as u64;
/// Felucca and Trammel grew eastwards with Mondain's Legacy.
const BRITANNIA_WIDTHS: [u16; 2] = [6144, 7168];

pub(super) struct TerrainFile {
    file: DataFile,
    /// Where each run of [`PART_BLOCKS`] starts, in an archive.
    parts: Option<Vec<u64>>,
    blocks: u64,
}

impl TerrainFile {
    pub(super) fn exists(folder: &Folder, index: u8) -> bool {
        let is_empty =
            |path: &std::path::PathBuf| path.metadata().is_ok_and(|file| file.len() == 0);
        let mut found = names(index)
            .into_iter()
            .filter_map(|name| folder.find(&name));
        found.any(|path| !is_empty(path))
    }

    pub(super) fn open(folder: &Folder, index: u8) -> Result<Self, ClientFileError> {
        let [mul, archive] = names(index);
        let has = |name: &str| folder.find(name).is_some();
        // `MainMisc.uop` is how ClassicUO tells that archives have replaced the MUL files.
        if has(&archive) && (has("MainMisc.uop") || !has(&mul)) {
            return Self::from_archive(folder.open(&archive)?, index);
        }
        if !has(&mul) {
            return Err(folder.error(&mul, FileProblem::MissingMap(index)));
        }
        let file = folder.open(&mul)?;
        Ok(Self {
            blocks: file.length() / BLOCK_BYTES as u64,
            parts: None,
            file,
        })
    }

    fn from_archive(file: DataFile, index: u8) -> Result<Self, ClientFileError> {
        let archive = uop::Archive::read(&file)?;
        let (mut parts, mut bytes) = (Vec::new(), 0);
        let name = |part: usize| format!("build/map{index}legacymul/{part:08}.dat");
        while let Some(entry) = archive.find(&name(parts.len())) {
            let part = parts.len();
            if entry.compressed {
                return Err(
                    file.damaged(format!("part {part} is compressed, which no client reads"))
                );
            }
            if entry.length > PART_BYTES || bytes != part as u64 * PART_BYTES {
                return Err(file.damaged(format!("its parts are not {PART_BYTES} bytes each")));
            }
            file.check_holds(entry.offset, entry.length)?;
            parts.push(entry.offset);
            bytes += entry.length;
        }
        if parts.is_empty() {
            return Err(file.damaged(format!("it holds no terrain for map {index}")));
        }
        Ok(Self {
            file,
            parts: Some(parts),
            blocks: bytes / BLOCK_BYTES as u64,
        })
    }

    /// The width that the map has with this file, if the file suits the map.
    pub(super) fn width_for(&self, spec: MapSpec) -> Result<u16, ClientFileError> {
        let column = blocks_along(spec.height) as u64;
        // Archives, and files unpacked from them, end in a spare block: count whole columns.
        let holds = |width| self.blocks.checked_div(column) == Some(blocks_along(width) as u64);
        if holds(spec.width) {
            return Ok(spec.width);
        }
        let is_britannia = spec.file_index <= 1 && BRITANNIA_WIDTHS.contains(&spec.width);
        match BRITANNIA_WIDTHS.into_iter().find(|width| holds(*width)) {
            Some(width) if is_britannia => Ok(width.min(spec.width)),
            _ => Err(self.file.error(FileProblem::WrongSize {
                map: spec.id,
                width: spec.width,
                height: spec.height,
                found: self.blocks,
                needed: blocks_along(spec.width) as u64 * column,
            })),
        }
    }

    /// Reads the first `count` blocks. One that repeats the last, or equals its counterpart in
    /// `twin` as most of Trammel does in Felucca, takes no memory of its own.
    pub(super) fn read(
        &self,
        count: usize,
        twin: Option<&Terrain>,
    ) -> Result<Terrain, ClientFileError> {
        let mut blocks: Vec<Arc<LandBlock>> = Vec::with_capacity(count);
        let mut buffer = vec![0; count.min(PART_BLOCKS) * BLOCK_BYTES];
        for part in 0..count.div_ceil(PART_BLOCKS) {
            let offset = match &self.parts {
                Some(parts) => parts[part],
                None => part as u64 * PART_BYTES,
            };
            buffer.truncate((count - blocks.len()) * BLOCK_BYTES);
            self.file.read_at(offset, &mut buffer)?;
            for [_, _, _, _, cells @ ..] in buffer.as_chunks::<BLOCK_BYTES>().0 {
                let counterpart = twin.and_then(|twin| twin.blocks.get(blocks.len()));
                let block = match (blocks.last(), counterpart) {
                    (Some(same), _) | (_, Some(same)) if **same == *cells => Arc::clone(same),
                    _ => Arc::new(*cells),
                };
                blocks.push(block);
            }
        }
        Ok(Terrain { blocks })
    }
}

fn names(index: u8) -> [String; 2] {
    [
        format!("map{index}.mul"),
        format!("map{index}LegacyMUL.uop"),
    ]
}
