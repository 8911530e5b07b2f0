//! A fix applies on top of its deployed input, has the impact that it states, and leaves an empty plan.

use anyhow::{Result, ensure};

use super::{Case, Check, Lab, oracle};

pub fn covers(case: &Case) -> bool {
    // Every fixture that no oracle of its own judges, so that a new rule is proved from the start.
    case.has_oracle() && !case.is_judged_as(&["cdk", "emr", "firewall", "sg", "upjet"])
}

pub fn judge(lab: &Lab, cases: &[&Case]) -> Result<Vec<Check>> {
    oracle::judge(lab, "apply.py", cases, |case, row| {
        let stated = case.meta.impact.as_deref().unwrap_or("missing");
        ensure!(row["impact"] == stated, "the impact in case.json is {stated}: {row}");
        Ok(())
    })
}
