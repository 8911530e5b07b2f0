//! The time and memory that a command takes.

use std::fmt;
use std::num::NonZeroUsize;
use std::process::{Command, Stdio};
use std::time::{Duration, Instant};

use anyhow::{Context, Result, ensure};
use wait4::Wait4;

pub struct Measurement {
    pub time: Duration,
    /// Of all threads, in the program and in the kernel.
    pub cpu: Duration,
    peak_bytes: u64,
}

/// The median times and the highest peak memory. An exit status outside `statuses` is an error: a crash is not fast.
pub fn measure(command: Command, statuses: &[i32], runs: NonZeroUsize) -> Result<Measurement> {
    let [only] = side_by_side([(command, statuses)], runs)?;
    Ok(only)
}

/// The commands take turns, so that a slow spell of the machine falls on all of them.
pub fn side_by_side<const N: usize>(
    mut commands: [(Command, &[i32]); N],
    runs: NonZeroUsize,
) -> Result<[Measurement; N]> {
    let mut samples = [const { Vec::new() }; N];
    for _ in 0..=runs.get() {
        for ((command, statuses), samples) in commands.iter_mut().zip(&mut samples) {
            samples.push(run(command, statuses)?);
        }
    }
    // The first run only warms the file cache.
    Ok(samples.map(|all| summary(&all[1..])))
}

fn run(command: &mut Command, statuses: &[i32]) -> Result<Measurement> {
    command.stdin(Stdio::null()).stdout(Stdio::null()).stderr(Stdio::null());
    let start = Instant::now();
    let usage = command.spawn().with_context(|| format!("{command:?}"))?.wait4()?;
    let time = start.elapsed();
    ensure!(usage.status.code().is_some_and(|code| statuses.contains(&code)), "{command:?}: {}", usage.status);
    Ok(Measurement { time, cpu: usage.rusage.utime + usage.rusage.stime, peak_bytes: usage.rusage.maxrss })
}

fn summary(all: &[Measurement]) -> Measurement {
    let median = |of: fn(&Measurement) -> Duration| {
        let mut times: Vec<_> = all.iter().map(of).collect();
        times.sort();
        times[times.len() / 2]
    };
    Measurement {
        time: median(|one| one.time),
        cpu: median(|one| one.cpu),
        peak_bytes: all.iter().map(|one| one.peak_bytes).fold(0, u64::max),
    }
}

impl fmt::Display for Measurement {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        write!(out, "{:.0} ms, {} MB", self.time.as_secs_f64() * 1000.0, self.peak_bytes.div_ceil(1_000_000))
    }
}
