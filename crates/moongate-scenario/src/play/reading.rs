//! From a file's text to a [`Plan`]. Every mistake is reported at once, before anything is played.

mod actions;
mod expectations;
mod names;

use std::collections::BTreeSet;
use std::time::Duration;

use moongate_client::NewCharacter;
use moongate_templates::content::{
    Key, Model, PlayScenario, ScenarioPlayer, ScenarioStep, closest,
};
use moongate_templates::{Catalog, Diagnostic};
use moongate_values::{Gender, Skill};
use toml::Spanned;
use toml::de::{DeTable, DeValue};

use super::locate;
use super::plan::{Plan, Player, Span, Step};
use super::words::listed;
use crate::Scenario;

const DEFAULT_PLAYER: &str = "Ann";
const DEFAULT_SKILLS: [(Skill, u8); 3] = [
    (Skill::Swordsmanship, 50),
    (Skill::Tactics, 50),
    (Skill::Healing, 20),
];
const MAX_MISTAKES: usize = 50;
/// Of all that a scenario waits, which bounds how long it can run.
const MAX_TIME: Duration = Duration::from_secs(7 * 24 * 60 * 60);

pub(super) fn read(scenario: &Scenario, catalog: &Catalog) -> Result<Plan, Vec<Diagnostic>> {
    let mut reader = Reader {
        scenario,
        catalog,
        players: Vec::new(),
        names: BTreeSet::new(),
        time: Duration::ZERO,
        mistakes: Vec::new(),
    };
    let parsed = PlayScenario::parse(&scenario.text);
    let table = DeTable::parse(&scenario.text).ok();
    let top = table.map(|it| Spanned::new(0..0, DeValue::Table(it.into_inner())));
    let keys = if parsed.problems.is_empty() {
        Vec::new()
    } else {
        PlayScenario::keys()
    };
    for problem in parsed.problems.into_iter().take(MAX_MISTAKES) {
        let help = problem
            .help
            .or_else(|| keys_beside(&problem.span, top.as_ref()?.get_ref(), &keys));
        reader.report(problem.span, problem.code, problem.message, help);
    }
    let (Some(file), Some(top), []) = (parsed.value, top, &reader.mistakes[..]) else {
        return Err(reader.mistakes);
    };
    let plan = reader.plan(&file, At(&top));
    reader
        .mistakes
        .sort_by_key(|it| it.location.as_ref().map(|at| at.line()));
    plan.filter(|_| reader.mistakes.is_empty())
        .ok_or(reader.mistakes)
}

/// What could stand in the place of the unknown key at `span`.
fn keys_beside(span: &Span, value: &DeValue<'_>, keys: &[Key]) -> Option<String> {
    if let Some(list) = value.as_array() {
        return list
            .iter()
            .find_map(|it| keys_beside(span, it.get_ref(), keys));
    }
    value
        .as_table()
        .filter(|_| !keys.is_empty())?
        .iter()
        .find_map(
            |(name, inner)| match keys.iter().find(|key| key.name == name.get_ref()) {
                Some(key) => keys_beside(span, inner.get_ref(), &key.keys),
                None => (name.span() == *span).then(|| {
                    format!(
                        "the keys here are {}",
                        listed(keys.iter().map(|key| key.name))
                    )
                }),
            },
        )
}

/// Its methods give `None` only once they have reported why.
struct Reader<'a> {
    scenario: &'a Scenario,
    catalog: &'a Catalog,
    players: Vec<String>,
    /// The players', and those that the steps so far have given.
    names: BTreeSet<String>,
    time: Duration,
    mistakes: Vec<Diagnostic>,
}

/// A value of the file. What the file leaves out is at the table around it.
#[derive(Clone, Copy)]
struct At<'a>(&'a Spanned<DeValue<'a>>);

impl At<'_> {
    fn key(self, key: &str) -> Self {
        self.0.get_ref().get(key).map_or(self, At)
    }

    fn index(self, index: usize) -> Self {
        self.0.get_ref().get(index).map_or(self, At)
    }

    /// The key itself, rather than its value.
    fn name_of(self, key: &str) -> Span {
        let table = self.0.get_ref().as_table();
        let found = table.and_then(|table| table.get_key_value(key));
        found.map_or_else(|| self.span(), |(name, _)| name.span())
    }

    /// From a key to the end of its value.
    fn pair(self, key: &str) -> Span {
        let name = self.name_of(key);
        name.start..self.key(key).span().end.max(name.end)
    }

    fn span(self) -> Span {
        self.0.span()
    }
}

