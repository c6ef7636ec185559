use std::cell::RefCell;
use std::rc::Rc;
use std::time::Duration;

use moongate_values::Serial;

use crate::api::Api;
use crate::declarations::Declarations;
use crate::handles::{Callback, KeptTable, Owner};
use crate::hooks::{CallKind, Event, Hook, Outcome};
use crate::install::install;
use crate::log::{Failure, Level, LogLine};
use crate::queue::{Link, Queue};
use crate::runtime::{Frame, Runtime, ScriptMetrics};
use crate::schedule::Due;
use crate::settings::{Settings, SetupError};
use crate::sources::{Sources, compile, normal_path};
use crate::value::{Arguments, Data, ScriptError, ScriptValue};

/// Runs the scripts of a game whose state is `S`.
///
/// Make it with [`new`](Self::new) and [`load`](Self::load) the scripts. Then, for each input of the
/// game: [`advance`](Self::advance) to the present, handle the input with any
/// [`call`](Self::call)s that it needs, [`run_queued`](Self::run_queued),
/// [`take_log`](Self::take_log), and sleep no longer than [`next_wakeup`](Self::next_wakeup).
///
/// # Panics
/// Whatever runs a script panics if the state is borrowed, or if it is called inside a binding for
/// anything but a read-only function; use the [`Queue`] there. A binding's own panic passes through
/// the script, whatever that tries to catch.
pub struct Host<S>(Rc<Shared<S>>);

struct Shared<S> {
    state: Rc<RefCell<S>>,
    queue: Queue<S>,
    runtime: Runtime,
}

