//! Who a request comes from, as far as its headers can be believed.

use std::net::IpAddr;

use axum::http::HeaderMap;
use axum::http::header::{FORWARDED, HOST, ORIGIN};
use axum::http::uri::Authority;
use moongate_templates::content::ControlSettings;

use crate::connections::Peer;

const FORWARDED_FOR: &str = "x-forwarded-for";

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Visitor {
    pub address: IpAddr,
    /// On the server's machine, and not passed on by a proxy there.
    pub is_local: bool,
    pub uses_https: bool,
    /// A foreign site can point its own name at this server, and a browser then lets it read the
    /// answers. It cannot do that with an address, or with a name of ours.
    pub names_known_host: bool,
    /// Whether a browser says that another site made the request.
    pub is_cross_origin: bool,
}

impl Visitor {
    pub(crate) fn new(peer: Peer, headers: &HeaderMap, settings: &ControlSettings) -> Self {
        let last = |name: &str| headers.get_all(name).iter().next_back()?.to_str().ok();
        let is_proxy = (settings.trusted_proxies.iter()).any(|it| it.contains(peer.address));
        // A proxy appends to whatever its client has sent.
        let forwarded = |name| {
            let list = last(name).filter(|_| is_proxy)?;
            list.rsplit(',').next().map(str::trim)
        };
        let client = forwarded(FORWARDED_FOR).and_then(|it| it.parse::<IpAddr>().ok());
        let is_passed_on = headers.contains_key(FORWARDED_FOR) || headers.contains_key(FORWARDED);
        let host = last(HOST.as_str()).unwrap_or_default();
        Self {
            address: client.map_or(peer.address, |it| it.to_canonical()),
            is_local: peer.is_this_machine && !is_passed_on,
            uses_https: forwarded("x-forwarded-proto") == Some("https"),
            names_known_host: is_known(host, settings),
            is_cross_origin: match (last("sec-fetch-site"), last(ORIGIN.as_str())) {
                (Some(site), _) => !matches!(site, "same-origin" | "none"),
                (None, Some(origin)) => origin.split_once("://").is_none_or(|it| it.1 != host),
                (None, None) => false,
            },
        }
    }
}

fn is_known(host: &str, settings: &ControlSettings) -> bool {
    let Ok(authority) = host.parse::<Authority>() else {
        return false;
    };
    let name = authority.host();
    let mut names = settings
        .hosts
        .iter()
        .map(String::as_str)
        .chain(["localhost"]);
    name.trim_matches(['[', ']']).parse::<IpAddr>().is_ok()
        || names.any(|known| known.eq_ignore_ascii_case(name))
}

#[cfg(test)]
mod tests {
    use super::*;

    fn visitor(peer: &str, headers: &[(&'static str, &str)]) -> Visitor {
        let mut settings = ControlSettings::default();
        settings.hosts = vec!["Console.example.org".into()];
        settings.trusted_proxies = vec!["127.0.0.1".parse().unwrap()];
        let address: IpAddr = peer.parse().unwrap();
        let peer = Peer {
            address,
            is_this_machine: address.is_loopback(),
        };
        let mut map = HeaderMap::new();
        for (name, value) in headers {
            map.append(*name, value.parse().unwrap());
        }
        Visitor::new(peer, &map, &settings)
    }

    #[test]
    fn only_addresses_and_listed_names_are_known_hosts() {
        let is_known = |host| visitor("::1", &[("host", host)]).names_known_host;
        for host in [
            "localhost:80",
            "[::1]:80",
            "10.0.0.5",
            "console.example.org",
        ] {
            assert!(is_known(host), "{host}");
        }
        for host in [
            "",
            "example.org",
            "localhost.example.org",
            "127.0.0.1.example",
        ] {
            assert!(!is_known(host), "{host}");
        }
    }

    #[test]
    fn only_a_listed_proxy_is_believed_and_only_for_what_it_added() {
        let headers = [
            (FORWARDED_FOR, "127.0.0.1, 198.51.100.9"),
            ("x-forwarded-proto", "https"),
        ];
        let seen = |it: Visitor| (it.address.to_string(), it.uses_https, it.is_local);
        for (peer, address, uses_https) in [
            ("127.0.0.1", "198.51.100.9", true),
            ("::1", "::1", false),
            ("203.0.113.7", "203.0.113.7", false),
        ] {
            let expected = (address.to_owned(), uses_https, false);
            assert_eq!(seen(visitor(peer, &headers)), expected);
        }
        assert!(visitor("127.0.0.1", &[]).is_local);
        assert!(!visitor("203.0.113.7", &[]).is_local);
    }
}
