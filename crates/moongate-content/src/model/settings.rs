//! The server's settings. To add one, declare it here: it wins over the same name in an `idle` list.

use std::net::{IpAddr, Ipv4Addr};
use std::path::Path;

use moongate_values::{AccessLevel, AddressBlock, EncryptionMode, ServerMode};

use super::UltimaSettings;
use crate::declare::model;

model! {
    /// `config/moongate.toml`: the server's settings.
    pub struct Settings, idle(&[
        "admin_api", "diagnostics", "persistence", "sql_backup", "world_save"
    ]) {
        /// Which part of the shard this process runs.
        mode: ServerMode = ServerMode::Standalone;
        /// The shard as a whole.
        shard: ShardSettings;
        /// Where the server listens.
        network: NetworkSettings;
        /// How the server appears in the client's list of shards.
        realm_directory: RealmSettings;
        /// Where a login node and its realms meet.
        redis: RedisSettings;
        /// Accounts.
        accounts: AccountSettings;
        /// The endpoint of the web console, the metrics and `mgctl`. A change takes a restart.
        control: ControlSettings;
        /// The backups that the server makes by itself.
        backup: BackupSettings;
        /// The language of documents and messages.
        localization: LocalizationSettings;
        /// The Lua scripts. A change takes a restart.
        scripting: ScriptSettings;
        /// The game.
        ultima: UltimaSettings;
    }

    /// `[shard]`.
    pub struct ShardSettings {
        /// The shard's name.
        shard_name: String = "Moongate".into(), non_blank(), length(128);
    }

    /// `[network]`.
    pub struct NetworkSettings {
        /// The address to listen on; `0.0.0.0` lets other machines in.
        listen_address: IpAddr = Ipv4Addr::LOCALHOST.into();
        /// The port for logging in and playing; 0 picks a free one.
        login_port: u16 = 2593;
        /// A second port, to which players are sent after logging in.
        game_port: Option<u16>;
        /// The most connections at once.
        max_connections: u32 = 10_000, range(1, 1_000_000);
        /// The most connections at once from one address, loopback excepted.
        max_connections_per_address: u32 = 64, range(1, 1_000_000);
        /// The proxies whose connections begin with a PROXY protocol header.
        trusted_proxies: Vec<AddressBlock>;
        /// Whether UDP pings are echoed.
        enable_ping_server: bool = true;
        /// Their port. Unset, 12000, or a free one if the login port is 0.
        ping_port: Option<u16>;
        /// Whether shard lists are told the name, the age and the number of players.
        enable_status_query: bool = true;
        /// The clients' own encryption.
        encryption: EncryptionSettings;
    }

    /// `[network.encryption]`.
    pub struct EncryptionSettings {
        /// Whether clients must not, may or must encrypt.
        mode: EncryptionMode = EncryptionMode::Disabled;
        /// The version whose keys are used, such as `7.0.102.3`. Unset, the one that each client
        /// reports.
        client_version: String, trimmed(), length(32);
    }

    /// `[redis]`, for the modes `login` and `game`.
    pub struct RedisSettings, idle(&["connection_string", "handoff_secret"]) {
        /// `redis://[USER:PASSWORD@]HOST[:PORT][/DATABASE]`, of Redis or Valkey.
        url: String = "redis://127.0.0.1:6379".into(), trimmed(), length(1024);
        /// What every key begins with, so that shards can share a database.
        key_prefix: String = "moongate".into(), trimmed(), non_blank(), length(64);
    }

    /// `[realm_directory]`.
    pub struct RealmSettings {
        /// What tells this realm from the others of its login node. Unset, its name.
        realm_id: String, trimmed(), length(64);
        /// Its rank in the login node's list, lowest first.
        server_index: u16 = 0;
        /// The name in the list. Unset, the shard's name.
        name: String, ascii(), length(32);
        /// The host name or address by which outside players reach the shard.
        advertised_address: String, trimmed(), ascii(), length(253);
        /// The port by which outside players reach the shard; 0 is the port that it listens on.
        advertised_port: u16 = 0;
        /// The lowest account level that is let in.
        minimum_account_type: AccessLevel = AccessLevel::Regular;
        /// How often a realm renews its lease.
        heartbeat_interval_seconds: u32 = 5, range(1, 3600);
        /// How long a realm stays in the list without a renewal; more than that interval.
        lease_duration_seconds: u32 = 15, range(2, 86_400);
        /// The most realms that a login node lists.
        max_realms: u16 = 128, range(1, 256);
    }

    /// `[accounts]`.
    pub struct AccountSettings {
        /// Whether logging in with an unknown name creates a regular account.
        auto_create: bool = true;
        /// The most accounts created that way in an hour from one address, loopback excepted.
        auto_create_per_hour: u32 = 5, range(1, 1_000_000);
    }

    /// `[control]`.
    pub struct ControlSettings {
        /// The address to listen on; `0.0.0.0` lets other machines in, over plain HTTP.
        listen_address: IpAddr = Ipv4Addr::LOCALHOST.into();
        /// Its port; 0 picks a free one.
        port: u16 = 0;
        /// Whether it serves the web console.
        web_console: bool = true;
        /// The host names by which browsers reach it, besides `localhost` and IP addresses.
        hosts: Vec<String>, trimmed(), non_blank(), ascii(), length(253);
        /// The reverse proxies whose `X-Forwarded-For` and `X-Forwarded-Proto` are believed.
        trusted_proxies: Vec<AddressBlock>;
    }

    /// `[backup]`.
    pub struct BackupSettings {
        /// The real hours between two backups; 0 makes none.
        interval_hours: u16 = 24, range(0, 8760);
        /// How many are kept. The oldest goes once a new one is whole.
        keep: u16 = 7, range(1, 10_000);
        /// Where they go, relative to the root. They hold password hashes.
        folder: String = "private/backups".into(), trimmed(), non_blank();
    }

    /// `[localization]` or `[ultima.localization]`.
    pub struct LocalizationSettings {
        /// The language's code, such as `ita`. Unset, `eng`.
        language: Option<String>, trimmed(), non_blank(), length(16);
    }

    /// `[scripting]`.
    pub struct ScriptSettings {
        /// The file under `scripts/` that runs first.
        bootstrap_file: String = "init.lua".into(), trimmed(), non_blank();
        /// The most Lua instructions in one call, or between two waits.
        max_instructions_per_resume: u32 = 150_000, at_least(1);
        /// The most Lua instructions at the top level of one file.
        max_instructions_per_chunk: u32 = 10_000_000, at_least(1);
        /// The instructions between two looks at the budget; at most either budget.
        hook_interval: u32 = 1_000, at_least(1);
        /// The most bytes in one string.
        max_string_length: u32 = 16_777_216, at_least(1024);
        /// The most memory that all scripts together keep, in MiB.
        max_memory_mib: u16 = 256, at_least(1);
        /// Whether the server brings `scripts/definitions.lua` up to date when it starts.
        write_definitions: bool = true;
    }
}

impl Settings {
    /// The name in the client's list of shards.
    pub fn realm_name(&self) -> &str {
        match self.realm_directory.name.as_str() {
            "" => &self.shard.shard_name,
            name => name,
        }
    }

    /// The code of the shard's language, from either of the two sections that can give it.
    pub fn language(&self) -> &str {
        let language = self.localization.language.as_ref();
        language
            .or(self.ultima.localization.language.as_ref())
            .map_or("eng", String::as_str)
    }

    /// The client's folder, unless `ultima.ultima_path` is unset or the placeholder `ChangeMe`.
    pub fn client_files(&self) -> Option<&Path> {
        let path = self.ultima.ultima_path.as_str();
        (!matches!(path.trim(), "" | "ChangeMe")).then(|| Path::new(path))
    }
}
