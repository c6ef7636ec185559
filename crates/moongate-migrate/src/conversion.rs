//! What a reader produces: content files by their path in a root.

use std::collections::btree_map::Entry;
use std::collections::{BTreeMap, BTreeSet};

use moongate_content::{
    Book, CarveFile, DecorationFile, ItemFile, LocationFile, LootFile, MobileFile, Model, NameFile,
    NpcListFile, RegionFile, ShopFile, SpawnFile, SpellFile, StartingItemFile, TamingFile,
};

use crate::Report;

/// Converted content, and the account of its source.
#[derive(Debug)]
pub struct Conversion {
    pub report: Report,
    pub(crate) files: BTreeMap<String, Output>,
    /// The parts whose earlier output this replaces.
    pub(crate) superseded: BTreeSet<String>,
    part: String,
}

#[derive(Debug)]
pub(crate) struct Output {
    pub(crate) part: String,
    pub(crate) source: String,
    pub(crate) content: Content,
}

impl Conversion {
    /// An empty conversion by `command`, such as `uox`. Its files are added to whatever the command
    /// wrote before, unless [`Conversion::supersede`] is called.
    pub fn new(command: &str) -> Self {
        Self {
            report: Report::new(command),
            files: BTreeMap::new(),
            superseded: BTreeSet::new(),
            part: command.to_owned(),
        }
    }

    /// The files added from now on are all that `part` has: its other, earlier files are removed.
    pub fn supersede(&mut self, part: &str) {
        self.superseded.insert(part.to_owned());
        part.clone_into(&mut self.part);
    }

    /// Takes back the last [`Conversion::supersede`], since some of that part could not be read.
    pub fn keep_earlier(&mut self) {
        self.superseded.remove(&self.part);
    }

    /// Adds `content` at `path` in the root, such as `templates/items/uox/armor.toml`; `source`
    /// names where it came from. Make each part of the path with [`file_name`](crate::file_name).
    ///
    /// Entries for a path that already has some of their kind follow those. A file under `data/`
    /// is merged into the one that the root has.
    pub fn add(&mut self, path: impl Into<String>, source: &str, content: impl Into<Content>) {
        let content = content.into();
        if content.is_empty() {
            return;
        }
        match self.files.entry(path.into()) {
            Entry::Vacant(vacant) => {
                vacant.insert(Output {
                    part: self.part.clone(),
                    source: source.to_owned(),
                    content,
                });
            }
            Entry::Occupied(mut occupied) => {
                let output = occupied.get_mut();
                output.content.append(content);
                if !output.source.split(", ").any(|known| known == source) {
                    output.source = format!("{}, {source}", output.source);
                }
            }
        }
    }

    /// The files so far, in the order of their paths.
    pub fn files(&self) -> impl Iterator<Item = (&str, &Content)> {
        self.files
            .iter()
            .map(|(path, output)| (path.as_str(), &output.content))
    }
}

macro_rules! kinds {
    ($($kind:ident($file:ident.$entries:ident) in $place:literal as $label:literal;)+) => {
        /// A kind of content file.
        #[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
        pub enum Kind {
            $($kind,)+
            Books,
        }

        /// The content of one file.
        #[derive(Clone, Debug, PartialEq)]
        pub enum Content {
            $($kind($file),)+
            Book(Book),
        }

        $(impl From<$file> for Content {
            fn from(file: $file) -> Self {
                Self::$kind(file)
            }
        })+

        impl Kind {
            const ALL: &[Self] = &[$(Self::$kind,)+ Self::Books];

            /// The file, or the folder with its final `/`, that holds this kind in a root.
            pub const fn place(self) -> &'static str {
                match self {
                    $(Self::$kind => $place,)+
                    Self::Books => "templates/books/",
                }
            }

            /// What its entries are called.
            pub const fn label(self) -> &'static str {
                match self {
                    $(Self::$kind => $label,)+
                    Self::Books => "books",
                }
            }

            /// The key of the file's array of entries.
            pub(crate) const fn key(self) -> &'static str {
                match self {
                    $(Self::$kind => stringify!($entries),)+
                    Self::Books => "",
                }
            }

            /// Whatever can be read of `text`; the loader reports the rest.
            pub(crate) fn parse(self, text: &str) -> Content {
                match self {
                    $(Self::$kind => $file::parse(text).value.unwrap_or_default().into(),)+
                    Self::Books => Book::parse(text).value.unwrap_or_default().into(),
                }
            }
        }

        impl Content {
            pub const fn kind(&self) -> Kind {
                match self {
                    $(Self::$kind(_) => Kind::$kind,)+
                    Self::Book(_) => Kind::Books,
                }
            }

            pub fn to_toml(&self) -> String {
                match self {
                    $(Self::$kind(file) => file.to_toml(),)+
                    Self::Book(book) => book.to_toml(),
                }
            }

            fn entries(&self) -> usize {
                match self {
                    $(Self::$kind(file) => file.$entries.len(),)+
                    Self::Book(_) => 1,
                }
            }

            pub(crate) fn append(&mut self, more: Self) {
                match (self, more) {
                    $((Self::$kind(file), Self::$kind(more)) => file.$entries.extend(more.$entries),)+
                    (content, more) => *content = more,
                }
            }
        }
    };
}

kinds! {
    Items(ItemFile.item) in "templates/items/" as "item templates";
    Mobiles(MobileFile.mobile) in "templates/mobiles/" as "mobile templates";
    Loots(LootFile.loot) in "templates/loots/" as "loot tables";
    Carves(CarveFile.carve) in "templates/carves/" as "carve tables";
    NpcLists(NpcListFile.npc_list) in "templates/npc_lists/" as "NPC lists";
    Spawns(SpawnFile.spawn) in "templates/spawns/" as "spawn regions";
    Shops(ShopFile.shop) in "templates/shops/" as "shops";
    Decorations(DecorationFile.decoration) in "templates/decorations/" as "placements";
    Names(NameFile.names) in "data/names.toml" as "name lists";
    Regions(RegionFile.region) in "data/regions/" as "regions";
    Places(LocationFile.location) in "data/locations.toml" as "places";
    Taming(TamingFile.creature) in "data/taming.toml" as "tamable creatures";
    Spells(SpellFile.spell) in "data/spells.toml" as "spells";
    StartingItems(StartingItemFile.set) in "data/starting_items.toml" as "starting sets";
}

impl From<Book> for Content {
    fn from(book: Book) -> Self {
        Self::Book(book)
    }
}

impl Kind {
    /// The kind of the file at `path` in a root.
    pub(crate) fn of(path: &str) -> Option<Self> {
        let path = path.to_ascii_lowercase();
        let mut kinds = Self::ALL.iter().copied();
        kinds.find(|kind| path.starts_with(kind.place()) && path.ends_with(".toml"))
    }

    /// Whether the owner, the starter root and each source all write in the same file.
    pub(crate) fn is_shared(self) -> bool {
        self.place().starts_with("data/")
    }
}

impl Content {
    /// How many of [`Kind::label`] it holds.
    pub fn len(&self) -> usize {
        match self {
            Self::Decorations(file) => file.decoration.iter().map(|d| d.locations.len()).sum(),
            other => other.entries(),
        }
    }

    pub fn is_empty(&self) -> bool {
        self.len() == 0
    }
}
