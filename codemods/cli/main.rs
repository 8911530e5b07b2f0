//! The command line: arguments, configuration, the file system and the output formats.

mod analysis;
mod args;
mod bot;
mod config;
mod interactive;
mod languages;
mod output;
mod project;
mod results;
mod targets;
mod terminal;
mod verify;
mod write;

use std::process::ExitCode;
use std::{env, panic, thread};

use anyhow::{Result, anyhow};
use clap::Parser;

use crate::args::Args;

/// Parsing is mostly small allocations.
#[global_allocator]
static ALLOCATOR: mimalloc::MiMalloc = mimalloc::MiMalloc;

/// Syntax may nest 500 deep, and models recurse over it.
pub const STACK_BYTES: usize = 32 << 20;
/// More threads gain little, and their stacks and heaps would not fit a 2 GiB address space.
const MAX_THREADS: usize = 8;

const FOUND: u8 = 1;
const FAILED: u8 = 2;

fn main() -> ExitCode {
    let args = Args::parse();
    args.color.write_global();
    on_large_stacks(move || run(&args)).unwrap_or_else(|error| {
        terminal::print_error(&format!("{error:#}"));
        ExitCode::from(FAILED)
    })
}

fn run(args: &Args) -> Result<ExitCode> {
    if let Some(args::Command::Bot(args)) = &args.command {
        return bot::run(args);
    }
    if let Some(text) = output::reference::requested(args)? {
        terminal::allow_closed_pipe(terminal::print(&text))?;
        return Ok(ExitCode::SUCCESS);
    }

    let targets = targets::Targets::new(&args.paths, &args.rules)?;
    let mut results = if args.interactive {
        targets.analyze(args.verify, &mut interactive::Interactive::default())
    } else {
        targets.analyze(args.verify, &mut terminal::Progress::default())
    };
    if args.write {
        write::write(&results.root, &mut results.outcome);
    }
    terminal::allow_closed_pipe(output::print(&results, args))?;

    Ok(if results.errors().next().is_some() {
        ExitCode::from(FAILED)
    } else if args.check && !results.outcome.findings.is_empty() {
        ExitCode::from(FOUND)
    } else {
        ExitCode::SUCCESS
    })
}

fn on_large_stacks(work: impl FnOnce() -> Result<ExitCode> + Send + 'static) -> Result<ExitCode> {
    // Every panic is caught and reported as an error, so the default report would be a second one.
    if env::var_os("RUST_BACKTRACE").is_none_or(|value| value == "0") {
        panic::set_hook(Box::new(|_| {}));
    }
    let mut pool = rayon::ThreadPoolBuilder::new().stack_size(STACK_BYTES);
    if env::var_os("RAYON_NUM_THREADS").is_none() {
        pool = pool.num_threads(thread::available_parallelism().map_or(1, usize::from).min(MAX_THREADS));
    }
    pool.build_global()?;
    let finished = thread::Builder::new().stack_size(STACK_BYTES).spawn(work)?.join();
    finished.map_err(|_| anyhow!("internal error; this is a bug in iacfix, and RUST_BACKTRACE=1 shows where"))?
}
