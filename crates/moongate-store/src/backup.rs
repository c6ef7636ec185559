//! The backup file: a signature, the store format, and a gzip stream of the records as stored.
//!
//! Each record is its kind, serial and length, then its bytes. Gzip's checksum covers them all.

use std::fs::File;
use std::io::{self, BufRead, BufReader, BufWriter, ErrorKind, Read, Write};
use std::path::{Path, PathBuf};

use flate2::Compression;
use flate2::read::GzDecoder;
use flate2::write::GzEncoder;

use crate::entry::{Counts, Entry, Kind, MAX_RECORD_BYTES, Source, Visit};
use crate::error::{Fault, StoreError};
use crate::file::{FORMAT, accept_format};
use crate::private::write_whole;

pub(crate) const SIGNATURE: &[u8] = b"Moongate backup\n";

/// Writes a private file that appears only once it is whole. It replaces nothing but a backup.
pub fn write_backup(source: impl Source, path: &Path) -> Result<Counts, StoreError> {
    let disk = StoreError::disk(path);
    write_whole(path, "a backup", SIGNATURE, |file| {
        file.write_all(&[SIGNATURE, &FORMAT.to_be_bytes()].concat())
            .map_err(disk)?;
        let mut stream = BufWriter::new(GzEncoder::new(file, Compression::fast()));
        let mut counts = Counts::default();
        source.each(&mut |entry| {
            counts.add(&entry.content);
            write_entry(&mut stream, &entry).map_err(disk)
        })?;
        let stream = stream
            .into_inner()
            .map_err(|error| disk(error.into_error()))?;
        stream.finish().map_err(disk)?;
        Ok(counts)
    })
}

fn write_entry(stream: &mut impl Write, entry: &Entry<'_>) -> io::Result<()> {
    let (kind, serial) = entry.content.key();
    let length = u32::try_from(entry.stored.len()).ok();
    let length = length.filter(|length| *length <= MAX_RECORD_BYTES);
    let length = length.ok_or_else(|| io::Error::other("a record is too large"))?;
    stream.write_all(&[kind as u8])?;
    stream.write_all(&serial.to_be_bytes())?;
    stream.write_all(&length.to_be_bytes())?;
    stream.write_all(entry.stored)
}

/// A backup that is being read. It is known to be whole only once [`Source::each`] has succeeded.
pub struct BackupFile {
    path: PathBuf,
    stream: BufReader<GzDecoder<File>>,
}

impl BackupFile {
    pub fn open(path: &Path) -> Result<Self, StoreError> {
        let mut file = File::open(path).map_err(StoreError::disk(path))?;
        let mut start = Vec::new();
        let read = (&mut file)
            .take(SIGNATURE.len() as u64)
            .read_to_end(&mut start);
        read.map_err(StoreError::disk(path))?;
        if start != SIGNATURE {
            let detail = "this is no backup. `mgctl backup` writes those, \
                          and `mgctl world import` reads an export";
            return Err(StoreError::unsuitable(path, detail));
        }
        let format = read_bytes(&mut file).map(u32::from_be_bytes);
        format
            .and_then(accept_format)
            .map_err(|fault| in_backup(fault, path))?;
        Ok(Self {
            path: path.to_owned(),
            stream: BufReader::new(GzDecoder::new(file)),
        })
    }

    fn next<'a>(&mut self, stored: &'a mut Vec<u8>) -> Result<Option<Entry<'a>>, Fault> {
        let stream = &mut self.stream;
        if stream.fill_buf().map_err(unreadable)?.is_empty() {
            return Ok(None);
        }
        let [kind] = read_bytes(stream)?;
        let serial = u32::from_be_bytes(read_bytes(stream)?);
        let length = u32::from_be_bytes(read_bytes(stream)?);
        let kind = Kind::from_number(kind).filter(|_| length <= MAX_RECORD_BYTES);
        let kind = kind.ok_or_else(|| Fault::Damaged("a record has no valid start".into()))?;
        stored.clear();
        stream
            .take(length.into())
            .read_to_end(stored)
            .map_err(unreadable)?;
        Entry::decode(kind, serial, stored).map(Some)
    }
}

impl Source for BackupFile {
    fn path(&self) -> &Path {
        &self.path
    }

    fn each(mut self, visit: &mut Visit<'_>) -> Result<(), StoreError> {
        let mut stored = Vec::new();
        while let Some(entry) = (self.next(&mut stored)).map_err(|it| in_backup(it, &self.path))? {
            match visit(entry) {
                // No store has a record twice, so the checksum has yet to tell.
                Err(StoreError::Unsuitable { path, detail }) if path == self.path => {
                    return Err(StoreError::DamagedBackup { path, detail });
                }
                outcome => outcome?,
            }
        }
        Ok(())
    }
}

fn read_bytes<const N: usize>(stream: &mut impl Read) -> Result<[u8; N], Fault> {
    let mut bytes = [0; N];
    stream.read_exact(&mut bytes).map_err(unreadable)?;
    Ok(bytes)
}

fn unreadable(error: io::Error) -> Fault {
    match error.kind() {
        ErrorKind::UnexpectedEof => Fault::Damaged("it is cut short".into()),
        ErrorKind::InvalidInput | ErrorKind::InvalidData => Fault::Damaged(error.to_string()),
        _ => Fault::Disk(error),
    }
}

fn in_backup(fault: Fault, path: &Path) -> StoreError {
    match fault.at(path) {
        StoreError::Damaged { path, detail } => StoreError::DamagedBackup { path, detail },
        other => other,
    }
}