impl Reader<'_> {
    fn plan(&mut self, file: &PlayScenario, top: At<'_>) -> Option<Plan> {
        let mut ann = ScenarioPlayer::default();
        ann.name = DEFAULT_PLAYER.to_owned();
        let cast = if file.player.is_empty() {
            &[ann][..]
        } else {
            &file.player
        };
        let players: Vec<_> = (cast.iter().enumerate())
            .map(|(index, player)| self.player(player, top.key("player").index(index)))
            .collect();
        let steps: Vec<_> = (file.step.iter().enumerate())
            .map(|(index, step)| self.step(step, top.key("step").index(index)))
            .collect();
        if file
            .step
            .iter()
            .all(|it| it.expect.is_none() && it.expect_not.is_none())
        {
            let help = "add an `expect` to a step, such as `expect.heard = \"Welcome\"`";
            let message = "this scenario expects nothing, so it could not fail";
            self.report(0..0, "no-expectation", message, help.to_owned());
        }
        Some(Plan {
            description: file.description.clone(),
            seed: file.seed.into(),
            players: players.into_iter().collect::<Option<_>>()?,
            steps: steps.into_iter().collect::<Option<_>>()?,
        })
    }

    fn player(&mut self, player: &ScenarioPlayer, at: At<'_>) -> Option<Player> {
        let name = &player.name;
        if self.players.iter().any(|it| it.eq_ignore_ascii_case(name)) {
            let message = format!("there is a player `{name}` already");
            return self.refuse(at.key("name").span(), "duplicate", message, None);
        }
        self.players.push(name.clone());
        self.names.insert(name.clone());

        let mut character = NewCharacter::named(name).of_race(player.race);
        if player.gender == Gender::Female {
            character = character.female();
        }
        character.strength = player.strength.unwrap_or(character.strength);
        character.dexterity = player.dexterity.unwrap_or(character.dexterity);
        character.intelligence = player.intelligence.unwrap_or(character.intelligence);
        character.skills = match player.skills.is_empty() {
            true => DEFAULT_SKILLS.into(),
            false => player.skills.clone().into_iter().collect(),
        };
        let catalog = self.catalog;
        if let Some(city) = &player.city {
            let towns = catalog.starting_cities().iter().map(|it| it.town.as_str());
            let index = self.one_of("starting city", city, towns.collect(), at.key("city"))?;
            character.city = u8::try_from(index).unwrap_or(u8::MAX);
        }
        if let Some(profession) = &player.profession {
            let stats = [player.strength, player.dexterity, player.intelligence];
            if stats.iter().any(Option::is_some) || !player.skills.is_empty() {
                let message = "a profession decides the statistics and the skills";
                let help = "give either `profession` or those".to_owned();
                return self.refuse(at.pair("profession"), "conflict", message, help);
            }
            let known = catalog.professions().iter().map(|it| it.name.as_str());
            let index = self.one_of(
                "profession",
                profession,
                known.collect(),
                at.key("profession"),
            )?;
            character.profession = catalog.professions()[index].id;
        }
        Some(Player {
            span: at.span(),
            character,
            level: player.level,
            chooses_scores: player.chooses_scores,
        })
    }

    fn step(&mut self, step: &ScenarioStep, at: At<'_>) -> Option<Step> {
        let players = self.players.clone();
        let player = step.player.as_ref().map_or(Some(0), |name| {
            self.one_of(
                "player",
                name,
                players.iter().map(String::as_str).collect(),
                at.key("as"),
            )
        });
        let deed = self.deed(step, at);
        let expectations = self.expectations(step, at);
        let within = match &step.within {
            Some(_) if step.expect.is_none() && step.expect_not.is_none() => {
                let help = "to let time pass, give `wait` a step of its own".to_owned();
                self.refuse(
                    at.pair("within"),
                    "no-expectation",
                    "`within` needs an `expect`",
                    help,
                )
            }
            Some(text) => self.duration(text, at.key("within")),
            None => Some(Duration::ZERO),
        };
        let (span, summary, action) = deed?;
        Some(Step {
            span,
            summary,
            player: player?,
            action,
            within: within?,
            expectations,
        })
    }

    fn duration(&mut self, text: &str, at: At<'_>) -> Option<Duration> {
        let Ok(duration) = humantime::parse_duration(text.trim()) else {
            let help = "write a number and its unit: `500ms`, `30s`, `1h 30m`, `2d`".to_owned();
            return self.refuse(
                at.span(),
                "invalid-value",
                format!("`{text}` is not a length of time"),
                help,
            );
        };
        if self.time.saturating_add(duration) > MAX_TIME {
            let message = "a scenario waits for at most 7 days in all";
            return self.refuse(at.span(), "out-of-range", message, None);
        }
        self.time += duration;
        Some(duration)
    }

    /// The position of `name` among `known`, in any letter case.
    fn one_of(&mut self, kind: &str, name: &str, known: Vec<&str>, at: At<'_>) -> Option<usize> {
        let found = known
            .iter()
            .position(|it| it.eq_ignore_ascii_case(name.trim()));
        found.or_else(|| {
            let help = did_you_mean(name, known.iter().copied())
                .unwrap_or_else(|| format!("there are: {}", listed(&known)));
            self.refuse(
                at.span(),
                "unknown-name",
                format!("unknown {kind} `{name}`"),
                help,
            )
        })
    }

    fn report(
        &mut self,
        span: Span,
        code: &'static str,
        message: impl Into<String>,
        help: impl Into<Option<String>>,
    ) {
        if self.mistakes.len() < MAX_MISTAKES {
            let mut error = Diagnostic::error(code, message).at(locate(self.scenario, span));
            error.help = help.into();
            self.mistakes.push(error);
        }
    }

    fn refuse<T>(
        &mut self,
        span: Span,
        code: &'static str,
        message: impl Into<String>,
        help: impl Into<Option<String>>,
    ) -> Option<T> {
        self.report(span, code, message, help);
        None
    }
}

fn did_you_mean<'a>(name: &str, known: impl IntoIterator<Item = &'a str>) -> Option<String> {
    closest(name, known).map(|meant| format!("did you mean `{meant}`?"))
}
