//! The shard server: its command line, and the wiring of the shard to its operator.

mod args;
mod console;
#[cfg(test)]
mod failing_game;
mod first_run;
mod log;
mod signals;

use std::io::{self, Write};
use std::process::ExitCode;
use std::time::Duration;

use anyhow::bail;
use clap::Parser;
use moongate_admin::{ControlEndpoint, OpenError};
use moongate_shard::{Shard, ShardHandle, StartError};

use crate::args::Args;
use crate::signals::StopSignals;

/// Supervisors may send their signal twice, which must not pass for impatience.
const DEAF_AFTER_SIGNAL: Duration = Duration::from_secs(2);

fn main() -> ExitCode {
    let args = Args::parse();
    if let Err(error) = log::start(args.log_level, args.log_format) {
        eprintln!("error: cannot start the log: {error}");
        return ExitCode::FAILURE;
    }
    let code = run(args).map_or_else(|error| report(&error), |()| ExitCode::SUCCESS);
    log::flush();
    code
}

fn run(args: Args) -> anyhow::Result<()> {
    first_run::create_root_if_missing(&args.root)?;
    allow_many_sockets();
    let runtime = tokio::runtime::Runtime::new()?;
    runtime.block_on(serve(args))
}

async fn serve(args: Args) -> anyhow::Result<()> {
    let root = args.root.clone();
    let hand_over = |password: &_| first_run::hand_over_password(&root, password);
    let shard = Shard::start(args.into_options(), hand_over).await?;
    let signals = StopSignals::listen()?;

    let handle = shard.handle();
    let control = ControlEndpoint::serve(&root, shard.handle()).await?;
    log::flush();
    // A closed pipe is no reason to stop a shard.
    let _ = writeln!(io::stdout(), "listening on {}", shard.address());
    console::start(shard.handle())?;

    let stop = stop_on_signal(signals, shard.handle());
    let outcome = tokio::select! {
        finished = shard.finished() => finished.map_err(anyhow::Error::from),
        impatient = stop => impatient,
    };
    control.close().await;
    handle.flush_audit_log().await;
    outcome?;
    tracing::info!("the world is saved and the server has stopped");
    Ok(())
}

/// Asks the shard to stop at the first signal, and gives up on it at a later one.
async fn stop_on_signal(mut signals: StopSignals, shard: ShardHandle) -> anyhow::Result<()> {
    signals.next().await;
    tokio::spawn(async move { shard.shut_down().await });
    tokio::time::sleep(DEAF_AFTER_SIGNAL).await;
    let mut signals = StopSignals::listen()?;
    tracing::warn!("still stopping; signal again to leave at once and lose what is not saved");
    signals.next().await;
    bail!("stopped without waiting for the last commit")
}

fn report(error: &anyhow::Error) -> ExitCode {
    let start_error = error.downcast_ref::<StartError>();
    if let Some(StartError::Content(diagnostics)) = start_error {
        diagnostics.iter().for_each(log::show);
    }
    log::complain(&format!("error: {error:#}"));
    match start_error {
        Some(
            StartError::UnknownWay(_)
            | StartError::ClientFiles(_)
            | StartError::InUse(_)
            | StartError::Listen { .. }
            | StartError::Advertise { .. },
        ) => ExitCode::from(2),
        _ if matches!(error.downcast_ref(), Some(OpenError::Listen { .. })) => ExitCode::from(2),
        _ if error.is::<first_run::UnusableRoot>() => ExitCode::from(2),
        _ => ExitCode::FAILURE,
    }
}

/// Each player takes a file descriptor, and the usual soft limit is 1,024, or 256 on macOS.
fn allow_many_sockets() {
    if let Err(error) = rlimit::increase_nofile_limit(u64::MAX) {
        tracing::warn!("cannot raise the limit on open files, which bounds the players: {error}");
    }
}
