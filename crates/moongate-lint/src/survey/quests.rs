//! How dialogue entries lead to one another, across all areas.

use std::collections::{BTreeSet, HashMap, HashSet, VecDeque};

use moongate_templates::{Catalog, DEFAULT_CLASS, MobileTemplate, Topic, plain_words};

use super::cast::Odds;
use super::{Goods, Items};
use crate::quoted::Quoted;

#[derive(Default)]
pub(crate) struct Quests<'a> {
    pub(crate) steps: Vec<Step<'a>>,
    /// The steps that provide each thing.
    sources: HashMap<Need<'a>, Vec<usize>>,
    /// What a player can have without any dialogue.
    start: HashSet<Need<'a>>,
    /// What a player can come to have.
    had: HashSet<Need<'a>>,
}

/// A dialogue entry.
pub(crate) struct Step<'a> {
    /// The template in whose lines it is written.
    pub(crate) owner: &'a MobileTemplate,
    pub(crate) index: usize,
    pub(crate) topic: &'a Topic,
    /// Each is met by any one of its members.
    pub(crate) needs: Vec<Vec<Need<'a>>>,
    provides: Vec<Need<'a>>,
    /// Whether an NPC with this dialogue appears anywhere.
    pub(crate) is_staged: bool,
    /// An earlier entry that always fires in its place.
    pub(crate) hidden_by: Option<usize>,
    /// How many steps come before it; `None` if no player can make it fire.
    pub(crate) depth: Option<u32>,
    pub(crate) leads_to_reward: bool,
}

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(crate) enum Need<'a> {
    Flag(&'a str),
    Item(&'a str),
    Class(&'a str),
}

impl<'a> Need<'a> {
    pub(crate) fn name(self) -> &'a str {
        let (Self::Flag(name) | Self::Item(name) | Self::Class(name)) = self;
        name
    }
}

impl Step<'_> {
    pub(crate) fn is_reward(&self) -> bool {
        !self.topic.give.is_empty() || self.topic.experience > 0 || self.topic.class.is_some()
    }

    /// Whether it is more than small talk.
    pub(crate) fn is_of_quest(&self) -> bool {
        let mut needs = self.needs.iter().flatten();
        self.is_reward()
            || needs.any(|it| !matches!(it, Need::Class(_)))
            || !self.provides.is_empty()
    }
}

impl<'a> Quests<'a> {
    pub(super) fn of(
        catalog: &'a Catalog,
        quoted: &Quoted<'_>,
        goods: &Goods<'_>,
        odds: &mut Odds<'a>,
    ) -> Self {
        let mut quests = Self::default();
        if catalog
            .mobiles()
            .iter()
            .all(|it| catalog.talker(it).is_none())
        {
            return quests;
        }
        let appearing = appearing(catalog, quoted, odds);
        let talkers = appearing.iter().filter_map(|it| catalog.talker(it));
        let staged: HashSet<_> = talkers.map(|talker| &talker.names[0]).collect();
        for owner in catalog.mobiles() {
            if let Some(talker) = catalog.talker(owner).filter(|it| it.names[0] == owner.id) {
                for index in 0..talker.topics.len() {
                    let step = step(catalog, goods, owner, &talker.topics, index);
                    for need in &step.provides {
                        (quests.sources.entry(*need).or_default()).push(quests.steps.len());
                    }
                    let is_staged = staged.contains(&owner.id);
                    quests.steps.push(Step { is_staged, ..step });
                }
            }
        }
        let flags = (catalog.flags().iter().map(|flag| Need::Flag(flag)))
            .filter(|flag| quoted.holds(flag.name()) || !quests.sources.contains_key(flag));
        let items = to_be_had(catalog, quoted, goods, &appearing);
        let classes = (catalog.classes())
            .filter(|it| {
                it.id == DEFAULT_CLASS || !it.professions.is_empty() || quoted.holds(&it.id)
            })
            .map(|it| Need::Class(&it.id));
        quests.start = (flags.chain(classes).chain(item_needs(catalog, &items))).collect();
        quests.walk();
        quests.mark_ways_to_rewards();
        quests
    }

    pub(crate) fn sources(&self, need: Need<'a>) -> &[usize] {
        self.sources.get(&need).map_or(&[], Vec::as_slice)
    }

