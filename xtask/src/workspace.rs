//! The repository: its root, its files and its binary.

use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};

use anyhow::{Context, Result, ensure};
use walkdir::{DirEntry, WalkDir};
use xshell::{Shell, cmd};

pub const FIXTURES: &str = "tests/fixtures";

pub fn root() -> &'static Path {
    Path::new(env!("CARGO_MANIFEST_DIR")).parent().expect("xtask is a folder of the workspace")
}

/// A shell whose working directory is the root.
pub fn shell() -> Result<Shell> {
    let sh = Shell::new()?;
    sh.change_dir(root());
    Ok(sh)
}

/// The last component of a path.
pub fn name_of(path: &Path) -> String {
    path.file_name().unwrap_or_default().to_string_lossy().into_owned()
}

/// Builds `iacfix` with a Cargo profile, and gives its path.
pub fn build(sh: &Shell, profile: &str) -> Result<PathBuf> {
    let messages = cmd!(sh, "cargo build --bin iacfix --profile {profile} --message-format json-render-diagnostics");
    // xshell would capture stderr as well, and hide the build's progress.
    let output = Command::from(messages).stderr(Stdio::inherit()).output()?;
    ensure!(output.status.success(), "iacfix does not build");
    let mut messages = serde_json::Deserializer::from_slice(&output.stdout).into_iter::<serde_json::Value>().flatten();
    messages.find_map(|message| Some(message["executable"].as_str()?.into())).context("cargo names no executable")
}

/// The files in a folder and below it, sorted, without git's own.
pub fn files_in(folder: &Path) -> Result<Vec<PathBuf>> {
    let entries =
        WalkDir::new(folder).sort_by_file_name().into_iter().filter_entry(|entry| entry.file_name() != ".git");
    let entries = entries.collect::<Result<Vec<_>, _>>()?;
    Ok(entries.into_iter().map(DirEntry::into_path).filter(|path| path.is_file()).collect())
}

pub fn copy_folder(sh: &Shell, from: &Path, to: &Path) -> Result<()> {
    for file in files_in(from)? {
        sh.write_file(to.join(file.strip_prefix(from)?), sh.read_binary_file(&file)?)?;
    }
    Ok(())
}
