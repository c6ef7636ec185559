//! Decodes a capture of what a client sent: one packet a line in hex, `#` for comments.
//!
//! `cargo run -p moongate-protocol --example decode_capture -- capture.txt`

use std::error::Error;
use std::process::ExitCode;
use std::{env, fs};

use moongate_protocol::{ClientDecoder, ClientPacket};

fn main() -> ExitCode {
    let Some(path) = env::args().nth(1) else {
        eprintln!("usage: decode_capture FILE");
        return ExitCode::FAILURE;
    };
    let capture = match fs::read_to_string(&path) {
        Ok(capture) => capture,
        Err(error) => {
            eprintln!("{path}: {error}");
            return ExitCode::FAILURE;
        }
    };
    let (mut decoded, mut failed) = (0, 0);
    for (number, line) in (1..).zip(capture.trim_start_matches('\u{FEFF}').lines()) {
        let line = line.trim();
        if line.is_empty() || line.starts_with('#') {
            continue;
        }
        match decode(line) {
            Ok(packet) => {
                decoded += 1;
                println!("{number}: {packet:?}");
            }
            Err(error) => {
                failed += 1;
                eprintln!("{path}:{number}: {error}");
            }
        }
    }
    println!("{decoded} decoded, {failed} failed");
    ExitCode::from(u8::from(failed > 0 || decoded == 0))
}

/// A line is a packet, or else the bare key that opens the second connection.
fn decode(line: &str) -> Result<ClientPacket, Box<dyn Error>> {
    let digits: Option<Vec<u32>> = line
        .chars()
        .filter(|c| !c.is_whitespace())
        .map(|c| c.to_digit(16))
        .collect();
    let digits = digits
        .filter(|digits| digits.len() % 2 == 0)
        .ok_or("not pairs of hex digits")?;
    let bytes = digits
        .chunks(2)
        .map(|pair| u8::try_from(pair[0] << 4 | pair[1]));
    let bytes = bytes.collect::<Result<Vec<_>, _>>()?;
    match only_packet(ClientDecoder::past_opening(), &bytes) {
        Err(_) if bytes.len() == 4 => only_packet(ClientDecoder::new(), &bytes),
        outcome => outcome,
    }
}

fn only_packet(mut decoder: ClientDecoder, bytes: &[u8]) -> Result<ClientPacket, Box<dyn Error>> {
    decoder.feed(bytes);
    let packet = decoder
        .next_packet()?
        .ok_or("the line ends before its packet does")?;
    match decoder.pending() {
        0 => Ok(packet),
        left => Err(format!("{left} bytes follow the packet").into()),
    }
}
