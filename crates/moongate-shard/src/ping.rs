//! The UDP echo with which launchers and shard lists measure the way to a shard.

use std::net::SocketAddr;
use std::time::Duration;

use tokio::net::UdpSocket;
use tokio::time::sleep;

pub(crate) const USUAL_PORT: u16 = 12_000;
const MAX_BYTES: usize = 64;
/// Some thousand a second. The system drops what piles up meanwhile.
const PAUSE: Duration = Duration::from_millis(1);

/// A shard does without pings if it must, since several on one machine all want the same port.
pub(crate) async fn bind(address: SocketAddr) -> Option<UdpSocket> {
    match UdpSocket::bind(address).await {
        Ok(socket) => {
            tracing::info!("answering pings on UDP {}", socket.local_addr().ok()?);
            Some(socket)
        }
        Err(error) => {
            tracing::warn!(
                "cannot answer pings on UDP {address}: {error}. Set `network.ping_port`, or \
                 `network.enable_ping_server = false`"
            );
            None
        }
    }
}

pub(crate) async fn echo(socket: UdpSocket) {
    let own_port = socket.local_addr().map_or(USUAL_PORT, |it| it.port());
    let mut buffer = [0; MAX_BYTES + 1];
    loop {
        if let Ok((length @ ..=MAX_BYTES, sender)) = socket.recv_from(&mut buffer).await
            // A forged sender that echoes too would keep one packet going for ever.
            && sender.port() >= 1024
            && ![own_port, USUAL_PORT].contains(&sender.port())
        {
            let _ = socket.send_to(&buffer[..length], sender).await;
        }
        sleep(PAUSE).await;
    }
}
