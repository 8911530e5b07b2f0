//! A fixed rule group enforces the same rules, and can be replaced or removed while a policy uses it.

use anyhow::{Result, ensure};

use super::{Case, Check, Lab, oracle};

pub fn covers(case: &Case) -> bool {
    case.is_judged_as(&["firewall"])
}

pub fn judge(lab: &Lab, cases: &[&Case]) -> Result<Vec<Check>> {
    oracle::judge(lab, "firewall.py", cases, |case, row| {
        let calls = &row["calls"];
        ensure!(
            case.meta.impact.as_deref() != Some("none") || calls[0].is_null(),
            "the fix changed live resources: {calls}"
        );
        Ok(())
    })
}