    /// The first of a step's needs that no player can meet.
    pub(crate) fn unmet(&self, step: &Step<'a>) -> Option<Need<'a>> {
        let mut needs = step.needs.iter();
        let unmet = needs.find(|any| !any.iter().any(|it| self.had.contains(it)))?;
        unmet.first().copied()
    }

    /// A step of the same NPC that must come before this one, and has given its experience.
    pub(crate) fn earlier_teacher(&self, step: &Step<'a>) -> Option<&Step<'a>> {
        let teaches = |it: &Step<'_>| it.owner.id == step.owner.id && it.topic.experience > 0;
        step.topic.requires.iter().find_map(|flag| {
            let need = Need::Flag(flag);
            let mut sources = self.sources(need).iter().map(|it| &self.steps[*it]);
            let first = sources.next().filter(|it| teaches(it))?;
            (teaches(step) && !self.start.contains(&need) && sources.all(teaches)).then_some(first)
        })
    }

    /// Fires every step that can be, nearest first.
    fn walk(&mut self) {
        self.had.clone_from(&self.start);
        let mut waiting: HashMap<Need<'a>, Vec<usize>> = HashMap::new();
        for (index, step) in self.steps.iter().enumerate() {
            for need in step.needs.iter().flatten() {
                waiting.entry(*need).or_default().push(index);
            }
        }
        let all = 0..self.steps.len();
        let mut ready: VecDeque<_> =
            (all.filter(|it| self.can_fire(*it)).map(|it| (it, 0))).collect();
        while let Some((index, depth)) = ready.pop_front() {
            if self.steps[index].depth.is_some() {
                continue;
            }
            self.steps[index].depth = Some(depth);
            for need in self.steps[index].provides.clone() {
                if self.had.insert(need) {
                    let next = waiting.remove(&need).unwrap_or_default().into_iter();
                    ready.extend(
                        next.filter(|it| self.can_fire(*it))
                            .map(|it| (it, depth + 1)),
                    );
                }
            }
        }
    }

    fn can_fire(&self, index: usize) -> bool {
        let step = &self.steps[index];
        step.is_staged && step.hidden_by.is_none() && self.unmet(step).is_none()
    }

    fn mark_ways_to_rewards(&mut self) {
        let mut waiting =
            Vec::from_iter((0..self.steps.len()).filter(|it| self.steps[*it].is_reward()));
        let mut seen = HashSet::new();
        while let Some(index) = waiting.pop() {
            self.steps[index].leads_to_reward = true;
            for need in self.steps[index].needs.iter().flatten() {
                if seen.insert(*need) {
                    waiting.extend(self.sources(*need));
                }
            }
        }
    }
}

fn step<'a>(
    catalog: &'a Catalog,
    goods: &Goods<'_>,
    owner: &'a MobileTemplate,
    topics: &'a [Topic],
    index: usize,
) -> Step<'a> {
    let topic = &topics[index];
    let gift = topic.gift.as_ref().and_then(|it| catalog.item(&it.item));
    let gift = gift.map(|it| it.candidates().map(|it| Need::Item(&it.id)).collect());
    let flags = topic.requires.iter().map(|flag| vec![Need::Flag(flag)]);
    let given = goods.named(topic.give.iter().map(|it| it.item.as_str()));
    let sets = topic.sets.iter().map(|flag| Need::Flag(flag));
    let classes = Vec::from_iter(topic.only_for.iter().map(|id| Need::Class(id)));
    let classes = Some(classes).filter(|it| !it.is_empty());
    let class = topic.class.as_deref().map(Need::Class);
    Step {
        owner,
        index,
        topic,
        needs: flags.chain(gift).chain(classes).collect(),
        provides: (sets.chain(class).chain(item_needs(catalog, &given))).collect(),
        is_staged: false,
        hidden_by: topics[..index].iter().position(|it| hides(it, topic)),
        depth: None,
        leads_to_reward: false,
    }
}

fn item_needs<'a>(catalog: &'a Catalog, items: &Items) -> Vec<Need<'a>> {
    let templates = items.keys().filter_map(|id| catalog.item(id));
    templates.map(|it| Need::Item(&it.id)).collect()
}

/// Whether `earlier` fits whenever `later` does.
fn hides(earlier: &Topic, later: &Topic) -> bool {
    let within = |some: &[String], all: &[String]| some.iter().all(|it| all.contains(it));
    let is_no_stricter = within(&earlier.requires, &later.requires)
        && within(&earlier.unless, &later.unless)
        && (earlier.only_for.is_empty() || earlier.only_for == later.only_for)
        && (earlier.room.is_none() || earlier.room == later.room);
    is_no_stricter
        && !earlier.is_once()
        && earlier.gift == later.gift
        && (later.words.iter()).all(|phrase| earlier.answers(&plain_words(phrase)))
}

/// The mobiles that a spawn region, a setting or a script brings into the world.
fn appearing<'a>(
    catalog: &'a Catalog,
    quoted: &Quoted<'_>,
    odds: &mut Odds<'a>,
) -> Vec<&'a MobileTemplate> {
    let mut ids = BTreeSet::new();
    for region in catalog.spawns() {
        ids.extend(odds.of_region(region).into_keys());
    }
    let crime = &catalog.settings().ultima.crime;
    ids.extend([crime.guard_template.as_str(), &crime.archer_guard_template]);
    let scripted = (catalog.mobiles().iter()).filter(|it| quoted.holds_any(&it.id, &it.aliases));
    let templates = ids.into_iter().filter_map(|id| catalog.mobile(id));
    (templates.chain(scripted).flat_map(|it| it.candidates()))
        .map(|it| &**it)
        .collect()
}

/// The items that a player can get without any dialogue.
fn to_be_had(
    catalog: &Catalog,
    quoted: &Quoted<'_>,
    goods: &Goods<'_>,
    appearing: &[&MobileTemplate],
) -> Items {
    let mut ids = vec![&catalog.settings().ultima.items.gold_template];
    ids.extend(catalog.spawns().flat_map(|it| &it.item_ids));
    let shops = appearing.iter().filter_map(|it| catalog.shop_of(&it.id));
    ids.extend(shops.flat_map(|it| &it.buy).map(|it| &it.item));
    let starting = catalog.starting_sets().iter().flat_map(|it| &it.items);
    ids.extend(starting.flat_map(|it| &it.items));
    for book in catalog.books() {
        ids.push(&book.item_template);
        ids.extend(book.attachments.iter().map(|it| &it.item_template));
    }
    let scripted = (catalog.items().iter()).filter(|it| quoted.holds_any(&it.id, &it.aliases));
    ids.extend(scripted.map(|it| &it.id));
    let tables = (catalog.loots().map(|it| it.id.as_str())).filter(|id| quoted.holds(id));
    let mut items = goods.with_contents(ids.into_iter().map(String::as_str), tables);
    items.extend(goods.dropped_by(appearing.iter().copied()));
    items
}
