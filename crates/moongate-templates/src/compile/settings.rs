//! `config/moongate.toml` and its overrides.

use moongate_content::{Key, Model, Settings, Severity};
use moongate_values::ServerMode;
use toml_writer::{ToTomlKey, ToTomlValue};

use crate::catalog::Templates;
use crate::files::{File, Place};
use crate::registry::Registry;
use crate::report::Report;
use crate::{Diagnostic, ItemTemplate, Location};

pub(crate) const PREFIX: &str = "MOONGATE__";
pub(crate) const PATH: &str = "config/moongate.toml";

pub(crate) struct ReadSettings {
    pub(crate) values: Settings,
    /// The file, then the overrides.
    layers: Vec<usize>,
    is_sound: bool,
}

/// An override as a file of one line, so that it is read and reported as any other setting.
pub(crate) fn override_file(name: &str, value: &str) -> File {
    let lower = name[PREFIX.len()..].to_ascii_lowercase();
    let path: Vec<_> = lower.split("__").collect();
    let value = match (value.trim(), value.trim().parse::<i64>()) {
        _ if takes_text(&path, &Settings::keys()) => value.to_toml_value(),
        (_, Ok(number)) => number.to_string(),
        (word @ ("true" | "false"), _) => word.to_owned(),
        _ => value.to_toml_value(),
    };
    let keys: Vec<_> = path.iter().map(ToTomlKey::to_toml_key).collect();
    File::new(name.to_owned(), format!("{} = {value}", keys.join(".")))
}

fn takes_text(path: &[&str], keys: &[Key]) -> bool {
    let Some((name, rest)) = path.split_first() else {
        return false;
    };
    let key = keys.iter().find(|key| key.name == *name);
    key.is_some_and(|key| key.accepts.contains("text") || takes_text(rest, &key.keys))
}

pub(crate) fn read(report: &mut Report<'_>) -> ReadSettings {
    let mut layers = Vec::from_iter(report.claim_one(PATH));
    layers.extend(report.claim_where(|file| file.path.starts_with(PREFIX)));
    let (mut values, mut idle, mut is_sound) = (Settings::default(), Vec::new(), true);
    for &layer in &layers {
        let file = &report.files[layer];
        let mut parsed = (!file.is_damaged).then(|| values.clone().parse_over(&file.text));
        let keys = parsed
            .iter_mut()
            .flat_map(|parsed| parsed.without_effect.drain(..));
        idle.extend(keys.map(|(key, span)| (key, layer, span)));
        match report.take(layer, parsed) {
            Some(read) => values = read,
            None => is_sound = false,
        }
    }
    if let Some((_, layer, span)) = idle.first() {
        let keys: Vec<_> = idle.iter().map(|(key, ..)| key.as_str()).collect();
        let message = format!(
            "these settings have no effect in this release: `{}`",
            keys.join("`, `")
        );
        report.add_at(
            *layer,
            span.clone(),
            Severity::Warning,
            "without-effect",
            message,
        );
    }
    let settings = ReadSettings {
        values,
        layers,
        is_sound,
    };
    settings.check(report);
    settings.check_network(report);
    settings
}

