use std::fs::{self, File, OpenOptions};
use std::io::{self, BufWriter, Read, Write};
use std::path::{self, Path};

use crate::error::StoreError;

/// Replaces `path` at once with a file that only its owner can read, creating its folder.
pub fn write_private(path: &Path, contents: &[u8]) -> io::Result<()> {
    if let Some(folder) = path.parent() {
        fs::create_dir_all(folder)?;
    }
    let draft = path.with_extension("new");
    let mut file = create_private(&draft)?;
    file.write_all(contents)?;
    file.sync_all()?;
    drop(file);
    rename_durably(&draft, path)
}

/// Has `fill` write a private file, which takes the name `path` once it is whole and on disk.
///
/// A file that is there is replaced only if it is empty or starts with `signature`, as an earlier
/// one of the `kind` does.
pub(crate) fn write_whole<T>(
    path: &Path,
    kind: &str,
    signature: &[u8],
    fill: impl FnOnce(&mut BufWriter<&File>) -> Result<T, StoreError>,
) -> Result<T, StoreError> {
    let disk = StoreError::disk(path);
    if !is_replaceable(path, signature).map_err(disk)? {
        let detail = format!("it exists and is not {kind}, so it is not replaced; name a new file");
        return Err(StoreError::unsuitable(path, detail));
    }
    let target = (fs::canonicalize(path).or_else(|_| path::absolute(path))).map_err(disk)?;
    let folder = target.parent().filter(|folder| folder.is_dir());
    let folder = folder.ok_or_else(|| StoreError::unsuitable(path, "its folder does not exist"))?;
    let draft = tempfile::Builder::new()
        .prefix(".moongate-")
        .tempfile_in(folder);
    let draft = draft.map_err(disk)?;
    let mut writer = BufWriter::new(draft.as_file());
    let result = fill(&mut writer)?;
    writer.flush().map_err(disk)?;
    drop(writer);
    draft.as_file().sync_all().map_err(disk)?;
    rename_durably(&draft.into_temp_path(), &target).map_err(disk)?;
    Ok(result)
}

fn is_replaceable(path: &Path, signature: &[u8]) -> io::Result<bool> {
    if !path.is_file() {
        return Ok(!path.try_exists()?);
    }
    let mut start = Vec::new();
    File::open(path)?
        .take(signature.len() as u64)
        .read_to_end(&mut start)?;
    Ok(start.is_empty() || start == signature)
}

/// An empty file at `path`, in place of any that was there. On Windows it has its folder's rights.
pub(crate) fn create_private(path: &Path) -> io::Result<File> {
    match fs::remove_file(path) {
        Err(error) if error.kind() != io::ErrorKind::NotFound => return Err(error),
        _ => {}
    }
    let mut options = OpenOptions::new();
    options.write(true).create_new(true);
    #[cfg(unix)]
    std::os::unix::fs::OpenOptionsExt::mode(&mut options, 0o600);
    options.open(path)
}

pub(crate) fn rename_durably(from: &Path, to: &Path) -> io::Result<()> {
    fs::rename(from, to)?;
    to.parent().map_or(Ok(()), sync_folder)
}

pub(crate) fn sync_folder(folder: &Path) -> io::Result<()> {
    // Windows cannot open a folder as a file, and journals its names itself.
    if cfg!(unix) {
        File::open(folder)?.sync_all()?;
    }
    Ok(())
}
