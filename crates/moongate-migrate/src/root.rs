//! The root that a conversion goes into, as it is before anything is written.

use std::cell::OnceCell;
use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

use moongate_content::{Book, Item, MapFile, Mobile, Model, RegionFile};
use moongate_starter::Manifest;
use moongate_values::{MapId, RegionType};

use crate::sources::{files_under, read};
use crate::{Content, Error, Kind, stamp};

const MAPS_FILE: &str = "data/maps.toml";

/// The content files of a root, or of the loose folders that stand in for parts of one.
#[derive(Debug)]
pub struct Root {
    pub(crate) mounts: Vec<Mount>,
    pub(crate) extent: Extent,
    pub(crate) files: BTreeMap<String, RootFile>,
    pub(crate) manifest: Manifest,
    /// The name of each map's weather profile.
    weather: BTreeMap<MapId, String>,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) enum Extent {
    /// A whole root.
    Whole(PathBuf),
    /// A root that gets the starter files along with the converted ones.
    New,
    /// Only what is mounted.
    Loose,
}

/// A folder or file on disk that stands for one in a root.
#[derive(Clone, Debug)]
pub struct Mount {
    /// The path in a root; that of a folder is empty or ends in `/`.
    pub(crate) place: String,
    pub(crate) path: PathBuf,
    pub(crate) is_writable: bool,
}

#[derive(Debug)]
pub(crate) struct RootFile {
    pub(crate) kind: Kind,
    /// Without a byte order mark, and with plain line ends.
    pub(crate) text: String,
    pub(crate) origin: Origin,
    /// False if bytes had to be replaced, so that the text must not be written back.
    pub(crate) is_utf8: bool,
    content: OnceCell<Content>,
}

/// Who wrote a file.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Origin {
    /// `mgctl init`; the owner may have edited it since.
    Starter,
    /// A part of a conversion, such as `uox` or `modernuo-signs`.
    Converted {
        part: String,
        is_edited: bool,
    },
    Owner,
}

/// Something that a root holds.
#[derive(Debug)]
pub struct Defined<'a, T> {
    pub path: &'a str,
    pub origin: &'a Origin,
    /// As it is written, before any inheritance.
    pub value: &'a T,
}

impl Origin {
    /// Whether `command`, or one of its parts, wrote the file.
    pub fn is_from(&self, command: &str) -> bool {
        matches!(self, Self::Converted { part, .. } if part.starts_with(command))
    }
}

impl Mount {
    /// Files for `place`, such as `templates/items/uox/` or `data/names.toml`, go to `path`.
    pub fn destination(place: impl Into<String>, path: impl Into<PathBuf>) -> Self {
        Self {
            place: place.into(),
            path: path.into(),
            is_writable: true,
        }
    }

    /// The files of `kind` are read from `path`, which must exist.
    pub fn input(kind: Kind, path: impl Into<PathBuf>) -> Self {
        Self {
            is_writable: false,
            ..Self::destination(kind.place(), path)
        }
    }

    /// Where the root's file `path` lies, if it is under this mount.
    pub(crate) fn locate(&self, path: &str) -> Option<PathBuf> {
        if self.is_folder() {
            Some(self.path.join(path.strip_prefix(&self.place)?))
        } else {
            (path == self.place).then(|| self.path.clone())
        }
    }

    fn is_folder(&self) -> bool {
        self.place.is_empty() || self.place.ends_with('/')
    }

    fn list(&self) -> Result<Vec<String>, Error> {
        if self.is_writable && !self.path.exists() {
            return Ok(Vec::new());
        }
        if !self.is_folder() {
            return Ok(vec![self.place.clone()]);
        }
        let names = files_under(&self.path.join("."), "toml")?.into_iter();
        Ok(names.map(|name| format!("{}{name}", self.place)).collect())
    }
}

impl Root {
    /// The root in `folder`. If there is none yet, the starter root that it will be.
    pub fn open(folder: &Path) -> Result<Self, Error> {
        let mut root = Self {
            mounts: vec![Mount::destination("", folder)],
            extent: Extent::Whole(folder.to_owned()),
            files: BTreeMap::new(),
            manifest: Manifest::load(folder)?,
            weather: BTreeMap::new(),
        };
        if !folder.exists() || folder.read_dir().is_ok_and(|mut all| all.next().is_none()) {
            root.extent = Extent::New;
            root.manifest = Manifest::of(moongate_starter::shipped());
            for (path, text) in moongate_starter::files() {
                root.insert(path, text.as_bytes());
            }
        } else if folder.join("data").is_dir() {
            for top in ["data/", "templates/"] {
                root.read(&Mount::destination(top, folder.join(top)))?;
            }
        } else {
            let folder = folder.display();
            return Err(Error::Unusable(format!(
                "{folder} is not a root; create one with `mgctl init {folder}`"
            )));
        }
        Ok(root)
    }

