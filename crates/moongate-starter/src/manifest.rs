use std::collections::BTreeMap;
use std::path::Path;

use toml_edit::{DocumentMut, Item, Table, value};

use crate::disk::{plain, read};
use crate::{InitError, definitions};

const FORMAT: i64 = 1;
const HEADING: &str = "\
# Written by `mgctl init`: each starter file as it was put in this root. An upgrade tells from it
# which files you have edited or deleted. Keep it with the root, and do not edit it.

";

/// The text of each starter file as it was put in a root.
///
/// Whole texts are kept, not digests, so that an upgrade can show what changed in ours and a
/// single template can be recognised as unedited within an edited file.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Manifest {
    pub(crate) files: BTreeMap<String, String>,
}

/// What is left of a file once a starter template has been taken out of it.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Remainder {
    /// The file's new text.
    Text(String),
    /// The file was the template, and is to be deleted.
    Nothing,
}

impl Manifest {
    /// Where the manifest lies in a root.
    pub const PATH: &str = ".starter-manifest";

    /// The manifest of `root`; an empty one if `init` has never run there.
    pub fn load(root: &Path) -> Result<Self, InitError> {
        let Some(text) = read(root, Self::PATH)? else {
            return Ok(Self::default());
        };
        Self::parse(&text).map_err(|reason| InitError::Manifest {
            path: root.join(Self::PATH),
            reason,
        })
    }

    /// The manifest of a new root that is given `files`.
    pub const fn of(files: BTreeMap<String, String>) -> Self {
        Self { files }
    }

    /// The starter file `path` as it was put in the root.
    pub fn shipped(&self, path: &str) -> Option<&str> {
        self.files.get(path).map(String::as_str)
    }

    /// Whether the root's file `path`, which now holds `text`, is a starter file as it was put
    /// there. A byte order mark and Windows line ends are not edits.
    pub fn is_unedited(&self, path: &str, text: &str) -> bool {
        self.files
            .get(path)
            .is_some_and(|shipped| *shipped == plain(text))
    }

    /// Takes the template `id` out of the root's file `path`, which now holds `text`, to make way
    /// for another of the same id. `None` if it is not an unedited starter template.
    ///
    /// The caller writes the remainder and [`Manifest::to_text`]. An unedited file then still
    /// counts as unedited, and upgrades leave the template out for as long as another file
    /// defines its id.
    pub fn remove_template(&mut self, path: &str, text: &str, id: &str) -> Option<Remainder> {
        let shipped = self.files.get(path)?;
        let remainder = definitions::without_unedited(path, &plain(text), shipped, id)?.text;
        match definitions::without_unedited(path, shipped, shipped, id)?.text {
            Some(shipped) => self.files.insert(path.to_owned(), shipped),
            None => self.files.remove(path),
        };
        Some(remainder.map_or(Remainder::Nothing, Remainder::Text))
    }

    /// What to write to [`Manifest::PATH`].
    pub fn to_text(&self) -> String {
        let files: Table = self
            .files
            .iter()
            .map(|(path, text)| (path, value(text)))
            .collect();
        let mut document = DocumentMut::new();
        document["format"] = value(FORMAT);
        document["files"] = Item::Table(files);
        format!("{HEADING}{document}")
    }

    fn parse(text: &str) -> Result<Self, String> {
        let document = text
            .parse::<DocumentMut>()
            .map_err(|error| error.message().to_owned())?;
        if document.get("format").and_then(Item::as_integer) != Some(FORMAT) {
            return Err(format!(
                "it is not in format {FORMAT}; a later release may have written it"
            ));
        }
        let listed = document
            .get("files")
            .and_then(Item::as_table)
            .ok_or("it lists no files")?;
        let files = listed.iter().map(|(path, text)| match text.as_str() {
            Some(text) if stays_inside(path) => Ok((path.to_owned(), text.to_owned())),
            _ => Err(format!(
                "`{}` is not a file of the root",
                path.escape_debug()
            )),
        });
        Ok(Self {
            files: files.collect::<Result<_, _>>()?,
        })
    }
}

/// An upgrade deletes retired files by these paths, so none may lead out of the root.
fn stays_inside(path: &str) -> bool {
    !path.contains(['\\', ':']) && path.split('/').all(|part| !matches!(part, "" | "." | ".."))
}
