//! Reading a client's folder.

mod error;
mod folder;
mod statics;
mod terrain;
mod textures;
mod tile_data;
mod uop;

use std::fmt;
use std::path::Path;
use std::sync::Arc;

use moongate_values::{TileFlags, TileTable};

pub use error::{ClientFileError, FileProblem};
use folder::Folder;
use terrain::TerrainFile;

use crate::grid::blocks_along;
use crate::shapes::Shapes;
use crate::{Map, MapSpec, Maps};

/// The data files of an Ultima Online client.
pub struct ClientFiles {
    folder: Folder,
    tiles: TileTable,
    shapes: Arc<Shapes>,
}

impl ClientFiles {
    /// Lists the folder and reads its tile data. File names may be in any letter case.
    pub fn open(dir: impl AsRef<Path>) -> Result<Self, ClientFileError> {
        let folder = Folder::list(dir.as_ref())?;
        let (tiles, land) = tile_data::read(&folder)?;
        let shapes = Arc::new(Shapes::new(&tiles, land));
        Ok(Self {
            folder,
            tiles,
            shapes,
        })
    }

    /// What the client knows of each item graphic.
    pub fn tile_table(&self) -> &TileTable {
        &self.tiles
    }

    /// The flags of a land graphic.
    pub fn land_flags(&self, graphic: u16) -> TileFlags {
        self.shapes.land(graphic).flags
    }

    /// Reads the terrain and statics of each map into memory. No file stays open.
    pub fn load_maps(
        &self,
        specs: impl IntoIterator<Item = MapSpec>,
    ) -> Result<Maps, ClientFileError> {
        let mut loaded = Maps::default();
        for spec in specs {
            let map = self.load_map(spec, &loaded)?;
            loaded.maps.insert(spec.id, map);
        }
        // Only the web console needs them, and it can do without.
        loaded.radar = self.radar_colours().unwrap_or_default();
        Ok(loaded)
    }

    /// The entries of `radarcol.mul`, with five bits for each of red, green and blue.
    pub fn radar_colours(&self) -> Result<Vec<u16>, ClientFileError> {
        let bytes = self.folder.open("radarcol.mul")?.read_all(1 << 20)?;
        let entries = bytes.as_chunks().0.iter();
        Ok(entries.map(|entry| u16::from_le_bytes(*entry)).collect())
    }

    fn load_map(&self, spec: MapSpec, loaded: &Maps) -> Result<Map, ClientFileError> {
        // Old clients have no files for Trammel and draw it from Felucca's.
        let terrain_index = match spec.file_index {
            1 if !TerrainFile::exists(&self.folder, 1) => 0,
            index => index,
        };
        let statics_index = match terrain_index {
            1 if !statics::exist(&self.folder, 1) => 0,
            index => index,
        };
        let file = TerrainFile::open(&self.folder, terrain_index)?;
        let (width, height) = (file.width_for(spec)?, spec.height);
        let blocks = blocks_along(width) * blocks_along(height);
        let mut earlier = loaded.maps.values();
        let twin = earlier.find(|map| (map.width, map.height) == (width, height));
        Ok(Map {
            width,
            height,
            terrain: file.read(blocks, twin.map(|map| &map.terrain))?,
            statics: statics::read(&self.folder, statics_index, blocks)?,
            shapes: Arc::clone(&self.shapes),
        })
    }
}

impl fmt::Debug for ClientFiles {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "ClientFiles({:?})", self.folder.path())
    }
}

/// The `N` bytes at `offset` of a record whose length is already checked.
fn field<const N: usize>(record: &[u8], offset: usize) -> [u8; N] {
    *record[offset..]
        .first_chunk()
        .expect("a field lies within its record")
}
