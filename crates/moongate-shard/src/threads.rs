//! Work that must not run on the network's threads.

use std::io;
use std::panic;
use std::thread;

use tokio::sync::oneshot;

/// Runs a short blocking job on the runtime's pool.
pub(crate) async fn off_thread<T: Send + 'static>(work: impl FnOnce() -> T + Send + 'static) -> T {
    match tokio::task::spawn_blocking(work).await {
        Ok(result) => result,
        Err(error) if error.is_panic() => panic::resume_unwind(error.into_panic()),
        // The runtime is shutting down, and drops this task next.
        Err(_) => std::future::pending().await,
    }
}

/// Resolves when a thread ends; to an error if it panicked.
pub(crate) type Finished = oneshot::Receiver<()>;

/// A thread that lives as long as the shard.
pub(crate) fn spawn(name: &str, work: impl FnOnce() + Send + 'static) -> io::Result<Finished> {
    let (finished, receiver) = oneshot::channel();
    thread::Builder::new().name(name.into()).spawn(move || {
        work();
        let _ = finished.send(());
    })?;
    Ok(receiver)
}
