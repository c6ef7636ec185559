//! The comments by which a later run knows what an earlier one wrote, and whether it was edited.
//!
//! A file that is wholly converted opens with a stamp. In a shared file, a stamp and a closing line
//! enclose each source's section. The checksum covers the path too, so a file that the owner has
//! renamed counts as theirs.

use std::ops::Range;

use crate::names::one_line;

const OPENING: &str = "# Converted from ";
const SEAL: &str = "# moongate-convert ";
const CHECKSUM: &str = ", checksum ";
const ADVICE: &str = ". Once edited, this is kept unless --force is given.";
const CLOSING: &str = "# End of what moongate-convert wrote.\n";

/// Converted text within a file.
#[derive(Debug)]
pub(crate) struct Stamped<'a> {
    pub(crate) part: &'a str,
    checksum: &'a str,
    pub(crate) body: &'a str,
    /// The stamp, the body and any closing line.
    pub(crate) span: Range<usize>,
}

impl Stamped<'_> {
    /// Whether this is the stamp that `body` was given at `path`.
    pub(crate) fn seals(&self, path: &str, body: &str) -> bool {
        self.checksum == checksum(path, body)
    }
}

/// The comment that goes before `body`.
pub(crate) fn stamp(path: &str, part: &str, source: &str, body: &str) -> String {
    let (source, checksum) = (one_line(source), checksum(path, body));
    format!("{OPENING}{source}.\n{SEAL}{part}{CHECKSUM}{checksum}{ADVICE}\n\n")
}

/// `body` as a section of a shared file.
pub(crate) fn section(path: &str, part: &str, source: &str, body: &str) -> String {
    format!("{}{body}{CLOSING}", stamp(path, part, source, body))
}

/// The converted stretches of `text`. One without a closing line runs to the next, or to the end.
pub(crate) fn find(text: &str) -> Vec<Stamped<'_>> {
    let starts = text.match_indices(OPENING).map(|(start, _)| start);
    let starts: Vec<_> = starts
        .filter(|start| *start == 0 || text[..*start].ends_with('\n'))
        .collect();
    let ends = starts.iter().skip(1).copied().chain([text.len()]);
    let spans = starts.iter().copied().zip(ends);
    spans
        .filter_map(|(start, end)| read(&text[start..end], start))
        .collect()
}

/// The stamp of a file that is wholly converted. Its body is all the rest of the file.
pub(crate) fn of_file(text: &str) -> Option<Stamped<'_>> {
    let stamped = read(text, 0).filter(|_| text.starts_with(OPENING))?;
    let body = text.splitn(3, '\n').nth(2)?;
    Some(Stamped { body, ..stamped })
}

fn read(text: &str, start: usize) -> Option<Stamped<'_>> {
    let mut lines = text.splitn(3, '\n').skip(1);
    let (part, rest) = lines.next()?.strip_prefix(SEAL)?.split_once(CHECKSUM)?;
    let rest_of_text = lines.next()?;
    let (body, after) = rest_of_text
        .split_once(CLOSING)
        .unwrap_or((rest_of_text, ""));
    Some(Stamped {
        part,
        checksum: rest.split('.').next()?,
        body,
        span: start..start + text.len() - after.len(),
    })
}

/// 64-bit FNV-1a. It tells an edit from none, and is no defence against forgery.
fn checksum(path: &str, body: &str) -> String {
    let bytes = path.bytes().chain([0]).chain(body.trim().bytes());
    let hash = bytes.fold(0xCBF2_9CE4_8422_2325_u64, |hash, byte| {
        (hash ^ u64::from(byte)).wrapping_mul(0x0100_0000_01B3)
    });
    format!("{hash:016x}")
}
