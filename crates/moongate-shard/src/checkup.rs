//! Whether a server could start on this machine and be reached, for `mgctl doctor`.

use std::io::{self, ErrorKind};
use std::net::{IpAddr, Ipv4Addr, Ipv6Addr, SocketAddr, TcpListener, TcpStream, UdpSocket};
use std::time::Duration;

use moongate_maps::{ClientFileError, ClientFiles};
use moongate_templates::{Catalog, Diagnostic, Settings, Source, load, load_settings};
use moongate_values::{ServerMode, TileTable};

use crate::Options;
use crate::content::map_specs;
use crate::error::count_errors;
use crate::options::{Fixed, probe_redis};

const PATIENCE: Duration = Duration::from_secs(2);

/// What came of one check.
pub struct Finding {
    pub subject: &'static str,
    pub health: Health,
    pub text: String,
    pub mend: Option<String>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Health {
    Good,
    /// The server runs, but perhaps not as its owner means it to.
    Doubtful,
    Bad,
}

impl Finding {
    pub fn good(subject: &'static str, text: impl Into<String>) -> Self {
        Self {
            subject,
            health: Health::Good,
            text: text.into(),
            mend: None,
        }
    }

    pub fn doubtful(subject: &'static str, text: impl Into<String>, mend: &str) -> Self {
        Self {
            health: Health::Doubtful,
            ..Self::bad(subject, text, mend)
        }
    }

