use std::env;
use std::net::SocketAddr;
use std::path::PathBuf;

use clap::Parser;
use moongate_shard::{Advertise, Options};
use moongate_values::ServerMode;
use tracing::Level;

use crate::log;

/// Serves an Ultima Online shard.
///
/// Flags win over the environment, such as MOONGATE__NETWORK__LOGIN_PORT=2600, which wins over the
/// root's config/moongate.toml.
#[derive(Parser)]
#[command(version)]
pub(crate) struct Args {
    /// The shard's folder; it is created if it is missing or empty
    #[arg(
        long,
        visible_alias = "root-directory",
        env = "MOONGATE_ROOT",
        default_value = "shard",
        value_name = "DIR"
    )]
    pub root: PathBuf,

    /// Where to listen; port 0 picks a free one [default: 127.0.0.1:2593]
    #[arg(long, value_name = "ADDR:PORT")]
    listen: Option<SocketAddr>,

    /// The name or address by which outside players reach the shard
    #[arg(long, value_name = "HOST[:PORT]")]
    advertise: Option<Advertise>,

    /// The folder of the Ultima Online client; without it the world is open, level ground
    #[arg(long, value_name = "DIR")]
    client_files: Option<PathBuf>,

    /// The part of the shard to run: standalone, login or game [default: standalone]
    #[arg(long)]
    mode: Option<ServerMode>,

    /// Reload the content whenever one of its files changes
    #[arg(long)]
    watch: bool,

    /// The least urgent messages to log: error, warn, info or debug
    #[arg(
        long,
        env = "MOONGATE_LOG",
        default_value = "info",
        value_name = "LEVEL"
    )]
    pub log_level: Level,

    /// How to write the log; `json` is one object on each line
    #[arg(
        long,
        env = "MOONGATE_LOG_FORMAT",
        default_value = "text",
        value_name = "FORMAT"
    )]
    pub log_format: log::Format,
}

impl Args {
    pub(crate) fn into_options(self) -> Options {
        let environment = env::vars_os().map(|(name, value)| {
            let (name, value) = (name.to_string_lossy(), value.to_string_lossy());
            (name.into_owned(), value.into_owned())
        });
        Options {
            root: self.root,
            listen: self.listen,
            advertise: self.advertise,
            client_files: self.client_files,
            mode: self.mode,
            watch: self.watch,
            loading: moongate_templates::Options::default().with_overrides(environment),
        }
    }
}
