//! Whether each area has a quest, and whether each step of one can be taken.

use std::collections::HashSet;

use crate::findings::Findings;
use crate::rules::areas::{NO_QUEST, UNREACHABLE_STEP};
use crate::subject::Subject;
use crate::survey::{Need, Survey};

pub(super) fn check(survey: &Survey<'_>, findings: &mut Findings<'_>) {
    let quests = &survey.quests;
    let of_quests = quests.steps.iter().filter(|step| step.leads_to_reward);
    let givers: HashSet<_> = of_quests.map(|step| &step.owner.id).collect();
    for found in &survey.areas {
        let mut talkers = (found.npcs.iter()).filter_map(|npc| survey.catalog.talker(npc.template));
        if !talkers.any(|talker| givers.contains(&talker.names[0])) {
            findings.add(NO_QUEST, &Subject::area(found.area), "name", "has no quest");
        }
    }

    let mut absent = HashSet::new();
    for step in (quests.steps.iter()).filter(|it| it.depth.is_none() && it.is_of_quest()) {
        let subject = Subject::dialogue(step.owner, step.index);
        let trigger = if step.topic.gift.is_some() {
            "gift"
        } else {
            "words"
        };
        let (key, fault, mend) = match (step.hidden_by, quests.unmet(step)) {
            _ if !step.is_staged && !absent.insert(&step.owner.id) => continue,
            _ if !step.is_staged => (
                trigger,
                "never fires, since that NPC appears nowhere".to_owned(),
                "add the NPC to a spawn region",
            ),
            (Some(earlier), _) => (
                trigger,
                format!(
                    "never fires, since entry {} fits whenever it does",
                    earlier + 1
                ),
                "put the entry that asks for more first",
            ),
            (None, Some(Need::Flag(flag))) => (
                "requires",
                format!("requires `{flag}`, which no reachable entry sets"),
                "mend the entry that sets the flag, or have another set it",
            ),
            (None, Some(Need::Item(item))) => (
                "gift",
                format!("waits for `{item}`, which no player can get"),
                "have something drop, sell, spawn or give the item",
            ),
            (None, Some(Need::Class(class))) => (
                "only_for",
                format!("is only for a `{class}`, which no player can become"),
                "give the class some `professions`, or have an entry grant it with `class`",
            ),
            (None, None) => continue,
        };
        findings
            .add(UNREACHABLE_STEP, &subject, key, fault)
            .mend(mend);
    }

    for step in quests.steps.iter().filter(|it| it.depth.is_some()) {
        if let Some(earlier) = quests.earlier_teacher(step) {
            let subject = Subject::dialogue(step.owner, step.index);
            let fault = format!(
                "never gives its experience: an NPC gives it once, and entry {} comes first",
                earlier.index + 1
            );
            (findings.add(UNREACHABLE_STEP, &subject, "experience", fault))
                .mend("put all of this NPC's `experience` in one of the two entries");
        }
    }
}