    pub fn bad(subject: &'static str, text: impl Into<String>, mend: &str) -> Self {
        Self {
            health: Health::Bad,
            mend: Some(mend.to_owned()),
            ..Self::good(subject, text)
        }
    }
}

/// Checks all but the store. It connects to no address but this machine's own and its Redis.
pub fn check_up(options: &Options, is_running: bool) -> Vec<Finding> {
    let source = Source::directory(&options.root);
    let read = load_settings(&source, &options.loading);
    let Some(settings) = read.settings else {
        return vec![unsound("settings", &read.diagnostics)];
    };
    let fixed = Fixed::new(options, &settings);
    let files = fixed.client_files.as_ref().map(ClientFiles::open);
    let tiles = match &files {
        Some(Ok(files)) => files.tile_table().clone(),
        _ => TileTable::built_in(),
    };
    let loaded = load(&source, tiles, &options.loading);
    let mut findings = vec![match loaded.catalog {
        Some(_) => Finding::good("content", "the root loads"),
        None => unsound("content", &loaded.diagnostics),
    }];
    if fixed.mode != ServerMode::Login {
        findings.push(client_files(files, loaded.catalog.as_ref()));
    }
    findings.extend(ports(&fixed, &settings, is_running));
    findings.extend(ping_port(&fixed).filter(|_| !is_running));
    if fixed.mode != ServerMode::Login {
        findings.push(advertised_address(&fixed));
    }
    if fixed.mode != ServerMode::Standalone {
        findings.push(redis(&settings));
    }
    findings
}

fn redis(settings: &Settings) -> Finding {
    match probe_redis(settings) {
        Ok(host) => Finding::good("Redis", format!("{host} answers")),
        Err(cause) => Finding::bad("Redis", cause, "start it, or correct `redis.url`"),
    }
}

fn ping_port(fixed: &Fixed) -> Option<Finding> {
    let address = SocketAddr::new(fixed.listen.ip(), fixed.ping_port.filter(|it| *it != 0)?);
    Some(match UdpSocket::bind(address) {
        Ok(_) => Finding::good("ping port", format!("UDP {address} is free")),
        Err(error) => Finding::doubtful(
            "ping port",
            format!("cannot answer pings on UDP {address}: {error}"),
            "change `network.ping_port`, or set `network.enable_ping_server = false`",
        ),
    })
}

fn unsound(subject: &'static str, diagnostics: &[Diagnostic]) -> Finding {
    let text = format!("the root has {}", count_errors(diagnostics));
    Finding::bad(subject, text, "`mgctl check` shows each with its line")
}

fn client_files(
    files: Option<Result<ClientFiles, ClientFileError>>,
    catalog: Option<&Catalog>,
) -> Finding {
    const SUBJECT: &str = "client files";
    let Some(files) = files else {
        return Finding::doubtful(
            SUBJECT,
            "there are none, so the world is open, level ground",
            "set `ultima.ultima_path` to the client's folder, the one with tiledata.mul in it",
        );
    };
    let specs = catalog.map(map_specs).unwrap_or_default();
    // One map in memory at a time.
    let read = files.and_then(|files| {
        (specs.iter()).try_for_each(|spec| files.load_maps([*spec]).map(drop))?;
        Ok(files)
    });
    let text = |error: &ClientFileError| format!("{}: {}", error.path.display(), error.problem);
    match read.map(|files| files.radar_colours()) {
        Err(error) => Finding::bad(SUBJECT, text(&error), error.problem.advice()),
        Ok(Err(error)) => Finding::doubtful(
            SUBJECT,
            text(&error),
            "copy it from the client, and the web console's map has the client's colours",
        ),
        Ok(Ok(_)) => {
            let maps: String = specs.iter().map(|it| format!(", {}", it.id)).collect();
            Finding::good(SUBJECT, format!("read the tile data{maps}"))
        }
    }
}

fn ports(fixed: &Fixed, settings: &Settings, is_running: bool) -> Vec<Finding> {
    let control = &settings.control;
    let control_address = SocketAddr::new(control.listen_address, control.port);
    let game = (fixed.game_port).map(|port| SocketAddr::new(fixed.listen.ip(), port));
    let (subject, key) = match fixed.mode {
        ServerMode::Game => ("game port", "network.game_port"),
        _ => ("log-in port", "network.login_port"),
    };
    let wanted = [
        (subject, key, Some(fixed.listen)),
        ("game port", "network.game_port", game),
        ("control port", "control.port", Some(control_address)),
    ];
    // Held to the end, so that two settings with one port are found out.
    let mut held = Vec::new();
    let mut findings = Vec::new();
    for (subject, key, address) in wanted {
        findings.extend(address.map(|address| match is_running {
            true => served_port(subject, address),
            false => match TcpListener::bind(address).map(|socket| held.push(socket)) {
                Ok(()) if address.port() == 0 => Finding::good(subject, "any free one"),
                Ok(()) => Finding::good(subject, format!("{address} is free")),
                Err(error) => unusable_port(subject, key, address, &error),
            },
        }));
    }
    if control.web_console
        && !control.listen_address.is_loopback()
        && control.trusted_proxies.is_empty()
    {
        findings.push(Finding::doubtful(
            "web console",
            format!("it listens on {control_address}, and passwords reach it in the clear"),
            "keep it to a network that you trust, or put it behind an SSH tunnel or an HTTPS proxy",
        ));
    }
    findings
}

fn served_port(subject: &'static str, address: SocketAddr) -> Finding {
    if address.port() == 0 {
        return Finding::good(subject, "the running server has picked a free one");
    }
    match TcpStream::connect_timeout(&from_this_machine(address), PATIENCE) {
        Ok(_) => Finding::good(subject, format!("{address} answers")),
        Err(error) => Finding::doubtful(
            subject,
            format!("the server is running, but {address} does not answer: {error}"),
            "give this command the server's flags, or restart it if the settings have changed",
        ),
    }
}

/// Where a program on this machine reaches a socket that listens on `address`.
pub fn from_this_machine(address: SocketAddr) -> SocketAddr {
    let ip = match address.ip() {
        IpAddr::V4(Ipv4Addr::UNSPECIFIED) => Ipv4Addr::LOCALHOST.into(),
        IpAddr::V6(Ipv6Addr::UNSPECIFIED) => Ipv6Addr::LOCALHOST.into(),
        ip => ip,
    };
    SocketAddr::new(ip, address.port())
}

fn unusable_port(
    subject: &'static str,
    key: &str,
    address: SocketAddr,
    error: &io::Error,
) -> Finding {
    let mend = match error.kind() {
        ErrorKind::AddrInUse => format!("stop the program that has the port, or change `{key}`"),
        ErrorKind::AddrNotAvailable => {
            "this machine has no such address; set `listen_address` to 0.0.0.0 for all that it has"
                .to_owned()
        }
        _ => format!("set `{key}` to another port, from 1024 up"),
    };
    let text = format!("cannot listen on {address}: {error}");
    Finding::bad(subject, text, &mend)
}

fn advertised_address(fixed: &Fixed) -> Finding {
    const SUBJECT: &str = "advertised address";
    const ADVERTISE: &str =
        "set `realm_directory.advertised_address` to your public name or address";
    let is_closed = fixed.listen.ip().is_loopback();
    match fixed.advertised(fixed.game_port.unwrap_or(fixed.listen.port())) {
        Err(error) => Finding::bad(
            SUBJECT,
            error.to_string(),
            "set `realm_directory.advertised_address` to a name that has an IPv4 address, or to one",
        ),
        Ok(None) if is_closed => Finding::good(SUBJECT, "none; only this machine is admitted"),
        Ok(None) if fixed.mode == ServerMode::Game && fixed.listen.ip().is_unspecified() => {
            Finding::bad(
                SUBJECT,
                "a realm that listens on every address needs one",
                ADVERTISE,
            )
        }
        Ok(None) => Finding::doubtful(
            SUBJECT,
            "there is none, so from behind a router only ClassicUO finds its way in",
            ADVERTISE,
        ),
        Ok(Some(address)) if is_closed => Finding::doubtful(
            SUBJECT,
            format!("it is {address}, but the server admits only this machine"),
            "set `network.listen_address` to 0.0.0.0, unless a proxy here brings the players in",
        ),
        Ok(Some(address)) if !is_public(*address.ip()) => Finding::doubtful(
            SUBJECT,
            format!("players on the internet cannot reach {address}"),
            "unless all are on your network, advertise the public address of your router",
        ),
        Ok(Some(address)) => Finding::good(
            SUBJECT,
            format!("outside players are sent to {address}; the router must forward that port"),
        ),
    }
}

fn is_public(ip: Ipv4Addr) -> bool {
    !ip.is_loopback() && !ip.is_unspecified() && crate::relay::private_block(ip).is_none()
}
