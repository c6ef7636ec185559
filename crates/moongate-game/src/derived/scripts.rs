//! The constructors and formulas of `scripts/rules/`.
//!
//! They run in a Lua of their own, which cannot see the game. So a result depends on its arguments
//! alone and can be kept, a rules scenario gives what the game would, and they can be called while
//! the state is borrowed.

use std::collections::BTreeMap;
use std::rc::Rc;
use std::time::Duration;

use moongate_script::{
    Api, Hook, Host, KeptTable, LogLine, Outcome, Queue, Scalar, ScriptError, Settings, Sources,
    Update,
};
use moongate_templates::rules::{Environment, Value, Values};
use moongate_templates::{Scripts, rule_script_name};
use moongate_values::Serial;

use crate::StartError;

type Fields = BTreeMap<String, Scalar>;

const FOLDER: &str = "rules";
const CONSTRUCT: Hook<Fields, Option<Fields>> = Hook::read_only(
    "construct",
    &["inputs"],
    "The fields that a new element has besides its inputs.",
);
const DERIVE: Hook<(Scalar, Fields, String), Scalar> = Hook::read_only(
    "derive",
    &["current", "self", "field"],
    "The value of a derived field.",
);

pub(crate) fn is_rule_script(path: &str) -> bool {
    rule_script_name(path).is_some()
}

pub(crate) fn rule_api() -> Api<()> {
    let mut api = Api::new();
    (api.folder(FOLDER, "The scripts that frameworks name."))
        .hook(&CONSTRUCT)
        .hook(&DERIVE);
    declare_element(&mut api);
    api
}

pub(crate) fn declare_element<S: 'static>(api: &mut Api<S>) {
    let doc = "For the formulas of `scripts/rules/`, which have no module of the game but this.";
    api.module("element", doc).with_host(
        "var",
        &["self", "name"],
        "An input, a modifier or an earlier derived field. Raises if there is none of that name.",
        |host, (fields, name): (KeptTable, String)| {
            let value: Option<Scalar> = host.field(&fields, &name)?;
            value.ok_or_else(|| ScriptError::new(format!("there is no field `{name}`")))
        },
    );
}

pub(crate) struct RuleScripts {
    settings: Settings,
    /// `None` until the root has such a script.
    host: Option<Host<()>>,
}

impl RuleScripts {
    pub(crate) fn start(settings: Settings, scripts: &Scripts) -> Result<Self, StartError> {
        let mut started = Self {
            settings,
            host: None,
        };
        if let Some((host, sources)) = started.prepare(scripts)? {
            host.load(sources)?;
        }
        Ok(started)
    }

    /// Runs anew those that have changed.
    pub(crate) fn update(&mut self, scripts: &Scripts) -> Update {
        let bootstrap = self.settings.bootstrap_file.clone();
        let prepared = self
            .prepare(scripts)
            .expect("the game's own Lua has these settings");
        let mut update = prepared.map_or_else(Update::default, |(host, it)| host.update(&it));
        update.reloaded.retain(|path| *path != bootstrap);
        update
    }

    /// Lets the log count the repeats of a failure.
    pub(crate) fn advance(&self, uptime: Duration) {
        self.host.iter().for_each(|host| host.advance(uptime));
    }

    pub(crate) fn take_log(&self) -> Vec<LogLine> {
        self.host.as_ref().map_or_else(Vec::new, Host::take_log)
    }

    /// For the game, where a formula that fails is logged and passed over.
    pub(super) fn forgiving(&self) -> impl Environment {
        Forgiving(self)
    }

    fn prepare(&mut self, scripts: &Scripts) -> Result<Option<(&Host<()>, Sources)>, StartError> {
        if self.host.is_none() && scripts.keys().any(|path| is_rule_script(path)) {
            let settings = self.settings.clone();
            self.host = Some(Host::new(
                rule_api(),
                Rc::default(),
                Queue::new(),
                settings,
            )?);
        }
        Ok(self.host.as_ref().map(|host| {
            let mut sources = Sources::from_iter(scripts);
            sources.insert(&self.settings.bootstrap_file, "");
            (host, sources)
        }))
    }

    fn call<R>(
        &self,
        script: &str,
        function: &str,
        call: impl FnOnce(&Host<()>, &str) -> Outcome<R>,
    ) -> Result<R, String> {
        let failed = || format!("`{script}` failed");
        let (host, name) = (self.host.as_ref().zip(rule_script_name(script))).ok_or_else(failed)?;
        let outcome = call(host, name);
        if let (Outcome::Missing, Some(path)) = (&outcome, host.script_path(name)) {
            let message = format!("there is no function `{name}.{function}`");
            host.report(&path, 1, &message, Serial::NONE);
        }
        outcome.returned().ok_or_else(failed)
    }
}

impl Environment for RuleScripts {
    fn construct(&self, script: &str, inputs: &Values) -> Result<Values, String> {
        let made = self.call(script, CONSTRUCT.name(), |host, name| {
            host.call(name, &CONSTRUCT, table(inputs), Serial::NONE)
        })?;
        Ok(made
            .into_iter()
            .flatten()
            .map(|(id, it)| (id, value(it)))
            .collect())
    }

    fn derive(
        &self,
        script: &str,
        field: &str,
        current: &Value,
        fields: &Values,
    ) -> Result<Value, String> {
        let arguments = (scalar(current), table(fields), field.to_owned());
        let call = |host: &Host<()>, name: &str| host.call(name, &DERIVE, arguments, Serial::NONE);
        self.call(script, DERIVE.name(), call).map(value)
    }
}

struct Forgiving<'a>(&'a RuleScripts);

impl Environment for Forgiving<'_> {
    fn derive(
        &self,
        script: &str,
        field: &str,
        current: &Value,
        fields: &Values,
    ) -> Result<Value, String> {
        let derived = self.0.derive(script, field, current, fields);
        let is_for_game = moongate_templates::Catalog::GAME_FIELDS.contains(&field);
        match (derived, &self.0.host) {
            (Ok(wrong @ (Value::Text(_) | Value::Bool(_))), Some(host)) if is_for_game => {
                let message = format!("`{field}` must be a number, not {wrong}");
                host.report(script, 1, &message, Serial::NONE);
                Ok(current.clone())
            }
            (derived, _) => Ok(derived.unwrap_or_else(|_| current.clone())),
        }
    }
}

pub(crate) fn table(values: &Values) -> Fields {
    values
        .iter()
        .map(|(id, it)| (id.clone(), scalar(it)))
        .collect()
}

pub(crate) fn scalar(value: &Value) -> Scalar {
    match value {
        Value::Bool(value) => Scalar::Bool(*value),
        Value::Integer(value) => Scalar::Integer(*value),
        Value::Float(value) => Scalar::Float(*value),
        other => Scalar::Text(other.as_text().unwrap_or_default().to_owned()),
    }
}

pub(crate) fn value(scalar: Scalar) -> Value {
    match scalar {
        Scalar::Bool(value) => value.into(),
        Scalar::Integer(value) => value.into(),
        Scalar::Float(value) => value.into(),
        Scalar::Text(value) => value.into(),
    }
}