    /// Loose folders and files. Converted files that no destination takes are not written.
    pub fn loose(mounts: Vec<Mount>) -> Result<Self, Error> {
        let mut root = Self {
            mounts: Vec::new(),
            extent: Extent::Loose,
            files: BTreeMap::new(),
            manifest: Manifest::default(),
            weather: BTreeMap::new(),
        };
        mounts.iter().try_for_each(|mount| root.read(mount))?;
        root.mounts = mounts;
        Ok(root)
    }

    /// The files of `kind`, in the order of their paths.
    pub fn contents(&self, kind: Kind) -> impl Iterator<Item = Defined<'_, Content>> {
        let files = self.files.iter().filter(move |(_, file)| file.kind == kind);
        files.map(|(path, file)| Defined {
            path,
            origin: &file.origin,
            value: file.content(),
        })
    }

    /// The item templates. Those of an earlier run hold the ids that must not change.
    pub fn items(&self) -> impl Iterator<Item = Defined<'_, Item>> {
        self.contents(Kind::Items)
            .flat_map(|file| match file.value {
                Content::Items(items) => file.each(&items.item),
                _ => file.each(&[]),
            })
    }

    /// The mobile templates. Those of an earlier run hold the ids that must not change.
    pub fn mobiles(&self) -> impl Iterator<Item = Defined<'_, Mobile>> {
        self.contents(Kind::Mobiles)
            .flat_map(|file| match file.value {
                Content::Mobiles(mobiles) => file.each(&mobiles.mobile),
                _ => file.each(&[]),
            })
    }

    /// A region without `weather` is dry, so those in the open get their map's.
    pub(crate) fn give_weather(&self, map: MapId, file: &mut RegionFile) {
        let Some(weather) = self.weather.get(&map) else {
            return;
        };
        for region in &mut file.region {
            if !matches!(region.kind, RegionType::Dungeon | RegionType::Jail) {
                region.weather.clone_from(weather);
            }
        }
    }

    /// The destination that takes the root's file `path`.
    pub(crate) fn destination(&self, path: &str) -> Option<(&Mount, PathBuf)> {
        let mut writable = self.mounts.iter().filter(|mount| mount.is_writable);
        writable.find_map(|mount| Some((mount, mount.locate(path)?)))
    }

    fn read(&mut self, mount: &Mount) -> Result<(), Error> {
        for path in mount.list()? {
            let is_wanted = path == MAPS_FILE || Kind::of(&path).is_some();
            if let Some(on_disk) = mount.locate(&path).filter(|_| is_wanted) {
                self.insert(&path, &read(&on_disk)?);
            }
        }
        Ok(())
    }

    fn insert(&mut self, path: &str, bytes: &[u8]) {
        let (text, is_damaged) = encoding_rs::UTF_8.decode_with_bom_removal(bytes);
        if path == MAPS_FILE {
            let maps = MapFile::parse(&text).value.unwrap_or_default().map;
            self.weather = maps.into_iter().map(|it| (it.map, it.weather)).collect();
        }
        let Some(kind) = Kind::of(path) else {
            return;
        };
        let text = text.replace("\r\n", "\n");
        let origin = match stamp::of_file(&text).filter(|_| !kind.is_shared()) {
            Some(stamped) => Origin::Converted {
                part: stamped.part.to_owned(),
                is_edited: match kind {
                    Kind::Books => !stamped.seals(path, &untranslated(stamped.body)),
                    _ => !stamped.seals(path, stamped.body),
                },
            },
            None if self.manifest.shipped(path).is_some() => Origin::Starter,
            None => Origin::Owner,
        };
        let file = RootFile {
            kind,
            text,
            origin,
            is_utf8: !is_damaged,
            content: OnceCell::new(),
        };
        self.files.insert(path.to_owned(), file);
    }
}

impl RootFile {
    pub(crate) fn content(&self) -> &Content {
        self.content.get_or_init(|| self.kind.parse(&self.text))
    }
}

impl<'a, T> Defined<'a, T> {
    fn each<U>(&self, values: &'a [U]) -> impl Iterator<Item = Defined<'a, U>> + use<'a, T, U> {
        let (path, origin) = (self.path, self.origin);
        values.iter().map(move |value| Defined {
            path,
            origin,
            value,
        })
    }
}

/// A book as it was converted: translating one is not an edit.
fn untranslated(text: &str) -> String {
    let mut book = Book::parse(text).value.unwrap_or_default();
    book.translations.clear();
    book.to_toml()
}
