//! The data files that characters are made from.

use moongate_content::{
    BannedNames, Bodies, Profession, ProfessionFile, RaceData, RaceFile, SkillData, SkillFile,
};
use moongate_values::{BodyType, Named, Skill};

use crate::report::Report;

pub(super) fn skills(report: &mut Report<'_>) -> Vec<SkillData> {
    let Some((top, file)) = report.required::<SkillFile>("data/skills.toml") else {
        return Vec::new();
    };
    let misplaced = top
        .each("skill", &file.skill)
        .enumerate()
        .find(|(index, (_, skill))| Skill::ALL.get(*index) != Some(&skill.id));
    let Some((index, (at, skill))) = misplaced else {
        return file.skill;
    };
    let expected = Skill::ALL
        .get(index)
        .map_or("nothing".to_owned(), |skill| format!("`{skill}` ({index})"));
    report
        .error(
            at.key("id"),
            "invalid-value",
            format!("expected {expected} here, not `{}`", skill.id),
        )
        .mend("list the skills in the client's order, from 0 and without gaps");
    Vec::new()
}

/// `skills` is empty if its file is absent or wrong.
pub(super) fn professions(skills: &[SkillData], report: &mut Report<'_>) -> Vec<Profession> {
    let Some((top, file)) = report.required::<ProfessionFile>("data/professions.toml") else {
        return Vec::new();
    };
    let professions = || top.each("profession", &file.profession);
    report.unique(
        "the profession",
        professions().map(|(at, profession)| (at.key("id"), profession.id)),
    );
    for (at, start) in
        professions().flat_map(|(at, profession)| at.each("skills", &profession.skills))
    {
        if !skills.is_empty() && usize::from(start.skill.number()) >= skills.len() {
            report.error(
                at.key("skill"),
                "unknown-id",
                format!("`{}` is not in `data/skills.toml`", start.skill),
            );
        }
    }
    file.profession
}

pub(super) fn races(report: &mut Report<'_>) -> Vec<RaceData> {
    let Some((top, file)) = report.required::<RaceFile>("data/races.toml") else {
        return Vec::new();
    };
    report.unique(
        "the race",
        top.each("race", &file.race)
            .map(|(at, race)| (at.key("race"), race.race)),
    );
    file.race
}

/// In lower case.
pub(super) fn banned_names(report: &mut Report<'_>) -> BannedNames {
    let file = report.required::<BannedNames>("data/banned_names.toml");
    let mut banned = file.map(|(_, banned)| banned).unwrap_or_default();
    banned
        .starts_with
        .iter_mut()
        .chain(&mut banned.words)
        .for_each(|word| word.make_ascii_lowercase());
    banned
}

/// The family of each body, by its number.
pub(super) fn bodies(report: &mut Report<'_>) -> Vec<BodyType> {
    let Some((top, file)) = report.required::<Bodies>("data/bodies.toml") else {
        return Vec::new();
    };
    let families = [
        (BodyType::Human, &file.human),
        (BodyType::Animal, &file.animal),
        (BodyType::Monster, &file.monster),
        (BodyType::Sea, &file.sea),
        (BodyType::Equipment, &file.equipment),
    ];
    let mut ranges = Vec::new();
    for (family, list) in families {
        ranges.extend(
            top.each(family.name(), list)
                .map(|(at, range)| (*range, family, at)),
        );
    }
    ranges.retain(|(.., at)| report.is_sound(*at));
    ranges.sort_by_key(|(range, ..)| range.lowest());
    let (mut bodies, mut furthest) = (Vec::new(), top);
    for (range, family, at) in ranges {
        let [first, last] =
            [range.lowest(), range.highest()].map(|body| usize::try_from(body).unwrap_or(0));
        if let Some(other) = bodies.get(first).filter(|other| **other != family) {
            let message = format!("the body {first} is both `{other}` and `{family}`");
            report
                .error(at, "duplicate", message)
                .related(furthest, "also listed here");
        }
        if last >= bodies.len() {
            bodies.resize(first.max(bodies.len()), BodyType::Empty);
            bodies.resize(last + 1, family);
            furthest = at;
        }
    }
    bodies
}
