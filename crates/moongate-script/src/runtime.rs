//! Runs one function under the meter, and turns its end into a result or a failure.

use std::any::Any;
use std::cell::{Cell, RefCell};
use std::collections::BTreeMap;
use std::rc::Rc;
use std::time::Duration;

use mlua::{MultiValue, Thread, Value};
use moongate_values::Serial;

use crate::declarations::Declarations;
use crate::handles::Owner;
use crate::hooks::{CallKind, Outcome};
use crate::loading::Files;
use crate::log::{Failure, Level, Log};
use crate::schedule::{Due, Schedule};
use crate::settings::Settings;
use crate::sources::{Sources, split_position};
use crate::timing::Timing;
use crate::value::{Data, Input, ScriptError, ScriptValue};
use crate::vm::{Place, Stop, Vm};

/// How deep read-only functions and `require` may nest.
const MAX_NESTING: usize = 32;
const MAX_IDLE_COROUTINES: usize = 64;

/// What one file's calls have cost since start-up, reloads included.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct ScriptMetrics {
    /// Runs of its top level, hooks, timers, handlers and callbacks.
    pub calls: u64,
    /// Those that failed, whether or not they were logged.
    pub failures: u64,
    /// Instructions, sampled once in every `hook_interval`.
    pub instructions: u64,
    /// The time by the host's stopwatch, with the bindings and the scripts that it calls.
    pub time: Duration,
}

/// The part of the host that does not depend on the game's state.
pub(crate) struct Runtime {
    pub(crate) settings: Settings,
    pub(crate) declarations: Declarations,
    pub(crate) now: Cell<Duration>,
    pub(crate) log: RefCell<Log>,
    pub(crate) schedule: RefCell<Schedule>,
    pub(crate) sources: RefCell<Sources>,
    pub(crate) files: RefCell<Files>,
    pub(crate) metrics: RefCell<BTreeMap<String, Rc<Cell<ScriptMetrics>>>>,
    pub(crate) timing: RefCell<Timing>,
    /// The calls in progress, outermost first.
    pub(crate) frames: RefCell<Vec<Frame>>,
    /// How long the call that is about to yield wants to wait.
    pub(crate) wait: Cell<Duration>,
    /// Whether scripts keep so much memory that none may run.
    pub(crate) suspended: Cell<bool>,
    pub(crate) reloading: Cell<bool>,
    pub(crate) primitives: mlua::Table,
    idle: RefCell<Vec<Thread>>,
    panic: Cell<Option<Box<dyn Any + Send>>>,
    pub(crate) vm: Vm,
}

#[derive(Clone)]
pub(crate) struct Frame {
    pub(crate) owner: Rc<Owner>,
    pub(crate) kind: CallKind,
    pub(crate) is_file: bool,
    pub(crate) entity: Serial,
}

impl Runtime {
    pub(crate) fn new(settings: Settings, declarations: Declarations) -> mlua::Result<Self> {
        let vm = Vm::new(&settings)?;
        Ok(Self {
            settings,
            declarations,
            now: Cell::default(),
            log: RefCell::default(),
            schedule: RefCell::default(),
            sources: RefCell::default(),
            files: RefCell::default(),
            metrics: RefCell::default(),
            timing: RefCell::default(),
            frames: RefCell::default(),
            wait: Cell::default(),
            suspended: Cell::new(false),
            reloading: Cell::new(false),
            primitives: vm.primitives()?,
            idle: RefCell::default(),
            panic: Cell::new(None),
            vm,
        })
    }

