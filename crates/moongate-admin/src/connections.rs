//! Accepts HTTP connections, and limits their number, their time and the size of their requests.

use std::net::IpAddr;
use std::pin::pin;
use std::time::Duration;

use axum::body::{Body, to_bytes};
use axum::extract::Request;
use axum::http::StatusCode;
use axum::middleware::{self, Next};
use axum::response::Response;
use axum::{Extension, Router};
use hyper::server::conn::http1;
use hyper_util::rt::{TokioIo, TokioTimer};
use hyper_util::service::TowerToHyperService;
use moongate_shard::Seats;
use moongate_values::AddressBlock;
use tokio::net::{TcpListener, TcpStream};
use tokio::sync::watch;
use tokio::task::JoinSet;
use tokio::time::{sleep, timeout};

use crate::token_routes::failure;
use crate::wire::MAX_REQUEST_BYTES;

/// This machine, the proxies and all others each have so many, so that none keeps `mgctl` out.
const MAX_CONNECTIONS: u32 = 128;
const MAX_CONNECTIONS_PER_ADDRESS: u32 = 16;
const MAX_HEAD_BYTES: usize = 32 << 10;
/// For a request's head, and again for its body. An idle connection is closed after it too.
const READING_TIME: Duration = Duration::from_secs(10);
/// After this, a connection takes no further request.
const LIFETIME: Duration = Duration::from_secs(60);
/// For the request under way then; longer than `mgctl` waits for a backup.
const LAST_REQUEST_TIME: Duration = Duration::from_secs(150);
const PAUSE_AFTER_ERROR: Duration = Duration::from_millis(100);

/// The other end of a connection.
#[derive(Clone, Copy)]
pub(crate) struct Peer {
    pub address: IpAddr,
    pub is_this_machine: bool,
}

/// Returns once the sender of `stopped` is dropped and the last reply has gone out.
pub(crate) async fn serve(
    listener: TcpListener,
    routes: Router,
    proxies: Vec<AddressBlock>,
    mut stopped: watch::Receiver<()>,
) {
    let routes = routes.layer(middleware::from_fn(read_body));
    let [own, proxied, others] = [
        MAX_CONNECTIONS,
        MAX_CONNECTIONS,
        MAX_CONNECTIONS_PER_ADDRESS,
    ]
    .map(|per_address| Seats::new(MAX_CONNECTIONS, per_address));
    let mut connections = JoinSet::new();
    loop {
        let accepted = tokio::select! {
            accepted = listener.accept() => accepted,
            Some(_) = connections.join_next() => continue,
            _ = stopped.changed() => break,
        };
        let Ok((socket, from)) = accepted else {
            sleep(PAUSE_AFTER_ERROR).await;
            continue;
        };
        let address = from.ip().to_canonical();
        let is_own = socket.local_addr().is_ok_and(|it| it.ip() == from.ip());
        let peer = Peer {
            address,
            is_this_machine: is_own || address.is_loopback(),
        };
        let seats = match peer.is_this_machine {
            true => &own,
            false if proxies.iter().any(|it| it.contains(address)) => &proxied,
            false => &others,
        };
        if let Ok(seat) = seats.take(address) {
            let (routes, stopped) = (routes.clone().layer(Extension(peer)), stopped.clone());
            connections.spawn(async move {
                converse(socket, routes, stopped).await;
                drop(seat);
            });
        }
    }
    drop(listener);
    while connections.join_next().await.is_some() {}
}

async fn converse(socket: TcpStream, routes: Router, mut stopped: watch::Receiver<()>) {
    let _ = socket.set_nodelay(true);
    let mut connection = pin!(
        http1::Builder::new()
            .timer(TokioTimer::new())
            .header_read_timeout(READING_TIME)
            .max_buf_size(MAX_HEAD_BYTES)
            .serve_connection(TokioIo::new(socket), TowerToHyperService::new(routes))
    );
    tokio::select! {
        _ = connection.as_mut() => return,
        _ = timeout(LIFETIME, stopped.changed()) => connection.as_mut().graceful_shutdown(),
    }
    let _ = timeout(LAST_REQUEST_TIME, connection).await;
}

/// No route sees a request before all of it has come.
async fn read_body(request: Request, next: Next) -> Response {
    let (head, body) = request.into_parts();
    match timeout(READING_TIME, to_bytes(body, MAX_REQUEST_BYTES)).await {
        Ok(Ok(bytes)) => next.run(Request::from_parts(head, Body::from(bytes))).await,
        Ok(Err(_)) => failure(
            StatusCode::PAYLOAD_TOO_LARGE,
            format!("a request can have at most {MAX_REQUEST_BYTES} bytes"),
        ),
        Err(_) => failure(StatusCode::REQUEST_TIMEOUT, "the body did not come".into()),
    }
}
