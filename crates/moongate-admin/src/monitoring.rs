//! The routes for supervisors and for Prometheus. None of them waits for the game.

use std::sync::Arc;

use axum::extract::State;
use axum::http::header::CONTENT_TYPE;
use axum::http::{HeaderMap, StatusCode};
use axum::response::{IntoResponse, Response};
use axum::routing::get;
use axum::{Extension, Router};
use moongate_shard::ShardHandle;
use moongate_templates::content::ControlSettings;

use crate::connections::Peer;
use crate::metrics;
use crate::secret::Secret;
use crate::visitor::Visitor;

struct Monitoring {
    shard: ShardHandle,
    settings: ControlSettings,
    token: Secret,
}

pub(crate) fn router(shard: ShardHandle, settings: ControlSettings, token: Secret) -> Router {
    Router::new()
        .route("/health", get(async || "alive\n"))
        .route("/ready", get(ready))
        .route("/metrics", get(scrape))
        .with_state(Arc::new(Monitoring {
            shard,
            settings,
            token,
        }))
}

impl Monitoring {
    fn trusts(&self, peer: Peer, headers: &HeaderMap) -> bool {
        let visitor = Visitor::new(peer, headers, &self.settings);
        (visitor.is_local && visitor.names_known_host) || self.token.is_borne_by(headers)
    }
}

async fn ready(
    State(monitoring): State<Arc<Monitoring>>,
    Extension(peer): Extension<Peer>,
    headers: HeaderMap,
) -> Response {
    let text = match monitoring.shard.trouble() {
        None => return "ready\n".into_response(),
        Some(trouble) if monitoring.trusts(peer, &headers) => format!("not ready: {trouble}\n"),
        Some(_) => "not ready\n".to_owned(),
    };
    (StatusCode::SERVICE_UNAVAILABLE, text).into_response()
}

async fn scrape(
    State(monitoring): State<Arc<Monitoring>>,
    Extension(peer): Extension<Peer>,
    headers: HeaderMap,
) -> Response {
    if !monitoring.trusts(peer, &headers) {
        let text = "the metrics need the token of private/metrics-token.txt\n";
        return (StatusCode::UNAUTHORIZED, text).into_response();
    }
    let text = metrics::encode(&monitoring.shard);
    ([(CONTENT_TYPE, metrics::CONTENT_TYPE)], text).into_response()
}
