//! Writes small client folders.

use std::fs;
use std::path::PathBuf;

use moongate_maps::{ClientFileError, ClientFiles, Map, MapSpec};
use moongate_values::{Graphic, MapId, TileFlags};
use tempfile::TempDir;

pub(crate) const SMALL: MapSpec = MapSpec::new(MapId::Felucca, 0, 24, 16);
pub(crate) const ARCHIVE: &str = "map0LegacyMUL.uop";
pub(crate) const WALL: Graphic = Graphic(0x64);
pub(crate) const ROBE: Graphic = Graphic(0x1F03);
pub(crate) const GRASS_TEXTURE: u8 = 7;
/// Where [`archive`] puts its first table, and that table's one row.
pub(crate) const TABLE: usize = 32;
pub(crate) const ROW: usize = TABLE + 12;
/// The hashes of `build/map0legacymul/00000000.dat` and the next two names.
const PART_HASHES: [u64; 3] = [
    0xDBB7_AFA4_33A3_764B,
    0xAB25_A3A1_0840_B756,
    0xED50_4677_74AF_75E7,
];

pub(crate) struct Install(pub(crate) TempDir);

impl Install {
    /// A [`SMALL`] map of level grass with a wall at (10, 3).
    pub(crate) fn new() -> Self {
        let install = Self(TempDir::new().unwrap());
        install.write("tiledata.mul", &tile_data(8, 0x4000));
        install.write("map0.mul", &terrain(SMALL, |_, _| (3, 0)));
        install.write_statics(0, 6, 2, &[(WALL.0, 2, 3, 0)]);
        install
    }

    /// The same, with its terrain in an archive.
    pub(crate) fn archived() -> Self {
        let install = Self::new();
        install.write(
            ARCHIVE,
            &archive(&fs::read(install.path("map0.mul")).unwrap()),
        );
        install.write("MainMisc.uop", b"");
        install
    }

    pub(crate) fn path(&self, name: &str) -> PathBuf {
        self.0.path().join(name)
    }

    pub(crate) fn write(&self, name: &str, bytes: &[u8]) {
        fs::write(self.path(name), bytes).unwrap();
    }

    pub(crate) fn remove(&self, name: &str) {
        fs::remove_file(self.path(name)).unwrap();
    }

    /// Cuts a file short, or pads it with zeros.
    pub(crate) fn resize(&self, name: &str, length: u64) {
        let file = fs::File::options().write(true).open(self.path(name));
        file.unwrap().set_len(length).unwrap();
    }

    pub(crate) fn patch(&self, name: &str, offset: usize, patch: &[u8]) {
        let mut bytes = fs::read(self.path(name)).unwrap();
        bytes[offset..][..patch.len()].copy_from_slice(patch);
        self.write(name, &bytes);
    }

    /// Statics in one block only, each given as graphic, `x` and `y` within the block, and `z`.
    pub(crate) fn write_statics(
        &self,
        index: u8,
        blocks: usize,
        block: usize,
        statics: &[(u16, u8, u8, i8)],
    ) {
        let mut data = vec![0; 7];
        for &(graphic, x, y, z) in statics {
            data.extend(graphic.to_le_bytes());
            data.extend([x, y, z.cast_unsigned(), 0, 0]);
        }
        let mut entries = vec![[0xFF; 12].to_vec(); blocks];
        entries[block] = [word(7), word(data.len() - 7), word(0)].concat();
        self.write(&format!("staidx{index}.mul"), &entries.concat());
        self.write(&format!("statics{index}.mul"), &data);
    }

    pub(crate) fn open(&self) -> Result<ClientFiles, ClientFileError> {
        ClientFiles::open(self.0.path())
    }

    pub(crate) fn load(&self, spec: MapSpec) -> Result<Map, ClientFileError> {
        Ok(self
            .open()?
            .load_maps([spec])?
            .get(spec.id)
            .unwrap()
            .clone())
    }
}

pub(crate) fn word(number: usize) -> [u8; 4] {
    u32::try_from(number).unwrap().to_le_bytes()
}

pub(crate) fn tile_data(flag_bytes: usize, items: usize) -> Vec<u8> {
    let mut out = Vec::new();
    let mut record = |number: usize, flags: TileFlags, fields: &[u8], length: usize| {
        if number.is_multiple_of(32) {
            out.extend([0xEE; 4]);
        }
        out.extend(&flags.0.to_le_bytes()[..flag_bytes]);
        out.extend(fields);
        out.extend_from_slice(&[0; 33][fields.len()..length]);
    };
    for number in 0..0x4000 {
        match number {
            3 => record(number, TileFlags(0), &[GRASS_TEXTURE], 22),
            0xA8 => record(number, TileFlags::WET | TileFlags::IMPASSABLE, &[], 22),
            _ => record(number, TileFlags(0), &[], 22),
        }
    }
    let item = |weight, layer, height, name: &[u8]| {
        [&[weight, layer][..], &[9; 10], &[height], name].concat()
    };
    for number in 0..items {
        match number {
            0x64 => record(
                number,
                TileFlags::IMPASSABLE,
                &item(255, 5, 20, b"wall\0junk"),
                33,
            ),
            0x1F03 => record(
                number,
                TileFlags::WEARABLE,
                &item(3, 22, 1, b"robe of twenty bytes"),
                33,
            ),
            _ => record(number, TileFlags(0), &[], 33),
        }
    }
    out
}

/// `land` gives the graphic and `z` of each tile.
pub(crate) fn terrain(spec: MapSpec, land: impl Fn(u16, u16) -> (u16, i8)) -> Vec<u8> {
    let mut out = Vec::new();
    for west in (0..spec.width).step_by(8) {
        for north in (0..spec.height).step_by(8) {
            out.extend([0xEE; 4]);
            for cell in 0..64 {
                let (graphic, z) = land(west + cell % 8, north + cell / 8);
                out.extend(graphic.to_le_bytes());
                out.push(z.cast_unsigned());
            }
        }
    }
    out
}

/// Map 0 with the spare block that real archives end in: one table for each part, last part first.
pub(crate) fn archive(terrain: &[u8]) -> Vec<u8> {
    let padded = [terrain, &[0; 196]].concat();
    let long = |number: usize| (number as u64).to_le_bytes();
    let mut out = [&b"MYP\0"[..], &[0; 8], &long(TABLE), &[0; 12]].concat();
    for (number, part) in padded.chunks(4096 * 196).enumerate().rev() {
        let start = out.len() + 12 + 2 * 34;
        let next = if number == 0 {
            0
        } else {
            start + 5 + part.len()
        };
        out.extend([&word(2)[..], &long(next), &long(start)].concat());
        out.extend([word(5), word(part.len()), word(part.len())].concat());
        out.extend(PART_HASHES[number].to_le_bytes());
        // The rest of the row, an unused row and the part's own header.
        out.extend([0; 6 + 34 + 5]);
        out.extend(part);
    }
    out
}
