//! Source that `gofmt` or `tofu fmt` accepted before the fix is still accepted after it.

use std::path::Path;

use anyhow::{Result, ensure};
use xshell::cmd;

use super::{Case, Check, Lab};

pub fn covers(case: &Case) -> bool {
    ["go", "tf", "tofu"].iter().any(|extension| case.has_file(extension))
}

pub fn judge(Lab { sh, .. }: &Lab, cases: &[&Case]) -> Result<Vec<Check>> {
    let tofu = sh.var("TOFU")?;
    let check = |case: &Case| {
        let complaints = |folder: &Path| -> Result<Option<String>> {
            let formatter = match case.has_file("go") {
                true => cmd!(sh, "gofmt -d {folder}"),
                false => cmd!(sh, "{tofu} fmt -check -diff -recursive -no-color {folder}"),
            };
            let output = formatter.ignore_status().output()?;
            // tofu may warn of its own configuration, and some versions of gofmt succeed whatever they print.
            let is_clean = output.status.success() && (!case.has_file("go") || output.stdout.is_empty());
            Ok((!is_clean).then_some(String::from_utf8([output.stdout, output.stderr].concat())?))
        };
        if let Some(after) = complaints(&case.after)? {
            ensure!(complaints(&case.before)?.is_some(), "the formatter would change the fix:\n{after}");
        }
        Ok(())
    };
    Ok(cases.iter().map(|case| Check::new(&case.id, check(case))).collect())
}
