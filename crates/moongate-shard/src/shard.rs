//! Starts the parts of a shard, and waits for their end.

use std::io;
use std::net::SocketAddr;
use std::path::Path;
use std::sync::Arc;

use moongate_game::{Input, Reply, Setup};
use moongate_store::{
    AccountCommand, AccountStore, Password, StoreCommand, StoreError, WorldStore,
};
use moongate_values::ServerMode;
use moongate_world::Loader;
use tokio::task::JoinSet;

use crate::accounts::{Accounts, create_first_account};
use crate::audit::Audit;
use crate::content::Content;
use crate::directory::{self, Directory, LoginNode, Node, RealmNode, Trouble};
use crate::errands::Errands;
use crate::inbox::Inbox;
use crate::listener::Listeners;
use crate::reload::Reloader;
use crate::sockets::Sockets;
use crate::staff::Staff;
use crate::threads::Finished;
use crate::upkeep::Upkeep;
use crate::watch::Watch;
use crate::{Failure, Options, StartError, backups, commits, game_thread};

/// A running shard.
pub struct Shard {
    address: SocketAddr,
    handle: ShardHandle,
    game: Finished,
    commits: Finished,
    directory: Option<Finished>,
    listeners: JoinSet<()>,
    /// Stops watching when dropped.
    _watch: JoinSet<()>,
}

impl Shard {
    /// Loads the root and starts to serve it. The loading blocks the calling thread.
    ///
    /// If there are no accounts, [`FIRST_ACCOUNT`](crate::FIRST_ACCOUNT) is created, and
    /// `hand_over` is the only one to see its password.
    pub async fn start(
        options: Options,
        hand_over: impl FnOnce(&Password) -> io::Result<()>,
    ) -> Result<Self, StartError> {
        let watch = options.watch.then(|| Watch::new(&options.root));
        let content = Content::load(&options)?;
        let (world, account_store) = open_stores(&options.root)?;
        let listeners = Listeners::bind(&content.fixed)?;
        let node = node(&content, &listeners)?;
        let setup = setup(&content)?;
        let mut saved = Loader::new(Arc::clone(&content.catalog));
        world.load_into(&mut saved)?;
        let (items, mobiles) = saved.counts();

        let sockets = Sockets::new()?;
        let (inbox, receiver) = Inbox::new(sockets.waker());
        let accounts = Arc::new(Accounts::new(Arc::clone(&account_store), inbox.clone()));
        let (root, audit) = (options.root.clone(), Audit::start(&options.root)?);
        let reloader = Arc::new(Reloader::new(options, &content, inbox.clone()));
        let errands = Errands::new(inbox.clone(), Arc::clone(&accounts), Arc::clone(&reloader));
        let upkeep = Upkeep::new(&world, &account_store, &inbox);
        let (to_disk, commits) = commits::start(world, inbox.clone())?;
        let directory_trouble = Trouble::default();
        let join = |(address, node)| {
            Directory::start(address, node, inbox.clone(), Arc::clone(&directory_trouble))
        };
        let (to_directory, directory) = node.map(join).transpose()?.unzip();
        let role = (content.fixed.mode, to_directory);
        let inputs = (sockets, receiver);
        let (game, observed) =
            game_thread::start(setup, saved, inputs, to_disk, errands, role, audit.clone()).await?;
        tracing::info!("the world has {items} items and {mobiles} mobiles");

        create_first_account(&account_store, hand_over)?;
        let backups = backups::start(&root, upkeep.clone(), observed.pulse.clone());
        let staff = Staff::new(observed, backups, audit, reloader.clone(), account_store);
        Ok(Self {
            address: listeners.address,
            listeners: listeners.serve(&content.fixed, inbox.clone()).await,
            handle: ShardHandle {
                inbox,
                accounts,
                upkeep,
                directory_trouble,
                staff,
            },
            game,
            commits,
            directory,
            _watch: watch.map(|watch| watch.run(reloader)).into_iter().collect(),
        })
    }

    /// Where players log in.
    pub fn address(&self) -> SocketAddr {
        self.address
    }

    pub fn handle(&self) -> ShardHandle {
        self.handle.clone()
    }

    /// Waits until the game has stopped, its last commit is on disk and its players are gone.
    pub async fn finished(mut self) -> Result<(), Failure> {
        let game = async { Ok(self.game.await.map_err(|_| Failure::Game)) };
        // After a failure of the game the commits still finish, but play must not outlive them.
        let commits = async { self.commits.await.map_err(|_| Failure::Commits) };
        let (game, ()) = tokio::try_join!(game, commits)?;
        while self.listeners.join_next().await.is_some() {}
        if let Some(directory) = self.directory {
            // A realm gives its lease back.
            let _ = directory.await;
        }
        game
    }
}

fn open_stores(root: &Path) -> Result<(Arc<WorldStore>, Arc<AccountStore>), StartError> {
    let open = || {
        Ok((
            WorldStore::open(root)?.into(),
            AccountStore::open(root)?.into(),
        ))
    };
    open().map_err(|error| match error {
        StoreError::InUse { .. } => StartError::InUse(root.to_owned()),
        other => other.into(),
    })
}

/// What this process is to the directory, unless it stands alone.
fn node(
    content: &Content,
    listeners: &Listeners,
) -> Result<Option<(directory::Address, Node)>, StartError> {
    let settings = content.catalog.settings();
    let node = match content.fixed.mode {
        ServerMode::Login => Node::Login(LoginNode::new(settings.realm_directory.max_realms)),
        ServerMode::Game => Node::Realm(RealmNode::new(settings, listeners.realm_address()?)),
        _ => return Ok(None),
    };
    let address = directory::Address::new(&settings.redis).ok_or(StartError::RedisUrl)?;
    Ok(Some((address, node)))
}

fn setup(content: &Content) -> Result<Setup, StartError> {
    let mut key_seed = [0; 32];
    getrandom::fill(&mut key_seed).map_err(io::Error::other)?;
    Ok(Setup {
        catalog: Arc::clone(&content.catalog),
        maps: Arc::new(content.load_maps()?),
        seed: getrandom::u64().map_err(io::Error::other)?,
        key_seed,
    })
}

/// The operator's way into a running shard.
#[derive(Clone)]
pub struct ShardHandle {
    pub(crate) inbox: Inbox,
    accounts: Arc<Accounts>,
    upkeep: Upkeep,
    directory_trouble: Trouble,
    pub(crate) staff: Arc<Staff>,
}

impl ShardHandle {
    /// Runs a line as the console would.
    pub async fn command(&self, line: String) -> Reply {
        self.inbox.ask(|number| Input::Command(number, line)).await
    }

    pub(crate) async fn account(&self, command: AccountCommand) -> Reply {
        // In a task, since a caller who stops waiting must not keep a ban from reaching the game.
        let accounts = Arc::clone(&self.accounts);
        let task = tokio::spawn(async move { accounts.run(command).await });
        task.await.unwrap_or_else(|error| Err(error.to_string()))
    }

    pub async fn store(&self, command: StoreCommand) -> Reply {
        self.upkeep.run(command).await
    }

    /// Why a login node or a realm cannot let players in just now.
    pub(crate) fn directory_trouble(&self) -> Option<String> {
        self.directory_trouble
            .lock()
            .expect("it is only assigned")
            .clone()
    }

    /// Asks the game to stop; [`Shard::finished`] tells when it has.
    pub async fn shut_down(&self) {
        self.inbox.input(Input::Shutdown).await;
    }
}
