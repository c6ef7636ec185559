//! Which land textures exist. The client slopes only land that it has a texture to stretch over.

use super::folder::Folder;
use super::{ClientFileError, field};

const MAX_BYTES: u64 = 4 << 20;

/// `None` if the folder has no index of textures, as when only the map files were copied.
pub(super) struct Textures(Option<Vec<bool>>);

impl Textures {
    pub(super) fn read(folder: &Folder) -> Result<Self, ClientFileError> {
        let read = |name| {
            let present = folder.find(name);
            present
                .map(|_| folder.open(name)?.read_all(MAX_BYTES))
                .transpose()
        };
        let Some(index) = read("texidx.mul")? else {
            return Ok(Self(None));
        };
        let is_stored = |entry: &[u8; 12]| {
            u32::from_le_bytes(field(entry, 0)) != u32::MAX
                && i32::from_le_bytes(field(entry, 4)) > 0
        };
        let mut exists: Vec<bool> = index.as_chunks().0.iter().map(is_stored).collect();

        let substitutes = read("TexTerr.def")?.unwrap_or_default();
        for line in String::from_utf8_lossy(&substitutes).lines() {
            if let Some((texture, substitute)) = substitution(line, exists.len()) {
                exists[texture] = exists[substitute];
            }
        }
        Ok(Self(Some(exists)))
    }

    pub(super) fn has(&self, texture: u16) -> bool {
        match &self.0 {
            Some(exists) => exists.get(usize::from(texture)) == Some(&true),
            None => texture != 0,
        }
    }
}

/// Reads a line such as `7 {3, 4} 0`: texture 7 is drawn as the last one in the braces.
fn substitution(line: &str, textures: usize) -> Option<(usize, usize)> {
    let number = |text: &str| text.trim().parse().ok().filter(|number| *number < textures);
    let (texture, rest) = line.trim_start_matches('\u{FEFF}').split_once('{')?;
    let (group, _) = rest.split_once('}')?;
    Some((number(texture)?, group.rsplit([',', ' ']).find_map(number)?))
}