impl ReadSettings {
    /// Where the setting with the dotted `path` was last given.
    pub(super) fn place(&self, path: &'static str, report: &Report<'_>) -> Option<Place<'static>> {
        let mut places = self
            .layers
            .iter()
            .rev()
            .map(|layer| path.split('.').fold(Place::top(*layer), Place::key));
        places.find(|place| report.files[place.file].find(*place).is_ok())
    }

    pub(super) fn language_place(&self, report: &Report<'_>) -> Option<Place<'static>> {
        self.place("localization.language", report)
            .or_else(|| self.place("ultima.localization.language", report))
    }

    fn check(&self, report: &mut Report<'_>) {
        let Settings {
            mode,
            network,
            localization,
            scripting,
            ultima,
            ..
        } = &self.values;
        let same_port = network.login_port != 0 && network.game_port == Some(network.login_port);
        if let Some(at) = self
            .place("network.game_port", report)
            .filter(|_| same_port && *mode == ServerMode::Standalone)
        {
            report
                .error(at, "conflict", "`game_port` must differ from `login_port`")
                .mend("leave `game_port` out, and one port serves both");
        }
        let is_name = |host: &&String| {
            (host.bytes()).all(|byte| byte.is_ascii_alphanumeric() || b"-._".contains(&byte))
        };
        if let Some(host) = self.values.control.hosts.iter().find(|it| !is_name(it))
            && let Some(at) = self.place("control.hosts", report)
        {
            let message = format!("`{}` is not a host name", host.escape_debug());
            report
                .error(at, "invalid-value", message)
                .mend("give the name alone, without scheme or port: \"console.example.org\"");
        }
        if let Some(at) = self.place("ultima.characters.max_per_account", report)
            && matches!(ultima.characters.max_per_account, 2..=4)
        {
            report.error(at, "out-of-range", "`max_per_account` must be 1, 5, 6 or 7");
        }
        let check_keys = ["ultima.bank.min_check", "ultima.bank.max_check"];
        if ultima.bank.min_check > ultima.bank.max_check
            && let Some(at) = check_keys.iter().find_map(|key| self.place(key, report))
        {
            let (min, max) = (ultima.bank.min_check, ultima.bank.max_check);
            let message = format!("`min_check`, {min}, is above `max_check`, {max}");
            report.error(at, "conflict", message);
        }
        let budget =
            (scripting.max_instructions_per_resume).min(scripting.max_instructions_per_chunk);
        let budget_keys = [
            "scripting.hook_interval",
            "scripting.max_instructions_per_resume",
            "scripting.max_instructions_per_chunk",
        ];
        if scripting.hook_interval > budget
            && let Some(at) = budget_keys.iter().find_map(|key| self.place(key, report))
        {
            let interval = scripting.hook_interval;
            let message =
                format!("`hook_interval`, {interval}, is above a budget of {budget} instructions");
            report.error(at, "conflict", message);
        }
        let Some(at) = self.language_place(report) else {
            return;
        };
        if !self
            .values
            .language()
            .bytes()
            .all(|byte| byte.is_ascii_alphabetic())
        {
            report.error(
                at,
                "invalid-value",
                "`language` must be a code of ASCII letters, such as \"eng\"",
            );
        } else if let Some(other) = self.place("ultima.localization.language", report)
            && let (Some(first), Some(second)) =
                (&localization.language, &ultima.localization.language)
            && !first.eq_ignore_ascii_case(second)
        {
            report
                .error(
                    at,
                    "conflict",
                    "the two `localization` sections give different languages",
                )
                .related(other, "the other");
        }
    }

    fn check_network(&self, report: &mut Report<'_>) {
        let Settings {
            network,
            realm_directory: realm,
            redis,
            ..
        } = &self.values;
        let version = &network.encryption.client_version;
        let numbers: Result<Vec<u8>, _> = version.split('.').map(str::parse).collect();
        if let Some(at) = self.place("network.encryption.client_version", report)
            && !version.is_empty()
            && !matches!(numbers.as_deref(), Ok([(7..), _, _] | [(7..), _, _, _]))
        {
            report
                .error(
                    at,
                    "invalid-value",
                    "`client_version` is no version from 7.0.0 on",
                )
                .mend("write it as \"7.0.102.3\", or leave it out");
        }
        if let Some(at) = self.place("redis.url", report)
            && !redis.url.starts_with("redis://")
        {
            report
                .error(at, "invalid-value", "`url` must begin with `redis://`")
                .mend("write it as \"redis://:PASSWORD@HOST:6379\"");
        }
        let lease_keys = [
            "realm_directory.lease_duration_seconds",
            "realm_directory.heartbeat_interval_seconds",
        ];
        if realm.lease_duration_seconds <= realm.heartbeat_interval_seconds
            && let Some(at) = lease_keys.iter().find_map(|key| self.place(key, report))
        {
            report
                .error(
                    at,
                    "conflict",
                    "the lease would run out between two heartbeats",
                )
                .mend("make `lease_duration_seconds` three times `heartbeat_interval_seconds`");
        }
    }

    /// Checks the item templates that the engine itself asks for.
    pub(super) fn check_templates(&self, items: &Templates<ItemTemplate>, report: &mut Report<'_>) {
        let names = &self.values.ultima.items;
        self.template(
            "ultima.items.backpack_template",
            &names.backpack_template,
            items,
            report,
        );
        let Some((at, gold)) = self.template(
            "ultima.items.gold_template",
            &names.gold_template,
            items,
            report,
        ) else {
            return;
        };
        if let Some(coin) = items
            .sound_candidates(gold)
            .find(|coin| !coin.is_stackable())
        {
            let message = format!("the gold template `{}` must be stackable", coin.id);
            items
                .registry
                .unfit(coin.index, "stackable", (at, message), report)
                .mend("set `stackable = true`");
        }
    }

    /// A root needs no guards, but one that the settings name must exist.
    pub(super) fn check_guards(&self, mobiles: &Registry, report: &mut Report<'_>) {
        let crime = &self.values.ultima.crime;
        let guards = [
            ("ultima.crime.guard_template", &crime.guard_template),
            (
                "ultima.crime.archer_guard_template",
                &crime.archer_guard_template,
            ),
        ];
        for (setting, id) in guards {
            if let Some(at) = self.place(setting, report).filter(|_| self.is_sound) {
                mobiles.resolve(at, id, report);
            }
        }
    }

    fn template(
        &self,
        setting: &'static str,
        id: &str,
        items: &Templates<ItemTemplate>,
        report: &mut Report<'_>,
    ) -> Option<(Place<'static>, usize)> {
        let registry = &items.registry;
        if let Some(at) = self.place(setting, report) {
            return Some((at, registry.resolve(at, id, report)?));
        }
        if self.is_sound && !report.is_partial && !registry.may_exist(id) {
            let message = format!("the server needs the item template `{id}`");
            let help = format!("add it under `templates/items/`, or name another with `{setting}`");
            report.add(
                Diagnostic::error("unknown-id", message)
                    .at(Location::whole_file(PATH))
                    .with_help(help),
            );
        }
        let index = registry.get(id).filter(|_| self.is_sound)?;
        Some((registry.places[index].key("id"), index))
    }
}
