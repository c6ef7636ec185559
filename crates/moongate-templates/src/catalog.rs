//! The compiled content, and what can be asked of it.

/// Has each template dereference to its keys, and show only those with `{:?}`: what it links to can
/// be reached by a great many ways.
macro_rules! shows_its_keys {
    ($($template:ty: $keys:ty),+) => {$(
        impl std::ops::Deref for $template {
            type Target = $keys;

            fn deref(&self) -> &$keys {
                &self.keys
            }
        }

        impl std::fmt::Debug for $template {
            fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
                self.keys.fmt(f)
            }
        }
    )+};
}

mod areas;
mod books;
mod characters;
mod classes;
mod dialogue;
mod explain;
mod frameworks;
mod items;
mod keywords;
mod loot;
mod messages;
mod mobiles;
mod odds;
mod places;
mod shops;
mod spawns;
mod weighted;

use std::collections::{BTreeMap, HashMap, HashSet};
use std::{fmt, sync::Arc};

use moongate_books::MotdLine;
use moongate_content::{
    BannedNames, Jail, MapData, MoongateFacet, NameList, NamedPlace, PetFood, Profession, RaceData,
    Region, Settings, SkillData, Spell, StartingCity, StartingSet, Tamable, Title, Weather,
};
use moongate_values::{BodyType, MapId, TileTable};
use rand::{Rng, RngExt};

pub use areas::{AreaTemplate, RoomTemplate};
pub(crate) use areas::{Areas, RoomIndex};
pub(crate) use books::built_ins;
pub use books::{BookTemplate, CODENAME, book_values};
pub(crate) use characters::MAX_NAME_LENGTH;
pub use characters::NameRefusal;
pub use classes::{DEFAULT_CLASS, MAX_XP_BONUS};
pub(crate) use dialogue::Dialogues;
pub use dialogue::{Talker, Topic, plain_words};
pub use explain::{Explained, ExplainedKey, Kind, Origin};
pub(crate) use frameworks::{CHARACTER, Frameworks};
pub use frameworks::{Score, rule_script_name};
pub(crate) use items::Containers;
pub use items::{ItemFacts, ItemTemplate, RolledItem};
pub(crate) use keywords::Keywords;
pub(crate) use loot::Outcome;
pub use loot::{CarveTable, Carved, Contents, LootTable};
pub use messages::Message;
pub use mobiles::{MobileTemplate, RolledMobile};
pub(crate) use mobiles::{layers_taken, name_list_id};
pub use odds::{ItemOdds, LootOdds};
pub(crate) use shops::Shops;
pub use shops::{Offer, ShopTemplate};
pub(crate) use spawns::NpcChoice;
pub use spawns::{DecorationSet, NpcTable, SpawnRegion, Spawned};
pub(crate) use weighted::Weighted;

use crate::Scripts;
use crate::compile::settings;
use crate::files::{File, Place};
use crate::gumps::Gump;
use crate::registry::Registry;
use crate::report::Report;

/// Everything that a root defines, resolved and checked. It never changes: to reload, build another.
///
/// Every id that one part of it holds names something that it has.
pub struct Catalog {
    pub(crate) settings: Settings,
    pub(crate) tiles: Arc<TileTable>,
    pub(crate) areas: Areas,
    pub(crate) items: Templates<ItemTemplate>,
    pub(crate) books: Templates<Option<BookTemplate>>,
    pub(crate) containers: Containers,
    pub(crate) maps: Vec<MapData>,
    pub(crate) starting_cities: Vec<StartingCity>,
    pub(crate) skills: Vec<SkillData>,
    pub(crate) professions: Vec<Profession>,
    pub(crate) classes: Templates<moongate_content::Class>,
    pub(crate) dialogues: Dialogues,
    pub(crate) races: Vec<RaceData>,
    pub(crate) banned_names: BannedNames,
    pub(crate) bodies: Vec<BodyType>,
    pub(crate) starting_sets: Vec<StartingSet>,
    pub(crate) motd: Vec<MotdLine>,
    pub(crate) keywords: Keywords,
    pub(crate) loots: Templates<LootTable>,
    pub(crate) carves: Templates<CarveTable>,
    pub(crate) mobiles: Templates<MobileTemplate>,
    pub(crate) npc_lists: Templates<NpcTable>,
    pub(crate) spawns: Templates<SpawnRegion>,
    pub(crate) decorations: Vec<DecorationSet>,
    pub(crate) shops: Shops,
    pub(crate) name_lists: Templates<NameList>,
    pub(crate) titles: Vec<Title>,
    pub(crate) weather: Templates<Weather>,
    pub(crate) regions: BTreeMap<MapId, Vec<Region>>,
    pub(crate) moongates: Vec<MoongateFacet>,
    pub(crate) locations: Vec<NamedPlace>,
    pub(crate) jail: Option<Jail>,
    pub(crate) tamables: ByMobile<Tamable>,
    pub(crate) pet_foods: Vec<PetFood>,
    pub(crate) spells: Vec<Spell>,
    pub(crate) messages: BTreeMap<u32, Message>,
    pub(crate) gumps: BTreeMap<String, Gump>,
    pub(crate) frameworks: Frameworks,
    pub(crate) scripts: Scripts,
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

    /// The content files of the root, by their paths from it, with `/` between folders.
    pub fn files(&self) -> impl Iterator<Item = &str> {
        let paths = self.files.iter().map(|file| file.path.as_str());
        paths.filter(|path| !path.starts_with(settings::PREFIX))
    }

    /// The Lua files.
    pub fn scripts(&self) -> &Scripts {
        &self.scripts
    }

    /// The spells of `data/spells.toml`.
    pub fn spells(&self) -> &[Spell] {
        &self.spells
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

    /// The templates that the list of `ids` under `key` names; unknown ones are reported.
    pub(crate) fn resolve_each(
        &self,
        at: Place<'_>,
        key: &'static str,
        ids: &[String],
        report: &mut Report<'_>,
    ) -> Vec<Arc<T>> {
        let indexes = at
            .each(key, ids)
            .filter_map(|(at, id)| self.registry.resolve(at, id, report));
        indexes.map(|index| Arc::clone(&self.all[index])).collect()
    }
}

/// Entries that each belong to some mobile templates.
pub(crate) struct ByMobile<T> {
    pub(crate) all: Vec<T>,
    /// From the index of a mobile template to that of its entry.
    owners: HashMap<usize, usize>,
}

impl<T> ByMobile<T> {
    /// What a template that only chooses has, its candidates have too, unless they have their own.
    pub(crate) fn new(
        all: Vec<T>,
        mut owners: HashMap<usize, usize>,
        mobiles: &Templates<MobileTemplate>,
    ) -> Self {
        let listed: BTreeMap<_, _> = owners.clone().into_iter().collect();
        for (mobile, entry) in listed {
            for candidate in mobiles.sound_candidates(mobile) {
                owners.entry(candidate.index).or_insert(entry);
            }
        }
        Self { all, owners }
    }

    fn get(&self, mobile: &str, mobiles: &Templates<MobileTemplate>) -> Option<&T> {
        self.all
            .get(*self.owners.get(&mobiles.registry.get(mobile)?)?)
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
