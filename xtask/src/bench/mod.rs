//! `cargo xtask bench`: times iacfix beside ast-grep and ripgrep, and as its input grows. Prints Markdown.

mod generated;
mod growth;
mod limits;
mod lsp;
mod measure;
mod rivals;

use std::num::NonZeroUsize;
use std::path::{Path, PathBuf};
use std::process::Command;

use anyhow::{Context, Result};
use xshell::Shell;

use crate::workspace;
use measure::{Measurement, measure, side_by_side};
use rivals::Rivals;

#[derive(clap::Args)]
#[command(group = clap::ArgGroup::new("work").required(true).multiple(true))]
pub struct Args {
    /// Repositories on which to compare iacfix, `ast-grep scan` and ripgrep
    #[arg(value_name = "DIR", group = "work")]
    folders: Vec<PathBuf>,
    /// Time iacfix on this one file, as a commit hook would run it
    #[arg(long = "file", value_name = "FILE", group = "work")]
    files: Vec<PathBuf>,
    /// Time the language server's answers to edits of this file, and watch its memory
    #[arg(long, value_name = "FILE", group = "work")]
    lsp: Vec<PathBuf>,
    /// Time iacfix on one copy of this repository, and on ten
    #[arg(long, value_name = "DIR", group = "work")]
    copies: Option<PathBuf>,
    /// Time iacfix on 1,000 and on 10,000 generated groups, and blocks in a group
    #[arg(long, group = "work")]
    generated: bool,
    /// Multiply the example of each of these rules, or of every rule, and fail if the CPU time grows too fast
    #[arg(long, value_name = "RULE", num_args = 0.., group = "work")]
    growth: Option<Vec<String>>,
    /// Time iacfix on this upjet provider with `fields = ["*"]`
    #[arg(long, value_name = "DIR", group = "work")]
    all_fields: Option<PathBuf>,
    /// Try input that loops, multiplies or is too large, under caps on memory and time
    #[arg(long, group = "work")]
    limits: bool,
    /// Timed runs of each command, after one that warms the file cache
    #[arg(long, default_value = "7")]
    runs: NonZeroUsize,
    /// Time this binary instead of building a release
    #[arg(long, value_name = "PATH")]
    bin: Option<PathBuf>,
}

struct Bench {
    sh: Shell,
    iacfix: PathBuf,
    runs: NonZeroUsize,
}

pub fn run(args: &Args) -> Result<()> {
    let sh = workspace::shell()?;
    let iacfix = args.bin.as_deref().map_or_else(|| workspace::build(&sh, "release"), existing)?;
    let bench = Bench { sh, iacfix, runs: args.runs };
    let cores = std::thread::available_parallelism()?;
    println!(
        "Median wall time and highest peak memory of {} runs on {cores} cores, with a warm file cache.",
        args.runs
    );

    if !args.folders.is_empty() {
        bench.compare(&args.folders)?;
    }
    if !args.files.is_empty() {
        print_header(&["One file", "iacfix"]);
    }
    for file in &args.files {
        let path = existing(file)?;
        println!("| {} | {} |", workspace::name_of(file), bench.iacfix(path.parent().unwrap_or(&path), &path)?);
    }
    if let Some(provider) = &args.all_fields {
        bench.all_fields(&existing(provider)?)?;
    }
    if !args.lsp.is_empty() {
        print_header(&lsp::COLUMNS);
    }
    for file in &args.lsp {
        println!("| {} | {} |", workspace::name_of(file), lsp::session(&bench.iacfix, &existing(file)?)?.join(" | "));
    }
    if args.copies.is_some() || args.generated {
        print_header(&["Growth", "Once", "Ten times as much", "Ratio"]);
    }
    if let Some(folder) = &args.copies {
        let folder = existing(folder)?;
        bench.growth(&workspace::name_of(&folder), |scratch, times| {
            (0..times).try_for_each(|copy| workspace::copy_folder(&bench.sh, &folder, &scratch.join(copy.to_string())))
        })?;
    }
    for (title, module) in generated::MODULES.iter().filter(|_| args.generated) {
        bench.growth(&format!("1,000 {title}"), |scratch, times| {
            Ok(bench.sh.write_file(scratch.join("main.tf"), module(1000 * times))?)
        })?;
    }
    if args.limits {
        limits::run(&bench)?;
    }
    args.growth.as_deref().map_or(Ok(()), |rules| growth::run(&bench, rules))
}

impl Bench {
    fn compare(&self, folders: &[PathBuf]) -> Result<()> {
        let rivals = Rivals::install(&self.sh)?;
        print_header(&["Repository", "iacfix", "ast-grep", "ripgrep", "Faster than ast-grep"]);
        for folder in folders {
            let folder = existing(folder)?;
            let [ast_grep, ripgrep] = rivals.commands(&folder)?;
            let iacfix = self.command(&folder, ".".as_ref());
            // ripgrep exits with 1 when nothing matches.
            let [iacfix, ast_grep, ripgrep] =
                side_by_side([(iacfix, &[0]), (ast_grep, &[0]), (ripgrep, &[0, 1])], self.runs)?;
            let (name, ratio) = (workspace::name_of(&folder), ast_grep.time.div_duration_f64(iacfix.time));
            println!("| {name} | {iacfix} | {ast_grep} | {ripgrep} | {ratio:.1}× |");
        }
        Ok(())
    }

    fn all_fields(&self, provider: &Path) -> Result<()> {
        let config = tempfile::NamedTempFile::new()?;
        self.sh.write_file(&config, "rules.upjet-optional-field.fields = ['*']")?;
        let mut command = Command::new(&self.iacfix);
        command.current_dir(provider).arg("--config").arg(config.path());
        let all = measure(command, &[0], self.runs)?;
        print_header(&["Every field", "iacfix", "CPU"]);
        println!("| {} | {all} | {:.1} s |", workspace::name_of(provider), all.cpu.as_secs_f64());
        Ok(())
    }

    /// `fill` writes a piece of work into a folder, a given number of times.
    fn growth(&self, title: &str, fill: impl Fn(&Path, usize) -> Result<()>) -> Result<()> {
        let time = |times| {
            let scratch = tempfile::tempdir()?;
            fill(scratch.path(), times)?;
            self.iacfix(scratch.path(), ".".as_ref())
        };
        let (once, tenfold) = (time(1)?, time(10)?);
        println!("| {title} | {once} | {tenfold} | {:.1}× |", tenfold.time.div_duration_f64(once.time));
        Ok(())
    }

    fn iacfix(&self, folder: &Path, path: &Path) -> Result<Measurement> {
        measure(self.command(folder, path), &[0], self.runs)
    }

    /// The default run: every default rule, with the diff and the findings rendered.
    fn command(&self, folder: &Path, path: &Path) -> Command {
        let mut command = Command::new(&self.iacfix);
        command.current_dir(folder).arg(path);
        command
    }
}

fn existing(path: &Path) -> Result<PathBuf> {
    path.canonicalize().with_context(|| path.display().to_string())
}

fn print_header(columns: &[&str]) {
    println!("\n| {} |\n| --- |{}", columns.join(" | "), " ---: |".repeat(columns.len() - 1));
}
