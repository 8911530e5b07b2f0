//! What the toolchains have in common.

use std::path::Path;
use std::process::{Command, Stdio};

use anyhow::{Context, Result};
use iacfix_engine::{SourcePath, SourcePathBuf};

use super::scratch::Scratch;

const MAX_ERRORS_SHOWN: usize = 3;

pub trait Toolchain: Sync {
    fn name(&self) -> &'static str;

    /// Where the tool must run to check this file. Empty for a file of another language.
    fn folders(&self, scratch: &Scratch, file: &SourcePath) -> Vec<SourcePathBuf>;

    /// The errors in the scratch copy as it stands. `Err` when the tool cannot judge it, so that silence is no pass.
    fn errors(&mut self, scratch: &Scratch, folder: &SourcePath, files: &[SourcePathBuf]) -> Result<Vec<String>>;
}

pub struct Finished {
    pub success: bool,
    pub stdout: String,
    pub stderr: String,
}

impl Finished {
    /// All that the tool said, on one line.
    pub fn transcript(&self) -> String {
        one_line(if self.stderr.trim().is_empty() { &self.stdout } else { &self.stderr })
    }
}

/// Stdin is closed, because it holds the answers to `--interactive`.
pub fn run(command: &mut Command, folder: &Path) -> Result<Finished> {
    let output = command.current_dir(folder).env("PWD", folder).stdin(Stdio::null()).output();
    let output = output.with_context(|| format!("cannot run {}", command.get_program().display()))?;
    let [stdout, stderr] = [output.stdout, output.stderr].map(|bytes| String::from_utf8_lossy(&bytes).into_owned());
    Ok(Finished { success: output.status.success(), stdout, stderr })
}

/// Splits a compiler's output into its errors. An indented line continues the error before it.
pub fn diagnostics(output: &str) -> Vec<String> {
    let lines: Vec<_> = output.lines().filter(|line| !line.trim().is_empty()).collect();
    lines.chunk_by(|_, next| next.starts_with([' ', '\t'])).map(|lines| one_line(&lines.join(" "))).collect()
}

pub fn abridged(mut errors: Vec<String>) -> String {
    if errors.len() > MAX_ERRORS_SHOWN {
        let more = errors.split_off(MAX_ERRORS_SHOWN).len();
        errors.push(format!("and {more} more"));
    }
    errors.iter().map(|error| error.trim_end_matches('.')).collect::<Vec<_>>().join("; ")
}

pub fn one_line(text: &str) -> String {
    text.split_whitespace().collect::<Vec<_>>().join(" ")
}
