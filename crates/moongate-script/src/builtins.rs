//! The modules that every game has.

use std::time::Duration;

use crate::api::Api;
use crate::convert::Rest;
use crate::declarations::{Function, Type};
use crate::handles::Callback;
use crate::hooks::CallKind;
use crate::host::Host;
use crate::log::Level;
use crate::runtime::Runtime;
use crate::schedule::Due;
use crate::value::{Data, Input, ScriptError, ScriptValue, parse_arguments, unknown};

/// What a log line counts as, which keeps a loop from flooding the log.
const LOG_COST: u64 = 200;
/// Ten years.
const MAX_SECONDS: f64 = 315_360_000.0;

pub(crate) fn declare<S: 'static>(api: &mut Api<S>) {
    globals(api);
    log(api);
    timer(api);
    events(api);
}

fn globals<S: 'static>(api: &mut Api<S>) {
    let mut globals = api.module("", "");
    let doc = "Writes its arguments to the log, with tabs between them.";
    globals
        .with_host("print", &["..."], doc, |host, Rest(values): Rest<Shown>| {
            let texts: Vec<_> = values.into_iter().map(|Shown(text)| text).collect();
            write(host.runtime(), Level::Info, &texts.join("\t"))
        })
        .cost(LOG_COST);

    let doc = "Parks the current hook, timer or handler for that many seconds.";
    globals.with_host("wait", &["seconds"], doc, |host, seconds: f64| {
        park(host.runtime(), seconds)
    });

    let doc = "Runs `scripts/a/b.lua` for the name `a.b`, once, and returns what it returned.";
    globals.add(
        Function::new::<String>("require", &["name"], doc, Data::script_type()),
        |host, values| {
            host.runtime().require(&parse_arguments::<String>(
                host.runtime(),
                values,
                &["name"],
            )?)
        },
    );
}

fn log<S: 'static>(api: &mut Api<S>) {
    let mut log = api.module(
        "log",
        "Writes to the server's log. The values fill the template's `{Name}` holes in order.",
    );
    for (name, level, doc) in [
        (
            "debug",
            Level::Debug,
            "Logs a detail that is normally hidden.",
        ),
        ("info", Level::Info, "Logs something that happened."),
        (
            "warning",
            Level::Warning,
            "Logs something that looks wrong.",
        ),
        ("error", Level::Error, "Logs something that went wrong."),
    ] {
        log.with_host(
            name,
            &["template", "..."],
            doc,
            move |host, (template, Rest(values)): (String, Rest<Shown>)| {
                write(host.runtime(), level, &fill_holes(&template, values))
            },
        )
        .cost(LOG_COST);
    }
}

fn timer<S: 'static>(api: &mut Api<S>) {
    let mut timer = api.module(
        "timer",
        "Calls functions later. Timers do not survive a restart.",
    );
    for (name, repeats, doc) in [
        (
            "after",
            false,
            "Calls the function once, after that many seconds, and returns a handle.",
        ),
        (
            "every",
            true,
            "Calls the function at that interval until it is cancelled, and returns a handle.",
        ),
    ] {
        timer
            .with_host(
                name,
                &["seconds", "callback"],
                doc,
                move |host, (seconds, callback): (f64, Callback)| {
                    start_timer(host, seconds, callback, repeats)
                },
            )
            .parameter_type("callback", "fun()");
    }
    timer.with_host(
        "cancel",
        &["handle"],
        "Cancels a timer; false if it is not pending.",
        |host, handle: String| {
            host.require_writable()?;
            Ok(id_of(&handle, "timer-")
                .is_some_and(|id| host.runtime().schedule.borrow_mut().cancel_timer(id)))
        },
    );
}

fn events<S: 'static>(api: &mut Api<S>) {
    let mut events = api.module("events", "Tells scripts what happens in the game.");
    let doc = "Calls the handler each time that the event happens, and returns a handle.";
    events.with_host(
        "on",
        &["name", "handler"],
        doc,
        |host, (name, handler): (String, Callback)| {
            host.require_writable()?;
            let runtime = host.runtime();
            let known = || runtime.declarations.events.iter().map(|event| event.name);
            let event = known()
                .find(|event| *event == name)
                .ok_or_else(|| unknown("event", &name, known()))?;
            let mut schedule = runtime.schedule.borrow_mut();
            room(
                runtime,
                schedule.subscription_count(),
                runtime.settings.max_subscriptions,
                "subscriptions",
            )?;
            Ok(format!(
                "subscription-{}",
                schedule.subscribe(event, handler)
            ))
        },
    );
    events.with_host(
        "off",
        &["handle"],
        "Ends a subscription; false if there is none.",
        |host, handle: String| {
            host.require_writable()?;
            Ok(id_of(&handle, "subscription-")
                .is_some_and(|id| host.runtime().schedule.borrow_mut().unsubscribe(id)))
        },
    );
}

