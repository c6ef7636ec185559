//! The compiled content, and what can be asked of it.

mod books;
mod characters;
mod items;

use std::{collections::HashSet, fmt, sync::Arc};

use moongate_books::MotdLine;
use moongate_content::{
    BannedNames, MapData, Profession, RaceData, Settings, SkillData, StartingCity, StartingSet,
};
use moongate_values::{BodyType, MapId, TileTable};
use rand::{Rng, RngExt};

pub use books::{BookTemplate, book_values};
pub(crate) use characters::MAX_NAME_LENGTH;
pub use characters::NameRefusal;
pub(crate) use items::Containers;
pub use items::{ItemFacts, ItemTemplate, RolledItem};

use crate::files::File;
use crate::registry::Registry;

/// Everything that a root defines, resolved and checked. It never changes: to reload, build another.
///
/// Every id that one part of it holds names something that it has.
pub struct Catalog {
    pub(crate) settings: Settings,
    pub(crate) tiles: Arc<TileTable>,
    pub(crate) items: Templates<ItemTemplate>,
    pub(crate) books: Templates<Option<BookTemplate>>,
    pub(crate) containers: Containers,
    pub(crate) maps: Vec<MapData>,
    pub(crate) starting_cities: Vec<StartingCity>,
    pub(crate) skills: Vec<SkillData>,
    pub(crate) professions: Vec<Profession>,
    pub(crate) races: Vec<RaceData>,
    pub(crate) banned_names: BannedNames,
    pub(crate) bodies: Vec<BodyType>,
    pub(crate) starting_sets: Vec<StartingSet>,
    pub(crate) motd: Vec<MotdLine>,
    pub(crate) files: Vec<File>,
}

impl Catalog {
    /// The settings, with their overrides.
    pub fn settings(&self) -> &Settings {
        &self.settings
    }

    /// The tile facts that the root was loaded with.
    pub fn tiles(&self) -> &Arc<TileTable> {
        &self.tiles
    }

    /// The maps of the shard.
    pub fn maps(&self) -> &[MapData] {
        &self.maps
    }

    /// One map, if the shard has it.
    pub fn map(&self, id: MapId) -> Option<&MapData> {
        self.maps.iter().find(|map| map.map == id)
    }

    /// The family of a body; [`BodyType::Empty`] if it is not listed.
    pub fn body_type(&self, body: u16) -> BodyType {
        self.bodies
            .get(usize::from(body))
            .copied()
            .unwrap_or_default()
    }

    /// The lines of the message of the day, without the blank ones.
    pub fn motd(&self) -> &[MotdLine] {
        &self.motd
    }
}

impl fmt::Debug for Catalog {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Catalog")
            .field("files", &self.files.len())
            .finish_non_exhaustive()
    }
}

/// The templates of one kind, in the order of files and lines.
pub(crate) struct Templates<T> {
    pub(crate) registry: Registry,
    pub(crate) all: Vec<Arc<T>>,
}

impl<T> Templates<T> {
    pub(crate) fn get(&self, id: &str) -> Option<&Arc<T>> {
        self.all.get(self.registry.get(id)?)
    }
}

/// A template that may only choose among others of its kind.
pub(crate) trait Chooses: Sized {
    fn choices(&self) -> &[Arc<Self>];
}

impl<T: Chooses> Templates<T> {
    /// What the template at `index` can turn out to be; nothing if an error spoils it.
    pub(crate) fn sound_candidates(&self, index: usize) -> impl Iterator<Item = &Arc<T>> {
        candidates(&self.all[index]).take_while(move |_| !self.registry.broken[index])
    }
}

fn candidates<T: Chooses>(template: &Arc<T>) -> impl Iterator<Item = &Arc<T>> {
    let (mut next, mut waiting, mut seen) = (Some(template), Vec::new(), HashSet::new());
    std::iter::from_fn(move || {
        loop {
            let template = next.take().or_else(|| waiting.pop())?;
            if template.choices().is_empty() {
                return Some(template);
            }
            waiting.extend(
                template
                    .choices()
                    .iter()
                    .rev()
                    .filter(|choice| seen.insert(Arc::as_ptr(choice).addr())),
            );
        }
    })
}

fn choose<'a, T: Chooses>(mut template: &'a Arc<T>, rng: &mut (impl Rng + ?Sized)) -> &'a Arc<T> {
    while let Some(choice) = pick(template.choices(), rng) {
        template = choice;
    }
    template
}

fn pick<'a, T>(list: &'a [T], rng: &mut (impl Rng + ?Sized)) -> Option<&'a T> {
    list.get(if list.len() > 1 {
        rng.random_range(0..list.len())
    } else {
        0
    })
}

/// An amount that the loader has held to the range of a pile.
fn pile(amount: i32) -> u16 {
    u16::try_from(amount).unwrap_or(1)
}
