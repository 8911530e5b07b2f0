//! Development tasks. Depends on no workspace crate, so that stale generated code can't block it.

mod codegen;
mod workspace;

use anyhow::Result;
use clap::Parser;

/// Development tasks for iacfix
#[derive(Parser)]
#[command(bin_name = "cargo xtask")]
enum Task {
    /// Write the typed syntax nodes, the rule registries and the rules' manual pages
    Codegen(codegen::Args),
}

fn main() -> Result<()> {
    match Task::parse() {
        Task::Codegen(args) => codegen::run(&args),
    }
}
