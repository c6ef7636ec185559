use std::cell::{Cell, RefCell};
use std::collections::VecDeque;
use std::rc::Rc;

use moongate_values::Serial;

use crate::handles::Callback;
use crate::hooks::{CallKind, Event, Hook};
use crate::host::Host;
use crate::settings::Settings;
use crate::value::{Arguments, ScriptValue};

/// Calls that are to be made once no script is running and the game's state is free.
///
/// The game keeps a clone in its state, so that its rules can provoke a hook whether a packet or a
/// binding set them off. Jobs run in order, before the host's current call returns or else at
/// [`Host::run_queued`]. What one call brings about is a chain; past the chain's limits further
/// jobs are dropped with one log line, so queue nothing that the world needs to stay whole.
pub struct Queue<S>(Rc<RefCell<Pending<S>>>);

struct Pending<S> {
    jobs: VecDeque<Job<S>>,
    current: Option<Link>,
    max_depth: u32,
    max_calls: u32,
}

pub(crate) struct Job<S> {
    pub(crate) link: Link,
    pub(crate) run: Box<Task<S>>,
}

type Task<S> = dyn FnOnce(&Host<S>);

/// A position in a chain. The first call of one has no [`Chain`] until it queues something.
#[derive(Clone, Default)]
pub(crate) struct Link {
    chain: Option<Rc<Chain>>,
    depth: u32,
}

#[derive(Default)]
struct Chain {
    calls: Cell<u32>,
    cut: Cell<bool>,
    reported: Cell<bool>,
}

impl<S> Clone for Queue<S> {
    fn clone(&self) -> Self {
        Self(self.0.clone())
    }
}

impl<S: 'static> Default for Queue<S> {
    fn default() -> Self {
        Self::new()
    }
}

impl<S: 'static> Queue<S> {
    /// An empty queue, to keep in the state and to give to [`Host::new`].
    pub fn new() -> Self {
        let pending = Pending {
            jobs: VecDeque::new(),
            current: None,
            max_depth: 0,
            max_calls: 0,
        };
        Self(Rc::new(RefCell::new(pending)))
    }

    /// Queues [`Host::call`].
    pub fn hook<A: Arguments, R: ScriptValue>(
        &self,
        script: &str,
        hook: &Hook<A, R>,
        arguments: A,
        entity: Serial,
    ) {
        let (script, name, kind) = (script.to_owned(), hook.name, hook.kind);
        self.then(move |host| {
            host.call_named::<()>(kind, &script, name, arguments, entity);
        });
    }

    /// Queues [`Host::run`], as an event.
    pub fn callback(&self, callback: Callback, arguments: impl Arguments, entity: Serial) {
        self.then(move |host| {
            host.run::<()>(CallKind::Event, &callback, arguments, entity);
        });
    }

    /// Queues [`Host::emit`].
    pub fn event<T: ScriptValue>(&self, event: &Event<T>, fields: T, entity: Serial) {
        let name = event.name;
        self.then(move |host| host.emit_named(name, fields, entity));
    }

    /// Queues any work that needs the host, such as asking a question and acting on the answer.
    pub fn then(&self, job: impl FnOnce(&Host<S>) + 'static) {
        let pending = &mut *self.0.borrow_mut();
        let mut link = Link::default();
        if let Some(current) = &mut pending.current {
            let chain = current.chain.get_or_insert_default();
            if current.depth >= pending.max_depth || chain.calls.get() >= pending.max_calls {
                chain.cut.set(true);
                return;
            }
            chain.calls.set(chain.calls.get() + 1);
            link = Link {
                chain: Some(chain.clone()),
                depth: current.depth + 1,
            };
        }
        pending.jobs.push_back(Job {
            link,
            run: Box::new(job),
        });
    }

    pub(crate) fn set_limits(&self, settings: &Settings) {
        let mut pending = self.0.borrow_mut();
        pending.max_depth = settings.max_chain_depth;
        pending.max_calls = settings.max_chain_calls;
    }

    pub(crate) fn in_chain(&self) -> bool {
        self.0.borrow().current.is_some()
    }

    pub(crate) fn set_current(&self, link: Option<Link>) {
        self.0.borrow_mut().current = link;
    }

    pub(crate) fn pop(&self) -> Option<Job<S>> {
        self.0.borrow_mut().jobs.pop_front()
    }

    /// Runs `attempt`, and forgets what it queued if it fails.
    pub(crate) fn unless_failed<T, E>(
        &self,
        attempt: impl FnOnce() -> Result<T, E>,
    ) -> Result<T, E> {
        let before = self.0.borrow().jobs.len();
        attempt().inspect_err(|_| self.0.borrow_mut().jobs.truncate(before))
    }

    /// Whether the current chain has been cut; true once for each chain.
    pub(crate) fn take_cut(&self) -> bool {
        let pending = self.0.borrow();
        let chain = pending
            .current
            .as_ref()
            .and_then(|link| link.chain.as_ref());
        chain.is_some_and(|chain| chain.cut.get() && !chain.reported.replace(true))
    }
}
