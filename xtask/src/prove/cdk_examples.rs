//! iacfix and CDK agree on a cyclic and an acyclic example for each row of the table of constructs.

#[path = "../../../codemods/cdk/src/tests/examples.rs"]
mod examples;

use anyhow::{Result, ensure};
use serde_json::Value;
use xshell::cmd;

use super::lab::succeeds;
use super::{Check, Lab};

pub fn run(Lab { sh, iacfix, .. }: &Lab) -> Result<Vec<Check>> {
    let scratch = sh.create_temp_dir()?;
    let (examples, mut stacks, mut pairs) = (examples::all(), Vec::new(), Vec::new());
    for (index, example) in examples.iter().enumerate() {
        for (side, text) in [("cyclic", &example.cyclic), ("acyclic", &example.acyclic)] {
            let name = format!("{index}-{side}");
            for folder in ["before", "after"].map(|stage| scratch.path().join(stage).join(&name)) {
                sh.write_file(folder.join("stack.ts"), text)?;
                pairs.push(folder);
            }
            stacks.push((name, example, side == "cyclic"));
        }
    }

    let report = {
        let _folder = sh.push_dir(scratch.path().join("after"));
        succeeds(cmd!(sh, "{iacfix} --select cdk-policy-cycle --write --format json"))?
    };
    let report: Value = serde_json::from_str(&report)?;
    let rows = succeeds(cmd!(sh, "node oracles/cdk.cjs {pairs...}"))?;
    ensure!(rows.lines().count() == stacks.len(), "the oracle was given {} stacks, and printed:\n{rows}", stacks.len());

    let check = |name: &str, is_cyclic: bool, is_fixable: bool, row: &str| {
        let row: Value = serde_json::from_str(row)?;
        let mut findings = report["findings"].as_array().into_iter().flatten();
        let is_reported = findings.any(|finding| finding["path"] == format!("{name}/stack.ts"));
        ensure!(row["cycle_before"] == is_cyclic, "CDK disagrees with the example: {row}");
        ensure!(is_reported == is_cyclic, "iacfix disagrees with CDK: {row}");
        ensure!(row["ok"] == (is_cyclic && is_fixable), "{row}");
        Ok(())
    };
    let checks = stacks.iter().zip(rows.lines()).map(|((name, example, is_cyclic), row)| {
        Check::new(format!("{name} {}", example.title), check(name, *is_cyclic, example.is_fixable, row))
    });
    Ok(checks.collect())
}
