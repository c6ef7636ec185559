//! A shard as JSON Lines. The records' own types give the keys, so no field can be left out.

use std::io::{self, BufRead, Read, Write};
use std::path::{Path, PathBuf};

use moongate_world::records::{ItemRecord, MobileRecord, Record, ShardRecord};
use serde::{Deserialize, Serialize};

use crate::accounts::AccountRecord;
use crate::entry::{Content, Counts, Entry, MAX_RECORD_BYTES, Source, Visit};
use crate::error::StoreError;
use crate::file::{FORMAT, accept_format};
use crate::private::write_whole;

const SIGNATURE: &[u8] = br#"{"moongate":"#;

#[derive(Serialize, Deserialize)]
#[serde(rename_all = "snake_case", deny_unknown_fields)]
enum Line {
    Moongate {
        format: u32,
    },
    Account(AccountRecord),
    Shard(ShardRecord),
    Mobile {
        serial: u32,
        record: Box<MobileRecord>,
    },
    Item {
        serial: u32,
        record: ItemRecord,
    },
    /// Without it, a file that was cut at a line's end would pass for a smaller world.
    End {},
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Parts {
    WorldAndAccounts,
    World,
}

/// Writes to `out`, which errors call `name`.
pub fn export(
    source: impl Source,
    parts: Parts,
    out: &mut impl Write,
    name: &Path,
) -> Result<Counts, StoreError> {
    let mut write = |line: Line| {
        let written = serde_json::to_writer(&mut *out, &line).map_err(io::Error::from);
        written
            .and_then(|()| out.write_all(b"\n"))
            .map_err(StoreError::disk(name))
    };
    let mut counts = Counts::default();
    write(Line::Moongate { format: FORMAT })?;
    source.each(&mut |Entry { content, .. }| {
        if parts == Parts::World && matches!(content, Content::Account(_)) {
            return Ok(());
        }
        counts.add(&content);
        write(match content {
            Content::Account(record) => Line::Account(record),
            Content::World(Record::Shard(record)) => Line::Shard(record),
            Content::World(Record::Mobile(serial, record)) => Line::Mobile { serial, record },
            Content::World(Record::Item(serial, record)) => Line::Item { serial, record },
        })
    })?;
    write(Line::End {})?;
    out.flush().map_err(StoreError::disk(name))?;
    Ok(counts)
}

/// Writes a private file that appears only once it is whole. It replaces nothing but an export.
pub fn export_to_file(
    source: impl Source,
    parts: Parts,
    path: &Path,
) -> Result<Counts, StoreError> {
    write_whole(path, "an export", SIGNATURE, |file| {
        export(source, parts, file, path)
    })
}

/// An export that is being read.
pub struct ExportFile<R> {
    name: PathBuf,
    input: R,
    /// The line that was read last, and its number.
    text: Vec<u8>,
    number: u64,
}

impl<R: BufRead> ExportFile<R> {
    /// Errors call the input `name`.
    pub fn new(input: R, name: &Path) -> Self {
        Self {
            name: name.to_owned(),
            input,
            text: Vec::new(),
            number: 0,
        }
    }

    fn check_start(&mut self) -> Result<(), StoreError> {
        let start = self
            .input
            .fill_buf()
            .map_err(StoreError::disk(&self.name))?;
        let detail = match start {
            [0xFF, 0xFE, ..] | [0xFE, 0xFF, ..] | [_, 0, ..] | [0, ..] => {
                "it is not in UTF-8, but perhaps in UTF-16; save it as UTF-8"
            }
            _ if start.starts_with(crate::backup::SIGNATURE) => {
                "this is a backup, which `mgctl restore` reads"
            }
            _ => match self.next() {
                Ok(Some(Line::Moongate { format })) => {
                    return accept_format(format).map_err(|fault| match fault.at(&self.name) {
                        StoreError::Damaged { detail, .. } => self.mistake(&detail),
                        newer => newer,
                    });
                }
                Err(error @ StoreError::Disk { .. }) => return Err(error),
                _ => r#"this is no export, whose first line is like {"moongate":{"format":1}}"#,
            },
        };
        Err(StoreError::unsuitable(&self.name, detail))
    }

    /// The next line that is not blank.
    fn next(&mut self) -> Result<Option<Line>, StoreError> {
        loop {
            self.text.clear();
            self.number += 1;
            let mut input = (&mut self.input).take(MAX_RECORD_BYTES.into());
            let read = input.read_until(b'\n', &mut self.text);
            if read.map_err(StoreError::disk(&self.name))? == 0 {
                return Ok(None);
            }
            if input.limit() == 0 {
                return Err(self.mistake(&format!("it is over {MAX_RECORD_BYTES} bytes long")));
            }
            let text = self
                .text
                .strip_prefix("\u{FEFF}".as_bytes())
                .unwrap_or(&self.text);
            if !text.trim_ascii().is_empty() {
                let line = serde_json::from_slice(text.trim_ascii_end());
                // The parser has seen only this line.
                let reword = |error: serde_json::Error| error.to_string().replace("line 1 ", "");
                return line.map_err(|error| self.mistake(&reword(error)));
            }
        }
    }

    fn mistake(&self, detail: &str) -> StoreError {
        StoreError::unsuitable(&self.name, format!("line {}: {detail}", self.number))
    }
}

impl<R: BufRead> Source for ExportFile<R> {
    fn path(&self) -> &Path {
        &self.name
    }

    fn each(mut self, visit: &mut Visit<'_>) -> Result<(), StoreError> {
        self.check_start()?;
        loop {
            let content = match self.next()? {
                Some(Line::Account(record)) => {
                    record.account().map_err(|detail| self.mistake(&detail))?;
                    Content::Account(record)
                }
                Some(Line::Shard(record)) => Content::World(Record::Shard(record)),
                Some(Line::Mobile { serial, record }) => {
                    Content::World(Record::Mobile(serial, record))
                }
                Some(Line::Item { serial, record }) => Content::World(Record::Item(serial, record)),
                Some(Line::Moongate { .. }) => return Err(self.mistake("a second export starts")),
                Some(Line::End {}) => break,
                None => return Err(self.mistake(r#"it is cut short: {"end":{}} is missing"#)),
            };
            let stored = &content.encode();
            match visit(Entry { content, stored }) {
                Err(StoreError::Unsuitable { detail, .. }) => return Err(self.mistake(&detail)),
                outcome => outcome?,
            }
        }
        match self.next()? {
            Some(_) => Err(self.mistake(r#"nothing may follow {"end":{}}"#)),
            None => Ok(()),
        }
    }
}