impl<S: 'static> Host<S> {
    /// A host with no scripts yet, at time zero.
    pub fn new(
        api: Api<S>,
        state: Rc<RefCell<S>>,
        queue: Queue<S>,
        settings: Settings,
    ) -> Result<Self, SetupError> {
        settings.validate()?;
        queue.set_limits(&settings);
        // An undeclared enum is found now, not when a script first passes one.
        api.declarations.classes();
        let runtime = Runtime::new(settings, api.declarations)?;
        let host = Self(Rc::new(Shared {
            state,
            queue,
            runtime,
        }));
        install(&host, api.bodies)?;
        Ok(host)
    }

    /// The game's state.
    pub fn state(&self) -> &Rc<RefCell<S>> {
        &self.0.state
    }

    /// What the game declared.
    pub fn declarations(&self) -> &Declarations {
        &self.runtime().declarations
    }

    /// Runs the bootstrap file, then the files directly in each declared folder. Only the former's
    /// failure is returned; any other file that fails is logged and skipped.
    pub fn load(&self, sources: Sources) -> Result<(), Failure> {
        let runtime = self.runtime();
        runtime.sources.replace(sources.clone());
        let run = |path, text| self.change_files(|| runtime.run_file(path, text).map(drop));
        let bootstrap = runtime.settings.bootstrap_file.as_str();
        if let Some(text) = sources.get(bootstrap) {
            run(bootstrap, text)?;
        } else {
            let warning =
                Failure::new(bootstrap, 1, "there is no such file, so nothing runs first");
            runtime
                .log
                .borrow_mut()
                .write(Level::Warning, warning, Serial::NONE);
        }
        for folder in &runtime.declarations.folders {
            for (path, text) in sources.iter() {
                let is_here = runtime
                    .declarations
                    .script_at(path)
                    .is_some_and(|(home, _)| home.name == folder.name);
                let is_new = is_here && !runtime.files.borrow().is_loaded(path);
                if is_new && let Err(failure) = run(path, text) {
                    runtime.report(failure, Serial::NONE);
                }
            }
        }
        self.run_queued();
        Ok(())
    }

    /// Runs a new text of the file at `path`, or a new file. On success the old run's timers, waits,
    /// subscriptions and [`Callback`]s end. On failure, which is returned and not logged, they go on.
    pub fn reload(&self, path: &str, text: &str) -> Result<(), Failure> {
        self.change_files(|| self.runtime().reload(&normal_path(path), text))?;
        // A script that still fails in the same way after a mend is news again.
        self.runtime().log.borrow_mut().summarise(Duration::MAX);
        self.run_queued();
        Ok(())
    }

    /// The path of the loaded script whose table is called `script`.
    pub fn script_path(&self, script: &str) -> Option<String> {
        self.runtime()
            .files
            .borrow()
            .script_path(script)
            .map(str::to_owned)
    }

    /// Whether the script has the function. It runs no Lua, so the state may be borrowed.
    pub fn has_hook(&self, script: &str, name: &str) -> bool {
        self.runtime().files.borrow().hook(script, name).is_some()
    }

    /// Calls a hook of the table `script`. `entity` is for the log; `Serial::NONE` names none.
    pub fn call<A: Arguments, R: ScriptValue>(
        &self,
        script: &str,
        hook: &Hook<A, R>,
        arguments: A,
        entity: Serial,
    ) -> Outcome<R> {
        self.call_named(hook.kind, script, hook.name, arguments, entity)
    }

    /// Calls a function that content names, such as a button's `on_click`.
    pub fn call_named<R: ScriptValue>(
        &self,
        kind: CallKind,
        script: &str,
        name: &str,
        arguments: impl Arguments,
        entity: Serial,
    ) -> Outcome<R> {
        let found = self.runtime().files.borrow().hook(script, name);
        self.invoke(kind, found, arguments, entity)
    }

    /// Calls a function that a script handed over.
    pub fn run<R: ScriptValue>(
        &self,
        kind: CallKind,
        callback: &Callback,
        arguments: impl Arguments,
        entity: Serial,
    ) -> Outcome<R> {
        let found = callback
            .function()
            .map(|function| (callback.owner().clone(), function));
        self.invoke(kind, found, arguments, entity)
    }

    /// Runs a text that is no file's, as an event. `name` stands for a path in the log.
    pub fn evaluate<R: ScriptValue>(&self, name: &str, text: &str) -> Outcome<R> {
        match compile(&self.runtime().vm.lua, name, text) {
            Ok(chunk) => {
                let found = (Owner::new(name, Rc::default()), chunk);
                self.invoke(CallKind::Event, Some(found), (), Serial::NONE)
            }
            Err(failure) => {
                self.runtime().report(failure, Serial::NONE);
                Outcome::Failed
            }
        }
    }

    /// Calls the event's handlers, in the order in which they subscribed.
    pub fn emit<T: ScriptValue>(&self, event: &Event<T>, fields: T, entity: Serial) {
        self.emit_named(event.name, fields, entity);
    }

    /// Runs the queued jobs, and those that they queue. Inside a job or a binding it does nothing.
    pub fn run_queued(&self) {
        let queue = &self.0.queue;
        while !queue.in_chain()
            && let Some(job) = queue.pop()
        {
            self.in_chain(job.link, || (job.run)(self));
        }
    }

    /// Moves the time on, and runs the timers and waits that are due. New ones count from `now`.
    pub fn advance(&self, now: Duration) {
        let runtime = self.runtime();
        let now = now.max(runtime.now.get());
        runtime.now.set(now);
        runtime.log.borrow_mut().summarise(now);
        let next = || runtime.schedule.borrow_mut().pop_due(now);
        while let Some(due) = next() {
            match due {
                Due::Timer {
                    callback, entity, ..
                } => {
                    self.run::<()>(CallKind::Event, &callback, (), entity);
                }
                Due::Wait {
                    thread,
                    owner,
                    entity,
                } => {
                    self.assert_free(CallKind::Event);
                    self.with_consequences(|| runtime.wake(thread, owner, entity));
                }
            }
        }
    }

    /// When [`advance`](Self::advance) next has something to do.
    pub fn next_wakeup(&self) -> Option<Duration> {
        let runtime = self.runtime();
        let times = [
            runtime.schedule.borrow().next_due(),
            runtime.log.borrow().next_summary(),
        ];
        times.into_iter().flatten().min()
    }

    /// The log lines since the last time that they were taken.
    pub fn take_log(&self) -> Vec<LogLine> {
        self.runtime().log.borrow_mut().take()
    }

    /// What each file has cost, in the order of the paths.
    pub fn metrics(&self) -> Vec<(String, ScriptMetrics)> {
        let metrics = self.runtime().metrics.borrow();
        metrics
            .iter()
            .map(|(path, metrics)| (path.clone(), metrics.get()))
            .collect()
    }

    /// Has every call timed, with the bindings that it uses.
    pub fn set_stopwatch(&self, stopwatch: impl Fn() -> Duration + 'static) {
        self.runtime().timing.borrow_mut().stopwatch = Some(Box::new(stopwatch));
    }

    /// Forgets the times taken so far.
    pub fn begin_lap(&self) {
        self.runtime().timing.borrow_mut().lap.clear();
    }

    /// The file that has run longest since [`begin_lap`](Self::begin_lap), by the stopwatch.
    pub fn costliest_of_lap(&self) -> Option<(Rc<str>, Duration)> {
        let timing = self.runtime().timing.borrow();
        timing.lap.iter().max_by_key(|it| it.1).cloned()
    }

    /// The bytes that Lua holds, garbage included.
    pub fn used_memory(&self) -> usize {
        self.runtime().vm.meter.used_memory()
    }

    /// A new, empty table.
    pub fn new_table(&self) -> Result<KeptTable, ScriptError> {
        Ok(KeptTable(self.runtime().vm.lua.create_table()?))
    }

    /// Reads a field of a kept table. It runs no Lua.
    pub fn field<T: ScriptValue>(&self, table: &KeptTable, name: &str) -> Result<T, ScriptError> {
        self.runtime()
            .input(mlua::Value::Table(table.0.clone()))
            .field(name)
    }

    /// Writes a field of a kept table. It runs no Lua.
    pub fn set_field(
        &self,
        table: &KeptTable,
        name: &str,
        value: impl ScriptValue,
    ) -> Result<(), ScriptError> {
        Ok(table
            .0
            .raw_set(name, value.into_script().into_lua(self.runtime())?)?)
    }

    /// Counts work that grows with a binding's arguments against the running call, if there is one.
    pub fn charge(&self, instructions: u64) -> Result<(), ScriptError> {
        self.runtime().charge(instructions)
    }

    /// Logs a mistake that shows only when no script is running, as a script's failure is logged.
    pub fn report(&self, file: &str, line: u32, message: &str, entity: Serial) {
        self.runtime()
            .report(Failure::new(file, line, message), entity);
    }

    /// Fails inside a read-only function.
    pub fn require_writable(&self) -> Result<(), ScriptError> {
        if self
            .runtime()
            .frames
            .borrow()
            .iter()
            .any(|frame| frame.kind == CallKind::ReadOnly)
        {
            return Err(ScriptError::new(
                "a read-only function cannot change anything",
            ));
        }
        Ok(())
    }

    pub(crate) fn runtime(&self) -> &Runtime {
        &self.0.runtime
    }

    /// A way back to the host for its own bindings, which must not keep it alive.
    pub(crate) fn downgrade(&self) -> impl Fn() -> Option<Self> + 'static {
        let shared = Rc::downgrade(&self.0);
        move || shared.upgrade().map(Self)
    }

    pub(crate) fn emit_named(&self, event: &str, fields: impl ScriptValue, entity: Serial) {
        let schedule = &self.runtime().schedule;
        let subscriptions: Vec<_> = schedule.borrow().subscriptions_to(event).collect();
        if subscriptions.is_empty() {
            return;
        }
        let fields: Data = fields.into_script();
        self.with_consequences(|| {
            for handler in subscriptions
                .into_iter()
                .filter_map(|id| schedule.borrow().handler(id))
            {
                self.run::<()>(CallKind::Event, &handler, fields.clone(), entity);
            }
        });
    }

    /// Logs that the current chain was cut, if that is news.
    pub(crate) fn report_cut_chain(&self) {
        if !self.0.queue.take_cut() {
            return;
        }
        let runtime = self.runtime();
        let Settings {
            max_chain_depth: depth,
            max_chain_calls: calls,
            ..
        } = runtime.settings;
        let message = format!(
            "calls that provoke each other were cut off: the limits are {depth} deep and {calls} in all"
        );
        let entity = runtime
            .current_frame()
            .map_or(Serial::NONE, |frame| frame.entity);
        runtime.report(runtime.here(&message), entity);
    }

    fn invoke<R: ScriptValue>(
        &self,
        kind: CallKind,
        found: Option<(Rc<Owner>, mlua::Function)>,
        arguments: impl Arguments,
        entity: Serial,
    ) -> Outcome<R> {
        self.assert_free(kind);
        let Some((owner, function)) = found else {
            return Outcome::Missing;
        };
        let frame = Frame {
            owner,
            kind,
            is_file: false,
            entity,
        };
        let call = || self.runtime().call(frame, &function, arguments.into_data());
        if kind == CallKind::ReadOnly {
            call()
        } else {
            self.with_consequences(call)
        }
    }

    fn assert_free(&self, kind: CallKind) {
        assert!(
            self.0.state.try_borrow_mut().is_ok(),
            "the game's state must not be borrowed while a script runs"
        );
        assert!(
            kind == CallKind::ReadOnly || self.runtime().frames.borrow().is_empty(),
            "only read-only functions run inside a binding; queue the others"
        );
    }

    fn change_files(&self, change: impl FnOnce() -> Result<(), Failure>) -> Result<(), Failure> {
        self.assert_free(CallKind::Question);
        self.0
            .queue
            .unless_failed(|| self.in_chain(Link::default(), change))
    }

    fn with_consequences<R>(&self, call: impl FnOnce() -> R) -> R {
        let result = self.in_chain(Link::default(), call);
        self.run_queued();
        result
    }

    /// Runs `work` at `link`, or as a part of the chain that is already running.
    fn in_chain<R>(&self, link: Link, work: impl FnOnce() -> R) -> R {
        let queue = &self.0.queue;
        if queue.in_chain() {
            return work();
        }
        queue.set_current(Some(link));
        let result = work();
        self.report_cut_chain();
        queue.set_current(None);
        result
    }
}
