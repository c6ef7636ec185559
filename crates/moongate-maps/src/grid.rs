//! Terrain and statics in memory, in the client's blocks of 8 by 8 tiles.

use std::sync::Arc;

use moongate_values::{Graphic, Point3};

use crate::Land;
use crate::shapes::LAND_GRAPHICS;

pub(crate) const BLOCK_SIDE: u16 = 8;

/// Where a tile is stored. Blocks run down each column; cells run along each row of a block.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Address {
    block: usize,
    cell: u8,
}

impl Address {
    pub(crate) fn new(x: u16, y: u16, map_height: u16) -> Self {
        let column_start = usize::from(x / BLOCK_SIDE) * blocks_along(map_height);
        Self {
            block: column_start + usize::from(y / BLOCK_SIDE),
            cell: (y % BLOCK_SIDE * BLOCK_SIDE + x % BLOCK_SIDE).to_le_bytes()[0],
        }
    }
}

pub(crate) fn blocks_along(tiles: u16) -> usize {
    usize::from(tiles.div_ceil(BLOCK_SIDE))
}

/// 64 cells as the files hold them: the graphic's two bytes, then `z`.
pub(crate) type LandBlock = [u8; 192];

/// Equal blocks may share their memory. Past the last block lies level grass.
#[derive(Clone, Default)]
pub(crate) struct Terrain {
    pub(crate) blocks: Vec<Arc<LandBlock>>,
}

impl Terrain {
    const LEVEL: Land = Land::new(Land::GRASS, 0);

    pub(crate) fn get(&self, at: Address) -> Land {
        let Some(block) = self.blocks.get(at.block) else {
            return Self::LEVEL;
        };
        let [low, high, z] = block.as_chunks().0[usize::from(at.cell)];
        let graphic = u16::from_le_bytes([low, high]) % LAND_GRAPHICS;
        Land::new(graphic, z.cast_signed())
    }

    pub(crate) fn set(&mut self, at: Address, land: Land) {
        if at.block >= self.blocks.len() {
            let mut level = [0; _];
            level.as_chunks_mut().0.fill(cell_bytes(Self::LEVEL));
            self.blocks.resize(at.block + 1, Arc::new(level));
        }
        let block = Arc::make_mut(&mut self.blocks[at.block]);
        block.as_chunks_mut().0[usize::from(at.cell)] = cell_bytes(land);
    }
}

fn cell_bytes(land: Land) -> [u8; 3] {
    let [low, high] = land.graphic.to_le_bytes();
    [low, high, land.z.cast_unsigned()]
}

#[derive(Clone, Copy, Debug)]
pub(crate) struct Static {
    pub(crate) graphic: Graphic,
    pub(crate) cell: u8,
    pub(crate) z: i8,
}

impl Static {
    pub(crate) fn point(self, block: usize, map_height: u16) -> Point3 {
        let per_column = blocks_along(map_height);
        let first_tile =
            |blocks| u16::try_from(blocks).expect("a block is on the map") * BLOCK_SIDE;
        let cell = u16::from(self.cell);
        Point3::new(
            first_tile(block / per_column) + cell % BLOCK_SIDE,
            first_tile(block % per_column) + cell / BLOCK_SIDE,
            self.z,
        )
    }
}

/// Each block is sorted by cell. Past the last block there are no statics.
#[derive(Clone, Default)]
pub(crate) struct Statics {
    blocks: Vec<Box<[Static]>>,
}

impl Statics {
    pub(crate) fn get(&self, at: Address) -> impl Iterator<Item = (Graphic, i8)> {
        let block = self.blocks.get(at.block).map_or(&[][..], |block| block);
        let first = block.partition_point(|placed| placed.cell < at.cell);
        block[first..]
            .iter()
            .take_while(move |placed| placed.cell == at.cell)
            .map(|placed| (placed.graphic, placed.z))
    }

    pub(crate) fn block(&self, block: usize) -> Option<&[Static]> {
        self.blocks.get(block).map(Box::as_ref)
    }

    pub(crate) fn add(&mut self, at: Address, graphic: Graphic, z: i8) {
        let Address { block, cell } = at;
        let mut statics = self
            .blocks
            .get(block)
            .map_or(Vec::new(), |old| old.to_vec());
        statics.push(Static { graphic, cell, z });
        self.set_block(block, &mut statics);
    }

    pub(crate) fn set_block(&mut self, block: usize, statics: &mut [Static]) {
        if block >= self.blocks.len() {
            self.blocks.resize_with(block + 1, Box::default);
        }
        statics.sort_by_key(|placed| placed.cell);
        self.blocks[block] = Box::from(&*statics);
    }
}
