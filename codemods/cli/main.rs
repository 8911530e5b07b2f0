//! The command line: arguments, `--verify` and the output formats.

mod args;
mod bot;
mod interactive;
mod output;
mod signals;
mod terminal;
mod verify;

use std::path::Path;
use std::process::ExitCode;
use std::{env, panic, thread};

use anyhow::{Context, Result, anyhow};
use clap::Parser;
use iacfix_engine::{Observer, Reported, Severity};
use iacfix_project::write::{self, Recovery};
use iacfix_project::{Results, Targets};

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
    if args.lsp {
        return iacfix_lsp::serve(args.overrides());
    }

    let recovery = if args.write { Recovery::Complete } else { Recovery::Report };
    let mut targets = Targets::new(&args.paths, &args.overrides(), recovery)?;
    if let Some(reference) = &args.known.changed {
        targets.only_changed(reference.as_deref());
    }
    let mut results = analyze(&targets, args);
    if let Some(file) = &args.known.write_baseline {
        return write_baseline(&targets, file, &results);
    }
    let signal = args.write.then(|| signals::defer_during(|| write::write(&mut results))).transpose()?;
    let printed = output::print(&results, args);
    signal.unwrap_or_default().deliver()?;
    terminal::allow_closed_pipe(printed)?;

    let status = if results.errors().next().is_some() {
        ExitCode::from(FAILED)
    } else if results.outcome.findings.iter().any(|finding| fails(finding, args)) {
        ExitCode::from(FOUND)
    } else {
        ExitCode::SUCCESS
    };
    // The process is about to end, and freeing a project's syntax piece by piece takes a while.
    std::mem::forget(targets);
    Ok(status)
}

fn analyze(targets: &Targets, args: &Args) -> Results {
    let mut observer: Box<dyn Observer> = match args.interactive {
        true => Box::new(interactive::Interactive::default()),
        false => Box::new(terminal::Progress::default()),
    };
    targets.run(|project, group, workspace| {
        let fix = |observer: &mut dyn Observer| group.fix(project, workspace, observer);
        if args.verify {
            verify::verified(&project.discovery, workspace, fix, &mut *observer)
        } else if !args.needs_changes() {
            group.check(project, workspace, &*observer)
        } else {
            fix(&mut *observer)
        }
    })
}

fn write_baseline(targets: &Targets, file: &Path, results: &Results) -> Result<ExitCode> {
    terminal::allow_closed_pipe(terminal::report(&output::summary::problems(results)))?;
    let entries = targets.write_baseline(file, results).with_context(|| file.display().to_string())?;
    terminal::allow_closed_pipe(terminal::report(&output::summary::baseline_written(results, file, entries)))?;
    Ok(ExitCode::SUCCESS)
}

fn fails(finding: &Reported, args: &Args) -> bool {
    let mildest = args.fail_on.or(args.check.then_some(Severity::Style));
    let is_fixed = args.write && finding.fix.is_some();
    !is_fixed && mildest.is_some_and(|mildest| finding.severity <= mildest)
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
