//! The processor time and memory of a running program.

use std::time::Duration;

use anyhow::Context;
use sysinfo::{Pid, ProcessRefreshKind, ProcessesToUpdate, System};

#[derive(Clone, Copy, Default)]
pub(crate) struct Usage {
    /// Of all threads, in the program and in the kernel.
    pub cpu: Duration,
    /// The most resident memory that a reading found.
    pub peak_bytes: u64,
}

pub(crate) struct Meter {
    system: System,
    pid: Pid,
    cpu_at_start: Duration,
    peak_bytes: u64,
}

impl Meter {
    pub(crate) fn start(pid: u32) -> anyhow::Result<Self> {
        let mut meter = Self {
            system: System::new()?,
            pid: Pid::from_u32(pid),
            cpu_at_start: Duration::ZERO,
            peak_bytes: 0,
        };
        meter.cpu_at_start = meter.read()?.cpu;
        Ok(meter)
    }

    /// What was used since the start.
    pub(crate) fn read(&mut self) -> anyhow::Result<Usage> {
        let what = ProcessRefreshKind::nothing().with_cpu().with_memory();
        let which = ProcessesToUpdate::Some(&[self.pid]);
        (self.system).refresh_processes_specifics(which, true, what.without_tasks());
        let process = self.system.process(self.pid);
        let process = process.with_context(|| format!("there is no process {}", self.pid))?;
        self.peak_bytes = self.peak_bytes.max(process.memory());
        Ok(Usage {
            cpu: Duration::from_millis(process.accumulated_cpu_time()) - self.cpu_at_start,
            peak_bytes: self.peak_bytes,
        })
    }
}
