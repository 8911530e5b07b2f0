//! The real provider plans the same permissions before and after the fix.

use anyhow::{Result, ensure};

use super::{Case, Check, Lab, oracle};

pub fn covers(case: &Case) -> bool {
    case.is_judged_as(&["sg", "emr"])
}

pub fn judge(lab: &Lab, cases: &[&Case]) -> Result<Vec<Check>> {
    oracle::judge(lab, "security_groups.py", cases, |case, row| {
        let duplicates = &row["duplicates"];
        ensure!(case.rule() != "sg-merge-rules" || duplicates[0].is_null(), "duplicates remain: {duplicates}");
        if let Some(revoke) = &case.meta.revoke {
            ensure!(row["revoke"] == serde_json::to_value(revoke)?, "revoke_rules_on_delete is {}", row["revoke"]);
        }
        Ok(())
    })
}