    pub(crate) fn input(&self, value: Value) -> Input<'_> {
        Input {
            value,
            runtime: self,
        }
    }

    pub(crate) fn current_frame(&self) -> Result<Frame, ScriptError> {
        self.frames
            .borrow()
            .last()
            .cloned()
            .ok_or_else(|| ScriptError::new("no script is running"))
    }

    pub(crate) fn current_owner(&self) -> Result<Rc<Owner>, ScriptError> {
        self.current_frame().map(|frame| frame.owner)
    }

    /// `message` at the line that is running.
    pub(crate) fn here(&self, message: &str) -> Failure {
        match (self.vm.meter.current_place(), self.current_owner()) {
            (Some(place), _) => Failure::new(&place.file, place.line, message),
            (None, Ok(owner)) => Failure::new(&owner.path, 1, message),
            (None, Err(_)) => Failure::new(&self.settings.bootstrap_file, 1, message),
        }
    }

    /// Counts a binding's work against the running call, and fails if that call is over.
    pub(crate) fn charge(&self, instructions: u64) -> Result<(), ScriptError> {
        self.vm.meter.charge(instructions);
        match self.vm.meter.stopped() {
            Some(stop) => Err(ScriptError::new(self.explain(stop))),
            None => Ok(()),
        }
    }

    /// Takes a binding's panic past every `pcall`, to go on once Lua has unwound.
    pub(crate) fn carry_panic(&self, panic: Box<dyn Any + Send>) {
        self.panic.set(Some(panic));
        self.vm.meter.halt(Stop::Panic);
    }

    pub(crate) fn report(&self, failure: Failure, entity: Serial) {
        (self.log.borrow_mut()).write_once(Level::Failure, failure, entity, self.now.get());
    }

    /// Logs `message` against the line that is running.
    pub(crate) fn warn(&self, message: &str) {
        let entity = (self.current_frame()).map_or(Serial::NONE, |frame| frame.entity);
        let warning = self.here(message);
        (self.log.borrow_mut()).write_once(Level::Warning, warning, entity, self.now.get());
    }

    /// Calls `function`, and logs a failure.
    pub(crate) fn call<R: ScriptValue>(
        &self,
        frame: Frame,
        function: &mlua::Function,
        arguments: impl IntoIterator<Item = Data>,
    ) -> Outcome<R> {
        let entity = frame.entity;
        let read =
            |value| R::from_script(self.input(value)).map_err(|error| error.within("bad result"));
        match self.start(frame, function, arguments, read) {
            Ok(Some(result)) => Outcome::Returned(result),
            Ok(None) => Outcome::Waited,
            Err(failure) => {
                // A stop ends the outer call too, which reports it.
                if self.vm.meter.stopped().is_none() {
                    self.report(failure, entity);
                }
                Outcome::Failed
            }
        }
    }

    /// Calls `function` and gives its result to `read`; `None` if it is waiting.
    pub(crate) fn start<R>(
        &self,
        frame: Frame,
        function: &mlua::Function,
        arguments: impl IntoIterator<Item = Data>,
        read: impl FnOnce(Value) -> Result<R, ScriptError>,
    ) -> Result<Option<R>, Failure> {
        frame.owner.metrics.update(|metrics| ScriptMetrics {
            calls: metrics.calls + 1,
            ..metrics
        });
        let prepare = || {
            let arguments = arguments.into_iter();
            let mut values = self
                .vm
                .first_arguments(function.clone(), arguments.size_hint().0);
            for argument in arguments {
                values.push_back(argument.into_lua(self)?);
            }
            let idle = self.idle.borrow_mut().pop();
            Ok((self.vm.coroutine(idle)?, values))
        };
        self.run(frame, Some(function), prepare, read)
    }

    /// Goes on with a call that was waiting, and logs a failure.
    pub(crate) fn wake(&self, thread: Thread, owner: Rc<Owner>, entity: Serial) {
        let frame = Frame {
            owner,
            kind: CallKind::Event,
            is_file: false,
            entity,
        };
        if let Err(failure) = self.run(frame, None, || Ok((thread, MultiValue::new())), |_| Ok(()))
        {
            self.report(failure, entity);
        }
    }

    fn run<R>(
        &self,
        frame: Frame,
        function: Option<&mlua::Function>,
        prepare: impl FnOnce() -> mlua::Result<(Thread, MultiValue)>,
        read: impl FnOnce(Value) -> Result<R, ScriptError>,
    ) -> Result<Option<R>, Failure> {
        let (meter, depth) = (&self.vm.meter, self.frames.borrow().len());
        if depth == 0 {
            meter.begin(if frame.is_file {
                self.settings.max_instructions_per_chunk
            } else {
                self.settings.max_instructions_per_resume
            });
        }
        let started = (depth == 0).then(|| self.timing.borrow().start());
        let spent_before = meter.spent();
        self.frames.borrow_mut().push(frame.clone());
        let result = self
            .admit(depth)
            .and_then(|()| self.resume(&frame, prepare()?))
            .and_then(|value| value.map(read).transpose())
            .map_err(|error| self.locate(&error.to_string(), &frame.owner, function));
        self.frames.borrow_mut().pop();

        frame.owner.metrics.update(|metrics| ScriptMetrics {
            failures: metrics.failures + u64::from(result.is_err()),
            instructions: metrics
                .instructions
                .saturating_add(meter.spent() - spent_before),
            ..metrics
        });
        if depth == 0 {
            self.finish();
        }
        if let Some(started) = started.flatten() {
            let time = self.timing.borrow_mut().stop(&frame.owner.path, started);
            frame.owner.metrics.update(|metrics| ScriptMetrics {
                time: metrics.time + time,
                ..metrics
            });
        }
        result
    }

    fn admit(&self, depth: usize) -> Result<(), ScriptError> {
        if self.suspended.get() {
            let limit = size(self.settings.max_memory as u64);
            let message = format!(
                "not run: scripts keep far more than {limit}; reload the one that holds it"
            );
            return Err(ScriptError::new(message));
        }
        if depth >= MAX_NESTING {
            return Err(ScriptError::new(format!(
                "calls are nested more than {MAX_NESTING} deep"
            )));
        }
        Ok(())
    }

    fn resume(
        &self,
        frame: &Frame,
        (thread, arguments): (Thread, MultiValue),
    ) -> Result<Option<Value>, ScriptError> {
        let results = self.vm.resume(&thread, arguments);
        self.charge(0)?;
        let mut results = results?;
        let Some(succeeded) = results.pop_front() else {
            let wait = Due::Wait {
                thread,
                owner: frame.owner.clone(),
                entity: frame.entity,
            };
            self.schedule
                .borrow_mut()
                .add(self.now.get() + self.wait.get(), wait);
            return Ok(None);
        };
        let mut idle = self.idle.borrow_mut();
        if idle.len() < MAX_IDLE_COROUTINES {
            idle.push(thread);
        }
        let value = results.pop_front().unwrap_or(Value::Nil);
        if succeeded != Value::Boolean(true) {
            return Err(error_text(&value));
        }
        self.vm.meter.take_place();
        Ok(Some(value))
    }

    /// Closes the account of a top-level call.
    fn finish(&self) {
        let Some(stop) = self.vm.meter.stopped() else {
            return;
        };
        self.vm.meter.begin(u64::MAX);
        if let Some(panic) = self.panic.take() {
            std::panic::resume_unwind(panic);
        }
        if stop == Stop::Memory {
            self.measure_memory();
        }
    }

    /// Collects all garbage and sets the limits by what scripts still keep.
    pub(crate) fn measure_memory(&self) {
        // What an object's finaliser lets go is freed by the second pass.
        for _ in 0..2 {
            self.vm
                .lua
                .gc_collect()
                .expect("scripts have no finalisers that could fail");
        }
        self.vm.meter.settle();
        let limit = self.settings.max_memory;
        self.suspended
            .set(self.vm.meter.used_memory() > limit.saturating_add(limit / 2));
    }

    /// The position in the message, or else the line that was running, or else the function's own.
    fn locate(&self, text: &str, owner: &Owner, function: Option<&mlua::Function>) -> Failure {
        let place = self.vm.meter.take_place();
        let message = match split_position(text) {
            Some((file, line, message)) if self.metrics.borrow().contains_key(file) => {
                return Failure::new(file, line, message);
            }
            Some((_, _, message)) => message,
            None => text,
        };
        match place.or_else(|| definition(function?)) {
            Some(place) => Failure::new(&place.file, place.line, message),
            None => Failure::new(&owner.path, 1, message),
        }
    }

    fn explain(&self, stop: Stop) -> String {
        let budget = self.vm.meter.budget();
        match stop {
            Stop::Instructions => format!("stopped after its budget of {budget} instructions"),
            Stop::Pattern => {
                format!("stopped: this pattern needs more than the budget of {budget} instructions")
            }
            Stop::Allocation => format!(
                "stopped: more than {} of memory taken in one call",
                size(self.vm.meter.allowance())
            ),
            Stop::LongString => format!(
                "stopped: a string would be longer than {} bytes",
                self.settings.max_string_length
            ),
            Stop::Memory => format!(
                "stopped: scripts may keep {} of memory in all",
                size(self.settings.max_memory as u64)
            ),
            Stop::Panic => "stopped by an internal error".to_owned(),
        }
    }
}

fn definition(function: &mlua::Function) -> Option<Place> {
    let info = function.info();
    let file = info.source?.strip_prefix('@')?.to_owned();
    Some(Place {
        file,
        line: info.line_defined?.try_into().ok()?,
    })
}

/// What was raised, as text. No metamethod is called, since the call is over.
fn error_text(value: &Value) -> ScriptError {
    let message = value
        .as_table()
        .and_then(|table| table.raw_get::<Value>("message").ok());
    match message
        .as_ref()
        .filter(|message| message.is_string())
        .unwrap_or(value)
    {
        Value::String(text) => ScriptError::new(text.to_string_lossy()),
        Value::Integer(number) => ScriptError::new(number),
        Value::Error(error) => ScriptError::from((**error).clone()),
        other => ScriptError::new(format!("a {} was raised as an error", other.type_name())),
    }
}

fn size(bytes: u64) -> String {
    if bytes < 1 << 20 {
        format!("{} KiB", bytes >> 10)
    } else {
        format!("{} MiB", bytes >> 20)
    }
}
