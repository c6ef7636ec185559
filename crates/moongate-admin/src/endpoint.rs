use std::io;
use std::net::{Ipv4Addr, SocketAddr};
use std::path::Path;
use std::time::Duration;

use axum::Router;
use moongate_shard::{Actor, ShardHandle, Via, from_this_machine};
use moongate_values::AddressBlock;
use tokio::net::TcpListener;
use tokio::sync::watch;
use tokio::task::JoinHandle;

use crate::notice::{Notice, Posted};
use crate::secret::Secret;
use crate::{Call, Reply, connections, monitoring, token_routes, web};

/// How long replies that are under way may hold up the exit.
const CLOSING_TIME: Duration = Duration::from_secs(2);

/// An HTTP server, announced in `private/control.json`.
///
/// Open the root's store first: that is what keeps out a second server.
pub struct ControlEndpoint {
    posted: Posted,
    stop: watch::Sender<()>,
    task: JoinHandle<()>,
    address: SocketAddr,
}

#[derive(Debug, thiserror::Error)]
pub enum OpenError {
    #[error(
        "cannot open the control endpoint on {address}: {cause}; change `control.port` or \
         `control.listen_address`"
    )]
    Listen {
        address: SocketAddr,
        cause: io::Error,
    },
    #[error("cannot write the control endpoint's files under private/: {0}")]
    Files(io::Error),
}

impl ControlEndpoint {
    /// Serves all that the shard's `[control]` asks for.
    pub async fn serve(root: &Path, shard: ShardHandle) -> Result<Self, OpenError> {
        let settings = shard.pulse().overview.catalog.settings().control.clone();
        let metrics_token = Secret::kept_in(&root.join("private").join("metrics-token.txt"));
        let metrics_token = metrics_token.map_err(OpenError::Files)?;
        let (listener, address) = bind((settings.listen_address, settings.port).into()).await?;
        let mut routes = monitoring::router(shard.clone(), settings.clone(), metrics_token);
        if settings.web_console {
            routes = routes.merge(web::router(shard.clone(), settings.clone(), address.port()));
        }
        let answer = move |call| answer(shard.clone(), call);
        let endpoint = Self::start(
            root,
            (listener, address),
            routes,
            settings.trusted_proxies,
            answer,
        )?;
        let url = format!("http://{}/", endpoint.address);
        match settings.web_console {
            true => tracing::info!("the web console is at {url}"),
            false => tracing::info!("the metrics are at {url}metrics"),
        }
        Ok(endpoint)
    }

    /// Serves only the routes of `mgctl`, on loopback, and passes their calls to `answer`.
    pub async fn open<A, F>(root: &Path, port: u16, answer: A) -> Result<Self, OpenError>
    where
        A: Fn(Call) -> F + Clone + Send + Sync + 'static,
        F: Future<Output = Reply> + Send + 'static,
    {
        let bound = bind((Ipv4Addr::LOCALHOST, port).into()).await?;
        Self::start(root, bound, Router::new(), Vec::new(), answer)
    }

    /// Removes the notice and lets the replies under way, such as that to `shutdown`, go out.
    pub async fn close(self) {
        drop(self.posted);
        drop(self.stop);
        let _ = tokio::time::timeout(CLOSING_TIME, self.task).await;
    }

    fn start<A, F>(
        root: &Path,
        (listener, address): (TcpListener, SocketAddr),
        routes: Router,
        proxies: Vec<AddressBlock>,
        answer: A,
    ) -> Result<Self, OpenError>
    where
        A: Fn(Call) -> F + Clone + Send + Sync + 'static,
        F: Future<Output = Reply> + Send + 'static,
    {
        let (address, token) = (from_this_machine(address), Secret::random());
        let notice = Notice {
            address,
            token: token.reveal().to_owned(),
        };
        let posted = notice.post(root).map_err(OpenError::Files)?;
        let routes = token_routes::router(token, answer).merge(routes);
        let (stop, stopped) = watch::channel(());
        Ok(Self {
            posted,
            stop,
            task: tokio::spawn(connections::serve(listener, routes, proxies, stopped)),
            address,
        })
    }
}

async fn bind(address: SocketAddr) -> Result<(TcpListener, SocketAddr), OpenError> {
    let unusable = |cause| OpenError::Listen { address, cause };
    let listener = TcpListener::bind(address).await.map_err(unusable)?;
    let bound = listener.local_addr().map_err(unusable)?;
    Ok((listener, bound))
}

async fn answer(shard: ShardHandle, call: Call) -> Reply {
    let actor = Actor::owner(Via::Mgctl);
    match call {
        Call::Command(line) => shard.command_as(&actor, line).await,
        Call::Account(command) => shard.account_as(&actor, command).await,
        Call::Store(command) => shard.store_as(&actor, command).await,
    }
}
