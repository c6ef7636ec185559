//! Which mobile templates stand for one of ModernUO's classes.

use std::collections::{BTreeSet, HashMap};

use moongate_content::Mobile;

use super::COMMAND;
use super::reader::{Reader, letters};
use crate::inherit::Inherits;
use crate::{Kind, Origin, Root};

/// Classes, and what UOX3 calls the same creature or its nearest kin.
const SYNONYMS: [(&str, &str); 29] = [
    ("armorer", "armourer"),
    ("barkeeper", "tavernkeeper"),
    ("beetle", "giantbeetle"),
    ("bonedemon", "bonedaemon"),
    ("bonemagi", "bonemage"),
    ("customhairstylist", "hairstylist"),
    ("escortablemage", "mage"),
    ("etherealwarrior", "ethwarrior"),
    ("fisherman", "fisher"),
    ("fortuneteller", "gypsyfortuneteller"),
    ("greathart", "hart"),
    ("grizzlybear", "grizbear"),
    ("harrowertentacles", "tentaclesoftheharrower"),
    ("headlessone", "headless"),
    ("juggernaut", "blackthornjuggernaut"),
    ("khaldunsummoner", "zealotsummoner"),
    ("khaldunzealot", "zealotknight"),
    ("minter", "banker"),
    ("ophidianarchmage", "ophjusticar"),
    ("ophidianmage", "ophshaman"),
    ("orcishlord", "orclord"),
    ("orcishmage", "orcmage"),
    ("predatorhellcat", "largehellcat"),
    ("ridablellama", "llama"),
    ("savage", "savagewarrior"),
    ("seekerofadventure", "seeker"),
    ("spectralarmour", "spectralarmor"),
    ("strongmongbat", "greatermongbat"),
    ("wanderinghealer", "whealer"),
];
/// Parts of a class's name, and UOX3's short forms of them.
const SHORT_FORMS: [(&str, &str); 4] = [
    ("elemental", "ele"),
    ("ophidian", "oph"),
    ("terathan", "tera"),
    ("hire", ""),
];

pub(super) struct Mobiles {
    /// From the [`letters`] of each id and alias to the id.
    ids: HashMap<String, String>,
    choices: HashMap<String, Vec<String>>,
    from_uox: BTreeSet<String>,
    from_starter: BTreeSet<String>,
}

/// Whether the root has mobiles besides the starter's and this source's own.
pub(super) fn has_migrated(root: &Root) -> bool {
    root.mobiles()
        .any(|mobile| *mobile.origin != Origin::Starter && !mobile.origin.is_from(COMMAND))
}

impl Mobiles {
    pub(super) fn new(reader: &Reader<'_>) -> Self {
        let files = reader.contents(Kind::Mobiles);
        let all = || files.iter().flat_map(|file| Mobile::all(file));
        let aliases =
            all().flat_map(|mobile| mobile.aliases.iter().map(move |name| (name, mobile)));
        let ids_from = |is_wanted: fn(&Origin) -> bool| -> BTreeSet<String> {
            let mobiles = reader.root.mobiles().filter(|it| is_wanted(it.origin));
            mobiles.map(|mobile| mobile.value.id.clone()).collect()
        };
        let from_starter = ids_from(|origin| *origin == Origin::Starter);
        // UOX3's header, which is an alias, says more than an id made from a creature's name.
        let mut names: Vec<_> = (aliases.chain(all().map(|mobile| (&mobile.id, mobile)))).collect();
        // The starter's `black_bear` gives way to a migrated `blackbear`.
        names.sort_by_key(|(_, mobile)| from_starter.contains(&mobile.id));
        let mut ids = HashMap::new();
        for (name, mobile) in names {
            ids.entry(letters(name))
                .or_insert_with(|| mobile.id.clone());
        }
        Self {
            choices: all()
                .map(|mobile| (mobile.id.clone(), mobile.one_of.clone()))
                .collect(),
            from_uox: ids_from(|origin| origin.is_from("uox")),
            from_starter,
            ids,
        }
    }

    /// The id of the template called `name`, whatever the letter case and underscores.
    pub(super) fn named(&self, name: &str) -> Option<&str> {
        self.ids.get(&letters(name)).map(String::as_str)
    }

    /// What to spawn for `class`: its template, or else its male and its female one.
    pub(super) fn spawned_for(&self, class: &str) -> Vec<String> {
        let [plain, male, female] = self.find(class);
        let found = if plain.is_some() {
            [plain, None]
        } else {
            [male, female]
        };
        found.into_iter().flatten().map(str::to_owned).collect()
    }

    /// Every template that a creature of `class` may be made from.
    pub(super) fn all_for(&self, class: &str) -> Vec<String> {
        let mut waiting: Vec<_> = self.find(class).into_iter().flatten().collect();
        let (mut seen, mut all) = (BTreeSet::new(), Vec::new());
        while let Some(id) = waiting.pop() {
            match self
                .choices
                .get(id)
                .filter(|_| seen.insert(id))
                .map(Vec::as_slice)
            {
                Some([]) => all.push(id.to_owned()),
                Some(choices) => {
                    waiting.extend(choices.iter().filter_map(|name| self.exactly(name)))
                }
                None => {}
            }
        }
        all.sort();
        all
    }

    /// Whether a template has the very name of `class`, so that it is no mere stand-in.
    pub(super) fn has_own(&self, class: &str) -> bool {
        self.forms(class).iter().any(Option::is_some)
    }

    /// Whether `class` has templates, and neither UOX3 nor the starter brought any of them.
    pub(super) fn is_new_to_uox(&self, class: &str) -> bool {
        let ids = self.spawned_for(class);
        let is_known = |id| self.from_uox.contains(id) || self.from_starter.contains(id);
        !ids.is_empty() && !ids.iter().any(is_known)
    }

    fn exactly<'a>(&'a self, name: &'a str) -> Option<&'a str> {
        if self.choices.contains_key(name) {
            Some(name)
        } else {
            self.named(name)
        }
    }

    fn find(&self, class: &str) -> [Option<&str>; 3] {
        let class = letters(class);
        let synonym = SYNONYMS.iter().find(|(name, _)| *name == class);
        let short = SHORT_FORMS.map(|(long, short)| class.replacen(long, short, 1));
        let names = [class.as_str()]
            .into_iter()
            .chain(synonym.map(|(_, name)| *name))
            .chain(short.iter().map(String::as_str));
        let is_starters = |id: &&str| self.from_starter.contains(*id);
        names
            .map(|name| self.forms(name))
            .filter(|forms| forms.iter().any(Option::is_some))
            .min_by_key(|forms| forms.iter().flatten().all(is_starters))
            .unwrap_or_default()
    }

    fn forms(&self, name: &str) -> [Option<&str>; 3] {
        let gendered = |prefix: &str| {
            let id = self.named(&format!("{prefix}{name}"))?;
            // `m_age` would be the male of `Age`, but `mage` is not.
            id.starts_with(prefix).then_some(id)
        };
        [self.named(name), gendered("m_"), gendered("f_")]
    }
}
