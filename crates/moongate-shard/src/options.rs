//! The command line's choices, laid over the root's settings.

use std::net::{SocketAddr, SocketAddrV4};
use std::path::PathBuf;

use moongate_templates::Settings;
use moongate_templates::content::ScriptSettings;
use moongate_values::ServerMode;

use crate::{Advertise, StartError};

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

/// Refuses the modes that this release cannot run.
pub fn check_mode(mode: ServerMode) -> Result<(), StartError> {
    match mode {
        ServerMode::Standalone => Ok(()),
        other => Err(StartError::Mode(other)),
    }
}

/// What is decided at the start, and which a reload cannot change.
pub(crate) struct Fixed {
    pub mode: ServerMode,
    pub listen: SocketAddr,
    pub game_port: Option<u16>,
    pub max_connections: u32,
    pub max_connections_per_address: u32,
    /// As `HOST[:PORT]`.
    advertise: Option<String>,
    pub control_port: u16,
    pub client_files: Option<PathBuf>,
    scripting: ScriptSettings,
}

impl Fixed {
    pub(crate) fn new(options: &Options, settings: &Settings) -> Self {
        let (network, realm) = (&settings.network, &settings.realm_directory);
        let listen = SocketAddr::new(network.listen_address, network.login_port);
        let advertise = match (&*realm.advertised_address, realm.advertised_port) {
            ("", 0) => None,
            (host, 0) => Some(host.to_owned()),
            (host, port) => Some(format!("{host}:{port}")),
        };
        let client_files = settings.client_files().map(|path| options.root.join(path));
        Self {
            mode: options.mode.unwrap_or(settings.mode),
            listen: options.listen.unwrap_or(listen),
            game_port: network.game_port,
            max_connections: network.max_connections,
            max_connections_per_address: network.max_connections_per_address,
            advertise: (options.advertise.as_ref().map(Advertise::to_string)).or(advertise),
            control_port: settings.control.port,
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
            ("the advertised address", self.advertise != other.advertise),
            ("the control port", self.control_port != other.control_port),
            ("the client files", self.client_files != other.client_files),
            ("`[scripting]`", self.scripting != other.scripting),
        ]
        .into_iter()
        .filter_map(|(name, differs)| differs.then_some(name))
        .collect()
    }
}
