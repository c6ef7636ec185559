//! The data files that characters are made from.

use std::collections::{BTreeSet, HashSet};

use moongate_content::{
    BannedNames, Profession, ProfessionFile, RaceData, RaceFile, SkillData, SkillFile, Title,
    TitleFile,
};
use moongate_values::{Named, Skill};

use crate::Score;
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
    for (at, _) in professions().filter(|(_, it)| it.skills.len() > Score::PICKED.len()) {
        let message = "a character starts with only the first four skills of its profession";
        report.warning(at.key("skills"), "without-effect", message);
    }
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

/// Sorted by fame, then by karma.
pub(super) fn titles(report: &mut Report<'_>) -> Vec<Title> {
    let Some((top, file)) = report.optional::<TitleFile>("data/titles.toml") else {
        return Vec::new();
    };
    let mut titles = file.titles;
    let rows = top.each("titles", &titles);
    report.unique(
        "the title of",
        rows.map(|(at, row)| (at, format!("fame = {}, karma = {}", row.fame, row.karma))),
    );
    for (at, row) in top.each("titles", &titles) {
        for (key, text) in [
            ("title", Some(&row.title)),
            ("female_title", row.female_title.as_ref()),
        ] {
            if text.is_some_and(|text| !text.is_empty() && text.trim().is_empty()) {
                report
                    .error(
                        at.key(key),
                        "invalid-value",
                        format!("`{key}` holds only white space"),
                    )
                    .mend("write \"\" for no title");
            }
        }
    }
    let pairs: HashSet<_> = titles.iter().map(|row| (row.fame, row.karma)).collect();
    let (fames, karmas): (BTreeSet<_>, BTreeSet<_>) = pairs.iter().copied().unzip();
    let mut grid = fames
        .iter()
        .flat_map(|fame| karmas.iter().map(move |karma| (*fame, *karma)));
    if let Some((fame, karma)) = grid.find(|pair| !pairs.contains(pair)) {
        report
            .error(
                top,
                "missing-key",
                format!("no title has fame {fame} and karma {karma}"),
            )
            .mend("each fame needs a row for each karma");
    }
    titles.sort_by_key(|row| (row.fame, row.karma));
    titles
}
