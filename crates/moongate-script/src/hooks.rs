use std::marker::PhantomData;

/// A function that scripts may define and the game calls, with arguments `A` and result `R`.
///
/// Keep it in a `const`: the one value declares it ([`Folder::hook`](crate::Folder::hook)) and
/// calls it ([`Host::call`](crate::Host::call)).
pub struct Hook<A, R = ()> {
    pub(crate) name: &'static str,
    pub(crate) parameters: &'static [&'static str],
    pub(crate) doc: &'static str,
    pub(crate) kind: CallKind,
    signature: PhantomData<fn(A) -> R>,
}

impl<A, R> Hook<A, R> {
    /// A hook that may `wait`.
    pub const fn event(
        name: &'static str,
        parameters: &'static [&'static str],
        doc: &'static str,
    ) -> Self {
        Self {
            name,
            parameters,
            doc,
            kind: CallKind::Event,
            signature: PhantomData,
        }
    }

    /// A hook that must return at once.
    pub const fn question(
        name: &'static str,
        parameters: &'static [&'static str],
        doc: &'static str,
    ) -> Self {
        Self {
            kind: CallKind::Question,
            ..Self::event(name, parameters, doc)
        }
    }

    /// A hook that must return at once and change nothing.
    pub const fn read_only(
        name: &'static str,
        parameters: &'static [&'static str],
        doc: &'static str,
    ) -> Self {
        Self {
            kind: CallKind::ReadOnly,
            ..Self::event(name, parameters, doc)
        }
    }

    /// The function's name in a script's table.
    pub const fn name(&self) -> &'static str {
        self.name
    }
}

/// What a called function may do.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum CallKind {
    /// Anything, `wait` included. Called from the top level only.
    Event,
    /// Anything but `wait`. Called from the top level only.
    Question,
    /// Neither `wait` nor any binding that changes the game. May be called inside another script.
    ReadOnly,
}

/// How a call ended.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Outcome<R> {
    /// There is no such script or function, or the callback's file has been reloaded.
    Missing,
    /// The function returned this.
    Returned(R),
    /// The function called `wait` and goes on later. Its result will be ignored.
    Waited,
    /// The function failed or returned the wrong type, which has been logged.
    Failed,
}

impl<R> Outcome<R> {
    /// The result, if the function returned.
    pub fn returned(self) -> Option<R> {
        match self {
            Self::Returned(result) => Some(result),
            _ => None,
        }
    }
}

/// Something that scripts subscribe to with `events.on`. Each handler gets its own table of `T`.
pub struct Event<T> {
    pub(crate) name: &'static str,
    pub(crate) doc: &'static str,
    fields: PhantomData<fn(T)>,
}

impl<T> Event<T> {
    /// An event, to declare with [`Api::event`](crate::Api::event).
    pub const fn new(name: &'static str, doc: &'static str) -> Self {
        Self {
            name,
            doc,
            fields: PhantomData,
        }
    }
}
