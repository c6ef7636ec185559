//! The thread that keeps a login node or a realm in touch with Redis. It does one thing at a time,
//! so news of a ban never overtakes the pass that it voids.

mod ledger;
mod login_node;
mod realm;

use std::io;
use std::sync::mpsc::{self, Receiver, RecvTimeoutError, Sender};
use std::sync::{Arc, Mutex};
use std::time::{Duration, Instant};

use moongate_game::{FromDirectory, Input, LoginFailure, ToDirectory};
use redis::RedisError;

use self::ledger::Ledger;
pub(crate) use self::login_node::LoginNode;
pub(crate) use self::realm::RealmNode;
use crate::inbox::Inbox;
use crate::threads::{self, Finished};

/// How often the list and the news are read, and a lost connection is tried again.
const TICK: Duration = Duration::from_secs(1);

/// Why the directory is of no use just now, if it is not.
pub(crate) type Trouble = Arc<Mutex<Option<String>>>;

/// The game's end. Dropping it ends the thread. The limit on connections bounds its queue.
pub(crate) struct Directory(Sender<ToDirectory>);

pub(crate) enum Node {
    Login(LoginNode),
    Realm(RealmNode),
}

/// Where Redis is.
pub(crate) struct Address {
    client: redis::Client,
    prefix: String,
}

#[derive(Debug, thiserror::Error)]
enum Fault {
    #[error(transparent)]
    Redis(#[from] RedisError),
    #[error("the realm at {0} has the same id; give each its own `realm_directory.realm_id`")]
    IdTaken(String),
}

impl Address {
    pub(crate) fn new(settings: &moongate_templates::content::RedisSettings) -> Option<Self> {
        Some(Self {
            client: redis::Client::open(settings.url.as_str()).ok()?,
            prefix: settings.key_prefix.clone(),
        })
    }

    /// Without the password.
    pub(crate) fn host(&self) -> String {
        self.client.get_connection_info().addr().to_string()
    }

    pub(crate) fn probe(&self) -> Result<(), RedisError> {
        Ledger::open(self).map(drop)
    }
}

impl Directory {
    /// Starts even while Redis is down.
    pub(crate) fn start(
        address: Address,
        node: Node,
        inbox: Inbox,
        trouble: Trouble,
    ) -> io::Result<(Self, Finished)> {
        let (sender, requests) = mpsc::channel();
        *trouble.lock().expect("it is only assigned") = Some("Redis has not answered yet".into());
        let clerk = Clerk {
            address,
            ledger: None,
            node,
            inbox,
            trouble,
        };
        let finished = threads::spawn("directory", move || clerk.run(&requests))?;
        Ok((Self(sender), finished))
    }

    pub(crate) fn request(&self, request: ToDirectory) {
        let _ = self.0.send(request);
    }
}

struct Clerk {
    address: Address,
    /// `None` after a failure. Until the next tick, requests are refused without waiting.
    ledger: Option<Ledger>,
    node: Node,
    inbox: Inbox,
    trouble: Trouble,
}

impl Clerk {
    fn run(mut self, requests: &Receiver<ToDirectory>) {
        let mut next_tick = Instant::now();
        loop {
            if Instant::now() >= next_tick {
                self.tick();
                next_tick = Instant::now() + TICK;
            }
            match requests.recv_timeout(next_tick.duration_since(Instant::now())) {
                Ok(request) => self.serve(request),
                Err(RecvTimeoutError::Timeout) => {}
                Err(RecvTimeoutError::Disconnected) => break,
            }
        }
        if let (Node::Realm(realm), Some(ledger)) = (&self.node, &mut self.ledger) {
            // Otherwise the lease runs out by itself.
            let _ = realm.leave(ledger);
        }
    }

    fn tick(&mut self) {
        match self.try_tick() {
            Ok(()) => self.set_trouble(None),
            Err(fault) => self.give_up(&fault),
        }
    }

    fn try_tick(&mut self) -> Result<(), Fault> {
        let is_new = self.ledger.is_none();
        let ledger = match &mut self.ledger {
            Some(ledger) => ledger,
            none => none.insert(Ledger::open(&self.address)?),
        };
        let tell = |input| self.inbox.blocking_input(input);
        match &mut self.node {
            Node::Login(node) => node.tick(ledger)?.into_iter().for_each(tell),
            Node::Realm(node) => {
                node.news(ledger)?.into_iter().for_each(tell);
                node.renew(ledger, is_new)?;
            }
        }
        Ok(())
    }

    fn serve(&mut self, request: ToDirectory) {
        let (node, ledger) = (&mut self.node, self.ledger.as_mut());
        let (answer, error) = match (request, node) {
            (ToDirectory::List(listing), Node::Realm(node)) => {
                node.list(listing);
                return self.tick_if_connected();
            }
            (ToDirectory::Tell(account, level), Node::Login(node)) => {
                node.tell(account, level);
                return self.tick_if_connected();
            }
            (ToDirectory::Redeem(connection, key), Node::Realm(node)) => {
                let (pass, error) = match ledger.map(|it| node.redeem(it, key)).transpose() {
                    Ok(Some(pass)) => (pass.ok_or(LoginFailure::BadCredentials), None),
                    other => (Err(LoginFailure::Unavailable), other.err()),
                };
                (FromDirectory::Redeemed(connection, pass), error)
            }
            (ToDirectory::Issue(connection, realm, key, pass), Node::Login(node)) => {
                let issued = ledger.map_or(Ok(false), |it| node.issue(it, realm, key, &pass));
                (
                    FromDirectory::Issued(connection, matches!(issued, Ok(true))),
                    issued.err(),
                )
            }
            _ => unreachable!("the game runs in the same mode"),
        };
        self.inbox.blocking_input(Input::Directory(answer));
        if let Some(error) = error {
            self.give_up(&error.into());
        }
    }

    fn tick_if_connected(&mut self) {
        if self.ledger.is_some() {
            self.tick();
        }
    }

    fn give_up(&mut self, fault: &Fault) {
        self.ledger = None;
        if let Node::Login(node) = &mut self.node {
            node.forget_realms()
                .into_iter()
                .for_each(|it| self.inbox.blocking_input(it));
        }
        self.set_trouble(Some(format!(
            "cannot use Redis at {}: {fault}",
            self.address.host()
        )));
    }

    fn set_trouble(&self, trouble: Option<String>) {
        let mut known = self.trouble.lock().expect("it is only assigned");
        if std::mem::replace(&mut *known, trouble.clone()) == trouble {
            return;
        }
        match trouble {
            Some(trouble) => tracing::error!("{trouble}. Play goes on, and log-ins are refused"),
            None => tracing::info!("Redis at {} answers", self.address.host()),
        }
    }
}
