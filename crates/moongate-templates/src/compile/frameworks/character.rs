//! What the game needs of the framework `character`.

use moongate_content::{Settings, closest};
use moongate_rules::{Bounds, Framework, Method, Pool};

use super::Site;
use crate::{Catalog, Score};

const STAT: Bounds = Bounds::new(1, 1000);
const SKILL: Bounds = Bounds::new(0, 100);

pub(super) fn check(character: &Framework, settings: &Settings, site: &mut Site<'_, '_>) {
    check_inputs(character, site);
    for (id, pool) in &character.pools {
        for method in pool.methods.iter() {
            check_method(
                &["pools", id, "methods", method.name()],
                pool,
                method,
                settings,
                site,
            );
        }
    }
    for (id, list) in &character.lists {
        if id != Catalog::WORN_LIST {
            let message = format!(
                "in the game, only the list `{}` has entries",
                Catalog::WORN_LIST
            );
            site.idle(&["lists", id], message, None);
        } else if list.of != Catalog::ITEM_KIND {
            let message = format!(
                "what a character wears is `of = \"{}\"`",
                Catalog::ITEM_KIND
            );
            site.error(&["lists", id, "of"], message, None);
        }
    }
    for (position, derived) in character.derived.iter().enumerate() {
        let field = derived.field.as_str();
        let meant = closest(field, Catalog::GAME_FIELDS.iter().copied());
        if let Some(meant) = meant.filter(|meant| *meant != field) {
            let message = format!("the game does not act on `{field}`");
            let help = format!("did you mean `{meant}`?");
            site.idle(&["derived", &position.to_string(), "field"], message, help);
        }
    }
}

/// No number of a creation packet may go unchecked, and no input may be left without a value.
fn check_inputs(character: &Framework, site: &mut Site<'_, '_>) {
    let pools = || character.pools.values();
    let pooled = || pools().flat_map(|pool| &pool.inputs);
    let is_pooled = |input: &str| pooled().any(|it| it == input);
    let names_skills = pooled().any(|it| matches!(Score::of(it), Some(Score::Skill(_))));
    let picked = Score::PICKED.iter().filter(|_| !names_skills);
    let free: Vec<_> = (Score::STATS.iter().chain(picked).copied())
        .filter(|it| !is_pooled(it))
        .collect();
    if !free.is_empty() {
        let message = format!("no pool limits `{}`", free.join("`, `"));
        let help = "put the three statistics in pools, and either `skill_1` to `skill_4` or skills by their names";
        site.error(&["pools"], message, help.to_owned());
    }
    for (id, input) in &character.inputs {
        let is_asked = is_pooled(id) || pools().any(|it| it.method_input.as_ref() == Some(id));
        let message = match Score::of(id) {
            Some(Score::Picked(_)) if names_skills => "cannot be used beside skills by their names",
            _ if is_asked || free.contains(&id.as_str()) => continue,
            Some(_) => "is in no pool",
            None if input.default_value.is_none() => {
                "needs a `default_value`, since players are asked only for what is in a pool"
            }
            None => continue,
        };
        site.error(&["inputs", id], format!("`{id}` {message}"), None);
    }
}

fn check_method(
    path: &[&str],
    pool: &Pool,
    method: Method<'_>,
    settings: &Settings,
    site: &mut Site<'_, '_>,
) {
    let (bounds, caps) = (method.bounds(), &settings.ultima.skills);
    let kinds = [
        ("a statistic", STAT, true, "stat_cap", caps.stat_cap),
        ("a skill", SKILL, false, "total_cap", caps.total_cap),
    ];
    for (what, allowed, is_stat, setting, cap) in kinds {
        let scores = pool.inputs.iter().filter_map(|it| Score::of(it));
        let count = scores
            .filter(|it| matches!(it, Score::Stat(_)) == is_stat)
            .count();
        let lowest: i64 = match method {
            Method::StandardArray(array) => {
                let mut values = array.values.clone();
                values.sort_unstable();
                values.into_iter().take(count).map(i64::from).sum()
            }
            _ => std::iter::repeat_n(i64::from(bounds.min), count).sum(),
        };
        if count > 0 && !(allowed.contains(bounds.min) && allowed.contains(bounds.max)) {
            let message = format!("this gives {bounds}, and {what} starts at {allowed}");
            site.error(path, message, None);
        } else if lowest > cap.into() {
            let message =
                format!("the lowest scores add up to {lowest}, above the `{setting}` of {cap}");
            site.error(
                path,
                message,
                "change them, or `[ultima.skills]` in the settings".to_owned(),
            );
        }
    }
}
