//! What every proof is given.

use std::env;
use std::path::{Path, PathBuf};

use anyhow::{Result, ensure};
use xshell::{Cmd, Shell};

use crate::{toolchains, workspace};

pub struct Lab {
    /// Starts at the repository's root. `tofu`, `gitea`, `go` and `gofmt` are on its `PATH`, and it has the variables
    /// `TOFU`, `TF_PLUGIN_DIR`, `GITEA` and `NODE_PATH` (a `node_modules` that holds CDK and TypeScript).
    pub sh: Shell,
    pub iacfix: PathBuf,
    /// A Python that has moto.
    pub python: PathBuf,
    /// Whether to include what is too slow for CI.
    pub all: bool,
}

impl Lab {
    pub fn new(sh: Shell, scratch: &Path, all: bool) -> Result<Self> {
        let conda = toolchains::TERRAFORM.install(&sh)?;
        sh.set_var("TOFU", conda.join("bin/tofu"));
        sh.set_var("TF_PLUGIN_DIR", conda.join("plugins"));
        sh.set_var("GITEA", toolchains::GITEA.install(&sh)?.join("bin/gitea"));
        sh.set_var("NODE_PATH", toolchains::CDK.install(&sh)?.join("node_modules"));
        let python = toolchains::MOTO.install(&sh)?.join("bin/python");
        if !toolchains::is_on_path(&sh, "go") {
            toolchains::GO.install(&sh)?;
        }
        let path = sh.var("PATH")?;
        sh.set_var("PATH", env::join_paths(env::split_paths(&path).chain([conda.join("bin")]))?);

        // A copy, so that a build in another terminal can't change it halfway.
        let iacfix = scratch.join("iacfix");
        sh.copy_file(workspace::build(&sh, "dev")?, &iacfix)?;
        Ok(Self { sh, iacfix, python, all })
    }
}

/// A command's stdout, or an error that holds all it printed.
pub fn succeeds(command: Cmd) -> Result<String> {
    let command = command.ignore_status();
    let output = command.output()?;
    let (stdout, stderr) = (String::from_utf8_lossy(&output.stdout), String::from_utf8_lossy(&output.stderr));
    ensure!(output.status.success(), "`{command}` failed:\n{stdout}{stderr}");
    Ok(stdout.into_owned())
}
