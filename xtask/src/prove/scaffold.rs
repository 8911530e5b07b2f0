//! What `cargo xtask new-rule` writes compiles, in every language. Its templates would otherwise fall behind the models.

use anyhow::Result;
use clap::ValueEnum;
use xshell::cmd;

use super::lab::succeeds;
use super::{Check, Lab};
use crate::codegen::Language;
use crate::{new_rule, workspace};

pub fn run(Lab { sh, .. }: &Lab) -> Result<Vec<Check>> {
    let copy = tempfile::tempdir()?;
    let files = cmd!(sh, "git ls-files -z --cached --others --exclude-standard").read()?;
    for file in files.split_terminator('\0').filter(|file| sh.path_exists(file)) {
        sh.write_file(copy.path().join(file), sh.read_binary_file(file)?)?;
    }
    let _folder = sh.push_dir(copy.path());
    // Not the usual folder, where Cargo would take the copy's crates for the real ones.
    let _target = sh.push_env("CARGO_TARGET_DIR", workspace::root().join("target/scaffold"));
    let check = |language: Language| {
        let name = language.type_name().to_lowercase();
        let result = new_rule::scaffold(sh, language, &format!("new-{name}-rule"))
            .and_then(|_| succeeds(cmd!(sh, "cargo check --package iacfix-{name}")).map(drop));
        Check::new(name, result)
    };
    Ok(Language::value_variants().iter().copied().map(check).collect())
}
