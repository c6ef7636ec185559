//! The steps of an area's quests, and what leads from one to the next.

use std::collections::{BTreeMap, BTreeSet, HashSet};

use moongate_templates::content::Goods;

use super::graph::{Arrow, Graph, Node};
use crate::survey::{AreaSurvey, Need, Step, Survey};

/// Of the steps that provide one thing, so many are joined to each that needs it.
const MAX_SOURCES: usize = 4;

pub(super) fn figure(survey: &Survey<'_>, found: &AreaSurvey<'_>) -> String {
    let steps = &survey.quests.steps;
    let talkers = (found.npcs.iter()).filter_map(|npc| survey.catalog.talker(npc.template));
    let owners: HashSet<_> = talkers.map(|talker| &talker.names[0]).collect();
    let is_own = |step: &Step<'_>| owners.contains(&step.owner.id);
    let is_gold = |need: &Need<'_>| match need {
        Need::Item(id) => (survey.catalog.item(id)).is_some_and(|it| survey.goods.is_gold(it)),
        Need::Flag(_) | Need::Class(_) => false,
    };
    let mut shown = BTreeSet::new();
    let mut links: BTreeMap<_, Vec<_>> = BTreeMap::new();
    for (to, step) in steps.iter().enumerate() {
        if is_own(step) && step.is_of_quest() {
            shown.insert(to);
        }
        // Gold comes from everywhere, so it ties no step to another.
        for need in step.needs.iter().flatten().filter(|it| !is_gold(it)) {
            for &from in survey.quests.sources(*need).iter().take(MAX_SOURCES) {
                if is_own(step) || is_own(&steps[from]) {
                    shown.extend([from, to]);
                    links.entry((from, to)).or_default().push(need.name());
                }
            }
        }
    }
    if shown.is_empty() {
        return "<p>This area has no quest.</p>\n".to_owned();
    }

    // The steps of one depth make a row, and those that nothing reaches come last.
    let mut order = Vec::from_iter(shown);
    order.sort_by_key(|it| {
        (
            steps[*it].depth.is_none(),
            steps[*it].depth,
            !steps[*it].leads_to_reward,
        )
    });
    let (mut graph, mut boxes) = (Graph::default(), BTreeMap::new());
    for (row, alike) in (0..).zip(order.chunk_by(|a, b| steps[*a].depth == steps[*b].depth)) {
        for (column, &index) in (0..).zip(alike) {
            let step = &steps[index];
            let node = graph.add(Node {
                column,
                row,
                lines: lines(step),
                fill: match (is_own(step), step.is_reward()) {
                    (false, _) => "#f1f1f1",
                    (true, true) => "#f8e7b0",
                    (true, false) => "#dfeaf7",
                },
                is_faulty: step.depth.is_none(),
            });
            boxes.insert(index, node);
        }
    }
    for ((from, to), names) in links {
        graph.join(Arrow {
            from: boxes[&from],
            to: boxes[&to],
            label: names.join(", "),
            is_two_way: false,
            is_faulty: steps[from].depth.is_none(),
        });
    }
    let caption = "Each box is a dialogue entry, and each arrow a flag or an item. Rewards are gold, \
        entries of other areas grey, and those that nothing reaches have a red rim.";
    super::figure(&graph.svg("Quests"), caption)
}

fn lines(step: &Step<'_>) -> [String; 3] {
    let topic = step.topic;
    let goods = |goods: &Goods| match goods.amount {
        1 => goods.item.clone(),
        amount => format!("{amount} {}", goods.item),
    };
    let trigger = match &topic.gift {
        Some(gift) => format!("give {}", goods(gift)),
        None => format!("say {}", topic.words.join(", ")),
    };
    let experience = (topic.experience > 0).then(|| format!("{} xp", topic.experience));
    let rewards = (experience.into_iter())
        .chain(topic.give.iter().map(goods))
        .chain(topic.class.clone());
    [
        step.owner.id.clone(),
        trigger,
        Vec::from_iter(rewards).join(", "),
    ]
}
