//! The header of the PROXY protocol, with which a proxy names the client behind it.

use std::net::IpAddr;
use std::time::Duration;

use proxy_header::{Error, ParseConfig, ProxyHeader};
use tokio::io::{AsyncRead, AsyncReadExt};
use tokio::time::timeout;

const PATIENCE: Duration = Duration::from_secs(5);
const MAX_HEADER_BYTES: usize = 536;

/// Reads the header and no byte more. `None` is the proxy's own health check.
pub(crate) async fn client_behind(
    socket: &mut (impl AsyncRead + Unpin),
) -> Result<Option<IpAddr>, String> {
    let read = async {
        let mut header = Vec::new();
        while header.len() < MAX_HEADER_BYTES {
            match socket.read_u8().await {
                Ok(byte) => header.push(byte),
                Err(_) => return Ok(None),
            }
            match ProxyHeader::parse(&header, ParseConfig::default()) {
                Ok((header, _)) => {
                    return Ok(header
                        .proxied_address()
                        .map(|it| it.source.ip().to_canonical()));
                }
                Err(Error::BufferTooShort) => {}
                Err(error) => return Err(error.to_string()),
            }
        }
        Err(format!("its PROXY header is over {MAX_HEADER_BYTES} bytes"))
    };
    let late = |_| Err("it sent no PROXY header".to_owned());
    timeout(PATIENCE, read).await.unwrap_or_else(late)
}

#[cfg(test)]
mod tests {
    use super::*;

    const BINARY: &[u8] = b"\r\n\r\n\0\r\nQUIT\n";

    #[tokio::test]
    async fn both_versions_are_read_to_their_end_and_no_further() {
        let binary = [
            BINARY,
            b"\x21\x11\0\x0C\xC0\0\x02\x09\x0A\0\0\x01\x30\x39\x0A\x21",
        ]
        .concat();
        for (header, client) in [
            (
                &b"PROXY TCP4 192.0.2.9 10.0.0.1 12345 2593\r\n"[..],
                Some("192.0.2.9"),
            ),
            (
                b"PROXY TCP6 2001:db8::9 ::1 12345 2593\r\n",
                Some("2001:db8::9"),
            ),
            (b"PROXY UNKNOWN\r\n", None),
            (&binary, Some("192.0.2.9")),
            (&[BINARY, b"\x20\0\0\0"].concat(), None),
        ] {
            let stream = [header, b"\xEFrest"].concat();
            let mut rest = &stream[..];
            assert_eq!(
                client_behind(&mut rest).await,
                Ok(client.map(|it| it.parse().unwrap()))
            );
            assert_eq!(rest, b"\xEFrest");
        }
    }

    #[tokio::test(start_paused = true)]
    async fn a_header_that_is_missing_endless_or_late_is_refused() {
        let endless = [BINARY, b"\x21\x11\xFF\xFF", &[0; 1000]].concat();
        for stream in [&[0xEF; 21][..], &endless] {
            assert!(client_behind(&mut { stream }).await.is_err());
        }
        let (mut silent, _proxy) = tokio::io::duplex(1);
        assert!(client_behind(&mut silent).await.is_err());
    }
}
