//! The `expect` and `expect_not` of a step.

use std::collections::BTreeMap;

use moongate_templates::Kind;
use moongate_templates::content::{Expectations, Model, ScenarioNumbers, ScenarioStep, Value};
use moongate_values::Named;

use super::names::Sort;
use super::{At, Reader};
use crate::play::plan::{Claim, Expectation, Span, Thing, Window};
use crate::play::words::Bounds;

/// A claim that could not be read is `None`.
type Claims = Vec<(Span, Option<Claim>)>;
type ClaimOf<T> = fn(T) -> Claim;

impl Reader<'_> {
    /// In the order of the file.
    pub(super) fn expectations(&mut self, step: &ScenarioStep, at: At<'_>) -> Vec<Expectation> {
        let mut all = Vec::new();
        for (key, table, must_hold) in [
            ("expect", &step.expect, true),
            ("expect_not", &step.expect_not, false),
        ] {
            let Some(table) = table else { continue };
            let claims = self.claims(table, at.key(key));
            if claims.is_empty() {
                self.report(
                    at.pair(key),
                    "no-expectation",
                    format!("this `{key}` is empty"),
                    None,
                );
            }
            all.extend(claims.into_iter().filter_map(|(span, claim)| {
                let is_denied =
                    matches!(claim, Some(Claim::Refused)) && table.refused == Some(false);
                Some(Expectation {
                    span,
                    claim: claim?,
                    must_hold: must_hold != is_denied,
                })
            }));
        }
        all.sort_by_key(|it| it.span.start);
        all
    }

    fn claims(&mut self, table: &Expectations, at: At<'_>) -> Claims {
        let mut claims = Claims::new();
        let texts: [(_, _, ClaimOf<String>); 4] = [
            ("heard", &table.heard, Claim::Heard),
            ("gump", &table.gump, Claim::Gump),
            ("book", &table.book, Claim::Book),
            ("lua", &table.lua, Claim::Lua),
        ];
        for (key, texts, claim) in texts {
            claims.extend(
                each(texts, at.key(key))
                    .map(|(text, at)| (at.span(), Some(claim(text.to_owned())))),
            );
        }
        for (name, at) in each(&table.open, at.key("open")) {
            let index = self.one_of("window", name, Window::ALL.map(Window::name).into(), at);
            claims.push((
                at.span(),
                index.map(|index| Claim::Open(Window::ALL[index])),
            ));
        }
        if let Some(text) = &table.at {
            claims.push((at.pair("at"), self.place(text, at.key("at")).map(Claim::At)));
        }
        if let Some(id) = &table.room {
            let room = self.template(&[Kind::Room], id, at.key("room"));
            claims.push((at.pair("room"), room.map(|(_, id)| Claim::Room(id))));
        }
        claims.extend(table.map.map(|map| (at.pair("map"), Some(Claim::Map(map)))));
        claims.extend(
            table
                .refused
                .map(|_| (at.pair("refused"), Some(Claim::Refused))),
        );
        self.about_things(table, at, &mut claims);
        self.about_numbers(table, at, &mut claims);
        self.about_career(table, at, &mut claims);
        claims
    }

    fn about_career(&mut self, table: &Expectations, at: At<'_>, claims: &mut Claims) {
        type Compare = fn(Bounds) -> Claim;
        let numbers: [(_, _, Compare); 2] = [
            ("experience", &table.experience, Claim::Experience),
            ("level", &table.level, Claim::Level),
        ];
        for (key, value, claim) in numbers {
            if let Some(value) = value {
                let span = at.pair(key);
                let bounds = self.bounds(&value.to_string(), &span);
                claims.push((span, bounds.map(claim)));
            }
        }
        if let Some(name) = &table.class {
            let class = self.class(name, at.key("class"));
            claims.push((at.pair("class"), class.map(Claim::Class)));
        }
        for (name, at) in each(&table.flags, at.key("flags")) {
            claims.push((at.span(), self.flag(name, at).map(Claim::Flag)));
        }
    }

    /// The `set` of a step, with its class and flags as the catalog spells them.
    pub(super) fn numbers(&mut self, set: &ScenarioNumbers, at: At<'_>) -> Option<ScenarioNumbers> {
        let mut numbers = set.clone();
        let flags = each(&set.flags, at.key("flags")).map(|(name, at)| self.flag(name, at));
        let flags: Vec<_> = flags.collect();
        if let Some(name) = &set.class {
            numbers.class = Some(self.class(name, at.key("class"))?);
        }
        numbers.flags = flags.into_iter().collect::<Option<_>>()?;
        Some(numbers)
    }

    fn class(&mut self, name: &str, at: At<'_>) -> Option<String> {
        let known: Vec<_> = self.catalog.classes().map(|it| it.id.as_str()).collect();
        let index = self.one_of("class", name, known.clone(), at)?;
        Some(known[index].to_owned())
    }

    fn flag(&mut self, name: &str, at: At<'_>) -> Option<String> {
        let known: Vec<_> = self.catalog.flags().iter().map(String::as_str).collect();
        let index = self.one_of("flag", name, known.clone(), at)?;
        Some(known[index].to_owned())
    }

    fn about_things(&mut self, table: &Expectations, at: At<'_>, claims: &mut Claims) {
        let is_seen = |thing| Claim::Around(thing, Bounds::at_least_one());
        let lists: [(_, _, _, ClaimOf<Thing>); 3] = [
            ("wears", &table.wears, Sort::Item, Claim::Wears),
            ("sees", &table.sees, Sort::Either, is_seen),
            ("dead", &table.dead, Sort::Mobile, Claim::Dead),
        ];
        for (key, names, sort, claim) in lists {
            for (name, at) in each(names, at.key(key)) {
                claims.push((at.span(), self.thing(name, sort, at.span()).map(claim)));
            }
        }
        for (name, texts) in &table.tooltip {
            let thing = self.thing(name, Sort::Either, at.key("tooltip").name_of(name));
            for (text, at) in each(texts, at.key("tooltip").key(name)) {
                claims.push((
                    at.span(),
                    thing.clone().map(|it| Claim::Tooltip(it, text.to_owned())),
                ));
            }
        }
        let holders = table
            .holds
            .iter()
            .map(|(name, counts)| (name.as_str(), counts, at.key("holds").key(name)));
        for (name, counts, within) in holders.chain([("me", &table.has, at.key("has"))]) {
            let holder = self.thing(name, Sort::Either, at.key("holds").name_of(name));
            let claim = |item, bounds| Some(Claim::Holds(holder.clone()?, item, bounds));
            claims.extend(self.counts(counts, Sort::Item, within, claim));
        }
        let claim = |thing, bounds| Some(Claim::Price(thing, bounds));
        claims.extend(self.counts(&table.prices, Sort::Item, at.key("prices"), claim));
        let claim = |thing, bounds| Some(Claim::Around(thing, bounds));
        claims.extend(self.counts(&table.around, Sort::Either, at.key("around"), claim));
    }

    fn about_numbers(&mut self, table: &Expectations, at: At<'_>, claims: &mut Claims) {
        for (skill, value) in &table.skills {
            let span = at.key("skills").pair(skill.name());
            let bounds = self.bounds(&value.to_string(), &span);
            claims.push((span, bounds.map(|bounds| Claim::Skill(*skill, bounds))));
        }
        let Some(status) = &table.status else { return };
        if status.to_pairs().is_empty() {
            claims.push((
                at.span(),
                self.refuse(
                    at.pair("status"),
                    "no-expectation",
                    "this `status` is empty",
                    None,
                ),
            ));
        }
        for (key, value) in status.to_json().as_object().into_iter().flatten() {
            let span = at.key("status").pair(key);
            let bounds = self.bounds(
                &value.as_str().map_or(value.to_string(), str::to_owned),
                &span,
            );
            claims.push((
                span,
                bounds.map(|bounds| Claim::Status(key.clone(), bounds)),
            ));
        }
    }

    fn counts(
        &mut self,
        counts: &BTreeMap<String, Value>,
        sort: Sort,
        at: At<'_>,
        claim: impl Fn(Thing, Bounds) -> Option<Claim>,
    ) -> Claims {
        let read = |(name, count): (&String, &Value)| {
            let thing = self.thing(name, sort, at.name_of(name));
            let bounds = self.bounds(&count.to_string(), &at.key(name).span());
            (
                at.pair(name),
                thing
                    .zip(bounds)
                    .and_then(|(thing, bounds)| claim(thing, bounds)),
            )
        };
        counts.iter().map(read).collect()
    }

    fn bounds(&mut self, text: &str, span: &Span) -> Option<Bounds> {
        Bounds::parse(text).or_else(|| {
            let help = r#"write `3`, `"3-8"`, `">= 3"` or `"< 8"`"#.to_owned();
            self.refuse(
                span.clone(),
                "invalid-value",
                format!("`{text}` is not a number or a range"),
                help,
            )
        })
    }
}

fn each<'a>(texts: &'a [String], at: At<'a>) -> impl Iterator<Item = (&'a str, At<'a>)> {
    (texts.iter().enumerate()).map(move |(index, text)| (text.as_str(), at.index(index)))
}
