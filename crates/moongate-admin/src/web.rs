//! The web console: its routes, and the level that each needs.

mod accounts;
mod book;
mod catalog;
mod commands;
mod faults;
mod graph;
mod guard;
mod health;
mod login;
mod map;
mod page;
mod players;
mod sessions;
mod throttle;

use std::sync::{Arc, Mutex, MutexGuard};

use axum::Router;
use axum::http::header::CONTENT_TYPE;
use axum::middleware::from_fn_with_state;
use axum::routing::{MethodRouter, get, post};
use moongate_shard::ShardHandle;
use moongate_templates::Catalog;
use moongate_templates::content::ControlSettings;
use moongate_values::AccessLevel::{Administrator, GameMaster};

use self::sessions::Sessions;
use self::throttle::Throttle;

/// What the routes share.
struct Console {
    shard: ShardHandle,
    settings: ControlSettings,
    /// Browsers share cookies between the ports of a host, so the name has the port in it.
    cookie: String,
    sessions: Mutex<Sessions>,
    throttle: Mutex<Throttle>,
    /// Drawing and searching take one core at most.
    worker: Arc<tokio::sync::Mutex<()>>,
}

type Shared = axum::extract::State<Arc<Console>>;

pub(crate) fn router(shard: ShardHandle, settings: ControlSettings, port: u16) -> Router {
    let console = Arc::new(Console {
        cookie: format!("moongate_{port}"),
        sessions: Mutex::new(Sessions::new(shard.demotions())),
        throttle: Mutex::default(),
        worker: Arc::default(),
        shard,
        settings,
    });
    let needing = |level| from_fn_with_state((Arc::clone(&console), level), guard::require);
    let game_masters = Router::new()
        .route("/", get(health::page))
        .route("/players", get(players::page))
        .route("/map", get(map::page))
        .route("/map/{map}/features", get(map::features))
        .route("/map/{map}/players", get(map::players))
        .route("/map/{map}/tiles/{zoom}/{x}/{y}", get(map::tile))
        .route("/catalog", get(catalog::search))
        .route("/catalog/entry", get(catalog::entry))
        .route("/commands", get(commands::page).post(commands::run))
        .route("/logout", post(login::log_out))
        .route_layer(needing(GameMaster));
    let administrators = Router::new()
        .route("/reload", get(faults::last_load).post(faults::reload))
        .route("/scripts", get(faults::scripts))
        .route("/accounts", get(accounts::page).post(accounts::change))
        .route_layer(needing(Administrator));
    let (style, icon) = (
        include_str!("../assets/console.css"),
        include_str!("../assets/icon.svg"),
    );
    let script = |text| asset("text/javascript; charset=utf-8", text);
    Router::new()
        .route("/login", get(login::page).post(login::log_in))
        .route("/assets/console.css", asset("text/css", style))
        .route("/assets/icon.svg", asset("image/svg+xml", icon))
        .route(
            "/assets/console.js",
            script(include_str!("../assets/console.js")),
        )
        .route("/assets/map.js", script(include_str!("../assets/map.js")))
        .merge(game_masters)
        .merge(administrators)
        .route_layer(from_fn_with_state(Arc::clone(&console), guard::screen))
        .with_state(console)
}

fn asset(kind: &'static str, text: &'static str) -> MethodRouter<Arc<Console>> {
    get(move || async move { ([(CONTENT_TYPE, kind)], text) })
}

impl Console {
    fn catalog(&self) -> Arc<Catalog> {
        Arc::clone(&self.shard.pulse().overview.catalog)
    }

    fn sessions(&self) -> MutexGuard<'_, Sessions> {
        self.sessions.lock().expect("sessions do not panic")
    }

    fn throttle(&self) -> MutexGuard<'_, Throttle> {
        self.throttle.lock().expect("counting does not panic")
    }

    async fn work<T: Send + 'static>(&self, job: impl FnOnce() -> T + Send + 'static) -> T {
        let turn = Arc::clone(&self.worker).lock_owned().await;
        let done = tokio::task::spawn_blocking(move || {
            let _turn = turn;
            job()
        });
        done.await.expect("drawing and searching do not panic")
    }
}
