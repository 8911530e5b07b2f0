//! `cargo xtask lint`: the linters and type checkers of the project's Python, JavaScript and shell.

use anyhow::Result;
use xshell::cmd;

use crate::{toolchains, workspace};

#[derive(clap::Args)]
pub struct Args {
    /// Format the files and apply safe fixes first
    #[arg(long)]
    fix: bool,
}

pub fn run(args: &Args) -> Result<()> {
    let sh = workspace::shell()?;
    let files = |patterns: &[&str]| -> Result<Vec<String>> {
        let listed =
            cmd!(sh, "git ls-files --cached --others --exclude-standard {patterns...} :!tests/fixtures").read()?;
        Ok(listed.lines().map(str::to_owned).collect())
    };

    let python = &files(&["*.py"])?;
    // mypy reads moto's types.
    toolchains::MOTO.install(&sh)?;
    let bin = toolchains::PYTHON_LINTERS.install(&sh)?.join("bin");
    let (check, fix) = ((!args.fix).then_some("--diff"), args.fix.then_some("--fix"));
    cmd!(sh, "{bin}/ruff format --no-cache {check...} {python...}").run()?;
    cmd!(sh, "{bin}/ruff check --no-cache {fix...} {python...}").run()?;
    cmd!(sh, "{bin}/mypy --strict --cache-dir target/mypy {python...}").run()?;

    let javascript = &files(&["*.cjs"])?;
    let biome = toolchains::BIOME.install(&sh)?.join("node_modules/.bin/biome");
    let write = args.fix.then_some("--write");
    cmd!(sh, "{biome} check --error-on-warnings {write...} {javascript...}").run()?;
    let modules = toolchains::CDK.install(&sh)?.join("node_modules");
    cmd!(sh, "{modules}/.bin/tsc --allowJs --checkJs --strict --noEmit --skipLibCheck --target es2022")
        .args(["--module", "commonjs", "--types", "node", "--typeRoots"])
        .arg(modules.join("@types"))
        .arg("--baseUrl")
        .arg(&modules)
        .args(javascript)
        .run()?;

    let scripts = files(&["*.sh", ".ci/run"])?;
    let bin = toolchains::SHELLCHECK.install(&sh)?.join("bin");
    Ok(cmd!(sh, "{bin}/shellcheck {scripts...}").run()?)
}
