//! Clients that misbehave while the bots play.

use std::collections::VecDeque;
use std::io::{ErrorKind, Read, Write};
use std::net::{SocketAddr, TcpStream};
use std::sync::atomic::{AtomicBool, Ordering};
use std::thread;
use std::time::Duration;

use moongate_client::Connection;
use moongate_protocol::TooltipRequest;
use rand::rngs::Xoshiro256PlusPlus;
use rand::{Rng, SeedableRng};

use crate::bot::{PASSWORD, login_bytes};

const CONNECTIONS: usize = 1000;
/// Between two connections, which makes for up to 1,000 new ones a second.
const PAUSE: Duration = Duration::from_millis(1);
const TOOLTIPS_AT_ONCE: usize = 15;
/// The deaf client's account.
pub(crate) const DEAF: &str = "deaf";

#[derive(Clone, Copy, Debug)]
pub(crate) enum Nuisance {
    Idle,
    Garbage,
    Deaf,
    Passwords,
}

impl Nuisance {
    pub(crate) const ALL: [Self; 4] = [Self::Idle, Self::Garbage, Self::Deaf, Self::Passwords];

    /// Goes on until told to stop, and says what it did.
    pub(crate) fn pester(self, address: SocketAddr, stop: &AtomicBool) -> anyhow::Result<String> {
        let mut rng = Xoshiro256PlusPlus::seed_from_u64(1);
        let garbage = || {
            let mut bytes = vec![0; 1024];
            rng.fill_bytes(&mut bytes);
            bytes
        };
        match self {
            Self::Idle => occupy(address, stop, Vec::new),
            Self::Garbage => occupy(address, stop, garbage),
            Self::Passwords => occupy(address, stop, || login_bytes("admin", "guess")),
            Self::Deaf => ask_without_reading(address, stop),
        }
    }
}

/// Keeps [`CONNECTIONS`] open that have each said one thing, and replaces those that are closed.
fn occupy(
    address: SocketAddr,
    stop: &AtomicBool,
    mut words: impl FnMut() -> Vec<u8>,
) -> anyhow::Result<String> {
    let (mut open, mut count) = (VecDeque::<TcpStream>::new(), 0);
    while !stop.load(Ordering::Relaxed) {
        thread::sleep(PAUSE);
        if open.len() < CONNECTIONS {
            let mut socket = TcpStream::connect(address)?;
            socket.write_all(&words())?;
            socket.set_nonblocking(true)?;
            open.push_back(socket);
            count += 1;
        }
        if open.len() == CONNECTIONS
            && let Some(mut oldest) = open.pop_front()
            && (oldest.read(&mut [0; 64])).is_err_and(|it| it.kind() == ErrorKind::WouldBlock)
        {
            open.push_back(oldest);
        }
    }
    Ok(format!("{count} connections"))
}

/// Asks for long answers as fast as the server takes it.
fn ask_without_reading(address: SocketAddr, stop: &AtomicBool) -> anyhow::Result<String> {
    let mut drops = 0;
    loop {
        let mut client = Connection::enter(address, DEAF, PASSWORD, "Hermit")?;
        while client.flush().is_ok() {
            if stop.load(Ordering::Relaxed) {
                return Ok(format!("dropped {drops} times"));
            }
            client.ask_skills();
            let serials = vec![client.me().serial; TOOLTIPS_AT_ONCE];
            client.send(TooltipRequest { serials });
            thread::sleep(PAUSE);
        }
        drops += 1;
    }
}