fn park(runtime: &Runtime, seconds: f64) -> Result<(), ScriptError> {
    let delay = interval(runtime, seconds)?;
    let frame = runtime.current_frame()?;
    if frame.is_file {
        return Err(ScriptError::new(
            "a file cannot wait at its top level; use `timer.after`",
        ));
    }
    if frame.kind != CallKind::Event {
        return Err(ScriptError::new(
            "this hook must return at once; use `timer.after`",
        ));
    }
    room(
        runtime,
        runtime.schedule.borrow().wait_count(),
        runtime.settings.max_waits,
        "waiting calls",
    )?;
    runtime.wait.set(delay);
    Ok(())
}

fn start_timer<S: 'static>(
    host: &Host<S>,
    seconds: f64,
    callback: Callback,
    repeats: bool,
) -> Result<String, ScriptError> {
    host.require_writable()?;
    let runtime = host.runtime();
    let delay = interval(runtime, seconds)?;
    let mut schedule = runtime.schedule.borrow_mut();
    room(
        runtime,
        schedule.timer_count(),
        runtime.settings.max_timers,
        "timers",
    )?;
    let timer = Due::Timer {
        callback,
        every: repeats.then_some(delay),
        entity: runtime.current_frame()?.entity,
    };
    Ok(format!(
        "timer-{}",
        schedule.add(runtime.now.get() + delay, timer)
    ))
}

fn interval(runtime: &Runtime, seconds: f64) -> Result<Duration, ScriptError> {
    if seconds <= 0.0 || seconds > MAX_SECONDS {
        let problem = format!(
            "bad argument `seconds`: expected more than 0 and at most ten years, got {seconds}"
        );
        return Err(ScriptError::new(problem));
    }
    Ok(Duration::from_secs_f64(seconds).max(runtime.settings.min_interval))
}

fn room(runtime: &Runtime, count: usize, limit: usize, things: &str) -> Result<(), ScriptError> {
    // A script that used them all up holds them until its replacement has run.
    let limit = if runtime.reloading.get() {
        limit.saturating_mul(2)
    } else {
        limit
    };
    if count >= limit {
        return Err(ScriptError::new(format!(
            "there are already {limit} {things}"
        )));
    }
    Ok(())
}

fn id_of(handle: &str, prefix: &str) -> Option<u64> {
    handle.strip_prefix(prefix)?.parse().ok()
}

fn write(runtime: &Runtime, level: Level, text: &str) -> Result<(), ScriptError> {
    let entity = runtime.current_frame()?.entity;
    runtime
        .log
        .borrow_mut()
        .write(level, runtime.here(text), entity);
    Ok(())
}

/// A hole without a value stays as it is, and values without a hole are added at the end.
fn fill_holes(template: &str, values: Vec<Shown>) -> String {
    let mut values = values.into_iter();
    let mut pieces = template.split('{');
    let mut text = pieces.next().unwrap_or_default().to_owned();
    let is_name = |name: &str| {
        !name.is_empty()
            && name
                .chars()
                .all(|letter| letter.is_alphanumeric() || letter == '_')
    };
    for piece in pieces {
        let after_hole = piece.split_once('}').filter(|(name, _)| is_name(name));
        match after_hole.and_then(|(_, rest)| Some((values.next()?, rest))) {
            Some((Shown(value), rest)) => text.extend([value.as_str(), rest]),
            None => text.extend(["{", piece]),
        }
    }
    values.fold(text, |text, Shown(value)| text + " " + &value)
}

/// Any value, as `tostring` shows it.
struct Shown(String);

impl ScriptValue for Shown {
    fn script_type() -> Type {
        Data::script_type()
    }

    fn from_script(input: Input<'_>) -> Result<Self, ScriptError> {
        let tostring: mlua::Function = input.runtime.primitives.raw_get("tostring")?;
        let text = tostring.call(&input.value).map_err(|error| {
            // A `__tostring` that prints fails once for each level; only the first cause matters.
            const LEAD: &str = "`__tostring` failed: ";
            let text = ScriptError::from(error).to_string();
            ScriptError::new(format!(
                "{LEAD}{}",
                text.rsplit(LEAD).next().unwrap_or_default()
            ))
        })?;
        input.with(text).parse().map(Self)
    }

    fn into_script(self) -> Data {
        Data::Text(self.0)
    }
}
