//! `go vet` on the changed packages.

use std::collections::BTreeSet;
use std::process::Command;

use anyhow::{Result, ensure};
use iacfix_engine::{Language, SourcePath, SourcePathBuf, folder_of};
use iacfix_upjet::Upjet;

use super::scratch::Scratch;
use super::tool::{Finished, Toolchain, abridged, diagnostics, run};

pub struct Vet;

impl Toolchain for Vet {
    fn name(&self) -> &'static str {
        "go vet"
    }

    fn folders(&self, scratch: &Scratch, file: &SourcePath) -> Vec<SourcePathBuf> {
        let module = || scratch.nearest(file, "go.mod").unwrap_or_else(|| folder_of(file).to_owned());
        Upjet::default().reads(file).then(module).into_iter().collect()
    }

    fn errors(&mut self, scratch: &Scratch, module: &SourcePath, files: &[SourcePathBuf]) -> Result<Vec<String>> {
        let packages: BTreeSet<_> =
            files.iter().map(|file| format!("./{}", module.relative(folder_of(file)))).collect();
        let go = |arguments: &[&str]| run(Command::new("go").args(arguments).args(&packages), &scratch.path(module));
        let vetted = go(&["vet"])?;
        if vetted.success {
            return Ok(Vec::new());
        }
        // vet says no more about a package that lacks a dependency or does not compile, so it would hide a new error.
        let compiled = go(&["list", "-deps", "-test", "-export"])?;
        ensure!(compiled.success, abridged(errors(&compiled)));
        let errors = errors(&vetted);
        ensure!(!errors.is_empty(), "it failed without a message");
        Ok(errors)
    }
}

fn errors(finished: &Finished) -> Vec<String> {
    let is_error = |line: &String| !line.starts_with('#') && !line.starts_with("go: downloading");
    diagnostics(&finished.stderr).into_iter().filter(is_error).collect()
}
