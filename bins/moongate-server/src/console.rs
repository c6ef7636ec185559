//! Commands typed on, or piped to, standard input.

use std::io::{self, BufRead, Read, Write};
use std::thread;

use moongate_shard::{Actor, ShardHandle, Via};
use tokio::runtime::Handle;

const MAX_LINE_BYTES: u64 = 16 << 10;

/// Reads until the input ends, which leaves the server running.
pub(crate) fn start(shard: ShardHandle) -> io::Result<()> {
    let (runtime, owner) = (Handle::current(), Actor::owner(Via::Terminal));
    thread::Builder::new()
        .name("console".into())
        .spawn(move || {
            loop {
                wait_for_foreground();
                let reply = match read_line(&mut io::stdin().lock()) {
                    Ok(Line::End) | Err(_) => return,
                    Ok(Line::Text(line)) if line.is_empty() => continue,
                    Ok(Line::Text(line)) => runtime.block_on(shard.command_as(&owner, line)),
                    Ok(Line::TooLong) => Err(format!("A line ends within {MAX_LINE_BYTES} bytes.")),
                };
                match reply {
                    // A closed pipe is no reason to stop a shard.
                    Ok(output) => drop(writeln!(io::stdout(), "{output}")),
                    Err(error) => crate::log::complain(&error),
                }
            }
        })?;
    Ok(())
}

#[derive(Debug, PartialEq)]
enum Line {
    Text(String),
    TooLong,
    End,
}

fn read_line(input: &mut impl BufRead) -> io::Result<Line> {
    let mut bytes = Vec::new();
    let mut limited = input.take(MAX_LINE_BYTES);
    if limited.read_until(b'\n', &mut bytes)? == 0 {
        return Ok(Line::End);
    }
    if limited.limit() == 0 && !bytes.ends_with(b"\n") {
        input.skip_until(b'\n')?;
        return Ok(Line::TooLong);
    }
    let text = String::from_utf8_lossy(&bytes);
    Ok(Line::Text(
        text.trim_start_matches('\u{FEFF}').trim().into(),
    ))
}

/// A background job that reads its terminal is stopped, and the whole shard with it.
#[cfg(unix)]
fn wait_for_foreground() {
    let own = rustix::process::getpgrp();
    while rustix::termios::tcgetpgrp(io::stdin()).is_ok_and(|foreground| foreground != own) {
        thread::sleep(std::time::Duration::from_millis(500));
    }
}

#[cfg(not(unix))]
fn wait_for_foreground() {}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn lines_are_trimmed_and_an_endless_one_is_passed_over_whole() {
        let text = format!("\u{FEFF}save \r\n{}shutdown\nhelp", " ".repeat(20_000));
        let mut input = text.as_bytes();
        let lines = [(); 4].map(|()| read_line(&mut input).unwrap());
        let text = |line: &str| Line::Text(line.into());
        assert_eq!(
            lines,
            [text("save"), Line::TooLong, text("help"), Line::End]
        );
    }
}
