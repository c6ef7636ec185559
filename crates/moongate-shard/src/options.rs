//! The command line's choices, laid over the root's settings.

use std::net::{SocketAddr, SocketAddrV4};
use std::path::PathBuf;

use moongate_protocol::Encryption;
use moongate_templates::Settings;
use moongate_templates::content::{ControlSettings, RedisSettings, ScriptSettings};
use moongate_values::{AddressBlock, ServerMode};

use crate::{Advertise, StartError, directory, ping};

/// How to run a root. What is `None` comes from its settings.
#[derive(Clone, Debug)]
pub struct Options {
    pub root: PathBuf,
    pub listen: Option<SocketAddr>,
    pub advertise: Option<Advertise>,
    pub client_files: Option<PathBuf>,
    pub mode: Option<ServerMode>,
    /// Whether to reload when a content file changes.
    pub watch: bool,
    /// Carries the settings that the environment overrides.
    pub loading: moongate_templates::Options,
}

/// Whether the Redis of these settings answers. Either way, gives its host and port.
pub(crate) fn probe_redis(settings: &Settings) -> Result<String, String> {
    let address = directory::Address::new(&settings.redis);
    let address = address.ok_or_else(|| StartError::RedisUrl.to_string())?;
    match address.probe() {
        Ok(()) => Ok(address.host()),
        Err(error) => Err(format!("cannot use Redis at {}: {error}", address.host())),
    }
}

/// What is decided at the start, and which a reload cannot change.
pub(crate) struct Fixed {
    pub mode: ServerMode,
    pub listen: SocketAddr,
    pub game_port: Option<u16>,
    pub max_connections: u32,
    pub max_connections_per_address: u32,
    pub proxies: Vec<AddressBlock>,
    pub ping_port: Option<u16>,
    pub encryption: Encryption,
    redis: RedisSettings,
    /// The realm's id, the two times of its lease, and the most realms in the list.
    leases: (String, u32, u32, u16),
    /// As `HOST[:PORT]`.
    advertise: Option<String>,
    control: ControlSettings,
    pub client_files: Option<PathBuf>,
    scripting: ScriptSettings,
}

impl Fixed {
    pub(crate) fn new(options: &Options, settings: &Settings) -> Self {
        let (network, realm) = (&settings.network, &settings.realm_directory);
        let mode = options.mode.unwrap_or(settings.mode);
        let (port, game_port) = match mode {
            ServerMode::Login => (network.login_port, None),
            ServerMode::Game => (network.game_port.unwrap_or(network.login_port), None),
            _ => (network.login_port, network.game_port),
        };
        let listen = (options.listen).unwrap_or(SocketAddr::new(network.listen_address, port));
        let usual_ping_port = if listen.port() == 0 {
            0
        } else {
            ping::USUAL_PORT
        };
        let advertise = match (&*realm.advertised_address, realm.advertised_port) {
            ("", 0) => None,
            (host, 0) => Some(host.to_owned()),
            (host, port) => Some(format!("{host}:{port}")),
        };
        let client_files = settings.client_files().map(|path| options.root.join(path));
        Self {
            mode,
            listen,
            game_port,
            proxies: network.trusted_proxies.clone(),
            ping_port: (network.enable_ping_server)
                .then_some(network.ping_port.unwrap_or(usual_ping_port)),
            encryption: Encryption {
                mode: network.encryption.mode,
                version: network.encryption.client_version.parse().ok(),
            },
            redis: settings.redis.clone(),
            leases: (
                realm.realm_id.clone(),
                realm.heartbeat_interval_seconds,
                realm.lease_duration_seconds,
                realm.max_realms,
            ),
            max_connections: network.max_connections,
            max_connections_per_address: network.max_connections_per_address,
            advertise: (options.advertise.as_ref().map(Advertise::to_string)).or(advertise),
            control: settings.control.clone(),
            client_files: options.client_files.clone().or(client_files),
            scripting: settings.scripting.clone(),
        }
    }

    /// Looks the advertised host up, which may block.
    pub(crate) fn advertised(&self, game_port: u16) -> Result<Option<SocketAddrV4>, StartError> {
        let Some(address) = &self.advertise else {
            return Ok(None);
        };
        let resolve = || {
            let advertise: Advertise = address.parse()?;
            advertise.resolve(game_port).map_err(|e| e.to_string())
        };
        resolve().map(Some).map_err(|cause| StartError::Advertise {
            address: address.clone(),
            cause,
        })
    }

    /// The settings in which the two differ.
    pub(crate) fn differences(&self, other: &Self) -> Vec<&'static str> {
        let limits = |of: &Self| (of.max_connections, of.max_connections_per_address);
        [
            ("the mode", self.mode != other.mode),
            ("the listening address", self.listen != other.listen),
            ("the game port", self.game_port != other.game_port),
            ("the connection limits", limits(self) != limits(other)),
            ("the trusted proxies", self.proxies != other.proxies),
            ("the ping port", self.ping_port != other.ping_port),
            ("the encryption", self.encryption != other.encryption),
            ("`[redis]`", self.redis != other.redis),
            ("the realms' leases", self.leases != other.leases),
            ("the advertised address", self.advertise != other.advertise),
            ("`[control]`", self.control != other.control),
            ("the client files", self.client_files != other.client_files),
            ("`[scripting]`", self.scripting != other.scripting),
        ]
        .into_iter()
        .filter_map(|(name, differs)| differs.then_some(name))
        .collect()
    }
}
